//! Estimates with honest error bars.

use serde::{Deserialize, Serialize};
use statrs::distribution::{ContinuousCDF, StudentsT};

/// Standard errors that hold 95% of a normal distribution.
pub(super) const Z_95: f64 = 1.959_964;

/// An estimate with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Interval {
    /// The estimate.
    pub value: f64,
    /// The lower end.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

/// A share of games, which may come in blocks that were played on the same draws and so are not independent.
#[derive(Clone, Copy, Debug, Default)]
pub struct Share(Mean);

impl Share {
    /// Counts `times` blocks, each with so many wins in so many games.
    pub(super) fn add(&mut self, wins: u64, games: u64, times: u64) {
        self.0.add_groups(wins as f64, games as f64, times as f64);
    }

    /// How many games were counted.
    pub fn games(&self) -> u64 {
        self.0.count()
    }

    /// The share itself, from 0 to 1.
    pub fn rate(&self) -> f64 {
        self.0.value().min(1.0)
    }

    /// How many independent games would tell as much. Pairing usually makes it more than were played.
    pub(super) fn effective_games(&self) -> f64 {
        let rate = self.rate();
        let games = self.0.count;
        if games == 0.0 {
            return 0.0;
        }
        // One imagined block that went all one way keeps a few blocks that happen to agree from looking certain.
        let size = games / self.0.groups;
        games * (games * rate * (1.0 - rate) + size / 4.0) / (self.0.scatter() + size * size / 4.0)
    }

    /// The variance of the rate.
    fn variance(&self) -> f64 {
        let games = self.effective_games();
        let smoothed = (self.rate() * games + 1.0) / (games + 2.0);
        smoothed * (1.0 - smoothed) / games
    }

    /// Wilson's interval, on the effective number of games.
    pub fn interval(&self) -> Interval {
        let value = self.rate();
        let games = self.effective_games();
        let errors = self.0.errors_for_95();
        let square = errors * errors;
        let centre = (value * games + square / 2.0) / (games + square);
        let reach =
            errors * (value * (1.0 - value) * games + square / 4.0).sqrt() / (games + square);
        Interval {
            value,
            low: (centre - reach).clamp(0.0, value),
            high: (centre + reach).clamp(value, 1.0),
        }
    }

    /// How many times as many games would show a true gap of this size, four times in five.
    pub(super) fn growth_to_show(&self, gap: f64) -> f64 {
        const Z_80_ONE_SIDED: f64 = 0.841_621;
        (Z_95 + Z_80_ONE_SIDED).powi(2) * self.variance() / (gap * gap)
    }
}

/// The Elo difference that turns a `fair` share into this one. A clean sweep, which has none, counts as 1200.
pub(super) fn elo(share: f64, fair: f64) -> f64 {
    (400.0 * (share / (1.0 - share) * (1.0 - fair) / fair).log10()).clamp(-1200.0, 1200.0)
}

/// A sequential test of whether the first player is `low` or `high` Elo stronger, wrong one time in twenty either way.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    low: f64,
    high: f64,
}

impl Sprt {
    /// The test between two Elo differences, if they are in order and within 1000 of zero.
    pub fn new(low: f64, high: f64) -> Option<Self> {
        (-1000.0 <= low && low < high && high <= 1000.0).then_some(Self { low, high })
    }

    /// The two Elo differences.
    pub fn bounds(self) -> (f64, f64) {
        (self.low, self.high)
    }

    /// Whether the higher difference is accepted, or the lower; `None` until one is. This is Wald's test on
    /// the effective number of games, with the logistic model of Elo.
    pub(super) fn decide(self, share: &Share, fair: f64) -> Option<bool> {
        let expected = |elo: f64| 1.0 / (1.0 + (1.0 - fair) / fair * 10f64.powf(-elo / 400.0));
        let low = expected(self.low);
        let high = expected(self.high);
        let a_win = (high / low).ln();
        let a_loss = ((1.0 - high) / (1.0 - low)).ln();
        let log_likelihood_ratio =
            share.effective_games() * (share.rate() * a_win + (1.0 - share.rate()) * a_loss);
        (log_likelihood_ratio.abs() >= 19f64.ln()).then_some(log_likelihood_ratio > 0.0)
    }
}

/// The mean of samples that come in independent groups.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mean {
    groups: f64,
    count: f64,
    sum: f64,
    /// Sums over the groups of sum x sum, sum x count and count x count.
    products: [f64; 3],
}

impl Mean {
    /// Takes a sample that is independent of all others.
    pub(crate) fn add(&mut self, sample: f64) {
        self.add_group(sample, 1);
    }

    /// Takes `count` samples with this sum.
    pub(crate) fn add_group(&mut self, sum: f64, count: usize) {
        self.add_groups(sum, count as f64, 1.0);
    }

    /// Takes all the samples of another.
    pub(crate) fn absorb(&mut self, other: &Self) {
        self.groups += other.groups;
        self.count += other.count;
        self.sum += other.sum;
        self.products = std::array::from_fn(|index| self.products[index] + other.products[index]);
    }

    fn add_groups(&mut self, sum: f64, count: f64, times: f64) {
        self.groups += if count > 0.0 { times } else { 0.0 };
        self.count += times * count;
        self.sum += times * sum;
        for (total, product) in
            self.products
                .iter_mut()
                .zip([sum * sum, sum * count, count * count])
        {
            *total += times * product;
        }
    }

    /// How many samples there are.
    pub fn count(&self) -> u64 {
        self.count as u64
    }

    /// The mean, or 0 without samples.
    pub fn value(&self) -> f64 {
        self.sum / self.count.max(1.0)
    }

    /// The variance of the sum, from how far each group strays from the mean.
    fn scatter(&self) -> f64 {
        let mean = self.value();
        let [sums, mixed, counts] = self.products;
        (sums - 2.0 * mean * mixed + mean * mean * counts).max(0.0) * self.groups
            / (self.groups - 1.0).max(1.0)
    }

    /// Student's t, since a scatter that is judged from few groups is itself uncertain.
    fn errors_for_95(&self) -> f64 {
        /// Beyond this, t is the normal's to four figures.
        const PLENTY: f64 = 1e5;
        let freedom = (self.groups - 1.0).clamp(1.0, PLENTY);
        StudentsT::new(0.0, 1.0, freedom).map_or(Z_95, |student| student.inverse_cdf(0.975))
    }

    /// The standard error of the mean.
    fn error(&self) -> f64 {
        self.scatter().sqrt() / self.count.max(1.0)
    }

    /// The mean with its 95% interval, which has no ends if there are too few samples to tell their scatter.
    pub fn interval(&self) -> Interval {
        /// So many groups that all agree are taken at their word.
        const UNANIMOUS: f64 = 30.0;
        let value = self.value();
        let is_told = self.groups >= UNANIMOUS || (self.groups >= 2.0 && self.error() > 1e-12);
        let reach = if is_told {
            self.errors_for_95() * self.error()
        } else {
            f64::INFINITY
        };
        Interval {
            value,
            low: value - reach,
            high: value + reach,
        }
    }
}

#[cfg(test)]
mod tests {
    use raceboard_core::RandomStream;

    use super::*;

    /// A block of games with a known chance of a win in each. `tie` is how often a game copies the first one's luck,
    /// and if negative how often it mirrors it, as happens when seats are exchanged over the same draws.
    fn block(random: RandomStream, size: u64, rate: f64, tie: f64) -> u64 {
        let first = random.fraction();
        let fortune = |game: u64| match random.branch(2 * game).fraction() < tie.abs() {
            _ if game == 0 => first,
            true if tie < 0.0 => 1.0 - first,
            true => first,
            false => random.branch(2 * game + 1).fraction(),
        };
        (0..size).filter(|&game| fortune(game) < rate).count() as u64
    }

    #[test]
    fn intervals_cover_a_known_rate_about_95_times_in_100() {
        for (blocks, size, rate, tie) in [
            (200, 2, 0.6, -0.7),
            (200, 2, 0.8, 0.0),
            (100, 4, 0.3, 0.6),
            (40, 2, 0.5, -0.3),
            (8, 2, 0.65, 0.0),
        ] {
            let covers = |&trial: &u64| {
                let mut share = Share::default();
                for number in 0..blocks {
                    share.add(
                        block(RandomStream::new(trial).branch(number), size, rate, tie),
                        size,
                        1,
                    )
                }
                (share.interval().low..=share.interval().high).contains(&rate)
            };
            let coverage = (0..4000).filter(covers).count() as f64 / 4000.0;
            println!("{blocks} blocks of {size}, rate {rate}, tie {tie}: {coverage}");
            // Few blocks have few outcomes, and their intervals err on the wide side.
            assert!(
                (0.935..if blocks < 50 { 0.99 } else { 0.965 }).contains(&coverage),
                "{blocks} blocks, tie {tie}: {coverage}"
            );
        }
    }

    #[test]
    fn pairing_narrows_the_interval_and_a_sweep_is_not_certainty() {
        let width = |blocks: &[(u64, u64)]| {
            let mut share = Share::default();
            for &(wins, times) in blocks.iter() {
                share.add(wins, 2, times);
            }
            share.interval().high - share.interval().low
        };
        assert!(width(&[(0, 5), (1, 90), (2, 5)]) < 0.5 * width(&[(0, 25), (1, 50), (2, 25)]));
        assert!(width(&[(2, 8)]) > 0.3 && width(&[]) == 1.0);
    }

    #[test]
    fn the_sequential_test_errs_about_one_time_in_twenty() {
        let cases = [(0.0, 50.0), (300.0, 400.0)]
            .into_iter()
            .flat_map(|bounds| [(bounds, false), (bounds, true)]);
        for ((low, high), right) in cases {
            let sprt = Sprt::new(low, high).unwrap();
            let rate = 1.0 / (1.0 + 10f64.powf(-if right { high } else { low } / 400.0));
            let verdict = |trial| {
                let mut share = Share::default();
                (0..).find_map(|number| {
                    share.add(
                        block(RandomStream::new(trial).branch(number), 2, rate, -0.3),
                        2,
                        1,
                    );
                    sprt.decide(&share, 0.5)
                })
            };
            let errors = (0..1000)
                .filter(|&trial| verdict(trial) != Some(right))
                .count();
            assert!(
                (15..=62).contains(&errors),
                "{errors} errors in 1000 at a rate of {rate}"
            );
        }
    }

    #[test]
    fn students_t_is_that_of_the_tables() {
        for (freedom, due) in [(1.0, 12.706), (2.0, 4.303), (10.0, 2.228), (1e9, 1.960)] {
            let found = Mean {
                groups: freedom + 1.0,
                ..Mean::default()
            }
            .errors_for_95();
            assert!((found - due).abs() < 5e-4, "{freedom}: {found}");
        }
    }

    #[test]
    fn four_pairs_won_and_four_split_settle_nothing() {
        let mut share = Share::default();
        share.add(2, 2, 4);
        share.add(1, 2, 4);
        assert!(share.interval().low < 0.5);
    }
}

//! Elo ratings from games between pairs: the Bradley-Terry model, fitted by maximum likelihood.

use std::f64::consts::LN_10;

use super::statistics::{Interval, Share, Z_95};

const ELO_A_LOGIT: f64 = 400.0 / LN_10;
const MOST_ROUNDS: usize = 200;

/// The games that either of two players won.
#[derive(Clone, Copy, Debug)]
pub(super) struct Duel {
    pub(super) players: [usize; 2],
    /// The first one's share.
    pub(super) share: Share,
}

/// A player's strength in Elo, above the average player's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rating {
    elo: f64,
    variance: f64,
}

impl Rating {
    /// The mean of ratings that are independent, unless there are none.
    pub(super) fn mean(all: &[Self]) -> Option<Self> {
        let count = all.len() as f64;
        (count > 0.0).then(|| Self {
            elo: all.iter().map(|rating| rating.elo).sum::<f64>() / count,
            variance: all.iter().map(|rating| rating.variance).sum::<f64>() / (count * count),
        })
    }

    pub(super) fn interval(self) -> Interval {
        let reach = Z_95 * self.variance.sqrt();
        Interval {
            value: self.elo,
            low: self.elo - reach,
            high: self.elo + reach,
        }
    }
}

/// How well some strengths, in logits, explain the duels.
struct Fit {
    /// The slope of the log-likelihood, by player.
    slope: Vec<f64>,
    /// The Fisher information. A constant is added to all of it, which pins the mean of the strengths.
    information: Vec<Vec<f64>>,
    /// The variance of the wins of each duel.
    scatter: Vec<f64>,
}

impl Fit {
    fn of(strengths: &[f64], duels: &[Duel]) -> Self {
        let count = strengths.len();
        // Each pair is taken to have drawn so much of a game besides, so that a clean sweep has a rating. This size,
        // Firth's, also cancels the bias of the fit, which would otherwise add up over many rule sets.
        let prior = 2.0 / count as f64;
        let mut fit = Self {
            slope: vec![0.0; count],
            information: vec![vec![1.0; count]; count],
            scatter: Vec::new(),
        };
        for Duel {
            players: [first, second],
            share,
        } in duels.iter().copied()
        {
            let played = share.games() as f64;
            let games = played + prior;
            let expected = 1.0 / (1.0 + (strengths[second] - strengths[first]).exp());
            let surprise = played * share.rate() + prior / 2.0 - games * expected;
            let weight = games * expected * (1.0 - expected);
            for (own, other, sign) in [(first, second, 1.0), (second, first, -1.0)] {
                fit.slope[own] += sign * surprise;
                fit.information[own][own] += weight;
                fit.information[own][other] -= weight;
            }
            // A sweep shows nothing of how the games of a block go together.
            let is_sweep = [0.0, 1.0].contains(&share.rate());
            let design_effect = if is_sweep {
                1.0
            } else {
                played / share.effective_games()
            };
            fit.scatter.push(weight * design_effect);
        }
        fit
    }
}

/// Rates so many `players`, of whom every pair has a duel with at least one game.
pub(super) fn rate(players: usize, duels: &[Duel]) -> Vec<Rating> {
    let mut strengths = vec![0.0; players];
    for _ in 0..MOST_ROUNDS {
        // Newton's method, in steps that are too short to overshoot.
        let fit = Fit::of(&strengths, duels);
        let product = |row: &Vec<f64>| row.iter().zip(&fit.slope).map(|(a, b)| a * b).sum::<f64>();
        let step = Vec::from_iter(inverse(fit.information.clone()).iter().map(product));
        let longest = step
            .iter()
            .fold(0.0, |longest, part| part.abs().max(longest));
        for (strength, part) in strengths.iter_mut().zip(step) {
            *strength += part / longest.max(1.0);
        }
        if longest < 1e-10 {
            break;
        }
    }
    // Games on the same draws are not independent, so each duel's own scatter is carried through: the sandwich estimator.
    let fit = Fit::of(&strengths, duels);
    let rating = |(strength, row): (f64, Vec<f64>)| {
        let pull = |duel: &Duel| row[duel.players[0]] - row[duel.players[1]];
        let parts = duels
            .iter()
            .zip(&fit.scatter)
            .map(|(duel, scatter)| scatter * pull(duel).powi(2));
        Rating {
            elo: ELO_A_LOGIT * strength,
            variance: ELO_A_LOGIT.powi(2) * parts.sum::<f64>(),
        }
    };
    strengths
        .into_iter()
        .zip(inverse(fit.information.clone()))
        .map(rating)
        .collect()
}

/// Gauss-Jordan elimination in place. A positive definite matrix needs no pivoting.
fn inverse(mut matrix: Vec<Vec<f64>>) -> Vec<Vec<f64>> {
    for at in 0..matrix.len() {
        let mut pivot = std::mem::take(&mut matrix[at]);
        let scale = std::mem::replace(&mut pivot[at], 1.0);
        pivot.iter_mut().for_each(|entry| *entry /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[at]);
            for (entry, above) in row.iter_mut().zip(&pivot) {
                *entry -= factor * above;
            }
        }
        matrix[at] = pivot;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use raceboard_core::RandomStream;

    use super::*;

    fn duel(players: [usize; 2], blocks: &[(u64, u64)]) -> Duel {
        let mut share = Share::default();
        for &(wins, times) in blocks {
            share.add(wins, 2, times);
        }
        Duel { players, share }
    }

    #[test]
    fn three_wins_in_four_are_191_elo() {
        let ratings = rate(2, &[duel([0, 1], &[(2, 50_000), (1, 50_000)])]);
        assert!(
            (ratings[0].elo - ratings[1].elo - 190.85).abs() < 0.01,
            "{ratings:?}"
        );
        assert!((ratings[0].elo + ratings[1].elo).abs() < 1e-9);
    }

    #[test]
    fn clean_sweeps_are_rated_in_order() {
        let sweeps = [[0, 1], [0, 2], [1, 2]].map(|players| duel(players, &[(2, 500)]));
        let [best, middle, worst] = rate(3, &sweeps)[..] else {
            panic!()
        };
        assert!(best.interval().low > middle.interval().high);
        assert!(middle.interval().low > worst.interval().high);
        assert!(best.interval().high.is_finite());
    }

    /// Ratings from 100 games of each pair. Half the time a block's second game mirrors the luck of its first.
    fn simulate(truth: &[f64], stream: RandomStream) -> Vec<Rating> {
        let count = truth.len();
        let pairs =
            (0..count).flat_map(|first| (first + 1..count).map(move |second| [first, second]));
        let play = |players: [usize; 2]| {
            let rate = 1.0 / (1.0 + 10f64.powf((truth[players[1]] - truth[players[0]]) / 400.0));
            let stream = stream.branch((count * players[0] + players[1]) as u64);
            let block = |number| {
                let [first, fresh, tie] =
                    [0, 1, 2].map(|part| stream.branch(number).branch(part).fraction());
                let second = if tie < 0.5 { 1.0 - first } else { fresh };
                (u64::from(first < rate) + u64::from(second < rate), 1)
            };
            duel(players, &Vec::from_iter((0..50).map(block)))
        };
        rate(count, &Vec::from_iter(pairs.map(play)))
    }

    #[test]
    fn intervals_cover_known_ratings_about_95_times_in_100() {
        const TRIALS: u64 = 1000;
        let cases: [(&[f64], u64); 3] = [
            (&[250.0, 50.0, 0.0, -300.0], 1),
            (&[250.0, -250.0], 28),
            (&[-400.0, 200.0, 200.0], 28),
        ];
        for (truth, rule_sets) in cases {
            let covers = |&trial: &u64| {
                let each = (0..rule_sets)
                    .map(|rules| simulate(truth, RandomStream::new(trial).branch(rules))[0]);
                let Interval { low, high, .. } =
                    Rating::mean(&Vec::from_iter(each)).unwrap().interval();
                (low..high).contains(&truth[0])
            };
            let coverage = (0..TRIALS).filter(covers).count() as f64 / TRIALS as f64;
            assert!((0.93..0.985).contains(&coverage), "{truth:?}: {coverage}");
        }
    }
}

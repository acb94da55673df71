//! Whether the throws or cards of a game were anything out of the ordinary.

use std::ops::RangeInclusive;

use raceboard_core::{Discards, Draw, Seat};
use statrs::distribution::{Binomial, Discrete, Hypergeometric};

use crate::session::Session;

/// How seldom a count falls outside its normal range, and how seldom a fair game is called unusual.
const SELDOM: f64 = 0.05;

/// How often each seat got each throw or card.
#[derive(Clone, Debug)]
pub struct Fairness {
    /// Seat by seat, in the order of the draws.
    pub counts: Vec<DrawCount>,
}

/// How often one seat got one throw or card.
#[derive(Clone, Debug)]
pub struct DrawCount {
    /// Who drew.
    pub seat: Seat,
    /// The throw or card.
    pub draw: Draw,
    /// How often it came.
    pub count: usize,
    /// How often it comes on average, in as many draws.
    pub expected: f64,
    /// Where the count lies in at least 19 games of 20.
    pub normal: RangeInclusive<usize>,
    /// Twice the chance of a count at least this far out on its side.
    pub rarity: f64,
}

impl Fairness {
    pub(super) fn of(session: &Session) -> Self {
        let spec = session.spec();
        let all = session.draws();
        let size = spec.chance.total_left(Discards::default()) as usize;
        // Cards come without replacement from all the decks that were begun, so their counts vary less than throws do.
        let decks = spec
            .chance
            .is_deck()
            .then(|| all.len().div_ceil(size).max(1));
        let tally = |(seat, (draw, weight)): (Seat, (Draw, usize))| {
            let own = || all.iter().filter(|&&(its, _)| its == seat);
            let draws = own().count();
            let count = own().filter(|&&(_, it)| it == draw).count();
            let odds = distribution(
                draws,
                [weight, size - weight].map(|n| n * decks.unwrap_or(1)),
                decks.is_some(),
            );
            let (at_most, at_least): (f64, f64) = (
                odds.iter().take(count + 1).sum(),
                odds.iter().skip(count).sum(),
            );
            DrawCount {
                seat,
                draw,
                count,
                expected: (draws * weight) as f64 / size as f64,
                normal: tail_length(odds.iter())..=draws - tail_length(odds.iter().rev()),
                rarity: (2.0 * at_most.min(at_least)).min(1.0),
            }
        };
        let outcomes = || {
            spec.chance
                .outcomes()
                .map(|(draw, outcome)| (draw, outcome.weight as usize))
        };
        Self {
            counts: spec
                .seats()
                .flat_map(|seat| outcomes().map(move |outcome| (seat, outcome)))
                .map(tally)
                .collect(),
        }
    }

    /// The count that is too far out to be expected even once among so many, if there is one. With it comes the most
    /// that its chance can be, of turning up anywhere in a fair game.
    pub fn oddity(&self) -> Option<(&DrawCount, f64)> {
        let rarest = self
            .counts
            .iter()
            .min_by(|a, b| a.rarity.total_cmp(&b.rarity))?;
        Some((rarest, rarest.rarity * self.counts.len() as f64))
            .filter(|&(_, chance)| chance < SELDOM)
    }
}

impl DrawCount {
    /// Whether the count lies in its normal range.
    pub fn is_normal(&self) -> bool {
        self.normal.contains(&self.count)
    }
}

/// How many of the first counts are together too rare to be normal.
fn tail_length<'a>(odds: impl Iterator<Item = &'a f64>) -> usize {
    let sums = odds.scan(0.0, |sum, chance| {
        *sum += chance;
        Some(*sum)
    });
    sums.take_while(|&sum| sum <= SELDOM / 2.0).count()
}

/// The chance of each number of hits in so many `draws` from an urn: binomial, or hypergeometric if it `empties`.
fn distribution(draws: usize, [hits, misses]: [usize; 2], empties: bool) -> Vec<f64> {
    let [draws, hits, all] = [draws, hits, hits + misses].map(|count| count as u64);
    // The plain `pmf` overflows in a long game.
    let listed =
        |urn: &dyn Discrete<u64, f64>| (0..=draws).map(|count| urn.ln_pmf(count).exp()).collect();
    if empties {
        let urn = Hypergeometric::new(all, hits, draws);
        urn.map_or_else(|_| Vec::new(), |urn| listed(&urn))
    } else {
        Binomial::new(hits as f64 / all as f64, draws)
            .map_or_else(|_| Vec::new(), |urn| listed(&urn))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn assert_near(found: &[f64], due: &[f64]) {
        assert!(
            found.len() == due.len() && found.iter().zip(due).all(|(a, b)| (a - b).abs() < 1e-12),
            "{found:?}"
        );
    }

    #[test]
    fn the_distributions_are_those_worked_by_hand() {
        assert_near(
            &distribution(2, [1, 3], false),
            &[9.0 / 16.0, 6.0 / 16.0, 1.0 / 16.0],
        );
        assert_near(&distribution(3, [2, 2], true), &[0.0, 0.5, 0.5, 0.0]);
        assert_near(&distribution(2, [1, 0], false), &[0.0, 0.0, 1.0]);
        assert_near(&distribution(0, [1, 5], true), &[1.0]);
    }

    #[test]
    fn a_hundred_coins_normally_show_40_to_60_heads() {
        assert_eq!(tail_length(distribution(100, [1, 1], false).iter()), 40);
    }
}

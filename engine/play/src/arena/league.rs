//! The ratings of a match in which every pair of players has met.

use super::ratings::{Duel, Rating, rate};
use super::results::Results;
use super::statistics::Interval;
use super::tally::Pairing;

/// Each player's Elo above the average player's, in the order that they were named.
#[derive(Clone, Debug, PartialEq)]
pub struct League {
    /// Under each rule set. One has none if some pair has yet to finish a game, or if anybody forfeited.
    pub rule_sets: Vec<Option<Vec<Interval>>>,
    /// The means over the rule sets that have any.
    pub overall: Option<Vec<Interval>>,
}

impl League {
    /// Rates the players of a [league](super::Match::league).
    pub fn of(results: &Results) -> Self {
        let players = results.players.len();
        let under = |rules| ratings(players, results.pairings_under(rules));
        let rule_sets = Vec::from_iter((0..results.rules.len()).map(under));
        let mean = |player: usize| {
            let own = Vec::from_iter(rule_sets.iter().flatten().map(|all| all[player]));
            Rating::mean(&own).map(Rating::interval)
        };
        let intervals = |all: &Vec<Rating>| all.iter().map(|rating| rating.interval()).collect();
        Self {
            overall: (0..players).map(mean).collect(),
            rule_sets: rule_sets
                .iter()
                .map(|all| all.as_ref().map(intervals))
                .collect(),
        }
    }
}

fn ratings(players: usize, pairings: &[Pairing]) -> Option<Vec<Rating>> {
    let due =
        (0..players).flat_map(|first| (first + 1..players).map(move |second| [first, second]));
    let duel = |players: [usize; 2]| {
        let pairing = pairings.iter().find(|pairing| pairing.players == players)?;
        let (share, _) = pairing.duel(0, 1);
        (share.games() > 0 && pairing.forfeits() == 0).then_some(Duel { players, share })
    };
    let duels: Vec<Duel> = due.map(duel).collect::<Option<_>>()?;
    (!duels.is_empty()).then(|| rate(players, &duels))
}

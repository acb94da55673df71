//! What a move does, in terms that every race game has. All of it is counted, and none of it is judged.

use raceboard_core::{Choice, Event, Position, Trip, Turn};

use super::danger::{Danger, setback};
use crate::rules::RuleSet;

/// The plain facts of one move.
#[derive(Clone, Debug)]
pub struct Facts {
    /// Whether it wins the game.
    pub wins: bool,
    /// The rivals' pawns that it knocks back.
    pub hits: Vec<Trip>,
    /// The steps that this costs them.
    pub steps_taken: usize,
    /// The steps that the mover's own pawns are knocked back by it.
    pub steps_lost: usize,
    /// How many pawns it brings home.
    pub home: usize,
    /// The steps of the bonuses that it earns.
    pub bonus: usize,
    /// Whether the mover draws again.
    pub goes_again: bool,
    /// Whether the mover moves next, for that or any other reason.
    pub keeps_turn: bool,
    /// What threatened the mover's team as the board stood, unless there are too many cases to tell.
    pub danger_before: Option<Danger>,
    /// The same afterwards.
    pub danger: Option<Danger>,
}

impl RuleSet {
    /// The facts of a legal move from a position.
    pub fn facts(&self, before: &Position, choice: &Choice) -> Facts {
        let spec = self.spec();
        let team = spec.team(before.turn);
        let setbacks = choice.trips().filter(|trip| setback(spec, trip) > 0);
        let (own, hits): (Vec<Trip>, Vec<Trip>) =
            setbacks.partition(|trip| spec.team(trip.seat) == team);
        let steps = |trips: &[Trip]| trips.iter().map(|trip| setback(spec, trip)).sum();
        let finished = |position: &Position| -> usize {
            spec.members(team)
                .map(|seat| position.finished(&spec.board, seat))
                .sum()
        };
        let next = self.referee().turn_of(&choice.result);
        let mut unmoved = *before;
        unmoved.discards = choice.result.discards;
        unmoved.hands = choice.result.hands;
        Facts {
            wins: next == Ok(Turn::Won(team)),
            steps_taken: steps(&hits),
            steps_lost: steps(&own),
            hits,
            home: finished(&choice.result).saturating_sub(finished(before)),
            bonus: choice
                .bonuses_of(0..usize::MAX)
                .map(|steps| usize::from(steps.unsigned_abs()))
                .sum(),
            goes_again: choice.events.contains(&Event::Again),
            keeps_turn: next == Ok(Turn::Draws(before.turn)),
            danger_before: self.danger(&unmoved, team),
            danger: self.danger(&choice.result, team),
        }
    }
}

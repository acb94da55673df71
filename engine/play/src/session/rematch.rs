//! The next game of the same players, who keep their colours and take turns to begin.

use raceboard_core::{Position, Seat};

use super::game::{Session, Setup};
use crate::error::Error;
use crate::rules::RuleSet;

impl Session {
    /// A new game for the same players in the same seats. The next of them begins, if the rules allow that.
    pub fn rematch(&self, seed: u64) -> Result<Self, Error> {
        let next = Seat((self.start.turn.0 + 1) % self.seats.len() as u8);
        let setup = Setup {
            manual_draws: self.manual_draws,
            position: opening_for(&self.rules, next),
            ..Setup::new(self.seats.clone(), seed)
        };
        Self::new(self.rules.clone(), setup)
    }

    /// Whether it began as any game does, whoever had the first turn.
    pub fn is_from_the_opening(&self) -> bool {
        opening_for(&self.rules, self.start.turn) == Some(self.start)
    }
}

/// The opening with the first turn given to a seat, unless that would escape a rule for the first move.
fn opening_for(rules: &RuleSet, first: Seat) -> Option<Position> {
    let (spec, referee) = (rules.spec(), rules.referee());
    let usual = referee.opening();
    if first == usual.turn {
        return Some(usual);
    }
    let mut opening = usual;
    opening.turn = first;
    // Where one side's pawns begin ahead of another's, the lead goes with the first turn.
    for giver in spec.seats().filter(|_| spec.symmetric) {
        let taker = Seat((giver.0 + first.0) % spec.sides.len() as u8);
        for &place in usual.pawns(taker) {
            opening.remove(taker, place);
        }
        for &place in usual.pawns(giver) {
            let step = spec.board.step(giver, place)?;
            opening.add(taker, *spec.board.route(taker).get(step)?);
        }
    }
    let moves = |position, draw| referee.choices(position, draw).map(|all| all.len()).ok();
    let mut draws = spec.chance.outcomes();
    let is_alike = draws.all(|(draw, _)| moves(&opening, draw) == moves(&usual, draw));
    is_alike.then_some(opening)
}

//! What a leg can be in a game, whatever the position.

use std::ops::RangeInclusive;

use crate::{Motion, Seat, Spec, Trip};

/// Bounds that every leg of a game keeps to. Learners get an action for each leg within them, so tight ones
/// keep their lists short. The default allows any leg, and so is always right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LegLimits {
    /// How many places further along its [route](crate::Board::route) a pawn can end a leg. Backward is below 0.
    pub steps: RangeInclusive<i16>,
    /// Whose pawns a seat can move.
    pub pawns: Whose,
    /// Whether a leg can be a [`Motion::Swap`].
    pub has_swaps: bool,
}

/// Some of the pawns, as one seat sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Whose {
    /// Its own.
    Own,
    /// Those of its team.
    Team,
    /// All.
    Any,
}

impl Default for LegLimits {
    fn default() -> Self {
        Self {
            steps: i16::MIN..=i16::MAX,
            pawns: Whose::Any,
            has_swaps: true,
        }
    }
}

impl LegLimits {
    /// The limits of a game in which each seat only moves its own pawns by so many `steps`.
    pub fn counting(steps: RangeInclusive<i16>) -> Self {
        Self {
            steps,
            pawns: Whose::Own,
            has_swaps: false,
        }
    }

    /// Whether a `mover` can move the pawns of an `owner`.
    pub fn lets_move(&self, spec: &Spec, mover: Seat, owner: Seat) -> bool {
        match self.pawns {
            Whose::Own => owner == mover,
            Whose::Team => spec.team(owner) == spec.team(mover),
            Whose::Any => true,
        }
    }

    pub(crate) fn allows(&self, spec: &Spec, mover: Seat, leg: Trip) -> bool {
        let step = |place| spec.board.step(leg.seat, place).map(|step| step as i16);
        let ends = step(leg.from).zip(step(leg.to));
        ends.is_some_and(|(from, to)| self.steps.contains(&(to - from)))
            && self.lets_move(spec, mover, leg.seat)
            && (self.has_swaps || leg.motion != Motion::Swap)
    }
}

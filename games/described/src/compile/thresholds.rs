//! The squares that some words name for the first side, with every seat's counterpart.

use raceboard_core::{Place, RulesError, Seat};

use super::{Layout, seats};
use crate::file::{GameFile, Key};

/// Each list has a place for each seat, or is empty if its word is not used.
#[derive(Debug, Default)]
pub(crate) struct Thresholds {
    pub(crate) home_after: Vec<Place>,
    pub(crate) courier: Vec<Place>,
    /// The last square on which the penalty takes a pawn.
    pub(crate) penalty: Vec<Place>,
    /// The last square before the gate. One that a lap opens is part of the route, and has none.
    pub(crate) gate: Vec<Place>,
    pub(crate) round_to: Vec<Place>,
    /// The last square that counts towards the limit on rows.
    pub(crate) row_limit: Vec<Place>,
    /// Where a pawn goes that its partner hits.
    pub(crate) partners_go_to: Vec<Place>,
}

impl Thresholds {
    pub(super) fn of(file: &GameFile, layout: &Layout) -> Result<Self, RulesError> {
        let each = |name: Option<&String>, word| match name {
            Some(name) => seats::counterparts(layout, name, word),
            None => Ok(Vec::new()),
        };
        let gate = file.gate.as_ref().filter(|gate| gate.after != Key::Lap);
        let thresholds = Self {
            row_limit: each(
                file.row_limit
                    .as_ref()
                    .and_then(|limit| limit.up_to.as_ref()),
                "row_limit.up_to",
            )?,
            home_after: each(file.home_after.as_ref(), "home_after")?,
            partners_go_to: each(file.partners_go_to.as_ref(), "partners_go_to")?,
            courier: each(file.courier.as_ref(), "courier")?,
            penalty: each(file.penalty.up_to.as_ref(), "penalty.up_to")?,
            gate: each(gate.map(|gate| &gate.at), "gate.at")?,
            round_to: each(
                gate.and_then(|gate| gate.round_to.as_ref()),
                "gate.round_to",
            )?,
        };
        let step = |places: &[Place]| layout.step(Seat(0), *places.first()?);
        if step(&thresholds.round_to).is_some_and(|first| Some(first) >= step(&thresholds.gate)) {
            return Err(RulesError::new(
                "gate.round_to",
                "it must come before `at` on the route",
            ));
        }
        Ok(thresholds)
    }

    pub(super) fn all(&self) -> [&Vec<Place>; 7] {
        [
            &self.home_after,
            &self.courier,
            &self.penalty,
            &self.gate,
            &self.round_to,
            &self.row_limit,
            &self.partners_go_to,
        ]
    }
}

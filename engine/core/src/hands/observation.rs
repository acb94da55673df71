//! What one seat may know. Players, bots and hints are given these types, which cannot hold another's cards.

use crate::{Hands, Position, Seat};

/// A position as one seat knows it, or as everybody does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Observation {
    position: Position,
    viewer: Option<Seat>,
}

/// The hands alone, as one seat knows them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sight {
    hands: Hands,
    viewer: Seat,
}

impl Observation {
    /// What a `viewer` may know of a position. With `None`, it is what everybody knows.
    pub fn new(position: &Position, viewer: Option<Seat>) -> Self {
        let mut position = *position;
        position.hands.hide_from(viewer);
        Self { position, viewer }
    }

    /// What the seat to move may know.
    pub fn of_mover(position: &Position) -> Self {
        Self::new(position, Some(position.turn))
    }

    /// The position, in which all other hands are hidden.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Whose it is.
    pub fn viewer(&self) -> Option<Seat> {
        self.viewer
    }
}

impl Sight {
    /// What a `viewer` may know of some hands.
    #[inline]
    pub fn new(hands: &Hands, viewer: Seat) -> Self {
        let mut hands = *hands;
        hands.hide_from(Some(viewer));
        Self { hands, viewer }
    }

    /// The hands, of which all others are hidden.
    #[inline]
    pub fn hands(&self) -> &Hands {
        &self.hands
    }

    /// Whose it is.
    #[inline]
    pub fn viewer(&self) -> Seat {
        self.viewer
    }
}

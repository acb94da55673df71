//! A computer player of any game, and what it thinks.

use std::sync::atomic::AtomicBool;

use raceboard_ai::{Counts, Scale};
use raceboard_core::{Choice, Draw, Luck, Position};

use crate::Error;

/// A computer player for one rule set. It comes from [`Rules::computer`](crate::Rules::computer).
pub struct Computer(pub(crate) Box<dyn Think>);

/// A computer's view of one decision.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thought {
    /// One move for each distinct result. The one that the player would make comes first.
    pub moves: Vec<Ranked>,
    /// The unit of the values.
    pub scale: Scale,
    /// How many moves ahead it looked.
    pub depth: u8,
    /// How much work that was.
    pub counts: Counts,
}

/// A move with its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranked {
    /// The move.
    pub choice: Choice,
    /// What it is worth to the mover.
    pub value: f64,
    /// Whether it may be worth less than that.
    pub bound: bool,
}

/// The object-safe face of a [`Brain`](crate::brain::Brain).
pub(crate) trait Think: Send {
    fn think(&mut self, position: &Position, draw: Draw, whim: Luck, cancel: &AtomicBool) -> Result<Thought, Error>;
}

impl Computer {
    /// Ranks the moves. `whim` is all the randomness that it may use, and setting `cancel` makes it answer at once.
    pub fn think(
        &mut self,
        position: &Position,
        draw: Draw,
        whim: Luck,
        cancel: &AtomicBool,
    ) -> Result<Thought, Error> {
        self.0.think(position, draw, whim, cancel)
    }
}

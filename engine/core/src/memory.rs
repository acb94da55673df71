//! What a position remembers besides its pawns: sixes in a row, tries, throws held.

use std::ops::{Index, IndexMut};

/// The most counters that a position may have.
pub const MAX_COUNTERS: usize = 8;

/// A small number that is part of a position. A game [declares](crate::Board::with_counters) it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Counter {
    /// Its name in positions, in lower case, such as `sixes`.
    pub name: String,
    /// The highest that it can be. The lowest is 0.
    pub most: u8,
    /// What players are told that it counts, such as `6s in a row`. Without it, they are not told.
    pub title: Option<String>,
    /// Whether it keeps its value when the turn goes to the next seat.
    pub outlasts_turn: bool,
}

impl Counter {
    /// A counter from 0 to `most`, which players are not shown.
    pub fn new(name: impl Into<String>, most: u8) -> Self {
        Self {
            name: name.into(),
            most,
            title: None,
            outlasts_turn: false,
        }
    }

    /// Says that it keeps its value from one seat's turn to the next, as turns to miss do.
    #[must_use]
    pub fn outlasting_the_turn(self) -> Self {
        Self {
            outlasts_turn: true,
            ..self
        }
    }

    /// Shows it to the players under this title, whenever it is above 0.
    #[must_use]
    pub fn with_title(self, title: impl Into<String>) -> Self {
        Self {
            title: Some(title.into()),
            ..self
        }
    }
}

/// The value of each counter, indexed in the order that they were declared. All begin at 0.
///
/// ```
/// let mut memory = raceboard_core::Memory::default();
/// memory[0] += 1;
/// assert_eq!([memory[0], memory[1]], [1, 0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Memory([u8; MAX_COUNTERS]);

impl Index<usize> for Memory {
    type Output = u8;

    #[inline]
    fn index(&self, counter: usize) -> &u8 {
        &self.0[counter]
    }
}

impl IndexMut<usize> for Memory {
    #[inline]
    fn index_mut(&mut self, counter: usize) -> &mut u8 {
        &mut self.0[counter]
    }
}

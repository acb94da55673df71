//! How a file writes its board, for a program that edits one.

use raceboard_core::Area;
use serde::Deserialize;
use serde_json::Value;

pub use crate::compile::deck::check_card_name;
use crate::compile::grid;
pub use crate::compile::grid::{COPY, EMPTY, LARGEST};
pub use crate::compile::names::{LEAP, expand, kind_of, numbered};
use crate::file::Copying;
pub use crate::file::vet::NAMING;

/// A column and a row, from 0.
pub type Cell = (u8, u8);

/// How the other sides' routes follow from the first's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Symmetry(Copying);

impl Symmetry {
    /// That of the word `copy`. If that is missing or wrong, all sides have one route.
    pub fn of(copy: Option<&Value>) -> Self {
        let copying = copy.and_then(|copy| Copying::deserialize(copy).ok());
        Self(copying.unwrap_or(Copying::Same))
    }

    /// Whether it turns the picture by quarters, which must then be square.
    pub fn turns(self) -> bool {
        matches!(self.0, Copying::Clockwise | Copying::Anticlockwise)
    }

    /// Whether it changes columns, and rows. A picture must grow and shrink on both sides in each such direction.
    pub fn moves(self) -> [bool; 2] {
        match self.0 {
            Copying::Same => [false, false],
            Copying::Mirror => [false, true],
            Copying::MirrorSideways => [true, false],
            Copying::Clockwise | Copying::Anticlockwise | Copying::HalfTurn => [true, true],
        }
    }

    /// Where each other side has a cell of the first, in a picture of so many columns and rows.
    pub fn copies(self, (column, row): Cell, (columns, rows): Cell) -> Vec<Cell> {
        let others = match self.0 {
            Copying::Same => 0,
            _ if self.turns() => 3 * usize::from(columns == rows),
            _ => 1,
        };
        let whole = Area {
            column: 0,
            row: 0,
            columns,
            rows,
        };
        let mut area = Area::cell(column, row);
        let next = |_| {
            area = grid::copied(area, whole, self.0);
            (area.column, area.row)
        };
        (0..others).map(next).collect()
    }
}

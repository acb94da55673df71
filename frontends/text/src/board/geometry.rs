//! How large a board's squares are, and where each lies on screen.

use raceboard_core::{Board, Site};
use ratatui::layout::{Position, Rect, Size};

/// The sizes that a square can have, from the least to the most pleasant. A character is about twice as tall as wide.
const SQUARES: [(u16, u16); 14] = [
    (3, 1),
    (4, 1),
    (5, 1),
    (7, 1),
    (5, 2),
    (6, 2),
    (7, 2),
    (7, 3),
    (7, 4),
    (9, 4),
    (9, 5),
    (11, 5),
    (11, 6),
    (15, 8),
];

/// A board at one size, with a frame of one character all round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    grid: (u16, u16),
    rank: usize,
}

impl Geometry {
    /// The smallest that a board can be.
    pub fn smallest(board: &Board) -> Self {
        let (columns, rows) = board.size();
        Self {
            grid: (columns.into(), rows.into()),
            rank: 0,
        }
    }

    /// The best size that fits in `room`, if any does.
    pub fn fit(board: &Board, room: Size) -> Option<Self> {
        let sizes = (0..SQUARES.len()).map(|rank| Self {
            rank,
            ..Self::smallest(board)
        });
        sizes.rev().find(|geometry| {
            geometry.size().width <= room.width && geometry.size().height <= room.height
        })
    }

    /// Whether this size is more pleasant than another.
    pub fn is_better_than(self, other: Self) -> bool {
        self.rank > other.rank
    }

    /// The size of the whole board.
    pub fn size(self) -> Size {
        let (width, height) = SQUARES[self.rank];
        Size::new(self.grid.0 * width + 2, self.grid.1 * height + 2)
    }

    /// Where a place is drawn, when the board's corner is at `origin`.
    pub fn rect(self, origin: Position, site: &Site) -> Rect {
        let (width, height) = SQUARES[self.rank];
        let [column, row, columns, rows] = [
            site.area.column,
            site.area.row,
            site.area.columns,
            site.area.rows,
        ]
        .map(u16::from);
        Rect::new(
            origin.x + 1 + column * width,
            origin.y + 1 + row * height,
            columns * width,
            rows * height,
        )
    }
}

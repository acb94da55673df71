//! How large a board's squares are, and where each lies on screen.

use raceboard_core::{Area, Board, Site};
use ratatui::layout::{Position, Rect, Size};

/// The sizes that a square can have, from the least to the most pleasant. A character is about twice as tall as wide.
const SQUARES: [(u16, u16); 16] = [
    (2, 1),
    (3, 1),
    (4, 1),
    (5, 1),
    (7, 1),
    (4, 2),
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
/// Only a board that would be wider than this in squares of three columns gets squares of two.
const WIDEST_BESIDE_PANELS: u16 = 50;

/// A board at one size, with a frame of one character round it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Geometry {
    grid: (u16, u16),
    rank: usize,
    /// Whether the frame has its top, which is given up for a row that makes the squares larger.
    has_top: bool,
    quarter_turns: u8,
}

/// Whether a place is a point: a tall square, whose pawns stand in a line.
pub(super) fn is_point(site: &Site) -> bool {
    site.kind == raceboard_core::Kind::Square && site.area.columns == 1 && site.area.rows >= 3
}

impl Geometry {
    /// The smallest that a board can be.
    pub fn smallest(board: &Board) -> Self {
        let (columns, rows) = board.size();
        let rank = usize::from(3 * u16::from(columns) + 2 <= WIDEST_BESIDE_PANELS);
        Self {
            grid: (columns.into(), rows.into()),
            rank,
            has_top: true,
            quarter_turns: 0,
        }
    }

    /// The best size that fits in `room`, if any does.
    pub fn fit(board: &Board, room: Size) -> Option<Self> {
        let smallest = Self::smallest(board);
        // Points have their names on the frame.
        let may_lose_top = !board.sites().any(|(_, site)| is_point(site));
        let sizes = (smallest.rank..SQUARES.len()).rev().flat_map(|rank| {
            let has_top = !may_lose_top || SQUARES[rank].1 != 2 || smallest.grid.1 < 8;
            [
                Self { rank, ..smallest },
                Self {
                    rank,
                    has_top,
                    ..smallest
                },
            ]
        });

        let is_shapely = |geometry: &Self| match SQUARES[geometry.rank] {
            // These would stretch a tall board out of all shape.
            (7, 1) => smallest.grid.1 <= 10,
            // These are cramped, and pay only where ladders and snakes need the room to be drawn.
            (4, 2) => board.has_jumps(),
            _ => true,
        };
        sizes.filter(is_shapely).find(|geometry| {
            geometry.size().width <= room.width && geometry.size().height <= room.height
        })
    }

    /// The size for a board among ordinary lines of output.
    pub fn for_lines(board: &Board) -> Self {
        let mut rooms = [Size::new(80, 11), Size::new(80, 24)].into_iter();
        let fitted =
            rooms.find_map(|room| Self::fit(board, room).filter(|fitted| fitted.has_top()));
        fitted.unwrap_or(Self::smallest(board))
    }

    /// The same, turned clockwise by so many quarters. Only a square board can lie on its side.
    #[must_use]
    pub fn turned(self, quarter_turns: u8) -> Self {
        Self {
            quarter_turns,
            ..self
        }
    }

    pub(crate) fn has_top(self) -> bool {
        self.has_top
    }

    pub(super) fn quarter_turns(self) -> u8 {
        self.quarter_turns
    }

    /// Whether this size is more pleasant than another.
    pub fn is_better_than(self, other: Self) -> bool {
        self.rank > other.rank
    }

    /// The size of the whole board.
    pub fn size(self) -> Size {
        let (width, height) = SQUARES[self.rank];
        Size::new(
            self.grid.0 * width + 2,
            self.grid.1 * height + 1 + u16::from(self.has_top),
        )
    }

    /// Where a place is drawn, when the board's corner is at `origin`.
    pub fn rect(self, origin: Position, site: &Site) -> Rect {
        let (width, height) = SQUARES[self.rank];
        let Area {
            column,
            row,
            columns,
            rows,
        } = site.area;
        let mut area = [column, row, columns, rows].map(u16::from);
        for depth in [self.grid.1, self.grid.0, self.grid.1]
            .into_iter()
            .take(self.quarter_turns.into())
        {
            let [column, row, columns, rows] = area;
            area = [depth - row - rows, column, rows, columns];
        }
        let [column, row, columns, rows] = area;
        let top = origin.y + u16::from(self.has_top);
        Rect::new(
            origin.x + 1 + column * width,
            top + row * height,
            columns * width,
            rows * height,
        )
    }
}

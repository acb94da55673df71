//! Where things go: the panels under the board or beside it, whichever leaves the larger squares.

use raceboard_core::Spec;
use raceboard_text::Geometry;
use ratatui::layout::{Rect, Size};

use crate::canvas::{SMALLEST, below, beside, centred, row};

/// The header, the status line and the keys.
const BARS: u16 = 3;
const LEAST_PANEL_HEIGHT: u16 = 7;
const LEAST_PANEL_WIDTH: u16 = 28;
/// A board that needs every row may take this much of the panels' width too.
const TALL_BOARD_EXTRA: u16 = 2;
const MOST_IN_A_COLUMN: usize = 4;

pub(super) struct Layout {
    pub(super) geometry: Geometry,
    pub(super) header: Rect,
    pub(super) board: Rect,
    pub(super) players: Rect,
    pub(super) turn: Rect,
    pub(super) moves: Rect,
    pub(super) log: Rect,
    pub(super) status: Rect,
    pub(super) keys: Rect,
}

fn player_rows(spec: &Spec) -> u16 {
    spec.sides.len().div_ceil(2) as u16
}

/// The least window in which a rule set can be played.
pub(super) fn smallest(spec: &Spec) -> Size {
    let board = Geometry::smallest(&spec.board).size();
    let under = (
        board.width,
        board.height + LEAST_PANEL_HEIGHT.max(board.height.div_ceil(3)) + BARS,
    );
    let aside = (board.width + LEAST_PANEL_WIDTH + 2, board.height + BARS);
    let sizes = [under, aside]
        .map(|(width, height)| Size::new(width.max(SMALLEST.width), height.max(SMALLEST.height)));
    sizes
        .into_iter()
        .min_by_key(|size| u32::from(size.width) * u32::from(size.height))
        .unwrap_or(SMALLEST)
}

impl Layout {
    /// `area` is at least the [`smallest`].
    pub(super) fn new(spec: &Spec, area: Rect) -> Self {
        let width = area.width;
        let height = area.height.saturating_sub(BARS);
        let under = Geometry::fit(
            &spec.board,
            Size::new(
                width,
                height.saturating_sub(LEAST_PANEL_HEIGHT.max(height / 4)),
            ),
        );
        let room = Size::new(
            width.saturating_sub(LEAST_PANEL_WIDTH + 2),
            height.saturating_sub(player_rows(spec)),
        );
        // The players move from under the board into the panels, if their rows make its squares taller.
        let tall = Geometry::fit(
            &spec.board,
            Size::new(room.width + TALL_BOARD_EXTRA, height),
        );
        let tall = tall.filter(|tall| {
            tall.size().height > room.height && tall.size().height < SMALLEST.height
        });
        let usual = Geometry::fit(&spec.board, room);
        let aside = tall
            .filter(|tall| usual.is_none_or(|usual| tall.is_better_than(usual)))
            .or(usual);
        match (under, aside) {
            (under, Some(aside)) if under.is_none_or(|under| aside.is_better_than(under)) => {
                Self::aside(spec, area, aside)
            }
            (under, _) => Self::under(spec, area, under.unwrap_or(Geometry::smallest(&spec.board))),
        }
    }

    /// The bars round a page, with all else still to be placed in the body, which is returned too.
    fn bars(page: Rect, geometry: Geometry) -> (Self, Rect) {
        let body = Rect {
            height: page.height.saturating_sub(BARS),
            ..below(page, 1)
        };
        let [header, status, keys] =
            [0, body.height + 1, body.height + 2].map(|index| row(page, index.into()));
        (
            Self {
                geometry,
                header,
                status,
                keys,
                board: body,
                players: body,
                turn: body,
                moves: body,
                log: body,
            },
            body,
        )
    }

    fn under(spec: &Spec, area: Rect, geometry: Geometry) -> Self {
        let size = geometry.size();
        let (bars, body) = Self::bars(
            centred(
                area,
                (size.width + 2).max(area.width.min(110)),
                size.height + 15 + BARS,
            ),
            geometry,
        );
        let mut panels = below(
            body,
            size.height + u16::from(body.height > size.height + 10),
        );
        // So many players would not fit under the draw, and go across all panels instead.
        let across = (spec.sides.len() > MOST_IN_A_COLUMN).then_some(Rect {
            height: 2,
            ..beside(panels, 1)
        });
        panels = below(panels, across.map_or(0, |players| players.height));
        let third = panels.width.saturating_sub(6) / 3;
        let column = |index: u16| Rect {
            width: third,
            ..beside(panels, 1 + index * (third + 2))
        };
        let turn_height = panels
            .height
            .saturating_sub(if across.is_some() {
                0
            } else {
                spec.sides.len() as u16
            })
            .clamp(4, 7);
        Self {
            board: centred(
                Rect {
                    height: size.height,
                    ..body
                },
                size.width,
                size.height,
            ),
            turn: Rect {
                height: turn_height,
                ..column(0)
            },
            players: across.unwrap_or(below(column(0), turn_height)),
            moves: column(1),
            log: beside(panels, 1 + 2 * (third + 2)),
            ..bars
        }
    }

    fn aside(spec: &Spec, area: Rect, geometry: Geometry) -> Self {
        let size = geometry.size();
        let (bars, body) = Self::bars(
            centred(area, size.width + 50, (size.height + 4).max(21) + BARS),
            geometry,
        );
        let mut side = beside(body, size.width + 1);
        let mut players = Rect {
            width: size.width - 1,
            height: player_rows(spec),
            ..beside(below(body, size.height), 1)
        };
        if body.height < size.height + player_rows(spec) {
            players = Rect {
                height: spec.sides.len() as u16,
                ..side
            };
            side = below(side, players.height);
        }
        let turn_height = if side.height > 28 { 7 } else { 5 };
        let moves_height = side.height.saturating_sub(turn_height).div_ceil(2).min(14);
        Self {
            board: Rect {
                width: size.width,
                height: size.height,
                ..body
            },
            players,
            turn: Rect {
                height: turn_height,
                ..side
            },
            moves: Rect {
                height: moves_height,
                ..below(side, turn_height)
            },
            log: below(side, turn_height + moves_height),
            ..bars
        }
    }
}

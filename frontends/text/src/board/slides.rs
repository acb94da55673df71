//! Slides as unbroken bands, on squares that have the room for one.

use raceboard_core::Place;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};

use super::{BoardView, Glow, Pen};

impl BoardView<'_> {
    /// Draws each straight slide, and returns the places that it has crossed.
    pub(super) fn paint_slides(&self, buffer: &mut Buffer, origin: Position) -> Vec<Place> {
        let board = &self.spec.board;
        let mut crossed = Vec::new();
        for (top, site) in board.sites() {
            let Some(end) = site.link else {
                continue;
            };
            let [from, to] = [site, board.site(end)].map(|site| self.geometry.rect(origin, site));
            if from.height < 2 || !self.look.blocks() || (from.x != to.x && from.y != to.y) {
                continue;
            }
            let (arrow, [first, last]) = if from.y == to.y {
                (if from.x < to.x { "►" } else { "◄" }, [from, to].map(lying))
            } else {
                (
                    if from.y < to.y { "▼" } else { "▲" },
                    [from, to].map(standing),
                )
            };
            let style = self.look.band(site.tint.unwrap_or(board.material()));
            let band = Rect::union(first, last);
            Pen { buffer, rect: band }.fill(0, style);
            Pen {
                buffer,
                rect: first,
            }
            .centre(0, &arrow.repeat(first.width.into()), style);
            Pen { buffer, rect: last }.centre(0, self.look.rare_glyph("●", "o"), style);
            for place in board.path(self.position.turn, top, end) {
                // A square that is lit must be seen whole.
                if self.cues[place.index()].glow >= Glow::Target {
                    let rect = self.geometry.rect(origin, board.site(place));
                    Pen { buffer, rect }.fill(0, self.ground(place));
                }
                crossed.push(place);
            }
        }
        crossed
    }
}

/// The middle of a square's part of a band that runs across, under its number.
fn lying(square: Rect) -> Rect {
    Rect::new(
        square.x + (square.width - 3) / 2,
        square.y + square.height / 2,
        3,
        1,
    )
}

/// The same for a band that runs up or down, beside the number.
fn standing(square: Rect) -> Rect {
    let left = ((square.width - 1) / 2).max(2).min(square.width - 2);
    Rect::new(square.x + left, square.y + square.height / 2, 2, 1)
}

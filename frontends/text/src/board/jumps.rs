//! Ladders and snakes, drawn across the squares in half blocks.

use raceboard_core::Colour;
use ratatui::buffer::Buffer;
use ratatui::layout::{Position, Rect};
use ratatui::style::Color;

use super::BoardView;

impl BoardView<'_> {
    /// Draws each jump from the middle of its first square to the middle of its last. Words go on top later.
    pub(super) fn paint_jumps(&self, buffer: &mut Buffer, origin: Position) {
        let board = &self.spec.board;
        for (from, site) in board.sites() {
            let (Some(to), Some(climbs)) = (board.jump(from), board.climbs(from)) else {
                continue;
            };
            let ends = [site, board.site(to)].map(|site| self.geometry.rect(origin, site));
            // A square that is called something else, such as a bridge, has only its sign.
            if ends[0].height < 2 || !self.look.blocks() || site.marking().is_some() {
                continue;
            }
            let colour = self
                .look
                .inlay(if climbs { Colour::Gold } else { Colour::Green })
                .bg
                .unwrap_or_default();
            for (x, y) in stroke(ends.map(middle), !climbs) {
                plot(buffer, x, y, colour);
            }
        }
    }
}

/// The middle of a rectangle, in columns and half rows, which are about as tall as wide.
fn middle(rect: Rect) -> (f32, f32) {
    (
        f32::from(rect.x) + f32::from(rect.width) / 2.0,
        2.0 * f32::from(rect.y) + f32::from(rect.height),
    )
}

/// The points of a straight line, or of one that `winds`.
fn stroke(
    [(x, y), (end_x, end_y)]: [(f32, f32); 2],
    winds: bool,
) -> impl Iterator<Item = (u16, u16)> {
    let (across, down) = (end_x - x, end_y - y);
    let length = across.hypot(down).max(1.0);
    let bends = (length / 7.0).round().max(2.0);
    let points = (2.0 * length) as u16;
    (0..=points).map(move |point| {
        let along = f32::from(point) / f32::from(points);
        let sway = if winds {
            (along * bends * std::f32::consts::PI).sin() / length
        } else {
            0.0
        };
        (
            (x + along * across - sway * down) as u16,
            (y + along * down + sway * across) as u16,
        )
    })
}

/// Colours the upper or the lower half of a cell.
fn plot(buffer: &mut Buffer, x: u16, y: u16, colour: Color) {
    let Some(cell) = buffer.cell_mut((x, y / 2)) else {
        return;
    };
    let half = if y.is_multiple_of(2) { "▀" } else { "▄" };
    match cell.symbol() {
        " " => _ = cell.set_symbol(half).set_fg(colour),
        "▀" | "▄" if cell.symbol() == half => _ = cell.set_fg(colour),
        "▀" | "▄" => _ = cell.set_bg(colour),
        _ => {}
    }
}

//! A point: a tall triangle, with its pawns in a line from the edge of the board.

use raceboard_core::{Place, Seat};
use raceboard_presenter::view::{Cue, Glow};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{BoardView, Pen};
use crate::look::edge;

impl BoardView<'_> {
    /// Paints a point in `rect`, and its name on the frame of the `whole` board.
    pub(super) fn paint_point(&self, buffer: &mut Buffer, place: Place, rect: Rect, whole: Rect) {
        let site = self.spec.board.site(place);
        let cue = self.cues[place.index()];
        let hangs = rect.y - whole.y < whole.bottom() - rect.bottom();
        // Rows are counted from the base of the triangle.
        let row = |along: u16| {
            if hangs {
                along
            } else {
                rect.height - 1 - along
            }
        };
        let pen = &mut Pen { buffer, rect };
        self.paint_triangle(pen, place, row);

        let thickness = rect.height / u16::from(site.area.rows);
        let room = usize::from(site.area.rows);
        let pawns: Vec<Seat> = self
            .stacks(place)
            .into_iter()
            .flat_map(|(seat, count)| vec![seat; count])
            .collect();
        for (slot, &seat) in (0..).zip(pawns.iter().take(room)) {
            let is_last = usize::from(slot) + 1 == pawns.len().min(room);
            let face = match is_last && pawns.len() > room {
                true => pawns
                    .iter()
                    .filter(|&&other| other == seat)
                    .count()
                    .to_string(),
                false => self.symbols[seat.index()].to_string(),
            };
            let top = row(slot * thickness).min(row((slot + 1) * thickness - 1));
            self.paint_checker(
                pen,
                seat,
                (top, thickness),
                &face,
                if is_last { cue } else { Cue::default() },
            );
        }
        if cue.glow == Glow::Target && pawns.len() < room {
            pen.centre(
                row(pawns.len() as u16 * thickness),
                " * ",
                self.look.target(),
            );
        }

        let name = self.spec.board.name_for(self.viewer, place);
        let (label, style) = match (cue.key, cue.glow) {
            (Some(key), Glow::Focus) => (format!("{key}>{name}"), self.look.focus()),
            (Some(key), _) => (format!("{key}:{name}"), self.look.target()),
            (None, Glow::Target | Glow::Focus) => (format!("*{name}"), self.look.target()),
            (None, _) => (name.to_owned(), self.look.felt()),
        };
        let frame_row = if hangs { rect.y - 1 } else { rect.bottom() };
        Pen {
            buffer,
            rect: Rect {
                y: frame_row,
                height: 1,
                ..rect
            },
        }
        .centre(0, &label, style);
    }

    fn paint_triangle(&self, pen: &mut Pen, place: Place, row: impl Fn(u16) -> u16) {
        let board = &self.spec.board;
        let Rect { width, height, .. } = pen.rect;
        if !self.look.blocks() {
            pen.fill(0, self.look.tile(board.material(), 0));
            let spine = if board.site(place).area.column.is_multiple_of(2) {
                ":"
            } else {
                "|"
            };
            for along in 0..height {
                pen.centre(along, spine, Style::new());
            }
            return;
        }
        let ground = self.look.tile(board.material(), 45);
        let wood = match self.cues[place.index()].glow {
            Glow::Focus => self.look.focus(),
            Glow::Target => self.look.target(),
            Glow::Trail => self
                .look
                .tile(board.site(place).tint.unwrap_or(board.material()), 0),
            Glow::None => self
                .look
                .inlay(board.site(place).tint.unwrap_or(board.material())),
        };
        pen.fill(0, ground);
        for along in 0..height {
            // In half columns on each side of the middle.
            let reach = (width * (height - along)).div_ceil(height);
            for column in 0..width {
                let covers = |half: u16| half + reach >= width && half < width + reach;
                let (block, style) = match (covers(2 * column), covers(2 * column + 1)) {
                    (true, true) => (" ", wood),
                    (true, false) => ("▌", edge(wood)),
                    (false, true) => ("▐", edge(wood)),
                    (false, false) => continue,
                };
                pen.put(column, row(along), block, style);
            }
        }
    }

    /// One pawn of a point, so many rows thick from its top row.
    fn paint_checker(
        &self,
        pen: &mut Pen,
        seat: Seat,
        (top, thickness): (u16, u16),
        face: &str,
        cue: Cue,
    ) {
        let style = self.pawn_style(seat);
        let inner = usize::from(pen.rect.width.min(3 + 2 * thickness)) - 2;
        if !self.look.blocks() || inner < 3 {
            let (left, right) = match cue.glow {
                Glow::Focus => ('>', '<'),
                Glow::Target => ('*', '*'),
                Glow::Trail => ('{', '}'),
                Glow::None => ('(', ')'),
            };
            let text = if face.len() > inner {
                face.to_owned()
            } else {
                format!("{left}{face}{right}")
            };
            return pen.centre(top + thickness / 2, &text, style);
        }
        let left = (pen.rect.width - inner as u16 - 2) / 2;
        let right = left + inner as u16 + 1;
        for row in top..top + thickness {
            let is_cap = thickness > 2 && (row == top || row == top + thickness - 1);
            let is_gap = thickness == 2 && row == top;
            match (is_cap || is_gap, row == top) {
                (true, true) => pen.put(left + 1, row, &"▄".repeat(inner), edge(style)),
                (true, false) => pen.put(left + 1, row, &"▀".repeat(inner), edge(style)),
                (false, _) => {
                    let face = if row == top + thickness / 2 { face } else { "" };
                    let ground = self.look.tile(self.spec.board.material(), 45);
                    pen.put(left, row, "▐", ground.patch(edge(style)));
                    pen.put(left + 1, row, &format!("{face:^inner$}"), style);
                    pen.put(right, row, "▌", ground.patch(edge(style)));
                }
            }
        }
    }
}

//! A Start or a Home, which holds many pawns.

use raceboard_core::{Place, Seat};
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::{BoardView, Cue, Glow, Pen};

impl BoardView<'_> {
    /// A pool of several seats: its name, and under it as many rows of stacks as there is room for.
    fn paint_shared_pool(&self, pen: &mut Pen, place: Place) {
        let cue = self.cues[place.index()];
        let stacks = self.stacks(place);
        let name = self.spec.board.name(place).to_uppercase();
        let title = match (cue.glow, name.len() <= pen.rect.width.into()) {
            (Glow::Target | Glow::Focus, _) if stacks.is_empty() => {
                format!("*{}", cue.key.unwrap_or('*'))
            }
            (_, true) => name,
            (_, false) => name[..1].to_owned(),
        };
        pen.centre(0, &title, Style::new().bold());
        let first_row = u16::from(pen.rect.height > 1);
        let per_row = stacks
            .len()
            .div_ceil((pen.rect.height - first_row).into())
            .max(1);
        for (row, stacks) in (first_row..).zip(stacks.chunks(per_row)) {
            self.paint_stacks(
                pen,
                row,
                stacks,
                if row == first_row {
                    cue
                } else {
                    Cue::default()
                },
            );
        }
    }

    /// Large pawns, two to a row, under the title.
    fn paint_tokens(&self, pen: &mut Pen, seat: Seat, count: usize, cue: Cue) {
        let pawns = self.spec.pawns as u16;
        let top = 1 + (pen.rect.height - 1 - 2 * pawns.div_ceil(2)) / 2;
        let is_on_pawn = count > 0 && cue.glow != Glow::Target;
        for slot in 0..pawns {
            let column = (pen.rect.width - 11) / 2 + 6 * (slot % 2);
            let rect = Rect::new(pen.rect.x + column, pen.rect.y + top + slot / 2 * 2, 5, 2);
            let token = &mut Pen {
                buffer: pen.buffer,
                rect,
            };
            if usize::from(slot) >= count {
                token.centre(0, "·", Style::new());
            } else if slot == 0 && is_on_pawn {
                self.paint_token(token, seat, cue, "");
            } else {
                self.paint_token(token, seat, Cue::default(), "");
            }
        }
        if let Some(key) = cue.key.filter(|_| !is_on_pawn) {
            pen.put(
                pen.rect.width - 3,
                0,
                &format!(" {key} "),
                self.look.focus(),
            );
        }
    }

    pub(super) fn paint_pool(&self, pen: &mut Pen, place: Place) {
        let site = self.spec.board.site(place);
        let cue = self.cues[place.index()];
        let plain = Style::new();
        let Some(seat) = site.owner else {
            return self.paint_shared_pool(pen, place);
        };
        let count =
            self.position.count(seat, place) + usize::from(self.flying == Some((seat, place)));
        let width = pen.rect.width;
        let height = pen.rect.height;
        let title = site.name.to_uppercase();
        let lit = matches!(cue.glow, Glow::Target | Glow::Focus);

        if height == 1 {
            let sign = cue
                .key
                .unwrap_or(if lit { '*' } else { self.symbols[seat.index()] });
            let short = format!("{sign}{count}");
            let long = format!("{title} {short}");
            let short = if short.len() > width.into() {
                count.to_string()
            } else {
                short
            };
            return pen.centre(
                0,
                if long.chars().count() <= width.into() {
                    &long
                } else {
                    &short
                },
                plain.bold(),
            );
        }
        let per_row = ((width + 1) / 4).min(2);
        let pawns = self.spec.pawns as u16;
        if width < 3 {
            pen.put(
                0,
                0,
                &cue.key.unwrap_or(self.symbols[seat.index()]).to_string(),
                self.pawn_style(seat),
            );
            return pen.put(0, 1, &count.to_string(), plain.bold());
        }
        let rows = pawns.div_ceil(per_row.max(1));
        if width >= 13 && 2 * rows < height && self.has_room_for_token(pen.rect) {
            pen.centre(
                0,
                &if lit { format!("*{title}*") } else { title },
                plain.bold(),
            );
            return self.paint_tokens(pen, seat, count, cue);
        }
        let one_by_one = per_row == 2 && rows < height;
        let top = height.saturating_sub(if one_by_one { rows + 1 } else { 3 }) / 2;
        let title = match (lit, one_by_one && !self.look.fills()) {
            (true, _) => format!("*{title}*"),
            (_, true) => format!("{} {title}", self.symbols[seat.index()]),
            _ => title,
        };
        pen.centre(top, &title, plain.bold());
        let first_cue = if count > 0 && cue.glow != Glow::Target {
            cue
        } else {
            Cue::default()
        };
        if one_by_one {
            for slot in 0..pawns {
                let column = (width - 7) / 2 + 4 * (slot % 2);
                let row = top + 1 + slot / 2;
                if usize::from(slot) < count {
                    pen.spans(
                        column,
                        row,
                        &self.cued_chip(seat, if slot == 0 { first_cue } else { Cue::default() }),
                    );
                } else {
                    pen.put(column + 1, row, self.look.glyph("·", "."), plain);
                }
            }
        } else if count == 0 {
            pen.centre(top + 1, &format!("{} 0", self.symbols[seat.index()]), plain);
        } else if height == 2 {
            pen.spans(0, 1, &self.cued_chip(seat, first_cue));
            pen.put(3, 1, &count.to_string(), plain.bold());
        } else {
            pen.spans((width - 3) / 2, top + 1, &self.cued_chip(seat, first_cue));
            pen.centre(
                top + 2,
                &format!("{}{count}", self.look.glyph('×', 'x')),
                plain.bold(),
            );
        }
        if let Some(key) = cue.key.filter(|_| first_cue.key.is_none()) {
            pen.put(width - 1, top + 1, &key.to_string(), self.look.focus());
        }
    }
}

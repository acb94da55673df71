//! A square and its pawn, at every size from 3 x 1 up.

use raceboard_core::{Place, Seat};
use ratatui::style::Style;
use ratatui::text::Span;

use super::signs::RAILS;
use super::{BoardView, Cue, Glow, Pen, chip_of};
use crate::look::edge;

impl BoardView<'_> {
    pub(super) fn paint_square(
        &self,
        pen: &mut Pen,
        place: Place,
        sign: Option<char>,
        outlined: bool,
    ) {
        let site = self.spec.board.site(place);
        let cue = self.cues[place.index()];
        let plain = Style::new();
        let width = pen.rect.width;
        let height = pen.rect.height;
        let label = site.label.as_deref().unwrap_or(&site.name);
        let pawn = self
            .flying
            .filter(|&(_, over)| over == place)
            .map(|(seat, _)| seat)
            .or(self.position.occupant(place));
        let sign = sign.map(String::from).unwrap_or_default();
        let sign_style = site
            .tint
            .filter(|_| !self.look.fills())
            .map_or(plain.bold(), |tint| self.look.pawn(tint));

        if height == 1 {
            // There is room for the number beside a pawn only from five columns up.
            let label_width = if width >= 7 { 3 } else { 2 };
            let roomy = width >= 5;
            pen.put(0, 0, &format!("{label:>label_width$}"), plain);
            pen.put(if roomy { width - 1 } else { 2 }, 0, &sign, sign_style);
            if let Some(rail) = RAILS
                .iter()
                .find(|rails| !roomy && sign.starts_with(**rails))
            {
                // An unbroken line reads as a slide, where more numbers would not. Without fills it bears its initial.
                let initial = site
                    .tint
                    .filter(|_| !self.look.fills())
                    .and_then(|tint| format!("{tint:?}").to_lowercase().chars().next());
                let text = if sign.starts_with(rail[0]) {
                    format!("{sign}{}{sign}{sign}", initial.unwrap_or(rail[0]))
                } else {
                    format!(" {sign}{} ", initial.unwrap_or(' '))
                };
                pen.put(0, 0, &text, plain);
            }
            let column = if roomy { label_width as u16 } else { 0 };
            match (pawn, cue) {
                // Among so many numbers a pawn needs the whole square to stand out.
                (
                    Some(seat),
                    Cue {
                        key: None,
                        glow: Glow::None | Glow::Trail,
                        ..
                    },
                ) if !roomy && self.look.blocks() => {
                    let rim = if cue.glow == Glow::Trail { '·' } else { ' ' };
                    pen.put(
                        0,
                        0,
                        &format!("{rim}{}{rim}", self.symbols[seat.index()]),
                        self.pawn_style(seat),
                    );
                }
                (Some(seat), _) => pen.spans(column, 0, &self.cued_chip(seat, cue)),
                (None, Cue { key: Some(key), .. }) => {
                    pen.put(column, 0, &format!("*{key}*"), plain)
                }
                (
                    None,
                    Cue {
                        glow: Glow::Target | Glow::Focus,
                        ..
                    },
                ) => pen.put(0, 0, &format!("{label:>label_width$}*"), plain),
                (
                    None,
                    Cue {
                        glow: Glow::Trail, ..
                    },
                ) => pen.put(column.max(2), 0, self.look.glyph("·", "."), plain),
                (None, _) => {}
            }
            return;
        }

        let middle = if outlined {
            height / 2
        } else {
            ((height - 1) / 2).max(1)
        };
        pen.put(0, 0, label, plain);
        match site.mark {
            Some(_) if height > 2 && pawn.is_none() => pen.centre(middle, &sign, plain.bold()),
            None if height > 2 => pen.put(width - 2, height - 1, &sign, sign_style),
            _ if outlined || height > 2 => pen.put(width - 1, 0, &sign, sign_style),
            _ => pen.put(width - 2, 0, &sign, sign_style),
        }
        // A key takes the bottom row of a tall square, or the end of the middle one.
        let key_row = if height > 3 && self.look.fills() {
            height - 1
        } else if self.look.fills() {
            0
        } else {
            middle
        };
        let has_room = height > 3 || pawn.is_none() || (outlined && height > 2);
        if let Some(mark) = site.mark
            && has_room
            && (cue.key.is_none() || key_row != height - 1)
        {
            pen.centre(
                height - 1,
                if mark.label.len() < width.into() {
                    mark.label
                } else {
                    &sign
                },
                plain,
            );
        }
        match (pawn, cue.glow) {
            (Some(seat), _) if self.look.blocks() && height > 2 => {
                self.paint_disc(pen, seat, middle)
            }
            (Some(seat), _) => pen.spans(
                (width - 3) / 2,
                middle,
                &self.cued_chip(seat, Cue { key: None, ..cue }),
            ),
            (None, Glow::Target | Glow::Focus) => pen.centre(middle, " * ", plain),
            (None, Glow::Trail) if site.mark.is_none() => {
                pen.centre(middle, self.look.glyph("·", "."), plain)
            }
            (None, _) => {}
        }
        match cue.key {
            Some(key) if height > 3 && self.look.fills() => {
                pen.centre(height - 1, &format!(" {key} "), self.look.focus())
            }
            Some(key) if self.look.fills() => {
                pen.put(width - 3, 0, &format!(" {key} "), self.look.focus())
            }
            Some(key) => pen.put(width - 1, middle, &key.to_string(), plain.bold()),
            None => {}
        }
    }

    /// A pawn in three characters, whose shape tells its cue without any colour.
    pub(super) fn cued_chip(&self, seat: Seat, cue: Cue) -> [Span<'static>; 3] {
        let style = self.pawn_style(seat);
        let symbol = self.symbols[seat.index()];
        let (left, right, rim) = match (cue.glow, cue.key) {
            (Glow::Focus, _) => (">", "<", self.look.focus()),
            (Glow::Target, _) => ("*", "*", self.look.target()),
            (_, Some(_)) => ("(", ")", style),
            (Glow::Trail, None) if !self.look.blocks() => ("{", "}", style),
            _ => return chip_of(symbol, style, self.look),
        };
        [
            Span::styled(left, rim),
            Span::styled(cue.key.unwrap_or(symbol).to_string(), style),
            Span::styled(right, rim),
        ]
    }

    /// A round pawn of half blocks, centred on a row.
    fn paint_disc(&self, pen: &mut Pen, seat: Seat, middle: u16) {
        let shape: &[&str] = match (pen.rect.width, pen.rect.height) {
            (15.., 8..) => &["▄▄▄▄▄", "▄███████▄", "█████████", "▀███████▀", "▀▀▀▀▀"],
            (9.., 5..) => &["▄███▄", "███████", "▀███▀"],
            _ => &["▄▄▄", "▐███▌", "▀▀▀"],
        };
        let style = self.pawn_style(seat);
        for (row, line) in (middle.saturating_sub(shape.len() as u16 / 2)..).zip(shape) {
            let left = (pen.rect.width - line.chars().count() as u16) / 2;
            for (column, block) in (left..).zip(line.chars()) {
                // Some fonts leave seams between full blocks, but none between backgrounds.
                let (block, style) = if block == '█' {
                    (' ', style)
                } else {
                    (block, edge(style))
                };
                pen.put(column, row, &block.to_string(), style);
            }
        }
        pen.centre(middle, &self.symbols[seat.index()].to_string(), style);
    }
}

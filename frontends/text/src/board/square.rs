//! A square and its pawn, at every size from 3 x 1 up.

use raceboard_core::{Place, Seat, Site};
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::text::Span;

use super::signs::RAILS;
use super::{BoardView, Cue, Glow, Pen, chip_of};
use crate::look::edge;

/// What there is to show on one square.
struct Square<'a> {
    site: &'a Site,
    cue: Cue,
    /// Whose pawn stands there, if it is alone.
    pawn: Option<Seat>,
    sign: String,
    sign_style: Style,
    ground: Style,
    /// Where its ladder or its snake ends.
    jump: Option<&'a Site>,
}

fn label_of(site: &Site) -> &str {
    site.label.as_deref().unwrap_or(&site.name)
}

impl Square<'_> {
    /// Its sign with where it leads, as in `▲38`.
    fn leads(&self) -> Option<String> {
        self.jump.map(|to| format!("{}{}", self.sign, label_of(to)))
    }
}

impl BoardView<'_> {
    pub(super) fn paint_square(
        &self,
        pen: &mut Pen,
        place: Place,
        sign: Option<char>,
        outlined: bool,
    ) {
        let site = self.spec.board.site(place);
        let stacks = self.stacks(place);
        // A pawn that flies over a square for one hides whoever stands there.
        let flyer = self
            .flying
            .filter(|&(_, over)| over == place && self.spec.board.capacity(place) == 1);
        let pawn = match stacks[..] {
            _ if let Some((seat, _)) = flyer => Some(seat),
            [(seat, 1)] if pen.rect.width > 2 => Some(seat),
            _ => None,
        };
        let square = Square {
            site,
            cue: self.cues[place.index()],
            ground: self.ground(place),
            pawn,
            sign: sign.map(String::from).unwrap_or_default(),
            sign_style: site
                .tint
                .filter(|_| !self.look.fills())
                .map_or(Style::new().bold(), |tint| self.look.pawn(tint)),
            jump: self
                .spec
                .board
                .jump(place)
                .map(|to| self.spec.board.site(to)),
        };
        let height = pen.rect.height;
        let middle = if outlined {
            height / 2
        } else {
            ((height - 1) / 2).max(1).min(height - 1)
        };
        if height == 1 {
            self.paint_flat(pen, &square);
        } else if let Some(seat) = pawn.filter(|_| height == 2 && self.has_room_for_token(pen.rect))
        {
            self.paint_token(pen, seat, square.cue, label_of(site));
        } else {
            self.paint_tall(pen, &square, middle, outlined);
        }
        if pawn.is_none() && !stacks.is_empty() {
            self.paint_stacks(
                pen,
                middle,
                &stacks,
                if height == 1 {
                    square.cue
                } else {
                    Cue {
                        key: None,
                        ..square.cue
                    }
                },
            );
        }
    }

    /// A square of one row.
    fn paint_flat(&self, pen: &mut Pen, square: &Square) {
        let &Square {
            site,
            cue,
            pawn,
            ref sign,
            sign_style,
            ..
        } = square;
        let plain = Style::new();
        let width = pen.rect.width;
        let label = label_of(site);
        // There is room for the number beside a pawn only from five columns up.
        let roomy = width >= 5;
        let label_width = if width >= 7 { 3 } else { 2 };
        if width == 2 {
            // Names would run together, so only a target has one.
            let filler = if self.look.fills() {
                " "
            } else {
                self.look.glyph("·", ".")
            };
            pen.put(
                0,
                0,
                if sign.is_empty() { filler } else { sign },
                sign_style,
            );
        } else {
            pen.put(0, 0, &format!("{label:>label_width$}"), plain);
        }
        pen.put(
            if roomy {
                width - 1
            } else {
                label.len().max(2) as u16
            },
            0,
            sign,
            sign_style,
        );

        if let Some(leads) = square.leads().filter(|_| !roomy) {
            pen.put(0, 0, &format!("{leads:<4}"), sign_style);
        }
        if let Some(rail) = RAILS
            .iter()
            .find(|rails| !roomy && sign.starts_with(**rails))
        {
            // An unbroken line reads as a slide, where more numbers would not. Without fills it bears its initial.
            let tint = site.tint.filter(|_| !self.look.fills());
            let initial = tint.and_then(|tint| format!("{tint:?}").to_lowercase().chars().next());
            let text = match sign.starts_with(rail[0]) {
                true => format!("{sign}{}{sign}{sign}", initial.unwrap_or(rail[0])),
                false => format!(" {sign}{} ", initial.unwrap_or(' ')),
            };
            pen.put(0, 0, &text, plain);
        }
        let column = if roomy { label_width as u16 } else { 0 };
        match (pawn, cue.key, cue.glow) {
            // Among so many numbers a pawn needs the whole square to stand out.
            (Some(seat), None, Glow::None | Glow::Trail) if !roomy && self.look.blocks() => {
                let rim = if cue.glow == Glow::Trail { '·' } else { ' ' };
                pen.put(
                    0,
                    0,
                    &format!("{rim}{}{rim}", self.symbols[seat.index()]),
                    self.pawn_style(seat),
                );
            }
            (Some(seat), ..) => pen.spans(column, 0, &self.cued_chip(seat, cue)),
            (None, Some(key), _) => pen.put(column, 0, &format!("*{key}*"), plain),
            (None, None, Glow::Target | Glow::Focus) if width == 2 && !self.look.fills() => {
                pen.put(0, 0, "**", plain)
            }
            (None, None, Glow::Target | Glow::Focus) => {
                pen.put(0, 0, &format!("{label:>label_width$}*"), plain)
            }
            (None, None, Glow::Trail) => {
                pen.put(column.max(2), 0, self.look.glyph("·", "."), plain)
            }
            (None, None, Glow::None) => {}
        }
    }

    /// A square of two rows or more, with its pawn on the `middle` one.
    fn paint_tall(&self, pen: &mut Pen, square: &Square, middle: u16, outlined: bool) {
        let &Square {
            site,
            cue,
            pawn,
            ref sign,
            sign_style,
            ..
        } = square;
        let plain = Style::new();
        let Rect { width, height, .. } = pen.rect;
        // A ladder or a snake passes behind the writing.
        let paper = if self.spec.board.has_jumps() {
            square.ground
        } else {
            plain
        };
        let ink = Style {
            fg: self.look.tile(self.spec.board.material(), 0).fg,
            ..paper
        };
        pen.put(
            0,
            0,
            label_of(site),
            if cue.glow < Glow::Target && site.tint.is_none() {
                ink
            } else {
                paper
            },
        );
        match site.marking() {
            None if square.jump.is_some() => {}
            Some(_) if height > 2 && pawn.is_none() => pen.centre(middle, sign, plain.bold()),
            None if height > 2 => pen.put(width - 2, height - 1, sign, sign_style),
            _ if outlined || height > 2 => pen.put(width - 1, 0, sign, sign_style),
            _ => pen.put(width - 2, 0, sign, sign_style),
        }
        let key_row = match self.look.fills() {
            true if height > 3 => height - 1,
            true => 0,
            false => middle,
        };
        let has_room = height > 3 || pawn.is_none() || (outlined && height > 2);
        if has_room && (cue.key.is_none() || key_row != height - 1) {
            if let Some(leads) = square.leads() {
                pen.centre(height - 1, &leads, ink.bold());
            } else if let Some(mark) = site.marking() {
                pen.centre(
                    height - 1,
                    if mark.label.len() < width.into() {
                        mark.label
                    } else {
                        sign
                    },
                    plain,
                );
            }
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
            (None, Glow::Trail) if site.marking().is_none() && square.jump.is_none() => {
                pen.centre(middle, self.look.glyph("·", "."), plain)
            }
            (None, _) => {}
        }
        match cue.key {
            Some(key) if key_row == height - 1 && self.look.fills() => {
                pen.centre(key_row, &format!(" {key} "), self.look.focus())
            }
            Some(key) if self.look.fills() => {
                pen.put(width - 3, key_row, &format!(" {key} "), self.look.focus())
            }
            Some(key) => pen.put(width - 1, key_row, &key.to_string(), plain.bold()),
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

    pub(super) fn has_room_for_token(&self, room: Rect) -> bool {
        self.look.blocks() && room.width >= 5 && room.height >= 2
    }

    /// A pawn that fills two rows: its symbol, over its key or else the `name` of its square.
    pub(super) fn paint_token(&self, pen: &mut Pen, seat: Seat, cue: Cue, name: &str) {
        let style = self.pawn_style(seat);
        let left = (pen.rect.width - 5) / 2;
        for (row, corner) in [(0, "▄"), (1, "▀")] {
            pen.put(left, row, &corner.repeat(5), edge(style));
            pen.put(left + 1, row, "   ", style);
        }
        let chip = self.cued_chip(seat, Cue { key: None, ..cue });
        match cue.glow {
            Glow::Focus | Glow::Target => {
                pen.spans(left + 1, 0, &chip.map(|span| span.style(style)))
            }
            Glow::None | Glow::Trail => pen.spans(left + 2, 0, &chip[1..2]),
        }
        match cue.key {
            Some(key) => pen.put(left + 1, 1, &format!(" {key} "), self.look.focus()),
            None => pen.put(left + 1, 1, &format!("{name:^3.3}"), style.not_bold()),
        }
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

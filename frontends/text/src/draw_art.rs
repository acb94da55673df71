//! Pictures of sticks, shells, pyramids, dice and cards.

use raceboard_core::{Chance, Colour, Draw, Face, Lots};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::Look;
use crate::board::Pen;

/// For each number on a die, which of its nine spots have a pip, row by row.
const PIPS: [[&str; 3]; 6] = [
    ["   ", " o ", "   "],
    ["o  ", "   ", "  o"],
    ["o  ", " o ", "  o"],
    ["o o", "   ", "o o"],
    ["o o", " o ", "o o"],
    ["o o", "o o", "o o"],
];
const DIE_WIDTH: u16 = 7;

/// A throw or a card as it lies on the table. It is at least three rows high, and grows with its area.
#[derive(Clone, Copy, Debug)]
pub struct DrawArt<'a> {
    /// The sticks, dice or deck.
    pub chance: &'a Chance,
    /// What was drawn.
    pub draw: Draw,
    /// How to show it.
    pub look: Look,
}

impl DrawArt<'_> {
    /// The columns that it takes at a height.
    pub fn width(&self, height: u16) -> u16 {
        match (
            &self.chance.outcome(self.draw).face,
            self.dice().len() as u16,
        ) {
            (&Face::Sticks { of, .. }, _) if self.chance.lots() == Lots::Sticks => {
                (3 * u16::from(of)).saturating_sub(1)
            }
            (&Face::Sticks { of, .. }, _) => (5 * u16::from(of).div_ceil(2)).saturating_sub(1),
            (Face::Die, 0) => 2 * height + 1,
            (Face::Die, dice) => dice * (DIE_WIDTH + 1) - 1,
            (Face::Card(title), _) => (title.len() as u16 + 2).max(if height > 3 { 9 } else { 7 }),
        }
    }

    /// The dice that show the draw, if they can all be drawn with pips.
    fn dice(&self) -> &[u8] {
        let dice = self.chance.dice(self.draw);
        if dice.iter().all(|pips| (1..=6).contains(pips)) {
            dice
        } else {
            &[]
        }
    }

    fn paint_sticks(&self, pen: &mut Pen, light: u8, of: u8) {
        let look = self.look;
        for stick in 0..of {
            for row in 0..pen.rect.height {
                let is_middle = row == pen.rect.height / 2;
                let (text, style) = match (look.fills(), stick < light) {
                    (true, true) if is_middle => {
                        (look.glyph("══", "=="), look.tile(Colour::Sand, 8))
                    }
                    (true, true) => ("  ", look.tile(Colour::Sand, 8)),
                    (true, false) => ("  ", look.tile(Colour::Clay, 100)),
                    (false, true) => (look.glyph("██", "##"), Style::new()),
                    (false, false) => (look.glyph("░░", "::"), Style::new()),
                };
                pen.put(3 * u16::from(stick), row, text, style);
            }
        }
    }

    /// Shells or pyramids, in two rows. Those that count come first.
    fn paint_lots(&self, pen: &mut Pen, counting: u8, of: u8) {
        let look = self.look;
        let per_row = of.div_ceil(2);
        for lot in 0..of {
            let (text, style) = match (self.chance.lots(), lot < counting) {
                (Lots::Cowries, true) => (look.glyph("(══)", "(==)"), look.tile(Colour::Ivory, 4)),
                (Lots::Cowries, false) => ("(  )", look.tile(Colour::Clay, 100)),
                (_, true) => (look.rare_glyph("/●\\", "/o\\"), look.tile(Colour::Ivory, 4)),
                (_, false) => ("/_\\", look.ink(Colour::Lapis)),
            };
            pen.put(
                5 * u16::from(lot % per_row),
                2 * u16::from(lot / per_row),
                text,
                style.bold(),
            );
        }
    }

    fn paint_dice(&self, pen: &mut Pen) {
        let style = self.look.tile(Colour::Ivory, 0).bold();
        let top = (pen.rect.height - 3) / 2;
        let [left, right] = if self.look.fills() {
            [" "; 2]
        } else {
            ["[", "]"]
        };
        for (index, &pips) in (0..).zip(self.dice()) {
            for (row, spots) in (top..).zip(PIPS[usize::from(pips) - 1]) {
                let spots = Vec::from_iter(spots.chars().map(String::from)).join(" ");
                let spots = spots.replace('o', self.look.rare_glyph("●", "o"));
                pen.put(
                    index * (DIE_WIDTH + 1),
                    row,
                    &format!("{left}{spots}{right}"),
                    style,
                );
            }
        }
    }

    fn paint_blank(&self, pen: &mut Pen) -> Style {
        let style = self.look.tile(Colour::Ivory, 4);
        let last = pen.rect.height - 1;
        let corners = self.look.rare_glyph(
            ["╭", "╮", "╰", "╯"],
            self.look.glyph(["┌", "┐", "└", "┘"], ["+"; 4]),
        );
        let [across, down] = self.look.glyph(["─", "│"], ["-", "|"]);
        for row in 0..=last {
            let [left, middle, right] = match row {
                0 => [corners[0], across, corners[1]],
                _ if row == last => [corners[2], across, corners[3]],
                _ => [down, " ", down],
            };
            pen.put(
                0,
                row,
                &format!(
                    "{left}{}{right}",
                    middle.repeat(usize::from(pen.rect.width) - 2)
                ),
                style,
            );
        }
        style.bold()
    }

    fn paint_card(&self, pen: &mut Pen, title: &str) {
        let style = self.paint_blank(pen);
        let Rect { width, height, .. } = pen.rect;
        if height > 4 && title.len() <= 2 {
            pen.put(1, 1, title, style.not_bold());
            pen.put(
                width - 1 - title.len() as u16,
                height - 2,
                title,
                style.not_bold(),
            );
        }
        let badge = if title.len() <= 3 {
            format!(" {title} ")
        } else {
            title.to_owned()
        };
        pen.centre(
            height / 2,
            &badge,
            if self.look.fills() {
                self.look.pawn(Colour::Red)
            } else {
                style
            },
        );
    }
}

impl Widget for DrawArt<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height < 3 {
            return;
        }
        let pen = &mut Pen {
            buffer,
            rect: Rect {
                width: self.width(area.height),
                ..area
            },
        };
        let outcome = self.chance.outcome(self.draw);
        match &outcome.face {
            &Face::Sticks { light, of } if self.chance.lots() == Lots::Sticks => {
                self.paint_sticks(pen, light, of)
            }
            &Face::Sticks { light, of } => self.paint_lots(pen, light, of),
            Face::Die if self.dice().is_empty() => {
                let style = self.paint_blank(pen);
                pen.centre(area.height / 2, &outcome.name, style);
            }
            Face::Die => self.paint_dice(pen),
            Face::Card(title) => self.paint_card(pen, title),
        }
    }
}

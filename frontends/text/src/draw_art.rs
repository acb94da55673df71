//! Pictures of sticks, dice and cards.

use raceboard_core::{Colour, Face, Outcome};
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::style::Style;
use ratatui::widgets::Widget;

use crate::Look;
use crate::board::Pen;

/// A throw or a card as it lies on the table. It is at least three rows high, and grows with its area.
#[derive(Clone, Copy, Debug)]
pub struct DrawArt<'a> {
    /// What was drawn.
    pub outcome: &'a Outcome,
    /// How to show it.
    pub look: Look,
}

impl DrawArt<'_> {
    /// The columns that it takes at a height.
    pub fn width(&self, height: u16) -> u16 {
        match &self.outcome.face {
            Face::Sticks { of, .. } => 3 * u16::from(*of) - 1,
            Face::Die => 2 * height + 1,
            Face::Card(title) => (title.len() as u16 + 2).max(if height > 3 { 9 } else { 7 }),
        }
    }

    fn paint_sticks(&self, pen: &mut Pen, light: u8, of: u8) {
        let look = self.look;
        let height = pen.rect.height;
        for (stick, row) in (0..of).flat_map(|stick| (0..height).map(move |row| (stick, row))) {
            let is_middle = row == pen.rect.height / 2;
            let (text, style) = match (look.fills(), stick < light) {
                (true, true) => (
                    if is_middle {
                        look.glyph("══", "==")
                    } else {
                        "  "
                    },
                    look.tile(Colour::Sand, 8),
                ),
                (true, false) => ("  ", look.tile(Colour::Clay, 100)),
                (false, true) => (look.glyph("██", "##"), Style::new()),
                (false, false) => (look.glyph("░░", "::"), Style::new()),
            };
            pen.put(3 * u16::from(stick), row, text, style);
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
}

impl Widget for DrawArt<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        if area.height < 3 {
            return;
        }
        let mut pen = Pen {
            buffer,
            rect: Rect {
                width: self.width(area.height),
                ..area
            },
        };
        let middle = area.height / 2;
        match &self.outcome.face {
            &Face::Sticks { light, of } => self.paint_sticks(&mut pen, light, of),
            Face::Die => {
                let style = self.paint_blank(&mut pen);
                pen.centre(middle, &self.outcome.name, style);
            }
            Face::Card(title) => {
                let style = self.paint_blank(&mut pen);
                if area.height > 4 && title.len() <= 2 {
                    pen.put(1, 1, title, style.not_bold());
                    pen.put(
                        pen.rect.width - 1 - title.len() as u16,
                        area.height - 2,
                        title,
                        style.not_bold(),
                    );
                }
                let badge = if title.len() <= 3 {
                    format!(" {title} ")
                } else {
                    title.clone()
                };
                pen.centre(
                    middle,
                    &badge,
                    if self.look.fills() {
                        self.look.pawn(Colour::Red)
                    } else {
                        style
                    },
                );
            }
        }
    }
}

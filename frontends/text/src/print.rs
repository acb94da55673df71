//! Writing a widget as ordinary lines of output.

use std::io::{self, Write};

use anstyle::{AnsiColor, Effects};
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Modifier};
use ratatui::widgets::Widget;

use crate::Look;

/// A cell's style as the terminal takes it. A named colour gets the oldest code for it, which every colour
/// terminal knows; crossterm would send its number among the 256.
pub fn escape_codes(cell: &Cell) -> anstyle::Style {
    let colour = |colour| -> Option<anstyle::Color> {
        Some(match colour {
            Color::Reset => return None,
            Color::Rgb(red, green, blue) => (red, green, blue).into(),
            Color::Indexed(index) => index.into(),
            Color::Black | Color::DarkGray => AnsiColor::Black.into(),
            Color::Red | Color::LightRed => AnsiColor::Red.into(),
            Color::Green | Color::LightGreen => AnsiColor::Green.into(),
            Color::Yellow | Color::LightYellow => AnsiColor::Yellow.into(),
            Color::Blue | Color::LightBlue => AnsiColor::Blue.into(),
            Color::Magenta | Color::LightMagenta => AnsiColor::Magenta.into(),
            Color::Cyan | Color::LightCyan => AnsiColor::Cyan.into(),
            Color::Gray => AnsiColor::White.into(),
            Color::White => AnsiColor::BrightWhite.into(),
        })
    };
    let effects = Effects::new()
        .set(Effects::BOLD, cell.modifier.contains(Modifier::BOLD))
        .set(Effects::INVERT, cell.modifier.contains(Modifier::REVERSED));
    anstyle::Style::new()
        .fg_color(colour(cell.fg))
        .bg_color(colour(cell.bg))
        .effects(effects)
}

/// Draws a widget of narrow characters at `size`, with escape codes only if the look has colour.
pub fn print(out: &mut dyn Write, widget: impl Widget, size: Size, look: Look) -> io::Result<()> {
    let mut buffer = Buffer::empty(Rect::from(size));
    widget.render(buffer.area, &mut buffer);
    let mut text = Vec::new();
    for row in buffer.content.chunks(size.width.max(1).into()) {
        let is_blank =
            |cell: &Cell| cell.symbol() == " " && !(look.has_colour() && cell.bg != Cell::EMPTY.bg);
        let used = &row[..row
            .iter()
            .rposition(|cell| !is_blank(cell))
            .map_or(0, |last| last + 1)];
        for run in used.chunk_by(|a, b| a.style() == b.style()) {
            let letters: String = run.iter().map(Cell::symbol).collect();
            if look.has_colour() {
                let style = escape_codes(&run[0]);
                write!(text, "{style}{letters}{style:#}")?;
            } else {
                text.extend(letters.bytes());
            }
        }
        text.push(b'\n');
    }
    out.write_all(&text)
}

//! Writing a widget as ordinary lines of output.

use std::io::{self, Write};

use crossterm::queue;
use crossterm::style::{PrintStyledContent, StyledContent};
use ratatui::backend::IntoCrossterm;
use ratatui::buffer::{Buffer, Cell};
use ratatui::layout::{Rect, Size};
use ratatui::widgets::Widget;

use crate::Look;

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
                queue!(
                    text,
                    PrintStyledContent(StyledContent::new(
                        run[0].style().into_crossterm(),
                        letters
                    ))
                )?;
            } else {
                text.extend(letters.bytes());
            }
        }
        text.push(b'\n');
    }
    out.write_all(&text)
}

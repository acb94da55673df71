//! Putting frames on a real terminal, by writing only the cells that have changed.

use std::io::{self, Write};

use crossterm::cursor::MoveTo;
use crossterm::queue;
use crossterm::terminal::{self, Clear, ClearType};
use raceboard_text::escape_codes;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;

/// What the terminal shows. A new one knows of nothing, so its first frame covers every cell.
#[derive(Default)]
pub(crate) struct Screen {
    shown: Buffer,
}

impl Screen {
    pub(crate) fn draw(&mut self, paint: impl FnOnce(&mut Buffer)) -> io::Result<()> {
        let (width, height) = terminal::size()?;
        let mut frame = Buffer::empty(Rect::new(0, 0, width, height));
        paint(&mut frame);
        let mut bytes = Vec::new();
        if self.shown.area != frame.area {
            // Without an alternate screen, whatever was there before would show through.
            queue!(bytes, Clear(ClearType::All))?;
            self.shown = Buffer::empty(frame.area);
        }
        let mut cursor = None;
        let mut pen = escape_codes(&Default::default());
        for (column, row, cell) in self.shown.diff(&frame) {
            if cursor != Some((column, row)) {
                queue!(bytes, MoveTo(column, row))?;
            }
            let style = escape_codes(cell);
            if style != pen {
                write!(bytes, "{pen:#}{style}")?;
                pen = style;
            }
            bytes.extend(cell.symbol().bytes());
            cursor = Some((column + 1, row));
        }
        write!(bytes, "{pen:#}")?;
        self.shown = frame;
        let mut out = io::stdout().lock();
        out.write_all(&bytes)?;
        out.flush()
    }
}

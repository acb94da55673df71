//! A QR code in half blocks, two rows of it to a line.

use raceboard_presenter::room::Invitation;
use ratatui::buffer::Buffer;
use ratatui::layout::{Rect, Size};
use ratatui::style::{Color, Style};
use ratatui::widgets::Widget;

use crate::look::Look;

/// The light border that a camera needs to find the code.
const MARGIN: usize = 2;

/// The code of an invitation.
#[derive(Clone, Copy, Debug)]
pub struct QrCode<'a> {
    rows: &'a [String],
    style: Style,
    /// Whether the characters are the dark squares, as on a light terminal without colours.
    inks_dark: bool,
}

impl<'a> QrCode<'a> {
    /// The code, unless the terminal lacks the characters for one.
    pub fn new(invitation: &'a Invitation, look: Look) -> Option<Self> {
        let style = match look.has_colour() {
            true => Style::new().fg(Color::White).bg(Color::Black),
            false => Style::new(),
        };
        (!look.is_ascii() && !invitation.code.is_empty()).then_some(Self {
            rows: &invitation.code,
            style,
            inks_dark: !look.has_colour() && look.is_light(),
        })
    }

    /// The room that it needs.
    pub fn size(&self) -> Size {
        let side = (self.rows.len() + 2 * MARGIN) as u16;
        Size::new(side, side.div_ceil(2))
    }

    fn is_light(&self, column: usize, row: usize) -> bool {
        let module = || {
            self.rows
                .get(row.checked_sub(MARGIN)?)?
                .as_bytes()
                .get(column.checked_sub(MARGIN)?)
        };
        module() != Some(&b'#')
    }
}

impl Widget for &QrCode<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        let whole = Rect::from((area.as_position(), self.size()));
        for position in whole
            .intersection(area)
            .intersection(buffer.area)
            .positions()
        {
            let column = usize::from(position.x - area.x);
            let row = 2 * usize::from(position.y - area.y);
            let block = match [row, row + 1].map(|row| self.is_light(column, row) != self.inks_dark)
            {
                [true, true] => '█',
                [true, false] => '▀',
                [false, true] => '▄',
                [false, false] => ' ',
            };
            buffer[position].set_char(block).set_style(self.style);
        }
    }
}

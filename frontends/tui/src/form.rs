//! Rows of values that are turned with the arrow keys.

use crossterm::event::KeyCode;

use raceboard_presenter::cursor::cycle;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::canvas::{Action, Canvas, beside, fit};

const VALUE_WIDTH: u16 = 18;

/// Moves the cursor among `rows`, and returns the direction if its row's value is to be turned.
pub(crate) fn steer(cursor: &mut usize, rows: usize, action: Action) -> Option<bool> {
    match action {
        Action::Key(KeyCode::Down | KeyCode::Tab | KeyCode::PageDown) => {
            *cursor = cycle(*cursor, rows, true)
        }
        Action::Key(KeyCode::Up | KeyCode::BackTab | KeyCode::PageUp) => {
            *cursor = cycle(*cursor, rows, false)
        }
        Action::Key(KeyCode::Right | KeyCode::Char(' ')) => return Some(true),
        Action::Key(KeyCode::Left) => return Some(false),
        Action::Row(row) if row < rows => *cursor = row,
        Action::Turn(row, forward) if row < rows => {
            *cursor = row;
            return Some(forward);
        }
        _ => {}
    }
    None
}

impl Canvas<'_> {
    /// A labelled value between two arrows.
    pub(crate) fn field(
        &mut self,
        area: Rect,
        label: Line,
        value: &str,
        focused: bool,
        index: usize,
    ) {
        self.item(area, Line::default(), focused, index);
        let arrows = beside(area, area.width.saturating_sub(VALUE_WIDTH + 4));
        let label_area = beside(
            Rect {
                width: area.width - arrows.width,
                ..area
            },
            2,
        );
        let plain = |span: Span<'_>| Span::raw(span.content.into_owned());
        let keeps_fill = |span: &Span| span.style.bg.is_some() || span.width() == 1;
        let spans = label.spans.into_iter().map(|span| {
            if focused && !keeps_fill(&span) {
                plain(span)
            } else {
                span
            }
        });
        self.draw(label_area, spans.collect::<Line>());
        let style = if focused {
            self.look.focus()
        } else {
            self.look.quiet()
        };
        let [back, on] = self
            .look
            .glyph(["◄ ", " ►"], ["< ", " >"])
            .map(|arrow| Span::styled(arrow, style));
        self.draw(
            arrows,
            Line::from(vec![back, Span::raw(fit(value, VALUE_WIDTH.into())), on]),
        );
        self.on_click(arrows, Action::Turn(index, true));
        self.on_click(Rect { width: 2, ..arrows }, Action::Turn(index, false));
    }
}

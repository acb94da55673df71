//! The window that lists a screen's letter keys, so that all can be reached on any keyboard.

use crossterm::event::KeyCode;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use crate::canvas::{Action, Canvas, centred, hint, row, scroll_to};
use crate::form::steer;

/// A key, and what it does.
pub(crate) type Shortcut = (char, &'static str);

/// The key that opens the window.
pub(crate) const OPENER: KeyCode = KeyCode::F(2);

pub(crate) struct Commands {
    commands: Vec<Shortcut>,
    cursor: usize,
}

impl Commands {
    pub(crate) fn new(commands: Vec<Shortcut>) -> Self {
        Self {
            commands,
            cursor: 0,
        }
    }

    /// The key to pass on to the screen, once the window closes: `Null` if nothing was chosen.
    pub(crate) fn update(&mut self, action: Action) -> Option<KeyCode> {
        let key_at = |row: usize| self.commands.get(row).map(|&(key, _)| KeyCode::Char(key));
        match action {
            Action::Key(KeyCode::Enter) => key_at(self.cursor),
            Action::Row(row) => key_at(row),
            Action::Key(KeyCode::Esc | OPENER) => Some(KeyCode::Null),
            Action::Key(key @ KeyCode::Char(_)) => Some(key),
            _ => {
                steer(&mut self.cursor, self.commands.len(), action);
                None
            }
        }
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let inside = canvas.window(
            centred(area, 44, self.commands.len() as u16 + 2),
            "Commands",
        );
        let first = scroll_to(self.cursor, self.commands.len(), inside.height);
        for (index, &(key, does)) in self.commands.iter().enumerate().skip(first) {
            let line = Line::from(vec![
                Span::styled(format!(" {key}  "), canvas.look.accent()),
                does.into(),
            ]);
            canvas.item(
                row(inside, index - first),
                line,
                index == self.cursor,
                index,
            );
        }
        canvas.keys(
            bar,
            &[
                hint("Up/Down", "choose"),
                hint("Enter", "do it"),
                hint("Esc", "close"),
            ],
        );
    }
}

//! The list of saved games.

use crossterm::event::KeyCode;
use raceboard_play::{Error, Registry, SaveFile, Session};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{page, picture, summary};
use crate::app::Next;
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::context::Context;
use crate::form::steer;

/// How many of the newest games are listed: so many unfinished, and so many finished.
const MOST_LISTED: usize = 20;

pub(crate) struct SavedGames {
    games: Vec<Result<(Session, SaveFile), Error>>,
    cursor: usize,
}

impl SavedGames {
    pub(crate) fn new(registry: &Registry) -> Self {
        let newest = |finished| {
            SaveFile::list(registry.home(), finished)
                .into_iter()
                .take(MOST_LISTED)
        };
        Self {
            games: newest(false)
                .chain(newest(true))
                .map(|path| SaveFile::open(registry, &path))
                .collect(),
            cursor: 0,
        }
    }

    pub(crate) fn update(&mut self, action: Action, context: &mut Context) -> Next {
        match (action, self.games.get(self.cursor)) {
            (Action::Key(KeyCode::Esc), _) => return Next::Menu,
            (Action::Key(KeyCode::Char('q')), _) => return Next::Quit,
            (_, Some(Ok((session, save))))
                if [Action::Key(KeyCode::Enter), Action::Row(self.cursor)].contains(&action) =>
            {
                return Next::game(session.clone(), save.clone(), context);
            }
            _ => _ = steer(&mut self.cursor, self.games.len(), action),
        }
        Next::Stay
    }

    pub(crate) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect) {
        let page = page(canvas, area, "saved games, newest first");
        let list = Rect {
            height: (self.games.len() as u16).min(page.height / 2),
            ..page
        };
        let first = scroll_to(self.cursor, self.games.len(), list.height);
        for (index, game) in self.games.iter().enumerate().skip(first) {
            let text = game.as_ref().map_or_else(
                |_| "A file that cannot be opened".to_owned(),
                |(session, _)| summary(session),
            );
            let line = Line::raw(format!(" {}", fit(&text, usize::from(list.width) - 2)));
            canvas.item(row(list, index - first), line, index == self.cursor, index);
        }
        let pane = beside(below(page, list.height + 1), 1);
        match self.games.get(self.cursor) {
            Some(Ok((session, _))) => picture(canvas, pane, session.rules(), Some(session)),
            Some(Err(error)) => canvas.paragraph(pane, &error.to_string(), canvas.look.warning()),
            None => 0,
        };
        canvas.keys(
            bar,
            &[
                hint("Up/Down", "choose"),
                hint("Enter", "open"),
                hint("Esc", "back"),
                hint("q", "quit"),
            ],
        );
    }
}

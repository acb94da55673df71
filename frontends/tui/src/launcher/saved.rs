//! The list of saved games.

use crossterm::event::KeyCode;
use raceboard_play::{Error, Registry, SaveFile, Session};
use ratatui::layout::Rect;
use ratatui::text::Line;

use super::{page, picture, summary};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Command;
use crate::next::Next;

use crate::form::steer;

/// How many of the newest games are listed: so many unfinished, and so many finished.
const MOST_LISTED: usize = 20;

pub(crate) struct SavedGames {
    games: Vec<Result<(Session, SaveFile), Error>>,
    cursor: usize,
}

impl SavedGames {
    pub(crate) const COMMANDS: [Command; 1] = [('q', "quit")];

    pub(crate) fn new(registry: &Registry) -> Self {
        let paths = SaveFile::recent(registry.home(), MOST_LISTED);
        Self {
            games: paths
                .iter()
                .map(|path| SaveFile::open(registry, path))
                .collect(),
            cursor: 0,
        }
    }

    pub(crate) fn update(&mut self, action: Action) -> Next {
        match (action, self.games.get(self.cursor)) {
            (Action::Key(KeyCode::Esc), _) => return Next::Menu,
            (Action::Key(KeyCode::Char('q')), _) => return Next::Quit,
            (Action::Key(KeyCode::Char(key)), _) => return Next::UnknownKey(key),
            (_, Some(Ok(game)))
                if [Action::Key(KeyCode::Enter), Action::Row(self.cursor)].contains(&action) =>
            {
                return Next::Game(game.clone().into());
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

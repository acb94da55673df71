//! The list of saved games, in which they are opened, named and deleted.

use crossterm::event::KeyCode;
use raceboard_core::text::printable;
use raceboard_play::MAX_NAME;
use raceboard_presenter::launcher::{Command, SavedGame};
use raceboard_presenter::words::summary;
use raceboard_text::date;
use ratatui::layout::Rect;
use ratatui::text::{Line, Span};

use super::{page, picture};
use crate::canvas::{Action, Canvas, below, beside, fit, hint, row, scroll_to};
use crate::commands::Shortcut;
use crate::form::steer;
use crate::next::Next;

const DATE_WIDTH: usize = 16;

/// What is being asked about the game in focus.
enum Question {
    Name(String),
    Delete,
}

#[derive(Default)]
pub(super) struct SavedPane {
    cursor: usize,
    question: Option<Question>,
}

impl SavedPane {
    pub(super) const SHORTCUTS: [Shortcut; 3] =
        [('n', "name this game"), ('d', "delete it"), ('q', "quit")];

    pub(super) fn follow(&mut self, games: &[SavedGame]) {
        self.cursor = self.cursor.min(games.len().saturating_sub(1));
    }

    pub(super) fn update(&mut self, action: Action, games: &[SavedGame]) -> Next {
        if let Some(question) = self.question.take() {
            return self.answer(question, action, &games[self.cursor]);
        }
        let opens = [Action::Key(KeyCode::Enter), Action::Row(self.cursor)].contains(&action);
        match (action, games.get(self.cursor).map(SavedGame::opened)) {
            (Action::Key(KeyCode::Esc), _) => return Next::Menu,
            (Action::Key(KeyCode::Char('q')), _) => return Next::Quit,
            (Action::Key(KeyCode::Char('n')), Some(Ok((session, _)))) => {
                self.question = Some(Question::Name(
                    session.title().unwrap_or_default().to_owned(),
                ))
            }
            (Action::Key(KeyCode::Char('d') | KeyCode::Delete), Some(_)) => {
                self.question = Some(Question::Delete)
            }
            (Action::Key(KeyCode::Char(key)), _) => return Next::UnknownKey(key),
            (_, Some(Ok(_))) if opens => {
                return Command::Open(games[self.cursor].path.clone()).into();
            }
            _ => _ = steer(&mut self.cursor, games.len(), action),
        }
        Next::Stay
    }

    fn answer(&mut self, question: Question, action: Action, game: &SavedGame) -> Next {
        let path = game.path.clone();
        match (question, action) {
            (Question::Delete, Action::Key(KeyCode::Enter | KeyCode::Char('y'))) => {
                return Command::Delete(path).into();
            }
            (Question::Name(name), Action::Key(KeyCode::Enter)) => {
                return Command::Rename(path, name).into();
            }
            (Question::Name(mut name), Action::Key(key)) if key != KeyCode::Esc => {
                match key {
                    KeyCode::Char(letter) if name.chars().count() < MAX_NAME => name.push(letter),
                    KeyCode::Backspace => _ = name.pop(),
                    _ => {}
                }
                self.question = Some(Question::Name(name));
            }
            _ => {}
        }
        Next::Stay
    }

    pub(super) fn view(&self, canvas: &mut Canvas, area: Rect, bar: Rect, games: &[SavedGame]) {
        let look = canvas.look;
        let page = page(canvas, area, "saved games, newest first");
        let list = Rect {
            height: games.len().min(usize::from(page.height / 3)) as u16,
            ..page
        };
        let first = scroll_to(self.cursor, games.len(), list.height);
        for (index, game) in games
            .iter()
            .enumerate()
            .skip(first)
            .take(list.height.into())
        {
            let when = fit(&game.date().map(date).unwrap_or_default(), DATE_WIDTH);
            let what = fit(
                &game.summary(summary::game),
                usize::from(list.width) - DATE_WIDTH - 4,
            );
            let line = Line::from(vec![
                Span::styled(format!(" {when}  "), look.quiet()),
                what.into(),
            ]);
            canvas.item(row(list, index - first), line, index == self.cursor, index);
        }
        let asked = beside(below(page, list.height), 2);
        let keys: &[_] = match &self.question {
            Some(Question::Name(name)) => {
                canvas.text(
                    asked,
                    &format!("Its name: {}_", printable(name)),
                    look.accent(),
                );
                &[hint("Enter", "done"), hint("Esc", "cancel")]
            }
            Some(Question::Delete) => {
                canvas.text(asked, "Delete this game for good?", look.warning());
                &[hint("Enter", "delete it"), hint("Esc", "keep it")]
            }
            None => &[
                hint("Up/Down", "choose"),
                hint("Enter", "open"),
                hint("n", "name"),
                hint("d", "delete"),
                hint("Esc", "back"),
                hint("q", "quit"),
            ],
        };
        canvas.keys(bar, keys);
        let pane = beside(below(page, list.height + 1), 1);
        match games.get(self.cursor).map(SavedGame::opened) {
            Some(Ok((session, _))) => picture(canvas, pane, session.rules(), Some(session)),
            Some(Err(error)) => canvas.paragraph(pane, &error.to_string(), look.warning()),
            None => canvas.paragraph(pane, "There are none.", look.quiet()),
        };
    }
}

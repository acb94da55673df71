//! The game screen: a drawing of the presenter, and the keys that lead to its inputs.

mod celebration;
mod hand;
mod input;
mod keys;
mod layout;
mod panels;
mod review;
mod tree;
mod view;

use raceboard_presenter::{News, Presenter};

pub(crate) struct GameScreen {
    pub(crate) presenter: Presenter,
    /// A square, move or draw that is being typed.
    typed: Option<String>,
    /// The way to the game's room, if it is in one.
    pub(crate) line: Option<crate::room::Line>,
}

impl GameScreen {
    pub(crate) fn new(presenter: Presenter) -> Self {
        Self {
            presenter,
            typed: None,
            line: None,
        }
    }

    /// Lets the game go on if it `is_live`, and returns the last thing that must be told.
    pub(crate) fn advance(&mut self, is_live: bool) -> Option<String> {
        // A room goes on whether or not anybody is looking.
        if is_live || self.line.is_some() {
            self.presenter.advance();
        }
        for ask in self.presenter.take_messages() {
            self.line.iter().for_each(|line| (line.ask)(ask.clone()));
        }
        self.line.take_if(|_| self.presenter.room().is_none());
        let notice = |news| match news {
            News::Refused(text) | News::Notice(text) | News::Roster(text) => Some(text),
            News::ComputerFailed(cause) => Some(format!(
                "{cause}. Press o to give the seat to another player."
            )),
            // The screen shows these by itself.
            News::Played { .. } | News::Changed(_) | News::Ambiguous { .. } => None,
        };
        self.presenter
            .take_news()
            .into_iter()
            .rev()
            .find_map(notice)
    }
}

//! What a screen asks of the app.

use raceboard_play::{Error, RuleSet, Ticket};
use raceboard_presenter::launcher::{Change, Command};

use crate::pager::Pager;

/// What should follow an action.
pub(crate) enum Next {
    Stay,
    /// The key means nothing on this screen.
    UnknownKey(char),
    /// The action cannot work.
    Refuse(Error),
    /// Have the launcher carry this out.
    Do(Box<Command>),
    /// Show the house rules: of these rules, or else of the game that is being set up.
    HouseRules(Option<Box<RuleSet>>),
    /// Go from the house rules to the seats.
    Seats,
    /// Go back into a room.
    Return(Ticket),
    /// Show the window about the game's room.
    Room,
    /// Serve the page, and open it.
    Browser,
    Read(Pager),
    Options,
    Menu,
    Quit,
}

impl From<Command> for Next {
    fn from(command: Command) -> Self {
        Self::Do(command.into())
    }
}

impl From<Change> for Next {
    fn from(change: Change) -> Self {
        Command::Change(change).into()
    }
}

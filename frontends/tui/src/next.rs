//! What a screen asks of the app.

use raceboard_play::{Rules, SaveFile, Session};

use crate::pager::Pager;

/// What should follow an action.
pub(crate) enum Next {
    Stay,
    /// The key means nothing on this screen.
    UnknownKey(char),
    /// Set up a game of the rule set with this id.
    Setup(String, Box<Rules>),
    HouseRules(Box<Rules>),
    SavedGames,
    Game(Box<(Session, SaveFile)>),
    Read(Pager),
    Options,
    Menu,
    Quit,
}

impl Next {
    pub(crate) fn set_up(rules: &Rules) -> Self {
        Self::Setup(rules.id().to_owned(), rules.clone().into())
    }
}

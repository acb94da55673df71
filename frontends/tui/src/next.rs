//! What a screen asks of the app.

use raceboard_play::{Error, RuleSet, SaveFile, Session};
use raceboard_presenter::Presenter;
use raceboard_presenter::words::narrate;

use crate::context::Context;
use crate::pager::Pager;

/// What should follow an action.
pub(crate) enum Next {
    Stay,
    /// The key means nothing on this screen.
    UnknownKey(char),
    /// Set up a game of the rule set with this id.
    Setup(String, Box<RuleSet>),
    HouseRules(Box<RuleSet>),
    SavedGames,
    History,
    /// A game, some puzzles or the editor.
    Present(Box<Presenter>),
    /// Go into a room, after asking if that starts a server.
    Enter(crate::room::Way),
    /// Show the window about the game's room.
    Room,
    /// Serve the page, and open it.
    Browser,
    Read(Pager),
    Options,
    Menu,
    Quit,
}

impl Next {
    pub(crate) fn play((session, file): (Session, SaveFile), context: &Context) -> Self {
        Self::Present(Presenter::new(session, file, context.profile.clone()).into())
    }

    /// Shows what has been begun, or else says why it could not be.
    pub(crate) fn present(begun: Result<Presenter, Error>, context: &mut Context) -> Self {
        begun.map_or_else(
            |error| {
                context.notice = Some(narrate::sentence(&error));
                Self::Stay
            },
            |presenter| Self::Present(presenter.into()),
        )
    }

    pub(crate) fn guided(rules: &RuleSet, context: &mut Context) -> Self {
        let begun = Session::guided(rules, context.next_seed()).map(|session| {
            let file = SaveFile::automatic(context.registry.home(), &session);
            Presenter::new(session, file, context.profile.clone())
        });
        Self::present(begun, context)
    }

    pub(crate) fn set_up(rules: &RuleSet) -> Self {
        Self::Setup(rules.id().to_owned(), rules.clone().into())
    }
}

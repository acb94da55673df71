//! A game in one line.

use raceboard_play::Session;

use super::{narrate, welcome};

fn players_of(session: &Session, variant: &str) -> String {
    let names = Vec::from_iter(session.spec().seats().map(|seat| session.name(seat)));
    format!(
        "{}, {variant}: {}.",
        session.rules().title(),
        names.join(", ")
    )
}

fn game_of(session: &Session, variant: &str) -> String {
    let turn = || format!("Turn {}.", session.turns().len() + 1);
    let title = session.title().map(|title| format!("\"{title}\" "));
    let state = narrate::result(session).unwrap_or_else(turn);
    format!(
        "{}{} {state}",
        title.unwrap_or_default(),
        players_of(session, variant)
    )
}

/// What is played, and by whom.
pub(crate) fn players(session: &Session) -> String {
    players_of(session, &welcome::variant(session.rules()))
}

/// The same with the game's name, and how it stands.
pub fn game(session: &Session) -> String {
    game_of(session, &welcome::variant(session.rules()))
}

/// The same for the command line, where each changed option is named.
pub fn game_with_options(session: &Session) -> String {
    game_of(session, session.rules().name())
}

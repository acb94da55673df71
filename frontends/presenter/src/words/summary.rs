//! A game in one line.

use raceboard_play::Session;

use super::narrate;

/// What is played, and by whom.
pub(crate) fn players(session: &Session) -> String {
    let rules = session.rules();
    let names = Vec::from_iter(session.spec().seats().map(|seat| session.name(seat)));
    format!("{}, {}: {}.", rules.title(), rules.name(), names.join(", "))
}

/// The same with the game's name, and how it stands.
pub fn game(session: &Session) -> String {
    let state =
        narrate::result(session).unwrap_or_else(|| format!("Turn {}.", session.turns().len() + 1));
    let title = session
        .title()
        .map(|title| format!("\"{title}\" "))
        .unwrap_or_default();
    format!("{title}{} {state}", players(session))
}

//! What comes before a game: the choice of rules and players, the saved games, and the history.

mod form;
mod history;
mod players;
mod saved;
mod stopwatch;
pub(crate) mod summary;

pub use form::{Form, draw_lots};
pub use history::{GameRow, HistoryView, Progress, Results};
pub use players::{about_player, players};
use raceboard_play::{Registry, RuleSet, Settings};
pub use saved::SavedGame;
pub use stopwatch::Stopwatch;
pub use summary::summary;

/// The id of the rule set to offer first: the one that was played last, or else a newcomer's.
pub fn first_choice(registry: &Registry, settings: &Settings) -> Option<String> {
    let newcomers = || {
        let game = registry.games().next()?;
        let variant = game
            .first_game
            .or(game.variants.first().map(|&(name, _)| name))?;
        Some(format!("{}:{variant}", game.name))
    };
    settings
        .last
        .as_ref()
        .map(|last| last.rules.clone())
        .or_else(newcomers)
}

/// The rule set that was played last, or else a newcomer's.
pub fn usual_rules(
    registry: &Registry,
    settings: &Settings,
) -> Result<RuleSet, raceboard_play::Error> {
    let load =
        |settings: &Settings| registry.load(&first_choice(registry, settings).unwrap_or_default());
    load(settings).or_else(|_| load(&Settings::default()))
}

/// The rules of the computer games that puzzles come from, unless others are named.
pub fn practice_rules(
    registry: &Registry,
    settings: &Settings,
) -> Result<RuleSet, raceboard_play::Error> {
    match usual_rules(registry, settings)? {
        rules if rules.has_decisions() => Ok(rules),
        _ => usual_rules(registry, &Settings::default()),
    }
}

//! What the tests of this crate share.

use raceboard_core::variant::{self, Variant};
use raceboard_described::{Described, GAMES};
use serde_json::{Map, Value};

/// The words of a shipped rule set, such as `ludo:stars`, or else of the file with this text.
pub(crate) fn words(source: &str) -> Map<String, Value> {
    let (game, name) = source.split_once(':').unwrap();
    match GAMES.iter().find(|info| info.name == game) {
        Some(info) => Variant::shipped(info, name).unwrap().rules,
        None => Variant::parse(source.as_bytes()).unwrap().rules,
    }
}

/// The game with `KEY=VALUE` changes, or the message that refuses it.
pub(crate) fn load(source: &str, changes: &[&str]) -> Result<Described, String> {
    let mut words = words(source);
    for change in changes {
        change
            .parse::<raceboard_core::Assignment>()
            .unwrap()
            .apply(&mut words)
            .unwrap();
    }
    variant::build(words)
        .map(|(game, _)| game)
        .map_err(|error| error.to_string())
}

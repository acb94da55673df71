//! Going over from throws to cards and back, which touches many words at once.

use serde_json::{Value, json};

use super::Words;

/// The words that only throws have, and those within `again` and `enter`.
const OF_THROWS: [&str; 7] = [
    "draw", "all_in", "spend", "bonus", "hold", "penalty", "stuck",
];
const WITHIN: [&str; 9] = [
    "on",
    "only_if_moved",
    "void_at",
    "by_sum",
    "first_on_any",
    "forced",
    "clear",
    "tries",
    "waiting",
];
/// A first deck has the faces of a die, so that the board plays much as it did.
const HIGHEST: u8 = 6;

/// Gives a game a first deck in the place of its throws, unless it has cards already.
pub(super) fn deal_in(words: &mut Words) {
    if words.contains_key("cards") {
        return;
    }
    words.retain(|word, value| match (word.as_str(), value) {
        ("again" | "enter", Value::Object(inner)) => {
            inner.retain(|word, _| !WITHIN.contains(&word.as_str()));
            !inner.is_empty()
        }
        (word, _) => !OF_THROWS.contains(&word),
    });
    let deck = (1..=HIGHEST).map(|steps| (steps.to_string(), json!({"forward": steps})));
    words.insert("cards".to_owned(), Words::from_iter(deck).into());
}

/// Takes the cards and the hands out.
pub(super) fn put_away(words: &mut Words) {
    words.retain(|word, _| !["cards", "hand"].contains(&word.as_str()));
}

/// What a new card does until it is told otherwise: what its name suggests.
pub(super) fn first_move(name: &str) -> Value {
    let name = name.to_lowercase();
    if let Some(Ok(steps)) = name.strip_prefix("back").map(str::parse::<u8>) {
        return json!({"backward": steps});
    }
    match name.as_str() {
        "swap" | "jack" => json!({"swap": true}),
        "wild" | "joker" => json!({"wild": true}),
        name => json!({"forward": name.parse().unwrap_or(1)}),
    }
}

//! What a game file cannot say, and how a designer who tries is told so.

use raceboard_core::RulesError;
use serde_json::{Map, Value};

/// What is left out, by the words that a designer might reach for.
const LEFT_OUT: [(&str, &[&str]); 4] = [
    (
        "hidden hands",
        &["hand", "hands", "hand_size", "hidden", "deal"],
    ),
    (
        "stakes",
        &[
            "stake", "stakes", "bet", "bets", "pot", "cube", "doubling", "fine", "pay",
        ],
    ),
    (
        "kinds of piece",
        &[
            "piece",
            "pieces",
            "kinds",
            "king",
            "kings",
            "promote",
            "promotion",
        ],
    ),
    (
        "dice that are played one by one",
        &["separately", "separate", "split", "one_by_one", "doubles"],
    ),
];

/// Refuses what is left out, and drops each word that is `null`, which then has its default.
pub(crate) fn vet(file: &mut Map<String, Value>) -> Result<(), RulesError> {
    if file
        .get("players")
        .and_then(Value::as_u64)
        .is_some_and(|players| players > 4)
    {
        return Err(RulesError::new(
            "players",
            "a game file cannot describe more than four seats",
        ));
    }
    vet_words(file, "")
}

fn vet_words(words: &mut Map<String, Value>, path: &str) -> Result<(), RulesError> {
    words.retain(|_, value| !value.is_null());
    let are_titles = path == "squares.";
    for (word, value) in words {
        let wanted = LEFT_OUT
            .iter()
            .find(|(_, words)| words.contains(&word.as_str()));
        if let Some((feature, _)) = wanted.filter(|_| !are_titles) {
            let key = raceboard_core::text::printable(&format!("{path}{word}"));
            return Err(RulesError::new(
                key,
                format!("a game file cannot describe {feature}"),
            ));
        }
        if let Value::Object(inner) = value {
            vet_words(inner, &format!("{path}{word}."))?;
        }
    }
    Ok(())
}

//! A first look at a file, for what it cannot say and for slips that a type would explain badly.

use raceboard_core::RulesError;
use raceboard_core::text::printable;
use serde_json::{Map, Value};

/// How many sticks or shells are thrown, unless the file says.
const USUAL_LOTS: usize = 4;

/// What is left out, by the words that a designer might reach for.
const LEFT_OUT: [(&str, &[&str]); 3] = [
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
    ("capture for good", &["capture", "captured", "remove"]),
];

/// Refuses what is left out, and drops each word that is `null`, which then has its default.
pub(crate) fn vet(file: &mut Map<String, Value>) -> Result<(), RulesError> {
    vet_words(file, "")?;
    quote_names(file);
    vet_shapes(file)?;
    let cards = file.get_mut("cards").and_then(Value::as_object_mut);
    let cards = cards.into_iter().flat_map(Map::values_mut);
    cards
        .filter_map(Value::as_object_mut)
        .for_each(super::cards::spell_out);
    // Nobody who writes `sticks` means just one.
    if let Some(Value::Object(draw)) = file.get_mut("draw")
        && draw
            .get("with")
            .is_some_and(|with| with != "dice" && with != "cards")
    {
        let values = draw
            .get("values")
            .and_then(Value::as_array)
            .map_or(0, Vec::len);
        draw.entry("count")
            .or_insert(if values > 1 { values - 1 } else { USUAL_LOTS }.into());
    }
    Ok(())
}

/// The words, at any depth, that name squares, besides `route` and `forks`.
pub const NAMING: [&str; 9] = [
    "hub",
    "begin",
    "home_after",
    "courier",
    "partners_go_to",
    "onto",
    "at",
    "round_to",
    "up_to",
];

/// Takes a number as a name wherever a name is due, since most squares are called by one.
fn quote_names(words: &mut Map<String, Value>) {
    for (word, value) in words {
        match value {
            Value::Object(kinds) if word == "squares" => {
                kinds
                    .values_mut()
                    .filter_map(Value::as_object_mut)
                    .for_each(quote_names);
            }
            _ if word == "cards" => {}
            _ if NAMING.contains(&word.as_str()) || ["game", "tip"].contains(&word.as_str()) => {
                quote_numbers(value)
            }
            // Nobody writes a list of one count.
            Value::Object(throws) if word == "worth" => {
                for count in throws.values_mut().filter(|count| count.is_number()) {
                    *count = vec![count.take()].into();
                }
            }
            Value::Object(inner) => quote_names(inner),
            _ => {}
        }
    }
}

/// A list is left alone: `[2, 4]` could mean two squares, or a square for each side.
fn quote_numbers(value: &mut Value) {
    match value {
        Value::Number(number) => *value = number.to_string().into(),
        Value::Object(inner) => inner.values_mut().for_each(quote_numbers),
        _ => {}
    }
}

/// Answers the likeliest guesses at a word's shape with the right one.
fn vet_shapes(file: &Map<String, Value>) -> Result<(), RulesError> {
    let examples = [
        ("draw", r#"{"with": "dice"}"#),
        ("cards", r#"{"ace": {"forward": 1, "enter": true}}"#),
        ("hand", r#"{"size": 5}"#),
        ("again", r#"{"on": [6]}"#),
        ("hold", r#"{"on": [4, 5]}"#),
        ("enter", r#"{"on": [6]}"#),
        ("block", r#"{"stack": 2}"#),
        ("protect", r#"{"row": 2}"#),
        ("all_in", r#"{"worth": {"6": [7]}}"#),
        ("spend", r#"{"must": "most"}"#),
        ("bonus", r#"{"hit": 20}"#),
        ("penalty", r#"{"pawn": "foremost"}"#),
        ("row_limit", r#"{"most": 5}"#),
        ("gate", r#"{"at": "16", "after": "hit"}"#),
    ];
    for (word, example) in examples {
        if file.get(word).is_some_and(|value| !value.is_object()) {
            return Err(RulesError::new(
                word,
                format!("write it with words of its own, as in {example}"),
            ));
        }
    }
    for word in ["block", "protect"] {
        if file.get(word).is_some_and(|words| words["stack"] == 1) {
            let problem = r#"a stack is 2 pawns or more. A lone pawn holds its square with "hit": "refuse", and cannot be passed with "block": {"row": 1}"#;
            return Err(RulesError::new(format!("{word}.stack"), problem));
        }
    }
    let kinds = file
        .get("squares")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    for (title, kind) in kinds {
        if !kind["at"].is_string() {
            let key = printable(&format!("squares.{title}.at"));
            let problem = match kind["at"].is_null() {
                true => "say which squares these are, such as 5 6",
                false => r#"name the squares in one text in quotes, as in {"at": "5 6"}"#,
            };
            return Err(RulesError::new(key, problem));
        }
    }
    Ok(())
}

fn vet_words(words: &mut Map<String, Value>, path: &str) -> Result<(), RulesError> {
    words.retain(|_, value| !value.is_null());
    let are_titles = ["squares.", "cards."].contains(&path);
    for (word, value) in words {
        let wanted = LEFT_OUT
            .iter()
            .find(|(_, words)| words.contains(&word.as_str()));
        if let Some((feature, _)) = wanted.filter(|_| !are_titles) {
            let key = printable(&format!("{path}{word}"));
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

//! Lists of squares' names, such as `start 1..20 home` or `4>14 9>31`.

use raceboard_described::drawing::{NAMING, expand, numbered};
use serde_json::Value;

use super::Words;

/// A run of so many numbers is written as a range.
const SHORTEST_RANGE: usize = 3;

/// The names in a word's value, with each range spelled out. One that cannot be read has none.
pub(super) fn read(list: &Value) -> Vec<String> {
    match list {
        Value::String(list) => expand(list).unwrap_or_default(),
        Value::Number(name) => vec![name.to_string()],
        _ => Vec::new(),
    }
}

/// Whether a value is text that is no list, such as `4..x`.
pub(super) fn is_garbled(list: &Value) -> bool {
    list.as_str().is_some_and(|list| expand(list).is_err())
}

/// Some names in one text, with ranges where they run on.
pub(super) fn write(names: &[String]) -> String {
    let runs_on = |earlier: &String, later: &String| match (numbered(earlier), numbered(later)) {
        (Some((letters, one)), Some((same, next))) => {
            letters == same
                && one.checked_add(1) == Some(next)
                && *earlier == format!("{letters}{one}")
        }
        _ => false,
    };
    let range = |run: &[String]| match run {
        [first, .., last] if run.len() >= SHORTEST_RANGE => format!("{first}..{last}"),
        _ => run.join(" "),
    };
    Vec::from_iter(names.chunk_by(runs_on).map(range)).join(" ")
}

/// Gives every word that names a square its `new` name. A square that has none is gone, and so is whatever named it alone.
pub(super) fn rename(words: &mut Words, new: &impl Fn(&str) -> Option<String>) {
    words.retain(|word, value| match (word.as_str(), value) {
        ("cards", _) => true,
        ("squares", Value::Object(kinds)) => {
            kinds.retain(|_, kind| kind.get_mut("at").is_none_or(|at| rename_in(at, new)));
            !kinds.is_empty()
        }
        (word, value) if NAMING.contains(&word) => rename_in(value, new),
        (_, Value::Object(inner)) => {
            rename(inner, new);
            true
        }
        _ => true,
    });
}

/// The same in one value. It says whether that is still of use.
fn rename_in(value: &mut Value, new: &impl Fn(&str) -> Option<String>) -> bool {
    match value {
        Value::Array(each) => each.iter_mut().for_each(|list| _ = rename_in(list, new)),
        Value::Object(each) => each.retain(|_, list| rename_in(list, new)),
        list => {
            let old = read(list);
            let jump = |name: &String| {
                Some(
                    name.split('>')
                        .map(new)
                        .collect::<Option<Vec<_>>>()?
                        .join(">"),
                )
            };
            let names = Vec::from_iter(old.iter().filter_map(jump));
            if names != old {
                *list = write(&names).into();
                return !names.is_empty();
            }
        }
    }
    true
}

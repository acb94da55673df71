//! Telling apart the two readings of a file, for the few files where they differ.
//!
//! Stored options have no version of their own. So such a file gains the word `reading` as it loads, and stored options
//! that lack the word are those of release 0.2.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use super::squares::jumping_second_visits;
use super::{Layout, names};
use crate::file::{GameFile, Onto, PerSide, Reading};

/// Says which reading holds, unless the options say so already or it makes no difference.
pub(crate) fn mark(options: &mut Map<String, Value>, reading: Reading) {
    if options.contains_key("reading") {
        return;
    }
    // Any mistake is named when the file is compiled.
    if GameFile::deserialize(&*options).is_ok_and(|file| readings_differ(&file)) {
        options.insert("reading".to_owned(), json!(reading));
    }
}

fn readings_differ(file: &GameFile) -> bool {
    let has_jumps = file.squares.values().any(|kind| kind.at.contains('>'));
    if !has_jumps && matches!(file.route, PerSide::One(_)) {
        return false;
    }
    let Ok(layout) = Layout::of(file) else {
        return false;
    };
    let mut named = Vec::from_iter(file.home_after.clone());
    if let PerSide::One(squares) = &file.begin {
        named.extend(names::expand(squares).unwrap_or_default());
    }
    if let Some(Onto::Square(square)) = &file.enter.onto {
        named.push(square.clone());
    }
    let differs = |name: &String| {
        layout.seats().any(|seat| {
            layout.counterpart_by(Reading::Early, seat, name)
                != layout.counterpart_by(Reading::Guide, seat, name)
        })
    };
    named.iter().any(differs) || !jumping_second_visits(file, &layout).is_empty()
}

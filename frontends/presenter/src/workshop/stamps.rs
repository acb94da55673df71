//! Special squares, ladders and snakes. What is put on a square is put on the other sides' copies of it too.

use raceboard_core::MAX_SEATS;
use raceboard_core::text::quote;
use raceboard_described::drawing::Cell;
use raceboard_play::Error;
use serde_json::{Value, json};

use super::sketch::Sketch;
use super::{Words, lists, refuse};

/// More kinds than a game may have are not read.
const MOST_KINDS: usize = 24;
/// The most squares that one stroke stamps.
const MOST_AT_ONCE: usize = 64;

/// The kinds of square that are always on offer.
fn usual() -> [(&'static str, Value); 5] {
    [
        (
            "Safe",
            json!({"safe": true, "mark": "star", "tint": "turquoise"}),
        ),
        (
            "Go again",
            json!({"again": true, "mark": "rosette", "tint": "gold"}),
        ),
        (
            "Miss a turn",
            json!({"lose_turns": 1, "mark": "cross", "tint": "clay"}),
        ),
        (
            "Trap",
            json!({"trap": true, "mark": "knot", "tint": "lapis"}),
        ),
        (
            "Stop here",
            json!({"stop": true, "mark": "ring", "tint": "purple"}),
        ),
    ]
}

/// Each kind of square in a file, with the names in its `at`.
pub(super) fn kinds(words: &Words) -> Vec<(String, Vec<String>)> {
    let all = words
        .get("squares")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    all.take(MOST_KINDS)
        .map(|(title, kind)| (title.clone(), lists::read(&kind["at"])))
        .collect()
}

/// Refuses a file in which some kind's squares cannot be read, since drawing would lose or misplace them.
pub(super) fn check_lists(words: &Words) -> Result<(), Error> {
    let mut all = words
        .get("squares")
        .and_then(Value::as_object)
        .into_iter()
        .flatten();
    match all.find(|(_, kind)| lists::is_garbled(&kind["at"])) {
        Some((title, _)) => refuse(&format!(
            "first mend the squares of {}, or undo",
            quote(title)
        )),
        None => Ok(()),
    }
}

/// The titles that can be stamped: the file's own, but for its jumps, and then the usual ones.
pub(super) fn titles(words: &Words) -> Vec<String> {
    let mut own = kinds(words);
    let is_new = |title: &String| own.iter().all(|(known, _)| known != title);
    let usual = Vec::from_iter(
        usual()
            .map(|(title, _)| title.to_owned())
            .into_iter()
            .filter(is_new),
    );
    own.retain(|(_, at)| !at.iter().any(|name| name.contains('>')));
    // One that is in use keeps its place among the tools.
    let order = |title: &String| self::usual().iter().position(|(usual, _)| usual == title);
    let mut titles = Vec::from_iter(own.into_iter().map(|(title, _)| title).chain(usual));
    titles.sort_by_key(order);
    titles
}

/// Changes the `at` of a kind, which is made if it is new and dropped if no square is left.
fn change(words: &mut Words, title: &str, edit: impl FnOnce(&mut Vec<String>)) {
    let mut all = words
        .get("squares")
        .and_then(Value::as_object)
        .cloned()
        .unwrap_or_default();
    let usual = usual()
        .into_iter()
        .find(|(known, _)| *known == title)
        .map(|(_, kind)| kind);
    let rules = all
        .get(title)
        .or(usual.as_ref())
        .and_then(Value::as_object)
        .cloned()
        .unwrap_or_default();
    let mut names = lists::read(rules.get("at").unwrap_or(&Value::Null));
    edit(&mut names);
    let mut kind = Words::from_iter([("at".to_owned(), Value::Null)].into_iter().chain(rules));
    kind["at"] = lists::write(&names).into();
    match names.is_empty() {
        true => all.shift_remove(title),
        false => all.insert(title.to_owned(), kind.into()),
    };
    match all.is_empty() {
        true => words.shift_remove("squares"),
        false => words.insert("squares".to_owned(), all.into()),
    };
}

/// The name of the square on a cell, and then that of each side's copy. A `+` has the name of its original.
fn names(words: &Words, sketch: &Sketch, cell: Cell) -> Vec<String> {
    let cell = sketch
        .square(cell)
        .map(|_| cell)
        .or_else(|| sketch.originals().get(&cell).copied());
    let Some((cell, own)) = cell.and_then(|cell| Some((cell, sketch.square(cell)?))) else {
        return Vec::new();
    };
    if let Some(arms) = words.get("arms").and_then(Value::as_u64) {
        return on_each_arm(sketch, own, arms.min(MAX_SEATS as u64) as u32);
    }
    let copies = sketch
        .copies(cell)
        .into_iter()
        .map(|copy| sketch.square(copy).unwrap_or(own));
    [own].into_iter().chain(copies).cloned().collect()
}

/// The numbers of the ring go on from arm to arm, and any other name is the same on all.
fn on_each_arm(sketch: &Sketch, name: &str, arms: u32) -> Vec<String> {
    let each = sketch
        .names
        .values()
        .filter(|drawn| drawn.parse::<u8>().is_ok())
        .count() as u32;
    let on = |arm: u32| match name.parse::<u8>() {
        Ok(number @ 1..) => ((u32::from(number) - 1 + arm * each) % (arms * each) + 1).to_string(),
        _ => name.to_owned(),
    };
    (0..arms).map(on).collect()
}

fn add_new(list: &mut Vec<String>, names: impl IntoIterator<Item = String>) {
    for name in names {
        if !list.contains(&name) {
            list.push(name);
        }
    }
}

/// Stamps some squares, or makes them plain if the first has that stamp already.
pub(super) fn stamp(
    words: &mut Words,
    sketch: &Sketch,
    title: &str,
    cells: &[Cell],
) -> Result<(), Error> {
    // Such a kind names the first side's squares, and the game makes the copies.
    let is_for_all = words
        .get("squares")
        .is_none_or(|all| all[title]["for"].as_str().is_none_or(|whom| whom == "all"));
    let sides = if is_for_all { MAX_SEATS } else { 1 };
    let cells = cells
        .iter()
        .filter(|cell| sketch.names.contains_key(cell))
        .take(MOST_AT_ONCE);
    let names =
        Vec::from_iter(cells.flat_map(|&cell| names(words, sketch, cell).into_iter().take(sides)));
    if names.is_empty() || !titles(words).iter().any(|known| known == title) {
        return refuse("a stamp goes on a square of the route");
    }
    let is_emptied = |(known, at): &(String, Vec<String>)| {
        known == title && at.contains(&names[0]) && at.iter().all(|name| names.contains(name))
    };
    if kinds(words).iter().any(is_emptied) && usual().iter().all(|(known, _)| *known != title) {
        return refuse(
            "that is its last square, and its rules would go with it. Stamp another first, or use Erase",
        );
    }
    change(words, title, |at| match at.contains(&names[0]) {
        true => at.retain(|name| !names.contains(name)),
        false => add_new(at, names),
    });
    Ok(())
}

/// Leads a ladder or a snake from one square to another, in the place of any that began there.
pub(super) fn join(words: &mut Words, sketch: &Sketch, from: Cell, to: Cell) -> Result<(), Error> {
    let [feet, heads] = [from, to].map(|cell| names(words, sketch, cell));
    if feet.is_empty() || heads.is_empty() || feet[0] == heads[0] {
        return refuse("drag from one square to another");
    }
    let originals = sketch.originals();
    let step = |cell| {
        sketch
            .route
            .iter()
            .position(|own| Some(own) == originals.get(&cell))
    };
    let title = if step(to) < step(from) {
        "Snake"
    } else {
        "Ladder"
    };
    drop_where(words, |name| {
        name.split_once('>')
            .is_some_and(|(foot, _)| feet.iter().any(|own| own == foot))
    });
    let jumps = feet
        .iter()
        .zip(&heads)
        .map(|(foot, head)| format!("{foot}>{head}"));
    change(words, title, |at| add_new(at, jumps));
    Ok(())
}

/// Takes every stamp and jump off a square, and says whether it had any.
pub(super) fn clear(words: &mut Words, sketch: &Sketch, cell: Cell) -> bool {
    let names = names(words, sketch, cell);
    drop_where(words, |name| {
        name.split('>')
            .any(|end| names.iter().any(|own| own == end))
    })
}

fn drop_where(words: &mut Words, is_meant: impl Fn(&str) -> bool) -> bool {
    let mut kinds = kinds(words);
    kinds.retain(|(_, at)| at.iter().any(|name| is_meant(name)));
    for (title, _) in &kinds {
        change(words, title, |at| at.retain(|name| !is_meant(name)));
    }
    !kinds.is_empty()
}

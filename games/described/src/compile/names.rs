//! Names of squares, and lists of them such as `start 1..20 m7..m1 home`.

use raceboard_core::Kind;
use raceboard_core::text::quote;

const LONGEST_NAME: usize = 8;
/// A list that names every place of the largest board, with a leap between each two, is shorter.
const LONGEST_LIST: usize = 512;

/// The mark in a route between two squares that are not neighbours.
pub const LEAP: &str = "~";

/// The kind of place that a name stands for, and what players call it. A digit tells the sides' pools apart.
pub fn kind_of(name: &str) -> (Kind, &str) {
    match name.strip_suffix(['1', '2', '3', '4']).unwrap_or(name) {
        pool @ "start" => (Kind::Start, pool),
        pool @ ("home" | "off") => (Kind::Home, pool),
        "START5" | "START6" => (Kind::Start, "start"),
        "HOME5" | "HOME6" => (Kind::Home, "home"),
        "OFF5" | "OFF6" => (Kind::Home, "off"),
        _ => (Kind::Square, name),
    }
}

/// Names that are pools in some files, and squares in all others.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pools {
    /// On a board of points, `bar` is the Start.
    pub(super) has_bar: bool,
    /// In a list of five or six routes, so are `start5` and its like.
    pub(super) has_many: bool,
}

impl Pools {
    /// A name in lower case, as [`kind_of`] must be given it.
    pub(super) fn spell(self, name: String) -> String {
        let unbarred = name.strip_prefix("bar").filter(|_| self.has_bar);
        let pool = unbarred.map_or(name.clone(), |side| format!("start{side}"));
        let late = self.has_many.then(|| pool.to_uppercase());
        let mut spellings = [pool].into_iter().chain(late);
        spellings
            .find(|it| kind_of(it).0 != Kind::Square)
            .unwrap_or(name)
    }
}

/// Refuses a name that could not be typed in a move.
pub(super) fn check(name: &str) -> Result<(), String> {
    if name.len() > LONGEST_NAME || !name.bytes().all(|letter| letter.is_ascii_alphanumeric()) {
        return Err(format!(
            "{} is no name: use 1 to {LONGEST_NAME} digits and letters from a to z",
            quote(name)
        ));
    }
    Ok(())
}

/// The words of a list in lower case, with each range and repeat spelled out.
pub fn expand(list: &str) -> Result<Vec<String>, String> {
    let mut names = Vec::new();
    let tidy = list.to_lowercase().replace(',', " ").replace("->", ">");
    let tidy = raceboard_core::text::tighten(&tidy, &[">", "*"]);
    for word in tidy.split_whitespace() {
        match word.split_once("..") {
            None if let Some((name, times)) = word.split_once('*') => {
                let times: u8 = times.parse().map_err(|_| {
                    format!(
                        "{} is no repeat: write five pawns on 13 as 13*5",
                        quote(word)
                    )
                })?;
                names.extend(vec![name.to_owned(); times.into()]);
            }
            None => names.push(word.to_owned()),
            Some((first, last)) => names.extend(range(first, last).ok_or_else(|| {
                format!(
                    "{} is no range: write one as 1..20 or m7..m1, with numbers up to 255",
                    quote(word)
                )
            })?),
        }
        if names.len() > LONGEST_LIST {
            return Err(format!("a list holds at most {LONGEST_LIST} names"));
        }
    }
    Ok(names)
}

fn range(first: &str, last: &str) -> Option<Vec<String>> {
    let (letters, from) = numbered(first)?;
    let (same, to) = numbered(last)?;
    if letters != same || letters.len() > LONGEST_NAME {
        return None;
    }
    let mut names =
        Vec::from_iter((from.min(to)..=from.max(to)).map(|number| format!("{letters}{number}")));
    if from > to {
        names.reverse();
    }
    Some(names)
}

/// A name as its letters and the number after them.
pub fn numbered(name: &str) -> Option<(&str, u8)> {
    let letters = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
    Some((letters, name[letters.len()..].parse().ok()?))
}

/// The message for a name that is not `among` some others, which are too many to list.
pub(super) fn missing<'a>(name: &str, among: &str, known: impl Iterator<Item = &'a str>) -> String {
    if name.contains('-') {
        return format!(
            "{} is not {among}. A range is written 1..13, and a jump 4>14",
            quote(name)
        );
    }
    let likeness = |candidate: &&str| {
        let shared = name
            .bytes()
            .zip(candidate.bytes())
            .take_while(|(ours, theirs)| ours == theirs)
            .count();
        let gap = numbered(name)
            .zip(numbered(candidate))
            .map(|((_, ours), (_, theirs))| ours.abs_diff(theirs));
        let has_same_letters = numbered(name)
            .zip(numbered(candidate))
            .is_some_and(|(ours, theirs)| ours.0 == theirs.0);
        (
            has_same_letters,
            if has_same_letters { 0 } else { shared },
            std::cmp::Reverse(gap),
        )
    };
    let nearest = known
        .max_by_key(likeness)
        .map(|nearest| format!("; the nearest is {}", quote(nearest)));
    format!(
        "{} is not {among}{}",
        quote(name),
        nearest.unwrap_or_default()
    )
}

//! Wording that messages share, and care for text that came from a user.

/// `text` with every character that could steer a terminal, or reorder a line, replaced by a space.
pub fn printable(text: &str) -> String {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    text.chars()
        .map(|c| if steers(c) { ' ' } else { c })
        .collect()
}

/// A user's text in backticks, printable and cut to a length that suits a message.
pub fn quote(text: &str) -> String {
    const LONGEST: usize = 40;
    let start: String = text.chars().take(LONGEST).collect();
    format!(
        "`{}{}`",
        printable(&start),
        if start.len() < text.len() { "..." } else { "" }
    )
}

/// Joins items as a sentence would.
///
/// ```
/// assert_eq!(raceboard_core::text::list([1, 4, 5], "or"), "1, 4 or 5");
/// ```
pub fn list<T: ToString>(items: impl IntoIterator<Item = T>, last_joint: &str) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => {
            format!("{} {last_joint} {last}", rest.join(", "))
        }
        _ => items.concat(),
    }
}

/// A number with its noun, which gains an s unless there is just one.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// The message for a name that is not `known`, with the nearest that is.
///
/// ```
/// let message = raceboard_core::text::unknown("option", "pwans", ["rows", "pawns"]);
/// assert_eq!(message, "unknown option `pwans`; did you mean `pawns`? Choose from rows or pawns");
/// ```
pub fn unknown<'a>(what: &str, name: &str, known: impl IntoIterator<Item = &'a str>) -> String {
    let known: Vec<&str> = known.into_iter().collect();
    let typed: String = name.chars().take(64).flat_map(char::to_lowercase).collect();
    let likeness = |candidate: &str| strsim::jaro_winkler(&typed, &candidate.to_lowercase());
    let nearest = known
        .iter()
        .max_by(|a, b| likeness(a).total_cmp(&likeness(b)));
    let guess = match nearest.filter(|nearest| typed.len() > 2 && likeness(nearest) > 0.8) {
        Some(nearest) => format!("; did you mean {}?", quote(nearest)),
        None => ".".to_owned(),
    };
    format!(
        "unknown {what} {}{guess} Choose from {}",
        quote(name),
        printable(&list(known, "or"))
    )
}

/// `text` without the spaces around each of some `marks`.
pub fn tighten(text: &str, marks: &[&str]) -> String {
    let around =
        |text: String, mark: &&str| Vec::from_iter(text.split(mark).map(str::trim)).join(mark);
    marks.iter().fold(text.to_owned(), around)
}

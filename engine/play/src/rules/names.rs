//! What a rule set is called: the names of its base, followed by its changes.

use raceboard_core::Assignment;
use raceboard_core::text::printable;

use super::plugin::Options;

/// How far back an id is searched for changes. Any before that stay a part of its base.
pub(super) const MOST_SPACES: usize = 256;

#[derive(Clone)]
pub(super) struct Names {
    /// For the command line.
    pub(super) id: String,
    /// For people.
    pub(super) name: String,
    pub(super) base_id: String,
    pub(super) base_name: String,
    pub(super) changes: Vec<Assignment>,
}

impl Names {
    pub(super) fn new(base_id: &str, base_name: &str, changes: Vec<Assignment>) -> Self {
        let followed = |base: &str, separator: &str| {
            let changes = changes.iter().map(|change| format!("{separator}{change}"));
            printable(&(base.to_owned() + &String::from_iter(changes)))
        };
        Self {
            id: followed(base_id, " "),
            name: followed(base_name, ", "),
            base_id: printable(base_id),
            base_name: printable(base_name),
            changes,
        }
    }

    /// The same names, with the base and the changes found in them. They are all that a save keeps of those.
    pub(super) fn taken_apart(self, options: &Options) -> Self {
        let (base_id, changes) = split_id(&self.id, |option| options.contains_key(option));
        let base_name = changes.iter().rfold(&*self.name, |name, change| {
            name.strip_suffix(&format!(", {change}")).unwrap_or(name)
        });
        Self {
            base_id: base_id.to_owned(),
            base_name: base_name.to_owned(),
            changes,
            ..self
        }
    }
}

/// The base and the changes of an id. Either may hold spaces, so a change begins only where an option is named.
pub(super) fn split_id(id: &str, is_option: impl Fn(&str) -> bool) -> (&str, Vec<Assignment>) {
    let mut base = id;
    let mut changes = Vec::new();
    // Each try reads the rest again, and a save may come from anybody.
    for (space, _) in id.rmatch_indices(' ').take(MOST_SPACES) {
        let last = &base[space + 1..];
        let key = last.split_once('=').map(|(key, _)| key);
        let option = key.and_then(|key| key.split('.').next()).map(str::trim_end);
        if option.is_some_and(&is_option)
            && let Ok(change) = last.parse()
        {
            changes.push(change);
            base = &base[..space];
        }
    }
    changes.reverse();
    (base, changes)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_id_comes_apart_into_what_it_was_made_of() {
        let changes = vec![
            Assignment::new("pawns", 2),
            Assignment::new("game", "A long way home"),
            Assignment::new("kinds.Deep well.wait", 3),
        ];
        let made = Names::new("my pawns", "My pawns", changes.clone());
        let options = ["pawns", "game", "kinds"].map(|key| (key.to_owned(), 0.into()));

        let read = Names::new(&made.id, &made.name, Vec::new());
        let read = read.taken_apart(&Options::from_iter(options));
        assert_eq!((&*read.base_id, &*read.base_name), ("my pawns", "My pawns"));
        assert_eq!(read.changes, changes);
    }

    #[test]
    fn a_change_may_be_spelled_as_it_was_typed() {
        let read = split_id("race pawns = 2", |option| option == "pawns");
        assert_eq!(read, ("race", vec![Assignment::new("pawns", 2)]));
    }
}

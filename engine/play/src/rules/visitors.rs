//! The rule sets of people who reach no file: those that a host lends them, and those that they bring.

use std::path::Path;

use super::registry::{Registry, Resolved};
use super::rule_set::RuleSet;
use crate::error::Error;
use crate::storage::Home;

const LONGEST_STEM: usize = 40;

impl Registry {
    /// The same games and variants in an empty home, from which no word leads to any file of this one.
    pub fn for_visitors(&self) -> Self {
        let lend = |path: &Path| {
            let mut resolved: Resolved = self.resolve_file(path, &mut Vec::new()).ok()?;
            resolved.file = None;
            Some(resolved)
        };
        let mut lent = self.with_home(Home::in_memory());
        lent.borrowed = self
            .installed()
            .iter()
            .filter_map(|path| lend(path))
            .collect();
        lent
    }

    /// The same games, and any variants that were lent, for the owner of another home.
    pub fn with_home(&self, home: Home) -> Self {
        let mut other = self.clone();
        other.home = home;
        other
    }

    /// Keeps a variant or a game file among the user's own, if it can be played. It gains a number if its
    /// `name` is taken.
    pub fn install(&self, name: &str, bytes: &[u8]) -> Result<RuleSet, Error> {
        let store = self.home.store();
        let plain = |letter: char| {
            if letter.is_alphanumeric() || "-_".contains(letter) {
                letter
            } else {
                ' '
            }
        };
        let stem = Path::new(name)
            .file_stem()
            .unwrap_or_default()
            .to_string_lossy();
        let stem = String::from_iter(stem.chars().take(LONGEST_STEM).map(plain));
        let stem = Some(stem.trim())
            .filter(|stem| !stem.is_empty())
            .unwrap_or("game");
        let mut word = stem.to_owned();
        for number in 2.. {
            let path = self.home.variants().join(format!("{word}.json"));
            if !store.exists(&path) && self.load(&word).is_err() {
                store.write(&path, bytes)?;
                return self.load(&word).inspect_err(|_| _ = store.remove(&path));
            }
            if store.read(&path, 1).is_ok_and(|known| known == bytes) {
                break;
            }
            word = format!("{stem} {number}");
        }
        self.load(&word)
    }

    /// Deletes one of the user's own variants.
    pub fn uninstall(&self, id: &str) -> Result<(), Error> {
        let stem = id.trim_end_matches(".json");
        let is_meant = |path: &&std::path::PathBuf| path.file_stem().is_some_and(|own| own == stem);
        let installed = self.installed();
        let path = installed.iter().find(is_meant);
        let path = path
            .ok_or_else(|| Error::input("only a game or a variant of your own can be removed"))?;
        self.home.store().remove(path).map_err(Error::writing(path))
    }
}

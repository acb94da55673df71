//! What follows from a rule set's options alone. It is worked out once, whoever asks and however often.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use raceboard_ai::environment::Environment;

use super::engine::{Engine, Learned};
use super::plugin::{Options, Plugin};
use crate::error::Error;
use crate::storage::Home;

/// The rule sets that were used last are kept, up to so many. Any other lasts as long as it is in use.
const MOST_KEPT: usize = 64;

/// A rule set as code, with what has been found out about it.
pub(crate) struct Compiled {
    pub(crate) engine: Arc<dyn Engine>,
    /// In their canonical spelling.
    pub(super) options: Options,
    /// The weights that come with the game.
    pub(super) shipped: OnceLock<Option<Arc<Learned>>>,
    /// Where a table is kept that takes moments to make, or that the user's home cannot take.
    pub(super) spare_home: OnceLock<Home>,
    pub(super) environment: OnceLock<Arc<Environment>>,
    pub(super) is_tiny: OnceLock<bool>,
    pub(super) branching: OnceLock<f64>,
    pub(super) hides_state: OnceLock<bool>,
    pub(crate) minutes: OnceLock<f64>,
}

/// A game's name, and options as they were given.
type Key = (&'static str, Options);

/// The rule sets of one registry, and of those that are made from it for other homes.
pub(crate) struct Library {
    /// The names and titles of the games on offer, in lower case.
    games: Vec<String>,
    /// The one that was used last comes first.
    kept: Mutex<VecDeque<(Key, Arc<Compiled>)>>,
}

impl Library {
    pub(super) fn new(plugins: &[Plugin]) -> Self {
        let names = plugins
            .iter()
            .flat_map(|plugin| [plugin.info.name, plugin.info.title]);
        Self {
            games: names.map(str::to_lowercase).collect(),
            kept: Mutex::default(),
        }
    }

    /// Whether a game on offer has this name or title.
    pub(super) fn has_game(&self, name: &str) -> bool {
        self.games.contains(&name.trim().to_lowercase())
    }

    fn kept(&self) -> MutexGuard<'_, VecDeque<(Key, Arc<Compiled>)>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn take(&self, key: &Key) -> Option<Arc<Compiled>> {
        let mut kept = self.kept();
        let index = kept.iter().position(|(known, _)| known == key)?;
        kept.make_contiguous()[..=index].rotate_right(1);
        Some(Arc::clone(&kept[0].1))
    }

    pub(super) fn compile(
        &self,
        plugin: &Plugin,
        options: Options,
    ) -> Result<Arc<Compiled>, Error> {
        let key = (plugin.own_info.name, options);
        if let Some(known) = self.take(&key) {
            return Ok(known);
        }
        let (engine, options) = (plugin.build)(key.1.clone())?;
        // A save has the canonical options, and must find what was found for the file that they came from.
        let canonical = (key.0, options);
        let compiled = self.take(&canonical).unwrap_or_else(|| {
            Arc::new(Compiled {
                engine,
                options: canonical.1.clone(),
                shipped: OnceLock::new(),
                spare_home: OnceLock::new(),
                environment: OnceLock::new(),
                is_tiny: OnceLock::new(),
                branching: OnceLock::new(),
                hides_state: OnceLock::new(),
                minutes: OnceLock::new(),
            })
        });
        let mut kept = self.kept();
        for key in [key, canonical] {
            if kept.iter().all(|(known, _)| *known != key) {
                kept.push_front((key, Arc::clone(&compiled)));
            }
        }
        kept.truncate(2 * MOST_KEPT);
        Ok(compiled)
    }
}

impl std::fmt::Debug for Library {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.debug_struct("Library").finish_non_exhaustive()
    }
}

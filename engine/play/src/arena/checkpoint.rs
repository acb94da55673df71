//! Keeping a match's results so far, so that it can go on after a stop.

use std::path::PathBuf;

use serde_json::json;

use super::results::Results;
use super::tally::Pairing;
use crate::error::Error;
use crate::storage::Home;

/// The file in which one match keeps its results until it ends. It is named after the match's plan, so
/// the same command finds it again.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    home: Home,
    path: PathBuf,
}

impl Checkpoint {
    /// The checkpoint of the match that these results belong to.
    pub fn of(home: &Home, results: &Results) -> Self {
        let name = crc32fast::hash(json!(results.outline()).to_string().as_bytes());
        Self {
            home: home.clone(),
            path: home.matches().join(format!("{name:08x}.json")),
        }
    }

    /// The results that were kept, if any.
    pub fn read(&self) -> Result<Option<Results>, Error> {
        let store = self.home.store();
        store
            .is_file(&self.path)
            .then(|| Results::read_from(store, &self.path))
            .transpose()
    }

    /// Keeps these results, in the form that [`Results::read`] takes. Those of a stopped run that came further stay.
    pub fn write(&self, results: &Results) -> Result<(), Error> {
        let games = |results: &Results| results.pairings.iter().map(Pairing::games).sum::<u64>();
        if let Ok(Some(earlier)) = self.read()
            && !earlier.has_other_weights(results)
            && games(&earlier) > games(results)
        {
            return Ok(());
        }
        let mut kept = results.clone();
        kept.interrupted = true;
        self.home
            .store()
            .write(&self.path, json!({"tally": kept}).to_string().as_bytes())
    }

    /// Forgets them, once the match has ended.
    pub fn remove(&self) {
        let _ = self.home.store().remove(&self.path);
    }
}

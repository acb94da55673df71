//! Keeping a match's results so far, so that it can go on after a stop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use serde_json::json;

use super::playing::{Observer, PlayedGame};
use super::results::Results;
use super::tally::Pairing;
use crate::error::Error;
use crate::storage::Home;

/// The most work that a kill or a power cut can cost.
const INTERVAL: Duration = Duration::from_secs(5);

/// The file in which one match keeps its results until it ends. It is named after the match's plan, so
/// the same command finds it again.
#[derive(Clone, Debug)]
pub struct Checkpoint {
    home: Home,
    path: PathBuf,
    last_kept: Instant,
}

impl Checkpoint {
    /// The checkpoint of the match that these results belong to.
    pub fn of(home: &Home, results: &Results) -> Self {
        let name = crc32fast::hash(json!(results.outline()).to_string().as_bytes());
        Self {
            home: home.clone(),
            path: home.matches().join(format!("{name:08x}.json")),
            last_kept: Instant::now(),
        }
    }

    /// Whether it is time to keep the results again.
    pub fn is_due(&self) -> bool {
        self.last_kept.elapsed() >= INTERVAL
    }

    /// The results to go on from.
    pub fn resume(&self) -> Result<Results, Error> {
        let none = || {
            Error::input("no match or league with these rules, players and flags has been stopped")
        };
        self.read()?.ok_or_else(none)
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

    /// Keeps the results of a match that was stopped, and forgets those of one that has ended.
    /// It says whether there is anything to go on from.
    pub fn close(&self, results: &Results) -> bool {
        if results.interrupted {
            return self.write(results).is_ok();
        }
        let _ = self.home.store().remove(&self.path);
        false
    }
}

/// It keeps the results whenever that is [due](Checkpoint::is_due).
impl Observer for Checkpoint {
    fn game(&mut self, _: PlayedGame) -> Result<(), Error> {
        Ok(())
    }

    fn checkpoint(&mut self, results: &Results) -> Result<(), Error> {
        if self.is_due() {
            // A match needs no home, and goes on without one.
            let _ = self.write(results);
            self.last_kept = Instant::now();
        }
        Ok(())
    }
}

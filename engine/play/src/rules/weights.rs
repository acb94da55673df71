//! Finding, making and keeping a rule set's weights.

use std::path::PathBuf;
use std::sync::{Arc, MutexGuard, PoisonError};

use raceboard_ai::{Network, Schedule, StoredError, Watch};

use super::artifacts::{Artifacts, fault_in, is_damage};
use super::engine::Learned;
use super::rule_set::Rules;
use crate::error::Error;

/// What is learned on first use, which takes a few seconds whatever the rules.
const FIRST_USE: Schedule = Schedule::Within {
    positions: 1_200_000,
    evaluations: 20_000_000,
};

impl Rules {
    fn weights(&self) -> Artifacts<'_> {
        Artifacts {
            store: self.home.store(),
            folder: self.home.weights(),
            extension: "weights",
            tie: self.engine.tie(),
        }
    }

    /// Where the user's own weights for these rules go.
    pub(crate) fn weights_path(&self) -> PathBuf {
        self.weights().path()
    }

    fn in_use(&self) -> MutexGuard<'_, Option<Arc<Learned>>> {
        self.cache
            .learned
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    fn own_network(&self) -> Result<Option<Network>, StoredError> {
        let found = self
            .weights()
            .find(|mut file| self.engine.read_network(&mut file))?;
        Ok(found.map(|(network, _)| network))
    }

    fn shipped_network(&self) -> Option<Network> {
        let mut files = self.game().weights.iter().copied();
        files.find_map(|mut bytes| self.engine.read_network(&mut bytes).ok())
    }

    /// The user's own weights for these rules, or else those that come with the game.
    pub(crate) fn learned(&self) -> Result<Option<Arc<Learned>>, Error> {
        let mut in_use = self.in_use();
        if in_use.is_none() {
            let remedy = format!("train {}", self.arguments());
            let own = self
                .own_network()
                .map_err(|fault| fault_in(&self.weights_path(), &fault, &remedy))?;
            let network = own.or_else(|| self.shipped_network());
            *in_use = network.map(|network| self.engine.calibrate(network));
        }
        Ok(in_use.clone())
    }

    /// The weights that training must match. Damaged ones are passed over, since training replaces them.
    pub(crate) fn incumbent(&self) -> Result<Option<Arc<Learned>>, Error> {
        if self.has_damaged_weights() {
            return Ok(self
                .shipped_network()
                .map(|network| self.engine.calibrate(network)));
        }
        self.learned()
    }

    pub(crate) fn has_damaged_weights(&self) -> bool {
        self.own_network().is_err_and(|fault| is_damage(&fault))
    }

    /// Makes the next player look for weights again.
    pub(crate) fn forget_weights(&self) {
        *self.in_use() = None;
    }

    /// Learns for a few seconds unless there are weights, and says whether it did.
    pub(crate) fn learn_if_new(&self, threads: usize, watch: &Watch) -> Result<bool, Error> {
        let _alone = self.cache.first_use.lock();
        if !self.has_decisions() || self.learned()?.is_some() {
            return Ok(false);
        }

        let task = "Learning these rules. `raceboard train` will make it stronger.";
        let network = self.engine.train(
            self.engine.nearest_network(),
            FIRST_USE,
            0,
            task,
            threads,
            watch,
        )?;
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        // Without a home to keep them in, they are just learned again next time.
        let _ = self
            .home
            .store()
            .write(&self.weights_path(), &network.to_bytes(self.engine.tie()));
        *self.in_use() = Some(self.engine.calibrate(network));
        Ok(true)
    }
}

//! Finding, making and keeping a rule set's weights.

use std::path::{Path, PathBuf};
use std::sync::{Arc, MutexGuard, PoisonError};

use raceboard_ai::{Network, Schedule, StoredError, Watch};

use super::artifacts::{Artifacts, fault_in, is_damage};
use super::engine::Learned;
use super::rule_set::RuleSet;
use crate::error::Error;
use crate::storage::Claim;

/// What is learned on first use, which takes a few seconds whatever the rules.
const FIRST_USE: Schedule = Schedule::Within {
    positions: 1_200_000,
    evaluations: 20_000_000,
};

impl RuleSet {
    fn weights(&self) -> Artifacts<'_> {
        Artifacts {
            store: self.home.store(),
            folder: self.home.weights(),
            extension: "weights",
            fingerprint: self.engine.fingerprint(),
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

    fn shipped_network(&self) -> Option<Arc<Learned>> {
        let find = || {
            let mut files = self.game().weights.iter().copied();
            files
                .find_map(|mut bytes| self.engine.read_network(&mut bytes).ok())
                .map(Learned::new)
        };
        self.compiled.shipped.get_or_init(find).clone()
    }

    /// Whether the user's own weights can be read now. If they are kept elsewhere, they are sent for.
    pub fn has_weights_at_hand(&self) -> bool {
        self.home.store().is_at_hand(&self.weights_path())
    }

    /// What a stopped training has left to go on from.
    pub(crate) fn unfinished_weights(&self) -> (PathBuf, Option<Network>) {
        let path = self.weights_path().with_extension("unfinished");
        let file = self.home.store().open(&path).ok();
        (
            path,
            file.and_then(|mut file| self.engine.read_network(&mut file).ok()),
        )
    }

    /// Keeps other programs from training these rules meanwhile, since the later would replace the better.
    pub(crate) fn claim_weights(&self) -> Result<Claim, Error> {
        self.weights().claim(&self.home.locks(), "training")
    }

    fn lent_network(&self) -> Result<Option<Network>, Error> {
        let files = self
            .home
            .store()
            .lent_weights(&self.engine.fingerprint().file_stem())?;
        Ok(files
            .iter()
            .find_map(|bytes| self.engine.read_network(&mut &bytes[..]).ok()))
    }

    /// Of the networks that come with the game, the one for the most similar rules.
    pub(crate) fn nearest_network(&self) -> Option<Network> {
        let shipped = self.plugin.own_info.weights;
        if !shipped.is_empty() {
            return self.engine.nearest_network(shipped);
        }
        // If they cannot be had, learning begins from nothing.
        let lent = self
            .home
            .store()
            .lent_weights(&format!("{}-", self.plugin.own_info.name))
            .ok()?;
        self.engine
            .nearest_network(&Vec::from_iter(lent.iter().map(Vec::as_slice)))
    }

    /// The file of weights that comes with these rules, and the name that it would have on its own.
    pub fn shipped_weights(&self) -> Option<(String, &'static [u8])> {
        let fits = |bytes: &&[u8]| self.engine.read_network(&mut &bytes[..]).is_ok();
        let bytes = self.game().weights.iter().copied().find(fits)?;
        Some((
            format!("{}.weights", self.engine.fingerprint().file_stem()),
            bytes,
        ))
    }

    /// The user's own weights for these rules, or else those that come with the game.
    pub(crate) fn learned(&self) -> Result<Option<Arc<Learned>>, Error> {
        let mut in_use = self.in_use();
        if in_use.is_none() {
            let remedy = format!("train {}", self.arguments());
            let own = self
                .own_network()
                .map_err(|fault| fault_in(&self.weights_path(), &fault, &remedy))?;
            *in_use = match own {
                Some(own) => Some(Learned::new(own)),
                None => self
                    .lent_network()?
                    .map(Learned::new)
                    .or_else(|| self.shipped_network()),
            };
        }
        Ok(in_use.clone())
    }

    /// The weights in a file that the user has named.
    pub(crate) fn learned_in(&self, path: &Path) -> Result<Arc<Learned>, Error> {
        let file = self
            .home
            .store()
            .open(path)
            .map_err(StoredError::Unreadable);
        let network = file.and_then(|mut file| self.engine.read_network(&mut file));
        network
            .map(Learned::new)
            .map_err(|fault| Error::in_file(path, fault))
    }

    /// The weights that training must match. Damaged ones are passed over, since training replaces them.
    pub(crate) fn incumbent(&self) -> Result<Option<Arc<Learned>>, Error> {
        if self.has_damaged_weights() {
            return Ok(self.shipped_network());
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
        if self.learned()?.is_some() {
            return Ok(false);
        }

        let task = "The computer is learning these rules...";
        let network =
            self.engine
                .train(self.nearest_network(), FIRST_USE, 0, task, threads, watch)?;
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        self.adopt(network);
        Ok(true)
    }

    /// Takes up weights that were learned on first use, unless `train` has made better ones meanwhile.
    fn adopt(&self, network: Network) {
        let store = self.home.store();
        // Without a home to keep them in, they are just learned again next time.
        if !store.is_file(&self.weights_path()) {
            let _ = store.write(
                &self.weights_path(),
                &network.to_bytes(self.engine.fingerprint()),
            );
        }
        *self.in_use() = Some(Learned::new(network));
    }

    /// The weights in use as a file, for an engine that runs apart from this one.
    pub fn export_weights(&self) -> Result<Option<Vec<u8>>, Error> {
        Ok(self
            .learned()?
            .map(|learned| learned.network.to_bytes(self.engine.fingerprint())))
    }

    /// Takes up weights from such an engine.
    pub fn import_weights(&self, mut file: &[u8]) -> Result<(), Error> {
        self.adopt(self.engine.read_network(&mut file).map_err(Error::input)?);
        Ok(())
    }
}

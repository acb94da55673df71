//! Files that were made for one rule set: its weights and its table.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock};

use raceboard_ai::{Fingerprint, StoredError, Table};

use super::engine::Learned;
use crate::error::Error;
use crate::storage::{Claim, Source, Store};

/// An open endgame, and its file.
pub(crate) type Endgame = (Arc<Table>, PathBuf);

/// What has been found out about a rule set's files. All clones of the rule set share it.
#[derive(Default)]
pub(super) struct Cache {
    /// The weights in use, once they have been looked for.
    pub(super) learned: Mutex<Option<Arc<Learned>>>,
    /// Held while learning or solving on first use, so that all who need it wait for the same work.
    pub(super) first_use: Mutex<()>,
    /// Set once every block of the table has been checked.
    pub(super) table_verified: OnceLock<()>,
    pub(super) exact_spread: OnceLock<f64>,
    /// The table of the endgame, once it has been looked for.
    pub(super) endgame: Mutex<Option<Option<Endgame>>>,
}

/// A folder of one kind of file, each tied to the rules that made it.
pub(super) struct Artifacts<'a> {
    pub(super) store: &'a dyn Store,
    pub(super) folder: PathBuf,
    pub(super) extension: &'static str,
    pub(super) fingerprint: &'a Fingerprint,
}

impl Artifacts<'_> {
    /// Where a new file for these rules goes.
    pub(super) fn path(&self) -> PathBuf {
        self.folder.join(format!(
            "{}.{}",
            self.fingerprint.file_stem(),
            self.extension
        ))
    }

    /// Keeps every other program from making this file, until the guard is dropped.
    pub(super) fn claim(&self, locks: &Path, doing: &str) -> Result<Claim, Error> {
        let path = locks.join(format!(
            "{}.{}",
            self.fingerprint.file_stem(),
            self.extension
        ));
        self.store.claim(&path).ok_or_else(|| {
            Error::Failed(format!(
                "another raceboard is {doing} these rules. Wait for it, or stop it first"
            ))
        })
    }

    /// The file for these rules, whatever it is called. A fault is reported only in the one that has their name.
    pub(super) fn find<T>(
        &self,
        open: impl Fn(Box<dyn Source>) -> Result<T, StoredError>,
    ) -> Result<Option<(T, PathBuf)>, StoredError> {
        let attempt = |path: &Path| open(self.store.open(path)?);
        let own = self.path();
        if self.store.is_file(&own) {
            match attempt(&own) {
                Err(StoredError::OtherRules) => {}
                opened => return Ok(Some((opened?, own))),
            }
        }
        let mut others = self.store.list(&self.folder, self.extension).into_iter();
        Ok(others.find_map(|path| Some((attempt(&path).ok()?, path))))
    }
}

/// Whether making a file again mends this fault. A later release's file is not ours to replace.
pub(super) fn is_damage(fault: &StoredError) -> bool {
    matches!(
        fault,
        StoredError::CutShort | StoredError::Damaged | StoredError::Foreign(_)
    )
}

/// A fault in a file, with the `command` that makes it again if that would help.
pub(super) fn fault_in(path: &Path, fault: &StoredError, command: &str) -> Error {
    if is_damage(fault) {
        Error::in_file(
            path,
            format!("{fault}. `raceboard {command}` makes it again"),
        )
    } else {
        Error::in_file(path, fault)
    }
}

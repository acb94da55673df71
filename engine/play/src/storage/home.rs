//! Where a user's files live.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use etcetera::BaseStrategy;

use super::disk::Disk;
use super::memory::Memory;
use super::store::Store;
use crate::error::Error;

/// The folders for what a user writes (settings, variants) and for what the program does (saves and the like).
#[derive(Clone, Debug)]
pub struct Home {
    store: Arc<dyn Store>,
    config: PathBuf,
    data: PathBuf,
}

impl Home {
    /// `$RACEBOARD_HOME` if it is set, or else the platform's usual folders.
    pub fn locate() -> Result<Self, Error> {
        if let Some(folder) = std::env::var_os("RACEBOARD_HOME").filter(|folder| !folder.is_empty())
        {
            return Ok(Self::at(folder));
        }
        let base = etcetera::base_strategy::choose_native_strategy().map_err(|_| {
            Error::input(
                "there is no home folder; set RACEBOARD_HOME to a folder for saves and settings",
            )
        })?;
        Ok(Self {
            store: Arc::new(Disk::default()),
            config: base.config_dir().join("raceboard"),
            data: base.data_dir().join("raceboard"),
        })
    }

    /// Everything under one folder.
    pub fn at(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self {
            store: Arc::new(Disk::default()),
            config: folder.clone(),
            data: folder,
        }
    }

    /// An empty home that touches no disk. Its clones share what it holds, and any path names a file in it.
    pub fn in_memory() -> Self {
        Self::in_store(Arc::new(Memory::default()), "home")
    }

    pub(super) fn in_store(store: Arc<dyn Store>, folder: &str) -> Self {
        Self {
            store,
            ..Self::at(folder)
        }
    }

    /// The user's own files of weights whose names begin with `prefix`, to be lent to visitors.
    pub fn trained_weights(&self, prefix: &str) -> Vec<Vec<u8>> {
        const MOST_MEGABYTES: u64 = 16;
        let is_meant = |path: &&PathBuf| {
            path.file_name()
                .is_some_and(|name| name.to_string_lossy().starts_with(prefix))
        };
        let read = |path: &PathBuf| self.store().read(path, MOST_MEGABYTES).ok();
        let paths = self.store().list(&self.weights(), "weights");
        paths.iter().filter(is_meant).filter_map(read).collect()
    }

    /// Where a server keeps its rooms, unless it is told otherwise.
    pub fn rooms_database(&self) -> PathBuf {
        self.data.join("rooms.sqlite")
    }

    /// Whether a file can be read now. A browser's may have to be sent for first, which this does.
    pub fn is_at_hand(&self, path: &Path) -> bool {
        self.store.is_at_hand(path)
    }

    /// The same for the history and the puzzles.
    pub fn has_records_at_hand(&self) -> bool {
        [self.history_file(), self.puzzles_file()].map(|path| self.is_at_hand(&path)) == [true; 2]
    }

    /// When a file was last written, in seconds since 1970.
    pub fn date_of(&self, path: &Path) -> Option<u64> {
        self.store.modified(path).map(super::store::seconds)
    }

    pub(crate) fn tickets_file(&self) -> PathBuf {
        self.data.join("tickets.json")
    }

    pub(crate) fn store(&self) -> &dyn Store {
        &*self.store
    }

    /// The time in seconds since 1970, by the clock that dates its files.
    pub(crate) fn now(&self) -> u64 {
        super::store::seconds(self.store.now())
    }

    pub(crate) fn data(&self) -> &Path {
        &self.data
    }

    pub(crate) fn history_file(&self) -> PathBuf {
        self.data.join("history.jsonl")
    }

    pub(crate) fn puzzles_file(&self) -> PathBuf {
        self.data.join("practice.json")
    }

    pub(crate) fn config(&self) -> &Path {
        &self.config
    }

    /// The folder of the user's own variant files.
    pub fn variants(&self) -> PathBuf {
        self.config.join("variants")
    }

    pub(crate) fn settings_file(&self) -> PathBuf {
        self.config.join("settings.json")
    }

    pub(crate) fn schema_file(&self, game: &str) -> PathBuf {
        self.data.join("schemas").join(format!("{game}.json"))
    }

    pub(crate) fn drafts(&self) -> PathBuf {
        self.data.join("drafts")
    }

    pub(crate) fn weights(&self) -> PathBuf {
        self.data.join("weights")
    }

    pub(crate) fn tables(&self) -> PathBuf {
        self.data.join("tables")
    }

    pub(crate) fn locks(&self) -> PathBuf {
        self.data.join("locks")
    }

    pub(crate) fn matches(&self) -> PathBuf {
        self.data.join("matches")
    }

    pub(crate) fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }
}

//! Storage for somebody whose files really live elsewhere, as in a browser.
//!
//! The files are held in memory. Their owner puts them in, and takes each change out to keep it.

use std::collections::BTreeSet;
use std::fmt::{self, Debug};
use std::io;
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::home::Home;
use super::memory::Memory;
use super::store::{Fill, Source, Store};
use crate::error::Error;

/// No square and no save can have this name, so it can be taken out of messages.
const ROOT: &str = "<home>";
const MOST_MEGABYTES: usize = 8;
const MOST_FILES: usize = 1000;

/// What a [`Mirror`] needs of the world around it.
pub trait Surroundings: Send + Sync + RefUnwindSafe {
    /// The time since 1970.
    fn now(&self) -> Duration;

    /// The files of weights whose names begin with `prefix`, of those that are kept outside the program.
    fn weights(&self, prefix: &str) -> Result<Vec<Vec<u8>>, Error>;
}

/// A file on its way into a [`Mirror`], or out of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MirroredFile {
    /// Its path in the home, with `/` between the parts.
    pub name: String,
    /// When it was written, in milliseconds since 1970.
    pub modified: u64,
    /// What it holds, unless it has been deleted.
    pub bytes: Option<Vec<u8>>,
}

/// A home in memory that notes what changes in it.
#[derive(Clone, Debug)]
pub struct Mirror(Arc<Mirrored>);

struct Mirrored {
    memory: Memory,
    changed: Mutex<BTreeSet<PathBuf>>,
    /// Whether a file had no room. Nothing is written then, since it could replace what was never read.
    is_incomplete: AtomicBool,
    surroundings: Box<dyn Surroundings>,
}

impl Mirror {
    /// The folder that its paths begin with.
    pub const ROOT: &str = ROOT;
    /// An empty one.
    pub fn new(surroundings: impl Surroundings + 'static) -> Self {
        Self(Arc::new(Mirrored {
            memory: Memory::default(),
            changed: Mutex::default(),
            is_incomplete: AtomicBool::new(false),
            surroundings: Box::new(surroundings),
        }))
    }

    /// The home whose files these are.
    pub fn home(&self) -> Home {
        Home::in_store(self.0.clone(), ROOT)
    }

    /// Takes in a file as its owner has it. That does not count as a change.
    pub fn put(&self, file: &MirroredFile) -> Result<(), Error> {
        let path = Path::new(ROOT).join(&file.name);
        if self.0.memory.count() >= MOST_FILES && !self.0.memory.exists(&path) {
            self.0.is_incomplete.store(true, Relaxed);
            return Err(Error::Input(format!(
                "a page holds at most {MOST_FILES} files"
            )));
        }
        let Some(bytes) = &file.bytes else {
            let _ = self.0.memory.remove(&path);
            return Ok(());
        };
        let written = self
            .0
            .keep(&path, bytes, Duration::from_millis(file.modified));
        self.0.is_incomplete.fetch_or(written.is_err(), Relaxed);
        written.map_err(Error::writing(&path))
    }

    /// The files that have been written or deleted since the last call.
    pub fn take_changes(&self) -> Vec<MirroredFile> {
        let memory: &dyn Store = &self.0.memory;
        let file = |path: PathBuf| {
            let parts = path.strip_prefix(ROOT).ok()?.iter();
            let modified = memory.modified(&path).unwrap_or(SystemTime::UNIX_EPOCH);
            Some(MirroredFile {
                name: Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"),
                modified: modified
                    .duration_since(SystemTime::UNIX_EPOCH)
                    .ok()?
                    .as_millis() as u64,
                bytes: memory.read(&path, MOST_MEGABYTES as u64).ok(),
            })
        };
        let changed = std::mem::take(&mut *self.0.changed());
        changed.into_iter().filter_map(file).collect()
    }
}

impl Mirrored {
    fn changed(&self) -> MutexGuard<'_, BTreeSet<PathBuf>> {
        self.changed.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn note(&self, path: &Path) {
        self.changed().insert(path.to_owned());
    }

    fn keep(&self, path: &Path, bytes: &[u8], since_1970: Duration) -> io::Result<()> {
        let size = self.memory.size_without(path) + path.as_os_str().len() + bytes.len();
        if size > MOST_MEGABYTES << 20 || self.is_incomplete.load(Relaxed) {
            return Err(io::Error::other(format!(
                "a page holds at most {MOST_MEGABYTES} MB of files; delete some saved games"
            )));
        }
        self.memory
            .replace(path, &mut |file| file.write_all(bytes))?;
        let time = SystemTime::UNIX_EPOCH.checked_add(since_1970);
        self.memory
            .set_modified(path, time.unwrap_or(SystemTime::UNIX_EPOCH))
    }
}

impl Debug for Mirrored {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.memory.fmt(out)
    }
}

impl Store for Mirrored {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        self.memory.open(path)
    }

    fn replace(&self, path: &Path, fill: Fill) -> io::Result<()> {
        let mut bytes = Vec::new();
        fill(&mut bytes)?;
        self.keep(path, &bytes, self.surroundings.now())?;
        self.note(path);
        Ok(())
    }

    fn probe(&self, path: &Path) -> io::Result<()> {
        self.memory.probe(path)
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.memory.rename(from, to)?;
        self.note(from);
        self.note(to);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.memory.remove(path)?;
        self.note(path);
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        self.memory.exists(path)
    }

    fn files(&self, folder: &Path) -> Vec<PathBuf> {
        self.memory.files(folder)
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        self.memory.modified(path)
    }

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        self.memory.set_modified(path, time)?;
        self.note(path);
        Ok(())
    }

    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + self.surroundings.now()
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        self.memory.canonical(path)
    }

    fn lock(&self, folder: &Path) -> Box<dyn Debug + '_> {
        self.memory.lock(folder)
    }

    fn lent_weights(&self, prefix: &str) -> Result<Vec<Vec<u8>>, Error> {
        self.surroundings.weights(prefix)
    }
}

//! Storage that lasts as long as the program does, and needs neither a disk nor a clock.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::io::{self, Cursor};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::store::{Fill, Source, Store};

#[derive(Debug, Default)]
pub(super) struct Memory {
    files: Mutex<BTreeMap<PathBuf, Entry>>,
    lock: Mutex<()>,
}

#[derive(Debug)]
struct Entry {
    bytes: Arc<[u8]>,
    /// Not the real time: each write is a second later than the one before.
    modified: SystemTime,
}

impl Memory {
    fn entries(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Entry>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn missing() -> io::Error {
    io::ErrorKind::NotFound.into()
}

impl Store for Memory {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        let bytes = Arc::clone(&self.entries().get(path).ok_or_else(missing)?.bytes);
        Ok(Box::new(Cursor::new(bytes)))
    }

    fn replace(&self, path: &Path, fill: Fill) -> io::Result<()> {
        let mut bytes = Vec::new();
        fill(&mut bytes)?;
        let modified = self.now();
        self.entries().insert(
            path.to_owned(),
            Entry {
                bytes: bytes.into(),
                modified,
            },
        );
        Ok(())
    }

    fn probe(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut entries = self.entries();
        let entry = entries.remove(from).ok_or_else(missing)?;
        entries.insert(to.to_owned(), entry);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.entries().remove(path).map(drop).ok_or_else(missing)
    }

    fn exists(&self, path: &Path) -> bool {
        self.entries().contains_key(path)
    }

    fn files(&self, folder: &Path) -> Vec<PathBuf> {
        self.entries()
            .keys()
            .filter(|path| path.parent() == Some(folder))
            .cloned()
            .collect()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        Some(self.entries().get(path)?.modified)
    }

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        self.entries().get_mut(path).ok_or_else(missing)?.modified = time;
        Ok(())
    }

    fn now(&self) -> SystemTime {
        let latest = self.entries().values().map(|entry| entry.modified).max();
        let later = latest
            .unwrap_or(SystemTime::UNIX_EPOCH)
            .checked_add(Duration::from_secs(1));
        later.unwrap_or(SystemTime::UNIX_EPOCH)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn lock(&self, _: &Path) -> Box<dyn Debug + '_> {
        Box::new(self.lock.lock())
    }
}

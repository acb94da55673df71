//! Storage for somebody whose files really live elsewhere, as in a browser.
//!
//! The owner lists every file, and hands over what is in one when it is sent for. Each change is taken out again, to be kept.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt::{self, Debug};
use std::io::{self, Cursor};
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, SystemTime};

use super::home::Home;
use super::store::{Fill, Source, Store};
use crate::error::Error;

/// No square and no save can have this name, so it can be taken out of messages.
const ROOT: &str = "<home>";
const MOST_MEGABYTES: usize = 8;
const MOST_FILES: usize = 20_000;
const LONGEST_NAME: usize = 200;

/// What a [`Mirror`] needs of the world around it.
pub trait Surroundings: Send + Sync + RefUnwindSafe {
    /// The time since 1970.
    fn now(&self) -> Duration;

    /// The megabytes of the largest save that there is memory to open.
    fn largest_save(&self) -> u64;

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
    files: Mutex<Files>,
    lock: Mutex<()>,
    surroundings: Box<dyn Surroundings>,
}

#[derive(Debug, Default)]
struct Files {
    entries: BTreeMap<PathBuf, Entry>,
    changed: BTreeSet<PathBuf>,
    /// Those that have been sent for, and whether their owner has been told.
    awaited: BTreeMap<PathBuf, bool>,
}

#[derive(Debug)]
struct Entry {
    contents: Contents,
    /// Since 1970.
    modified: Duration,
}

#[derive(Debug)]
enum Contents {
    Here(Arc<[u8]>),
    Elsewhere,
    /// It was handed over, and had no room.
    TooLarge,
}

fn name_of(path: &Path) -> Option<String> {
    let parts = path.strip_prefix(ROOT).ok()?.iter();
    Some(Vec::from_iter(parts.map(|part| part.to_string_lossy())).join("/"))
}

fn no_room() -> io::Error {
    io::Error::other(format!(
        "a page has at most {MOST_MEGABYTES} MB of files open at once"
    ))
}

impl Entry {
    fn bytes(&self) -> io::Result<&Arc<[u8]>> {
        match &self.contents {
            Contents::Here(bytes) => Ok(bytes),
            Contents::Elsewhere => Err(io::Error::other("the browser has not sent it yet")),
            Contents::TooLarge => Err(no_room()),
        }
    }
}

impl Files {
    fn entry(&self, path: &Path) -> io::Result<&Entry> {
        self.entries.get(path).ok_or(io::ErrorKind::NotFound.into())
    }

    fn has_room(&self, path: &Path, bytes: &[u8]) -> bool {
        let others = self.entries.iter().filter(|(other, _)| *other != path);
        let size: usize = others
            .filter_map(|(_, entry)| match &entry.contents {
                Contents::Here(bytes) => Some(bytes.len()),
                _ => None,
            })
            .sum();
        size + bytes.len() <= MOST_MEGABYTES << 20
    }

    fn insert(&mut self, path: &Path, contents: Contents, modified: Duration) -> io::Result<()> {
        let is_new = !self.entries.contains_key(path);
        if (is_new && self.entries.len() >= MOST_FILES) || path.as_os_str().len() > LONGEST_NAME {
            return Err(io::Error::other(format!(
                "a page has at most {MOST_FILES} files, with names of at most {LONGEST_NAME} bytes"
            )));
        }
        self.entries
            .insert(path.to_owned(), Entry { contents, modified });
        Ok(())
    }
}

impl Mirror {
    /// The folder that its paths begin with.
    pub const ROOT: &str = ROOT;

    /// An empty one.
    pub fn new(surroundings: impl Surroundings + 'static) -> Self {
        Self(Arc::new(Mirrored {
            files: Mutex::default(),
            lock: Mutex::default(),
            surroundings: Box::new(surroundings),
        }))
    }

    /// The home whose files these are.
    pub fn home(&self) -> Home {
        Home::in_store(self.0.clone(), ROOT)
    }

    /// Takes note of a file that its owner has, and that was written so many milliseconds after 1970.
    pub fn list(&self, name: &str, modified: u64) -> Result<(), Error> {
        let path = Path::new(ROOT).join(name);
        let listed =
            self.0
                .held()
                .insert(&path, Contents::Elsewhere, Duration::from_millis(modified));
        listed.map_err(Error::input)
    }

    /// Takes in a file as its owner has it. That does not count as a change.
    pub fn put(&self, file: MirroredFile) -> Result<(), Error> {
        let path = Path::new(ROOT).join(&file.name);
        let mut files = self.0.held();
        files.awaited.remove(&path);
        let Some(bytes) = file.bytes else {
            files.entries.remove(&path);
            return Ok(());
        };
        let contents = match files.has_room(&path, &bytes) {
            true => Contents::Here(bytes.into()),
            false => Contents::TooLarge,
        };
        files
            .insert(&path, contents, Duration::from_millis(file.modified))
            .map_err(Error::input)
    }

    /// The names of the files that have been sent for since the last call.
    pub fn take_wanted(&self) -> Vec<String> {
        let mut files = self.0.held();
        let untold = files
            .awaited
            .iter_mut()
            .filter_map(|(path, is_told)| (!std::mem::replace(is_told, true)).then_some(path));
        untold.filter_map(|path| name_of(path)).collect()
    }

    /// Whether a file that was sent for has yet to come.
    pub fn is_waiting(&self) -> bool {
        !self.0.held().awaited.is_empty()
    }

    /// Lets go of what is in the saves and the weights, but for what their owner has yet to be given.
    pub fn release(&self) {
        let home = self.home();
        let folders = [home.saves(), home.weights()];
        let Files {
            entries, changed, ..
        } = &mut *self.0.held();
        for (path, entry) in entries {
            if folders.iter().any(|folder| path.starts_with(folder)) && !changed.contains(path) {
                entry.contents = Contents::Elsewhere;
            }
        }
    }

    /// The files that have been written or deleted since the last call.
    pub fn take_changes(&self) -> Vec<MirroredFile> {
        let mut files = self.0.held();
        let changed = std::mem::take(&mut files.changed);
        let change = |path: PathBuf| {
            let entry = files.entries.get(&path);
            let bytes = entry.map(Entry::bytes).transpose().ok()?;
            Some(MirroredFile {
                name: name_of(&path)?,
                modified: entry.map_or(0, |entry| entry.modified.as_millis() as u64),
                bytes: bytes.map(|bytes| bytes.to_vec()),
            })
        };
        changed.into_iter().filter_map(change).collect()
    }
}

impl Mirrored {
    fn held(&self) -> MutexGuard<'_, Files> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Debug for Mirrored {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.debug_struct("Mirror").finish_non_exhaustive()
    }
}

impl Store for Mirrored {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(Cursor::new(Arc::clone(
            self.held().entry(path)?.bytes()?,
        ))))
    }

    fn replace(&self, path: &Path, fill: Fill) -> io::Result<()> {
        let mut bytes = Vec::new();
        fill(&mut bytes)?;
        let mut files = self.held();
        // What was never read must not be replaced.
        files.entries.get(path).map(Entry::bytes).transpose()?;
        if !files.has_room(path, &bytes) {
            return Err(no_room());
        }
        files.insert(path, Contents::Here(bytes.into()), self.surroundings.now())?;
        files.changed.insert(path.to_owned());
        Ok(())
    }

    fn probe(&self, _: &Path) -> io::Result<()> {
        Ok(())
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        let mut files = self.held();
        let entry = files.entry(from)?;
        let (contents, modified) = (Contents::Here(Arc::clone(entry.bytes()?)), entry.modified);
        files.insert(to, contents, modified)?;
        files.entries.remove(from);
        files.changed.extend([from, to].map(Path::to_owned));
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        let mut files = self.held();
        files.entries.remove(path).ok_or(io::ErrorKind::NotFound)?;
        files.changed.insert(path.to_owned());
        Ok(())
    }

    fn exists(&self, path: &Path) -> bool {
        self.held().entries.contains_key(path)
    }

    fn files(&self, folder: &Path) -> Vec<PathBuf> {
        let files = self.held();
        let within = files
            .entries
            .range(folder.to_owned()..)
            .map(|(path, _)| path);
        let within = within.take_while(|path| path.starts_with(folder));
        within
            .filter(|path| path.parent() == Some(folder))
            .cloned()
            .collect()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        let time = SystemTime::UNIX_EPOCH.checked_add(self.held().entry(path).ok()?.modified);
        Some(time.unwrap_or(SystemTime::UNIX_EPOCH))
    }

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        let mut files = self.held();
        let entry = files.entries.get_mut(path).ok_or(io::ErrorKind::NotFound)?;
        entry.modified = time
            .duration_since(SystemTime::UNIX_EPOCH)
            .unwrap_or_default();
        files.changed.insert(path.to_owned());
        Ok(())
    }

    fn now(&self) -> SystemTime {
        SystemTime::UNIX_EPOCH + self.surroundings.now()
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.to_owned()
    }

    fn lock(&self, _: &Path) -> Box<dyn Debug + '_> {
        Box::new(self.lock.lock())
    }

    fn is_at_hand(&self, path: &Path) -> bool {
        let mut files = self.held();
        let contents = files.entries.get(path).map(|entry| &entry.contents);
        let is_elsewhere = matches!(contents, Some(Contents::Elsewhere));
        if is_elsewhere {
            files.awaited.entry(path.to_owned()).or_default();
        }
        !is_elsewhere
    }

    fn largest_save(&self) -> u64 {
        self.surroundings.largest_save()
    }

    fn lent_weights(&self, prefix: &str) -> Result<Vec<Vec<u8>>, Error> {
        self.surroundings.weights(prefix)
    }
}

//! The interface to storage, and what is built on it: reading within a limit, and writing all or nothing.

use std::fmt::Debug;
use std::io::{self, Read, Seek, Write};
use std::panic::RefUnwindSafe;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::error::Error;

/// An open file.
pub(crate) trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

/// Writes a file's contents.
pub(crate) type Fill<'a> = &'a mut dyn FnMut(&mut dyn Write) -> io::Result<()>;

/// A lock that is held until it is dropped.
pub(crate) type Claim = Box<dyn Debug + Send + Sync>;

/// Files by their paths. Folders come to exist when something is written in them.
pub(crate) trait Store: Debug + Send + Sync + RefUnwindSafe {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>>;

    /// Replaces a file with whatever `fill` writes, or leaves it as it was.
    fn replace(&self, path: &Path, fill: Fill) -> io::Result<()>;

    /// Keeps the first so many bytes of a file, and adds what `fill` writes. If that fails, only those bytes are safe.
    fn extend(&self, path: &Path, kept: u64, fill: Fill) -> io::Result<()> {
        let mut bytes = Vec::new();
        if kept > 0 {
            self.open(path)?.take(kept).read_to_end(&mut bytes)?;
        }
        fill(&mut bytes)?;
        self.replace(path, &mut |file| file.write_all(&bytes))
    }

    /// How many more bytes could be written at a path, as far as is known.
    fn free_space(&self, _path: &Path) -> u64 {
        u64::MAX
    }

    /// Fails as [`replace`](Self::replace) would, but changes no file.
    fn probe(&self, path: &Path) -> io::Result<()>;

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;

    fn remove(&self, path: &Path) -> io::Result<()>;

    /// Whether the path is taken: by a file, a folder or even a broken link.
    fn exists(&self, path: &Path) -> bool;

    /// The files in a folder. One that cannot be read has none.
    fn files(&self, folder: &Path) -> Vec<PathBuf>;

    /// When an ordinary file was last written, if there is one.
    fn modified(&self, path: &Path) -> Option<SystemTime>;

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()>;

    /// The time, by the clock that dates its files.
    fn now(&self) -> SystemTime;

    /// The one name of a file that may have several.
    fn canonical(&self, path: &Path) -> PathBuf;

    /// Keeps every other caller for this folder waiting, in any process, until the guard is dropped.
    fn lock(&self, folder: &Path) -> Box<dyn Debug + '_>;

    /// The lock with this path, unless another process holds it.
    fn claim(&self, _path: &Path) -> Option<Claim> {
        Some(Box::new(()))
    }

    /// Like [`replace`](Self::replace), for a file that nobody but its owner may ever read.
    fn replace_secret(&self, path: &Path, fill: Fill) -> io::Result<()> {
        self.replace(path, fill)
    }

    /// Takes from all but a file's owner the right to read it, where files have owners.
    fn keep_private(&self, _path: &Path) {}

    /// Whether a file can be read now, or is known not to exist. One that is kept elsewhere is sent for.
    fn is_at_hand(&self, _path: &Path) -> bool {
        true
    }

    /// The megabytes of the largest save that may be opened. In play, a game takes many times as much.
    fn largest_save(&self) -> u64 {
        16
    }

    /// The URL by which another program finds a file, if any can.
    fn address(&self, _path: &Path) -> Option<String> {
        None
    }

    /// The files of weights whose names begin with `prefix`, of those that are lent from outside the home.
    fn lent_weights(&self, _prefix: &str) -> Result<Vec<Vec<u8>>, Error> {
        Ok(Vec::new())
    }
}

/// A time as it is stored and sent: in whole seconds since 1970.
pub(crate) fn seconds(time: SystemTime) -> u64 {
    time.duration_since(SystemTime::UNIX_EPOCH)
        .map_or(0, |since| since.as_secs())
}

impl dyn Store + '_ {
    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.modified(path).is_some()
    }

    /// Reads a file of at most `megabytes`. An endless one is refused as soon as it passes that.
    pub(crate) fn read(&self, path: &Path, megabytes: u64) -> Result<Vec<u8>, Error> {
        let limit = megabytes << 20;
        let mut bytes = Vec::new();
        self.open(path)
            .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
            .map_err(|cause| Error::in_file(path, format!("cannot read it: {cause}")))?;
        if bytes.len() as u64 > limit {
            let problem = format!("it is larger than the limit of {megabytes} MB");
            return Err(Error::in_file(path, problem));
        }
        Ok(bytes)
    }

    /// Replaces a file with `bytes`, or leaves it as it was.
    pub(crate) fn write(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.replace(path, &mut |file| file.write_all(bytes))
            .map_err(Error::writing(path))
    }

    /// The same for a file that holds secrets.
    pub(crate) fn write_secret(&self, path: &Path, bytes: &[u8]) -> Result<(), Error> {
        self.replace_secret(path, &mut |file| file.write_all(bytes))
            .map_err(Error::writing(path))
    }

    /// The files in a folder that end in `extension`, in order of name.
    pub(crate) fn list(&self, folder: &Path, extension: &str) -> Vec<PathBuf> {
        let mut paths = self.files(folder);
        paths.retain(|path| {
            path.extension()
                .is_some_and(|end| end.eq_ignore_ascii_case(extension))
        });
        paths.sort();
        paths
    }

    /// Refuses a path that holds anything but an earlier file of this `kind`, known by its `signature`.
    pub(crate) fn check_kind(
        &self,
        path: &Path,
        kind: &str,
        signature: &[u8],
    ) -> Result<(), Error> {
        if !self.is_file(path) {
            return Ok(());
        }
        let mut start = Vec::new();
        self.open(path)
            .and_then(|file| file.take(signature.len() as u64).read_to_end(&mut start))
            .map_err(Error::writing(path))?;
        if signature.starts_with(&start) {
            return Ok(());
        }
        let problem = format!("it exists and is not {kind}, so it will not be overwritten");
        Err(Error::in_file(path, problem))
    }
}

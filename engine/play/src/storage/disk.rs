//! Storage in the file system.
//!
//! A file is replaced atomically: a draft is written beside it, synced, and renamed over it.

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs::{self, File, TryLockError};
use std::io::{self, Seek, SeekFrom};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use super::store::{Claim, Fill, Source, Store};

const DRAFT_PREFIX: &str = ".raceboard-draft-";
/// As many links in a row as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, Default)]
pub(crate) struct Disk {
    /// The folders that have been cleared of old drafts. Once is enough, however many files go there.
    swept: Mutex<BTreeSet<PathBuf>>,
}

/// The file that a path leads to through any links, whether or not it exists yet.
fn target(path: &Path) -> io::Result<PathBuf> {
    let mut path = path.to_owned();
    for _ in 0..MAX_LINKS {
        match fs::read_link(&path) {
            Ok(next) => path = folder_of(&path).join(next),
            Err(_) => return Ok(path),
        }
    }
    Err(io::Error::other("its links lead in a circle"))
}

fn folder_of(path: &Path) -> &Path {
    path.parent()
        .filter(|folder| !folder.as_os_str().is_empty())
        .unwrap_or(Path::new("."))
}

/// Whether whoever began this draft has died. A living writer holds its lock before the first byte.
fn is_abandoned(draft: &Path) -> io::Result<bool> {
    let file = File::open(draft)?;
    let facts = file.metadata()?;
    let age = facts.modified()?.elapsed().unwrap_or_default();
    Ok((facts.len() > 0 || age > Duration::from_secs(10)) && file.try_lock().is_ok())
}

impl Disk {
    /// An empty draft beside `path`, with the permissions of the file that it will replace, unless it is a secret.
    fn draft(&self, path: &Path, is_secret: bool) -> io::Result<NamedTempFile> {
        let existing = fs::metadata(path).ok();
        if existing.as_ref().is_some_and(|facts| !facts.is_file()) {
            return Err(io::Error::other("it is not an ordinary file"));
        }
        let folder = folder_of(path);
        fs::create_dir_all(folder)?;
        self.sweep(folder);
        let mut builder = tempfile::Builder::new();
        builder.prefix(DRAFT_PREFIX);
        let draft = match is_secret {
            // The library's own files are for their owner alone.
            true => builder.tempfile_in(folder)?,
            false => builder.make_in(folder, |path| File::create_new(path))?,
        };
        // Some file systems have neither locks nor permissions, and must still take a save.
        let _ = draft.as_file().lock();
        if let Some(facts) = existing.filter(|_| !is_secret) {
            let _ = draft.as_file().set_permissions(facts.permissions());
        }
        Ok(draft)
    }

    fn replace_by_draft(&self, path: &Path, fill: Fill, is_secret: bool) -> io::Result<()> {
        let path = target(path)?;
        let mut draft = self.draft(&path, is_secret)?;
        fill(draft.as_file_mut())?;
        draft.as_file().sync_data()?;
        draft.persist(&path)?;
        sync_folder_of(&path);
        Ok(())
    }

    /// Deletes the drafts that killed programs have left in a folder.
    fn sweep(&self, folder: &Path) {
        let mut swept = self.swept.lock().unwrap_or_else(PoisonError::into_inner);
        if !swept.insert(folder.to_owned()) {
            return;
        }
        for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
            let is_draft = entry
                .file_name()
                .to_string_lossy()
                .starts_with(DRAFT_PREFIX);
            if is_draft && is_abandoned(&entry.path()).unwrap_or(false) {
                let _ = fs::remove_file(entry.path());
            }
        }
    }
}

/// A rename survives a power cut only once its folder is synced. Not every system can do that.
fn sync_folder_of(path: &Path) {
    let _ = File::open(folder_of(path)).and_then(|folder| folder.sync_all());
}

impl Store for Disk {
    fn open(&self, path: &Path) -> io::Result<Box<dyn Source>> {
        Ok(Box::new(File::open(path)?))
    }

    fn replace(&self, path: &Path, fill: Fill) -> io::Result<()> {
        self.replace_by_draft(path, fill, false)
    }

    fn extend(&self, path: &Path, kept: u64, fill: Fill) -> io::Result<()> {
        let mut file = File::options()
            .write(true)
            .create(true)
            .truncate(false)
            .open(path)?;
        file.set_len(kept)?;
        file.seek(SeekFrom::End(0))?;
        fill(&mut file)?;
        file.sync_data()?;
        sync_folder_of(path);
        Ok(())
    }

    #[cfg(any(unix, windows))]
    fn free_space(&self, path: &Path) -> u64 {
        // Its folder may not exist yet.
        let mut places = path.ancestors().chain([Path::new(".")]);
        let space = places.find_map(|place| fs4::available_space(place).ok());
        space.unwrap_or(u64::MAX)
    }

    fn replace_secret(&self, path: &Path, fill: Fill) -> io::Result<()> {
        self.replace_by_draft(path, fill, true)
    }

    #[cfg(unix)]
    fn keep_private(&self, path: &Path) {
        use std::os::unix::fs::PermissionsExt;
        let _ = fs::set_permissions(path, fs::Permissions::from_mode(0o600));
    }

    fn claim(&self, path: &Path) -> Option<Claim> {
        let file = fs::create_dir_all(folder_of(path)).and_then(|()| File::create(path));
        // A file system without locks must still be able to solve and train.
        let is_taken = file
            .as_ref()
            .is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)));
        (!is_taken).then(|| Box::new(file) as Claim)
    }

    fn probe(&self, path: &Path) -> io::Result<()> {
        io::Write::write_all(self.draft(&target(path)?, false)?.as_file_mut(), b"\n")
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        fs::create_dir_all(folder_of(to))?;
        fs::rename(from, to)?;
        sync_folder_of(to);
        Ok(())
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn exists(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
    }

    fn files(&self, folder: &Path) -> Vec<PathBuf> {
        let entries = fs::read_dir(folder).into_iter().flatten().flatten();
        entries
            .map(|entry| entry.path())
            .filter(|path| path.is_file())
            .collect()
    }

    fn modified(&self, path: &Path) -> Option<SystemTime> {
        let facts = path.metadata().ok().filter(fs::Metadata::is_file)?;
        Some(facts.modified().unwrap_or(SystemTime::UNIX_EPOCH))
    }

    fn set_modified(&self, path: &Path, time: SystemTime) -> io::Result<()> {
        File::options().write(true).open(path)?.set_modified(time)
    }

    fn now(&self) -> SystemTime {
        SystemTime::now()
    }

    #[cfg(any(unix, windows))]
    fn address(&self, path: &Path) -> Option<String> {
        let whole = std::path::absolute(path).ok()?;
        url::Url::from_file_path(whole).ok().map(String::from)
    }

    fn canonical(&self, path: &Path) -> PathBuf {
        path.canonicalize().unwrap_or_else(|_| path.to_owned())
    }

    fn lock(&self, folder: &Path) -> Box<dyn Debug + '_> {
        let attempt = || {
            fs::create_dir_all(folder)?;
            // Only Unix can lock a folder itself.
            let file = if cfg!(unix) {
                File::open(folder)?
            } else {
                File::create(folder.join(".lock"))?
            };
            file.lock().map(|()| file)
        };
        // Where no lock can be had, the write that follows says what is wrong.
        Box::new(attempt())
    }
}

//! Keeping games on disk.
//!
//! `saves/` holds the unfinished games and `saves/finished/` the others, so that finding the game to go on with takes
//! no longer as the years pass. A game that the user keeps elsewhere has a `.link` file there with its path.

use std::fs;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use raceboard_core::record::Record;

use crate::error::shown;
use crate::{Error, Home, Registry, Session, files};

const MAX_SAVE_MEGABYTES: u64 = 16;

/// The file that a game is saved to.
#[derive(Clone, Debug)]
pub struct SaveFile {
    home: Home,
    path: PathBuf,
    /// What this program last saw in the file. Anything else there is another's work, and must not be overwritten.
    seen: Option<u64>,
    /// The game that a file of the user's choice held, until it is first written.
    inherited: Option<Record>,
}

fn digest(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

fn finished_folder(home: &Home) -> PathBuf {
    home.saves().join("finished")
}

impl SaveFile {
    /// A new file among the automatic saves.
    pub fn automatic(home: &Home, session: &Session) -> Self {
        let name = format!(
            "{}-{:08x}.json",
            session.rules().game().name,
            rand::random::<u32>()
        );
        Self {
            home: home.clone(),
            path: home.saves().join(name),
            seen: None,
            inherited: None,
        }
    }

    /// A file of the user's choice. If it exists it must be a saved game, which makes way at the first write.
    pub fn at(home: &Home, path: &Path) -> Result<Self, Error> {
        let existing = path
            .is_file()
            .then(|| files::read(path, MAX_SAVE_MEGABYTES))
            .transpose()?;
        let foreign = |_| {
            Error::in_file(
                path,
                "it exists and is not a saved game, so it will not be overwritten",
            )
        };
        let inherited = existing
            .as_deref()
            .filter(|bytes| !bytes.is_empty())
            .map(Record::parse)
            .transpose()
            .map_err(foreign)?;
        Ok(Self {
            home: home.clone(),
            path: path.to_owned(),
            seen: existing.as_deref().map(digest),
            inherited,
        })
    }

    /// Opens a saved game, to go on saving to the same file.
    pub fn open(registry: &Registry, path: &Path) -> Result<(Session, Self), Error> {
        let bytes = files::read(path, MAX_SAVE_MEGABYTES)?;
        let record = Record::parse(&bytes).map_err(|error| Error::in_file(path, error))?;
        let session =
            Session::restore(registry, &record).map_err(|error| Error::in_file(path, error))?;
        Ok((
            session,
            Self {
                home: registry.home().clone(),
                path: path.to_owned(),
                seen: Some(digest(&bytes)),
                inherited: None,
            },
        ))
    }

    /// Opens the unfinished game that was played last, if there is one.
    pub fn latest(registry: &Registry) -> Option<Result<(Session, Self), Error>> {
        let mut games = Self::list(registry.home(), false)
            .into_iter()
            .map(|path| Self::open(registry, &path));
        games.find(|opened| !opened.as_ref().is_ok_and(|(session, _)| session.is_over()))
    }

    /// The files of the finished or of the unfinished games, newest first.
    pub fn list(home: &Home, finished: bool) -> Vec<PathBuf> {
        let folder = if finished {
            finished_folder(home)
        } else {
            home.saves()
        };
        let follow = |link: PathBuf| {
            String::from_utf8(files::read(&link, 1).ok()?)
                .ok()
                .map(PathBuf::from)
        };
        let paths = files::list(&folder, "json")
            .into_iter()
            .chain(files::list(&folder, "link").into_iter().filter_map(follow));
        let mut dated: Vec<_> = paths
            .filter_map(|path| Some((path.metadata().ok()?.modified().ok()?, path)))
            .collect();
        dated.sort_by(|a, b| b.cmp(a));
        dated.into_iter().map(|(_, path)| path).collect()
    }

    /// Where the game is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Saves the game, or leaves the old file whole. If something else has changed the file meanwhile, this game moves
    /// to a new one, and the returned sentence says so.
    pub fn write(&mut self, session: &Session) -> Result<Option<String>, Error> {
        let record = session.record();
        let (text, displaced) = (record.write(), self.make_way(&record)?);
        self.inherited = None;
        let found = files::read(&self.path, MAX_SAVE_MEGABYTES)
            .ok()
            .as_deref()
            .map(digest);
        if found == Some(digest(text.as_bytes())) {
            self.seen = found;
            return Ok(None);
        }
        let contested = (found.is_some() && found != self.seen).then(|| {
            let taken = std::mem::replace(self, Self::automatic(&self.home, session));
            format!(
                "Another game has changed {}, so this one has a new file.",
                shown(&taken.path)
            )
        });
        let folders = [self.home.saves(), finished_folder(&self.home)];
        let (folder, other) = (
            &folders[usize::from(session.is_over())],
            &folders[usize::from(!session.is_over())],
        );
        if self.path.parent() == Some(other) {
            let moved = folder.join(self.path.file_name().unwrap_or_default());
            files::write(&moved, text.as_bytes())?;
            // At worst an older copy is left behind.
            let _ = fs::remove_file(std::mem::replace(&mut self.path, moved));
        } else {
            files::write(&self.path, text.as_bytes())?;
            self.link(folder, other);
        }
        self.seen = Some(digest(text.as_bytes()));
        Ok(contested.or(displaced))
    }

    /// Keeps another unfinished game that the file held among the automatic saves, and says so.
    fn make_way(&self, new: &Record) -> Result<Option<String>, Error> {
        let is_at_stake = |old: &&Record| {
            let goes_on =
                old.seed == new.seed && old.rules == new.rules && new.turns.starts_with(&old.turns);
            (old.draw.is_some() || old.manual_draws) && !old.turns.is_empty() && !goes_on
        };
        let Some(text) = self
            .inherited
            .as_ref()
            .filter(is_at_stake)
            .map(Record::write)
        else {
            return Ok(None);
        };
        let copy = self
            .home
            .saves()
            .join(format!("{:016x}.json", digest(text.as_bytes())));
        files::write(&copy, text.as_bytes())?;
        // With its own date, it does not pass for the game that was played last.
        let _ = self.path.metadata().and_then(|old| {
            fs::File::options()
                .write(true)
                .open(&copy)?
                .set_modified(old.modified()?)
        });
        Ok(Some(format!(
            "The unfinished game that was in {} is now in {}.",
            shown(&self.path),
            shown(&copy)
        )))
    }

    /// Gives way to another file that now holds the same game. An automatic save is deleted; the user's own stays.
    pub fn supersede(self, successor: &Self) {
        let same = self.path.canonicalize().ok() == successor.path.canonicalize().ok();
        if self.path.starts_with(self.home.saves()) && !same {
            let _ = fs::remove_file(self.path);
        }
    }

    /// Lists a game that is kept elsewhere in `folder`, and no longer in `other`. The game itself is safe already, so
    /// a failure here is not worth a message.
    fn link(&self, folder: &Path, other: &Path) {
        let Ok(whole) = self.path.canonicalize() else {
            return;
        };
        if self
            .home
            .saves()
            .canonicalize()
            .is_ok_and(|saves| whole.starts_with(saves))
        {
            return;
        }
        let target = whole.to_string_lossy();
        let name = format!("{:016x}.link", digest(target.as_bytes()));
        if !folder.join(&name).exists() {
            let _ = files::write(&folder.join(&name), target.as_bytes());
            let _ = fs::remove_file(other.join(name));
        }
    }
}

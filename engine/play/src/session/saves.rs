//! Keeping games.
//!
//! `saves/` holds the unfinished games and `saves/finished/` the others, so that finding the game to go on
//! with takes no longer as the years pass. A game that the user keeps elsewhere has a `.link` file there
//! with its path.

use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::path::{Path, PathBuf};

use raceboard_core::record::Record;

use super::game::Session;
use crate::error::{Error, shown};
use crate::rules::Registry;
use crate::storage::{Home, seconds};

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
    /// The finished game that the file holds, which never changes.
    finished: Option<u64>,
}

fn digest(bytes: &[u8]) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(bytes)
}

fn folder(home: &Home, finished: bool) -> PathBuf {
    if finished {
        home.saves().join("finished")
    } else {
        home.saves()
    }
}

/// The name of the link to a file that is kept elsewhere, from its whole path.
fn link_name(whole: &Path) -> String {
    format!("{:016x}.link", digest(whole.to_string_lossy().as_bytes()))
}

impl SaveFile {
    fn new(home: &Home, path: PathBuf) -> Self {
        Self {
            home: home.clone(),
            path,
            seen: None,
            inherited: None,
            finished: None,
        }
    }

    /// A new file among the automatic saves.
    pub fn automatic(home: &Home, session: &Session) -> Self {
        let name = format!(
            "{}-{:08x}.json",
            session.rules().game().name,
            rand::random::<u32>()
        );
        Self::new(home, home.saves().join(name))
    }

    /// A file of the user's choice. If it exists it must be a saved game, which makes way at the first write.
    pub fn at(home: &Home, path: &Path) -> Result<Self, Error> {
        let mut file = Self::new(home, path.to_owned());
        if home.store().is_file(path) {
            let bytes = home.store().read(path, MAX_SAVE_MEGABYTES)?;
            let foreign = |_| {
                Error::in_file(
                    path,
                    "it exists and is not a saved game, so it will not be overwritten",
                )
            };
            file.seen = Some(digest(&bytes));
            if !bytes.is_empty() {
                file.inherited = Some(Record::parse(&bytes).map_err(foreign)?);
            }
        }
        Ok(file)
    }

    /// Opens a saved game, to go on saving to the same file.
    pub fn open(registry: &Registry, path: &Path) -> Result<(Session, Self), Error> {
        let bytes = registry.home().store().read(path, MAX_SAVE_MEGABYTES)?;
        let record = Record::parse(&bytes).map_err(|error| Error::in_file(path, error))?;
        let session =
            Session::restore(registry, &record).map_err(|error| Error::in_file(path, error))?;
        let mut file = Self::new(registry.home(), path.to_owned());
        file.seen = Some(digest(&bytes));
        file.finished = session
            .is_over()
            .then(|| digest(session.record().write().as_bytes()));
        Ok((session, file))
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
        let store = home.store();
        let folder = folder(home, finished);
        let follow = |link: PathBuf| {
            String::from_utf8(store.read(&link, 1).ok()?)
                .ok()
                .map(PathBuf::from)
        };
        let mut paths = store.list(&folder, "json");
        paths.extend(store.list(&folder, "link").into_iter().filter_map(follow));
        newest_first(home, paths)
    }

    /// The files of the `most` newest unfinished games and as many finished ones, together newest first.
    #[doc(hidden)]
    pub fn recent(home: &Home, most: usize) -> Vec<PathBuf> {
        let newest = |finished| Self::list(home, finished).into_iter().take(most);
        newest_first(home, newest(false).chain(newest(true)).collect())
    }

    /// The automatic save whose file has this name, be it finished or not.
    #[doc(hidden)]
    pub fn named(home: &Home, name: &str) -> Option<PathBuf> {
        let mut paths = [false, true]
            .into_iter()
            .flat_map(|finished| Self::list(home, finished));
        paths.find(|path| path.file_stem().is_some_and(|stem| stem == name))
    }

    /// Where the game is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// When the game was last played, in seconds since 1970, unless it has yet to be saved.
    #[doc(hidden)]
    pub fn date(&self) -> Option<u64> {
        self.home.store().modified(&self.path).map(seconds)
    }

    /// Names the game that this file holds, finished or not. The file keeps its date.
    #[doc(hidden)]
    pub fn set_title(&mut self, session: &mut Session, title: &str) -> Result<(), Error> {
        let mut named = session.clone();
        named.set_title(title)?;
        let home = self.home.clone();
        let date = home.store().modified(&self.path);
        let mut file = Self {
            finished: None,
            ..self.clone()
        };
        file.write(&named)?;
        if let Some(date) = date {
            let _ = home.store().set_modified(&file.path, date);
        }
        *self = file;
        *session = named;
        Ok(())
    }

    /// Deletes an automatic save, and says whether it did. A file that the user keeps elsewhere only
    /// leaves the list.
    #[doc(hidden)]
    pub fn delete(home: &Home, path: &Path) -> Result<bool, Error> {
        let store = home.store();
        let whole = store.canonical(path);
        if whole.starts_with(store.canonical(&home.saves())) {
            return store
                .remove(path)
                .map(|()| true)
                .map_err(Error::writing(path));
        }
        for finished in [false, true] {
            let link = folder(home, finished).join(link_name(&whole));
            if store.exists(&link) {
                store.remove(&link).map_err(Error::writing(&link))?;
            }
        }
        Ok(false)
    }

    /// Saves the game, or leaves the old file whole. If the file holds a finished game, or something else has
    /// changed it meanwhile, this game moves to a new one, and the returned sentence says so.
    pub fn write(&mut self, session: &Session) -> Result<Option<String>, Error> {
        let home = self.home.clone();
        let store = home.store();
        let record = session.record();
        let text = record.write();
        let written = Some(digest(text.as_bytes()));
        if self.finished == written {
            return Ok(None);
        }
        let _lock = store.lock(&home.saves());
        let mut news = self.make_way(&record)?;
        self.inherited = None;
        let found = store
            .read(&self.path, MAX_SAVE_MEGABYTES)
            .ok()
            .as_deref()
            .map(digest);
        if found != written {
            if self.finished.is_some() {
                news =
                    Some("The finished game is kept as it was, and this is a new one.".to_owned());
                *self = Self::automatic(&home, session);
            } else if found.is_some() && found != self.seen {
                news = Some(format!(
                    "Another game has changed {}, so this one has a new file.",
                    shown(&self.path)
                ));
                *self = Self::automatic(&home, session);
            }
            store.write(&self.path, text.as_bytes())?;
            self.file_under(session.is_over());
        }
        self.seen = written;
        self.finished = written.filter(|_| session.is_over());
        Ok(news)
    }

    /// Keeps another game that the file held among the automatic saves, and says so.
    fn make_way(&self, new: &Record) -> Result<Option<String>, Error> {
        let Some(old) = &self.inherited else {
            return Ok(None);
        };
        let goes_on = old.seed == new.seed
            && old.rules == new.rules
            && old.start == new.start
            && new.turns.starts_with(&old.turns);
        if old.turns.is_empty() || goes_on {
            return Ok(None);
        }
        let store = self.home.store();
        let text = old.write();
        let was_waiting = old.draw.is_some() || old.manual_draws;
        let copy =
            folder(&self.home, !was_waiting).join(format!("{:016x}.json", digest(text.as_bytes())));
        store.write(&copy, text.as_bytes())?;
        // With its own date, it does not pass for the game that was played last.
        if let Some(date) = store.modified(&self.path) {
            let _ = store.set_modified(&copy, date);
        }
        Ok(Some(format!(
            "The game that was in {} is now in {}.",
            shown(&self.path),
            shown(&copy)
        )))
    }

    /// Gives way to another file that now holds the same game. An automatic save is deleted; the user's own stays.
    pub fn supersede(self, successor: &Self) {
        let store = self.home.store();
        let same = store.canonical(&self.path) == store.canonical(&successor.path);
        if self.path.starts_with(self.home.saves()) && !same {
            let _ = store.remove(&self.path);
        }
    }

    /// Lists the game among the finished ones or among the others: an automatic save by moving it, and any
    /// other by a link. The game itself is safe already, so a failure here is not worth a message.
    fn file_under(&mut self, finished: bool) {
        let store = self.home.store();
        let right = folder(&self.home, finished);
        let wrong = folder(&self.home, !finished);
        let whole = store.canonical(&self.path);
        if whole.parent() == Some(&store.canonical(&wrong)) {
            let moved = right.join(whole.file_name().unwrap_or_default());
            if !store.exists(&moved) && store.rename(&whole, &moved).is_ok() {
                self.path = moved;
            }
        } else if !whole.starts_with(store.canonical(&self.home.saves())) {
            let target = whole.to_string_lossy();
            let name = link_name(&whole);
            if !store.exists(&right.join(&name)) {
                let _ = store.write(&right.join(&name), target.as_bytes());
                let _ = store.remove(&wrong.join(name));
            }
        }
    }
}

fn newest_first(home: &Home, paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let dated = |path: PathBuf| Some((home.store().modified(&path)?, path));
    let mut files: Vec<_> = paths.into_iter().filter_map(dated).collect();
    files.sort_by(|a, b| b.cmp(a));
    files.into_iter().map(|(_, path)| path).collect()
}

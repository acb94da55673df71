//! Keeping games.
//!
//! `saves/` holds the unfinished games and `saves/finished/` the others, so that finding the game to go on
//! with takes no longer as the years pass. `saves/fresh/` holds the last few that nobody has moved in, which are not
//! listed. A game that the user keeps elsewhere has a `.link` file there with its path.

use std::path::{Path, PathBuf};

use raceboard_core::record::Record;
use sha2::{Digest, Sha256};

use super::game::Session;
use crate::error::{Error, shown};
use crate::rules::Registry;
use crate::storage::Home;

const MAX_SAVE_MEGABYTES: u64 = 16;
/// So many games that nobody has moved in are kept, so that a reload finds the same draw on the table.
const MOST_FRESH: usize = 8;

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

/// The same in every release, since files are named by it.
fn digest(bytes: &[u8]) -> u64 {
    let hash = Sha256::digest(bytes);
    u64::from_be_bytes(std::array::from_fn(|index| hash[index]))
}

/// The folders of saves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Shelf {
    Fresh,
    Unfinished,
    Finished,
}

impl Shelf {
    const ALL: [Self; 3] = [Self::Fresh, Self::Unfinished, Self::Finished];

    fn of(session: &Session) -> Self {
        match session {
            _ if session.is_over() => Self::Finished,
            _ if session.is_untouched() => Self::Fresh,
            _ => Self::Unfinished,
        }
    }

    fn folder(self, home: &Home) -> PathBuf {
        match self {
            Self::Fresh => home.saves().join("fresh"),
            Self::Unfinished => home.saves(),
            Self::Finished => home.saves().join("finished"),
        }
    }

    /// Its games, wherever they are kept.
    fn paths(self, home: &Home) -> Vec<PathBuf> {
        let store = home.store();
        let folder = self.folder(home);
        let follow = |link: PathBuf| {
            String::from_utf8(store.read(&link, 1).ok()?)
                .ok()
                .map(PathBuf::from)
        };
        let mut paths = store.list(&folder, "json");
        paths.extend(store.list(&folder, "link").into_iter().filter_map(follow));
        paths
    }
}

/// The name of the link to a file that is kept elsewhere, from its whole path.
fn link_name(whole: &Path) -> String {
    format!("{:016x}.link", digest(whole.to_string_lossy().as_bytes()))
}

/// Removes the links to a file. They are found by what they hold, since releases have named them in different ways.
fn unlink(home: &Home, whole: &Path) -> Result<(), Error> {
    let store = home.store();
    let links = Shelf::ALL
        .into_iter()
        .flat_map(|shelf| store.list(&shelf.folder(home), "link"));
    let leads_there = |link: &PathBuf| {
        store
            .read(link, 1)
            .is_ok_and(|held| held == whole.to_string_lossy().as_bytes())
    };
    links
        .filter(leads_there)
        .try_for_each(|link| store.remove(&link).map_err(Error::writing(&link)))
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
        Self::new(home, Shelf::of(session).folder(home).join(name))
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
        let store = registry.home().store();
        let bytes = store.read(path, store.largest_save())?;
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

    /// Opens the unfinished game that was played last, or else one that nobody has moved in yet.
    pub fn latest(registry: &Registry) -> Option<Result<(Session, Self), Error>> {
        let home = registry.home();
        Self::to_continue(registry).or_else(|| {
            let paths = [Shelf::Fresh.paths(home), Shelf::Unfinished.paths(home)].concat();
            Self::first(registry, paths, |session| !session.is_over())
        })
    }

    /// Opens the unfinished game that was played last, if there is one and its file is at hand.
    pub fn to_continue(registry: &Registry) -> Option<Result<(Session, Self), Error>> {
        let paths = Shelf::Unfinished.paths(registry.home());
        Self::first(registry, paths, |session| {
            Shelf::of(session) == Shelf::Unfinished
        })
    }

    /// The newest of some games that is `wanted`, or that cannot be opened.
    fn first(
        registry: &Registry,
        paths: Vec<PathBuf>,
        wanted: impl Fn(&Session) -> bool,
    ) -> Option<Result<(Session, Self), Error>> {
        let home = registry.home();
        let at_hand = newest_first(home, paths)
            .into_iter()
            .take_while(|path| home.is_at_hand(path));
        let mut games = at_hand.map(|path| Self::open(registry, &path));
        games.find(|opened| opened.as_ref().map_or(true, |(session, _)| wanted(session)))
    }

    /// The files of the finished or of the unfinished games, newest first.
    pub fn list(home: &Home, finished: bool) -> Vec<PathBuf> {
        let shelf = if finished {
            Shelf::Finished
        } else {
            Shelf::Unfinished
        };
        newest_first(home, shelf.paths(home))
    }

    /// Both together.
    pub fn all(home: &Home) -> Vec<PathBuf> {
        newest_first(
            home,
            [Shelf::Unfinished.paths(home), Shelf::Finished.paths(home)].concat(),
        )
    }

    /// The automatic save whose file has this name, on whichever shelf.
    pub fn named(home: &Home, name: &str) -> Option<PathBuf> {
        let mut paths = Shelf::ALL.into_iter().flat_map(|shelf| shelf.paths(home));
        paths.find(|path| path.file_stem().is_some_and(|stem| stem == name))
    }

    /// What a file holds, unchecked.
    pub fn read(home: &Home, path: &Path) -> Result<Vec<u8>, Error> {
        home.store().read(path, MAX_SAVE_MEGABYTES)
    }

    /// Where the game is saved.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Names the game that this file holds, finished or not. The file keeps its date.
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
    pub fn delete(home: &Home, path: &Path) -> Result<bool, Error> {
        let store = home.store();
        let whole = store.canonical(path);
        if whole.starts_with(store.canonical(&home.saves())) {
            return store
                .remove(path)
                .map(|()| true)
                .map_err(Error::writing(path));
        }
        unlink(home, &whole).map(|()| false)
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
            self.file_under(session);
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
        let shelf = if was_waiting {
            Shelf::Unfinished
        } else {
            Shelf::Finished
        };
        let copy = shelf
            .folder(&self.home)
            .join(format!("{:016x}.json", digest(text.as_bytes())));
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

    /// Puts the game on its shelf: an automatic save by moving it, and any other by a link. The game itself is safe
    /// already, so a failure here is not worth a message.
    fn file_under(&mut self, session: &Session) {
        let home = self.home.clone();
        let store = home.store();
        let shelf = Shelf::of(session);
        let right = shelf.folder(&home);
        let mut wrong = Shelf::ALL
            .into_iter()
            .filter(|&other| other != shelf)
            .map(|other| other.folder(&home));
        let whole = store.canonical(&self.path);
        if !whole.starts_with(store.canonical(&home.saves())) {
            let name = link_name(&whole);
            if !store.exists(&right.join(&name)) {
                let _ = unlink(&home, &whole);
                let _ = store.write(&right.join(&name), whole.to_string_lossy().as_bytes());
            }
        } else if wrong.any(|folder| whole.parent() == Some(&store.canonical(&folder))) {
            let moved = Some(right.join(whole.file_name().unwrap_or_default()))
                .filter(|moved| !store.exists(moved))
                .unwrap_or_else(|| Self::automatic(&home, session).path);
            if store.rename(&whole, &moved).is_ok() {
                self.path = moved;
            }
        }
        if shelf == Shelf::Fresh {
            let fresh = [store.list(&right, "json"), store.list(&right, "link")].concat();
            for stale in newest_first(&home, fresh).iter().skip(MOST_FRESH) {
                let _ = store.remove(stale);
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

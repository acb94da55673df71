//! The saved games, as a list.

use std::cell::OnceCell;
use std::path::PathBuf;

use raceboard_play::{Error, Registry, SaveFile, Session};

/// A saved game, or a file that should be one. It is opened only once it is looked at, since there may be thousands.
#[derive(Debug)]
pub struct SavedGame {
    /// Its file.
    pub path: PathBuf,
    registry: Registry,
    opened: OnceCell<Result<(Session, SaveFile), Error>>,
}

impl SavedGame {
    /// Every game, newest first.
    pub fn list(registry: &Registry) -> Vec<Self> {
        let paths = SaveFile::all(registry.home()).into_iter();
        paths.map(|path| Self::at(registry, path)).collect()
    }

    /// The game in a file.
    pub fn at(registry: &Registry, path: PathBuf) -> Self {
        Self {
            path,
            registry: registry.clone(),
            opened: OnceCell::new(),
        }
    }

    /// The game, or why it cannot be opened.
    pub fn opened(&self) -> Result<&(Session, SaveFile), &Error> {
        self.opened
            .get_or_init(|| SaveFile::open(&self.registry, &self.path))
            .as_ref()
    }

    /// The game in one line, as one of the functions of [`summary`](crate::words::summary) words it.
    pub fn summary(&self, words: fn(&Session) -> String) -> String {
        match self.opened() {
            Ok((session, _)) => words(session),
            Err(_) => "A file that cannot be opened".to_owned(),
        }
    }

    /// When it was last played, in seconds since 1970.
    pub fn date(&self) -> Option<u64> {
        self.registry.home().date_of(&self.path)
    }

    /// Gives it a name, or with no text takes its name away.
    pub fn rename(&mut self, title: &str) -> Result<(), Error> {
        let (mut session, mut file) = SaveFile::open(&self.registry, &self.path)?;
        file.set_title(&mut session, title)?;
        *self = Self::at(&self.registry, file.path().to_owned());
        Ok(())
    }

    /// Deletes it, and says what has been done.
    pub fn delete(&self) -> Result<&'static str, Error> {
        Ok(match SaveFile::delete(self.registry.home(), &self.path)? {
            true => "The game is deleted.",
            false => "The game is no longer listed. Its file is your own, and stays where it is.",
        })
    }
}

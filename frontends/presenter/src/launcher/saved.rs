//! The saved games, as a list.

use std::path::PathBuf;

use raceboard_play::{Error, Registry, SaveFile, Session};

use super::summary::summary;

/// A saved game, or a file that should be one.
#[derive(Debug)]
pub struct SavedGame {
    /// Its file.
    pub path: PathBuf,
    /// The game, or why it cannot be opened.
    pub opened: Result<(Session, SaveFile), Error>,
}

impl SavedGame {
    /// How many of the newest games are listed: so many unfinished, and so many finished.
    pub const MOST_LISTED: usize = 20;

    /// The newest games, newest first.
    pub fn list(registry: &Registry) -> Vec<Self> {
        let open = |path: PathBuf| Self {
            opened: SaveFile::open(registry, &path),
            path,
        };
        let paths = SaveFile::recent(registry.home(), Self::MOST_LISTED);
        paths.into_iter().map(open).collect()
    }

    /// The game in one line.
    pub fn summary(&self) -> String {
        match &self.opened {
            Ok((session, _)) => summary(session),
            Err(_) => "A file that cannot be opened".to_owned(),
        }
    }

    /// When it was last played, in seconds since 1970.
    pub fn date(&self) -> Option<u64> {
        self.opened.as_ref().ok()?.1.date()
    }

    /// Gives it a name, or with no text takes its name away.
    pub fn rename(&mut self, title: &str) -> Result<(), Error> {
        let (session, file) = self
            .opened
            .as_mut()
            .map_err(|error| Error::Input(error.to_string()))?;
        file.set_title(session, title)?;
        self.path = file.path().to_owned();
        Ok(())
    }

    /// Deletes it, and says what has been done.
    pub fn delete(&self, registry: &Registry) -> Result<&'static str, Error> {
        Ok(match SaveFile::delete(registry.home(), &self.path)? {
            true => "The game is deleted.",
            false => "The game is no longer listed. Its file is your own, and stays where it is.",
        })
    }
}

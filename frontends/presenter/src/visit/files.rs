//! Files that come from the browser's store, from the user, or go to the user.

use raceboard_core::json;
use raceboard_core::record::Record;
use raceboard_core::text::quote;
use raceboard_play::{Error, SaveFile, Session};

use super::messages::{Download, StoredFile};
use super::{Stage, Visit};
use crate::launcher::SavedGame;
use crate::profile::Profile;

impl Visit {
    pub(super) fn take_files(&mut self, files: Vec<StoredFile>) -> Result<(), Error> {
        let mut taken = Ok(());
        for file in files {
            taken = taken.and(self.mirror.put(&file.into()));
        }
        self.profile = Profile::load(self.registry.home());
        taken
    }

    /// Opens a saved game, or sets up a game of a variant or a game file. Either is kept from now on.
    pub(super) fn import(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let in_file = |error: &dyn std::fmt::Display| {
            Error::Input(format!("{} cannot be opened: {error}", quote(name)))
        };
        let file = json::parse(bytes).map_err(|error| in_file(&error))?;
        if file.get("format").is_none() {
            let rules = self.registry.install(name, bytes)?;
            self.leave()?;
            return self.set_up(rules.id());
        }
        let record = Record::parse(bytes).map_err(|error| in_file(&error))?;
        let session = Session::restore(&self.registry, &record).map_err(|error| in_file(&error))?;
        self.leave()?;
        self.begin(session);
        Ok(())
    }

    pub(super) fn download(&mut self, save: Option<&str>) -> Result<(), Error> {
        let session = match (save, &self.stage) {
            (Some(name), _) => self.saved_game(name)?.opened?.0,
            (None, Stage::Game(sitting)) => sitting.presenter.session().clone(),
            (None, _) => return Ok(()),
        };
        let plain = |letter: char| {
            if letter.is_alphanumeric() {
                letter
            } else {
                '-'
            }
        };
        let name = session
            .title()
            .map_or_else(|| session.rules().family(), String::from);
        self.outbox.download = Some(Download {
            name: format!("{}.json", String::from_iter(name.chars().map(plain))),
            text: session.record().write(),
        });
        Ok(())
    }

    pub(super) fn saved_game(&self, name: &str) -> Result<SavedGame, Error> {
        let missing =
            || Error::Input("that game is not among those that this browser has saved".to_owned());
        let path = SaveFile::named(self.registry.home(), name).ok_or_else(missing)?;
        Ok(SavedGame {
            opened: SaveFile::open(&self.registry, &path),
            path,
        })
    }
}

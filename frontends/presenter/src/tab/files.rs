//! Files that come from the browser's store, from the user, or go to the user.

use std::path::PathBuf;

use raceboard_core::json;
use raceboard_core::record::Record;
use raceboard_core::text::quote;
use raceboard_play::{Error, SaveFile, Session};

use super::messages::{Download, ListedFile, Request, StoredFile};
use super::{BrowserTab, Stage};
use crate::launcher::Command;
use crate::profile::Profile;

impl BrowserTab {
    pub(super) fn take_files(&mut self, files: Vec<StoredFile>) -> Result<(), Error> {
        let mut taken = Ok(());
        for file in files {
            taken = taken.and(self.mirror.put(file.into()));
        }
        self.read_settings();
        taken.and(
            self.workshop
                .as_mut()
                .map_or(Ok(()), |open| open.follow_store()),
        )
    }

    /// Another tab may have changed them.
    pub(super) fn read_settings(&mut self) {
        self.launcher.profile = Profile::load(self.home());
    }

    pub(super) fn list_files(&self, listed: &[ListedFile]) -> Result<(), Error> {
        listed
            .iter()
            .try_for_each(|ListedFile(name, modified)| self.mirror.list(name, *modified))
    }

    /// Whether the game in view, if there is one, can read its save and its weights. What it cannot is sent for.
    pub(super) fn has_game_at_hand(&self) -> bool {
        let Stage::Game(sitting) = &self.stage else {
            return true;
        };
        let presenter = &sitting.presenter;
        let has_save = presenter
            .path()
            .is_none_or(|path| self.home().is_at_hand(path));
        presenter.session().rules().has_weights_at_hand() && has_save
    }

    /// The same for all that a request will read.
    pub(super) fn has_files_for(&self, request: &Request) -> bool {
        let home = self.home();
        let save = match request {
            Request::Show(route) => route.strip_prefix("game/"),
            Request::Download(save) => save.as_deref(),
            Request::Rename { save, .. } => Some(save.as_str()),
            _ => None,
        };
        let has_save = save
            .and_then(|name| SaveFile::named(home, name))
            .is_none_or(|path| home.is_at_hand(&path));
        let reads_records =
            matches!(request, Request::Show(route) if route == "practice" || route == "history");
        has_save
            && (!reads_records || home.has_records_at_hand())
            && self.has_game_at_hand()
            && !self.mirror.is_waiting()
    }

    /// Opens a saved game, or sets up a game of a variant or a game file. Either is kept from now on.
    pub(super) fn import(&mut self, name: &str, bytes: &[u8]) -> Result<(), Error> {
        let in_file = |error: &dyn std::fmt::Display| {
            Error::Input(format!("{} cannot be opened: {error}", quote(name)))
        };
        if bytes.len() as u64 > self.largest_save << 20 {
            return Err(in_file(&format!("the limit is {} MB", self.largest_save)));
        }
        let what = "a saved game, a variant or a game file";
        let file = json::parse_file(bytes, what);
        // In the workshop, a file with a mistake is opened to be mended.
        let is_save_or_variant =
            |file: &serde_json::Value| file.get("format").or(file.get("extends")).is_some();
        if matches!(self.stage, Stage::Shelf(_) | Stage::Workshop)
            && !file.as_ref().is_ok_and(is_save_or_variant)
        {
            return self.begin_draft(&json::decode(bytes).map_err(|error| in_file(&error))?);
        }
        let file = file.map_err(|error| in_file(&error))?;
        if file.get("format").is_none() {
            let rules = self.launcher.registry().install(name, bytes)?;
            self.outbox.notices.extend(rules.clash());
            self.leave()?;
            return self.command(Command::SetUp(rules));
        }
        let record = Record::parse(bytes).map_err(|error| in_file(&error))?;
        let session =
            Session::restore(self.launcher.registry(), &record).map_err(|error| in_file(&error))?;
        self.leave()?;
        self.present(self.launcher.begin(session))
    }

    pub(super) fn download(&mut self, save: Option<&str>) -> Result<(), Error> {
        let session = match (save, &self.stage) {
            (Some(name), _) => {
                match SaveFile::open(self.launcher.registry(), &self.save_named(name)?) {
                    Ok((session, _)) => session,
                    // What cannot be opened here is its owner's all the same.
                    Err(_) => {
                        let bytes = SaveFile::read(self.home(), &self.save_named(name)?)?;
                        self.outbox.download = Some(Download {
                            name: format!("{name}.json"),
                            text: String::from_utf8_lossy(&bytes).into_owned(),
                        });
                        return Ok(());
                    }
                }
            }
            (None, Stage::Game(sitting)) => sitting.presenter.session().clone(),
            (None, _) => return Ok(()),
        };
        let name = session
            .title()
            .map_or_else(|| session.rules().family(), String::from);
        self.outbox.download = Some(Download::new(&name, session.record().write()));
        Ok(())
    }

    pub(super) fn save_named(&self, name: &str) -> Result<PathBuf, Error> {
        let missing = "that game is not among those that this browser has saved";
        SaveFile::named(self.home(), name).ok_or_else(|| Error::Input(missing.to_owned()))
    }
}

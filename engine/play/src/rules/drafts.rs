//! Game files that are still being made. Each is kept as its text, which need not be playable, nor even JSON.

use std::cmp::Reverse;
use std::path::{Path, PathBuf};

use raceboard_core::json;

use super::registry::{Registry, stem};
use super::rule_set::RuleSet;
use crate::error::Error;

const MOST_MEGABYTES: u64 = 1;
const LONGEST_ID: usize = 60;

impl Registry {
    fn draft_file(&self, id: &str) -> Result<PathBuf, Error> {
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_'".contains(letter);
        match (1..=LONGEST_ID).contains(&id.chars().count()) && id.chars().all(is_plain) {
            true => Ok(self.home.drafts().join(format!("{id}.json"))),
            false => Err(Error::input("no draft can have such a name")),
        }
    }

    /// The ids of the drafts, the latest first.
    pub fn drafts(&self) -> Vec<String> {
        let store = self.home.store();
        let mut files = store.list(&self.home.drafts(), "json");
        files.sort_by_key(|file| Reverse(store.modified(file)));
        files.iter().map(|file| stem(file)).collect()
    }

    /// The text of a draft, or else of the finished game with its id.
    pub fn draft(&self, id: &str) -> Result<String, Error> {
        let store = self.home.store();
        let places = [self.draft_file(id)?, self.finished_file(id)];
        let missing = || Error::input("that game is not among those that you have made here");
        let file = places
            .iter()
            .find(|file| store.exists(file))
            .ok_or_else(missing)?;
        Ok(json::decode(&store.read(file, MOST_MEGABYTES)?)?.into_owned())
    }

    fn finished_file(&self, id: &str) -> PathBuf {
        self.home.variants().join(format!("{id}.json"))
    }

    /// Keeps a draft.
    pub fn keep_draft(&self, id: &str, text: &str) -> Result<(), Error> {
        self.home
            .store()
            .write(&self.draft_file(id)?, text.as_bytes())
    }

    fn step_back_file(&self, id: &str) -> Result<PathBuf, Error> {
        Ok(self.draft_file(id)?.with_extension("undo"))
    }

    /// What a draft was before its last change, if that has been kept.
    pub fn step_back(&self, id: &str) -> Option<String> {
        let file = self.step_back_file(id).ok()?;
        String::from_utf8(self.home.store().read(&file, MOST_MEGABYTES).ok()?).ok()
    }

    /// Keeps that, so that a slip can still be undone after a reload.
    pub fn keep_step_back(&self, id: &str, text: Option<&str>) -> Result<(), Error> {
        let file = self.step_back_file(id)?;
        match text {
            Some(text) => self.home.store().write(&file, text.as_bytes()),
            None => self.delete_if_there(&file),
        }
    }

    /// Deletes a draft, if it is there.
    pub fn delete_draft(&self, id: &str) -> Result<(), Error> {
        self.keep_step_back(id, None)?;
        self.delete_if_there(&self.draft_file(id)?)
    }

    fn delete_if_there(&self, file: &Path) -> Result<(), Error> {
        match self.home.store().exists(file) {
            true => self.home.store().remove(file).map_err(Error::writing(file)),
            false => Ok(()),
        }
    }

    /// Puts a draft among the user's own games, in the place of the one that it was made from.
    pub fn finish_draft(&self, id: &str) -> Result<RuleSet, Error> {
        let file = self.finished_file(id);
        self.home.store().write(&file, self.draft(id)?.as_bytes())?;
        self.delete_draft(id)?;
        self.load(&file.to_string_lossy())
    }
}

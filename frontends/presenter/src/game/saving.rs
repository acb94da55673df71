//! Keeping the game in its file.

use std::path::Path;

use raceboard_play::{Error, SaveFile};

use super::Presenter;
use crate::autosave::{Autosave, Saved};
use crate::input::News;

impl Presenter {
    /// Saves now, unless nothing has changed.
    pub fn save(&mut self) -> Result<(), Error> {
        if let Some(autosave) = &mut self.autosave {
            self.news
                .extend(autosave.save(&self.session)?.map(News::Notice));
        }
        Ok(())
    }

    /// Saves to a file of the user's choice, now and from now on.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let Some(autosave) = &mut self.autosave else {
            return Err(Error::Input("there is no game here to save".to_owned()));
        };
        let mut chosen = Autosave::new(SaveFile::at(self.profile.home(), path)?);
        self.news
            .extend(chosen.save(&self.session)?.map(News::Notice));
        let before = std::mem::replace(autosave, chosen);
        before.file.supersede(&autosave.file);
        Ok(())
    }

    /// Where the game is saved, if it is one that is.
    pub fn path(&self) -> Option<&Path> {
        Some(self.autosave.as_ref()?.file.path())
    }

    /// Saves if it is time to. A failure is told once, not at every move.
    pub(super) fn save_if_due(&mut self) {
        let Some(autosave) = &self.autosave else {
            return;
        };
        let has_failed = autosave.state() == Saved::Failed;
        if autosave.is_due(&self.session, self.is_prompting())
            && let Err(error) = self.save()
            && !has_failed
        {
            self.news
                .push(News::Notice(format!("The game is not saved: {error}")));
        }
    }
}

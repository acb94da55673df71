//! What is kept of a game: its save, and at the end its place in the tally and the history.

use std::path::Path;

use raceboard_play::coach::History;
use raceboard_play::{Error, SaveFile, Watch};

use super::Presenter;
use crate::autosave::{Autosave, Saved};
use crate::context::Venue;
use crate::input::News;
use crate::job::Task;

impl Presenter {
    /// Saves now, unless nothing has changed.
    pub fn save(&mut self) -> Result<(), Error> {
        if let Venue::Saved(autosave) = &mut self.context.venue {
            let notice = autosave.save(&self.context.session)?;
            self.outbox.news.extend(notice.map(News::Notice));
        }
        Ok(())
    }

    /// Saves to a file of the user's choice, now and from now on.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let Venue::Saved(autosave) = &mut self.context.venue else {
            return Err(Error::Input("there is no game here to save".to_owned()));
        };
        let mut chosen = Autosave::new(SaveFile::at(self.context.profile.home(), path)?);
        let notice = chosen.save(&self.context.session)?;
        self.outbox.news.extend(notice.map(News::Notice));
        let before = std::mem::replace(&mut **autosave, chosen);
        before.file.supersede(&autosave.file);
        Ok(())
    }

    /// Where the game is saved, if it is one that is.
    pub fn path(&self) -> Option<&Path> {
        Some(self.context.autosave()?.file.path())
    }

    /// Saves if it is time to. A failure is told once, not at every move.
    pub(super) fn save_if_due(&mut self) {
        let Some(autosave) = self.context.autosave() else {
            return;
        };
        let has_failed = autosave.state() == Saved::Failed;
        if autosave.is_due(self.session(), self.is_prompting())
            && let Err(error) = self.save()
            && !has_failed
        {
            self.outbox
                .notice(format!("The game is not saved: {error}"));
        }
    }

    /// Keeps what is kept of a finished game, as soon as the history can be read.
    pub(super) fn keep_result(&mut self) {
        self.is_uncounted = !self.profile().home().has_records_at_hand();
        match self.context.venue {
            _ if self.is_uncounted => {}
            Venue::Room(_) => self.keep_room_game(),
            _ => self.count(),
        }
    }

    /// Saves and counts a room's finished game, unless that was done when the room was last entered.
    fn keep_room_game(&mut self) {
        let (session, home) = (self.session(), self.profile().home());
        if History::load(home).is_ok_and(|history| history.has(session)) {
            return;
        }
        if let Err(error) = SaveFile::automatic(home, session).write(session) {
            self.outbox
                .notice(format!("The game is not kept here: {error}"));
        }
        if self
            .context
            .guest()
            .is_some_and(|guest| guest.deputy.is_none())
        {
            self.count();
        }
    }

    /// Adds a finished game to the tally and the history.
    fn count(&mut self) {
        let session = &self.context.session;
        if !session.has_humans() || session.is_practice() {
            return;
        }
        let own = Vec::from_iter(
            session
                .spec()
                .seats()
                .filter(|&seat| self.context.is_at_hand(seat)),
        );
        let profile = &mut self.context.profile;
        profile.remember(|settings| settings.count(session, &own));
        match History::add(profile.home(), session, &own) {
            Ok(()) => self.mark(),
            Err(error) => self
                .outbox
                .notice(format!("The game is not in the history: {error}")),
        }
    }

    /// Has the game marked. Nothing cancels this job, since a rematch may begin at once.
    pub(super) fn mark(&mut self) {
        // This sends for them if need be, and no job begins before they have come.
        self.profile().home().has_records_at_hand();
        let task = Task::Mark(self.session().clone().into());
        self.outbox.jobs.push((task, Watch::default()));
    }
}

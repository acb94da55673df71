//! Where a tab is, as its address has it, so that a reload or the back button leads to the same place.

use std::path::Path;

use raceboard_play::{Error, RuleSet, SaveFile, Session, Ticket, fresh_seed};

use super::game::Sitting;
use super::set_up::SetUp;
use super::{BrowserTab, Stage};
use crate::game::Presenter;
use crate::launcher::practice_rules;
use crate::profile::Profile;
use crate::room::{Heard, ServerMessage};

/// What a route calls a saved game.
pub(super) fn save_name(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl BrowserTab {
    /// The route that leads to what is in view.
    pub fn route(&self) -> String {
        match &self.stage {
            Stage::Menu => String::new(),
            Stage::SetUp(set_up) => format!("new/{}", set_up.id),
            Stage::Saved(1) => "saved".to_owned(),
            Stage::Saved(page) => format!("saved/{page}"),
            Stage::History => "history".to_owned(),
            Stage::Entering(ticket) => ticket.link.clone(),
            Stage::Game(sitting) => match (&sitting.presenter.guest, sitting.presenter.path()) {
                (Some(guest), _) => guest.ticket.link.clone(),
                (None, Some(path)) => format!("game/{}", save_name(path)),
                (None, None) if sitting.presenter.is_practice() => "practice".to_owned(),
                (None, None) => {
                    format!("editor/{}", sitting.presenter.session().rules().recipe().0)
                }
            },
        }
    }

    /// Goes to a route. If that fails, the menu says why.
    pub(super) fn show(&mut self, route: &str) -> Result<(), Error> {
        self.leave()?;
        let pasted = route;
        let route = pasted.split('#').next().unwrap_or_default();
        let (kind, name) = route.split_once('/').unwrap_or((route, ""));
        match kind {
            "new" => self.set_up(name)?,
            "saved" => self.stage = Stage::Saved(name.parse().unwrap_or(1)),
            "history" => self.stage = Stage::History,
            "game" => self.resume(self.open_save(name)?),
            "editor" => self.edit(&self.registry.load(name)?)?,
            "practice" => {
                let rules = practice_rules(&self.registry, &self.profile.settings)?;
                let profile = self.profile.clone();
                self.present(Presenter::practice(
                    &self.registry,
                    (rules, false),
                    profile,
                    fresh_seed(),
                )?);
            }
            "rooms" if self.server.is_some() => {
                let ticket = Ticket::for_link(self.registry.home(), route, pasted, None)?;
                self.outbox
                    .asks
                    .push(Presenter::hello(&ticket, &self.profile, false));
                self.stage = Stage::Entering(ticket);
            }
            _ => {}
        }
        if !matches!(self.stage, Stage::Game(_)) {
            self.mirror.release();
        }
        Ok(())
    }

    /// Goes back to the menu. A game that cannot be saved is not left behind.
    pub(super) fn leave(&mut self) -> Result<(), Error> {
        if let Stage::Game(sitting) = &mut self.stage {
            sitting.presenter.save()?;
            self.outbox.jobs.extend(sitting.presenter.take_jobs());
            self.profile = Profile::load(self.registry.home());
        }
        self.stage = Stage::Menu;
        Ok(())
    }

    pub(super) fn set_up(&mut self, id: &str) -> Result<(), Error> {
        self.stage = Stage::SetUp(SetUp::new(&self.registry, id, &self.profile.settings)?.into());
        Ok(())
    }

    pub(super) fn edit(&mut self, rules: &RuleSet) -> Result<(), Error> {
        self.present(Presenter::editing(
            rules,
            (None, None),
            self.profile.clone(),
            fresh_seed(),
        )?);
        Ok(())
    }

    pub(super) fn begin(&mut self, session: Session) {
        let file = SaveFile::automatic(self.registry.home(), &session);
        self.resume((session, file));
    }

    fn resume(&mut self, (session, file): (Session, SaveFile)) {
        self.present(Presenter::new(session, file, self.profile.clone()));
    }

    fn present(&mut self, presenter: Presenter) {
        self.stage = Stage::Game(Sitting::new(presenter).into());
    }

    /// Takes in what the server says before there is a game to present.
    pub(super) fn hear_outside(&mut self, heard: Heard) -> Result<(), Error> {
        match (heard, &self.stage) {
            (Heard::Told(ServerMessage::Made { path }), _) => self.show(&path),
            (Heard::Told(ServerMessage::Game(snapshot)), Stage::Entering(ticket)) => {
                let link = format!(
                    "{}{}",
                    self.server.as_deref().unwrap_or_default(),
                    ticket.link
                );
                let entry = (ticket.clone(), link.as_str());
                self.stage = Stage::Menu;
                self.present(Presenter::in_room(
                    &self.registry,
                    entry,
                    *snapshot,
                    self.profile.clone(),
                )?);
                Ok(())
            }
            (Heard::Told(ServerMessage::Closed { why, try_again }), Stage::Entering(ticket)) => {
                if !try_again {
                    ticket.set_aside(self.registry.home())?;
                }
                self.stage = Stage::Menu;
                Err(Error::Input(why))
            }
            (
                Heard::Told(ServerMessage::Closed { why, .. } | ServerMessage::Refused { why }),
                _,
            ) => Err(Error::Input(why)),
            _ => Ok(()),
        }
    }
}

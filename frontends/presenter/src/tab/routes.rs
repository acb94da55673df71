//! Where a tab is, as its address has it, so that a reload or the back button leads to the same place.

use raceboard_play::{Error, Link, Ticket};

use super::game::Sitting;
use super::wording::save_name;
use super::{BrowserTab, Stage};
use crate::context::Venue;
use crate::launcher::{Command, Outcome, Screen};
use crate::presenter::Presenter;
use crate::room::{self, ClientMessage, Heard, ServerMessage, VERSION};

fn route_to(game: &Presenter) -> String {
    match game.venue() {
        Venue::Saved(autosave) => format!("game/{}", save_name(autosave.file.path())),
        Venue::Room(guest) => guest.ticket.link.clone(),
        Venue::Practice(_) => "practice".to_owned(),
        Venue::Editor => format!("editor/{}", game.session().rules().word()),
    }
}

impl BrowserTab {
    /// The route that leads to what is in view.
    pub fn route(&self) -> String {
        match (&self.stage, self.launcher.screen()) {
            (Stage::Game(sitting), _) => route_to(&sitting.presenter),
            (Stage::Entering(ticket), _) => ticket.link.clone(),
            (Stage::Shelf(_), _) => "workshop".to_owned(),
            (Stage::Workshop, _) => self.workshop_route().unwrap_or_default(),
            (_, Screen::Menu) => String::new(),
            (_, Screen::SetUp(set_up)) => format!("new/{}", set_up.house().base().id()),
            (_, Screen::Saved(_)) if self.saved_page == 1 => "saved".to_owned(),
            (_, Screen::Saved(_)) => format!("saved/{}", self.saved_page),
            (_, Screen::History(_)) => "history".to_owned(),
        }
    }

    pub(super) fn workshop_route(&self) -> Option<String> {
        Some(format!("workshop/{}", self.workshop.as_ref()?.id()))
    }

    /// Goes to a route. If that fails, the menu says why.
    pub(super) fn show(&mut self, pasted: &str) -> Result<(), Error> {
        self.leave()?;
        // What follows a room's address is a secret, and no part of its route.
        let room = pasted
            .split('#')
            .next()
            .map(Link::out_of_sentence)
            .filter(|route| route.starts_with("rooms/"));
        let route = room.unwrap_or(pasted);
        let (kind, name) = route.split_once('/').unwrap_or((route, ""));
        let registry = self.launcher.registry();
        let command = match kind {
            "new" => Command::SetUp(registry.load(name)?),
            "saved" => {
                self.saved_page = name.parse().unwrap_or(1);
                Command::Saved
            }
            "history" => Command::History,
            "workshop" => return self.show_workshop(name),
            "open" => Command::SetUp(self.open_link(name)?),
            "game" => Command::Open(self.save_named(name)?),
            "editor" => Command::Edit(registry.load(name)?),
            "practice" => Command::Practise,
            "rooms" if self.server.is_some() => {
                let ticket = Ticket::for_link(registry.home(), route, pasted, None)?;
                self.outbox
                    .messages
                    .push(room::hello(&ticket, &self.launcher.profile, false));
                self.stage = Stage::Entering(ticket);
                Command::Menu
            }
            _ => Command::Menu,
        };
        self.command(command)?;
        if !matches!(self.stage, Stage::Game(_)) {
            self.mirror.release();
        }
        Ok(())
    }

    /// Has the launcher carry out a command, and does what that leaves to do.
    pub(super) fn command(&mut self, command: Command) -> Result<(), Error> {
        match self.launcher.obey(command)? {
            Outcome::Done => {}
            Outcome::Said(text) => self.outbox.said.push(text.to_owned()),
            Outcome::Game(presenter) => self.present(*presenter)?,
            Outcome::Room(plan) => self.outbox.messages.push(ClientMessage::Make {
                version: VERSION,
                plan,
            }),
        }
        Ok(())
    }

    /// Goes back to the menu. A game that cannot be saved is not left behind.
    pub(super) fn leave(&mut self) -> Result<(), Error> {
        if let Stage::Game(sitting) = &mut self.stage {
            self.launcher.leave(&mut sitting.presenter)?;
            self.read_settings();
        }
        self.workshop
            .iter_mut()
            .for_each(|workshop| workshop.stop());
        (self.stage, self.is_trying) = (Stage::Launcher, false);
        self.launcher.obey(Command::Menu).map(drop)
    }

    pub(super) fn present(&mut self, presenter: Presenter) -> Result<(), Error> {
        self.leave()?;
        self.stage = Stage::Game(Sitting::new(presenter).into());
        Ok(())
    }

    /// Takes in what the server says before there is a game to present.
    pub(super) fn hear_outside(&mut self, heard: Heard) -> Result<(), Error> {
        let Heard::Told(message) = heard else {
            return Ok(());
        };
        match (message, &self.stage) {
            (ServerMessage::Made { path }, _) => self.show(&path),
            (ServerMessage::Game(snapshot), Stage::Entering(ticket)) => {
                let link = format!(
                    "{}{}",
                    self.server.as_deref().unwrap_or_default(),
                    ticket.link
                );
                let entered = self.launcher.enter_room(ticket.clone(), &link, *snapshot);
                self.stage = Stage::Launcher;
                self.present(entered?)
            }
            (ServerMessage::Closed { why, try_again }, Stage::Entering(ticket)) => {
                if !try_again {
                    ticket.set_aside(self.home())?;
                }
                self.stage = Stage::Launcher;
                Err(Error::Input(why))
            }
            (ServerMessage::Closed { why, .. } | ServerMessage::Refused { why }, _) => {
                Err(Error::Input(why))
            }
            _ => Ok(()),
        }
    }
}

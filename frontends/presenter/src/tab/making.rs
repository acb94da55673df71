//! What a tab does in the workshop, and with links that hold a game.

use raceboard_play::{
    Error, Link, Player, RuleSet, Seating, Session, Setup, file_text, fresh_seed,
};

use super::messages::Download;
use super::workshop::Order;
use super::{BrowserTab, Stage};
use crate::launcher::{Command, Screen};
use crate::room::Invitation;
use crate::workshop::{Workshop, copy_of};

/// A longer link makes a code too fine for a camera.
const LONGEST_CODE: usize = 1200;
const ONLY_HERE: &str = "This page runs only on this computer, so the link opens only here. To reach another, \
    download the game and send the file.";

impl BrowserTab {
    /// Opens the draft with an id, or with none the list of them. One that was open before keeps its earlier steps.
    pub(super) fn show_workshop(&mut self, id: &str) -> Result<(), Error> {
        self.stage = Stage::Shelf(0);
        if id.is_empty() {
            return Ok(());
        }
        if self.workshop.as_ref().is_none_or(|open| open.id() != id) {
            self.workshop = Some(Workshop::open(self.launcher.registry(), id)?.into());
        }
        self.stage = Stage::Workshop;
        Ok(())
    }

    pub(super) fn begin_draft(&mut self, text: &str) -> Result<(), Error> {
        let workshop = Workshop::begin(self.launcher.registry(), text)?;
        self.leave()?;
        (self.workshop, self.stage) = (Some(workshop.into()), Stage::Workshop);
        Ok(())
    }

    pub(super) fn carry_out(&mut self, order: Order) -> Result<(), Error> {
        let registry = self.launcher.registry();
        match (order, &mut self.stage, self.workshop.as_deref_mut()) {
            (Order::Size(size), Stage::Shelf(shown), _) => *shown = size,
            (Order::Begin(shape), &mut Stage::Shelf(size), _) => {
                self.begin_draft(&shape.file(size))?
            }
            (Order::Remake(id), ..) => self.remake(id.as_deref())?,
            (Order::Discard(id), Stage::Shelf(_), _) => {
                registry.delete_draft(&id)?;
                self.workshop.take_if(|open| open.id() == id);
            }
            (Order::Edit(edit), Stage::Workshop, Some(workshop)) => {
                self.outbox.notices.extend(workshop.edit(edit)?)
            }
            (Order::Judge, Stage::Workshop, Some(workshop)) => workshop.judge()?,
            (Order::Stop, _, Some(workshop)) => workshop.stop(),
            (Order::Try, Stage::Workshop, Some(workshop)) => {
                let session =
                    against_the_computer(workshop.rules()?, self.launcher.profile.usual_name())?;
                self.present(self.launcher.begin(session))?;
                self.is_trying = true;
            }
            (Order::Invite, Stage::Workshop, Some(workshop)) => {
                let rules = workshop.rules()?;
                self.command(Command::Invite(rules))?;
            }
            (Order::Download, Stage::Workshop, Some(workshop)) => {
                let draft = workshop.draft();
                self.outbox.download = Some(Download::new(&draft.title(), draft.text().to_owned()));
            }
            (Order::Finish, Stage::Workshop, Some(workshop)) => {
                workshop.draft().playable()?;
                let rules = registry.finish_draft(workshop.id())?;
                self.leave()?;
                self.outbox.notices.push(format!(
                    "{} is now among the games on the first screen.",
                    rules.game_title()
                ));
                self.command(Command::SetUp(rules))?;
            }
            // It was meant for a screen that has gone.
            _ => {}
        }
        Ok(())
    }

    /// The rules of the game, the set-up or the draft that is in view.
    fn rules_in_view(&self) -> Result<RuleSet, Error> {
        match (&self.stage, &self.workshop, self.launcher.screen()) {
            (Stage::Game(sitting), ..) => Ok(sitting.presenter.session().rules().clone()),
            (Stage::Workshop, Some(workshop), _) => workshop.draft().playable().cloned(),
            (_, _, Screen::SetUp(set_up)) => set_up.playable(),
            _ => Err(Error::Input("no game is in view".to_owned())),
        }
    }

    fn remake(&mut self, id: Option<&str>) -> Result<(), Error> {
        let rules = id.map_or_else(
            || self.rules_in_view(),
            |id| self.launcher.registry().load(id),
        )?;
        let missing = || {
            Error::Input(format!(
                "no game file has the rules of {}",
                rules.game_title()
            ))
        };
        self.begin_draft(&copy_of(&rules).ok_or_else(missing)?)?;
        if let Some(twin) = rules.game_file().filter(|_| !rules.is_described()) {
            let name = twin
                .get("name")
                .and_then(|name| name.as_str())
                .unwrap_or_default();
            let notice = format!("This copy has the rules of {}, {name}.", rules.game_title());
            self.outbox.notices.push(notice);
        }
        Ok(())
    }

    /// Makes the link of the rules in view, for the page at `site`.
    pub(super) fn share(&mut self, site: &str) -> Result<(), Error> {
        let mut invitation = Invitation::to(&self.rules_in_view()?.link()?.to(site));
        if invitation.link.len() > LONGEST_CODE {
            invitation.code.clear();
        }
        let warning = invitation.warning().map(|_| ONLY_HERE.to_owned());
        self.outbox.link = Some((invitation, warning));
        Ok(())
    }

    /// The rules of a link. They are kept among the user's own, unless every raceboard has them.
    pub(super) fn open_link(&self, payload: &str) -> Result<RuleSet, Error> {
        let (registry, link) = (self.launcher.registry(), Link::unpack(payload)?);
        let rules = registry.load(&link.to(""))?;
        let shipped = link.file()["extends"]
            .as_str()
            .map(|base| registry.load(base))
            .transpose()?;
        match shipped.filter(|base| base.options() == rules.options()) {
            Some(shipped) => Ok(shipped),
            None => registry.install(
                &format!("{}.json", rules.id()),
                file_text(link.file()).as_bytes(),
            ),
        }
    }
}

fn against_the_computer(rules: RuleSet, name: Option<String>) -> Result<Session, Error> {
    let computer = if rules.has_decisions() {
        Player::COMPUTER
    } else {
        Player::Random
    };
    let mut seats = vec![Seating::from(computer); rules.spec().sides.len()];
    seats[0] = Seating {
        name,
        ..Player::Human.into()
    };
    Session::new(rules, Setup::new(seats, fresh_seed()))
}

//! Following a game that a server owns.

use std::time::Duration;

use raceboard_core::text::printable;
use raceboard_play::coach::History;
use raceboard_play::{Audit, Error, Player, Registry, SaveFile, Session, Ticket};

use super::Presenter;
use crate::animation::Animation;
use crate::input::News;
use crate::launcher::summary;
use crate::profile::Profile;
use crate::room::guest::Guest;
use crate::room::{
    ClientMessage, Heard, Invitation, Presence, Roster, ServerMessage, Snapshot, VERSION, Wish,
};
use crate::words::{narrate, review};

/// With more moves than this waiting to be shown, they are played without being animated.
const MOST_BEHIND: usize = 12;
const BACKOFF: Duration = Duration::from_secs(1);

impl Presenter {
    /// What opens the way into a room with a ticket, for somebody who may only want to `watch`.
    pub fn hello(ticket: &Ticket, profile: &Profile, watch: bool) -> ClientMessage {
        let seats = profile.settings.last.iter().flat_map(|last| &last.seats);
        let usual = seats
            .filter(|seat| seat.player.is_human())
            .find_map(|seat| seat.name.clone());
        ClientMessage::Hello {
            version: VERSION,
            token: ticket.token.clone(),
            name: ticket.name.clone().or(usual),
            // A private link that holds no seat must not take an open one, under a secret that others may have seen.
            watch: watch || ticket.is_carried,
        }
    }

    /// Presents the game of the room at a `link`, from the server's answer to [`hello`](Self::hello).
    pub fn in_room(
        registry: &Registry,
        (mut ticket, link): (Ticket, &str),
        snapshot: Snapshot,
        profile: Profile,
    ) -> Result<Self, Error> {
        if ticket.is_carried {
            if !snapshot.roster.seats.iter().any(|chair| chair.is_yours) {
                return Err(Error::Input(format!(
                    "that private link holds no seat: it is cut short, or the seat has been given up. The room itself is at {link}"
                )));
            }
            ticket.adopt(profile.home())?;
        }
        let mut presenter = Self::unsaved(Session::restore(registry, &snapshot.record)?, profile);
        presenter.guest = Some(Box::new(Guest {
            registry: registry.clone(),
            invitation: Invitation::to(link),
            private: Invitation::to(&ticket.private_link(link)),
            ticket,
            arrival: None,
            turn: snapshot.turn,
            hints: snapshot.hints,
            roster: snapshot.roster,
            inbox: Default::default(),
            outbox: Vec::new(),
            sent: None,
            trouble: None,
            is_shut_out: false,
            backoff: Duration::ZERO,
            deputy: None,
        }));
        presenter.note_room();
        Ok(presenter)
    }

    /// Has a computer or a bot play the guest's seats.
    pub fn appoint(&mut self, deputy: Player) -> Result<(), Error> {
        self.session.rules().check_player(&deputy)?;
        if let Some(guest) = &mut self.guest {
            guest.deputy = Some(deputy).filter(|deputy| !deputy.is_human());
        }
        Ok(())
    }

    /// What must be sent to the room.
    pub fn take_messages(&mut self) -> Vec<ClientMessage> {
        let guest = self.guest.as_mut();
        guest
            .map(|guest| std::mem::take(&mut guest.outbox))
            .unwrap_or_default()
    }

    /// Takes in something from the room. [`advance`](Self::advance) should follow.
    pub fn hear(&mut self, heard: Heard) {
        let Some(guest) = &mut self.guest else {
            return;
        };
        let (why, try_again) = match heard {
            Heard::Lost(why) => (why, true),
            Heard::Told(ServerMessage::Closed { why, try_again }) => (why, try_again),
            Heard::Told(tell) => return guest.inbox.push_back(tell),
        };
        let why = narrate::sentence(&printable(&why));
        let trouble = if try_again {
            format!("{why} Trying again...")
        } else {
            why
        };
        guest.is_shut_out = !try_again;
        if guest.trouble.replace(trouble.clone()).is_none() || !try_again {
            self.news.push(News::Notice(trouble));
        }
    }

    /// Follows what has been heard, as far as the next move.
    pub(super) fn follow_room(&mut self) {
        while let Some(guest) = &mut self.guest {
            if guest.inbox.len() > MOST_BEHIND {
                self.moment.animation = Animation::default();
            }
            let Some(tell) = guest
                .inbox
                .pop_front_if(|_| !self.moment.animation.is_running())
            else {
                return;
            };
            let followed = match tell {
                ServerMessage::Moved {
                    turn,
                    notation,
                    draw,
                    key,
                } => {
                    let followed =
                        self.follow_move(turn, &notation, draw.as_deref(), key.as_deref());
                    return self.leave_if_lost(followed);
                }
                ServerMessage::Game(snapshot) => self.follow_snapshot(*snapshot),
                ServerMessage::Roster(roster) => {
                    self.follow_roster(roster);
                    Ok(())
                }
                ServerMessage::Refused { why } => {
                    guest.sent = None;
                    guest.backoff = BACKOFF;
                    self.news
                        .push(News::Refused(narrate::sentence(&printable(&why))));
                    Ok(())
                }
                _ => Ok(()),
            };
            self.leave_if_lost(followed);
        }
    }

    fn leave_if_lost(&mut self, followed: Result<(), Error>) {
        if let Err(error) = followed {
            self.guest.iter_mut().for_each(|guest| guest.inbox.clear());
            self.hear(Heard::Told(ServerMessage::Closed {
                why: format!("the server's game cannot be followed: {error}"),
                try_again: false,
            }));
        }
    }

    fn follow_move(
        &mut self,
        turn: u64,
        notation: &str,
        draw: Option<&str>,
        key: Option<&str>,
    ) -> Result<(), Error> {
        let mut chosen = false;
        if let Some(guest) = &mut self.guest {
            guest.turn = turn;
            guest.arrival = None;
            chosen = guest
                .sent
                .take()
                .is_some_and(|(sent, chosen)| chosen && sent == notation);
        }
        self.session.play(notation)?;
        if let Some(draw) = draw {
            self.session.enter_draw(draw)?;
        }
        if let Some(key) = key {
            self.session.unseal(key);
        }
        self.show_move(chosen);
        Ok(())
    }

    fn follow_snapshot(&mut self, snapshot: Snapshot) -> Result<(), Error> {
        let Some(guest) = &mut self.guest else {
            return Ok(());
        };
        let session = Session::restore(&guest.registry, &snapshot.record)?;
        let before = std::mem::replace(&mut self.session, session);
        let has_moved = std::mem::replace(&mut guest.turn, snapshot.turn) != snapshot.turn;
        if has_moved {
            guest.sent = None;
        }
        if guest.trouble.take().is_some() {
            guest.send_move();
            self.news.push(News::Notice("Connected again.".to_owned()));
        }
        let hash = |session: &Session| session.seal().map(|seal| seal.hash.clone());
        let is_new_game = hash(&before) != hash(&self.session);
        if is_new_game {
            // The seats have changed places, so nobody has come or gone.
            guest.roster = snapshot.roster.clone();
        }
        let is_reseated = self
            .session
            .spec()
            .seats()
            .any(|seat| before.player(seat) != self.session.player(seat));
        self.follow_roster(snapshot.roster);
        if has_moved || is_reseated {
            let sentence = match self.session.resigned() {
                _ if is_new_game => hash(&self.session)
                    .map(|hash| format!("A new game begins. {}", review::promise(&hash))),
                Some(seat) => Some(format!("{} resigns.", self.session.name(seat))),
                None if self.session.turns().len() < before.turns().len() => {
                    Some("A move is taken back.".to_owned())
                }
                None => None,
            };
            self.changed(sentence);
            self.moment.is_celebrating = self.session.is_over();
        }
        self.note_room();
        Ok(())
    }

    /// Tells who has come and gone, and what has become of a proposal.
    fn follow_roster(&mut self, roster: Roster) {
        let Some(guest) = &mut self.guest else {
            return;
        };
        let before = std::mem::replace(&mut guest.roster, roster);
        for (seat, was) in self.session.spec().seats().zip(&before.seats) {
            let name = self.session.name(seat);
            let sentence = match guest.presence(seat).filter(|&now| now != was.presence) {
                Some(Presence::Here) if guest.holds(seat) => continue,
                Some(Presence::Here) => {
                    guest.arrival = Some(seat).filter(|_| was.is_open()).or(guest.arrival);
                    format!("{name} is here.")
                }
                Some(Presence::Away) => format!("{name} is away."),
                Some(Presence::Open) => format!("{name}'s seat is open."),
                Some(Presence::Computer) => format!("The computer plays for {name}."),
                None => continue,
            };
            self.news.push(News::Roster(sentence));
        }
        let is_asked = [Wish::TakeBack, Wish::Rematch]
            .iter()
            .any(|&wish| guest.request(wish).is_some());
        if is_asked && guest.deputy.is_some() {
            guest.answer(true);
        } else if let Some(request) = guest
            .request(Wish::Rematch)
            .filter(|_| before.proposal.is_none())
        {
            let by = request.by;
            self.news.push(News::Roster(format!(
                "{} asks for a rematch.",
                self.name_of(by)
            )));
        }
    }

    /// A seat's name, where the number comes from elsewhere.
    pub(crate) fn name_of(&self, seat: raceboard_core::Seat) -> &str {
        let known = self.session.spec().seats().find(|&known| known == seat);
        known.map_or("Somebody", |seat| self.session.name(seat))
    }

    /// Lists the room among the user's own. A game that has ended is checked, and kept like any other.
    pub(super) fn note_room(&mut self) {
        let Some(guest) = &mut self.guest else {
            return;
        };
        let session = &self.session;
        guest.ticket.about = summary::players(session);
        guest.ticket.is_over = session.is_over();
        if let Err(error) = guest.ticket.keep(self.profile.home()) {
            self.news.push(News::Notice(format!(
                "The room is not listed here: {error}"
            )));
        }
        if let Some(audit @ (Audit::WrongKey | Audit::WrongDraw(_))) = session.audit() {
            self.news.push(News::Notice(review::audit(session, audit)));
        }
        if session.is_over() && guest.is_seated() {
            self.keep_result();
        }
    }

    /// Saves and counts a room's finished game, unless that has been done on an earlier visit.
    pub(super) fn keep_room_game(&mut self) {
        let home = self.profile.home();
        if History::load(home).is_ok_and(|history| history.has(&self.session)) {
            return;
        }
        if let Err(error) = SaveFile::automatic(home, &self.session).write(&self.session) {
            self.news
                .push(News::Notice(format!("The game is not kept here: {error}")));
        }
        if self
            .guest
            .as_ref()
            .is_some_and(|guest| guest.deputy.is_none())
        {
            self.count();
        }
    }
}

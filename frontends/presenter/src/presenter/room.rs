//! A game that a server owns: asking the room for what a guest cannot do alone, and following what it says.

use std::time::Duration;

use raceboard_core::Seat;
use raceboard_core::record::Record;
use raceboard_core::text::printable;
use raceboard_play::{Audit, Error, Player, Session};

use super::Presenter;
use crate::input::{Input, News};
use crate::modes::{Replay, Stage};
use crate::room::{Chair, ClientMessage, Heard, Presence, Roster, ServerMessage, Snapshot, Wish};
use crate::words::narrate::Person;
use crate::words::{narrate, review, summary};

/// With more moves than this waiting to be shown, they are played without being animated.
const MOST_BEHIND: usize = 12;
const SHOWN_CARD: &str = "A card has been shown since, so that cannot be taken back.";
const BACKOFF: Duration = Duration::from_secs(1);

/// The hash by which a room's draws can be checked. Each of its games has another.
fn promise(session: &Session) -> Option<&str> {
    session.seal().map(|seal| &*seal.hash)
}

impl Presenter {
    /// Has a computer or a bot play the guest's seats.
    pub fn appoint(&mut self, deputy: Player) -> Result<(), Error> {
        self.session().rules().check_player(&deputy)?;
        if let Some(guest) = self.context.venue.guest_mut() {
            guest.deputy = Some(deputy).filter(|deputy| !deputy.is_human());
        }
        self.refit();
        Ok(())
    }

    /// The first seat of a room whose chair is as `wanted`, beginning with the one to move.
    pub fn seat_that(&self, wanted: impl Fn(&Chair) -> bool) -> Option<Seat> {
        let chairs = &self.context.guest()?.roster.seats;
        let session = self.session();
        let mut seats = [session.position().turn]
            .into_iter()
            .chain(session.spec().seats());
        seats.find(|seat| chairs.get(seat.index()).is_some_and(&wanted))
    }

    /// Whether the seat to move is one of a room that nobody is in.
    pub fn is_held_up(&self) -> bool {
        let seat = self.session().position().turn;
        let presence = self.context.guest().and_then(|guest| guest.presence(seat));
        matches!(presence, Some(Presence::Open | Presence::Away))
    }

    /// A word for who is in a person's seat of a room.
    pub fn presence(&self, seat: Seat) -> Option<&'static str> {
        let guest = self.context.guest()?;
        match guest.presence(seat)? {
            _ if guest.holds(seat) => Some("you"),
            Presence::Open => Some("open seat"),
            Presence::Here => Some("here"),
            Presence::Away => Some("away"),
            Presence::Computer => None,
        }
    }

    /// Why an input cannot work in this room, if it cannot.
    pub(super) fn room_forbids(&self, input: &Input) -> Option<&'static str> {
        let guest = self.context.guest()?;
        let is_over = self.session().is_over();
        Some(match input {
            Input::Hints | Input::RollOut | Input::Tree | Input::CoachTree(_)
                if !self.may_advise() =>
            {
                "In this room the computer gives no advice until the game is over."
            }
            Input::Editor if !is_over => "The editor opens once this game is over.",
            Input::Undo if !is_over && guest.is_seated() && !self.may_take_back() => SHOWN_CARD,
            Input::Undo if is_over => "The game is over, and everybody has seen its key.",
            Input::Redo
            | Input::Retract
            | Input::Draw(_)
            | Input::Pause
            | Input::Step
            | Input::PlayOn
                if !self.is_editing() =>
            {
                "That cannot be done in a room."
            }
            Input::Undo | Input::Resign | Input::Rematch | Input::RunOut | Input::HandOver(..)
                if !guest.is_seated() =>
            {
                "Only those with a seat can do that."
            }
            _ => return None,
        })
    }

    /// Whether the guest's last choice, if there is one, has shown nobody a card.
    fn may_take_back(&self) -> bool {
        let last = self
            .session()
            .last_choice(|seat| self.context.is_at_hand(seat));
        last.is_none_or(|index| !self.session().has_shown_cards_since(index))
    }

    /// What an input asks of the room, if only the room can do it.
    pub(super) fn message_for(&self, input: &Input) -> Option<ClientMessage> {
        self.context.guest()?;
        let propose = |wish| ClientMessage::Propose { wish };
        Some(match input.clone() {
            Input::Undo => propose(Wish::TakeBack),
            Input::Rematch if self.session().is_over() => propose(Wish::Rematch),
            Input::HandOver(seat, player) => ClientMessage::Give { seat, player },
            Input::Sit(seat, name) => ClientMessage::Sit { seat, name },
            _ => return None,
        })
    }

    pub(super) fn send(&mut self, message: ClientMessage) {
        if let Some(guest) = self.context.venue.guest_mut() {
            guest.has_given_name |= matches!(message, ClientMessage::Sit { name: Some(_), .. });
            match &guest.trouble {
                Some(trouble) => self.outbox.refuse(trouble),
                None => guest.outbox.push(message),
            }
        }
    }

    /// Lets the others in a room see a draw, once its person has.
    pub(super) fn tell_of_throw(&mut self) {
        let mover = self.session().position().turn;
        if let Some(guest) = self
            .context
            .venue
            .guest_mut()
            .filter(|_| !self.context.is_draw_hidden)
        {
            guest.send_throw(mover);
        }
    }

    /// What must be sent to the room.
    pub fn take_messages(&mut self) -> Vec<ClientMessage> {
        let guest = self.context.venue.guest_mut();
        guest
            .map(|guest| std::mem::take(&mut guest.outbox))
            .unwrap_or_default()
    }

    /// Takes in something from the room. [`advance`](Self::advance) should follow.
    pub fn hear(&mut self, heard: Heard) {
        let Some(guest) = self.context.venue.guest_mut() else {
            return;
        };
        let (why, try_again) = match heard {
            Heard::Lost(why) => (why, true),
            Heard::Told(ServerMessage::Closed { why, try_again }) => (why, try_again),
            Heard::Told(message) => return guest.inbox.push_back(message),
        };
        let mut trouble = narrate::sentence(&printable(&why));
        if try_again {
            trouble += " Trying again...";
        }
        guest.is_shut_out = !try_again;
        if guest.trouble.replace(trouble.clone()).is_none() || !try_again {
            self.outbox.notice(trouble);
        }
    }

    /// Follows what has been heard, as far as the next move.
    pub(super) fn follow_room(&mut self) {
        while let Some(guest) = self.context.venue.guest_mut() {
            if guest.inbox.len() > MOST_BEHIND {
                self.animation.finish();
            }
            match guest.inbox.pop_front_if(|_| !self.animation.is_running()) {
                None => return,
                Some(ServerMessage::Moved {
                    turn,
                    notation,
                    draw,
                    key,
                    record,
                    unthrown,
                }) => {
                    guest.turn = turn;
                    guest.is_unthrown = unthrown;
                    guest.arrival = None;
                    let own = guest
                        .sent
                        .take()
                        .filter(|sent| sent.choice.notation == notation);
                    let followed = match record {
                        Some(record) => self.follow_record(&record),
                        None => self.follow_move(&notation, draw.as_deref(), key.as_deref()),
                    };
                    let shown =
                        followed.map(|()| self.show_move(own.and_then(|own| own.legs_shown)));
                    return self.leave_if_lost(shown);
                }
                Some(ServerMessage::Game(snapshot)) => {
                    let followed = self.follow_snapshot(*snapshot);
                    self.leave_if_lost(followed);
                }
                Some(ServerMessage::Thrown) => {
                    guest.is_unthrown = false;
                    self.context.is_draw_hidden = false;
                }
                Some(ServerMessage::Roster(roster)) => self.follow_roster(roster),
                Some(ServerMessage::Refused { why }) => {
                    guest.sent = None;
                    guest.backoff = BACKOFF;
                    self.outbox.refuse(narrate::sentence(&printable(&why)));
                }
                Some(_) => {}
            }
        }
    }

    fn leave_if_lost(&mut self, followed: Result<(), Error>) {
        if let (Err(error), Some(guest)) = (followed, self.context.venue.guest_mut()) {
            guest.inbox.clear();
            self.hear(Heard::Told(ServerMessage::Closed {
                why: format!("the server's game cannot be followed: {error}"),
                try_again: false,
            }));
            // The move may have been made, and only the next draw refused.
            self.changed(None);
        }
    }

    fn follow_move(
        &mut self,
        notation: &str,
        draw: Option<&str>,
        key: Option<&str>,
    ) -> Result<(), Error> {
        let session = &mut self.context.session;
        session.play(notation)?;
        if let Some(draw) = draw {
            session.enter_draw(draw)?;
        }
        if let Some(key) = key {
            session.unseal(key);
        }
        Ok(())
    }

    /// Takes the game after a move whole, since that has shown cards of earlier turns.
    fn follow_record(&mut self, record: &Record) -> Result<(), Error> {
        let session = &mut self.context.session;
        if record.turns.len() != session.turns().len() + 1 {
            return Err(Error::Failed("a move has been missed".to_owned()));
        }
        *session = Session::restore_with(session.rules().clone(), record)?;
        Ok(())
    }

    fn follow_snapshot(&mut self, snapshot: Snapshot) -> Result<(), Error> {
        let Some(guest) = self.context.venue.guest_mut() else {
            return Ok(());
        };
        let session = Session::restore(&guest.registry, &snapshot.record)?;
        let before = std::mem::replace(&mut self.context.session, session);
        self.context.session.address(before.addressed());
        let now = &self.context.session;
        let has_moved = std::mem::replace(&mut guest.turn, snapshot.turn) != snapshot.turn;
        guest.sent.take_if(|_| has_moved);
        guest.is_unthrown = snapshot.unthrown;
        if guest.trouble.take().is_some() {
            guest.send_move();
            self.outbox.notice("Connected again.");
        }
        let is_new_game = promise(&before) != promise(now);
        let players =
            |session: &Session| Vec::from_iter(session.seats().iter().map(|it| it.player.clone()));
        let has_changed = has_moved
            || players(&before) != players(now)
            || (before.turns(), before.phase(), before.position())
                != (now.turns(), now.phase(), now.position());
        let sentence = match now.resigned() {
            _ if is_new_game => {
                promise(now).map(|hash| format!("A new game begins. {}", review::promise(hash)))
            }
            Some(seat) => Some(Person::of(now, seat).does("resign") + "."),
            None if now.turns().len() < before.turns().len() => {
                Some("A move is taken back.".to_owned())
            }
            None => None,
        };
        // The draw of a move that is taken back has been seen.
        self.context.is_draw_hidden &= now.turns().len() >= before.turns().len();
        self.context.is_draw_hidden |= is_new_game && snapshot.unthrown;
        self.follow_roster(snapshot.roster);
        if has_changed {
            self.changed(sentence);
            if self.session().is_over() {
                self.stage = Stage::Over(Replay::celebrating().into());
            }
        }
        self.note_room();
        Ok(())
    }

    /// Tells who has come and gone, and what has become of a proposal.
    fn follow_roster(&mut self, roster: Roster) {
        let Some(guest) = self.context.venue.guest_mut() else {
            return;
        };
        let session = &self.context.session;
        let before = std::mem::replace(&mut guest.roster, roster);
        for (seat, was) in session.spec().seats().zip(&before.seats) {
            let name = session.name(seat);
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
            self.outbox.news.push(News::Roster(sentence));
        }
        let mut wishes = [Wish::TakeBack, Wish::Rematch].into_iter();
        if guest.deputy.is_some() && wishes.any(|wish| guest.request(wish).is_some()) {
            guest.answer(true);
        } else if before.proposal.is_none()
            && let Some(by) = guest.request(Wish::Rematch).map(|request| request.by)
        {
            let sentence = format!("{} asks for a rematch.", self.context.name_of(by));
            self.outbox.news.push(News::Roster(sentence));
        }
    }

    /// Lists the room among the user's own. A game that has ended is checked, and kept like any other.
    pub(super) fn note_room(&mut self) {
        let Some(guest) = self.context.venue.guest_mut() else {
            return;
        };
        let session = &self.context.session;
        guest.ticket.about = summary::players(session);
        guest.ticket.is_over = session.is_over();
        if let Err(error) = guest.ticket.keep(self.context.profile.home()) {
            self.outbox
                .notice(format!("The room is not listed here: {error}"));
        }
        if let Some(audit @ (Audit::WrongKey | Audit::WrongDraw(_))) = session.audit() {
            self.outbox.notice(review::audit(session, audit));
        }
        if session.is_over() && guest.is_seated() {
            self.keep_result();
        }
    }
}

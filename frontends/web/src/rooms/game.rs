//! What may happen in a room. It knows no socket, clock or disk.

use std::time::Duration;

use raceboard_core::record::Record;
use raceboard_core::{Choice, Seat};

use raceboard_play::{Error, Phase, Player, Seating, Session, Setup, fresh_seed};
use raceboard_presenter::room::{
    ClientMessage, Proposal, RoomSetup, ServerMessage, Wish, check_player,
};
use serde::{Deserialize, Serialize};

use super::library::Library;

/// The hash of a token. The token itself is kept nowhere.
pub(super) type Holder = String;

/// The most take-backs in one game, and how often one person may ask for something in vain.
const MOST_TAKE_BACKS: usize = 20;
const MOST_IN_VAIN: usize = 3;
const SHOWN_CARD: &str = "a card has been shown since, so that cannot be taken back";

#[derive(Clone, Debug)]
pub(super) struct Room {
    pub(super) session: Session,
    /// Who has each seat. A person's seat that nobody has is open.
    pub(super) holders: Vec<Option<Holder>>,
    /// The seats that people have left, even if computers play them now.
    peoples_seats: Vec<Seat>,
    pub(super) hints: bool,
    /// Rises with every move, take-back and rematch.
    pub(super) turn: u64,
    pub(super) proposal: Option<Proposal>,
    /// Each wish in this game that has not been granted, with whose it was.
    in_vain: Vec<(Holder, Wish)>,
}

/// A room as the database has it, with the key of its draws.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Stored {
    record: Record,
    holders: Vec<Option<Holder>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    peoples_seats: Vec<Seat>,
    hints: bool,
    turn: u64,
}

/// What must be stored and told of something that has been done, besides a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Change {
    /// Only the proposal, which is not worth storing.
    Roster,
    /// Anything else.
    Whole,
}

fn refuse<T>(why: impl Into<String>) -> Result<T, Error> {
    Err(Error::Input(why.into()))
}

impl Room {
    pub(super) fn new(
        library: &Library,
        RoomSetup {
            rules,
            set,
            mut seats,
            hints,
        }: RoomSetup,
    ) -> Result<Self, Error> {
        seats
            .iter()
            .try_for_each(|seat| check_player(&seat.player))?;
        let mut rules = library.registry.load_with(&rules, &set)?;

        if seats.is_empty() {
            seats = rules.spec().seats().map(|_| Player::Human.into()).collect();
        } else {
            rules = rules.fitted_to(seats.len())?;
        }
        let session = Session::new(
            library.rules(&rules.recorded())?,
            Setup::new(seats, fresh_seed()),
        )?
        .sealed()?;
        if !session.has_humans() {
            return refuse("a room needs a seat for a person");
        }
        Ok(Self {
            holders: vec![None; session.seats().len()],
            peoples_seats: Vec::new(),
            session,
            hints,
            turn: 0,
            proposal: None,
            in_vain: Vec::new(),
        })
    }

    pub(super) fn stored(&self) -> Stored {
        Stored {
            record: self.session.record(),
            holders: self.holders.clone(),
            peoples_seats: self.peoples_seats.clone(),
            hints: self.hints,
            turn: self.turn,
        }
    }

    /// A room as it was stored, and with the `moves` that were stored after that.
    pub(super) fn restore(
        library: &Library,
        stored: Stored,
        moves: &[String],
    ) -> Result<Self, Error> {
        let Stored {
            record,
            mut holders,
            peoples_seats,
            hints,
            turn,
        } = stored;
        let session = Session::restore_with(library.rules(&record.rules)?, &record)?;
        holders.resize(session.seats().len(), None);
        let mut room = Self {
            session,
            holders,
            peoples_seats,
            hints,
            turn,
            proposal: None,
            in_vain: Vec::new(),
        };
        for notation in moves {
            room.play(&room.session.written(notation)?)?;
        }
        Ok(room)
    }

    pub(super) fn holder(&self, seat: Seat) -> Option<&Holder> {
        self.holders.get(seat.index())?.as_ref()
    }

    pub(super) fn seats_of(&self, holder: &Holder) -> impl Iterator<Item = Seat> {
        self.session
            .spec()
            .seats()
            .filter(move |&seat| self.holder(seat) == Some(holder))
    }

    pub(super) fn is_open(&self, seat: Seat) -> bool {
        self.session.player(seat).is_human() && self.holder(seat).is_none()
    }

    /// The game as a guest may see it.
    pub(super) fn record_for(&self, guest: &Holder) -> Record {
        self.session
            .record_for(|seat| self.holder(seat) == Some(guest))
    }

    /// What a guest is told of the move that has just been played.
    pub(super) fn last_move_for(&self, guest: &Holder, unthrown: bool) -> ServerMessage {
        let session = &self.session;
        let sees = |seat| self.holder(seat) == Some(guest);
        ServerMessage::Moved {
            turn: self.turn,
            notation: session.notation_for(session.turns().len() - 1, sees),
            draw: session.draw_for(sees),
            key: session
                .seal()
                .filter(|_| session.is_over())
                .and_then(|seal| seal.key.clone()),
            record: session
                .has_shown_earlier_cards()
                .then(|| self.record_for(guest).into()),
            unthrown,
        }
    }

    /// The move that is nobody's to choose: a computer's only one, or anybody's forced pass.
    pub(super) fn forced_move(&self) -> Option<Choice> {
        let Phase::Move(seat, _) = self.session.phase() else {
            return None;
        };
        let first = self.session.choices().first()?;
        // A person sees their own cards go, and how long that takes then tells the others nothing.
        let plays_itself =
            (first.is_pass() && first.spent.is_none()) || !self.session.player(seat).is_human();
        (plays_itself && self.session.is_forced()).then(|| first.clone())
    }

    pub(super) fn play(&mut self, choice: &Choice) -> Result<(), Error> {
        self.session.make(choice)?;
        self.turn += 1;
        self.proposal.take_if(|_| self.session.is_over());
        Ok(())
    }

    /// Does what a guest asks, which is no move. `grace_left` says how long a holder's seats stay theirs, if they do.
    pub(super) fn hear(
        &mut self,
        guest: &Holder,
        ask: ClientMessage,
        grace_left: impl Fn(&Holder) -> Option<Duration>,
    ) -> Result<Change, Error> {
        if let ClientMessage::Sit { seat, .. }
        | ClientMessage::Give { seat, .. }
        | ClientMessage::Resign { seat } = &ask
            && seat.index() >= self.holders.len()
        {
            return refuse(format!("there is no seat {}", seat.0));
        }
        let own = self.seats_of(guest).next();
        match (ask, own) {
            (
                ClientMessage::Hello { .. }
                | ClientMessage::Make { .. }
                | ClientMessage::Ping
                | ClientMessage::Throw { .. }
                | ClientMessage::Move { .. },
                _,
            ) => refuse("you are in the room already"),
            (ClientMessage::Sit { seat, name }, _) => self.sit(guest, seat, name),
            (_, None) => refuse("you are watching, and have no seat"),
            (ClientMessage::Give { seat, player }, _) => {
                self.guard_hand(guest, seat, &player)?;
                let grace = self
                    .holder(seat)
                    .filter(|&holder| holder != guest)
                    .and_then(grace_left);
                self.give(seat, player, grace)
            }
            (ClientMessage::Resign { seat }, _) => self.resign(guest, seat),
            (ClientMessage::Propose { wish }, Some(own)) => self.propose(guest, own, wish),
            (ClientMessage::Answer { agree }, _) => self.answer(guest, agree),
        }
    }

    pub(super) fn sit(
        &mut self,
        guest: &Holder,
        seat: Seat,
        name: Option<String>,
    ) -> Result<Change, Error> {
        if !self.is_open(seat) && self.holder(seat) != Some(guest) {
            return refuse(format!("{}'s seat is not open", self.session.name(seat)));
        }
        self.session.hand_over(
            seat,
            Seating {
                name,
                ..Player::Human.into()
            },
        )?;
        self.holders[seat.index()] = Some(guest.clone());
        Ok(Change::Whole)
    }

    /// Refuses a guest whose move for this `turn` is not the one that is due.
    pub(super) fn check_mover(&self, guest: &Holder, turn: u64) -> Result<(), Error> {
        if self.seats_of(guest).next().is_none() {
            return refuse("you are watching, and have no seat");
        }
        let Phase::Move(seat, _) = self.session.phase() else {
            return refuse("the game is over");
        };
        if turn != self.turn {
            return refuse(format!(
                "that move was for turn {turn}, and it is now turn {}",
                self.turn
            ));
        }
        if self.holder(seat) != Some(guest) {
            return refuse(format!("it is {}'s turn", self.session.name(seat)));
        }
        Ok(())
    }

    fn give(
        &mut self,
        seat: Seat,
        player: Player,
        grace_left: Option<Duration>,
    ) -> Result<Change, Error> {
        check_player(&player)?;
        if let Some(left) = grace_left {
            let name = self.session.name(seat);
            return refuse(format!(
                "{name} keeps the seat until they have been away for {} seconds more",
                left.as_secs() + 1
            ));
        }
        if self.session.is_over() && player != *self.session.player(seat) {
            return refuse("the game is over, so its seats stay as they were");
        }
        // A computer plays on in a person's name, but a newcomer does not.
        let name = player
            .is_human()
            .then(|| self.session.spec().sides[seat.index()].name.to_owned());
        if !self.session.is_over() {
            self.note_person(seat);
            self.session.hand_over(
                seat,
                Seating {
                    name,
                    ..player.into()
                },
            )?;
        }
        self.vacate(seat);
        Ok(Change::Whole)
    }

    /// Refuses to pass a seat to `player` if that would let a guest look at a hand that is not theirs.
    fn guard_hand(&self, guest: &Holder, seat: Seat, player: &Player) -> Result<(), Error> {
        if !self.session.rules().has_hands() || self.session.is_over() {
            return Ok(());
        }
        let is_own = self.holder(seat) == Some(guest);
        let is_for_people =
            self.session.player(seat).is_human() || self.peoples_seats.contains(&seat);
        if is_own && self.seats_of(guest).count() > 1 {
            refuse("you have seen that hand and another, so the seat stays yours")
        } else if is_own && player.is_human() {
            refuse("you have seen that hand, so you can leave it only to a computer")
        } else if player.is_human() && !is_for_people {
            refuse("the computer keeps that seat, so that nobody sees its hand")
        } else {
            Ok(())
        }
    }

    /// Remembers that a seat has been a person's, who may want it back.
    fn note_person(&mut self, seat: Seat) {
        if self.session.player(seat).is_human() && !self.peoples_seats.contains(&seat) {
            self.peoples_seats.push(seat);
        }
    }

    fn vacate(&mut self, seat: Seat) {
        self.holders[seat.index()] = None;
        self.proposal = None;
    }

    fn resign(&mut self, guest: &Holder, seat: Seat) -> Result<Change, Error> {
        if self.holder(seat) != Some(guest) {
            return refuse(format!(
                "only {} can resign for that seat",
                self.session.name(seat)
            ));
        }
        if !self.session.ends_if_resigned(seat) {
            self.guard_hand(guest, seat, &Player::COMPUTER)?;
            self.note_person(seat);
        }
        self.session.resign(seat)?;
        if self.session.is_over() {
            self.proposal = None;
            self.turn += 1;
        } else {
            self.vacate(seat);
        }
        Ok(Change::Whole)
    }

    fn propose(&mut self, guest: &Holder, by: Seat, wish: Wish) -> Result<Change, Error> {
        match (wish, self.session.is_over()) {
            (Wish::Rematch, false) => return refuse("this game is not over yet"),
            (Wish::Rematch, true) if self.proposal.is_some() => return self.answer(guest, true),
            (Wish::TakeBack, true) => {
                return refuse("the game is over, and everybody has seen its key");
            }
            (Wish::TakeBack, false) if self.last_choice(by).is_none() => {
                return refuse("there is no choice to take back");
            }
            (Wish::TakeBack, false) if self.has_shown_cards_since(by) => return refuse(SHOWN_CARD),
            (Wish::TakeBack, false)
                if self
                    .session
                    .seal()
                    .is_some_and(|seal| seal.take_backs.len() >= MOST_TAKE_BACKS) =>
            {
                return refuse(format!("a game has at most {MOST_TAKE_BACKS} take-backs"));
            }
            _ if self.proposal.is_some() => {
                return refuse("a request is still waiting for its answer");
            }
            _ => {}
        }
        let asked = (guest.clone(), wish);
        if self
            .in_vain
            .iter()
            .filter(|&earlier| *earlier == asked)
            .count()
            >= MOST_IN_VAIN
        {
            return refuse(format!(
                "you have asked for that {MOST_IN_VAIN} times in this game, and it was not granted"
            ));
        }
        self.in_vain.push(asked);
        let is_another_person =
            |&seat: &Seat| self.holder(seat).is_some_and(|holder| holder != guest);
        let awaits = self
            .session
            .spec()
            .seats()
            .filter(is_another_person)
            .collect();
        self.proposal = Some(Proposal { wish, by, awaits });
        self.answer(guest, true)
    }

    /// The last real choice of whoever holds a seat, in any of theirs.
    fn last_choice(&self, seat: Seat) -> Option<usize> {
        self.session
            .last_choice(|mover| self.holder(mover) == self.holder(seat))
    }

    /// Whether a card has been shown since that choice.
    fn has_shown_cards_since(&self, seat: Seat) -> bool {
        self.last_choice(seat)
            .is_some_and(|index| self.session.has_shown_cards_since(index))
    }

    fn answer(&mut self, guest: &Holder, agree: bool) -> Result<Change, Error> {
        let Some(mut proposal) = self.proposal.take() else {
            return refuse("nothing is proposed now");
        };
        proposal
            .awaits
            .retain(|&seat| self.holder(seat) != Some(guest));
        if !agree || !proposal.awaits.is_empty() {
            self.proposal = agree.then_some(proposal);
            return Ok(Change::Roster);
        }
        // Only one request waits at a time, so it is the last.
        self.in_vain.pop();
        match proposal.wish {
            // The computers have gone on while the answers came.
            Wish::TakeBack if self.has_shown_cards_since(proposal.by) => return Ok(Change::Roster),
            Wish::TakeBack => self
                .session
                .take_back_to(self.last_choice(proposal.by).unwrap_or(usize::MAX))?,
            Wish::Rematch => {
                self.session = self.session.rematch(fresh_seed())?.sealed()?;
                self.in_vain.clear();
            }
        }
        self.turn += 1;
        Ok(Change::Whole)
    }
}

//! What a guest knows of a room, and has yet to say to it.

use std::collections::VecDeque;
use std::time::Duration;

use raceboard_core::{Choice, Seat};
use raceboard_play::{Player, Registry, Ticket};

use super::invitation::Invitation;
use super::protocol::{
    Chair, ClientMessage, Presence, Proposal, Roster, ServerMessage, Snapshot, VERSION, Wish,
};
use crate::profile::Profile;

#[derive(Debug)]
pub(crate) struct Guest {
    pub(crate) registry: Registry,
    pub(crate) ticket: Ticket,
    pub(crate) invitation: Invitation,
    /// The link that carries the guest's seats to another device.
    pub(crate) private: Invitation,
    /// The open seat that somebody has taken since the last move.
    pub(crate) arrival: Option<Seat>,
    pub(crate) turn: u64,
    pub(crate) hints: bool,
    /// Whether the room waits for the person who is to move to throw.
    pub(crate) is_unthrown: bool,
    /// Whether the guest has said here what they are called.
    pub(crate) has_given_name: bool,
    pub(crate) roster: Roster,
    /// What has been heard, and waits for the move before it to be shown.
    pub(crate) inbox: VecDeque<ServerMessage>,
    pub(crate) outbox: Vec<ClientMessage>,
    pub(crate) sent: Option<Sent>,
    /// Why the room is out of reach.
    pub(crate) trouble: Option<String>,
    /// Whether it will stay so.
    pub(crate) is_shut_out: bool,
    /// How long after a refusal moves that need nobody stay unsent, so that none is sent in a tight loop.
    pub(crate) backoff: Duration,
    /// The computer or bot that plays the guest's seats.
    pub(crate) deputy: Option<Player>,
}

/// A move that the server has yet to confirm.
#[derive(Debug)]
pub(crate) struct Sent {
    pub(crate) choice: Choice,
    /// How many of its legs the board shows as made, if a person chose it.
    pub(crate) legs_shown: Option<usize>,
}

/// What opens the way into a room with a ticket, for somebody who may only want to `watch`.
pub fn hello(ticket: &Ticket, profile: &Profile, watch: bool) -> ClientMessage {
    ClientMessage::Hello {
        version: VERSION,
        token: ticket.token.clone(),
        name: ticket.name.clone().or_else(|| profile.usual_name()),
        // A private link that holds no seat must not take an open one, under a secret that others may have seen.
        watch: watch || ticket.is_carried,
        throws: true,
    }
}

impl Guest {
    /// A guest who has been let into the room at a `link`.
    pub(crate) fn new(registry: &Registry, ticket: Ticket, link: &str, snapshot: Snapshot) -> Self {
        Self {
            registry: registry.clone(),
            invitation: Invitation::to(link),
            private: Invitation::to(&ticket.private_link(link)),
            ticket,
            arrival: None,
            turn: snapshot.turn,
            hints: snapshot.hints,
            is_unthrown: snapshot.unthrown,
            has_given_name: false,
            roster: snapshot.roster,
            inbox: Default::default(),
            outbox: Vec::new(),
            sent: None,
            trouble: None,
            is_shut_out: false,
            backoff: Duration::ZERO,
            deputy: None,
        }
    }

    pub(crate) fn holds(&self, seat: Seat) -> bool {
        self.roster
            .seats
            .get(seat.index())
            .is_some_and(|chair| chair.is_yours)
    }

    pub(crate) fn is_seated(&self) -> bool {
        self.roster.seats.iter().any(|chair| chair.is_yours)
    }

    pub(crate) fn presence(&self, seat: Seat) -> Option<Presence> {
        Some(self.roster.seats.get(seat.index())?.presence)
    }

    pub(crate) fn has_open_seat(&self) -> bool {
        self.roster.seats.iter().any(Chair::is_open)
    }

    /// Whether the next word on this seat's turn is the guest's.
    pub(crate) fn may_move(&self, seat: Seat) -> bool {
        let changes_game = |tell: &ServerMessage| {
            matches!(tell, ServerMessage::Moved { .. } | ServerMessage::Game(_))
        };
        self.holds(seat)
            && self.sent.is_none()
            && !self.is_shut_out
            && !self.inbox.iter().any(changes_game)
    }

    /// The proposal of such a wish, if there is one.
    pub(crate) fn proposal(&self, wish: Wish) -> Option<&Proposal> {
        self.roster
            .proposal
            .as_ref()
            .filter(|proposal| proposal.wish == wish)
    }

    /// The same, if it waits for this guest.
    pub(crate) fn request(&self, wish: Wish) -> Option<&Proposal> {
        let is_asked = |proposal: &&Proposal| proposal.awaits.iter().any(|&seat| self.holds(seat));
        self.proposal(wish)
            .filter(is_asked)
            .filter(|_| self.trouble.is_none())
    }

    /// Sends the move that is unconfirmed. Its turn keeps it from being played twice.
    pub(crate) fn send_move(&mut self) {
        if let Some(sent) = &self.sent {
            self.outbox.push(ClientMessage::Move {
                turn: self.turn,
                notation: sent.choice.notation.clone(),
            });
        }
    }

    /// Tells the room that a seat of the guest's has thrown, if it waits for that.
    pub(crate) fn send_throw(&mut self, seat: Seat) {
        if self.is_unthrown && self.holds(seat) && self.trouble.is_none() {
            self.is_unthrown = false;
            self.outbox.push(ClientMessage::Throw { turn: self.turn });
        }
    }

    /// Answers the proposal, which then no longer waits for this guest.
    pub(crate) fn answer(&mut self, agree: bool) {
        self.outbox.push(ClientMessage::Answer { agree });
        self.roster.proposal = None;
    }
}

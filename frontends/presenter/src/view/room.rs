//! Who is in a room, and how others get there.

use raceboard_core::Seat;
use raceboard_core::text::{count, list};
use schemars::JsonSchema;
use serde::Serialize;

use crate::game::Presenter;
use crate::room::{Chair, Invitation, Presence, Wish};
use crate::words::review;

/// A room, as a guest sees it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct RoomView {
    /// What brings others there.
    pub invitation: Invitation,
    /// What carries the guest's seats to another device, if they have any. It is for their eyes alone.
    pub private: Option<Invitation>,
    /// What a player who is looking elsewhere should be told: that somebody has come, or that it is their turn.
    pub call: Option<String>,
    /// Each seat, in order of play.
    pub seats: Vec<Chair>,
    /// Who watches, what is allowed, and what the draws can be checked by: a sentence or two each.
    pub facts: Vec<String>,
    /// What the guest is waiting for, if that is not a move.
    pub waiting: Option<String>,
    /// Whether the server has sent the guest away for good.
    pub is_shut_out: bool,
}

impl Presenter {
    /// The room that the game is played in, if any.
    pub fn room(&self) -> Option<RoomView> {
        let guest = self.guest.as_ref()?;
        let watchers = match guest.roster.watchers {
            0 => None,
            _ if !guest.is_seated() => Some("You are watching.".to_owned()),
            watchers => Some(format!(
                "There is an audience of {}.",
                count(watchers, "watcher")
            )),
        };
        let advice = match guest.hints {
            true => "Hints are allowed in this room.",
            false => "Hints, chances and the tree are off until the end.",
        };
        let draws = self
            .session
            .audit()
            .map(|audit| review::audit(&self.session, audit));
        let awaited = |wish, what: &str| {
            let proposal = guest.proposal(wish)?;
            let names = list(
                proposal.awaits.iter().map(|&seat| self.name_of(seat)),
                "and",
            );
            Some(match guest.request(wish) {
                Some(_) => format!("{} asks for {what}.", self.name_of(proposal.by)),
                None => format!("Waiting for {names} to agree to {what}."),
            })
        };
        let proposed =
            awaited(Wish::TakeBack, "a take-back").or_else(|| awaited(Wish::Rematch, "a rematch"));
        Some(RoomView {
            invitation: guest.invitation.clone(),
            private: guest.is_seated().then(|| guest.private.clone()),
            call: self.call(),
            seats: guest.roster.seats.clone(),
            facts: guest
                .invitation
                .warning()
                .into_iter()
                .chain(watchers)
                .chain([advice.to_owned()])
                .chain(draws)
                .collect(),
            waiting: guest.trouble.clone().or(proposed),
            is_shut_out: guest.is_shut_out,
        })
    }

    fn call(&self) -> Option<String> {
        let guest = self.guest.as_ref().filter(|guest| guest.is_seated())?;
        let is_due = !self.session.is_over() && self.is_at_hand(self.session.position().turn);
        let asker = [Wish::TakeBack, Wish::Rematch]
            .iter()
            .find_map(|&wish| guest.request(wish));
        match (asker, guest.arrival.map(|seat| self.name_of(seat))) {
            (Some(request), _) => Some(format!("{} asks you", self.name_of(request.by))),
            (None, Some(name)) if is_due => Some(format!("{name} is here. Your turn")),
            (None, Some(name)) => Some(format!("{name} is here")),
            (None, None) => is_due.then(|| "Your turn".to_owned()),
        }
    }

    /// The first seat of a room whose chair is as `wanted`, beginning with the one to move.
    pub fn seat_that(&self, wanted: impl Fn(&Chair) -> bool) -> Option<Seat> {
        let chairs = &self.guest.as_ref()?.roster.seats;
        let mut seats = [self.session.position().turn]
            .into_iter()
            .chain(self.session.spec().seats());
        seats.find(|seat| chairs.get(seat.index()).is_some_and(&wanted))
    }

    /// Whether the seat to move is one of a room that nobody is in.
    pub fn is_held_up(&self) -> bool {
        let presence = self
            .guest
            .as_ref()
            .and_then(|guest| guest.presence(self.session.position().turn));
        matches!(presence, Some(Presence::Open | Presence::Away))
    }

    /// A word for who is in a person's seat of a room.
    pub fn presence(&self, seat: Seat) -> Option<&'static str> {
        let guest = self.guest.as_ref()?;
        match guest.presence(seat)? {
            _ if guest.holds(seat) => Some("you"),
            Presence::Open => Some("open seat"),
            Presence::Here => Some("here"),
            Presence::Away => Some("away"),
            Presence::Computer => None,
        }
    }

    /// What a game in a room waits for, while it is not a move of the guest's.
    pub(super) fn awaited(&self) -> Option<String> {
        let guest = self.guest.as_ref()?;
        let seat = self.session.position().turn;
        let name = self.session.name(seat);
        Some(match guest.presence(seat)? {
            _ if guest.sent.is_some() => "Sending your move...".to_owned(),
            Presence::Open => format!("Waiting for somebody to take {name}'s seat."),
            Presence::Away => format!("Waiting for {name}, who is away."),
            Presence::Here | Presence::Computer => format!("{name} is thinking..."),
        })
    }
}

//! Who is in a room, and how others get there.

use raceboard_core::Seat;
use raceboard_core::text::{count, list};
use schemars::JsonSchema;
use serde::Serialize;

use crate::context::Context;
use crate::room::{Chair, Invitation, Wish};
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
    /// The guest's seat, if they have only just come and nobody knows what they are called.
    pub nameless: Option<Seat>,
    /// Each seat, in order of play.
    pub seats: Vec<Chair>,
    /// Who watches, what is allowed, and what the draws can be checked by: a sentence or two each.
    pub facts: Vec<String>,
    /// What the guest is waiting for, if that is not a move.
    pub waiting: Option<String>,
    /// Whether the server has sent the guest away for good.
    pub is_shut_out: bool,
}

impl RoomView {
    /// The room that a game is played in, if any.
    pub(crate) fn of(context: &Context) -> Option<Self> {
        let guest = context.guest()?;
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
        let draws = context
            .session
            .audit()
            .map(|audit| review::audit(&context.session, audit));
        let awaited = |wish, what: &str| {
            let proposal = guest.proposal(wish)?;
            let names = list(
                proposal.awaits.iter().map(|&seat| context.name_of(seat)),
                "and",
            );
            Some(match guest.request(wish) {
                Some(_) => format!("{} asks for {what}.", context.name_of(proposal.by)),
                None => format!("Waiting for {names} to agree to {what}."),
            })
        };
        let proposed =
            awaited(Wish::TakeBack, "a take-back").or_else(|| awaited(Wish::Rematch, "a rematch"));
        Some(Self {
            invitation: guest.invitation.clone(),
            private: guest.is_seated().then(|| guest.private.clone()),
            call: Self::call(context),
            nameless: Self::nameless(context),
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

    fn nameless(context: &Context) -> Option<Seat> {
        let guest = context.guest()?;
        let is_known = guest.has_given_name
            || guest.ticket.name.is_some()
            || context.profile.usual_name().is_some();
        let is_new = context.is_opening() && !context.session.is_over();
        let is_nameless = |seat: &Seat| context.session.seats()[seat.index()].name.is_none();
        let seat = context.session.addressed().filter(is_nameless);
        seat.filter(|_| is_new && !is_known)
    }

    fn call(context: &Context) -> Option<String> {
        let guest = context.guest().filter(|guest| guest.is_seated())?;
        let is_due =
            !context.session.is_over() && context.is_at_hand(context.session.position().turn);
        let asker = [Wish::TakeBack, Wish::Rematch]
            .iter()
            .find_map(|&wish| guest.request(wish));
        match (asker, guest.arrival.map(|seat| context.name_of(seat))) {
            (Some(request), _) => Some(format!("{} asks you", context.name_of(request.by))),
            (None, Some(name)) if is_due => Some(format!("{name} is here. Your turn")),
            (None, Some(name)) => Some(format!("{name} is here")),
            (None, None) => is_due.then(|| "Your turn".to_owned()),
        }
    }
}

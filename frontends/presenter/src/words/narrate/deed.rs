//! A whole move as something that a player does, for sentences about it.

use raceboard_core::text::list;
use raceboard_core::{Choice, Motion, Seat, Spent, Trip};
use raceboard_play::Session;

use super::{Person, face, place, written};

/// A move as a verb and what follows it.
pub(crate) struct Deed {
    /// As in `move` and `moved`.
    verb: (&'static str, &'static str),
    rest: String,
}

impl Deed {
    pub(crate) fn of(session: &Session, mover: Seat, choice: &Choice) -> Self {
        const PLAY: (&str, &str) = ("play", "played");
        const DISCARD: (&str, &str) = ("discard", "discarded");
        let spec = session.spec();
        let legs = list(choice.legs().map(|leg| way(session, mover, leg)), "and");
        let (verb, rest) = match choice.spent {
            None if choice.is_pass() => (("skip", "skipped"), "the move".to_owned()),
            // Players of tables games speak their notation.
            None if spec.board.has_tables_notation() => (PLAY, written(spec, mover, choice)),
            None => (("move", "moved"), legs),
            Some(Spent::Played(card)) => (PLAY, format!("the {} {legs}", face(spec, card))),
            Some(Spent::Given(card)) => {
                let card = card.map(|card| format!("the {}", face(spec, card)));
                (("give", "gave"), card.unwrap_or("a card".to_owned()))
            }
            Some(Spent::Discarded(card)) => (DISCARD, format!("the {}", face(spec, card))),
            Some(Spent::Folded(_)) => (DISCARD, "the whole hand".to_owned()),
        };
        Self { verb, rest }
    }

    /// `move from 12 to 15`.
    pub(crate) fn to_do(&self) -> String {
        format!("{} {}", self.verb.0, self.rest.trim_end())
    }

    /// `moved from 12 to 15`.
    pub(crate) fn done(&self) -> String {
        format!("{} {}", self.verb.1, self.rest.trim_end())
    }
}

fn way(session: &Session, mover: Seat, leg: Trip) -> String {
    let [from, to] = [leg.from, leg.to].map(|end| place(session.spec(), mover, end));
    let way = match leg.motion {
        Motion::Backward(_) => format!("back from {from} to {to}"),
        Motion::Swap => format!("from {from} to {to} in a swap"),
        _ => format!("from {from} to {to}"),
    };
    match leg.seat == mover {
        true => way,
        false => format!(
            "{way} with {} pawn",
            Person::of(session, leg.seat).possessive()
        ),
    }
}

//! What a picker offers, in words.

use std::ops::Range;

use raceboard_core::{Choice, Kind, Motion, Trip};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

use crate::picker::{Offer, Pick, Picker};
use crate::words::narrate;

/// One way to go on with a move.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct OfferRow {
    /// The key that takes it.
    pub key: Option<char>,
    /// The pawn, the target or the whole step.
    pub name: String,
    /// What follows from it.
    pub follows: String,
    /// Whether that hurts the mover's own side.
    pub hurts: bool,
}

/// What the present stage asks.
pub(crate) fn question(session: &Session, picker: &Picker) -> String {
    match picker.settled() {
        [] if session.is_forced() => "Your only move".to_owned(),
        [] => "Which pawn?".to_owned(),
        [.., Pick::Pawn(_, from)] => {
            let asked = if picker.focused().is_some_and(is_by_steps) {
                "how far"
            } else {
                "where"
            };
            format!(
                "From {}: {asked}?",
                narrate::place(session.spec(), session.position().turn, *from)
            )
        }
        _ => "Then which pawn?".to_owned(),
    }
}

/// What follows from some of a move's legs, which are counted from 0.
pub(crate) fn effects_of_legs(session: &Session, choice: &Choice, legs: Range<usize>) -> String {
    let mut begun = 0;
    let trips = choice.trips().filter(|trip| {
        begun += usize::from(trip.motion.is_chosen());
        legs.contains(&begun.saturating_sub(1))
    });
    narrate::effects(session, session.position().turn, trips)
}

fn is_by_steps(offer: &Offer) -> bool {
    offer.key.is_some_and(|key| key.is_ascii_digit())
}

pub(crate) fn row(session: &Session, picker: &Picker, offer: &Offer) -> OfferRow {
    let spec = session.spec();
    let mover = session.position().turn;
    let place = |place| narrate::place(spec, mover, place);
    let written = |leg: Trip| {
        format!(
            "{}{}{}",
            place(leg.from),
            narrate::leg_sign(spec, leg),
            place(leg.to)
        )
    };
    // Where all give one result, the first stands for them.
    let shown = offer
        .moves
        .iter()
        .take(if offer.results == 1 { 1 } else { usize::MAX });
    let moves: Vec<&Choice> = shown.map(|&index| &session.orders()[index]).collect();
    let settled = picker.settled().len() / 2;
    let legs: Vec<_> = moves[0].legs().skip(settled).collect();
    let name = match (offer.pick, &moves[..]) {
        (Pick::End, _) if moves[0].is_pass() => "skip".to_owned(),
        (Pick::End, _) => "stop".to_owned(),
        (Pick::Pawn(..), [_]) => written(legs[0]),
        (Pick::Pawn(_, from), _) => place(from),
        (Pick::Target(leg), _) => match leg.motion {
            Motion::Swap => format!("swap {}", place(leg.to)),
            Motion::Backward(_) => format!("back to {}", place(leg.to)),
            _ if spec.board.site(leg.to).kind == Kind::Home => place(leg.to),
            _ if is_by_steps(offer) => format!("({})", written(leg)),
            _ => format!("to {}", place(leg.to)),
        },
    };

    let mut follows = Vec::new();
    match (&moves[..], legs.get(1)) {
        ([_], Some(_)) => {
            let rest = legs[1..].iter().map(|&leg| written(leg));
            follows.push(format!("then {}", rest.collect::<Vec<_>>().join(",")));
        }
        ([_], None) => {}
        _ => follows.push(format!("{} ways", offer.results)),
    }
    // What earlier legs do is settled, and was shown when they were picked.
    let shared = |last: usize| {
        let effects = |choice: &Choice| effects_of_legs(session, choice, settled..last);
        Some(effects(moves[0])).filter(|first| moves.iter().all(|other| effects(other) == *first))
    };
    let effects = shared(usize::MAX).or_else(|| shared(settled + 1));
    follows.extend(effects.filter(|effects| !effects.is_empty()));
    OfferRow {
        key: offer.key,
        name,
        follows: follows.join(", "),
        hurts: moves
            .iter()
            .all(|choice| narrate::hurts_own_side(spec, mover, choice)),
    }
}

//! What a picker asks, offers and refuses, in words.

use raceboard_core::text::list;
use raceboard_core::{Attempt, Choice, Counts, Kind, Motion, Place, Spent, Trip};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

use super::{Offer, Picker, Step, Way};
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

fn named(session: &Session, place: Place) -> String {
    narrate::place(session.spec(), session.position().turn, place)
}

fn written(session: &Session, leg: Trip) -> String {
    let sign = narrate::leg_sign(session.spec(), leg);
    format!(
        "{}{sign}{}",
        named(session, leg.from),
        named(session, leg.to)
    )
}

fn is_by_steps(offer: &Offer) -> bool {
    offer.key.is_some_and(|key| key.is_ascii_digit())
}

/// What is asked now.
pub(crate) fn question(picker: &Picker, session: &Session) -> String {
    let parting = picker
        .finished(session)
        .and_then(|number| session.orders()[number].spent);
    let position = session.position();
    let partner = session.spec().partner(position.turn);
    let recipient = partner.filter(|_| position.hands.is_giving() && picker.needs_card());
    match (picker.held, picker.aim, picker.made.is_empty()) {
        _ if let Some(partner) = recipient => format!("Which card for {}?", session.name(partner)),
        (.., true) if picker.is_stopping && parting.is_some() => "Give up this turn?".to_owned(),
        (None, None, _) if picker.needs_card() && picker.ways.is_empty() => {
            "No move. Discard which?".to_owned()
        }
        (None, None, _) if picker.needs_card() => "Which card?".to_owned(),
        (_, Some(aim), _) if picker.needs_card() => {
            format!("To {}: which card?", named(session, aim))
        }
        (Some(held), None, _) if picker.needs_card() => {
            format!("From {}: which card?", named(session, held))
        }
        (.., true) if picker.ways.is_empty() && matches!(parting, Some(Spent::Given(_))) => {
            "Give this card?".to_owned()
        }
        (.., true) if picker.ways.is_empty() && matches!(parting, Some(Spent::Discarded(_))) => {
            "Discard this card?".to_owned()
        }
        (.., true) if picker.is_stopping => "Skip this move?".to_owned(),
        _ if picker.is_stopping => "Play this move?".to_owned(),
        (_, Some(aim), _) if picker.offers.len() > 1 => {
            format!("Which way to {}?", named(session, aim))
        }
        (_, Some(aim), _) => format!("To {}?", named(session, aim)),
        (Some(held), None, _) if picker.focused().is_some_and(is_by_steps) => {
            format!("From {}: how far?", named(session, held))
        }
        (Some(held), None, _) => format!("From {}: where?", named(session, held)),
        (None, None, true) if picker.ways.is_empty() => "No move".to_owned(),
        (None, None, true) if picker.forced(session).is_some() => match picker.card() {
            Some(_) => "This card's only move".to_owned(),
            None => "Your only move".to_owned(),
        },
        (None, None, true) => "Which pawn?".to_owned(),
        _ if picker.ways.is_empty() => "Play this move?".to_owned(),
        _ if picker.forced(session).is_some() => "The rest is forced".to_owned(),
        _ => "Then which pawn?".to_owned(),
    }
}

/// What tells a way from the others to its square: where it stops on the way, or which count it spends.
fn particulars(picker: &Picker, session: &Session, way: &Way) -> Option<String> {
    if let [stops @ .., _] = &way.legs[..]
        && !stops.is_empty()
    {
        let stops = stops.iter().map(|leg| named(session, leg.to));
        return Some(format!("by {}", list(stops, "and")));
    }
    let counts = picker.spending(session)?;
    let order = &session.orders()[way.moves.numbers[0]];
    let used = *counts.used_by(order).get(picker.made.len())?;
    matches!(counts, Counts::Each(_)).then(|| format!("with the {used}"))
}

/// What a way is called among the others that are offered.
pub(crate) fn way_name(picker: &Picker, session: &Session, way: &Way) -> String {
    let to = named(session, way.to());
    let is_home = session.spec().board.site(way.to()).kind == Kind::Home;
    let name = match way.legs[0].motion {
        Motion::Swap => format!("swap {to}"),
        Motion::Backward(_) if way.legs.len() == 1 => format!("back to {to}"),
        _ if is_home => to,
        _ => format!("to {to}"),
    };
    let shares_its_square = |other: &Way| {
        other.legs != way.legs && (other.from(), other.to()) == (way.from(), way.to())
    };
    let is_ambiguous = picker.ways.iter().any(shares_its_square);
    let pawn = picker.held.is_none().then(|| named(session, way.from()));
    let particulars = particulars(picker, session, way).filter(|_| is_ambiguous);
    Vec::from_iter([pawn, Some(name), particulars].into_iter().flatten()).join(" ")
}

/// What an offer that plays the move is called.
pub(crate) fn last_word(picker: &Picker, session: &Session, offer: &Offer) -> &'static str {
    let spent = offer
        .moves
        .only()
        .and_then(|number| session.orders()[number].spent);
    match (offer.step, picker.made.is_empty()) {
        _ if let Some(Spent::Given(_)) = spent => "give it",
        _ if let Some(Spent::Discarded(_)) = spent => "discard it",
        _ if let Some(Spent::Folded(_)) = spent => "discard your hand",
        (Step::Stop(_), true) => "skip",
        (_, true) if picker.is_stopping => "yes, skip",
        (Step::Stop(_), false) => "stop here",
        (_, true) if picker.ways.is_empty() => "go on",
        _ => "play",
    }
}

/// What follows from so many more legs of some moves, if it is the same for them all.
pub(crate) fn effects(
    picker: &Picker,
    session: &Session,
    numbers: &[usize],
    legs: usize,
) -> Option<String> {
    let made = picker.made.len();
    let of = |&number: &usize| {
        let trips = session.orders()[number].trips_of(made..made.saturating_add(legs));
        narrate::effects(session, session.position().turn, trips)
    };
    let first = of(numbers.first()?);
    (!first.is_empty() && numbers.iter().all(|other| of(other) == first)).then_some(first)
}

/// Whether every move that an offer leads to knocks back a pawn of the mover's own side.
pub(crate) fn hurts(session: &Session, offer: &Offer) -> bool {
    let mut moves = offer
        .moves
        .numbers
        .iter()
        .map(|&number| &session.orders()[number]);
    moves.all(|choice| narrate::hurts_own_side(session.spec(), session.position().turn, choice))
}

pub(crate) fn row(picker: &Picker, session: &Session, offer: &Offer) -> OfferRow {
    let only: Option<&Choice> = offer.moves.only().map(|number| &session.orders()[number]);
    let rest = Vec::from_iter(only.iter().flat_map(|it| it.legs().skip(picker.made.len())));
    let (name, legs) = match (offer.step, rest.first()) {
        (Step::Card(card), _) => (narrate::face(session.spec(), card), 0),
        (Step::Way(way), _) => {
            let way = &picker.ways[way];
            (way_name(picker, session, way), way.legs.len())
        }
        (_, Some(&leg)) => (written(session, leg), 1),
        (Step::Pawn(place), None) => (named(session, place), 1),
        (Step::Stop(_) | Step::Finish(_), None) => {
            (last_word(picker, session, offer).to_owned(), 0)
        }
    };
    let later = Vec::from_iter(rest.iter().skip(legs).map(|&leg| written(session, leg)));
    let (then, effects) = match offer.moves.only() {
        Some(number) => (
            (!later.is_empty())
                .then(|| format!("{}{}", if legs > 0 { "then " } else { "" }, later.join(","))),
            effects(picker, session, &[number], usize::MAX),
        ),
        None => (
            Some(format!("{} ways", offer.moves.results.len())),
            effects(picker, session, &offer.moves.numbers, legs),
        ),
    };
    OfferRow {
        key: offer.key,
        name,
        follows: Vec::from_iter(then.into_iter().chain(effects)).join(", "),
        hurts: hurts(session, offer),
    }
}

/// Why no pawn can be picked up from a square.
pub(super) fn why_not_from(picker: &Picker, session: &Session, square: Place) -> String {
    let spec = session.spec();
    let mover = session.position().turn;
    let mates = || {
        let places = spec.board.sites().map(|(place, _)| place);
        places.filter(|&place| spec.board.coincide(place, square))
    };
    let own = mates().find(|&place| picker.position.count(mover, place) > 0);
    let any = mates().find(|&place| picker.position.occupant(place).is_some());
    let place = own.or(any).unwrap_or(square);
    let name = named(session, place);
    match own {
        _ if picker.made.is_empty()
            && let Some(why) = session.why_not(place, picker.card) =>
        {
            why
        }
        _ if picker.ways.is_empty() => {
            "The move is complete. Play it, or take a step back.".to_owned()
        }
        Some(from)
            if let Some(why) = session.why_no_leg(
                Attempt {
                    made: &picker.made,
                    from,
                    to: None,
                },
                picker.card,
            ) =>
        {
            why
        }
        Some(_) => format!("{name} cannot move with what is left."),
        None => format!("You have no pawn on {name}."),
    }
}

/// Why the pawn on a place cannot go to a square.
pub(super) fn why_not_to(picker: &Picker, session: &Session, from: Place, square: Place) -> String {
    let spec = session.spec();
    let way = picker.ways.iter().find(|way| way.from() == from);
    let seat = way.map_or(session.position().turn, Way::seat);
    let mut route = spec.board.route(seat).iter().copied();
    let (pawn, target) = (named(session, from), named(session, square));
    let Some(at) = route.find(|&at| spec.board.coincide(at, square)) else {
        return format!("That square is not on the way of the pawn on {pawn}.");
    };
    match session
        .rules()
        .referee()
        .why_refused(&picker.position, seat, at)
    {
        Some(reason) => format!("{pawn} cannot move to {target}: {reason}."),
        None if let Some(why) = session.why_no_leg(
            Attempt {
                made: &picker.made,
                from,
                to: Some(at),
            },
            picker.card,
        ) =>
        {
            why
        }
        None if picker.needs_card() => format!("No card in your hand takes {pawn} to {target}."),
        None if picker.made.is_empty() => {
            format!(
                "{pawn} cannot reach {target} with this {}.",
                narrate::draw_noun(spec)
            )
        }
        None => format!("{pawn} cannot reach {target} with what is left."),
    }
}

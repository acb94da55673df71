//! Hands in words. A gift is named only to whoever may know it.

use raceboard_core::text::{count, list};
use raceboard_core::{Cards, Choice, Position, Seat, Spec, Spent};
use raceboard_play::Session;

use super::{Person, face};

/// Some cards by their faces: `3, 7 and Ace`.
pub(crate) fn cards(spec: &Spec, cards: Cards) -> String {
    list(cards.iter().map(|card| face(spec, card)), "and")
}

/// A seat's hand, without a full stop: `Gold holds 3, 7 and Ace`.
pub(super) fn holds(session: &Session, position: &Position, seat: Seat) -> String {
    let hand = match (position.hands.is_hidden(seat), position.hands.size(seat)) {
        (_, 0) => "no cards".to_owned(),
        (true, size) => count(size, "card"),
        (false, _) => cards(session.spec(), position.hands.known(seat)),
    };
    format!("{} {hand}", Person::of(session, seat).does("hold"))
}

/// A sentence for each seat's hand, as far as a position shows it.
pub fn hands(session: &Session, position: &Position) -> Vec<String> {
    let seats = session
        .spec()
        .seats()
        .filter(|_| session.rules().has_hands());
    seats
        .map(|seat| holds(session, position, seat) + ".")
        .collect()
}

/// What a turn that has been made took from its hand, as a sentence.
pub(super) fn spending(session: &Session, choice: &Choice) -> Option<String> {
    let (spec, seat) = (session.spec(), choice.mover);
    let name = Person::of(session, seat).subject();
    Some(match choice.spent? {
        Spent::Played(card) => format!("{name} played {}.", face(spec, card)),
        Spent::Discarded(card) => format!("{name} discarded {}.", face(spec, card)),
        Spent::Folded(all) => format!("{name} discarded the whole hand: {}.", cards(spec, all)),
        Spent::Given(card) => {
            let card = card.filter(|_| session.is_over() || session.addressed() == Some(seat));
            let partner = Person::of(session, spec.partner(seat)?).object();
            format!(
                "{name} chose {} for {partner}.",
                card.map_or("a card".to_owned(), |card| face(spec, card))
            )
        }
    })
}

/// A turn from a hand as its player would name it, given its `legs`: `7: 12-19`, or `give Ace`.
pub(super) fn named(spec: &Spec, spent: Spent, legs: &str) -> String {
    match spent {
        Spent::Played(card) => format!("{}: {legs}", face(spec, card)),
        Spent::Given(card) => format!(
            "give {}",
            card.map_or("a card".to_owned(), |card| face(spec, card))
        ),
        Spent::Discarded(card) => format!("discard {}", face(spec, card)),
        Spent::Folded(_) => "discard the whole hand".to_owned(),
    }
}

//! The list beside the board: what can be done next, and the key for each.

use std::collections::{BTreeMap, HashSet};

use raceboard_core::{Board, Draw, Kind, Motion, Place};
use raceboard_play::Session;

use super::Picker;
use super::ways::Moves;

/// The letters that pick offers. The others are commands.
const LETTERS: &str = "abcdegijklnz";

/// The key of a pass, which answers with a reason when there is none.
pub(crate) const SKIP: char = 's';

/// One step of choosing a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    /// Picks a card of the hand.
    Card(Draw),
    /// Picks up the pawn on a place.
    Pawn(Place),
    /// Goes the way with this number.
    Way(usize),
    /// Plays the move with this number, where another leg could have been made: a skip, or the legs so far.
    Stop(usize),
    /// Plays the move with this number, which is all that is left: the legs that are made, and any that they force.
    Finish(usize),
}

/// A step that can be taken now.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) step: Step,
    pub(crate) key: Option<char>,
    /// The square that it stands for, if any.
    pub(crate) place: Option<Place>,
    /// The legal moves that it can lead to.
    pub(crate) moves: Moves,
}

/// Whether the name of some square begins with this letter or digit.
pub(crate) fn begins_a_square(board: &Board, key: char) -> bool {
    board
        .sites()
        .any(|(_, site)| site.kind == Kind::Square && site.name.starts_with(key))
}

/// The letters that can stand for offers. One that begins a square's name cannot, since whoever types that
/// name would pick some other pawn.
pub(crate) fn letters(board: &Board) -> impl Iterator<Item = char> {
    LETTERS
        .chars()
        .filter(|&letter| !begins_a_square(board, letter))
}

pub(super) fn all(picker: &Picker, session: &Session) -> Vec<Offer> {
    let mut offers = match (picker.held, picker.aim) {
        _ if picker.is_stopping => Vec::new(),
        _ if picker.needs_card() => cards(picker, session),
        _ if let Some(number) = picker.forced(session) => vec![finish(picker, session, number)],
        (None, None) if picker.has_guides => pawns(picker, session),
        (_, None) if !picker.has_guides => Vec::new(),
        _ => ways(picker, session),
    };
    let mut letters = letters(&session.spec().board);
    for offer in offers.iter_mut().filter(|offer| offer.key.is_none()) {
        offer.key = letters.next();
    }
    if let (Some(number), None, None) = (picker.finished(session), picker.held, picker.aim) {
        let finish = finish(picker, session, number);
        offers.push(match picker.ways.is_empty() || picker.is_stopping {
            true => finish,
            false => Offer {
                step: Step::Stop(number),
                key: Some(SKIP),
                ..finish
            },
        });
    }
    offers
}

fn finish(picker: &Picker, session: &Session, number: usize) -> Offer {
    let mut moves = Moves::default();
    moves.add(number, picker.results[number]);
    let next = session.orders()[number].legs().nth(picker.made.len());
    Offer {
        step: Step::Finish(number),
        key: None,
        place: next.map(|leg| leg.from),
        moves,
    }
}

/// The cards that have a turn, or that have one with the pawn that is held and the square that is aimed at.
fn cards(picker: &Picker, session: &Session) -> Vec<Offer> {
    let numbers = match (picker.held, picker.aim) {
        (None, None) => picker.open.numbers.clone(),
        (held, aim) => {
            let ways = picker.ways_between(held, aim, session).into_iter();
            ways.flat_map(|way| picker.ways[way].moves.numbers.clone())
                .collect()
        }
    };
    let mut by_card: BTreeMap<Draw, Moves> = BTreeMap::new();
    for number in numbers {
        if let Some(card) = session.orders()[number].card() {
            by_card
                .entry(card)
                .or_default()
                .add(number, picker.results[number]);
        }
    }
    let offer = |(card, moves)| Offer {
        step: Step::Card(card),
        key: None,
        place: None,
        moves,
    };
    by_card.into_iter().map(offer).collect()
}

fn pawns(picker: &Picker, session: &Session) -> Vec<Offer> {
    let board = &session.spec().board;
    let mut offers: Vec<Offer> = Vec::new();
    for &number in &picker.open.numbers {
        let Some(leg) = session.orders()[number].legs().nth(picker.made.len()) else {
            continue;
        };
        let is_there = |offer: &Offer| offer.place.is_some_and(|it| board.coincide(it, leg.from));
        let index = offers.iter().position(is_there).unwrap_or_else(|| {
            let (step, place) = (Step::Pawn(leg.from), Some(leg.from));
            offers.push(Offer {
                step,
                key: None,
                place,
                moves: Moves::default(),
            });
            offers.len() - 1
        });
        offers[index].moves.add(number, picker.results[number]);
    }
    offers
}

fn ways(picker: &Picker, session: &Session) -> Vec<Offer> {
    let steps = |index: usize| {
        let steps = picker.ways[index].legs.iter().map(|leg| match leg.motion {
            Motion::Forward(steps) => Some(u32::from(steps)),
            _ => None,
        });
        steps.sum::<Option<u32>>()
    };
    let offer = |index: usize| {
        let way = &picker.ways[index];
        Offer {
            step: Step::Way(index),
            key: steps(index).and_then(|steps| char::from_digit(steps, 10)),
            place: Some(if picker.held.is_some() {
                way.to()
            } else {
                way.from()
            }),
            moves: way.moves.clone(),
        }
    };
    let mut ways = picker.ways_between(picker.held, picker.aim, session);
    ways.sort_by_key(|&index| steps(index));
    let mut offers = Vec::from_iter(ways.into_iter().map(offer));
    // Where the only question is how far, the key is the number of steps.
    let digits: HashSet<char> = offers.iter().filter_map(|offer| offer.key).collect();
    if digits.len() != offers.len() || offers.len() == 1 || picker.aim.is_some() {
        offers.iter_mut().for_each(|offer| offer.key = None);
    }
    offers
}

//! The move that is being chosen, for a frontend where a finger or a pointer leads and no cursor does.

use raceboard_core::{Board, Counts, Draw, Kind, Motion, Place, Trip};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

use super::Status;
use crate::picker::{Offer, Picker, Step, words};
use crate::words::narrate;

/// A longer name says for itself where its square is.
const LONGEST_TAG: usize = 3;

/// What can be touched, and what to draw on the board.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Picking {
    /// What the move would do, once it is down to one.
    pub preview: Option<Status>,
    /// The pawns that can move, if the moves are shown.
    pub pawns: Vec<Place>,
    /// The one that has been picked up.
    pub held: Option<Place>,
    /// Where that can go, or else the legs that are forced. Each ends on a square to light.
    pub routes: Vec<Route>,
    /// The same choices in words. [`Input::Offer`](crate::Input::Offer) takes one.
    pub buttons: Vec<Button>,
    /// The squares of the pawns that the buttons name, with those names, where they help to tell which is which.
    pub tags: Vec<(Place, String)>,
    /// Whether there is a pawn to put down, or a leg to take back.
    pub can_go_back: bool,
}

/// The way that a pawn would go.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Route {
    /// Every place from its own to its target.
    pub places: Vec<Place>,
    /// Whether going there hurts the mover's own side.
    pub hurts: bool,
}

/// An offer, short enough for a phone.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Button {
    /// It in a word or two.
    pub name: String,
    /// What follows from it, in a few more.
    pub follows: String,
    /// It in a sentence, to be read aloud.
    pub spoken: String,
    /// Whether it hurts the mover's own side.
    pub hurts: bool,
    /// Whether it is the tap that confirms the move.
    pub confirms: bool,
    /// The card of the hand that it stands for. A frontend that shows the hand needs no button for that.
    pub card: Option<Draw>,
}

impl Route {
    fn along(board: &Board, legs: &[Trip], hurts: bool) -> Self {
        let mut places = Vec::from_iter(legs.iter().flat_map(|&leg| passed(board, leg)));
        places.dedup();
        Self { places, hurts }
    }
}

/// The places that a leg passes over, with both of its ends.
pub(crate) fn passed(board: &Board, leg: Trip) -> Vec<Place> {
    match leg.motion {
        Motion::Forward(steps) => board.walk(leg.seat, leg.from, leg.to, steps),
        Motion::Backward(_) => board
            .path(leg.seat, leg.to, leg.from)
            .into_iter()
            .rev()
            .collect(),
        _ => vec![leg.from, leg.to],
    }
}

impl Button {
    fn of(picker: &Picker, session: &Session, offer: &Offer) -> Self {
        let mover = session.position().turn;
        let preview = |number: usize| narrate::preview(session, mover, &session.orders()[number]);
        let (name, legs) = match offer.step {
            Step::Card(card) => (narrate::face(session.spec(), card), 0),
            Step::Pawn(place) => (narrate::place(session.spec(), mover, place), 1),
            Step::Way(way) => {
                let way = &picker.ways()[way];
                (words::way_name(picker, session, way), way.legs.len())
            }
            Step::Stop(_) | Step::Finish(_) => (
                narrate::capitalised(words::last_word(picker, session, offer)),
                0,
            ),
        };
        let follows = words::effects(picker, session, &offer.moves.numbers, legs);
        // Of the shares of a card, it is the steps that are chosen, and the square follows.
        let (name, follows) = match (offer.key, picker.spending(session)) {
            (Some(steps @ '1'..='9'), Some(Counts::Shared(_))) => (format!("+{steps}"), Some(name)),
            _ => (name, follows),
        };
        let spoken = match (offer.step, offer.moves.only()) {
            (Step::Pawn(_), Some(number)) => format!("Pick up {name}. {}", preview(number)),
            (Step::Pawn(_), None) => format!("Pick up {name}."),
            (_, Some(number)) => format!("{name}: {}", preview(number)),
            (_, None) => format!(
                "{name} {}, and more to choose.",
                follows.as_deref().unwrap_or_default()
            ),
        };
        Self {
            name,
            follows: follows.unwrap_or_default(),
            spoken,
            hurts: words::hurts(session, offer),
            card: match offer.step {
                Step::Card(card) => Some(card),
                _ => None,
            },
            confirms: matches!(offer.step, Step::Finish(_)),
        }
    }
}

impl Picking {
    pub(crate) fn of(picker: &Picker, session: &Session) -> Self {
        let board = &session.spec().board;
        let routes = |offer: &Offer| {
            let hurts = words::hurts(session, offer);
            match offer.step {
                Step::Card(_) | Step::Pawn(_) | Step::Stop(_) => Vec::new(),
                Step::Way(way) => vec![Route::along(board, &picker.ways()[way].legs, hurts)],
                Step::Finish(number) => {
                    let forced = session.orders()[number].legs().skip(picker.made().len());
                    forced
                        .map(|leg| Route::along(board, &[leg], hurts))
                        .collect()
                }
            }
        };
        let shown = picker.ways().iter().filter(|_| picker.has_guides());
        let mut pawns = Vec::from_iter(shown.map(|way| way.from()));
        pawns.sort_unstable();
        pawns.dedup();
        let is_down_to_one = picker.offers().len() == 1
            && !picker.needs_card()
            && (picker.has_guides() || picker.ways().is_empty());
        let only = picker.ready().filter(|&number| {
            is_down_to_one && {
                let order = &session.orders()[number];
                !order.is_pass() || order.spent.is_some()
            }
        });
        let button = |offer| Button::of(picker, session, offer);
        let tag = |offer: &Offer| {
            let Step::Pawn(place) = offer.step else {
                return None;
            };
            let name = narrate::place(session.spec(), session.position().turn, place);
            // The points of a tables board have their numbers on its frame.
            let is_plain = board.site(place).kind == Kind::Square && !board.has_tables_notation();
            (pawns.contains(&place) && is_plain && name.len() <= LONGEST_TAG)
                .then_some((place, name))
        };
        Self {
            tags: picker.offers().iter().filter_map(tag).collect(),
            preview: only.map(|number| Status::preview(session, &session.orders()[number])),
            pawns,
            held: picker.held(),
            routes: picker.offers().iter().flat_map(routes).collect(),
            buttons: picker.offers().iter().map(button).collect(),
            can_go_back: picker.can_go_back(),
        }
    }
}

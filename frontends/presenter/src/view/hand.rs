//! The hand of the person at the device.

use raceboard_core::{Draw, Observation, Seat, Spec};
use schemars::JsonSchema;
use serde::Serialize;

use crate::picker::{Picker, Step};
use crate::words::narrate;

/// The cards of the one seat whose hand may be shown.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Hand {
    /// Whose they are.
    pub seat: Seat,
    /// In the order of the deck. [`Input::Card`](crate::Input::Card) picks one.
    pub cards: Vec<HeldCard>,
}

/// A card of a hand.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HeldCard {
    /// Which it is.
    pub draw: Draw,
    /// What is printed on it.
    pub face: String,
    /// What it allows.
    pub about: String,
    /// Whether it is to be dimmed, since a move is being chosen and it has none.
    pub is_idle: bool,
    /// Whether it has been picked. Of several alike, that is the first.
    pub is_picked: bool,
    /// Whether the cursor is on it.
    pub is_focused: bool,
}

impl Hand {
    /// The viewer's hand, as any `picker` has it.
    pub(crate) fn of(
        spec: &Spec,
        seen: &Observation,
        picker: Option<&Picker>,
        is_idle: impl Fn(Draw) -> bool,
    ) -> Option<Self> {
        let seat = seen.viewer().filter(|_| spec.chance.hands().is_some())?;
        let focused = picker.and_then(Picker::focused).map(|offer| offer.step);
        let mut before = None;
        let card = |draw| {
            let is_first = before.replace(draw) != Some(draw);
            HeldCard {
                draw,
                face: narrate::face(spec, draw),
                about: spec.chance.outcome(draw).about.clone(),
                is_idle: is_idle(draw),
                is_picked: is_first && picker.and_then(Picker::card) == Some(draw),
                is_focused: is_first && focused == Some(Step::Card(draw)),
            }
        };
        let cards = seen.position().hands.known(seat).iter().map(card).collect();
        Some(Self { seat, cards })
    }
}

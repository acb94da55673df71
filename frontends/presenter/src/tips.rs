//! Explaining each special square once.

use std::collections::BTreeSet;

use raceboard_core::{Choice, Place};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

/// A word beside the board: about the game as it opens, or a square that has just come into play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Tip {
    /// Which square, as in `Tip: Water, 27`.
    pub title: String,
    /// What is special about it.
    pub text: String,
    /// The squares and pawns that it speaks of.
    pub marks: Vec<Place>,
    /// How the settings remember it.
    #[serde(skip)]
    pub(crate) key: String,
}

impl Tip {
    /// One that is not remembered.
    pub(crate) fn new(title: impl Into<String>, text: impl Into<String>) -> Self {
        Self {
            title: title.into(),
            text: text.into(),
            marks: Vec::new(),
            key: String::new(),
        }
    }
}

/// What is said beside a prompt.
#[derive(Debug, Default)]
pub(crate) struct Briefing {
    pub(crate) tip: Option<Tip>,
    /// Whether nobody has a choice left, so that the game can be run out.
    pub(crate) is_down_to_luck: bool,
}

/// The tip of a square that a move could reach or has just reached, unless it has been `explained`.
pub(crate) fn find(session: &Session, explained: &BTreeSet<String>) -> Option<Tip> {
    let spec = session.spec();
    let recent = session
        .turns()
        .iter()
        .rev()
        .take(spec.sides.len())
        .map(|turn| &turn.choice);
    let mut trips = session
        .choices()
        .iter()
        .chain(recent)
        .flat_map(Choice::trips);
    trips.find_map(|trip| {
        let site = spec.board.site(trip.to);
        let text = site.about.clone()?;
        let key = format!("{}: {text}", site.marking().map_or("", |mark| mark.title));
        let name = spec.board.title_for(trip.seat, trip.to);
        let marks = vec![trip.to];
        let title = match site.marking() {
            Some(mark) => format!("Tip: {}, {name}", mark.title),
            None => format!("Tip: square {name}"),
        };
        (!explained.contains(&key)).then_some(Tip {
            title,
            text,
            marks,
            key,
        })
    })
}

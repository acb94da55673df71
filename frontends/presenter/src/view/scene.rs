//! What is on the board: pawns, and the places that stand out.

use raceboard_core::record::Played;
use raceboard_core::{Choice, MAX_SEATS, Motion, Place, Position, Seat};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::animation::Still;
use crate::picker::{Pick, Picker};

/// The board at one instant.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scene {
    /// The pawns that are at rest. Serialised, it is the places of each seat that a game could have.
    #[serde(serialize_with = "places_by_seat")]
    #[schemars(with = "Vec<Vec<Place>>")]
    pub position: Position,
    /// One more pawn, passing over a place.
    pub flying: Option<(Seat, Place)>,
    /// The seat whose names the squares have.
    pub viewer: Seat,
    /// How far the board is turned, in quarters clockwise.
    pub quarter_turns: u8,
    /// Of two cues on one place, the brighter glow and the earlier key hold.
    pub cues: Vec<Cue>,
}

/// What is shown on a place besides its pawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Cue {
    /// The place.
    pub place: Place,
    /// Its highlight.
    pub glow: Glow,
    /// The key that picks it.
    pub key: Option<char>,
}

/// Why a place stands out. A later one outshines an earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, JsonSchema)]
pub enum Glow {
    /// It does not.
    #[default]
    None,
    /// The last move touched it.
    Trail,
    /// A pawn can go there.
    Target,
    /// The cursor is on it.
    Focus,
}

fn places_by_seat<S: Serializer>(position: &Position, out: S) -> Result<S::Ok, S::Error> {
    out.collect_seq((0..MAX_SEATS as u8).map(|seat| position.pawns(Seat(seat))))
}

impl Scene {
    /// A position with nothing lit.
    pub fn of(position: Position) -> Self {
        Self {
            position,
            flying: None,
            viewer: position.turn,
            quarter_turns: 0,
            cues: Vec::new(),
        }
    }

    /// A game after so many turns, with the trail of the last that moved a pawn.
    pub(crate) fn after(session: &Session, turns: usize) -> Self {
        let mut scene = Self::of(session.position_after(turns));
        let has_trips = |turn: &&Played| turn.choice.trips().next().is_some();
        if let Some(last) = session.turns()[..turns].iter().rfind(has_trips) {
            scene.trail(last.choice.trips());
        }
        scene
    }

    /// The same after all of them.
    pub(crate) fn latest(session: &Session) -> Self {
        Self::after(session, session.turns().len())
    }

    pub(crate) fn at(still: &Still) -> Self {
        let mut scene = Self {
            flying: still.flying,
            ..Self::of(still.position)
        };
        if let Some(place) = still.impact {
            scene.cue(place, Glow::Target, None);
        }
        scene
    }

    /// Makes a place stand out.
    pub fn cue(&mut self, place: Place, glow: Glow, key: Option<char>) {
        self.cues.push(Cue { place, glow, key });
    }

    /// Shows where a move would take its pawns.
    pub(crate) fn light(&mut self, choice: &Choice) {
        for leg in choice.legs() {
            self.cue(leg.from, Glow::Focus, None);
            self.cue(leg.to, Glow::Target, None);
        }
    }

    /// Shows so many legs of a move as made.
    pub(crate) fn make_legs(&mut self, choice: &Choice, made: usize) {
        let mut legs = 0;
        for trip in choice.trips() {
            legs += usize::from(trip.motion.is_chosen());
            if legs > made || made == 0 {
                break;
            }
            self.position.follow(trip);
            self.trail([trip].into_iter());
        }
    }

    /// Marks what a picker offers, and lights where the offer in focus leads.
    pub(crate) fn cue_offers(&mut self, session: &Session, picker: &Picker) {
        if let Some(Pick::Pawn(_, place)) = picker.settled().last() {
            self.cue(*place, Glow::Focus, None);
        }
        if let Some(focused) = picker.focused()
            && let Some(place) = focused.pick.place()
        {
            self.cue(place, Glow::Focus, focused.key);
        }
        for offer in picker.offers() {
            match offer.pick {
                Pick::Pawn(_, place) => self.cue(place, Glow::None, offer.key),
                Pick::Target(leg) => self.cue(leg.to, Glow::Target, offer.key),
                Pick::End => {}
            }
        }
        let trips = picker
            .ready()
            .into_iter()
            .flat_map(|index| session.orders()[index].trips());
        let slide_ends = trips
            .filter(|trip| trip.motion == Motion::Slide)
            .map(|slide| slide.to);
        for place in slide_ends.chain(picker.lit()) {
            self.cue(place, Glow::Target, None);
        }
    }

    /// Marks both ends of some trips.
    pub(crate) fn trail(&mut self, trips: impl Iterator<Item = raceboard_core::Trip>) {
        for trip in trips {
            self.cue(trip.from, Glow::Trail, None);
            self.cue(trip.to, Glow::Trail, None);
        }
    }
}

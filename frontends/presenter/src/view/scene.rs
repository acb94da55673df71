//! What is on the board: pawns, and the places that stand out.

use raceboard_core::record::Played;
use raceboard_core::{Choice, MAX_SEATS, Motion, Place, Position, Seat};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::animation::Still;
use crate::picker::{Picker, Step};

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
        for leg in &still.forced {
            scene.cue(leg.from, Glow::Focus, None);
            scene.cue(leg.to, Glow::Target, None);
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
        for trip in choice.trips_of(0..made) {
            self.position.follow(trip);
            self.trail([trip].into_iter());
        }
    }

    /// Marks what a picker offers, and lights where the offer in focus leads.
    pub(crate) fn cue_offers(&mut self, session: &Session, picker: &Picker) {
        for place in picker.held().into_iter().chain(picker.aim()) {
            self.cue(place, Glow::Focus, None);
        }
        let Some(focused) = picker.focused() else {
            return;
        };
        if let Some(place) = focused.place {
            self.cue(place, Glow::Focus, focused.key);
        }
        for offer in picker.offers() {
            let is_target = matches!(offer.step, Step::Way(_)) && picker.held().is_some();
            if let Some(place) = offer.place {
                self.cue(
                    place,
                    if is_target { Glow::Target } else { Glow::None },
                    offer.key,
                );
            }
        }
        if let Some(number) = picker.ready() {
            let trips = session.orders()[number].trips_of(picker.made().len()..usize::MAX);
            for trip in trips.filter(|it| it.motion.is_chosen() || it.motion == Motion::Slide) {
                self.cue(trip.to, Glow::Target, None);
            }
        } else if let Step::Card(_) = focused.step {
            let legs = focused
                .moves
                .numbers
                .iter()
                .filter_map(|&number| session.orders()[number].legs().next());
            let mut pawns = Vec::from_iter(legs.map(|leg| leg.from));
            pawns.dedup();
            pawns
                .into_iter()
                .for_each(|pawn| self.cue(pawn, Glow::Target, None));
        } else if let Step::Pawn(pawn) = focused.step {
            for way in picker.ways().iter().filter(|way| way.from() == pawn) {
                self.cue(way.to(), Glow::Target, None);
            }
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

//! What is on the board: pawns, and the places that stand out.

use std::time::Duration;

use raceboard_core::record::Played;
use raceboard_core::{Choice, MAX_SEATS, Motion, Place, Position, Seat};
use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use crate::animation::Still;
use crate::game::{Advice, Mode, Presenter};
use crate::picker::Pick;

/// The board at one instant.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Scene {
    /// The pawns that are at rest. Serialised, it is the places of each seat that a game could have.
    #[serde(serialize_with = "places_by_seat")]
    #[schemars(with = "Vec<Vec<Place>>")]
    pub position: Position,
    /// One more pawn, passing over a place.
    pub flying: Option<(Seat, Place)>,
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
            quarter_turns: 0,
            cues: Vec::new(),
        }
    }

    fn at(still: &Still) -> Self {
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
    fn light(&mut self, choice: &Choice) {
        for leg in choice.legs() {
            self.cue(leg.from, Glow::Focus, None);
            self.cue(leg.to, Glow::Target, None);
        }
    }

    /// Marks both ends of some trips.
    pub(super) fn trail(&mut self, trips: impl Iterator<Item = raceboard_core::Trip>) {
        for trip in trips {
            self.cue(trip.from, Glow::Trail, None);
            self.cue(trip.to, Glow::Trail, None);
        }
    }
}

impl Presenter {
    /// The rest of the move that is being shown: each picture, and for how long.
    pub(crate) fn stills(&self) -> Vec<(Scene, Duration)> {
        self.moment
            .animation
            .stills()
            .map(|still| (Scene::at(still), still.time))
            .collect()
    }

    pub(super) fn scene(&self) -> Scene {
        if let Some(still) = self.moment.animation.still() {
            return Scene::at(still);
        }
        let mut scene = Scene::of(self.position_on_board());
        let turns = self.session.turns();
        let has_trips = |turn: &&Played| turn.choice.trips().next().is_some();
        match (&self.moment.editor, turns.get(self.turns_shown())) {
            (Some(_), _) if self.moment.advice.is_some() => {}
            (Some(editor), _) => {
                let held = editor.held.map(|(_, place)| place);
                scene.cue(held.unwrap_or(editor.cursor), Glow::Focus, None);
                scene.cue(editor.cursor, Glow::Target, None);
            }
            (None, Some(examined)) if self.moment.advice.is_some() => {
                scene.trail(examined.choice.legs())
            }
            (None, _) => {
                if let Some(last) = turns[..self.turns_shown()].iter().rfind(has_trips) {
                    scene.trail(last.choice.trips());
                }
            }
        }
        match &self.moment.advice {
            Some(advice) => self.cue_advice(advice, &mut scene),
            None if self.mode() == Mode::Choosing => self.cue_offers(&mut scene),
            None if self
                .guest
                .as_ref()
                .is_some_and(|guest| guest.sent.is_some()) =>
            {
                self.show_legs_made(&mut scene)
            }
            None => {}
        }
        scene
    }

    fn position_on_board(&self) -> Position {
        let edited = self.moment.editor.as_ref().map(|editor| editor.position);
        edited.unwrap_or_else(|| self.session.position_after(self.turns_shown()))
    }

    /// Lights the move in focus, and writes each hint's rank on the pawn that it moves first.
    fn cue_advice(&self, advice: &Advice, scene: &mut Scene) {
        if let (&(Advice::Hints(cursor) | Advice::Tried(_, cursor)), Some(Ok(ranking))) =
            (advice, self.hints())
        {
            let ranks = || ranking.moves.iter().zip('1'..='9');
            for (ranked, rank) in ranks().nth(cursor).into_iter().chain(ranks()) {
                if let Some(leg) = ranked.choice.legs().next() {
                    scene.cue(leg.from, Glow::None, Some(rank));
                }
            }
        }
        if let Some(choice) = self.advised_move() {
            scene.light(choice);
        }
    }

    /// The legs that have been picked are shown as made, so that the next is chosen on the board that it meets.
    fn show_legs_made(&self, scene: &mut Scene) {
        let picker = &self.moment.picker;
        let made = picker.legs_made();
        if let Some(offer) = picker.focused() {
            let mut legs = 0;
            for trip in self.session.orders()[offer.moves[0]].trips() {
                legs += usize::from(trip.motion.is_chosen());
                if legs > made || made == 0 {
                    break;
                }
                scene.position.follow(trip);
                scene.trail([trip].into_iter());
            }
        }
    }

    fn cue_offers(&self, scene: &mut Scene) {
        let picker = &self.moment.picker;
        self.show_legs_made(scene);
        if !self.has_guides() {
            return scene.cues.extend(self.moment.touched.map(|place| Cue {
                place,
                glow: Glow::Focus,
                key: None,
            }));
        }
        if let Some(Pick::Pawn(_, place)) = picker.settled().last() {
            scene.cue(*place, Glow::Focus, None);
        }
        if let Some(focused) = picker.focused()
            && let Some(place) = focused.pick.place()
        {
            scene.cue(place, Glow::Focus, focused.key);
        }
        for offer in picker.offers() {
            match offer.pick {
                Pick::Pawn(_, place) => scene.cue(place, Glow::None, offer.key),
                Pick::Target(leg) => scene.cue(leg.to, Glow::Target, offer.key),
                Pick::End => {}
            }
        }
        let trips = picker
            .ready()
            .into_iter()
            .flat_map(|index| self.session.orders()[index].trips());
        let slide_ends = trips
            .filter(|trip| trip.motion == Motion::Slide)
            .map(|slide| slide.to);
        for place in slide_ends.chain(picker.lit()) {
            scene.cue(place, Glow::Target, None);
        }
    }
}

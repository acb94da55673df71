//! Senet, the race game of ancient Egypt. Nobody knows its rules, so one set of options, [`Rules`], spans six
//! reconstructions and everything between them.
//!
//! ```
//! use raceboard_core::{Game, variant};
//! use raceboard_senet::Senet;
//!
//! let game: Senet = variant::load("ankh", &["rows=2"])?;
//! assert_eq!(game.spec().pawns, 5);
//! # Ok::<(), raceboard_core::json::JsonError>(())
//! ```

mod board;
mod inputs;
mod moves;
mod rules;
mod score;
mod squares;
mod track;
mod words;

use std::hash::{Hash, Hasher};

use raceboard_core::{
    Draw, Events, Game, HandScore, Impossible, Info, Landing, LegLimits, Memory, Place, Position,
    RulesError, Seat, Spec, Team, Turn,
};

use serde_json::{Map, Value, json};

use inputs::Exposures;
pub use moves::Move;
pub use rules::{BearOff, Hit, House, LastHouses, LastHousesHit, Retreat, Rules, Water};
use score::ScoreTable;
use squares::Squares;
use track::Track;

/// A rule set of Senet.
#[derive(Debug)]
pub struct Senet {
    rules: Rules,
    track: Track,
    scores: ScoreTable,
    exposures: Exposures,
    spec: Spec,
}

/// A position of Senet, seen from the side that throws next. A pawn that is on neither set of squares is off.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct State {
    own: Squares,
    foe: Squares,
    turn: Seat,
    /// Whether the side that throws next, and the other, has yet to throw the 1 that lets it begin.
    waiting: [bool; 2],
}

/// The small fields go in as one word, since each word costs the search a multiplication.
impl Hash for State {
    #[inline]
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.own.hash(hasher);
        self.foe.hash(hasher);
        hasher.write_u32(u32::from_le_bytes([
            self.turn.0,
            self.waiting[0].into(),
            self.waiting[1].into(),
            0,
        ]));
    }
}

impl State {
    /// The state in which `turn` throws next, from the squares of seats 0 and 1.
    #[inline]
    fn new([first, second]: [Squares; 2], turn: Seat, waiting: [bool; 2]) -> Self {
        let (own, foe) = if turn == Seat(0) {
            (first, second)
        } else {
            (second, first)
        };
        Self {
            own,
            foe,
            turn,
            waiting,
        }
    }

    /// Whether the mover has yet to begin, and this throw does not let it.
    fn must_wait(&self, distance: u8) -> bool {
        self.waiting[0] && distance != 1
    }

    #[inline]
    fn squares(&self, seat: Seat) -> Squares {
        if seat == self.turn {
            self.own
        } else {
            self.foe
        }
    }
}

#[inline]
fn opponent(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

/// A `static`, since the bytes behind a `const` are copied into each unit that uses them.
/// An array, since each crate that reads `INFO` would get its own copy of what a reference here led to.
static WEIGHTS: [&[u8]; 7] = [
    include_bytes!("../weights/kendall.weights"),
    include_bytes!("../weights/ankh.weights"),
    include_bytes!("../weights/kendall-1978.weights"),
    include_bytes!("../weights/meub.weights"),
    include_bytes!("../weights/blockade.weights"),
    include_bytes!("../weights/jequier.weights"),
    include_bytes!("../weights/ankh-4.weights"),
];

impl Game for Senet {
    const INFO: Info = Info::new(
        "senet",
        "Senet",
        &[
            ("kendall", include_str!("../variants/kendall.json")),
            ("ankh", include_str!("../variants/ankh.json")),
            (
                "kendall-1978",
                include_str!("../variants/kendall-1978.json"),
            ),
            ("meub", include_str!("../variants/meub.json")),
            ("blockade", include_str!("../variants/blockade.json")),
            ("jequier", include_str!("../variants/jequier.json")), ], )
    .with_twin(include_str!("../twin.json"))
    .with_about("Senet is the race of ancient Egypt, played with four throwing sticks along a winding path.")
    .with_first_game("ankh")
    .with_minutes(&[30, 10, 15, 11, 10, 40])
    .with_weights(&WEIGHTS);

    const HAND_SCORE: Option<HandScore<Self>> = Some(HandScore {
        name: "squares",
        lead: score::lead,
        terms: score::terms,
    });

    type Rules = Rules;
    type State = State;
    type Move = Move;

    fn new(rules: Rules) -> Result<Self, RulesError> {
        rules.check()?;
        let track = Track::new(&rules);
        let spec = board::spec(&rules, &track)?;
        let game = Self {
            scores: ScoreTable::new(&rules),
            exposures: Exposures::new(&rules.throws),
            rules,
            track,
            spec,
        };
        game.check_that_pawns_can_finish()?;
        Ok(game)
    }

    fn drop_inessentials(options: &mut Map<String, Value>) {
        let defaults = json!({
            "hit": "swap",
            "one_to_begin": false,
            "overshoot_to_water": false,
            "exact_bear_off": true,
            "bear_off": "always",
        });
        options.retain(|option, value| defaults.get(option) != Some(value));
    }

    #[inline]
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        State::new(self.track.lineup, Seat(0), [self.rules.one_to_begin; 2])
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        if state.foe.is_empty() {
            Turn::Won(Team(opponent(state.turn).0))
        } else if state.own.is_empty() {
            Turn::Won(Team(state.turn.0))
        } else {
            Turn::Draws(state.turn)
        }
    }

    #[inline]
    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list_moves(state, draw, out);
    }

    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        let square = self.track.square(at);
        let enemies = state.squares(opponent(by));
        if state.squares(by).has(square) {
            Landing::Refused("own pawn there")
        } else if self.track.protected(enemies).has(square) {
            Landing::Refused("the pawn there is protected")
        } else if enemies.has(square) {
            Landing::Bumps(opponent(by))
        } else {
            Landing::Free
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) {
        self.make_move(state, draw, mv, events);
    }

    #[inline(always)]
    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for seat in [Seat(0), Seat(1)] {
            let mut off = self.spec.pawns;
            state.squares(seat).for_each(|square| {
                visit(seat, self.track.place(seat, square));
                off -= 1;
            });
            (0..off).for_each(|_| visit(seat, self.track.place(seat, self.track.off)));
        }
    }

    #[inline]
    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let sides = [Seat(0), Seat(1)].map(|seat| {
            let squares = position
                .pawns(seat)
                .iter()
                .map(|&place| self.track.square(place));
            squares
                .filter(|&square| square < self.track.off)
                .collect::<Squares>()
        });
        if (sides[0] | sides[1]).meets(self.track.drowning) {
            return Err(Impossible(
                "no pawn can stay in the Water, which sends it straight back",
            ));
        }
        Ok(State::new(
            sides,
            position.turn,
            [0, 1].map(|counter| position.memory[counter] > 0),
        ))
    }

    #[inline]
    fn memory(&self, state: &State) -> Memory {
        let mut memory = Memory::default();
        memory[0] = state.waiting[0].into();
        memory[1] = state.waiting[1].into();
        memory
    }

    fn input_count(&self) -> usize {
        self.exposure_count()
    }

    #[inline(always)]
    fn inputs(&self, state: &State, visit: impl FnMut(usize)) {
        self.visit_exposures(state, visit);
    }

    fn never_loses_ground(&self) -> bool {
        self.track.is_forward_only
    }

    #[inline]
    fn move_number(&self, mv: Move) -> Option<u8> {
        self.track.is_forward_only.then_some(mv.from)
    }

    fn leg_limits(&self) -> LegLimits {
        let forward = self.spec.chance.longest();
        let escape = (self.rules.water == Water::Trap).then(|| self.track.water - self.track.ankh);
        let retreats = self
            .track
            .reaches
            .iter()
            .map(|reach| reach.backward_distance);
        let backward = retreats.chain(escape).max().unwrap_or(0);
        LegLimits::counting(-i16::from(backward)..=forward.into())
    }

    fn obstacle(&self, state: &State, draw: Draw, _: Seat, from: Place) -> Option<String> {
        self.explain(state, draw, self.track.square(from))
    }
}

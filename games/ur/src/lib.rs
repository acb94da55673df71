//! The Royal Game of Ur.
//!
//! ```
//! use raceboard_core::{Game, variant};
//! use raceboard_ur::Ur;
//!
//! let game: Ur = variant::load("blitz", &[])?;
//! assert_eq!(game.spec().pawns, 5);
//! # Ok::<(), raceboard_core::json::JsonError>(())
//! ```

mod board;
mod rules;

use raceboard_core::{
    Draw, Event, Events, Game, Impossible, Info, Landing, LegLimits, Motion, Place, Position,
    RulesError, Seat, Spec, Team, Turn, dead_end, obstacle_ahead,
};

use serde_json::{Map, Value, json};

pub use rules::{BlockedRosette, Route, Rules};

/// A rule set of Ur. The two routes mirror each other, so everything is reckoned in steps along one's own: 0 is Start.
#[derive(Debug)]
pub struct Ur {
    rules: Rules,
    spec: Spec,
    home: u8,
    /// A bit for each step that is a rosette.
    rosettes: u32,
    /// The same, if a pawn goes past a rosette that an enemy holds; otherwise none.
    passable: u32,
    /// For each step, the bit of the same square on the other side's route, if it passes there.
    facing: [u32; 32],
}

/// One side's pawns. Those neither waiting nor on a square are Home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
struct Army {
    /// A bit for each step on which a pawn stands.
    squares: u32,
    waiting: u8,
}

/// A position of Ur.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    armies: [Army; 2],
    turn: Seat,
}

/// A move of Ur: the step that a pawn leaves, or a pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Option<u8>);

#[inline]
fn opponent(seat: Seat) -> Seat {
    Seat(seat.0 ^ 1)
}

#[inline]
fn steps(mut bits: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as u8);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

impl Ur {
    #[inline]
    fn place(&self, seat: Seat, step: u8) -> Place {
        self.spec.board.route(seat)[usize::from(step)]
    }

    /// The bit of the enemy that stands on a seat's step, or 0.
    #[inline]
    fn enemy_on(&self, state: &State, by: Seat, step: u8) -> u32 {
        state.armies[opponent(by).index()].squares & self.facing[usize::from(step)]
    }

    /// The step that the mover's pawn comes to, if its count ends on `step`.
    #[inline]
    fn target(&self, state: &State, step: u8) -> u8 {
        let is_blocked =
            self.passable >> step & 1 == 1 && self.enemy_on(state, state.turn, step) != 0;
        step + u8::from(is_blocked)
    }

    #[inline]
    fn landing_on(&self, state: &State, by: Seat, step: u8) -> Landing {
        if state.armies[by.index()].squares >> step & 1 == 1 {
            Landing::Refused("own pawn there")
        } else if self.enemy_on(state, by, step) == 0 {
            Landing::Free
        } else if self.rules.rosettes_protect && self.rosettes >> step & 1 == 1 {
            Landing::Refused("a rosette keeps the pawn there protected")
        } else {
            Landing::Bumps(opponent(by))
        }
    }
}

/// A `static`, since the bytes behind a `const` are copied into each unit that uses them.
/// An array, since each crate that reads `INFO` would get its own copy of what a reference here led to.
static WEIGHTS: [&[u8]; 3] = [
    include_bytes!("../weights/finkel.weights"),
    include_bytes!("../weights/blitz.weights"),
    include_bytes!("../weights/masters.weights"),
];

impl Game for Ur {
    const INFO: Info = Info::new(
        "ur",
        "Ur",
        &[
            ("finkel", include_str!("../variants/finkel.json")),
            ("blitz", include_str!("../variants/blitz.json")),
            ("masters", include_str!("../variants/masters.json")),
        ],
    )
    .with_twin(include_str!("../twin.json"))
    .with_about("The Royal Game of Ur is a race from ancient Mesopotamia, with a middle lane where pawns knock each other off.")
    .with_minutes(&[11, 8, 15])
    .with_weights(&WEIGHTS);

    type Rules = Rules;
    type State = State;
    type Move = Move;

    fn new(rules: Rules) -> Result<Self, RulesError> {
        let spec = board::spec(&rules)?;
        let route = spec.board.route(Seat(0));
        let home = route.len() as u8 - 1;
        let mut rosettes = 0;
        let mut facing = [0; 32];
        for (step, &place) in route.iter().enumerate() {
            rosettes |= u32::from(spec.board.site(place).mark.is_some()) << step;
            facing[step] = spec
                .board
                .step(Seat(1), place)
                .map_or(0, |theirs| 1 << theirs);
        }
        let onward = |step| {
            rules
                .throws
                .iter()
                .map(|throw| step + throw.distance.get())
                .filter(|&to| to <= home)
                .collect()
        };
        if let Some(step) = dead_end([0], home, onward) {
            let stuck = spec.board.name(route[usize::from(step)]);
            return Err(RulesError::new(
                "throws",
                format!("a pawn on {stuck} could never get Home; add other distances"),
            ));
        }
        let goes_past = rules.rosettes_protect && rules.blocked_rosette == BlockedRosette::Next;
        Ok(Self {
            passable: if goes_past { rosettes } else { 0 },
            rules,
            spec,
            home,
            rosettes,
            facing,
        })
    }

    fn drop_inessentials(options: &mut Map<String, Value>) {
        let defaults = json!({"blocked_rosette": "refuse"});
        options.retain(|option, value| defaults.get(option) != Some(value));
    }

    #[inline]
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        State {
            armies: [Army {
                squares: 0,
                waiting: self.rules.pawns.get(),
            }; 2],
            turn: Seat(0),
        }
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        let winner = state
            .armies
            .iter()
            .position(|army| *army == Army::default());
        winner.map_or(Turn::Draws(state.turn), |team| Turn::Won(Team(team as u8)))
    }

    #[inline]
    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        let distance = self.rules.throws[draw.index()].distance.get();
        let army = state.armies[state.turn.index()];
        let listed = out.len();
        let may_land = |to| {
            to <= self.home
                && !matches!(self.landing_on(state, state.turn, to), Landing::Refused(_))
        };
        for from in steps(army.squares | u32::from(army.waiting > 0)) {
            if distance > 0 && may_land(self.target(state, from + distance)) {
                out.push(Move(Some(from)));
            }
        }
        if out.len() == listed {
            out.push(Move(None));
        }
    }

    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        self.spec
            .board
            .step(by, at)
            .map_or(Landing::Refused("off its route"), |step| {
                self.landing_on(state, by, step as u8)
            })
    }

    #[inline(always)]
    fn play(&self, state: &mut State, draw: Draw, Move(from): Move, events: &mut impl Events) {
        let throw = self.rules.throws[draw.index()];
        let seat = state.turn;
        let enemy = opponent(state.turn);
        let mut again = throw.again;
        if let Some(from) = from {
            let to = self.target(state, from + throw.distance.get());
            let army = &mut state.armies[seat.index()];
            army.waiting -= u8::from(from == 0);
            army.squares = (army.squares & !(1 << from)) | u32::from(to < self.home) << to;
            events.trip(
                seat,
                self.place(seat, from),
                self.place(seat, to),
                Motion::Forward(to - from),
            );
            let victim = self.enemy_on(state, seat, to);
            if victim != 0 {
                state.armies[enemy.index()].squares ^= victim;
                state.armies[enemy.index()].waiting += 1;
                events.trip(
                    enemy,
                    self.place(seat, to),
                    self.place(enemy, 0),
                    Motion::Bumped,
                );
            }
            again |= self.rosettes >> to & 1 == 1 || (victim != 0 && self.rules.again_after_hit);
        }
        if again {
            events.report(Event::Again);
        } else {
            state.turn = enemy;
        }
    }

    #[inline]
    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for (seat, army) in [Seat(0), Seat(1)].into_iter().zip(state.armies) {
            let route = self.spec.board.route(seat);
            let mut home = self.rules.pawns.get() - army.waiting;
            for _ in 0..army.waiting {
                visit(seat, route[0]);
            }
            for step in steps(army.squares) {
                visit(seat, route[usize::from(step)]);
                home -= 1;
            }
            for _ in 0..home {
                visit(seat, route[usize::from(self.home)]);
            }
        }
    }

    fn leg_limits(&self) -> LegLimits {
        let past_a_rosette = i16::from(self.passable != 0);
        LegLimits::counting(1..=i16::from(self.spec.chance.longest()) + past_a_rosette)
    }

    fn obstacle(&self, state: &State, draw: Draw, seat: Seat, from: Place) -> Option<String> {
        let step = self.spec.board.step(seat, from)? as u8;
        let distance = self.rules.throws[draw.index()].distance.get();
        let steps = self.target(state, step + distance) - step;
        obstacle_ahead(self, state, seat, from, steps as i8)
    }

    #[inline]
    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let army = |seat| {
            let steps = position
                .pawns(seat)
                .iter()
                .filter_map(|&place| self.spec.board.step(seat, place));
            steps.fold(Army::default(), |army, step| Army {
                squares: army.squares | u32::from((1..self.home.into()).contains(&step)) << step,
                waiting: army.waiting + u8::from(step == 0),
            })
        };
        Ok(State {
            armies: [Seat(0), Seat(1)].map(army),
            turn: position.turn,
        })
    }
}

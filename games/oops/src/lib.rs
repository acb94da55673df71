//! Oops!, a race round a ring of sixty squares that is driven by a deck of cards.
//!
//! ```
//! use raceboard_core::{Game, variant};
//! use raceboard_oops::Oops;
//!
//! let game: Oops = variant::load("classic", &["players=3"])?;
//! assert_eq!(game.spec().sides.len(), 3);
//! # Ok::<(), raceboard_core::json::JsonError>(())
//! ```

mod board;
mod inputs;
mod moves;
mod ring;
mod rules;
mod state;
mod words;

use raceboard_core::{
    Counts, Draw, Events, Game, Impossible, Info, Landing, LegLimits, Place, Position, RulesError,
    Seat, Spec, Team, Turn, Whose,
};

use serde_json::{Map, Value, json};

use inputs::Dangers;
pub use moves::Move;
use ring::Ring;
pub use rules::{Card, Rules, Slide, SlidesFor};
pub use state::State;
use state::{Pawn, Pawns};

/// A rule set of Oops!.
#[derive(Debug)]
pub struct Oops {
    ring: Ring,
    /// What each card allows, by draw.
    cards: Vec<Card>,
    /// The pawns that each seat may move, which are also those that must get Home for it to win.
    crews: [Pawns; 4],
    head_start: bool,
    count_from_start: bool,
    split_among_all: bool,
    dangers: Dangers,
    spec: Spec,
}

/// A `static`, since the bytes behind a `const` are copied into each unit that uses them.
/// An array, since each crate that reads `INFO` would get its own copy of what a reference here led to.
static WEIGHTS: [&[u8]; 13] = [
    include_bytes!("../weights/classic-2.weights"),
    include_bytes!("../weights/classic-3.weights"),
    include_bytes!("../weights/classic-4.weights"),
    include_bytes!("../weights/quick-2.weights"),
    include_bytes!("../weights/quick-3.weights"),
    include_bytes!("../weights/quick-4.weights"),
    include_bytes!("../weights/teams.weights"),
    include_bytes!("../weights/modern-2.weights"),
    include_bytes!("../weights/modern-3.weights"),
    include_bytes!("../weights/modern-4.weights"),
    include_bytes!("../weights/hands-2.weights"),
    include_bytes!("../weights/hands-3.weights"),
    include_bytes!("../weights/hands-4.weights"),
];

impl Game for Oops {
    const INFO: Info = Info::new(
        "oops",
        "Oops!",
        &[
            ("classic", include_str!("../variants/classic.json")),
            ("quick", include_str!("../variants/quick.json")),
            ("teams", include_str!("../variants/teams.json")),
            ("modern", include_str!("../variants/modern.json")),
            ("hands", include_str!("../variants/hands.json")),
        ],
    )
    .with_twin(include_str!("../twin.json"))
    .with_about("Oops! is a race round a ring, in which cards move the pawns and a bump sends one back to its start.")
    .with_minutes(&[14, 13, 15, 9, 9])
    .with_seats_option("players")
    .with_sides_option("sides")
    .with_weights(&WEIGHTS);

    type Rules = Rules;
    type State = State;
    type Move = Move;

    fn new(rules: Rules) -> Result<Self, RulesError> {
        rules.check()?;
        let ring = Ring::new(&rules);
        let spec = board::spec(&rules, &ring)?;
        let mut crews = [Pawns::default(); 4];
        for seat in spec.seats() {
            crews[seat.index()] = spec
                .members(spec.team(seat))
                .flat_map(|member| Pawn::all(member, spec.pawns))
                .collect();
        }
        let cards: Vec<Card> = rules.cards().into_iter().map(|(_, card)| card).collect();
        let game = Self {
            dangers: Dangers::new(&cards),
            ring,
            cards,
            crews,
            head_start: rules.head_start,
            count_from_start: rules.count_from_start,
            split_among_all: rules.split_among_all,
            spec,
        };
        game.check_that_pawns_can_finish()?;
        Ok(game)
    }

    fn drop_inessentials(options: &mut Map<String, Value>) {
        let defaults =
            json!({"slides_for": "others", "count_from_start": false, "split_among_all": false});
        options.retain(|option, value| defaults.get(option) != Some(value));
    }

    #[inline]
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        let mut state = State::empty(Seat(0));
        for seat in self.spec.seats() {
            for pawn in Pawn::all(seat, self.spec.pawns) {
                state.put(pawn, self.ring.start(seat));
            }
            if self.head_start {
                state.put(Pawn::of(seat, 0), self.ring.exit(seat));
            }
        }
        state.sort();
        state
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        let home = state.within(ring::HOMES);
        // The first seats are one from each team, in the teams' order.
        let winner = self
            .crews
            .iter()
            .position(|crew| !crew.is_empty() && (*crew - home).is_empty());
        winner.map_or(Turn::Draws(state.turn), |team| Turn::Won(Team(team as u8)))
    }

    #[inline]
    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list_moves::<true>(state, draw, out);
    }

    #[inline]
    fn essential_moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list_moves::<false>(state, draw, out);
    }

    fn counts(&self, _: &State, draw: Draw) -> Counts {
        let card = self.cards[draw.index()];
        match card.split {
            true => Counts::Shared(card.forward.get().cast_signed()),
            false => Counts::Whole,
        }
    }

    #[inline]
    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        match state.on_square(at) {
            Some(pawn) if pawn.seat() == by => Landing::Refused("own pawn there"),
            Some(pawn) => Landing::Bumps(pawn.seat()),
            None => Landing::Free,
        }
    }

    #[inline(always)]
    fn play(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) {
        self.make_move(state, draw, mv, events);
    }

    #[inline(always)]
    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for seat in self.spec.seats() {
            for pawn in Pawn::all(seat, self.spec.pawns) {
                visit(seat, state.place(pawn));
            }
        }
    }

    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let mut state = State::empty(position.turn);
        for seat in self.spec.seats() {
            for (pawn, &place) in Pawn::all(seat, self.spec.pawns).zip(position.pawns(seat)) {
                state.put(pawn, place);
            }
        }
        state.sort();
        Ok(state)
    }

    #[inline]
    fn give_turn(&self, state: &mut State, seat: Seat) {
        state.turn = seat;
    }

    fn input_count(&self) -> usize {
        self.danger_count()
    }

    #[inline(always)]
    fn inputs(&self, state: &State, visit: impl FnMut(usize)) {
        self.visit_dangers(state, visit);
    }

    fn leg_limits(&self) -> LegLimits {
        LegLimits {
            pawns: Whose::Team,
            ..LegLimits::default()
        }
    }

    fn obstacle(&self, state: &State, draw: Draw, seat: Seat, from: Place) -> Option<String> {
        self.explain(state, self.cards[draw.index()], seat, from)
    }
}

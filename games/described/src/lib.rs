//! Any race game that one file describes. The file is turned into tables as it loads.
//!
//! ```
//! use raceboard_core::{Referee, variant};
//! use raceboard_described::Described;
//!
//! let file = br#"{"game": "Dash", "board": ["start 1 2 3 4 5 home"], "route": "start 1..5 home"}"#;
//! let (game, _) = variant::build::<Described>(variant::Variant::parse(file)?.rules)?;
//! let three = game.describe().chance.find(Default::default(), "3")?;
//! assert_eq!(game.choices(&game.opening(), three)?[0].notation, "start-3");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod compile;
mod file;
mod play;
mod shipped;

use raceboard_core::{
    Counts, Draw, Events, Game, Impossible, Info, Landing, Memory, Place, Position, RulesError,
    Seat, Spec, Turn,
};
use serde_json::{Map, Value};

use compile::{Counters, Entering, Layout, Specials, Throws, Ways};
pub use file::GameFile;
pub use play::{Move, State};
use play::{Roster, slots};
pub use shipped::GAMES;

/// The rule set of a [`GameFile`].
#[derive(Debug)]
pub struct Described {
    file: GameFile,
    title: String,
    spec: Spec,
    opening: Position,
    layout: Layout,
    specials: Specials,
    ways: Ways,
    roster: Roster,
    counters: Counters,
    entering: Entering,
    /// The throws that give another.
    repeats: Throws,
    /// For each seat, the square of `home_after`. Empty without one.
    thresholds: Vec<Place>,
    /// Whether anything but the landing can shut a way. Most games skip those checks.
    has_hurdles: bool,
}

impl Game for Described {
    const INFO: Info = Info::new("game-file", "a game file", &[])
        .with_weights(&shipped::WEIGHTS)
        .with_seats_option("players")
        .with_sides_option("sides")
        .with_starter(include_str!("../files/starter.json"));

    type Rules = GameFile;
    type State = State;
    type Move = Move;

    fn new(file: GameFile) -> Result<Self, RulesError> {
        compile::compile(file)
    }

    fn vet(options: &mut Map<String, Value>) -> Result<(), RulesError> {
        file::vet(options)?;
        compile::reading::mark(options, file::Reading::Guide);
        Ok(())
    }

    fn upgrade(stored: &mut Map<String, Value>) {
        compile::reading::mark(stored, file::Reading::Early);
    }

    fn warnings(&self) -> Vec<String> {
        let mut warnings = self.lopsided_squares();
        warnings.extend(self.unequal_routes());
        warnings
    }

    fn drop_inessentials(options: &mut Map<String, Value>) {
        file::drop_looks(options);
    }

    fn title(&self) -> &str {
        &self.title
    }

    fn has_decisions(&self) -> bool {
        let file = &self.file;
        let may_branch = !file.forks.is_empty() && file.branching != file::Branching::Must;
        file.pawns.get() > 1 || may_branch || file.may_pass || !file.hold.on.is_empty()
    }

    #[inline]
    fn spec(&self) -> &Spec {
        &self.spec
    }

    fn start(&self) -> State {
        self.state_of(&self.opening)
    }

    #[inline]
    fn turn(&self, state: &State) -> Turn {
        state.winner.map_or(Turn::Draws(state.turn), Turn::Won)
    }

    #[inline]
    fn moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list(state, draw, out, |mv| {
            let mut after = *state;
            self.make(&mut after, draw, mv, &mut ());
            after
        });
    }

    fn move_orders(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list(state, draw, out, |mv| self.ends(mv));
    }

    fn counts(&self, state: &State, draw: Draw) -> Counts {
        if self.held(state) == 0 {
            return Counts::Whole;
        }
        let steps = |draw| self.spec.chance.outcome(draw).steps;
        Counts::Each(
            self.throws_in_hand(state, draw)
                .into_iter()
                .map(steps)
                .collect(),
        )
    }

    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        if self.specials.sends_on(by, at) {
            return Landing::Free;
        }
        match self
            .meet(state, by, at, 0)
            .map(|victims| slots(victims).next())
        {
            Ok(None) => Landing::Free,
            Ok(Some(victim)) => Landing::Bumps(self.roster.owners[victim]),
            Err(reason) => Landing::Refused(reason),
        }
    }

    #[inline]
    fn play(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) {
        self.make(state, draw, mv, events);
    }

    #[inline]
    fn pawns(&self, state: &State, mut visit: impl FnMut(Seat, Place)) {
        for (&seat, &place) in self.roster.owners.iter().zip(&state.places) {
            visit(seat, Place(place));
        }
    }

    #[inline]
    fn memory(&self, state: &State) -> Memory {
        state.memory
    }

    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let state = self.state_of(position);
        if self.held(&state) > self.file.hold.most.get() {
            return Err(Impossible("more throws are held than the rules allow"));
        }
        self.check_company(&state)?;
        Ok(state)
    }

    fn void_reason(&self, state: &State, draw: Draw) -> Option<String> {
        let is_blank = self.spec.chance.outcome(draw).steps == 0 && !self.entering.on.has(draw);
        let blank = is_blank.then(|| format!("this {} moves nothing", self.file.noun()));
        self.interruption_in_words(state, draw).or(blank)
    }

    fn obstacle(&self, state: &State, draw: Draw, seat: Seat, from: Place) -> Option<String> {
        self.reason(state, draw, from)
            .filter(|_| seat == state.turn)
    }
}

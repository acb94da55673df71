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
pub mod drawing;
mod file;
mod play;
mod shipped;

use raceboard_core::{
    Attempt, Counts, Draw, Events, Game, Impossible, Info, Landing, LegLimits, Memory, Place,
    Position, RulesError, Seat, Spec, Turn, Whose,
};
use serde_json::{Map, Value};

use compile::{Counters, Deck, Features, Listed, Tables, Ways};
pub use file::GameFile;
pub use play::{Move, State};
use play::{Roster, Runner, slots};
pub use shipped::GAMES;

/// The rule set of a [`GameFile`].
#[derive(Debug)]
pub struct Described {
    file: GameFile,
    title: String,
    spec: Spec,
    opening: Position,
    tables: Tables,
    ways: Ways,
    deck: Deck,
    roster: Roster,
    counters: Counters,
    listed: Listed,
    /// One for each seat, if the rules allow that quick way to list moves.
    runners: Vec<Runner>,
    features: Features,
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
        file.pawns.get() > 1
            || may_branch
            || file.may_pass
            || file.hand.is_some()
            || file.ring == file::Ring::MayGoRound
            || !file.hold.on.is_empty()
            || !self.features.is_plain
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
        self.list_results(state, draw, out);
    }

    #[inline]
    fn essential_moves(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list_quickly(state, draw, out);
    }

    fn listing_cost(&self) -> u64 {
        /// As measured for two dice that are played one by one among blocks.
        const OF_THE_SEARCH: u64 = 4;
        let is_quick = !self.runners.is_empty() && self.file.draw.count.get() <= 2;
        if self.file.gives_several_counts() && !is_quick {
            OF_THE_SEARCH
        } else {
            1
        }
    }

    fn move_orders(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list_orders(state, draw, out);
    }

    fn counts(&self, state: &State, draw: Draw) -> Counts {
        if !self.deck.cards.is_empty() {
            return self.spending(draw);
        }
        let is_one = self.tables.counts.is_plain && self.held(state) == 0;
        if is_one || self.interruption_in_words(state, draw).is_some() {
            return Counts::Whole;
        }
        let counts = self.counts_in_hand(state, draw).into_iter();
        Counts::Each(
            counts
                .map(|count| self.tables.counts.steps(count))
                .collect(),
        )
    }

    fn landing(&self, state: &State, by: Seat, at: Place) -> Landing {
        if self.tables.specials.sends_on(by, at) {
            return Landing::Free;
        }
        // A pawn from Start may be let in where no other is.
        let start = self
            .tables
            .layout
            .start(by)
            .filter(|&start| state.on(start) & self.roster.own(by) != 0);
        let lands_there = |&start: &Place| {
            let mut ways = self
                .tables
                .counts
                .all()
                .flat_map(|count| self.ways.exits(by, count)[start.index()].usual.clone());
            ways.any(|way| self.ways.get(way).to == at)
        };
        let entering = start
            .filter(lands_there)
            .and_then(|start| self.arrive(state, by, start, at, 0).ok());
        match (self.arrive(state, by, at, at, 0), entering) {
            (Err(reason), None) => Landing::Refused(reason),
            (Err(_), Some(_)) => Landing::Free,
            (Ok(victims), entering) => {
                let victim = slots(victims & entering.unwrap_or(victims)).next();
                victim.map_or(Landing::Free, |slot| {
                    Landing::Bumps(self.roster.owners[slot])
                })
            }
        }
    }

    #[inline]
    fn play(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) {
        self.make(state, draw, &mv, events);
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

    #[inline]
    fn give_turn(&self, state: &mut State, seat: Seat) {
        self.begin_turn(state, seat);
    }

    fn arrange(&self, position: &Position) -> Result<State, Impossible> {
        let state = self.state_of(position);
        self.check_counters(&state)?;
        self.check_company(&state)?;
        Ok(state)
    }

    fn void_reason(&self, state: &State, draw: Draw) -> Option<String> {
        let Tables {
            counts, entering, ..
        } = &self.tables;
        let mut given = counts.of_draw(draw, false).iter();
        let is_blank = match self.deck.cards.get(draw.index()) {
            Some(offers) => offers.all.is_empty(),
            None => given.all(|&count| counts.steps(count) == 0 && !entering.on.has(count)),
        };
        let blank = is_blank.then(|| format!("this {} moves nothing", self.file.noun()));
        self.interruption_in_words(state, draw).or(blank)
    }

    fn leg_limits(&self) -> LegLimits {
        let has_swaps = self.file.has_card(|card| card.swap);
        let leaps_anywhere =
            has_swaps || self.file.has_card(|card| card.strike != file::Strike::None);
        LegLimits {
            steps: match leaps_anywhere {
                true => LegLimits::default().steps,
                false => self.ways.span(&self.spec.board),
            },
            pawns: match self.file.has_card(|card| card.whose == file::Whose::Any) {
                true => Whose::Any,
                false if self.file.moves_other_colours() => Whose::Team,
                false => Whose::Own,
            },
            has_swaps,
        }
    }

    fn obstacle(&self, state: &State, draw: Draw, seat: Seat, from: Place) -> Option<String> {
        let tried = Attempt {
            made: &[],
            from,
            to: None,
        };
        let is_movable = self
            .as_owner_of(state, from)
            .is_some_and(|as_owner| as_owner.turn == seat);
        self.reason(state, draw, tried)
            .filter(|_| is_movable || seat == state.turn)
    }

    fn leg_obstacle(&self, state: &State, draw: Draw, tried: Attempt) -> Option<String> {
        self.reason(state, draw, tried)
    }
}

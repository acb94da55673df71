//! The trait that a race game implements.

use std::fmt::Debug;
use std::hash::Hash;

use schemars::JsonSchema;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{
    Attempt, Counts, Draw, Events, LegLimits, Memory, Place, Position, PositionError, RulesError,
    Seat, Spec, Team, obstacle_ahead,
};

/// One rule set of a race game, ready to play.
///
/// A state lies between turns, and the draw is an argument: the engine throws the sticks and deals the cards, as
/// [`Spec::chance`] describes them. An extra turn leaves the same seat to draw, and a pass is a move like any other.
pub trait Game: Sized + Send + Sync + 'static {
    /// The game's name and the variants that come with it.
    const INFO: Info;

    /// A hand-made evaluation, if the game has one.
    const HAND_SCORE: Option<HandScore<Self>> = None;

    /// The options that a variant file sets. Their doc comments become the help in the JSON schema.
    type Rules: Serialize + DeserializeOwned + JsonSchema;

    /// Where the pawns stand, who draws next and any [counters](Self::memory), and nothing else: equal
    /// positions must be equal states.
    type State: Copy + Eq + Hash + Debug + Send + Sync;

    /// One way to use a draw. It need only make sense in the state that it was listed for.
    type Move: Copy + Eq + Debug + Send + Sync;

    /// Builds the rule set, or says why these options cannot be played.
    fn new(rules: Self::Rules) -> Result<Self, RulesError>;

    /// The seats, the board, the draws and the rules in words.
    fn spec(&self) -> &Spec;

    /// The state before the first draw.
    fn start(&self) -> Self::State;

    /// Who draws next, or who has won.
    fn turn(&self, state: &Self::State) -> Turn;

    /// Appends every legal move to `out`: at least one, if only a pass. Never called once the game is won.
    fn moves(&self, state: &Self::State, draw: Draw, out: &mut Vec<Self::Move>);

    /// What a pawn of seat `by` would meet if it ended its count on `at`.
    fn landing(&self, state: &Self::State, by: Seat, at: Place) -> Landing;

    /// Makes a move that [`moves`](Self::moves) listed, and tells `events` everything that happens.
    fn play(&self, state: &mut Self::State, draw: Draw, mv: Self::Move, events: &mut impl Events);

    /// Visits every pawn once, those in Start and Home too.
    fn pawns(&self, state: &Self::State, visit: impl FnMut(Seat, Place));

    /// The state with this placement, turn and memory. The engine has checked that each seat has all its pawns on
    /// its own route, that no square is over its capacity and that no counter is over its limit. This is called
    /// in inner loops, so it should not allocate.
    fn arrange(&self, position: &Position) -> Result<Self::State, Impossible>;

    /// The values of the counters that the board [declares](crate::Board::with_counters).
    #[inline]
    fn memory(&self, _state: &Self::State) -> Memory {
        Memory::default()
    }

    /// Makes it another seat's turn, as the engine must where cards are [held](crate::HandRules). The counters of the
    /// turn begin again. A game need only write this to make it faster.
    fn give_turn(&self, state: &mut Self::State, seat: Seat) {
        let mut position = Position::of(self, state, Default::default());
        position.turn = seat;
        for (index, counter) in self.spec().board.counters().iter().enumerate() {
            position.memory[index] *= u8::from(counter.outlasts_turn);
        }
        *state = self.arrange(&position).unwrap_or(*state);
    }

    /// Like [`moves`](Self::moves), but with each move's legs in every order that is legal. People pick from
    /// these, so `moves` may list one order alone where there are thousands.
    fn move_orders(&self, state: &Self::State, draw: Draw, out: &mut Vec<Self::Move>) {
        self.moves(state, draw, out);
    }

    /// How a draw is spent, where a move can have several legs.
    fn counts(&self, _state: &Self::State, _draw: Draw) -> Counts {
        Counts::Whole
    }

    /// Like [`moves`](Self::moves), but free to leave out a move whose result another one gives. The search uses it.
    #[inline]
    fn essential_moves(&self, state: &Self::State, draw: Draw, out: &mut Vec<Self::Move>) {
        self.moves(state, draw, out);
    }

    /// How many times as long as an evaluation it takes to list a move, if that is more than once. Budgets of work
    /// are divided by it.
    fn listing_cost(&self) -> u64 {
        1
    }

    /// Bounds on its legs, which shorten the list of actions that a learner in Python has.
    fn leg_limits(&self) -> LegLimits {
        LegLimits::default()
    }

    /// How many inputs of its own the game gives the learned evaluator, besides those for where the pawns stand.
    fn input_count(&self) -> usize {
        0
    }

    /// Visits those of its own inputs that are on, by number. They should be as the mover sees them.
    #[inline]
    fn inputs(&self, _state: &Self::State, _visit: impl FnMut(usize)) {}

    /// Whether the steps that all pawns have come, added up, can never fall. The solver is much faster if so.
    fn never_loses_ground(&self) -> bool {
        false
    }

    /// A number for a move, if that tells what it does whoever owns the other pawns. Wherever the same steps are
    /// occupied, one seat's moves with the same number and draw must report the same events, and leave the same seat to
    /// draw unless a pawn comes Home. The solver then makes such a move once for them all.
    #[inline]
    fn move_number(&self, _mv: Self::Move) -> Option<u8> {
        None
    }

    /// Whether a player ever has more than one move. If not, there is nothing to learn and no level to choose.
    fn has_decisions(&self) -> bool {
        true
    }

    /// The name that people read, for a game whose options say what it is called.
    fn title(&self) -> &str {
        Self::INFO.title
    }

    /// Looks over the options before they are read as [`Rules`](Self::Rules), to tidy them or to refuse them in
    /// better words than a type can.
    fn vet(_options: &mut Map<String, Value>) -> Result<(), RulesError> {
        Ok(())
    }

    /// Takes out the options that weights and tables should not be named by: those that change only how the game
    /// looks, and those of a later release while they have their default. What is left must still read as [`Rules`](Self::Rules).
    fn drop_inessentials(_options: &mut Map<String, Value>) {}

    /// Brings options that an earlier release stored, in a save or beside weights, to the spelling that means
    /// today what they meant then.
    fn upgrade(_stored: &mut Map<String, Value>) {}

    /// What is likely to spoil the game although it can be played, a sentence each, for `rules check`.
    fn warnings(&self) -> Vec<String> {
        Vec::new()
    }

    /// A position, with any draw that waits in it, as other programs write it.
    fn identifiers(&self, _position: &Position, _draw: Option<Draw>) -> Vec<Identifier> {
        Vec::new()
    }

    /// Reads one of those, or gives `None` if the text is not meant as one.
    fn read_identifier(&self, _text: &str) -> Option<Result<Situation, PositionError>> {
        None
    }

    /// Why a draw that has no move would have none wherever the pawns stood, as a clause such as "this turn is missed".
    fn void_reason(&self, _state: &Self::State, draw: Draw) -> Option<String> {
        let chance = &self.spec().chance;
        let is_blank = chance.outcome(draw).steps == 0 && !chance.is_deck();
        is_blank.then(|| "this throw moves nothing".to_owned())
    }

    /// Why the pawn of `seat` on `from` has no move with this draw, as a clause such as "own pawn there".
    fn obstacle(&self, state: &Self::State, draw: Draw, seat: Seat, from: Place) -> Option<String> {
        obstacle_ahead(
            self,
            state,
            seat,
            from,
            self.spec().chance.outcome(draw).steps,
        )
    }

    /// Why a leg is refused that is tried in the course of a move, as a clause, if the game can say.
    fn leg_obstacle(&self, _state: &Self::State, _draw: Draw, _tried: Attempt) -> Option<String> {
        None
    }
}

/// What the launcher knows of a game before any rule set is loaded.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Info {
    /// The name that people type, in lower case.
    pub name: &'static str,
    /// The name that people read.
    pub title: &'static str,
    /// The names and the [variant files](crate::variant) that come with the game. The first is the default.
    pub variants: &'static [(&'static str, &'static str)],
    /// The option that holds the number of seats, if that can vary.
    pub seats_option: Option<&'static str>,
    /// The option that lists each seat's side of the board, by number. Left empty, it must seat three or more in order.
    pub sides_option: Option<&'static str>,
    /// Files that `raceboard train` wrote. Each knows which rules it belongs to.
    pub weights: &'static [&'static [u8]],
    /// For the game whose options are a whole game file: a small such file, for designers to begin from.
    pub starter: Option<&'static str>,
    /// A game file with the rules of one of its variants, for designers to begin from.
    pub twin: Option<&'static str>,
    /// What the game is, in one plain sentence for somebody who has never heard of it.
    pub about: Option<&'static str>,
    /// The variant to offer a newcomer, if that is not the first.
    pub first_game: Option<&'static str>,
    /// About how many minutes each of the variants takes, in their order. Any other is measured when it is shown.
    pub minutes: &'static [u16],
}

impl Info {
    /// A game whose number of seats is fixed.
    pub const fn new(
        name: &'static str,
        title: &'static str,
        variants: &'static [(&'static str, &'static str)],
    ) -> Self {
        Self {
            name,
            title,
            variants,
            seats_option: None,
            sides_option: None,
            weights: &[],
            starter: None,
            twin: None,
            about: None,
            first_game: None,
            minutes: &[],
        }
    }

    /// Says what the game is, in one plain sentence.
    #[must_use]
    pub const fn with_about(self, sentence: &'static str) -> Self {
        Self {
            about: Some(sentence),
            ..self
        }
    }

    /// Names the variant that a newcomer is offered.
    #[must_use]
    pub const fn with_first_game(self, variant: &'static str) -> Self {
        Self {
            first_game: Some(variant),
            ..self
        }
    }

    /// Gives the measured length of each variant, so that a launcher need not play any games to show it.
    #[must_use]
    pub const fn with_minutes(self, minutes: &'static [u16]) -> Self {
        Self { minutes, ..self }
    }

    /// Ships trained weights with the game. Without them, the levels learn for a few seconds on first use.
    #[must_use]
    pub const fn with_weights(self, weights: &'static [&'static [u8]]) -> Self {
        // They are most of the program, so the engine of the static site fetches each as it is needed.
        if cfg!(raceboard_fetches_weights) {
            return self;
        }
        Self { weights, ..self }
    }

    /// Names the option that says where the seats sit. With that and the number of seats, those who have not won
    /// can play on for the other places, as a game of their own.
    #[must_use]
    pub const fn with_sides_option(self, option: &'static str) -> Self {
        Self {
            sides_option: Some(option),
            ..self
        }
    }

    /// Makes this the game that plays game files: those that have a `game` and extend nothing.
    #[must_use]
    pub const fn with_starter(self, file: &'static str) -> Self {
        Self {
            starter: Some(file),
            ..self
        }
    }

    /// Gives it a game file with the rules of one of its variants, so that people can make their own game from it.
    #[must_use]
    pub const fn with_twin(self, file: &'static str) -> Self {
        Self {
            twin: Some(file),
            ..self
        }
    }

    /// Names the option that holds the number of seats, so that naming the players is enough to set it.
    #[must_use]
    pub const fn with_seats_option(self, option: &'static str) -> Self {
        Self {
            seats_option: Some(option),
            ..self
        }
    }
}

/// A position, with the draw that waits in it if there is one.
pub type Situation = (Position, Option<Draw>);

/// A position as some other program writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Identifier {
    /// What that form is called.
    pub title: &'static str,
    /// The position in it.
    pub text: String,
}

/// Whose turn it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Turn {
    /// This seat draws next.
    Draws(Seat),
    /// The game is over.
    Won(Team),
}

impl Turn {
    /// The seat that draws next, unless the game is over.
    #[inline]
    pub fn mover(self) -> Option<Seat> {
        match self {
            Self::Draws(seat) => Some(seat),
            Self::Won(_) => None,
        }
    }

    /// The seats that have won, which are none while the game goes on.
    pub fn winners(self, spec: &Spec) -> impl Iterator<Item = Seat> {
        spec.seats()
            .filter(move |&seat| self == Self::Won(spec.team(seat)))
    }
}

/// What happens to a pawn that ends its count on a place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Landing {
    /// There is room.
    Free,
    /// It takes the place from a pawn of this seat.
    Bumps(Seat),
    /// It may not land, for this reason.
    Refused(&'static str),
}

/// Why a placement cannot occur under a rule set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Impossible(pub &'static str);

/// An evaluation written by hand for a game of two teams.
pub struct HandScore<G: Game> {
    /// What `eval=` calls it.
    pub name: &'static str,
    /// The first team's lead, well within plus or minus a million, which stands for a win.
    pub lead: fn(&G, &G::State) -> f64,
    /// The parts of each side's score, for people to check. Those of the first team less all others make the lead.
    pub terms: fn(&G, &G::State) -> Vec<Term>,
}

/// One part of a hand-made score.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    /// Whose it is.
    pub seat: Seat,
    /// What earns it, such as a pawn's square.
    pub label: String,
    /// What it adds to that seat's score.
    pub points: f64,
}

//! Advice from the best judge at hand: hints, winning chances, and the review of a game.

mod facts;
mod fairness;
mod history;
mod marks;
mod puzzles;
mod review;
mod stakes;

use raceboard_core::{Choice, Draw, Luck, MAX_SEATS, Position, Turn};
use serde::Serialize;

use crate::players::{ADVICE_NODES, Computer, Eval, Player, Search};

pub(crate) use stakes::Stakes;

use crate::error::Error;
use crate::rules::Rules;
use crate::rules::engine::Thought;
use crate::session::Session;
pub use fairness::{DrawCount, Fairness};
use raceboard_ai::{Budget, Scale, Values, Watch};
pub use review::{Account, Review, ReviewedTurn};

// For raceboard's own frontends alone, and free to change.
#[doc(hidden)]
pub use {
    facts::{Facts, Threat},
    history::{History, PastGame, PastSeat},
    marks::{Accuracy, Marks},
    puzzles::{Puzzle, PuzzleBox},
};

/// How many moves ahead the learned evaluator looks to judge a move, and to judge a draw. A draw needs every other
/// draw searched too.
const MOVE_DEPTH: u8 = 3;
const DRAW_DEPTH: u8 = 2;
/// A deeper tree than this would be cut anyway.
const DEEPEST: u8 = 4;

/// The least that an error and a blunder lose, in units of what a random move loses on average.
const ERROR: f64 = 0.5;
const BLUNDER: f64 = 2.0;

/// Judges positions and moves: exactly if the rule set has a table, or an endgame that reaches them, and otherwise
/// with the learned evaluator.
#[derive(Clone, Debug)]
pub struct Coach {
    rules: Rules,
    is_exact: bool,
    thresholds: Thresholds,
}

/// The least winning chance that a move must lose to be a mistake of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Thresholds {
    /// Half of what a random move loses in this rule set, on average.
    pub error: f64,
    /// Twice what it loses.
    pub blunder: f64,
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mistake {
    /// Clearly worse than the best.
    Error,
    /// Far worse than even a random move usually is.
    Blunder,
}

impl Thresholds {
    /// What it is to lose so much, if it is a mistake at all.
    pub fn mistake(self, loss: f64) -> Option<Mistake> {
        (loss >= self.error).then_some(if loss >= self.blunder {
            Mistake::Blunder
        } else {
            Mistake::Error
        })
    }
}

impl Thought {
    /// How much less a legal move is worth than the best.
    pub fn loss(&self, choice: &Choice) -> f64 {
        let same = self
            .moves
            .iter()
            .find(|ranked| ranked.choice.result == choice.result);
        let best = self
            .moves
            .iter()
            .map(|ranked| ranked.value)
            .fold(f64::NEG_INFINITY, f64::max);
        same.map_or(0.0, |ranked| best - ranked.value)
    }
}

impl Coach {
    /// The coach for a rule set. It learns the rules first if it must, which takes a few seconds.
    pub fn new(rules: &Rules, threads: usize, watch: &Watch) -> Result<Self, Error> {
        /// Where no choice matters, rounding must not look like a mistake.
        const LEAST_SPREAD: f64 = 2e-4;
        let exact = rules.exact_spread()?;
        let spread = match exact {
            Some(spread) => spread,
            None => {
                rules.learn_if_new(threads, watch)?;
                rules
                    .learned()?
                    .map_or(0.0, |learned| learned.calibration.spread())
            }
        };
        let spread = spread.max(LEAST_SPREAD);
        Ok(Self {
            rules: rules.clone(),
            is_exact: exact.is_some(),
            thresholds: Thresholds {
                error: ERROR * spread,
                blunder: BLUNDER * spread,
            },
        })
    }

    /// Whether its values come from a solved table.
    pub fn is_exact(&self) -> bool {
        self.is_exact
    }

    /// What it calls an error and a blunder.
    pub fn thresholds(&self) -> Thresholds {
        self.thresholds
    }

    /// The search that it judges moves with, deepened for a tree of so many moves, but to no more than four.
    pub fn player(&self, tree_moves: u8) -> Player {
        Player::Search(self.search_for_tree(tree_moves))
    }

    fn search_for_tree(&self, moves: u8) -> Search {
        let least = if self.is_exact { 1 } else { MOVE_DEPTH };
        self.search(moves.clamp(least, DEEPEST))
    }

    pub(crate) fn rules(&self) -> &Rules {
        &self.rules
    }

    pub(crate) fn eval(&self) -> Eval {
        if self.is_exact {
            Eval::Table
        } else {
            Eval::Learned
        }
    }

    /// Whether [`new`](Self::new) would be quick, with nothing to learn first.
    #[doc(hidden)]
    pub fn is_ready(rules: &Rules) -> bool {
        matches!(rules.learned(), Ok(Some(_))) || matches!(rules.open_table(), Ok(Some(_)))
    }

    /// Marks a finished game that the history still lacks the marks of, and keeps the mistakes that were made at
    /// this device as puzzles.
    #[doc(hidden)]
    pub fn learn_from(&self, session: &Session, watch: &Watch) -> Result<(), Error> {
        let home = &self.rules.home;
        let history = History::load(home)?;
        let Some(game) = history.unmarked(session) else {
            return Ok(());
        };
        let mut marks = self.mark(session, watch)?;
        marks.mistakes.retain(|&index| {
            let seat = game.seats.get(session.turns()[index].seat.index());
            seat.is_some_and(PastSeat::is_own)
        });
        History::mark(home, session, &marks)?;
        PuzzleBox::add_mistakes(home, session, &marks)
    }

    fn search(&self, depth: u8) -> Search {
        Search {
            eval: self.eval(),
            ..Search::new(Budget::Depth(depth))
        }
    }

    fn computer(&self, depth: u8) -> Result<Computer, Error> {
        let search = self.search(if self.is_exact { 1 } else { depth });
        let mut computer = self.rules.adviser(search)?;
        computer.limit_nodes(ADVICE_NODES);
        Ok(computer)
    }

    /// The computer of [`player`](Self::player), which records a tree of so many moves. Where the rules have
    /// a great many moves, it searches less deep rather than for long.
    #[doc(hidden)]
    pub fn explainer(&self, tree_moves: u8) -> Result<Computer, Error> {
        let mut computer = self.rules.adviser(self.search_for_tree(tree_moves))?;
        computer.limit_nodes(ADVICE_NODES * if tree_moves < MOVE_DEPTH { 1 } else { 10 });
        computer.record_tree(tree_moves);
        Ok(computer)
    }

    fn ranker(&self) -> Result<Computer, Error> {
        let mut computer = self.computer(MOVE_DEPTH)?;
        computer.value_every_move();
        Ok(computer)
    }

    /// Every move with its winning chance, the best first.
    pub fn rank(&self, position: &Position, draw: Draw, watch: &Watch) -> Result<Thought, Error> {
        self.ranker()?.think(position, draw, Luck::new(0), watch)
    }

    /// Each team's winning chance with this draw on the table, or else before the draw.
    pub fn chances(
        &self,
        position: &Position,
        draw: Option<Draw>,
        watch: &Watch,
    ) -> Result<Values, Error> {
        Ok(self
            .weigh_draws(&mut self.computer(DRAW_DEPTH)?, position, draw, watch)?
            .1)
    }

    /// The chances before the draw, and those with `drawn` on the table. Their difference is nothing on average, however
    /// good the evaluator is, and that makes it a fair measure of luck.
    fn weigh_draws(
        &self,
        computer: &mut Computer,
        position: &Position,
        drawn: Option<Draw>,
        watch: &Watch,
    ) -> Result<(Values, Values), Error> {
        if let Turn::Won(team) = self.rules.referee().judge(position)? {
            return Ok((Scale::Chance.won_by(team), Scale::Chance.won_by(team)));
        }
        let mut before = [0.0; MAX_SEATS];
        let mut after = None;
        for (draw, probability) in self.rules.spec().chance.odds(position.discards) {
            let best = computer.think(position, draw, Luck::new(0), watch)?.moves[0].values;
            before = std::array::from_fn(|team| before[team] + probability * best[team]);
            after = after.or((Some(draw) == drawn).then_some(best));
        }
        Ok((before, after.unwrap_or(before)))
    }
}

//! Advice from the best judge at hand: hints, winning chances, and the review of a game.

mod danger;
mod facts;
mod fairness;
mod hands;
mod history;
mod marks;
mod puzzles;
mod review;
mod stakes;

use raceboard_core::{Cards, Choice, Draw, MAX_SEATS, Position, RandomStream, Turn};
use serde::{Deserialize, Serialize};

use crate::players::{Computer, Eval, Player, Search};

pub(crate) use stakes::Stakes;

use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::engine::Ranking;
pub use fairness::{DrawCount, Fairness};
use raceboard_ai::{Budget, Scale, Values, Watch};
pub use review::{Account, Review, ReviewedTurn};

pub use {
    danger::{Danger, Threat},
    facts::Facts,
    history::{History, PastGame, PastSeat},
    marks::{Accuracy, Marks},
    puzzles::{Puzzle, PuzzleBox},
    review::Appraisal,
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
/// Where random moves are dreadful, as with hundreds to choose from, so much winning chance is enough.
const PLAIN_ERROR: f64 = 0.02;
const PLAIN_BLUNDER: f64 = 0.05;

/// Judges positions and moves: exactly if the rule set has a table, or an endgame that reaches them, and otherwise
/// with the learned evaluator.
#[derive(Clone, Debug)]
pub struct Coach {
    rules: RuleSet,
    is_exact: bool,
    /// What a random move loses on average.
    spread: f64,
    thresholds: Thresholds,
}

/// The least winning chance that a move must lose to be a mistake of each kind.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thresholds {
    /// Half of what a random move loses in this rule set on average, or 2 points if that is less.
    pub error: f64,
    /// Twice what it loses, or 5 points if that is less.
    pub blunder: f64,
}

/// How bad a move is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Mistake {
    /// Clearly worse than the best.
    Error,
    /// Far worse than the best.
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

impl Ranking {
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
    /// The coach for a rule set. It solves a tiny game first, and learns any other if it must, which takes a few seconds.
    pub fn new(rules: &RuleSet, threads: usize, watch: &Watch) -> Result<Self, Error> {
        /// Where no choice matters, rounding must not look like a mistake.
        const LEAST_SPREAD: f64 = 2e-4;
        rules.solve_if_tiny(threads, watch)?;
        let exact = rules.exact_spread()?;
        let spread = match exact {
            Some(spread) => spread,
            None => {
                rules.learn_if_new(threads, watch)?;
                rules
                    .learned()?
                    .map_or(0.0, |learned| rules.engine.calibration(&learned).spread())
            }
        };
        let spread = spread.max(LEAST_SPREAD);
        Ok(Self {
            rules: rules.clone(),
            is_exact: exact.is_some(),
            spread,
            thresholds: Thresholds {
                error: (ERROR * spread).min(PLAIN_ERROR),
                blunder: (BLUNDER * spread).min(PLAIN_BLUNDER),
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

    pub(crate) fn rules(&self) -> &RuleSet {
        &self.rules
    }

    pub(crate) fn eval(&self) -> Eval {
        if self.is_exact {
            Eval::Table
        } else {
            Eval::Learned
        }
    }

    /// Whether [`new`](Self::new) would have nothing to learn or solve first.
    pub fn is_ready(rules: &RuleSet) -> bool {
        rules.is_prepared(&Player::Perfect) || (!rules.is_tiny() && !Self::must_learn(rules))
    }

    /// Whether it would take the seconds that learning does.
    pub fn must_learn(rules: &RuleSet) -> bool {
        !(rules.is_tiny()
            || rules.is_prepared(&Player::COMPUTER)
            || rules.is_prepared(&Player::Perfect))
    }

    fn search(&self, depth: u8) -> Search {
        // From a hand only the player's own turns count, and two of them are as far as a move is worth following.
        let depth = match self.rules.has_hands() {
            true => 1 + u8::from(depth >= MOVE_DEPTH),
            false => depth,
        };
        Search {
            eval: self.eval(),
            ..Search::new(Budget::Depth(depth))
        }
    }

    fn computer(&self, depth: u8) -> Result<Computer, Error> {
        let search = self.search(if self.is_exact { 1 } else { depth });
        let mut computer = self.rules.adviser(search)?;
        computer.limit_nodes(self.rules.advice_nodes());
        Ok(computer)
    }

    /// The computer of [`player`](Self::player), which records a tree of so many moves. Where the rules have
    /// a great many moves, it searches less deep rather than for long.
    pub fn explainer(&self, tree_moves: u8) -> Result<Computer, Error> {
        let mut computer = self.rules.adviser(self.search_for_tree(tree_moves))?;
        computer
            .limit_nodes(self.rules.advice_nodes() * if tree_moves < MOVE_DEPTH { 1 } else { 10 });
        computer.record_tree(tree_moves);
        Ok(computer)
    }

    fn ranker(&self) -> Result<Computer, Error> {
        let mut computer = self.computer(MOVE_DEPTH)?;
        computer.value_every_move(true);
        Ok(computer)
    }

    /// Every move with its winning chance, the best first.
    pub fn rank(&self, position: &Position, draw: Draw, watch: &Watch) -> Result<Ranking, Error> {
        self.ranker()?
            .think(position, draw, RandomStream::new(0), watch)
    }

    /// Each team's winning chance with this draw on the table, or else before the draw. Hands that the position hides
    /// may be any.
    pub fn chances(
        &self,
        position: &Position,
        draw: Option<Draw>,
        watch: &Watch,
    ) -> Result<Values, Error> {
        let computer = &mut self.computer(DRAW_DEPTH)?;
        let (_, with_it) = match self.rules.has_hands() {
            true => self.weigh_hand(computer, position, Cards::default(), watch)?,
            false => self.weigh_draws(computer, position, draw, watch)?,
        };
        Ok(with_it)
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
        if let Turn::Won(team) = self.rules.referee().turn_of(position)? {
            return Ok((Scale::Chance.won_by(team), Scale::Chance.won_by(team)));
        }
        let mut before = [0.0; MAX_SEATS];
        let mut after = None;
        for (draw, probability) in self.rules.spec().chance.odds(position.discards) {
            let best = computer
                .think(position, draw, RandomStream::new(0), watch)?
                .moves[0]
                .values;
            before = std::array::from_fn(|team| before[team] + probability * best[team]);
            after = after.or((Some(draw) == drawn).then_some(best));
        }
        Ok((before, after.unwrap_or(before)))
    }
}

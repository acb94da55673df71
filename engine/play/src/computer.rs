//! A computer player of any game, and what it thinks.

use std::time::Duration;

use raceboard_ai::{Counts, Scale, Watch};
use raceboard_core::{Choice, Draw, Luck, Position};

use crate::bot::Bot;
use crate::{Error, Rules};

/// A computer player for one rule set. It comes from [`Rules::computer`](crate::Rules::computer).
pub struct Computer(pub(crate) Box<dyn Think>);

/// A computer's view of one decision.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Thought {
    /// One move for each distinct result. The one that the player would make comes first.
    pub moves: Vec<Ranked>,
    /// The unit of the values.
    pub scale: Scale,
    /// How many moves ahead it looked.
    pub depth: u8,
    /// How much work that was.
    pub counts: Counts,
}

/// A move with its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranked {
    /// The move.
    pub choice: Choice,
    /// What it is worth to the mover.
    pub value: f64,
    /// Whether it may be worth less than that.
    pub bound: bool,
}

/// The object-safe face of a [`Brain`](crate::brain::Brain) or a bot.
pub(crate) trait Think: Send {
    fn think(&mut self, position: &Position, draw: Draw, whim: Luck, watch: &Watch) -> Result<Thought, Error>;
    /// Evaluates each position `times` over, and returns how long that took.
    fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error>;
}

impl Computer {
    /// Ranks the moves. `whim` is all the randomness that it may use, and cancelling `watch` makes it answer at once.
    /// An outside program gives only its move, at depth 0 and with a value of one half.
    pub fn think(&mut self, position: &Position, draw: Draw, whim: Luck, watch: &Watch) -> Result<Thought, Error> {
        self.0.think(position, draw, whim, watch)
    }

    /// For benchmarks: how long its evaluator takes to judge each of some positions `times` over.
    pub fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error> {
        self.0.time_evaluation(positions, times)
    }
}

/// An outside program in a live game.
pub(crate) struct Outsider {
    pub(crate) bot: Bot,
    pub(crate) rules: Rules,
}

impl Think for Outsider {
    fn think(&mut self, position: &Position, draw: Draw, _: Luck, watch: &Watch) -> Result<Thought, Error> {
        let mut choices = self.rules.referee().choices(position, draw)?;
        let failed =
            |(fault, particulars)| Error::Failed(format!("the outside program failed ({fault}): {particulars}"));
        let index = self.bot.choose(self.rules.spec(), position, draw, &choices, watch).map_err(failed)?;
        let moves = vec![Ranked { choice: choices.swap_remove(index), value: 0.5, bound: false }];
        Ok(Thought { moves, scale: Scale::Chance, depth: 0, counts: Counts::default() })
    }

    fn time_evaluation(&self, _: &[Position], _: usize) -> Result<Duration, Error> {
        Err(Error::input("an outside program has no evaluator"))
    }
}

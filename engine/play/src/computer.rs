//! A computer player of any game, and what it thinks.

use std::time::Duration;

use raceboard_ai::{Counts, Scale, Tree, Values, Watch};
use raceboard_core::{Choice, Draw, Luck, MAX_SEATS, Position, Term};

use crate::bot::Bot;
use crate::{Error, Rules};

/// A computer player for one rule set. It comes from [`Rules::computer`](crate::Rules::computer).
pub struct Computer {
    mind: Box<dyn Think>,
    detail: Detail,
}

/// What is wanted of a thought besides the move.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Detail {
    pub(crate) every_value: bool,
    pub(crate) tree: u8,
}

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
    /// What it visited, if [`Computer::record_tree`] asked for that.
    pub tree: Option<Tree>,
}

/// A move with its value.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Ranked {
    /// The move.
    pub choice: Choice,
    /// What it is worth to the mover.
    pub value: f64,
    /// What it is worth to each team.
    pub values: Values,
    /// Whether it may be worth less than that.
    pub bound: bool,
}

/// The object-safe face of a [`Brain`](crate::brain::Brain) or a bot.
pub(crate) trait Think: Send {
    fn think(
        &mut self,
        position: &Position,
        draw: Draw,
        whim: Luck,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Thought, Error>;
    fn terms(&self, position: &Position) -> Result<Vec<Term>, Error>;
    /// Evaluates each position `times` over, and returns how long that took.
    fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error>;
}

impl Computer {
    pub(crate) fn new(mind: Box<dyn Think>) -> Self {
        Self {
            mind,
            detail: Detail::default(),
        }
    }

    /// Makes a search to a fixed depth find the value of every move, rather than bounds for all but the best. Any other
    /// player is left as it is, since the work could change its move.
    pub fn value_every_move(&mut self) {
        self.detail.every_value = true;
    }

    /// Makes every thought record its tree, so many `moves` deep. At 0 it records none.
    pub fn record_tree(&mut self, moves: u8) {
        self.detail.tree = moves;
    }

    /// Ranks the moves. `whim` is all the randomness that it may use, and cancelling `watch` makes it answer at once.
    /// An outside program gives only its move, at depth 0 and with a value of one half.
    pub fn think(
        &mut self,
        position: &Position,
        draw: Draw,
        whim: Luck,
        watch: &Watch,
    ) -> Result<Thought, Error> {
        self.mind.think(position, draw, whim, self.detail, watch)
    }

    /// The parts that its evaluator adds up for a position. Only one that is made by hand has any.
    pub fn terms(&self, position: &Position) -> Result<Vec<Term>, Error> {
        self.mind.terms(position)
    }

    /// For benchmarks: how long its evaluator takes to judge each of some positions `times` over.
    #[doc(hidden)]
    pub fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error> {
        self.mind.time_evaluation(positions, times)
    }
}

/// An outside program in a live game.
pub(crate) struct Outsider {
    pub(crate) bot: Bot,
    pub(crate) rules: Rules,
}

impl Think for Outsider {
    fn think(
        &mut self,
        position: &Position,
        draw: Draw,
        _: Luck,
        _: Detail,
        watch: &Watch,
    ) -> Result<Thought, Error> {
        let mut choices = self.rules.referee().choices(position, draw)?;
        let failed = |(fault, particulars)| {
            Error::Failed(format!(
                "the outside program failed ({fault}): {particulars}"
            ))
        };
        let index = self
            .bot
            .choose(self.rules.spec(), position, draw, &choices, watch)
            .map_err(failed)?;
        let moves = vec![Ranked {
            choice: choices.swap_remove(index),
            value: 0.5,
            values: [0.5; MAX_SEATS],
            bound: false,
        }];
        Ok(Thought {
            moves,
            scale: Scale::Chance,
            depth: 0,
            counts: Counts::default(),
            tree: None,
        })
    }

    fn terms(&self, _: &Position) -> Result<Vec<Term>, Error> {
        Ok(Vec::new())
    }

    fn time_evaluation(&self, _: &[Position], _: usize) -> Result<Duration, Error> {
        Err(Error::input("an outside program has no evaluator"))
    }
}

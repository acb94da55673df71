//! Players that are not raceboard's own, which give a move and nothing more: programs, and functions.

use std::time::Duration;

use raceboard_ai::{Counts, Scale, Watch};
use raceboard_core::{Choice, Draw, MAX_SEATS, Observation, Position, RandomStream, Term};

use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::engine::{Callback, Detail, Failure, Fault, Outside, Ranked, Ranking, Think};

/// What a function is asked.
#[derive(Clone, Debug)]
pub struct Question {
    /// The rules.
    pub rules: RuleSet,
    /// All that the mover may know.
    pub seen: Observation,
    /// What it has to spend.
    pub draw: Draw,
    /// Randomness of its own, which tells nothing about any draw.
    pub random: RandomStream,
}

/// Picks one of the legal moves, by its number among the [choices](raceboard_core::Referee::choices).
/// It is not asked when there is only one. If it fails, the job that asked it is cancelled.
pub type Chooser = dyn Fn(Question) -> Result<usize, Error> + Send + Sync;

pub(super) struct Function {
    pub(super) rules: RuleSet,
    pub(super) chooser: Callback<Chooser>,
}

impl Outside for Function {
    fn choose(
        &mut self,
        seen: &Observation,
        draw: Draw,
        choices: &[Choice],
        random: RandomStream,
        watch: &Watch,
    ) -> Result<usize, Failure> {
        if choices.len() == 1 {
            return Ok(0);
        }
        let answer = (self.chooser.function)(Question {
            rules: self.rules.clone(),
            seen: *seen,
            draw,
            random,
        });
        match answer {
            Ok(number) if number < choices.len() => Ok(number),
            Ok(number) => Err((Fault::IllegalMove, format!("it picked move {number}"))),
            Err(error) => {
                watch.cancel();
                Err((Fault::Crash, error.to_string()))
            }
        }
    }
}

/// An outside player that is asked for a ranking.
pub(super) struct Asked {
    pub(super) rules: RuleSet,
    pub(super) player: Box<dyn Outside>,
}

impl Think for Asked {
    fn think(
        &mut self,
        seen: &Observation,
        draw: Draw,
        random: RandomStream,
        _: Detail,
        watch: &Watch,
    ) -> Result<Ranking, Error> {
        let mut choices = self.rules.referee().choices(seen.position(), draw)?;
        let failed = |(fault, particulars)| {
            Error::Failed(format!(
                "the outside program failed ({fault}): {particulars}"
            ))
        };
        let index = self
            .player
            .choose(seen, draw, &choices, random, watch)
            .map_err(failed)?;
        let only = Ranked {
            choice: choices.swap_remove(index),
            value: 0.5,
            values: [0.5; MAX_SEATS],
            bound: false,
        };
        Ok(Ranking {
            moves: vec![only],
            scale: Scale::Chance,
            evaluator: None,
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

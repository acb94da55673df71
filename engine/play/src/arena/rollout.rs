//! Rollouts: what moves are worth when they are played out many times.

use std::ops::ControlFlow;

use raceboard_ai::Watch;
use raceboard_core::{Choice, Observation, RandomStream, Team};
use serde::{Deserialize, Serialize};

use super::statistics::{Interval, Mean};
use crate::coach::Coach;
use crate::error::Error;
use crate::parallel::in_order;
use crate::rules::engine::Trial;

/// The most times that a move is played out.
pub const MAX_ROLLOUT_GAMES: u64 = 1_000_000;

/// With a table no scatter is left, and the interval is that of the table's own values.
const PRECISION: f64 = 1e-5;
/// In a stand-off the same second look is counted turn after turn, which says nothing of the players' errors.
const MOST_DOUBT: f64 = 0.005;

/// What a move was worth to its team, when it was played out.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Rollout {
    luckless: Mean,
    counted: Mean,
    corrections: Mean,
}

impl Rollout {
    fn add(&mut self, trial: &Trial, team: Team) {
        let result = trial.result[team.index()];
        self.counted.add(result);
        self.corrections.add(trial.corrections[team.index()]);
        self.luckless.add(result - trial.luck[team.index()]);
    }

    /// The winning chance, from the results with their luck taken off.
    ///
    /// With so little scatter left, the players' own errors count. Looking deeper still might move the result as
    /// much again as the second looks did, so the interval allows for that on either side.
    pub fn chance(&self) -> Interval {
        let Interval { value, low, high } = self.luckless.interval();
        let doubt = self.corrections.interval().value.abs().min(MOST_DOUBT);
        as_chance(Interval {
            value,
            low: low - doubt,
            high: high + doubt,
        })
    }

    /// The same from counting the wins alone.
    pub fn counted(&self) -> Interval {
        as_chance(self.counted.interval())
    }
}

fn as_chance(Interval { value, low, high }: Interval) -> Interval {
    Interval {
        value: value.clamp(0.0, 1.0),
        low: (low - PRECISION).clamp(0.0, 1.0),
        high: (high + PRECISION).clamp(0.0, 1.0),
    }
}

impl Coach {
    /// Plays out each of a team's `moves` in so many `games`, all of them on the same draws. The result
    /// does not depend on the number of threads.
    pub fn roll_out(
        &self,
        (team, moves): (Team, &[Choice]),
        games: u64,
        seed: u64,
        threads: usize,
        watch: &Watch,
    ) -> Result<Vec<Rollout>, Error> {
        if !(1..=MAX_ROLLOUT_GAMES).contains(&games) {
            return Err(Error::Input(format!(
                "a rollout has 1 to {MAX_ROLLOUT_GAMES} games, not {games}"
            )));
        }
        let rules = self.rules();
        let play = |evaluator: &mut _, game: u64| -> Result<Vec<Trial>, Error> {
            let seed = RandomStream::new(seed).branch(game).bits();
            let trial = |choice: &Choice| match watch.is_cancelled() {
                true => Err(Error::Cancelled),
                false => rules.engine.play_out(
                    evaluator,
                    &Observation::new(&choice.result, Some(choice.mover)),
                    seed,
                ),
            };
            moves.iter().map(trial).collect()
        };
        let mut rollouts = vec![Rollout::default(); moves.len()];
        let count = |_, trials: Vec<Trial>| {
            for (rollout, trial) in rollouts.iter_mut().zip(&trials) {
                rollout.add(trial, team);
            }
            watch.advance(1);
            Ok(ControlFlow::Continue(()))
        };
        watch.begin("Playing the moves out", games);
        in_order(
            games,
            threads,
            || rules.best_informed(&self.eval()),
            play,
            count,
        )?;
        match watch.is_cancelled() {
            true => Err(Error::Cancelled),
            false => Ok(rollouts),
        }
    }
}

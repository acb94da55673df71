//! How much winning chance a player throws away, measured against exact values.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use raceboard_ai::Watch;
use raceboard_core::{Position, RandomStream};

use super::statistics::Mean;
use crate::error::{Error, shown};
use crate::parallel::in_order;
use crate::players::{Computer, Patience, Player};
use crate::rules::RuleSet;
use crate::rules::decisions::Decision;
use crate::rules::engine::{Ending, Fixture, Playout};

/// The marks of a player.
#[derive(Clone, Copy, Debug, Default)]
pub struct Grade {
    /// The winning chance lost in each real decision.
    pub loss: Mean,
    /// The share of real decisions in which next to nothing was lost.
    pub best_moves: Mean,
    /// The time that it took over them.
    pub time: Duration,
}

/// What a move lost against the best of `values`, unless its result is not among them.
pub(super) fn loss(
    values: impl Iterator<Item = (Position, f64)> + Clone,
    result: &Position,
) -> Option<f64> {
    let best = values.clone().map(|(_, value)| value).fold(0.0, f64::max);
    values
        .into_iter()
        .find(|(position, _)| position == result)
        .map(|(_, value)| best - value)
}

impl Grade {
    /// Counts the decisions of one game, which are not independent of each other.
    fn add(&mut self, losses: &[f64], time: Duration) {
        self.loss.add_group(losses.iter().sum(), losses.len());
        self.best_moves.add_group(
            losses.iter().filter(|&&loss| loss < 1e-5).count() as f64,
            losses.len(),
        );
        self.time += time;
    }

    /// Grades a player's decisions in `games` games against `perfect`, in each seat in turn.
    pub fn in_games(
        rules: &RuleSet,
        player: &Player,
        games: u64,
        seed: u64,
        threads: usize,
        watch: &Watch,
    ) -> Result<Self, Error> {
        let decisions = rules.sampled_decisions();
        if rules.home.store().is_file(&decisions) && rules.check_table().is_err() {
            return Err(Error::Input(format!(
                "only a sample of {} was kept, so `perfect` cannot play; add `--positions {}`",
                rules.id(),
                shown(&decisions)
            )));
        }
        [&Player::Perfect, player]
            .into_iter()
            .try_for_each(|player| rules.prepare(rules.mover(player), threads, watch).map(drop))?;
        let new_worker = || {
            Ok((
                rules.lineup(&[player, &Player::Perfect], Patience::MATCH)?,
                rules.computer(&Player::Perfect, 1)?,
            ))
        };
        let work = |(lineup, perfect): &mut (Box<dyn Playout>, Computer), game: u64| {
            let seat = (game % 2) as usize;
            let seed = RandomStream::new(seed).branch(game).bits();
            let result = lineup.play(
                &Fixture {
                    players: std::array::from_fn(|own| usize::from(own != seat)),
                    seed,
                    most_moves: 10_000,
                    keep_turns: true,
                },
                watch,
            )?;
            if let Ending::Forfeit(_, fault, particulars) = &result.ending {
                return Err(Error::Failed(format!(
                    "the outside program failed ({fault}): {particulars}"
                )));
            }
            let before = [rules.referee().opening()]
                .into_iter()
                .chain(result.turns.iter().map(|turn| turn.choice.result));
            let mut losses = Vec::new();
            for (position, turn) in before
                .zip(&result.turns)
                .filter(|(_, turn)| turn.seat.index() == seat && !turn.forced)
            {
                let exact = perfect
                    .think(&position, turn.draw, RandomStream::new(0), watch)?
                    .moves;
                losses.extend(loss(
                    exact
                        .iter()
                        .map(|ranked| (ranked.choice.result, ranked.value)),
                    &turn.choice.result,
                ));
            }
            Ok((losses, result.efforts[seat].time))
        };
        Self::gather(games, threads, watch, new_worker, work)
    }

    /// Grades a player on decisions that come with their exact values.
    pub fn on_decisions(
        rules: &RuleSet,
        player: &Player,
        decisions: &[Decision],
        seed: u64,
        threads: usize,
        watch: &Watch,
    ) -> Result<Self, Error> {
        rules.prepare(player, threads, watch)?;
        let work = |computer: &mut Computer, number: u64| {
            let Decision {
                position,
                draw,
                values,
            } = &decisions[number as usize];
            let begun = Instant::now();
            let choice = computer
                .think(
                    position,
                    *draw,
                    RandomStream::new(seed).branch(number),
                    watch,
                )?
                .moves
                .swap_remove(0)
                .choice;
            let unlisted = || {
                Error::Input(format!(
                    "decision {} has no result with a `win` for the move {}",
                    number + 1,
                    choice.notation
                ))
            };
            let loss = loss(values.iter().copied(), &choice.result).ok_or_else(unlisted)?;
            if watch.is_cancelled() {
                Err(Error::Cancelled)
            } else {
                Ok((
                    Vec::from_iter((values.len() > 1).then_some(loss)),
                    begun.elapsed(),
                ))
            }
        };
        Self::gather(
            decisions.len() as u64,
            threads,
            watch,
            || rules.computer(player, 1),
            work,
        )
    }

    fn gather<W>(
        count: u64,
        threads: usize,
        watch: &Watch,
        new_worker: impl Fn() -> Result<W, Error> + Sync,
        work: impl Fn(&mut W, u64) -> Result<(Vec<f64>, Duration), Error> + Sync,
    ) -> Result<Self, Error> {
        let mut grade = Self::default();
        watch.begin("Grading", count);
        in_order(count, threads, new_worker, work, |_, (losses, time)| {
            grade.add(&losses, time);
            watch.advance(1);
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(grade)
    }
}

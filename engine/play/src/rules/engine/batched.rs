//! An evaluator that is slow to call, but judges many positions at once.
//!
//! The search asks for one position at a time. So it is run with a guess for each that is not known yet, those
//! are judged together, and it is run again until it meets nothing new. The last run has only true values.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use raceboard_ai::environment::{Environment, Moment};
use raceboard_ai::{Evaluator, Node, Values};
use raceboard_core::{Game, MAX_SEATS, Observation, Position, Seat, Sight};

use crate::error::Error;

/// The most positions that one decision may need.
pub(crate) const MOST_LEAVES: usize = 1_000_000;
/// The most positions in one call.
const MOST_AT_ONCE: usize = 16_384;
/// Only a game that is over has a chance of exactly 0 or 1.
const LEAST_CHANCE: f64 = 1e-12;

/// From some observations, which are as many rows as it is told, to the winning chance of each observer.
pub type Judge = dyn Fn(Vec<f32>, usize) -> Result<Vec<f64>, Error> + Send + Sync;

/// A position, and where cards are held the one seat that it is judged for.
type Leaf = (Position, Option<Seat>);

#[derive(Default)]
struct Leaves {
    values: HashMap<Leaf, Values>,
    /// Those whose values are still guesses.
    wanted: Vec<Leaf>,
}

pub(crate) struct Batched {
    judge: Arc<Judge>,
    environment: Arc<Environment>,
    leaves: Mutex<Leaves>,
}

impl<G: Game> Evaluator<G> for Batched {
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        self.look_up((Position::of(game, &node.state, node.discards), None))
    }

    fn values_in_sight(&self, game: &G, node: &Node<G>, sight: &Sight) -> Values {
        let held = sight.hands().gone(game.spec(), Default::default());
        let mut position = Position::of(game, &node.state, node.discards - held);
        position.hands = *sight.hands();
        self.look_up((position, Some(sight.viewer())))
    }
}

impl Batched {
    pub(crate) fn new(judge: Arc<Judge>, environment: Arc<Environment>) -> Self {
        Self {
            judge,
            environment,
            leaves: Mutex::default(),
        }
    }

    fn leaves(&self) -> MutexGuard<'_, Leaves> {
        self.leaves.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn look_up(&self, leaf: Leaf) -> Values {
        let guess = [0.5; MAX_SEATS];
        let Leaves { values, wanted } = &mut *self.leaves();
        if values.len() > MOST_LEAVES {
            return guess;
        }
        *values.entry(leaf).or_insert_with(|| {
            wanted.push(leaf);
            guess
        })
    }

    /// Judges what the last run had to guess, and says whether there was any. If not, or if that fails, it forgets all.
    pub(super) fn catch_up(&self) -> Result<bool, Error> {
        let Leaves { mut values, wanted } = std::mem::take(&mut *self.leaves());
        if values.len() > MOST_LEAVES {
            return Err(too_many());
        }
        for leaves in wanted.chunks(MOST_AT_ONCE) {
            values.extend(leaves.iter().copied().zip(self.judge_all(leaves)?));
        }
        if !wanted.is_empty() {
            self.leaves().values = values;
        }
        Ok(!wanted.is_empty())
    }

    /// Whose observations are judged. Of two teams one will do, and of more each needs its own.
    fn viewers(&self, &(position, viewer): &Leaf) -> Vec<Seat> {
        let spec = self.environment.spec();
        match (viewer, spec.teams()) {
            (Some(viewer), _) => vec![viewer],
            (None, 2) => vec![position.turn],
            (None, _) => {
                let mut seats = Vec::from_iter(spec.seats_from(position.turn));
                seats.sort_by_key(|&seat| spec.team(seat));
                seats.dedup_by_key(|&mut seat| spec.team(seat));
                seats
            }
        }
    }

    fn judge_all(&self, leaves: &[Leaf]) -> Result<Vec<Values>, Error> {
        let (spec, features) = (self.environment.spec(), &self.environment.features);
        let viewers = Vec::from_iter(leaves.iter().map(|leaf| self.viewers(leaf)));
        let count = viewers.iter().map(Vec::len).sum();
        let mut observations = vec![0.0; count * features.count()];
        let mut rows = observations.chunks_mut(features.count());
        for ((position, _), seats) in leaves.iter().zip(&viewers) {
            let moment = Moment {
                mover: Some(position.turn),
                ..Moment::default()
            };
            for (&seat, row) in seats.iter().zip(&mut rows) {
                features.write(spec, &Observation::new(position, Some(seat)), moment, row);
            }
        }
        let chances = (self.judge)(observations, count)?;
        check(&chances, count)?;
        let mut chances = chances.into_iter();
        Ok(viewers
            .iter()
            .map(|seats| self.shared_out(seats, &mut chances))
            .collect())
    }

    /// Each team's chance, from the next `chances`, which are those of some viewers. Other teams share what is left.
    fn shared_out(&self, viewers: &[Seat], chances: &mut impl Iterator<Item = f64>) -> Values {
        let spec = self.environment.spec();
        let mut values = Values::default();
        for (&seat, chance) in viewers.iter().zip(chances) {
            let chance = chance.clamp(LEAST_CHANCE, 1.0 - LEAST_CHANCE);
            if viewers.len() == 1 {
                values[..spec.teams()].fill((1.0 - chance) / (spec.teams() - 1) as f64);
            }
            values[spec.team(seat).index()] = chance;
        }
        let total: f64 = values.iter().sum();
        values.map(|value| value / total)
    }
}

fn check(chances: &[f64], due: usize) -> Result<(), Error> {
    if chances.len() != due {
        return Err(Error::Input(format!(
            "the evaluator gave {} values for {due} observations",
            chances.len()
        )));
    }
    match chances.iter().find(|chance| !(0.0..=1.0).contains(*chance)) {
        Some(odd) => Err(Error::Input(format!(
            "the evaluator gave {odd}, but a winning chance is from 0 to 1"
        ))),
        None => Ok(()),
    }
}

pub(crate) fn too_many() -> Error {
    Error::Input(format!(
        "this search would give your evaluator more than {MOST_LEAVES} positions for one move; search less deep"
    ))
}

//! Many games that take one action each at a time.

use std::sync::Arc;

use raceboard_core::{PositionError, RandomStream};

use super::Environment;
use super::episode::{Episode, IllegalAction};

/// Games that are stepped together. One that ends is begun again at once.
pub struct Batch {
    environment: Arc<Environment>,
    slots: Vec<Slot>,
    most_steps: u64,
}

/// One game after another. Their draws depend only on the seed and on the slot's number.
struct Slot {
    episode: Episode,
    steps: u64,
    seeds: RandomStream,
}

/// How a batch stands. Each of these has a row for each game.
#[derive(Debug)]
pub struct Arrays {
    /// What the seat to move may know.
    pub observations: Vec<f32>,
    /// Which actions it may take.
    pub masks: Vec<bool>,
    /// Which seat that is.
    pub turns: Vec<i64>,
    /// What each seat gained by the last step.
    pub rewards: Vec<f32>,
    /// Whether that step ended a game, so that the rows above are of a new one.
    pub done: Vec<bool>,
}

impl Slot {
    fn begin(environment: &Environment, seeds: RandomStream) -> Result<Self, PositionError> {
        let mut episode = Episode::start(environment, seeds.bits())?;
        episode.deal(environment)?;
        Ok(Self {
            episode,
            steps: 0,
            seeds: seeds.branch(1),
        })
    }
}

impl Batch {
    /// So many games, each of which is given up without a winner after `most_steps`.
    pub fn new(
        environment: Arc<Environment>,
        size: usize,
        seed: u64,
        most_steps: u64,
    ) -> Result<Self, PositionError> {
        let slot = |number| Slot::begin(&environment, RandomStream::new(seed).branch(number));
        Ok(Self {
            slots: (0..size as u64).map(slot).collect::<Result<_, _>>()?,
            environment,
            most_steps,
        })
    }

    /// Refuses `actions`, with the number of the first game that cannot take its own.
    pub fn check(&self, actions: &[i64]) -> Result<(), (usize, IllegalAction)> {
        for (game, (slot, &action)) in self.slots.iter().zip(actions).enumerate() {
            slot.episode.legal(action).map_err(|fault| (game, fault))?;
        }
        Ok(())
    }

    /// Takes one action in each game. They must have passed the [`check`](Self::check).
    pub fn step(&mut self, actions: &[i64]) -> Result<Arrays, PositionError> {
        let mut arrays = self.blank();
        let environment = &*self.environment;
        let spec = environment.spec();
        for (game, (slot, &action)) in self.slots.iter_mut().zip(actions).enumerate() {
            slot.episode.act(environment, action as _);
            slot.steps += 1;
            let turn = slot.episode.state().turn();
            if turn.mover().is_some() && slot.steps < self.most_steps {
                slot.episode.deal(environment)?;
            } else {
                for seat in spec.seats() {
                    arrays.rewards[game * spec.sides.len() + seat.index()] =
                        environment.reward(turn, seat) as f32;
                }
                arrays.done[game] = true;
                *slot = Slot::begin(environment, slot.seeds)?;
            }
            arrays.show(environment, game, &slot.episode);
        }
        Ok(arrays)
    }

    /// How the games stand, with no rewards.
    pub fn observe(&self) -> Arrays {
        let mut arrays = self.blank();
        for (game, slot) in self.slots.iter().enumerate() {
            arrays.show(&self.environment, game, &slot.episode);
        }
        arrays
    }

    fn blank(&self) -> Arrays {
        let (size, environment) = (self.slots.len(), &self.environment);
        Arrays {
            observations: vec![0.0; size * environment.features.count()],
            masks: vec![false; size * environment.actions.count()],
            turns: vec![0; size],
            rewards: vec![0.0; size * environment.spec().sides.len()],
            done: vec![false; size],
        }
    }
}

impl Arrays {
    fn show(&mut self, environment: &Environment, game: usize, episode: &Episode) {
        let mover = episode.state().position().turn;
        self.turns[game] = mover.0.into();
        let row = &mut self.observations[game * environment.features.count()..];
        episode.observe(environment, mover, row);
        for action in episode.actions() {
            self.masks[game * environment.actions.count() + action as usize] = true;
        }
    }
}

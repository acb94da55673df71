//! Finding, making and keeping a rule set's weights.

use std::path::PathBuf;
use std::sync::{Arc, PoisonError};

use raceboard_ai::{Network, Schedule, Temperament, Watch, train};
use raceboard_core::Game;

use crate::arena::playout::{Contestant, Lineup, Playout};
use crate::arena::{Interval, trial};
use crate::brain::Brain;
use crate::engine::Loaded;
use crate::shelf::Shelf;
use crate::{Error, Rules, files};

/// What is learned on first use: a few seconds' worth.
const FIRST_LESSON: Schedule = Schedule::Positions(1_200_000);
/// How long new weights are tried against what they would replace.
const TRIAL_MOVES: u64 = 2_000_000;

/// How to train.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Training {
    /// For how long.
    pub schedule: Schedule,
    /// The source of all its randomness.
    pub seed: u64,
    /// Whether to begin from nothing, rather than from the nearest weights that there are.
    pub fresh: bool,
    /// Where to write the weights whatever their result. Without it they go to the user's home, if they are no worse.
    pub output: Option<PathBuf>,
    /// How many threads work.
    pub threads: usize,
}

impl Default for Training {
    fn default() -> Self {
        Self {
            schedule: Schedule::Positions(20_000_000),
            seed: 0,
            fresh: false,
            output: None,
            threads: 1,
        }
    }
}

/// What came of training.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Trained {
    /// How many positions it learned from.
    pub positions: u64,
    /// Whether it was tried against earlier weights, rather than against `progress`.
    pub had_weights: bool,
    /// The games of that trial, in which both sides looked one move ahead.
    pub games: u64,
    /// Its share of the wins.
    pub rate: Interval,
    /// What that would be between equals.
    pub fair: f64,
    /// Where the weights are, unless they were not kept.
    pub path: Option<PathBuf>,
}

/// A network, and what its games are like.
#[derive(Debug)]
pub(crate) struct Learned {
    pub(crate) network: Network,
    pub(crate) temperament: Temperament,
}

impl Rules {
    /// Trains the evaluator of the levels. If cancelled, what it has learned so far gets a short trial.
    pub fn train(&self, training: &Training, watch: &Watch) -> Result<Trained, Error> {
        self.engine.train(training, watch)
    }
}

impl<G: Game> Loaded<G> {
    fn weights(&self) -> Shelf<'_> {
        Shelf {
            folder: self.home.weights(),
            extension: "weights",
            tie: &self.tie,
        }
    }

    fn learned_from(&self, network: Network) -> Arc<Learned> {
        Arc::new(Learned {
            temperament: Temperament::measure(&*self.game, &network),
            network,
        })
    }

    /// The user's own weights for these rules, or else those that come with the game.
    pub(crate) fn learned(&self) -> Result<Option<Arc<Learned>>, Error> {
        let mut kept = self.learned.lock().unwrap_or_else(PoisonError::into_inner);
        if kept.is_none() {
            let own = self
                .weights()
                .find(|file| Network::read(&*self.game, &self.tie, file))?
                .map(|(network, _)| network);
            let shipped = || {
                G::INFO
                    .weights
                    .iter()
                    .find_map(|&bytes| Network::read(&*self.game, &self.tie, bytes).ok())
            };
            *kept = own
                .or_else(shipped)
                .map(|network| self.learned_from(network));
        }
        Ok(kept.clone())
    }

    /// Learns for a few seconds unless there are weights, and says whether it did.
    pub(crate) fn learn_if_new(&self, threads: usize, watch: &Watch) -> Result<bool, Error> {
        let _alone = self.lesson.lock().unwrap_or_else(PoisonError::into_inner);
        if self.learned()?.is_some() {
            return Ok(false);
        }
        let (game, task) = (
            &*self.game,
            "Learning these rules. `raceboard train` will make it stronger.",
        );
        let start = Network::nearest_shipped(game, &self.tie);
        let network = crate::thread_pool(threads)?
            .install(|| train(game, start, FIRST_LESSON, 0, task, watch));
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        // Without a home to keep them in, they are just learned again next time.
        let _ = files::write(&self.weights().path(), &network.to_bytes(&self.tie));
        *self.learned.lock().unwrap_or_else(PoisonError::into_inner) =
            Some(self.learned_from(network));
        Ok(true)
    }

    pub(crate) fn run_training(
        &self,
        training: &Training,
        watch: &Watch,
    ) -> Result<Trained, Error> {
        let (game, old) = (&*self.game, self.learned()?);
        let nearest = || {
            old.as_ref()
                .map(|old| old.network.clone())
                .or_else(|| Network::nearest_shipped(game, &self.tie))
        };
        let start = if training.fresh { None } else { nearest() };
        let before = start.as_ref().map_or(0, Network::positions);
        // Weights that go on from others must not replay the games that those were made from.
        let seed = training.seed.wrapping_add(before);
        let network = crate::thread_pool(training.threads)?
            .install(|| train(game, start, training.schedule, seed, "Training", watch));
        let new = self.learned_from(network);

        let hire = || -> Result<Box<dyn Playout>, Error> {
            let players = [Some(&new), old.as_ref()].map(|learned| {
                Contestant::Brain(Box::new(Brain::glancing(self, learned.cloned())))
            });
            Ok(Box::new(Lineup {
                game: Arc::clone(&self.game),
                players: players.into(),
            }))
        };
        let mut tried = trial(game.spec(), TRIAL_MOVES, training.threads, watch, hire);
        if watch.is_cancelled() {
            tried = trial(
                game.spec(),
                TRIAL_MOVES / 20,
                training.threads,
                &Watch::default(),
                hire,
            );
        }
        let (games, rate, fair) = tried?;
        // First weights need only not be clearly worse than `progress`.
        let is_kept = if old.is_some() { rate.value } else { rate.high } >= fair;
        let path = training
            .output
            .clone()
            .or_else(|| is_kept.then(|| self.weights().path()));
        if let Some(path) = &path {
            files::write(path, &new.network.to_bytes(&self.tie))?;
            *self.learned.lock().unwrap_or_else(PoisonError::into_inner) = None;
        }
        Ok(Trained {
            positions: new.network.positions() - before,
            had_weights: old.is_some(),
            games,
            rate,
            fair,
            path,
        })
    }
}

//! Training a rule set's weights, and trying them against what they would replace.

use std::path::PathBuf;
use std::sync::Arc;

use raceboard_ai::{Budget, Network, Plan, Progress, Schedule, Watch};

use super::statistics::Interval;
use super::trial::trial;
use crate::error::Error;
use crate::rules::Rules;
use crate::rules::engine::{AnyEvaluator, Contestant, Learned, Policy, Strategy};

/// Fewer games than this cannot say which weights are better.
const MIN_TRIAL_GAMES: u64 = 30;
/// How long new weights are tried against what they would replace.
const TRIAL_MOVES: f64 = 2e6;
/// Rules with many moves to a position get a trial of fewer.
const TRIAL_EVALUATIONS: f64 = 6e7;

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
    /// Whether `output` may replace a file that does not hold weights.
    pub overwrite: bool,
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
            overwrite: false,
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

impl Trained {
    /// Whether enough of the trial's games ended for `rate` to mean anything.
    #[doc(hidden)]
    pub fn was_tried(&self) -> bool {
        self.games >= MIN_TRIAL_GAMES
    }
}

impl Rules {
    /// Trains the evaluator of the levels. If cancelled, what it has learned so far gets a short trial.
    pub fn train(&self, training: &Training, watch: &Watch) -> Result<Trained, Error> {
        if !self.has_decisions() {
            let id = self.id();
            return Err(Error::Input(format!(
                "{id} needs no training: nobody ever has a choice of moves in it"
            )));
        }
        let store = self.home.store();
        let path = training
            .output
            .clone()
            .unwrap_or_else(|| self.weights_path());
        if training.output.is_some() && !training.overwrite {
            store.check_kind(&path, "a file of weights", &Network::SIGNATURE)?;
        }
        // Better to learn now than after the work that the weights cannot be kept.
        store.probe(&path).map_err(Error::writing(&path))?;

        let old = self.incumbent()?;
        let start = match &old {
            _ if training.fresh => None,
            Some(old) => Some(old.network.clone()),
            None => self.nearest_network(),
        };
        let before = start.as_ref().map_or(0, Network::positions);
        // Weights that go on from others must not replay the games that those were made from.
        let seed = training.seed.wrapping_add(before);
        let network = self.engine.train(
            start,
            training.schedule,
            seed,
            "Training",
            training.threads,
            watch,
        )?;
        let new = self.engine.calibrate(network);

        let lineup = || {
            Ok(self
                .engine
                .lineup(vec![self.one_ply(Some(&new)), self.one_ply(old.as_ref())]))
        };
        let moves = (TRIAL_EVALUATIONS / self.engine.moves_a_position()).min(TRIAL_MOVES) as u64;
        let mut tried = trial(self.spec(), moves, training.threads, watch, lineup)?;
        if watch.is_cancelled() {
            tried = trial(
                self.spec(),
                moves / 20,
                training.threads,
                &Watch::default(),
                lineup,
            )?;
        }
        let mut trained = Trained {
            positions: new.network.positions() - before,
            had_weights: old.is_some(),
            games: tried.share.games(),
            rate: tried.share.interval(),
            fair: tried.fair,
            path: None,
        };
        // First weights need only not be clearly worse than `progress`.
        let merit = if old.is_some() {
            trained.rate.value
        } else {
            trained.rate.high
        };
        let is_kept = trained.was_tried() && merit >= trained.fair;
        if is_kept || training.output.is_some() || self.has_damaged_weights() {
            store.write(&path, &new.network.to_bytes(self.engine.tie()))?;
            self.forget_weights();
            trained.path = Some(path);
        }
        Ok(trained)
    }

    /// A player that looks one move ahead with these weights, or else with `progress`.
    fn one_ply(&self, learned: Option<&Arc<Learned>>) -> Contestant {
        let evaluator = match learned {
            Some(learned) => AnyEvaluator::Learned(Arc::clone(learned)),
            None => AnyEvaluator::Progress(Progress::new(self.spec())),
        };
        Contestant::Agent(Strategy {
            evaluator,
            plan: Plan::new(Budget::Depth(1)),
            policy: Policy::Hasty(1e-5),
            gives_way: false,
        })
    }
}

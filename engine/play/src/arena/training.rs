//! Training a rule set's weights, and trying them against what they would replace.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use raceboard_ai::{Budget, Network, Plan, Progress, Schedule, Watch};

use super::statistics::Interval;
use super::teaching::{ExamResult, Truth};
use super::trial::{Trial, trial};
use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::engine::{AnyEvaluator, Contestant, Learned, Policy, Strategy};

/// Fewer games than this cannot say which weights are better.
const MIN_TRIAL_GAMES: u64 = 30;
/// How long new weights are tried against what they would replace.
const TRIAL_MOVES: f64 = 2e6;
/// Rules with many moves to a position get a trial of fewer.
const TRIAL_EVALUATIONS: f64 = 6e7;
/// Of a budget of time, this share is left for the trial, and at most so long.
const TRIAL_SHARE: f64 = 0.15;
const LONGEST_TRIAL: Duration = Duration::from_secs(40);
/// What the trial gets of the time of somebody who has asked to stop.
const HASTY_TRIAL: Duration = Duration::from_secs(1);

/// How to train.
#[derive(Clone, Debug)]
pub struct Training {
    /// For how long. A time includes the trial.
    pub schedule: Schedule,
    /// The source of all its randomness.
    pub seed: u64,
    /// Whether to begin from nothing, rather than from the nearest weights that there are.
    pub fresh: bool,
    /// In a solved game, a file of decisions whose results it must not learn.
    pub hold_out: Option<PathBuf>,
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
            hold_out: None,
            output: None,
            overwrite: false,
            threads: 1,
        }
    }
}

/// What came of training.
#[derive(Clone, Debug)]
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
    /// How it chooses where the truth is known, if it learned from exact values.
    pub exam: Option<ExamResult>,
    /// Where the weights are, unless they were not kept.
    pub path: Option<PathBuf>,
    /// Where they wait for the next training to go on from, if it was too short for them to be put to use.
    pub unfinished: Option<PathBuf>,
}

impl Trained {
    /// Whether enough of the trial's games ended for `rate` to mean anything.
    pub fn was_tried(&self) -> bool {
        self.games >= MIN_TRIAL_GAMES
    }
}

impl RuleSet {
    /// Trains the evaluator of the levels, from exact values if the game is solved and else by self-play. If cancelled,
    /// what it has learned so far gets a short trial, and is kept for the next training even if it loses that.
    pub fn train(&self, training: &Training, watch: &Watch) -> Result<Trained, Error> {
        let begun = Instant::now();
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
        let _claim = training
            .output
            .is_none()
            .then(|| self.claim_weights())
            .transpose()?;

        let old = self.incumbent()?;
        let (waiting_path, waiting) = self.unfinished_weights();
        let waited = waiting.as_ref().map_or(0, Network::positions);
        let start = waiting.or_else(|| Some(old.as_ref()?.network.clone()));
        let start = if training.fresh {
            None
        } else {
            start.or_else(|| self.nearest_network())
        };
        let guide = old.as_ref().map(|old| &old.network).or(start.as_ref());
        let mut truth = Truth::of(self, guide, training.hold_out.as_deref(), watch)?;
        let before = start.as_ref().map_or(0, Network::positions);
        // Weights that go on from others must not replay the games that those were made from.
        let seed = training.seed.wrapping_add(before);
        let (schedule, deadline) = match training.schedule {
            Schedule::Time(budget) => {
                let spoken_for = budget.mul_f64(TRIAL_SHARE).min(LONGEST_TRIAL) + begun.elapsed();
                (
                    Schedule::Time(budget.saturating_sub(spoken_for)),
                    Some(begun + budget),
                )
            }
            schedule => (schedule, None),
        };
        let threads = training.threads;
        let new = Learned::new(match &mut truth {
            Some(truth) => truth.teach(start, (schedule, seed), threads, watch)?,
            None => self
                .engine
                .train(start, schedule, seed, "Training", threads, watch)?,
        });
        let contenders = [Some(&new), old.as_ref()].map(|learned| self.one_ply(learned));
        let exam = truth.map(|truth| truth.examine(contenders)).transpose()?;

        let tried = self.try_out(
            [Some(&new), old.as_ref()],
            deadline,
            training.threads,
            watch,
        )?;
        let mut trained = Trained {
            positions: new.network.positions() - before,
            had_weights: old.is_some(),
            games: tried.share.games(),
            rate: tried.share.interval(),
            fair: tried.fair,
            exam,
            path: None,
            unfinished: None,
        };
        // First weights need only not be clearly worse than `progress`.
        let merit = if old.is_some() {
            trained.rate.value
        } else {
            trained.rate.high
        };
        // Without choices any weights win alike, and those that have learned more give the better chances.
        let is_better = match self.has_decisions() {
            // A few thousand games say far less than as many exact values do, unless they are clearly lost.
            true if let Some(exam) = exam.filter(ExamResult::is_telling) => {
                let is_beaten = trained.was_tried() && trained.rate.high < trained.fair;
                exam.loss <= exam.loss_before && !is_beaten
            }
            true => trained.was_tried() && merit >= trained.fair,
            false => {
                !watch.is_cancelled()
                    && old
                        .as_ref()
                        .is_none_or(|old| old.network.positions() < new.network.positions())
            }
        };
        let file = new.network.to_bytes(self.engine.fingerprint());
        let is_cut_short = watch.is_cancelled() || !trained.was_tried();
        if is_better || training.output.is_some() || self.has_damaged_weights() {
            store.write(&path, &file)?;
            self.forget_weights();
            trained.path = Some(path);
        } else if is_cut_short {
            if new.network.positions() > waited.max(before) {
                store.write(&waiting_path, &file)?;
            }
            trained.unfinished = Some(waiting_path).filter(|path| store.is_file(path));
            return Ok(trained);
        }
        if training.output.is_none() && !training.fresh {
            // They have been gone on from, and have had their trial.
            let _ = store.remove(&waiting_path);
        }
        Ok(trained)
    }

    /// Plays new weights against old ones, or against `progress`. After a cancel, that is brief.
    fn try_out(
        &self,
        weights: [Option<&Arc<Learned>>; 2],
        deadline: Option<Instant>,
        threads: usize,
        watch: &Watch,
    ) -> Result<Trial, Error> {
        let lineup = || {
            Ok(self.engine.lineup(
                weights
                    .map(|learned| Contestant::Agent(self.one_ply(learned)))
                    .into(),
            ))
        };
        let a_move = self.branching() * self.engine.listing_cost() as f64;
        let moves = (TRIAL_EVALUATIONS / a_move).min(TRIAL_MOVES) as u64;
        let tried = trial(self.spec(), (moves, deadline), threads, watch, lineup)?;
        if !watch.is_cancelled() {
            return Ok(tried);
        }
        let soon = Some(Instant::now() + HASTY_TRIAL);
        trial(
            self.spec(),
            (moves, soon),
            threads,
            &Watch::default(),
            lineup,
        )
    }

    /// A player that looks one move ahead with these weights, or else with `progress`.
    fn one_ply(&self, learned: Option<&Arc<Learned>>) -> Strategy {
        let evaluator = match learned {
            Some(learned) => AnyEvaluator::Learned(Arc::clone(learned)),
            None => AnyEvaluator::Progress(Progress::new(self.spec())),
        };
        Strategy {
            evaluator,
            plan: Plan::new(Budget::Depth(1)),
            policy: Policy::Hasty(1e-5),
            gives_way: false,
        }
    }
}

//! Learning by self-play. Many games run side by side, and while they make one round of moves the learner studies the
//! round before. Nothing depends on the number of threads.

use std::time::{Duration, Instant};

use raceboard_core::{Game, RandomStream};
use rayon::prelude::*;

use super::actor::{Actor, Effort, MOVES_A_ROUND, Sample};
use super::hand_actor::HandActor;
use super::learner::Learner;
use super::network::Network;
use crate::{Evaluator, Glance, Progress, Watch};

const GAMES: usize = 512;
const ROUND: u64 = (GAMES * MOVES_A_ROUND) as u64;
/// The most moves that are weighed to bring one game to its starting point.
const WARM_UP_EVALUATIONS: u64 = 30_000;
/// The most of a budget of time that goes to that.
const WARM_UP_SHARE: f64 = 0.1;
/// A new network first copies `progress` for so many rounds, since a long game's end is too far off to learn from.
const IMITATION_ROUNDS: u64 = 16;

/// Every draw is looked at only if a position then costs no more than so many evaluations, and if a budget of
/// evaluations takes a new network through so many rounds.
const WIDEST: u64 = 3000;
const LEAST_ROUNDS: u64 = IMITATION_ROUNDS + 8;

/// Adam's step at its greatest.
const LEARNING_RATE: f64 = 0.0012;
/// Without it weights drift in a long run, units die, and a game in which both sides can wait settles on calling every
/// position even.
const WEIGHT_DECAY: f32 = 0.05;

/// How long to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Schedule {
    /// On about so many positions. With the same seed, this gives the same network on every machine.
    Positions(u64),
    /// For this long.
    Time(Duration),
    /// Until either limit is reached. It repeats as `Positions` does, and bounds the work where a position
    /// has a great many moves.
    Within {
        /// About the most positions to learn from.
        positions: u64,
        /// About the most moves to weigh.
        evaluations: u64,
    },
}

impl Effort {
    /// For a game in which one draw costs so many evaluations on average.
    fn of(schedule: Schedule, a_draw: u64, draws: u64, is_new: bool) -> Self {
        let budget = match schedule {
            Schedule::Within { evaluations, .. } => evaluations,
            _ => u64::MAX,
        };
        let affordable = if is_new {
            budget / (LEAST_ROUNDS * ROUND)
        } else {
            WIDEST
        };
        let all_draws = a_draw * draws <= affordable.min(WIDEST);
        Self {
            all_draws,
            each_round: match all_draws {
                true => u64::MAX,
                false => budget / (LEAST_ROUNDS * GAMES as u64),
            },
        }
    }
}

/// One of the games that run side by side.
enum AnyActor<G: Game> {
    Drawing(Box<Actor<G>>),
    Holding(Box<HandActor<G>>),
}

impl<G: Game> AnyActor<G> {
    fn new(game: &G, progress: &Progress, random: RandomStream, evaluations: u64) -> Self {
        match game.spec().chance.hands() {
            None => Self::Drawing(Actor::new(game, progress, random, evaluations).into()),
            Some(_) => Self::Holding(HandActor::new(game, progress, random, evaluations).into()),
        }
    }

    fn round(&mut self, game: &G, evaluator: &impl Evaluator<G>, effort: Effort) -> Vec<Sample<G>> {
        match self {
            Self::Drawing(actor) => actor.round(game, evaluator, effort),
            Self::Holding(actor) => actor.round(game, Glance::new(game, evaluator)),
        }
    }

    /// The work that it has done, in evaluations.
    fn evaluations(&self) -> u64 {
        match self {
            Self::Drawing(actor) => actor.evaluations,
            Self::Holding(actor) => actor.evaluations,
        }
    }

    /// The same for an average draw on its way to its starting point, if it has made any.
    fn a_draw(&self) -> Option<u64> {
        match self {
            Self::Drawing(actor) => Some(actor.a_draw).filter(|&cost| cost > 0),
            Self::Holding(_) => None,
        }
    }
}

/// Where training is done, which does not change its result. Merely asking rayon would start its threads.
#[derive(Clone, Copy, Debug)]
pub enum Threads {
    /// On the caller's thread alone.
    Caller,
    /// On rayon's.
    Pool,
}

/// Work whose type is erased, so that rayon is compiled once and not for each game.
type Work<'a> = Box<dyn FnOnce() + Send + 'a>;

impl Threads {
    fn run(self, all: Vec<Work>) {
        match self {
            Self::Caller => all.into_iter().for_each(|work| work()),
            Self::Pool => all.into_par_iter().for_each(|work| work()),
        }
    }

    fn map<T: Send, U: Send>(self, items: &mut [T], work: &(dyn Fn(&mut T) -> U + Sync)) -> Vec<U> {
        let mut results = Vec::from_iter(items.iter().map(|_| None));
        let pairs = items.iter_mut().zip(&mut results);
        self.run(
            pairs
                .map(|(item, result)| Box::new(|| *result = Some(work(item))) as Work)
                .collect(),
        );
        results.into_iter().flatten().collect()
    }
}

/// Trains a network, going on from `start` if there is one. If cancelled, it returns what it has.
pub fn train<G: Game>(
    threads: Threads,
    game: &G,
    start: Option<Network>,
    schedule: Schedule,
    seed: u64,
    task: &str,
    watch: &Watch,
) -> Network {
    const STEPS: u64 = 1000;
    let random = RandomStream::new(seed);
    // Only a schedule of time reads the clock, which some targets lack.
    let clock = match schedule {
        Schedule::Time(time) => Some((Instant::now(), time)),
        _ => None,
    };
    let time_spent = || {
        let share = |(begun, time): (Instant, Duration)| {
            begun
                .elapsed()
                .div_duration_f64(time.max(Duration::from_nanos(1)))
        };
        clock.map_or(0.0, share)
    };
    // A round can take seconds, so this is asked between its games.
    let must_stop = || watch.is_cancelled() || time_spent() >= 1.0;
    let progress = Progress::new(game.spec());
    let mut network = start.unwrap_or_else(|| Network::blank(game));
    let is_new = network.positions == 0;
    let mut learner = Learner::new(&network, random.branch(0));
    watch.begin(task, STEPS);
    let mut seeds = Vec::from_iter((0..GAMES as u64).map(|actor| random.branch(1).branch(actor)));
    let mut actors = threads.map(&mut seeds, &|random| {
        let is_hurried = watch.is_cancelled() || time_spent() > WARM_UP_SHARE;
        AnyActor::new(
            game,
            &progress,
            *random,
            if is_hurried { 0 } else { WARM_UP_EVALUATIONS },
        )
    });
    let warmed = Vec::from_iter(actors.iter().filter_map(AnyActor::a_draw));
    let a_draw = warmed.iter().sum::<u64>() / warmed.len().max(1) as u64;
    let effort = Effort::of(
        schedule,
        a_draw,
        game.spec().chance.outcomes().len() as u64,
        is_new,
    );
    let (mut samples, mut reported): (Vec<Vec<Sample<G>>>, _) = (Vec::new(), 0);
    for round in 0.. {
        let done = match schedule {
            Schedule::Positions(positions) => {
                (round * ROUND) as f64 / positions.max(2 * ROUND) as f64
            }
            Schedule::Within {
                positions,
                evaluations,
            } => {
                let weighed: u64 = actors.iter().map(AnyActor::evaluations).sum();
                let by_positions = (round * ROUND) as f64 / positions.max(2 * ROUND) as f64;
                by_positions.max(weighed as f64 / evaluations.max(1) as f64)
            }
            Schedule::Time(_) => time_spent(),
        };
        let steps = ((done * STEPS as f64) as u64).min(STEPS);
        watch.advance(steps - std::mem::replace(&mut reported, steps));
        if (done >= 1.0 && round >= 2) || must_stop() {
            break;
        }
        // The rate rises for a few rounds, while Adam's means fill, and then falls steadily to nothing.
        let rate = (LEARNING_RATE * (round as f64 / 8.0).min(1.0) * (1.0 - done).max(0.0)) as f32;
        let play = |actor: &mut AnyActor<G>| {
            if must_stop() {
                Vec::new()
            } else if is_new && round < IMITATION_ROUNDS {
                actor.round(game, &progress, effort)
            } else {
                actor.round(game, &network, effort)
            }
        };
        let before = std::mem::take(&mut samples);
        threads.run(vec![
            Box::new(|| fit(game, &network, &mut learner, &before, rate)),
            Box::new(|| samples = threads.map(&mut actors, &play)),
        ]);
        learner.publish(&mut network);
        let played: usize = samples.iter().map(Vec::len).sum();
        network.positions = network.positions.saturating_add(played as u64);
    }
    network
}

/// One batch is one move from each game, so that its positions have nothing to do with each other.
fn fit<G: Game>(
    game: &G,
    network: &Network,
    learner: &mut Learner,
    samples: &[Vec<Sample<G>>],
    rate: f32,
) {
    for step in (0..MOVES_A_ROUND).filter(|_| !samples.is_empty()) {
        // Each game begins at another of its moves, which keeps one batch from resembling the next.
        let batch = samples
            .iter()
            .enumerate()
            .filter_map(|(actor, samples)| samples.get((7 * step + actor) % MOVES_A_ROUND));
        for Sample {
            node,
            viewer,
            sight,
            target,
        } in batch
        {
            let own = game.spec().team(*viewer).index();
            let target = std::array::from_fn(|later| target[(own + later) % network.teams]);
            network
                .inputs
                .with_active(game, node, *viewer, sight.as_deref(), |active| {
                    learner.accumulate(active, target)
                });
        }
        learner.step(rate, WEIGHT_DECAY);
    }
}

//! Learning from exact values, where a game has been solved.

use std::time::Instant;

use raceboard_core::{Game, RandomStream, Turn};

use super::learner::Learner;
use super::lessons::Lessons;
use super::network::Network;
use super::self_play::Schedule;
use crate::evaluator::padded;
use crate::{Evaluator, Node, Watch};

/// New lessons are asked for so many times, each from the play of the network as it then is.
const COURSES: u64 = 4;
const MOST_IN_A_COURSE: u64 = 16_000_000;
/// About how many positions are learned in a second, to size the courses of a schedule of time.
const A_SECOND: f64 = 500_000.0;
const BATCH: usize = 512;
/// Adam's step at its greatest, and the batches over which it rises to that.
const LEARNING_RATE: f64 = 0.003;
const WARM_UP: f64 = 200.0;
/// Exact values cannot drift as those of self-play do, so it is slight.
const WEIGHT_DECAY: f32 = 0.01;
/// An error that all results of a decision share changes no choice, so this much of it is forgiven.
const FORGIVEN: f64 = 0.7;

/// Gives about so many valued positions from the play of a network and a seed, or none if the teaching must end.
pub type Teacher<'a> = &'a mut dyn FnMut(&Network, usize, u64) -> Option<Lessons>;

/// Fits a network to exact values, going on from `start` if there is one. If cancelled, it returns what it has.
pub fn teach<G: Game>(
    game: &G,
    start: Option<Network>,
    schedule: Schedule,
    seed: u64,
    teacher: Teacher,
    watch: &Watch,
) -> Network {
    const STEPS: u64 = 1000;
    let random = RandomStream::new(seed);
    let (budget, clock) = match schedule {
        Schedule::Positions(positions) | Schedule::Within { positions, .. } => (positions, None),
        Schedule::Time(time) => {
            let positions = (time.as_secs_f64() * A_SECOND) as u64;
            (positions, Some((Instant::now(), time)))
        }
    };
    let done = |learned: u64| match clock {
        Some((begun, time)) => begun.elapsed().div_duration_f64(time).min(1.0),
        None => (learned as f64 / budget.max(1) as f64).min(1.0),
    };
    let mut network = start.unwrap_or_else(|| Network::blank(game));
    let mut learner = Learner::new(&network, random.branch(0));
    let (mut learned, mut batches, mut reported) = (0, 0.0, 0);
    watch.begin("Learning from exact values", STEPS);
    for course in 1..=COURSES {
        let size = (budget / COURSES).clamp(BATCH as u64, MOST_IN_A_COURSE);
        let random = random.branch(course);
        let is_over =
            |learned| done(learned) >= course as f64 / COURSES as f64 || watch.is_cancelled();
        if is_over(learned) {
            continue;
        }
        let Some(lessons) = teacher(&network, size as usize, random.bits()) else {
            break;
        };
        let decisions = lessons.decisions();
        let mut picks = (0..).map(|pick| decisions[random.branch(pick).below(decisions.len())]);
        while !decisions.is_empty() && !is_over(learned) {
            let mut count = 0;
            while count < BATCH
                && let Some(decision) = picks.next()
            {
                count += study(game, &network, &mut learner, &lessons, decision).max(1);
            }
            batches += 1.0;
            let rate = LEARNING_RATE * f64::min(batches / WARM_UP, 1.0) * (1.0 - done(learned));
            learner.step(rate as f32, WEIGHT_DECAY);
            learner.publish(&mut network);
            learned += count as u64;
            network.positions = network.positions.saturating_add(count as u64);
            let steps = (done(learned) * STEPS as f64) as u64;
            watch.advance(steps - std::mem::replace(&mut reported, steps));
        }
    }
    network
}

/// Adds the gradients of one decision's results, and says how many they are.
fn study<G: Game>(
    game: &G,
    network: &Network,
    learner: &mut Learner,
    lessons: &Lessons,
    decision: u32,
) -> usize {
    let spec = game.spec();
    let results = lessons.results(spec, decision).filter_map(|lesson| {
        let state = game.arrange(&lesson.position).ok()?;
        let Turn::Draws(mover) = game.turn(&state) else {
            return None;
        };
        let discards = lesson.position.discards;
        let sign = if lesson.is_other_side { -1.0 } else { 1.0 };
        Some((Node { state, discards }, mover, lesson.chance, sign))
    });
    let results = Vec::from_iter(results);
    let errors = results.iter().map(|(node, mover, chance, sign)| {
        sign * (network.values(game, node)[spec.team(*mover).index()] - chance)
    });
    let shared = errors.sum::<f64>() / results.len() as f64;
    for (node, mover, chance, sign) in &results {
        let target = chance + sign * FORGIVEN * shared;
        network
            .inputs
            .with_active(game, node, *mover, None, |active| {
                learner.accumulate(active, padded([target, 1.0 - target]));
            });
    }
    results.len()
}

//! Learning by self-play: TD(λ) on expected values.
//!
//! A position's target is the mean, over every draw, of the best move's value, so that no luck enters it. To that is
//! added a share λ of how wrong the next position's value turned out to be. Many games run side by side, and while they
//! make one round of moves the learner studies the round before. Nothing depends on the number of threads.

use std::time::{Duration, Instant};

use raceboard_core::{Dealer, Game, Luck, MAX_SEATS, Seat, Turn};
use rayon::prelude::*;

use super::learner::Learner;
use super::network::Network;
use crate::{Evaluator, Node, Progress, Values, Watch};

const GAMES: usize = 512;
const MOVES_A_ROUND: usize = 24;
const ROUND: u64 = (GAMES * MOVES_A_ROUND) as u64;
/// A game that drags on for this long is begun again.
const LONGEST_GAME: usize = 5000;
/// A new network first copies `progress` for so many rounds, since a long game's end is too far off to learn from.
const APPRENTICE_ROUNDS: u64 = 16;

/// The share of the next position's surprise that is added to a target.
const LAMBDA: f64 = 0.9;
/// How often a move is made at random, so that the network also meets the results of mistakes.
const EXPLORATION: f64 = 0.1;
/// Adam's step at its greatest.
const RATE: f64 = 0.0012;

/// How long to train.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Schedule {
    /// On about so many positions. With the same seed, this gives the same network on every machine.
    Positions(u64),
    /// For this long.
    Time(Duration),
}

/// A position, and what it was found to be worth.
struct Sample<G: Game> {
    node: Node<G>,
    mover: Seat,
    target: Values,
}

/// One of the games that run side by side.
struct Lane<G: Game> {
    node: Node<G>,
    /// The value that it was chosen on, unless it was not chosen as the best.
    believed: Option<Values>,
    age: usize,
    dealer: Dealer,
    moves: Vec<G::Move>,
}

impl<G: Game> Lane<G> {
    /// A game somewhere between its start and its end, so that the lanes are not all at one stage.
    fn new(game: &G, progress: &Progress, luck: Luck) -> Self {
        let (node, dealer) = (Node::start(game), Dealer::new(luck.bits()));
        let mut lane = Self {
            node,
            believed: None,
            age: 0,
            dealer,
            moves: Vec::new(),
        };
        let mut passed = vec![node];
        while passed.len() < LONGEST_GAME
            && lane.step(game, progress, false).is_some()
            && lane.age > 0
        {
            passed.push(lane.node);
        }
        Self {
            node: passed[luck.branch(0).below(passed.len())],
            believed: None,
            age: 0,
            ..lane
        }
    }

    /// Makes a move. Returns the position that it left, with its expected value if `all_draws` are looked at.
    #[inline]
    fn step(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        all_draws: bool,
    ) -> Option<Sample<G>> {
        let (Turn::Draws(mover), node) = (game.turn(&self.node.state), self.node) else {
            return None;
        };
        let (spec, mut target) = (game.spec(), [0.0; MAX_SEATS]);
        let (team, dealt) = (
            spec.team(mover).index(),
            self.dealer.deal(&spec.chance, node.discards, mover),
        );
        for (draw, odds) in spec
            .chance
            .odds(node.discards)
            .filter(|&(draw, _)| all_draws || draw == dealt)
        {
            self.moves.clear();
            game.essential_moves(&node.state, draw, &mut self.moves);
            let after = |mv: G::Move| node.after(game, draw, mv);
            let valued = self
                .moves
                .iter()
                .map(|&mv| (mv, evaluator.judge(game, &after(mv))));
            let (best, values) = valued.reduce(|best, next| {
                if next.1[team] > best.1[team] {
                    next
                } else {
                    best
                }
            })?;
            target = std::array::from_fn(|team| target[team] + odds * values[team]);
            if draw == dealt {
                let whim = self.dealer.whim();
                let chosen = if whim.fraction() < EXPLORATION {
                    self.moves[whim.branch(0).below(self.moves.len())]
                } else {
                    best
                };
                (self.node, self.believed) = (after(chosen), (chosen == best).then_some(values));
            }
        }
        self.age += 1;
        if self.age == LONGEST_GAME || matches!(game.turn(&self.node.state), Turn::Won(_)) {
            (self.node, self.believed, self.age) = (Node::start(game), None, 0);
        }
        Some(Sample {
            node,
            mover,
            target,
        })
    }

    fn round(&mut self, game: &G, evaluator: &impl Evaluator<G>) -> Vec<Sample<G>> {
        let mut steps: Vec<_> = (0..MOVES_A_ROUND)
            .filter_map(|_| Some((self.believed, self.step(game, evaluator, true)?)))
            .collect();
        let mut surprise = [0.0; MAX_SEATS];
        for (believed, Sample { target, .. }) in steps.iter_mut().rev() {
            *target = std::array::from_fn(|team| target[team] + LAMBDA * surprise[team]);
            surprise = believed.map_or([0.0; MAX_SEATS], |believed| {
                std::array::from_fn(|team| target[team] - believed[team])
            });
        }
        steps.into_iter().map(|(_, sample)| sample).collect()
    }
}

/// Trains a network on rayon's threads, going on from `start` if there is one. If cancelled, it returns what it has.
pub fn train<G: Game>(
    game: &G,
    start: Option<Network>,
    schedule: Schedule,
    seed: u64,
    task: &str,
    watch: &Watch,
) -> Network {
    const STEPS: u64 = 1000;
    let (luck, begun, progress) = (Luck::new(seed), Instant::now(), Progress::new(game.spec()));
    let mut network = start.unwrap_or_else(|| Network::blank(game));
    let (is_new, mut learner) = (
        network.positions == 0,
        Learner::new(&network, luck.branch(0)),
    );
    watch.begin(task, STEPS);
    let new_lane = |lane: usize| Lane::new(game, &progress, luck.branch(1).branch(lane as u64));
    let mut lanes: Vec<Lane<G>> = (0..GAMES).into_par_iter().map(new_lane).collect();
    let (mut lesson, mut reported): (Vec<Vec<Sample<G>>>, _) = (Vec::new(), 0);
    for round in 0.. {
        let done = match schedule {
            Schedule::Positions(positions) => {
                (round * ROUND) as f64 / positions.max(2 * ROUND) as f64
            }
            Schedule::Time(time) => begun.elapsed().as_secs_f64() / time.as_secs_f64(),
        };
        let steps = ((done * STEPS as f64) as u64).min(STEPS);
        watch.advance(steps - std::mem::replace(&mut reported, steps));
        if (done >= 1.0 && round >= 2) || watch.is_cancelled() {
            break;
        }
        // The rate rises for a few rounds, while Adam's means fill, and then falls steadily to nothing.
        let rate = (RATE * (round as f64 / 8.0).min(1.0) * (1.0 - done).max(0.0)) as f32;
        let play = |lane: &mut Lane<G>| {
            if is_new && round < APPRENTICE_ROUNDS {
                lane.round(game, &progress)
            } else {
                lane.round(game, &network)
            }
        };
        (_, lesson) = rayon::join(
            || study(game, &network, &mut learner, &lesson, rate),
            || lanes.par_iter_mut().map(play).collect(),
        );
        learner.publish(&mut network);
        network.positions = network.positions.saturating_add(ROUND);
    }
    network
}

/// One batch is one move from each game, so that its positions have nothing to do with each other.
fn study<G: Game>(
    game: &G,
    network: &Network,
    learner: &mut Learner,
    lesson: &[Vec<Sample<G>>],
    rate: f32,
) {
    for step in (0..MOVES_A_ROUND).filter(|_| !lesson.is_empty()) {
        // Each game begins at another of its moves, which keeps one batch from resembling the next.
        let batch = lesson
            .iter()
            .enumerate()
            .filter_map(|(lane, samples)| samples.get((7 * step + lane) % MOVES_A_ROUND));
        for Sample {
            node,
            mover,
            target,
        } in batch
        {
            let own = game.spec().team(*mover).index();
            let target = std::array::from_fn(|later| target[(own + later) % network.teams]);
            network
                .inputs
                .with_active(game, node, *mover, |active| learner.study(active, target));
        }
        learner.step(rate);
    }
}

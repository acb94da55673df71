//! A game of self-play with draws: TD(λ) on expected values.
//!
//! A position's target is the mean, over every draw, of the best move's value, so that no luck enters it. To that is
//! added a share λ of how wrong the next position's value turned out to be. Where the draws of a position have too many
//! moves for that, only the draw that is dealt is looked at.

use raceboard_core::{Dealer, Game, MAX_SEATS, RandomStream, Seat, Sight, Turn};

use crate::{Evaluator, Node, Progress, Values};

pub(super) const MOVES_A_ROUND: usize = 24;
/// A game that drags on for this long is begun again.
pub(super) const LONGEST_GAME: usize = 5000;
/// The share of the next position's temporal-difference error that is added to a target.
const LAMBDA: f64 = 0.9;
/// The ε of ε-greedy: how often a move is made at random, so that the network also meets the results of mistakes.
pub(super) const EXPLORATION: f64 = 0.1;

/// A position, and what it was found to be worth.
pub(super) struct Sample<G: Game> {
    pub(super) node: Node<G>,
    /// The seat that it is seen from.
    pub(super) viewer: Seat,
    /// What that seat knows of any hands.
    pub(super) sight: Option<Box<Sight>>,
    pub(super) target: Values,
}

/// How much work a round of self-play may do.
#[derive(Clone, Copy)]
pub(super) struct Effort {
    pub(super) all_draws: bool,
    /// The evaluations after which a game stops for this round.
    pub(super) each_round: u64,
}

/// One of the games that run side by side.
pub(super) struct Actor<G: Game> {
    node: Node<G>,
    /// The value that it was chosen on, unless it was not chosen as the best.
    believed: Option<Values>,
    age: usize,
    /// The work that it has done, in evaluations.
    pub(super) evaluations: u64,
    /// The same for an average draw on its way to its starting point.
    pub(super) a_draw: u64,
    dealer: Dealer,
    moves: Vec<G::Move>,
}

impl<G: Game> Actor<G> {
    /// A game somewhere between its start and its end, so that the actors are not all at one stage. It comes no
    /// further than so many `evaluations` take it.
    pub(super) fn new(
        game: &G,
        progress: &Progress,
        random: RandomStream,
        evaluations: u64,
    ) -> Self {
        let node = Node::start(game);
        let dealer = Dealer::new(random.bits());
        let mut actor = Self {
            node,
            believed: None,
            age: 0,
            evaluations: 0,
            a_draw: 0,
            dealer,
            moves: Vec::new(),
        };
        let mut passed = vec![node];
        while passed.len() < LONGEST_GAME
            && actor.evaluations < evaluations
            && actor.step(game, progress, false).is_some()
            && actor.age > 0
        {
            passed.push(actor.node);
        }
        Self {
            node: passed[random.branch(0).below(passed.len())],
            believed: None,
            age: 0,
            evaluations: 0,
            a_draw: actor.evaluations / passed.len() as u64,
            ..actor
        }
    }

    /// Makes a move. Returns the position that it left, with its value over `all_draws` or else by the one that is dealt.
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
        let spec = game.spec();
        let mut target = [0.0; MAX_SEATS];
        let team = spec.team(mover).index();
        let dealt = self.dealer.deal(&spec.chance, node.discards, mover);
        for (draw, odds) in spec
            .chance
            .odds(node.discards)
            .filter(|&(draw, _)| all_draws || draw == dealt)
        {
            self.moves.clear();
            game.essential_moves(&node.state, draw, &mut self.moves);
            self.evaluations += self.moves.len() as u64 * game.listing_cost();
            let odds = if all_draws { odds } else { 1.0 };
            let after = |mv: G::Move| node.after(game, draw, mv);
            let valued = self
                .moves
                .iter()
                .map(|&mv| (mv, evaluator.estimate(game, &after(mv))));
            let (best, values) = valued.reduce(|best, next| {
                if next.1[team] > best.1[team] {
                    next
                } else {
                    best
                }
            })?;
            target = std::array::from_fn(|team| target[team] + odds * values[team]);
            if draw == dealt {
                let random = self.dealer.player_stream();
                let chosen = if random.fraction() < EXPLORATION {
                    self.moves[random.branch(0).below(self.moves.len())]
                } else {
                    best
                };
                self.node = after(chosen);
                self.believed = (chosen == best).then_some(values);
            }
        }
        self.age += 1;
        if self.age == LONGEST_GAME || matches!(game.turn(&self.node.state), Turn::Won(_)) {
            self.node = Node::start(game);
            self.believed = None;
            self.age = 0;
        }
        Some(Sample {
            node,
            viewer: mover,
            sight: None,
            target,
        })
    }

    pub(super) fn round(
        &mut self,
        game: &G,
        evaluator: &impl Evaluator<G>,
        effort: Effort,
    ) -> Vec<Sample<G>> {
        let limit = self.evaluations.saturating_add(effort.each_round);
        let mut steps = Vec::new();
        for _ in 0..MOVES_A_ROUND {
            let believed = self.believed;
            steps.extend(
                self.step(game, evaluator, effort.all_draws)
                    .map(|sample| (believed, sample)),
            );
            if self.evaluations >= limit {
                break;
            }
        }
        let mut td_error = [0.0; MAX_SEATS];
        for (believed, Sample { target, .. }) in steps.iter_mut().rev() {
            *target = std::array::from_fn(|team| target[team] + LAMBDA * td_error[team]);
            td_error = believed.map_or([0.0; MAX_SEATS], |believed| {
                std::array::from_fn(|team| target[team] - believed[team])
            });
        }
        steps.into_iter().map(|(_, sample)| sample).collect()
    }
}

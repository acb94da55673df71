//! Decisions such as occur in play, gathered from quick games.

use raceboard_core::{Dealer, Draw, Game, Position, RandomStream, Turn};
use rayon::prelude::*;

use super::actor::{EXPLORATION, LONGEST_GAME};
use super::lessons::Lessons;
use super::network::Network;
use crate::{Evaluator, Node, Progress, Successors, Watch};

/// The share of a game's decisions that become lessons. Neighbouring ones would teach much the same.
const KEPT: f64 = 0.25;
/// About how many positions one thread gathers at a time.
const PIECE: usize = 1 << 14;

/// Plays games of two seats one move deep, by a network or else by `progress`.
pub struct Sampler<'a, G> {
    game: &'a G,
    guide: Option<&'a Network>,
    progress: Progress,
}

/// A position, its draw, and the states that this can lead to.
type Visit<'a, G> = &'a mut dyn FnMut(&Node<G>, Draw, &[(<G as Game>::Move, <G as Game>::State)]);

impl<'a, G: Game> Sampler<'a, G> {
    /// One that is led by this network.
    pub fn new(game: &'a G, guide: Option<&'a Network>) -> Self {
        Self {
            game,
            guide: guide.filter(|network| network.positions() > 0),
            progress: Progress::new(game.spec()),
        }
    }

    fn play(&self, random: RandomStream, visit: Visit<G>) {
        let (game, spec) = (self.game, self.game.spec());
        let (mut node, mut dealer) = (Node::start(game), Dealer::new(random.bits()));
        let mut successors = Successors::default();
        for _ in 0..LONGEST_GAME {
            let Turn::Draws(seat) = game.turn(&node.state) else {
                return;
            };
            let draw = dealer.deal(&spec.chance, node.discards, seat);
            let results = successors.of(game, &node.state, draw);
            visit(&node, draw, results);
            let worth = |&(_, state): &(G::Move, G::State)| {
                let after = Node { state, ..node };
                let values = match self.guide {
                    Some(network) => network.estimate(game, &after),
                    None => self.progress.estimate(game, &after),
                };
                (values[spec.team(seat).index()], state)
            };
            let random = dealer.player_stream();
            let any = results[random.branch(0).below(results.len())].1;
            let best = || results.iter().map(worth).max_by(|a, b| a.0.total_cmp(&b.0));
            node.state = match random.fraction() < EXPLORATION || results.len() == 1 {
                true => any,
                false => best().map_or(any, |(_, state)| state),
            };
        }
    }

    /// One real decision from each of so many games, where a game has any.
    pub fn decisions(&self, games: usize) -> Vec<(Position, Draw)> {
        let of_game = |number: u64| {
            let random = RandomStream::new(0).branch(0).branch(number);
            let mut all = Vec::new();
            self.play(random, &mut |node, draw, results| {
                all.extend((results.len() > 1).then_some((node.state, draw)));
            });
            let &(state, draw) = all.get(random.branch(0).below(all.len().max(1)))?;
            Some((Position::of(self.game, &state, Default::default()), draw))
        };
        (0..games as u64).filter_map(of_game).collect()
    }

    /// The results of decisions from other games than those, until there are about so many. It works on rayon's threads.
    pub fn lessons(&self, positions: usize, seed: u64, watch: &Watch) -> Lessons {
        let (game, spec) = (self.game, self.game.spec());
        let piece = |piece: usize| {
            let random = RandomStream::new(seed).branch(1).branch(piece as u64);
            let wanted = PIECE.min(positions - piece * PIECE);
            let mut lessons = Lessons::new(spec);
            // In some rules every game is won at once, and there is nothing to gather.
            for number in 0..4 * wanted as u64 {
                if lessons.len() >= wanted || watch.is_cancelled() {
                    break;
                }
                let random = random.branch(number);
                let mut coins = (0..).map(|turn| random.branch(turn).fraction() < KEPT);
                self.play(random, &mut |node, _, results| {
                    if let (Some(true), Turn::Draws(seat)) = (coins.next(), game.turn(&node.state))
                    {
                        let open = results
                            .iter()
                            .filter(|(_, state)| game.turn(state).mover().is_some());
                        let position =
                            |(_, state): &(_, _)| Position::of(game, state, node.discards);
                        lessons.add(spec, seat, open.map(position));
                    }
                });
            }
            lessons
        };
        gather(Lessons::new(spec), positions.div_ceil(PIECE), &piece)
    }
}

/// Its type is erased, so that rayon is compiled once and not for each game.
fn gather(mut all: Lessons, pieces: usize, piece: &(dyn Fn(usize) -> Lessons + Sync)) -> Lessons {
    let pieces: Vec<Lessons> = (0..pieces).into_par_iter().map(piece).collect();
    pieces.into_iter().for_each(|piece| all.append(&piece));
    all
}

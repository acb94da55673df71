//! Monte Carlo tree search with random playouts: the usual baseline, which needs no evaluator.
//!
//! It is UCT, with each draw sampled on the way down. Where cards are held, each playout deals the hidden ones anew, and
//! a move counts only the visits in which it was on offer: the information set search of Cowling, Powley and Whitehouse.

use std::collections::HashSet;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use raceboard_core::{Dealer, Draw, Game, HandState, Play, RandomStream, Seat, Spent, Team, Turn};

use crate::{Analysis, Counts, Line, Scale, Successors, Values};

/// The most playouts for one move. Each adds a node to the tree.
pub const MAX_PLAYOUTS: u32 = 1_000_000;

/// The weight of curiosity in UCB1.
const EXPLORATION: f64 = std::f64::consts::SQRT_2;
/// A playout that is not over after so many moves is nobody's win.
const LONGEST_PLAYOUT: usize = 10_000;
const ROOT: usize = 0;

/// A move in the tree, and the games that went through it.
struct TreeNode<M> {
    /// In a game of throws, it holds the throw as a card that is played. The root has none.
    play: Option<Play<M>>,
    children: Vec<usize>,
    wins: Values,
    visits: u32,
    /// How often it could have been chosen.
    offers: u32,
}

impl<M> TreeNode<M> {
    fn new(play: Option<Play<M>>) -> Self {
        Self {
            play,
            children: Vec::new(),
            wins: Values::default(),
            visits: 0,
            offers: 1,
        }
    }

    fn upper_bound(&self, team: Team) -> f64 {
        let visits = f64::from(self.visits);
        self.wins[team.index()] / visits
            + EXPLORATION * (f64::from(self.offers).ln() / visits).sqrt()
    }
}

/// The search of one decision.
pub struct Mcts<'a, G: Game> {
    game: &'a G,
    tree: Vec<TreeNode<G::Move>>,
    counts: Counts,
    successors: Successors<G>,
    moves: Vec<G::Move>,
}

impl<'a, G: Game> Mcts<'a, G> {
    /// A search that has tried nothing yet.
    pub fn new(game: &'a G) -> Self {
        Self {
            game,
            tree: vec![TreeNode::new(None)],
            counts: Counts::default(),
            successors: Successors::default(),
            moves: Vec::new(),
        }
    }

    /// Ranks the moves by how often they were tried. The `root` must show only what its mover may know.
    pub fn analyse(
        mut self,
        root: &HandState<G>,
        draw: Draw,
        playouts: u32,
        random: RandomStream,
        cancel: &AtomicBool,
    ) -> Analysis<Play<G::Move>> {
        let mut deepest = 0;
        for playout in (0..playouts).take_while(|_| !cancel.load(Relaxed)) {
            let dealer = &mut Dealer::new(random.branch(playout.into()).bits());
            let mut state = *root;
            state.hands.guess(self.game.spec(), state.discards, dealer);
            let path = self.descend(&mut state, draw, dealer);
            let winner = self.play_out(state, dealer);
            for &index in &path {
                self.tree[index].visits += 1;
                if let Some(team) = winner {
                    self.tree[index].wins[team.index()] += 1.0;
                }
            }
            deepest = path.len().max(deepest);
        }
        let lines = self.lines(root, draw);
        Analysis {
            contenders: lines.len(),
            lines,
            scale: Scale::Chance,
            depth: deepest.try_into().unwrap_or(u8::MAX),
            counts: self.counts,
            tree: None,
        }
    }

    /// The root's moves. One that was never tried comes last, with the first one's value as a bound.
    fn lines(&mut self, root: &HandState<G>, draw: Draw) -> Vec<Line<Play<G::Move>>> {
        let mover = self.game.turn(&root.state).mover().unwrap_or_default();
        let team = self.game.spec().team(mover).index();
        let mut tried = Vec::new();
        for (play, _) in self.turns(root, draw) {
            let node = self.child(ROOT, play).map(|child| &self.tree[child]);
            let (wins, visits) = node.map_or(Default::default(), |node| (node.wins, node.visits));
            let values = wins.map(|wins| wins / f64::from(visits.max(1)));
            let line = Line {
                mv: play,
                value: values[team],
                values,
                bound: visits == 0,
            };
            tried.push((visits, line));
        }
        tried.sort_by(|a, b| b.0.cmp(&a.0).then(b.1.value.total_cmp(&a.1.value)));
        let best = tried.first().map_or(0.0, |(_, line)| line.value);
        let capped = |(_, line): (u32, Line<_>)| Line {
            value: if line.bound { best } else { line.value },
            ..line
        };
        tried.into_iter().map(capped).collect()
    }

    fn child(&self, parent: usize, play: Play<G::Move>) -> Option<usize> {
        let mut children = self.tree[parent].children.iter().copied();
        children.find(|&child| self.tree[child].play == Some(play))
    }

    /// Follows the tree until a move is added to it, or the game ends. It gives the nodes on the way.
    fn descend(
        &mut self,
        state: &mut HandState<G>,
        first: Draw,
        dealer: &mut Dealer,
    ) -> Vec<usize> {
        let mut path = Vec::new();
        while let Turn::Draws(seat) = self.game.turn(&state.state) {
            let (parent, draw) = match path.last() {
                Some(&parent) => (parent, self.deal(state, seat, dealer)),
                None => (ROOT, first),
            };
            let (mut tried, mut untried) = (Vec::new(), Vec::new());
            for (play, after) in self.turns(state, draw) {
                match self.child(parent, play) {
                    Some(child) => {
                        self.tree[child].offers += 1;
                        tried.push((child, after));
                    }
                    None => untried.push((play, after)),
                }
            }
            if let Some(&(play, after)) = untried.get(dealer.player_stream().below(untried.len())) {
                let child = self.tree.len();
                self.tree.push(TreeNode::new(Some(play)));
                self.tree[parent].children.push(child);
                path.push(child);
                *state = after;
                break;
            }
            let team = self.game.spec().team(seat);
            let bound = |child: usize| self.tree[child].upper_bound(team);
            let Some((child, after)) = tried
                .into_iter()
                .max_by(|a, b| bound(a.0).total_cmp(&bound(b.0)))
            else {
                break;
            };
            path.push(child);
            *state = after;
        }
        path
    }

    /// One move for each distinct result, with that result.
    fn turns(&mut self, state: &HandState<G>, draw: Draw) -> Vec<(Play<G::Move>, HandState<G>)> {
        let game = self.game;
        let mut turns = Vec::new();
        self.counts.choices += 1;
        if draw == Draw::HAND {
            let mut results = HashSet::new();
            state.turns(game, G::essential_moves, &mut self.moves, |play, after| {
                turns.extend(
                    results
                        .insert((after.state, play.spent))
                        .then_some((play, after)),
                );
            });
            return turns;
        }
        for &(mv, result) in self.successors.of(game, &state.state, draw) {
            let play = Play {
                spent: Spent::Played(draw),
                mv: Some(mv),
            };
            let after = HandState {
                state: result,
                discards: game.spec().chance.after(state.discards, draw),
                hands: state.hands,
            };
            turns.push((play, after));
        }
        turns
    }

    #[inline]
    fn deal(&self, state: &mut HandState<G>, seat: Seat, dealer: &mut Dealer) -> Draw {
        let chance = &self.game.spec().chance;
        if chance.hands().is_none() {
            return dealer.deal(chance, state.discards, seat);
        }
        state.deal(self.game, dealer);
        dealer.count_turn();
        Draw::HAND
    }

    /// Who wins by random moves from here.
    fn play_out(&mut self, mut state: HandState<G>, dealer: &mut Dealer) -> Option<Team> {
        let game = self.game;
        self.counts.leaves += 1;
        for _ in 0..LONGEST_PLAYOUT {
            let seat = match game.turn(&state.state) {
                Turn::Draws(seat) => seat,
                Turn::Won(team) => return Some(team),
            };
            let draw = self.deal(&mut state, seat, dealer);
            let random = dealer.player_stream();
            if draw == Draw::HAND {
                let play = state.random_turn(game, &mut self.moves, random)?;
                state = state.after(game, play, &mut ());
            } else {
                self.moves.clear();
                game.essential_moves(&state.state, draw, &mut self.moves);
                let mv = *self.moves.get(random.below(self.moves.len()))?;
                game.play(&mut state.state, draw, mv, &mut ());
                state.discards = game.spec().chance.after(state.discards, draw);
            }
            self.counts.choices += 1;
        }
        None
    }
}

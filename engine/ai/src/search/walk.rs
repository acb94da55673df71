//! One thread's walk through the tree.
//!
//! Pruning is alpha-beta carried through chance nodes by probing, as in Star2. Any one move for each draw shows what
//! the mover can get *at least*. If that already leaves the opponent above with no more than a move that it has found,
//! the other moves need no look. Unlike Star1 this needs no limits on the evaluator's range.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use raceboard_core::{Draw, Game, MAX_OUTCOMES, Team, Turn};

use super::leaf::Leaf;
use super::trace::{Shortcut, Trace};
use super::transposition::{Key, TranspositionTable};
use super::utility::Utility;
use super::{Counts, MAX_DEPTH};
use crate::Node;

/// When a walk must give up.
#[derive(Clone, Copy)]
pub(super) struct Limits<'a> {
    pub(super) cancel: &'a AtomicBool,
    pub(super) deadline: Option<Instant>,
    pub(super) nodes: u64,
}

/// The walk reached a limit, and has no value.
pub(super) struct Stopped;

/// The alpha of alpha-beta: the best that the team choosing just above has found so far.
/// It takes no interest in anything that is not better.
#[derive(Clone, Copy)]
pub(super) struct Alpha<W> {
    pub(super) team: Team,
    pub(super) value: W,
    /// At the root, equal moves must be told apart from worse ones.
    pub(super) wants_ties: bool,
}

impl<W: Utility> Alpha<W> {
    #[inline]
    pub(super) fn rejects(&self, value: W) -> bool {
        if self.wants_ties {
            self.value.beats(value, self.team)
        } else {
            !value.beats(self.value, self.team)
        }
    }
}

/// One draw at a chance node: a choice node in the making.
#[derive(Clone, Copy)]
struct Branch<W> {
    draw: Draw,
    probability: f64,
    best: W,
    /// Where its moves lie on the stack.
    moves: (usize, usize),
}

pub(super) struct Walk<'a, G: Game, E: ?Sized, W, T> {
    game: &'a G,
    evaluator: &'a E,
    cache: Option<&'a TranspositionTable>,
    prune: bool,
    pub(super) forward_prune: bool,
    limits: Limits<'a>,
    /// 0 for the main thread. Helpers take the draws in other orders, and so fill the cache ahead of it.
    helper: usize,
    pub(super) counts: Counts,
    pub(super) trace: T,
    /// Stacks, shared by all the nodes on the current line.
    moves: Vec<G::Move>,
    branches: Vec<Branch<W>>,
    /// Killer moves: for each depth and draw, the move that was best last time. It usually is again.
    killers: Vec<[Option<G::Move>; MAX_OUTCOMES]>,
}

impl<'a, G: Game, E: Leaf<G> + ?Sized, W: Utility, T: Trace<G::Move, W>> Walk<'a, G, E, W, T> {
    pub(super) fn new(
        game: &'a G,
        evaluator: &'a E,
        cache: Option<&'a TranspositionTable>,
        prune: bool,
        limits: Limits<'a>,
        trace: T,
    ) -> Self {
        Self {
            game,
            evaluator,
            cache,
            prune: prune && W::ZERO_SUM,
            forward_prune: false,
            limits,
            helper: 0,
            counts: Counts::default(),
            trace,
            moves: Vec::with_capacity(256),
            branches: Vec::with_capacity(4 * MAX_OUTCOMES),
            killers: Vec::with_capacity(MAX_DEPTH.into()),
        }
    }

    /// A walk for another thread, which goes on until `done`.
    pub(super) fn helper<'b>(&self, number: usize, done: &'b AtomicBool) -> Walk<'b, G, E, W, T>
    where
        'a: 'b,
    {
        let limits = Limits {
            cancel: done,
            deadline: None,
            nodes: u64::MAX,
        };
        let walk = Walk::new(
            self.game,
            self.evaluator,
            self.cache,
            self.prune,
            limits,
            T::default(),
        );
        Walk {
            helper: number,
            forward_prune: self.forward_prune,
            killers: self.killers.clone(),
            ..walk
        }
    }

    /// The value of a node, `depth` moves deep. One that `alpha` rejects may be only a bound.
    #[inline(always)]
    pub(super) fn value(
        &mut self,
        node: &Node<G>,
        depth: u8,
        alpha: Option<Alpha<W>>,
    ) -> Result<W, Stopped> {
        match self.game.turn(&node.state) {
            Turn::Draws(seat) if depth > 0 => {
                self.chance(node, self.game.spec().team(seat), depth, alpha)
            }
            _ => {
                self.counts.leaves += 1;
                Ok(self.leaf(node))
            }
        }
    }

    #[inline(always)]
    fn leaf(&self, node: &Node<G>) -> W {
        match self.game.turn(&node.state) {
            Turn::Won(team) => W::new(self.evaluator.scale().won_by(team)),
            Turn::Draws(_) => W::evaluate(self.game, self.evaluator, node),
        }
    }

    fn chance(
        &mut self,
        node: &Node<G>,
        team: Team,
        depth: u8,
        alpha: Option<Alpha<W>>,
    ) -> Result<W, Stopped> {
        self.counts.chance += 1;
        if depth > 1 && self.must_stop() {
            return Err(Stopped);
        }
        // After an extra turn the same team chooses twice running, and a floor under its value refutes nothing.
        let alpha = alpha.filter(|alpha| self.prune && alpha.team != team);
        let entry = self.cache.map(|cache| (cache, Key::new(node, depth)));
        if let Some((value, bound)) = entry.and_then(|(cache, key)| cache.get::<W>(key))
            && (!bound || alpha.is_some_and(|alpha| alpha.rejects(value)))
        {
            self.counts.cache_hits += 1;
            self.trace.shortcut(Shortcut::Cached);
            return Ok(value);
        }
        let moves = self.moves.len();
        let branches = self.branches.len();
        let found = match (depth, alpha) {
            (1, None) => Ok((self.last_moves(node, team), false)),
            _ => self.probe_then_finish(node, team, depth, alpha),
        };
        self.moves.truncate(moves);
        self.branches.truncate(branches);
        let (value, bound) = found?;
        if let Some((cache, key)) = entry {
            cache.put(key, value, bound);
        }
        Ok(value)
    }

    pub(super) fn must_stop(&self) -> bool {
        let Limits {
            cancel,
            deadline,
            nodes,
        } = self.limits;
        self.counts.nodes() > nodes
            || cancel.load(Relaxed)
            || deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// A chance node just above the leaves, with nothing to prune. Most of the time is spent here.
    #[inline]
    fn last_moves(&mut self, node: &Node<G>, team: Team) -> W {
        let game = self.game;
        let first = self.moves.len();
        let mut sum = W::ZERO;
        for (draw, probability) in game.spec().chance.odds(node.discards) {
            self.moves.truncate(first);
            game.essential_moves(&node.state, draw, &mut self.moves);
            let mut best = W::WORST[team.index() % W::WORST.len()];
            for &mv in &self.moves[first..] {
                let value = self.leaf(&node.after(game, draw, mv));
                self.trace.moved(1, draw, mv, value);
                best = best.best(value, team);
            }
            self.trace.chose(1, draw, best);
            self.counts.choices += 1;
            self.counts.leaves += (self.moves.len() - first) as u64;
            sum = sum.plus(probability, best);
        }
        sum
    }

    /// Any other chance node: first the likeliest move for every draw, then the rest, unless `alpha` is met on the way.
    /// Returns the value and whether it is only a bound.
    fn probe_then_finish(
        &mut self,
        node: &Node<G>,
        team: Team,
        depth: u8,
        alpha: Option<Alpha<W>>,
    ) -> Result<(W, bool), Stopped> {
        let game = self.game;
        let base = self.branches.len();
        if self.killers.len() <= depth.into() {
            self.killers
                .resize(usize::from(depth) + 1, [None; MAX_OUTCOMES]);
        }
        for (draw, probability) in game.spec().chance.odds(node.discards) {
            let first = self.moves.len();
            game.essential_moves(&node.state, draw, &mut self.moves);
            self.branches.push(Branch {
                draw,
                probability,
                best: W::ZERO,
                moves: (first, self.moves.len()),
            });
        }
        let count = self.branches.len() - base;
        let helper = self.helper;
        self.counts.choices += count as u64;
        let order = (0..count).map(|turn| base + visiting_order(helper, turn, count));

        for index in order.clone() {
            let Branch {
                draw,
                moves: (first, end),
                ..
            } = self.branches[index];
            let is_narrowed = self.forward_prune && depth > 1;
            if (self.prune || is_narrowed) && end - first > 1 {
                let probe = self.probe(node, team, depth, draw, (first, end));
                self.moves.swap(first, probe);
            }
            if is_narrowed {
                // No killer move is then kept at this depth, so the probe is always the best at a glance.
                self.branches[index].moves = (first, first + 1);
            }
            self.branches[index].best = self.try_move(node, depth, draw, first, None)?;
        }
        for index in order {
            let Branch {
                draw,
                mut best,
                moves: (first, end),
                ..
            } = self.branches[index];
            if end - first == 1 {
                continue;
            }
            if alpha.is_some_and(|alpha| alpha.rejects(self.sum(base))) {
                self.counts.cutoffs += 1;
                self.trace.shortcut(Shortcut::Pruned);
                return Ok((self.conclude(base, depth), true));
            }
            let mut killer = first;
            for at in first + 1..end {
                let own_alpha = Alpha {
                    team,
                    value: best,
                    wants_ties: false,
                };
                let value = self.try_move(node, depth, draw, at, Some(own_alpha))?;
                if value.beats(best, team) {
                    best = value;
                    killer = at;
                }
            }
            self.branches[index].best = best;
            self.killers[usize::from(depth)][draw.index() % MAX_OUTCOMES] =
                Some(self.moves[killer]);
        }
        Ok((self.conclude(base, depth), false))
    }

    /// The value of the move that lies at `index` on the stack.
    #[inline(always)]
    fn try_move(
        &mut self,
        node: &Node<G>,
        depth: u8,
        draw: Draw,
        index: usize,
        alpha: Option<Alpha<W>>,
    ) -> Result<W, Stopped> {
        let mv = self.moves[index];
        let value = self.value(&node.after(self.game, draw, mv), depth - 1, alpha)?;
        self.trace.moved(depth, draw, mv, value);
        Ok(value)
    }

    /// The value of a chance node whose search is over.
    #[inline]
    fn conclude(&mut self, base: usize, depth: u8) -> W {
        for branch in self.branches[base..].iter() {
            self.trace.chose(depth, branch.draw, branch.best);
        }
        self.sum(base)
    }

    /// Always in the order of the draws, so that every thread and every setting gives the same bits.
    #[inline]
    fn sum(&self, base: usize) -> W {
        self.branches[base..].iter().fold(W::ZERO, |sum, branch| {
            sum.plus(branch.probability, branch.best)
        })
    }

    /// Where on the stack the move lies that is most likely to be best.
    #[inline]
    fn probe(
        &mut self,
        node: &Node<G>,
        team: Team,
        depth: u8,
        draw: Draw,
        (first, end): (usize, usize),
    ) -> usize {
        let killer = self.killers[usize::from(depth)][draw.index() % MAX_OUTCOMES];
        if let Some(at) = (first..end).find(|&at| Some(self.moves[at]) == killer) {
            return at;
        }
        if depth == 1 {
            return end - 1;
        }
        self.counts.leaves += (end - first) as u64;
        let looks =
            (first..end).map(|at| (at, self.leaf(&node.after(self.game, draw, self.moves[at]))));
        looks
            .reduce(|best, next| {
                if next.1.beats(best.1, team) {
                    next
                } else {
                    best
                }
            })
            .map_or(first, |(at, _)| at)
    }
}

/// Which of `count` things a thread takes at its `turn`. Odd helpers go backward, so that two threads start at opposite
/// ends and meet in the middle; further pairs start from other points.
#[inline]
pub(super) fn visiting_order(helper: usize, turn: usize, count: usize) -> usize {
    if helper == 0 {
        return turn;
    }
    let shifted = (turn + helper / 2) % count;
    if helper % 2 == 1 {
        count - 1 - shifted
    } else {
        shifted
    }
}

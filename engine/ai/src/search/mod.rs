//! The expectiminimax search: iterative deepening at the root, within a budget.

mod cache;
mod walk;
mod worth;

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use raceboard_core::{Draw, Game, Team, Turn, rearmost_first};
use serde::Serialize;

use crate::{Evaluator, Node, Scale, Successors, Values};
use cache::Cache;
use walk::{Bar, Limits, Stopped, Walk, visiting_order};
pub(crate) use worth::prefers;
use worth::{Duel, Worth};

/// The most moves that a search looks ahead.
pub const MAX_DEPTH: u8 = 64;

/// Threads are started only for a round that follows one of this many nodes.
const NODES_WORTH_SHARING: u64 = 20_000;

/// How much a search may do. The first move is always looked at, whatever the budget.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Budget {
    /// This many moves ahead, counting the one being chosen, passes and extra turns.
    Depth(u8),
    /// As deep as can be finished within about this many nodes.
    Nodes(u64),
    /// As deep as can be finished in this time.
    Time(Duration),
}

/// How to search. At a given depth, nothing here changes the value of the best move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    /// When to stop.
    pub budget: Budget,
    /// Whether to remember the values of positions that come up again.
    pub cache: bool,
    /// Whether to skip moves that cannot matter.
    pub prune: bool,
    /// Whether every move at the root needs its value, rather than only the best one.
    pub rank_all: bool,
    /// Spends the budget on the moves that are close: after each round, those that trail the best by more than this
    /// divided by the depth are dropped. Unlike all else here, it can change which move is found.
    pub focus: Option<f64>,
    /// How many threads may share a long search. It needs the cache, and a budget of depth or time.
    pub threads: usize,
}

impl Plan {
    /// A search on one thread, with the cache and pruning.
    pub const fn new(budget: Budget) -> Self {
        Self { budget, cache: true, prune: true, rank_all: false, focus: None, threads: 1 }
    }

    /// The cache has 2 to this power of slots: at most 40 MB, and far less for a small search.
    fn cache_bits(&self, words: usize) -> u32 {
        let wanted = match self.budget {
            Budget::Depth(depth) => 4 * u32::from(depth.saturating_sub(1)),
            Budget::Nodes(nodes) => nodes.max(1).ilog2(),
            Budget::Time(_) => u32::MAX,
        };
        wanted.clamp(8, if words == 1 { 21 } else { 20 })
    }
}

/// The work that a search did.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Counts {
    /// Max and min nodes, where a move is chosen.
    pub choices: u64,
    /// Chance nodes, where a draw is made.
    pub chance: u64,
    /// Positions evaluated, or found to be won.
    pub leaves: u64,
    /// Chance nodes answered from the cache.
    pub cache_hits: u64,
    /// Chance nodes left unfinished, because they could not matter.
    pub cutoffs: u64,
}

impl Counts {
    /// Nodes of all three kinds.
    pub fn nodes(&self) -> u64 {
        self.choices + self.chance + self.leaves
    }

    fn add(&mut self, other: Self) {
        self.choices += other.choices;
        self.chance += other.chance;
        self.leaves += other.leaves;
        self.cache_hits += other.cache_hits;
        self.cutoffs += other.cutoffs;
    }
}

/// A move and what the search made of it.
#[derive(Clone, Debug, PartialEq)]
pub struct Line<M> {
    /// The move. Of several with the same result, only one is listed.
    pub mv: M,
    /// Its worth to the mover.
    pub value: f64,
    /// Whether the move may be worth less than `value`: it was dropped as soon as it was known not to be the best.
    pub bound: bool,
}

/// The result of a search.
#[derive(Clone, Debug, PartialEq)]
pub struct Analysis<M> {
    /// The best move first. Among equals, one that wins at once, and then that of the rearmost pawn.
    pub lines: Vec<Line<M>>,
    /// How many of the lines were searched to the end. The others were dropped by [`Plan::focus`], and keep the values of
    /// an earlier round.
    pub contenders: usize,
    /// The unit of the values.
    pub scale: Scale,
    /// The deepest round that was finished.
    pub depth: u8,
    /// The work done in all rounds.
    pub counts: Counts,
}

/// Searches any game. It keeps its cache's memory from one search to the next, but nothing that it learned.
#[derive(Debug, Default)]
pub struct Searcher {
    cache: Cache,
}

/// A move at the root.
struct Candidate<G: Game, W> {
    mv: G::Move,
    node: Node<G>,
    /// Its place when values are equal.
    precedence: usize,
    value: W,
    bound: bool,
}

impl Searcher {
    /// Ranks the moves that `draw` allows. Setting `cancel` ends the search within moments, at the last depth finished.
    /// A position that is already won has no lines.
    pub fn analyse<G: Game, E: Evaluator<G>>(
        &mut self,
        game: &G,
        evaluator: &E,
        node: &Node<G>,
        draw: Draw,
        plan: &Plan,
        cancel: &AtomicBool,
    ) -> Analysis<G::Move> {
        if game.spec().teams() == 2 {
            self.deepen::<G, E, Duel>(game, evaluator, node, draw, plan, cancel)
        } else {
            self.deepen::<G, E, Values>(game, evaluator, node, draw, plan, cancel)
        }
    }

    fn deepen<G: Game, E: Evaluator<G>, W: Worth>(
        &mut self,
        game: &G,
        evaluator: &E,
        node: &Node<G>,
        draw: Draw,
        plan: &Plan,
        cancel: &AtomicBool,
    ) -> Analysis<G::Move> {
        let mut analysis =
            Analysis { lines: Vec::new(), contenders: 0, scale: E::SCALE, depth: 0, counts: Counts::default() };
        let Turn::Draws(seat) = game.turn(&node.state) else { return analysis };
        let (team, mut candidates) = (game.spec().team(seat), candidates::<G, W>(game, node, draw));
        let mut limits = Limits { cancel, deadline: None, nodes: u64::MAX };
        let mut deepest = MAX_DEPTH;
        match plan.budget {
            Budget::Depth(depth) => deepest = depth.clamp(1, MAX_DEPTH),
            Budget::Nodes(nodes) => limits.nodes = nodes,
            Budget::Time(time) => limits.deadline = Instant::now().checked_add(time),
        }
        if plan.cache {
            self.cache.reset::<W>(plan.cache_bits(W::WORDS));
        }
        let mut walk = Walk::new(game, evaluator, plan.cache.then_some(&self.cache), plan.prune, limits);
        let shares = plan.cache && !matches!(plan.budget, Budget::Nodes(_));
        // With no moves to order and nothing to share, a fixed depth needs no rounds before it.
        let direct = matches!(plan.budget, Budget::Depth(_)) && !plan.prune && !plan.cache;
        let (mut in_play, mut cost_before) = (candidates.len(), f64::INFINITY);
        for depth in (1..=deepest).filter(|&depth| !direct || depth == deepest) {
            let (spent, margin) = (walk.counts.nodes(), plan.focus.map(|focus| focus / f64::from(depth)));
            let helpers = if shares && spent >= NODES_WORTH_SHARING { plan.threads.max(1) - 1 } else { 0 };
            let contenders = &mut candidates[..in_play];
            let round = Round {
                candidates: contenders,
                team,
                depth,
                margin: (plan.prune && !plan.rank_all).then(|| margin.unwrap_or(0.0)),
            };
            let Ok(values) = round.run_shared(&mut walk, helpers) else { break };
            for (candidate, found) in contenders.iter_mut().zip(values) {
                (candidate.value, candidate.bound) = found;
            }
            rank(contenders, team);
            (analysis.depth, analysis.contenders) = (depth, in_play);
            if let Some(margin) = margin {
                let cost = (walk.counts.nodes() - spent) as f64 / in_play as f64;
                let floor = contenders[0].value.less(margin, team);
                in_play = contenders.partition_point(|candidate| !floor.beats(candidate.value, team));
                // A round that cannot be finished is better not begun.
                let next_round = in_play as f64 * cost * cost / std::mem::replace(&mut cost_before, cost);
                if in_play == 1 || walk.counts.nodes() as f64 + next_round > limits.nodes as f64 {
                    break;
                }
            }
        }
        let line =
            |Candidate { mv, value, bound, .. }: Candidate<G, W>| Line { mv, value: value.to(team, E::SCALE), bound };
        Analysis { lines: candidates.into_iter().map(line).collect(), counts: walk.counts, ..analysis }
    }
}

fn candidates<G: Game, W: Worth>(game: &G, node: &Node<G>, draw: Draw) -> Vec<Candidate<G, W>> {
    let discards = game.spec().chance.after(node.discards, draw);
    let candidate = |&(mv, state): &(G::Move, G::State)| {
        let precedence = match game.turn(&state) {
            Turn::Won(_) => 0,
            Turn::Draws(_) => rearmost_first(game, &node.state, draw, mv).saturating_add(1),
        };
        Candidate { mv, node: Node { state, discards }, precedence, value: W::ZERO, bound: false }
    };
    let mut candidates: Vec<_> = Successors::default().of(game, &node.state, draw).iter().map(candidate).collect();
    candidates.sort_by_key(|candidate| candidate.precedence);
    for (place, candidate) in candidates.iter_mut().enumerate() {
        candidate.precedence = place;
    }
    candidates
}

fn rank<G: Game, W: Worth>(candidates: &mut [Candidate<G, W>], team: Team) {
    // On the scale of scores the other team's value is an exact negation, so no two values are rounded together.
    let merit = |candidate: &Candidate<G, W>| candidate.value.to(team, Scale::Score) + 0.0;
    candidates.sort_by(|a, b| merit(b).total_cmp(&merit(a)).then(a.precedence.cmp(&b.precedence)));
}

/// One round of iterative deepening.
struct Round<'a, G: Game, W> {
    candidates: &'a [Candidate<G, W>],
    team: Team,
    depth: u8,
    /// How far behind the best a move may be and still need its value; any distance, if none.
    margin: Option<f64>,
}

impl<G: Game, W: Worth> Round<'_, G, W> {
    /// Runs the round while `helpers` other threads run it too, each in its own order. They share work through the
    /// cache alone, so the best move and its value are those that one thread would find.
    fn run_shared<E: Evaluator<G>>(&self, walk: &mut Walk<G, E, W>, helpers: usize) -> Result<Vec<(W, bool)>, Stopped> {
        if helpers == 0 {
            return self.run(walk, 0);
        }
        let done = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let spawn = |number| {
                let mut helper = walk.helper(number, &done);
                scope.spawn(move || {
                    let _ = self.run(&mut helper, number);
                    helper.counts
                })
            };
            let threads: Vec<_> = (1..=helpers).map(spawn).collect();
            let values = self.run(walk, 0);
            done.store(true, Relaxed);
            for thread in threads {
                walk.counts.add(thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic)));
            }
            values
        })
    }

    /// Each candidate's value, and whether that is only a bound.
    fn run<E: Evaluator<G>>(&self, walk: &mut Walk<G, E, W>, helper: usize) -> Result<Vec<(W, bool)>, Stopped> {
        let count = self.candidates.len();
        let (mut values, mut bar) = (vec![(W::ZERO, false); count], None::<Bar<W>>);
        walk.counts.choices += 1;
        // Every thread needs the favourite's value first, as the bar for the others.
        for index in std::iter::once(0).chain((0..count - 1).map(|turn| 1 + visiting_order(helper, turn, count - 1))) {
            if self.depth > 1 && walk.must_stop() {
                return Err(Stopped);
            }
            let shortcuts = |walk: &Walk<G, E, W>| walk.counts.cutoffs + walk.counts.cache_hits;
            let before = shortcuts(walk);
            let value = walk.value(&self.candidates[index].node, self.depth - 1, bar)?;
            let rejected = bar.is_some_and(|bar| bar.rejects(value));
            values[index] = (value, rejected && shortcuts(walk) > before);
            if let Some(floor) = self.margin.filter(|_| W::ZERO_SUM).map(|margin| value.less(margin, self.team))
                && bar.is_none_or(|bar| !bar.rejects(floor))
            {
                bar = Some(Bar { team: self.team, value: floor, wants_ties: true });
            }
        }
        Ok(values)
    }
}

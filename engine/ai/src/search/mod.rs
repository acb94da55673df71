//! The expectiminimax search: iterative deepening at the root, within a budget.

mod iteration;
mod leaf;
mod trace;
mod transposition;
mod tree;
mod utility;
mod walk;

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use raceboard_core::{Draw, Game, Turn};
use serde::Serialize;

use crate::evaluator::FEW_TEAMS;
use crate::{Evaluator, Node, Scale, Values};
use iteration::{Candidate, Iteration, candidates, rank};
use leaf::Leaf;
pub use trace::{MAX_TREE_NODES, Shortcut};
use trace::{Recorder, Trace};
use transposition::TranspositionTable;
use tree::TreeBuilder;
pub use tree::{Edge, NodeKind, Tree, TreeNode};
pub(crate) use utility::prefers;
use utility::{Utility, ZeroSum};
use walk::{Limits, Walk};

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

/// How to search. At a given depth, nothing here changes the value of the best move unless it says so.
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
    /// divided by the depth are dropped. It can change which move is found.
    pub focus: Option<f64>,
    /// Forward pruning: below the root, looks further only at each draw's move that seems best at a glance.
    /// Like `focus`, it can change which move is found. It suits games with hundreds of replies to a move.
    pub forward_prune: bool,
    /// With a budget of depth, settles for the deepest round that fits in about this many nodes.
    pub most_nodes: Option<u64>,
    /// How many threads may share a long search. It needs the cache, and a budget of depth or time.
    pub threads: usize,
    /// How many moves deep to record the [`Tree`]. Recording keeps the search to one thread; 0 records nothing.
    pub tree: u8,
}

impl Plan {
    /// A search on one thread, with the cache and pruning.
    pub const fn new(budget: Budget) -> Self {
        Self {
            budget,
            cache: true,
            prune: true,
            rank_all: false,
            focus: None,
            forward_prune: false,
            most_nodes: None,
            threads: 1,
            tree: 0,
        }
    }

    /// The cache has 2 to this power of slots: at most 56 MB, and far less for a small search.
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
    /// Its worth to each team.
    pub values: Values,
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
    /// What the last round visited, if the plan asked for that.
    pub tree: Option<Tree>,
}

impl<M> Analysis<M> {
    /// The same with its moves in another form. One that has none is left out.
    pub fn filter_map<N>(self, convert: impl Fn(M) -> Option<N>) -> Analysis<N> {
        let line = |line: Line<M>| {
            Some(Line {
                mv: convert(line.mv)?,
                value: line.value,
                values: line.values,
                bound: line.bound,
            })
        };
        Analysis {
            lines: self.lines.into_iter().filter_map(line).collect(),
            contenders: self.contenders,
            scale: self.scale,
            depth: self.depth,
            counts: self.counts,
            tree: self.tree,
        }
    }
}

/// Searches any game. It keeps its cache's memory from one search to the next, but nothing that it learned.
#[derive(Debug, Default)]
pub struct Searcher {
    cache: TranspositionTable,
}

/// The arguments of [`Searcher::analyse`].
struct Question<'a, G: Game, E: ?Sized> {
    game: &'a G,
    evaluator: &'a E,
    node: &'a Node<G>,
    draw: Draw,
    plan: &'a Plan,
    cancel: &'a AtomicBool,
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
        let teams = game.spec().teams();
        let is_zero_sum = teams == 2;
        let question = Question {
            game,
            evaluator,
            node,
            draw,
            plan,
            cancel,
        };
        // The constants spare the compiler every form of the search that speed does not call for.
        if const { E::IS_CHEAP } {
            if plan.tree == 0 && is_zero_sum {
                return self.deepen::<G, E, ZeroSum, _>(&question, ()).0;
            }
            if const { G::INFO.seats_option.is_some() } && plan.tree == 0 && teams <= FEW_TEAMS {
                return self.deepen::<G, E, [f64; FEW_TEAMS], _>(&question, ()).0;
            }
        }
        let evaluator: &dyn Leaf<G> = evaluator;
        let question = Question {
            game,
            evaluator,
            node,
            draw,
            plan,
            cancel,
        };
        if is_zero_sum {
            self.search::<G, ZeroSum>(&question)
        } else if const { G::INFO.seats_option.is_some() } && teams <= FEW_TEAMS {
            self.search::<G, [f64; FEW_TEAMS]>(&question)
        } else {
            self.search::<G, Values>(&question)
        }
    }

    /// The search for any evaluator, with its tree if the plan asks for one.
    fn search<G: Game, W: Utility>(
        &mut self,
        question: &Question<G, dyn Leaf<G> + '_>,
    ) -> Analysis<G::Move> {
        let Question {
            game,
            node,
            draw,
            plan,
            ..
        } = *question;
        let recorder = (plan.tree > 0).then(|| Recorder::new(plan.tree));
        let (analysis, recorder) = self.deepen::<G, _, W, _>(question, recorder);
        let (Turn::Draws(seat), Some(best), Some(recorder)) =
            (game.turn(&node.state), analysis.lines.first(), recorder)
        else {
            return analysis;
        };
        let (mut visits, moves) = recorder.finished;
        // Equal moves then stand in the order of the lines.
        visits.sort_by_cached_key(|visit| {
            analysis
                .lines
                .iter()
                .position(|line| Some(line.mv) == visit.mv)
        });
        let builder = TreeBuilder {
            game,
            scale: analysis.scale,
            root_team: game.spec().team(seat),
        };
        let root = builder.choice(
            (node, seat, analysis.depth),
            (draw, 1.0),
            W::new(best.values),
            &visits,
        );
        Analysis {
            tree: Some(Tree {
                root,
                moves,
                is_cut: moves < plan.tree.min(analysis.depth),
            }),
            ..analysis
        }
    }

    fn deepen<G: Game, E: Leaf<G> + ?Sized, W: Utility, T: Trace<G::Move, W>>(
        &mut self,
        question: &Question<G, E>,
        trace: T,
    ) -> (Analysis<G::Move>, T) {
        let Question {
            game,
            evaluator,
            node,
            draw,
            plan,
            cancel,
        } = *question;
        let mut analysis = Analysis {
            lines: Vec::new(),
            contenders: 0,
            scale: evaluator.scale(),
            depth: 0,
            counts: Counts::default(),
            tree: None,
        };
        let Turn::Draws(seat) = game.turn(&node.state) else {
            return (analysis, trace);
        };
        let team = game.spec().team(seat);
        let mut candidates = candidates::<G, W>(game, node, draw);
        let mut limits = Limits {
            cancel,
            deadline: None,
            nodes: plan.most_nodes.unwrap_or(u64::MAX),
        };
        let mut deepest = MAX_DEPTH;
        match plan.budget {
            Budget::Depth(depth) => deepest = depth.clamp(1, MAX_DEPTH),
            Budget::Nodes(nodes) => limits.nodes = nodes,
            Budget::Time(time) => limits.deadline = Instant::now().checked_add(time),
        }
        if plan.cache {
            self.cache.reset::<W>(plan.cache_bits(W::WORDS));
        }
        let mut walk = Walk::new(
            game,
            evaluator,
            plan.cache.then_some(&self.cache),
            plan.prune,
            limits,
            trace,
        );
        walk.forward_prune = plan.forward_prune;
        let shares = plan.cache && plan.tree == 0 && limits.nodes == u64::MAX;
        // With no moves to order and nothing to share, a fixed depth needs no rounds before it.
        let direct = matches!(plan.budget, Budget::Depth(_))
            && !plan.prune
            && !plan.cache
            && plan.most_nodes.is_none();
        let mut in_play = candidates.len();
        let mut cost_before = f64::INFINITY;
        for depth in (1..=deepest).filter(|&depth| !direct || depth == deepest) {
            let spent = walk.counts.nodes();
            let margin = plan.focus.map(|focus| focus / f64::from(depth));
            let helpers = if shares && spent >= NODES_WORTH_SHARING {
                plan.threads.max(1) - 1
            } else {
                0
            };
            let contenders = &mut candidates[..in_play];
            let round = Iteration {
                candidates: contenders,
                team,
                draw,
                depth,
                margin: (plan.prune && !plan.rank_all).then(|| margin.unwrap_or(0.0)),
            };
            walk.trace.begin_round(depth);
            let Ok(values) = round.run_shared(&mut walk, helpers) else {
                break;
            };
            walk.trace.finish_round();
            for (candidate, found) in contenders.iter_mut().zip(values) {
                (candidate.value, candidate.bound) = found;
            }
            rank(contenders, team);
            analysis.depth = depth;
            analysis.contenders = in_play;
            let cost = (walk.counts.nodes() - spent) as f64 / in_play as f64;
            if let Some(margin) = margin {
                let floor = contenders[0].value.less(margin, team);
                in_play =
                    contenders.partition_point(|candidate| !floor.beats(candidate.value, team));
                if in_play == 1 {
                    break;
                }
            }
            // A round that cannot be finished is better not begun.
            let mut growth = cost / std::mem::replace(&mut cost_before, cost);
            if plan.forward_prune && depth > 1 {
                growth = 1.0 + game.spec().chance.outcomes().len() as f64;
            }
            let next_round = in_play as f64 * cost * growth;
            let looks_ahead = plan.focus.is_some() || plan.most_nodes.is_some();
            if looks_ahead && walk.counts.nodes() as f64 + next_round > limits.nodes as f64 {
                break;
            }
        }
        let line = |Candidate {
                        mv, value, bound, ..
                    }: Candidate<G, W>| {
            let values = value.values(evaluator.scale());
            Line {
                mv,
                value: values[team.index()],
                values,
                bound,
            }
        };
        (
            Analysis {
                lines: candidates.into_iter().map(line).collect(),
                counts: walk.counts,
                ..analysis
            },
            walk.trace,
        )
    }
}

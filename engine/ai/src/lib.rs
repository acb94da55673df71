//! Computer play for any [`Game`](raceboard_core::Game): one expectiminimax, its evaluators, and an exact solver.

mod evaluator;
mod learn;
mod node;
mod progress;
pub mod reference;
mod search;
mod solve;
mod stored;
mod watch;

pub use evaluator::{Evaluator, HandMade, Scale, Values};
pub use learn::{Network, Schedule, Skill, Temperament, train};
pub use node::{Node, Successors};
pub use progress::Progress;
pub use search::{
    Analysis, Budget, Counts, Edge, Line, MAX_DEPTH, MAX_TREE_NODES, NodeKind, Plan, Searcher, Shortcut, Tree, TreeNode,
};
pub use solve::{Solution, Solved, Solver, Table, Unsolvable};
pub use stored::{StoredError, Tie};
pub use watch::Watch;

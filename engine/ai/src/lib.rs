//! Computer play for any [`Game`](raceboard_core::Game): one expectiminimax, its evaluators, and an exact solver.
//!
//! ```
//! use raceboard_ai::{Budget, Node, Plan, Progress, Searcher, Watch};
//! use raceboard_core::{Choice, Game, variant};
//! use raceboard_ur::Ur;
//!
//! let game: Ur = variant::load("finkel", &[])?;
//! let (node, evaluator) = (Node::start(&game), Progress::new(game.spec()));
//! let four = game.spec().chance.find(node.discards, "4")?;
//! let plan = Plan::new(Budget::Depth(3));
//! let best = Searcher::default().analyse(&game, &evaluator, &node, four, &plan, Watch::default().flag()).lines[0].mv;
//! assert_eq!(Choice::of(&game, &node.state, node.discards, four, best).notation, "start-a1");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod environment;
mod evaluator;
mod hands;
mod learn;
mod mcts;
mod node;
mod progress;
pub mod reference;
mod search;
mod solve;
mod stored;
mod watch;

pub use evaluator::{Evaluator, HandMade, Scale, Values};
pub use hands::{Glance, HandSearch};
pub use learn::{Calibration, Skill};
pub use learn::{Lessons, Network, Sampler, Schedule, Teacher, Threads, teach, train};
pub use mcts::{MAX_PLAYOUTS, Mcts};
pub use node::moves_a_position;
pub use node::{Node, Successors};
pub use progress::Progress;
pub use search::{
    Analysis, Budget, Counts, Edge, Line, MAX_DEPTH, MAX_TREE_NODES, NodeKind, Plan, Searcher,
    Shortcut, Tree, TreeNode,
};
pub use solve::{
    Draft, Halt, Layer, Order, Picker, Solved, Solver, Table, Unsolvable, count_positions,
};
pub use stored::{Fingerprint, StoredError};
pub use watch::Watch;

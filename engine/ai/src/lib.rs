//! Computer play for any [`Game`](raceboard_core::Game): one expectiminimax, and the evaluators that it searches with.

mod evaluator;
mod node;
mod progress;
pub mod reference;
mod search;
mod watch;

pub use evaluator::{Evaluator, HandMade, Scale, Values};
pub use node::{Node, Successors};
pub use progress::Progress;
pub use search::{Analysis, Budget, Counts, Line, MAX_DEPTH, Plan, Searcher};
pub use watch::Watch;

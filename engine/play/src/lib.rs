//! Playing any game without knowing which: the registry of rule sets, players, live games and what is kept of them.
//!
//! This is where types are erased. A [`Plugin`] wraps a [`Game`](raceboard_core::Game) once, with the search compiled
//! for it, and frontends hold only [`RuleSet`]s and [`Session`]s.
//!
//! ```
//! use raceboard_play::coach::Coach;
//! use raceboard_play::{Home, Phase, Player, Plugin, Registry, Session, Setup, Watch};
//!
//! let registry = Registry::new([Plugin::of::<raceboard_ur::Ur>()], Home::in_memory());
//! let (rules, watch) = (registry.load("ur:blitz")?, Watch::default());
//! let mut computer = rules.computer(&Player::COMPUTER, 1)?;
//! let mut session = Session::new(rules.clone(), Setup::new([Player::COMPUTER; 2], 7))?;
//! while let Phase::Move(_, draw) = session.phase() {
//!     let ranking = computer.think(&session.position(), draw, session.whim(), &watch)?;
//!     session.make(&ranking.moves[0].choice)?;
//! }
//! let review = Coach::new(&rules, 1, &watch)?.review(&session, 1, &watch)?;
//! assert_eq!(review.turns.len(), session.turns().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// Each module imports only those above it. A test holds them to that.
mod error;

mod parallel;

mod storage;

mod rules;

mod players;

mod session;

pub mod coach;

pub mod arena;

pub use arena::training::{Trained, Training};
pub use error::Error;
pub use parallel::MAX_THREADS;
pub use players::{Computer, Eval, Level, MAX_NAME, Player, Search, Seating};
pub use raceboard_ai::{
    Budget, Counts, Edge, MAX_TREE_NODES, NodeKind, Scale, Schedule, Shortcut, Solved, Tree,
    TreeNode, Values, Watch, environment,
};
pub use rules::decisions::{Decision, read_decisions};
pub use rules::engine::{Callback, EvaluatorKind, Fault, Judge, Ranked, Ranking};
pub use rules::{Entry, Keep, Needs, Plugin, Registry, RuleSet, Solution, Solving};
pub use session::{Phase, SaveFile, Session, Setup, fresh_seed};
pub use storage::Home;
pub use {
    players::{Chooser, Question, parse_duration},
    rules::{Change, Dial, HouseRules, Knob, Link, allowed_values, file_text},
    session::{Audit, LastSetup, Score, Settings, Speed, Theme, Ticket, hash_of},
    storage::{Input, Mirror, MirroredFile, Surroundings, read_line},
};

//! Playing any game without knowing which: the registry of rule sets, players, live games and what is kept on disk.
//!
//! This is where types are erased. A [`Plugin`] wraps a [`Game`](raceboard_core::Game) once, with the search compiled
//! for it, and frontends hold only [`Rules`] and [`Session`]s.
//!
//! ```
//! use raceboard_play::coach::Coach;
//! use raceboard_play::{Home, Phase, Player, Plugin, Registry, Session, Setup, Watch};
//!
//! # let folder = tempfile::tempdir()?;
//! let registry = Registry::new([Plugin::of::<raceboard_ur::Ur>()], Home::at(folder.path()));
//! let (rules, watch) = (registry.load("ur:blitz")?, Watch::default());
//! let mut computer = rules.computer(&Player::COMPUTER, 1)?;
//! let mut session = Session::new(rules.clone(), Setup::new([Player::COMPUTER; 2], 7))?;
//! while let Phase::Move(_, draw) = session.phase() {
//!     let thought = computer.think(&session.position(), draw, session.whim(), &watch)?;
//!     session.play(&thought.moves[0].choice.notation)?;
//! }
//! let review = Coach::new(&rules, 1, &watch)?.review(&session, 1, &watch)?;
//! assert_eq!(review.turns.len(), session.turns().len());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod arena;
mod bot;
mod brain;
pub mod coach;
mod computer;
mod decisions;
mod engine;
mod error;
mod files;
mod home;
mod judge;
mod lines;
mod player;
mod registry;
mod rules;
mod saves;
mod seating;
mod session;
mod settings;
mod shelf;
mod solving;
mod training;
mod typed_move;
mod variant_file;

pub use bot::Fault;
pub use computer::{Computer, Ranked, Thought};
pub use decisions::{Decision, read_decisions};
pub use error::Error;
pub use home::Home;
pub use player::{Eval, Level, Player, Search};
pub use raceboard_ai::{
    Budget, Counts, Edge, MAX_TREE_NODES, NodeKind, Scale, Schedule, Shortcut, Solved, Tree,
    TreeNode, Values, Watch,
};
pub use registry::{Entry, Registry};
pub use rules::{Plugin, Rules};
pub use saves::SaveFile;
pub use seating::{MAX_NAME, Seating};
pub use session::{Phase, Session, Setup, fresh_seed};
pub use solving::SolveSize;
pub use training::{Trained, Training};
// For raceboard's own frontends alone, and free to change.
#[doc(hidden)]
pub use {
    bot::move_json,
    lines::{Input, read_line},
    player::parse_duration,
    rules::Dial,
    settings::{LastSetup, Score, Settings, Speed, Theme},
    solving::{bytes_in_words, free_memory},
};

fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.max(1))
        .build();
    pool.map_err(|cause| Error::Failed(format!("cannot start {threads} threads: {cause}")))
}

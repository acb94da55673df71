//! Playing any game without knowing which: the registry of rule sets, players, live games and what is kept on disk.
//!
//! This is where types are erased. A [`Plugin`] wraps a [`Game`](raceboard_core::Game) once, with the search compiled
//! for it, and frontends hold only [`Rules`] and [`Session`]s.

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

pub use bot::{Fault, move_json};
pub use computer::{Computer, Ranked, Thought};
pub use decisions::{Decision, read_decisions};
pub use error::Error;
pub use home::Home;
pub use lines::{Input, read_line};
pub use player::{Eval, Level, Player, Search, parse_duration};
pub use raceboard_ai::{
    Budget, Counts, Edge, MAX_TREE_NODES, NodeKind, Scale, Schedule, Shortcut, Solved, Tree, TreeNode, Values, Watch,
};
pub use registry::{Entry, Registry};
pub use rules::{Dial, Plugin, Rules};
pub use saves::SaveFile;
pub use seating::{MAX_NAME, Seating};
pub use session::{Phase, Session, Setup, fresh_seed};
pub use settings::{LastSetup, Score, Settings, Speed, Theme};
pub use solving::{SolveSize, bytes_in_words, free_memory};
pub use training::{Trained, Training};

fn thread_pool(threads: usize) -> Result<rayon::ThreadPool, Error> {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads.max(1)).build();
    pool.map_err(|cause| Error::Failed(format!("cannot start {threads} threads: {cause}")))
}

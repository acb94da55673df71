//! A live game, and what is kept of it: its save, and the settings with their tally.

mod branches;
mod game;
mod places;
mod recording;
mod resigning;
mod run_out;
mod saves;
mod settings;
mod typed_move;

pub use game::{Phase, Session, Setup, fresh_seed};
pub use saves::SaveFile;
pub use settings::{LastSetup, Score, Settings, Speed, Theme};

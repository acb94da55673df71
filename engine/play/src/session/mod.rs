//! A live game, and what is kept of it: its save, and the settings with their tally.

mod branches;
mod game;
mod guided;
mod hands;
mod places;
mod recording;
mod rematch;
mod resigning;
mod run_out;
mod saves;
mod sealed;
mod seats;
mod settings;
mod tables_move;
mod tickets;
mod typed_card;
mod typed_move;
mod undo;

pub use game::{Phase, Session, Setup, fresh_seed};
pub use saves::SaveFile;
pub use sealed::{Audit, hash_of};
pub use settings::{LastSetup, Score, Settings, Speed, Theme};
pub use tickets::Ticket;

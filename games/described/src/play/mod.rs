//! Playing by the tables.

mod hurdles;
mod meeting;
mod moves;
mod reasons;
mod state;
mod turn;

pub use moves::Move;
pub use state::State;
pub(crate) use state::{Pawns, Roster, SLOTS, slots};

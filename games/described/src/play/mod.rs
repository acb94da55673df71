//! Playing by the tables.

mod cards;
mod crews;
mod hurdles;
mod meeting;
mod moves;
mod node;
mod placing;
mod reasons;
mod runner;
mod sequences;
mod setbacks;
mod state;
mod travel;
mod turn;

pub use moves::Move;
pub(crate) use runner::Runner;
pub use state::State;
pub(crate) use state::{Pawns, Roster, SLOTS, slots};

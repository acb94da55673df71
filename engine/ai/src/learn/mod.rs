//! An evaluator that teaches itself any rule set.

mod deck;
mod inference;
mod inputs;
mod layers;
mod learner;
mod network;
mod self_play;
mod temperament;

pub use network::Network;
pub use self_play::{Schedule, train};
pub use temperament::{Skill, Temperament};

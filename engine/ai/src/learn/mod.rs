//! An evaluator that teaches itself any rule set.

mod actor;
mod calibration;
mod deck;
mod hand;
mod hand_actor;
mod inference;
mod inputs;
mod layers;
mod learner;
mod network;
mod self_play;

pub use calibration::{Calibration, Skill};
pub use network::Network;
pub use self_play::{Schedule, Threads, train};

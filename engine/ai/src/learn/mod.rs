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
mod lessons;
mod network;
mod sampling;
mod self_play;
mod teaching;

pub use calibration::{Calibration, Skill};
pub use lessons::Lessons;
pub use network::Network;
pub use sampling::Sampler;
pub use self_play::{Schedule, Threads, train};
pub use teaching::{Teacher, teach};

//! Rule sets: finding them by name, erasing their types, and the weights and tables that belong to them.

mod artifacts;
mod changes;
pub(crate) mod engine;
mod game_file;
mod house_rules;
mod json_layout;
mod knobs;
mod library;
mod plugin;
mod registry;
mod rule_set;
mod solving;
mod tables;
mod variant_file;
mod visitors;
mod weights;

pub use changes::Change;
pub use house_rules::HouseRules;
pub use knobs::Knob;
pub use plugin::Plugin;
pub use registry::{Entry, Registry};
pub use rule_set::{Dial, RuleSet};
pub use solving::{SolveSize, free_memory};

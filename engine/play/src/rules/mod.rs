//! Rule sets: finding them by name, erasing their types, and the weights and tables that belong to them.

mod artifacts;
mod changes;
pub(crate) mod decisions;
mod drafts;
pub(crate) mod engine;
mod game_file;
mod house_rules;
mod json_layout;
mod knobs;
mod library;
mod link;
mod names;
mod plugin;
mod registry;
mod rule_set;
mod sharing;
pub(crate) mod solving;
mod tables;
mod variant_file;
mod visitors;
mod weights;

pub use changes::Change;
pub use game_file::file_text;
pub use house_rules::HouseRules;
pub use knobs::{Knob, allowed_values};
pub use link::Link;
pub use plugin::Plugin;
pub use registry::{Entry, Registry};
pub use rule_set::{Dial, RuleSet};
pub use solving::{Keep, Needs, Solution, Solving};

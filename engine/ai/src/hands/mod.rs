//! Playing from a hand, without seeing the others.

mod glance;
mod search;

pub use glance::Glance;
pub(crate) use glance::seen;
pub use search::HandSearch;

//! Who makes the moves: people, the levels, searches set up by hand, and outside programs.

mod bot;
mod computer;
mod player;
mod process;
mod seating;
mod strategies;

pub(crate) use bot::Patience;
pub use bot::move_json;
pub use computer::Computer;
pub use player::{Eval, Level, Player, Search, parse_duration};
pub use seating::{MAX_NAME, Seating};

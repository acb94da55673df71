//! Who makes the moves: people, the levels, searches set up by hand, and outside programs.

mod bot;
mod computer;
mod outside;
mod player;
mod process;
mod search_settings;
mod seating;
mod strategies;
mod wire;

pub(crate) use bot::Patience;
pub use computer::Computer;
pub use outside::{Chooser, Question};
pub use player::{Level, Player};
pub use search_settings::{Eval, Search, parse_duration};
pub use seating::{MAX_NAME, Seating};

//! What every race game is made of.
//!
//! A game implements [`Game`]: its state, its random draws, its legal moves and what a landing bumps. Notation,
//! saves, screens and computer players are all derived from that, so a game depends on this crate alone.
//!
//! Code that serves any game without being generic works with a [`Referee`] and plain [`Position`]s.

mod assignment;
mod board;
mod cards;
mod chance;
mod choice;
pub mod conformance;
mod counts;
mod event;
mod game;
mod hands;
mod ids;
pub mod json;
mod leg_limits;
mod listing;
mod memory;
mod obstacle;
mod options;
mod position;
mod position_text;
mod random;
pub mod record;
mod referee;
mod spec;
mod tables;
pub mod text;
mod throw;
pub mod variant;

pub use assignment::Assignment;
pub use board::{Area, Arms, Board, Colour, Kind, Mark, Site};
pub use cards::{Cards, Discards};
pub use chance::{Chance, Face, Lots, MAX_CARDS, MAX_OUTCOMES, Outcome};
pub use choice::{Choice, rearmost_first};
pub use counts::{Count, Counts};
pub use event::{Event, Events, Motion, Trip};
pub use game::{Game, HandScore, Identifier, Impossible, Info, Landing, Situation, Term, Turn};
pub use hands::{Deal, GivingUp, HandRules, HandState, Hands, Observation, Play, Sight, Spent};
pub use ids::{Draw, MAX_PAWNS, MAX_SEATS, Place, Seat, Team};
pub use leg_limits::{LegLimits, Whose};
pub use listing::Listing;
pub use memory::{Counter, MAX_COUNTERS, Memory};
pub use obstacle::{Attempt, obstacle_ahead};
pub use options::{Ranged, RulesError, dead_end};
pub use position::{Position, PositionError};
pub use position_text::PositionJson;
pub use random::{Dealer, RandomStream};
pub use referee::Referee;
pub use spec::{Side, Spec};
pub use throw::Throw;

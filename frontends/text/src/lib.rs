//! Any race game as text: a board as a grid of styled characters, moves as sentences, and play line by line.
//!
//! This is a part of the `raceboard` program, not a library: anything in it may change in any release.
#![doc(hidden)]

mod board;
mod draw_art;
pub mod explain;
mod graph;
mod line;
mod look;
pub mod narrate;
mod print;
pub mod review;
pub mod table;

pub use board::{BoardView, Geometry, Glow, Legend, chip};
pub use draw_art::DrawArt;
pub use graph::{ChanceBar, ChanceGraph};
pub use line::LineMode;
pub use look::{Colours, Look, Terminal};
pub use print::print;

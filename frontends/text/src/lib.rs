//! Any race game as text: a board as a grid of styled characters, moves as sentences, and play line by line.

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

pub use board::{BoardView, Cue, Geometry, Glow, Legend, chip};
pub use draw_art::DrawArt;
pub use graph::{ChanceBar, ChanceGraph};
pub use line::{LineMode, MAX_LINE};
pub use look::{Colours, Look, Terminal};
pub use print::print;

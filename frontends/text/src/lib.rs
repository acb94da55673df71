//! Any race game as text: a board as a grid of styled characters, and play line by line.
//!
//! This is a part of the `raceboard` program, not a library: anything in it may change in any release.
#![doc(hidden)]

mod board;
mod draw_art;
mod graph;
mod history;
mod line;
mod look;
mod picture;
mod print;
mod qr_code;
mod route_map;

pub use board::{BoardView, Geometry, Legend, chip};
pub use draw_art::DrawArt;
pub use graph::{ChanceBar, ChanceGraph};
pub use history::{LossChart, date, game_lines, result_lines};
pub use line::{LineMode, Remote};
pub use look::{Colours, Look, Terminal};
pub use picture::{board_svg, board_text, svg};
pub use print::{escape_codes, print};
pub use qr_code::QrCode;
pub use route_map::{figure_map, route_map};

//! Where things are kept: one interface, on disk or in memory.

mod disk;
mod home;
mod lines;
mod memory;
mod mirror;
mod store;

pub(crate) use disk::Disk;
pub use home::Home;
pub use lines::{Input, read_line};
pub use mirror::{Mirror, MirroredFile, Surroundings};
pub(crate) use store::{Claim, Source, Store};

//! The full-screen interface: a launcher, and one game screen for every game.
//!
//! [`App`] is the whole model. It changes only through [`Message`]s, time included, and hands slow work out as
//! [`Job`]s, so it can be driven and photographed without a terminal. [`run`] connects it to a real one.
//!
//! This is a part of the `raceboard` program, not a library: anything in it may change in any release.
#![doc(hidden)]

mod app;
mod canvas;
mod commands;
mod context;
mod form;
mod game;
mod launcher;
mod message;
mod next;
mod options;
mod pager;
mod room;
mod runtime;
mod screen;
#[cfg(unix)]
mod signals;
mod terminal;

pub use app::App;
pub use context::Environment;
pub use message::{Job, Message};
pub use runtime::run;

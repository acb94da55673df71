//! Everything about playing that is not drawing: the turn loop, picking a move, animation, advice, tips,
//! and when to save. A feature is written here once, and each frontend only draws it.
//!
//! A [`Launcher`](launcher::Launcher) holds the screens before a game, and begins it. A [`Presenter`] then takes
//! [`Input`]s, time among them, and gives a [`View`] as plain data. Slow work
//! leaves it as [`Job`]s, which run wherever the frontend likes. It touches no terminal,
//! clock or thread, and keeps files only through the `Home` that it is given, which may be in memory.
//!
//! This is a part of the `raceboard` program, not a library: anything in it may change in any release.

#![doc(hidden)]

mod animation;
mod autosave;
mod bytes;
mod chances;
mod context;
pub mod cursor;
mod dispatcher;
mod editor;
mod errand;
mod facing;
mod guide;
mod input;
mod job;
pub mod launcher;
mod modes;
mod picker;
mod players;
mod practice;
mod presenter;
mod profile;
pub mod reports;
pub mod room;
pub mod tab;
mod tips;
mod tree;
pub mod view;
pub mod words;
mod worker;
pub mod workshop;

pub use autosave::Saved;
pub use dispatcher::{Dispatcher, Step};
pub use errand::run_errand;
pub use input::{EditInput, Input, News, TreeInput};
pub use job::Answer;
pub use players::{about_player, players};
pub use presenter::Presenter;
pub use profile::{Preference, Profile};
pub use tips::Tip;
pub use tree::MAX_TREE_MOVES;
pub use view::{Mode, View};
pub use worker::{Job, Length};

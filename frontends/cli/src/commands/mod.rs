//! One module for each command.

pub(crate) mod analyse;
pub(crate) mod api;
pub(crate) mod bench;
pub(crate) mod completions;
pub(crate) mod contest;
pub(crate) mod history;
pub(crate) mod league;
mod manner;
mod match_files;
mod match_flags;
mod match_report;
pub(crate) mod play;
pub(crate) mod practice;
pub(crate) mod review;
pub(crate) mod rooms;
pub(crate) mod rules;
pub(crate) mod saves;
pub(crate) mod serve;
pub(crate) mod site;
pub(crate) mod solve;
pub(crate) mod study;
mod study_board;
mod study_report;
mod sweep;
pub(crate) mod train;
mod tree_formats;

//! What the long jobs have found, in the forms that the command line and Python both give.

pub mod contest;
pub mod league;
pub mod league_page;
pub mod learning;
pub mod study;

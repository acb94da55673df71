//! Games, rankings and reviews in words, for any frontend and for the commands.

pub mod explain;
pub mod narrate;
pub mod reasons;
pub mod review;
pub mod summary;
pub mod table;
pub mod welcome;

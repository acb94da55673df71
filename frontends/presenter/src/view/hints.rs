//! The ranked moves, for hints, a past turn, a puzzle or the editor.

use schemars::JsonSchema;
use serde::Serialize;

use super::wait::Loading;

/// The moves from best to worst.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Hints {
    /// What the figures are, or the verdict on a move that was tried.
    pub title: String,
    /// The moves.
    pub moves: Loading<Vec<HintRow>>,
    /// The one in focus.
    pub cursor: usize,
    /// Whether the move that was tried is good enough.
    pub is_right: Option<bool>,
}

/// A move among the hints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HintRow {
    /// The move.
    pub notation: String,
    /// What follows from it.
    pub effects: String,
    /// The best move's winning chance, or how many points another loses; or else its rollout.
    pub worth: String,
    /// Whether it is the one that was played, or tried.
    pub was_played: bool,
}

//! The line that says most about the moment.

use raceboard_core::Choice;
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

use crate::words::narrate;

/// A preview, an instruction, or the last turn in words.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Status {
    /// The words.
    pub text: String,
    /// How much they matter.
    pub tone: Tone,
    /// Whether they may be cut short, as a preview may not.
    pub may_be_cut: bool,
}

/// How much some words matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tone {
    Quiet,
    Plain,
    Accent,
    Warning,
}

impl Status {
    pub(crate) fn new(text: String, tone: Tone) -> Self {
        Self {
            text,
            tone,
            may_be_cut: tone == Tone::Quiet,
        }
    }

    /// The last of so many turns, in words.
    pub(crate) fn after(session: &Session, turns: usize) -> Option<Self> {
        let sentences = narrate::turn(session, turns.checked_sub(1)?);
        Some(Self::new(sentences.join(" "), Tone::Quiet))
    }

    /// What a move would do.
    pub(crate) fn preview(session: &Session, choice: &Choice) -> Self {
        let mover = session.position().turn;
        let preview = narrate::preview(session, mover, choice);
        match narrate::hurts_own_side(session.spec(), mover, choice) {
            true => Self::new(format!("Careful! {preview}"), Tone::Warning),
            false => Self::new(preview, Tone::Plain),
        }
    }
}

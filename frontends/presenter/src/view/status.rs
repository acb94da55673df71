//! The line that says most about the moment.

use raceboard_core::Face;

use schemars::JsonSchema;
use serde::Serialize;

use crate::game::{Advice, Mode, Presenter};
use crate::words::{narrate, reasons};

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

impl Presenter {
    /// The line that says most about the moment, if any does.
    pub fn status(&self) -> Option<Status> {
        let session = &self.session;
        let (text, tone) = match self.mode() {
            Mode::Animating | Mode::Resigning | Mode::Consenting => return None,
            _ if let Some(waiting) = self.room().and_then(|room| room.waiting) => {
                (waiting, Tone::Accent)
            }
            Mode::Editing => {
                let editor = self.moment.editor.as_ref()?;
                match editor.problem(session) {
                    Some(problem) => (problem, Tone::Warning),
                    None => (editor.position.to_text(session.spec()), Tone::Quiet),
                }
            }
            _ if let Some(reason) = self.reason() => (reason, Tone::Plain),
            Mode::Drawing => (
                format!("Type {} and press Enter.", self.what_to_type()),
                Tone::Plain,
            ),
            Mode::Choosing | Mode::Advising if self.has_guides() => self.preview()?,
            _ => {
                let last = self.turns_shown().checked_sub(1)?;
                (narrate::turn(session, last).join(" "), Tone::Quiet)
            }
        };
        Some(Status {
            text,
            tone,
            may_be_cut: tone == Tone::Quiet,
        })
    }

    /// Why the ranked move in focus has its place.
    fn reason(&self) -> Option<String> {
        if let Some(Advice::Held(_)) = self.moment.advice {
            return None;
        }
        let choice = self.advised_move()?;
        let (position, _) = self.decision()?;
        Some(reasons::of_ranked(
            &self.session,
            &position,
            self.hints()?.ok()?,
            choice,
        ))
    }

    fn preview(&self) -> Option<(String, Tone)> {
        let choice = match (&self.moment.advice, self.moment.picker.ready()) {
            (Some(_), _) => self.advised_move()?,
            (None, Some(index)) => &self.session.orders()[index],
            (None, None) => {
                let text = "Press its key or Enter to go on. Nothing is played until the end.";
                return Some((text.to_owned(), Tone::Plain));
            }
        };
        let mover = self.session.position().turn;
        let preview = narrate::preview(&self.session, mover, choice);
        Some(
            match narrate::hurts_own_side(self.session.spec(), mover, choice) {
                true => (format!("Careful! {preview}"), Tone::Warning),
                false => (preview, Tone::Plain),
            },
        )
    }

    fn what_to_type(&self) -> &'static str {
        let chance = &self.session.spec().chance;
        let is_blank = |face: &Face| matches!(face, Face::Sticks { light: 0, .. });
        if chance.is_deck() {
            "the card's number"
        } else if chance
            .outcomes()
            .any(|(draw, _)| chance.is_named_by_dice(draw))
        {
            "each die's number, as in 65,"
        } else if chance
            .outcomes()
            .any(|(_, outcome)| is_blank(&outcome.face))
        {
            "how far the throw moves, or 0 for no light side,"
        } else {
            "how far the throw moves"
        }
    }
}

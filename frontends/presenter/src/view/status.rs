//! The line that says most about the moment.

use raceboard_core::Face;
use raceboard_play::Phase;
use serde::Serialize;

use crate::game::Presenter;
use crate::words::{narrate, review};

/// A preview, an instruction, or the last turn in words.
#[derive(Clone, Debug, Serialize)]
pub struct Status {
    /// The words.
    pub text: String,
    /// How much they matter.
    pub tone: Tone,
    /// Whether they may be cut short, as a preview may not.
    pub may_be_cut: bool,
}

/// How much some words matter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tone {
    Quiet,
    Plain,
    Accent,
    Warning,
}

impl Presenter {
    pub(super) fn status(&self) -> Option<Status> {
        let session = &self.session;
        let (text, tone) = if self.moment.animation.is_running() {
            return None;
        } else if let Some((found, index)) = self.turning_point() {
            (review::turning_point(session, found, index), Tone::Accent)
        } else if !self.is_prompting() {
            (
                narrate::turn(session, self.turns_shown().checked_sub(1)?).join(" "),
                Tone::Quiet,
            )
        } else if let Phase::Draw(_) = session.phase() {
            (
                format!("Type {} and press Enter.", self.what_to_type()),
                Tone::Plain,
            )
        } else {
            self.preview()?
        };
        Some(Status {
            text,
            tone,
            may_be_cut: self.shows_a_past_draw(),
        })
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

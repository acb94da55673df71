//! The next legs of a move, for a frontend that lets a pawn be picked without asking.

use raceboard_core::{Choice, Place, Seat};
use raceboard_play::Session;
use schemars::JsonSchema;
use serde::Serialize;

use crate::offers;
use crate::picker::{Branch, Picker};
use crate::words::narrate;

/// One way to go on with a move. [`Input::Leg`](crate::Input::Leg) takes it.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Leg {
    /// Whose pawn goes from where to where, unless this is to move no further pawn.
    pub trip: Option<(Seat, Place, Place)>,
    /// It in a word or two.
    pub name: String,
    /// What follows from it, in a few more.
    pub follows: String,
    /// Its result in a sentence: that of the whole move, if it leaves no more to choose.
    pub preview: String,
    /// Whether it hurts the mover's own side.
    pub hurts: bool,
}

impl Leg {
    /// Those that can be picked now.
    pub(crate) fn all(session: &Session, picker: &Picker) -> Vec<Self> {
        let leg = |branch| Self::of(session, branch, picker.legs_made());
        picker.branches().iter().map(leg).collect()
    }

    /// One that follows those which have been `made`.
    fn of(session: &Session, branch: &Branch, made: usize) -> Self {
        let spec = session.spec();
        let mover = session.position().turn;
        let moves: Vec<&Choice> = branch
            .moves
            .iter()
            .map(|&index| &session.orders()[index])
            .collect();
        let name = match branch.leg {
            Some(leg) => format!(
                "{} to {}",
                narrate::place(spec, mover, leg.from),
                narrate::place(spec, mover, leg.to)
            ),
            None if made == 0 => "Skip".to_owned(),
            None => "Stop here".to_owned(),
        };
        let last = if branch.is_decided {
            usize::MAX
        } else {
            made + 1
        };
        let follows = offers::effects_of_legs(session, moves[0], made..last);
        Self {
            trip: branch.leg.map(|leg| (leg.seat, leg.from, leg.to)),
            preview: match (branch.is_decided, follows.is_empty()) {
                (true, _) => narrate::preview(session, mover, moves[0]),
                (false, true) => format!("{name}, and more to choose."),
                (false, false) => format!("{name} ({follows}), and more to choose."),
            },
            hurts: moves
                .iter()
                .all(|choice| narrate::hurts_own_side(spec, mover, choice)),
            name,
            follows,
        }
    }
}

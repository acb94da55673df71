//! The next legs of a move, for a frontend that lets a pawn be picked without asking.

use raceboard_core::{Choice, Place, Seat};
use schemars::JsonSchema;
use serde::Serialize;

use crate::game::{Mode, Presenter};
use crate::offers;
use crate::picker::Branch;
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

impl Presenter {
    /// The legs that can be picked now.
    pub fn legs(&self) -> Vec<Leg> {
        let branches = self.moment.picker.branches();
        let is_choosing = self.mode() == Mode::Choosing;
        branches
            .iter()
            .filter(|_| is_choosing)
            .map(|branch| self.leg(branch))
            .collect()
    }

    fn leg(&self, branch: &Branch) -> Leg {
        let session = &self.session;
        let spec = session.spec();
        let mover = session.position().turn;
        let moves: Vec<&Choice> = branch
            .moves
            .iter()
            .map(|&index| &session.orders()[index])
            .collect();
        let made = self.moment.picker.legs_made();
        let name = match branch.leg {
            Some(leg) => format!(
                "{} to {}",
                narrate::place(spec, leg.from),
                narrate::place(spec, leg.to)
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
        Leg {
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

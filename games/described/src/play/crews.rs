//! Whose pawns a player moves.

use raceboard_core::{Place, Seat};

use super::{State, slots};
use crate::Described;
use crate::file::Partners;

impl Described {
    /// Whether the seat to move may move the pawns of a seat.
    #[inline]
    pub(super) fn is_in_crew(&self, state: &State, seat: Seat) -> bool {
        match self.file.partners {
            Partners::Never => seat == state.turn,
            Partners::Always => self.roster.team(state.turn) & self.roster.own(seat) != 0,
            Partners::Finished => self.first_unfinished(state) == Some(seat),
        }
    }

    /// Of the seat to move and then its partners, the first with a pawn that has not finished.
    #[inline]
    pub(super) fn first_unfinished(&self, state: &State) -> Option<Seat> {
        let is_under_way = |&slot: &usize| !self.roster.is_goal[state.place(slot).index()];
        let mut team = self.in_order_of_play(state.turn, self.roster.team(state.turn));
        team.find(is_under_way).map(|slot| self.roster.owners[slot])
    }

    /// The state as it is for the owner of a pawn on a place, if the seat to move may move that pawn.
    pub(crate) fn as_owner_of(&self, state: &State, place: Place) -> Option<State> {
        let mut owners = slots(state.on(place)).map(|slot| self.roster.owners[slot]);
        let turn = owners.find(|&seat| self.is_in_crew(state, seat))?;
        Some(State { turn, ..*state })
    }
}

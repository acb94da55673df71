//! Pawns that go back although nobody has hit them.

use raceboard_core::{Events, Kind, Motion, Place, Seat};

use super::{State, slots};
use crate::Described;
use crate::file::Forfeit;

impl Described {
    /// Whether the penalty could take a seat's pawn from a place.
    pub(super) fn is_liable(&self, seat: Seat, place: Place) -> bool {
        let layout = &self.tables.layout;
        let progress = |place| self.spec.board.progress(seat, place);
        let limit = self.tables.thresholds.penalty.get(seat.index());
        layout.kind(place) == Kind::Square
            && !layout.is_pinned(place)
            && !self.roster.is_goal[place.index()]
            && limit.is_none_or(|&limit| progress(place) <= progress(limit))
    }

    /// Sends to Start the pawn that a void throw costs, if it costs one.
    pub(super) fn penalise(&self, state: &mut State, events: &mut impl Events) {
        let (seat, board) = (state.turn, &self.spec.board);
        let places = slots(self.roster.own(seat)).map(|slot| state.place(slot));
        let mut liable = places.filter(|&place| self.is_liable(seat, place));
        let last = self
            .counters
            .last
            .map(|counter| state.memory[counter].into());
        let pawn = match self.file.penalty.pawn {
            Forfeit::None => None,
            Forfeit::LastMoved => liable.find(|&place| board.step(seat, place) == last),
            Forfeit::Foremost => liable.max_by_key(|&place| board.progress(seat, place)),
        };
        if let Some((from, start)) = pawn.zip(self.tables.layout.start(seat)) {
            events.trip(seat, from, start, Motion::SentBack);
            self.relocate(state, seat, from, start);
            self.release(state, from, events);
        }
    }

    /// Whether pins hold the game so fast that no seat could move with any count.
    #[cold]
    pub(super) fn is_deadlocked(&self, state: &State) -> bool {
        let is_pinned = |slot| self.tables.layout.is_pinned(state.place(slot));
        if !(0..self.roster.owners.len()).any(is_pinned) {
            return false;
        }
        let counts = &self.tables.counts;
        let mut can_move = false;
        for turn in self.spec.seats() {
            for count in counts.all().filter(|&count| !counts.is_bonus(count)) {
                self.each_leg(&State { turn, ..*state }, count, |_| can_move = true);
            }
        }
        !can_move
    }

    /// Puts every pawn where it began. There are no ties, so a game that would be one is played again.
    #[cold]
    pub(super) fn begin_again(&self, state: &mut State, events: &mut impl Events) {
        let opening = self.state_of(&self.opening);
        for (slot, &owner) in self.roster.owners.iter().enumerate() {
            if state.place(slot) != opening.place(slot) {
                events.trip(
                    owner,
                    state.place(slot),
                    opening.place(slot),
                    Motion::SentBack,
                );
            }
        }
        state.places = opening.places;
        for counter in self.counters.has_hit.clone() {
            state.memory[counter] = 0;
        }
    }
}

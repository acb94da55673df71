//! Making a move, and who throws next.

use raceboard_core::{Draw, Event, Events, Kind, Seat};

use super::{Move, State, slots};
use crate::Described;

/// Why a throw moves nothing, wherever the pawns stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    /// The seat misses this turn, as this counter records.
    Waits(usize),
    /// It is one repeating throw too many.
    Void,
    /// It is held, in this counter.
    Held(usize),
}

impl Described {
    /// How many throws are held.
    #[inline]
    pub(crate) fn held(&self, state: &State) -> u8 {
        self.counters
            .held
            .iter()
            .map(|&(_, counter)| state.memory[counter])
            .sum()
    }

    #[inline(always)]
    pub(super) fn interruption(&self, state: &State, draw: Draw) -> Option<Interruption> {
        if self.counters.declared.is_empty() {
            None
        } else {
            self.consult_counters(state, draw)
        }
    }

    fn consult_counters(&self, state: &State, draw: Draw) -> Option<Interruption> {
        let counters = &self.counters;
        let wait = counters.waits.clone().nth(state.turn.index());
        if let Some(wait) = wait.filter(|&wait| state.memory[wait] > 0) {
            return Some(Interruption::Waits(wait));
        }
        if self.repeats.has(draw)
            && counters
                .run
                .is_some_and(|run| state.memory[run] == counters.declared[run].most)
        {
            return Some(Interruption::Void);
        }
        let &(_, counter) = counters.held.iter().find(|&&(held, _)| held == draw)?;
        (self.held(state) < self.file.hold.most.get()).then_some(Interruption::Held(counter))
    }

    #[inline]
    pub(crate) fn make(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) {
        let again = match self.interruption(state, draw) {
            Some(Interruption::Waits(counter)) => {
                state.memory[counter] -= 1;
                false
            }
            Some(Interruption::Void) => false,
            Some(Interruption::Held(counter)) => {
                state.memory[counter] += 1;
                true
            }
            None => self.use_throw(state, draw, mv, events),
        };
        if state.winner.is_some() {
            return;
        }
        if again {
            return events.report(Event::Again);
        }
        for counter in 0..self.counters.waits.start {
            state.memory[counter] = 0;
        }
        let next = state.turn.0 + 1;
        state.turn = Seat(if next == self.file.players.get() {
            0
        } else {
            next
        });
    }

    /// Makes the legs of a move, and says whether the seat throws again.
    #[inline]
    fn use_throw(&self, state: &mut State, draw: Draw, mv: Move, events: &mut impl Events) -> bool {
        let seat = state.turn;
        let rule = &self.file.again;
        let repeats = self.repeats.has(draw) && !(mv.is_pass() && rule.only_if_moved);
        let mut again = repeats;
        let mut turns_lost = 0;
        for way in self.legs(mv) {
            let arrival = self.travel(state, way, events);
            for place in [way.to, arrival.end] {
                again |= self.specials.effects[place.index()].again;
                turns_lost = turns_lost.max(self.specials.effects[place.index()].lose_turns);
            }
            again |= arrival.has_hit && rule.after_hit;
            if self.roster.is_goal[arrival.end.index()] {
                again |= rule.after_home;
                state.winner = self.victory(state, seat);
            }
        }
        if self.counters.declared.is_empty() {
            return again;
        }

        for &(_, counter) in &self.counters.held {
            state.memory[counter] = 0;
        }
        if let Some(run) = self.counters.run {
            state.memory[run] = if repeats { state.memory[run] + 1 } else { 0 };
        }
        if let Some(tries) = self.counters.tries {
            let has_missed =
                mv.is_pass() && !self.entering.on.has(draw) && self.can_only_enter(state);
            let tries_again =
                has_missed && state.memory[tries] < self.counters.declared[tries].most;
            state.memory[tries] = if tries_again {
                state.memory[tries] + 1
            } else {
                0
            };
            again |= tries_again;
        }
        if turns_lost > 0 {
            state.memory[self.counters.waits.start + seat.index()] = turns_lost;
        }
        again && turns_lost == 0
    }

    /// Whether the seat to move has pawns in Start, and all its others are as far as they can go.
    fn can_only_enter(&self, state: &State) -> bool {
        let own = self.roster.own(state.turn);
        let goal = self.spec.board.goal(state.turn).iter().rev();
        let settled = goal
            .map(|&place| state.on(place) & own)
            .take_while(|&there| there != 0);
        let unsettled = settled.fold(own, |rest, there| rest & !there);
        unsettled != 0
            && slots(unsettled).all(|slot| self.layout.kind(state.place(slot)) == Kind::Start)
    }
}

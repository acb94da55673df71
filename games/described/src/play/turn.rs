//! Making a move, and who throws next.

use raceboard_core::{Draw, Event, Events, Kind, Place, Seat};

use super::travel::Arrival;
use super::{Move, State, slots};
use crate::Described;
use crate::compile::{Count, Way};
use crate::file::Hit;

/// Why a throw moves nothing, wherever the pawns stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Interruption {
    /// The seat misses this turn, as this counter records.
    Waits(usize),
    /// It is one repeating throw too many.
    Void,
    /// It is held, in this counter.
    Held(usize),
    /// It cannot open the game.
    NotFirst,
}

/// What the legs of a move have brought about, besides moving pawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Gains {
    again: bool,
    turns_lost: u8,
    bonuses: u8,
    /// The value for the counter of the pawn that was moved last.
    last: u8,
}

impl Gains {
    #[inline(always)]
    pub(super) fn add(&mut self, again: bool, turns_lost: u8) {
        self.again |= again;
        self.turns_lost = self.turns_lost.max(turns_lost);
    }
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
        if self.listed.not_first.has(draw)
            && counters
                .opening
                .is_some_and(|opening| state.memory[opening] > 0)
        {
            return Some(Interruption::NotFirst);
        }
        if self.listed.repeats.has(draw)
            && counters
                .run
                .is_some_and(|run| state.memory[run] == counters.declared[run].most)
        {
            return Some(Interruption::Void);
        }
        let &(_, counter) = counters.held.iter().find(|&&(held, _)| held == draw)?;
        (self.held(state) < self.file.hold.most.get()).then_some(Interruption::Held(counter))
    }

    #[inline(always)]
    pub(crate) fn make(&self, state: &mut State, draw: Draw, mv: &Move, events: &mut impl Events) {
        match self.features.has_extras {
            true => self.make_with_extras(state, draw, mv, events),
            false => self.take_turn::<false>(state, draw, mv, events),
        }
    }

    #[inline(never)]
    fn make_with_extras(&self, state: &mut State, draw: Draw, mv: &Move, events: &mut impl Events) {
        self.take_turn::<true>(state, draw, mv, events);
    }

    /// Without `EXTRAS`, it leaves out all that only a game which [has them](crate::compile::Features::has_extras) needs.
    #[inline(always)]
    fn take_turn<const EXTRAS: bool>(
        &self,
        state: &mut State,
        draw: Draw,
        mv: &Move,
        events: &mut impl Events,
    ) {
        let again = match self.interruption(state, draw) {
            Some(Interruption::Waits(counter)) => {
                state.memory[counter] -= 1;
                false
            }
            Some(Interruption::Void) => {
                if EXTRAS {
                    self.penalise(state, events);
                }
                false
            }
            Some(Interruption::NotFirst) => true,
            Some(Interruption::Held(counter)) => {
                state.memory[counter] += 1;
                events.report(Event::Holds);
                true
            }
            None => self.use_throw::<EXTRAS>(state, draw, mv, events),
        };
        if state.winner.is_some() {
            return;
        }
        if again {
            return events.report(Event::Again);
        }
        let next = state.turn.0 + 1;
        self.begin_turn(
            state,
            Seat(if next == self.file.players.get() {
                0
            } else {
                next
            }),
        );
    }

    #[inline(always)]
    pub(crate) fn begin_turn(&self, state: &mut State, seat: Seat) {
        for counter in 0..self.counters.of_turn {
            state.memory[counter] = 0;
        }
        state.turn = seat;
    }

    /// Makes the legs of a move, and says whether the seat throws again.
    #[inline(always)]
    fn use_throw<const EXTRAS: bool>(
        &self,
        state: &mut State,
        draw: Draw,
        mv: &Move,
        events: &mut impl Events,
    ) -> bool {
        let seat = state.turn;
        let repeats =
            self.listed.repeats.has(draw) && !(mv.is_pass() && self.file.again.only_if_moved);
        let mut gains = Gains::default();
        if EXTRAS && let Some(placing) = mv.placing() {
            self.place(state, placing, &mut gains, events);
        } else {
            for way in self.legs(mv) {
                events.report(Event::Spends(way.steps));
                if let (_, Some(bonus)) = self.make_leg::<EXTRAS>(state, way, &mut gains, events) {
                    events.report(Event::Earns(self.tables.counts.steps(bonus)));
                }
            }
        }
        if EXTRAS && mv.is_pass() && self.file.hit == Hit::Pin && self.is_deadlocked(state) {
            self.begin_again(state, events);
        }
        let Gains {
            again,
            turns_lost,
            last,
            ..
        } = gains;
        let mut again = again || repeats;
        if self.counters.declared.is_empty() {
            return again;
        }

        for &(_, counter) in &self.counters.held {
            state.memory[counter] = 0;
        }
        if let Some(run) = self.counters.run {
            state.memory[run] = if repeats { state.memory[run] + 1 } else { 0 };
        }
        if let Some(counter) = self.counters.last.filter(|_| !(repeats && mv.is_pass())) {
            state.memory[counter] = if repeats { last } else { 0 };
        }
        if let Some(opening) = self.counters.opening {
            state.memory[opening] = 0;
        }
        if let Some(tries) = self.counters.tries {
            let mut counts = self.tables.counts.of_draw(draw, false).iter();
            let could_enter = counts.any(|&count| self.tables.entering.on.has(count));
            let has_missed = mv.is_pass() && !could_enter && self.can_only_enter(state);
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

    /// Makes one leg, and gives the place that it ends on with any bonus that it earns.
    #[inline(always)]
    pub(super) fn make_leg<const EXTRAS: bool>(
        &self,
        state: &mut State,
        way: &Way,
        gains: &mut Gains,
        events: &mut impl Events,
    ) -> (Place, Option<Count>) {
        let mover = state.turn;
        // A partner's pawn travels as it would in its owner's turn.
        if EXTRAS {
            state.turn = way.seat;
        }
        let seat = state.turn;
        let arrival = self.travel::<EXTRAS>(state, way, events);
        gains.add(way.again, way.lose_turns);
        if way.or_behind {
            let effects = self.tables.specials.on(seat, arrival.end);
            gains.add(effects.again, effects.lose_turns);
        }
        let has_finished = self.roster.is_goal[arrival.end.index()];
        if has_finished {
            gains.again |= self.file.again.after_home;
            state.winner = self.victory(state, seat);
        }
        gains.again |= arrival.has_hit && self.file.again.after_hit;
        if !EXTRAS {
            return (arrival.end, None);
        }
        if self.counters.follow_legs {
            self.count_leg(state, way.from, arrival, gains);
        }
        state.turn = mover;
        let counts = &self.tables.counts;
        let for_home = counts
            .home_bonus
            .filter(|_| has_finished && state.winner.is_none());
        let bonus = counts.hit_bonus.filter(|_| arrival.has_hit).or(for_home);
        let bonus = bonus.filter(|_| gains.bonuses < counts.most_bonuses);
        gains.bonuses += u8::from(bonus.is_some());
        (arrival.end, bonus)
    }

    fn count_leg(&self, state: &mut State, from: Place, arrival: Arrival, gains: &mut Gains) {
        let seat = state.turn;
        if let Some(has_hit) = self.counters.has_hit.clone().nth(seat.index()) {
            state.memory[has_hit] |= u8::from(arrival.has_hit);
        }
        if let Some(barred) = self.counters.barred.clone().nth(seat.index()) {
            let has_entered = self.tables.layout.kind(from) == Kind::Start;
            state.memory[barred] = state.memory[barred].saturating_sub(has_entered.into());
        }
        if self.counters.last.is_some() {
            let step = self.spec.board.step(seat, arrival.end);
            gains.last = step
                .filter(|_| self.is_liable(seat, arrival.end))
                .unwrap_or(0) as u8;
        }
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
            && slots(unsettled)
                .all(|slot| self.tables.layout.kind(state.place(slot)) == Kind::Start)
    }
}

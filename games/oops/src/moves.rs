//! Which moves are legal, and what they do.

use std::collections::HashSet;

use raceboard_core::{
    Draw, Event, Events, Game, Landing, Motion, Place, RulesError, Seat, dead_end,
};

use crate::Oops;
use crate::ring::{ACTIVE, STARTS, TRACK};
use crate::state::{Pawn, Pawns, State};

/// A move of Oops!.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(Kind);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Kind {
    Pass,
    Single(Leg),
    Split(Leg, Leg),
    Swap(Pawn, Pawn),
    /// A count shared among three pawns or four.
    Shared([Share; 4]),
}

/// A pawn's slot and its count, in four bits each so that a move stays small; 0 for no pawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Share(u8);

impl Share {
    fn of(leg: Leg) -> Self {
        Self(leg.pawn.slot() << 4 | leg.count as u8)
    }

    fn parts(self) -> Option<(Pawn, i8)> {
        (self.0 != 0).then(|| (Pawn::in_slot(self.0 >> 4), (self.0 & 0xf) as i8))
    }
}

/// One pawn's part in a move, before any slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Leg {
    pawn: Pawn,
    to: Place,
    /// Negative for backward, and 0 from Start.
    count: i8,
}

impl Oops {
    /// Lists the legal moves. Without `EVERY_ORDER`, a split whose order makes no difference is listed once.
    #[inline]
    pub(crate) fn list_moves<const EVERY_ORDER: bool>(
        &self,
        state: &State,
        draw: Draw,
        out: &mut Vec<Move>,
    ) {
        let card = self.cards[draw.index()];
        let crew = self.crews[state.turn.index()];
        let listed = out.len();
        let active = self.counters(state, crew);
        for count in [card.forward.get() as i8, -(card.backward.get() as i8)] {
            if count != 0 {
                for leg in active
                    .iter()
                    .filter_map(|pawn| self.count(state, pawn, count))
                {
                    out.push(Move(Kind::Single(leg)));
                }
            }
        }
        if card.split {
            self.list_splits::<EVERY_ORDER>(state, active, card.forward.get() as i8, out);
            if self.split_among_all {
                self.list_shares::<EVERY_ORDER>(state, card.forward.get() as i8, out);
            }
        }
        if card.enter || card.strike {
            let mut waiting = crew & state.within(STARTS);
            // The pawns in one Start are alike, so the first of each colour stands for all.
            while let Some(pawn) = waiting.iter().next() {
                waiting = waiting - Pawns::of(pawn.seat());
                // A square that the pawn can count to has its move already.
                let counted = self
                    .ring
                    .forward(pawn.seat(), state.place(pawn), card.forward.get());
                let exit = Some(self.ring.exit(pawn.seat()))
                    .filter(|&exit| card.enter && Some(exit) != counted);
                out.extend(
                    exit.and_then(|to| self.leg(state, pawn, to, 0))
                        .map(|leg| Move(Kind::Single(leg))),
                );
                if card.strike {
                    let targets = self.strangers(state, pawn).map(|other| state.place(other));
                    out.extend(
                        targets
                            .filter(|&to| Some(to) != exit && Some(to) != counted)
                            .map(|to| Move(Kind::Single(Leg { pawn, to, count: 0 }))),
                    );
                }
            }
        }
        let may_forfeit = out.len() == listed;
        if card.swap {
            for pawn in (crew & state.within(TRACK)).iter() {
                out.extend(
                    self.strangers(state, pawn)
                        .map(|other| Move(Kind::Swap(pawn, other))),
                );
            }
        }
        if may_forfeit {
            out.push(Move(Kind::Pass));
        }
    }

    /// Those of some pawns that can make a count. Of the alike pawns in one Start, the first stands for all.
    #[inline]
    fn counters(&self, state: &State, pawns: Pawns) -> Pawns {
        let active = pawns & state.within(ACTIVE);
        if self.count_from_start {
            active.with_first_of_each_colour(pawns & state.within(STARTS))
        } else {
            active
        }
    }

    fn list_splits<const EVERY_ORDER: bool>(
        &self,
        state: &State,
        active: Pawns,
        total: i8,
        out: &mut Vec<Move>,
    ) {
        let crew = self.crews[state.turn.index()];
        for pawn in active
            .iter()
            .filter(|&pawn| self.count_from_start || !active.without(pawn).is_empty())
        {
            for first in (1..total).filter_map(|count| self.count(state, pawn, count)) {
                let mut halfway = *state;
                self.walk(&mut halfway, first, &mut ());
                let others = self.counters(&halfway, crew.without(pawn)).iter();
                for second in
                    others.filter_map(|other| self.count(&halfway, other, total - first.count))
                {
                    if EVERY_ORDER || pawn < second.pawn || self.order_matters(state, first, second)
                    {
                        out.push(Move(Kind::Split(first, second)));
                    }
                }
            }
        }
    }

    /// Lists the ways to share a count among three pawns or more; without `EVERY_ORDER`, one for each result.
    #[inline(never)]
    fn list_shares<const EVERY_ORDER: bool>(&self, state: &State, total: i8, out: &mut Vec<Move>) {
        let mut results = HashSet::new();
        let mut open = vec![(
            *state,
            self.crews[state.turn.index()],
            [Share::default(); 4],
            0,
            total,
        )];
        while let Some((before, unmoved, mut shares, legs, left)) = open.pop() {
            // Two legs that use it all are a plain split.
            let most = left - (2 - legs as i8).max(0);
            for pawn in self.counters(&before, unmoved).iter() {
                for leg in (1..=most).filter_map(|count| self.count(&before, pawn, count)) {
                    let mut after = before;
                    self.walk(&mut after, leg, &mut ());
                    shares[legs] = Share::of(leg);
                    if leg.count < left {
                        open.push((
                            after,
                            unmoved.without(pawn),
                            shares,
                            legs + 1,
                            left - leg.count,
                        ));
                        continue;
                    }
                    after.sort();
                    if EVERY_ORDER || results.insert(after) {
                        out.push(Move(Kind::Shared(shares)));
                    }
                }
            }
        }
    }

    /// False only if the two legs cannot touch each other, and so give the same result in either order.
    #[inline]
    fn order_matters(&self, state: &State, first: Leg, second: Leg) -> bool {
        let slides = |leg: Leg| self.ring.slide(leg.pawn.seat(), leg.to).is_some();
        second.to == first.to
            || second.to == state.place(first.pawn)
            || first.to == state.place(second.pawn)
            || slides(first)
            || slides(second)
    }

    /// The pawns on the track that are not of this pawn's colour.
    #[inline]
    fn strangers(&self, state: &State, pawn: Pawn) -> impl Iterator<Item = Pawn> {
        (state.within(TRACK) - Pawns::of(pawn.seat())).iter()
    }

    /// The leg in which a pawn counts its steps, if it can and may land there.
    #[inline]
    fn count(&self, state: &State, pawn: Pawn, count: i8) -> Option<Leg> {
        let seat = pawn.seat();
        let from = state.place(pawn);
        let steps = count.unsigned_abs();
        let to = if count > 0 {
            self.ring.forward(seat, from, steps)
        } else {
            self.ring.backward(seat, from, steps)
        };
        self.leg(state, pawn, to?, count)
    }

    #[inline]
    fn leg(&self, state: &State, pawn: Pawn, to: Place, count: i8) -> Option<Leg> {
        (!matches!(self.landing(state, pawn.seat(), to), Landing::Refused(_))).then_some(Leg {
            pawn,
            to,
            count,
        })
    }

    /// Always inlined, so that the search keeps the state in a register.
    #[inline(always)]
    pub(crate) fn make_move(
        &self,
        state: &mut State,
        draw: Draw,
        Move(kind): Move,
        events: &mut impl Events,
    ) {
        match kind {
            Kind::Pass => {}
            Kind::Single(leg) => self.walk(state, leg, events),
            Kind::Split(first, second) => {
                self.walk(state, first, events);
                self.walk(state, second, events);
            }
            Kind::Shared(shares) => *state = self.walk_shares(*state, shares, events),
            Kind::Swap(pawn, other) => {
                let from = state.place(pawn);
                let to = state.place(other);
                travel(state, pawn, to, Motion::Swap, events);
                travel(state, other, from, Motion::Swapped, events);
                self.slide(state, pawn, events);
                self.slide(state, other, events);
            }
        }
        state.sort();
        if self.cards[draw.index()].again {
            events.report(Event::Again);
        } else {
            let next = state.turn.0 + 1;
            state.turn = Seat(if usize::from(next) == self.ring.sides.len() {
                0
            } else {
                next
            });
        }
    }

    #[cold]
    fn walk_shares(&self, mut state: State, shares: [Share; 4], events: &mut impl Events) -> State {
        for (pawn, count) in shares.into_iter().filter_map(Share::parts) {
            if let Some(leg) = self.count(&state, pawn, count) {
                self.walk(&mut state, leg, events);
            }
        }
        state
    }

    #[inline(always)]
    fn walk(&self, state: &mut State, Leg { pawn, to, count }: Leg, events: &mut impl Events) {
        let motion = match count {
            0 => Motion::Leap,
            1.. => Motion::Forward(count.unsigned_abs()),
            _ => Motion::Backward(count.unsigned_abs()),
        };
        let victim = state.on_square(to);
        travel(state, pawn, to, motion, events);
        if let Some(victim) = victim {
            self.bump(state, victim, events);
        }
        self.slide(state, pawn, events);
    }

    /// If a pawn stands at the top of a slide that is for its colour, it rides it and clears it.
    #[inline(always)]
    fn slide(&self, state: &mut State, pawn: Pawn, events: &mut impl Events) {
        let top = state.place(pawn);
        if let Some(end) = self.ring.slide(pawn.seat(), top) {
            let victims = state.within([top, end]).without(pawn);
            travel(state, pawn, end, Motion::Slide, events);
            for victim in victims.iter() {
                self.bump(state, victim, events);
            }
        }
    }

    #[inline]
    fn bump(&self, state: &mut State, pawn: Pawn, events: &mut impl Events) {
        travel(
            state,
            pawn,
            self.ring.start(pawn.seat()),
            Motion::Bumped,
            events,
        );
    }

    /// Refuses a deck that would strand a lone pawn for ever.
    pub(crate) fn check_that_pawns_can_finish(&self) -> Result<(), RulesError> {
        let seat = Seat(0);
        let pawn = Pawn::of(Seat(0), 0);
        let onward = |place: Place| {
            let mut lone = State::empty(seat);
            lone.put(pawn, place);
            let mut places = Vec::new();
            for (draw, _) in self.spec.chance.outcomes() {
                let mut moves = Vec::new();
                self.moves(&lone, draw, &mut moves);
                places.extend(moves.into_iter().map(|mv| {
                    let mut after = lone;
                    self.play(&mut after, draw, mv, &mut ());
                    after.place(pawn)
                }));
            }
            places
        };
        // A swap or a strike can put a pawn on any square of the track.
        let anywhere = self.cards.iter().any(|card| card.swap || card.strike);
        let starts = (TRACK[0].0..=TRACK[1].0)
            .map(Place)
            .filter(|_| anywhere)
            .chain([self.ring.start(seat)]);
        match dead_end(starts, self.spec.board.home(seat), onward)
            .map(|place| self.spec.board.name(place))
        {
            Some(place) => Err(RulesError::new(
                "deck",
                format!(
                    "a pawn on {place} could never get Home; the deck needs a card with `enter`, and short counts"
                ),
            )),
            None => Ok(()),
        }
    }
}

#[inline]
fn travel(state: &mut State, pawn: Pawn, to: Place, motion: Motion, events: &mut impl Events) {
    events.trip(pawn.seat(), state.place(pawn), to, motion);
    state.put(pawn, to);
}

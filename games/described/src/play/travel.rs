//! Making one leg, with all that it does to other pawns.

use raceboard_core::{Events, Kind, Motion, Place, Seat};

use super::{Pawns, State, slots};
use crate::Described;
use crate::compile::Way;
use crate::file::Hit;

/// What came of one leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) end: Place,
    pub(super) has_hit: bool,
}

impl Described {
    /// The first of some squares that is empty but for `movers`.
    fn first_empty<'a>(
        &self,
        state: &State,
        squares: impl Iterator<Item = &'a Place>,
        movers: Pawns,
    ) -> Option<Place> {
        squares.copied().find(|&place| {
            self.tables.layout.kind(place) == Kind::Square
                && !self.roster.is_goal[place.index()]
                && !self.tables.layout.is_pinned(place)
                && self.standing(state, place) & !movers == 0
        })
    }

    /// The rearmost empty square of a seat's route. Only a route with a Start can have none.
    fn rearmost_empty(&self, state: &State, seat: Seat, movers: Pawns) -> Place {
        let route = self.spec.board.route(seat);
        self.first_empty(state, route.iter(), movers)
            .unwrap_or(route[0])
    }

    /// Where a way meets other pawns, as the board now stands.
    #[inline]
    pub(super) fn landing_of(&self, state: &State, way: &Way, movers: Pawns) -> Place {
        if way.or_behind {
            self.at_or_behind(state, state.turn, way.end, movers)
        } else {
            way.lands
        }
    }

    #[cold]
    fn at_or_behind(&self, state: &State, seat: Seat, target: Place, movers: Pawns) -> Place {
        if self.tables.layout.kind(target) != Kind::Square {
            return target;
        }
        let behind = self
            .spec
            .board
            .route(seat)
            .iter()
            .rev()
            .skip_while(|&&place| place != target);
        let found = self
            .first_empty(state, behind, movers)
            .or(self.tables.layout.start(seat));
        found.unwrap_or_else(|| self.rearmost_empty(state, seat, movers))
    }

    /// Where a pawn of `seat` goes when it is hit `at` a place by one that came `from` another, and how.
    fn exile(&self, state: &State, seat: Seat, from: Place, at: Place) -> (Place, Motion) {
        let is_on_route = |place: &Place| self.spec.board.step(seat, *place).is_some();
        let swapped = [from, self.tables.layout.twins[from.index()]]
            .into_iter()
            .find(is_on_route);
        match (self.file.hit, swapped, self.tables.layout.start(seat)) {
            (Hit::Pin, ..) => (self.tables.layout.pins[at.index()], Motion::Pinned),
            (Hit::FirstSquare, ..) => (self.tables.layout.first_square(seat), Motion::Bumped),
            (Hit::Swap, Some(place), _) => (place, Motion::Swapped),
            (Hit::Start | Hit::Swap, _, Some(start)) => (start, Motion::Bumped),
            _ => (self.rearmost_empty(state, seat, 0), Motion::Bumped),
        }
    }

    /// Makes one leg.
    #[inline(always)]
    pub(super) fn travel<const EXTRAS: bool>(
        &self,
        state: &mut State,
        way: &Way,
        events: &mut impl Events,
    ) -> Arrival {
        let seat = state.turn;
        let movers = self.movers(state, seat, way.from);
        let lands = self.landing_of(state, way, movers);
        let end = if way.or_behind { lands } else { way.end };

        let mut motion = way.motion;
        // A pawn that a card has put on a square is there already.
        for _ in slots(movers).filter(|_| !EXTRAS || way.motion != Motion::Slide) {
            events.trip(
                seat,
                way.from,
                way.to,
                std::mem::replace(&mut motion, Motion::Slide),
            );
        }
        if let Some((_, earlier)) = way.hops.split_last() {
            self.report_hops(
                seat,
                way.to,
                earlier.iter().copied().chain([end]),
                movers,
                events,
            );
        }
        let victims = match EXTRAS {
            true => self.arrive(state, seat, way.from, lands, movers),
            false => self.meet(state, seat, lands, movers),
        };
        let victims = victims.unwrap_or(0);
        if EXTRAS && (way.sweeps || !way.swept.is_empty() || victims & self.roster.own(seat) != 0) {
            return self.sweep(state, way, end, victims, events);
        }
        self.carry(state, movers, way.from, end);
        if EXTRAS && let Some(partner) = self.partner_among(seat, victims) {
            self.send_partner_on(state, partner, events);
        } else if victims != 0 {
            self.strike(state, victims, way.from, events);
        }
        if EXTRAS && self.file.hit == Hit::Pin {
            self.release(state, way.from, events);
        }
        Arrival {
            end,
            has_hit: if EXTRAS {
                victims & self.roster.enemies(seat) != 0
            } else {
                victims != 0
            },
        }
    }

    /// Puts the `movers` of the seat to move on another place.
    #[inline(always)]
    fn carry(&self, state: &mut State, movers: Pawns, from: Place, to: Place) {
        if movers.is_power_of_two() {
            return self.relocate(state, state.turn, from, to);
        }
        for slot in slots(movers) {
            state.places[slot] = to.0;
        }
        state.places[self.roster.range(state.turn)].sort_unstable();
    }

    /// Ends a leg that may knock away pawns on several squares, or of its own colour. Some are `met` where it lands.
    fn sweep(
        &self,
        state: &mut State,
        way: &Way,
        end: Place,
        met: Pawns,
        events: &mut impl Events,
    ) -> Arrival {
        let seat = state.turn;
        let on = |squares: &[Place]| {
            squares
                .iter()
                .fold(0, |all, &square| all | self.standing(state, square))
        };
        let passed = if way.sweeps {
            self.exposed(state, on(&way.passed))
        } else {
            0
        };
        let victims = (met | passed | on(&way.swept)) & !self.movers(state, seat, way.from);
        self.strike(state, victims, way.from, events);
        // Pawns of their own colour may have gone, and so they may have other slots.
        let movers = self.movers(state, seat, way.from);
        self.carry(state, movers, way.from, end);
        Arrival {
            end,
            has_hit: victims & self.roster.enemies(seat) != 0,
        }
    }

    /// Frees the pawns that are pinned on a square, if none is left on top of them.
    pub(super) fn release(&self, state: &mut State, square: Place, events: &mut impl Events) {
        if !self.is_pinning(state, square) || state.on(square) != 0 {
            return;
        }
        let beneath = self.tables.layout.pins[square.index()];
        while let Some(slot) = slots(state.on(beneath)).next() {
            let owner = self.roster.owners[slot];
            events.trip(owner, beneath, square, Motion::Freed);
            self.relocate(state, owner, beneath, square);
        }
    }

    /// Puts a pawn that its partner has hit on the square for that, and so on for any that it hits there. If it
    /// cannot land, it goes to Start.
    #[cold]
    fn send_partner_on(&self, state: &mut State, slot: usize, events: &mut impl Events) {
        let (owner, at) = (self.roster.owners[slot], state.place(slot));
        let refuge = self.tables.thresholds.partners_go_to[owner.index()];
        let Ok(victims) = self.arrive(state, owner, at, refuge, 0) else {
            return self.strike(state, 1 << slot, at, events);
        };
        events.trip(owner, at, refuge, Motion::Bumped);
        self.relocate(state, owner, at, refuge);
        match self.partner_among(owner, victims) {
            Some(next) => self.send_partner_on(state, next, events),
            None => self.strike(state, victims, at, events),
        }
    }

    /// Sends away the `victims` of a pawn that came `from` a place.
    fn strike(&self, state: &mut State, victims: Pawns, from: Place, events: &mut impl Events) {
        // They go in order of play after the mover, so that no seat is favoured for the empty squares.
        for slot in self.in_order_of_play(state.turn, victims) {
            let owner = self.roster.owners[slot];
            let (refuge, motion) = self.exile(state, owner, from, state.place(slot));
            events.trip(owner, state.place(slot), refuge, motion);
            state.places[slot] = refuge.0;
            if let Some(barred) = self.counters.barred.clone().nth(owner.index()) {
                state.memory[barred] += 1;
            }
        }
        // Only now, since sorting gives the pawns other slots.
        for slot in slots(victims) {
            state.places[self.roster.range(self.roster.owners[slot])].sort_unstable();
        }
    }

    fn report_hops(
        &self,
        seat: Seat,
        mut at: Place,
        hops: impl Iterator<Item = Place>,
        movers: Pawns,
        events: &mut impl Events,
    ) {
        let progress = |place| self.spec.board.progress(seat, place);
        for next in hops {
            let motion = if progress(next) > progress(at) {
                Motion::Slide
            } else {
                Motion::SentBack
            };
            for _ in slots(movers) {
                events.trip(seat, at, next, motion);
            }
            at = next;
        }
    }
}

//! A pawn's arrival, and what becomes of those that it meets.

use raceboard_core::{Events, Kind, Motion, Place, Seat};

use super::{Pawns, State, slots};
use crate::Described;
use crate::compile::Way;
use crate::file::{Hit, Own, Safe};

/// What came of one leg.
#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub(super) end: Place,
    pub(super) has_hit: bool,
}

impl Described {
    /// The pawns that travel when a seat moves from a place.
    #[inline]
    pub(super) fn movers(&self, state: &State, seat: Seat, from: Place) -> Pawns {
        let there = state.on(from) & self.roster.own(seat);
        if self.file.own == Own::Join && self.layout.kind(from) == Kind::Square {
            there
        } else {
            there & there.wrapping_neg()
        }
    }

    /// The enemies that `movers` would hit on a place, or why they may not land.
    #[inline(always)]
    pub(crate) fn meet(
        &self,
        state: &State,
        seat: Seat,
        at: Place,
        movers: Pawns,
    ) -> Result<Pawns, &'static str> {
        let there = self.standing(state, at) & !movers & self.roster.company[at.index()];
        let team = self.roster.team(seat);
        if there & team != 0 && self.file.own == Own::Refuse {
            Err("own pawn there")
        } else if there & !team == 0 {
            Ok(0)
        } else {
            self.victims(state, there & !team)
        }
    }

    /// Those of the `enemies` on a square that a landing hits, or why it is refused.
    fn victims(&self, state: &State, mut enemies: Pawns) -> Result<Pawns, &'static str> {
        let mut victims = 0;
        while let Some(slot) = slots(enemies).next() {
            let theirs = enemies & self.roster.own(self.roster.owners[slot]);
            enemies &= !theirs;
            if self
                .file
                .block
                .stack
                .is_some_and(|stack| theirs.count_ones() >= stack.get().into())
            {
                return Err("a block stands there");
            }
            match (self.file.hit, self.shelter(state, slot, theirs)) {
                (Hit::None, _) => {}
                (Hit::Refuse, _) => return Err("an enemy stands there"),
                (_, Some(reason)) if self.file.safe == Safe::Refuse => return Err(reason),
                (_, Some(_)) => {}
                (_, None) => victims |= theirs,
            }
        }
        Ok(victims)
    }

    /// Why a pawn cannot be hit, if it cannot. `stack` is all of its colour on its square.
    #[inline]
    fn shelter(&self, state: &State, slot: usize, stack: Pawns) -> Option<&'static str> {
        let protect = self.file.protect;
        if self.specials.effects[state.place(slot).index()].safe {
            Some("the pawn there is safe")
        } else if protect
            .stack
            .is_some_and(|least| stack.count_ones() >= least.get().into())
        {
            Some("the pawns there protect each other")
        } else if protect
            .row
            .is_some_and(|least| self.row_through(state, slot) >= least.get().into())
        {
            Some("the pawn there is protected by its neighbour")
        } else {
            None
        }
    }

    /// How many squares in a row along its route a pawn's colour holds, its own among them.
    fn row_through(&self, state: &State, slot: usize) -> usize {
        let seat = self.roster.owners[slot];
        let step = self.spec.board.step(seat, state.place(slot)).unwrap_or(0);
        let (behind, ahead) = self.spec.board.route(seat).split_at(step);
        let is_held = |place: &&Place| {
            self.layout.kind(**place) == Kind::Square
                && self.standing(state, **place) & self.roster.own(seat) != 0
        };
        behind.iter().rev().take_while(is_held).count() + ahead.iter().take_while(is_held).count()
    }

    /// The first of some squares that is empty but for `movers`.
    fn first_empty<'a>(
        &self,
        state: &State,
        squares: impl Iterator<Item = &'a Place>,
        movers: Pawns,
    ) -> Option<Place> {
        squares.copied().find(|&place| {
            self.layout.kind(place) == Kind::Square
                && !self.roster.is_goal[place.index()]
                && self.standing(state, place) & !movers == 0
        })
    }

    /// The rearmost empty square of a seat's route. Only a route with a Start can have none.
    fn rearmost_empty(&self, state: &State, seat: Seat, movers: Pawns) -> Place {
        let route = self.spec.board.route(seat);
        self.first_empty(state, route.iter(), movers)
            .unwrap_or(route[0])
    }

    /// Where a way ends, as the board now stands.
    #[inline]
    pub(super) fn end_of(&self, state: &State, seat: Seat, way: &Way, movers: Pawns) -> Place {
        if way.or_behind {
            self.at_or_behind(state, seat, way.end, movers)
        } else {
            way.end
        }
    }

    #[cold]
    fn at_or_behind(&self, state: &State, seat: Seat, target: Place, movers: Pawns) -> Place {
        if self.layout.kind(target) != Kind::Square {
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
            .or(self.layout.start(seat));
        found.unwrap_or_else(|| self.rearmost_empty(state, seat, movers))
    }

    /// Where a pawn of `seat` goes when it is hit by one that came `from` a place, and how.
    fn exile(&self, state: &State, seat: Seat, from: Place) -> (Place, Motion) {
        let is_on_route = |place: &Place| self.spec.board.step(seat, *place).is_some();
        let swapped = [from, self.layout.twins[from.index()]]
            .into_iter()
            .find(is_on_route);
        match (self.file.hit, swapped, self.layout.start(seat)) {
            (Hit::Swap, Some(place), _) => (place, Motion::Swapped),
            (Hit::Start | Hit::Swap, _, Some(start)) => (start, Motion::Bumped),
            _ => (self.rearmost_empty(state, seat, 0), Motion::Bumped),
        }
    }

    /// Makes one leg.
    #[inline(always)]
    pub(super) fn travel(&self, state: &mut State, way: &Way, events: &mut impl Events) -> Arrival {
        let seat = state.turn;
        let movers = self.movers(state, seat, way.from);
        let end = self.end_of(state, seat, way, movers);
        let victims = self.meet(state, seat, end, movers).unwrap_or(0);

        let mut motion = way.motion;
        for _ in slots(movers) {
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
        if movers.is_power_of_two() {
            self.relocate(state, seat, way.from, end);
        } else {
            for slot in slots(movers) {
                state.places[slot] = end.0;
            }
            state.places[self.roster.range(seat)].sort_unstable();
        }
        if victims != 0 {
            self.strike(state, victims, way.from, events);
        }
        Arrival {
            end,
            has_hit: victims != 0,
        }
    }

    /// Sends away the `victims` of a pawn that came `from` a place.
    fn strike(&self, state: &mut State, victims: Pawns, from: Place, events: &mut impl Events) {
        // They go in order of play after the mover, so that no seat is favoured for the empty squares.
        let earlier = self.roster.own(state.turn) - 1;
        for slot in slots(victims & !earlier).chain(slots(victims & earlier)) {
            let owner = self.roster.owners[slot];
            let (refuge, motion) = self.exile(state, owner, from);
            events.trip(owner, state.place(slot), refuge, motion);
            state.places[slot] = refuge.0;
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

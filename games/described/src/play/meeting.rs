//! Whether a pawn may land where others stand, and which of them it hits.

use raceboard_core::{Kind, Place, Seat};

use super::{Pawns, State, slots};
use crate::Described;
use crate::file::{EntryHit, Hit, Own, Safe};

const OWN_PAWN: &str = "own pawn there";
const BLOCK: &str = "a block stands there";

impl Described {
    /// The pawns that travel when a seat moves from a place.
    #[inline]
    pub(super) fn movers(&self, state: &State, seat: Seat, from: Place) -> Pawns {
        let there = state.on(from) & self.roster.own(seat);
        if self.file.own == Own::Join && self.tables.layout.kind(from) == Kind::Square {
            there
        } else {
            there & there.wrapping_neg()
        }
    }

    /// The enemies that `movers` would hit `at` a place if they came `from` another, or why they may not land.
    #[inline(always)]
    pub(crate) fn arrive(
        &self,
        state: &State,
        seat: Seat,
        from: Place,
        at: Place,
        movers: Pawns,
    ) -> Result<Pawns, &'static str> {
        match self.features.has_crowd_rules {
            true => self.arrive_in_crowd(state, seat, from, at, movers),
            false => self.meet(state, seat, at, movers),
        }
    }

    fn arrive_in_crowd(
        &self,
        state: &State,
        seat: Seat,
        from: Place,
        at: Place,
        movers: Pawns,
    ) -> Result<Pawns, &'static str> {
        let layout = &self.tables.layout;
        if layout.kind(at) != Kind::Square {
            return Ok(0);
        }
        let there = self.standing(state, at) & !movers;
        let crowd = there | (state.on(layout.pins[at.index()]) & !movers);
        if crowd == 0 && movers.count_ones() <= 1 {
            return Ok(0);
        }
        let enemies = there & self.roster.prey(seat);
        let room = self.tables.specials.room[at.index()].into();
        let entry_hit = match layout.kind(from) {
            Kind::Start => self.file.enter.hits,
            _ => EntryHit::Usual,
        };

        let victims = match entry_hit {
            _ if self.bars(state, there) => return Err("the pawn there bars the way"),
            _ if there != enemies && self.file.own == Own::Refuse => return Err(OWN_PAWN),
            EntryHit::WhenFull if enemies != 0 && crowd.count_ones() >= room => self
                .in_order_of_play(seat, enemies)
                .next()
                .map_or(0, |slot| 1 << slot),
            _ if self.file.block.own && self.has_stack(there & !enemies) => {
                return Err(BLOCK);
            }
            _ => self.victims(state, enemies, entry_hit != EntryHit::Always)?,
        };
        if let Some(slot) = self.partner_among(seat, victims) {
            let owner = self.roster.owners[slot];
            let refuge = self.tables.thresholds.partners_go_to[owner.index()];
            if self.standing(state, refuge) & self.roster.own(owner) != 0 {
                return Err("the partner's pawn there has no room where it would go");
            }
        }
        let staying = if self.file.hit == Hit::Pin {
            crowd
        } else {
            crowd & !victims
        };
        if staying.count_ones() + movers.count_ones().max(1) > room {
            return Err("the square is full");
        }
        Ok(victims)
    }

    /// The slot of a partner's pawn among the `victims` of a seat, if such a pawn has a square to go to.
    #[inline]
    pub(super) fn partner_among(&self, seat: Seat, victims: Pawns) -> Option<usize> {
        let partners = victims & self.roster.team(seat) & !self.roster.own(seat);
        slots(partners)
            .next()
            .filter(|_| self.file.partners_go_to.is_some())
    }

    /// Whether any of some pawns bars the way where it stands.
    #[inline]
    pub(super) fn bars(&self, state: &State, pawns: Pawns) -> bool {
        slots(pawns).any(|slot| {
            self.tables
                .specials
                .on(self.roster.owners[slot], state.place(slot))
                .bars
        })
    }

    /// Those of some pawns that stand on no square that is safe for them.
    pub(super) fn exposed(&self, state: &State, pawns: Pawns) -> Pawns {
        let is_safe = |slot: usize| {
            self.tables
                .specials
                .on(self.roster.owners[slot], state.place(slot))
                .safe
        };
        slots(pawns)
            .filter(|&slot| !is_safe(slot))
            .map(|slot| 1 << slot)
            .sum()
    }

    /// The slots of some pawns, beginning with those of the seat that plays soonest from this one on.
    pub(super) fn in_order_of_play(
        &self,
        seat: Seat,
        pawns: Pawns,
    ) -> impl Iterator<Item = usize> + use<> {
        let earlier = (1 << self.roster.range(seat).start) - 1;
        slots(pawns & !earlier).chain(slots(pawns & earlier))
    }

    /// The same as [`arrive`](Self::arrive), for rules in which it does not matter where they come from or how many stay.
    #[inline(always)]
    pub(crate) fn meet(
        &self,
        state: &State,
        seat: Seat,
        at: Place,
        movers: Pawns,
    ) -> Result<Pawns, &'static str> {
        let there = self.standing(state, at) & !movers & self.roster.company[at.index()];
        let prey = self.roster.prey(seat);
        if there & !prey != 0 && self.file.own == Own::Refuse {
            Err(OWN_PAWN)
        } else if there & prey == 0 {
            Ok(0)
        } else {
            self.victims(state, there & prey, true)
        }
    }

    /// Those of the `enemies` on a square that a landing hits, or why it is refused.
    fn victims(
        &self,
        state: &State,
        mut enemies: Pawns,
        squares_shelter: bool,
    ) -> Result<Pawns, &'static str> {
        let mut victims = 0;
        while let Some(slot) = slots(enemies).next() {
            let theirs = enemies & self.roster.own(self.roster.owners[slot]);
            enemies &= !theirs;
            if self.file.block.is_stack(theirs.count_ones()) {
                return Err(BLOCK);
            }
            match (
                self.file.hit,
                self.shelter(state, slot, theirs, squares_shelter),
            ) {
                (Hit::Pin, _) if self.is_pinning(state, state.place(slot)) => {
                    return Err("an enemy pins a pawn there");
                }
                (Hit::None, _) => {}
                (Hit::Refuse, _) => return Err("an enemy stands there"),
                (_, Some(reason)) if self.file.safe == Safe::Refuse => return Err(reason),
                (_, Some(_)) => {}
                (_, None) => victims |= theirs,
            }
        }
        Ok(victims)
    }

    /// Whether a pawn is pinned on a square.
    #[inline]
    pub(super) fn is_pinning(&self, state: &State, square: Place) -> bool {
        let beneath = self.tables.layout.pins[square.index()];
        beneath > square && state.on(beneath) != 0
    }

    /// Why a pawn cannot be hit, if it cannot. `stack` is all of its colour on its square.
    #[inline]
    fn shelter(
        &self,
        state: &State,
        slot: usize,
        stack: Pawns,
        squares_shelter: bool,
    ) -> Option<&'static str> {
        let protect = self.file.protect;
        if squares_shelter
            && self
                .tables
                .specials
                .on(self.roster.owners[slot], state.place(slot))
                .safe
        {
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
        let line = &self.tables.layout.course(seat).lines[0];
        let step = self.spec.board.step(seat, state.place(slot)).unwrap_or(0);
        let (behind, ahead) = line.split_at(step.min(line.len()));
        let is_held = |place: &&Place| {
            self.tables.layout.kind(**place) == Kind::Square
                && self.standing(state, **place) & self.roster.own(seat) != 0
        };
        behind.iter().rev().take_while(is_held).count() + ahead.iter().take_while(is_held).count()
    }
}

//! Where the pawns stand.

use std::ops::Range;

use raceboard_core::{Impossible, Kind, MAX_SEATS, Memory, Place, Position, Seat, Spec, Team};
use wide::u8x32;

use crate::Described;
use crate::compile::Layout;
use crate::file::{EntryHit, GameFile, Hit, Own, Safe};

/// The most pawns of all seats together.
pub(crate) const SLOTS: usize = 32;
/// With a power of two of seats, a mask stands in for the check of bounds.
const SEATS: usize = MAX_SEATS.next_power_of_two();
/// The place of a slot that has no pawn.
const NOWHERE: u8 = u8::MAX;

/// A set of pawns, with a bit for each slot.
pub(crate) type Pawns = u32;

/// The slots of a set of pawns.
#[inline]
pub(crate) fn slots(mut pawns: Pawns) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let slot = (pawns != 0).then(|| pawns.trailing_zeros() as usize % SLOTS);
        pawns &= pawns.wrapping_sub(1);
        slot
    })
}

/// A position of a described game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Seat by seat, each one's in ascending order.
    pub(crate) places: [u8; SLOTS],
    pub(crate) memory: Memory,
    pub(crate) turn: Seat,
    pub(crate) winner: Option<Team>,
}

impl State {
    /// The pawns on a place, found by one comparison of all the slots.
    #[inline]
    pub(crate) fn on(&self, place: Place) -> Pawns {
        u8x32::from_array(self.places)
            .simd_eq(u8x32::splat(place.0))
            .to_bitmask()
    }

    /// One of a seat's `own` pawns for each place that it has any on. Alike pawns have alike moves.
    #[inline]
    pub(crate) fn first_on_each_place(&self, own: Pawns) -> Pawns {
        let repeats = u8x32::from_array(self.places)
            .simd_eq(self.before())
            .to_bitmask();
        own & !(repeats & own << 1)
    }

    /// For each slot, the place in the one before it.
    #[inline(always)]
    fn before(&self) -> u8x32 {
        u8x32::from_array(std::array::from_fn(|slot| {
            if slot == 0 { 0 } else { self.places[slot - 1] }
        }))
    }

    /// For each slot, the place in the one after it.
    #[inline(always)]
    fn after(&self) -> u8x32 {
        u8x32::from_array(std::array::from_fn(|slot| {
            self.places.get(slot + 1).copied().unwrap_or(0)
        }))
    }

    #[inline]
    pub(crate) fn place(&self, slot: usize) -> Place {
        Place(self.places[slot])
    }
}

/// A seat's slots, its first and its last, each as a byte of ones.
#[derive(Clone, Copy, Debug, Default)]
struct Lanes {
    own: u8x32,
    first: u8x32,
    last: u8x32,
}

impl Lanes {
    fn of(slots: Range<usize>) -> Self {
        let ones = |slots: Range<usize>| {
            u8x32::from_array(std::array::from_fn(|slot| {
                u8::MAX * u8::from(slots.contains(&slot))
            }))
        };
        Self {
            first: ones(slots.start..slots.start + 1),
            last: ones(slots.end - 1..slots.end),
            own: ones(slots),
        }
    }
}

/// Which slots are whose.
#[derive(Debug)]
pub(crate) struct Roster {
    pawns: usize,
    pub(crate) owners: Vec<Seat>,
    own: [Pawns; SEATS],
    team: [Pawns; SEATS],
    /// For each seat, the pawns that it hits by landing on them.
    prey: [Pawns; SEATS],
    /// The first slot of each seat.
    pub(super) firsts: Pawns,
    lanes: [Lanes; SEATS],
    /// For each place, whether it is on a square that several seats pass.
    pub(super) is_shared: [bool; 256],
    /// For each place, whether a pawn there has finished.
    pub(crate) is_goal: [bool; 256],
    /// For each place, the pawns that can be met there: all on a square, and none in a pool.
    pub(crate) company: [Pawns; 256],
}

impl Roster {
    pub(crate) fn of(spec: &Spec, file: &GameFile, layout: &Layout) -> Self {
        let owners = Vec::from_iter(spec.seats().flat_map(|seat| vec![seat; spec.pawns]));
        let mut roster = Self {
            pawns: spec.pawns,
            owners,
            own: [0; SEATS],
            team: [0; SEATS],
            prey: [0; SEATS],
            firsts: spec
                .seats()
                .map(|seat| 1 << (seat.index() * spec.pawns))
                .sum(),
            is_shared: [false; 256],
            lanes: std::array::from_fn(|seat| {
                Lanes::of(seat * spec.pawns..(seat + 1) * spec.pawns)
            }),
            is_goal: [false; 256],
            company: [0; 256],
        };
        for (place, _) in spec
            .board
            .sites()
            .filter(|(_, site)| site.kind == Kind::Square)
        {
            roster.company[place.index()] = Pawns::MAX;
            roster.is_shared[place.index()] = layout.is_shared(place);
        }
        for (slot, &owner) in roster.owners.iter().enumerate() {
            roster.own[owner.index()] |= 1 << slot;
            for partner in spec.members(spec.team(owner)) {
                roster.team[partner.index()] |= 1 << slot;
            }
        }
        for seat in spec.seats() {
            let spared = match file.own {
                Own::Hit => 0,
                _ if file.hit_partners => roster.own(seat),
                _ => roster.team(seat),
            };
            roster.prey[seat.index()] = (roster.enemies(seat) | roster.team(seat)) & !spared;
        }
        for place in spec.seats().flat_map(|seat| spec.board.goal(seat)) {
            roster.is_goal[place.index()] = true;
        }
        roster
    }

    #[inline]
    pub(crate) fn range(&self, seat: Seat) -> Range<usize> {
        seat.index() * self.pawns..(seat.index() + 1) * self.pawns
    }

    #[inline]
    pub(crate) fn own(&self, seat: Seat) -> Pawns {
        self.own[seat.index() % SEATS]
    }

    /// The pawns of all other teams.
    #[inline]
    pub(crate) fn enemies(&self, seat: Seat) -> Pawns {
        Pawns::MAX >> (SLOTS - self.owners.len()) & !self.team(seat)
    }

    /// The pawns that a seat hits by landing on them: its enemies, and in some rules more.
    #[inline]
    pub(super) fn prey(&self, seat: Seat) -> Pawns {
        self.prey[seat.index() % SEATS]
    }

    /// A seat's pawns and its partner's.
    #[inline]
    pub(crate) fn team(&self, seat: Seat) -> Pawns {
        self.team[seat.index() % SEATS]
    }
}

impl Described {
    /// Moves one of a seat's pawns, and keeps them in order. Every slot is worked out at once, since a loop
    /// would end where the processor cannot predict.
    #[inline(always)]
    pub(crate) fn relocate(&self, state: &mut State, seat: Seat, from: Place, to: Place) {
        let lanes = &self.roster.lanes[seat.index() % SEATS];
        let here = u8x32::from_array(state.places);
        let is_behind = |places: u8x32| !places.max(u8x32::splat(from.0)).simd_eq(places);
        let before = state.before();
        // With the pawn taken out, these would stand in each slot and in the one before it.
        let upper = is_behind(here).select(here, state.after() | lanes.last);
        let lower = is_behind(before).select(before, here) & !lanes.first;
        let inserted = lower.max(upper.min(u8x32::splat(to.0)));
        state.places = lanes.own.select(inserted, here).to_array();
    }

    /// The pawns on a square, on either visit to it.
    #[inline]
    pub(crate) fn standing(&self, state: &State, place: Place) -> Pawns {
        let twin = self.tables.layout.twins[place.index()];
        state.on(place) | if twin == place { 0 } else { state.on(twin) }
    }

    /// The seat's team, if all its pawns have finished.
    #[inline]
    pub(crate) fn victory(&self, state: &State, seat: Seat) -> Option<Team> {
        let has_finished = |slot| self.roster.is_goal[state.place(slot).index()];
        slots(self.roster.team(seat))
            .all(has_finished)
            .then(|| self.spec.team(seat))
    }

    pub(crate) fn state_of(&self, position: &Position) -> State {
        let mut state = State {
            places: [NOWHERE; SLOTS],
            memory: position.memory,
            turn: position.turn,
            winner: None,
        };
        for seat in self.spec.seats() {
            for (slot, place) in self.roster.range(seat).zip(position.pawns(seat)) {
                state.places[slot] = place.0;
            }
        }
        state.winner = self
            .spec
            .seats()
            .find_map(|seat| self.victory(&state, seat));
        state
    }

    /// Refuses counters that the pawns give the lie to.
    pub(crate) fn check_counters(&self, state: &State) -> Result<(), Impossible> {
        if self.held(state) > self.file.hold.most.get() {
            return Err(Impossible("more throws are held than the rules allow"));
        }
        for (turn, counter) in self.spec.seats().zip(self.counters.barred.clone()) {
            if self.waiting(&State { turn, ..*state }).count_ones() < state.memory[counter].into() {
                return Err(Impossible(
                    "more hit pawns must enter than there are in Start",
                ));
            }
        }
        Ok(())
    }

    /// Refuses company that the rules never bring about. A swap or a hit to the first square can leave a pawn in any.
    pub(crate) fn check_company(&self, state: &State) -> Result<(), Impossible> {
        let layout = &self.tables.layout;
        if !(self.file.has_stacks() || self.file.hit == Hit::Pin)
            || matches!(self.file.hit, Hit::Swap | Hit::FirstSquare)
        {
            return Ok(());
        }
        for (slot, &seat) in self.roster.owners.iter().enumerate() {
            let place = state.place(slot);
            if layout.kind(place) != Kind::Square {
                continue;
            }
            let others = self.standing(state, place) & !(1 << slot);
            let enemies = self.roster.prey(seat);
            let is_safe = |seat| {
                [place, layout.twins[place.index()]]
                    .iter()
                    .any(|&at| self.tables.specials.on(seat, at).safe)
            };
            let may_shelter = || self.file.protect.exists() || self.spec.seats().any(is_safe);
            let may_mix = || {
                self.file.hit == Hit::None
                    || self.file.enter.hits == EntryHit::WhenFull
                    || (self.file.safe == Safe::Share && may_shelter())
            };
            if others & !enemies != 0 && self.file.own == Own::Refuse {
                return Err(Impossible(
                    "two pawns of one side stand on one square, which `own` refuses",
                ));
            }
            if others & enemies != 0 && !may_mix() {
                return Err(Impossible(
                    "enemies stand together on a square that they cannot share",
                ));
            }
            if layout.is_pinned(place) && state.on(layout.pins[place.index()]) & enemies == 0 {
                return Err(Impossible("a pawn is pinned with no enemy on top of it"));
            }
        }
        Ok(())
    }
}

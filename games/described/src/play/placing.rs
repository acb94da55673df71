//! Moves that put a pawn on a square without counting: swaps, and strikes.

use raceboard_core::{Events, Kind, Motion, Place};

use super::turn::Gains;
use super::{Move, Pawns, State, slots};
use crate::Described;
use crate::compile::Way;
use crate::file::Whose;

/// What such a move begins with, since no way has this number.
const MARK: u16 = u16::MAX;

/// A swap or a strike.
#[derive(Clone, Copy, Debug)]
pub(super) struct Placing {
    pub(super) from: Place,
    /// The way that begins where the pawn is put.
    pub(super) way: u16,
    pub(super) is_swap: bool,
}

impl From<Placing> for Move {
    #[inline]
    fn from(Placing { from, way, is_swap }: Placing) -> Self {
        let mut mv = Self::default();
        mv.0[..4].copy_from_slice(&[MARK, way, from.0.into(), is_swap.into()]);
        mv
    }
}

impl Move {
    #[inline]
    pub(super) fn placing(&self) -> Option<Placing> {
        (self.0[0] == MARK).then(|| Placing {
            way: self.0[1],
            from: Place(self.0[2] as u8),
            is_swap: self.0[3] != 0,
        })
    }
}

impl Described {
    /// The pawns that stand alone on a shared square, and do not bar the way.
    pub(super) fn swappable(&self, state: &State) -> Pawns {
        let is_free = |&slot: &usize| {
            let place = state.place(slot);
            self.roster.is_shared[place.index()]
                && self.standing(state, place).is_power_of_two()
                && !self
                    .tables
                    .specials
                    .on(self.roster.owners[slot], place)
                    .bars
        };
        (0..self.roster.owners.len())
            .filter(is_free)
            .map(|slot| 1 << slot)
            .sum()
    }

    pub(super) fn add_swaps(&self, state: &State, whose: Whose, out: &mut Vec<Move>) {
        let (owners, swappable) = (&self.roster.owners, self.swappable(state));
        let is_safe = |slot: usize| {
            self.tables
                .specials
                .on(owners[slot], state.place(slot))
                .safe
        };
        let is_movable = |&slot: &usize| {
            self.is_in_crew(state, owners[slot]) || (whose == Whose::Any && !is_safe(slot))
        };
        for slot in slots(swappable).filter(is_movable) {
            let (seat, from) = (owners[slot], state.place(slot));
            for other in slots(swappable & !self.roster.own(seat)).filter(|&other| !is_safe(other))
            {
                let there_and_back = self
                    .ways
                    .placing(seat, state.place(other))
                    .zip(self.ways.placing(owners[other], from));
                out.extend(there_and_back.map(|(way, _)| {
                    Move::from(Placing {
                        from,
                        way,
                        is_swap: true,
                    })
                }));
            }
        }
    }

    pub(super) fn add_strikes(&self, state: &State, from_anywhere: bool, out: &mut Vec<Move>) {
        let all = Pawns::MAX >> (super::SLOTS - self.roster.owners.len());
        for seat in self
            .spec
            .seats()
            .filter(|&seat| self.is_in_crew(state, seat))
        {
            let own = self.roster.own(seat);
            let can_leap = |&from: &Place| {
                self.tables.layout.kind(from) == Kind::Start
                    || (from_anywhere && self.roster.is_shared[from.index()])
            };
            for from in slots(state.first_on_each_place(own))
                .map(|slot| state.place(slot))
                .filter(can_leap)
            {
                let movers = self.movers(state, seat, from);
                for target in slots(all & !own) {
                    let at = state.place(target);
                    let there = self.standing(state, at);
                    // Of several on one square, the first stands for all.
                    let is_first =
                        slots(there & !own).next() == Some(target) && there & movers == 0;
                    let hits = || {
                        self.arrive(state, seat, from, at, movers)
                            .is_ok_and(|victims| victims & !own != 0)
                    };
                    let way = self.ways.placing(seat, at).filter(|_| is_first && hits());
                    out.extend(way.map(|way| {
                        Move::from(Placing {
                            from,
                            way,
                            is_swap: false,
                        })
                    }));
                }
            }
        }
    }

    /// Makes a swap or a strike.
    #[inline(never)]
    pub(super) fn place(
        &self,
        state: &mut State,
        placing: Placing,
        gains: &mut Gains,
        events: &mut impl Events,
    ) {
        let (from, way) = (placing.from, self.ways.get(placing.way));
        let mover = std::mem::replace(&mut state.turn, way.seat);
        let other = slots(self.standing(state, way.to))
            .next()
            .filter(|_| placing.is_swap);
        let other = other.map(|slot| (self.roster.owners[slot], state.place(slot)));
        if let Some((owner, at)) = other
            && let Some(back) = self
                .ways
                .placing(owner, from)
                .map(|number| self.ways.get(number))
        {
            events.trip(way.seat, from, way.to, Motion::Swap);
            events.trip(owner, at, back.to, Motion::Swapped);
            self.relocate(state, way.seat, from, way.to);
            self.relocate(state, owner, at, back.to);
            self.ride(state, way, gains, events);
            self.ride(state, back, &mut Gains::default(), events);
        } else {
            let leap = Way {
                from,
                end: way.to,
                lands: way.to,
                motion: Motion::Leap,
                ..way.without_hops()
            };
            self.make_leg::<true>(state, &leap, gains, events);
            self.ride(state, way, gains, events);
        }
        state.turn = mover;
    }

    /// Sends on a pawn that has been put on a square, if that square does so and the pawn can go.
    fn ride(&self, state: &mut State, way: &Way, gains: &mut Gains, events: &mut impl Events) {
        let seat = way.seat;
        let movers = self.movers(state, seat, way.to);
        let lands = self.landing_of(
            &State {
                turn: seat,
                ..*state
            },
            way,
            movers,
        );
        if way.hops.is_empty() {
            gains.add(way.again, way.lose_turns);
        } else if movers != 0 && self.arrive(state, seat, way.to, lands, movers).is_ok() {
            self.make_leg::<true>(state, way, gains, events);
        }
    }
}

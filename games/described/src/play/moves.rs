//! Listing the legal moves.

use std::collections::HashSet;
use std::hash::Hash;
use std::ops::Range;

use raceboard_core::{Draw, Place};

use super::{State, slots};
use crate::Described;
use crate::compile::{Exits, Way};
use crate::file::Stuck;

/// A move of a described game: its legs in order, or none for a pass.
// Four numbers in the table of ways, the first leg's lowest: one for the throw, and one for each that can be
// held. As one integer it stays in a register.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Move(u64);

impl Move {
    /// How many bits its legs take up. No way has the number 0.
    #[inline]
    fn width(self) -> u32 {
        (u64::BITS - self.0.leading_zeros()).next_multiple_of(u16::BITS)
    }

    #[inline]
    fn then(self, way: u16) -> Self {
        Self(self.0 | u64::from(way) << self.width())
    }

    /// The leg that it has after those of a `shorter` move.
    fn after(self, shorter: Self) -> u16 {
        (self.0 >> shorter.width()) as u16
    }

    #[inline]
    pub(super) fn is_pass(self) -> bool {
        self.0 == 0
    }
}

impl Described {
    #[inline]
    pub(super) fn legs(&self, Move(mut rest): Move) -> impl Iterator<Item = &Way> {
        std::iter::from_fn(move || {
            let way = (rest != 0).then(|| self.ways.get(rest as u16));
            rest >>= u16::BITS;
            way
        })
    }

    /// Appends every move. Where there are held throws, only the first of those with the same `key` is kept.
    #[inline]
    pub(crate) fn list<K: Hash + Eq>(
        &self,
        state: &State,
        draw: Draw,
        out: &mut Vec<Move>,
        key: impl Fn(Move) -> K,
    ) {
        let before = out.len();
        if self.interruption(state, draw).is_some() {
            return out.push(Move::default());
        }
        if self.held(state) == 0 {
            self.add_legs(state, draw, Move::default(), out);
        } else {
            self.add_sequences(state, draw, out, key);
        }
        if out.len() == before || self.file.may_pass {
            out.push(Move::default());
        }
    }

    /// The held throws, and then the one that has just been made.
    pub(crate) fn throws_in_hand(&self, state: &State, draw: Draw) -> Vec<Draw> {
        let copies = |&(draw, counter): &(Draw, usize)| vec![draw; state.memory[counter].into()];
        let held = self.counters.held.iter().flat_map(copies);
        held.chain([draw]).collect()
    }

    /// Appends each way to spend a draw together with the held throws.
    #[inline(never)]
    fn add_sequences<K: Hash + Eq>(
        &self,
        state: &State,
        draw: Draw,
        out: &mut Vec<Move>,
        key: impl Fn(Move) -> K,
    ) {
        let mut all = Vec::new();
        let mut seen = HashSet::new();
        self.spend(
            state,
            &self.throws_in_hand(state, draw),
            Move::default(),
            &mut all,
        );
        out.extend(
            all.into_iter()
                .filter(|&mv| !mv.is_pass() && seen.insert(key(mv))),
        );
    }

    /// What a move's notation is made from.
    pub(crate) fn ends(&self, mv: Move) -> Vec<(Place, Place)> {
        self.legs(mv).map(|way| (way.from, way.to)).collect()
    }

    /// Appends each way to go on from a move `so_far`, until no throw that is left can be used.
    fn spend(&self, state: &State, throws: &[Draw], so_far: Move, out: &mut Vec<Move>) {
        let before = out.len();
        for (index, &draw) in throws.iter().enumerate() {
            if state.winner.is_some() || throws[..index].contains(&draw) {
                continue;
            }
            if throws.len() == 1 {
                self.add_legs(state, draw, so_far, out);
                continue;
            }
            let rest = [&throws[..index], &throws[index + 1..]].concat();
            let mut longer = Vec::new();
            self.add_legs(state, draw, so_far, &mut longer);
            for mv in longer {
                let mut after = *state;
                self.travel(&mut after, self.ways.get(mv.after(so_far)), &mut ());
                after.winner = self.victory(&after, state.turn);
                self.spend(&after, &rest, mv, out);
            }
        }
        if out.len() == before {
            out.push(so_far);
        }
    }

    /// Appends a move `so_far` once for each leg that a draw allows.
    #[inline(always)]
    fn add_legs(&self, state: &State, draw: Draw, so_far: Move, out: &mut Vec<Move>) {
        let before = out.len();
        self.add_open(state, draw, |exits| exits.usual.clone(), so_far, out);
        if out.len() == before && self.file.stuck == Stuck::Back {
            self.add_open(state, draw, |exits| exits.retreats.clone(), so_far, out);
        }
        if self.file.enter.clear || self.file.enter.forced {
            let origin = |mv: &Move| self.ways.get(mv.after(so_far)).from;
            let mut duties = self.duties(state).into_iter().flatten();
            if let Some(duty) =
                duties.find(|&from| out[before..].iter().any(|mv| origin(mv) == from))
            {
                out.extract_if(before.., |mv| origin(mv) != duty)
                    .for_each(drop);
            }
        }
    }

    #[inline(always)]
    fn add_open(
        &self,
        state: &State,
        draw: Draw,
        which: impl Fn(&Exits) -> Range<u16>,
        so_far: Move,
        out: &mut Vec<Move>,
    ) {
        let exits = self.ways.exits(state.turn, draw);
        for slot in slots(state.first_on_each_place(self.roster.own(state.turn))) {
            for number in which(&exits[state.place(slot).index()]) {
                if self.is_open(state, self.ways.get(number)) {
                    out.push(so_far.then(number));
                }
            }
        }
    }

    /// The places that a pawn must be moved from if it can be, the more pressing first: the entry square, and Start.
    pub(super) fn duties(&self, state: &State) -> [Option<Place>; 2] {
        let seat = state.turn;
        let start = self
            .layout
            .start(seat)
            .filter(|&start| state.on(start) & self.roster.own(seat) != 0);
        let entry = start.map(|_| self.entering.squares[seat.index()]);
        [
            entry.filter(|_| self.file.enter.clear),
            start.filter(|_| self.file.enter.forced),
        ]
    }
}

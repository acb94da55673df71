//! Listing the legal moves.

use std::ops::Range;

use foldhash::HashSet;
use raceboard_core::{Draw, Place, Seat};
use tinyvec::ArrayVec;

use super::node::Counts;
use super::sequences::Search;
use super::{Pawns, State, slots};
use crate::Described;
use crate::compile::{Count, Exits, MOST_LEGS, Way};
use crate::file::{Partners, Stuck};

/// The most orders of legs, whole or begun, that are listed for a person.
const MOST_ORDERS: usize = 60_000;

/// A move of a described game: its legs in order, or none for a pass.
// Numbers in the table of ways, and then zeros; or else a `Placing`.
#[derive(Clone, Copy, Debug, Default, Eq)]
pub struct Move(pub(super) [u16; MOST_LEGS]);

impl PartialEq for Move {
    /// Most moves have one leg, and the search compares them often.
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.0[..2] == other.0[..2] && (self.0[1] == 0 || self.0 == other.0)
    }
}

impl Move {
    /// The move of up to eight legs, packed with the first lowest. So they stay in registers until they are stored.
    #[inline(always)]
    pub(super) fn packed(legs: u128) -> Self {
        let leg = |index: usize| legs.checked_shr(u16::BITS * index as u32).unwrap_or(0) as u16;
        Self(std::array::from_fn(leg))
    }

    #[inline]
    pub(super) fn is_pass(&self) -> bool {
        self.0[0] == 0
    }
}

/// Whose pawn a leg moves, from where and to where.
type Ends = (Seat, Place, Place);

impl Described {
    #[inline]
    pub(super) fn legs<'a>(&'a self, mv: &'a Move) -> impl Iterator<Item = &'a Way> {
        let numbers = mv.0.iter().take_while(|&&number| number != 0);
        numbers.map(|&number| self.ways.get(number))
    }

    /// What a move's notation shows: the colour and the ends of each leg, and whether it is a swap.
    pub(super) fn ends(&self, mv: &Move) -> (ArrayVec<[Ends; MOST_LEGS]>, bool) {
        let leg = |way: &Way, from| (way.seat, from, way.to);
        match mv.placing() {
            Some(placing) => (
                ArrayVec::from_iter([leg(self.ways.get(placing.way), placing.from)]),
                placing.is_swap,
            ),
            None => (self.legs(mv).map(|way| leg(way, way.from)).collect(), false),
        }
    }

    /// Appends what `sequences` does where a draw may have several legs or a card acts, and every move otherwise.
    #[inline(always)]
    fn list(
        &self,
        state: &State,
        draw: Draw,
        out: &mut Vec<Move>,
        sequences: impl FnOnce(&mut Vec<Move>),
    ) {
        let before = out.len();
        if self.interruption(state, draw).is_some() {
            return out.push(Move::default());
        }
        if self.features.is_plain && self.held(state) == 0 {
            self.each_own_leg(state, Count(draw.0), |way| {
                out.push(Move::packed(way.into()))
            });
        } else {
            sequences(out);
            // A card says for itself whether it allows a pass.
            if !self.deck.cards.is_empty() {
                return;
            }
        }
        if out.len() == before || self.file.may_pass {
            out.push(Move::default());
        }
    }

    /// Appends a move for every result, and perhaps more than one.
    #[inline]
    pub(crate) fn list_quickly(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list(state, draw, out, |out| self.add_quickly(state, draw, out));
    }

    #[inline(never)]
    fn add_quickly(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        if !self.deck.cards.is_empty() {
            self.add_card(state, draw, false, out);
        } else if !self.run(state, draw, out) {
            out.extend(Search::results(self, state, draw));
        }
    }

    /// Appends one move for each result.
    #[inline]
    pub(crate) fn list_results(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list(state, draw, out, |out| {
            let mut all = Vec::new();
            let mut seen = HashSet::default();
            self.add_quickly(state, draw, &mut all);
            out.extend(all.into_iter().filter(|mv| {
                let mut after = *state;
                self.make(&mut after, draw, mv, &mut ());
                // A pass is listed even where a move leaves the board as it was.
                seen.insert((after, mv.is_pass()))
            }));
        });
    }

    /// Appends each way to write a move. Where those are too many, only its first legs come in every order.
    pub(crate) fn list_orders(&self, state: &State, draw: Draw, out: &mut Vec<Move>) {
        self.list(state, draw, out, |out| {
            let within = |free| Search::orders(self, state, draw, free, MOST_ORDERS);
            let mut all = Vec::new();
            if self.deck.cards.is_empty() {
                let found = [MOST_LEGS, 4, 3, 2, 1].into_iter().find_map(within);
                all = found.unwrap_or_else(|| Search::results(self, state, draw));
            } else {
                self.add_card(state, draw, true, &mut all);
            }
            let mut seen = HashSet::default();
            out.extend(all.into_iter().filter(|mv| seen.insert(self.ends(mv))));
        });
    }

    /// Whether the seat to move has no pawn in Start.
    #[inline]
    pub(super) fn is_all_in(&self, state: &State) -> bool {
        self.waiting(state) == 0
    }

    /// Its pawns in Start.
    #[inline]
    pub(super) fn waiting(&self, state: &State) -> Pawns {
        let start = self.tables.layout.start(state.turn);
        start.map_or(0, |start| state.on(start) & self.roster.own(state.turn))
    }

    /// The counts of the held throws, and then those of the one that has just been made.
    pub(crate) fn counts_in_hand(&self, state: &State, draw: Draw) -> Counts {
        let copies = |&(draw, counter): &(Draw, usize)| {
            std::iter::repeat_n(draw, state.memory[counter].into())
        };
        let draws = self.counters.held.iter().flat_map(copies).chain([draw]);
        let is_all_in = self.is_all_in(state);
        let counts = draws.flat_map(|draw| self.tables.counts.of_draw(draw, is_all_in));
        counts.copied().collect()
    }

    /// Visits the number of each way that a count allows.
    #[inline(always)]
    pub(super) fn each_leg(&self, state: &State, count: Count, mut visit: impl FnMut(u16)) {
        let crew = match self.file.partners {
            Partners::Never => self.roster.own(state.turn),
            Partners::Always => self.roster.team(state.turn),
            Partners::Finished => self
                .first_unfinished(state)
                .map_or(0, |seat| self.roster.own(seat)),
        };
        for slot in slots(crew & self.roster.firsts) {
            let turn = self.roster.owners[slot];
            self.each_own_leg(&State { turn, ..*state }, count, &mut visit);
        }
    }

    /// The same for the mover's own pawns alone.
    #[inline(always)]
    pub(super) fn each_own_leg(&self, state: &State, count: Count, mut visit: impl FnMut(u16)) {
        let has_any = self.each_due(state, count, |exits| exits.usual.clone(), &mut visit);
        if !has_any && self.file.stuck == Stuck::Back {
            self.each_due(state, count, |exits| exits.retreats.clone(), &mut visit);
        }
    }

    /// The same for some of its ways: those of the pawn that must move, if one must. It says whether there are any.
    #[inline(always)]
    fn each_due(
        &self,
        state: &State,
        count: Count,
        which: impl Fn(&Exits) -> Range<u16>,
        visit: &mut impl FnMut(u16),
    ) -> bool {
        let exits = self.ways.exits(state.turn, count);
        let mut pawns = state.first_on_each_place(self.roster.own(state.turn));
        if self.file.enter.clear || self.file.enter.forced {
            let can_leave = |&from: &Place| {
                state.on(from) & pawns != 0
                    && which(&exits[from.index()])
                        .any(|way| self.is_open(state, self.ways.get(way)))
            };
            let duty = self.duties(state).into_iter().flatten().find(can_leave);
            pawns &= duty.map_or(Pawns::MAX, |from| state.on(from));
        }
        let mut has_any = false;
        for slot in slots(pawns) {
            for number in which(&exits[state.place(slot).index()]) {
                if self.is_open(state, self.ways.get(number)) {
                    has_any = true;
                    visit(number);
                }
            }
        }
        has_any
    }

    /// The places that a pawn must be moved from if it can be, the more pressing first: the entry square, and Start.
    pub(super) fn duties(&self, state: &State) -> [Option<Place>; 2] {
        let seat = state.turn;
        let start = self
            .tables
            .layout
            .start(seat)
            .filter(|_| !self.is_all_in(state));
        let entry = start.map(|_| self.tables.entering.squares[seat.index()]);
        [
            entry.filter(|_| self.file.enter.clear),
            start.filter(|_| self.file.enter.forced),
        ]
    }
}

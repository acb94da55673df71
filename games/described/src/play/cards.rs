//! Listing the moves of a card that acts.

use foldhash::HashSet;
use raceboard_core::{Counts, Draw, Place, Seat};
use tinyvec::ArrayVec;

use super::turn::Gains;
use super::{Move, State, slots};
use crate::Described;
use crate::compile::{Act, Count, MOST_LEGS};
use crate::file::Whose;

/// The ways in which a count is being shared among pawns.
struct Sharing<'a> {
    game: &'a Described,
    whose: Whose,
    /// Whether legs that have nothing to do with each other are wanted in both orders.
    every_order: bool,
    so_far: Move,
    /// Where each pawn that has had its share stands.
    moved: ArrayVec<[(Seat, Place); MOST_LEGS]>,
    out: &'a mut Vec<Move>,
}

impl Sharing<'_> {
    /// Tries a count with each pawn that has not moved yet. Unless it `is_last`, `go_on` is given the state after it.
    #[inline]
    fn each_leg(
        &mut self,
        state: &State,
        count: Count,
        is_last: bool,
        mut go_on: impl FnMut(&mut Self, &State),
    ) {
        let (game, depth) = (self.game, self.moved.len());
        game.each_leg_of(state, self.whose, count, |number| {
            let way = game.ways.get(number);
            let there = state.on(way.from) & game.roster.own(way.seat);
            let moved = self
                .moved
                .iter()
                .filter(|&&pawn| pawn == (way.seat, way.from));
            if there.count_ones() as usize <= moved.count() || self.is_needless(number) {
                return;
            }
            self.so_far.0[depth] = number;
            if is_last {
                self.out.push(self.so_far);
            } else {
                let mut after = *state;
                let (end, _) =
                    game.make_leg::<true>(&mut after, way, &mut Gains::default(), &mut ());
                self.moved.push((way.seat, end));
                if after.winner.is_none() {
                    go_on(self, &after);
                }
                self.moved.pop();
            }
            self.so_far.0[depth] = 0;
        });
    }

    /// Whether a leg gives what it would before the last one, which is the order that is listed.
    #[inline]
    fn is_needless(&self, number: u16) -> bool {
        let Some(last) = self
            .moved
            .len()
            .checked_sub(1)
            .filter(|_| !self.every_order)
        else {
            return false;
        };
        let (game, before) = (self.game, self.so_far.0[last]);
        let [first, second] = [before, number].map(|number| game.ways.get(number));
        let may_finish =
            game.roster.is_goal[first.end.index()] || game.roster.is_goal[second.end.index()];
        second.from < first.from && !may_finish && game.deck.are_apart(before, number)
    }

    /// Shares the steps that are `left` among at most so many `pawns`. No share is all that there was.
    fn split(&mut self, state: &State, shares: &[Count], left: usize, pawns: u8) {
        let least = if pawns == 1 { left } else { 1 };
        for steps in least..=left.min(shares.len()) {
            let go_on = |sharing: &mut Self, after: &State| {
                sharing.split(after, shares, left - steps, pawns - 1)
            };
            self.each_leg(state, shares[steps - 1], steps == left, go_on);
        }
    }

    /// Gives one pawn a share of the `first` kind, and another the rest of the `second`.
    fn split_in_two(&mut self, state: &State, first: &[Count], second: &[Count]) {
        for (&share, &rest) in first.iter().zip(second.iter().rev()) {
            self.each_leg(state, share, false, |sharing, after| {
                sharing.each_leg(after, rest, true, |_, _| {})
            });
        }
    }
}

impl Described {
    /// Appends a card's moves, with a pass unless one of them must be made. Without `every_order`, a shared count
    /// whose order makes no difference may be listed once.
    #[inline(never)]
    pub(super) fn add_card(
        &self,
        state: &State,
        card: Draw,
        every_order: bool,
        out: &mut Vec<Move>,
    ) {
        let offers = &self.deck.cards[card.index()];
        let first = out.len();
        let mut is_forced = false;
        for offer in &offers.all {
            let (whose, before) = (offer.whose, out.len());
            let mut sharing = Sharing {
                game: self,
                whose,
                every_order: every_order || !self.features.legs_commute,
                so_far: Move::default(),
                moved: ArrayVec::new(),
                out,
            };
            match &offer.act {
                &Act::Whole(count) => self.each_leg_of(state, whose, count, |way| {
                    out.push(Move::packed(way.into()))
                }),
                Act::Split { shares, pawns } => {
                    sharing.split(state, shares, shares.len() + 1, *pawns)
                }
                Act::SplitBack { forward, backward } => {
                    sharing.every_order = true;
                    sharing.split_in_two(state, forward, backward);
                    sharing.split_in_two(state, backward, forward);
                }
                Act::Swap => self.add_swaps(state, whose, out),
                &Act::Strike { from_anywhere } => self.add_strikes(state, from_anywhere, out),
            }
            is_forced |= out.len() > before && !offer.is_optional;
        }
        if offers.may_repeat {
            let mut written = HashSet::default();
            out.extract_if(first.., |mv| !written.insert(self.ends(mv)))
                .for_each(drop);
        }
        if !is_forced || self.file.may_pass {
            out.push(Move::default());
        }
    }

    /// Visits each way that a count allows, for the pawns that a card may move.
    #[inline]
    fn each_leg_of(&self, state: &State, whose: Whose, count: Count, mut visit: impl FnMut(u16)) {
        self.each_leg(state, count, &mut visit);
        if whose == Whose::Own {
            return;
        }
        for turn in self
            .spec
            .seats()
            .filter(|&seat| !self.is_in_crew(state, seat))
        {
            let (as_owner, exits) = (State { turn, ..*state }, self.ways.exits(turn, count));
            let is_shared = |place: Place| self.roster.is_shared[place.index()];
            let pawns = slots(state.first_on_each_place(self.roster.own(turn)));
            let is_free =
                |&from: &Place| is_shared(from) && !self.tables.specials.on(turn, from).bars;
            for from in pawns.map(|slot| state.place(slot)).filter(is_free) {
                for number in exits[from.index()].usual.clone() {
                    let way = self.ways.get(number);
                    if is_shared(way.to) && self.check_course(&as_owner, way).is_ok() {
                        visit(number);
                    }
                }
            }
        }
    }

    /// How a card is spent. Only one that does nothing but share a count has something left between its legs.
    pub(crate) fn spending(&self, card: Draw) -> Counts {
        match &self.deck.cards[card.index()].all[..] {
            [whole, split]
                if let (Act::Whole(count), Act::Split { .. }) = (&whole.act, &split.act) =>
            {
                Counts::Shared(self.tables.counts.steps(*count))
            }
            _ => Counts::Whole,
        }
    }
}

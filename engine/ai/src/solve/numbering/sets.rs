//! A numbering by the sum of all pawns' steps, the greatest first.
//!
//! A *set* is the steps that the pawns stand on, whoever owns them. All its [colourings](Colourings) have one run of
//! numbers. The sets of one sum are ordered by their pawns on each step, from Home backward.

use std::ops::{Range, RangeInclusive};
use std::sync::OnceLock;

use raceboard_core::{Place, Position, Seat, Spec};

use super::census::{Census, MOST_OF_A_SEAT, Ways, coloured};
use super::colourings::{Colourings, Key, MOST_OUT, Pattern};
use super::{MAX_POSITIONS, Memories, has_home};

/// The steps of the pawns that are not Home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(in crate::solve) struct Set {
    /// Padded with zeros, and moved about as one number.
    steps: [u8; 16],
    out: usize,
}

impl Set {
    /// In rising order.
    #[inline]
    pub(in crate::solve) fn steps(&self) -> &[u8] {
        &self.steps[..self.out]
    }

    /// Adds a pawn behind any others on its step, and gives its index.
    #[inline]
    pub(in crate::solve) fn insert(&mut self, step: u8) -> usize {
        let index = self.steps().iter().filter(|&&other| other < step).count();
        let (behind, ahead) = self.split_at(index);
        self.steps = (behind | u128::from(step) << (8 * index) | ahead << 8).to_le_bytes();
        self.out += 1;
        index
    }

    #[inline]
    pub(in crate::solve) fn remove(&mut self, index: usize) {
        let ((behind, _), (_, ahead)) = (self.split_at(index), self.split_at(index + 1));
        self.steps = (behind | ahead >> 8).to_le_bytes();
        self.out -= 1;
    }

    /// The bytes before an index, and the rest.
    #[inline]
    fn split_at(&self, index: usize) -> (u128, u128) {
        let (all, rest) = (u128::from_le_bytes(self.steps), u128::MAX << (8 * index));
        (all & !rest, all & rest)
    }

    #[inline]
    fn sum(&self) -> usize {
        self.steps.iter().map(|&step| usize::from(step)).sum()
    }

    #[inline]
    fn pattern(&self) -> Pattern {
        // A loop of a fixed length is a few vector instructions.
        let is_tied = |index: usize| usize::from(self.steps[index] == self.steps[index + 1]);
        let ties = (0..MOST_OUT).fold(0, |ties, index| ties | is_tied(index) << index);
        Pattern {
            out: self.out,
            ties: ties & ((1 << self.out) - 1) >> 1,
        }
    }
}

#[derive(Clone, Debug)]
pub(in crate::solve) struct Sets {
    symmetric: bool,
    pawns: usize,
    /// How many pawns may be out.
    outs: RangeInclusive<usize>,
    /// How many pawns each step before Home has room for.
    room: Vec<usize>,
    /// By seat and place.
    steps: Box<[[u8; 256]; 2]>,
    pub(in crate::solve) memories: Memories,
    /// How many positions one placement has.
    slots: u64,
    census: Census,
    /// Its [totals](Census::totals), by the pawns that are out.
    totals: Vec<OnceLock<Vec<u64>>>,
    /// By layer, and then by the pawns that are out: the first number.
    starts: Vec<[u64; MOST_OUT + 2]>,
    /// By pattern. Few patterns occur, unless pawns stack.
    colourings: Vec<OnceLock<Box<Colourings>>>,
}

impl Sets {
    /// Whether the routes are equally long, and few enough pawns are out.
    pub(in crate::solve) fn suits(spec: &Spec, most_out: usize) -> bool {
        let [first, second] = [0, 1].map(|seat| spec.board.route(Seat(seat)).len());
        first == second && most_out <= MOST_OUT && spec.pawns.min(most_out - 1) <= MOST_OF_A_SEAT
    }

    /// Gives `None` for a game that it cannot number.
    pub(super) fn new(spec: &Spec, most_out: usize) -> Option<Self> {
        if !Self::suits(spec, most_out) {
            return None;
        }
        let board = &spec.board;
        let routes = [0, 1].map(|seat| board.route(Seat(seat)));
        let mut steps = Box::new([[0; 256]; 2]);
        for (steps, route) in steps.iter_mut().zip(routes) {
            for (step, place) in route.iter().enumerate() {
                steps[place.index()] = step as u8;
            }
        }
        let room_at = |step: usize| {
            let [first, second] = routes.map(|route| board.cell(route[step]));
            let room = |place| board.capacity(place).min(most_out);
            room(first) + if first == second { 0 } else { room(second) }
        };
        let before_home = routes[0].len() - usize::from(has_home(board));
        let room = Vec::from_iter((0..before_home).map(room_at));
        let memories = Memories::of(board);
        let mut sets = Self {
            symmetric: spec.symmetric,
            pawns: spec.pawns,
            outs: if has_home(board) { 2 } else { most_out }..=most_out,
            census: Census::new(&room, spec.pawns.min(most_out - 1), most_out),
            room,
            steps,
            slots: if spec.symmetric { 1 } else { 2 } * memories.count() as u64,
            memories,
            totals: vec![OnceLock::new(); most_out + 1],
            starts: Vec::new(),
            colourings: vec![OnceLock::new(); 2 << most_out],
        };
        sets.lay_out().map(|()| sets)
    }

    fn lay_out(&mut self) -> Option<()> {
        let mut total = 0u64;
        for layer in 0..=self.outs.end() * self.room.len() {
            let mut starts = [0; MOST_OUT + 2];
            for (out, start) in starts.iter_mut().enumerate() {
                *start = total;
                if let Some(sum) = self.sum_in(layer, out) {
                    let placements =
                        self.census
                            .weighted(self.room.len(), sum, out, &self.shares(out));
                    total = total.checked_add(placements.checked_mul(self.slots)?)?;
                }
            }
            self.starts.push(starts);
        }
        while self.starts.pop_if(|starts| starts[0] == total).is_some() {}
        (total as f64 <= MAX_POSITIONS).then_some(())
    }

    /// The numbers of each layer. A layer's index is the steps that all pawns together have still to go.
    pub(super) fn layers(&self) -> impl Iterator<Item = Range<u64>> {
        self.starts
            .iter()
            .map(|starts| starts[0]..starts[MOST_OUT + 1])
    }

    /// What the steps of so many pawns add up to in a layer, if they can be in it.
    fn sum_in(&self, layer: usize, out: usize) -> Option<usize> {
        (out * self.room.len())
            .checked_sub(layer)
            .filter(|_| self.outs.contains(&out))
    }

    /// The layer that a set lies in.
    #[inline]
    pub(in crate::solve) fn layer(&self, set: &Set) -> usize {
        set.out * self.room.len() - set.sum()
    }

    /// The step of Home, which is beyond the route if there is none.
    #[inline]
    pub(in crate::solve) fn home(&self) -> usize {
        self.room.len()
    }

    #[inline]
    pub(in crate::solve) fn step(&self, seat: Seat, place: Place) -> u8 {
        self.steps[seat.index() % 2][place.index()]
    }

    /// The shares of so many pawns that the first seat can have, while neither has won.
    fn shares(&self, out: usize) -> Ways {
        let mut ways = Ways::default();
        ways[out.saturating_sub(self.pawns).max(1)..=self.pawns.min(out - 1)].fill(1);
        ways
    }

    #[inline]
    pub(in crate::solve) fn colourings(&self, set: &Set) -> &Colourings {
        let pattern = set.pattern();
        self.colourings[1 << pattern.out | pattern.ties]
            .get_or_init(|| Colourings::new(pattern, self.pawns, self.symmetric).into())
    }

    /// About the most bytes that it holds, once every pattern has occurred.
    pub(in crate::solve) fn memory(&self) -> u64 {
        let out = *self.outs.end() as u64;
        let stacks = self.room.iter().filter(|&&room| room > 1).count() as u32;
        let patterns = (out * out).saturating_pow(stacks).min(1 << out);
        2 * self.census.memory() + patterns * (8 << out)
    }

    /// The first number of a set.
    #[inline]
    pub(in crate::solve) fn first(&self, set: &Set) -> u64 {
        let earlier = match set.pattern().ties {
            0 => self.before_singles(set),
            _ => self.before(set),
        };
        self.starts[self.layer(set)][set.out] + earlier * self.slots
    }

    /// What [`before`](Self::before) gives where no two pawns share a step, from sums that are made once.
    #[inline]
    fn before_singles(&self, set: &Set) -> u64 {
        let census = &self.census;
        let totals =
            self.totals[set.out].get_or_init(|| census.totals(set.out, self.shares(set.out)));
        let (mut sum, mut earlier) = (0, 0);
        for (pawns, &step) in (1..).zip(set.steps()) {
            sum += usize::from(step);
            earlier += totals[census.index(step.into(), sum, pawns)];
        }
        earlier
    }

    /// How many placements come before a set's, of those in its layer that have as many pawns out.
    fn before(&self, set: &Set) -> u64 {
        let mut ways = self.shares(set.out);
        let (mut sum, mut pawns) = (set.sum(), set.out);
        let mut earlier = 0;
        for stack in set.steps().chunk_by(u8::eq).rev() {
            let step = usize::from(stack[0]);
            // The sets that agree so far, but have fewer pawns on this step, come first.
            earlier += self.census.weighted(step, sum, pawns, &ways);
            for placed in 1..stack.len() {
                let ways = coloured(ways, placed);
                earlier += self
                    .census
                    .weighted(step, sum - placed * step, pawns - placed, &ways);
            }
            ways = coloured(ways, stack.len());
            sum -= stack.len() * step;
            pawns -= stack.len();
        }
        earlier
    }

    /// Visits the sets of a layer, in the order of their numbers.
    pub(in crate::solve) fn visit(&self, layer: usize, visit: &mut impl FnMut(&Set)) {
        for out in self.outs.clone() {
            if let Some(sum) = self.sum_in(layer, out) {
                self.complete(Set::default(), self.room.len(), [out, sum], visit);
            }
        }
    }

    /// Visits each way to add so many `pawns` to a set, on steps `below` some step that add up to `sum`.
    fn complete(
        &self,
        set: Set,
        below: usize,
        [pawns, sum]: [usize; 2],
        visit: &mut impl FnMut(&Set),
    ) {
        if self.census.weighted(below, sum, pawns, &[1; _]) == 0 {
            return;
        }
        if pawns == 0 {
            return visit(&set);
        }
        for step in sum.div_ceil(pawns)..below.min(sum + 1) {
            let mut set = set;
            for placed in (1..=pawns.min(self.room[step])).take_while(|&n| n * step <= sum) {
                set.insert(step as u8);
                self.complete(set, step, [pawns - placed, sum - placed * step], visit);
            }
        }
    }

    /// The set and the key of a position that is not won, unless it has too many pawns out.
    pub(in crate::solve) fn split(&self, position: &Position) -> Option<(Set, Key)> {
        let (mut set, mut seats) = (Set::default(), 0);
        for seat in [Seat(1), Seat(0)] {
            let steps = position.pawns(seat).iter().map(|&at| self.step(seat, at));
            for step in steps.filter(|&step| usize::from(step) < self.home()) {
                if set.out == *self.outs.end() {
                    return None;
                }
                let behind = (1 << set.insert(step)) - 1;
                seats =
                    (seats & behind) | (seats & !behind) << 1 | ((behind + 1) * Key::from(seat.0));
            }
        }
        let is_known = self.outs.contains(&set.out);
        is_known.then_some((set, seats << 1 | Key::from(position.turn.0)))
    }

    pub(super) fn number(&self, position: &Position) -> Option<u64> {
        let (set, key) = self.split(position)?;
        let rank = self.colourings(&set).ranks[usize::from(key)];
        let within = u64::from(rank) * self.memories.count() as u64
            + self.memories.number(position.memory) as u64;
        Some(self.first(&set) + within)
    }
}

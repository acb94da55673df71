//! A numbering for any board: with stacks, counters, forks or goal squares.
//!
//! Each side's steps are ranked on their own, as a combination with repetition. So placements that cannot occur have
//! numbers too.

use raceboard_core::{MAX_PAWNS, Position, Seat, Spec};

use super::{Memories, binomial, has_home};

const HOME: u8 = u8::MAX;

#[derive(Clone, Debug)]
pub(super) struct Stacked {
    symmetric: bool,
    pawns: usize,
    /// By seat and place.
    steps: Box<[[u8; 256]; 2]>,
    /// How many places each side has before Home.
    places: [usize; 2],
    memories: Memories,
    /// The ways to put so many pawns on so many places, by places and then pawns.
    ways: Vec<[u64; MAX_PAWNS + 1]>,
    /// The first number, by each side's pawns in Home.
    offsets: Box<[[Option<u64>; MAX_PAWNS]; MAX_PAWNS]>,
}

fn ways(places: usize, pawns: usize) -> f64 {
    binomial((places + pawns).saturating_sub(1), pawns)
}

impl Stacked {
    pub(super) fn new(spec: &Spec) -> Self {
        let board = &spec.board;
        let places =
            [0, 1].map(|seat| board.route(Seat(seat)).len() - usize::from(has_home(board)));
        let mut steps = Box::new([[HOME; 256]; 2]);
        for seat in spec.seats() {
            for (step, place) in board.route(seat)[..places[seat.index()]].iter().enumerate() {
                steps[seat.index()][place.index()] = step as u8;
            }
        }
        let row = |places| std::array::from_fn(|pawns| ways(places, pawns) as u64);
        Self {
            symmetric: spec.symmetric,
            pawns: spec.pawns,
            steps,
            places,
            memories: Memories::of(board),
            ways: (0..=places[0].max(places[1])).map(row).collect(),
            offsets: Default::default(),
        }
    }

    fn turns(&self) -> u64 {
        if self.symmetric { 1 } else { 2 }
    }

    /// Numbers a layer from `first` on, and gives the number after its last.
    pub(super) fn lay_out(&mut self, [more, fewer]: [usize; 2], first: f64) -> f64 {
        let mut total = first;
        for homes in [[fewer, more], [more, fewer]]
            .into_iter()
            .take(if more == fewer { 1 } else { 2 })
        {
            self.offsets[homes[0]][homes[1]] = Some(total as u64);
            let [own, other] = [0, 1].map(|side| ways(self.places[side], self.pawns - homes[side]));
            total += own * other * self.turns() as f64 * self.memories.count();
        }
        total
    }

    /// A seat's steps in rising order, with those in Home last, and how many are not.
    fn steps(&self, position: &Position, seat: Seat) -> ([u8; MAX_PAWNS], usize) {
        let mut steps = [HOME; MAX_PAWNS];
        for (step, place) in steps.iter_mut().zip(position.pawns(seat)) {
            *step = self.steps[seat.index()][place.index()];
        }
        steps[..self.pawns].sort_unstable();
        (steps, steps.partition_point(|&step| step != HOME))
    }

    pub(super) fn number(&self, position: &Position) -> Option<u64> {
        let first = if self.symmetric { position.turn.0 } else { 0 };
        let sides = [first, 1 - first].map(|seat| self.steps(position, Seat(seat)));
        let [own, other] = sides.map(|(_, out)| self.pawns - out);
        let offset = (*self.offsets.get(own)?.get(other)?)?;
        let [own, other] = sides.map(|(steps, out)| {
            let ranks = steps[..out]
                .iter()
                .zip(1..)
                .map(|(&step, pawns)| self.ways[usize::from(step)][pawns]);
            ranks.sum::<u64>()
        });
        let placement = own * self.ways[self.places[1]][sides[1].1] + other;
        let turn = placement * self.turns() + u64::from(position.turn.0 - first);
        Some(
            offset
                + turn * self.memories.count() as u64
                + self.memories.number(position.memory) as u64,
        )
    }
}

//! A dense numbering of every placement of two sides' pawns.
//!
//! A side's *shape* is how many of its pawns are Home, on squares that both routes share, and on squares of its own;
//! the rest are in Start. Each pair of shapes has a run of numbers, within which the combinatorial number system ranks
//! the squares. Runs are ordered by layer, from the end of the game backward. Stored tables depend on this order.

use std::ops::Range;

use raceboard_core::{Game, Kind, MAX_PAWNS, Place, Position, Seat, Spec};

use super::Unsolvable;

/// A link in the solver keeps two bits of its 32 for itself.
pub(super) const MAX_POSITIONS: u32 = (1 << 30) - 1;

const START: u8 = 126;
const HOME: u8 = 127;
const COUNTS: usize = MAX_PAWNS + 1;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Shape {
    home: u8,
    shared: u8,
    own: u8,
}

/// A side's squares, by slot: first the shared ones, in the same order for both, and then its own.
#[derive(Clone, Debug)]
struct Side {
    squares: Vec<Place>,
    start: Option<Place>,
    home: Place,
    shapes: Vec<Shape>,
    /// The index in `shapes`, by home, shared and own.
    shape_ids: Box<[[[u16; COUNTS]; COUNTS]; COUNTS]>,
}

/// Where the seats are symmetric, side 0 is whoever draws next; otherwise it is seat 0, and the turn is the lowest bit.
#[derive(Clone, Debug)]
pub(super) struct Index {
    symmetric: bool,
    pawns: u8,
    shared: usize,
    sides: [Side; 2],
    /// The slot of a place: by whether the seats are exchanged, and by seat.
    slots: Box<[[[u8; 256]; 2]; 2]>,
    binomials: Box<[[u32; 16]; 128]>,
    /// The first number of each pair of shapes: by their ids, and in rising order.
    offsets: Vec<u32>,
    runs: Vec<(u32, [Shape; 2])>,
    /// Positions with the same numbers of pawns Home, either way round. No move leads to a later layer.
    pub(super) layers: Vec<Range<u32>>,
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k)
        .fold(1.0, |ways, taken| {
            ways * n.saturating_sub(taken) as f64 / (taken + 1) as f64
        })
        .round()
}

impl Side {
    fn new(spec: &Spec, seat: Seat, shared: &[Place]) -> Self {
        let board = &spec.board;
        let pawns = spec.pawns as u8;
        let of_kind = |kind| {
            board
                .route(seat)
                .iter()
                .copied()
                .filter(move |&place| board.site(place).kind == kind)
        };
        let squares: Vec<Place> = shared
            .iter()
            .copied()
            .chain(of_kind(Kind::Square).filter(|place| !shared.contains(place)))
            .collect();
        let start = of_kind(Kind::Start).next();
        let mut shapes = Vec::new();
        let mut shape_ids = Box::new([[[0; COUNTS]; COUNTS]; COUNTS]);
        for (home, on_shared) in
            (0..pawns).flat_map(|home| (0..=pawns - home).map(move |on_shared| (home, on_shared)))
        {
            let rest = pawns - home - on_shared;
            for own in (0..=rest).filter(|&own| {
                (own == rest || start.is_some()) && usize::from(own) <= squares.len() - shared.len()
            }) {
                shape_ids[usize::from(home)][usize::from(on_shared)][usize::from(own)] =
                    shapes.len() as u16;
                shapes.push(Shape {
                    home,
                    shared: on_shared,
                    own,
                });
            }
        }
        Self {
            squares,
            start,
            home: board.home(seat),
            shapes,
            shape_ids,
        }
    }
}

impl Index {
    pub(super) fn new(spec: &Spec) -> Result<Self, Unsolvable> {
        let board = &spec.board;
        let is_shared = |place: &Place| {
            board.site(*place).kind == Kind::Square && board.step(Seat(1), *place).is_some()
        };
        let shared: Vec<Place> = board
            .route(Seat(0))
            .iter()
            .copied()
            .filter(is_shared)
            .collect();
        let sides = [Seat(0), Seat(1)].map(|seat| Side::new(spec, seat, &shared));
        if sides.iter().any(|side| side.squares.len() > START.into()) {
            return Err(Unsolvable::LongRoute(START.into()));
        }
        let mut slots = Box::new([[[START; 256]; 2]; 2]);
        for (exchanged, seat) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let side = &sides[seat ^ exchanged];
            for (place, seen) in board
                .route(Seat(seat as u8))
                .iter()
                .zip(board.route(Seat((seat ^ exchanged) as u8)))
            {
                let slot = side
                    .squares
                    .iter()
                    .position(|square| square == seen)
                    .map(|slot| slot as u8);
                slots[exchanged][seat][place.index()] =
                    slot.unwrap_or(if *seen == side.home { HOME } else { START });
            }
        }
        let mut index = Self {
            symmetric: spec.symmetric,
            pawns: spec.pawns as u8,
            shared: shared.len(),
            offsets: vec![0; sides[0].shapes.len() * sides[1].shapes.len()],
            sides,
            slots,
            binomials: Box::new(std::array::from_fn(|n| {
                std::array::from_fn(|k| binomial(n, k) as u32)
            })),
            runs: Vec::new(),
            layers: Vec::new(),
        };
        index.lay_out()?;
        Ok(index)
    }

    /// How many ways there are to place each group of pawns, as (squares, pawns).
    #[inline(always)]
    fn groups(&self, [first, second]: [Shape; 2]) -> [(usize, usize); 4] {
        let own = |side: usize| self.sides[side].squares.len() - self.shared;
        let left = self.shared.saturating_sub(first.shared.into());
        [
            (self.shared, first.shared.into()),
            (left, second.shared.into()),
            (own(0), first.own.into()),
            (own(1), second.own.into()),
        ]
    }

    fn lay_out(&mut self) -> Result<(), Unsolvable> {
        let [firsts, seconds] = [0, 1].map(|side| &self.sides[side].shapes);
        let mut pairs: Vec<(usize, [Shape; 2])> = firsts
            .iter()
            .flat_map(|&a| seconds.iter().map(move |&b| [a, b]))
            .enumerate()
            .collect();
        let layer = |[a, b]: [Shape; 2]| std::cmp::Reverse((a.home + b.home, a.home.max(b.home)));
        pairs.sort_by_key(|&(_, shapes)| layer(shapes));
        let turns = if self.symmetric { 1.0 } else { 2.0 };
        let mut total = 0.0;
        for pairs in pairs.chunk_by(|a, b| layer(a.1) == layer(b.1)) {
            let first = total as u32;
            for &(id, shapes) in pairs {
                let size: f64 = self
                    .groups(shapes)
                    .into_iter()
                    .map(|(squares, pawns)| binomial(squares, pawns))
                    .product();
                self.offsets[id] = total as u32;
                self.runs
                    .extend((size > 0.0).then_some((total as u32, shapes)));
                total += turns * size;
            }
            self.layers.push(first..total as u32);
        }
        if total > f64::from(MAX_POSITIONS) {
            Err(Unsolvable::TooManyPositions(total))
        } else {
            Ok(())
        }
    }

    pub(super) fn len(&self) -> u32 {
        self.layers.last().map_or(0, |layer| layer.end)
    }

    /// The number of a state in which `mover` draws next.
    #[inline]
    pub(super) fn number<G: Game>(&self, game: &G, state: &G::State, mover: Seat) -> u32 {
        let exchanged = usize::from(self.symmetric && mover == Seat(1));
        let slots = &self.slots[exchanged];
        let mut taken = [0u128; 2];
        let mut home = [0; 2];
        game.pawns(state, |seat, place| {
            let slot = slots[seat.index() % 2][place.index()];
            taken[seat.index() % 2] |= 1 << (slot % 128);
            home[seat.index() % 2] += u8::from(slot == HOME);
        });
        let taken = [taken[exchanged], taken[1 - exchanged]];
        let home = [home[exchanged], home[1 - exchanged]];
        let shared = (1 << self.shared) - 1;
        let squares = (1 << START) - 1;

        // The second side's shared squares are counted among those that the first leaves free.
        let mut ranks = [0; 4];
        let mut counts = [0; 4];
        for_each_bit((taken[0] | taken[1]) & shared, |slot| {
            let is_second = taken[1] >> slot & 1 == 1;
            let (free, count) = if is_second {
                (slot - counts[0], counts[1])
            } else {
                (slot, counts[0])
            };
            let rank = self.binomials[free % 128][(count + 1) % 16];
            (ranks[0], ranks[1]) = if is_second {
                (ranks[0], ranks[1] + rank)
            } else {
                (ranks[0] + rank, ranks[1])
            };
            counts[0] += usize::from(!is_second);
            counts[1] += usize::from(is_second);
        });
        for side in 0..2 {
            for_each_bit((taken[side] & squares) >> self.shared, |slot| {
                counts[2 + side] += 1;
                ranks[2 + side] += self.binomials[slot % 128][counts[2 + side] % 16];
            });
        }
        let shape = |side: usize| Shape {
            home: home[side],
            shared: counts[side] as u8,
            own: counts[2 + side] as u8,
        };
        let id = |side: usize| {
            usize::from(
                self.sides[side].shape_ids[usize::from(home[side])][counts[side]][counts[2 + side]],
            )
        };
        let groups = self.groups([shape(0), shape(1)]);
        let mut rank = ranks[0];
        for (&(squares, pawns), within) in groups.iter().zip(ranks).skip(1) {
            rank = rank * self.binomials[squares % 128][pawns % 16] + within;
        }
        self.offsets[id(0) * self.sides[1].shapes.len() + id(1)]
            + if self.symmetric {
                rank
            } else {
                2 * rank + u32::from(mover.0)
            }
    }

    /// The position with a number.
    pub(super) fn position(&self, number: u32) -> Position {
        let (offset, shapes) =
            self.runs[self.runs.partition_point(|&(offset, _)| offset <= number) - 1];
        let mut position = Position::default();
        let mut rank = number - offset;
        if !self.symmetric {
            position.turn = Seat((rank % 2) as u8);
            rank /= 2;
        }
        let groups = self.groups(shapes);
        let mut chosen = [[0; MAX_PAWNS]; 4];
        for (&(mut slot, pawns), slots) in groups.iter().zip(&mut chosen).rev() {
            let size = self.binomials[slot][pawns];
            let mut left = rank % size;
            rank /= size;
            for pawn in (0..pawns).rev() {
                while self.binomials[slot][pawn + 1] > left {
                    slot -= 1;
                }
                left -= self.binomials[slot][pawn + 1];
                slots[pawn] = slot;
            }
        }
        let in_group = |group: usize| chosen[group][..groups[group].1].iter().copied();
        for (index, (side, shape)) in self.sides.iter().zip(shapes).enumerate() {
            let past_first = |free: usize| {
                in_group(0).fold(free, |slot, taken| {
                    slot + usize::from(index == 1 && taken <= slot)
                })
            };
            let slots = in_group(index)
                .map(past_first)
                .chain(in_group(2 + index).map(|slot| self.shared + slot));
            let places = slots
                .map(|slot| side.squares[slot])
                .chain((0..shape.home).map(|_| side.home));
            for place in places
                .chain(side.start.into_iter().cycle())
                .take(self.pawns.into())
            {
                position.add(Seat(index as u8), place);
            }
        }
        position
    }
}

#[inline(always)]
fn for_each_bit(bits: u128, mut visit: impl FnMut(usize)) {
    for (mut half, base) in [(bits as u64, 0), ((bits >> 64) as u64, 64)] {
        while half != 0 {
            visit(base + half.trailing_zeros() as usize);
            half &= half - 1;
        }
    }
}

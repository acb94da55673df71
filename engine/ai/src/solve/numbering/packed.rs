//! A numbering without gaps, for two plain routes with one pawn to a square.
//!
//! A side's *shape* is how many of its pawns are Home, on squares that both routes share, and on squares of its own;
//! the rest are in Start. Each pair of shapes has a run of numbers, within which the combinatorial number system ranks
//! the squares.

use raceboard_core::{Board, Kind, MAX_PAWNS, Place, Position, Seat, Spec};

use super::{binomial, has_home};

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
    home: Place,
    shapes: Vec<Shape>,
    /// The index in `shapes`, by home, shared and own.
    shape_ids: Box<[[[u16; COUNTS]; COUNTS]; COUNTS]>,
}

/// Unless the seats are symmetric, the turn is the lowest bit of a number.
#[derive(Clone, Debug)]
pub(super) struct Packed {
    symmetric: bool,
    shared: usize,
    sides: [Side; 2],
    /// The slot of a place: by whether the seats are exchanged, and by seat.
    slots: Box<[[[u8; 256]; 2]; 2]>,
    binomials: Box<[[u64; 16]; 128]>,
    /// The first number of each pair of shapes, by their ids.
    offsets: Vec<Option<u64>>,
}

fn is_plain(board: &Board) -> bool {
    let mut squares = board.sites().filter(|(_, site)| site.kind == Kind::Square);
    squares.all(|(square, _)| board.capacity(square) == 1 && board.cell(square) == square)
        && board.counters().is_empty()
        && !board.has_forks()
        && has_home(board)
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
            home: board.home(seat),
            shapes,
            shape_ids,
        }
    }
}

impl Packed {
    /// Gives `None` for a board that it cannot number.
    pub(super) fn new(spec: &Spec) -> Option<Self> {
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
        if !is_plain(board) || sides.iter().any(|side| side.squares.len() > START.into()) {
            return None;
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
        Some(Self {
            symmetric: spec.symmetric,
            shared: shared.len(),
            offsets: vec![None; sides[0].shapes.len() * sides[1].shapes.len()],
            sides,
            slots,
            binomials: Box::new(std::array::from_fn(|n| {
                std::array::from_fn(|k| binomial(n, k) as u64)
            })),
        })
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

    /// Numbers a layer from `first` on, and gives the number after its last.
    pub(super) fn lay_out(&mut self, [more, fewer]: [usize; 2], first: f64) -> f64 {
        let turns = if self.symmetric { 1.0 } else { 2.0 };
        let [firsts, seconds] = [0, 1].map(|side| &self.sides[side].shapes);
        let is_in_layer = |(_, shape): &(usize, &Shape)| [more, fewer].contains(&shape.home.into());
        let [own, other] =
            [firsts, seconds].map(|shapes| shapes.iter().enumerate().filter(is_in_layer));
        let pairs = own.flat_map(|a| other.clone().map(move |b| (a, b)));
        let mut total = first;
        for ((row, &a), (column, &b)) in pairs {
            let (id, shapes) = (row * seconds.len() + column, [a, b]);
            let homes = shapes.map(|shape| usize::from(shape.home));
            if homes == [more, fewer] || homes == [fewer, more] {
                let ways = self
                    .groups(shapes)
                    .map(|(squares, pawns)| binomial(squares, pawns));
                self.offsets[id] = Some(total as u64);
                total += turns * ways.iter().product::<f64>();
            }
        }
        total
    }

    pub(super) fn number(&self, position: &Position) -> Option<u64> {
        let mover = position.turn;
        let exchanged = usize::from(self.symmetric && mover == Seat(1));
        let slots = &self.slots[exchanged];
        let mut taken = [0u128; 2];
        let mut home = [0; 2];
        for seat in 0..2 {
            for place in position.pawns(Seat(seat as u8)) {
                let slot = slots[seat][place.index()];
                taken[seat] |= 1 << (slot % 128);
                home[seat] += u8::from(slot == HOME);
            }
        }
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
        let offset = self.offsets[id(0) * self.sides[1].shapes.len() + id(1)]?;
        let mut rank = ranks[0];
        for (&(squares, pawns), within) in groups.iter().zip(ranks).skip(1) {
            rank = rank * self.binomials[squares % 128][pawns % 16] + within;
        }
        Some(
            offset
                + if self.symmetric {
                    rank
                } else {
                    2 * rank + u64::from(mover.0)
                },
        )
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

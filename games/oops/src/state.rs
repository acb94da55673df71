//! A position in seventeen bytes.

use std::ops::{BitAnd, Sub};

use raceboard_core::{Place, Seat};
use wide::u8x16;

use crate::ring::{self, NOWHERE};

/// A position of Oops!: the place of every pawn, and the seat that draws next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct State {
    /// Pawn n of seat s is at 4n + s, so that one pass sorts all four seats at once. Between moves each seat's pawns
    /// are in order, which makes equal positions equal states. A pawn that is not in the game is `NOWHERE`.
    places: [u8; 16],
    pub(crate) turn: Seat,
}

/// One of the sixteen pawns. It keeps its number only until the state is next sorted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Pawn(u8);

/// A set of pawns.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Pawns(u16);

impl Pawn {
    #[inline]
    pub(crate) fn of(seat: Seat, number: u8) -> Self {
        Self(4 * number + seat.0)
    }

    pub(crate) fn in_slot(slot: u8) -> Self {
        Self(slot)
    }

    pub(crate) fn slot(self) -> u8 {
        self.0
    }

    /// The first `count` pawns of a seat.
    #[inline]
    pub(crate) fn all(seat: Seat, count: usize) -> impl Iterator<Item = Self> {
        (0..count as u8).map(move |number| Self::of(seat, number))
    }

    #[inline]
    pub(crate) fn seat(self) -> Seat {
        Seat(self.0 % 4)
    }
}

impl Pawns {
    /// Every pawn of one colour.
    #[inline]
    pub(crate) fn of(seat: Seat) -> Self {
        Self(0x1111 << seat.0)
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// These, and the first pawn of each colour among some `others`.
    #[inline]
    pub(crate) fn with_first_of_each_colour(self, Self(others): Self) -> Self {
        Self(self.0 | (others & !(others << 4 | others << 8 | others << 12)))
    }

    #[inline]
    pub(crate) fn without(self, pawn: Pawn) -> Self {
        Self(self.0 & !(1 << pawn.0))
    }

    #[inline]
    pub(crate) fn iter(self) -> impl Iterator<Item = Pawn> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let lowest = (bits != 0).then(|| Pawn(bits.trailing_zeros() as u8));
            bits &= bits.wrapping_sub(1);
            lowest
        })
    }
}

impl FromIterator<Pawn> for Pawns {
    fn from_iter<I: IntoIterator<Item = Pawn>>(pawns: I) -> Self {
        Self(pawns.into_iter().fold(0, |bits, pawn| bits | 1 << pawn.0))
    }
}

impl BitAnd for Pawns {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for Pawns {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl State {
    pub(crate) fn empty(turn: Seat) -> Self {
        Self {
            places: [NOWHERE.0; 16],
            turn,
        }
    }

    /// The pawns whose places lie from `first` to `last`, found for all sixteen at once.
    #[inline]
    pub(crate) fn within(&self, [first, last]: [Place; 2]) -> Pawns {
        let offsets = u8x16::from_array(self.places) - u8x16::splat(first.0);
        Pawns(
            offsets
                .min(u8x16::splat(last.0 - first.0))
                .simd_eq(offsets)
                .to_bitmask() as u16,
        )
    }

    /// The pawn on a place, unless that is a Start or a Home.
    #[inline]
    pub(crate) fn on_square(&self, place: Place) -> Option<Pawn> {
        self.within([place, place])
            .iter()
            .next()
            .filter(|_| place <= ring::ACTIVE[1])
    }

    #[inline]
    pub(crate) fn place(&self, pawn: Pawn) -> Place {
        Place(self.places[usize::from(pawn.0 % 16)])
    }

    #[inline]
    pub(crate) fn put(&mut self, pawn: Pawn, place: Place) {
        // Storing one byte would stall the next load of all sixteen.
        let numbers = u8x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let chosen = numbers.simd_eq(u8x16::splat(pawn.0));
        let places = u8x16::from_array(self.places);
        self.places = (places ^ ((places ^ u8x16::splat(place.0)) & chosen)).to_array();
    }

    /// Puts each seat's pawns in order, with a sorting network on the four rows.
    #[inline]
    pub(crate) fn sort(&mut self) {
        let (stored, _) = self.places.as_chunks_mut::<4>();
        let load = |row: usize| {
            u8x16::from_array(u128::from(u32::from_le_bytes(stored[row])).to_le_bytes())
        };
        let mut rows = [load(0), load(1), load(2), load(3)];
        for (low, high) in [(0, 1), (2, 3), (0, 2), (1, 3), (1, 2)] {
            let least = rows[low].min(rows[high]);
            rows[high] = rows[low].max(rows[high]);
            rows[low] = least;
        }
        for (stored, row) in stored.iter_mut().zip(rows) {
            stored.copy_from_slice(&row.to_array()[..4]);
        }
    }
}

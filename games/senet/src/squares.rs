//! A set of squares in one integer.

use std::ops::{BitAnd, BitOr, Shl, Shr, Sub};

/// Bit n stands for square n. Shifting left moves every pawn forward.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Squares(pub(crate) u128);

impl Squares {
    pub(crate) const NONE: Self = Self(0);

    #[inline]
    pub(crate) fn one(square: u8) -> Self {
        // A lookup takes fewer instructions than a 128-bit shift.
        static SINGLES: [u128; 128] = {
            let mut singles = [0; 128];
            let mut square = 0;
            while square < 128 {
                singles[square] = 1 << square;
                square += 1;
            }
            singles
        };
        Self(SINGLES[usize::from(square % 128)])
    }

    /// This set if a rule applies, and otherwise none.
    #[inline]
    pub(crate) fn when(self, applies: bool) -> Self {
        if applies { self } else { Self::NONE }
    }

    #[inline]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline]
    pub(crate) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline]
    pub(crate) fn has(self, square: u8) -> bool {
        self.meets(Self::one(square))
    }

    /// Visits the squares from lowest to highest.
    #[inline(always)]
    pub(crate) fn for_each(self, mut visit: impl FnMut(u8)) {
        for (mut half, base) in [(self.0 as u64, 0), ((self.0 >> 64) as u64, 64)] {
            while half != 0 {
                visit(base + half.trailing_zeros() as u8);
                half &= half - 1;
            }
        }
    }
}

impl FromIterator<u8> for Squares {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(squares: I) -> Self {
        squares
            .into_iter()
            .fold(Self::NONE, |set, square| set | Self::one(square))
    }
}

macro_rules! operator {
    ($trait:ident<$other:ty>::$method:ident, |$bits:ident, $operand:ident| $result:expr) => {
        impl $trait<$other> for Squares {
            type Output = Self;

            #[inline]
            fn $method(self, $operand: $other) -> Self {
                let $bits = self.0;
                Self($result)
            }
        }
    };
}

operator!(BitAnd<Self>::bitand, |bits, other| bits & other.0);
operator!(BitOr<Self>::bitor, |bits, other| bits | other.0);
operator!(Sub<Self>::sub, |bits, other| bits & !other.0);
// No distance reaches 64, and saying so spares each shift a test.
operator!(Shl<u8>::shl, |bits, distance| bits << (distance % 64));
operator!(Shr<u8>::shr, |bits, distance| bits >> (distance % 64));

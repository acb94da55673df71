//! A heap of cards without an order: a hand, or the discards.

use std::ops::{Add, Sub};

use crate::Draw;

const LOW_NIBBLES: u64 = 0x0f0f_0f0f_0f0f_0f0f;
/// Multiplying by this adds to each byte all those below it.
const RUNNING_SUM: u64 = 0x0101_0101_0101_0101;

/// How many there are of each kind of card, in four bits each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Cards(u64);

/// The cards that have been played since the last shuffle. The order of a deck does not exist anywhere, so no
/// player can peek. Games without a deck never have discards.
pub type Discards = Cards;

impl Cards {
    /// So many `copies` of one card, which are at most 15.
    #[inline]
    pub(crate) fn copies(card: Draw, copies: u32) -> Self {
        Self(u64::from(copies) << (4 * card.0))
    }

    /// One card.
    #[inline]
    pub fn one(card: Draw) -> Self {
        Self::copies(card, 1)
    }

    /// How many there are of this card.
    #[inline]
    pub fn count(self, draw: Draw) -> u32 {
        // Only throws have a draw that wraps, and they have no discards.
        (self.0.wrapping_shr(4 * u32::from(draw.0)) & 0xf) as u32
    }

    /// How many cards there are in all.
    #[inline]
    pub fn total(self) -> u32 {
        let bytes = (self.0 & LOW_NIBBLES) + (self.0 >> 4 & LOW_NIBBLES);
        (bytes.wrapping_mul(RUNNING_SUM) >> 56) as u32
    }

    /// Each kind that there is, once.
    #[inline]
    pub fn kinds(self) -> impl Iterator<Item = Draw> {
        let mut left = self.0;
        std::iter::from_fn(move || {
            let card = (left != 0).then(|| left.trailing_zeros() / 4)?;
            left &= !(0xf << (4 * card));
            Some(Draw(card as u8))
        })
    }

    /// Every card.
    pub fn iter(self) -> impl Iterator<Item = Draw> {
        self.kinds()
            .flat_map(move |card| std::iter::repeat_n(card, self.count(card) as usize))
    }

    /// The card with this `number`, counting from 0 in the order of [`iter`](Self::iter).
    #[inline]
    pub fn nth(self, number: u32) -> Draw {
        // Counting the kinds passed, without stopping early, spares the processor a branch that it cannot predict.
        let odd = self.0 >> 4 & LOW_NIBBLES;
        let covered = ((self.0 & LOW_NIBBLES) + odd).wrapping_mul(RUNNING_SUM);
        let ends = (u128::from(covered) << 64 | u128::from(covered - odd)).to_le_bytes();
        Draw(ends.iter().map(|&end| u8::from(end <= number as u8)).sum())
    }
}

/// Both must come from one deck.
impl Add for Cards {
    type Output = Self;

    #[inline]
    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

/// The second must be among the first.
impl Sub for Cards {
    type Output = Self;

    #[inline]
    fn sub(self, fewer: Self) -> Self {
        Self(self.0 - fewer.0)
    }
}

impl FromIterator<Draw> for Cards {
    fn from_iter<I: IntoIterator<Item = Draw>>(cards: I) -> Self {
        cards.into_iter().map(Self::one).fold(Self(0), Add::add)
    }
}

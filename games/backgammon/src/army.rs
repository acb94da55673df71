//! One side's pawns. Each side numbers the points from its own end, by the pips that a pawn has to go.

pub(crate) const OFF: u8 = 0;
pub(crate) const BAR: u8 = 25;
/// Sets of places have a bit for each number of pips.
pub(crate) const POINTS: u32 = (1 << BAR) - 2;
pub(crate) const HOME_BOARD: u32 = 0b111_1110;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Army {
    pub(crate) counts: [u8; BAR as usize + 1],
    /// The places with a pawn, and those with two or more.
    pub(crate) held: u32,
    pub(crate) made: u32,
}

/// A set of points as the other side numbers them.
#[inline]
pub(crate) fn mirrored(points: u32) -> u32 {
    (points & POINTS).reverse_bits() >> (31 - BAR)
}

/// The members of a set, the rearmost first.
#[inline]
pub(crate) fn rearmost_first(mut places: u32) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let pips = places.checked_ilog2()?;
        places ^= 1 << pips;
        Some(pips as u8)
    })
}

impl Army {
    #[inline]
    pub(crate) fn add(&mut self, pips: u8) {
        self.counts[usize::from(pips)] += 1;
        self.made |= self.held & 1 << pips;
        self.held |= 1 << pips;
    }

    #[inline]
    pub(crate) fn remove(&mut self, pips: u8) {
        let count = &mut self.counts[usize::from(pips)];
        *count -= 1;
        self.held &= !(u32::from(*count == 0) << pips);
        self.made &= !(u32::from(*count == 1) << pips);
    }

    /// The army after one leg. A die that is too high bears the pawn off.
    #[inline]
    pub(crate) fn after(mut self, from: u8, die: u8) -> Self {
        self.remove(from);
        self.add(from.saturating_sub(die));
        self
    }

    /// The places with a lone pawn.
    #[inline]
    pub(crate) fn blots(&self) -> u32 {
        self.held & !self.made & POINTS
    }

    /// The pips of its rearmost pawn: 0 once all are off.
    #[inline]
    pub(crate) fn rearmost(&self) -> u8 {
        (self.held | 1).ilog2() as u8
    }

    /// The places from which a die can be played, where `open` are the points that the enemy has not made.
    #[inline]
    pub(crate) fn movers(&self, open: u32, die: u8) -> u32 {
        let rearmost = self.rearmost();
        let free = if rearmost == BAR {
            1 << BAR
        } else {
            self.held & POINTS
        };
        let bearers = if rearmost <= 6 {
            1 << die.min(rearmost)
        } else {
            0
        };
        free & (open << die | bearers)
    }

    /// The pip count: how far its pawns have to go in all.
    #[inline]
    pub(crate) fn pips(&self) -> u16 {
        (0..)
            .zip(self.counts)
            .map(|(pips, count)| pips * u16::from(count))
            .sum()
    }
}

//! What the network is told beyond the squares: how exposed each pawn is. Shipped weights depend on this order.

use raceboard_core::Throw;

use crate::{Senet, State};

/// Protected; out of reach; and three degrees of danger.
const EXPOSURES: usize = 5;
/// Enemies further behind than this are not looked at.
const REACH: u8 = 6;

/// The exposure of an unprotected pawn, by which of the squares behind it hold an enemy. The highest bit is the nearest.
#[derive(Debug)]
pub(crate) struct Exposures([u8; 1 << REACH]);

impl Exposures {
    pub(crate) fn new(throws: &[Throw]) -> Self {
        let weight = |throw: &Throw| u32::from(throw.weight.get());
        let total: u32 = throws.iter().map(weight).sum();
        Self(std::array::from_fn(|enemies| {
            let hits = |throw: &&Throw| {
                (1..=REACH).contains(&throw.distance.get())
                    && enemies >> (REACH - throw.distance.get()) & 1 == 1
            };
            match (16 * throws.iter().filter(hits).map(weight).sum::<u32>()).div_ceil(total) {
                0 => 1,
                1..=4 => 2,
                5..=8 => 3,
                _ => 4,
            }
        }))
    }
}

impl Senet {
    pub(crate) fn exposure_count(&self) -> usize {
        2 * usize::from(self.track.off) * EXPOSURES
    }

    #[inline(always)]
    pub(crate) fn visit_exposures(&self, state: &State, mut visit: impl FnMut(usize)) {
        for (first, side, enemies) in [
            (0, state.own, state.foe),
            (self.exposure_count() / 2, state.foe, state.own),
        ] {
            let protected = self.track.protected(side);
            let behind = (enemies << REACH).0;
            side.for_each(|square| {
                let exposure = self.exposures.0[(behind >> (square % 128)) as usize % (1 << REACH)]
                    * u8::from(!protected.has(square));
                visit(first + usize::from(square) * EXPOSURES + usize::from(exposure));
            });
        }
    }
}

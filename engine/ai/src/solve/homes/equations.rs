//! The equations of one group of positions, and a Gauss-Seidel sweep over them.
//!
//! Each position's successors are found once and kept as links, so that a sweep is nothing but lookups.

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use raceboard_core::Chance as Draws;
use rayon::prelude::*;

use crate::solve::chance::{Chance, EVEN, as_fraction};

/// A link has 30 bits for an index, and each unknown has two values.
pub(in crate::solve) const MAX_UNKNOWNS: u64 = (1 << 29) - 1;

/// One of the [`Values`] that a move leads to. The highest bit says that the turn passes, and the lowest that the
/// move is the last of its draw.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Link(u32);

impl Link {
    #[inline(always)]
    pub(super) fn to(index: usize, is_other_side: bool) -> Self {
        Self(u32::from(is_other_side) << 31 | (index as u32) << 1)
    }

    #[inline(always)]
    pub(super) fn ending(self, is_last: bool) -> Self {
        Self(self.0 & !1 | u32::from(is_last))
    }

    #[inline(always)]
    pub(super) fn ends_draw(self) -> bool {
        self.0 & 1 == 1
    }

    #[inline(always)]
    fn index(self) -> usize {
        (self.0 << 1 >> 2) as usize
    }

    /// What the move is worth to the mover.
    #[inline(always)]
    pub(super) fn chance(self, values: &[AtomicU32]) -> Chance {
        values[self.index()].load(Relaxed) ^ (self.0.cast_signed() >> 31).cast_unsigned()
    }
}

/// The chances of a group as the present sweep finds them, then the same as it began with, and last a certain loss.
///
/// A link names a fresh value only if that is written before it is read, whichever thread is quicker.
#[derive(Debug)]
pub(super) struct Values(pub(super) Vec<AtomicU32>);

impl Values {
    pub(super) fn even(unknowns: usize) -> Self {
        Self(
            (0..2 * unknowns)
                .map(|_| EVEN)
                .chain([0])
                .map(AtomicU32::new)
                .collect(),
        )
    }

    /// The link of a draw that has no other.
    pub(super) fn nowhere(&self) -> Link {
        Link::to(self.0.len() - 1, false).ending(true)
    }

    pub(super) fn unknowns(&self) -> usize {
        self.0.len() / 2
    }

    /// The position that a link leads to, unless it leads nowhere.
    pub(super) fn unknown_of(&self, link: Link) -> Option<usize> {
        let (index, unknowns) = (link.index(), self.unknowns());
        Some(index.checked_sub(unknowns).unwrap_or(index)).filter(|&index| index < unknowns)
    }

    /// The fresh chances, and the old.
    pub(super) fn halves(&mut self) -> (&mut [AtomicU32], &mut [AtomicU32]) {
        let unknowns = self.unknowns();
        self.0[..2 * unknowns].split_at_mut(unknowns)
    }

    /// Lets the next sweep begin from the fresh chances.
    pub(super) fn carry_over(&mut self) {
        let (fresh, old) = self.halves();
        let pairs = fresh.par_iter_mut().zip(old).with_min_len(1 << 16);
        pairs.for_each(|(fresh, old)| *old.get_mut() = *fresh.get_mut());
    }

    pub(super) fn into_chances(mut self) -> Vec<Chance> {
        self.halves()
            .0
            .iter_mut()
            .map(|chance| *chance.get_mut())
            .collect()
    }
}

/// The odds of each draw. They add up to exactly 2^32, so that going round for long loses nothing.
pub(super) fn odds(draws: &Draws) -> Vec<u64> {
    let mut reached = (0.0, 0);
    let share = |(_, probability): (_, f64)| {
        let (sum, before) = reached;
        reached = (
            sum + probability,
            ((sum + probability) * 2f64.powi(32)).round() as u64,
        );
        reached.1 - before
    };
    draws.odds(Default::default()).map(share).collect()
}

/// The equations of one slot of some pairs.
#[derive(Debug)]
pub(super) struct Equations {
    /// For each pair and each draw in turn, a link for each move that stays in the group.
    pub(super) links: Box<[Link]>,
    pub(super) floors: Floors,
}

/// For each draw, the best of the moves that leave the group.
#[derive(Debug)]
pub(super) enum Floors {
    Dense(Box<[Chance]>),
    /// Only the draws that have such a move, each by its number.
    Sparse(Box<[(u32, Chance)]>),
}

impl Floors {
    /// Whichever is smaller. A floor of 0 is as good as none.
    pub(super) fn new(floors: &[Chance]) -> Self {
        match 2 * floors.iter().filter(|&&floor| floor > 0).count() > floors.len() {
            true => Self::Dense(floors.into()),
            false => Self::Sparse(
                (0..)
                    .zip(floors.iter().copied())
                    .filter(|&(_, floor)| floor > 0)
                    .collect(),
            ),
        }
    }

    #[inline(always)]
    fn raise(&self, bests: &mut [Chance]) {
        match self {
            Self::Dense(floors) => {
                for (best, &floor) in bests.iter_mut().zip(floors) {
                    *best = floor.max(*best);
                }
            }
            Self::Sparse(floors) => {
                for &(draw, floor) in floors {
                    bests[draw as usize] = floor.max(bests[draw as usize]);
                }
            }
        }
    }
}

/// One thread's piece of work. Its slots are swept in turn, so that a pass often meets a fresh value.
#[derive(Debug)]
pub(super) struct Batch {
    pub(super) indices: Range<usize>,
    pub(super) slots: Vec<Equations>,
}

impl Equations {
    /// Finds what each draw is worth. No branch depends on where one ends, which cannot be predicted.
    #[inline(never)]
    pub(super) fn maximise(&self, values: &[AtomicU32], bests: &mut [Chance]) {
        let mut draw = 0;
        let mut best = 0;
        for &link in &self.links {
            let ends = u32::from(link.ends_draw());
            best = best.max(link.chance(values));
            bests[draw] = best;
            draw += ends as usize;
            best &= ends.wrapping_sub(1);
        }
        self.floors.raise(bests);
    }
}

#[inline(always)]
fn expectation(bests: &[Chance], odds: &[u64]) -> u64 {
    bests
        .iter()
        .zip(odds)
        .map(|(&best, odds)| u64::from(best) * odds)
        .sum()
}

impl Batch {
    /// Updates each position, and returns the largest change.
    fn sweep(&self, values: &Values, odds: &[u64], toll: Chance) -> u32 {
        let (fresh, old) = values.0.split_at(values.unknowns());
        let [fresh, old] = [fresh, old].map(|half| &half[self.indices.clone()]);
        let slots = self.slots.len();
        let mut bests = vec![0; self.indices.len() / slots * odds.len()];
        let mut largest = 0;
        for (slot, equations) in self.slots.iter().enumerate() {
            equations.maximise(&values.0, &mut bests);
            for (pair, bests) in bests.chunks_exact(odds.len()).enumerate() {
                let sum = match odds.len() {
                    // Four sticks or pyramids are the usual case, and a loop of five costs more than its work.
                    5 => expectation(&bests[..5], &odds[..5]),
                    _ => expectation(bests, odds),
                };
                let chance = ((sum + (1 << 31)) >> 32) as Chance;
                let chance = EVEN
                    .max(chance.saturating_sub(toll))
                    .min(chance.saturating_add(toll));
                let index = pair * slots + slot;
                largest = largest.max(old[index].load(Relaxed).abs_diff(chance));
                fresh[index].store(chance, Relaxed);
            }
        }
        largest
    }
}

/// Sweeps the batches of each stage side by side, and returns the largest change. A `toll` draws every value toward even.
pub(super) fn sweep(stages: &[Vec<Batch>], values: &Values, odds: &[u64], toll: Chance) -> f64 {
    let of_stage = |stage: &Vec<Batch>| {
        stage
            .par_iter()
            .map(|batch| batch.sweep(values, odds, toll))
            .max()
    };
    as_fraction(stages.iter().filter_map(of_stage).max().unwrap_or(0))
}

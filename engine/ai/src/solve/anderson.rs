//! Anderson acceleration.
//!
//! Where pawns are sent back, the error of value iteration soon lies along a few directions that shrink slowly. The
//! last few sweeps show those, so the next begins from the mix of their results whose residuals would cancel best.

use rayon::prelude::*;

use super::equations::{Chance, Values, as_fraction};

/// How many sweeps are remembered.
const DEPTH: usize = 4;
/// Sums are taken over so many values at a time and then added in order, which makes them the same on any threads.
const CHUNK: usize = 1 << 13;

type Vector = [f64; DEPTH];

/// The upper half of an `f32`. A difference needs no more, and there are eight for each position.
#[derive(Clone, Copy, Debug, Default)]
struct Bfloat16(u16);

impl Bfloat16 {
    #[inline(always)]
    fn new(value: f32) -> Self {
        Self(((value.to_bits() + (1 << 15)) >> 16) as u16)
    }

    #[inline(always)]
    fn get(self) -> f32 {
        f32::from_bits(u32::from(self.0) << 16)
    }
}

/// What is remembered of one value.
#[derive(Clone, Copy, Debug, Default)]
struct Past {
    residual: f32,
    /// From each sweep to the next: the change in its residual, and in its result.
    residual_steps: [Bfloat16; DEPTH],
    result_steps: [Bfloat16; DEPTH],
}

#[derive(Debug)]
pub(super) struct Anderson {
    pasts: Vec<Past>,
    /// The products of the residuals' steps with each other.
    gram: [Vector; DEPTH],
    sweeps: usize,
}

impl Anderson {
    pub(super) fn new(unknowns: usize) -> Self {
        Self {
            pasts: vec![Past::default(); unknowns],
            gram: Default::default(),
            sweeps: 0,
        }
    }

    /// Sets where the next sweep begins, and returns how far that is from the last one's result, at most.
    pub(super) fn extrapolate(&mut self, values: &mut Values) -> f64 {
        let slot = self.sweeps % DEPTH;
        let (products, target) = self.remember(values, slot);
        for (other, product) in products.into_iter().enumerate() {
            self.gram[slot][other] = product;
            self.gram[other][slot] = product;
        }
        self.sweeps += 1;
        self.mix(
            values,
            least_squares(self.gram, target).map(|weight| weight as f32),
        )
    }

    /// Notes the last sweep, and gives the products of each remembered step with its own step and with its residual.
    fn remember(&mut self, values: &mut Values, slot: usize) -> (Vector, Vector) {
        // The first sweep has none before it to differ from.
        let counts = if self.sweeps == 0 { 0.0 } else { 1.0 };
        let (fresh, old) = values.halves();
        let chunks = (
            self.pasts.par_chunks_mut(CHUNK),
            fresh.par_chunks_mut(CHUNK),
            old.par_chunks_mut(CHUNK),
        );
        let sums = chunks.into_par_iter().map(|(pasts, fresh, old)| {
            let mut sums = [[0.0f32; DEPTH]; 2];
            for ((past, fresh), old) in pasts.iter_mut().zip(fresh).zip(old) {
                let residual = (i64::from(*fresh.get_mut()) - i64::from(*old.get_mut())) as f32;
                let step = Bfloat16::new(counts * (residual - past.residual));
                let steps: [f32; DEPTH] = std::array::from_fn(|at| {
                    if at == slot {
                        step
                    } else {
                        past.residual_steps[at]
                    }
                    .get()
                });
                past.residual = residual;
                past.residual_steps[slot] = step;
                past.result_steps[slot] =
                    Bfloat16::new(counts * (past.result_steps[slot].get() + residual));
                sums[0] = std::array::from_fn(|at| sums[0][at] + steps[at] * step.get());
                sums[1] = std::array::from_fn(|at| sums[1][at] + steps[at] * residual);
            }
            sums
        });
        let sums: Vec<_> = sums.collect();
        let total = |which: usize| {
            std::array::from_fn(|at| sums.iter().map(|sums| f64::from(sums[which][at])).sum())
        };
        (total(0), total(1))
    }

    fn mix(&mut self, values: &mut Values, weights: [f32; DEPTH]) -> f64 {
        let next = self.sweeps % DEPTH;
        let (fresh, old) = values.halves();
        let chunks = (
            self.pasts.par_chunks_mut(CHUNK),
            fresh.par_chunks_mut(CHUNK),
            old.par_chunks_mut(CHUNK),
        );
        let largest = chunks.into_par_iter().map(|(pasts, fresh, old)| {
            let mut largest = 0;
            for ((past, fresh), old) in pasts.iter_mut().zip(fresh).zip(old) {
                let jump: f32 = past
                    .result_steps
                    .iter()
                    .zip(weights)
                    .map(|(step, weight)| -weight * step.get())
                    .sum();
                let result = i64::from(*fresh.get_mut());
                let start = (result + i64::from(jump as i32)).clamp(0, Chance::MAX.into());
                *old.get_mut() = start as Chance;
                // The next result's step is this jump, and then its residual.
                past.result_steps[next] = Bfloat16::new((start - result) as f32);
                largest = largest.max(start.abs_diff(result) as Chance);
            }
            largest
        });
        as_fraction(largest.max().unwrap_or(0))
    }
}

/// Solves the normal equations by elimination. A step that is nearly a mix of the others gets next to no weight.
fn least_squares(mut gram: [Vector; DEPTH], mut target: Vector) -> Vector {
    const RIDGE: f64 = 1e-4;
    for (at, row) in gram.iter_mut().enumerate() {
        row[at] += RIDGE * row[at] + 1.0;
    }
    for pivot in 0..DEPTH {
        for row in (0..DEPTH).filter(|&row| row != pivot) {
            let factor = gram[row][pivot] / gram[pivot][pivot];
            gram[row] = std::array::from_fn(|at| gram[row][at] - factor * gram[pivot][at]);
            target[row] -= factor * target[pivot];
        }
    }
    std::array::from_fn(|at| target[at] / gram[at][at])
}

//! Anderson acceleration.
//!
//! Where play goes round, the error of value iteration soon lies along a few directions that shrink slowly. The
//! last few sweeps show those, so the next begins from the mix of their results whose residuals would cancel best.
//! A sample of the residuals is enough to choose the mix, which saves most of the memory.

use std::array::from_fn;

use rayon::prelude::*;

use super::equations::Values;
use crate::solve::chance::{Chance, as_fraction};

/// How many sweeps are remembered.
const DEPTH: usize = 4;
/// The fewest values that are sampled, where there are so many.
const SAMPLES: usize = 1 << 13;
/// How many values one thread mixes at a time.
const CHUNK: usize = 1 << 13;

type Vector = [f64; DEPTH];

/// The upper half of an `f32`. A difference needs no more, and there are several for each position.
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

/// What is remembered of a value in the sample.
#[derive(Clone, Copy, Debug)]
struct Sample {
    index: usize,
    residual: f64,
    /// The change in its residual from each sweep to the next, the latest first.
    steps: Vector,
}

#[derive(Debug)]
pub(super) struct Anderson {
    samples: Vec<Sample>,
    /// For every value, the change in its result from each sweep to the next, the latest first.
    steps: Vec<[Bfloat16; DEPTH]>,
    /// The first sweep has none before it to differ from.
    has_past: bool,
}

/// A history with one more step, less its oldest.
#[inline(always)]
fn pushed<T: Copy>(latest: T, history: [T; DEPTH]) -> [T; DEPTH] {
    from_fn(|age| if age == 0 { latest } else { history[age - 1] })
}

/// To within one unit, which spares it the wide integers that are not vectorised.
#[inline(always)]
fn difference(first: Chance, second: Chance) -> f32 {
    2.0 * ((first / 2).cast_signed() - (second / 2).cast_signed()) as f32
}

/// The nearest integer, which adding a large number leaves in the low bits. Unlike a cast, this is vectorised.
#[inline(always)]
fn rounded(value: f32) -> i32 {
    const LARGE: f64 = (3u64 << 51) as f64;
    (f64::from(value.clamp(-2e9, 2e9)) + LARGE).to_bits() as i32
}

impl Anderson {
    pub(super) fn new(unknowns: usize) -> Self {
        let stride = (unknowns / SAMPLES).max(1);
        // A plain stride might meet only one side's turns.
        let sample = |run| Sample {
            index: run * stride + run % stride,
            residual: 0.0,
            steps: Vector::default(),
        };
        Self {
            samples: (0..unknowns / stride).map(sample).collect(),
            steps: vec![Default::default(); unknowns],
            has_past: false,
        }
    }

    /// Sets where the next sweep begins, and returns how far that is from the last one's result, at most.
    pub(super) fn extrapolate(&mut self, values: &mut Values) -> f64 {
        let weights = self.best_mix(values);
        let distance = self.mix(values, weights.map(|weight| weight as f32));
        self.has_past = true;
        distance
    }

    /// Notes the last sweep, and gives the weight of each remembered step.
    fn best_mix(&mut self, values: &mut Values) -> Vector {
        let (fresh, old) = values.halves();
        let mut gram = [Vector::default(); DEPTH];
        let mut target = Vector::default();
        for sample in &mut self.samples {
            let [result, start] = [&mut fresh[sample.index], &mut old[sample.index]];
            let residual = f64::from(*result.get_mut()) - f64::from(*start.get_mut());
            if self.has_past {
                sample.steps = pushed(residual - sample.residual, sample.steps);
            }
            sample.residual = residual;
            for (age, step) in sample.steps.into_iter().enumerate() {
                gram[age] = from_fn(|other| gram[age][other] + step * sample.steps[other]);
                target[age] += step * residual;
            }
        }
        least_squares(gram, target)
    }

    fn mix(&mut self, values: &mut Values, weights: [f32; DEPTH]) -> f64 {
        let counts = f32::from(self.has_past);
        let (fresh, old) = values.halves();
        let chunks = (
            self.steps.par_chunks_mut(CHUNK),
            fresh.par_chunks_mut(CHUNK),
            old.par_chunks_mut(CHUNK),
        );
        let largest = chunks.into_par_iter().map(|(histories, fresh, old)| {
            let mut largest = 0;
            for ((history, fresh), old) in histories.iter_mut().zip(fresh).zip(old) {
                let result = *fresh.get_mut();
                let residual = difference(result, *old.get_mut());
                // A step is the jump that its sweep began with, and then that sweep's residual.
                let mut steps = *history;
                steps[0] = Bfloat16::new(counts * (steps[0].get() + residual));
                let terms = steps.iter().zip(weights);
                let jump: f32 = terms.map(|(step, weight)| -weight * step.get()).sum();
                let start: Chance = result.saturating_add_signed(rounded(jump));
                let jump = start.wrapping_sub(result).cast_signed();
                *old.get_mut() = start;
                *history = pushed(Bfloat16::new(jump as f32), steps);
                largest = largest.max(jump.unsigned_abs());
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

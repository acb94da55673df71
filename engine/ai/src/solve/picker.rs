//! Picking the values of some positions out of the layers as they go by, so that the layers need not be kept.

use std::io::Read;
use std::ops::Range;

use raceboard_core::Position;

use super::chance::{EVEN, Kept, as_fraction, kept, restored};
use super::numbering::Numbering;
use super::{Layer, Solver};
use crate::{Fingerprint, StoredError};

/// Some positions whose values are wanted. Their *picks* from one layer are kept as a small [`Layer`] of their own.
pub struct Picker<'a> {
    numbering: &'a Numbering,
    /// In rising order.
    pub(super) numbers: Vec<u64>,
    /// Where each of those came among the positions.
    origins: Vec<u32>,
    positions: usize,
}

impl<'a> Picker<'a> {
    /// For positions that are not won. One that the solver does not cover counts as even.
    pub fn new(solver: &'a Solver, positions: &mut dyn Iterator<Item = Position>) -> Self {
        Self::among(&solver.numbering, positions)
    }

    pub(super) fn among(
        numbering: &'a Numbering,
        positions: &mut dyn Iterator<Item = Position>,
    ) -> Self {
        let (mut wanted, mut count) = (Vec::new(), 0);
        for position in positions {
            wanted.extend(numbering.number(&position).map(|number| (number, count)));
            count += 1;
        }
        wanted.sort_unstable();
        let (numbers, origins) = wanted.into_iter().unzip();
        Self {
            numbering,
            numbers,
            origins,
            positions: count as usize,
        }
    }

    /// Tells its picks from those for other positions.
    pub fn digest(&self) -> u32 {
        let mut hasher = crc32fast::Hasher::new();
        for number in &self.numbers {
            hasher.update(&number.to_le_bytes());
        }
        hasher.finalize()
    }

    /// Which of the wanted numbers lie among some others.
    fn within(&self, numbers: &Range<u64>) -> Range<u64> {
        let before = |limit: u64| self.numbers.partition_point(|&number| number < limit) as u64;
        before(numbers.start)..before(numbers.end)
    }

    /// The picks from a layer.
    pub fn pick(&self, layer: &Layer) -> Layer {
        let wanted = self.within(&layer.numbers);
        let numbers = &self.numbers[wanted.start as usize..wanted.end as usize];
        let chance = |&number: &u64| kept(layer.chance(number).unwrap_or(EVEN));
        Layer {
            numbers: wanted,
            chances: numbers.iter().map(chance).collect(),
            residual: layer.residual,
        }
    }

    /// Reads the picks from the layer with this index, as they were [written](Layer::write).
    pub fn read(
        &self,
        rules: &Fingerprint,
        index: usize,
        file: impl Read,
    ) -> Result<Layer, StoredError> {
        Layer::read(rules, self.within(&self.numbering.layers[index]), file)
    }

    /// The winning chance of whoever draws next in each position, from the picks of all layers in order.
    pub fn chances(&self, picks: &[Layer]) -> Vec<f32> {
        let all = picks.iter().flat_map(|picks| &picks.chances);
        self.in_given_order(&Vec::from_iter(all.copied()))
    }

    pub(super) fn in_given_order(&self, picks: &[Kept]) -> Vec<f32> {
        let mut chances = vec![0.5; self.positions];
        for (&origin, &chance) in self.origins.iter().zip(picks) {
            chances[origin as usize] = as_fraction(restored(chance)) as f32;
        }
        chances
    }
}

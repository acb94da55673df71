//! The values of one layer, in memory and in a file of its own.

use std::io::{self, Read, Write};
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::chance::{Chance, EVEN, Kept, kept, restored};
use crate::stored::{Format, checksum};
use crate::{Fingerprint, StoredError};

const FORMAT: Format = Format {
    signature: *b"RBLAYER\n",
    version: 1,
    called: "a layer of a table",
};

#[derive(Serialize, Deserialize)]
struct Header {
    rules: Fingerprint,
    numbers: Range<u64>,
    residual: f64,
}

/// Solved positions whose numbers follow each other, and from which no move leads to a later layer.
#[derive(Debug)]
pub struct Layer {
    pub(super) numbers: Range<u64>,
    pub(super) chances: Vec<Kept>,
    /// The largest of this layer and all before it.
    pub(super) residual: f64,
}

impl Layer {
    /// One in which every chance is even. A placement that cannot occur stays so.
    pub(super) fn even(numbers: Range<u64>) -> Self {
        Self {
            chances: vec![kept(EVEN); (numbers.end - numbers.start) as usize],
            numbers,
            residual: 0.0,
        }
    }

    #[inline]
    pub(super) fn chance(&self, number: u64) -> Option<Chance> {
        let index = number.checked_sub(self.numbers.start)?;
        self.chances.get(index as usize).copied().map(restored)
    }

    /// Its chances from a number on.
    #[inline]
    pub(super) fn onward(&self, number: u64) -> Option<&[Kept]> {
        self.chances
            .get(number.checked_sub(self.numbers.start)? as usize..)
    }

    #[inline]
    pub(super) fn set(&mut self, number: u64, chance: Chance) {
        self.chances[(number - self.numbers.start) as usize] = kept(chance);
    }

    /// Writes it, so that a solve of these rules can go on from it.
    pub fn write(&self, rules: &Fingerprint, mut file: impl Write) -> io::Result<()> {
        file.write_all(&FORMAT.header(&Header {
            rules: rules.clone(),
            numbers: self.numbers.clone(),
            residual: self.residual,
        }))?;
        file.write_all(self.chances.as_flattened())?;
        file.write_all(&checksum(self.chances.as_flattened(), 0))
    }

    pub(super) fn read(
        rules: &Fingerprint,
        numbers: Range<u64>,
        mut file: impl Read,
    ) -> Result<Self, StoredError> {
        let header: Header = FORMAT.read_header(&mut file)?;
        if header.rules != *rules || header.numbers != numbers {
            return Err(StoredError::OtherRules);
        }
        let mut layer = Self {
            residual: header.residual,
            ..Self::even(numbers)
        };
        let mut sum = [0; 4];
        file.read_exact(layer.chances.as_flattened_mut())?;
        file.read_exact(&mut sum)?;
        match sum == checksum(layer.chances.as_flattened(), 0) {
            true => Ok(layer),
            false => Err(StoredError::Damaged),
        }
    }
}

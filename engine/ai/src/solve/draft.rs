//! A table while it is being written. It grows a layer at a time, so that each can be deleted once it has been copied.

use std::io::{self, BufReader, BufWriter, Read, Seek, Write};

use super::chance::Kept;
use super::numbering::Numbering;
use super::table::{BLOCK, BLOCK_BYTES, FORMAT, Header};
use super::{Layer, Solved, Solver};
use crate::Fingerprint;
use crate::stored::{checked, checksum};

const BUFFER: usize = 1 << 20;

/// How far a table has been written.
pub struct Draft<'a> {
    numbering: &'a Numbering,
    rules: &'a Fingerprint,
    /// The length of its header, once it has one.
    header: u64,
    blocks: u64,
    /// The values that do not yet fill a block.
    waiting: Vec<Kept>,
}

impl<'a> Draft<'a> {
    /// An empty one.
    pub fn new(solver: &'a Solver, rules: &'a Fingerprint) -> Self {
        Self {
            numbering: &solver.numbering,
            rules,
            header: 0,
            blocks: 0,
            waiting: Vec::new(),
        }
    }

    /// Goes on after the last sound block of a file, if that is the beginning of this table.
    pub fn resume(&mut self, file: impl Read + Seek) {
        let mut file = BufReader::with_capacity(BUFFER, file);
        let is_ours = |header: Header| {
            let numbering = self.numbering;
            header.rules == *self.rules
                && (header.endgame, header.order) == (numbering.endgame(), numbering.order())
        };
        if !FORMAT.read_header(&mut file).is_ok_and(is_ours) {
            return;
        }
        self.header = file.stream_position().unwrap_or(0);
        let mut block = [0; BLOCK_BYTES as usize];
        while self.blocks * BLOCK < self.numbering.len()
            && file.read_exact(&mut block).is_ok()
            && checked(&block, self.blocks as u32).is_ok()
        {
            self.blocks += 1;
        }
    }

    /// How many bytes have been written.
    pub fn length(&self) -> u64 {
        self.header + self.blocks * BLOCK_BYTES
    }

    /// Whether all of a layer has been written.
    pub fn holds(&self, index: usize) -> bool {
        self.header > 0 && self.numbering.layers[index].end <= self.blocks * BLOCK
    }

    /// Writes what follows, from the next layer that it has not had. After the last, the table is whole.
    pub fn append(&mut self, solved: Solved, layer: &Layer, file: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(BUFFER, file);
        if self.header == 0 {
            let header = FORMAT.header(&Header {
                rules: self.rules.clone(),
                solved,
                endgame: self.numbering.endgame(),
                order: self.numbering.order(),
            });
            out.write_all(&header)?;
            self.header = header.len() as u64;
        }
        let next = self.blocks * BLOCK + self.waiting.len() as u64;
        let mut rest = layer.onward(next).unwrap_or_default();
        let is_last = layer.numbers.end == self.numbering.len();
        while !rest.is_empty() {
            let more;
            (more, rest) = rest.split_at(rest.len().min(BLOCK as usize - self.waiting.len()));
            self.waiting.extend_from_slice(more);
            if is_last && rest.is_empty() {
                self.waiting.resize(BLOCK as usize, Kept::default());
            }
            if self.waiting.len() == BLOCK as usize {
                let bytes = self.waiting.as_flattened();
                out.write_all(bytes)?;
                out.write_all(&checksum(bytes, self.blocks as u32))?;
                self.blocks += 1;
                self.waiting.clear();
            }
        }
        out.flush()
    }
}

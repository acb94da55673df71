//! A solution on disk.
//!
//! After the header come blocks of 256 values, three little-endian bytes each, and then the block's CRC-32, begun from
//! its number. A lookup reads and checks one block, so a table of any size opens at once and takes no memory.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use raceboard_core::{Game, Turn};
use serde::{Deserialize, Serialize};

use super::index::Index;
use super::{Solution, Solved, index_for};
use crate::stored::{Format, checked, checksum};
use crate::{Evaluator, Node, StoredError, Tie, Values};

const FORMAT: Format = Format {
    signature: *b"RBTABLE\n",
    version: 1,
    called: "a solved table",
};
const BLOCK: u64 = 256;
const BLOCK_BYTES: u64 = 3 * BLOCK + 4;

#[derive(Serialize, Deserialize)]
struct Header {
    rules: Tie,
    solved: Solved,
}

impl Solution {
    /// Writes the table of these rules.
    pub fn write(&self, rules: &Tie, file: impl Write) -> io::Result<()> {
        let mut out = BufWriter::with_capacity(1 << 20, file);
        out.write_all(&FORMAT.header(&Header {
            rules: rules.clone(),
            solved: self.solved,
        }))?;
        for (number, values) in
            (0..).zip(self.chances[..self.chances.len() - 1].chunks(BLOCK as usize))
        {
            let mut block = [0; 3 * BLOCK as usize];
            for (bytes, value) in block.chunks_mut(3).zip(values) {
                bytes.copy_from_slice(&value.load(Relaxed).to_le_bytes()[1..]);
            }
            out.write_all(&block)?;
            out.write_all(&checksum(&block, number))?;
        }
        out.flush()
    }
}

/// Where a table's bytes are: in a file, or in memory.
trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

impl std::fmt::Debug for dyn Source {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Source")
    }
}

/// An open table, which is an evaluator with exact values.
#[derive(Debug)]
pub struct Table {
    index: Index,
    solved: Solved,
    body: u64,
    /// With the first failure to read it since [`Table::check`] was last called.
    file: Mutex<(Box<dyn Source>, Option<StoredError>)>,
}

impl Table {
    /// Opens a table, if it is whole and belongs to these rules.
    pub fn open<G: Game>(game: &G, rules: &Tie, file: File) -> Result<Self, StoredError> {
        Self::from_reader(game, rules, file)
    }

    /// Like [`open`](Self::open), for a table that need not be in a file.
    pub fn from_reader<G: Game>(
        game: &G,
        rules: &Tie,
        mut file: impl Read + Seek + Send + 'static,
    ) -> Result<Self, StoredError> {
        let header: Header = FORMAT.read_header(&mut file)?;
        let index = index_for(game.spec())
            .ok()
            .filter(|_| rules.distance::<G>(&header.rules) == Some(0));
        let index = index.ok_or(StoredError::OtherRules)?;
        let body = file.stream_position()?;
        match file
            .seek(SeekFrom::End(0))?
            .cmp(&(body + u64::from(index.len()).div_ceil(BLOCK) * BLOCK_BYTES))
        {
            std::cmp::Ordering::Less => Err(StoredError::CutShort),
            std::cmp::Ordering::Greater => Err(StoredError::Damaged),
            std::cmp::Ordering::Equal => Ok(Self {
                index,
                solved: header.solved,
                body,
                file: Mutex::new((Box::new(file), None)),
            }),
        }
    }

    /// The figures of the solve that made it.
    pub fn solved(&self) -> Solved {
        self.solved
    }

    /// An evaluator cannot fail, so a block that cannot be read counts as even and is reported here. Call this before
    /// trusting a search.
    pub fn check(&self) -> Result<(), StoredError> {
        self.file
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .1
            .take()
            .map_or(Ok(()), Err)
    }

    /// Reads every block and checks it, which takes about a second for each gigabyte.
    pub fn verify(&self) -> Result<(), StoredError> {
        let (file, _) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        file.seek(SeekFrom::Start(self.body))?;
        let mut blocks = io::BufReader::with_capacity(1 << 20, file);
        let mut block = [0; BLOCK_BYTES as usize];
        for number in 0..self.index.len().div_ceil(BLOCK as u32) {
            blocks.read_exact(&mut block)?;
            checked(&block, number)?;
        }
        Ok(())
    }

    fn chance(&self, number: u64) -> f64 {
        let (file, failure) = &mut *self.file.lock().unwrap_or_else(PoisonError::into_inner);
        let mut read = || {
            let mut block = [0; BLOCK_BYTES as usize];
            file.seek(SeekFrom::Start(self.body + number / BLOCK * BLOCK_BYTES))?;
            file.read_exact(&mut block)?;
            let [low, middle, high] =
                checked(&block, (number / BLOCK) as u32)?.as_chunks().0[(number % BLOCK) as usize];
            // The middle of the range that was cut off, which also keeps every value short of a won game's.
            Ok((f64::from(u32::from_le_bytes([low, middle, high, 0])) + 0.5) / f64::from(1 << 24))
        };
        read().unwrap_or_else(|error| {
            failure.get_or_insert(error);
            0.5
        })
    }
}

impl<G: Game> Evaluator<G> for Table {
    fn values(&self, game: &G, Node { state, .. }: &Node<G>) -> Values {
        let mover = match game.turn(state) {
            Turn::Draws(seat) => seat,
            Turn::Won(team) => return <Self as Evaluator<G>>::SCALE.won_by(team),
        };
        let chance = self.chance(self.index.number(game, state, mover).into());
        if mover.0 == 0 {
            [chance, 1.0 - chance, 0.0, 0.0]
        } else {
            [1.0 - chance, chance, 0.0, 0.0]
        }
    }
}

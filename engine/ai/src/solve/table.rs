//! A solution on disk.
//!
//! After the header come blocks of 256 values, three little-endian bytes each, and then the block's CRC-32, begun from
//! its number. Blocks are read and checked as they are needed, so a table of any size opens at once.

use std::io::{Read, Seek, SeekFrom};
use std::sync::{Mutex, MutexGuard, OnceLock, PoisonError};

use raceboard_core::{Game, Position, Turn};
use serde::{Deserialize, Serialize};

use super::chance::{EVEN, Kept, as_fraction, restored};
use super::numbering::Numbering;
use super::picker::Picker;
use super::{Order, Solved};
use crate::evaluator::padded;
use crate::stored::{Format, checked};
use crate::{Evaluator, Fingerprint, Node, StoredError, Values, Watch};

/// Version 2 adds endgames and boards that are not plain, and 3 the order by sets. Otherwise all are read alike.
pub(super) const FORMAT: Format = Format {
    signature: *b"RBTABLE\n",
    version: 3,
    called: "a solved table",
};
pub(super) const BLOCK: u64 = 256;
pub(super) const BLOCK_BYTES: u64 = 3 * BLOCK + 4;
/// The values that are read at a time and then kept, and how many such pages: about 400 MB.
const PAGE: u64 = 16 * BLOCK;
const MOST_PAGES: usize = 1 << 15;

#[derive(Serialize, Deserialize)]
pub(super) struct Header {
    pub(super) rules: Fingerprint,
    pub(super) solved: Solved,
    /// The most pawns that are not Home in any of its positions, unless it has them all.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) endgame: Option<usize>,
    #[serde(default)]
    pub(super) order: Order,
}

/// Where a table's bytes are: in a file, or in memory.
trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

impl std::fmt::Debug for dyn Source {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str("Source")
    }
}

#[derive(Debug)]
struct Reader {
    file: Box<dyn Source>,
    pages_kept: usize,
}

/// An open table, which is an evaluator with exact values. A value on a page that has been read takes no lock.
#[derive(Debug)]
pub struct Table {
    numbering: Numbering,
    solved: Solved,
    body: u64,
    pages: Vec<OnceLock<Box<[Kept]>>>,
    reader: Mutex<Reader>,
    /// The first failure to read since [`Table::check`] was last called.
    failure: Mutex<Option<StoredError>>,
}

fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Table {
    /// Opens a table, if it is whole and belongs to these rules.
    pub fn open<G: Game>(
        game: &G,
        rules: &Fingerprint,
        mut file: impl Read + Seek + Send + 'static,
    ) -> Result<Self, StoredError> {
        let header: Header = FORMAT.read_header(&mut file)?;
        let numbering = Numbering::new(game.spec(), header.endgame.unwrap_or(usize::MAX))
            .ok()
            .filter(|_| rules.distance::<G>(&header.rules) == Some(0))
            .and_then(|by_homes| match header.order {
                Order::Homes => Some(by_homes),
                Order::Sets => by_homes.by_sets(game.spec()),
            })
            .ok_or(StoredError::OtherRules)?;
        let body = file.stream_position()?;
        match file
            .seek(SeekFrom::End(0))?
            .cmp(&(body + numbering.len().div_ceil(BLOCK) * BLOCK_BYTES))
        {
            std::cmp::Ordering::Less => Err(StoredError::CutShort),
            std::cmp::Ordering::Greater => Err(StoredError::Damaged),
            std::cmp::Ordering::Equal => Ok(Self {
                pages: vec![OnceLock::new(); numbering.len().div_ceil(PAGE) as usize],
                numbering,
                solved: header.solved,
                body,
                reader: Mutex::new(Reader {
                    file: Box::new(file),
                    pages_kept: 0,
                }),
                failure: Mutex::default(),
            }),
        }
    }

    /// The figures of the solve that made it.
    pub fn solved(&self) -> Solved {
        self.solved
    }

    /// If it is only an [endgame](crate::Solver::new), the most pawns that its positions have still to bring Home.
    pub fn endgame(&self) -> Option<usize> {
        self.numbering.endgame()
    }

    /// An evaluator cannot fail, so a block that cannot be read counts as even and is reported here. Call this before
    /// trusting a search.
    pub fn check(&self) -> Result<(), StoredError> {
        locked(&self.failure).take().map_or(Ok(()), Err)
    }

    /// Reads every block and checks it, which takes about a second for each gigabyte.
    pub fn verify(&self) -> Result<(), StoredError> {
        let reader = &mut locked(&self.reader);
        (0..self.pages.len()).try_for_each(|page| self.read_page(reader, page).map(drop))
    }

    /// The exact values of a position, unless it lies before an endgame.
    pub fn look_up<G: Game>(&self, game: &G, node: &Node<G>) -> Option<Values> {
        let mover = match game.turn(&node.state) {
            Turn::Draws(seat) => seat,
            Turn::Won(team) => return Some(<Self as Evaluator<G>>::SCALE.won_by(team)),
        };
        let chance = self.chance(self.numbering.number(&Position::of(
            game,
            &node.state,
            node.discards,
        ))?);
        Some(if mover.0 == 0 {
            padded([chance, 1.0 - chance])
        } else {
            padded([1.0 - chance, chance])
        })
    }

    /// The winning chance of whoever draws next in each of some positions, none of which is won. It reads the file
    /// once through, which in a large table is far quicker than looking each up. Gives `None` if cancelled.
    pub fn chances(
        &self,
        positions: &mut dyn Iterator<Item = Position>,
        watch: &Watch,
    ) -> Result<Option<Vec<f32>>, StoredError> {
        let picker = Picker::among(&self.numbering, positions);
        let reader = &mut locked(&self.reader);
        let mut picks = Vec::new();
        let on_one_page = |a: &u64, b: &u64| a / PAGE == b / PAGE;
        for numbers in picker.numbers.chunk_by(on_one_page) {
            if watch.is_cancelled() {
                return Ok(None);
            }
            let page = self.read_page(reader, (numbers[0] / PAGE) as usize)?;
            picks.extend(numbers.iter().map(|number| page[(number % PAGE) as usize]));
        }
        Ok(Some(picker.in_given_order(&picks)))
    }

    fn read_page(&self, reader: &mut Reader, page: usize) -> Result<Box<[Kept]>, StoredError> {
        let first = page as u64 * PAGE / BLOCK;
        let blocks = (PAGE / BLOCK).min(self.numbering.len().div_ceil(BLOCK) - first);
        self.read_blocks(reader, first, blocks)
    }

    fn read_blocks(
        &self,
        reader: &mut Reader,
        first: u64,
        blocks: u64,
    ) -> Result<Box<[Kept]>, StoredError> {
        let mut bytes = vec![0; (blocks * BLOCK_BYTES) as usize];
        reader
            .file
            .seek(SeekFrom::Start(self.body + first * BLOCK_BYTES))?;
        reader.file.read_exact(&mut bytes)?;
        let mut chances = Vec::with_capacity((blocks * BLOCK) as usize);
        for (block, number) in bytes.chunks(BLOCK_BYTES as usize).zip(first..) {
            chances.extend_from_slice(checked(block, number as u32)?.as_chunks().0);
        }
        Ok(chances.into())
    }

    fn chance(&self, number: u64) -> f64 {
        let page = (number / PAGE) as usize;
        let within = (number % PAGE) as usize;
        if let Some(chances) = self.pages[page].get() {
            return as_fraction(restored(chances[within]));
        }
        match self.read_chance(number) {
            Ok(chance) => as_fraction(restored(chance)),
            Err(error) => {
                locked(&self.failure).get_or_insert(error);
                as_fraction(EVEN)
            }
        }
    }

    /// Reads the whole page while there is room to keep it, and after that only the block.
    fn read_chance(&self, number: u64) -> Result<Kept, StoredError> {
        let reader = &mut locked(&self.reader);
        if reader.pages_kept == MOST_PAGES {
            return Ok(self.read_blocks(reader, number / BLOCK, 1)?[(number % BLOCK) as usize]);
        }
        let page = (number / PAGE) as usize;
        let chances = self.read_page(reader, page)?;
        let chance = chances[(number % PAGE) as usize];
        reader.pages_kept += usize::from(self.pages[page].set(chances).is_ok());
        Ok(chance)
    }
}

/// A position that lies before an endgame counts as even.
impl<G: Game> Evaluator<G> for Table {
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        self.look_up(game, node).unwrap_or(padded([0.5; 2]))
    }
}

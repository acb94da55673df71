//! Positions with their exact winning chances, for a network to learn from.

use std::io::{self, Read, Write};

use foldhash::HashSet;
use raceboard_core::{Game, Position, Seat, Spec};
use serde::{Deserialize, Serialize};

use crate::stored::{Format, checked, checksum};
use crate::{Fingerprint, Solved, StoredError};

/// After the header come the records, then the chances as little-endian 32-bit floats, and a CRC-32 of both.
const FORMAT: Format = Format {
    signature: *b"RBSAMPLE",
    version: 1,
    called: "a sample of a solve",
};

#[derive(Serialize, Deserialize)]
struct Header {
    rules: Fingerprint,
    solved: Solved,
    positions: u32,
}

/// The flags of a record: it is the first result of its decision; the other side draws next; that is the second seat.
const IS_FIRST: u8 = 1;
const IS_OTHER_SIDE: u8 = 2;
const IS_SECOND_SEAT: u8 = 4;

/// The results of many decisions in a game of two seats.
#[derive(Clone, Debug)]
pub struct Lessons {
    /// Each is a byte of flags, the steps of each seat's pawns in rising order, and the counters. Where the seats are
    /// symmetric, whoever draws next is the first.
    records: Vec<u8>,
    width: usize,
    /// For whoever draws next.
    chances: Vec<f32>,
}

/// One result of a decision.
pub(super) struct Lesson {
    pub(super) position: Position,
    pub(super) chance: f64,
    /// Whether the side that draws next is another than the one that decided.
    pub(super) is_other_side: bool,
}

fn encode(spec: &Spec, position: &Position, flags: u8, out: &mut Vec<u8>) {
    let first = if spec.symmetric { position.turn.0 } else { 0 };
    out.push(flags | (IS_SECOND_SEAT * (position.turn.0 - first)));
    for seat in [Seat(first), Seat(1 - first)] {
        let start = out.len();
        let step = |&place| spec.board.step(seat, place).unwrap_or(0) as u8;
        out.extend(position.pawns(seat).iter().map(step));
        out[start..].sort_unstable();
    }
    out.extend((0..spec.board.counters().len()).map(|counter| position.memory[counter]));
}

fn decode(spec: &Spec, record: &[u8]) -> Position {
    let (steps, counters) = record[1..].split_at(2 * spec.pawns);
    let mut position = Position::default();
    position.turn = Seat((record[0] & IS_SECOND_SEAT != 0).into());
    for (seat, steps) in spec.seats().zip(steps.chunks(spec.pawns)) {
        let route = spec.board.route(seat);
        for &step in steps {
            position.add(seat, route[usize::from(step).min(route.len() - 1)]);
        }
    }
    for (counter, &value) in counters.iter().enumerate() {
        position.memory[counter] = value;
    }
    position
}

/// What tells one position from another.
fn identity(record: &[u8]) -> (u8, &[u8]) {
    (record[0] & IS_SECOND_SEAT, &record[1..])
}

impl Lessons {
    /// None at all.
    pub fn new(spec: &Spec) -> Self {
        Self {
            records: Vec::new(),
            width: Self::bytes_each(spec) - size_of::<f32>(),
            chances: Vec::new(),
        }
    }

    /// What one position takes, in memory and in a file.
    pub fn bytes_each(spec: &Spec) -> usize {
        1 + 2 * spec.pawns + spec.board.counters().len() + size_of::<f32>()
    }

    pub(super) fn len(&self) -> usize {
        self.chances.len()
    }

    /// Adds the results of a seat's decision. They count as even until they are [valued](Self::set_chances).
    pub(super) fn add(&mut self, spec: &Spec, seat: Seat, results: impl Iterator<Item = Position>) {
        for (index, result) in results.enumerate() {
            let flags =
                (IS_FIRST * u8::from(index == 0)) | (IS_OTHER_SIDE * u8::from(result.turn != seat));
            encode(spec, &result, flags, &mut self.records);
            self.chances.push(0.5);
        }
    }

    pub(super) fn append(&mut self, more: &Self) {
        self.records.extend_from_slice(&more.records);
        self.chances.extend_from_slice(&more.chances);
    }

    /// Its positions in order.
    pub fn positions(&self, spec: &Spec) -> impl Iterator<Item = Position> {
        self.records
            .chunks(self.width)
            .map(|record| decode(spec, record))
    }

    /// Gives each of those its chance.
    pub fn set_chances(&mut self, chances: &[f32]) {
        self.chances.copy_from_slice(chances);
    }

    /// Which of some `positions` it has, be it with the seats exchanged.
    pub fn has(&self, spec: &Spec, positions: &[Position]) -> Vec<bool> {
        let asked = Self::of(spec, positions);
        let mut missing = HashSet::from_iter(asked.identities());
        for identity in self.identities() {
            missing.remove(&identity);
        }
        asked
            .identities()
            .map(|identity| !missing.contains(&identity))
            .collect()
    }

    /// The same without those.
    #[must_use]
    pub fn without(&self, spec: &Spec, positions: &[Position]) -> Self {
        let barred = Self::of(spec, positions);
        let barred = HashSet::from_iter(barred.identities());
        let mut kept = Self::new(spec);
        let mut first = 0;
        for (record, &chance) in self.records.chunks(self.width).zip(&self.chances) {
            first |= record[0] & IS_FIRST;
            if !barred.contains(&identity(record)) {
                kept.records.push(record[0] | std::mem::take(&mut first));
                kept.records.extend_from_slice(&record[1..]);
                kept.chances.push(chance);
            }
        }
        kept
    }

    fn of(spec: &Spec, positions: &[Position]) -> Self {
        let mut lessons = Self::new(spec);
        lessons.add(spec, Seat(0), positions.iter().copied());
        lessons
    }

    fn identities(&self) -> impl Iterator<Item = (u8, &[u8])> {
        self.records.chunks(self.width).map(identity)
    }

    /// Where each decision begins.
    pub(super) fn decisions(&self) -> Vec<u32> {
        let flags = (0..).zip(self.records.iter().step_by(self.width));
        let firsts = flags.filter(|&(_, flags)| flags & IS_FIRST != 0);
        firsts.map(|(index, _)| index).collect()
    }

    /// The results of the decision that begins there.
    pub(super) fn results(&self, spec: &Spec, first: u32) -> impl Iterator<Item = Lesson> {
        let first = first as usize;
        let records = self.records[first * self.width..].chunks(self.width);
        let own = records
            .zip(&self.chances[first..])
            .enumerate()
            .take_while(|(index, (record, _))| *index == 0 || record[0] & IS_FIRST == 0);
        own.map(|(_, (record, &chance))| Lesson {
            position: decode(spec, record),
            chance: chance.into(),
            is_other_side: record[0] & IS_OTHER_SIDE != 0,
        })
    }

    /// Writes them, with the figures of the solve that valued them.
    pub fn write(
        &self,
        rules: &Fingerprint,
        solved: Solved,
        mut file: impl Write,
    ) -> io::Result<()> {
        file.write_all(&FORMAT.header(&Header {
            rules: rules.clone(),
            solved,
            positions: self.len() as u32,
        }))?;
        let mut body = self.records.clone();
        body.extend(self.chances.iter().flat_map(|chance| chance.to_le_bytes()));
        file.write_all(&body)?;
        file.write_all(&checksum(&body, 0))
    }

    /// Reads them, if they are whole and belong to these rules.
    pub fn read<G: Game>(
        game: &G,
        rules: &Fingerprint,
        mut file: impl Read,
    ) -> Result<(Self, Solved), StoredError> {
        let spec = game.spec();
        let header: Header = FORMAT.read_header(&mut file)?;
        if rules.distance::<G>(&header.rules) != Some(0) || spec.sides.len() != 2 {
            return Err(StoredError::OtherRules);
        }
        let length = u64::from(header.positions) * Self::bytes_each(spec) as u64 + 4;
        let mut body = Vec::new();
        if (file.take(length).read_to_end(&mut body)? as u64) < length {
            return Err(StoredError::CutShort);
        }
        let mut lessons = Self::new(spec);
        let (records, chances) =
            checked(&body, 0)?.split_at(header.positions as usize * lessons.width);
        lessons.records = records.to_vec();
        lessons.chances = Vec::from_iter(
            chances
                .as_chunks()
                .0
                .iter()
                .copied()
                .map(f32::from_le_bytes),
        );
        let can_occur = |position: Position| position.state(game).is_ok();
        let is_sound = lessons.positions(spec).all(can_occur)
            && lessons
                .chances
                .iter()
                .all(|chance| (0.0..=1.0).contains(chance));
        match is_sound {
            true => Ok((lessons, header.solved)),
            false => Err(StoredError::Damaged),
        }
    }
}

//! The number of each position in a table. Stored tables depend on this order.
//!
//! Positions are ordered by layer, from the end of the game backward, in either [`Order`]. Where the seats are symmetric, the first side is
//! whoever draws next, and each position has one number for both seats.

mod census;
mod colourings;
mod packed;
mod sets;
mod stacked;

use std::cmp::Reverse;
use std::ops::Range;

use raceboard_core::{Board, Kind, Memory, Position, Seat, Spec};

use super::{Order, Unsolvable};
pub(super) use colourings::Key;
use packed::Packed;
pub(super) use sets::{Set, Sets};
use stacked::Stacked;

pub(super) const MAX_POSITIONS: f64 = (1u64 << 40) as f64;

#[derive(Clone, Debug)]
pub(super) struct Numbering {
    scheme: Scheme,
    /// No move leads to a later one.
    pub(super) layers: Vec<Range<u64>>,
    /// For each layer, the pawns that the sides have Home, either way round. A numbering by sets has none.
    pub(super) homes: Vec<[usize; 2]>,
    /// The most pawns that are not Home in any of them.
    pub(super) most_pawns: usize,
    pub(super) is_whole: bool,
}

#[derive(Clone, Debug)]
enum Scheme {
    Packed(Packed),
    Stacked(Stacked),
    Sets(Sets),
}

/// All the values that a board's counters can have together, by number.
#[derive(Clone, Debug)]
pub(super) struct Memories(Vec<usize>);

impl Memories {
    pub(super) fn of(board: &Board) -> Self {
        Self(
            board
                .counters()
                .iter()
                .map(|counter| usize::from(counter.most) + 1)
                .collect(),
        )
    }

    #[inline]
    pub(super) fn count(&self) -> f64 {
        self.0.iter().map(|&values| values as f64).product()
    }

    #[inline]
    pub(super) fn number(&self, memory: Memory) -> usize {
        let digits = self.0.iter().enumerate();
        digits.fold(0, |number, (counter, values)| {
            number * values + usize::from(memory[counter])
        })
    }

    pub(super) fn memory(&self, mut number: usize) -> Memory {
        let mut memory = Memory::default();
        for (counter, values) in self.0.iter().enumerate().rev() {
            memory[counter] = (number % values) as u8;
            number /= values;
        }
        memory
    }
}

fn binomial(n: usize, k: usize) -> f64 {
    (0..k)
        .fold(1.0, |ways, taken| {
            ways * n.saturating_sub(taken) as f64 / (taken + 1) as f64
        })
        .round()
}

/// Whether the routes end in a Home, from which no pawn comes back.
pub(super) fn has_home(board: &Board) -> bool {
    board.site(board.home(Seat(0))).kind == Kind::Home
}

impl Numbering {
    /// Numbers the positions with at most so many pawns that are not Home, by the pawns that are.
    pub(super) fn new(spec: &Spec, most_pawns: usize) -> Result<Self, Unsolvable> {
        let all_pawns = 2 * spec.pawns;
        let most_pawns = most_pawns.clamp(2, all_pawns);
        let is_whole = most_pawns == all_pawns;
        match (spec.chance.is_deck(), spec.sides.len()) {
            (true, _) => return Err(Unsolvable::Deck),
            (false, 2) if is_whole || has_home(&spec.board) => {}
            (false, 2) => return Err(Unsolvable::NoEndgame),
            _ => return Err(Unsolvable::Seats),
        }
        let counts = if has_home(&spec.board) { spec.pawns } else { 1 };
        let mut homes =
            Vec::from_iter((0..counts).flat_map(|more| (0..=more).map(move |fewer| [more, fewer])));
        homes.retain(|[more, fewer]| all_pawns - more - fewer <= most_pawns);
        homes.sort_by_key(|&[more, fewer]| Reverse((more + fewer, more)));

        let (mut packed, mut stacked) = (Packed::new(spec), Stacked::new(spec));
        let mut total = 0.0;
        let mut layers = Vec::new();
        for &homes in &homes {
            let first = total;
            total = match &mut packed {
                Some(packed) => packed.lay_out(homes, first),
                None => stacked.lay_out(homes, first),
            };
            layers.push(first as u64..total as u64);
        }
        match total > MAX_POSITIONS {
            true => Err(Unsolvable::TooManyPositions(total)),
            false => Ok(Self {
                scheme: packed.map_or(Scheme::Stacked(stacked), Scheme::Packed),
                layers,
                homes,
                most_pawns,
                is_whole,
            }),
        }
    }

    /// The same positions by the sum of their steps, if the board allows it.
    pub(super) fn by_sets(&self, spec: &Spec) -> Option<Self> {
        let sets = Sets::new(spec, self.most_pawns)?;
        Some(Self {
            layers: sets.layers().collect(),
            homes: Vec::new(),
            scheme: Scheme::Sets(sets),
            ..*self
        })
    }

    pub(super) fn order(&self) -> Order {
        self.sets().map_or(Order::Homes, |_| Order::Sets)
    }

    /// If it is only an endgame, the most pawns that its positions have still to bring Home.
    pub(super) fn endgame(&self) -> Option<usize> {
        (!self.is_whole).then_some(self.most_pawns)
    }

    pub(super) fn sets(&self) -> Option<&Sets> {
        match &self.scheme {
            Scheme::Sets(sets) => Some(sets),
            _ => None,
        }
    }

    pub(super) fn len(&self) -> u64 {
        self.layers.last().map_or(0, |layer| layer.end)
    }

    /// The fewest pawns that a side has Home in any position.
    pub(super) fn least_home(&self) -> usize {
        self.homes.iter().map(|homes| homes[1]).min().unwrap_or(0)
    }

    /// Whether no two pawns ever share a square, and a position is nothing but its pawns and its turn.
    pub(super) fn is_packed(&self) -> bool {
        matches!(self.scheme, Scheme::Packed(_))
    }

    /// The number of a position that is not won, unless it lies before the endgame.
    #[inline]
    pub(super) fn number(&self, position: &Position) -> Option<u64> {
        match &self.scheme {
            Scheme::Packed(packed) => packed.number(position),
            Scheme::Stacked(stacked) => stacked.number(position),
            Scheme::Sets(sets) => sets.number(position),
        }
    }

    pub(super) fn layer_of(&self, number: u64) -> usize {
        self.layers.partition_point(|layer| layer.end <= number)
    }
}

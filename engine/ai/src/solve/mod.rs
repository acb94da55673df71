//! Exact winning chances for any game of two seats whose draws have no memory.
//!
//! Value iteration runs from the end of the game backward, a layer at a time. A pawn that is Home stays there, so a
//! layer depends only on itself and on layers that are done. Within one, positions are swept from the most advanced
//! to the least, so that most updates already see fresh values. Endless play counts as half a win each.

mod index;
mod sweep;
mod table;

use std::ops::Range;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use raceboard_core::{Board, Game, Kind, Position, Seat, Spec, Turn};
use rayon::prelude::*;

use crate::Watch;
use index::Index;
use sweep::{Batch, Chances};
pub use table::Table;

/// A group is done when no value moves by more than this in a sweep.
const TOLERANCE: f64 = 5e-8;
/// Where play can go round for long, small steps add up. Sweeps go on until those to come are estimated at
/// less than this in all, or are down to rounding.
const TAIL_TOLERANCE: f64 = 3e-7;
const ROUNDING: f64 = 2.0 / CERTAINTY;
const MOST_SWEEPS: usize = 1_000_000;
/// Positions in one thread's piece of work.
const BATCH: usize = 2048;
const CERTAINTY: f64 = u32::MAX as f64;

/// Why a rule set cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Unsolvable {
    /// Its draws have a memory.
    #[error(
        "its deck has a memory, so each placement would need a value for every set of discards; only games of sticks or dice can be solved"
    )]
    Deck,
    /// It has more than two seats.
    #[error("only games of two seats can be solved")]
    Seats,
    /// Its board has this, which the numbering of positions cannot count.
    #[error("the solver cannot number positions with {0}")]
    Board(&'static str),
    /// A route is longer than the index allows.
    #[error("a route may have at most {0} squares")]
    LongRoute(usize),
    /// It has this many positions.
    #[error("it has {0:.2e} positions, and the limit is {limit}", limit = index::MAX_POSITIONS)]
    TooManyPositions(f64),
}

/// A rule set that can be solved, and what that will take.
#[derive(Debug)]
pub struct Solver<'a, G> {
    game: &'a G,
    index: Index,
}

/// The figures of a solve.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[non_exhaustive]
pub struct Solved {
    /// How many positions have a value.
    pub positions: u64,
    /// The winning chance of whoever draws first, under perfect play.
    pub first_player_wins: f64,
    /// The most that any value changed in its last sweep. It is no bound on the error, which may be greater.
    pub residual: f64,
}

/// The winning chance of every position, in memory.
#[derive(Debug)]
pub struct Solution {
    /// Its figures.
    pub solved: Solved,
    chances: Vec<AtomicU32>,
}

/// What a board has beyond single pawns on two plain routes.
fn uncountable(board: &Board) -> Option<&'static str> {
    let squares = || {
        board
            .sites()
            .filter(|(_, site)| site.kind == Kind::Square)
            .map(|(place, _)| place)
    };
    let features = [
        (
            squares().any(|square| board.capacity(square) > 1),
            "several pawns on a square",
        ),
        (
            squares().any(|square| board.cell(square) != square),
            "a square that is passed twice",
        ),
        (!board.counters().is_empty(), "counters"),
        (board.has_forks(), "routes that fork"),
        (board.has_goal_squares(), "goal squares"),
    ];
    features
        .into_iter()
        .find_map(|(has, what)| has.then_some(what))
}

fn index_for(spec: &Spec) -> Result<Index, Unsolvable> {
    match (spec.chance.is_deck(), spec.sides.len()) {
        (true, _) => Err(Unsolvable::Deck),
        (false, 2) => uncountable(&spec.board)
            .map_or_else(|| Index::new(spec), |what| Err(Unsolvable::Board(what))),
        _ => Err(Unsolvable::Seats),
    }
}

impl<'a, G: Game> Solver<'a, G> {
    /// Numbers the positions, which takes no time.
    pub fn new(game: &'a G) -> Result<Self, Unsolvable> {
        Ok(Self {
            game,
            index: index_for(game.spec())?,
        })
    }

    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.index.len().into()
    }

    /// About the most bytes that solving will hold at once, from a sample of the largest layer.
    pub fn memory(&self) -> u64 {
        const PROGRAM: f64 = 30e6;
        let layer = self
            .index
            .layers
            .iter()
            .max_by_key(|layer| layer.len())
            .cloned()
            .unwrap_or_default();
        let sample: Vec<u32> = layer.clone().step_by(layer.len() / 2000 + 1).collect();
        let links =
            Batch::new(self.game, &self.index, &sample).links() as f64 / sample.len().max(1) as f64;
        let order = self.in_order(sample.par_iter().copied());
        let linked = self.groups(&order).map(<[_]>::len).max().unwrap_or(0) as f64
            / sample.len().max(1) as f64;
        // Four bytes a value; eight a position to sort a layer; four a link, and a tenth more for the allocator.
        (PROGRAM
            + 4.0 * self.positions() as f64
            + layer.len() as f64 * (12.0 + 4.4 * links * linked)) as u64
    }

    /// Solves the game on rayon's threads. Gives `None` if cancelled.
    pub fn solve(&self, watch: &Watch) -> Option<Solution> {
        let half = |_| AtomicU32::new(1 << 31);
        let chances: Vec<AtomicU32> = (0..self.index.len())
            .map(half)
            .chain([AtomicU32::new(u32::MAX)])
            .collect();
        watch.begin("Solving", self.positions());
        let mut residual = 0.0f64;
        for layer in &self.index.layers {
            for group in self.groups(&self.sorted_layer(layer.clone(), watch)?) {
                let numbers: Vec<u32> = group.iter().map(|&(_, number)| number).collect();
                residual = residual.max(self.settle(&numbers, &chances, watch)?);
            }
        }
        let start = self.game.start();
        let Turn::Draws(first) = self.game.turn(&start) else {
            return None;
        };
        let first_player_wins =
            f64::from(chances[self.index.number(self.game, &start, first) as usize].load(Relaxed))
                / CERTAINTY;
        Some(Solution {
            solved: Solved {
                positions: self.positions(),
                first_player_wins,
                residual,
            },
            chances,
        })
    }

    fn sorted_layer(&self, layer: Range<u32>, watch: &Watch) -> Option<Vec<(u32, u32)>> {
        let order = self.in_order(
            layer
                .into_par_iter()
                .map(|number| if watch.is_cancelled() { 0 } else { number }),
        );
        (!watch.is_cancelled()).then_some(order)
    }

    /// Numbers from the most advanced position to the least, each after a key that is equal where the steps are.
    fn in_order(&self, numbers: impl IndexedParallelIterator<Item = u32>) -> Vec<(u32, u32)> {
        let board = &self.game.spec().board;
        let to_go = |position: Position| {
            usize::from(u16::MAX) - position.steps(board, Seat(0)) - position.steps(board, Seat(1))
        };
        let mut order: Vec<(u32, u32)> = numbers
            .map(|number| (to_go(self.index.position(number)) as u32, number))
            .collect();
        order.par_sort_unstable_by_key(|&(steps, number)| {
            u64::from(steps) << 32 | u64::from(number)
        });
        order
    }

    /// The parts of a layer that can be settled one after another. Where no step is ever lost, they are small.
    fn groups<'o>(&self, order: &'o [(u32, u32)]) -> impl Iterator<Item = &'o [(u32, u32)]> {
        let splits = self.game.never_loses_ground();
        order.chunk_by(move |a, b| !splits || a.0 == b.0)
    }

    /// Sweeps a group until it settles, and returns the residual.
    fn settle(&self, numbers: &[u32], chances: &Chances, watch: &Watch) -> Option<f64> {
        let link =
            |numbers| (!watch.is_cancelled()).then(|| Batch::new(self.game, &self.index, numbers));
        let batches: Vec<Batch> = numbers.par_chunks(BATCH).map(link).collect::<Option<_>>()?;
        let odds: Vec<u64> = self
            .game
            .spec()
            .chance
            .odds(Default::default())
            .map(|(_, odds)| (odds * 2f64.powi(31)) as u64)
            .collect();
        let mut residual = 1.0;
        let mut reported = 0;
        for _ in 0..MOST_SWEEPS {
            // Bridged, the threads take the batches in order rather than each its own half.
            let sweep =
                |batch: &Batch| (!watch.is_cancelled()).then(|| batch.sweep(chances, &odds));
            let largest = match &batches[..] {
                [only] => sweep(only),
                all => all
                    .iter()
                    .par_bridge()
                    .map(sweep)
                    .try_reduce(|| 0, |a, b| Some(a.max(b))),
            };
            let before = std::mem::replace(&mut residual, f64::from(largest?) / CERTAINTY);
            // The sum of a geometric series that shrinks as the last two sweeps did.
            let tail = residual * residual / (before - residual).max(0.0);
            let done = ((residual.max(TOLERANCE).ln() / TOLERANCE.ln() * numbers.len() as f64)
                as u64)
                .max(reported);
            watch.advance(done - std::mem::replace(&mut reported, done));
            if residual <= ROUNDING || (residual <= TOLERANCE && tail <= TAIL_TOLERANCE) {
                break;
            }
        }
        Some(residual)
    }
}

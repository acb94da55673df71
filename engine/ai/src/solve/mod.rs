//! Exact winning chances for any game of two seats whose draws have no memory.
//!
//! Value iteration runs from the end of the game backward, a [`Layer`] at a time. A pawn that is Home stays there, so
//! a layer depends only on itself and on layers that are done. Endless play counts as half a win each.
//!
//! `numbering` is the order of a table, and `grid` the order that a layer is worked on in. `linking` asks the game
//! for its moves, which gives `equations`, and `settling` solves those. Work is split by the positions alone, never by
//! the threads, so the result is the same on any number of them.

mod anderson;
mod armies;
mod equations;
mod grid;
mod layer;
mod linking;
mod numbering;
mod settling;
mod table;

use std::io::{self, Read, Write};
use std::sync::OnceLock;

use raceboard_core::{Game, Position, Spec};

use crate::{Fingerprint, StoredError, Watch, moves_a_position};
use armies::Armies;
pub use layer::Layer;
use numbering::Numbering;
pub use table::Table;

/// Why a rule set cannot be solved.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Unsolvable {
    /// Its draws have a memory.
    #[error(
        "its deck has a memory, so each placement would need a value for every set of discards; only games of sticks or dice can be solved"
    )]
    Deck,
    /// It has more than two seats.
    #[error("only games of two seats can be solved")]
    Seats,
    /// An endgame was asked for, and its pawns never leave the board.
    #[error("its pawns finish on goal squares, so it has no endgame to be solved apart")]
    NoEndgame,
    /// A route is longer than this. No route that a board allows is.
    #[error("a route may have at most {0} squares")]
    LongRoute(usize),
    /// It has this many positions.
    #[error("it has {0:.2e} positions, and the limit is {limit:.1e}", limit = numbering::MAX_POSITIONS)]
    TooManyPositions(f64),
    /// So many of its positions can lead to each other.
    #[error("{0} of its positions must be settled together, and the limit is {limit}", limit = equations::MAX_UNKNOWNS)]
    TooEntangled(u64),
}

/// A rule set that can be solved, and what that will take.
#[derive(Debug)]
pub struct Solver<'a, G> {
    game: &'a G,
    numbering: Numbering,
    armies: OnceLock<Armies>,
}

/// The figures of a solve.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Solved {
    /// How many positions have a value.
    pub positions: u64,
    /// The winning chance of whoever draws first, under perfect play. An endgame has one half.
    pub first_player_wins: f64,
    /// The most that any value changed in its last sweep. It is no bound on the error, which may be greater.
    pub residual: f64,
}

/// The winning chance of every position, in memory.
#[derive(Debug)]
pub struct Solution {
    /// Its figures.
    pub solved: Solved,
    numbering: Numbering,
    layers: Vec<Layer>,
}

impl Solution {
    /// Writes the table of these rules.
    pub fn write(&self, rules: &Fingerprint, file: impl Write) -> io::Result<()> {
        table::write(
            (rules, self.solved),
            &self.numbering,
            self.layers.iter().map(Ok),
            file,
        )
    }
}

impl<'a, G: Game> Solver<'a, G> {
    /// Numbers the positions, which takes no time.
    /// It covers those in which the two sides together have at most so many `pawns` still to bring Home.
    pub fn new(game: &'a G, pawns: usize) -> Result<Self, Unsolvable> {
        let solver = Self {
            game,
            numbering: Numbering::new(game.spec(), pawns)?,
            armies: OnceLock::new(),
        };
        match solver.largest_group() {
            size if size > equations::MAX_UNKNOWNS => Err(Unsolvable::TooEntangled(size)),
            _ => Ok(solver),
        }
    }

    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.numbering.len()
    }

    /// How many layers they lie in.
    pub fn layers(&self) -> usize {
        self.numbering.layers.len()
    }

    /// About the most bytes that solving a layer at a time will hold at once. [`solve`](Self::solve) keeps every
    /// layer besides, at three bytes a position.
    pub fn memory(&self) -> u64 {
        const PROGRAM: f64 = 30e6;
        // Most placements are more crowded than those of play.
        let links = 1.3 * moves_a_position(self.game);
        // Besides its links an unknown has two values and a history, and may be kept for the groups that follow.
        let kept = if self.game.never_loses_ground() {
            48.0
        } else {
            0.0
        };
        let unknown = 4.0 * links + 24.0 + kept;
        let stored = 3.0 * (self.largest_layer() as f64 * 1.5).min(self.positions() as f64);
        (PROGRAM + stored + unknown * self.largest_group() as f64) as u64
    }

    /// Solves the game on rayon's threads, all in memory. Gives `None` if cancelled.
    pub fn solve(&self, watch: &Watch) -> Option<Solution> {
        watch.begin("Solving", self.positions());
        let mut layers: Vec<Layer> = Vec::new();
        for index in 0..self.layers() {
            layers.push(self.solve_layer(index, &|earlier| layers.get(earlier), watch)?);
        }
        Some(Solution {
            solved: self.figures(layers.last()?),
            numbering: self.numbering.clone(),
            layers,
        })
    }

    /// Solves one layer on rayon's threads, and advances `watch` by its positions. `finished` is asked only for those
    /// earlier layers that a move leads to. Gives `None` if cancelled, or if one of them is not to be had.
    pub fn solve_layer<'f>(
        &self,
        index: usize,
        finished: &(dyn Fn(usize) -> Option<&'f Layer> + Sync),
        watch: &Watch,
    ) -> Option<Layer> {
        let armies = self
            .armies
            .get_or_init(|| Armies::new(self.spec(), self.numbering.least_home()));
        let task = settling::Task {
            game: self.game,
            numbering: &self.numbering,
            armies,
            watch,
        };
        let mut layer = task.solve(index, finished)?;
        if let Some(before) = index.checked_sub(1) {
            layer.residual = layer.residual.max(finished(before)?.residual);
        }
        Some(layer)
    }

    /// Reads a layer that has been [written](Layer::write), if it is whole and is that one of these rules.
    pub fn read_layer(
        &self,
        rules: &Fingerprint,
        index: usize,
        file: impl Read,
    ) -> Result<Layer, StoredError> {
        let extent = self
            .numbering
            .layers
            .get(index)
            .ok_or(StoredError::OtherRules)?;
        Layer::read(rules, extent.numbers.clone(), file)
    }

    /// The figures of a solve, from its last layer.
    pub fn figures(&self, last: &Layer) -> Solved {
        let opening = Position::of(self.game, &self.game.start(), Default::default());
        let chance = self
            .numbering
            .number(&opening)
            .and_then(|number| last.chance(number));
        Solved {
            positions: self.positions(),
            first_player_wins: chance.map_or(0.5, equations::as_fraction),
            residual: last.residual,
        }
    }

    /// Writes the table from all of its layers in order, of which it holds one at a time.
    pub fn write_table(
        &self,
        (rules, solved): (&Fingerprint, Solved),
        layers: impl Iterator<Item = io::Result<Layer>>,
        file: impl Write,
    ) -> io::Result<()> {
        table::write((rules, solved), &self.numbering, layers, file)
    }

    fn spec(&self) -> &Spec {
        self.game.spec()
    }

    fn largest_layer(&self) -> u64 {
        let sizes = self
            .numbering
            .layers
            .iter()
            .map(|layer| layer.numbers.end - layer.numbers.start);
        sizes.max().unwrap_or(0)
    }

    /// About the most positions that are settled together.
    fn largest_group(&self) -> u64 {
        if !self.game.never_loses_ground() {
            return self.largest_layer();
        }
        // The steps of all pawns add up to a bell curve, and a group is one step of it.
        let route = self.spec().board.route(raceboard_core::Seat(0)).len() as f64;
        let deviation = route * (self.numbering.most_pawns as f64 / 12.0).sqrt();
        (self.largest_layer() as f64 / (2.0 * deviation).max(1.0)) as u64
    }
}

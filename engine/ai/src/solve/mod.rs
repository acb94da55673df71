//! Exact winning chances for any game of two seats whose draws have no memory.
//!
//! Value iteration runs from the end of the game backward, a [`Layer`] at a time. A layer depends only on itself and on
//! layers that are done. Endless play counts as half a win each.
//!
//! There are two ways to cut a game into layers. `sets` is much the quicker and smaller, but needs rules in which no
//! move loses ground. `homes` suits any. Work is split by the positions alone, never by the threads, so the result is
//! the same on any number of them.

mod chance;
mod cost;
mod draft;
mod homes;
mod layer;
mod numbering;
mod picker;
mod sets;
mod table;

use std::io::Read;
use std::ops::Range;
use std::sync::OnceLock;

use raceboard_core::{Game, Position, Spec};

use crate::{Fingerprint, StoredError, Watch};
pub use draft::Draft;
use homes::Armies;
pub use layer::Layer;
use numbering::{Numbering, Sets};
pub use picker::Picker;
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
    #[error("{0} of its positions must be settled together, and the limit is {limit}", limit = homes::MAX_UNKNOWNS)]
    TooEntangled(u64),
}

/// Why a layer was not solved.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Halt {
    /// The watch was cancelled.
    #[error("it was stopped")]
    Cancelled,
    /// A finished layer that it needs was not to be had.
    #[error("an earlier layer is missing")]
    LayerMissing,
    /// A rare move breaks the order that the rules seemed to have. [`Order::Homes`] still works.
    #[error("a move leads out of the order of its layers")]
    OutOfOrder,
    /// This build is for a browser.
    #[error("games cannot be solved in a browser")]
    Unavailable,
}

/// How a game is cut into layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Order {
    /// By how many pawns each side has Home.
    #[default]
    Homes,
    /// By the sum of all pawns' steps, and then by the set of steps that they stand on.
    Sets,
}

/// Gives a finished layer by its index.
type Finished<'a, 'f> = &'a (dyn Fn(usize) -> Option<&'f Layer> + Sync);

/// A rule set that can be solved, and what that will take.
pub struct Solver<'a> {
    game: &'a dyn Solvable,
    numbering: Numbering,
    /// When solving by sets, the most layers that a move passes.
    reach: Option<usize>,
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

/// The parts of the solver that are compiled for each game.
trait Solvable: Sync {
    fn spec(&self) -> &Spec;
    fn opening(&self) -> Position;
    fn never_loses_ground(&self) -> bool;
    fn pace(&self) -> cost::Pace;
    fn moves_a_position(&self) -> f64;
    fn solve_layer(
        &self,
        solver: &Solver,
        index: usize,
        finished: Finished,
        watch: &Watch,
    ) -> Result<Layer, Halt>;
}

impl<G: Game> Solvable for G {
    fn spec(&self) -> &Spec {
        Game::spec(self)
    }

    fn opening(&self) -> Position {
        Position::of(self, &self.start(), Default::default())
    }

    fn never_loses_ground(&self) -> bool {
        Game::never_loses_ground(self)
    }

    fn pace(&self) -> cost::Pace {
        cost::Pace::measure(self)
    }

    fn moves_a_position(&self) -> f64 {
        crate::moves_a_position(self)
    }

    fn solve_layer(
        &self,
        solver: &Solver,
        index: usize,
        finished: Finished,
        watch: &Watch,
    ) -> Result<Layer, Halt> {
        // The page seats no `perfect` and has no threads to solve on, so it is spared the download.
        if cfg!(target_family = "wasm") {
            return Err(Halt::Unavailable);
        }
        let numbering = &solver.numbering;
        if let Some(sets) = numbering.sets() {
            let window = solver.needs(index).rev().map(finished);
            let window = window
                .collect::<Option<Vec<_>>>()
                .ok_or(Halt::LayerMissing)?;
            let mut layer = Layer::even(numbering.layers[index].clone());
            return sets::solve(self, sets, (index, &mut layer), &window, watch).map(|()| layer);
        }
        let armies = || Armies::new(Game::spec(self), numbering.least_home());
        let task = homes::Task {
            game: self,
            numbering,
            armies: solver.armies.get_or_init(armies),
            watch,
        };
        task.solve(index, finished)
    }
}

/// How many positions a whole game has, which takes no time to say.
pub fn count_positions(spec: &Spec) -> Result<u64, Unsolvable> {
    Numbering::new(spec, usize::MAX).map(|numbering| numbering.len())
}

impl<'a> Solver<'a> {
    /// Numbers the positions in which the two sides together have at most so many `pawns` still to bring Home. It
    /// takes the `preferred` order if the rules allow that, which it finds out by trying moves.
    pub fn new<G: Game>(game: &'a G, pawns: usize, preferred: Order) -> Result<Self, Unsolvable> {
        let spec = game.spec();
        let by_homes = Numbering::new(spec, pawns)?;
        let by_sets = || {
            let reach = sets::reach(game, by_homes.most_pawns)?;
            Some((by_homes.by_sets(spec)?, Some(reach)))
        };
        let may_try = !cfg!(target_family = "wasm")
            && preferred == Order::Sets
            && Sets::suits(spec, by_homes.most_pawns);
        let (numbering, reach) = may_try.then(by_sets).flatten().unwrap_or((by_homes, None));
        let solver = Self {
            game,
            numbering,
            reach,
            armies: OnceLock::new(),
        };
        match solver.largest_group() {
            Some(size) if size > homes::MAX_UNKNOWNS => Err(Unsolvable::TooEntangled(size)),
            _ => Ok(solver),
        }
    }

    /// The order that it takes.
    pub fn order(&self) -> Order {
        self.numbering.order()
    }

    /// How many positions there are.
    pub fn positions(&self) -> u64 {
        self.numbering.len()
    }

    /// How many layers they lie in.
    pub fn layers(&self) -> usize {
        self.numbering.layers.len()
    }

    /// How many positions a layer has.
    pub fn positions_in(&self, index: usize) -> u64 {
        let numbers = &self.numbering.layers[index];
        numbers.end - numbers.start
    }

    /// The layers that solving one may ask for.
    pub fn needs(&self, index: usize) -> Range<usize> {
        self.reach.map_or(0, |reach| index.saturating_sub(reach))..index
    }

    /// Solves one layer on rayon's threads, and advances `watch` by its positions.
    pub fn solve_layer(
        &self,
        index: usize,
        finished: Finished,
        watch: &Watch,
    ) -> Result<Layer, Halt> {
        let mut layer = self.game.solve_layer(self, index, finished, watch)?;
        if let Some(before) = index.checked_sub(1) {
            let before = finished(before).ok_or(Halt::LayerMissing)?;
            layer.residual = layer.residual.max(before.residual);
        }
        Ok(layer)
    }

    /// Reads a layer that has been [written](Layer::write), if it is whole and is that one of these rules.
    pub fn read_layer(
        &self,
        rules: &Fingerprint,
        index: usize,
        file: impl Read,
    ) -> Result<Layer, StoredError> {
        let numbers = self.numbering.layers.get(index);
        Layer::read(rules, numbers.ok_or(StoredError::OtherRules)?.clone(), file)
    }

    /// The two layers that the [figures](Self::figures) come from: that of the opening, and the last.
    pub fn telling_layers(&self) -> [usize; 2] {
        let last = self.layers() - 1;
        let opening = self.numbering.number(&self.game.opening());
        [
            opening.map_or(last, |number| self.numbering.layer_of(number)),
            last,
        ]
    }

    /// The figures of a solve, from whatever `read` gives for those.
    pub fn figures<E>(&self, read: &dyn Fn(usize) -> Result<Layer, E>) -> Result<Solved, E> {
        let [first, last] = self.telling_layers();
        let layer = read(first)?;
        let opening = self.numbering.number(&self.game.opening());
        let chance = opening.and_then(|number| layer.chance(number));
        Ok(Solved {
            positions: self.positions(),
            first_player_wins: chance.map_or(0.5, chance::as_fraction),
            residual: if first == last { layer } else { read(last)? }.residual,
        })
    }
}

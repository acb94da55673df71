//! What a solve will take, said beforehand.

use std::hint::black_box;
use std::time::{Duration, Instant};

use raceboard_core::{Dealer, Game, Seat, Turn};

use super::Solver;
use super::table::{BLOCK, BLOCK_BYTES};
use crate::{Node, Successors};

/// What the program holds besides the solver.
const PROGRAM: f64 = 30e6;
/// A rough guess at the seconds that solving spends on a move besides making it.
const A_MOVE_BY_SETS: f64 = 8e-9;
const A_MOVE_BY_HOMES: f64 = 150e-9;

/// How quickly this machine makes a game's moves.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pace {
    /// For all the draws of a position together.
    moves: f64,
    seconds: f64,
}

impl Pace {
    /// Times random play for a moment.
    pub(super) fn measure<G: Game>(game: &G) -> Self {
        let chance = &game.spec().chance;
        let (mut node, mut dealer) = (Node::start(game), Dealer::new(0));
        let (mut successors, mut moves) = (Successors::default(), Vec::new());
        let (mut positions, mut count) = (0.0, 0.0);
        let begun = Instant::now();
        while count < 200_000.0 {
            let Turn::Draws(seat) = game.turn(&node.state) else {
                node = Node::start(game);
                continue;
            };
            for (draw, _) in chance.outcomes() {
                moves.clear();
                game.essential_moves(&node.state, draw, &mut moves);
                for &mv in &moves {
                    black_box(node.after(game, draw, mv));
                }
                count += moves.len() as f64;
            }
            let draw = dealer.deal(chance, node.discards, seat);
            let results = successors.of(game, &node.state, draw);
            node.state = results[dealer.player_stream().below(results.len())].1;
            positions += 1.0;
        }
        Self {
            moves: count / positions,
            seconds: begun.elapsed().as_secs_f64() / positions,
        }
    }
}

impl Solver<'_> {
    /// Roughly how long it takes on so many `cores`. How long the sweeps take to settle cannot be foreseen.
    pub fn time(&self, cores: usize) -> Duration {
        let Pace { moves, seconds } = self.game.pace();
        let a_move = self.reach.map_or(A_MOVE_BY_HOMES, |_| A_MOVE_BY_SETS);
        let in_all = self.positions() as f64 * (seconds + moves * a_move);
        Duration::from_secs_f64(in_all / cores.max(1) as f64)
    }

    /// About the most bytes that it holds at once, with the layers that it is given.
    pub fn memory(&self) -> u64 {
        let Some(sets) = self.numbering.sets() else {
            return self.memory_by_homes() as u64;
        };
        // A layer's sets are listed, which takes less than a tenth of what their values do.
        PROGRAM as u64 + sets.memory() + 3 * self.widest_window() + self.largest_layer() / 3
    }

    /// The size of its table.
    pub fn table_bytes(&self) -> u64 {
        self.positions().div_ceil(BLOCK) * BLOCK_BYTES
    }

    fn memory_by_homes(&self) -> f64 {
        // Most placements are more crowded than those of play.
        let links = 1.3 * self.game.moves_a_position();
        // Besides its links an unknown has two values and a history, and may be kept for the groups that follow.
        let kept = if self.game.never_loses_ground() {
            48.0
        } else {
            0.0
        };
        let unknown = 4.0 * links + 24.0 + kept;
        let stored = 3.0 * (self.largest_layer() as f64 * 1.5).min(self.positions() as f64);
        PROGRAM + stored + unknown * self.largest_group().unwrap_or(0) as f64
    }

    /// The most positions in one layer and all that it [needs](Self::needs).
    pub fn widest_window(&self) -> u64 {
        let layers = &self.numbering.layers;
        let width = |index: usize| layers[index].end - layers[self.needs(index).start].start;
        (0..layers.len()).map(width).max().unwrap_or(0)
    }

    /// The most positions in one layer.
    pub fn largest_layer(&self) -> u64 {
        let sizes = (0..self.layers()).map(|index| self.positions_in(index));
        sizes.max().unwrap_or(0)
    }

    /// When solving by Homes, about the most positions that are settled together.
    pub(super) fn largest_group(&self) -> Option<u64> {
        let layer = self.reach.is_none().then(|| self.largest_layer())?;
        if !self.game.never_loses_ground() {
            return Some(layer);
        }
        // The steps of all pawns add up to a bell curve, and a group is one step of it.
        let route = self.game.spec().board.route(Seat(0)).len() as f64;
        let deviation = route * (self.numbering.most_pawns as f64 / 12.0).sqrt();
        Some((layer as f64 / (2.0 * deviation).max(1.0)) as u64)
    }
}

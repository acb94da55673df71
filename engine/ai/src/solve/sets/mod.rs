//! Solving set by set, for a game in which no move loses ground.
//!
//! A layer is all positions with the same sum of steps. A move either leads to one of the last few layers, or leaves
//! the same steps occupied. So each set is settled alone, and only a window of layers is needed at once.

mod neighbours;
mod order;
mod settler;
mod survey;
mod system;

use raceboard_core::{Game, Kind, Seat, Spec};
use rayon::prelude::*;

use super::chance::Kept;
use super::numbering::{Set, Sets};
use super::{Halt, Layer};
use crate::Watch;
use neighbours::Window;
pub(super) use order::reach;
use settler::Settler;
use survey::Surveyor;

/// About how many positions are in one thread's piece of work.
const PIECE: usize = 1 << 12;

/// Whether the seats share every square, step for step, and pass none of them twice.
fn has_one_track(spec: &Spec) -> bool {
    let board = &spec.board;
    let mut steps = board.route(Seat(0)).iter().zip(board.route(Seat(1)));
    steps.all(|(&first, &second)| {
        let is_square = |place| board.site(place).kind == Kind::Square;
        (first == second && board.cell(first) == first) || !(is_square(first) || is_square(second))
    })
}

/// Some sets that follow each other, and their chances.
struct Piece<'a> {
    sets: &'a [(Set, usize)],
    chances: &'a mut [Kept],
}

/// Splits the work on some sets, each with its number of positions.
fn pieces<'a>(mut sets: &'a [(Set, usize)], mut chances: &'a mut [Kept]) -> Vec<Piece<'a>> {
    let mut pieces = Vec::new();
    while let Some(&(_, size)) = sets.first() {
        let own;
        (own, sets) = sets.split_at(PIECE.div_ceil(size).min(sets.len()));
        let own_chances;
        (own_chances, chances) = chances.split_at_mut(own.iter().map(|(_, size)| size).sum());
        pieces.push(Piece {
            sets: own,
            chances: own_chances,
        });
    }
    pieces
}

/// Fills in the layer with this index.
pub(super) fn solve<G: Game>(
    game: &G,
    sets: &Sets,
    (index, layer): (usize, &mut Layer),
    window: Window,
    watch: &Watch,
) -> Result<(), Halt> {
    let work = |piece: Piece| {
        if watch.is_cancelled() {
            return Err(Halt::Cancelled);
        }
        let mut surveyor = Surveyor::new(game, sets, window);
        let mut settler = Settler::new(game.spec(), sets);
        let (mut start, mut residual) = (0, 0f32);
        for (set, size) in piece.sets {
            let chances = &mut piece.chances[start..][..*size];
            residual = residual.max(settler.settle(set, surveyor.survey(set)?, chances));
            start += size;
        }
        watch.advance(start as u64);
        Ok(residual)
    };
    layer.residual = in_pieces(sets, index, &mut layer.chances, &work)?.into();
    Ok(())
}

/// Does some `work` on all of a layer, and returns the largest result. Its type is erased, so that rayon is compiled once.
fn in_pieces(
    sets: &Sets,
    index: usize,
    chances: &mut [Kept],
    work: &(dyn Fn(Piece) -> Result<f32, Halt> + Sync),
) -> Result<f32, Halt> {
    let memories = sets.memories.count() as usize;
    let mut all = Vec::new();
    sets.visit(index, &mut |set| {
        all.push((*set, sets.colourings(set).keys.len() * memories));
    });
    let residuals = pieces(&all, chances).into_par_iter().map(work);
    residuals.try_reduce(|| 0.0, |a, b| Ok(a.max(b)))
}

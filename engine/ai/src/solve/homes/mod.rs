//! Solving by Homes, which suits any game. A layer is all positions with the same numbers of pawns Home.
//!
//! `grid` is the order that a layer is worked on in, group by group. `linking` asks the game for a group's moves, which
//! gives `equations`, and those are swept until they settle. `standoffs` tells whether they have settled rightly.

mod anderson;
mod armies;
mod equations;
mod grid;
mod linking;
mod standoffs;

use raceboard_core::Game;
use rayon::prelude::*;

use super::chance::{Chance, as_fraction};
use super::numbering::Numbering;
use super::{Halt, Layer};
use crate::Watch;
use anderson::Anderson;
pub(super) use armies::Armies;
pub(super) use equations::MAX_UNKNOWNS;
use equations::{Batch, Values};
use grid::{Grid, Group, Members, Rows, pairs_in};
use linking::{Linker, Settled};

/// A group is done when no value moves by more than this in a sweep.
const TOLERANCE: f64 = 1e-7;
/// Where play can go round for long, small steps add up. Sweeps go on until those to come are estimated at
/// less than this in all, or are down to rounding.
const TAIL_TOLERANCE: f64 = 3e-7;
const ROUNDING: f64 = 2.0 / Chance::MAX as f64;
const MOST_SWEEPS: usize = 1_000_000;
/// Acceleration is given up after so many sweeps without progress.
const PATIENCE: usize = 30;
/// A toll on each turn wears down a lead that only endless play would keep. These fall from 0.03 to 0.000000015.
const TOLLS: [Chance; 8] = [
    1 << 27,
    1 << 24,
    1 << 21,
    1 << 18,
    1 << 15,
    1 << 12,
    1 << 9,
    1 << 6,
];

pub(super) struct Task<'a, G> {
    pub(super) game: &'a G,
    pub(super) numbering: &'a Numbering,
    pub(super) armies: &'a Armies,
    pub(super) watch: &'a Watch,
}

/// Sweeps of one group.
struct Sweeper<'a> {
    odds: &'a [u64],
    watch: &'a Watch,
    /// The positions that the group counts for, and how many of them have been reported as done.
    share: (u64, u64),
}

impl<G: Game> Task<'_, G> {
    pub(super) fn solve<'f>(
        &self,
        index: usize,
        finished: &(dyn Fn(usize) -> Option<&'f Layer> + Sync),
    ) -> Result<Layer, Halt> {
        let spec = self.game.spec();
        let numbers = &self.numbering.layers[index];
        let splits = self.game.never_loses_ground();
        let grid = Grid::new(spec, self.armies, self.numbering.homes[index], splits);
        let odds = equations::odds(&spec.chance);
        let longest = spec.chance.longest();
        let pairs: usize = grid.groups.iter().map(pairs_in).sum();

        let positions = numbers.end - numbers.start;

        // It takes no memory until the first group's links are gone.
        let mut layer: Option<Layer> = None;
        let mut settled: Vec<Option<Settled>> = Vec::new();
        for group in &grid.groups {
            let members = grid.members(group);
            let last_piece = group.iter().flatten().last();
            let mut values = Values::even(last_piece.map_or(0, |piece| members.indices(piece).end));
            let share = positions as f64 * pairs_in(group) as f64 / pairs as f64;
            let mut sweeper = Sweeper {
                odds: &odds,
                watch: self.watch,
                share: (share as u64, 0),
            };
            let linker = Linker {
                numbering: self.numbering,
                finished,
                layer: (index, layer.as_ref()),
                grid: &grid,
                settled: &settled,
                oldest: settled.partition_point(Option::is_none),
                members: &members,
                values: &values,
            };
            let stages = group.iter().map(|stage| self.link_stage(&linker, stage));
            let stages = stages.collect::<Result<Vec<_>, _>>()?;
            let residual = sweeper
                .settle(&stages, &mut values)
                .ok_or(Halt::Cancelled)?;
            drop(stages);

            let chances = values.into_chances();
            let layer = layer.get_or_insert_with(|| Layer::even(numbers.clone()));
            layer.residual = layer.residual.max(residual);
            store(layer, self.numbering, (&grid, group, &members), &chances);
            settled.push(Some((members, chances)));
            // No single draw reaches further.
            if let Some(out_of_reach) = settled.len().checked_sub(usize::from(longest) + 1) {
                settled[out_of_reach] = None;
            }
        }
        Ok(layer.unwrap_or_else(|| Layer::even(numbers.clone())))
    }

    fn link_stage(&self, linker: &Linker, stage: &[Vec<Rows>]) -> Result<Vec<Batch>, Halt> {
        let start = linker.members.indices(&stage[0]).start;
        let link = |piece: &Vec<Rows>| match self.watch.is_cancelled() {
            true => Err(Halt::Cancelled),
            false => linker
                .link(self.game, piece, start)
                .ok_or(Halt::LayerMissing),
        };
        stage.par_iter().map(link).collect()
    }
}

/// Puts a group's chances into the order of the table.
fn store(
    layer: &mut Layer,
    numbering: &Numbering,
    (grid, group, members): (&Grid, &Group, &Members),
    chances: &[Chance],
) {
    let numbers_of = |piece: &Vec<Rows>| {
        let mut numbers = vec![None; members.indices(piece).len()];
        for slot in 0..grid.slots {
            let mut index = slot;
            grid.visit(piece, slot, |position| {
                numbers[index] = numbering.number(position);
                index += grid.slots;
            });
        }
        numbers
    };
    let mut chances = chances.iter();
    for stage in group {
        let numbers: Vec<_> = stage.par_iter().map(numbers_of).collect();
        for (&number, &chance) in numbers.iter().flatten().zip(&mut chances) {
            if let Some(number) = number {
                layer.set(number, chance);
            }
        }
    }
}

impl Sweeper<'_> {
    /// Sweeps a group until it is settled, and returns the residual.
    fn settle(&mut self, stages: &[Vec<Batch>], values: &mut Values) -> Option<f64> {
        let residual = self.converge(stages, values, Some(Anderson::new(values.unknowns())))?;
        if !standoffs::has_standoff(stages, values, self.odds.len(), self.watch)? {
            return Some(residual);
        }
        for toll in TOLLS {
            self.pay(stages, values, toll)?;
        }
        // Plain sweeps can only come nearer to the right values, but a jump might land on others that fit.
        self.converge(stages, values, None)
    }

    /// Sweeps until a toll is paid off. While it is not, it changes some value by all of itself.
    fn pay(&self, stages: &[Vec<Batch>], values: &mut Values, toll: Chance) -> Option<()> {
        for _ in 0..MOST_SWEEPS {
            let change = equations::sweep(stages, values, self.odds, toll);
            values.carry_over();
            if change <= as_fraction(toll / 2) || self.watch.is_cancelled() {
                break;
            }
        }
        (!self.watch.is_cancelled()).then_some(())
    }

    /// Sweeps until the values fit the equations, and returns the residual.
    fn converge(
        &mut self,
        stages: &[Vec<Batch>],
        values: &mut Values,
        mut anderson: Option<Anderson>,
    ) -> Option<f64> {
        // The first sweep is far from all later ones, and says little about them.
        let mut residual = equations::sweep(stages, values, self.odds, 0);
        values.carry_over();
        let mut least = (residual, 0);
        for sweep in 1..MOST_SWEEPS {
            let before = std::mem::replace(
                &mut residual,
                equations::sweep(stages, values, self.odds, 0),
            );
            if residual < least.0 {
                least = (residual, sweep);
            }
            anderson.take_if(|_| sweep > least.1 + PATIENCE);
            let jump = match &mut anderson {
                Some(anderson) => anderson.extrapolate(values),
                None => {
                    values.carry_over();
                    0.0
                }
            };
            // The sum of a geometric series that shrinks as the last two sweeps did. It sees what a sample may miss.
            let tail = jump.max(residual * residual / (before - residual).max(0.0));
            self.report(residual);
            if self.watch.is_cancelled() {
                return None;
            }
            if residual <= ROUNDING || (residual <= TOLERANCE && tail <= TAIL_TOLERANCE) {
                break;
            }
        }
        Some(residual)
    }

    /// A group is as far done as its residual has come, on a logarithmic scale.
    fn report(&mut self, residual: f64) {
        let (positions, reported) = self.share;
        let done = ((residual.max(TOLERANCE).ln() / TOLERANCE.ln() * positions as f64) as u64)
            .max(reported);
        self.watch.advance(done - reported);
        self.share.1 = done;
    }
}

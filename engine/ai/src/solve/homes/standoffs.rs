//! Finding out whether settled values can be trusted.
//!
//! Where both sides can keep to their best moves for ever, any value fits the equations, and sweeps keep whichever they
//! come to first. If best play always leaves the group, or goes on only where the game is even, no other values fit.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use rayon::prelude::*;

use super::equations::{Batch, Values};
use crate::Watch;
use crate::solve::chance::{Chance, EVEN};

/// Chances that are this close, about 0.000015, count as equal. That is far more than settled values are out by.
const SLACK: Chance = 1 << 16;

/// Whether best moves can go round for ever among positions that one side is said to lead in. There is no answer
/// if the `watch` is cancelled.
pub(super) fn has_standoff(
    stages: &[Vec<Batch>],
    values: &Values,
    draws: usize,
    watch: &Watch,
) -> Option<bool> {
    let fresh = &values.0[..values.unknowns()];
    let suspects = fresh
        .par_iter()
        .map(|chance| chance.load(Relaxed).abs_diff(EVEN) > SLACK);
    let suspects: Vec<AtomicBool> = suspects.map(AtomicBool::new).collect();
    // The suspects that remain are the same in whatever order the others are cleared.
    let clear_stage = |stage: &Vec<Batch>| {
        let cleared = stage
            .par_iter()
            .map(|batch| clear(batch, values, draws, &suspects));
        cleared.sum::<usize>()
    };
    while stages.iter().map(clear_stage).sum::<usize>() > 0 {
        if watch.is_cancelled() {
            return None;
        }
    }
    Some(suspects.iter().any(|suspect| suspect.load(Relaxed)))
}

/// Clears each suspect that has a draw with which no best move leads to another suspect, and counts them.
fn clear(batch: &Batch, values: &Values, draws: usize, suspects: &[AtomicBool]) -> usize {
    let own = &suspects[batch.indices.clone()];
    if !own.iter().any(|suspect| suspect.load(Relaxed)) {
        return 0;
    }
    let slots = batch.slots.len();
    let mut bests = vec![0; own.len() / slots * draws];
    let mut cleared = 0;
    for (slot, equations) in batch.slots.iter().enumerate() {
        equations.maximise(&values.0, &mut bests);
        let mut links = equations.links.split_inclusive(|link| link.ends_draw());
        for (pair, bests) in bests.chunks_exact(draws).enumerate() {
            let suspect = &own[pair * slots + slot];
            let mut may_stay = suspect.load(Relaxed);
            for (best, links) in bests.iter().zip(&mut links) {
                may_stay = may_stay
                    && links.iter().any(|&link| {
                        let is_best = link.chance(&values.0) >= best.saturating_sub(SLACK);
                        is_best
                            && values
                                .unknown_of(link)
                                .is_some_and(|to| suspects[to].load(Relaxed))
                    });
            }
            if !may_stay && suspect.load(Relaxed) {
                suspect.store(false, Relaxed);
                cleared += 1;
            }
        }
    }
    cleared
}

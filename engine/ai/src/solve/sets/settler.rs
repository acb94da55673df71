//! Solving one set: its moves become equations, and those are settled.

use raceboard_core::Spec;

use super::survey::Survey;
use super::system::{self, System};
use crate::solve::chance::{Kept, as_lead, kept_lead, restored, seen_by_mover};
use crate::solve::numbering::{Key, Set, Sets};

/// What one thread needs, to settle one set after another.
pub(super) struct Settler<'a> {
    sets: &'a Sets,
    system: System,
}

impl<'a> Settler<'a> {
    pub(super) fn new(spec: &Spec, sets: &'a Sets) -> Self {
        let odds = spec.chance.odds(Default::default());
        Self {
            sets,
            system: System::new(odds.map(|(_, odds)| odds as f32).collect()),
        }
    }

    /// Finds the `chances` of a set, and returns the residual.
    pub(super) fn settle(&mut self, set: &Set, survey: &Survey, chances: &mut [Kept]) -> f32 {
        let colourings = self.sets.colourings(set);
        let memories = self.sets.memories.count() as usize;
        let cell = |rank: usize, memory: usize| {
            let side = usize::from(colourings.sides[rank]);
            system::cell(side / 2 * memories + memory, side % 2)
        };
        let system = &mut self.system;
        system.clear(colourings.pairs.len() * memories);
        fetch(survey);
        for (index, &(way, effect)) in survey.ways.iter().enumerate() {
            let (draw, memory) = (usize::from(effect.draw), effect.memory as usize);
            let rank = |from: usize| way.rank(survey.keys[from] ^ Key::from(effect.is_other_side));
            if effect.is_pass {
                survey.takers(index, |from| system.allow_pass(from, draw));
            } else if way.chances.is_empty() {
                survey.takers(index, |from| {
                    system.link(from, draw, cell(rank(from), memory), effect.is_other_side);
                });
            } else {
                survey.takers(index, |from| {
                    let chance = restored(way.chances[rank(from) * memories + memory]);
                    system.exit(
                        from,
                        draw,
                        as_lead(seen_by_mover(chance, effect.is_other_side)),
                    );
                });
            }
        }
        for &(from, draw) in &survey.wins {
            system.exit(from, draw.into(), 0.5);
        }

        let residual = system.settle();
        for (rank, chances) in chances.chunks_mut(memories).enumerate() {
            for (memory, chance) in chances.iter_mut().enumerate() {
                *chance = kept_lead(system.lead(cell(rank, memory)));
            }
        }
        residual
    }
}

/// Reads a byte of each cache line that the set's moves lead to. Here the waits for memory overlap.
fn fetch(survey: &Survey) {
    let mut sum = 0;
    for (way, _) in &survey.ways {
        let bytes = way.chances.as_flattened();
        sum ^= bytes.last().unwrap_or(&0);
        for byte in bytes.iter().step_by(64) {
            sum ^= byte;
        }
    }
    std::hint::black_box(sum);
}

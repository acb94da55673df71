//! The moves at the root, and one round of searching them.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use raceboard_core::{Draw, Game, Team, Turn, rearmost_first};

use super::leaf::Leaf;
use super::trace::Trace;
use super::utility::Utility;
use super::walk::{Alpha, Stopped, Walk, visiting_order};
use crate::{Node, Successors};

/// A move at the root.
pub(super) struct Candidate<G: Game, W> {
    pub(super) mv: G::Move,
    node: Node<G>,
    /// Its place when values are equal.
    precedence: usize,
    pub(super) value: W,
    pub(super) bound: bool,
}

pub(super) fn candidates<G: Game, W: Utility>(
    game: &G,
    node: &Node<G>,
    draw: Draw,
) -> Vec<Candidate<G, W>> {
    let discards = game.spec().chance.after(node.discards, draw);
    let candidate = |&(mv, state): &(G::Move, G::State)| {
        let precedence = match game.turn(&state) {
            Turn::Won(_) => 0,
            Turn::Draws(_) => rearmost_first(game, &node.state, draw, mv).saturating_add(1),
        };
        Candidate {
            mv,
            node: Node { state, discards },
            precedence,
            value: W::ZERO,
            bound: false,
        }
    };
    let mut candidates: Vec<_> = Successors::default()
        .of(game, &node.state, draw)
        .iter()
        .map(candidate)
        .collect();
    candidates.sort_by_cached_key(|candidate| candidate.precedence);
    for (place, candidate) in candidates.iter_mut().enumerate() {
        candidate.precedence = place;
    }
    candidates
}

pub(super) fn rank<G: Game, W: Utility>(candidates: &mut [Candidate<G, W>], team: Team) {
    candidates
        .sort_by_cached_key(|candidate| (candidate.value.demerit(team), candidate.precedence));
}

/// One round of iterative deepening.
pub(super) struct Iteration<'a, G: Game, W> {
    pub(super) candidates: &'a [Candidate<G, W>],
    pub(super) team: Team,
    pub(super) draw: Draw,
    pub(super) depth: u8,
    /// How far behind the best a move may be and still need its value; any distance, if none.
    pub(super) margin: Option<f64>,
}

impl<G: Game, W: Utility> Iteration<'_, G, W> {
    /// Runs the round while `helpers` other threads run it too, each in its own order. As in Lazy SMP, they share work through the
    /// cache alone, so the best move and its value are those that one thread would find.
    pub(super) fn run_shared<E: Leaf<G> + ?Sized, T: Trace<G::Move, W>>(
        &self,
        walk: &mut Walk<G, E, W, T>,
        helpers: usize,
    ) -> Result<Vec<(W, bool)>, Stopped> {
        if helpers == 0 {
            return self.run(walk, 0);
        }
        let done = AtomicBool::new(false);
        std::thread::scope(|scope| {
            let spawn = |number| {
                let mut helper = walk.helper(number, &done);
                scope.spawn(move || {
                    let _ = self.run(&mut helper, number);
                    helper.counts
                })
            };
            let threads: Vec<_> = (1..=helpers).map(spawn).collect();
            let values = self.run(walk, 0);
            done.store(true, Relaxed);
            for thread in threads {
                walk.counts.add(
                    thread
                        .join()
                        .unwrap_or_else(|panic| std::panic::resume_unwind(panic)),
                );
            }
            values
        })
    }

    /// Each candidate's value, and whether that is only a bound.
    fn run<E: Leaf<G> + ?Sized, T: Trace<G::Move, W>>(
        &self,
        walk: &mut Walk<G, E, W, T>,
        helper: usize,
    ) -> Result<Vec<(W, bool)>, Stopped> {
        let count = self.candidates.len();
        let mut values = vec![(W::ZERO, false); count];
        let mut alpha = None::<Alpha<W>>;
        walk.counts.choices += 1;
        // Every thread needs the first move's value first, as the alpha for the others.
        for index in std::iter::once(0)
            .chain((0..count - 1).map(|turn| 1 + visiting_order(helper, turn, count - 1)))
        {
            if self.depth > 1 && walk.must_stop() {
                return Err(Stopped);
            }
            let shortcuts = |walk: &Walk<G, E, W, T>| walk.counts.cutoffs + walk.counts.cache_hits;
            let before = shortcuts(walk);
            let value = walk.value(&self.candidates[index].node, self.depth - 1, alpha)?;
            walk.trace
                .moved(self.depth, self.draw, self.candidates[index].mv, value);
            let rejected = alpha.is_some_and(|alpha| alpha.rejects(value));
            values[index] = (value, rejected && shortcuts(walk) > before);
            if let Some(floor) = self
                .margin
                .filter(|_| W::ZERO_SUM)
                .map(|margin| value.less(margin, self.team))
                && alpha.is_none_or(|alpha| !alpha.rejects(floor))
            {
                alpha = Some(Alpha {
                    team: self.team,
                    value: floor,
                    wants_ties: true,
                });
            }
        }
        Ok(values)
    }
}

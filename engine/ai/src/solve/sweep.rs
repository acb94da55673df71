//! Value iteration over one group of positions.
//!
//! Each position's successors are numbered once and kept as links, so that a sweep is nothing but lookups.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use raceboard_core::{Game, Turn};

use super::index::Index;

/// The mover's winning chance in each position, where `u32::MAX` is certainty. One more value, a win, ends the list.
pub(super) type Chances = [AtomicU32];

/// A link is a position's number, then these two bits.
const OTHER_SIDE: u32 = 2;
const ENDS_DRAW: u32 = 1;

/// Some positions and their links: for each position and draw in turn, a link for each move.
pub(super) struct Batch<'a> {
    numbers: &'a [u32],
    links: Vec<u32>,
}

impl<'a> Batch<'a> {
    pub(super) fn new<G: Game>(game: &G, index: &Index, numbers: &'a [u32]) -> Self {
        let spec = game.spec();
        let won = index.len();
        let mut links = Vec::new();
        let mut moves = Vec::new();
        for &number in numbers {
            let position = index.position(number);
            let state = game.arrange(&position);
            let mover = position.turn;
            for (draw, _) in spec.chance.outcomes() {
                // A placement that the rules forbid is never reached. Linked to itself, it keeps its one half.
                let Ok(state) = state else {
                    links.push(number << 2 | ENDS_DRAW);
                    continue;
                };
                moves.clear();
                game.essential_moves(&state, draw, &mut moves);
                for (made, &mv) in (1..).zip(&moves) {
                    let mut after = state;
                    game.play(&mut after, draw, mv, &mut ());
                    let (next, is_other) = match game.turn(&after) {
                        Turn::Won(team) => (won, team != spec.team(mover)),
                        Turn::Draws(seat) => (index.number(game, &after, seat), seat != mover),
                    };
                    links.push(
                        next << 2
                            | if is_other { OTHER_SIDE } else { 0 }
                            | u32::from(made == moves.len()),
                    );
                }
            }
        }
        links.shrink_to_fit();
        Self { numbers, links }
    }

    pub(super) fn links(&self) -> usize {
        self.links.len()
    }

    /// Updates each position in place, and returns the largest change. `odds` are those of the draws, out of 2^31.
    pub(super) fn sweep(&self, chances: &Chances, odds: &[u64]) -> u32 {
        let mut numbers = self.numbers.iter();
        let mut largest = 0;
        let mut draw = 0;
        let mut best = 0;
        let mut sum = 0;
        // No branch depends on where a draw ends, which cannot be predicted and would hold up the lookups.
        for &link in &self.links {
            let flip = (link >> 1 & 1).wrapping_neg();
            best = best.max(chances[(link >> 2) as usize].load(Relaxed) ^ flip);
            let ends = link & ENDS_DRAW;
            sum += odds[draw] * u64::from(best & ends.wrapping_neg());
            best &= ends.wrapping_sub(1);
            draw += ends as usize;
            if draw == odds.len()
                && let Some(&number) = numbers.next()
            {
                let chance = &chances[number as usize];
                let new = (sum >> 31) as u32;
                largest = largest.max(chance.load(Relaxed).abs_diff(new));
                chance.store(new, Relaxed);
                draw = 0;
                sum = 0;
            }
        }
        largest
    }
}

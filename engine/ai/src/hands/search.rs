//! Looking ahead where hands are hidden: the unseen cards are dealt at random, many times over.
//!
//! In each of those deals every seat plays by its own [`Glance`], the searcher too. So nobody acts on a card that
//! they could not have seen, and there is no strategy fusion. The candidates are tried on the same deals, and the worse
//! half is dropped again and again.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use raceboard_core::{
    Dealer, Game, HandState, MAX_SEATS, Observation, Play, PositionError, RandomStream, Seat, Turn,
};

use super::Glance;
use crate::{Analysis, Budget, Counts, Line, Plan, Values};

/// The most turns that are looked at further.
const CANDIDATES: usize = 8;
/// The most deals of a search to a depth, and of any other.
const DEALS_AT_A_DEPTH: usize = 48;
const MOST_DEALS: usize = 4096;
/// The first glance at a turn counts as much as so many deals.
const GLANCE_WEIGHT: f64 = 12.0;

/// A turn that is being tried.
struct Candidate<M> {
    line: Line<Play<M>>,
    glance: Values,
    /// How much more than that it was worth, over all deals.
    surplus: Values,
}

/// One search for the turn of a hand.
pub struct HandSearch<'a, G: Game> {
    /// What every seat plays by.
    pub glance: Glance<'a, G>,
    /// Its budget. A depth counts the searcher's own turns, and any other budget looks two ahead.
    pub plan: &'a Plan,
    /// Where the deals come from.
    pub random: RandomStream,
    /// Ends the search within moments.
    pub cancel: &'a AtomicBool,
}

impl<G: Game> HandSearch<'_, G> {
    /// Ranks the turns of the seat to move, whose observation this must be.
    pub fn analyse(
        &mut self,
        seen: &Observation,
    ) -> Result<Analysis<Play<G::Move>>, PositionError> {
        let state = HandState::new(self.glance.game, seen.position())?;
        let seat = state.mover(self.glance.game)?;
        Ok(self.rank(&state, seat))
    }

    /// The same for a state that it may know all of. No player does this: it measures what hiding is worth.
    pub fn analyse_openly(
        &mut self,
        state: &HandState<G>,
    ) -> Result<Analysis<Play<G::Move>>, PositionError> {
        Ok(self.rank(state, state.mover(self.glance.game)?))
    }

    fn rank(&mut self, state: &HandState<G>, seat: Seat) -> Analysis<Play<G::Move>> {
        let mut lines = self.glance.lines(state);
        let best = lines[0].value;
        let has_won = best == self.glance.scale.won_by(Default::default())[0];
        let is_close = |line: &&Line<_>| {
            self.plan
                .focus
                .is_none_or(|focus| best - line.value <= focus)
        };
        let close = lines.iter().take(CANDIDATES).filter(is_close).count();
        let mut depth = match self.plan.budget {
            Budget::Depth(depth) => depth.max(1),
            Budget::Nodes(_) | Budget::Time(_) => 2,
        };
        if close > 1 && depth > 1 && !has_won {
            let tried = self.try_out(state, seat, depth, lines.drain(..close).collect());
            let shift = tried[0].value - best;
            lines.iter_mut().for_each(|line| line.value += shift);
            lines.splice(..0, tried);
            lines.sort_by(|a, b| b.value.total_cmp(&a.value));
            let [least, most] =
                [1, 0].map(|team| self.glance.scale.won_by(Default::default())[team]);
            lines
                .iter_mut()
                .for_each(|line| line.value = line.value.clamp(least, most));
        } else {
            depth = 1;
        }
        Analysis {
            contenders: lines.len(),
            lines,
            scale: self.glance.scale,
            depth,
            counts: Counts {
                leaves: self.glance.evaluations,
                ..Counts::default()
            },
            tree: None,
        }
    }

    /// The same turns, the best first, with what they are worth so many own turns deep.
    fn try_out(
        &mut self,
        state: &HandState<G>,
        seat: Seat,
        depth: u8,
        lines: Vec<Line<Play<G::Move>>>,
    ) -> Vec<Line<Play<G::Move>>> {
        let game = self.glance.game;
        let team = game.spec().team(seat).index();
        let candidate = |line: Line<_>| Candidate {
            glance: line.values,
            surplus: [0.0; MAX_SEATS],
            line,
        };
        let mut candidates = Vec::from_iter(lines.into_iter().map(candidate));
        let rounds = match self.plan.rank_all {
            true => 1,
            false => candidates.len().next_power_of_two().ilog2(),
        };
        // Only a budget of time reads the clock, which some targets lack.
        let begun = matches!(self.plan.budget, Budget::Time(_)).then(Instant::now);
        // Each with how far it trailed the best.
        let mut dropped = Vec::new();
        let mut deals = 0;
        for round in 1..=rounds {
            while self.spent(deals, begun) < f64::from(round) / f64::from(rounds) {
                let mut dealer = Dealer::new(self.random.branch(deals as u64).bits());
                let mut guessed = *state;
                guessed
                    .hands
                    .guess(game.spec(), guessed.discards, &mut dealer);
                for Candidate {
                    line,
                    glance,
                    surplus,
                } in &mut candidates
                {
                    let after = guessed.after(game, line.mv, &mut ());
                    let found = self.play_on(after, seat, depth - 1, dealer.clone());
                    *surplus =
                        std::array::from_fn(|team| surplus[team] + found[team] - glance[team]);
                }
                deals += 1;
            }
            revalue(&mut candidates, deals, team);
            let best = candidates[0].line.value;
            let kept = if round < rounds {
                candidates.len().div_ceil(2)
            } else {
                candidates.len()
            };
            dropped.extend(
                candidates
                    .drain(kept..)
                    .map(|worse| (best - worse.line.value, worse.line)),
            );
        }
        let best = candidates[0].line.value;
        let dropped = dropped.into_iter().map(|(behind, line)| Line {
            value: best - behind,
            ..line
        });
        candidates
            .into_iter()
            .map(|candidate| candidate.line)
            .chain(dropped)
            .collect()
    }

    /// The share of the budget that has been used.
    fn spent(&self, deals: usize, begun: Option<Instant>) -> f64 {
        let of_nodes = |nodes: u64| self.glance.evaluations as f64 / nodes as f64;
        let own = match (self.plan.budget, begun) {
            _ if self.cancel.load(Relaxed) => 1.0,
            (Budget::Time(time), Some(begun)) => begun.elapsed().div_duration_f64(time),
            (Budget::Nodes(nodes), _) => of_nodes(nodes),
            _ => deals as f64 / DEALS_AT_A_DEPTH as f64,
        };
        own.max(self.plan.most_nodes.map_or(0.0, of_nodes))
            .max(deals as f64 / MOST_DEALS as f64)
    }

    /// What a state is worth to a seat after so many more of its own `turns`.
    fn play_on(
        &mut self,
        mut state: HandState<G>,
        seat: Seat,
        mut turns: u8,
        mut dealer: Dealer,
    ) -> Values {
        let game = self.glance.game;
        loop {
            state.deal(game, &mut dealer);
            let (Turn::Draws(mover), Some(best)) =
                (game.turn(&state.state), self.glance.best(&state))
            else {
                return self.glance.values(&state);
            };
            turns -= u8::from(mover == seat);
            if turns == 0 {
                return best.values;
            }
            state = state.after(game, best.mv, &mut ());
        }
    }
}

/// Gives each candidate what so many `deals` and its first glance make it worth, and puts the best first.
fn revalue<M>(candidates: &mut [Candidate<M>], deals: usize, own_team: usize) {
    let tried = (candidates.len() * deals.max(1)) as f64;
    let usual: Values = std::array::from_fn(|team| {
        candidates.iter().map(|it| it.surplus[team]).sum::<f64>() / tried
    });
    for Candidate {
        line,
        glance,
        surplus,
    } in &mut *candidates
    {
        let worth = |team: usize| {
            glance[team]
                + (surplus[team] + GLANCE_WEIGHT * usual[team]) / (deals as f64 + GLANCE_WEIGHT)
        };
        line.values = std::array::from_fn(worth);
        line.value = line.values[own_team];
    }
    candidates.sort_by(|a, b| b.line.value.total_cmp(&a.line.value));
}

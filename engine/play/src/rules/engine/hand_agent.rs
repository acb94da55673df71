//! How an agent plays from a hand. It is given an observation, and never the other hands.

use std::collections::HashSet;

use raceboard_ai::{Analysis, Glance, HandSearch, Mcts, Watch};
use raceboard_core::{Draw, Game, HandState, Observation, Play, RandomStream, Seat};
use web_time::Instant;

use super::agent::{Agent, Effort, hasty_pick};
use super::evaluator::{AnyEvaluator, with_evaluator};
use super::ranking::Detail;
use super::strategy::Policy;
use crate::error::Error;

/// One turn of a seat for each distinct result, as far as that seat can tell them apart.
pub(super) fn distinct_turns<G: Game>(
    game: &G,
    state: &HandState<G>,
    seat: Seat,
) -> Vec<Play<G::Move>> {
    let (mut results, mut turns) = (HashSet::new(), Vec::new());
    state
        .seen_by(seat)
        .turns(game, G::essential_moves, &mut Vec::new(), |play, after| {
            turns.extend(results.insert((after.state, play.spent)).then_some(play));
        });
    turns
}

impl<G: Game> Agent<G> {
    /// This player's turn among the distinct ones, by the shortest way.
    pub(super) fn choose_from_hand(
        &mut self,
        seen: impl FnOnce() -> Observation,
        turns: &[Play<G::Move>],
        random: RandomStream,
        watch: &Watch,
        effort: &mut Effort,
    ) -> Result<Play<G::Move>, Error> {
        if turns.len() == 1 || matches!(self.strategy.policy, Policy::Random) {
            return Ok(turns[random.below(turns.len())]);
        }
        let begun = Instant::now();
        let analysis = self.analyse_hand(&seen(), random, Detail::default(), watch)?;
        effort.add(analysis.counts.nodes(), begun);
        Ok(analysis.lines[0].mv)
    }

    /// Ranks the turns, with the one that this player would make first.
    pub(super) fn analyse_hand(
        &self,
        seen: &Observation,
        random: RandomStream,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Analysis<Play<G::Move>>, Error> {
        let game = &*self.game;
        let state = HandState::new(game, seen.position())?;
        if let Policy::Mcts(playouts) = self.strategy.policy {
            state.mover(game)?;
            return Ok(Mcts::new(game).analyse(&state, Draw::HAND, playouts, random, watch.flag()));
        }
        let any = &self.strategy.evaluator;
        let mut analysis = loop {
            let mut search = HandSearch {
                glance: with_evaluator!(G, any, |evaluator| Glance::new(game, evaluator))?,
                plan: &self.strategy.plan_for(detail),
                random: random.branch(2),
                cancel: watch.flag(),
            };
            let analysis = search.analyse(seen)?;
            if !any.catch_up()? {
                break analysis;
            }
        };
        let lines = &mut analysis.lines;
        let chosen = match self.strategy.policy {
            Policy::Greedy | Policy::Mcts(_) => 0,
            Policy::Random => {
                let turns = distinct_turns(game, &state, seen.position().turn);
                let picked = turns[random.below(turns.len())];
                lines.iter().position(|line| line.mv == picked).unwrap_or(0)
            }
            Policy::Hasty(haste) => hasty_pick(
                game.spec(),
                lines,
                |play| state.choice(game, play),
                [haste, 1.0],
                random,
            ),
            Policy::Softmax(skill, calibration) => {
                calibration.pick_from_hand(skill, game, &state, lines, random)
            }
        };
        lines[..=chosen].rotate_right(1);
        Ok(analysis)
    }
}

//! Ending a stand-off: a position in which whoever moves first loses by it, so that all would skip for ever.
//!
//! A level gives way there sooner or later, and the sooner the less a move costs it.

use std::sync::Arc;

use raceboard_ai::{Budget, Node, Plan, Watch};
use raceboard_core::{Draw, Event, Game, Luck};

use super::Brain;
use crate::Error;

/// It is a stand-off while the odds of anybody moving in a round are below this.
const LEAST_ODDS: f64 = 0.3;
/// The winning chance that a level will give up on average, at each turn of a stand-off, to end it.
const PRICE_A_TURN: f64 = 0.002;
/// How many moves ahead it looks for the cheapest way out.
const DEPTH: u8 = 3;

impl<G: Game> Brain<G> {
    /// The move to make instead of `skip`, if that is a skip in a stand-off and the time has come to end it.
    pub(super) fn way_out(
        &mut self,
        node: &Node<G>,
        draw: Draw,
        skip: G::Move,
        whim: Luck,
        watch: &Watch,
    ) -> Result<Option<G::Move>, Error> {
        if !self.is_pass(node, draw, skip) {
            return Ok(None);
        }
        let mut plan = Plan::new(Budget::Depth(DEPTH));
        plan.rank_all = true;
        let lines = self.search(node, draw, &plan, watch)?.lines;
        let way = lines.iter().find(|line| !self.is_pass(node, draw, line.mv));
        let Some(way) =
            way.filter(|way| whim.fraction() * (lines[0].value - way.value) < PRICE_A_TURN)
        else {
            return Ok(None);
        };
        Ok(self
            .is_standoff(&node.after(&self.game, draw, skip), watch)?
            .then_some(way.mv))
    }

    /// Whether players like this one would hardly ever move, at any of the seats that passes lead through.
    fn is_standoff(&mut self, next: &Node<G>, watch: &Watch) -> Result<bool, Error> {
        let (game, plan, mut waits, mut odds) =
            (Arc::clone(&self.game), self.plan, vec![next.state], 0.0);
        for index in 0..game.spec().sides.len() {
            let Some(&state) = waits.get(index) else {
                break;
            };
            let node = Node { state, ..*next };
            for (draw, probability) in game.spec().chance.odds(node.discards) {
                let best = match self.successors.of(&game, &state, draw) {
                    &[(only, _)] => only,
                    _ => self.search(&node, draw, &plan, watch)?.lines[0].mv,
                };
                if self.is_pass(&node, draw, best) {
                    waits.extend(
                        Some(node.after(&game, draw, best).state)
                            .filter(|after| !waits.contains(after)),
                    );
                } else {
                    odds += probability;
                }
                if odds >= LEAST_ODDS {
                    return Ok(false);
                }
            }
        }
        Ok(true)
    }

    fn is_pass(&self, node: &Node<G>, draw: Draw, mv: G::Move) -> bool {
        let mut events = Vec::new();
        self.game.play(&mut { node.state }, draw, mv, &mut events);
        !events
            .iter()
            .any(|event| matches!(event, Event::Trip(trip) if trip.motion.is_chosen()))
    }
}

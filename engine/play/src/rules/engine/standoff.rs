//! Ending a stand-off: a position in which whoever moves first loses by it, so that all would skip for ever.
//!
//! A level gives way there sooner or later, and the sooner the less a move costs it.

use raceboard_ai::{Budget, Line, Node, Plan, Successors};
use raceboard_core::{Draw, Event, Game, RandomStream};

use crate::error::Error;

/// It is a stand-off while the odds of anybody moving in a round are below this.
const LEAST_ODDS: f64 = 0.3;
/// The winning chance that a level will give up on average, at each turn of a stand-off, to end it.
const PRICE_A_TURN: f64 = 0.002;
/// How many moves ahead it looks for the cheapest way out.
const DEPTH: u8 = 3;
const MAX_NODES: u64 = 1_000_000;

/// An agent's search: the moves of a decision, the best first.
type Search<'a, G> =
    &'a mut dyn FnMut(&Node<G>, Draw, &Plan) -> Result<Vec<Line<<G as Game>::Move>>, Error>;

/// What an agent lends to the question.
pub(super) struct Standoff<'a, G: Game> {
    pub(super) game: &'a G,
    /// How it usually searches.
    pub(super) plan: Plan,
    pub(super) search: Search<'a, G>,
}

impl<G: Game> Standoff<'_, G> {
    /// The move to make instead of `skip`, if that is a skip in a stand-off and the time has come to end it.
    pub(super) fn way_out(
        &mut self,
        node: &Node<G>,
        draw: Draw,
        skip: G::Move,
        random: RandomStream,
    ) -> Result<Option<G::Move>, Error> {
        if !self.is_pass(node, draw, skip) {
            return Ok(None);
        }
        if Successors::default().of(self.game, &node.state, draw).len() == 1 {
            return Ok(None);
        }
        let mut plan = Plan::new(Budget::Depth(DEPTH));
        plan.rank_all = true;
        plan.most_nodes = Some(MAX_NODES);
        let lines = (self.search)(node, draw, &plan)?;
        let way = lines.iter().find(|line| !self.is_pass(node, draw, line.mv));
        let Some(way) =
            way.filter(|way| random.fraction() * (lines[0].value - way.value) < PRICE_A_TURN)
        else {
            return Ok(None);
        };
        Ok(self
            .is_standoff(&node.after(self.game, draw, skip))?
            .then_some(way.mv))
    }

    /// Whether players like this one would hardly ever move, at any of the seats that passes lead through.
    fn is_standoff(&mut self, next: &Node<G>) -> Result<bool, Error> {
        let game = self.game;
        let mut successors = Successors::default();
        let plan = self.plan;
        let mut waits = vec![next.state];
        let mut odds = 0.0;
        for index in 0..game.spec().sides.len() {
            let Some(&state) = waits.get(index) else {
                break;
            };
            let node = Node { state, ..*next };
            for (draw, probability) in game.spec().chance.odds(node.discards) {
                let best = match successors.of(game, &state, draw) {
                    &[(only, _)] => only,
                    _ => (self.search)(&node, draw, &plan)?[0].mv,
                };
                if self.is_pass(&node, draw, best) {
                    waits.extend(
                        Some(node.after(game, draw, best).state)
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

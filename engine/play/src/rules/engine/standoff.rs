//! Ending a stand-off: a position in which whoever moves on loses by it, so that all would mark time for ever.
//!
//! A level gives way only if the position would really come round again and again, and only with the draw that costs
//! it least. It leaves that to the other side for a good while, if it would cost them less.

use raceboard_ai::{Budget, Line, Node, Plan, Successors};
use raceboard_core::{Choice, Draw, Game, RandomStream};

use crate::error::Error;

/// Prices that differ by less winning chance than this are as good as equal.
const SLACK: f64 = 0.001;
/// The side that would lose more gives way at one in so many of its chances.
const PATIENCE: usize = 8;
/// The most positions that a stand-off is followed through. Any more count as one too.
const MOST_POSITIONS: usize = 8;
/// How many moves ahead it looks for the price of a way out.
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
    /// The move to make instead of `chosen`, if that marks time in a stand-off and this is the moment to end it.
    pub(super) fn way_out(
        &mut self,
        node: &Node<G>,
        draw: Draw,
        chosen: G::Move,
        random: RandomStream,
    ) -> Result<Option<G::Move>, Error> {
        let next = node.after(self.game, draw, chosen);
        if !self.marks_time(&node.state, &next.state) || !self.may_wait(node, draw) {
            return Ok(None);
        }
        let Some((way, price)) = self.cheapest(node, draw)? else {
            return Ok(None);
        };
        if self.has_cheaper(node, price)? {
            return Ok(None);
        }
        let is_patient = random.below(PATIENCE) > 0;
        if is_patient && self.has_cheaper(&next, price)? {
            return Ok(None);
        }
        Ok(self.goes_round(&next)?.then_some(way))
    }

    /// Whether the pawns of all seats together have come as far as before, as after a pass or a swap.
    fn marks_time(&self, before: &G::State, after: &G::State) -> bool {
        let steps = |state| {
            let (board, mut sum) = (&self.game.spec().board, 0);
            self.game.pawns(state, |seat, place| {
                sum += board.progress(seat, place).unwrap_or(0);
            });
            sum
        };
        steps(before) == steps(after) && self.game.turn(after).mover().is_some()
    }

    /// Whether the rules let a player pass by choice here. Without that, nobody can wait for the draw that suits them.
    fn may_wait(&self, node: &Node<G>, draw: Draw) -> bool {
        let mut successors = Successors::default();
        let results = successors.of(self.game, &node.state, draw);
        let is_pass = |&(mv, _): &(G::Move, _)| {
            Choice::of(self.game, &node.state, node.discards, draw, mv).is_pass()
        };
        results.len() > 1 && results.iter().any(is_pass)
    }

    /// The best move that does not mark time, and the winning chance that it gives up.
    fn cheapest(&mut self, node: &Node<G>, draw: Draw) -> Result<Option<(G::Move, f64)>, Error> {
        let mut plan = Plan::new(Budget::Depth(DEPTH));
        plan.rank_all = true;
        plan.most_nodes = Some(MAX_NODES);
        let lines = (self.search)(node, draw, &plan)?;
        let after = |line: &Line<_>| node.after(self.game, draw, line.mv).state;
        let way = lines
            .iter()
            .find(|line| !self.marks_time(&node.state, &after(line)));
        Ok(way.map(|way| (way.mv, lines[0].value - way.value)))
    }

    /// Whether some draw offers a way out for clearly less than this.
    fn has_cheaper(&mut self, node: &Node<G>, price: f64) -> Result<bool, Error> {
        for (draw, _) in self.game.spec().chance.odds(node.discards) {
            if price > SLACK
                && let Some((_, other)) = self.cheapest(node, draw)?
                && other < price - SLACK
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Whether players like this one would only ever mark time from here, whatever they drew.
    fn goes_round(&mut self, start: &Node<G>) -> Result<bool, Error> {
        let (game, plan) = (self.game, self.plan);
        let mut successors = Successors::default();
        let mut round = vec![start.state];
        for index in 0..MOST_POSITIONS {
            let Some(&state) = round.get(index) else {
                break;
            };
            let node = Node { state, ..*start };
            for (draw, _) in game.spec().chance.odds(node.discards) {
                let best = match successors.of(game, &state, draw) {
                    &[(only, _)] => only,
                    _ => (self.search)(&node, draw, &plan)?[0].mv,
                };
                let after = node.after(game, draw, best).state;
                if !self.marks_time(&state, &after) {
                    return Ok(false);
                }
                round.extend((!round.contains(&after)).then_some(after));
            }
        }
        Ok(true)
    }
}

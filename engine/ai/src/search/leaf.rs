//! How the search calls an evaluator: inlined where speed counts, and through a pointer elsewhere.
//!
//! The search is compiled once for each game and each type here, which is most of a build's time.

use raceboard_core::Game;

use crate::{Evaluator, Node, Scale, Values};

/// What the search asks of an evaluator. Unlike [`Evaluator`], it can be a trait object.
pub(super) trait Leaf<G: Game>: Sync {
    fn scale(&self) -> Scale;
    fn values(&self, game: &G, node: &Node<G>) -> Values;
    fn duel(&self, game: &G, node: &Node<G>) -> f64;
}

impl<G: Game, E: Evaluator<G>> Leaf<G> for E {
    #[inline(always)]
    fn scale(&self) -> Scale {
        E::SCALE
    }

    #[inline(always)]
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        Evaluator::values(self, game, node)
    }

    #[inline(always)]
    fn duel(&self, game: &G, node: &Node<G>) -> f64 {
        Evaluator::duel(self, game, node)
    }
}

//! A position as the search holds it.

use raceboard_core::{Dealer, Discards, Draw, Game, Position, PositionError, Turn};

/// A game's state, with the discards that set the odds of the next draw.
#[derive(Debug)]
pub struct Node<G: Game> {
    /// The pawns and the turn.
    pub state: G::State,
    /// The cards drawn since the last shuffle.
    pub discards: Discards,
}

// Deriving these would demand that the game itself be `Copy`.
impl<G: Game> Clone for Node<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for Node<G> {}

impl<G: Game> Node<G> {
    /// The node before the first draw.
    pub fn start(game: &G) -> Self {
        Self {
            state: game.start(),
            discards: Discards::default(),
        }
    }

    /// Checks a position and turns it into a node.
    pub fn new(game: &G, position: &Position) -> Result<Self, PositionError> {
        Ok(Self {
            state: position.state(game)?,
            discards: position.discards,
        })
    }

    /// The node after a legal move.
    #[inline(always)]
    #[must_use]
    pub fn after(&self, game: &G, draw: Draw, mv: G::Move) -> Self {
        let mut state = self.state;
        game.play(&mut state, draw, mv, &mut ());
        Self {
            state,
            discards: game.spec().chance.after(self.discards, draw),
        }
    }
}

/// Lists the distinct results of a draw, in buffers that are kept from one call to the next.
#[derive(Debug)]
pub struct Successors<G: Game> {
    moves: Vec<G::Move>,
    results: Vec<(G::Move, G::State)>,
}

impl<G: Game> Default for Successors<G> {
    fn default() -> Self {
        Self {
            moves: Vec::new(),
            results: Vec::new(),
        }
    }
}

impl<G: Game> Successors<G> {
    /// Each state that the draw can lead to, with one of the moves that do.
    #[inline]
    pub fn of(&mut self, game: &G, state: &G::State, draw: Draw) -> &[(G::Move, G::State)] {
        self.moves.clear();
        self.results.clear();
        game.essential_moves(state, draw, &mut self.moves);
        for &mv in &self.moves {
            let mut after = *state;
            game.play(&mut after, draw, mv, &mut ());
            if self.results.iter().all(|(_, seen)| *seen != after) {
                self.results.push((mv, after));
            }
        }
        &self.results
    }
}

/// The branching factor: how many moves all the draws of a position allow, on average over random play.
pub fn moves_a_position<G: Game>(game: &G) -> f64 {
    const SAMPLE: usize = 1000;
    let chance = &game.spec().chance;
    let mut dealer = Dealer::new(0);
    let mut node = Node::start(game);
    let mut moves = Vec::new();
    let mut total = 0;
    for _ in 0..SAMPLE {
        let Turn::Draws(seat) = game.turn(&node.state) else {
            node = Node::start(game);
            continue;
        };
        for (draw, _) in chance.odds(node.discards) {
            moves.clear();
            game.essential_moves(&node.state, draw, &mut moves);
            total += moves.len();
        }
        let draw = dealer.deal(chance, node.discards, seat);
        moves.clear();
        game.essential_moves(&node.state, draw, &mut moves);
        node = node.after(game, draw, moves[dealer.player_stream().below(moves.len())]);
    }
    (total as f64 / SAMPLE as f64).max(1.0)
}

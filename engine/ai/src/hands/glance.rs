//! Judging the turns of a hand by the evaluator alone.

use std::collections::HashSet;

use raceboard_core::{Game, HandState, Play, Seat, Sight, Turn};

use crate::{Evaluator, Line, Node, Scale, Values};

/// An evaluator behind a pointer, so that what follows is compiled once for each game.
trait Judge<G: Game> {
    fn judge(&self, game: &G, node: &Node<G>, sight: &Sight) -> Values;
}

impl<G: Game, E: Evaluator<G>> Judge<G> for E {
    fn judge(&self, game: &G, node: &Node<G>, sight: &Sight) -> Values {
        self.values_in_sight(game, node, sight)
    }
}

/// Weighs the turns of whoever is to move, by what that seat may know and nothing else.
pub struct Glance<'a, G: Game> {
    pub(super) game: &'a G,
    judge: &'a dyn Judge<G>,
    pub(super) scale: Scale,
    moves: Vec<G::Move>,
    /// How many results it has weighed.
    pub evaluations: u64,
}

/// What the evaluator is shown of a state.
#[inline]
pub(crate) fn seen<G: Game>(game: &G, state: &HandState<G>, viewer: Seat) -> (Node<G>, Sight) {
    let sight = Sight::new(&state.hands, viewer);
    let discards = sight.hands().gone(game.spec(), state.discards);
    (
        Node {
            state: state.state,
            discards,
        },
        sight,
    )
}

impl<'a, G: Game> Glance<'a, G> {
    /// One that judges by an evaluator.
    pub fn new<E: Evaluator<G>>(game: &'a G, evaluator: &'a E) -> Self {
        Self {
            game,
            judge: evaluator,
            scale: E::SCALE,
            moves: Vec::new(),
            evaluations: 0,
        }
    }

    /// Visits each turn whose result is `wanted`, with its values.
    #[inline]
    fn weigh(
        &mut self,
        state: &HandState<G>,
        wanted: &mut dyn FnMut(&HandState<G>) -> bool,
        visit: &mut dyn FnMut(Line<Play<G::Move>>),
    ) {
        let game = self.game;
        let Turn::Draws(seat) = game.turn(&state.state) else {
            return;
        };
        let team = game.spec().team(seat).index();
        state
            .seen_by(seat)
            .turns(game, G::essential_moves, &mut self.moves, |mv, after| {
                if !wanted(&after) {
                    return;
                }
                let values = match game.turn(&after.state) {
                    Turn::Won(team) => self.scale.won_by(team),
                    Turn::Draws(_) => {
                        let (node, sight) = seen(game, &after, seat);
                        self.judge.judge(game, &node, &sight)
                    }
                };
                self.evaluations += 1;
                visit(Line {
                    mv,
                    value: values[team],
                    values,
                    bound: false,
                });
            });
    }

    /// One turn for each distinct result, the best first.
    pub fn lines(&mut self, state: &HandState<G>) -> Vec<Line<Play<G::Move>>> {
        let mut results = HashSet::new();
        let mut lines = Vec::new();
        self.weigh(
            state,
            &mut |after| results.insert((after.state, after.hands)),
            &mut |line| lines.push(line),
        );
        lines.sort_by(|a, b| b.value.total_cmp(&a.value));
        lines
    }

    /// The best turn, unless the game is over.
    pub fn best(&mut self, state: &HandState<G>) -> Option<Line<Play<G::Move>>> {
        let mut best: Option<Line<_>> = None;
        self.weigh(state, &mut |_| true, &mut |line| {
            if best.as_ref().is_none_or(|best| line.value > best.value) {
                best = Some(line);
            }
        });
        best
    }

    /// What a state is worth once its mover has made the best turn, or else as it has ended.
    pub fn values(&mut self, state: &HandState<G>) -> Values {
        match self.game.turn(&state.state) {
            Turn::Won(team) => self.scale.won_by(team),
            Turn::Draws(_) => self.best(state).map(|best| best.values).unwrap_or_default(),
        }
    }
}

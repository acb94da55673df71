//! Expectiminimax as the textbook has it. It is slow and plainly right, and the real search is tested against it.

use raceboard_core::{Draw, Game, MAX_SEATS, Seat, Turn};

use crate::{Evaluator, Node, Values};

/// A chance node: what `node` is worth to each team, looking `depth` moves ahead.
pub fn expect<G: Game, E: Evaluator<G>>(
    game: &G,
    evaluator: &E,
    node: &Node<G>,
    depth: u8,
) -> Values {
    match game.turn(&node.state) {
        Turn::Won(team) => E::SCALE.won_by(team),
        Turn::Draws(_) if depth == 0 => evaluator.values(game, node),
        Turn::Draws(seat) => {
            game.spec()
                .chance
                .odds(node.discards)
                .fold([0.0; MAX_SEATS], |sum, (draw, odds)| {
                    let best = choose(game, evaluator, node, seat, draw, depth);
                    std::array::from_fn(|team| sum[team] + odds * best[team])
                })
        }
    }
}

/// A choice node: the values after the move that is best for the team of `seat`, counting that move in `depth`.
///
/// With two teams this is max for one and min for the other; with more it is max^n. Nothing assumes that turns
/// alternate, so extra turns and passes need no care.
pub fn choose<G: Game, E: Evaluator<G>>(
    game: &G,
    evaluator: &E,
    node: &Node<G>,
    seat: Seat,
    draw: Draw,
    depth: u8,
) -> Values {
    let team = game.spec().team(seat).index();
    let mut moves = Vec::new();
    game.moves(&node.state, draw, &mut moves);
    let outcomes = moves
        .into_iter()
        .map(|mv| expect(game, evaluator, &node.after(game, draw, mv), depth - 1));
    let best = outcomes.reduce(|best, next| {
        if super::search::prefers(&next, &best, team) {
            next
        } else {
            best
        }
    });
    best.expect("there is always a move, if only a pass")
}

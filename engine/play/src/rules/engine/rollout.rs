//! Playing a position out, with the luck of each draw taken off the result.
//!
//! A draw's luck is the evaluator's value after it, less the mean over all draws. That averages to nothing
//! whatever the evaluator's faults, so taking it off changes the scatter of the results but not their mean.

use raceboard_ai::{Evaluator, Node, Successors, Values};
use raceboard_core::{Dealer, Game, MAX_SEATS, Turn};

/// A game that lasts longer is taken at the evaluator's word.
const MOST_MOVES: usize = 3000;

/// One game that was played out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    /// Who won.
    pub(crate) result: Values,
    /// What the draws gave each team.
    pub(crate) luck: Values,
}

/// Plays to the end, each side taking the move that looks best at once.
pub(super) fn play_out<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    successors: &mut Successors<G>,
    mut node: Node<G>,
    seed: u64,
) -> Trial {
    let spec = game.spec();
    let mut dealer = Dealer::new(seed);
    let mut luck = [0.0; MAX_SEATS];
    for _ in 0..MOST_MOVES {
        let Turn::Draws(seat) = game.turn(&node.state) else {
            break;
        };
        let team = spec.team(seat).index();
        let dealt = dealer.deal(&spec.chance, node.discards, seat);
        let before = node;
        for (draw, probability) in spec.chance.odds(before.discards) {
            let discards = spec.chance.after(before.discards, draw);
            let judged = |&(_, state): &(G::Move, G::State)| {
                let after = Node { state, discards };
                (after, evaluator.judge(game, &after))
            };
            let results = successors.of(game, &before.state, draw).iter();
            let best = results
                .map(judged)
                .max_by(|a, b| a.1[team].total_cmp(&b.1[team]));
            let Some((after, values)) = best else {
                continue;
            };
            let surprise = f64::from(draw == dealt) - probability;
            for (luck, value) in luck.iter_mut().zip(values) {
                *luck += surprise * value;
            }
            if draw == dealt {
                node = after;
            }
        }
    }
    Trial {
        result: evaluator.judge(game, &node),
        luck,
    }
}

//! Playing a position out, with the luck of each draw taken off the result.
//!
//! A draw's luck is the evaluator's value after it, less the mean over all draws. That averages to nothing
//! whatever the evaluator's faults, so taking it off changes the scatter of the results but not their mean.

use raceboard_ai::{Evaluator, Node, Successors, Values};
use raceboard_core::{Dealer, Draw, Game, MAX_SEATS, Turn};

/// A game that lasts longer is taken at the evaluator's word.
const MOST_MOVES: usize = 3000;

/// The second best move gets a deeper look if it is within so much winning chance of the best.
const CLOSE: f64 = 0.02;

/// One game that was played out.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trial {
    /// Who won.
    pub(crate) result: Values,
    /// What the draws gave each team.
    pub(crate) luck: Values,
    /// What each team gained from second looks at moves, less what it lost by those of the others.
    pub(crate) corrections: Values,
}

/// A position, and what the evaluator makes of it.
type Judged<G> = (Node<G>, Values);

/// For each draw of a position: the draw, its probability, and its best result and second best.
type Outlook<G> = Vec<(Draw, f64, Judged<G>, Option<Judged<G>>)>;

fn outlook<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
    successors: &mut Successors<G>,
    node: &Node<G>,
) -> Outlook<G> {
    let spec = game.spec();
    let Turn::Draws(seat) = game.turn(&node.state) else {
        return Vec::new();
    };
    let team = spec.team(seat).index();
    let of_draw = |(draw, probability)| {
        let discards = spec.chance.after(node.discards, draw);
        let mut best: Option<Judged<G>> = None;
        let mut second = None;
        for &(_, state) in successors.of(game, &node.state, draw) {
            let after = Node { state, discards };
            let judged = (after, evaluator.estimate(game, &after));
            let beats = |other: &Option<Judged<G>>| {
                other.is_none_or(|other| judged.1[team] > other.1[team])
            };
            if beats(&best) {
                second = best.replace(judged);
            } else if beats(&second) {
                second = Some(judged);
            }
        }
        Some((draw, probability, best?, second))
    };
    spec.chance
        .odds(node.discards)
        .filter_map(of_draw)
        .collect()
}

/// What a position is worth one move deeper.
fn expectation<G: Game>(judged: &Judged<G>, outlook: &Outlook<G>) -> Values {
    match outlook.is_empty() {
        true => judged.1,
        false => std::array::from_fn(|team| {
            outlook
                .iter()
                .map(|(_, probability, best, _)| probability * best.1[team])
                .sum()
        }),
    }
}

/// Plays to the end. Each side takes the move that looks best at once, unless a close second looks better one
/// move deeper.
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
    let mut corrections = [0.0; MAX_SEATS];
    let mut ahead = outlook(game, evaluator, successors, &node);
    for _ in 0..MOST_MOVES {
        let Turn::Draws(seat) = game.turn(&node.state) else {
            break;
        };
        let team = spec.team(seat).index();
        let dealt = dealer.deal(&spec.chance, node.discards, seat);
        let Some(&(_, _, best, second)) = ahead.iter().find(|(draw, ..)| *draw == dealt) else {
            break;
        };
        add_difference(&mut luck, best.1, expectation(&best, &ahead));
        node = best.0;
        ahead = outlook(game, evaluator, successors, &node);
        if let Some(second) = second.filter(|second| best.1[team] - second.1[team] < CLOSE) {
            let other = outlook(game, evaluator, successors, &second.0);
            let deeper = [expectation(&best, &ahead), expectation(&second, &other)];
            if deeper[1][team] > deeper[0][team] {
                add_difference(&mut corrections, deeper[1], deeper[0]);
                node = second.0;
                ahead = other;
            }
        }
    }
    Trial {
        result: evaluator.estimate(game, &node),
        luck,
        corrections,
    }
}

fn add_difference(sum: &mut Values, more: Values, less: Values) {
    *sum = std::array::from_fn(|team| sum[team] + more[team] - less[team]);
}

//! Playing a position out, with the luck of each draw taken off the result.
//!
//! A draw's luck is the evaluator's value after it, less the mean over all draws. That averages to nothing
//! whatever the evaluator's faults, so taking it off changes the scatter of the results but not their mean.

use raceboard_ai::{Evaluator, Glance, Node, Successors, Values};
use raceboard_core::{Cards, Dealer, Draw, Game, HandState, MAX_SEATS, Turn};

/// A game that lasts longer is taken at the evaluator's word.
const MOST_MOVES: usize = 3000;

/// The second best move gets a deeper look if it is within so much winning chance of the best.
const CLOSE: f64 = 0.02;

/// The luck of a deal is told by so many others that could have been.
const OTHER_DEALS: usize = 6;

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

/// The same where cards are held. The unseen ones are dealt at random, and each side plays by what it may know.
pub(super) fn play_out_hands<G: Game>(
    game: &G,
    mut glance: Glance<G>,
    mut state: HandState<G>,
    seed: u64,
) -> Trial {
    let spec = game.spec();
    let (mut dealer, mut doubter) = (Dealer::new(seed), Dealer::new(!seed));
    let mut luck = [0.0; MAX_SEATS];
    // For each seat, the cards that it has not had a turn with, and that nothing has yet depended on.
    let mut fresh = [Cards::default(); MAX_SEATS];
    let mut before = state;
    state.hands.guess(spec, state.discards, &mut dealer);
    for _ in 0..MOST_MOVES {
        state.deal(game, &mut dealer);
        for (seat, fresh) in spec.seats().zip(&mut fresh) {
            // Across a shuffle, they could not have been just any cards of the stock.
            *fresh = match state.discards == before.discards {
                true => *fresh + (state.hands.known(seat) - before.hands.known(seat)),
                false => Cards::default(),
            };
        }
        let (Turn::Draws(seat), Some(best)) = (game.turn(&state.state), glance.best(&state)) else {
            break;
        };
        let new = std::mem::take(&mut fresh[seat.index()]);
        // A gift is a choice, and a card that is known to have been given cannot be dealt again.
        let is_given = spec.seats().any(|giver| state.hands.gift(giver).is_some());
        for _ in
            (0..OTHER_DEALS).filter(|_| new.total() > 0 && (state.hands.is_giving() || !is_given))
        {
            let mut other = state;
            other.hands.forget(seat, new);
            other.hands.guess(spec, other.discards, &mut doubter);
            let share = |values: Values| values.map(|value| value / OTHER_DEALS as f64);
            add_difference(&mut luck, share(best.values), share(glance.values(&other)));
        }
        state = state.after(game, best.mv, &mut ());
        before = state;
    }
    state.deal(game, &mut dealer);
    Trial {
        result: glance.values(&state),
        luck,
        corrections: [0.0; MAX_SEATS],
    }
}

fn add_difference(sum: &mut Values, more: Values, less: Values) {
    *sum = std::array::from_fn(|team| sum[team] + more[team] - less[team]);
}

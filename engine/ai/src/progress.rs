//! The evaluator that knows only how far the pawns have come.

use raceboard_core::{Game, MAX_SEATS, Spec, Term};

use crate::evaluator::{FEW_TEAMS, padded};
use crate::{Evaluator, Node, Values};

/// How sharply a lead counts: each tenth of the whole race multiplies the odds by about e^0.6, or 1.8.
const SHARPNESS: f64 = 6.0;

/// For each seat and place, the steps taken, in the sixteen bits that belong to the seat's team. With a power of two
/// of seats, a mask stands in for the check of bounds.
type Steps = [[u64; 256]; MAX_SEATS.next_power_of_two()];

/// Turns the steps that each team's pawns have come along their routes into winning chances.
#[derive(Clone, Debug)]
pub struct Progress {
    /// For the first four teams, and then for the others.
    steps: Box<[Steps; 2]>,
    /// A team's weight for each total of steps. Its chance is its share of all weights.
    weights: Vec<f64>,
    teams: usize,
}

impl Progress {
    /// The evaluator for a rule set.
    pub fn new(spec: &Spec) -> Self {
        let mut steps = Box::new([[[0; 256]; _]; 2]);
        let mut distances = [0; MAX_SEATS];
        for seat in spec.seats() {
            let route = spec.board.route(seat);
            let team = spec.team(seat).index();
            let progress = |place| spec.board.progress(seat, place).unwrap_or(0);
            for &place in route {
                steps[team / FEW_TEAMS][seat.index()][place.index()] =
                    (progress(place) as u64) << (16 * (team % FEW_TEAMS));
            }
            distances[team] += spec.pawns * progress(spec.board.home(seat));
        }
        let distance = distances.into_iter().max().unwrap_or(0);
        // Plain products give the same bits on every machine, which `exp` does not promise.
        let growth = 1.0 + SHARPNESS / distance as f64;
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * growth))
            .take(distance + 1)
            .collect();
        Self {
            steps,
            weights,
            teams: spec.teams(),
        }
    }

    /// The weights of so many teams, from the `first` of a group of four.
    #[inline]
    fn weights<G: Game, const TEAMS: usize>(
        &self,
        game: &G,
        state: &G::State,
        first: usize,
    ) -> [f64; TEAMS] {
        let steps = &self.steps[first / FEW_TEAMS];
        let mut totals = 0;
        game.pawns(state, |seat, place| {
            totals += steps[seat.index() % steps.len()][place.index()]
        });
        std::array::from_fn(|later| match first + later < self.teams.max(2) {
            true => self.weights[usize::from((totals >> (16 * later)) as u16)],
            false => 0.0,
        })
    }

    #[inline(never)]
    fn values_of_many<G: Game>(&self, game: &G, state: &G::State) -> Values {
        let [a, b, c, d] = self.weights(game, state, 0);
        let [e, f] = self.weights(game, state, FEW_TEAMS);
        shares([a, b, c, d, e, f])
    }
}

#[inline(always)]
fn shares<const TEAMS: usize>(weights: [f64; TEAMS]) -> Values {
    let total: f64 = weights.iter().sum();
    padded(weights.map(|weight| weight / total))
}

impl<G: Game> Evaluator<G> for Progress {
    const IS_CHEAP: bool = true;

    #[inline]
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        match self.teams {
            2 => shares::<2>(self.weights(game, &node.state, 0)),
            ..=FEW_TEAMS => shares::<FEW_TEAMS>(self.weights(game, &node.state, 0)),
            _ => self.values_of_many(game, &node.state),
        }
    }

    #[inline]
    fn duel(&self, game: &G, node: &Node<G>) -> f64 {
        let [first, second] = self.weights(game, &node.state, 0);
        first / (first + second)
    }

    fn terms(&self, game: &G, node: &Node<G>) -> Vec<Term> {
        let board = &game.spec().board;
        let mut terms = Vec::new();
        game.pawns(&node.state, |seat, place| {
            let steps = board.progress(seat, place).unwrap_or(0);
            terms.push(Term {
                seat,
                label: board.name(place).to_owned(),
                points: steps as f64,
            });
        });
        terms
    }
}

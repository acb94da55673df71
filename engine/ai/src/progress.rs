//! The evaluator that knows only how far the pawns have come.

use raceboard_core::{Game, MAX_SEATS, Spec, Term};

use crate::{Evaluator, Node, Values};

/// How sharply a lead counts: each tenth of the whole race multiplies the odds by about e^0.6, or 1.8.
const SHARPNESS: f64 = 6.0;

/// Turns the steps that each team's pawns have come along their routes into winning chances.
#[derive(Clone, Debug)]
pub struct Progress {
    /// For each seat and place, the steps taken, in the sixteen bits that belong to the seat's team.
    steps: Box<[[u64; 256]; MAX_SEATS]>,
    /// A team's weight for each total of steps. Its chance is its share of all weights.
    weights: Vec<f64>,
    teams: usize,
}

impl Progress {
    /// The evaluator for a rule set.
    pub fn new(spec: &Spec) -> Self {
        let mut steps = Box::new([[0; 256]; MAX_SEATS]);
        let mut distances = [0; MAX_SEATS];
        for seat in spec.seats() {
            let route = spec.board.route(seat);
            let team = spec.team(seat).index();
            let progress = |place| spec.board.progress(seat, place).unwrap_or(0);
            for &place in route {
                steps[seat.index()][place.index()] = (progress(place) as u64) << (16 * team);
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

    #[inline]
    fn weights<G: Game, const TEAMS: usize>(&self, game: &G, state: &G::State) -> [f64; TEAMS] {
        let mut totals = 0;
        game.pawns(state, |seat, place| {
            totals += self.steps[seat.index() % MAX_SEATS][place.index()]
        });
        let weight = |team: usize| self.weights[usize::from((totals >> (16 * team)) as u16)];
        std::array::from_fn(|team| if team < self.teams { weight(team) } else { 0.0 })
    }
}

impl<G: Game> Evaluator<G> for Progress {
    const IS_CHEAP: bool = true;

    #[inline]
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        let weights: Values = self.weights(game, &node.state);
        let total: f64 = weights.iter().sum();
        weights.map(|weight| weight / total)
    }

    #[inline]
    fn duel(&self, game: &G, node: &Node<G>) -> f64 {
        let [first, second] = self.weights(game, &node.state);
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

//! A game of self-play with hands: Q(λ) on what each seat sees after its own turns.
//!
//! The target of what a seat has left itself with is what its next turn proves to be worth. So a card that is kept or
//! given earns whatever it does later.

use raceboard_core::{Dealer, Game, HandState, MAX_SEATS, RandomStream, Seat, Turn};

use super::actor::{LONGEST_GAME, MOVES_A_ROUND, Sample};
use crate::hands::seen;
use crate::{Glance, Progress, Scale, Values};

/// The share of a later turn's temporal-difference error that is added to a target.
const LAMBDA: f64 = 0.7;
/// How often a turn is made at random. Every seat learns from the others' too, so it is seldom.
const EXPLORATION: f64 = 0.04;

/// A turn whose target is not known yet.
struct Step<G: Game> {
    sample: Sample<G>,
    /// What the best turn was worth, of those that it was chosen among.
    best: Values,
    is_best: bool,
}

/// One of the games that run side by side.
pub(super) struct HandActor<G: Game> {
    state: HandState<G>,
    dealer: Dealer,
    age: usize,
    /// By seat, the earliest first.
    steps: [Vec<Step<G>>; MAX_SEATS],
    pub(super) evaluations: u64,
}

impl<G: Game> HandActor<G> {
    /// A game somewhere between its start and its end, and no further than so many `evaluations` take it.
    pub(super) fn new(
        game: &G,
        progress: &Progress,
        random: RandomStream,
        evaluations: u64,
    ) -> Self {
        let mut glance = Glance::new(game, progress);
        let mut dealer = Dealer::new(random.bits());
        let mut state = HandState::start(game);
        let mut passed = Vec::new();
        while passed.len() < LONGEST_GAME && glance.evaluations <= evaluations {
            state.deal(game, &mut dealer);
            let Some(best) = glance.best(&state) else {
                break;
            };
            passed.push(state);
            state = state.after(game, best.mv, &mut ());
        }
        Self {
            state: passed[random.branch(0).below(passed.len())],
            dealer,
            age: 0,
            steps: Default::default(),
            evaluations: 0,
        }
    }

    /// Makes some turns, and gives those whose targets have become known.
    pub(super) fn round(&mut self, game: &G, mut glance: Glance<G>) -> Vec<Sample<G>> {
        let mut samples = Vec::new();
        for _ in 0..MOVES_A_ROUND {
            self.step(game, &mut glance);
            match game.turn(&self.state.state) {
                Turn::Won(team) => self.settle(Some(Scale::Chance.won_by(team)), &mut samples),
                Turn::Draws(_) if self.age == LONGEST_GAME => self.settle(None, &mut samples),
                Turn::Draws(_) => continue,
            }
            self.steps = Default::default();
            self.state = HandState::start(game);
            self.age = 0;
        }
        self.settle(None, &mut samples);
        self.evaluations += glance.evaluations;
        samples
    }

    fn step(&mut self, game: &G, glance: &mut Glance<G>) {
        self.state.deal(game, &mut self.dealer);
        self.dealer.count_turn();
        self.age += 1;
        let (Turn::Draws(seat), Some(best)) =
            (game.turn(&self.state.state), glance.best(&self.state))
        else {
            return;
        };
        let random = self.dealer.player_stream();
        let mut chosen = best.mv;
        if random.fraction() < EXPLORATION {
            let lines = glance.lines(&self.state);
            chosen = lines[random.branch(0).below(lines.len())].mv;
        }
        // The last gift is judged before the partner's is seen.
        let foreseen = self.state.seen_by(seat).after(game, chosen, &mut ());
        self.state = self.state.after(game, chosen, &mut ());
        if matches!(game.turn(&foreseen.state), Turn::Draws(_)) {
            let sample = sample(game, &foreseen, seat);
            self.steps[seat.index()].push(Step {
                sample,
                best: best.values,
                is_best: chosen == best.mv,
            });
        }
    }

    /// Works out targets, backward from the `result` or else from each seat's latest turn, which then has to wait.
    fn settle(&mut self, result: Option<Values>, samples: &mut Vec<Sample<G>>) {
        for steps in &mut self.steps {
            let latest = steps.pop_if(|_| result.is_none());
            let Some(mut target) = result.or(latest.as_ref().map(|latest| latest.best)) else {
                continue;
            };
            for Step {
                sample,
                best,
                is_best,
            } in steps.drain(..).rev()
            {
                samples.push(Sample { target, ..sample });
                let share = if is_best { LAMBDA } else { 0.0 };
                target =
                    std::array::from_fn(|team| best[team] + share * (target[team] - best[team]));
            }
            steps.extend(latest);
        }
    }
}

fn sample<G: Game>(game: &G, state: &HandState<G>, viewer: Seat) -> Sample<G> {
    let (node, sight) = seen(game, state, viewer);
    Sample {
        node,
        viewer,
        sight: Some(sight.into()),
        target: Values::default(),
    }
}

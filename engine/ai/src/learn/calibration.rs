//! Playing worse on purpose, in the way that a person does, and by the same amount in every rule set.
//!
//! A move is picked by a softmax, with odds that fall with what it loses, and rise with how tempting it looks: a hit, a pawn Home, the
//! front pawn. How steeply they fall is set for each rule set so that a whole game's losses add up to the skill's target.

use raceboard_core::{
    Dealer, Draw, Event, Events, Game, HandState, Kind, Motion, Play, RandomStream, Seat, Spec,
    Turn,
};

use super::layers::exp;
use crate::{Evaluator, Glance, Line, Node, Successors};

/// How many decisions the measurements rest on, and the most moves made to find them.
const DECISIONS: usize = 8000;
const MOST_MOVES: usize = 100_000;
const MOST_EVALUATIONS: usize = 1_000_000;
const LONGEST_GAME: usize = 3000;
/// After so many passes in a row a pawn must move, or one stand-off would pass for a whole game's decisions.
const MOST_PASSES: usize = 6;

/// How well to play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Skill {
    /// Mostly follows temptation.
    Weak,
    /// Avoids the worst.
    Middling,
    /// Errs only between moves that are close.
    Good,
}

impl Skill {
    /// The winning chance to throw away in a game, where a random player throws away `random`. In a game of luck the
    /// floors keep the skills apart, and in a game of skill the shares keep the weak one weak.
    fn target(self, random: f64, teams: usize) -> f64 {
        let (floor, least_share, most_share) = match self {
            Self::Weak => (0.42, 0.55, 0.85),
            Self::Middling => (0.24, 0.2, 0.62),
            Self::Good => (0.095, 0.05, 0.32),
        };
        (floor * 2.0 / teams as f64)
            .max(least_share * random)
            .min(most_share * random)
    }
}

/// What decisions in a rule set are like, as measured in an evaluator's own games.
#[derive(Clone, Copy, Debug)]
pub struct Calibration {
    temperatures: [f64; 3],
    /// What each skill loses, as a share of what a random player does.
    shares: [f64; 3],
    spread: f64,
}

/// A move as a player weighs it.
#[derive(Clone, Copy)]
struct Prospect {
    /// The winning chance lost against the best move.
    loss: f64,
    /// The same roughly in log odds, so that play stays sensible when the game is all but decided.
    felt: f64,
    temptation: f64,
    is_pass: bool,
}

/// Adds up how tempting a move looks from what happens in it.
struct Temptation<'a> {
    spec: &'a Spec,
    mover: Seat,
    sum: f64,
    moved: bool,
}

impl Events for Temptation<'_> {
    fn report(&mut self, event: Event) {
        let trip = match event {
            Event::Trip(trip) => trip,
            Event::Again | Event::Earns(_) => return self.sum += 0.5,
            Event::Holds | Event::Spends(_) => return,
        };
        let board = &self.spec.board;
        let is_own = self.spec.team(trip.seat) == self.spec.team(self.mover);
        self.sum += match trip.motion {
            motion if motion.is_hit() && !is_own => 1.0,
            Motion::Bumped | Motion::SentBack if is_own => -1.5,
            _ if board.site(trip.to).kind == Kind::Home => 1.0,
            motion if motion.is_chosen() && !self.moved => {
                let progress = |place| board.progress(trip.seat, place).unwrap_or(0) as f64;
                progress(trip.from) / (progress(board.home(trip.seat)) + 1.0)
            }
            _ => 0.0,
        };
        self.moved |= trip.motion.is_chosen();
    }
}

fn prospects<G: Game>(
    game: &G,
    state: &G::State,
    draw: Draw,
    lines: &[Line<G::Move>],
) -> Vec<Prospect> {
    let play = |mv, events: &mut Temptation| game.play(&mut { *state }, draw, mv, events);
    prospects_by(game.spec(), game.turn(state), lines, play)
}

fn prospects_in_hand<G: Game>(
    game: &G,
    state: &HandState<G>,
    lines: &[Line<Play<G::Move>>],
) -> Vec<Prospect> {
    let play = |mv, events: &mut Temptation| _ = state.after(game, mv, events);
    prospects_by(game.spec(), game.turn(&state.state), lines, play)
}

/// `play` tells what happens in a move.
fn prospects_by<M: Copy>(
    spec: &Spec,
    turn: Turn,
    lines: &[Line<M>],
    play: impl Fn(M, &mut Temptation),
) -> Vec<Prospect> {
    let Turn::Draws(mover) = turn else {
        return Vec::new();
    };
    let best = lines.iter().map(|line| line.value).fold(0.0, f64::max);
    let prospect = |line: &Line<M>| {
        let mut temptation = Temptation {
            spec,
            mover,
            sum: 0.0,
            moved: false,
        };
        play(line.mv, &mut temptation);
        let loss = best - line.value;
        Prospect {
            loss,
            felt: loss / (best * (1.0 - best) + 0.001),
            temptation: if temptation.moved {
                temptation.sum
            } else {
                -2.0
            },
            is_pass: !temptation.moved,
        }
    };
    lines.iter().map(prospect).collect()
}

fn weight(prospect: &Prospect, temperature: f64) -> f64 {
    // In some rules the tempting move is mostly right, so the hottest players heed temptation less as well.
    exp((prospect.temptation - 8.0).min(0.0) / temperature.max(1.0) - prospect.felt / temperature)
}

/// The real decisions of some games, and how many games those were.
fn decisions_with_draws<G: Game>(
    game: &G,
    evaluator: &impl Evaluator<G>,
) -> (Vec<Vec<Prospect>>, f64) {
    let spec = game.spec();
    let mut successors = Successors::default();
    let mut decisions = Vec::new();
    let mut node = Node::start(game);
    let mut dealer = Dealer::new(0);
    let mut games = 1.0;
    let mut age = 0;
    let mut passes = 0;
    let mut evaluations = 0;
    for _ in 0..MOST_MOVES {
        let seat = match game.turn(&node.state) {
            _ if evaluations > MOST_EVALUATIONS => break,
            Turn::Draws(seat) if age < LONGEST_GAME => seat,
            _ if decisions.len() >= DECISIONS => break,
            _ => {
                node = Node::start(game);
                games += 1.0;
                age = 0;
                continue;
            }
        };
        let draw = dealer.deal(&spec.chance, node.discards, seat);
        let discards = spec.chance.after(node.discards, draw);
        let line = |&(mv, state): &(G::Move, G::State)| {
            let values = evaluator.estimate(game, &Node { state, discards });
            Line {
                mv,
                value: values[spec.team(seat).index()],
                values,
                bound: false,
            }
        };
        let lines: Vec<_> = successors
            .of(game, &node.state, draw)
            .iter()
            .map(line)
            .collect();
        evaluations += lines.len() * game.listing_cost() as usize;
        let moves = prospects(game, &node.state, draw, &lines);
        let allowed =
            (0..moves.len()).filter(|&index| passes < MOST_PASSES || !moves[index].is_pass);
        let best = allowed
            .min_by(|&a, &b| moves[a].loss.total_cmp(&moves[b].loss))
            .unwrap_or(0);
        passes = if moves[best].is_pass { passes + 1 } else { 0 };
        node = node.after(game, draw, lines[best].mv);
        age += 1;
        decisions.extend((moves.len() > 1).then_some(moves));
    }
    (decisions, games)
}

/// The same where cards are held.
fn decisions_with_hands<G: Game>(game: &G, mut glance: Glance<G>) -> (Vec<Vec<Prospect>>, f64) {
    let mut dealer = Dealer::new(0);
    let (mut decisions, mut games, mut moves) = (Vec::new(), 0.0, 0);
    while decisions.len() < DECISIONS
        && moves < MOST_MOVES
        && glance.evaluations < MOST_EVALUATIONS as u64
    {
        let mut state = HandState::start(game);
        games += 1.0;
        for _ in 0..LONGEST_GAME {
            state.deal(game, &mut dealer);
            let lines = glance.lines(&state);
            let Some(best) = lines
                .first()
                .filter(|_| glance.evaluations < MOST_EVALUATIONS as u64)
            else {
                break;
            };
            decisions.extend((lines.len() > 1).then(|| prospects_in_hand(game, &state, &lines)));
            state = state.after(game, best.mv, &mut ());
            moves += 1;
        }
    }
    (decisions, games)
}

impl Calibration {
    /// Plays some games with an evaluator of winning chances, which takes a few hundredths of a second.
    pub fn measure<G: Game>(game: &G, evaluator: &impl Evaluator<G>) -> Self {
        let spec = game.spec();
        let (decisions, games) = match spec.chance.hands() {
            None => decisions_with_draws(game, evaluator),
            Some(_) => decisions_with_hands(game, Glance::new(game, evaluator)),
        };
        let total_loss = |weight: &dyn Fn(&Prospect) -> f64| -> f64 {
            let mean = |moves: &Vec<Prospect>| {
                let (lost, all) = moves
                    .iter()
                    .map(|mv| (weight(mv), mv.loss))
                    .fold((0.0, 0.0), |(lost, all), (odds, loss)| {
                        (lost + odds * loss, all + odds)
                    });
                lost / all
            };
            decisions.iter().map(mean).sum()
        };
        let at_random = total_loss(&|_| 1.0);
        let sides = games * spec.teams() as f64;
        let temperature = |skill: Skill| {
            let target = sides * skill.target(at_random / sides, spec.teams());
            let halve = |(cold, hot): (f64, f64), _| {
                let middle = (cold * hot).sqrt();
                if total_loss(&|mv| weight(mv, middle)) < target {
                    (middle, hot)
                } else {
                    (cold, middle)
                }
            };
            (0..9).fold((1e-3, 1e1), halve).0
        };
        let skills = [Skill::Weak, Skill::Middling, Skill::Good];
        let random = (at_random / sides).max(f64::MIN_POSITIVE);
        Self {
            temperatures: skills.map(temperature),
            shares: skills.map(|skill| skill.target(random, spec.teams()) / random),
            spread: at_random / decisions.len().max(1) as f64,
        }
    }

    /// The winning chance that a random move throws away, on average over real decisions. It is the natural unit of a
    /// mistake in this rule set.
    pub fn spread(&self) -> f64 {
        self.spread
    }

    /// The winning chance that each skill throws away in an average decision, from the weakest up.
    pub fn losses(&self) -> [f64; 3] {
        self.shares.map(|share| share * self.spread)
    }

    /// Which of `lines`, all with their true values, a player of this skill picks.
    pub fn pick<G: Game>(
        &self,
        skill: Skill,
        game: &G,
        state: &G::State,
        draw: Draw,
        lines: &[Line<G::Move>],
        random: RandomStream,
    ) -> usize {
        self.pick_among(skill, lines, &prospects(game, state, draw, lines), random)
    }

    /// The same for the turns of a hand.
    pub fn pick_from_hand<G: Game>(
        &self,
        skill: Skill,
        game: &G,
        state: &HandState<G>,
        lines: &[Line<Play<G::Move>>],
        random: RandomStream,
    ) -> usize {
        self.pick_among(skill, lines, &prospects_in_hand(game, state, lines), random)
    }

    fn pick_among<M>(
        &self,
        skill: Skill,
        lines: &[Line<M>],
        prospects: &[Prospect],
        random: RandomStream,
    ) -> usize {
        // Nobody overlooks a move that wins.
        if lines.first().is_none_or(|best| best.value == 1.0) {
            return 0;
        }
        let temperature = self.temperatures[skill as usize];
        let weights = Vec::from_iter(prospects.iter().map(|mv| weight(mv, temperature)));
        let mut ticket = random.fraction() * weights.iter().sum::<f64>();
        let holds_ticket = |weight: &f64| {
            ticket -= weight;
            ticket < 0.0
        };
        weights.iter().position(holds_ticket).unwrap_or(0)
    }
}

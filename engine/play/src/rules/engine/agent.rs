//! A computer player that still knows its game's type, so that its search is compiled for that game.

use std::hint::black_box;
use std::sync::Arc;
use std::time::Duration;

use raceboard_ai::{Analysis, Evaluator, Line, Mcts, Node, Plan, Searcher, Successors, Watch};
use raceboard_core::{
    Choice, Dealer, Draw, Game, HandState, Observation, Position, PositionError, RandomStream,
    Spec, Term, Turn,
};
use web_time::Instant;

use super::evaluator::{AnyEvaluator, with_evaluator};
use super::ranking::{Detail, EvaluatorKind, Ranking, Think};
use super::standoff::Standoff;
use super::strategy::{Policy, Strategy};
use crate::error::Error;

/// How restless a player is that also gives way in stand-offs. It is for an opponent who waits where it would not.
const LAST_RESORT: f64 = 0.2;

/// What a player spent on its real decisions.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Effort {
    pub(crate) moves: u64,
    pub(crate) nodes: u64,
    pub(crate) time: Duration,
}

impl Effort {
    /// Counts a decision that has just been made.
    pub(super) fn add(&mut self, nodes: u64, begun: Instant) {
        self.moves += 1;
        self.nodes += nodes;
        self.time += begun.elapsed();
    }
}

pub(super) struct Agent<G: Game> {
    pub(super) game: Arc<G>,
    pub(super) strategy: Strategy,
    searcher: Searcher,
    successors: Successors<G>,
}

impl<G: Game> Agent<G> {
    pub(super) fn new(game: Arc<G>, strategy: Strategy) -> Self {
        Self {
            game,
            strategy,
            searcher: Searcher::default(),
            successors: Successors::default(),
        }
    }

    /// This player's move and its result, by the shortest way: a match asks for millions.
    #[inline]
    pub(super) fn choose(
        &mut self,
        node: &Node<G>,
        draw: Draw,
        dealer: &Dealer,
        watch: &Watch,
        effort: &mut Effort,
    ) -> Result<(G::Move, G::State), Error> {
        Ok(
            match (
                self.successors.of(&self.game, &node.state, draw),
                &self.strategy.policy,
            ) {
                (&[only], _) => only,
                (results, Policy::Random) => results[dealer.player_stream().below(results.len())],
                _ => {
                    let begun = Instant::now();
                    let Analysis { lines, counts, .. } =
                        self.analyse(node, draw, dealer.player_stream(), Detail::default(), watch)?;
                    effort.add(counts.nodes(), begun);
                    (lines[0].mv, node.after(&self.game, draw, lines[0].mv).state)
                }
            },
        )
    }

    /// Ranks the moves, with the one that this player would make first.
    fn analyse(
        &mut self,
        node: &Node<G>,
        draw: Draw,
        random: RandomStream,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Analysis<G::Move>, Error> {
        if let Policy::Mcts(playouts) = self.strategy.policy {
            let root = HandState {
                state: node.state,
                discards: node.discards,
                hands: Default::default(),
            };
            let analysis =
                Mcts::new(&*self.game).analyse(&root, draw, playouts, random, watch.flag());
            return Ok(analysis.filter_map(|play| play.mv));
        }
        let plan = self.strategy.plan_for(detail);
        let mut analysis = self.search(node, draw, &plan, watch)?;
        let game = &*self.game;
        let lines = &mut analysis.lines;
        // A move that was dropped early keeps a shallower value, which must not outrank those that were searched on.
        let best = lines[0].value;
        for line in lines[analysis.contenders..].iter_mut() {
            line.value = line.value.min(best);
        }
        let chosen = match self.strategy.policy {
            Policy::Greedy | Policy::Mcts(_) => 0,
            Policy::Random => {
                let results = self.successors.of(game, &node.state, draw);
                lines
                    .iter()
                    .position(|line| line.mv == results[random.below(results.len())].0)
                    .unwrap_or(0)
            }
            Policy::Hasty(haste) => {
                let describe = |mv| Choice::of(game, &node.state, node.discards, draw, mv);
                let restlessness = if self.strategy.gives_way {
                    LAST_RESORT
                } else {
                    1.0
                };
                hasty_pick(
                    game.spec(),
                    &lines[..analysis.contenders],
                    describe,
                    [haste, restlessness],
                    random,
                )
            }
            Policy::Softmax(skill, calibration) => {
                calibration.pick(skill, game, &node.state, draw, lines, random)
            }
        };
        let mut way_out = None;
        if self.strategy.gives_way {
            let game = Arc::clone(&self.game);
            let mut standoff = Standoff {
                game: &*game,
                plan: self.strategy.plan,
                search: &mut |node, draw, plan| Ok(self.search(node, draw, plan, watch)?.lines),
            };
            way_out = standoff.way_out(node, draw, lines[chosen].mv, random.branch(1))?;
        }
        let chosen = lines
            .iter()
            .position(|line| Some(line.mv) == way_out)
            .unwrap_or(chosen);
        lines[..=chosen].rotate_right(1);
        Ok(analysis)
    }

    fn search(
        &mut self,
        node: &Node<G>,
        draw: Draw,
        plan: &Plan,
        watch: &Watch,
    ) -> Result<Analysis<G::Move>, Error> {
        let game = &*self.game;
        let searcher = &mut self.searcher;
        let any = &self.strategy.evaluator;
        loop {
            let analysis = with_evaluator!(G, any, |evaluator| searcher.analyse(
                game,
                evaluator,
                node,
                draw,
                plan,
                watch.flag()
            ))?;
            if !any.catch_up()? {
                return Ok(analysis);
            }
        }
    }
}

pub(super) fn hasty_pick<M: Copy>(
    spec: &Spec,
    lines: &[Line<M>],
    describe: impl Fn(M) -> Choice,
    [haste, restlessness]: [f64; 2],
    random: RandomStream,
) -> usize {
    let appeal = |line: &Line<M>| {
        let choice = describe(line.mv);
        let steps: usize = spec
            .seats()
            .map(|seat| choice.result.steps(&spec.board, seat))
            .sum();
        // Now and then the dislike of a skip is very great, while on average it costs next to nothing.
        line.value
            + haste
                * (steps as f64
                    - if choice.is_pass() {
                        restlessness / random.fraction()
                    } else {
                        0.0
                    })
    };
    if lines.len() == 1 || lines[0].value == 1.0 {
        return 0;
    }
    let appeals = lines
        .iter()
        .enumerate()
        .filter(|(_, line)| !line.bound)
        .map(|(index, line)| (index, appeal(line)));
    appeals
        .reduce(|best, next| if next.1 > best.1 { next } else { best })
        .map_or(0, |(index, _)| index)
}

impl<G: Game> Think for Agent<G> {
    fn think(
        &mut self,
        seen: &Observation,
        draw: Draw,
        random: RandomStream,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Ranking, Error> {
        let game = Arc::clone(&self.game);
        let node = Node::new(&*game, seen.position())?;
        if let Turn::Won(_) = game.turn(&node.state) {
            return Err(PositionError::Over.into());
        }
        let evaluator = match &self.strategy.evaluator {
            _ if matches!(self.strategy.policy, Policy::Mcts(_)) => Some(EvaluatorKind::Playouts),
            AnyEvaluator::Batched(_) => None,
            AnyEvaluator::Progress(_) => Some(EvaluatorKind::Progress),
            AnyEvaluator::HandMade(_) => {
                G::HAND_SCORE.map(|score| EvaluatorKind::HandMade(score.name))
            }
            AnyEvaluator::Learned(_) => Some(EvaluatorKind::Learned),
            AnyEvaluator::Table(lookup, _)
                if lookup.table.look_up(&*self.game, &node).is_none() =>
            {
                Some(EvaluatorKind::Learned)
            }
            AnyEvaluator::Table(..) => Some(EvaluatorKind::Table),
        };
        if draw == Draw::HAND {
            let state = HandState::new(&*game, seen.position())?;
            let analysis = self.analyse_hand(seen, random, detail, watch)?;
            return Ok(Ranking::of(analysis, evaluator, |play| {
                state.choice(&game, play)
            }));
        }
        let analysis = self.analyse(&node, draw, random, detail, watch)?;
        let describe = |mv| Choice::of(&*game, &node.state, node.discards, draw, mv);
        Ok(Ranking::of(analysis, evaluator, describe))
    }

    fn terms(&self, position: &Position) -> Result<Vec<Term>, Error> {
        let game = &*self.game;
        let node = Node::new(&*self.game, position)?;
        with_evaluator!(G, &self.strategy.evaluator, |evaluator| evaluator
            .terms(game, &node))
    }

    fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error> {
        let game = &*self.game;
        let nodes = positions
            .iter()
            .map(|position| Node::new(game, position))
            .collect::<Result<Vec<_>, _>>()?;
        let begun = Instant::now();
        with_evaluator!(G, &self.strategy.evaluator, |evaluator| for _ in 0..times {
            for node in &nodes {
                black_box(evaluator.values(game, black_box(node)));
            }
        })?;
        Ok(begun.elapsed())
    }
}

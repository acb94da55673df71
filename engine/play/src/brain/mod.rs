//! A computer player that still knows its game's type, so that its search is compiled for that game.

mod standoff;

use std::hint::black_box;
use std::sync::Arc;
use std::time::{Duration, Instant};

use raceboard_ai::{
    Analysis, Budget, Evaluator, Line, Node, Plan, Progress, Searcher, Skill, Successors,
    Temperament, Watch,
};
use raceboard_core::{Choice, Dealer, Draw, Game, Luck, Position, PositionError, Term, Turn};

use crate::arena::playout::Effort;
use crate::computer::{Detail, Think};
use crate::engine::Loaded;
use crate::judge::{Judge, with_evaluator};
use crate::training::Learned;
use crate::{Error, Level, Player, Ranked, Thought};

/// The most nodes that `expert` spends on a move.
const EXPERT_NODES: u64 = 60_000;
/// In units of the rule set's spread: how far behind a move may be and still be looked at further, and what a step
/// toward the end is worth.
const EXPERT_FOCUS: f64 = 1.2;
const EXPERT_HASTE: f64 = 0.002;

/// What two values in a table may differ by and still be equal.
const TABLE_PRECISION: f64 = 2e-7;

pub(crate) struct Brain<G: Game> {
    game: Arc<G>,
    judge: Judge,
    plan: Plan,
    temper: Temper,
    /// Whether it ends a stand-off even at a loss.
    gives_way: bool,
    searcher: Searcher,
    successors: Successors<G>,
}

/// Which of the ranked moves is played.
#[derive(Clone, Copy)]
enum Temper {
    Best,
    Random,
    /// Will give up this much winning chance for each step that brings the end nearer. It also grows restless of
    /// skipping where that gains next to nothing.
    Hasty(f64),
    Fallible(Skill, Temperament),
}

impl<G: Game> Brain<G> {
    pub(crate) fn new(rules: &Loaded<G>, player: &Player, threads: usize) -> Result<Self, Error> {
        let eval = player.eval().ok_or_else(|| {
            Error::Input(format!(
                "this needs a computer player of raceboard's own, not `{player}`"
            ))
        })?;
        let judge = Judge::new(rules, eval)?;
        let mut plan = Plan::new(Budget::Depth(1));
        let temper = match (player, &judge) {
            (Player::Level(Level::Expert), Judge::Learned(learned)) => {
                let spread = learned.temperament.spread();
                (plan.budget, plan.focus) =
                    (Budget::Nodes(EXPERT_NODES), Some(spread * EXPERT_FOCUS));
                Temper::Hasty(spread * EXPERT_HASTE)
            }
            (Player::Level(level), Judge::Learned(learned)) => {
                let (depth, skill) = match level {
                    Level::Beginner => (1, Skill::Weak),
                    Level::Casual => (1, Skill::Middling),
                    _ => (2, Skill::Good),
                };
                plan.budget = Budget::Depth(depth);
                Temper::Fallible(skill, learned.temperament)
            }
            (Player::Search(search), _) => {
                (plan.budget, plan.cache, plan.prune, plan.threads) =
                    (search.budget, search.cache, search.prune, threads);
                Temper::Best
            }
            (Player::Perfect, _) => Temper::Hasty(TABLE_PRECISION / 10.0),
            _ => Temper::Random,
        };
        plan.rank_all = !matches!(player, Player::Search(_) | Player::Level(Level::Expert));
        Ok(Self {
            gives_way: matches!(player, Player::Level(_)),
            ..Self::with(rules, judge, plan, temper)
        })
    }

    /// Looks one move ahead with these weights, or else with `progress`.
    pub(crate) fn glancing(rules: &Loaded<G>, learned: Option<Arc<Learned>>) -> Self {
        let judge = learned.map_or_else(
            || Judge::Progress(Progress::new(rules.game.spec())),
            Judge::Learned,
        );
        Self::with(
            rules,
            judge,
            Plan::new(Budget::Depth(1)),
            Temper::Hasty(1e-5),
        )
    }

    fn with(rules: &Loaded<G>, judge: Judge, plan: Plan, temper: Temper) -> Self {
        Self {
            game: Arc::clone(&rules.game),
            judge,
            plan,
            temper,
            gives_way: false,
            searcher: Searcher::default(),
            successors: Successors::default(),
        }
    }

    /// This player's move and its result, by the shortest way: a match asks for millions.
    #[inline]
    pub(crate) fn choose(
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
                &self.temper,
            ) {
                (&[only], _) => only,
                (results, Temper::Random) => results[dealer.whim().below(results.len())],
                _ => {
                    let begun = Instant::now();
                    let Analysis { lines, counts, .. } =
                        self.analyse(node, draw, dealer.whim(), Detail::default(), watch)?;
                    *effort = Effort {
                        moves: effort.moves + 1,
                        nodes: effort.nodes + counts.nodes(),
                        time: effort.time + begun.elapsed(),
                    };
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
        whim: Luck,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Analysis<G::Move>, Error> {
        let mut plan = self.plan;
        plan.rank_all |= detail.every_value && matches!(plan.budget, Budget::Depth(_));
        plan.tree = detail.tree;
        let mut analysis = self.search(node, draw, &plan, watch)?;
        let (game, lines) = (&*self.game, &mut analysis.lines);
        // A move that was dropped early keeps a shallower value, which must not outrank those that were searched on.
        let best = lines[0].value;
        lines[analysis.contenders..]
            .iter_mut()
            .for_each(|line| line.value = line.value.min(best));
        let chosen = match self.temper {
            Temper::Best => 0,
            Temper::Random => {
                let results = self.successors.of(game, &node.state, draw);
                lines
                    .iter()
                    .position(|line| line.mv == results[whim.below(results.len())].0)
                    .unwrap_or(0)
            }
            Temper::Hasty(haste) => {
                hasty_pick(game, node, draw, &lines[..analysis.contenders], haste, whim)
            }
            Temper::Fallible(skill, temperament) => {
                temperament.pick(skill, game, &node.state, draw, lines, whim)
            }
        };
        let way_out = if self.gives_way {
            self.way_out(node, draw, lines[chosen].mv, whim.branch(1), watch)?
        } else {
            None
        };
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
        let (game, searcher) = (&*self.game, &mut self.searcher);
        with_evaluator!(&self.judge, |evaluator| searcher.analyse(
            game,
            evaluator,
            node,
            draw,
            plan,
            watch.flag()
        ))
    }
}

fn hasty_pick<G: Game>(
    game: &G,
    node: &Node<G>,
    draw: Draw,
    lines: &[Line<G::Move>],
    haste: f64,
    whim: Luck,
) -> usize {
    let appeal = |line: &Line<G::Move>| {
        let choice = Choice::of(game, &node.state, node.discards, draw, line.mv);
        let steps: usize = game
            .spec()
            .seats()
            .map(|seat| choice.result.steps(&game.spec().board, seat))
            .sum();
        // Now and then the dislike of a skip is very great, while on average it costs next to nothing.
        line.value
            + haste
                * (steps as f64
                    - if choice.is_pass() {
                        1.0 / whim.fraction()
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

impl<G: Game> Think for Brain<G> {
    fn think(
        &mut self,
        position: &Position,
        draw: Draw,
        whim: Luck,
        detail: Detail,
        watch: &Watch,
    ) -> Result<Thought, Error> {
        let node = Node::new(&*self.game, position)?;
        if let Turn::Won(_) = self.game.turn(&node.state) {
            return Err(PositionError::Over.into());
        }
        let Analysis {
            lines,
            scale,
            depth,
            counts,
            tree,
            ..
        } = self.analyse(&node, draw, whim, detail, watch)?;
        let ranked = |Line {
                          mv,
                          value,
                          values,
                          bound,
                          ..
                      }| Ranked {
            choice: Choice::of(&*self.game, &node.state, node.discards, draw, mv),
            value,
            values,
            bound,
        };
        Ok(Thought {
            moves: lines.into_iter().map(ranked).collect(),
            scale,
            depth,
            counts,
            tree,
        })
    }

    fn terms(&self, position: &Position) -> Result<Vec<Term>, Error> {
        let (game, node) = (&*self.game, Node::new(&*self.game, position)?);
        with_evaluator!(&self.judge, |evaluator| evaluator.terms(game, &node))
    }

    fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error> {
        let game = &*self.game;
        let nodes = positions
            .iter()
            .map(|position| Node::new(game, position))
            .collect::<Result<Vec<_>, _>>()?;
        let (all, begun) = ((0..times).flat_map(|_| &nodes), Instant::now());
        with_evaluator!(&self.judge, |evaluator| all
            .for_each(|node| _ = black_box(evaluator.values(game, black_box(node)))))?;
        Ok(begun.elapsed())
    }
}

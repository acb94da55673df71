//! A computer player that still knows its game's type, so that its search is compiled for that game.

use std::hint::black_box;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use raceboard_ai::{
    Analysis, Budget, Evaluator, HandMade, Line, Node, Plan, Progress, Searcher, Successors, Table, Watch,
};
use raceboard_core::text::unknown;
use raceboard_core::{Choice, Dealer, Draw, Game, Luck, Position, PositionError, Turn};

use crate::arena::playout::Effort;
use crate::computer::Think;
use crate::engine::Loaded;
use crate::shelf::Shelf;
use crate::{Error, Eval, Level, Player, Ranked, Thought};

pub(crate) struct Brain<G: Game> {
    game: Arc<G>,
    judge: Judge,
    plan: Plan,
    temper: Temper,
    searcher: Searcher,
    successors: Successors<G>,
}

/// An evaluator, chosen once for each search rather than for each position.
enum Judge {
    Progress(Progress),
    HandMade(HandMade),
    Table(Box<Table>, PathBuf),
}

/// Which of the ranked moves is played.
#[derive(Clone, Copy)]
enum Temper {
    Best,
    Random,
    /// Of the moves within this margin of the best, plays the one that brings the end nearest.
    Brisk(f64),
    /// Misjudges each move by up to this much winning chance.
    Careless(f64),
}

impl<G: Game> Brain<G> {
    pub(crate) fn new(rules: &Loaded<G>, player: &Player, threads: usize) -> Result<Self, Error> {
        let eval = player
            .eval()
            .ok_or_else(|| Error::Input(format!("this needs a computer player of raceboard's own, not `{player}`")))?;
        let shallow = Plan::new(Budget::Depth(1));
        let (plan, temper) = match player {
            Player::Level(Level::Beginner) => (shallow, Temper::Careless(0.1)),
            Player::Level(Level::Casual) => (shallow, Temper::Best),
            Player::Level(Level::Strong) => (Plan::new(Budget::Depth(2)), Temper::Best),
            Player::Level(Level::Expert) => (Plan::new(Budget::Nodes(50_000)), Temper::Best),
            Player::Search(search) => {
                (Plan { cache: search.cache, prune: search.prune, threads, ..Plan::new(search.budget) }, Temper::Best)
            }
            Player::Perfect => (shallow, Temper::Brisk(2e-7)),
            _ => (shallow, Temper::Random),
        };
        let (game, judge) = (Arc::clone(&rules.game), Judge::new(rules, eval)?);
        Ok(Self { game, judge, plan, temper, searcher: Searcher::default(), successors: Successors::default() })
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
        Ok(match (self.successors.of(&self.game, &node.state, draw), self.temper) {
            (&[only], _) => only,
            (results, Temper::Random) => results[dealer.whim().below(results.len())],
            _ => {
                let begun = Instant::now();
                let Analysis { lines, counts, .. } = self.analyse(node, draw, dealer.whim(), watch)?;
                *effort = Effort {
                    moves: effort.moves + 1,
                    nodes: effort.nodes + counts.nodes(),
                    time: effort.time + begun.elapsed(),
                };
                (lines[0].mv, node.after(&self.game, draw, lines[0].mv).state)
            }
        })
    }

    /// Ranks the moves, with the one that this player would make first.
    fn analyse(&mut self, node: &Node<G>, draw: Draw, whim: Luck, watch: &Watch) -> Result<Analysis<G::Move>, Error> {
        let (game, plan) = (&*self.game, &self.plan);
        let mut analysis = match &self.judge {
            Judge::Progress(evaluator) => self.searcher.analyse(game, evaluator, node, draw, plan, watch.flag()),
            Judge::HandMade(evaluator) => self.searcher.analyse(game, evaluator, node, draw, plan, watch.flag()),
            Judge::Table(table, path) => {
                let analysis = self.searcher.analyse(game, &**table, node, draw, plan, watch.flag());
                table.check().map_err(|fault| Shelf::fault(path, &fault))?;
                analysis
            }
        };
        let lines = &mut analysis.lines;
        let chosen = match self.temper {
            Temper::Best => None,
            Temper::Random => {
                let results = self.successors.of(game, &node.state, draw);
                let (mv, _) = results[whim.below(results.len())];
                lines.iter().position(|line| line.mv == mv)
            }
            Temper::Brisk(margin) => {
                let advance = |&index: &usize| {
                    let (after, board) = (
                        Position::of(game, &node.after(game, draw, lines[index].mv).state, node.discards),
                        &game.spec().board,
                    );
                    game.spec().seats().map(|seat| after.steps(board, seat)).sum::<usize>()
                };
                (0..lines.len())
                    .rev()
                    .filter(|&index| lines[0].value < 1.0 && lines[index].value >= lines[0].value - margin)
                    .max_by_key(advance)
            }
            Temper::Careless(blur) => {
                let seems = |index: usize| lines[index].value + blur * whim.branch(index as u64).fraction();
                (0..lines.len()).max_by(|&a, &b| seems(a).total_cmp(&seems(b)))
            }
        };
        if let Some(chosen) = chosen {
            lines[..=chosen].rotate_right(1);
        }
        Ok(analysis)
    }
}

impl Judge {
    fn new<G: Game>(rules: &Loaded<G>, eval: &Eval) -> Result<Self, Error> {
        match eval {
            Eval::Progress => Ok(Self::Progress(Progress::new(rules.game.spec()))),
            Eval::Table => {
                let (table, path) =
                    rules.open_table()?.ok_or_else(|| Error::input("these rules have not been solved"))?;
                Ok(Self::Table(Box::new(table), path))
            }
            Eval::HandMade(name) => {
                let own = G::HAND_SCORE.map(|score| score.name);
                HandMade::of::<G>().filter(|_| own == Some(name)).map(Self::HandMade).ok_or_else(|| {
                    Error::Input(unknown(
                        &format!("{} evaluator", G::INFO.title),
                        name,
                        ["progress", "table"].into_iter().chain(own),
                    ))
                })
            }
        }
    }
}

fn time<G: Game>(game: &G, evaluator: &impl Evaluator<G>, states: &[G::State], times: usize) -> Duration {
    let begun = Instant::now();
    (0..times).flat_map(|_| states).for_each(|state| _ = black_box(evaluator.values(game, black_box(state))));
    begun.elapsed()
}

impl<G: Game> Think for Brain<G> {
    fn time_evaluation(&self, positions: &[Position], times: usize) -> Result<Duration, Error> {
        let game = &*self.game;
        let states = positions.iter().map(|position| position.state(game)).collect::<Result<Vec<_>, _>>()?;
        Ok(match &self.judge {
            Judge::Progress(evaluator) => time(game, evaluator, &states, times),
            Judge::HandMade(evaluator) => time(game, evaluator, &states, times),
            Judge::Table(table, _) => time(game, &**table, &states, times),
        })
    }

    fn think(&mut self, position: &Position, draw: Draw, whim: Luck, watch: &Watch) -> Result<Thought, Error> {
        let node = Node::new(&*self.game, position)?;
        if let Turn::Won(_) = self.game.turn(&node.state) {
            return Err(PositionError::Over.into());
        }
        let Analysis { lines, scale, depth, counts } = self.analyse(&node, draw, whim, watch)?;
        let ranked = |Line { mv, value, bound }| Ranked {
            choice: Choice::of(&*self.game, &node.state, node.discards, draw, mv),
            value,
            bound,
        };
        Ok(Thought { moves: lines.into_iter().map(ranked).collect(), scale, depth, counts })
    }
}

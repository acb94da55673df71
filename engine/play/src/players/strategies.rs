//! How each kind of player plays.

use raceboard_ai::{Budget, Plan, Progress, Skill};
use raceboard_core::text::unknown;

use super::player::{Level, Player};
use super::search_settings::Eval;
use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::engine::{
    AnyEvaluator, Batched, Lookup, MOST_LEAVES, Policy, Strategy, too_many,
};

/// The most nodes that `expert` spends on a move.
const EXPERT_NODES: u64 = 60_000;
/// In units of the rule set's spread: how far behind a move may be and still be looked at further,
/// and what a step toward the end is worth.
const EXPERT_FOCUS: f64 = 1.2;
const EXPERT_HASTE: f64 = 0.002;
/// With more replies to a move than this, no full search could go three moves deep, so `expert` prunes forward.
const WIDE: f64 = 150.0;
const WIDE_EXPERT_NODES: u64 = 120_000;
const WIDE_EXPERT_FOCUS: f64 = 0.6;
/// Where cards are held, the most results that `expert` weighs for a move, and how far behind one may be to be tried.
const HAND_EXPERT_NODES: u64 = 30_000;
const HAND_EXPERT_FOCUS: f64 = 0.5;
/// The same limit for advice.
const HAND_ADVICE_NODES: u64 = 40_000;
/// Rather than go beyond this, rules with a great many moves are searched less deep.
const ADVICE_NODES: u64 = 1_000_000;
/// What two values in a table may differ by and still be equal.
const TABLE_PRECISION: f64 = 2e-7;

impl RuleSet {
    /// The most nodes in a search to a depth that the user did not choose.
    pub(crate) fn advice_nodes(&self) -> u64 {
        match self.has_hands() {
            true => HAND_ADVICE_NODES,
            false => ADVICE_NODES / self.engine.listing_cost(),
        }
    }

    /// The strategy of one of raceboard's own players, which has been [prepared](Self::prepare).
    pub(super) fn strategy(&self, player: &Player, threads: usize) -> Result<Strategy, Error> {
        let Some(eval) = player.eval() else {
            return Err(Error::Input(format!(
                "this needs a computer player of raceboard's own, not `{player}`"
            )));
        };
        let evaluator = self.evaluator(eval)?;
        let mut plan = Plan::new(Budget::Depth(1));
        plan.rank_all = !matches!(player, Player::Search(_) | Player::Level(Level::Expert));
        let policy = match (player, &evaluator) {
            (Player::Level(Level::Expert), AnyEvaluator::Learned(learned)) => {
                let spread = self.engine.calibration(learned).spread();
                plan.budget = Budget::Nodes(EXPERT_NODES);
                plan.focus = Some(spread * EXPERT_FOCUS);
                if self.has_hands() {
                    plan.budget = Budget::Nodes(HAND_EXPERT_NODES);
                    plan.focus = Some(spread * HAND_EXPERT_FOCUS);
                } else if self.branching() > WIDE {
                    plan.budget = Budget::Nodes(WIDE_EXPERT_NODES);
                    plan.focus = Some(spread * WIDE_EXPERT_FOCUS);
                    plan.forward_prune = true;
                }
                Policy::Hasty(spread * EXPERT_HASTE)
            }
            (Player::Level(level), AnyEvaluator::Learned(learned)) => {
                let (depth, skill) = match level {
                    Level::Beginner => (1, Skill::Weak),
                    Level::Casual => (1, Skill::Middling),
                    // A hand of cards is a look ahead in itself.
                    _ if self.has_hands() => (1, Skill::Good),
                    _ => (2, Skill::Good),
                };
                plan.budget = Budget::Depth(depth);
                plan.most_nodes = Some(self.advice_nodes());
                Policy::Softmax(skill, self.engine.calibration(learned))
            }
            (Player::Search(search), AnyEvaluator::Batched(_)) => {
                self.check_batches(search.budget)?;
                plan.budget = search.budget;
                plan.cache = search.cache;
                // What is pruned depends on the values, and each surprise would need another batch.
                plan.prune = false;
                Policy::Greedy
            }
            (Player::Mcts(playouts), _) => Policy::Mcts(*playouts),
            (Player::Search(search), _) => {
                plan.budget = search.budget;
                plan.cache = search.cache;
                plan.prune = search.prune;
                plan.threads = threads;
                Policy::Greedy
            }
            (Player::Perfect, _) => Policy::Hasty(TABLE_PRECISION / 10.0),
            _ => Policy::Random,
        };
        let gives_way = matches!(player, Player::Level(_));
        Ok(Strategy {
            evaluator,
            plan,
            policy,
            gives_way,
        })
    }

    /// Refuses a budget that an evaluator in batches cannot keep to.
    fn check_batches(&self, budget: Budget) -> Result<(), Error> {
        let leaves = match budget {
            Budget::Time(_) => {
                return Err(Error::input(
                    "your own evaluator needs a budget of `depth` or `nodes`, not of `time`",
                ));
            }
            Budget::Nodes(nodes) => nodes as f64,
            Budget::Depth(_) if self.has_hands() => return Ok(()),
            Budget::Depth(depth) => self.branching().powi(i32::from(depth) - 1),
        };
        (leaves <= MOST_LEAVES as f64)
            .then_some(())
            .ok_or_else(too_many)
    }

    /// The same as [`evaluator`](Self::evaluator), but a network gives way to a solved endgame where that reaches.
    pub(crate) fn best_informed(&self, eval: &Eval) -> Result<AnyEvaluator, Error> {
        Ok(match self.evaluator(eval)? {
            AnyEvaluator::Learned(learned) if let Some((table, path)) = self.endgame()? => {
                AnyEvaluator::Table(
                    Lookup {
                        table,
                        before: Some(learned),
                    },
                    path,
                )
            }
            evaluator => evaluator,
        })
    }

    pub(crate) fn evaluator(&self, eval: &Eval) -> Result<AnyEvaluator, Error> {
        let unprepared =
            || Error::Failed("this player has not been prepared for these rules".to_owned());
        match eval {
            Eval::Progress => Ok(AnyEvaluator::Progress(Progress::new(self.spec()))),
            Eval::Learned => Ok(AnyEvaluator::Learned(
                self.learned()?.ok_or_else(unprepared)?,
            )),
            Eval::Weights(path) => self.learned_in(path).map(AnyEvaluator::Learned),
            Eval::Function(judge) => {
                let batched = Batched::new(judge.function.clone(), self.environment().clone());
                Ok(AnyEvaluator::Batched(batched.into()))
            }
            Eval::Table => {
                let (table, path) = self.open_table()?.ok_or_else(unprepared)?;
                Ok(AnyEvaluator::Table(
                    Lookup {
                        table: table.into(),
                        before: None,
                    },
                    path,
                ))
            }
            Eval::HandMade(name) => match self.engine.hand_made() {
                Some((own, evaluator)) if own == name => Ok(AnyEvaluator::HandMade(evaluator)),
                own => {
                    let known = ["progress", "learned", "table"]
                        .into_iter()
                        .chain(own.map(|(own, _)| own));
                    let what = format!("{} evaluator", self.game_title());
                    Err(Error::Input(unknown(&what, name, known)))
                }
            },
        }
    }
}

//! How an agent plays, as data.

use raceboard_ai::{Budget, Calibration, Plan, Skill};

use super::evaluator::AnyEvaluator;
use super::ranking::Detail;

/// What an agent values positions by, how it searches, and which move it then takes.
pub(crate) struct Strategy {
    pub(crate) evaluator: AnyEvaluator,
    pub(crate) plan: Plan,
    pub(crate) policy: Policy,
    /// Whether it ends a stand-off even at a loss.
    pub(crate) gives_way: bool,
}

impl Strategy {
    /// Its plan, with what else is wanted of the search.
    pub(super) fn plan_for(&self, detail: Detail) -> Plan {
        let mut plan = self.plan;
        plan.most_nodes = detail.most_nodes.or(plan.most_nodes);
        plan.rank_all |= detail.every_value && matches!(plan.budget, Budget::Depth(_));
        plan.tree = detail.tree;
        plan
    }
}

/// Which of the ranked moves is played.
#[derive(Clone, Copy)]
pub(crate) enum Policy {
    Greedy,
    Random,
    /// Will give up this much winning chance for each step that brings the end nearer. It also grows
    /// restless of skipping where that gains next to nothing.
    Hasty(f64),
    /// Errs on purpose, as far as the skill allows.
    Softmax(Skill, Calibration),
    /// Has no use for the evaluator or the plan, and plays so many random games instead.
    Mcts(u32),
}

//! What has come of training, solving and grading.

use std::path::Path;

use raceboard_play::arena::{Grade, Interval};
use raceboard_play::{Keep, Player, RuleSet, Solution, Trained};
use serde::Serialize;
use serde_json::{Value, json};

/// Whom new weights were tried against.
pub fn rival(trained: &Trained) -> &'static str {
    match trained.had_weights {
        true => "the earlier weights",
        false => "the `progress` evaluator",
    }
}

/// The figures of a training.
pub fn trained(rules: &RuleSet, trained: &Trained) -> Value {
    let rate = trained.was_tried().then_some(trained.rate);
    let trial = json!({
        "against": rival(trained),
        "games": trained.games,
        "rate": rate.map(|rate| rate.value),
        "low": rate.map(|rate| rate.low),
        "high": rate.map(|rate| rate.high),
        "fair": trained.fair,
    });
    json!({
        "rules": rules.id(),
        "positions": trained.positions,
        "trial": trial,
        "exam": trained.exam.map(|exam| json!({
            "decisions": exam.decisions,
            "points_lost": 100.0 * exam.loss,
            "points_lost_before": 100.0 * exam.loss_before,
        })),
        "weights": trained.path.as_deref().map(Path::to_string_lossy),
        "unfinished": trained.unfinished.as_deref().map(Path::to_string_lossy),
    })
}

/// The figures of a solve, with its files.
pub fn solved(rules: &RuleSet, solution: &Solution) -> Value {
    let (solved, path) = (solution.solved, solution.path.to_string_lossy());
    if let Keep::Endgame(pawns) = solution.kept {
        return json!({
            "rules": rules.id(),
            "endgame": pawns,
            "positions": solved.positions,
            "residual": solved.residual,
            "table": path,
        });
    }
    let mut report = json!(solved);
    report["rules"] = rules.id().into();
    match solution.decisions() {
        None => report["table"] = path.into(),
        Some(decisions) => {
            report["sample"] = path.into();
            report["decisions"] = decisions.to_string_lossy().into();
        }
    }
    report
}

/// A player's marks, in points of winning chance. A figure that no decision has given is `None`.
#[derive(Debug, Serialize)]
pub struct Marks {
    /// Who was graded.
    pub player: String,
    /// On how many real decisions.
    pub decisions: u64,
    /// What it lost in each.
    pub points_lost: Option<f64>,
    /// And in a whole game.
    pub points_lost_a_game: Option<f64>,
    /// The 95% interval of the first of those.
    pub low: Option<f64>,
    /// Its upper end.
    pub high: Option<f64>,
    /// The share of decisions in which it found the best move.
    pub best_moves: Option<f64>,
    /// The time that it took over each.
    pub seconds_per_move: Option<f64>,
}

impl Marks {
    /// Those of a grade, which may be from so many whole `games`.
    pub fn of(player: &Player, grade: &Grade, games: Option<u64>) -> Self {
        let decisions = grade.loss.count();
        let known = |figure: f64| (decisions > 0).then_some(figure);
        let Interval { value, low, high } = grade.loss.interval();
        let end = |chance: f64| high.is_finite().then(|| 100.0 * chance.clamp(0.0, 1.0));
        let a_game = |games| known(100.0 * value * decisions as f64 / games as f64);
        Self {
            player: player.to_string(),
            decisions,
            points_lost: known(100.0 * value),
            points_lost_a_game: games.and_then(a_game),
            low: end(low),
            high: end(high),
            best_moves: known(grade.best_moves.value()),
            seconds_per_move: known(grade.time.as_secs_f64() / decisions as f64),
        }
    }
}

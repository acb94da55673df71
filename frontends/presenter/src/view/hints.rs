//! The ranked moves, for hints, a past turn, a puzzle or the editor.

use raceboard_play::{Ranked, Ranking};
use schemars::JsonSchema;
use serde::Serialize;

use super::wait::{Loading, Wait};
use crate::game::{Advice, Presenter};
use crate::words::{explain, narrate};
use crate::worker::ROLLOUT_GAMES;

/// The moves from best to worst.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Hints {
    /// What the figures are, or the verdict on a move that was tried.
    pub title: String,
    /// The moves.
    pub moves: Loading<Vec<HintRow>>,
    /// The one in focus.
    pub cursor: usize,
    /// Whether the move that was tried is good enough.
    pub is_right: Option<bool>,
}

/// A move among the hints.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct HintRow {
    /// The move.
    pub notation: String,
    /// What follows from it.
    pub effects: String,
    /// The best move's winning chance, or how many points another loses; or else its rollout.
    pub worth: String,
    /// Whether it is the one that was played, or tried.
    pub was_played: bool,
}

impl Presenter {
    pub(super) fn hints_view(&self, cursor: usize) -> Hints {
        let moment = &self.moment;
        let is_right = self.verdict().map(|(_, is_right)| is_right);
        let title = match (self.rollouts(), is_right) {
            (Some(_), _) => format!("Played out {ROLLOUT_GAMES} times"),
            (_, Some(true)) => "Right!".to_owned(),
            (_, Some(false)) => "There was better".to_owned(),
            _ if moment.replay.is_some() || moment.editor.is_some() => "Chance to win".to_owned(),
            _ => "Hints: chance to win".to_owned(),
        };
        let moves = match (self.hints(), &moment.rollouts) {
            (_, Some(rolling)) if rolling.value().is_none() => {
                Loading::Waiting(Wait::on(Some(rolling), "Playing the moves out..."))
            }
            (Some(Ok(ranking)), _) => Loading::Ready(self.hint_rows(ranking)),
            _ => Loading::Waiting(Wait::on(moment.ranking.as_ref(), "Weighing the moves...")),
        };
        Hints {
            title,
            moves,
            cursor,
            is_right,
        }
    }

    fn hint_rows(&self, ranking: &Ranking) -> Vec<HintRow> {
        let (position, _) = self.position_in_view();
        let played = match &self.moment.advice {
            Some(Advice::Tried(choice, _)) => Some(choice.result),
            _ if self.moment.editor.is_some() => None,
            _ => self
                .session
                .turns()
                .get(self.turns_shown())
                .map(|turn| turn.choice.result),
        };
        let rollouts = self.rollouts().and_then(Result::ok);
        let row = |(rank, ranked): (usize, &Ranked)| HintRow {
            notation: ranked.choice.notation.clone(),
            effects: narrate::effects(&self.session, position.turn, ranked.choice.trips()),
            worth: match (rollouts, rank) {
                (Some(rollouts), _) => rollouts.get(rank).map(explain::rollout).unwrap_or_default(),
                (None, 0) => explain::value(explain::Unit::of(ranking), ranked.value, 1),
                (None, _) => {
                    let loss = ranking.loss(&ranked.choice);
                    format!("-{} ", explain::points(explain::Unit::of(ranking), loss, 1))
                }
            },
            was_played: Some(ranked.choice.result) == played,
        };
        ranking.moves.iter().enumerate().map(row).collect()
    }
}

//! Decisions to grade on. One whose results are among the lessons is struck out.

use raceboard_ai::{Lessons, Network};
use raceboard_core::{Draw, Position, Spec, Turn};

use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::decisions::Decision;

/// Each is from a game of its own, so that an interval can take them as independent.
const MOST_DECISIONS: u64 = 10_000;
/// A smaller game has one for so many positions.
const POSITIONS_EACH: u64 = 100;

/// A decision whose results have yet to be valued.
struct Question {
    position: Position,
    draw: Draw,
    /// Each with whether the mover has then won, if the game is over.
    results: Vec<(Position, Option<bool>)>,
}

pub(crate) struct Exam {
    questions: Vec<Question>,
    /// The results in which the game goes on, in order.
    pub(crate) positions: Vec<Position>,
}

impl Exam {
    /// From games that a network plays, for rules with so many `positions`.
    pub(crate) fn draw(
        rules: &RuleSet,
        guide: Option<&Network>,
        positions: u64,
    ) -> Result<Self, Error> {
        let (referee, spec) = (rules.referee(), rules.spec());
        let games = positions.div_ceil(POSITIONS_EACH).min(MOST_DECISIONS);
        let (mut questions, mut positions) = (Vec::new(), Vec::new());
        for (position, draw) in rules.engine.decisions(guide, games as usize) {
            let mut results = Vec::new();
            for choice in referee.choices(&position, draw)? {
                if results.iter().any(|&(earlier, _)| earlier == choice.result) {
                    continue;
                }
                let has_won = match referee.turn_of(&choice.result)? {
                    Turn::Won(team) => Some(team == spec.team(position.turn)),
                    Turn::Draws(_) => None,
                };
                positions.extend(has_won.is_none().then_some(choice.result));
                results.push((choice.result, has_won));
            }
            questions.push(Question {
                position,
                draw,
                results,
            });
        }
        Ok(Self {
            questions,
            positions,
        })
    }

    /// Its decisions, given the chance of whoever draws next in each of its positions.
    pub(crate) fn valued(&self, chances: &[f32]) -> Vec<Decision> {
        let mut chances = chances.iter().copied().map(f64::from);
        let decision = |question: &Question| {
            let value = |&(result, has_won): &(Position, Option<bool>)| {
                let win = match has_won {
                    Some(has_won) => f64::from(u8::from(has_won)),
                    None if result.turn == question.position.turn => chances.next()?,
                    None => 1.0 - chances.next()?,
                };
                Some((result, win))
            };
            Decision {
                position: question.position,
                draw: question.draw,
                values: question.results.iter().filter_map(value).collect(),
            }
        };
        self.questions.iter().map(decision).collect()
    }
}

/// Keeps only the decisions that share no result with some lessons. The lessons stay whole, since the positions that
/// come up twice are those most worth learning.
pub(crate) fn strike_out(decisions: &mut Vec<Decision>, spec: &Spec, lessons: &Lessons) {
    let results = decisions.iter().flat_map(|decision| &decision.values);
    let results = Vec::from_iter(results.map(|&(result, _)| result));
    let mut known = lessons.has(spec, &results).into_iter();
    decisions.retain(|decision| {
        let own = known.by_ref().take(decision.values.len());
        own.filter(|&is_known| is_known).count() == 0
    });
}

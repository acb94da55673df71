//! Long jobs as text, for a helper that shares no memory with the presenter, such as another Web Worker.

use raceboard_core::record::{Record, RecordedRules};
use raceboard_core::{Draw, Position};
use raceboard_play::arena::{Rollout, Survey, SurveyStep};
use raceboard_play::coach::{Appraisal, Coach, History, Marks, Puzzle};
use raceboard_play::{Error, Player, Registry, RuleSet, Session, Watch};
use serde::{Deserialize, Serialize};

use crate::bytes::Bytes;
use crate::job::{Found, Task};
use crate::worker::ROLLOUT_GAMES;

#[derive(Serialize, Deserialize)]
pub(crate) struct Errand {
    rules: RecordedRules,
    weights: Option<Bytes>,
    work: Work,
}

#[derive(Serialize, Deserialize)]
enum Work {
    Learn,
    Measure,
    Review(Box<Record>),
    Mark(Box<Record>),
    /// The moves are in notation.
    RollOut(Decision, Vec<String>),
    FindPuzzle(u64),
    Survey(SurveyStep),
}

/// A position in its short form, and the name of its draw.
#[derive(Serialize, Deserialize)]
pub(crate) struct Decision(String, String);

/// What a helper has found.
#[derive(Serialize, Deserialize)]
pub(crate) enum Outcome {
    Weights(Option<Bytes>),
    Minutes(f64),
    Review(Appraisal),
    Marks(Marks),
    Rollouts(Vec<Rollout>),
    Puzzle(Decision),
    Survey(Survey),
}

impl Decision {
    fn of(rules: &RuleSet, position: &Position, draw: Draw) -> Self {
        let spec = rules.spec();
        Self(
            position.to_text(spec),
            spec.chance.outcome(draw).name.clone(),
        )
    }

    fn read(&self, rules: &RuleSet) -> Result<(Position, Draw), Error> {
        let position = Position::from_text(rules.spec(), &self.0)?;
        let draw = rules
            .spec()
            .chance
            .find_due(position.discards, Some(&self.1));
        Ok((position, draw.map_err(Error::Input)?))
    }
}

fn unreadable(error: impl std::fmt::Display) -> Error {
    Error::Failed(format!(
        "the engine and its helper do not understand each other ({error})"
    ))
}

impl Errand {
    /// The learning that must come before any other job.
    pub(crate) fn learning(rules: &RuleSet) -> Self {
        Self {
            rules: rules.recorded(),
            weights: None,
            work: Work::Learn,
        }
    }

    /// The errand for a task, unless it is one search.
    pub(crate) fn of(rules: &RuleSet, task: &Task) -> Option<Self> {
        let work = match task {
            Task::Think { .. } | Task::Rank(..) | Task::Chances(..) | Task::Tree(..) => {
                return None;
            }
            Task::Measure => Work::Measure,
            Task::Survey(step) => Work::Survey(*step),
            Task::Review(session) => Work::Review(session.record().into()),
            Task::Mark(session) => Work::Mark(session.record().into()),
            Task::RollOut(position, draw, moves) => Work::RollOut(
                Decision::of(rules, position, *draw),
                moves.iter().map(|choice| choice.notation.clone()).collect(),
            ),
            Task::FindPuzzle(seed) => Work::FindPuzzle(*seed),
        };
        Some(Self {
            rules: rules.recorded(),
            // What keeps them from being read will stop the helper too, which then says so.
            weights: rules.export_weights().ok().flatten().map(Bytes),
            work,
        })
    }

    fn run(self, registry: &Registry, watch: &Watch) -> Result<Outcome, Error> {
        let rules = registry.restore(&self.rules)?;
        if let Some(Bytes(weights)) = &self.weights {
            rules.import_weights(weights)?;
        }
        let coach = || Coach::new(&rules, 1, watch);
        let session = |record: &Record| Session::restore_with(rules.clone(), record);
        Ok(match self.work {
            Work::Learn => {
                rules.prepare(&Player::COMPUTER, 1, watch)?;
                Outcome::Weights(rules.export_weights()?.map(Bytes))
            }
            Work::Measure => Outcome::Minutes(rules.find_minutes(watch)?),
            Work::Survey(step) => Outcome::Survey(step.run(&rules, watch)?),
            Work::Review(record) => {
                Outcome::Review(coach()?.review(&session(&record)?, 1, watch)?.into())
            }
            Work::Mark(record) => Outcome::Marks(coach()?.mark(&session(&record)?, watch)?),
            Work::RollOut(decision, moves) => {
                let (position, draw) = decision.read(&rules)?;
                let moves = moves
                    .iter()
                    .map(|notation| rules.choice(&position, draw, notation));
                let moves = moves.collect::<Result<Vec<_>, _>>()?;
                let team = rules.spec().team(position.turn);
                Outcome::Rollouts(coach()?.roll_out((team, &moves), ROLLOUT_GAMES, 0, 1, watch)?)
            }
            Work::FindPuzzle(seed) => {
                let Puzzle { position, draw, .. } = coach()?.find_puzzle(seed, watch)?;
                Outcome::Puzzle(Decision::of(&rules, &position, draw))
            }
        })
    }
}

/// Does an errand that a [`Dispatcher`](crate::Dispatcher) has sent, and gives the text to send back.
pub fn run_errand(registry: &Registry, errand: &str, watch: &Watch) -> String {
    let errand = serde_json::from_str::<Errand>(errand).map_err(unreadable);
    let outcome = errand.and_then(|errand| errand.run(registry, watch));
    serde_json::json!(outcome.map_err(|error| error.to_string())).to_string()
}

impl Outcome {
    pub(crate) fn read(text: &str) -> Result<Self, Error> {
        let outcome: Result<Self, String> = serde_json::from_str(text).map_err(unreadable)?;
        outcome.map_err(Error::Failed)
    }

    /// The result of the task that it was sent for.
    pub(crate) fn found(self, rules: &RuleSet, task: &Task) -> Found {
        match (self, task) {
            (Self::Minutes(minutes), Task::Measure) => {
                rules.note_minutes(minutes);
                Found::Measured
            }
            (Self::Review(appraisal), Task::Review(session)) => {
                Found::Review(appraisal.review(session))
            }
            (Self::Marks(marks), Task::Mark(session)) => {
                Found::Marked(History::keep_marks(rules.home(), session, marks))
            }
            (Self::Survey(survey), Task::Survey(_)) => Found::Survey(Ok(survey).into()),
            (Self::Rollouts(rollouts), Task::RollOut(..)) => Found::Rollouts(Ok(rollouts)),
            (Self::Puzzle(decision), Task::FindPuzzle(_)) => {
                let puzzle = |(position, draw)| Puzzle {
                    rules: rules.clone(),
                    position,
                    draw,
                    origin: None,
                };
                Found::Puzzle(decision.read(rules).map(puzzle).into())
            }
            _ => task.failure(unreadable("it has done other work")),
        }
    }
}

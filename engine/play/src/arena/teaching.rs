//! Training from the exact values of a solved game, and an exam on decisions that it has not learned.

use std::path::{Path, PathBuf};

use raceboard_ai::{Lessons, Network, Schedule, Table, Watch};
use raceboard_core::{Observation, Position, RandomStream};

use super::grade::loss;
use crate::error::Error;
use crate::parallel::on_pool;
use crate::rules::RuleSet;
use crate::rules::decisions::{Decision, read_any, read_decisions};
use crate::rules::engine::{Detail, Strategy};
use crate::rules::solving::exam::{Exam, strike_out};
use crate::rules::solving::sample::decisions_beside;

/// Fewer decisions than this cannot say which weights are better.
const LEAST_DECISIONS: usize = 500;

/// The winning chance that new weights lose in a decision, one move deep.
#[derive(Clone, Copy, Debug)]
pub struct ExamResult {
    /// How many decisions there were.
    pub decisions: usize,
    /// The average loss.
    pub loss: f64,
    /// The same for what they were tried against.
    pub loss_before: f64,
}

impl ExamResult {
    pub(super) fn is_telling(&self) -> bool {
        self.decisions >= LEAST_DECISIONS
    }
}

enum Source {
    Table(Box<Table>, PathBuf),
    Sample(Lessons),
}

impl RuleSet {
    /// Whether [`train`](Self::train) learns from a sample. Weights soon fit its few positions at the cost of all the
    /// others, and only an exam or a trial shows that. Both need choices.
    pub fn learns_from_samples(&self) -> bool {
        self.has_decisions()
    }
}

/// What a solve has left to learn from.
pub(super) struct Truth<'a> {
    rules: &'a RuleSet,
    source: Source,
    exam: Vec<Decision>,
    /// The positions that must not be learned.
    held_out: Vec<Position>,
}

impl<'a> Truth<'a> {
    /// The table of these rules, or else their sample, if there is either. An exam for a table is from the play of `guide`.
    pub(super) fn of(
        rules: &'a RuleSet,
        guide: Option<&Network>,
        hold_out: Option<&Path>,
        watch: &Watch,
    ) -> Result<Option<Self>, Error> {
        let (source, exam) = if let Some((table, path)) = rules.open_table()? {
            let exam = Exam::draw(rules, guide, table.solved().positions)?;
            let positions = &mut exam.positions.iter().copied();
            let chances = rules.chances_in((&table, &path), positions, watch)?;
            (Source::Table(table.into(), path), exam.valued(&chances))
        } else if rules.learns_from_samples()
            && let Some((lessons, _, path)) = rules.stored_sample()?
        {
            // In a tiny game the lessons leave no decision over, and the user may have moved the file.
            let decisions = decisions_beside(&path);
            let exam = match rules.home.store().is_file(&decisions) {
                true => read_any(rules, &decisions)?,
                false => Vec::new(),
            };
            (Source::Sample(lessons), exam)
        } else if hold_out.is_some() {
            let problem = "is not solved, so it learns from no exact values that could be held out";
            return Err(Error::Input(format!("{} {problem}", rules.id())));
        } else {
            return Ok(None);
        };
        let others = hold_out
            .map(|path| read_decisions(rules, path))
            .transpose()?;
        let mut held_out = Vec::new();
        for decision in others.iter().flatten() {
            let choices = rules.referee().choices(&decision.position, decision.draw)?;
            held_out.extend(choices.iter().map(|choice| choice.result));
        }
        Ok(Some(Self {
            rules,
            source,
            exam,
            held_out,
        }))
    }

    fn lessons(
        &mut self,
        guide: &Network,
        (count, seed): (usize, u64),
        watch: &Watch,
    ) -> Result<Lessons, Error> {
        let (rules, spec) = (self.rules, self.rules.spec());
        let (table, path) = match &self.source {
            Source::Sample(lessons) => return Ok(lessons.without(spec, &self.held_out)),
            Source::Table(table, path) => (&**table, &**path),
        };
        let drawn = rules.engine.lessons(Some(guide), count, seed, watch);
        let mut lessons = drawn.without(spec, &self.held_out);
        let chances = rules.chances_in((table, path), &mut lessons.positions(spec), watch)?;
        lessons.set_chances(&chances);
        strike_out(&mut self.exam, spec, &lessons);
        Ok(lessons)
    }

    /// Fits a network to it, by a schedule and a seed. If cancelled, it returns what it has.
    pub(super) fn teach(
        &mut self,
        start: Option<Network>,
        how: (Schedule, u64),
        threads: usize,
        watch: &Watch,
    ) -> Result<Network, Error> {
        let engine = &self.rules.engine;
        on_pool(threads, || {
            let mut failure = None;
            let teacher = &mut |guide: &Network, count, seed| {
                let lessons = self.lessons(guide, (count, seed), watch);
                lessons.map_err(|error| failure = Some(error)).ok()
            };
            let network = engine.teach(start, how, teacher, watch);
            match failure {
                None | Some(Error::Cancelled) => network.ok_or(Error::Cancelled),
                Some(error) => Err(error),
            }
        })?
    }

    /// Grades a player with new weights, and the one that it would replace.
    pub(super) fn examine(&self, players: [Strategy; 2]) -> Result<ExamResult, Error> {
        let mean_loss = |strategy| {
            let mut agent = self.rules.engine.agent(strategy);
            let (mut sum, watch) = (0.0, Watch::default());
            for (number, decision) in (0..).zip(&self.exam) {
                let (seen, random) = (
                    Observation::of_mover(&decision.position),
                    RandomStream::new(number),
                );
                let ranking =
                    agent.think(&seen, decision.draw, random, Detail::default(), &watch)?;
                let result = &ranking.moves[0].choice.result;
                sum += loss(decision.values.iter().copied(), result).unwrap_or(0.0);
            }
            Ok::<_, Error>(sum / self.exam.len().max(1) as f64)
        };
        let [new, old] = players.map(mean_loss);
        Ok(ExamResult {
            decisions: self.exam.len(),
            loss: new?,
            loss_before: old?,
        })
    }
}

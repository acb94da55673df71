//! Jobs where there are no threads: the short ones are done between messages, and the long ones go to helpers.

use std::collections::BTreeMap;

use raceboard_play::Error;

use crate::bytes::Bytes;
use crate::errand::{Errand, Outcome};
use crate::job::{Answer, Found, Task};
use crate::worker::{Job, Length};

/// Progress is passed on in so many steps.
const STEPS: f64 = 1000.0;

/// The jobs of one page.
#[derive(Debug, Default)]
pub struct Dispatcher {
    waiting: Vec<Job>,
    /// Those that a helper is working for, by the number of its errand.
    away: BTreeMap<u32, (Job, Length)>,
    sent: u32,
}

/// What has been done about a job.
#[derive(Debug)]
pub enum Step {
    /// All of it.
    Done(Box<Answer>),
    /// Nothing yet: a helper must be given this errand, which has this number.
    Send(u32, String),
}

fn answer(job: Job, found: Found) -> Answer {
    Answer {
        watch: job.watch,
        found,
    }
}

impl Dispatcher {
    /// Takes on more jobs.
    pub fn add(&mut self, jobs: Vec<Job>) {
        self.waiting.extend(jobs);
    }

    /// Deals with the next job, unless all that are left wait for helpers.
    pub fn step(&mut self) -> Option<Step> {
        self.waiting.retain(|job| !job.is_cancelled());
        let is_learning = self
            .away
            .values()
            .any(|(_, length)| *length == Length::Learning);
        let can_begin = |job: &Job| !is_learning || job.length() != Length::Learning;
        let job = self
            .waiting
            .remove(self.waiting.iter().position(can_begin)?);
        let length = job.length();
        let errand = match (length, &job.task) {
            (Length::Learning, _) => Some(Errand::learning(&job.worker.rules)),
            (_, Task::Mark(session)) if !job.worker.wants_marks(session).unwrap_or(false) => None,
            (_, task) => Errand::of(&job.worker.rules, task),
        };
        let Some(errand) = errand else {
            return Some(Step::Done(job.run(1).into()));
        };
        self.sent = self.sent.wrapping_add(1);
        self.away.insert(self.sent, (job, length));
        Some(Step::Send(self.sent, serde_json::json!(errand).to_string()))
    }

    /// The errands that are no longer wanted, whose helpers should be stopped.
    pub fn take_cancelled(&mut self) -> Vec<u32> {
        let cancelled = self.away.extract_if(.., |_, (job, _)| job.is_cancelled());
        cancelled.map(|(number, _)| number).collect()
    }

    /// Notes what a helper is doing, and the share of it that is done.
    pub fn report(&self, number: u32, task: &str, share: f64) {
        if let Some((job, _)) = self.away.get(&number) {
            job.watch.begin(task, STEPS as u64);
            job.watch.advance((share * STEPS) as u64);
        }
    }

    /// Takes in what a helper has sent back, or nothing if it has failed. After learning, the job itself is still to be done.
    pub fn receive(&mut self, number: u32, outcome: Option<&str>) -> Option<Answer> {
        let (job, _) = self.away.remove(&number)?;
        let outcome =
            outcome.ok_or_else(|| Error::Failed("the engine's helper has stopped".to_owned()));
        let rules = &job.worker.rules;
        let found = match outcome.and_then(Outcome::read) {
            Ok(Outcome::Weights(Some(Bytes(weights)))) => match rules.import_weights(&weights) {
                Ok(()) => {
                    job.watch.begin("", 0);
                    self.waiting.insert(0, job);
                    return None;
                }
                Err(error) => job.task.failure(error),
            },
            Ok(outcome) => outcome.found(rules, &job.task),
            Err(error) => job.task.failure(error),
        };
        Some(answer(job, found))
    }
}

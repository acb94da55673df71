//! Finding out how long a game takes, while its rules are in view.

use raceboard_play::{RuleSet, Watch};

use crate::job::Task;
use crate::worker::{Job, Worker};

/// The rules that are being measured, with the watch that cancels that.
#[derive(Debug, Default)]
pub(super) struct Stopwatch(Option<(RuleSet, Watch)>);

impl Stopwatch {
    /// The job that makes [`RuleSet::minutes`] known for the rules in view, if that is yet to be begun. That of any
    /// others is cancelled.
    pub(super) fn follow(&mut self, in_view: Option<&RuleSet>) -> Option<Job> {
        let unknown = in_view.filter(|rules| rules.minutes().is_none());
        let measured = self.0.as_ref().map(|(rules, _)| rules.options());
        if unknown.map(RuleSet::options) == measured {
            return None;
        }
        *self = Self(unknown.map(|rules| (rules.clone(), Watch::default())));
        let (rules, watch) = self.0.as_ref()?;
        Some(Job {
            worker: Worker::new(rules.clone()),
            task: Task::Measure,
            watch: watch.clone(),
        })
    }
}

impl Drop for Stopwatch {
    fn drop(&mut self) {
        self.0.iter().for_each(|(_, watch)| watch.cancel());
    }
}

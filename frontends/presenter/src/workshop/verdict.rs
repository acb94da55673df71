//! Finding out whether a game is a good one, a step at a time: roughly, then well, and then with changes that may help.

use raceboard_play::arena::{Survey, SurveyStep};
use raceboard_play::coach::Coach;
use raceboard_play::{Error, Registry, RuleSet};

use super::remedies::{Ailment, Remedy};
use super::{Words, draft};
use crate::job::{Pending, Task};
use crate::worker::{Job, Worker};

/// A survey is sharp once each share is known so closely, or has taken so many steps.
const SHARP: f64 = 0.02;
const MOST_STEPS: u32 = 100;
/// The same for a change that is being tried.
const SHARP_FOR_A_TRIAL: f64 = 0.025;
const MOST_STEPS_FOR_A_TRIAL: u32 = 10;

/// Some rules, and what the players who have learned them have shown so far.
#[derive(Debug)]
struct Probe {
    rules: RuleSet,
    survey: Option<Survey>,
    steps: u32,
}

/// A change that is being tried.
#[derive(Debug)]
struct Trial {
    ailment: Ailment,
    remedy: Remedy,
    probe: Probe,
}

/// What is being worked out.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Work {
    Rough,
    Survey,
    /// The change with this number.
    Trial(usize),
}

#[derive(Debug)]
pub(super) struct Verdict {
    probe: Probe,
    rough: Option<Survey>,
    /// They are chosen once the survey is sharp.
    trials: Option<Vec<Trial>>,
    is_running: bool,
    pending: Option<(Work, Pending<()>)>,
    pub(super) failure: Option<Error>,
}

impl Probe {
    fn new(rules: RuleSet) -> Self {
        Self {
            rules,
            survey: None,
            steps: 0,
        }
    }

    fn is_sharp(&self, margin: f64, most_steps: u32) -> bool {
        self.survey.as_ref().is_some_and(|survey| {
            let is_narrow = survey
                .shares()
                .iter()
                .all(|share| share.high - share.low <= 2.0 * margin);
            is_narrow || self.steps >= most_steps || survey.unfinished > survey.finished()
        })
    }

    fn next_step(&self) -> (&RuleSet, SurveyStep) {
        (
            &self.rules,
            SurveyStep::After(self.survey.as_ref().map_or(0, |survey| survey.games)),
        )
    }

    fn take(&mut self, found: Survey) {
        self.steps += 1;
        match &mut self.survey {
            Some(survey) => survey.absorb(&found),
            none => *none = Some(found),
        }
    }
}

impl Trial {
    fn is_done(&self) -> bool {
        self.probe
            .is_sharp(SHARP_FOR_A_TRIAL, MOST_STEPS_FOR_A_TRIAL)
    }
}

impl Verdict {
    pub(super) fn new(rules: RuleSet) -> Self {
        Self {
            probe: Probe::new(rules),
            rough: None,
            trials: None,
            is_running: false,
            pending: None,
            failure: None,
        }
    }

    pub(super) fn rules(&self) -> &RuleSet {
        &self.probe.rules
    }

    /// Whether it holds for some rules, place for place.
    pub(super) fn is_of(&self, rules: &RuleSet) -> bool {
        // Weights fit any opening, but a verdict does not.
        self.rules().plays_as(rules)
            && self.rules().referee().opening() == rules.referee().opening()
    }

    /// What players who have learned the rules have shown.
    pub(super) fn survey(&self) -> Option<&Survey> {
        self.probe.survey.as_ref()
    }

    /// What players who only race have shown.
    pub(super) fn rough(&self) -> Option<&Survey> {
        self.rough.as_ref()
    }

    pub(super) fn has_figures(&self) -> bool {
        self.survey().is_some()
    }

    pub(super) fn is_sharp(&self) -> bool {
        self.probe.is_sharp(SHARP, MOST_STEPS)
    }

    pub(super) fn is_running(&self) -> bool {
        self.is_running
    }

    pub(super) fn resume(&mut self) {
        (self.is_running, self.failure) = (true, None);
    }

    pub(super) fn stop(&mut self) {
        (self.is_running, self.pending) = (false, None);
    }

    /// What is left to work out, as far as that is known.
    pub(super) fn work(&self) -> Option<Work> {
        match &self.trials {
            _ if self.rough.is_none() && !self.has_figures() && Coach::must_learn(self.rules()) => {
                Some(Work::Rough)
            }
            None => Some(Work::Survey),
            Some(trials) => trials
                .iter()
                .position(|trial| !trial.is_done())
                .map(Work::Trial),
        }
    }

    /// How far the learning has come, while that goes on.
    pub(super) fn learning(&self) -> Option<f64> {
        self.pending.as_ref()?.1.progress().map(|(_, share)| share)
    }

    /// The next step, unless one is under way. The changes to try are made to the `words`.
    pub(super) fn take_job(&mut self, registry: &Registry, words: &Words) -> Option<Job> {
        if !self.is_running || self.pending.is_some() {
            return None;
        }
        if self.is_sharp() && self.trials.is_none() {
            self.trials = Some(self.trials_of(registry, words));
        }
        self.is_running = self.work().is_some();
        let work = self.work()?;
        let (rules, step) = match work {
            Work::Rough => (self.rules(), SurveyStep::Rough),
            Work::Survey => self.probe.next_step(),
            Work::Trial(index) => self.trials.as_ref()?[index].probe.next_step(),
        };
        let (worker, mut tasks) = (Worker::new(rules.clone()), Vec::new());
        self.pending = Some((work, Pending::start(Task::Survey(step), &mut tasks)));
        tasks.pop().map(|(task, watch)| Job {
            worker,
            task,
            watch,
        })
    }

    fn trials_of(&self, registry: &Registry, words: &Words) -> Vec<Trial> {
        let mut trials = Vec::new();
        for (survey, ailment) in self.survey().into_iter().flat_map(|it| {
            Ailment::all(it)
                .into_iter()
                .map(move |ailment| (it, ailment))
        }) {
            for remedy in ailment.remedies(self.rules(), words, survey) {
                let mut changed = words.clone();
                remedy.apply(&mut changed);
                let rules = draft::load(registry, &changed).ok();
                let is_other = |rules: &RuleSet| !self.is_of(rules);
                trials.extend(rules.filter(is_other).map(|rules| Trial {
                    ailment,
                    remedy,
                    probe: Probe::new(rules),
                }));
            }
        }
        trials
    }

    pub(super) fn finish(&mut self, found: Result<Survey, Error>) {
        let Some((work, _)) = self.pending.take() else {
            return;
        };
        match (found, work, &mut self.trials) {
            (Ok(survey), Work::Rough, _) => self.rough = Some(survey),
            (Ok(survey), Work::Trial(index), Some(trials)) => trials[index].probe.take(survey),
            (Ok(survey), ..) => self.probe.take(survey),
            (Err(error), ..) => (self.is_running, self.failure) = (false, Some(error)),
        }
    }

    /// How many changes there are to try.
    pub(super) fn tries(&self) -> usize {
        self.trials.as_ref().map_or(0, Vec::len)
    }

    pub(super) fn remedy(&self, index: usize) -> Option<&Remedy> {
        Some(&self.trials.as_ref()?.get(index)?.remedy)
    }

    /// The changes that have measurably helped, the best first: each with its number, what it helps against, and its survey.
    pub(super) fn helpful(&self) -> Vec<(usize, Ailment, &Survey)> {
        let trials = self.trials.iter().flatten().enumerate();
        let done = trials.filter(|(_, trial)| trial.is_done());
        let found = done.filter_map(|(index, trial)| {
            Some((index, trial.ailment, trial.probe.survey.as_ref()?))
        });
        let helps = |&(_, ailment, after): &(usize, Ailment, &Survey)| {
            self.survey()
                .is_some_and(|before| ailment.is_eased(before, after, self.tries()))
        };
        let mut helpful = Vec::from_iter(found.filter(helps));
        helpful.sort_by(|one, other| one.1.severity(one.2).total_cmp(&other.1.severity(other.2)));
        helpful
    }
}

//! Each team's winning chance, kept up to date as the game moves.

use raceboard_core::Situation;
use raceboard_play::{Error, Values};

use crate::job::{Pending, Task, Tasks};

#[derive(Debug, Default)]
pub(crate) struct Chances {
    /// The last that were found, which stay in view while the next are sought.
    pub(crate) shown: Option<Values>,
    asked: Option<(Situation, Pending<Values>)>,
}

impl Chances {
    /// Seeks those of a situation, unless they are known.
    pub(crate) fn follow(&mut self, situation: Situation, jobs: &mut Tasks) {
        if let Some((asked, pending)) = &self.asked {
            self.shown = pending.value().copied().or(self.shown);
            // A job is left to finish, since it may be learning the rules.
            if *asked == situation || pending.is_running() {
                return;
            }
        }
        let task = Task::Chances(situation.0, situation.1);
        self.asked = Some((situation, Pending::start(task, jobs)));
    }

    pub(crate) fn finish(&mut self, found: Result<Values, Error>) {
        if let Some((_, pending)) = &mut self.asked {
            pending.finish(found);
        }
    }

    /// The latest, or why they could not be found, once their job has ended.
    pub(crate) fn outcome(&self) -> Option<Result<&Values, &Error>> {
        self.asked.as_ref()?.1.outcome()
    }
}

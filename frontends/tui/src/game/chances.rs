//! The winning chances behind the bar, kept up to date as the game moves.

use raceboard_core::{Draw, Position};
use raceboard_play::Values;
use raceboard_play::coach::Coach;

use super::GameScreen;
use crate::context::Context;
use crate::task::Task;

/// A position, and the draw that lies on the table.
type Moment = (Position, Option<Draw>);

#[derive(Default)]
pub(super) struct Chances {
    /// The last that were found, which stay on screen while the next are sought.
    pub(super) known: Option<Values>,
    asked: Option<(Moment, Task<Values>)>,
}

impl GameScreen {
    pub(super) fn follow_chances(&mut self, context: &mut Context) {
        if !context.settings.chances {
            self.chances = Chances::default();
            return;
        }
        // A draw counts only once it lies on the table.
        let position = self
            .session
            .position_after(self.replay.unwrap_or(self.session.turns().len()));
        let moment = (
            position,
            self.session.draw().filter(|_| self.is_prompting(context)),
        );
        if let Some((asked, task)) = &self.chances.asked {
            self.chances.known = task.value().copied().or(self.chances.known);
            // A task is left to finish, since it may be learning the rules.
            if *asked == moment || task.is_running() {
                return;
            }
        }
        let (rules, threads) = (self.session.rules().clone(), context.threads);
        let task = Task::start(context, move |watch| {
            Coach::new(&rules, threads, watch)?.chances(&moment.0, moment.1, watch)
        });
        self.chances.asked = Some((moment, task));
    }
}

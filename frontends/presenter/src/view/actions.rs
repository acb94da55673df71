//! The commands that work at each moment, for a frontend to give keys or buttons to.

use schemars::JsonSchema;
use serde::Serialize;

use crate::context::{Context, Pace};
use crate::input::Input;

/// Something that can be done now.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Action {
    /// What it does, in a few words.
    pub label: &'static str,
    /// The input that does it.
    pub input: Input,
    /// Whether it is among the few that are worth showing all the time.
    pub is_main: bool,
}

#[derive(Default)]
pub(crate) struct Actions(pub(crate) Vec<Action>);

impl Actions {
    pub(crate) fn main(&mut self, label: &'static str, input: Input) {
        self.0.push(Action {
            label,
            input,
            is_main: true,
        });
    }

    pub(crate) fn other(&mut self, label: &'static str, input: Input) {
        self.0.push(Action {
            label,
            input,
            is_main: false,
        });
    }

    /// Adds those of a game that goes on by itself.
    pub(crate) fn while_watching(&mut self, context: &Context) {
        if context.pace == Pace::Paused {
            self.main("go on", Input::Pause);
            self.main("one move", Input::Step);
        } else {
            self.main("pause", Input::Pause);
        }
        self.in_game(context);
    }

    /// Adds those that work throughout a game.
    pub(crate) fn in_game(&mut self, context: &Context) {
        if !context.has_game() {
            return;
        }
        self.main(context.guest().map_or("undo", |_| "take back"), Input::Undo);
        self.other("redo", Input::Redo);
        if context.session.has_manual_draws() {
            self.main("correct the last", Input::Retract);
        }
        self.other("tree", Input::Tree);
        self.other("edit the position", Input::Editor);
        if context.session.has_humans() {
            self.other("resign", Input::Resign);
        }
    }
}

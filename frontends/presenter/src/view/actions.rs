//! The commands that work at each moment, for a frontend to give keys or buttons to.

use schemars::JsonSchema;
use serde::Serialize;

use crate::game::{Drill, Mode, Pace, Presenter};
use crate::input::{EditInput, Input, TreeInput};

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
struct Actions(Vec<Action>);

impl Actions {
    fn main(&mut self, label: &'static str, input: Input) {
        self.0.push(Action {
            label,
            input,
            is_main: true,
        });
    }

    fn other(&mut self, label: &'static str, input: Input) {
        self.0.push(Action {
            label,
            input,
            is_main: false,
        });
    }
}

impl Presenter {
    /// What can be done now, besides picking from a list or on the board. The likeliest comes first.
    pub fn actions(&self) -> Vec<Action> {
        let mut can = Actions::default();
        match self.mode() {
            Mode::Resigning => {
                can.main("resign", Input::Confirm);
                can.main("play on", Input::Back);
            }
            Mode::Consenting => {
                can.main("allow it", Input::Confirm);
                can.main("refuse", Input::Back);
            }
            Mode::Tree => tree_actions(&mut can),
            Mode::Review => {
                can.main("show it", Input::Confirm);
                can.main("try it again", Input::Retry);
                can.main("back", Input::Back);
            }
            Mode::Judged => self.verdict_actions(&mut can),
            Mode::Editing => self.editor_actions(&mut can),
            Mode::Examining if self.moment.editor.is_some() => {
                can.main("roll out", Input::RollOut);
                can.main("play", Input::PlayFrom);
                can.main("back", Input::Back);
            }
            Mode::Examining => {
                can.main("try again", Input::Retry);
                can.main("play on", Input::PlayFrom);
                can.main("earlier", Input::Earlier);
                can.main("later", Input::Later);
                can.main("back", Input::Back);
                can.other("take back the last choice", Input::Undo);
                can.other("roll out", Input::RollOut);
                can.other("tree", Input::Tree);
                can.other("edit the position", Input::Editor);
            }
            Mode::Over => self.ending_actions(&mut can),
            _ if self.is_practice() => {}
            mode => self.game_actions(mode, &mut can),
        }
        can.other("turn the board", Input::Flip);
        can.0
            .retain(|action| self.room_forbids(&action.input).is_none());
        can.0
    }

    fn verdict_actions(&self, can: &mut Actions) {
        if let Some(Drill::Retry) = self.drill {
            can.main("play on with it", Input::Confirm);
            can.main("try another", Input::Back);
        } else {
            can.main("next puzzle", Input::Confirm);
        }
        can.other("roll out", Input::RollOut);
        can.other("tree", Input::Tree);
    }

    fn editor_actions(&self, can: &mut Actions) {
        let is_deck = self.session.spec().chance.is_deck();
        can.main("turn", Input::Edit(EditInput::NextTurn));
        can.main(
            if is_deck { "card" } else { "throw" },
            Input::Edit(EditInput::NextDraw),
        );
        can.main("analyse", Input::Hints);
        can.main("play", Input::PlayFrom);
        can.other("roll out", Input::RollOut);
        can.other("the opening position", Input::Edit(EditInput::Reset));
        if self.has_game() {
            can.main("back", Input::Back);
        }
    }

    fn ending_actions(&self, can: &mut Actions) {
        can.main("review", Input::Review);
        can.main("rematch", Input::Rematch);
        if self.session.can_play_on() {
            can.main("play for next place", Input::PlayOn);
        }
        if self.moment.replay.is_some() {
            can.main("moves", Input::Hints);
            can.main("play on", Input::PlayFrom);
        }
        can.other("replay", Input::Replay(0));
        can.other("take back the last choice", Input::Undo);
        can.other("tree", Input::Tree);
        can.other("edit the position", Input::Editor);
    }

    fn game_actions(&self, mode: Mode, can: &mut Actions) {
        if self.moment.is_down_to_luck && self.is_prompting() {
            can.main("run to the end", Input::RunOut);
        }
        match mode {
            Mode::Choosing | Mode::Advising if self.hints_are_open() => {
                can.main("roll out", Input::RollOut)
            }
            Mode::Choosing | Mode::Advising => can.main("hint", Input::Hints),
            Mode::Animating | Mode::Watching if self.pace == Pace::Paused => {
                can.main("go on", Input::Pause);
                can.main("one move", Input::Step);
            }
            Mode::Animating | Mode::Watching => can.main("pause", Input::Pause),
            _ => {}
        }
        can.main(
            if self.guest.is_some() {
                "take back"
            } else {
                "undo"
            },
            Input::Undo,
        );
        can.other("redo", Input::Redo);
        if self.session.has_manual_draws() {
            can.main("correct the last", Input::Retract);
        }
        can.other("tree", Input::Tree);
        can.other("edit the position", Input::Editor);
        if self.session.has_humans() {
            can.other("resign", Input::Resign);
        }
    }

    fn hints_are_open(&self) -> bool {
        matches!(self.moment.advice, Some(crate::game::Advice::Hints(_)))
    }
}

fn tree_actions(can: &mut Actions) {
    can.main("deeper", Input::Walk(TreeInput::Deepen(1)));
    can.main("less deep", Input::Walk(TreeInput::Deepen(-1)));
    can.main("cache", Input::Walk(TreeInput::SwitchCache));
    can.main("pruning", Input::Walk(TreeInput::SwitchPruning));
    can.main("earlier", Input::Walk(TreeInput::Earlier));
    can.main("later", Input::Walk(TreeInput::Later));
    can.main("back", Input::Back);
}

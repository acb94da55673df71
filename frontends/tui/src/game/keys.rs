//! Which key does each of the presenter's actions, and how the keys are listed.

use raceboard_presenter::view::Prompt;
use raceboard_presenter::{EditInput, Input, Mode, TreeInput};

use super::GameScreen;
use crate::canvas::{Hint, hint};
use crate::commands::Shortcut;

/// The key of an action. Two that are never offered together may share one.
fn key_of(input: &Input) -> Option<&'static str> {
    Some(match input {
        Input::Confirm => "Enter",
        Input::Back => "Esc",
        Input::Hints => "h",
        Input::RollOut => "l",
        Input::Undo => "u",
        Input::Redo => "y",
        Input::Retract | Input::Walk(TreeInput::SwitchPruning) => "x",
        Input::Pause | Input::PlayFrom => "p",
        Input::Step => ".",
        Input::RunOut => ">",
        Input::Resign => "!",
        Input::Flip => "f",
        Input::Tree | Input::Edit(EditInput::NextTurn) => "t",
        Input::Editor => "=",
        Input::Edit(EditInput::NextDraw) => "n",
        Input::Edit(EditInput::Reset) => "z",
        Input::Review => "e",
        Input::Rematch | Input::Retry => "a",
        Input::PlayOn => "n",
        Input::Replay(_) => "b",
        Input::Earlier | Input::Walk(TreeInput::Earlier) => "[",
        Input::Later | Input::Walk(TreeInput::Later) => "]",
        Input::Walk(TreeInput::Deepen(1)) => "+",
        Input::Walk(TreeInput::Deepen(_)) => "-",
        Input::Walk(TreeInput::SwitchCache) => "c",
        _ => return None,
    })
}

fn letter_of(input: &Input) -> Option<char> {
    key_of(input)?.parse().ok()
}

impl GameScreen {
    /// The action that a letter stands for now.
    pub(super) fn action_for(&self, letter: char) -> Option<Input> {
        let mut inputs = self
            .presenter
            .actions()
            .into_iter()
            .map(|action| action.input);
        inputs.find(|input| letter_of(input) == Some(letter))
    }

    /// The letter keys that work now.
    pub(crate) fn commands(&self) -> Vec<Shortcut> {
        let actions = self.presenter.actions().into_iter();
        let own = actions.filter_map(|action| Some((letter_of(&action.input)?, action.label)));
        let always = [
            ('v', "the odds, the discards or the draws"),
            ('w', "this position as text"),
            ('r', "the rules"),
            ('o', "options"),
            ('?', "help"),
            ('m', "back to the launcher"),
            ('q', "quit"),
        ];
        let room = self
            .line
            .as_ref()
            .map(|_| ('@', "the room, its link and its people"));
        own.chain(room).chain(always).collect()
    }

    /// The bar of keys, the likeliest first.
    pub(super) fn hints(&self, prompt: &Prompt) -> Vec<Hint> {
        let mode = self.presenter.mode();
        let mut hints = match *prompt {
            _ if self.typed.is_some() => return vec![hint("Enter", "done"), hint("Esc", "cancel")],
            Prompt::Over { .. } => vec![hint("Left/Right", "step")],
            Prompt::Draw { .. } => vec![hint("0-9", "type it")],
            Prompt::Curtain(_) => vec![hint("Enter", "show the hand")],
            Prompt::Reveal(_) => vec![hint("Enter", "do it")],
            Prompt::Tutor(_) => vec![hint("Enter", "play it anyway"), hint("Esc", "choose again")],
            Prompt::Hints(_) if mode == Mode::Advising => {
                vec![
                    hint("1-9/arrows", "pick"),
                    hint("Enter", "play"),
                    hint("Esc", "back"),
                ]
            }
            Prompt::Instruction { .. } if mode == Mode::Editing => {
                vec![hint("arrows/Enter", "pawn")]
            }
            Prompt::Instruction { .. } => vec![hint("0-9", "type a square"), hint("s", "skip")],
            Prompt::Move {
                ref offers,
                is_ready,
                can_go_back,
                ..
            } => {
                let mut hints =
                    Vec::from_iter((offers.len() > 1).then_some(hint("letter/arrows", "pick")));
                hints.push(hint("Enter", if is_ready { "play" } else { "go on" }));
                hints.extend(can_go_back.then_some(hint("Esc", "back")));
                hints
            }
            Prompt::Watching {
                is_paused: false, ..
            } => vec![hint("Enter", "hurry")],
            Prompt::Watching { .. } | Prompt::Hints(_) | Prompt::Confirm(_) => Vec::new(),
        };
        let listed = |is_main: bool| {
            let actions = self.presenter.actions().into_iter();
            let wanted = actions.filter(move |action| action.is_main == is_main);
            wanted.filter_map(|action| Some(hint(key_of(&action.input)?, action.label)))
        };
        hints.extend(listed(true));
        hints.extend(self.line.as_ref().map(|_| hint("@", "room")));
        hints.extend([hint("r", "rules"), hint("o", "options"), hint("m", "menu")]);
        let is_short = |(_, label, _): &Hint| label.len() < 9;
        hints.extend(listed(false).filter(is_short));
        hints.extend([hint("?", "help"), hint("q", "quit")]);
        hints
    }
}

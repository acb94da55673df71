//! The verdict on a move that was tried in a puzzle, or tried again.

use raceboard_core::{Choice, Draw, Position};

use super::analysis::Analysis;
use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::input::Input;
use crate::job::Tasks;
use crate::view::{Actions, Hints, Mode, Prompt, Scene, Status};

#[derive(Debug)]
pub(crate) struct Judged {
    tried: Choice,
    analysis: Analysis,
    is_scored: bool,
}

impl Judged {
    pub(crate) fn new(tried: Choice, position: Position, draw: Draw, jobs: &mut Tasks) -> Self {
        Self {
            tried,
            analysis: Analysis::start(position, draw, jobs),
            is_scored: false,
        }
    }
}

impl Controller for Judged {
    fn mode(&self) -> Mode {
        Mode::Judged
    }

    fn is_modal(&self) -> bool {
        true
    }

    fn update(&mut self, input: &Input, context: &Context, _: &mut Outbox) -> Next {
        match (input, context.is_second_try) {
            (Input::Confirm, _) if self.analysis.ranking().is_none() => {}
            (Input::Confirm, true) => return Next::Play(self.tried.clone().into(), 0),
            (Input::Confirm, false) => return Next::Puzzle,
            (Input::Back, true) => return Next::Restart,
            (Input::Tree, _) => return Next::OpenTree,
            (Input::RollOut, _) => self.analysis.wants_rollouts = true,
            _ => self.analysis.steer(input),
        }
        Next::Stay
    }

    /// Has the answer scored as soon as it has been judged, and points at it among the moves.
    fn advance(&mut self, _: &Context) -> Next {
        let Some(is_right) = self
            .analysis
            .approves(&self.tried)
            .filter(|_| !self.is_scored)
        else {
            return Next::Stay;
        };
        let mut moves = self.analysis.moves().iter();
        let rank = moves.position(|ranked| ranked.choice.result == self.tried.result);
        self.analysis.cursor = rank.unwrap_or(0);
        self.is_scored = true;
        Next::Score(is_right)
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let is_right = self.analysis.approves(&self.tried);
        let title = match is_right {
            Some(true) => "Right!",
            Some(false) => "There was better",
            None => "Hints: chance to win",
        };
        let hints = self
            .analysis
            .hints(&context.session, title, Some(&self.tried));
        Prompt::Hints(Hints { is_right, ..hints })
    }

    fn analysis(&self) -> Option<&Analysis> {
        Some(&self.analysis)
    }

    fn analysis_mut(&mut self) -> Option<&mut Analysis> {
        Some(&mut self.analysis)
    }

    fn has_key(&self, key: char, _: &Context) -> bool {
        key.is_ascii_digit()
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
        if context.is_second_try {
            can.main("play on with it", Input::Confirm);
            can.main("try another", Input::Back);
        } else {
            can.main("next puzzle", Input::Confirm);
        }
        can.other("roll out", Input::RollOut);
        can.other("tree", Input::Tree);
    }

    fn scene(&self, context: &Context) -> Scene {
        self.analysis.cue(Scene::latest(&context.session))
    }

    fn status(&self, context: &Context) -> Option<Status> {
        self.analysis.reason(&context.session)
    }
}

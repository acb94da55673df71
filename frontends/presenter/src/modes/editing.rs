//! A position is being set up, and perhaps analysed.

use raceboard_core::{Draw, Seat, Situation, Spec};
use raceboard_play::{Error, Player, Session};

use super::analysis::Analysis;
use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::editor::Editor;
use crate::input::{EditInput, Input};
use crate::view::{Actions, Glow, Mode, Prompt, Scene, Status, Tone};
use crate::words::narrate::{self, Person};

#[derive(Debug)]
pub(crate) struct Editing {
    editor: Editor,
    analysis: Option<Analysis>,
}

impl Editing {
    pub(crate) fn new(spec: &Spec, (position, draw): Situation) -> Self {
        Self {
            editor: Editor::new(spec, position, draw),
            analysis: None,
        }
    }

    fn analyse(&mut self, outbox: &mut Outbox) -> &mut Analysis {
        let Editor { position, draw, .. } = self.editor;
        self.analysis
            .get_or_insert_with(|| Analysis::start(position, draw, &mut outbox.jobs))
    }

    /// A new game here, for the same players. Without a game, whoever is to move plays the computer.
    fn game(&self, context: &Context) -> Result<Session, Error> {
        let session = &context.session;
        let mut seats = session.seats().to_vec();
        for (index, seat) in seats.iter_mut().enumerate() {
            if !context.has_game() && index != self.editor.position.turn.index() {
                seat.player = Player::COMPUTER;
            }
        }
        let rules = session.rules().clone();
        Session::set_up(rules, seats, self.situation(context), session.next_seed())
    }
}

impl Controller for Editing {
    fn mode(&self) -> Mode {
        match self.analysis {
            Some(_) => Mode::Examining,
            None => Mode::Editing,
        }
    }

    fn is_modal(&self) -> bool {
        true
    }

    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next {
        let session = &context.session;
        match (input, &mut self.analysis) {
            (Input::Back | Input::Hints, Some(_)) => self.analysis = None,
            (Input::Next | Input::Previous | Input::Row(_) | Input::Key(_), Some(analysis)) => {
                analysis.steer(input);
            }
            (Input::Back, _) if self.editor.held.take().is_some() => {}
            (Input::Back | Input::Editor, _) if context.has_game() => return Next::Close,
            (Input::Hints | Input::RollOut | Input::PlayFrom, _)
                if let Some(problem) = self.editor.problem(session) =>
            {
                outbox.refuse(problem)
            }
            (Input::Hints, _) => _ = self.analyse(outbox),
            (Input::RollOut, _) => self.analyse(outbox).wants_rollouts = true,
            (Input::PlayFrom, _) => return Next::Begin(self.game(context).into()),
            _ => {
                self.analysis = None;
                if let Err(why) = self.editor.update(input, session) {
                    outbox.refuse(narrate::sentence(&why));
                }
            }
        }
        Next::Stay
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let session = &context.session;
        if let Some(analysis) = &self.analysis {
            return Prompt::Hints(analysis.hints(session, "Chance to win", None));
        }
        let text = match self.editor.held {
            Some((seat, place)) => {
                let place = narrate::place(session.spec(), Seat(0), place);
                format!(
                    "Where does {} pawn on {place} go?",
                    Person::of(session, seat).possessive()
                )
            }
            None => "Pick any pawn, and then its new place.".to_owned(),
        };
        Prompt::Instruction {
            title: "Position editor".to_owned(),
            text,
        }
    }

    fn analysis(&self) -> Option<&Analysis> {
        self.analysis.as_ref()
    }

    fn analysis_mut(&mut self) -> Option<&mut Analysis> {
        self.analysis.as_mut()
    }

    fn has_key(&self, key: char, _: &Context) -> bool {
        self.analysis.is_some() && key.is_ascii_digit()
    }

    fn situation(&self, _: &Context) -> Situation {
        (self.editor.position, Some(self.editor.draw))
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
        if self.analysis.is_some() {
            can.main("roll out", Input::RollOut);
            can.main("play", Input::PlayFrom);
            return can.main("back", Input::Back);
        }
        let noun = match self.editor.draw {
            Draw::HAND => "hand",
            _ => narrate::draw_noun(context.session.spec()),
        };
        can.main("turn", Input::Edit(EditInput::NextTurn));
        can.main(noun, Input::Edit(EditInput::NextDraw));
        can.main("analyse", Input::Hints);
        can.main("play", Input::PlayFrom);
        can.other("roll out", Input::RollOut);
        can.other("the opening position", Input::Edit(EditInput::Reset));
        if context.has_game() {
            can.main("back", Input::Back);
        }
    }

    fn scene(&self, _: &Context) -> Scene {
        let Editor {
            position,
            held,
            cursor,
            ..
        } = self.editor;
        let mut scene = Scene::of(position);
        if let Some(analysis) = &self.analysis {
            return analysis.cue(scene);
        }
        // Any pawn may be moved here, so the points keep the numbers that a position is written in.
        scene.viewer = Seat(0);
        scene.cue(held.map_or(cursor, |(_, place)| place), Glow::Focus, None);
        scene.cue(cursor, Glow::Target, None);
        scene
    }

    fn status(&self, context: &Context) -> Option<Status> {
        let session = &context.session;
        match (&self.analysis, self.editor.problem(session)) {
            (Some(analysis), _) => analysis.reason(session),
            (None, Some(problem)) => Some(Status::new(problem, Tone::Warning)),
            (None, None) => Some(Status::new(
                self.editor.position.to_text(session.spec()),
                Tone::Quiet,
            )),
        }
    }
}

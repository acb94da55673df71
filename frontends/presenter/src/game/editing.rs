//! The position editor, as a part of a game's presenter.

use raceboard_core::{Draw, Position};
use raceboard_play::{Error, Player, RuleSet, Session};

use super::Presenter;
use crate::animation::Animation;
use crate::editor::Editor;
use crate::input::{Input, News};
use crate::profile::Profile;
use crate::words::narrate;

impl Presenter {
    /// Opens the editor with no game behind it, at a position or else at the opening.
    pub fn editing(
        rules: &RuleSet,
        (position, draw): (Option<Position>, Option<Draw>),
        profile: Profile,
        seed: u64,
    ) -> Result<Self, Error> {
        let position = position.unwrap_or_else(|| rules.referee().opening());
        let seats = rules.spec().seats().map(|_| Player::Human.into());
        let session = Session::set_up(rules.clone(), seats.collect(), (position, draw), seed)?;
        let mut presenter = Self::unsaved(session, profile);
        presenter.moment.editor = Some(Editor::new(rules.spec(), position, draw));
        Ok(presenter)
    }

    /// Whether there is a game to go back to from the editor.
    pub fn has_game(&self) -> bool {
        self.autosave.is_some() || self.guest.is_some()
    }

    pub(super) fn toggle_editor(&mut self) {
        if self.moment.editor.is_some() && !self.has_game() {
            return;
        }
        let (position, draw) = self.position_in_view();
        let opened = Editor::new(self.session.spec(), position, draw);
        self.moment.editor = self.moment.editor.is_none().then_some(opened);
        self.moment.animation = Animation::default();
        self.forget_advice();
    }

    pub(super) fn edit(&mut self, input: &Input) {
        let Some(editor) = &mut self.moment.editor else {
            return;
        };
        let problem = editor.problem(&self.session);
        match (input, problem) {
            (Input::Back, _) if editor.held.take().is_some() => {}
            (Input::Back | Input::Editor, _) => self.toggle_editor(),
            (Input::Hints | Input::RollOut | Input::PlayFrom, Some(problem)) => {
                self.news.push(News::Refused(problem))
            }
            (Input::Hints, None) => self.toggle_hints(),
            (Input::RollOut, None) => self.roll_out(),
            (Input::PlayFrom, None) => self.play_from_editor(),
            _ => {
                let refusal = editor.update(input, &self.session).err();
                self.news
                    .extend(refusal.map(|why| News::Refused(narrate::sentence(&why))));
                self.forget_advice();
            }
        }
    }

    /// The same players begin a new game there. Without a game, whoever is to move plays the computer.
    pub(super) fn play_from_editor(&mut self) {
        let (position, draw) = self.position_in_view();
        let mut seats = self.session.seats().to_vec();
        for (index, seat) in seats.iter_mut().enumerate() {
            if !self.has_game() && index != position.turn.index() {
                seat.player = Player::COMPUTER;
            }
        }
        let rules = self.session.rules().clone();
        self.go_on_with(Session::set_up(
            rules,
            seats,
            (position, draw),
            self.next_seed(),
        ));
    }
}

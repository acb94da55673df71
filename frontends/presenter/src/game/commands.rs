//! Where each input goes, and the commands that work at any time.

use raceboard_core::Seat;
use raceboard_play::{Player, SaveFile};

use super::{Mode, Pace, Presenter};
use crate::animation::Animation;
use crate::input::{Input, News};
use crate::words::narrate;

impl Presenter {
    /// Takes in something that a person did, or time. [`advance`](Self::advance) should follow.
    pub fn update(&mut self, input: &Input) {
        match (self.mode(), input) {
            (_, Input::Tick(elapsed)) => self.moment.animation.tick(*elapsed),
            (_, Input::HandOver(seat, player)) => self.hand_over(*seat, player),
            (_, Input::Flip) => self.is_flipped ^= true,
            (Mode::Tree, _) => self.walk_tree(input),
            (Mode::Review, _) => self.browse_review(input),
            (_, Input::Undo) => self.undo(),
            (_, Input::Redo) => self.redo(),
            (_, Input::Retract) => self.retract(),
            (_, Input::Draw(name)) => self.enter_draw(name),
            (_, Input::Tree) => self.open_tree(),
            (_, Input::CoachTree(moves)) => self.open_coach_tree(*moves),
            (_, Input::Pause) if self.pace == Pace::Running => self.pace = Pace::Paused,
            (_, Input::Pause) => self.pace = Pace::Running,
            (_, Input::Step) => {
                self.pace = Pace::Stepping;
                self.moment.animation = Animation::default();
            }
            (_, Input::Scroll(turns)) => {
                let oldest = self.turns_shown().saturating_sub(1);
                self.moment.log_scroll = self
                    .moment
                    .log_scroll
                    .saturating_add_signed(*turns)
                    .min(oldest);
            }
            // Whatever hurries a move does nothing else.
            (Mode::Animating, _) => self.moment.animation = Animation::default(),
            (Mode::Watching, _) => {}
            (Mode::Over, _) => self.after_the_end(input),
            (_, Input::Hints) => self.toggle_hints(),
            (Mode::Drawing, _) => self.choose_draw(input),
            (_, Input::Line(line)) | (Mode::Advising, Input::Submit(line)) => self.read_move(line),
            (Mode::Advising, _) => self.weigh_advice(input),
            (Mode::Choosing, _) => self.choose_move(input),
        }
    }

    /// Begins another decision, to which no move has led.
    pub(super) fn changed(&mut self, sentence: Option<String>) {
        self.start_afresh();
        self.news.push(News::Changed(sentence));
    }

    fn undo(&mut self) {
        let shown = self.turns_shown();
        if !self.session.undo() {
            return self
                .news
                .push(News::Refused("There is no choice to take back.".to_owned()));
        }
        // From a replay, play goes on where it stands.
        while self.session.turns().len() > shown && self.session.undo() {}
        self.pace = if self.session.has_humans() {
            Pace::Running
        } else {
            Pace::Paused
        };
        self.changed(Some("Back to the last choice.".to_owned()));
    }

    fn redo(&mut self) {
        if self.session.redo() {
            self.changed(Some("Forward again.".to_owned()));
        } else {
            self.news
                .push(News::Refused("There is nothing to redo.".to_owned()));
        }
    }

    fn retract(&mut self) {
        if self.session.retract_draw() {
            let noun = narrate::draw_noun(self.session.spec());
            self.changed(Some(format!(
                "The last {noun} is taken back, with any move made by it."
            )));
        } else {
            let problem = "Nothing has been typed in that could be taken back.";
            self.news.push(News::Refused(problem.to_owned()));
        }
    }

    fn hand_over(&mut self, seat: Seat, player: &Player) {
        if self.session.is_over() {
            return self.news.push(News::Refused(
                "The game is over, so its seats stay as they were.".to_owned(),
            ));
        }
        if seat.index() < self.session.spec().sides.len() {
            match self.session.hand_over(seat, player.clone()) {
                Ok(()) => self.changed(None),
                Err(error) => self.refuse(&error),
            }
        }
    }

    fn after_the_end(&mut self, input: &Input) {
        let last = self.session.turns().len();
        let shown = match *input {
            Input::Previous => self.turns_shown().saturating_sub(1),
            Input::Next => self.turns_shown() + 1,
            Input::Replay(turns) => turns,
            Input::Back if self.turning_point().is_none() => last,
            Input::Back | Input::Review | Input::Confirm => return self.open_review(),
            Input::Rematch(seed) => return self.go_on_with(self.session.rematch(seed)),
            Input::PlayOn(seed) => return self.go_on_with(self.session.play_on(seed)),
            _ => return,
        };
        self.moment.replay = (shown < last).then_some(shown);
        self.moment.log_scroll = 0;
    }

    /// A game that cannot be saved is not left behind.
    fn go_on_with(&mut self, next: Result<raceboard_play::Session, raceboard_play::Error>) {
        match self.save().and(next) {
            Ok(session) => {
                let file = SaveFile::automatic(self.profile.home(), &session);
                *self = Self {
                    debug_moves: self.debug_moves,
                    ..Self::new(session, file, self.profile.clone())
                };
            }
            Err(error) => self.refuse(&error),
        }
    }
}

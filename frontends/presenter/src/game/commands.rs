//! Where each input goes, and the commands that work at any time.

use raceboard_core::Seat;
use raceboard_play::Player;

use super::{Mode, Pace, Presenter};
use crate::animation::Animation;
use crate::facing;
use crate::input::{Input, News};
use crate::words::narrate;

impl Presenter {
    /// Takes in something that a person did, or time. [`advance`](Self::advance) should follow.
    pub fn update(&mut self, input: &Input) {
        if self.ask_room(input) {
            return;
        }
        match (self.mode(), input) {
            (_, Input::Tick(elapsed)) => self.moment.animation.tick(*elapsed),
            (_, Input::Flip) => {
                self.quarter_turns = (self.quarter_turns + facing::step(self.session.spec())) % 4
            }
            (_, Input::HandOver(seat, player)) if self.has_game() => self.hand_over(*seat, player),
            (Mode::Resigning, _) => self.answer_resignation(input),
            (Mode::Consenting, _) => {}
            (Mode::Tree, _) => self.walk_tree(input),
            (Mode::Review, _) => self.browse_review(input),
            (Mode::Editing, _) => self.edit(input),
            (Mode::Examining, _) if self.moment.editor.is_some() => self.while_examining(input),
            (Mode::Judged, Input::RollOut) => self.roll_out(),
            (Mode::Judged, Input::Tree) => self.open_tree(),
            (Mode::Judged, _) => self.after_verdict(input),
            (
                _,
                Input::Hints | Input::RollOut | Input::Tree | Input::CoachTree(_) | Input::Editor,
            ) if self.is_practice() => self
                .news
                .push(News::Refused("Try a move first.".to_owned())),
            (_, Input::Editor) => self.toggle_editor(),
            (_, Input::Resign) => self.ask_to_resign(),
            (_, Input::RunOut) => self.run_out(),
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
            (Mode::Examining, _) => self.while_examining(input),
            (_, Input::Hints) => self.toggle_hints(),
            (_, Input::RollOut) => self.roll_out(),
            (Mode::Revealing, Input::Line(line)) if !line.trim().is_empty() => {
                self.refuse_without_draw()
            }
            (Mode::Revealing, Input::Confirm | Input::Row(_) | Input::Line(_)) => self.reveal(),
            (Mode::Revealing, _) => {}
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

    /// Lets a draw that has been seen stay in view, although people are about to make their own.
    pub fn keep_draw_in_view(&mut self) {
        self.moment.is_revealed |= !self.is_draw_hidden();
    }

    fn reveal(&mut self) {
        self.moment.is_revealed = true;
        self.news.push(News::Changed(None));
    }

    fn run_out(&mut self) {
        if !self.session.is_down_to_luck() {
            let problem = "There are still choices to make.";
            return self.news.push(News::Refused(problem.to_owned()));
        }
        self.pace = Pace::RunningOut;
        self.moment.advice = None;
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
        self.moment.is_revealed = true;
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
}

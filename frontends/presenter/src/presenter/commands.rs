//! Where each input goes, what the modes ask for, and the commands that work throughout a game.

use raceboard_core::Seat;
use raceboard_play::{Error, Player};

use super::Presenter;
use crate::context::Pace;
use crate::cursor::turned;
use crate::facing;
use crate::input::{Input, News};
use crate::job::Thinker;
use crate::modes::{Consenting, Controller, Editing, Judged, Next, Overlay, Resigning, Stage};
use crate::players::players;
use crate::room::ClientMessage;
use crate::tree::{MAX_TREE_MOVES, TreeWalk};
use crate::view::Mode;
use crate::words::explain;
use crate::words::narrate::{self, Person};

impl Presenter {
    /// Takes in something that a person did, or time. [`advance`](Self::advance) should follow.
    pub fn update(&mut self, input: &Input) {
        self.refit();
        match input {
            Input::Tick(elapsed) => self.pass_time(*elapsed),
            Input::Flip => {
                self.turned_by_hand =
                    (self.turned_by_hand + facing::step(self.session().spec())) % 4
            }
            Input::Undo if self.picker().is_some_and(|it| !it.made().is_empty()) => {
                self.pass_on(input)
            }
            _ if let Some(why) = self.room_forbids(input) => self.outbox.refuse(why),
            _ if let Some(message) = self.message_for(input) => self.send(message),
            Input::HandOver(seat, player) if self.has_game() => self.hand_over(*seat, player),
            _ if self.front().is_modal() => self.pass_on(input),
            _ => self.obey(input),
        }
        self.refit();
    }

    /// Carries out one of the game's commands, or else passes the input on.
    fn obey(&mut self, input: &Input) {
        match input {
            Input::Hints | Input::RollOut | Input::Tree | Input::CoachTree(_) | Input::Editor
                if self.is_practice() =>
            {
                self.outbox.refuse("Try a move first.")
            }
            Input::Editor => self.open_editor(),
            Input::Tree => self.open_tree(),
            Input::CoachTree(moves) => self.open_coach_tree(*moves),
            Input::Resign => self.ask_to_resign(),
            Input::Undo => self.undo(),
            Input::Redo => self.redo(),
            Input::Retract => self.retract(),
            Input::Draw(name) => self.go(Next::LayNamed(name.clone())),
            Input::RunOut if self.session().is_down_to_luck() => {
                self.context.pace = Pace::RunningOut
            }
            Input::RunOut => self.outbox.refuse("There are still choices to make."),
            Input::Pause if self.context.pace == Pace::Running => self.context.pace = Pace::Paused,
            Input::Pause => self.context.pace = Pace::Running,
            Input::Step => {
                self.context.pace = Pace::Stepping;
                self.animation.finish();
            }
            Input::Scroll(turns) => {
                let oldest = self.turns_shown().saturating_sub(1);
                self.log_scroll = self.log_scroll.saturating_add_signed(*turns).min(oldest);
            }
            _ => self.pass_on(input),
        }
    }

    /// Gives an input to the mode in front.
    fn pass_on(&mut self, input: &Input) {
        let shown = self.turns_shown();
        let front: &mut dyn Controller = match (self.mode(), &mut self.overlay) {
            (Mode::Animating, _) => &mut self.animation,
            (Mode::Consenting, _) => &mut Consenting,
            (_, Some(overlay)) => overlay.controller_mut(),
            (_, None) => self.stage.controller_mut(),
        };
        let next = front.update(input, &self.context, &mut self.outbox);
        self.go(next);
        if self.turns_shown() != shown {
            self.log_scroll = 0;
        }
    }

    /// Does what a mode asks for.
    pub(super) fn go(&mut self, next: Next) {
        let session = &mut self.context.session;
        match next {
            Next::Stay => {}
            Next::Close => self.overlay = None,
            Next::Restart => self.changed(None),
            Next::Reveal => {
                self.context.reveal();
                self.outbox.news.push(News::Changed(None));
            }
            Next::Lay(draw) => {
                let laid = session.enter(draw);
                self.changed_unless(laid);
            }
            Next::LayNamed(name) => {
                let laid = session.enter_draw(&name);
                self.changed_unless(laid);
            }
            Next::Play(choice, legs_shown) => self.play(*choice, Some(legs_shown)),
            Next::Judge(choice) => {
                if let Some(draw) = session.draw() {
                    let judged =
                        Judged::new(*choice, session.position(), draw, &mut self.outbox.jobs);
                    self.stage = Stage::Judged(judged.into());
                }
            }
            Next::Score(is_right) => self.score(is_right),
            Next::Puzzle => self.set_puzzle(None),
            Next::OpenTree => self.open_tree(),
            Next::Resign(seat) => self.resign(seat),
            Next::Answer(agrees) => self
                .context
                .venue
                .guest_mut()
                .into_iter()
                .for_each(|guest| guest.answer(agrees)),
            Next::Begin(next) => self.go_on_with(*next, false),
            Next::TryAgain(next) => self.go_on_with(*next, true),
            Next::Graduate => {
                let real = session.after_the_guide(self.full_rules.as_ref());
                self.go_on_with(real, false)
            }
        }
    }

    fn changed_unless(&mut self, failure: Result<(), Error>) {
        match failure {
            Ok(()) => self.changed(None),
            Err(error) => self.outbox.fail(&error),
        }
    }

    fn open_editor(&mut self) {
        let editing = Editing::new(self.session().spec(), self.position_in_view());
        self.stage.controller_mut().drop_analysis();
        self.animation.finish();
        self.overlay = Some(Overlay::Editor(editing.into()));
    }

    /// Opens the tree of the choice in view, or else of the last before it.
    fn open_tree(&mut self) {
        if self.session().rules().has_hands() {
            return self.outbox.refuse(explain::NO_TREE);
        }
        let newest = self.turns_shown() + usize::from(self.has_decision());
        self.animation.finish();
        match TreeWalk::at(
            &self.context.session,
            (0..newest).rev(),
            &mut self.outbox.jobs,
        ) {
            Some(walk) => self.overlay = Some(Overlay::Tree(walk.into())),
            None => self
                .outbox
                .refuse("Nobody has had a choice yet, so there is no tree."),
        }
    }

    fn open_coach_tree(&mut self, moves: u8) {
        if self.session().rules().has_hands() {
            return self.outbox.refuse(explain::NO_TREE);
        }
        if !(1..=MAX_TREE_MOVES).contains(&moves) {
            let problem = format!("A tree is 1 to {MAX_TREE_MOVES} moves deep, not {moves}.");
            return self.outbox.refuse(problem);
        }
        let thinker = Thinker {
            moves: Some(moves),
            ..Thinker::default()
        };
        let turn = self.has_decision().then(|| self.turns_shown());
        let search =
            |turn| TreeWalk::search(&self.context.session, turn, thinker, &mut self.outbox.jobs);
        match turn.and_then(search) {
            Some(walk) => self.overlay = Some(Overlay::Tree(walk.into())),
            None => self.outbox.refuse(self.context.why_no_draw()),
        }
    }

    fn ask_to_resign(&mut self) {
        let can_resign = self.has_game() && !self.session().is_over();
        match self.context.person_in_front().filter(|_| can_resign) {
            Some(seat) => self.overlay = Some(Overlay::Resigning(Resigning(seat))),
            None => self.outbox.refuse("Nobody can resign now."),
        }
    }

    fn resign(&mut self, seat: Seat) {
        self.overlay = None;
        if self.context.guest().is_some() {
            return self.send(ClientMessage::Resign { seat });
        }
        if let Err(error) = self.context.session.resign(seat) {
            return self.outbox.fail(&error);
        }
        self.changed(Some(Person::of(self.session(), seat).does("resign") + "."));
        self.conclude();
    }

    fn undo(&mut self) {
        let shown = self.turns_shown();
        let session = &mut self.context.session;
        if !session.undo() {
            return self.outbox.refuse("There is no choice to take back.");
        }
        // From a replay, play goes on where it stands.
        while session.turns().len() > shown && session.undo() {}
        self.context.pace = match session.has_humans() {
            true => Pace::Running,
            false => Pace::Paused,
        };
        self.changed(Some("Back to the last choice.".to_owned()));
        self.context.hide_draw(false);
    }

    fn redo(&mut self) {
        match self.context.session.redo() {
            true => self.changed(Some("Forward again.".to_owned())),
            false => self.outbox.refuse("There is nothing to redo."),
        }
    }

    fn retract(&mut self) {
        if !self.context.session.retract_draw() {
            return self
                .outbox
                .refuse("Nothing has been typed in that could be taken back.");
        }
        let noun = narrate::draw_noun(self.session().spec());
        self.changed(Some(format!(
            "The last {noun} is taken back, with any move made by it."
        )));
    }

    /// Hands a seat to the next kind of player, or the one before. A seat of one's own in a room could not be had
    /// back, so it is not given up that lightly.
    pub fn turn_player(&mut self, seat: Seat, forward: bool) {
        if self.context.guest().is_some_and(|guest| guest.holds(seat)) {
            return self
                .outbox
                .refuse("In a room your seat stays yours. To give the game up, resign.");
        }
        let session = self.session();
        let player = turned(&players(session.rules()), session.player(seat), forward);
        self.update(&Input::HandOver(seat, player));
    }

    fn hand_over(&mut self, seat: Seat, player: &Player) {
        let session = &mut self.context.session;
        if session.is_over() {
            self.outbox
                .refuse("The game is over, so its seats stay as they were.");
        } else if seat.index() < session.spec().sides.len() {
            let handed = session.hand_over(seat, player.clone());
            self.changed_unless(handed);
        }
    }
}

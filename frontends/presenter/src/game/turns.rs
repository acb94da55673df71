//! The turn loop: how a game moves on by itself.

use raceboard_core::Choice;
use raceboard_play::{Phase, Player, Speed};

use super::{Pace, Page, Presenter};
use crate::animation::Animation;
use crate::input::News;
use crate::job::{Pending, Task};
use crate::tips;
use crate::tree::TreeWalk;

impl Presenter {
    /// Does whatever needs no input: at most one move, so that people are heard between moves. Call it
    /// after each input and each finished job, for as long as the game is in view.
    pub fn advance(&mut self) {
        if self.is_uncounted {
            self.keep_result();
        }
        self.follow_room();
        self.hear_tutor();
        self.hear_verdict();
        self.start_rollouts();
        if !self.moment.animation.is_running() && self.may_go_on() {
            self.play_automatic_move();
        }
        // The next computer thinks while the last move is still being shown.
        self.start_thinking();
        self.follow_chances();
        if self.is_prompting() && !self.is_draw_hidden() && !self.moment.is_prepared {
            self.prepare_prompt();
        }
        self.save_if_due();
    }

    /// Whether the game has yet to see a person's move, from its opening position.
    pub(crate) fn is_opening(&self) -> bool {
        let session = &self.session;
        let is_theirs = |turn: &raceboard_core::record::Played| {
            self.is_at_hand(turn.seat) && !turn.choice.is_pass()
        };
        self.has_game()
            && session.position_after(0) == session.rules().referee().opening()
            && !session.turns().iter().any(is_theirs)
    }

    fn prepare_prompt(&mut self) {
        self.moment.is_prepared = true;
        if self.drill.is_some() || !self.has_game() {
            return;
        }
        if self.pace == Pace::RunningOut && self.session.draw().is_some() {
            self.pace = Pace::Running;
        }
        self.moment.is_down_to_luck =
            !self.session.has_manual_draws() && self.session.is_down_to_luck();
        if self.is_opening() {
            return;
        }
        if let Some(guide) = &mut self.guide {
            self.moment.tip = guide.next(&self.session);
        } else if self.profile.settings.tips
            && let Some(tip) = tips::find(&self.session, &self.profile.settings.explained)
        {
            self.profile
                .remember(|settings| _ = settings.explained.insert(tip.key.clone()));
            self.moment.tip = Some(tip);
        }
    }

    /// Makes a legal move, which a person has `chosen` or else nobody had to.
    pub(super) fn play(&mut self, notation: &str, chosen: bool) {
        if let Some(guest) = &mut self.guest {
            guest.sent = Some((notation.to_owned(), chosen));
            guest.send_move();
            self.moment.advice = None;
            return;
        }
        if let Err(error) = self.session.play(notation) {
            self.pace = Pace::Paused;
            return self.refuse(&error);
        }
        self.show_move(chosen);
    }

    /// Begins to show the move that has just been made.
    pub(super) fn show_move(&mut self, chosen: bool) {
        let index = self.session.turns().len() - 1;
        let legs_shown = chosen.then_some(self.moment.legs_shown);
        let has_tree = |pending: &Pending<raceboard_play::Ranking>| {
            pending
                .value()
                .is_some_and(|ranking| ranking.tree.is_some())
        };
        let traced = self.moment.thinking.take().filter(has_tree);
        let ranking = traced.as_ref().and_then(Pending::value).cloned();
        self.news.push(News::Played {
            index,
            chosen,
            ranking: ranking.map(Box::new),
        });
        self.start_afresh();
        let speed = match (self.pace, self.profile.settings.speed) {
            (Pace::RunningOut, Speed::Slow | Speed::Normal) => Speed::Fast,
            (_, speed) => speed,
        };
        self.moment.animation = Animation::new(&self.session, speed, legs_shown);
        if let Some(traced) = traced
            && self.profile.settings.debug
            && !self.session.turns()[index].forced
        {
            let walk = TreeWalk::recorded(&self.session, index, traced);
            self.moment.page = Some(Page::Tree(walk.into()));
        }
        self.conclude();
    }

    pub(super) fn may_go_on(&self) -> bool {
        let moment = &self.moment;
        let is_covered =
            moment.page.is_some() || moment.editor.is_some() || moment.resigning.is_some();
        self.pace != Pace::Paused && !is_covered && self.has_game()
    }

    /// Whether a seat's move is to be made here, and not in a room by somebody else.
    pub(super) fn may_move(&self, seat: raceboard_core::Seat) -> bool {
        let is_passed_by_server =
            || self.session.is_forced() && self.session.choices().iter().all(Choice::is_pass);
        let guest = self.guest.as_ref();
        guest.is_none_or(|guest| guest.may_move(seat) && !is_passed_by_server())
    }

    /// Who chooses the move that is due, if that is done here, and its draw.
    fn mover(&self) -> Option<(raceboard_core::Seat, &Player, raceboard_core::Draw)> {
        let Phase::Move(seat, draw) = self.session.phase() else {
            return None;
        };
        let deputy = self.guest.as_ref().and_then(|guest| guest.deputy.as_ref());
        self.may_move(seat)
            .then(|| (seat, deputy.unwrap_or(self.session.player(seat)), draw))
    }

    /// Whether a computer must be asked. While debug is on it shows its thinking even without a choice.
    fn must_think(&self, player: &Player) -> bool {
        let shows_thinking = self.profile.settings.debug && player.eval().is_some();
        !player.is_human() && (shows_thinking || !self.session.is_forced())
    }

    /// The move that needs nobody's decision any more, if there is one.
    pub(super) fn automatic_move(&self) -> Option<&Choice> {
        let (_, player, _) = self.mover()?;
        if self
            .guest
            .as_ref()
            .is_some_and(|guest| !guest.backoff.is_zero())
        {
            return None;
        }
        let choices = self.session.choices();
        if self.must_think(player) {
            let ranking = self.moment.thinking.as_ref()?.value()?;
            return Some(&ranking.moves.first()?.choice);
        }
        if player.is_human() && self.pace == Pace::RunningOut {
            return self.session.obvious_move();
        }
        let plays_itself = !player.is_human()
            || (self.profile.settings.auto_forced && self.session.is_forced())
            || choices.iter().all(Choice::is_pass);
        choices
            .first()
            .filter(|_| plays_itself && !self.is_draw_hidden())
    }

    fn play_automatic_move(&mut self) {
        let Some(choice) = self.automatic_move() else {
            return;
        };
        self.play(&choice.notation.clone(), false);
        if self.pace == Pace::Stepping {
            self.pace = Pace::Paused;
        }
    }

    fn start_thinking(&mut self) {
        let Some((seat, player, draw)) = self.mover() else {
            return;
        };
        if self.moment.thinking.is_some() || !self.must_think(player) {
            return;
        }
        let task = Task::Think {
            seat,
            player: player.clone(),
            decision: (self.session.position(), draw),
            random: self.session.whim(),
            tree_moves: self.debug_moves * u8::from(self.profile.settings.debug),
        };
        self.moment.thinking = Some(Pending::start(task, &mut self.jobs));
    }
}

//! The turn loop: how a game moves on by itself.

use std::time::Duration;

use raceboard_core::Choice;
use raceboard_play::{Ranking, Speed};

use super::Presenter;
use crate::animation::Animation;
use crate::chances::Chances;
use crate::context::{Pace, Venue};
use crate::input::News;
use crate::job::Pending;
use crate::modes::{Overlay, Replay, Stage};
use crate::room::guest::Sent;
use crate::tips::{self, Briefing, Tip};
use crate::tree::TreeWalk;

impl Presenter {
    /// Does whatever needs no input: at most one move, so that people are heard between moves. Call it
    /// after each input and each finished job, for as long as the game is in view.
    pub fn advance(&mut self) {
        if self.is_uncounted {
            self.keep_result();
        }
        self.follow_room();
        self.refit();
        let next = self.stage.controller_mut().advance(&self.context);
        self.go(next);
        if let Some((analysis, outbox)) = self.analysis_mut() {
            analysis.advance(&mut outbox.jobs);
        }
        self.tell_of_throw();
        self.play_automatic_move();
        self.refit();
        // The next computer thinks while the last move is still being shown.
        if let Stage::Watching(watching) = &mut self.stage {
            watching.think(&self.context, &mut self.outbox.jobs);
        }
        self.follow_chances();
        if self.is_prompting() && !self.context.is_draw_hidden && self.briefing.is_none() {
            self.briefing = Some(self.brief());
        }
        self.save_if_due();
    }

    pub(super) fn pass_time(&mut self, elapsed: Duration) {
        self.animation.tick(elapsed);
        if let Some(guest) = self.context.venue.guest_mut() {
            guest.backoff = guest.backoff.saturating_sub(elapsed);
        }
    }

    /// Changes the stage if the game now waits for something else. A draw that has been seen stays in view.
    pub(super) fn refit(&mut self) {
        self.context.address();
        self.context.hide_draw(self.context.is_draw_hidden);
        if !self.stage.fits(&self.context) {
            self.stage = Stage::new(&self.context);
        }
    }

    /// Forgets everything that belonged to the decision that was in view. The next `is_new` if a move has led to it.
    fn start_afresh(&mut self, is_new: bool) {
        self.context.begin_turn(is_new);
        self.stage = Stage::new(&self.context);
        self.overlay = None;
        self.animation.finish();
        self.briefing = None;
        self.log_scroll = 0;
        if let Venue::Saved(autosave) = &mut self.context.venue {
            autosave.note_change();
        }
    }

    /// Begins another decision, to which no move has led.
    pub(super) fn changed(&mut self, sentence: Option<String>) {
        self.start_afresh(false);
        self.outbox.news.push(News::Changed(sentence));
    }

    /// The move that the game can make now without anybody's decision.
    pub(super) fn automatic_move(&self) -> Option<&Choice> {
        let is_held = self.context.pace == Pace::Paused
            || self.overlay.is_some()
            || self.animation.is_running();
        match &self.stage {
            Stage::Watching(watching) if !is_held && self.has_game() => {
                watching.next_move(&self.context)
            }
            _ => None,
        }
    }

    fn play_automatic_move(&mut self) {
        if let Some(choice) = self.automatic_move() {
            self.play(choice.clone(), None);
            if self.context.pace == Pace::Stepping {
                self.context.pace = Pace::Paused;
            }
        }
    }

    /// Makes a legal move. If a person has chosen it, the board shows so many of its legs as made already.
    pub(super) fn play(&mut self, choice: Choice, legs_shown: Option<usize>) {
        self.context.is_second_try = false;
        if let Some(guest) = self.context.venue.guest_mut() {
            guest.sent = Some(Sent { choice, legs_shown });
            return guest.send_move();
        }
        match self.context.session.make(&choice) {
            Ok(()) => self.show_move(legs_shown),
            Err(error) => {
                self.context.pace = Pace::Paused;
                self.outbox.fail(&error);
            }
        }
    }

    /// Begins to show the move that has just been made.
    pub(super) fn show_move(&mut self, legs_shown: Option<usize>) {
        let index = self.session().turns().len() - 1;
        let traced = self.take_traced_search();
        self.outbox.news.push(News::Played {
            index,
            chosen: legs_shown.is_some(),
            ranking: traced
                .as_ref()
                .and_then(Pending::value)
                .cloned()
                .map(Box::new),
        });
        self.start_afresh(true);
        let session = &self.context.session;
        let settings = &self.context.profile.settings;
        let speed = match (self.context.pace, settings.speed) {
            (Pace::RunningOut, Speed::Slow | Speed::Normal) => Speed::Fast,
            (_, speed) => speed,
        };
        self.animation = Animation::new(session, speed, legs_shown);
        if let Some(traced) = traced.filter(|_| settings.debug && !session.turns()[index].forced) {
            self.overlay = Some(Overlay::Tree(
                TreeWalk::recorded(session, index, traced).into(),
            ));
        }
        self.conclude();
    }

    /// The search of the computer that has just moved, if it recorded its tree.
    fn take_traced_search(&mut self) -> Option<Pending<Ranking>> {
        let Stage::Watching(watching) = &mut self.stage else {
            return None;
        };
        watching
            .thinking
            .take_if(|search| search.value().is_some_and(|it| it.tree.is_some()))
    }

    /// If the game has just ended, makes a moment of that and keeps its result.
    pub(super) fn conclude(&mut self) {
        if self.session().is_over() {
            self.stage = Stage::Over(Replay::celebrating().into());
            match self.context.venue {
                Venue::Room(_) => self.note_room(),
                _ => self.keep_result(),
            }
        }
    }

    fn follow_chances(&mut self) {
        // The last ones would tell the next player something of the last one's hand.
        let is_curtained = self.context.is_draw_hidden && self.session().rules().has_hands();
        if !self.profile().settings.chances
            || !self.may_advise()
            || self.is_editing()
            || is_curtained
        {
            self.chances = Chances::default();
            return;
        }
        // A draw counts only once it lies on the table.
        let position = self.context.position_after(self.turns_shown());
        let draw = self.context.draw_in_view().filter(|_| self.is_prompting());
        self.chances.follow((position, draw), &mut self.outbox.jobs);
    }

    /// Works out what to say beside a prompt that has just come into view.
    fn brief(&mut self) -> Briefing {
        if self.context.is_drill() || !self.has_game() {
            return Briefing::default();
        }
        if self.context.pace == Pace::RunningOut && self.session().draw().is_some() {
            self.context.pace = Pace::Running;
        }
        Briefing {
            tip: self.next_tip(),
            is_down_to_luck: !self.session().has_manual_draws() && self.session().is_down_to_luck(),
        }
    }

    fn next_tip(&mut self) -> Option<Tip> {
        if let Some(guide) = &self.context.guide {
            return guide.lesson.clone();
        }
        if self.context.is_opening() {
            return None;
        }
        let (session, profile) = (&self.context.session, &mut self.context.profile);
        let tip =
            tips::find(session, &profile.settings.explained).filter(|_| profile.settings.tips)?;
        profile.remember(|settings| _ = settings.explained.insert(tip.key.clone()));
        Some(tip)
    }
}

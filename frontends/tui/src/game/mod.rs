//! The game screen: its state, and how the game moves on by itself.

mod advice;
mod animation;
mod chances;
mod input;
mod layout;
mod panels;
mod picker;
mod review;
mod tree;
mod view;

use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use raceboard_core::{Choice, Draw, MAX_SEATS, Seat};
use raceboard_play::coach::Review;
use raceboard_play::{Computer, Error, Phase, Player, SaveFile, Session, Thought};

use crate::context::Context;
use crate::task::Task;
use advice::Advice;
use animation::Animation;
use chances::Chances;
use picker::Picker;
use tree::TreePage;

/// While only computers move, the game is saved once in this many turns.
const TURNS_BETWEEN_SAVES: usize = 20;

/// How often the screen looks at the progress of a task.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Pace {
    Running,
    Paused,
    /// One more move, then paused.
    Stepping,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Saved {
    Yes,
    /// This many changes ago.
    Behind(usize),
    Failed,
}

/// What covers the game, and holds it still.
enum Page {
    Tree(Box<TreePage>),
    Review,
}

pub(crate) struct GameScreen {
    session: Session,
    file: SaveFile,
    saved: Saved,
    picker: Picker,
    /// A square, move or draw that is being typed.
    typed: Option<String>,
    /// The cursor among the draws, when they are entered by hand. It starts nowhere, so a spare Enter invents none.
    draw_cursor: Option<usize>,
    animation: Animation,
    thinking: Option<Task<Thought>>,
    failure_reported: bool,
    advice: Advice,
    chances: Chances,
    page: Option<Page>,
    review: Option<Task<Review>>,
    /// The cursor among the review's turning points.
    review_cursor: usize,
    /// Each seat's computer, kept between moves, so that an outside program is started only once.
    computers: [Arc<Mutex<Option<Computer>>>; MAX_SEATS],
    pace: Pace,
    /// In a finished game, how many of its turns are shown.
    replay: Option<usize>,
    /// How many turns the log is scrolled back.
    log_scroll: usize,
    /// A title and an explanation.
    tip: Option<(String, String)>,
    /// Whether the present prompt has had its save and its tip.
    prompted: bool,
    /// A game counts once in the tally, even if its end is undone and played again.
    counted: bool,
}

impl GameScreen {
    pub(crate) fn new(session: Session, file: SaveFile, context: &mut Context) -> Self {
        context.notice = session.notice().or(context.notice.take());
        Self {
            picker: Picker::new(session.choices()),
            counted: session.is_over(),
            session,
            file,
            saved: Saved::Behind(TURNS_BETWEEN_SAVES),
            typed: None,
            draw_cursor: None,
            animation: Animation::default(),
            thinking: None,
            failure_reported: false,
            advice: Advice::default(),
            chances: Chances::default(),
            page: None,
            review: None,
            review_cursor: 0,
            computers: Default::default(),
            pace: Pace::Running,
            replay: None,
            log_scroll: 0,
            tip: None,
            prompted: false,
        }
    }

    pub(crate) fn session(&self) -> &Session {
        &self.session
    }

    pub(crate) fn save(&mut self, context: &mut Context) -> Result<(), Error> {
        if self.saved != Saved::Yes {
            self.saved = Saved::Failed;
            context.notice = self.file.write(&self.session)?.or(context.notice.take());
            self.saved = Saved::Yes;
        }
        Ok(())
    }

    fn autosave(&mut self, context: &mut Context) {
        let reported = self.saved == Saved::Failed;
        if let (Err(error), false) = (self.save(context), reported) {
            context.notice = Some(format!("The game is not saved: {error}"));
        }
    }

    pub(crate) fn hand_over(&mut self, seat: Seat, player: Player, context: &mut Context) {
        self.computers[seat.index()] = Arc::default();
        match self.session.hand_over(seat, player) {
            Ok(()) => self.start_afresh(),
            Err(error) => context.notice = Some(error.to_string()),
        }
    }

    /// Forgets everything that belonged to the decision that was on screen.
    fn start_afresh(&mut self) {
        self.picker = Picker::new(self.session.choices());
        self.animation = Animation::default();
        (self.typed, self.thinking, self.replay, self.tip) = (None, None, None, None);
        (self.advice, self.page, self.review, self.review_cursor) =
            (Advice::default(), None, None, 0);
        (self.log_scroll, self.prompted, self.failure_reported) = (0, false, false);
        self.saved = match self.saved {
            Saved::Yes => Saved::Behind(1),
            Saved::Behind(changes) => Saved::Behind(changes + 1),
            Saved::Failed => Saved::Failed,
        };
    }

    fn play(&mut self, notation: &str, chosen_on_screen: bool, context: &mut Context) {
        if let Err(error) = self.session.play(notation) {
            (context.notice, self.pace) = (Some(error.to_string()), Pace::Paused);
            return;
        }
        self.start_afresh();
        self.animation = Animation::new(&self.session, context.settings.speed, chosen_on_screen);
        if self.session.is_over()
            && !std::mem::replace(&mut self.counted, true)
            && self.session.has_humans()
        {
            context.remember(|settings| settings.count(&self.session));
        }
    }

    /// The move that needs nobody's decision any more, if there is one.
    fn automatic_move(&self, context: &Context) -> Option<&Choice> {
        let (Phase::Move(seat, _), choices) = (self.session.phase(), self.session.choices()) else {
            return None;
        };
        if self.session.player(seat).is_human() {
            let plays_itself = context.settings.auto_forced && self.session.is_forced();
            choices
                .first()
                .filter(|_| plays_itself || choices.iter().all(Choice::is_pass))
        } else if self.session.is_forced() {
            choices.first()
        } else {
            Some(&self.thinking.as_ref()?.value()?.moves.first()?.choice)
        }
    }

    /// Whether the game waits for a person to choose a move or enter a draw.
    fn is_prompting(&self, context: &Context) -> bool {
        !self.animation.is_running()
            && match self.session.phase() {
                Phase::Draw(_) => true,
                Phase::Move(seat, _) => {
                    self.session.player(seat).is_human() && self.automatic_move(context).is_none()
                }
                Phase::Won(_) | Phase::Unfinished => false,
            }
    }

    fn may_go_on(&self) -> bool {
        self.pace != Pace::Paused && self.page.is_none()
    }

    fn think(&self, seat: Seat, draw: Draw, context: &mut Context) -> Task<Thought> {
        let (rules, player) = (
            self.session.rules().clone(),
            self.session.player(seat).clone(),
        );
        let (position, whim, threads) = (
            self.session.position(),
            self.session.whim(),
            context.threads,
        );
        let (slot, debug) = (
            Arc::clone(&self.computers[seat.index()]),
            context.settings.debug,
        );
        Task::start(context, move |watch| {
            let mut slot = slot.lock().unwrap_or_else(PoisonError::into_inner);
            let computer = match &mut *slot {
                Some(computer) => computer,
                empty => {
                    rules.prepare(&player, threads, watch)?;
                    empty.insert(rules.computer(&player, threads)?)
                }
            };
            computer.record_tree(if debug { tree::RECORDED_MOVES } else { 0 });
            computer.think(&position, draw, whim, watch)
        })
    }

    /// Does whatever needs no key: at most one move, so that keys are heard between moves.
    pub(crate) fn advance(&mut self, context: &mut Context) {
        self.hear_tutor(context);
        if !self.animation.is_running()
            && self.may_go_on()
            && let Some(choice) = self.automatic_move(context)
        {
            let (notation, turn, thinking) = (
                choice.notation.clone(),
                self.session.turns().len(),
                self.thinking.take(),
            );
            self.play(&notation, false, context);
            if let Some(task) =
                thinking.filter(|task| task.value().is_some_and(|thought| thought.tree.is_some()))
            {
                self.page = context
                    .settings
                    .debug
                    .then(|| Page::Tree(TreePage::recorded(&self.session, turn, task).into()));
            }
            self.pace = if self.pace == Pace::Stepping {
                Pace::Paused
            } else {
                self.pace
            };
        }
        // The next computer thinks while the last move is still being shown.
        if let (Phase::Move(seat, draw), None) = (self.session.phase(), &self.thinking)
            && !self.session.player(seat).is_human()
            && !self.session.is_forced()
        {
            self.thinking = Some(self.think(seat, draw, context));
        }
        self.follow_chances(context);
        let at_rest = self.is_prompting(context) || self.session.is_over();
        if at_rest && !std::mem::replace(&mut self.prompted, true) {
            self.autosave(context);
            self.find_tip(context);
        } else if matches!(self.saved, Saved::Behind(TURNS_BETWEEN_SAVES..)) {
            self.autosave(context);
        }
    }

    /// Explains a special square that a move could reach or has just reached, unless that has been done before.
    fn find_tip(&mut self, context: &mut Context) {
        let (session, board) = (&self.session, &self.session.spec().board);
        let recent = session
            .turns()
            .iter()
            .rev()
            .take(session.spec().sides.len())
            .map(|turn| &turn.choice);
        let mut sites = session
            .choices()
            .iter()
            .chain(recent)
            .flat_map(Choice::trips)
            .map(|trip| board.site(trip.to));
        let key = |site: &raceboard_core::Site| {
            Some(format!(
                "{}: {}",
                site.mark.map_or("", |mark| mark.title),
                site.about.as_ref()?
            ))
        };
        let site = sites
            .find(|site| key(site).is_some_and(|key| !context.settings.explained.contains(&key)));
        if let Some(site) = site.filter(|_| context.settings.tips && !session.is_over()) {
            let title = site.mark.map_or_else(
                || format!("Tip: square {}", site.name),
                |mark| format!("Tip: {}, {}", mark.title, site.name),
            );
            self.tip = site.about.clone().map(|about| (title, about));
            context.remember(|settings| settings.explained.extend(key(site)));
        }
    }

    pub(crate) fn tick(&mut self, elapsed: Duration) {
        self.animation.tick(elapsed);
    }

    /// Says once that a computer could not move.
    pub(crate) fn report_failure(&mut self, context: &mut Context) {
        if let Some(error) = self.thinking.as_ref().and_then(Task::error)
            && !std::mem::replace(&mut self.failure_reported, true)
        {
            context.notice = Some(format!(
                "{error}. Press o to give the seat to another player."
            ));
        }
    }

    pub(crate) fn wake_in(&self, context: &Context) -> Option<Duration> {
        let is_waiting = self.thinking.as_ref().is_some_and(Task::is_running)
            || self.advice.is_waiting()
            || self.review.as_ref().is_some_and(Task::is_running);
        let is_due = || self.may_go_on() && self.automatic_move(context).is_some();
        let due = || {
            is_due()
                .then_some(Duration::ZERO)
                .or(is_waiting.then_some(PROGRESS_INTERVAL))
        };
        self.animation.next_change().or_else(due)
    }
}

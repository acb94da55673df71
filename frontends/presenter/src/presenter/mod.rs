//! The presenter: it holds the modes, hands each input to the one in front, and alone changes the game.

mod begin;
mod commands;
mod keeping;
mod room;
mod turns;
mod view;

use std::time::Duration;

use raceboard_core::Situation;
use raceboard_play::arena::Rollout;
use raceboard_play::coach::Review;
use raceboard_play::{Error, Ranking, RuleSet, Session, Values};

use crate::animation::Animation;
use crate::chances::Chances;
use crate::context::{Context, Outbox, Venue};
use crate::facing;
use crate::input::News;
use crate::job::{Answer, Found};
use crate::modes::{Analysis, Consenting, Controller, Overlay, Replay, Stage};
use crate::picker::{self, Picker};
use crate::profile::Profile;
use crate::room::Wish;
use crate::tips::Briefing;
use crate::tree::MAX_TREE_MOVES;
use crate::view::Mode;
use crate::worker::{Job, Worker};

/// How often a frontend should look at the progress of a job.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// One game, as the people at it see it.
#[derive(Debug)]
pub struct Presenter {
    context: Context,
    outbox: Outbox,
    stage: Stage,
    overlay: Option<Overlay>,
    animation: Animation,
    /// What is said beside the present prompt, once that has been seen.
    briefing: Option<Briefing>,
    /// The rules that a guided game has been shortened from.
    pub(crate) full_rules: Option<RuleSet>,
    chances: Chances,
    /// How many turns the log is scrolled back.
    log_scroll: usize,
    /// How far the board has been turned by hand, in quarters clockwise.
    turned_by_hand: u8,
    /// Whether the game has ended, and its result waits for the history to be at hand.
    is_uncounted: bool,
    worker: Worker,
    /// The jobs of the game before this one that had not been taken.
    handed_on: Vec<Job>,
}

impl Presenter {
    /// The mode that takes the inputs. Whatever would cover a move waits for that to be shown.
    fn front(&self) -> &dyn Controller {
        let request = self
            .context
            .guest()
            .and_then(|guest| guest.request(Wish::TakeBack));
        match &self.overlay {
            Some(Overlay::Resigning(question)) => question,
            _ if self.animation.is_running() => &self.animation,
            _ if request.is_some() => &Consenting,
            Some(overlay) => overlay.controller(),
            None => self.stage.controller(),
        }
    }

    /// The mode whose position is on the board, whatever is in front of it.
    fn on_board(&self) -> &dyn Controller {
        match &self.overlay {
            Some(Overlay::Editor(editing)) => &**editing,
            _ => self.stage.controller(),
        }
    }

    /// The analysis of that mode, and where its jobs go.
    fn analysis_mut(&mut self) -> Option<(&mut Analysis, &mut Outbox)> {
        let on_board = match &mut self.overlay {
            Some(Overlay::Editor(editing)) => &mut **editing,
            _ => self.stage.controller_mut(),
        };
        Some((on_board.analysis_mut()?, &mut self.outbox))
    }

    fn replay(&self) -> Option<&Replay> {
        match &self.stage {
            Stage::Over(replay) => Some(replay),
            _ => None,
        }
    }

    fn is_editing(&self) -> bool {
        matches!(self.overlay, Some(Overlay::Editor(_)))
    }

    /// The picker of the move that is being chosen.
    pub(crate) fn picker(&self) -> Option<&Picker> {
        match &self.stage {
            Stage::Choosing(choosing) if self.mode() == Mode::Choosing => Some(choosing.picker()),
            _ => None,
        }
    }

    pub(crate) fn animation(&self) -> &Animation {
        &self.animation
    }

    pub(crate) fn venue(&self) -> &Venue {
        &self.context.venue
    }

    /// What is being shown.
    pub fn mode(&self) -> Mode {
        self.front().mode()
    }

    /// The game.
    pub fn session(&self) -> &Session {
        &self.context.session
    }

    /// The settings in force.
    pub fn profile(&self) -> &Profile {
        &self.context.profile
    }

    /// The same, to be changed. [`advance`](Self::advance) should follow.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.context.profile
    }

    /// Sets how many moves deep each computer's tree is recorded. At 0, debug is off for this run.
    pub fn set_debug(&mut self, moves: u8) {
        self.context.profile.settings.debug = moves > 0;
        self.context.debug_moves = moves.min(MAX_TREE_MOVES);
    }

    /// Suits it to be read line by line: everybody is called by their name, and an own draw waits from the first.
    pub fn keep_a_transcript(&mut self) {
        self.context.says_you = false;
        self.context.is_draw_hidden = true;
        self.refit();
    }

    /// Whether a game is played, and not only a puzzle set or a position edited.
    pub fn has_game(&self) -> bool {
        self.context.has_game()
    }

    /// Whether it sets puzzles.
    pub fn is_practice(&self) -> bool {
        self.context.practice().is_some()
    }

    /// Whether a person at this device plays any seat.
    pub fn has_person(&self) -> bool {
        self.context.person_in_front().is_some()
    }

    /// Whether the computer may advise, as it may not in some rooms.
    pub fn may_advise(&self) -> bool {
        self.context.may_advise()
    }

    /// Whether the moves are shown.
    pub fn has_guides(&self) -> bool {
        self.context.has_guides()
    }

    /// Whether the game waits for a person to choose a move, or to enter or reveal a draw.
    pub fn is_prompting(&self) -> bool {
        self.stage.is_prompt() && !self.animation.is_running()
    }

    /// Whether [`Input::Key`](crate::Input::Key) means anything for this key now.
    pub fn has_key(&self, key: char) -> bool {
        self.front().has_key(key, &self.context)
    }

    /// Whether a square's name, or a draw that is entered by hand, can begin with this key now.
    pub fn begins_a_name(&self, key: char) -> bool {
        let board = &self.session().spec().board;
        match self.mode() {
            Mode::Choosing | Mode::Editing => {
                key.is_ascii_digit() || picker::begins_a_square(board, key)
            }
            Mode::Drawing => key.is_ascii_digit(),
            _ => false,
        }
    }

    /// How many turns have led to the board: all, unless a finished game is being stepped through.
    pub fn turns_shown(&self) -> usize {
        let replayed = self.replay().and_then(Replay::shown);
        replayed.unwrap_or(self.session().turns().len())
    }

    /// The position on the board and the draw that waits in it, to be written down.
    pub fn position_in_view(&self) -> Situation {
        let shown = self
            .overlay
            .as_ref()
            .filter(|it| !matches!(it, Overlay::Resigning(_)));
        let mode = shown.map_or(self.stage.controller(), Overlay::controller);
        mode.situation(&self.context)
    }

    /// Whether the moves of a draw are in question: the editor's, a past turn's, or the game's.
    fn has_decision(&self) -> bool {
        let (_, draw) = self.on_board().situation(&self.context);
        draw.is_some() && (self.is_prompting() || self.is_editing() || self.replay().is_some())
    }

    /// How far the board is turned, in quarters clockwise.
    pub fn quarter_turns(&self) -> u8 {
        let viewer = self
            .context
            .person_in_front()
            .filter(|_| self.profile().settings.facing);
        let facing = viewer.map_or(0, |seat| facing::toward(self.session().spec(), seat));
        (facing + self.turned_by_hand) % 4
    }

    /// The ranked moves of the decision in view, or why they could not be found, once they are asked for.
    pub fn hints(&self) -> Option<Result<&Ranking, &Error>> {
        self.on_board().analysis()?.ranking()
    }

    /// The same for the rollouts of the best of them.
    pub fn rollouts(&self) -> Option<Result<&Vec<Rollout>, &Error>> {
        self.on_board().analysis()?.rollouts()
    }

    /// The same for the winning chances, while the settings ask for them.
    pub fn chances(&self) -> Option<Result<&Values, &Error>> {
        self.chances.outcome()
    }

    /// The same for the search of the open tree.
    pub fn tree(&self) -> Option<Result<&Ranking, &Error>> {
        match &self.overlay {
            Some(Overlay::Tree(walk)) => walk.ranking.outcome(),
            _ => None,
        }
    }

    /// The review, once it is done.
    pub fn review(&self) -> Option<&Review> {
        self.replay()?.review()
    }

    /// What the tutor says of the move that it holds, if it has anything against it.
    pub fn warning(&self) -> Option<String> {
        match &self.stage {
            Stage::Choosing(choosing) => choosing.warning(self.session()),
            _ => None,
        }
    }

    /// Whether [`take_news`](Self::take_news) has anything about the game.
    pub fn has_news(&self) -> bool {
        !self.outbox.news.is_empty()
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        let notice = self.context.profile.take_notice();
        self.outbox.news.extend(notice.map(News::Notice));
        std::mem::take(&mut self.outbox.news)
    }

    /// The slow work that has been asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let job = |(task, watch)| Job {
            worker: self.worker.clone(),
            task,
            watch,
        };
        let own = self.outbox.jobs.drain(..).map(job);
        self.handed_on.drain(..).chain(own).collect()
    }

    /// How soon it wants an [`Input::Tick`](crate::Input::Tick); never, while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        let is_waiting = self.stage.controller().is_waiting()
            || self.on_board().analysis().is_some_and(Analysis::is_waiting);
        match self.context.guest() {
            _ if self.animation.is_running() => self.animation.next_change(),
            Some(guest) if !guest.inbox.is_empty() => Some(Duration::ZERO),
            Some(guest) if !guest.backoff.is_zero() => Some(guest.backoff),
            _ if self.automatic_move().is_some() => Some(Duration::ZERO),
            _ => is_waiting.then_some(PROGRESS_INTERVAL),
        }
    }

    /// Takes in a finished job. One that is no longer wanted is dropped.
    pub fn finish(&mut self, Answer { watch, found }: Answer) {
        if watch.is_cancelled() {
            return;
        }
        match (found, &mut self.stage, &mut self.overlay) {
            (Found::Move(ranking), Stage::Watching(watching), _) => {
                let failure = ranking.as_ref().err().map(Error::to_string);
                self.outbox.news.extend(failure.map(News::ComputerFailed));
                if let Some(thinking) = &mut watching.thinking {
                    thinking.finish(ranking);
                }
            }
            (Found::Tree(ranking), _, Some(Overlay::Tree(walk))) => walk.ranking.finish(ranking),
            (Found::Review(review), Stage::Over(replay), _) => {
                replay.finish_review(review, &self.context.session);
                // The rules have been learned by now, if that is what kept the game from being marked.
                self.mark();
            }
            (Found::Puzzle(found), Stage::Seeking(seeking), _) => match *found {
                Ok(puzzle) => self.set_puzzle(Some(puzzle)),
                failure => seeking.0.finish(failure),
            },
            (Found::Chances(chances), ..) => self.chances.finish(chances),
            (Found::Marked(Err(error)), ..) => self
                .outbox
                .notice(format!("The game is not marked: {error}")),
            (found, ..) => {
                if let Some((analysis, _)) = self.analysis_mut() {
                    analysis.finish(found);
                }
            }
        }
    }
}

//! The presenter's state, and the mode that follows from it.

mod advice;
mod asking;
mod choosing;
mod commands;
mod drills;
mod editing;
mod ending;
mod hearing;
mod saving;
mod trees;
mod turns;

use std::time::Duration;

use raceboard_core::{Choice, Draw, Place, Position, Seat};
use raceboard_play::arena::Rollout;
use raceboard_play::coach::{Puzzle, Review, Thresholds};
use raceboard_play::{Error, Phase, Ranking, SaveFile, Session, Values};
use schemars::JsonSchema;
use serde::Serialize;

use crate::animation::Animation;
use crate::autosave::Autosave;
use crate::editor::Editor;
use crate::facing;
use crate::guide::Guide;
use crate::input::News;
use crate::job::{Answer, Found, Pending, Tasks};
use crate::picker::Picker;
use crate::practice::Practice;
use crate::profile::Profile;
use crate::room::Wish;
use crate::room::guest::Guest;
use crate::tips::Tip;
use crate::tree::{MAX_TREE_MOVES, TreeWalk};
use crate::worker::{Job, Worker};

/// A position, with the draw on the table if there is one.
type Situation = (Position, Option<Draw>);

/// How often a frontend should look at the progress of a job.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// One game, as the people at it see it.
#[derive(Debug)]
pub struct Presenter {
    pub(crate) session: Session,
    pub(crate) profile: Profile,
    /// A puzzle, a position in the editor, or a game in a room has none.
    pub(crate) autosave: Option<Autosave>,
    pub(crate) guest: Option<Box<Guest>>,
    pub(crate) drill: Option<Drill>,
    guide: Option<Guide>,
    pub(crate) moment: Moment,
    pub(crate) pace: Pace,
    /// How far the board has been turned by hand, clockwise.
    quarter_turns: u8,
    /// The last chances that were found, which stay in view while the next are sought.
    pub(crate) chances: Option<Values>,
    chances_asked: Option<(Situation, Pending<Values>)>,
    /// How many moves deep each computer's tree is recorded while debug is on.
    debug_moves: u8,
    worker: Worker,
    jobs: Tasks,
    /// The jobs of the game before this one that had not been taken.
    handed_on: Vec<Job>,
    news: Vec<News>,
    /// Whether the game has ended, and its result waits for the history to be at hand.
    is_uncounted: bool,
}

/// Why a person's move is judged before anything else.
#[derive(Debug)]
pub(crate) enum Drill {
    /// It is a second try at a turn, from which the game then goes on.
    Retry,
    Practice(Box<Practice>),
}

/// Everything that belongs to one decision, and is forgotten when the game moves.
#[derive(Debug, Default)]
pub(crate) struct Moment {
    pub(crate) picker: Picker,
    /// The cursor among draws that are entered by hand. It starts nowhere, so a spare Enter invents none.
    pub(crate) draw_cursor: Option<usize>,
    /// The moves that an ambiguous line could mean, by letter.
    lettered: Vec<(char, Choice)>,
    /// The legs that such a line named, from which the next line may go on.
    legs_so_far: Option<String>,
    /// How many legs of the chosen move the board shows as made already.
    legs_shown: usize,
    pub(crate) animation: Animation,
    pub(crate) thinking: Option<Pending<Ranking>>,
    pub(crate) ranking: Option<Pending<(Ranking, Thresholds)>>,
    pub(crate) rollouts: Option<Pending<Vec<Rollout>>>,
    wants_rollouts: bool,
    pub(crate) advice: Option<Advice>,
    /// Whether a move that was tried has been counted.
    is_scored: bool,
    pub(crate) finding: Option<Pending<Puzzle>>,
    pub(crate) editor: Option<Editor>,
    /// The seat that is asked whether it really resigns.
    pub(crate) resigning: Option<Seat>,
    /// Whether a person has asked to see their throw or card.
    is_revealed: bool,
    /// The place that was picked last, which is all that is lit without guides.
    pub(crate) touched: Option<Place>,
    /// Whether nobody has a choice left, so that the game can be run out.
    pub(crate) is_down_to_luck: bool,
    /// Whether the game has just ended, and nothing has been pressed since.
    pub(crate) is_celebrating: bool,
    /// The move that the tutor has questioned. Chosen again, it is played.
    questioned: Option<Choice>,
    pub(crate) page: Option<Page>,
    pub(crate) review: Option<Pending<Review>>,
    /// The cursor among the turns that the review lists.
    pub(crate) review_cursor: usize,
    /// In a finished game, how many of its turns are shown.
    pub(crate) replay: Option<usize>,
    /// How many turns the log is scrolled back.
    pub(crate) log_scroll: usize,
    pub(crate) tip: Option<Tip>,
    /// Whether the tip and the like have been worked out for this prompt.
    is_prepared: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Advice {
    /// The ranked moves, with the cursor on one.
    Hints(usize),
    /// A move that was chosen, but waits for the tutor or has been questioned.
    Held(Box<Choice>),
    /// The answer to a drill, and the cursor among the ranked moves.
    Tried(Box<Choice>, usize),
}

/// What covers the game, and holds it still.
#[derive(Debug)]
pub(crate) enum Page {
    Tree(Box<TreeWalk>),
    Review,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Running,
    Paused,
    /// One more move, then paused.
    Stepping,
    /// People's moves play themselves, until one of them has a choice.
    RunningOut,
}

/// What a presenter is showing, and so what its inputs mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub enum Mode {
    /// A move is being shown.
    Animating,
    /// The game goes on without anybody's choice, or is paused.
    Watching,
    /// A person must enter a throw or card.
    Drawing,
    /// A person must throw, or turn their card.
    Revealing,
    /// A person must choose a move.
    Choosing,
    /// The same, with hints or the tutor in view.
    Advising,
    /// A move that was tried in a puzzle, or tried again, has its verdict.
    Judged,
    /// A person is asked whether they really resign.
    Resigning,
    /// A person is asked whether somebody else in the room may take a move back.
    Consenting,
    /// The game has ended, and can be stepped through.
    Over,
    /// The moves of a past turn, or of the editor's position, are ranked.
    Examining,
    /// A position is being set up.
    Editing,
    /// A search tree is open.
    Tree,
    /// The review is open.
    Review,
}

impl Moment {
    fn new(session: &Session) -> Self {
        let is_a_persons_turn = session.player(session.position().turn).is_human();
        let moves = if is_a_persons_turn {
            session.orders()
        } else {
            &[]
        };
        Self {
            picker: Picker::new(&session.spec().board, moves),
            ..Self::default()
        }
    }
}

impl Presenter {
    /// Presents a game, which is kept in `file`. Nothing moves until [`advance`](Self::advance).
    pub fn new(session: Session, file: SaveFile, profile: Profile) -> Self {
        Self {
            autosave: Some(Autosave::new(file)),
            ..Self::unsaved(session, profile)
        }
    }

    fn unsaved(session: Session, profile: Profile) -> Self {
        let notices = session
            .notice()
            .into_iter()
            .chain(session.rules().warning());
        Self {
            moment: Moment::new(&session),
            news: notices.map(News::Notice).collect(),
            guide: session.is_guided().then(|| Guide::new(&session)),
            worker: Worker::new(session.rules().clone()),
            session,
            profile,
            autosave: None,
            guest: None,
            drill: None,
            pace: Pace::Running,
            quarter_turns: 0,
            chances: None,
            chances_asked: None,
            debug_moves: MAX_TREE_MOVES,
            jobs: Vec::new(),
            handed_on: Vec::new(),
            is_uncounted: false,
        }
    }

    /// The game.
    pub fn session(&self) -> &Session {
        &self.session
    }

    /// The settings in force.
    pub fn profile(&self) -> &Profile {
        &self.profile
    }

    /// The same, to be changed.
    pub fn profile_mut(&mut self) -> &mut Profile {
        &mut self.profile
    }

    /// Sets how many moves deep each computer's tree is recorded. At 0, debug is off for this run.
    pub fn set_debug(&mut self, moves: u8) {
        self.profile.settings.debug = moves > 0;
        self.debug_moves = moves.min(MAX_TREE_MOVES);
    }

    /// The slow work that has been asked for since the last call.
    pub fn take_jobs(&mut self) -> Vec<Job> {
        let job = |(task, watch)| Job {
            worker: self.worker.clone(),
            task,
            watch,
        };
        let own = self.jobs.drain(..).map(job);
        self.handed_on.drain(..).chain(own).collect()
    }

    /// Whether [`take_news`](Self::take_news) has anything about the game.
    pub fn has_news(&self) -> bool {
        !self.news.is_empty()
    }

    /// What has happened since the last call.
    pub fn take_news(&mut self) -> Vec<News> {
        self.news
            .extend(self.profile.take_notice().map(News::Notice));
        std::mem::take(&mut self.news)
    }

    /// What is being shown. A page waits for the move that it is about to be shown.
    pub fn mode(&self) -> Mode {
        let moment = &self.moment;
        match (&moment.page, &moment.advice) {
            _ if moment.resigning.is_some() => Mode::Resigning,
            _ if moment.animation.is_running() => Mode::Animating,
            _ if self
                .guest
                .as_ref()
                .is_some_and(|guest| guest.request(Wish::TakeBack).is_some()) =>
            {
                Mode::Consenting
            }
            (Some(Page::Tree(_)), _) => Mode::Tree,
            (Some(Page::Review), _) => Mode::Review,
            (None, Some(_)) if moment.editor.is_some() || self.session.is_over() => Mode::Examining,
            _ if moment.editor.is_some() => Mode::Editing,
            _ if self.session.is_over() => Mode::Over,
            _ if !self.is_prompting() => Mode::Watching,
            _ if self.session.draw().is_none() => Mode::Drawing,
            _ if self.is_draw_hidden() => Mode::Revealing,
            (None, Some(Advice::Tried(..))) => Mode::Judged,
            (None, Some(_)) => Mode::Advising,
            (None, None) => Mode::Choosing,
        }
    }

    /// Whether the game waits for a person to choose a move, or to enter or reveal a draw.
    pub fn is_prompting(&self) -> bool {
        match self.session.phase() {
            _ if self.moment.animation.is_running() || self.moment.finding.is_some() => false,
            Phase::Draw(_) => self.guest.is_none(),
            Phase::Move(seat, _) => {
                self.is_at_hand(seat) && self.may_move(seat) && self.automatic_move().is_none()
            }
            Phase::Won(_) | Phase::Unfinished => false,
        }
    }

    /// Whether the draw on the table waits for its person to throw it, or to turn it over.
    pub(crate) fn is_draw_hidden(&self) -> bool {
        self.profile.settings.own_draws
            && matches!(self.session.phase(), Phase::Move(seat, _) if self.is_at_hand(seat))
            && !(self.moment.is_revealed || self.session.has_manual_draws())
            && self.drill.is_none()
            && self.pace != Pace::RunningOut
    }

    /// The draw on the table, unless it is hidden.
    pub(crate) fn draw_in_view(&self) -> Option<Draw> {
        self.session.draw().filter(|_| !self.is_draw_hidden())
    }

    /// How soon it wants an [`Input::Tick`](crate::Input::Tick); never, while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        let moment = &self.moment;
        let is_waiting = moment.thinking.as_ref().is_some_and(Pending::is_running)
            || moment.ranking.as_ref().is_some_and(Pending::is_running)
            || moment.rollouts.as_ref().is_some_and(Pending::is_running)
            || moment.finding.as_ref().is_some_and(Pending::is_running)
            || moment.review.as_ref().is_some_and(Pending::is_running);
        let guest = self.guest.as_ref();
        if moment.animation.is_running() {
            moment.animation.next_change()
        } else if guest.is_some_and(|guest| !guest.inbox.is_empty()) {
            Some(Duration::ZERO)
        } else if let Some(guest) = guest.filter(|guest| !guest.backoff.is_zero()) {
            Some(guest.backoff)
        } else if self.may_go_on() && self.automatic_move().is_some() {
            Some(Duration::ZERO)
        } else {
            is_waiting.then_some(PROGRESS_INTERVAL)
        }
    }

    /// Takes in a finished job. One that is no longer wanted is dropped.
    pub fn finish(&mut self, Answer { watch, found }: Answer) {
        if watch.is_cancelled() {
            return;
        }
        let moment = &mut self.moment;
        match found {
            Found::Move(ranking) if let Some(pending) = &mut moment.thinking => {
                self.news.extend(
                    ranking
                        .as_ref()
                        .err()
                        .map(|error| News::ComputerFailed(error.to_string())),
                );
                pending.finish(ranking);
            }
            Found::Ranking(ranking) if let Some(pending) = &mut moment.ranking => {
                pending.finish(ranking)
            }
            Found::Chances(chances) if let Some((_, pending)) = &mut self.chances_asked => {
                pending.finish(chances)
            }
            Found::Tree(ranking) if let Some(Page::Tree(tree)) = &mut moment.page => {
                tree.ranking.finish(ranking)
            }
            Found::Review(review) if let Some(pending) = &mut moment.review => {
                pending.finish(review);
                // The rules have been learned by now, if that is what kept the game from being marked.
                self.mark();
            }
            Found::Marked(Err(error)) => self
                .news
                .push(News::Notice(format!("The game is not marked: {error}"))),
            Found::Rollouts(rollouts) if let Some(pending) = &mut moment.rollouts => {
                pending.finish(rollouts)
            }
            Found::Puzzle(found) if let Some(pending) = &mut moment.finding => match *found {
                Ok(puzzle) => self.set_puzzle(Some(puzzle)),
                failure => pending.finish(failure),
            },
            _ => {}
        }
    }

    /// How far the board is turned, in quarters clockwise.
    pub fn quarter_turns(&self) -> u8 {
        let viewer = self
            .person_in_front()
            .filter(|_| self.profile.settings.facing);
        let facing = viewer.map_or(0, |seat| facing::toward(self.session.spec(), seat));
        (facing + self.quarter_turns) % 4
    }

    /// The tip for the present prompt, if there is one.
    pub fn tip(&self) -> Option<Tip> {
        let (title, text) = match &self.drill {
            Some(Drill::Practice(practice)) => ("Puzzle", practice.origin()?),
            Some(Drill::Retry) => (
                "A second try",
                "Find the best move. This is a new game, which no tally counts.".to_owned(),
            ),
            None if self.moment.tip.is_some() || !self.moment.is_down_to_luck => {
                return self.moment.tip.clone();
            }
            None => (
                "The rest is luck",
                "You have no more choices to make, so you can run to the end.".to_owned(),
            ),
        };
        Some(Tip::new(title.to_owned(), text))
    }

    /// Forgets everything that belonged to the decision that was in view.
    fn start_afresh(&mut self) {
        self.moment = Moment::new(&self.session);
        self.autosave.iter_mut().for_each(Autosave::note_change);
    }

    fn refuse(&mut self, error: &Error) {
        self.news
            .push(News::Refused(crate::words::narrate::sentence(error)));
    }
}

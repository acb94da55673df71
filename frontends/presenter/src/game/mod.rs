//! The presenter's state, and the turn loop: how a game moves on by itself.

mod advice;
mod choosing;
mod commands;

use std::path::Path;
use std::time::Duration;

use raceboard_core::{Choice, Draw, Position};
use raceboard_play::coach::{Review, Thresholds};
use raceboard_play::{Error, Phase, Player, SaveFile, Session, Thought, Values};

use crate::animation::Animation;
use crate::autosave::{Autosave, Saved};
use crate::input::News;
use crate::job::{Answer, Found, Job, Pending, Task};
use crate::picker::Picker;
use crate::profile::Profile;
use crate::tips::{self, Tip};
use crate::tree::{MAX_TREE_MOVES, TreeWalk};

/// A position, with the draw on the table if there is one.
type Situation = (Position, Option<Draw>);

/// How often a frontend should look at the progress of a job.
const PROGRESS_INTERVAL: Duration = Duration::from_millis(200);

/// One game, as the people at it see it.
#[derive(Debug)]
pub struct Presenter {
    pub(crate) session: Session,
    pub(crate) profile: Profile,
    pub(crate) autosave: Autosave,
    pub(crate) moment: Moment,
    pub(crate) pace: Pace,
    /// Whether the board is seen from the other side of the table.
    pub(crate) is_flipped: bool,
    /// The last chances that were found, which stay in view while the next are sought.
    pub(crate) chances: Option<Values>,
    chances_asked: Option<(Situation, Pending<Values>)>,
    /// How many moves deep each computer's tree is recorded while debug is on.
    debug_moves: u8,
    jobs: Vec<Job>,
    news: Vec<News>,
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
    pub(crate) animation: Animation,
    pub(crate) thinking: Option<Pending<Thought>>,
    pub(crate) ranking: Option<Pending<(Thought, Thresholds)>>,
    pub(crate) advice: Option<Advice>,
    /// The move that the tutor has questioned. Chosen again, it is played.
    questioned: Option<Choice>,
    pub(crate) page: Option<Page>,
    pub(crate) review: Option<Pending<Review>>,
    /// The cursor among the review's turning points.
    pub(crate) review_cursor: usize,
    /// In a finished game, how many of its turns are shown.
    pub(crate) replay: Option<usize>,
    /// How many turns the log is scrolled back.
    pub(crate) log_scroll: usize,
    pub(crate) tip: Option<Tip>,
    has_sought_tip: bool,
}

#[derive(Clone, Debug)]
pub(crate) enum Advice {
    /// The ranked moves, with the cursor on one.
    Hints(usize),
    /// A move that was chosen, but waits for the tutor or has been questioned.
    Held(Box<Choice>),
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
}

/// What a presenter is showing, and so what its inputs mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// A move is being shown.
    Animating,
    /// The game goes on without anybody's choice, or is paused.
    Watching,
    /// A person must enter a throw or card.
    Drawing,
    /// A person must choose a move.
    Choosing,
    /// The same, with hints or the tutor in view.
    Advising,
    /// The game has ended, and can be stepped through.
    Over,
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
            moment: Moment::new(&session),
            news: session
                .notice()
                .into_iter()
                .chain(session.rules().warning())
                .map(News::Notice)
                .collect(),
            session,
            profile,
            autosave: Autosave::new(file),
            pace: Pace::Running,
            is_flipped: false,
            chances: None,
            chances_asked: None,
            debug_moves: MAX_TREE_MOVES,
            jobs: Vec::new(),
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
        std::mem::take(&mut self.jobs)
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
        match (&self.moment.page, self.session.phase()) {
            _ if self.moment.animation.is_running() => Mode::Animating,
            (Some(Page::Tree(_)), _) => Mode::Tree,
            (Some(Page::Review), _) => Mode::Review,
            (None, Phase::Won(_) | Phase::Unfinished) => Mode::Over,
            (None, Phase::Draw(_)) => Mode::Drawing,
            _ if !self.is_prompting() => Mode::Watching,
            _ if self.moment.advice.is_some() => Mode::Advising,
            _ => Mode::Choosing,
        }
    }

    /// Whether the game waits for a person to choose a move or enter a draw.
    pub fn is_prompting(&self) -> bool {
        match self.session.phase() {
            _ if self.moment.animation.is_running() => false,
            Phase::Draw(_) => true,
            Phase::Move(seat, _) => {
                self.session.player(seat).is_human() && self.automatic_move().is_none()
            }
            Phase::Won(_) | Phase::Unfinished => false,
        }
    }

    /// How soon it wants an [`Input::Tick`](crate::Input::Tick); never, while nothing moves.
    pub fn wake_in(&self) -> Option<Duration> {
        let Moment {
            thinking,
            ranking,
            review,
            animation,
            ..
        } = &self.moment;
        let is_waiting = thinking.as_ref().is_some_and(Pending::is_running)
            || ranking.as_ref().is_some_and(Pending::is_running)
            || review.as_ref().is_some_and(Pending::is_running);
        if animation.is_running() {
            animation.next_change()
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
            Found::Move(thought) if let Some(pending) = &mut moment.thinking => {
                self.news.extend(
                    thought
                        .as_ref()
                        .err()
                        .map(|error| News::ComputerFailed(error.to_string())),
                );
                pending.finish(thought);
            }
            Found::Ranking(ranking) if let Some(pending) = &mut moment.ranking => {
                pending.finish(ranking)
            }
            Found::Chances(chances) if let Some((_, pending)) = &mut self.chances_asked => {
                pending.finish(chances)
            }
            Found::Tree(thought) if let Some(Page::Tree(tree)) = &mut moment.page => {
                tree.thought.finish(thought)
            }
            Found::Review(review) if let Some(pending) = &mut moment.review => {
                pending.finish(review)
            }
            _ => {}
        }
    }

    /// Does whatever needs no input: at most one move, so that people are heard between moves. Call it
    /// after each input and each finished job, for as long as the game is in view.
    pub fn advance(&mut self) {
        self.hear_tutor();
        if !self.moment.animation.is_running() && self.may_go_on() {
            self.play_automatic_move();
        }
        // The next computer thinks while the last move is still being shown.
        self.start_thinking();
        self.follow_chances();
        let is_prompting = self.is_prompting();
        if is_prompting && !std::mem::replace(&mut self.moment.has_sought_tip, true) {
            self.find_tip();
        }
        let has_failed = self.autosave.state() == Saved::Failed;
        if self.autosave.is_due(&self.session, is_prompting)
            && let Err(error) = self.save()
            && !has_failed
        {
            self.news
                .push(News::Notice(format!("The game is not saved: {error}")));
        }
    }

    /// Saves now, unless nothing has changed.
    pub fn save(&mut self) -> Result<(), Error> {
        self.news
            .extend(self.autosave.save(&self.session)?.map(News::Notice));
        Ok(())
    }

    /// Saves to a file of the user's choice, now and from now on.
    pub fn save_as(&mut self, path: &Path) -> Result<(), Error> {
        let mut chosen = Autosave::new(SaveFile::at(self.profile.home(), path)?);
        self.news
            .extend(chosen.save(&self.session)?.map(News::Notice));
        let before = std::mem::replace(&mut self.autosave, chosen);
        before.file.supersede(&self.autosave.file);
        Ok(())
    }

    /// Where the game is saved.
    pub fn path(&self) -> &Path {
        self.autosave.file.path()
    }

    /// Whether the board is seen from the other side of the table.
    pub fn is_flipped(&self) -> bool {
        self.is_flipped
    }

    /// The tip for the present prompt, if there is one.
    pub fn tip(&self) -> Option<&Tip> {
        self.moment.tip.as_ref()
    }

    /// Forgets everything that belonged to the decision that was in view.
    fn start_afresh(&mut self) {
        self.moment = Moment::new(&self.session);
        self.autosave.note_change();
    }

    /// Makes a legal move, which a person has `chosen` or else nobody had to.
    fn play(&mut self, notation: &str, chosen: bool) {
        let index = self.session.turns().len();
        if let Err(error) = self.session.play(notation) {
            self.pace = Pace::Paused;
            return self.refuse(&error);
        }
        let traced = self.moment.thinking.take().filter(|pending| {
            pending
                .value()
                .is_some_and(|thought| thought.tree.is_some())
        });
        let thought = traced
            .as_ref()
            .and_then(Pending::value)
            .cloned()
            .map(Box::new);
        self.news.push(News::Played {
            index,
            chosen,
            thought,
        });
        self.start_afresh();
        self.moment.animation = Animation::new(&self.session, self.profile.settings.speed, chosen);
        if let Some(traced) = traced
            && self.profile.settings.debug
            && !self.session.turns()[index].forced
        {
            self.moment.page = Some(Page::Tree(
                TreeWalk::recorded(&self.session, index, traced).into(),
            ));
        }
        if self.session.is_over() && self.session.has_humans() {
            self.profile
                .remember(|settings| settings.count(&self.session));
        }
    }

    fn refuse(&mut self, error: &Error) {
        self.news
            .push(News::Refused(crate::words::narrate::sentence(error)));
    }

    fn may_go_on(&self) -> bool {
        self.pace != Pace::Paused && self.moment.page.is_none()
    }

    /// Whether a computer must be asked. While debug is on it shows its thinking even without a choice.
    fn must_think(&self, player: &Player) -> bool {
        let shows_thinking = self.profile.settings.debug && player.eval().is_some();
        !player.is_human() && (shows_thinking || !self.session.is_forced())
    }

    /// The move that needs nobody's decision any more, if there is one.
    fn automatic_move(&self) -> Option<&Choice> {
        let Phase::Move(seat, _) = self.session.phase() else {
            return None;
        };
        let player = self.session.player(seat);
        let choices = self.session.choices();
        if self.must_think(player) {
            return Some(
                &self
                    .moment
                    .thinking
                    .as_ref()?
                    .value()?
                    .moves
                    .first()?
                    .choice,
            );
        }
        let plays_itself = !player.is_human()
            || (self.profile.settings.auto_forced && self.session.is_forced())
            || choices.iter().all(Choice::is_pass);
        choices.first().filter(|_| plays_itself)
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
        let Phase::Move(seat, draw) = self.session.phase() else {
            return;
        };
        let player = self.session.player(seat);
        if self.moment.thinking.is_some() || !self.must_think(player) {
            return;
        }
        let task = Task::Think {
            seat,
            player: player.clone(),
            decision: (self.session.position(), draw),
            whim: self.session.whim(),
            tree_moves: if self.profile.settings.debug {
                self.debug_moves
            } else {
                0
            },
        };
        self.moment.thinking = Some(Pending::start(task, &mut self.jobs));
    }

    fn find_tip(&mut self) {
        let settings = &self.profile.settings;
        self.moment.tip = settings
            .tips
            .then(|| tips::find(&self.session, &settings.explained))
            .flatten();
        if let Some(tip) = &self.moment.tip {
            self.profile
                .remember(|settings| _ = settings.explained.insert(tip.key.clone()));
        }
    }
}

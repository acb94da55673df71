//! Slow work as data: what is asked, what comes back, and the wait between.

use raceboard_core::{Choice, Draw, Position, RandomStream, Seat};
use raceboard_play::arena::{Rollout, Survey, SurveyStep};
use raceboard_play::coach::{Puzzle, Review, Thresholds};
use raceboard_play::{Budget, Error, Player, Ranking, Search, Session, Values, Watch};

/// The tasks that have yet to be handed out, each with the watch that cancels it.
pub(crate) type Tasks = Vec<(Task, Watch)>;

/// The kinds of slow work.
#[derive(Debug)]
pub(crate) enum Task {
    /// Choose a computer's move.
    Think {
        /// Whose move it is.
        seat: Seat,
        /// Who plays that seat.
        player: Player,
        /// The position and its draw.
        decision: (Position, Draw),
        /// All the randomness that it may use.
        random: RandomStream,
        /// How many moves deep to record its tree.
        tree_moves: u8,
    },
    /// Rank the moves of a position and its draw, for hints and the tutor.
    Rank(Position, Draw),
    /// Find each team's winning chance, with this draw on the table or before any.
    Chances(Position, Option<Draw>),
    /// Search a position and its draw, and record the tree.
    Tree(Position, Draw, Thinker),
    /// Review a game.
    Review(Box<Session>),
    /// Mark a finished game, for the history and for practice.
    Mark(Box<Session>),
    /// Play some moves of a position and its draw out.
    RollOut(Position, Draw, Vec<Choice>),
    /// Find out how long a game takes.
    Measure,
    /// Find a puzzle in computer games with this seed.
    FindPuzzle(u64),
    /// Play some games, to see whether the rules make a good one.
    Survey(SurveyStep),
}

impl Task {
    /// Its result, where it could not even begin.
    pub(crate) fn failure(&self, error: Error) -> Found {
        match self {
            Self::Think { .. } => Found::Move(Err(error)),
            Self::Rank(..) => Found::Ranking(Err(error)),
            Self::Chances(..) => Found::Chances(Err(error)),
            Self::Tree(..) => Found::Tree(Err(error)),
            Self::Review(_) => Found::Review(Err(error)),
            Self::Mark(_) => Found::Marked(Err(error)),
            Self::RollOut(..) => Found::Rollouts(Err(error)),
            Self::Measure => Found::Measured,
            Self::Survey(_) => Found::Survey(Err(error).into()),
            Self::FindPuzzle(_) => Found::Puzzle(Err(error).into()),
        }
    }
}

/// Whose search a tree shows.
#[derive(Clone, Debug, Default)]
pub(crate) struct Thinker {
    /// The coach, if nobody else.
    pub(crate) player: Option<Player>,
    /// The moves to record, if the user chose them. Each move then gets its exact value.
    pub(crate) moves: Option<u8>,
    /// What the user has changed.
    pub(crate) depth: Option<u8>,
    pub(crate) flips_cache: bool,
    pub(crate) flips_pruning: bool,
}

impl Thinker {
    /// Once anything is changed, any player becomes a plain search to a fixed depth.
    pub(crate) fn varied(&self, player: Player) -> Player {
        let (Some(depth), Some(eval)) = (self.depth, player.eval()) else {
            return player;
        };
        let mut search = Search::new(Budget::Depth(depth));
        search.eval = eval.clone();
        if let Player::Search(own) = &player {
            search.cache = own.cache;
            search.prune = own.prune;
        }
        search.cache ^= self.flips_cache;
        search.prune ^= self.flips_pruning;
        Player::Search(search)
    }
}

/// A finished job, for [`Presenter::finish`](crate::Presenter::finish).
#[derive(Debug)]
pub struct Answer {
    pub(crate) watch: Watch,
    pub(crate) found: Found,
}

/// The result of each kind of [`Task`].
#[derive(Debug)]
pub(crate) enum Found {
    Move(Result<Ranking, Error>),
    Ranking(Result<(Ranking, Thresholds), Error>),
    Chances(Result<Values, Error>),
    Tree(Result<Ranking, Error>),
    Review(Result<Review, Error>),
    Marked(Result<(), Error>),
    /// The rules remember the result themselves.
    Measured,
    Rollouts(Result<Vec<Rollout>, Error>),
    Puzzle(Box<Result<Puzzle, Error>>),
    Survey(Box<Result<Survey, Error>>),
}

/// A job's result, once there is one. Dropping this cancels the job, so a late answer reaches nobody.
#[derive(Debug)]
pub(crate) struct Pending<T> {
    watch: Watch,
    result: Option<Result<T, Error>>,
}

impl<T> Pending<T> {
    pub(crate) fn start(task: Task, jobs: &mut Tasks) -> Self {
        let watch = Watch::default();
        jobs.push((task, watch.clone()));
        Self {
            watch,
            result: None,
        }
    }

    pub(crate) fn finish(&mut self, result: Result<T, Error>) {
        self.result = Some(result);
    }

    pub(crate) fn is_running(&self) -> bool {
        self.result.is_none()
    }

    pub(crate) fn value(&self) -> Option<&T> {
        self.result.as_ref()?.as_ref().ok()
    }

    pub(crate) fn error(&self) -> Option<&Error> {
        self.result.as_ref()?.as_ref().err()
    }

    /// The result, or why there is none, once the job has ended.
    pub(crate) fn outcome(&self) -> Option<Result<&T, &Error>> {
        self.result.as_ref().map(Result::as_ref)
    }

    /// What it is doing and how far it has come, if it says.
    pub(crate) fn progress(&self) -> Option<(String, f64)> {
        self.watch.progress()
    }
}

impl<T> Drop for Pending<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

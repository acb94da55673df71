//! Doing a presenter's jobs.

use std::sync::{Arc, Mutex, PoisonError};

use raceboard_core::{Draw, MAX_SEATS, Position, RandomStream, Seat};
use raceboard_play::arena::SurveyStep;
use raceboard_play::coach::{Coach, History};
use raceboard_play::{Computer, Error, Player, Ranking, RuleSet, Session, Watch};

use crate::job::{Answer, Found, Task, Thinker};
use crate::tree::MAX_TREE_MOVES;

/// How often each move is played out when that is asked for during a game.
pub(crate) const ROLLOUT_GAMES: u64 = 300;

/// A seat's computer, kept between moves so that an outside program is started only once.
type Slot = Mutex<Option<(Player, Computer)>>;

/// What the jobs of one game share.
#[derive(Clone)]
pub(crate) struct Worker {
    pub(crate) rules: RuleSet,
    computers: Arc<[Slot; MAX_SEATS]>,
}

/// Slow work, to be done wherever the frontend likes.
#[derive(Debug)]
pub struct Job {
    pub(crate) worker: Worker,
    pub(crate) task: Task,
    /// Cancelled as soon as the answer is no longer wanted.
    pub(crate) watch: Watch,
}

/// How long a job may take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Length {
    /// As long as one move does.
    Moment,
    /// Seconds, as a review or a rollout does.
    Long,
    /// It must learn the rules first.
    Learning,
}

impl std::fmt::Debug for Worker {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.rules.fmt(out)
    }
}

impl Job {
    /// How long it may take. Finding that out reads the weights, which takes a moment itself.
    pub fn length(&self) -> Length {
        let rules = &self.worker.rules;
        match &self.task {
            Task::Think { player, .. }
            | Task::Tree(
                ..,
                Thinker {
                    player: Some(player),
                    ..
                },
            ) => match rules.is_prepared(player) {
                true => Length::Moment,
                false => Length::Learning,
            },
            Task::Mark(_) | Task::Measure | Task::Survey(SurveyStep::Rough) => Length::Long,
            Task::Survey(_) if !rules.is_prepared(&Player::COMPUTER) => Length::Learning,
            _ if Coach::must_learn(rules) => Length::Learning,
            Task::Rank(..) | Task::Chances(..) | Task::Tree(..) if Coach::is_ready(rules) => {
                Length::Moment
            }
            _ => Length::Long,
        }
    }

    /// Whether its answer is no longer wanted.
    pub fn is_cancelled(&self) -> bool {
        self.watch.is_cancelled()
    }

    /// Does the job on this thread, or stops early if it is cancelled. A long one may use so many `threads`.
    pub fn run(self, threads: usize) -> Answer {
        let Self {
            worker,
            task,
            watch,
        } = self;
        let found = worker.run(task, threads, &watch);
        Answer { watch, found }
    }
}

impl Worker {
    pub(crate) fn new(rules: RuleSet) -> Self {
        Self {
            rules,
            computers: Arc::default(),
        }
    }

    fn run(&self, task: Task, threads: usize, watch: &Watch) -> Found {
        let coach = || match watch.is_cancelled() {
            true => Err(Error::Cancelled),
            false => Coach::new(&self.rules, threads, watch),
        };
        match task {
            Task::Think {
                seat,
                player,
                decision: (position, draw),
                random,
                tree_moves,
            } => Found::Move(
                self.with_computer(seat, player, threads, watch, |computer| {
                    computer.record_tree(tree_moves);
                    computer.think(&position, draw, random, watch)
                }),
            ),
            Task::Rank(position, draw) => {
                Found::Ranking(coach().and_then(|coach| {
                    Ok((coach.rank(&position, draw, watch)?, coach.thresholds()))
                }))
            }
            Task::Chances(position, draw) => {
                Found::Chances(coach().and_then(|coach| coach.chances(&position, draw, watch)))
            }
            Task::Tree(position, draw, thinker) => {
                Found::Tree(self.tree(&position, draw, &thinker, threads, watch))
            }
            Task::Review(session) => {
                Found::Review(coach().and_then(|coach| coach.review(&session, threads, watch)))
            }
            Task::Mark(session) => Found::Marked(self.wants_marks(&session).and_then(
                |is_wanted| match is_wanted {
                    true => History::keep_marks(
                        self.rules.home(),
                        &session,
                        coach()?.mark(&session, watch)?,
                    ),
                    false => Ok(()),
                },
            )),
            Task::RollOut(position, _, moves) => Found::Rollouts(coach().and_then(|coach| {
                let team = self.rules.spec().team(position.turn);
                coach.roll_out((team, &moves), ROLLOUT_GAMES, 0, threads, watch)
            })),
            Task::Measure => {
                // Without it, no length is shown.
                let _ = self.rules.find_minutes(watch);
                Found::Measured
            }
            Task::Survey(step) => Found::Survey(step.run(&self.rules, watch).into()),
            Task::FindPuzzle(seed) => Found::Puzzle(
                coach()
                    .and_then(|coach| coach.find_puzzle(seed, watch))
                    .into(),
            ),
        }
    }

    /// Nobody asked for marks, so they are not worth learning the rules for.
    pub(crate) fn wants_marks(&self, session: &Session) -> Result<bool, Error> {
        Ok(History::awaits_marks(self.rules.home(), session)? && !Coach::must_learn(&self.rules))
    }

    fn with_computer(
        &self,
        seat: Seat,
        player: Player,
        threads: usize,
        watch: &Watch,
        think: impl FnOnce(&mut Computer) -> Result<Ranking, Error>,
    ) -> Result<Ranking, Error> {
        let mut slot = self.computers[seat.index()]
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        let (_, computer) = match &mut *slot {
            Some(kept) if kept.0 == player => kept,
            slot => {
                self.rules.prepare(&player, threads, watch)?;
                let computer = self.rules.computer(&player, threads)?;
                slot.insert((player, computer))
            }
        };
        think(computer)
    }

    fn tree(
        &self,
        position: &Position,
        draw: Draw,
        thinker: &Thinker,
        threads: usize,
        watch: &Watch,
    ) -> Result<Ranking, Error> {
        let coach = || Coach::new(&self.rules, threads, watch);
        let mut computer = match (&thinker.player, thinker.depth) {
            (None, None) => coach()?.explainer(thinker.moves.unwrap_or(0))?,
            (own, _) => {
                let player = match own {
                    Some(player) => thinker.varied(player.clone()),
                    None => thinker.varied(coach()?.player(0)),
                };
                self.rules.prepare(&player, threads, watch)?;
                self.rules.computer(&player, 1)?
            }
        };
        if thinker.moves.is_some() {
            computer.value_every_move(true);
        }
        computer.record_tree(thinker.moves.unwrap_or(MAX_TREE_MOVES));
        computer.think(position, draw, RandomStream::new(0), watch)
    }
}

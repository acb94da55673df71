//! Doing a presenter's jobs.

use std::sync::{Arc, Mutex, PoisonError};

use raceboard_core::{Draw, Luck, MAX_SEATS, Position, Seat};
use raceboard_play::coach::Coach;
use raceboard_play::{Computer, Error, Player, Rules, Thought, Watch};

use crate::job::{Answer, Found, Task, Thinker};
use crate::tree::MAX_TREE_MOVES;

/// How often each move is played out when that is asked for during a game.
pub(crate) const ROLLOUT_GAMES: u64 = 300;

/// A seat's computer, kept between moves so that an outside program is started only once.
type Slot = Mutex<Option<(Player, Computer)>>;

/// What the jobs of one game share.
#[derive(Clone)]
pub(crate) struct Worker {
    rules: Rules,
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

impl std::fmt::Debug for Worker {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        self.rules.fmt(out)
    }
}

impl Job {
    /// The job, and whether it may take seconds rather than the moment that one move does. Finding that out
    /// loads the weights, which takes such a moment itself.
    pub fn with_length(self) -> (Self, bool) {
        let rules = &self.worker.rules;
        let is_one_search = matches!(
            self.task,
            Task::Think { .. } | Task::Rank(..) | Task::Chances(..) | Task::Tree(..)
        );
        let is_long = !is_one_search || (rules.has_decisions() && !Coach::is_ready(rules));
        (self, is_long)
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
    pub(crate) fn new(rules: Rules) -> Self {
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
                whim,
                tree_moves,
            } => Found::Move(
                self.with_computer(seat, player, threads, watch, |computer| {
                    computer.record_tree(tree_moves);
                    computer.think(&position, draw, whim, watch)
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
            // Nobody asked for marks, so they are not worth learning the rules for.
            Task::Mark(_) if !Coach::is_ready(&self.rules) => Found::Marked(Ok(())),
            Task::Mark(session) => {
                Found::Marked(coach().and_then(|coach| coach.learn_from(&session, watch)))
            }
            Task::RollOut(team, moves) => Found::Rollouts(coach().and_then(|coach| {
                coach.roll_out((team, &moves), ROLLOUT_GAMES, 0, threads, watch)
            })),
            Task::FindPuzzle(seed) => Found::Puzzle(
                coach()
                    .and_then(|coach| coach.find_puzzle(seed, watch))
                    .into(),
            ),
        }
    }

    fn with_computer(
        &self,
        seat: Seat,
        player: Player,
        threads: usize,
        watch: &Watch,
        think: impl FnOnce(&mut Computer) -> Result<Thought, Error>,
    ) -> Result<Thought, Error> {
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
    ) -> Result<Thought, Error> {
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
            computer.value_every_move();
        }
        computer.record_tree(thinker.moves.unwrap_or(MAX_TREE_MOVES));
        computer.think(position, draw, Luck::new(0), watch)
    }
}

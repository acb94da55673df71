//! Doing a presenter's jobs.

use std::sync::{Arc, Mutex, PoisonError};

use raceboard_core::{Draw, Luck, MAX_SEATS, Position, Seat};
use raceboard_play::coach::Coach;
use raceboard_play::{Computer, Error, Player, Rules, Thought, Watch};

use crate::job::{Answer, Found, Job, Task, Thinker};
use crate::tree::MAX_TREE_MOVES;

/// A seat's computer, kept between moves so that an outside program is started only once.
type Slot = Mutex<Option<(Player, Computer)>>;

/// Does the jobs of games under one rule set, on the thread that calls it. Clones share their computers.
#[derive(Clone)]
pub struct Worker {
    rules: Rules,
    threads: usize,
    computers: Arc<[Slot; MAX_SEATS]>,
}

impl Worker {
    /// A worker whose long jobs may use so many `threads`. With one, it starts none.
    pub fn new(rules: Rules, threads: usize) -> Self {
        Self {
            rules,
            threads,
            computers: Arc::default(),
        }
    }

    /// Does a job, or stops early if it is cancelled.
    pub fn run(&self, Job { task, watch }: Job) -> Answer {
        let coach = || match watch.is_cancelled() {
            true => Err(Error::Cancelled),
            false => Coach::new(&self.rules, self.threads, &watch),
        };
        let found =
            match task {
                Task::Think {
                    seat,
                    player,
                    decision: (position, draw),
                    whim,
                    tree_moves,
                } => Found::Move(self.with_computer(seat, player, &watch, |computer| {
                    computer.record_tree(tree_moves);
                    computer.think(&position, draw, whim, &watch)
                })),
                Task::Rank(position, draw) => Found::Ranking(coach().and_then(|coach| {
                    Ok((coach.rank(&position, draw, &watch)?, coach.thresholds()))
                })),
                Task::Chances(position, draw) => {
                    Found::Chances(coach().and_then(|coach| coach.chances(&position, draw, &watch)))
                }
                Task::Tree(position, draw, thinker) => {
                    Found::Tree(self.tree(&position, draw, &thinker, &watch))
                }
                Task::Review(session) => Found::Review(
                    coach().and_then(|coach| coach.review(&session, self.threads, &watch)),
                ),
            };
        Answer { watch, found }
    }

    fn with_computer(
        &self,
        seat: Seat,
        player: Player,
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
                self.rules.prepare(&player, self.threads, watch)?;
                let computer = self.rules.computer(&player, self.threads)?;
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
        watch: &Watch,
    ) -> Result<Thought, Error> {
        let coach = || Coach::new(&self.rules, self.threads, watch);
        let mut computer = match (&thinker.player, thinker.depth) {
            (None, None) => coach()?.explainer(thinker.moves.unwrap_or(0))?,
            (own, _) => {
                let player = match own {
                    Some(player) => thinker.varied(player.clone()),
                    None => thinker.varied(coach()?.player(0)),
                };
                self.rules.prepare(&player, self.threads, watch)?;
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

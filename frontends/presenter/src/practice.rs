//! One sitting of puzzles.

use std::collections::VecDeque;

use raceboard_play::coach::Puzzle;
use raceboard_play::{RuleSet, Session};

/// A missed puzzle comes back after so many others.
const OTHERS_BETWEEN: usize = 3;

#[derive(Clone, Debug)]
pub(crate) struct Practice {
    /// The puzzles to come. A gap stands for one from a computer game, as do all beyond the end.
    queue: VecDeque<Option<Puzzle>>,
    /// The one on the board.
    pub(crate) puzzle: Option<Puzzle>,
    /// The rules of the computer games.
    pub(crate) rules: RuleSet,
    pub(crate) right: usize,
    pub(crate) tried: usize,
}

impl Practice {
    pub(crate) fn new(due: Vec<Puzzle>, rules: RuleSet) -> Self {
        let mut due = due.into_iter();
        Self {
            puzzle: due.next(),
            queue: due.map(Some).collect(),
            rules,
            right: 0,
            tried: 0,
        }
    }

    /// Takes up the next puzzle, unless one must be found.
    pub(crate) fn go_on(&mut self) {
        self.puzzle = self.queue.pop_front().flatten();
    }

    pub(crate) fn score(&mut self, is_right: bool) {
        self.tried += 1;
        self.right += usize::from(is_right);
        if !is_right {
            self.queue
                .resize(self.queue.len().max(OTHERS_BETWEEN), None);
            self.queue.insert(OTHERS_BETWEEN, self.puzzle.clone());
        }
    }

    /// Where the puzzle on the board comes from.
    pub(crate) fn origin(&self) -> Option<String> {
        let puzzle = self.puzzle.as_ref()?;
        Some(match &puzzle.origin {
            Some((who, _)) if who == Session::UNNAMED => {
                "You went wrong here in a game. Find the best move.".to_owned()
            }
            Some((who, _)) => format!("{who} went wrong here in a game. Find the best move."),
            None => "From a computer game: one move is clearly best. Find it.".to_owned(),
        })
    }
}

//! Solving a small game as soon as somebody needs its table.

use raceboard_ai::{Watch, count_positions};

use super::Solving;
use crate::error::Error;
use crate::rules::RuleSet;
use crate::storage::Home;

/// A table of at most so many positions takes only seconds, and is made as soon as it is needed.
pub(super) const QUICK_POSITIONS: u64 = 2_000_000;
/// One of at most so many takes a moment, so whoever asks for a chance gets the exact one.
const TINY_POSITIONS: u64 = 200_000;

impl RuleSet {
    /// Solves a small game unless it has a table, and says whether it did.
    pub(crate) fn solve_if_new(&self, threads: usize, watch: &Watch) -> Result<bool, Error> {
        let _alone = self.cache.first_use.lock();
        if !self.check_table()? {
            return self.stored_table().map(|_| false);
        }
        // Such a table is only a cache, so it may as well stay in memory.
        match self.solve(threads, watch) {
            Err(Error::Write { .. }) => self.solve_in_memory(threads, watch)?,
            solved => drop(solved?),
        }
        Ok(true)
    }

    /// Whether the game can be solved in a moment. The static site has no solver.
    pub(crate) fn is_tiny(&self) -> bool {
        let positions = || count_positions(self.spec());
        let is_tiny =
            || !cfg!(target_family = "wasm") && matches!(positions(), Ok(..=TINY_POSITIONS));
        *self.compiled.is_tiny.get_or_init(is_tiny)
    }

    /// Solves such a game unless it has a table.
    pub(crate) fn solve_if_tiny(&self, threads: usize, watch: &Watch) -> Result<(), Error> {
        if !self.is_tiny() {
            return Ok(());
        }
        let _alone = self.cache.first_use.lock();
        match self.open_table()? {
            Some(_) => Ok(()),
            None => self.solve_in_memory(threads, watch),
        }
    }

    fn solve_in_memory(&self, threads: usize, watch: &Watch) -> Result<(), Error> {
        let spare = self.compiled.spare_home.get_or_init(Home::in_memory);
        let solving = Solving {
            threads,
            ..Solving::default()
        };
        self.solve_into(spare, &solving, watch).map(drop)
    }

    /// Refuses, with the way on, unless there is a table or one takes only seconds. Says whether one must be made.
    pub(crate) fn check_table(&self) -> Result<bool, Error> {
        match (self.open_table()?, count_positions(self.spec())) {
            (Some(_), _) => Ok(false),
            (None, Ok(..=QUICK_POSITIONS)) => Ok(true),
            (None, _) => {
                self.check_solvable()?;
                Err(Error::Input(format!(
                    "there is no table for {} yet; make it with `raceboard solve {}`",
                    self.id(),
                    self.arguments()
                )))
            }
        }
    }
}

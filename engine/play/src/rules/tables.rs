//! The solved tables of a rule set: of the whole game, and of its endgame.

use std::path::{Path, PathBuf};
use std::sync::{MutexGuard, PoisonError};

use raceboard_ai::{Solved, Table, Watch, count_positions};
use raceboard_core::Position;

use super::artifacts::{Artifacts, Endgame, fault_in, is_damage};
use super::rule_set::RuleSet;
use super::solving::{Keep, Solution, Solving};
use crate::error::Error;
use crate::storage::Home;

/// A table of at most so many positions takes only seconds, and is made as soon as it is needed.
pub(super) const QUICK_POSITIONS: u64 = 2_000_000;
/// One of at most so many takes a moment, so whoever asks for a chance gets the exact one.
const TINY_POSITIONS: u64 = 200_000;
/// One of more would take many seconds to read through, so its blocks are checked only as they are needed.
const HUGE_POSITIONS: u64 = 1_000_000_000;
/// The endings of the two kinds of file.
pub(super) const TABLE: &str = "table";
pub(super) const ENDGAME: &str = "endgame";

impl RuleSet {
    fn known_endgame(&self) -> MutexGuard<'_, Option<Option<Endgame>>> {
        self.cache
            .endgame
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn forget_endgame(&self) {
        *self.known_endgame() = None;
    }

    /// The table of this rule set's endgame, if there is one.
    pub(crate) fn endgame(&self) -> Result<Option<Endgame>, Error> {
        let mut known = self.known_endgame();
        if known.is_none() {
            let endgames = self.tables(&self.home, ENDGAME);
            let remedy = format!("solve {} --endgame N", self.arguments());
            let found = endgames.find(|file| self.engine.open_table(file));
            let found = found.map_err(|fault| fault_in(&endgames.path(), &fault, &remedy))?;
            *known = Some(found.map(|(table, path)| (table.into(), path)));
        }
        Ok(known.clone().flatten())
    }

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

    pub(super) fn tables<'a>(&'a self, home: &'a Home, extension: &'static str) -> Artifacts<'a> {
        Artifacts {
            store: home.store(),
            folder: home.tables(),
            extension,
            fingerprint: self.engine.fingerprint(),
        }
    }

    fn table_fault(&self, path: &Path, fault: &raceboard_ai::StoredError) -> Error {
        fault_in(path, fault, &format!("solve {}", self.arguments()))
    }

    /// Opens this rule set's table, if there is one, and checks only its header and its length.
    pub(crate) fn open_table(&self) -> Result<Option<(Table, PathBuf)>, Error> {
        let whole = |file| {
            let table = self.engine.open_table(file)?;
            match table.endgame() {
                None => Ok(table),
                Some(_) => Err(raceboard_ai::StoredError::OtherRules),
            }
        };
        for home in [&self.home]
            .into_iter()
            .chain(self.compiled.spare_home.get())
        {
            let tables = self.tables(home, TABLE);
            let found = tables
                .find(whole)
                .map_err(|fault| self.table_fault(&tables.path(), &fault))?;
            if found.is_some() {
                return Ok(found);
            }
        }
        Ok(None)
    }

    /// The stored endgame, if it is whole and reaches at least so many `pawns`.
    pub(super) fn stored_endgame(&self, pawns: usize) -> Option<Solution> {
        let found = self
            .tables(&self.home, ENDGAME)
            .find(|file| self.engine.open_table(file));
        let (table, path) = found.ok()??;
        let reach = table.endgame().filter(|&reach| reach >= pawns)?;
        table.verify().ok().map(|()| Solution {
            solved: table.solved(),
            kept: Keep::Endgame(reach),
            path,
        })
    }

    /// The chance of whoever draws next in each of many positions.
    pub(crate) fn chances_in(
        &self,
        (table, path): (&Table, &Path),
        positions: &mut dyn Iterator<Item = Position>,
        watch: &Watch,
    ) -> Result<Vec<f32>, Error> {
        let chances = table.chances(positions, watch);
        let chances = chances.map_err(|fault| self.table_fault(path, &fault))?;
        chances.ok_or(Error::Cancelled)
    }

    /// Whether there is a table or a sample that solving again would mend. It reads all of it.
    pub(super) fn is_damaged(&self, kept: Keep) -> bool {
        if kept == Keep::Sample {
            let found = self
                .samples()
                .find(|mut file| self.engine.read_lessons(&mut file));
            return found.is_err_and(|fault| is_damage(&fault));
        }
        let found = self
            .tables(&self.home, TABLE)
            .find(|file| self.engine.open_table(file));
        let verified = found.and_then(|found| found.map_or(Ok(()), |(table, _)| table.verify()));
        verified.is_err_and(|fault| is_damage(&fault))
    }

    /// What a random move loses on average, by the table if there is one.
    pub(crate) fn exact_spread(&self) -> Result<Option<f64>, Error> {
        if self.stored_table()?.is_none() {
            return Ok(None);
        }
        let spread = |(table, _)| {
            *self
                .cache
                .exact_spread
                .get_or_init(|| self.engine.exact_spread(&table))
        };
        Ok(self.open_table()?.map(spread))
    }

    /// The figures and the file of this rule set's table, if there is one. Unless that is huge, the first call reads all of
    /// it, so that damage shows before a game rather than in the middle of one.
    pub fn stored_table(&self) -> Result<Option<(Solved, PathBuf)>, Error> {
        let Some((table, path)) = self.open_table()? else {
            return Ok(None);
        };
        if self.cache.table_verified.get().is_none() && table.solved().positions <= HUGE_POSITIONS {
            table
                .verify()
                .map_err(|fault| self.table_fault(&path, &fault))?;
            self.cache.table_verified.get_or_init(|| ());
        }
        Ok(Some((table.solved(), path)))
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

//! The solved tables of a rule set: of the whole game, and of its endgame.

use std::path::{Path, PathBuf};
use std::sync::{MutexGuard, PoisonError};

use raceboard_ai::{Solved, Table, Watch};
use raceboard_core::Position;

use super::artifacts::{Artifacts, Endgame, fault_in};
use super::rule_set::RuleSet;
use crate::error::Error;
use crate::storage::Home;

/// A table of more positions would take many seconds to read through, so its blocks are checked only as they are needed.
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
}

//! Solving a rule set: whether it fits, and where its table goes.

use std::path::PathBuf;

use raceboard_ai::{Solved, Table, Watch};
use raceboard_core::text::list;

use super::artifacts::{Artifacts, fault_in, is_damage};
use super::rule_set::Rules;
use crate::error::Error;
use crate::storage::Home;

/// A table of at most so many positions takes only seconds, and is made as soon as it is needed.
const QUICK_POSITIONS: u64 = 2_000_000;

/// What a solve will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveSize {
    /// How many positions there are.
    pub positions: u64,
    /// About the most bytes of memory that it will hold at once.
    pub memory: u64,
}

/// The memory that this process can still have, in bytes.
pub fn free_memory() -> u64 {
    let limits = sysinfo::System::new().ok().map_or([None; 2], |mut system| {
        system.refresh_memory();
        // The limit that binds is that of this process's own control group, not of the root.
        let own = sysinfo::get_current_pid().ok().and_then(|pid| {
            let _ = system.refresh_processes(sysinfo::ProcessesToUpdate::Some(&[pid]), false);
            system.process(pid)?.cgroup_limits()
        });
        [
            Some(system.available_memory()),
            own.or_else(|| system.cgroup_limits())
                .map(|limits| limits.total_memory.saturating_sub(limits.rss)),
        ]
    });
    // Threads and the allocator reserve address space that they never use.
    #[cfg(target_os = "linux")]
    let limits =
        limits
            .into_iter()
            .chain([rustix::process::getrlimit(rustix::process::Resource::As)
                .current
                .map(|space| space / 2)]);
    limits
        .into_iter()
        .flatten()
        .filter(|&bytes| bytes > 0)
        .min()
        .unwrap_or(u64::MAX)
}

/// Bytes in round figures: `850 MB`, `2.4 GB`.
pub fn bytes_in_words(bytes: u64) -> String {
    if bytes < 1_000_000_000 {
        format!("{} MB", bytes.div_ceil(1_000_000))
    } else {
        format!("{:.1} GB", bytes as f64 / 1e9)
    }
}

impl Rules {
    /// What solving will take, or why it cannot be done in `memory` bytes and what could.
    pub fn solve_size(&self, memory: u64) -> Result<SolveSize, Error> {
        let size = |rules: &Rules| {
            let size = SolveSize {
                positions: rules
                    .engine
                    .positions()
                    .map_err(|reason| reason.to_string())?,
                memory: rules
                    .engine
                    .solver_memory()
                    .map_err(|reason| reason.to_string())?,
            };
            let positions = size.positions;
            let needed = bytes_in_words(size.memory);
            let free = bytes_in_words(memory);
            (size.memory <= memory).then_some(size).ok_or(format!(
                "its {positions} positions need about {needed} of memory, and the limit is {free}"
            ))
        };
        size(self).map_err(|reason| {
            let fitting = self.dials().into_iter().filter_map(|dial| {
                let changes = (*dial.range.start()..dial.value)
                    .rev()
                    .map(|value| format!("{}={value}", dial.key));
                let mut changes = changes.filter(|change| {
                    self.with(&[change])
                        .is_ok_and(|smaller| size(&smaller).is_ok())
                });
                changes.next().map(|change| format!("--set {change}"))
            });
            let advice = Some(list(fitting, "or"))
                .filter(|changes| !changes.is_empty())
                .map(|changes| format!(". It would fit with {changes}"));
            Error::Input(format!(
                "{} cannot be solved: {reason}{}",
                self.id(),
                advice.unwrap_or_default()
            ))
        })
    }

    /// Solves the rule set and stores its table, unless `watch` is cancelled. Check [`solve_size`](Self::solve_size) first.
    pub fn solve(&self, threads: usize, watch: &Watch) -> Result<(Solved, PathBuf), Error> {
        self.solve_into(&self.home, threads, watch)
    }

    fn solve_into(
        &self,
        home: &Home,
        threads: usize,
        watch: &Watch,
    ) -> Result<(Solved, PathBuf), Error> {
        let path = self.tables(home).path();
        self.engine.positions().map_err(Error::input)?;
        // Better to learn now than after the work that the table cannot be kept.
        home.store().probe(&path).map_err(Error::writing(&path))?;
        let solution = self.engine.solve(threads, watch)?;
        home.store()
            .replace(&path, &mut |file| solution.write(self.engine.tie(), file))
            .map_err(Error::writing(&path))?;
        Ok((solution.solved, path))
    }

    /// Solves a small game unless it has a table, and says whether it did.
    pub(crate) fn solve_if_new(&self, threads: usize, watch: &Watch) -> Result<bool, Error> {
        let _alone = self.cache.first_use.lock();
        if !self.check_table()? {
            return self.stored_table().map(|_| false);
        }
        // Such a table is only a cache, so it may as well stay in memory.
        match self.solve(threads, watch) {
            Err(Error::Write { .. }) => self.solve_into(
                self.cache.spare_home.get_or_init(Home::in_memory),
                threads,
                watch,
            )?,
            solved => solved?,
        };
        Ok(true)
    }

    fn tables<'a>(&'a self, home: &'a Home) -> Artifacts<'a> {
        Artifacts {
            store: home.store(),
            folder: home.tables(),
            extension: "table",
            tie: self.engine.tie(),
        }
    }

    fn table_fault(&self, path: &std::path::Path, fault: &raceboard_ai::StoredError) -> Error {
        fault_in(path, fault, &format!("solve {}", self.arguments()))
    }

    /// Opens this rule set's table, if there is one, and checks only its header and its length.
    pub(crate) fn open_table(&self) -> Result<Option<(Table, PathBuf)>, Error> {
        let tables = self.tables(self.cache.spare_home.get().unwrap_or(&self.home));
        let found = tables.find(|file| self.engine.open_table(file));
        found.map_err(|fault| self.table_fault(&tables.path(), &fault))
    }

    /// Whether there is a table that solving again would mend. It reads all of it.
    pub fn has_damaged_table(&self) -> bool {
        let found = self
            .tables(&self.home)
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

    /// The figures and the file of this rule set's table, if there is one. The first call reads all of
    /// it, so that damage shows before a game rather than in the middle of one.
    pub fn stored_table(&self) -> Result<Option<(Solved, PathBuf)>, Error> {
        let Some((table, path)) = self.open_table()? else {
            return Ok(None);
        };
        if self.cache.table_verified.get().is_none() {
            table
                .verify()
                .map_err(|fault| self.table_fault(&path, &fault))?;
            self.cache.table_verified.get_or_init(|| ());
        }
        Ok(Some((table.solved(), path)))
    }

    /// Refuses, with the way on, unless there is a table or one takes only seconds. Says whether one must be made.
    pub(crate) fn check_table(&self) -> Result<bool, Error> {
        match (self.open_table()?, self.engine.positions()) {
            (Some(_), _) => Ok(false),
            (None, Ok(..=QUICK_POSITIONS)) => Ok(true),
            (None, _) => {
                self.solve_size(u64::MAX)?;
                Err(Error::Input(format!(
                    "there is no table for {} yet; make it with `raceboard solve {}`",
                    self.id(),
                    self.arguments()
                )))
            }
        }
    }
}

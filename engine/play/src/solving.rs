//! Solving a rule set: whether it fits, and where its table goes.

use std::path::PathBuf;

use raceboard_ai::{Solved, Watch};
use raceboard_core::text::list;

use crate::{Error, Rules};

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
        [
            Some(system.available_memory()),
            system
                .cgroup_limits()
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
            let size = rules
                .engine
                .solve_size()
                .map_err(|reason| reason.to_string())?;
            let (positions, needed, free) = (
                size.positions,
                bytes_in_words(size.memory),
                bytes_in_words(memory),
            );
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
        crate::thread_pool(threads)?.install(|| self.engine.solve(watch))
    }

    /// The figures and the file of this rule set's table, if there is one.
    pub fn stored_table(&self) -> Result<Option<(Solved, PathBuf)>, Error> {
        self.engine.stored_table()
    }

    /// Refuses, with the way on, unless there is a table or one takes only seconds. Says whether one must be made.
    pub(crate) fn check_table(&self) -> Result<bool, Error> {
        match (self.stored_table()?, self.engine.positions()) {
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

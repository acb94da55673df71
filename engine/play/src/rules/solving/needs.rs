//! What a solve will take, and whether that fits.

use std::io::{Seek, SeekFrom};
use std::time::Duration;

use bytesize::ByteSize;
use raceboard_ai::{Lessons, Solver};
use raceboard_core::Assignment;
use raceboard_core::text::list;

use super::layers::{INSTALMENTS, Layers};
use super::{Keep, Solving, sample};
use crate::error::Error;
use crate::rules::RuleSet;

/// The bytes of one value in a layer.
const VALUE: u64 = 3;
/// What drawing a sample holds for each position, besides the lessons themselves.
const PICKING: u64 = 50;
/// About what a sample's file of decisions takes at most.
const DECISIONS: u64 = 10_000_000;

/// What a solve will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Needs {
    /// How many positions there are.
    pub positions: u64,
    /// Roughly how long it takes from its beginning.
    pub time: Duration,
    /// About the most bytes of memory that it will hold at once.
    pub memory: u64,
    /// The same for the disk.
    pub disk: u64,
    /// How much of that stays taken.
    pub kept: u64,
}

/// The most bytes that a solve may take.
#[derive(Clone, Copy)]
struct Limits {
    memory: u64,
    disk: u64,
}

/// The memory that this process can still have, in bytes.
fn free_memory() -> u64 {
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

impl RuleSet {
    /// What a sample takes, besides the solve or the table that it comes from.
    fn sample_sizes(&self, positions: u64) -> Needs {
        let lessons = sample::lessons_for(positions) as u64;
        let bytes = lessons * Lessons::bytes_each(self.spec()) as u64;
        let kept = bytes + DECISIONS.min(positions);
        Needs {
            positions,
            time: Duration::ZERO,
            memory: bytes + PICKING * lessons,
            disk: kept + VALUE * lessons,
            kept,
        }
    }

    /// All but the time.
    fn sizes(&self, solver: &Solver, keep: Keep) -> Needs {
        let positions = solver.positions();
        if keep == Keep::Sample {
            let mut needs = self.sample_sizes(positions);
            needs.memory += solver.memory();
            needs.disk += VALUE * solver.widest_window();
            return needs;
        }
        let kept = solver.table_bytes();
        Needs {
            positions,
            time: Duration::ZERO,
            memory: solver.memory(),
            disk: kept + VALUE * (positions / INSTALMENTS + solver.largest_layer()),
            kept,
        }
    }

    fn sizes_within(&self, solver: &Solver, keep: Keep, limits: Limits) -> Result<Needs, String> {
        let needs = self.sizes(solver, keep);
        let wants = [
            ("memory", needs.memory, limits.memory),
            ("disk", needs.disk, limits.disk),
        ];
        match wants.into_iter().find(|(_, need, limit)| need > limit) {
            None => Ok(needs),
            Some((what, need, limit)) => Err(format!(
                "its {} positions need about {} of {what}, and the limit is {}",
                needs.positions,
                ByteSize(need).display().si(),
                ByteSize(limit).display().si()
            )),
        }
    }

    /// The flags with which a solve would fit.
    fn smaller_solves(&self, limits: Limits) -> Vec<String> {
        let fits = |rules: &RuleSet, keep: Keep| {
            let solver = rules.solver(keep);
            solver.is_ok_and(|solver| rules.sizes_within(&solver, keep, limits).is_ok())
        };
        let sample = fits(self, Keep::Sample).then(|| "--keep sample".to_owned());
        let dials = self.dials().into_iter().filter_map(|dial| {
            let mut changes = (*dial.range.start()..dial.value)
                .rev()
                .map(|value| Assignment::new(&dial.key, value));
            let change = changes.find(|change| {
                self.with(std::slice::from_ref(change))
                    .is_ok_and(|smaller| fits(&smaller, Keep::Table))
            });
            Some(format!("--set {}", change?))
        });
        let endgame = (2..2 * self.spec().pawns)
            .take_while(|&pawns| fits(self, Keep::Endgame(pawns)))
            .last();
        let endgame = endgame.map(|pawns| format!("--endgame {pawns}"));
        sample.into_iter().chain(dials).chain(endgame).collect()
    }

    fn refusal(&self, reason: &str, limits: Limits) -> Error {
        let advice = Some(list(self.smaller_solves(limits), "or"))
            .filter(|flags| !flags.is_empty())
            .map(|flags| format!(". It would fit with {flags}"));
        let (id, advice) = (self.id(), advice.unwrap_or_default());
        Error::Input(format!("{id} cannot be solved: {reason}{advice}"))
    }

    /// Refuses rules that no machine could solve, and says what could be.
    pub(super) fn check_solvable(&self) -> Result<(), Error> {
        let (memory, disk) = (u64::MAX, u64::MAX);
        let refusal = |reason: String| self.refusal(&reason, Limits { memory, disk });
        self.solver(Keep::Table).map(drop).map_err(refusal)
    }

    /// The room that is free, and that a stopped solve has taken already.
    fn limits(&self, solving: &Solving, solver: Option<&Solver>) -> Limits {
        let store = self.home.store();
        let table = self.file_for(&self.home, solving.keep);
        let layers = solver.map(|solver| self.layers(&self.home, solver, solving.keep));
        let files = layers
            .iter()
            .flat_map(|layers| (0..layers.solver.layers()).map(|at| layers.path(at)));
        let files = files.chain([Layers::unfinished(&table)]);
        let taken = files.filter_map(|path| store.open(&path).ok()?.seek(SeekFrom::End(0)).ok());
        let free = || store.free_space(&table).saturating_add(taken.sum());
        Limits {
            memory: solving.memory.unwrap_or_else(free_memory),
            disk: solving.disk.unwrap_or_else(free),
        }
    }

    /// Refuses a solver that does not fit.
    pub(super) fn check_fit(&self, solver: &Solver, solving: &Solving) -> Result<Needs, Error> {
        let limits = self.limits(solving, Some(solver));
        let needs = self.sizes_within(solver, solving.keep, limits);
        needs.map_err(|reason| self.refusal(&reason, limits))
    }

    /// What solving will take, or why it cannot be done and what could.
    pub fn needs(&self, solving: &Solving) -> Result<Needs, Error> {
        let solver = self.solver(solving.keep);
        let solver = solver.map_err(|reason| self.refusal(&reason, self.limits(solving, None)))?;
        if self.table_to_sample(solving).is_some() {
            return Ok(self.sample_sizes(solver.positions()));
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        Ok(Needs {
            time: solver.time(solving.threads.min(cores)),
            ..self.check_fit(&solver, solving)?
        })
    }
}

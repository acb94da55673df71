//! Solving a rule set: whether it fits, and keeping each finished layer so that a stopped solve can go on.

use std::io;
use std::path::PathBuf;
use std::sync::OnceLock;

use bytesize::ByteSize;
use raceboard_ai::{Fingerprint, Layer, Solved, Watch};
use raceboard_core::Assignment;
use raceboard_core::text::list;

use super::engine::AnySolver;
use super::rule_set::RuleSet;
use super::tables::{ENDGAME, QUICK_POSITIONS, TABLE};
use crate::error::Error;
use crate::parallel::on_pool;
use crate::storage::Home;

/// So many pawns still to come Home are the whole of any game.
const WHOLE: usize = usize::MAX;

/// What a solve will take.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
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

/// The finished layers of a solve, each in a file beside the table to be.
struct Layers<'a> {
    home: &'a Home,
    solver: &'a dyn AnySolver,
    fingerprint: &'a Fingerprint,
}

impl Layers<'_> {
    fn path(&self, index: usize) -> PathBuf {
        self.home
            .tables()
            .join(format!("{}.{index}.layer", self.fingerprint.file_stem()))
    }

    fn read(&self, index: usize) -> io::Result<Layer> {
        let mut file = self.home.store().open(&self.path(index))?;
        self.solver
            .read_layer(self.fingerprint, index, &mut file)
            .map_err(io::Error::other)
    }

    /// A layer as an earlier solve left it. One that is missing or damaged is solved now.
    fn finish(&self, index: usize, watch: &Watch) -> Result<Layer, Error> {
        if let Ok(layer) = self.read(index) {
            watch.advance(layer.positions());
            return Ok(layer);
        }
        let loaded = Vec::from_iter((0..index).map(|_| OnceLock::new()));
        let finished = |earlier: usize| {
            loaded[earlier]
                .get_or_init(|| self.read(earlier))
                .as_ref()
                .ok()
        };
        let Some(layer) = self.solver.solve_layer(index, &finished, watch) else {
            let lost = loaded
                .iter()
                .enumerate()
                .find_map(|(at, layer)| Some((at, layer.get()?.as_ref().err()?)));
            return Err(lost.map_or(Error::Cancelled, |(at, cause)| {
                Error::in_file(&self.path(at), cause)
            }));
        };
        let path = self.path(index);
        let written = self
            .home
            .store()
            .replace(&path, &mut |file| layer.write(self.fingerprint, file));
        written.map(|()| layer).map_err(Error::writing(&path))
    }
}

impl RuleSet {
    fn size_within(&self, pawns: usize, memory: u64) -> Result<SolveSize, String> {
        let solver = self
            .engine
            .solver(pawns)
            .map_err(|reason| reason.to_string())?;
        let size = SolveSize {
            positions: solver.positions(),
            memory: solver.memory(),
        };
        (size.memory <= memory).then_some(size).ok_or(format!(
            "its {} positions need about {} of memory, and the limit is {}",
            size.positions,
            ByteSize(size.memory).display().si(),
            ByteSize(memory).display().si()
        ))
    }

    /// The flags with which a solve would fit.
    fn smaller_solves(&self, memory: u64) -> Vec<String> {
        let fits = |rules: &RuleSet, pawns| rules.size_within(pawns, memory).is_ok();
        let dials = self.dials().into_iter().filter_map(|dial| {
            let mut changes = (*dial.range.start()..dial.value)
                .rev()
                .map(|value| Assignment::new(&dial.key, value));
            let change = changes.find(|change| {
                self.with(std::slice::from_ref(change))
                    .is_ok_and(|smaller| fits(&smaller, WHOLE))
            });
            Some(format!("--set {}", change?))
        });
        let endgame = (2..2 * self.spec().pawns)
            .take_while(|&pawns| fits(self, pawns))
            .last();
        dials
            .chain(endgame.map(|pawns| format!("--endgame {pawns}")))
            .collect()
    }

    /// What solving will take, or why it cannot be done in `memory` bytes and what could.
    pub(crate) fn solve_size(&self, memory: u64) -> Result<SolveSize, Error> {
        self.endgame_size(WHOLE, memory)
    }

    /// The same for the positions in which the two sides together have at most so many `pawns` still to bring Home.
    pub fn endgame_size(&self, pawns: usize, memory: u64) -> Result<SolveSize, Error> {
        self.size_within(pawns, memory).map_err(|reason| {
            let advice = Some(list(self.smaller_solves(memory), "or"))
                .filter(|flags| !flags.is_empty())
                .map(|flags| format!(". It would fit with {flags}"));
            Error::Input(format!(
                "{} cannot be solved: {reason}{}",
                self.id(),
                advice.unwrap_or_default()
            ))
        })
    }

    /// Solves the rule set and stores its table, unless `watch` is cancelled. It goes on from the layers that an earlier
    /// call finished. Check first that it fits in memory.
    pub fn solve(&self, threads: usize, watch: &Watch) -> Result<(Solved, PathBuf), Error> {
        self.solve_into(&self.home, WHOLE, threads, watch)
    }

    /// The same for an [endgame](Self::endgame_size), which the [`Coach`](crate::coach::Coach) then uses where it reaches.
    /// If a larger one is stored, that stays and is returned.
    pub fn solve_endgame(
        &self,
        pawns: usize,
        threads: usize,
        watch: &Watch,
    ) -> Result<(Solved, PathBuf), Error> {
        let solved = self.solve_into(&self.home, pawns, threads, watch);
        self.forget_endgame();
        solved
    }

    pub(super) fn solve_into(
        &self,
        home: &Home,
        pawns: usize,
        threads: usize,
        watch: &Watch,
    ) -> Result<(Solved, PathBuf), Error> {
        let extension = if pawns < 2 * self.spec().pawns {
            ENDGAME
        } else {
            TABLE
        };
        let path = self.tables(home, extension).path();
        let solver = self.engine.solver(pawns).map_err(Error::input)?;
        // Better to learn now than after the work that the table cannot be kept.
        home.store().probe(&path).map_err(Error::writing(&path))?;
        let is_quick = solver.positions() <= QUICK_POSITIONS;
        // The solves of one game share their layers and their endgame's file. Only a quick, whole one needs neither.
        let _claim = (!is_quick || extension == ENDGAME)
            .then(|| self.tables(home, TABLE).claim(&home.locks(), "solving"))
            .transpose()?;
        if extension == ENDGAME
            && let Some((larger, _, path)) = self.stored_endgame(pawns + 1)
        {
            return Ok((larger, path));
        }
        // A quick solve is not worth going on from.
        let in_memory = Home::in_memory();
        let layers = Layers {
            home: if is_quick { &in_memory } else { home },
            solver: &*solver,
            fingerprint: self.engine.fingerprint(),
        };
        let last = solver.layers() - 1;
        watch.begin("Solving", solver.positions());
        let solved = on_pool(threads, || {
            (0..last).try_for_each(|index| layers.finish(index, watch).map(drop))?;
            Ok::<_, Error>(solver.figures(&layers.finish(last, watch)?))
        })??;

        let all = || (0..=last).map(|index| layers.read(index));
        home.store()
            .replace(&path, &mut |file| {
                solver.write_table((layers.fingerprint, solved), &mut all(), file)
            })
            .map_err(Error::writing(&path))?;
        // A larger solve that was stopped will go on from them.
        let is_shared = layers.home.store().is_file(&layers.path(last + 1));
        for index in (0..=last).filter(|_| !is_shared) {
            // One that stays only takes up room.
            let _ = layers.home.store().remove(&layers.path(index));
        }
        Ok((solved, path))
    }
}

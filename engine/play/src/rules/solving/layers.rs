//! The layers of a solve. Each is kept in a file once it is finished, so that a stopped solve can go on.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use raceboard_ai::{Draft, Fingerprint, Halt, Layer, Order, Solved, Solver, Watch};

use crate::error::Error;
use crate::storage::{Home, Store};

/// A table is put together in about so many instalments, after each of which the layers in it are deleted.
pub(super) const INSTALMENTS: u64 = 16;

/// Why a solve came to no end.
pub(super) enum Stop {
    /// The rules broke the order that they seemed to have.
    OutOfOrder,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Self::Failed(error)
    }
}

/// Takes what is wanted of each layer, where the layers themselves are not to be kept.
pub(super) type Gleaner<'a> = &'a (dyn Fn(usize, &Layer) -> Result<(), Error> + Sync);

pub(super) struct Layers<'a> {
    pub(super) home: &'a Home,
    pub(super) solver: &'a Solver<'a>,
    pub(super) fingerprint: &'a Fingerprint,
    /// The most pawns that its positions have still to bring Home.
    pub(super) pawns: usize,
    /// A sample deletes its layers as it goes, so it must not take those of a table that was stopped.
    pub(super) are_for_sample: bool,
}

/// The file of a layer by Homes, which an endgame shares with the whole game.
pub(super) fn by_homes(home: &Home, fingerprint: &Fingerprint, index: usize) -> PathBuf {
    let stem = fingerprint.file_stem();
    home.tables().join(format!("{stem}.{index}.layer"))
}

impl Layers<'_> {
    fn store(&self) -> &dyn Store {
        self.home.store()
    }

    pub(super) fn path(&self, index: usize) -> PathBuf {
        let path = by_homes(self.home, self.fingerprint, index);
        let path = match self.solver.order() {
            Order::Homes => path,
            Order::Sets => path.with_extension(format!("of-{}-pawns.layer", self.pawns)),
        };
        match self.are_for_sample {
            true => path.with_extension("sample.layer"),
            false => path,
        }
    }

    fn read(&self, index: usize) -> io::Result<Layer> {
        let file = self.store().open(&self.path(index))?;
        let layer = self.solver.read_layer(self.fingerprint, index, file);
        layer.map_err(io::Error::other)
    }

    fn lost(&self, index: usize, cause: &io::Error) -> Error {
        Error::in_file(&self.path(index), cause)
    }

    /// Whether a larger solve was stopped, and will go on from these layers.
    fn are_shared(&self) -> bool {
        self.store().is_file(&self.path(self.solver.layers()))
    }

    /// Deletes some layers, but for those that the figures come from.
    fn discard(&self, indices: impl Iterator<Item = usize>) {
        let (telling, are_shared) = (self.solver.telling_layers(), self.are_shared());
        for index in indices.filter(|index| !telling.contains(index) && !are_shared) {
            // One that stays only takes up room.
            let _ = self.store().remove(&self.path(index));
        }
    }

    pub(super) fn discard_all(&self) {
        if self.are_shared() {
            return;
        }
        for index in 0..self.solver.layers() {
            let _ = self.store().remove(&self.path(index));
        }
    }

    /// Which layers must be solved, because they are wanted or needed, and their files are missing or damaged.
    fn missing(&self, is_wanted: &dyn Fn(usize) -> bool, watch: &Watch) -> Vec<bool> {
        let telling = self.solver.telling_layers();
        let all = 0..self.solver.layers();
        let mut is_missing =
            Vec::from_iter(all.clone().map(|at| telling.contains(&at) || is_wanted(at)));
        for index in all.rev() {
            is_missing[index] =
                is_missing[index] && !watch.is_cancelled() && self.read(index).is_err();
            match is_missing[index] {
                true => is_missing[self.solver.needs(index)].fill(true),
                false => watch.advance(self.solver.positions_in(index)),
            }
        }
        is_missing
    }

    /// Sees to it that each layer that `is_wanted` has its file, or else has been gleaned.
    pub(super) fn solve(
        &self,
        is_wanted: &(dyn Fn(usize) -> bool + Sync),
        gleaner: Option<Gleaner>,
        watch: &Watch,
    ) -> Result<Solved, Stop> {
        let solver = self.solver;
        watch.begin("Solving", solver.positions());
        let is_missing = self.missing(is_wanted, watch);
        let has_work =
            |&index: &usize| is_missing[index] || (gleaner.is_some() && is_wanted(index));
        let mut pass = Pass {
            layers: self,
            is_missing: &is_missing,
            gleaner,
            held: Vec::from_iter((0..solver.layers()).map(|_| OnceLock::new())),
            latest: None,
        };
        for index in (0..solver.layers()).filter(has_work) {
            pass.advance_to(index, watch)?;
        }
        pass.put_latest_away()?;
        drop(pass);
        if watch.is_cancelled() {
            return Err(Error::Cancelled.into());
        }
        Ok(solver.figures(&|index| self.read(index).map_err(|cause| self.lost(index, &cause)))?)
    }

    /// Where a table is put together.
    pub(super) fn unfinished(table: &Path) -> PathBuf {
        table.with_added_extension("unfinished")
    }

    /// Solves the game, and puts its table at this path. The disk never holds much more than one copy of the values.
    pub(super) fn solve_table(&self, table: &Path, watch: &Watch) -> Result<Solved, Stop> {
        let unfinished = Self::unfinished(table);
        let mut draft = Draft::new(self.solver, self.fingerprint);
        if let Ok(file) = self.store().open(&unfinished) {
            draft.resume(file);
        }
        let solved = self.solve(&|index| !draft.holds(index), None, watch)?;

        let (layers, positions) = (self.solver.layers(), self.solver.positions());
        let mut next = (0..layers).take_while(|&index| draft.holds(index)).count();
        watch.begin("Writing the table", layers as u64);
        watch.advance(next as u64);
        while next < layers {
            if watch.is_cancelled() {
                return Err(Error::Cancelled.into());
            }
            let written = self
                .store()
                .extend(&unfinished, draft.length(), &mut |file| {
                    let mut copied = 0;
                    while next < layers && copied <= positions / INSTALMENTS {
                        draft.append(solved, &self.read(next)?, &mut *file)?;
                        copied += self.solver.positions_in(next);
                        next += 1;
                        watch.advance(1);
                    }
                    Ok(())
                });
            written.map_err(Error::writing(&unfinished))?;
            self.discard((0..next).filter(|&index| draft.holds(index)));
        }
        let renamed = self.store().rename(&unfinished, table);
        renamed.map_err(Error::writing(table))?;
        self.discard_all();
        Ok(solved)
    }
}

/// One walk through the layers, from the end of the game to its start.
struct Pass<'a> {
    layers: &'a Layers<'a>,
    is_missing: &'a [bool],
    gleaner: Option<Gleaner<'a>>,
    /// The layers in memory.
    held: Vec<OnceLock<io::Result<Layer>>>,
    /// The one that has yet to be put away.
    latest: Option<usize>,
}

impl Pass<'_> {
    fn finished(&self, index: usize) -> Option<&Layer> {
        let read = || self.layers.read(index);
        self.held[index].get_or_init(read).as_ref().ok()
    }

    fn advance_to(&mut self, index: usize, watch: &Watch) -> Result<(), Stop> {
        // The disk takes one layer while the processors work on the next.
        let (saved, found) = std::thread::scope(|scope| {
            let saver = scope.spawn(|| self.put_latest_away());
            let found = self.solve_or_read(index, watch);
            (saver.join(), found)
        });
        saved.unwrap_or_else(|panic| std::panic::resume_unwind(panic))?;
        let solver = self.layers.solver;
        // By Homes a layer leads to few of those before it, and which they are shows only as it is solved.
        let first_held = match solver.order() {
            Order::Homes => index,
            Order::Sets => solver.needs(index + 1).start,
        };
        self.held[..first_held].fill_with(OnceLock::new);
        self.held[index] = OnceLock::from(Ok(found?));
        self.latest = Some(index);
        Ok(())
    }

    fn solve_or_read(&self, index: usize, watch: &Watch) -> Result<Layer, Stop> {
        let layers = self.layers;
        if !self.is_missing[index] {
            return Ok(layers
                .read(index)
                .map_err(|cause| layers.lost(index, &cause))?);
        }
        let solved = layers
            .solver
            .solve_layer(index, &|at| self.finished(at), watch);
        solved.map_err(|halt| match (halt, self.failed_read()) {
            (Halt::OutOfOrder, _) => Stop::OutOfOrder,
            (Halt::LayerMissing, Some(failure)) => failure.into(),
            (Halt::Cancelled, _) => Error::Cancelled.into(),
            (halt, _) => Error::Failed(halt.to_string()).into(),
        })
    }

    fn failed_read(&self) -> Option<Error> {
        let mut reads = self.held.iter().map(OnceLock::get).enumerate();
        reads.find_map(|(at, read)| Some(self.layers.lost(at, read?.as_ref().err()?)))
    }

    fn put_latest_away(&self) -> Result<(), Error> {
        let Some((index, layer)) = self.latest.and_then(|at| Some((at, self.finished(at)?))) else {
            return Ok(());
        };
        let (layers, path) = (self.layers, self.layers.path(index));
        if self.is_missing[index] {
            let write = &mut |file: &mut dyn io::Write| layer.write(layers.fingerprint, file);
            let written = layers.store().replace(&path, write);
            written.map_err(Error::writing(&path))?;
        }
        if let Some(glean) = self.gleaner {
            glean(index, layer)?;
            let first_needed = |index| layers.solver.needs(index).start;
            layers.discard(first_needed(index)..first_needed(index + 1));
        }
        Ok(())
    }
}

//! A solver of any game.

use std::io::{self, Read, Write};

use raceboard_ai::{Fingerprint, Layer, Solved, Solver, StoredError, Watch};
use raceboard_core::Game;

/// Gives a finished layer by its index.
pub(crate) type Finished<'a, 'f> = &'a (dyn Fn(usize) -> Option<&'f Layer> + Sync);

/// What a [`Solver`] does, in terms that name no game.
pub(crate) trait AnySolver: Sync {
    fn positions(&self) -> u64;
    fn layers(&self) -> usize;
    fn memory(&self) -> u64;
    fn solve_layer(&self, index: usize, finished: Finished, watch: &Watch) -> Option<Layer>;
    fn read_layer(
        &self,
        rules: &Fingerprint,
        index: usize,
        file: &mut dyn Read,
    ) -> Result<Layer, StoredError>;
    fn figures(&self, last: &Layer) -> Solved;
    fn write_table(
        &self,
        header: (&Fingerprint, Solved),
        layers: &mut dyn Iterator<Item = io::Result<Layer>>,
        file: &mut dyn Write,
    ) -> io::Result<()>;
}

impl<G: Game> AnySolver for Solver<'_, G> {
    fn positions(&self) -> u64 {
        self.positions()
    }

    fn layers(&self) -> usize {
        self.layers()
    }

    fn memory(&self) -> u64 {
        self.memory()
    }

    fn solve_layer(&self, index: usize, finished: Finished, watch: &Watch) -> Option<Layer> {
        // The page seats no `perfect` and has no threads to solve on, so it is spared the download.
        if cfg!(target_family = "wasm") {
            return None;
        }
        self.solve_layer(index, finished, watch)
    }

    fn read_layer(
        &self,
        rules: &Fingerprint,
        index: usize,
        file: &mut dyn Read,
    ) -> Result<Layer, StoredError> {
        self.read_layer(rules, index, file)
    }

    fn figures(&self, last: &Layer) -> Solved {
        self.figures(last)
    }

    fn write_table(
        &self,
        header: (&Fingerprint, Solved),
        layers: &mut dyn Iterator<Item = io::Result<Layer>>,
        file: &mut dyn Write,
    ) -> io::Result<()> {
        self.write_table(header, layers, file)
    }
}

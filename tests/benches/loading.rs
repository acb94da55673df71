//! How long each rule set takes to load, from its file to its tables: `cargo bench -p raceboard-tests --bench loading`.

use std::time::Instant;

use raceboard_play::{Home, Registry};

const RUNS: usize = 21;

fn main() {
    let registry = Registry::new(raceboard::built_in_games(), Home::in_memory());
    for entry in registry.entries() {
        let load = |_| {
            let begun = Instant::now();
            registry.load(&entry.id).expect("a shipped rule set loads");
            begun.elapsed()
        };
        let mut times = Vec::from_iter((0..RUNS).map(load));
        times.sort();
        println!(
            "{:20} median {:.2?}, worst {:.2?}",
            entry.id,
            times[RUNS / 2],
            times[RUNS - 1]
        );
    }
}

//! How long each rule set takes to load, from its file to its tables, and whether loading leaks:
//! `cargo bench -p raceboard-tests --bench loading`.

use std::time::Instant;

use raceboard_play::{Home, Registry};

const RUNS: usize = 21;
const LOADS: usize = 100_000;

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
    load_and_drop(&registry);
}

/// Loads a game file again and again, each time with other titles, as a workshop or a server would.
fn load_and_drop(registry: &Registry) {
    for count in 0..=LOADS {
        let titles = [
            format!("game=Race {count}"),
            format!(r#"squares.Well {count}={{"at": "b5", "stop": true}}"#),
        ];
        registry.load_with("aseb", &titles).expect("the game loads");
        if count % (LOADS / 5) == 0 {
            let status = std::fs::read_to_string("/proc/self/status").expect("this is Linux");
            let resident = status.lines().find(|line| line.starts_with("VmRSS"));
            println!("after {count:6} loads: {}", resident.unwrap_or_default());
        }
    }
}

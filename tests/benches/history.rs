//! How long `history` takes with 5,000 games, from start to exit: `cargo bench -p raceboard-tests --bench history`.

use std::time::Instant;

use raceboard_tests::Sandbox;
use serde_json::json;

const GAMES: u64 = 5000;
const RUNS: usize = 21;

fn main() {
    let sandbox = Sandbox::default();
    let game = |number: u64| {
        let accuracy = json!({"decisions": 70, "lost": 0.3 - number as f64 / 3e4, "level": 1.2});
        let won = number.is_multiple_of(2);
        let name = ["Ann", "Ben", "You"][number as usize % 3];
        let entry = json!({
            "id": format!("{number}-0badcafe"),
            "ended": 1_700_000_000 + 9000 * number,
            "game": "senet",
            "rules": "senet:ankh",
            "turns": 180,
            "seats": [
                {"name": name, "human": true, "team": 0, "won": won, "accuracy": accuracy},
                {"name": "casual", "human": false, "team": 1, "won": !won},
            ],
        });
        format!("{entry}\n")
    };
    let header = "{\"format\": \"raceboard-history\", \"version\": 1}\n".to_owned();
    sandbox.write(
        "history.jsonl",
        header + &String::from_iter((0..GAMES).map(game)),
    );
    let listed = sandbox.output_json("history --json")["games"]
        .as_array()
        .map(Vec::len);
    assert_eq!(listed, Some(GAMES as usize));
    for command in ["history", "history --json"] {
        let run = |_| {
            let begun = Instant::now();
            sandbox.output(command, "");
            begun.elapsed()
        };
        let mut times = Vec::from_iter((0..RUNS).map(run));
        times.sort();
        println!(
            "{command:15} median {:.1?}, worst {:.1?}",
            times[RUNS / 2],
            times[RUNS - 1]
        );
    }
}

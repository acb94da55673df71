//! Long jobs that are stopped, or started twice, lose nothing.

use std::fs::File;

use raceboard_play::{Schedule, Training, Watch};
use raceboard_tests::Sandbox;

use crate::{assert_has, registry};

#[test]
fn training_that_is_stopped_keeps_what_it_has_learned() {
    let sandbox = Sandbox::default();
    let rules = registry(&sandbox).load_with("ur", &["pawns=5"]).unwrap();
    let training = Training {
        schedule: Schedule::Positions(2_000_000),
        fresh: true,
        ..Training::default()
    };
    let watch = Watch::reporting_to(|watch| {
        if watch.progress().is_some_and(|(_, share)| share > 0.1) {
            watch.cancel();
        }
    });
    let trained = rules.train(&training, &watch).unwrap();
    assert!((200_000..2_000_000).contains(&trained.positions));
    assert!(trained.path.or(trained.unfinished).unwrap().is_file());
}

#[test]
fn a_smaller_endgame_leaves_a_larger_one_alone() {
    let sandbox = Sandbox::default();
    let solved = sandbox.output_json("solve ur --endgame 3 --json");
    let file = || std::fs::read(solved["table"].as_str().unwrap()).unwrap();
    let larger = file();
    assert_has(
        &sandbox.run("solve ur --endgame 2", "").err,
        "solved already, and stays",
    );
    assert!(file() == larger);
}

#[test]
fn a_second_solve_of_the_same_rules_is_refused() {
    let sandbox = Sandbox::default();
    let solve = "solve ur --endgame 2 --json";
    std::fs::remove_file(sandbox.output_json(solve)["table"].as_str().unwrap()).unwrap();
    // The test takes the part of a solve that is under way.
    let locks = sandbox.path().join("locks").read_dir().unwrap();
    let held = Vec::from_iter(locks.map(|lock| File::open(lock.unwrap().path()).unwrap()));
    for lock in &held {
        lock.lock().unwrap();
    }
    assert_has(&sandbox.run(solve, "").err, "another raceboard is solving");
    drop(held);
    sandbox.output(solve, "");
}

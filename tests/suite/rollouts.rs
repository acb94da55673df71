//! Playing moves out.

use raceboard_tests::Sandbox;
use serde_json::Value;

use crate::assert_has;
use crate::driver::{Driver, SENET, Table};

const DECISION: &str =
    "analyse ur --set pawns=2 --position 'a3,b2/start,b4 0' --draw 2 --format json";

fn figure(of: &Value, key: &str) -> f64 {
    of[key].as_f64().unwrap()
}

#[test]
fn intervals_hold_the_solved_value_and_are_three_times_narrower_than_counting() {
    let (learned, solved) = (Sandbox::default(), Sandbox::default());
    solved.output("solve ur --set pawns=2", "");
    let exact = solved.output_json(&format!("{DECISION} --rollout 50"));
    let truth = |notation: &Value| {
        let mut moves = exact["moves"].as_array().unwrap().iter();
        figure(moves.find(|it| it["move"] == *notation).unwrap(), "value")
    };
    let width = |interval: &Value| figure(interval, "high") - figure(interval, "low");
    let holds = |ranked: &Value| {
        let rollout = &ranked["rollout"];
        assert!(
            3.0 * width(rollout) < width(&rollout["counted"]),
            "{ranked}"
        );
        (figure(rollout, "low")..=figure(rollout, "high")).contains(&truth(&ranked["move"]))
    };
    assert!(exact["moves"].as_array().unwrap().iter().all(holds));
    let trial = |seed| {
        holds(&learned.output_json(&format!("{DECISION} --rollout 200 --seed {seed}"))["moves"][0])
    };
    let held = (0..40).filter(|&seed| trial(seed)).count();
    assert!(held >= 34, "only {held} of 40");
}

#[test]
fn a_rollout_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::default();
    let moves = |threads| {
        let command = format!("analyse ur --draw 2 --rollout 40 --format json --threads {threads}");
        sandbox.output_json(&command)["moves"].clone()
    };
    assert_eq!(moves(1), moves(3));
    sandbox.refuses("analyse ur --draw 2 --rollout 0", "1..=1000000");
}

#[test]
fn hints_are_played_out_on_the_screen_and_line_by_line() {
    let table = Table {
        rules: "ur:blitz",
        at: Some(("start,b2,home,home,home/start,b4,home,home,home 0", "2")),
        ..SENET
    };
    let mut driver = Driver::at(table);
    assert_has(&driver.press("hl").text(), "Played out 300 times");
    assert_has(&driver.text(), "+-");
    let said = Sandbox::default().output("play ur:blitz --seed 1", "rollout\n");
    assert_has(&said, "Counting wins alone gives");
}

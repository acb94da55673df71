//! Reviews, and advice in line mode.

use raceboard_tests::Sandbox;
use serde_json::Value;

use crate::assert_has;

/// In Ur with two pawns, a 2 can hit the other side's last pawn.
pub(crate) const CAN_HIT: &str = "a2,b3/b5,home 0";

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

#[test]
fn in_a_solved_game_the_start_luck_and_errors_add_up_to_the_result_and_perfect_has_no_errors() {
    let sandbox = Sandbox::default();
    sandbox.output("solve ur --set pawns=2", "");
    for seed in 0..4 {
        sandbox.output(
            &format!("play ur --set pawns=2 --seat perfect --seat random --seed {seed} --save {seed}.json"),
            "",
        );
        let review = sandbox.output_json(&format!("review {seed}.json --json"));
        let [perfect, random] = [0, 1].map(|seat| &review["players"][seat]);
        let net = |player: &Value| number(&player["luck"]) - number(&player["lost"]);
        let result = f64::from(review["winner"] == 0);
        assert!(
            (number(&review["chances"][0][0]) + net(perfect) - net(random) - result).abs() < 1e-5,
            "{review}"
        );
        assert!(
            review["exact"] == true && number(&perfect["lost"]) < 1e-5 && perfect["errors"] == 0,
            "{review}"
        );
        let turns = review["turns"].as_array().unwrap();
        let decisions = turns
            .iter()
            .filter(|turn| turn["seat"] == 1 && !turn["loss"].is_null())
            .count();
        assert!(
            random["decisions"] == decisions
                && decisions < turns.len() / 2
                && number(&random["lost"]) > 0.0
        );
    }
}

#[test]
fn a_review_tells_loaded_sticks_from_fair_ones() {
    let sandbox = Sandbox::default();
    sandbox.output(
        "play senet --seat casual --seat random --seed 1 --save fair.json",
        "",
    );
    let fair = sandbox.output("review fair.json", "");
    [
        "Nothing is unusual about the throws",
        "blunders",
        "Better: ",
    ]
    .into_iter()
    .for_each(|part| assert_has(&fair, part));
    sandbox.output(
        "play senet --seat casual --seat random --draws manual --save loaded.json",
        "1\n".repeat(40),
    );
    assert_has(&sandbox.output("review --screen-reader", ""), "Unusual: ");
}

#[test]
fn the_tutor_asks_once_before_a_blunder_and_hints_name_the_better_move() {
    let sandbox = Sandbox::default();
    let play = |input| {
        let arguments = "--set pawns=2 --seat human --seat human --draws manual --tutor";
        sandbox.output(
            &format!("play ur {arguments} --position '{CAN_HIT}'"),
            input,
        )
    };
    sandbox.output("solve ur --set pawns=2", "");
    let doubted = play("2\na2\nhint\na2\n");
    assert_eq!(doubted.matches("is a blunder").count(), 1, "{doubted}");
    ["1.  b3-b5", "Clay moved from a2"]
        .into_iter()
        .for_each(|part| assert_has(&doubted, part));
    assert!(!play("2\nb3\n").contains("blunder"));
}

#[test]
fn debug_shows_each_computer_moves_tree_and_changes_no_move() {
    let sandbox = Sandbox::default();
    let play = |file, flag| {
        let output = sandbox.output(
            &format!("play ur --seat expert --seat strong --seed 3 --save {file} {flag}"),
            "",
        );
        (sandbox.json(file)["turns"].take(), output)
    };
    let (plain, _) = play("plain.json", "");
    let (debugged, output) = play("debug.json", "--debug");
    assert!(plain.is_array() && plain == debugged);
    ["nodes (", " MAX ", " CHANCE ", " MIN "]
        .into_iter()
        .for_each(|part| assert_has(&output, part));
}

//! `solve`, tables, `perfect` and `grade`.

use raceboard_ai::{Evaluator, Solver, Table, Tie, Watch, reference};
use raceboard_core::{Game, variant};
use raceboard_senet::Senet;
use raceboard_tests::Sandbox;
use raceboard_ur::Ur;
use serde_json::json;

use crate::assert_has;
use crate::driver::{BARE, Driver};
use crate::search::decisions;

#[test]
fn two_pawn_games_have_their_known_values_and_perfect_wins_its_share() {
    let sandbox = Sandbox::default();
    for (rules, known) in [("senet:ankh", 0.551328), ("ur", 0.518573)] {
        let solved = sandbox.output_json(&format!("solve {rules} --set pawns=2 --json"));
        assert!(
            (solved["first_player_wins"].as_f64().unwrap() - known).abs() < 1e-5,
            "{solved}"
        );
        let study = sandbox.output_json(&format!(
            "study {rules} --set pawns=2 --player perfect --games 12000 --json"
        ));
        // Three and a half standard errors, which still leaves out a half.
        assert!(
            study["unfinished"] == 0
                && (study["wins"][0]["value"].as_f64().unwrap() - known).abs() < 0.016,
            "{study}"
        );
    }
}

/// Solves a rule set, and checks that looking one move ahead changes no value: the numbering, the links and the file
/// must all be right for that.
fn is_a_fixed_point<G: Game>(name: &str, changes: &[&str]) {
    let game = variant::load::<G>(name, changes).unwrap();
    let sandbox = Sandbox::default();
    let tie = Tie::new::<G>(
        &variant::build::<G>(variant::Variant::shipped(&G::INFO, name).unwrap().rules)
            .unwrap()
            .1,
    );
    let mut bytes = Vec::new();
    Solver::new(&game)
        .unwrap()
        .solve(&Watch::default())
        .unwrap()
        .write(&tie, &mut bytes)
        .unwrap();
    sandbox.write("table", bytes);
    let table = Table::open(
        &game,
        &tie,
        std::fs::File::open(sandbox.path().join("table")).unwrap(),
    )
    .unwrap();
    for (node, ..) in decisions(&game, 500) {
        let stored = table.values(&game, &node)[0];
        let ahead = reference::expect(&game, &table, &node, 1)[0];
        assert!(
            (stored - ahead).abs() < 1e-6,
            "{name}: {stored} against {ahead} in {:?}",
            node.state
        );
    }
    table.check().unwrap();
}

#[test]
fn every_variants_table_agrees_with_a_search_over_itself() {
    for (name, _) in Senet::INFO.variants.iter() {
        is_a_fixed_point::<Senet>(name, &["pawns=2", "rows=2"]);
    }
    for (name, _) in Ur::INFO.variants.iter() {
        is_a_fixed_point::<Ur>(name, &["pawns=2"]);
    }
    // These seats are not symmetric, and this board is longer than 64 squares.
    is_a_fixed_point::<Senet>("meub", &["pawns=2", "rows=2", "front_pawn_opens=true"]);
    is_a_fixed_point::<Senet>("ankh", &["pawns=1", "rows=10"]);
}

#[test]
fn what_cannot_be_solved_is_refused_with_what_could() {
    let sandbox = Sandbox::default();
    sandbox.refuses("solve oops", "its deck has a memory");
    sandbox.refuses(
        "solve senet --set rows=10 --memory 1",
        "It would fit with --set pawns=",
    );
    sandbox.refuses(
        "solve ur --memory 0.5",
        "its 137870097 positions need about",
    );
    sandbox.refuses(
        "play ur --seat human --seat perfect",
        "make it with `raceboard solve ur:finkel`",
    );
}

#[test]
fn a_table_belongs_to_its_rules_and_every_damage_is_refused() {
    let sandbox = Sandbox::default();
    let path = sandbox.output_json("solve ur --set pawns=1 --json")["table"]
        .as_str()
        .unwrap()
        .to_owned();
    let whole = std::fs::read(&path).unwrap();
    let registry = crate::registry(&sandbox);
    let stored = |changes: &[&str]| registry.load_with("ur", changes).unwrap().stored_table();
    assert!(stored(&["pawns=1", "throws.1.light=3"]).unwrap().is_some());
    assert!(
        stored(&["pawns=1", "again_after_hit=true"])
            .unwrap()
            .is_none()
    );
    for length in 0..whole.len() {
        std::fs::write(&path, &whole[..length]).unwrap();
        assert_has(&stored(&["pawns=1"]).unwrap_err().to_string(), "cut short");
    }
    for (byte, cause) in [
        (0, "not a solved table"),
        (9, "newer"),
        (40, "damaged"),
        (whole.len() - 500, "damaged"),
    ] {
        let mut bytes = whole.clone();
        bytes[byte] ^= 1;
        std::fs::write(&path, bytes).unwrap();
        let request =
            json!({"op": "analyse", "position": "a4/c4 0", "draw": "1", "player": "perfect"});
        assert_has(
            &sandbox.api("ur --set pawns=1", &[request])[0].to_string(),
            cause,
        );
    }
}

#[test]
fn grading_finds_no_fault_in_perfect_and_more_in_random_than_in_a_search() {
    let sandbox = Sandbox::default();
    let lost = |player| {
        sandbox.output_json(&format!(
            "grade ur --set pawns=2 {player} --games 200 --json"
        ))["points_lost"]
            .as_f64()
            .unwrap()
    };
    assert!(lost("perfect") < 1e-4 && lost("search:depth=2,eval=table") < 1e-4);
    assert!(0.01 < lost("search:depth=3") && lost("search:depth=3") < lost("random"));

    let result = |pawns, win| json!({"pawns": [pawns, ["1", "2"]], "turn": 1, "win": win});
    let position = json!({"pawns": [["4", "10"], ["1", "2"]], "turn": 0});
    let line = json!({"position": position, "draw": "2", "results": [result(["6", "10"], 0.5), result(["4", "12"], 0.75)]});
    sandbox.write("exact.jsonl", line.to_string());
    assert_eq!(
        sandbox
            .output_json("grade senet --set pawns=2 search:depth=1 --positions exact.jsonl --json")
            ["points_lost"],
        25.0
    );
}

#[test]
fn the_launcher_offers_perfect_only_for_a_game_that_is_small_enough() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    assert_has(&driver.press("⏎↓↓→→→").text(), "search:depth=1");
    assert_has(&driver.press("↓↓↓←←←↑↑↑←").text(), "perfect");
    assert!(
        driver
            .press("⏎⏎⏎⏎⏎⏎")
            .session()
            .turns()
            .iter()
            .any(|turn| turn.seat.0 == 1)
    );
}

//! `match`, `merge`, `study` and `bench`.

use raceboard_play::Watch;
use raceboard_play::arena::{Match, Results};
use raceboard_tests::Sandbox;
use serde_json::{Value, json};

use crate::{assert_has, registry};

fn wins(report: &Value) -> Vec<u64> {
    report["players"]
        .as_array()
        .unwrap()
        .iter()
        .map(|player| player["wins"].as_u64().unwrap())
        .collect()
}

#[test]
fn threads_and_shards_change_nothing() {
    let sandbox = Sandbox::default();
    let command = "match oops --set pawns=2 random search:depth=1 search:depth=2 --games 101 --max-moves 260 --seed 5 --json";
    let whole = sandbox.output(&format!("{command} --threads 1"), "");
    assert_eq!(sandbox.output(&format!("{command} --threads 5"), ""), whole);
    for shard in 1..=3 {
        sandbox.write(
            &format!("{shard}.json"),
            sandbox.output(&format!("{command} --shard {shard}/3"), ""),
        );
    }
    assert_eq!(
        sandbox.output("merge 3.json 1.json 2.json --json", ""),
        whole
    );

    let report: Value = serde_json::from_str(&whole).unwrap();
    let unfinished = report["unfinished"].as_u64().unwrap();
    assert!(
        unfinished > 0
            && wins(&report).iter().sum::<u64>() + unfinished == 101
            && report["games"] == 101
    );

    sandbox.refuses("merge 1.json 3.json", "missing: 2");
    sandbox.refuses("merge 1.json 2.json 2.json", "2/3 is given twice");
    sandbox.write(
        "other.json",
        sandbox.read("3.json").replace("\"seed\": 5", "\"seed\": 6"),
    );
    sandbox.refuses("merge 1.json 2.json other.json", "not shards of one match");
    sandbox.write(
        "other.json",
        sandbox
            .read("3.json")
            .replace("\"rules\": 0", "\"rules\": 9"),
    );
    sandbox.refuses("merge other.json", "damaged");
}

#[test]
fn seats_rotate_over_the_same_draws_and_each_record_is_the_game_that_play_gives() {
    let sandbox = Sandbox::default();
    sandbox.output("match oops --set players=3 search:depth=2 random --games 6 --csv games.csv --records saves", "");
    let sheet = sandbox.read("games.csv");
    let rows: Vec<Vec<&str>> = sheet
        .lines()
        .skip(1)
        .map(|line| line.split(',').collect())
        .collect();
    let seat_of_first = |row: &Vec<&str>| {
        row[3..6]
            .iter()
            .position(|&player| player == "search:depth=2")
    };
    assert_eq!(
        rows.iter().filter_map(seat_of_first).collect::<Vec<_>>(),
        [0, 1, 2, 0, 1, 2]
    );
    assert!(rows[0][2] == rows[2][2] && rows[2][2] != rows[3][2]);

    sandbox.output(
        &format!("play oops --seat random --seat search:depth=2 --seat random --seed {} --save again.json", rows[4][2]),
        "",
    );
    let draws = |file| {
        sandbox.json(file)["turns"]
            .as_array()
            .unwrap()
            .iter()
            .map(|turn| turn["draw"].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(draws("saves/game-000005.json"), draws("again.json"));
    assert!(
        sandbox
            .output("resume saves/game-000005.json", "")
            .ends_with(" wins.\n")
    );
}

#[test]
fn intervals_cover_the_true_rate_of_real_players() {
    // The true rate comes from a match 400 times as long, whose own error is negligible.
    let rules = registry(&Sandbox::default())
        .load_with("ur", &["pawns=2"])
        .unwrap();
    let plan = Match::new(
        rules,
        ["search:depth=1", "random"].map(|player| player.parse().unwrap()),
    );
    let rate = |games, seed| {
        let mut plan = plan.clone();
        plan.games = games;
        plan.seed = seed;
        Results::standing(
            0,
            &plan.run(None, &Watch::default(), &mut ()).unwrap().pairings,
        )
        .rate
    };
    let truth = rate(60_000, 1 << 40).value;
    let covered = (0..300)
        .map(|seed| rate(150, seed))
        .filter(|rate| (rate.low..=rate.high).contains(&truth))
        .count();
    assert!((275..=297).contains(&covered), "{covered} of 300");
}

#[test]
fn a_few_games_cannot_say_and_many_can() {
    let sandbox = Sandbox::default();
    let few = sandbox
        .output(
            "match senet search:depth=2,eval=squares search:depth=3,eval=squares --games 6",
            "",
        )
        .replace('\n', " ");
    assert!(
        few.contains("6 games cannot say") && few.contains("games would settle it"),
        "{few}"
    );
    assert_has(
        &sandbox.output("match ur search:depth=2 random --games 200", ""),
        "search:depth=2 really is stronger than random",
    );
}

#[test]
fn more_players_than_seats_meet_in_pairs_under_each_rule_set() {
    let sandbox = Sandbox::default();
    let command =
        "match ur --also senet:ankh --set pawns=2 random search:depth=1 search:depth=2 --games 10";
    let report = sandbox.output_json(&format!("{command} --json"));
    assert_eq!(
        (&report["games"], &report["players"][2]["games"]),
        (&json!(60), &json!(40))
    );
    assert_eq!(
        sandbox.output(command, "").matches("wins against").count(),
        2
    );
}

#[test]
fn two_players_of_a_team_game_each_have_a_team() {
    let report =
        Sandbox::default().output_json("match oops:teams search:depth=1 random --games 40 --json");
    assert!(
        wins(&report).iter().sum::<u64>() == 40 && wins(&report)[0] > 28,
        "{report}"
    );
}

#[test]
fn the_sequential_test_stops_early_at_the_same_game_on_any_threads() {
    let run = |threads| {
        Sandbox::default().output_json(&format!(
            "match ur search:depth=2 random --sprt --json --threads {threads}"
        ))
    };
    let report = run(1);
    assert!(report["games"].as_u64().unwrap() < 400 && report["sprt"]["accepted"] == 20.0);
    assert_eq!(run(4), report);
}

#[test]
fn a_csv_cell_cannot_become_a_formula() {
    let sandbox = Sandbox::default();
    sandbox.write("=SUM(1,2).json", r#"{"extends": "ur"}"#);
    sandbox.output(
        "match '=SUM(1,2).json' random --games 1 --csv games.csv",
        "",
    );
    assert_has(&sandbox.read("games.csv"), "\n1,\"'=SUM(1,2)\",");
}

#[test]
fn a_bad_match_is_refused() {
    let sandbox = Sandbox::default();
    for (arguments, cause) in [
        ("human random", "computer player"),
        ("random --games 0", "1 to 1000000000 games"),
        ("random --max-moves 100001", "1 to 100000 moves"),
        ("random --shard 0/2", "I from 1 to N"),
        ("random --sprt", "needs two players"),
        ("random 'cmd:./no-such-bot'", "cannot start"),
    ] {
        sandbox.refuses(&format!("match ur {arguments}"), cause);
    }
}

#[test]
fn a_study_finds_real_differences_and_only_those() {
    let sandbox = Sandbox::default();
    let differing = sandbox.output_json(
        "study ur --set pawns=2 --against ur:blitz --player random --games 300 --json",
    );
    assert!(
        differing["real_differences"]
            .as_array()
            .unwrap()
            .contains(&json!("Moves in a game"))
    );
    let length = &differing["length"];
    assert!(length["median"].as_u64() < length["p95"].as_u64());
    assert_eq!(
        length["histogram"]
            .as_array()
            .unwrap()
            .iter()
            .map(|bin| bin["games"].as_u64().unwrap())
            .sum::<u64>(),
        300
    );
    let alike = sandbox.output(
        "study ur:blitz --against ur:blitz --player random --games 300",
        "",
    );
    assert!(
        alike.contains("could be chance") && !alike.contains("a real difference"),
        "{alike}"
    );
}

#[test]
fn a_study_of_two_games_claims_no_certainty() {
    let study = Sandbox::default().output_json("study ur --player random --games 2 --json");
    for share in study["wins"]
        .as_array()
        .unwrap()
        .iter()
        .chain([&study["halfway_leader_loses"]])
    {
        let [low, high] = ["low", "high"].map(|end| share[end].as_f64().unwrap());
        assert!(0.0 <= low && low + 0.5 < high && high <= 1.0, "{share}");
    }
}

#[test]
fn a_study_names_a_game_that_did_not_end() {
    let report = Sandbox::default().output("study ur --player random --games 5 --max-moves 20", "");
    assert_has(
        &report,
        "raceboard play ur --seat random --seat random --seed ",
    );
}

#[test]
fn bench_searches_the_positions_given() {
    let sandbox = Sandbox::default();
    let line = json!({"position": {"pawns": [["start", "a4"], ["start", "start"]], "turn": 0}, "draw": "2"});
    sandbox.write("positions.jsonl", format!("{line}\n"));
    let report = sandbox
        .output_json("bench ur --set pawns=2 --player search:depth=1 --positions positions.jsonl --runs 1 --json");
    assert_eq!(report[0]["searches"][0]["mean_nodes"], 3.0);
}

#[test]
fn seats_are_shared_out_fairly_and_openly_and_wins_add_up() {
    let sandbox = Sandbox::default();
    sandbox.refuses(
        "match oops:teams random beginner casual --games 20",
        "shared out fairly",
    );
    for players in [
        "oops:teams random beginner",
        "oops:teams random beginner casual random",
        "oops random beginner casual",
    ] {
        let report = sandbox.output_json(&format!("match {players} --games 12 --json"));
        assert_eq!(
            json!(wins(&report).iter().sum::<u64>()),
            report["games"],
            "{players}"
        );
    }
    assert_has(
        &sandbox.output("match oops random beginner casual --games 12", ""),
        "casual takes 2 seats",
    );
}

#[test]
fn players_who_have_not_met_have_no_rate() {
    let sandbox = Sandbox::default();
    let command = "match ur random beginner casual --games 2 --shard 3/3";
    let report = sandbox.output_json(&format!("{command} --json"));
    let pairings = report["pairings"].as_array().unwrap();
    let unplayed = Vec::from_iter(pairings.iter().filter(|pairing| pairing["games"] == 0));
    assert!(!unplayed.is_empty(), "{report}");
    for pairing in unplayed {
        assert!(
            pairing["players"][0]["rate"].is_null() && pairing["moves_per_game"].is_null(),
            "{pairing}"
        );
    }
}

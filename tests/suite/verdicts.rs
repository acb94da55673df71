//! No report claims more than its games show.

use raceboard_tests::Sandbox;
use serde_json::json;

use crate::assert_has;

#[test]
#[cfg(unix)]
fn forfeits_are_named_first_and_give_no_verdict() {
    let sandbox = Sandbox::default();
    for flags in ["--games 200", "--sprt"] {
        let report = sandbox.output(&format!("match ur cmd:false random {flags}"), "");
        assert!(
            report.starts_with("cmd:false forfeited") && report.contains("no verdict"),
            "{report}"
        );
        assert!(
            !report.contains("stronger") && !report.contains("1200") && !report.contains("nearer")
        );
        let report = sandbox.output_json(&format!("match ur cmd:false random {flags} --json"));
        assert!(report["pairings"][0]["real"].is_null() && report["players"][1]["elo"].is_null());
    }
    let study = sandbox.output_json("study ur --player cmd:false --games 4 --json");
    assert_eq!(
        [&study["forfeits"], &study["unfinished"], &study["hits"]],
        [&json!(4), &json!(0), &json!(null)]
    );
}

#[test]
fn unfinished_games_are_nobodys_loss_and_no_figure_hides_them() {
    let command = "study ur --player random --games 1000 --max-moves 140";
    let sandbox = Sandbox::default();
    let study = sandbox.output_json(&format!("{command} --json"));
    assert!(study["unfinished"].as_u64().unwrap() > 500 && study["length"]["p95"].is_null());
    assert!(
        study["strong_against_random"]["value"].as_f64().unwrap() > 0.5,
        "{study}"
    );
    let text = sandbox.output(command, "");
    assert!(
        text.contains("over 140") && text.contains("to say whether it is fair"),
        "{text}"
    );
}

#[test]
fn merge_warns_of_a_stopped_shard_refuses_other_weights_and_takes_old_shards() {
    let sandbox = Sandbox::default();
    let shard = |number| {
        sandbox.output_json(&format!(
            "match ur casual random --games 8 --shard {number}/2 --json"
        ))
    };
    sandbox.write("1.json", shard(1).to_string());
    let mut second = shard(2);
    second["tally"]["weights"][0] = 1.into();
    sandbox.write("2.json", second.to_string());
    sandbox.refuses("merge 1.json 2.json", "different weights");
    second["tally"].as_object_mut().unwrap().remove("weights");
    second["tally"]["interrupted"] = true.into();
    sandbox.write("2.json", second.to_string());
    let run = sandbox.run("merge 1.json 2.json", "");
    assert_has(&run.err, "2.json was interrupted");
    assert_has(&run.out, "8 games");
}

#[test]
fn advice_always_asks_for_more_games_than_were_played() {
    use raceboard_play::arena::Match;

    let rules = crate::registry(&Sandbox::default())
        .load_with("ur", &["pawns=3"])
        .unwrap();
    let mut plan = Match::new(
        rules,
        ["search:depth=2", "random"].map(|player| player.parse().unwrap()),
    );
    let mut undecided = 0;
    for seed in 0..200 {
        plan.seed = seed;
        plan.games = 2 + seed % 20;
        let results = plan.run(None, &Default::default(), &mut ()).unwrap();
        let comparison = results.pairings[0].comparison().unwrap();
        assert!(
            comparison.is_real || comparison.games_needed > plan.games,
            "{comparison:?}"
        );
        undecided += u32::from(!comparison.is_real);
    }
    assert!(undecided > 50);
}

#[test]
fn a_sequential_test_disowns_its_intervals_and_too_little_data_gives_no_figure() {
    let sandbox = Sandbox::default();
    assert_has(
        &sandbox.output("match ur search:depth=2 random --sprt", ""),
        "not valid 95% ones",
    );
    let grade = sandbox.output_json("grade ur --set pawns=2 random --games 1 --json");
    assert!(grade["low"].is_null() && grade["high"].is_null(), "{grade}");
    sandbox.write(
        "stuck.json",
        r#"{"extends": "ur", "rules": {"pawns": 1, "throws": [{"distance": 5, "weight": 1}]}}"#,
    );
    let trained = sandbox.output_json("train stuck.json --positions 20000 --json");
    assert!(
        trained["trial"]["rate"].is_null() && trained["weights"].is_null(),
        "{trained}"
    );
}

#[test]
fn a_bad_value_among_decisions_is_refused_with_its_line_in_any_encoding() {
    let sandbox = Sandbox::default();
    let result = |pawns, win| json!({"pawns": [pawns, ["1", "2"]], "turn": 1, "win": win});
    let line = |pawns, win| {
        let results = [result(["6", "10"], json!(0.5)), result(pawns, win)];
        json!({"position": {"pawns": [["4", "10"], ["1", "2"]], "turn": 0}, "draw": "2", "results": results})
    };
    let good = line(["4", "12"], json!(0.75));
    let command = "grade senet --set pawns=2 search:depth=1 --positions file.jsonl --json";
    for (bad, cause) in [
        (
            line(["4", "12"], json!("0.75")),
            "line 2: result 2 needs a number from 0 to 1",
        ),
        (
            line(["4", "12"], json!(75)),
            "line 2: result 2 needs a number from 0 to 1",
        ),
        (
            line(["4", "13"], json!(0.75)),
            "line 2: result 2 follows from no legal move",
        ),
    ] {
        sandbox.write("file.jsonl", format!("{good}\n{bad}\n"));
        sandbox.refuses(command, cause);
    }
    let wide = format!("\u{feff}{good}\r\n{good}\r\n");
    sandbox.write(
        "file.jsonl",
        Vec::from_iter(wide.encode_utf16().flat_map(u16::to_le_bytes)),
    );
    assert_eq!(sandbox.output_json(command)["decisions"], 2);
}

#[test]
fn a_solve_that_converges_slowly_goes_on_and_calls_its_residual_no_bound() {
    let sandbox = Sandbox::default();
    // Whoever throws first moves first and, one step at a time, is always caught on the shared row.
    let throws =
        json!([{"distance": 0, "weight": 255, "again": true}, {"distance": 1, "weight": 1}]);
    sandbox.write(
        "slow.json",
        json!({"extends": "ur", "rules": {"pawns": 1, "throws": throws}}).to_string(),
    );
    assert!(
        sandbox.output_json("solve slow.json --json")["first_player_wins"]
            .as_f64()
            .unwrap()
            < 5e-6
    );
    assert_has(
        &sandbox.output("solve slow.json", ""),
        "no bound on the error",
    );
}

#[test]
fn nodes_have_their_true_kind_and_an_estimate_says_whose_it_is() {
    let shown = Sandbox::default().output(
        "analyse senet --draw 3 --player search:depth=3 --tree 1",
        "",
    );
    assert!(
        shown.contains("CHANCE") && !shown.contains("LEAF") && shown.contains("progress evaluator"),
        "{shown}"
    );
}

#[test]
fn a_search_that_the_user_did_not_size_stays_within_its_budget() {
    let crowded = "5,20,33,47/7,22,37,52/9,24,39,54/11,26,41,56 0";
    let command = format!("analyse oops:teams --position '{crowded}' --draw 7 --format json");
    let report = Sandbox::default().output_json(&command);
    assert!(
        report["nodes"].as_u64().unwrap() < 1_100_000 && report["depth"] == 2,
        "{}",
        report["nodes"]
    );
}

//! `league`, and the players that are there to be compared: `mcts:` and `weights=`.

use raceboard_tests::Sandbox;
use serde_json::{Value, json};

use crate::assert_has;

const LEAGUE: &str =
    "league random search:depth=1 strong --on ur --on ludo --set pawns=2 --games 60";

fn elos(ratings: &Value) -> Vec<f64> {
    let players = ratings["players"].as_array().unwrap().iter();
    players
        .map(|player| player["elo"].as_f64().unwrap())
        .collect()
}

#[test]
fn every_pair_meets_on_each_rule_set_and_the_stronger_is_rated_higher() {
    let report = Sandbox::default().output_json(&format!("{LEAGUE} --json"));
    assert_eq!(report["games"], 2 * 3 * 60);
    let [ur, ludo] = [0, 1].map(|index| &report["rule_sets"][index]);
    assert_eq!(ludo["rules"], "ludo:classic pawns=2");
    assert!(ur["players"][2]["low"].as_f64() > Some(ur["players"][0]["high"].as_f64().unwrap()));
    assert!(elos(ur).iter().sum::<f64>().abs() < 1e-6);
    for (player, overall) in elos(&report).into_iter().enumerate() {
        assert!((2.0 * overall - elos(ur)[player] - elos(ludo)[player]).abs() < 1e-6);
    }
}

#[test]
fn without_rule_sets_it_plays_them_all() {
    let sandbox = Sandbox::default();
    let report = sandbox.output_json("league random search:depth=1 --games 2 --json");
    let listed = sandbox.output("rules list", "").lines().count();
    assert_eq!(report["rule_sets"].as_array().unwrap().len(), listed);
}

#[test]
fn shards_add_up_to_the_same_table_and_page() {
    let sandbox = Sandbox::default();
    let whole = sandbox.output(&format!("{LEAGUE} --threads 1 --html whole.html"), "");
    for shard in 1..=2 {
        sandbox.write(
            &format!("{shard}.json"),
            sandbox.output(&format!("{LEAGUE} --shard {shard}/2 --json"), ""),
        );
    }
    assert_eq!(
        sandbox.output("merge 1.json 2.json --html merged.html", ""),
        whole
    );
    assert_eq!(sandbox.read("merged.html"), sandbox.read("whole.html"));
    assert_has(&whole, "over all");
}

#[test]
fn a_league_goes_on_from_what_it_printed() {
    let sandbox = Sandbox::default();
    let whole = sandbox.output_json(&format!("{LEAGUE} --json"));
    let mut stopped = whole.clone();
    let last = &mut stopped["tally"]["pairings"][5];
    let idle = json!({"decisions": 0, "nodes": 0, "forfeits": 0});
    (last["blocks"], last["moves"], last["spent"]) = (json!([]), json!(0), json!([idle, idle]));
    sandbox.write("stopped.json", stopped.to_string());

    let so_far = sandbox.output_json("merge stopped.json --json");
    assert!(so_far["rule_sets"][1]["players"][0]["elo"].is_null());
    assert_eq!(elos(&so_far), elos(&whole["rule_sets"][0]));
    assert_eq!(
        sandbox.output_json(&format!("{LEAGUE} --json --resume=stopped.json")),
        whole
    );
}

#[test]
fn the_page_keeps_names_as_text_and_replaces_only_a_page() {
    let sandbox = Sandbox::default();
    let league = "league random search:depth=1 --on ur --games 4 --html";
    let mut report = sandbox.output_json(&format!("{league} page.html --json"));
    report["tally"]["players"][0] = "<script>".into();
    report["tally"]["rules"][0]["variant"] = "<img>".into();
    sandbox.write("odd.json", report.to_string());
    sandbox.output("merge odd.json --html page.html", "");
    let page = sandbox.read("page.html");
    assert_has(&page, "&lt;script&gt;");
    assert!(
        ["<script", "<img", "http", "src="]
            .iter()
            .all(|part| !page.contains(part))
    );
    sandbox.refuses(&format!("{league} odd.json"), "not the page of a league");
    sandbox.refuses(&format!("{league} both --csv ./both"), "the same file");
}

#[test]
fn a_league_that_cannot_be_played_says_why() {
    let sandbox = Sandbox::default();
    sandbox.refuses("league expert", "two players or more");
    sandbox.refuses(
        "league random search:eval=squares",
        "cannot play oops:classic",
    );
    sandbox.refuses(&format!("league{}", " random".repeat(18)), "4000 pairings");
    sandbox.refuses("league random mcts:playouts=0", "from 1 to 1000000");
    sandbox.refuses("league random casual --on ur --on UR", "called ur:finkel");
    sandbox.refuses(
        "league random casual --set rows=2",
        "cannot play `oops:classic`",
    );
    sandbox.refuses("league random mcts:depth=3", "playouts");
}

#[test]
fn mcts_beats_random_with_throws_a_deck_or_hands() {
    let sandbox = Sandbox::default();
    for rules in [
        "ur:blitz",
        "oops --set players=2",
        "oops:hands --set players=2",
    ] {
        let report = sandbox.output_json(&format!(
            "match {rules} --set pawns=3 mcts:playouts=60 random --games 40 --json"
        ));
        assert!(
            report["players"][0]["low"].as_f64() > Some(0.5),
            "{rules}: {}",
            report["players"]
        );
    }
}

#[test]
fn mcts_comes_to_the_exact_values_of_a_short_game() {
    let ask = |player| json!({"op": "analyse", "position": "20,24/23,26 0", "draw": "2", "player": player});
    let replies = Sandbox::default().api(
        "senet:meub --set pawns=2",
        &[ask("mcts:playouts=100000"), ask("perfect")],
    );
    let [found, exact] = [0, 1].map(|index| &replies[index]["moves"][0]);
    assert_eq!(found["move"], exact["move"]);
    let error = found["value"].as_f64().unwrap() - exact["value"].as_f64().unwrap();
    assert!(error.abs() < 0.02, "{found} {exact}");
}

#[test]
fn a_search_plays_with_the_weights_in_a_file() {
    let sandbox = Sandbox::default();
    sandbox.output(
        "train ur --set pawns=2 --positions 50000 --fresh --output Mine.weights",
        "",
    );
    let ask = |player| json!({"op": "analyse", "position": "start,start/start,start 0", "draw": "2", "player": player});
    let with_file = sandbox.api(
        "ur --set pawns=2",
        &[ask("Search:Weights=Mine.weights,depth=2")],
    );
    let usual = || sandbox.api("ur --set pawns=2", &[ask("search:depth=2,eval=learned")]);
    assert_ne!(usual(), with_file);
    let in_use = sandbox
        .path()
        .join("weights")
        .read_dir()
        .unwrap()
        .next()
        .unwrap()
        .unwrap()
        .path();
    std::fs::copy(sandbox.path().join("Mine.weights"), in_use).unwrap();
    assert_eq!(usual(), with_file);

    sandbox.refuses("match ur search:weights=Mine.weights", "other rules");
    sandbox.refuses(
        "match ur search:weights=none.weights",
        "none.weights: cannot read it",
    );
    sandbox.refuses(
        "match ur search:weights=Mine.weights,eval=progress",
        "no `eval` but `learned`",
    );
}

//! Solving set by set, held to what solving by Homes gives.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use proptest::prelude::*;
use raceboard_ai::{Fingerprint, Node, Order, Solver, Watch};
use raceboard_core::{Game, variant};
use raceboard_described::Described;
use raceboard_play::{Keep, RuleSet, Solving};
use raceboard_senet::Senet;
use raceboard_tests::Sandbox;
use raceboard_ur::Ur;
use serde_json::{Value, json};

use crate::learning::fingerprint;
use crate::search::decisions;
use crate::solver::table_of;

fn agrees_with_homes<G: Game>(rules: &(G, Fingerprint), pawns: usize) {
    let (game, _) = rules;
    let [(by_sets, order), (by_homes, _)] =
        [Order::Sets, Order::Homes].map(|order| table_of(rules, pawns, order));
    assert_eq!(order, Order::Sets);
    let mut compared = 0;
    for (node, ..) in decisions(game, 1500) {
        let [ours, theirs] = [&by_sets, &by_homes].map(|table| table.look_up(game, &node));
        assert_eq!(ours.is_some(), theirs.is_some(), "{:?}", node.state);
        if let Some((ours, theirs)) = ours.zip(theirs) {
            assert!((ours[0] - theirs[0]).abs() < 1e-5, "{ours:?} {theirs:?}");
            compared += 1;
        }
    }
    assert!(compared > 20);
}

proptest! {
    #![proptest_config(crate::seeded(10))]

    #[test]
    fn any_senet_that_loses_no_ground_has_the_same_values_either_way(flags: [bool; 7]) {
        let options = [
            "may_skip", "again_after_pass", "pairs_protect", "blockades", "stop_at_happiness", "one_to_begin",
            "exact_bear_off",
        ];
        let changes = options.iter().zip(flags).map(|(option, flag)| format!("{option}={flag}"));
        let changes = Vec::from_iter(changes.chain(["rows=2".into(), "pawns=2".into()]));
        let changes = Vec::from_iter(changes.iter().map(String::as_str));
        agrees_with_homes(&fingerprint::<Senet>("ankh", &changes), usize::MAX);
    }
}

#[test]
fn so_has_an_endgame() {
    agrees_with_homes(&fingerprint::<Senet>("ankh", &["rows=2"]), 4);
}

fn game_file(changes: &Value) -> Value {
    let mut file = json!({
        "game": "Plod",
        "pawns": 3,
        "board": ["start 1 2 3 4 5 6 7 8 off"],
        "route": "start 1..8 off",
        "draw": {"with": "sticks", "count": 3, "values": [4, 1, 2, 3]},
        "hit": "none",
    });
    let fields = file.as_object_mut().unwrap();
    fields.extend(changes.as_object().unwrap().clone());
    file
}

fn described(changes: &Value) -> (Described, Fingerprint) {
    let fields = game_file(changes).as_object().unwrap().clone();
    let (game, options) = variant::build(fields).unwrap();
    (game, Fingerprint::new::<Described>(&options))
}

#[test]
fn the_order_is_found_in_game_files_with_stacks_ladders_and_several_legs() {
    for changes in [
        json!({}),
        json!({"squares": {"Ladder": {"at": "2>7"}}}),
        json!({"draw": {"count": 2, "values": [1, 2, 3], "separately": true}}),
        json!({"route": ["start 1..8 off", "start 8..1 off"], "pawns": 2}),
        json!({"route": "1..8 off", "begin": ["2 4 6", "1 3 5"], "hit": "swap"}),
        json!({"hit": "refuse", "may_pass": true}),
        json!({"hit": "refuse", "may_pass": true, "pawns": 2, "route": "start 1..6 off", "board": ["start 1 2 3 4 5 6 off"], "draw": {"with": "pyramids", "count": 2}}),
    ] {
        agrees_with_homes(&described(&changes), usize::MAX);
    }
}

/// Both sides can wait for ever here. The value is the limit of a separate solver's, as its discount goes to nothing.
#[test]
fn a_stand_off_counts_as_half_a_win_where_pawns_lose_ground_too() {
    let file = game_file(&json!({
        "pawns": 2,
        "draw": {"with": "pyramids", "count": 2},
        "hit": "refuse",
        "may_pass": true,
        "squares": {"Snake": {"at": "4>1"}},
    }));
    let sandbox = Sandbox::default();
    sandbox.write("wait.json", file.to_string());
    let found = sandbox.output_json("solve wait.json --json")["first_player_wins"].as_f64();
    assert!((found.unwrap() - 0.5803).abs() < 1e-4, "{found:?}");
}

#[test]
fn rules_that_lose_ground_are_solved_by_homes() {
    fn order<G: Game>(game: &G) -> Order {
        Solver::new(game, usize::MAX, Order::Sets).unwrap().order()
    }
    let senet = |name| variant::load::<Senet>(name, &["pawns=2"]).unwrap();
    let ur = variant::load::<Ur>("finkel", &["pawns=2"]).unwrap();
    let (snake, _) = described(&json!({"squares": {"Snake": {"at": "7>2"}}}));
    let orders = [order(&senet("meub")), order(&ur), order(&snake)];
    assert_eq!(orders, [Order::Homes; 3]);
}

#[test]
fn a_rare_move_that_breaks_the_order_is_met_and_the_value_is_right() {
    // On a long track, a pawn can be hit on one square alone.
    let rare = |square: usize| {
        let name = |step: usize| match step {
            0 => "start ".to_owned(),
            224 => "off ".to_owned(),
            _ => format!("{step} "),
        };
        let step = |row: usize, column: usize| 15 * row + [column, 14 - column][row % 2];
        let row = |row| String::from_iter((0..15).map(|column| name(step(row, column))));
        let board = Vec::from_iter((0..15).map(row));
        json!({
            "pawns": 1,
            "board": board,
            "route": "start 1..223 off",
            "draw": {"values": [1, 2]},
            "hit": "start",
            "squares": {"Safe": {"at": format!("1..{} {}..223", square - 1, square + 1), "safe": true}},
        })
    };
    let seems_in_order = |changes: &Value| {
        let (game, _) = described(changes);
        Solver::new(&game, usize::MAX, Order::Sets).unwrap().order() == Order::Sets
    };
    let changes = (200..220).map(rare).find(seems_in_order).unwrap();
    let sandbox = Sandbox::default();
    sandbox.write("rare.json", game_file(&changes).to_string());
    let found = sandbox.output_json("solve rare.json --json")["first_player_wins"].as_f64();

    let rules = described(&changes);
    let (table, _) = table_of(&rules, usize::MAX, Order::Homes);
    let due = table.look_up(&rules.0, &Node::start(&rules.0)).unwrap()[0];
    assert_eq!(found, Some(due));
}

/// Just too large to be solved in memory.
const MIDDLING: &str = "senet:ankh --set rows=6 --set pawns=2";

/// The folder of each test below, which a solve's listener has no other way to know.
static TABLES: [OnceLock<PathBuf>; 3] = [const { OnceLock::new() }; 3];

fn files(folder: &Path, ending: &str) -> Vec<PathBuf> {
    let paths = folder
        .read_dir()
        .into_iter()
        .flatten()
        .flatten()
        .map(|file| file.path());
    Vec::from_iter(paths.filter(|path| path.extension().is_some_and(|end| end == ending)))
}

fn middling(sandbox: &Sandbox, test: usize) -> RuleSet {
    TABLES[test].set(sandbox.path().join("tables")).unwrap();
    let rules = crate::registry(sandbox).load_with("senet:ankh", &["rows=6", "pawns=2"]);
    rules.unwrap()
}

fn stored(sandbox: &Sandbox, flags: &str, key: &str) -> Vec<u8> {
    let report = sandbox.output_json(&format!("solve {MIDDLING} {flags} --json"));
    std::fs::read(report[key].as_str().unwrap()).unwrap()
}

#[test]
fn a_solve_that_is_stopped_among_its_layers_or_in_writing_its_table_goes_on() {
    fn among_layers(watch: &Watch) {
        if files(TABLES[0].wait(), "layer").len() >= 60 {
            watch.cancel();
        }
    }
    fn in_writing(watch: &Watch) {
        let is_writing = |(task, share): (String, f64)| task.starts_with("Writing") && share > 0.5;
        if watch.progress().is_some_and(is_writing) {
            watch.cancel();
        }
    }
    let sandbox = Sandbox::default();
    let rules = middling(&sandbox, 0);
    let tables = TABLES[0].wait();
    assert!(rules.solve(1, &Watch::reporting_to(among_layers)).is_err());
    // A sample of the same rules leaves those layers alone.
    let layers = files(tables, "layer").len();
    stored(&sandbox, "--keep sample", "sample");
    assert_eq!(files(tables, "layer").len(), layers);
    assert!(rules.solve(1, &Watch::reporting_to(in_writing)).is_err());
    // What has been copied takes no room twice.
    assert!((1..120).contains(&files(tables, "layer").len()));

    // A block that was torn is solved again, though its layer is gone.
    let [unfinished] = &files(tables, "unfinished")[..] else {
        panic!("no table is being written");
    };
    let bytes = std::fs::read(unfinished).unwrap();
    std::fs::write(unfinished, &bytes[..bytes.len() - 100_000]).unwrap();
    let table = stored(&sandbox, "--threads 3", "table");
    assert!(table == stored(&Sandbox::default(), "--threads 1", "table"));
    assert_eq!(tables.read_dir().unwrap().count(), 3);
}

#[test]
fn a_sample_keeps_only_a_window_of_layers_and_is_what_the_table_would_give() {
    fn half_way(watch: &Watch) {
        let tables = TABLES[1].wait();
        assert!(files(tables, "layer").len() <= 8);
        if files(tables, "picks").len() >= 100 {
            watch.cancel();
        }
    }
    let sandbox = Sandbox::default();
    let rules = middling(&sandbox, 1);
    let solving = Solving {
        keep: Keep::Sample,
        threads: 1,
        ..Solving::default()
    };
    assert!(
        rules
            .solve_as(&solving, &Watch::reporting_to(half_way))
            .is_err()
    );
    let kept = ["sample", "decisions"].map(|key| stored(&sandbox, "--keep sample", key));
    assert_eq!(TABLES[1].wait().read_dir().unwrap().count(), 2);
    sandbox.refuses(&format!("grade {MIDDLING} expert"), "--positions");

    stored(&sandbox, "", "table");
    std::fs::remove_file(&files(TABLES[1].wait(), "sample")[0]).unwrap();
    assert!(kept == ["sample", "decisions"].map(|key| stored(&sandbox, "--keep Sample", key)));
    let decisions = files(TABLES[1].wait(), "jsonl").remove(0);
    let grade = format!(
        "grade {MIDDLING} perfect --positions '{}' --json",
        decisions.display()
    );
    let marks = sandbox.output_json(&grade);
    assert!(
        marks["decisions"].as_u64() > Some(500) && marks["best_moves"].as_f64() > Some(0.99),
        "{marks}"
    );
}

#[test]
fn layers_by_homes_that_an_earlier_release_left_are_gone_on_from() {
    let sandbox = Sandbox::default();
    let rules = middling(&sandbox, 2);
    let (game, fingerprint) = fingerprint::<Senet>("ankh", &["rows=6", "pawns=2"]);
    let solver = Solver::new(&game, usize::MAX, Order::Homes).unwrap();
    let mut bytes = Vec::new();
    let layer = solver.solve_layer(0, &|_| None, &Watch::default());
    layer.unwrap().write(&fingerprint, &mut bytes).unwrap();
    std::fs::create_dir(TABLES[2].wait()).unwrap();
    sandbox.write(
        &format!("tables/{}.0.layer", fingerprint.file_stem()),
        bytes,
    );

    let table = std::fs::read(rules.solve(2, &Watch::default()).unwrap().path).unwrap();
    crate::assert_has(
        &String::from_utf8_lossy(&table[..2000]),
        r#""order":"homes""#,
    );
    assert!(files(TABLES[2].wait(), "layer").is_empty());
}

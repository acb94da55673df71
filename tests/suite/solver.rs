//! `solve`, tables, `perfect` and `grade`.

use std::collections::BTreeSet;
use std::io::Cursor;
use std::path::PathBuf;
use std::sync::OnceLock;

use raceboard_ai::{Draft, Evaluator, Fingerprint, Order, Solved, Solver, Table, Watch, reference};
use raceboard_backgammon::Backgammon;
use raceboard_core::{Game, Position, RandomStream, Team};
use raceboard_play::coach::Coach;
use raceboard_play::{EvaluatorKind, Phase, Player, RuleSet, Session, Setup};
use raceboard_senet::Senet;
use raceboard_tests::Sandbox;
use raceboard_ur::Ur;
use serde_json::json;

use crate::assert_has;
use crate::driver::{BARE, Driver};
use crate::learning::fingerprint;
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

/// The table of a game, by the preferred order if its rules allow that. Also gives the order that was taken.
pub(crate) fn table_of<G: Game>(
    (game, fingerprint): &(G, Fingerprint),
    pawns: usize,
    preferred: Order,
) -> (Table, Order) {
    let solver = Solver::new(game, pawns, preferred).unwrap();
    let mut layers = Vec::new();
    for index in 0..solver.layers() {
        let layer = solver.solve_layer(index, &|at| layers.get(at), &Watch::default());
        layers.push(layer.unwrap());
    }
    let solved = Solved {
        positions: solver.positions(),
        first_player_wins: 0.5,
        residual: 0.0,
    };
    let (mut draft, mut bytes) = (Draft::new(&solver, fingerprint), Vec::new());
    for layer in &layers {
        draft.append(solved, layer, &mut bytes).unwrap();
    }
    let table = Table::open(game, fingerprint, Cursor::new(bytes));
    (table.unwrap(), solver.order())
}

/// Solves a rule set, and checks that looking one move ahead changes no value: the numbering, the links and the file
/// must all be right for that.
fn is_a_fixed_point<G: Game>(name: &str, changes: &[&str]) {
    let rules = fingerprint::<G>(name, changes);
    let ((table, _), (game, _)) = (table_of(&rules, usize::MAX, Order::Sets), rules);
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
fn counters_and_stacks_agree_with_a_search_too() {
    is_a_fixed_point::<Backgammon>("hyper", &["pawns=2"]);
}

#[test]
fn game_files_with_stacks_counters_forks_and_goal_squares_are_solved() {
    let sandbox = Sandbox::default();
    let snakes = sandbox.output_json("solve snakes --json");
    assert!(
        (snakes["first_player_wins"].as_f64().unwrap() - 0.507912).abs() < 1e-5,
        "{snakes}"
    );

    sandbox.write(
        "goose.json",
        include_str!("../../games/described/examples/goose.json"),
    );
    let registry = crate::registry(&sandbox);
    let goose = sandbox.path().join("goose.json");
    sandbox.write(
        "plakoto.json",
        include_str!("../../games/described/examples/plakoto.json"),
    );
    let plakoto = sandbox.path().join("plakoto.json");
    for name in [
        "ludo",
        "ludo:german",
        "yut",
        "pachisi",
        "parchis:american",
        plakoto.to_str().unwrap(),
        goose.to_str().unwrap(),
    ] {
        let rules = registry
            .load_with(name, &["pawns=1"])
            .unwrap()
            .with_seats(2)
            .unwrap();
        let solved = rules.solve(1, &Watch::default()).unwrap().solved;
        let value = |depth: u8, position: &Position, draw| {
            let player = format!("search:depth={depth},eval=table").parse().unwrap();
            let ranking = rules.computer(&player, 1).unwrap().think(
                position,
                draw,
                RandomStream::new(0),
                &Watch::default(),
            );
            ranking.unwrap().moves[0].value
        };
        let mut session = Session::new(
            rules.clone(),
            Setup::new([Player::Random, Player::Random], 1),
        )
        .unwrap();
        let opening = session.position();
        let by_draws = rules
            .spec()
            .chance
            .odds(opening.discards)
            .map(|(draw, odds)| odds * value(1, &opening, draw));
        assert!(
            (by_draws.sum::<f64>() - solved.first_player_wins).abs() < 1e-6,
            "{name}"
        );
        while let Phase::Move(_, draw) = session.phase() {
            let position = session.position();
            assert!(
                (value(1, &position, draw) - value(2, &position, draw)).abs() < 1e-6,
                "{name}: {position:?}"
            );
            session
                .play(&session.choices()[0].notation.clone())
                .unwrap();
        }
    }
}

#[test]
fn a_table_has_the_same_bytes_on_any_number_of_threads() {
    for rules in ["ur --set pawns=3", "senet:ankh --set pawns=2"] {
        let [one, many] = [1, 3].map(|threads| {
            let sandbox = Sandbox::default();
            let solved = sandbox.output_json(&format!("solve {rules} --threads {threads} --json"));
            std::fs::read(solved["table"].as_str().unwrap()).unwrap()
        });
        assert!(one == many, "{rules}");
    }
}

/// The folder of the next test, which a solve's listener has no other way to know.
static TABLES: OnceLock<PathBuf> = OnceLock::new();

fn layers() -> BTreeSet<PathBuf> {
    let files = TABLES.wait().read_dir().into_iter().flatten();
    let paths = files.map(|file| file.unwrap().path());
    paths
        .filter(|path| path.extension().is_some_and(|end| end == "layer"))
        .collect()
}

/// The solve itself calls this, so it stops at the same point on any machine.
fn stop_at_layer<const LAYERS: usize>(watch: &Watch) {
    if layers().len() >= LAYERS {
        watch.cancel();
    }
}

#[test]
fn a_stopped_solve_goes_on_from_its_layers_and_mends_a_damaged_one() {
    const SOLVE: &str = "solve ur --set pawns=4 --json";
    let table = |sandbox: &Sandbox| {
        std::fs::read(sandbox.output_json(SOLVE)["table"].as_str().unwrap()).unwrap()
    };
    let sandbox = Sandbox::default();
    TABLES.set(sandbox.path().join("tables")).unwrap();
    let rules = crate::registry(&sandbox)
        .load_with("ur", &["pawns=4"])
        .unwrap();
    assert!(
        rules
            .solve(1, &Watch::reporting_to(stop_at_layer::<7>))
            .is_err()
    );

    let kept = Vec::from_iter(layers());
    let whole = std::fs::read(&kept[1]).unwrap();
    std::fs::write(&kept[1], &whole[..whole.len() - 9]).unwrap();
    let sound = std::fs::File::options().write(true).open(&kept[0]).unwrap();
    sound.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(
        rules
            .solve(1, &Watch::reporting_to(stop_at_layer::<9>))
            .is_err()
    );
    assert!(std::fs::read(&kept[1]).unwrap() == whole);
    assert_eq!(
        kept[0].metadata().unwrap().modified().unwrap(),
        std::time::UNIX_EPOCH
    );

    sandbox.output(SOLVE, "");
    assert!(layers().is_empty());
    assert!(table(&sandbox) == table(&Sandbox::default()));
}

#[test]
fn an_endgame_makes_advice_exact_where_it_reaches() {
    let [endgame, whole] = [Sandbox::default(), Sandbox::default()];
    let rules = "backgammon --endgame 3 --json";
    assert_eq!(endgame.output_json(&format!("solve {rules}"))["endgame"], 3);
    whole.output("solve backgammon:hyper --set pawns=2", "");
    let advice = |rules: RuleSet, off: usize| {
        let side = |pawns: &[&str]| {
            [pawns, &vec!["off"; off + 2 - pawns.len()]]
                .concat()
                .join(",")
        };
        let position = Position::from_text(
            rules.spec(),
            &format!("{}/{} 0", side(&["20", "9"]), side(&["5"])),
        )
        .unwrap();
        let draw = rules.spec().chance.find(position.discards, "4-1").unwrap();
        let watch = &Watch::default();
        let coach = Coach::new(&rules, 1, watch).unwrap();
        let ranking = coach.rank(&position, draw, watch).unwrap();
        let best = &ranking.moves[0];
        let rollout = coach
            .roll_out(
                (Team(0), std::slice::from_ref(&best.choice)),
                20,
                0,
                1,
                watch,
            )
            .unwrap()[0];
        assert!((rollout.chance().value - best.value).abs() < 1e-5);
        assert_eq!(ranking.evaluator, Some(EvaluatorKind::Table));
        let opening = coach.rank(&rules.referee().opening(), draw, watch).unwrap();
        (best.value, opening.evaluator)
    };
    let (found, before) = advice(crate::registry(&endgame).load("backgammon").unwrap(), 13);
    let (exact, _) = advice(
        crate::registry(&whole)
            .load_with("backgammon:hyper", &["pawns=2"])
            .unwrap(),
        0,
    );
    assert!((found - exact).abs() < 1e-6, "{found} against {exact}");
    assert_eq!(before, Some(EvaluatorKind::Learned));
    endgame.refuses("play backgammon --seat human --seat perfect", "--endgame");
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
        "solve senet:ankh --memory 100 --disk 20",
        "of disk, and the limit is 20.0 GB. It would fit with --keep sample, --set",
    );
    sandbox.refuses("solve senet:meub", "must be settled together");
    sandbox.refuses("solve ur --disk -1", "-1");
    sandbox.refuses("solve ur --memory nan", "a number of gigabytes");
    sandbox.refuses("solve ur --keep sample --endgame 3", "cannot be used with");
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

//! Training, weights and the four levels.

use std::sync::atomic::{AtomicBool, Ordering};

use raceboard_ai::{Calibration, Evaluator, Fingerprint, Network, Node, Progress, Values};
use raceboard_core::{Game, Turn, variant};
use raceboard_tests::Sandbox;
use serde_json::{Value, json};

use crate::assert_has;

pub(crate) fn fingerprint<G: Game>(name: &str, changes: &[&str]) -> (G, Fingerprint) {
    let registry = crate::registry(&Sandbox::default());
    let rules = registry
        .load_with(&format!("{}:{name}", G::INFO.name), changes)
        .unwrap();
    (
        variant::load(name, changes).unwrap(),
        Fingerprint::new::<G>(rules.options()),
    )
}

fn has_weights<G: Game>(name: &str, changes: &[&str]) {
    let (game, fingerprint) = fingerprint::<G>(name, changes);
    let fitting = G::INFO
        .weights
        .iter()
        .filter(|&&bytes| Network::read(&game, &fingerprint, bytes).is_ok());
    assert!(
        matches!(fitting.collect::<Vec<_>>()[..], [bytes] if bytes.len() <= 300_000),
        "{name} {changes:?}"
    );
}

#[test]
fn every_variant_and_seat_count_comes_with_weights() {
    for (name, _) in raceboard_senet::Senet::INFO.variants.iter() {
        has_weights::<raceboard_senet::Senet>(name, &[]);
    }
    for (name, _) in raceboard_ur::Ur::INFO.variants.iter() {
        has_weights::<raceboard_ur::Ur>(name, &[]);
    }
    has_weights::<raceboard_oops::Oops>("teams", &[]);
    for players in ["players=2", "players=3", "players=4"] {
        for name in ["classic", "quick"] {
            has_weights::<raceboard_oops::Oops>(name, &[players]);
        }
    }
}

#[test]
fn an_option_of_a_later_release_tells_weights_apart_either_way() {
    let (usual, usual_fingerprint) = fingerprint::<raceboard_ur::Ur>("finkel", &[]);
    let (other, other_fingerprint) =
        fingerprint::<raceboard_ur::Ur>("finkel", &["blocked_rosette=next"]);
    let shipped = raceboard_ur::Ur::INFO.weights[0];
    assert!(Network::read(&other, &other_fingerprint, shipped).is_err());
    let theirs = Network::read(&usual, &usual_fingerprint, shipped)
        .unwrap()
        .to_bytes(&other_fingerprint);
    assert!(Network::read(&usual, &usual_fingerprint, &theirs[..]).is_err());
}

#[test]
fn no_shipped_rule_set_has_to_learn_for_any_number_of_seats() {
    let sandbox = Sandbox::default();
    let expert = "expert".parse().unwrap();
    for entry in crate::registry(&sandbox).entries() {
        let rules = entry.rules.unwrap();
        let seatings = (2..=4).filter_map(|players| {
            rules
                .with(&[raceboard_core::Assignment::new("players", players)])
                .ok()
        });
        for rules in seatings.chain([rules.clone()]) {
            assert!(rules.computer(&expert, 1).is_ok(), "{}", rules.id());
        }
    }
}

#[test]
fn training_gives_the_same_weights_on_any_threads_and_they_beat_progress() {
    let sandbox = Sandbox::default();
    let train = |file: &str, flags: &str| {
        let command = format!(
            "train ur --set pawns=3 --fresh --positions 600000 --output {file} --json {flags}"
        );
        (
            sandbox.output_json(&command),
            std::fs::read(sandbox.path().join(file)).unwrap(),
        )
    };
    let (report, weights) = train("one", "--threads 1");
    assert!(report["trial"]["low"].as_f64().unwrap() > 0.55, "{report}");
    assert!(weights == train("three", "--threads 3").1 && weights != train("other", "--seed 1").1);
}

#[test]
fn new_rules_are_learned_once_on_first_use() {
    let sandbox = Sandbox::default();
    let play = || {
        sandbox.run(
            "play ur --set pawns=1 --seat expert --seat beginner --seed 1",
            "",
        )
    };
    let first = play();
    let second = play();
    assert_has(
        &first.err,
        "`raceboard train ur:finkel --set pawns=1` will make",
    );
    assert!(
        first.out.ends_with("wins.\n") && first.out == second.out && !second.err.contains("train"),
        "{second:?}"
    );
}

#[test]
fn weights_belong_to_their_rules_and_every_damage_is_refused() {
    let (game, own) = fingerprint::<raceboard_ur::Ur>("finkel", &[]);
    let whole = raceboard_ur::Ur::INFO.weights[0];
    let refusal = |fingerprint, bytes: &[u8]| {
        Network::read(&game, fingerprint, bytes)
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        Network::read(&game, &own, whole).unwrap().to_bytes(&own),
        whole
    );
    let other = fingerprint::<raceboard_ur::Ur>("finkel", &["pawns=6"]).1;
    assert_has(&refusal(&other, whole), "other rules");
    for length in 0..whole.len() {
        assert_has(&refusal(&own, &whole[..length]), "cut short");
    }
    for (byte, cause) in [
        (0, "not a file of weights"),
        (9, "newer"),
        (40, "damaged"),
        (whole.len() / 2, "damaged"),
    ] {
        let mut bytes = whole.to_vec();
        bytes[byte] ^= 1;
        assert_has(&refusal(&own, &bytes), cause);
    }
}

#[test]
fn each_level_throws_away_less_than_the_one_below() {
    let sandbox = Sandbox::default();
    let lost = |player| {
        let grade = sandbox.output_json(&format!(
            "grade ur --set pawns=2 {player} --games 150 --json"
        ));
        grade["points_lost"].as_f64().unwrap()
    };
    let losses = ["random", "beginner", "casual", "strong", "expert"].map(lost);
    assert!(
        losses.is_sorted_by(|worse, better| worse > better),
        "{losses:?}"
    );
}

#[test]
fn no_level_stalls_in_any_rule_set() {
    let sandbox = Sandbox::default();
    for entry in crate::registry(&sandbox).entries() {
        for players in ["beginner casual", "strong expert"] {
            let report: Value = sandbox.output_json(&format!(
                "match {} {players} --games 2 --max-moves 2000 --json",
                entry.id
            ));
            assert_eq!(report["unfinished"], 0, "{}: {players}", entry.id);
        }
    }
}

#[test]
fn experts_end_their_stand_offs() {
    let report = Sandbox::default()
        .output_json("match senet:ankh expert expert --games 12 --seed 3 --max-moves 700 --json");
    assert_eq!(report["unfinished"], 0);
}

/// One side's pairs shut in a lone pawn, which has no throw to leave with. Whatever they move opens the way.
#[test]
fn a_level_gives_way_only_in_a_real_stand_off_and_with_its_cheapest_throw() {
    let sandbox = Sandbox::default();
    let passes = |position: &str, draw: &str| {
        let ask = |seed| json!({"op": "analyse", "position": position, "draw": draw, "player": "expert", "seed": seed});
        let answers = sandbox.api(
            "senet:ankh --set pawns=4",
            &Vec::from_iter((0..12).map(ask)),
        );
        answers
            .iter()
            .filter(|answer| answer["moves"][0]["move"] == "pass")
            .count()
    };
    let stand_off = "27,28,29,30/26,off,off,off 0";
    assert_eq!(["2", "4"].map(|draw| passes(stand_off, draw)), [12, 0]);
    // Here the others will soon have to move, so waiting costs nothing.
    assert_eq!(passes("24,28,29,off/25,26,27,off 0", "2"), 12);
}

/// Would rather not move at all, and notes whether it was ever shown a won game.
struct Idler(Progress, AtomicBool);

impl<G: Game> Evaluator<G> for Idler {
    fn values(&self, game: &G, node: &Node<G>) -> Values {
        self.0.values(game, node).map(|chance| 1.0 - chance)
    }

    fn estimate(&self, game: &G, node: &Node<G>) -> Values {
        self.1.fetch_or(
            matches!(game.turn(&node.state), Turn::Won(_)),
            Ordering::Relaxed,
        );
        self.values(game, node)
    }
}

#[test]
fn the_levels_are_measured_on_whole_games_and_not_on_a_stand_off() {
    let game: raceboard_senet::Senet = variant::load("ankh", &["pawns=2"]).unwrap();
    let idler = Idler(Progress::new(game.spec()), AtomicBool::new(false));
    Calibration::measure(&game, &idler);
    assert!(idler.1.into_inner());
}

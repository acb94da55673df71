//! `train` on a game that has been solved.

use raceboard_ai::{Lessons, Sampler, Solved, Watch};
use raceboard_core::{Game, Position};
use raceboard_senet::Senet;
use raceboard_tests::Sandbox;
use serde_json::Value;

use crate::assert_has;
use crate::learning::fingerprint;

const RULES: &str = "senet:ankh --set rows=2 --set pawns=3";

fn train(sandbox: &Sandbox, file: &str, flags: &str) -> (Value, Vec<u8>) {
    let command =
        format!("train {RULES} --fresh --positions 300000 --output {file} --json {flags}");
    let report = sandbox.output_json(&command);
    (report, std::fs::read(sandbox.path().join(file)).unwrap())
}

#[test]
fn a_table_teaches_better_than_self_play_and_alike_on_any_threads() {
    let sandbox = Sandbox::default();
    assert!(train(&sandbox, "played", "").0["exam"].is_null());
    sandbox.output(&format!("solve {RULES}"), "");
    let (report, weights) = train(&sandbox, "taught", "--threads 1");
    let exam = &report["exam"];
    assert!(exam["decisions"].as_u64() > Some(500), "{report}");
    assert!(
        exam["points_lost"].as_f64() < exam["points_lost_before"].as_f64(),
        "{report}"
    );
    assert!(weights == train(&sandbox, "again", "--threads 3").1);

    let lost = |file| {
        let grade = format!("grade {RULES} search:depth=1,weights={file} --games 100 --json");
        sandbox.output_json(&grade)["points_lost_a_game"]
            .as_f64()
            .unwrap()
    };
    assert!(lost("taught") < lost("played"));
}

#[test]
fn a_sample_teaches_too_and_is_mended_when_damaged() {
    let sandbox = Sandbox::default();
    let solve = format!("solve {RULES} --keep sample --json");
    let report = sandbox.output_json(&solve);
    let [sample, decisions] = ["sample", "decisions"].map(|key| report[key].as_str().unwrap());
    let (trained, weights) = train(&sandbox, "taught", "");
    assert!(
        trained["exam"]["decisions"].as_u64() > Some(500),
        "{trained}"
    );
    // Its own decisions share no position with its lessons, so holding them out changes nothing.
    assert!(weights == train(&sandbox, "again", &format!("--hold-out '{decisions}'")).1);

    let whole = std::fs::read(sample).unwrap();
    std::fs::write(sample, &whole[..whole.len() - 9]).unwrap();
    sandbox.refuses(&format!("train {RULES}"), "--keep sample` makes it again");
    sandbox.output(&solve, "");
    assert!(std::fs::read(sample).unwrap() == whole);
    sandbox.refuses(
        &format!("train ur --hold-out '{decisions}'"),
        "is not solved",
    );
}

#[test]
fn a_position_that_is_held_out_is_gone_whichever_seat_has_it() {
    let (game, _) = fingerprint::<Senet>("ankh", &["pawns=2"]);
    let spec = game.spec();
    let lessons = Sampler::new(&game, None).lessons(2000, 0, &Watch::default());
    // The game after a first throw of 2, the same with the seats exchanged, and after a throw of 3.
    let positions = ["2,6/1,3 1", "1,3/2,6 0", "2,7/1,3 1"]
        .map(|text| Position::from_text(spec, text).unwrap());
    assert_eq!(lessons.has(spec, &positions), [true; 3]);
    let kept = lessons.without(spec, &positions[1..2]);
    assert_eq!(kept.has(spec, &positions), [false, false, true]);
}

#[test]
fn a_sample_belongs_to_its_rules_and_every_damage_is_refused() {
    let (game, own) = fingerprint::<Senet>("ankh", &["pawns=2"]);
    let lessons = Sampler::new(&game, None).lessons(50, 0, &Watch::default());
    let solved = Solved {
        positions: 1,
        first_player_wins: 0.25,
        residual: 0.0,
    };
    let mut whole = Vec::new();
    lessons.write(&own, solved, &mut whole).unwrap();
    let (read, figures) = Lessons::read(&game, &own, &whole[..]).unwrap();
    assert!(
        figures == solved
            && read
                .positions(game.spec())
                .eq(lessons.positions(game.spec()))
    );

    let refusal = |rules, bytes: &[u8]| Lessons::read(&game, rules, bytes).unwrap_err().to_string();
    let (_, other) = fingerprint::<Senet>("meub", &["pawns=2"]);
    assert_has(&refusal(&other, &whole), "other rules");
    for length in 0..whole.len() {
        assert_has(&refusal(&own, &whole[..length]), "cut short");
    }
    for (byte, cause) in [
        (0, "not a sample"),
        (9, "newer"),
        (whole.len() - 20, "damaged"),
    ] {
        let mut bytes = whole.clone();
        bytes[byte] ^= 1;
        assert_has(&refusal(&own, &bytes), cause);
    }
}

#[test]
fn a_game_without_choices_is_not_fitted_to_a_sample() {
    let sandbox = Sandbox::default();
    let weights = |file: &str| {
        sandbox.output_json(&format!(
            "train snakes --positions 50000 --output {file} --json"
        ));
        std::fs::read(sandbox.path().join(file)).unwrap()
    };
    let by_self_play = weights("before");
    sandbox.output_json("solve snakes --keep sample --json");
    assert!(weights("after") == by_self_play);
}

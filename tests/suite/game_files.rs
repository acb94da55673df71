//! Game files, as a designer uses them.

use raceboard_tests::Sandbox;

use crate::assert_has;

#[test]
fn a_new_file_is_checked_listed_extended_and_saved_whole() {
    let sandbox = Sandbox::default();
    sandbox.output("rules new dash.json", "");
    let checked = sandbox.output("rules check dash.json", "");
    assert_has(
        &checked,
        "The steps of Red and Blue:\n  S  1  2  3  4  5  6\n",
    );
    assert_has(&checked, "My game is a playable game.");

    sandbox.output(
        "rules new bounce.json --from dash.json --set finish=bounce",
        "",
    );
    assert_has(
        &sandbox.output("rules show bounce.json", ""),
        "* A move takes one pawn",
    );
    sandbox.output(
        "play bounce.json --seat human --seat random --seed 1 --save game.json",
        "",
    );
    for file in ["dash.json", "bounce.json"] {
        std::fs::remove_file(sandbox.path().join(file)).unwrap();
    }
    let resumed = sandbox.output("resume game.json", "rules\n");
    assert_has(&resumed, "My game: bounce");
    assert_has(&resumed, "counted backward");
}

#[test]
fn an_export_is_the_same_game_and_keeps_its_weights_in_other_colours() {
    let sandbox = Sandbox::default();
    for rules in ["ludo:stars", "yut", "aseb"] {
        let exported = sandbox.output(&format!("rules export {rules}"), "");
        assert!(exported.len() < 4000);
        sandbox.write("copy.json", &exported);
        let options = |rules: &str| sandbox.output(&format!("rules show {rules} --json"), "");
        assert_eq!(options("copy.json"), options(rules));
        sandbox.output(
            "match copy.json --set material=clay --set game=Mine casual random --games 4",
            "",
        );
    }
    assert!(!sandbox.path().join("weights").exists());
}

#[test]
fn a_game_without_decisions_learns_nothing() {
    let sandbox = Sandbox::default();
    assert_has(
        &sandbox.output("rules check snakes", ""),
        "needs no training",
    );
    sandbox.output(
        "play snakes --seat expert --seat casual --seed 1 --save game.json",
        "",
    );
    sandbox.output("review game.json", "");
    assert!(!sandbox.path().join("weights").exists());
    let rules = crate::registry(&sandbox).load("snakes").unwrap();
    assert!(!rules.has_decisions());
    assert!(
        rules
            .with(&[raceboard_core::Assignment::new("pawns", 2)])
            .unwrap()
            .has_decisions()
    );
}

#[test]
fn the_guide_has_every_word_of_the_schema() {
    fn words(schema: &serde_json::Value, path: &str, found: &mut Vec<String>) {
        let schema = schema
            .get("additionalProperties")
            .filter(|inner| inner.is_object())
            .unwrap_or(schema);
        match schema["properties"].as_object() {
            Some(inner) => inner
                .iter()
                .for_each(|(word, schema)| words(schema, word, found)),
            None => found.push(path.to_owned()),
        }
    }
    let mut found = Vec::new();
    words(
        &crate::registry(&Sandbox::default())
            .game_file_schema()
            .unwrap(),
        "",
        &mut found,
    );
    assert!(found.len() > 50);
    let guide = include_str!("../../docs/game-files.md");
    for word in found {
        assert!(
            guide.contains(&format!("`{word}`")) || guide.contains(&format!(".{word}`")),
            "{word}"
        );
    }
}

#[test]
fn the_examples_play_to_their_end() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "goose.json",
        include_str!("../../games/described/examples/goose.json"),
    );
    sandbox.write(
        "hounds.json",
        include_str!("../../games/described/examples/hounds-and-jackals.json"),
    );
    assert_has(
        &sandbox.output("play goose.json --seat random --seat random --seed 1", ""),
        " wins",
    );
    assert_has(
        &sandbox.output("rules check hounds.json", ""),
        "random games ended",
    );
}

#[test]
fn a_file_with_a_shipped_games_title_takes_nothing_from_it() {
    let sandbox = Sandbox::default();
    let mine =
        r#"{"game": "ludo", "board": ["start 1 2 3 4 5 6 7 home"], "route": "start 1..7 home"}"#;
    sandbox.write("variants/ludo.json", mine);
    assert_has(&sandbox.output("rules show ludo", ""), "4 players");
    assert_has(&sandbox.output("rules show ludo.json", ""), "1 to 7");
    assert_has(&sandbox.output("rules list", ""), "is called `ludo` too");
}

#[test]
fn a_squares_name_may_look_like_a_number() {
    let shown =
        Sandbox::default().output("rules show ludo --set enter.onto=3 --set home_after=9", "");
    assert_has(&shown, "3 for Red");
}

#[test]
fn what_spoils_a_game_gets_a_warning_and_no_example_has_one() {
    let sandbox = Sandbox::default();
    let checked = |text: &str| {
        sandbox.write("game.json", text);
        let run = sandbox.run("rules check game.json", "");
        assert_eq!(run.status, Some(0), "{run:?}");
        run.out + &run.err
    };
    let ladder = r#"{"game": "Short", "board": ["start 1 2 3 4 5 6 7 home"], "route": "start 1..7 home",
        "squares": {"Ladder": {"at": "3>home"}}}"#;
    assert_has(&checked(ladder), "wins at once");
    let lopsided = r#"{"game": "Lopsided", "board": ["start1 1 2 3 4 5 6 7 home1", "start2 a b c d e f g home2"],
        "route": ["start1 1..7 home1", "start2 a b c d e f g home2"], "squares": {"Ladder": {"at": "2>5"}}}"#;
    assert_has(&checked(lopsided).to_lowercase(), "warning");
    for example in [
        include_str!("../../games/described/examples/goose.json"),
        include_str!("../../games/described/examples/hounds-and-jackals.json"),
    ] {
        let said = checked(example);
        assert!(!said.to_lowercase().contains("warning"), "{said}");
    }
}

#[test]
fn the_coach_names_a_bonus_and_a_pin() {
    let sandbox = Sandbox::default();
    let people = "--seat human --seat human --draws manual";
    let bonus =
        format!("play parchis {people} --position '10,30,start,start/13,start,start,start 0'");
    assert_has(&sandbox.output(&bonus, "3\nhint\n"), "earns a bonus of 20");

    sandbox.write(
        "plakoto.json",
        include_str!("../../games/described/examples/plakoto.json"),
    );
    let rules = crate::registry(&sandbox);
    let rules = rules
        .load_with(
            sandbox.path().join("plakoto.json").to_str().unwrap(),
            &["pawns=1"],
        )
        .unwrap();
    let position = raceboard_core::Position::from_text(rules.spec(), "10/7 0").unwrap();
    let draw = rules.spec().chance.find(Default::default(), "21").unwrap();
    let pin = &rules.referee().choices(&position, draw).unwrap()[0];
    assert_eq!(pin.shown(), "10/7*");
    assert_eq!(rules.facts(&position, pin).hits.len(), 1);
}

#[test]
fn a_later_leg_that_is_typed_is_refused_with_its_reason() {
    let position = "10,10,start,start/start,start,start,start 0";
    let command = format!(
        "play parchis:american --seat human --seat human --draws manual --position '{position}'"
    );
    let said = Sandbox::default().output(&command, "33\n10-13,10-13\n");
    assert_has(
        &said,
        "10 cannot move to 13: the pawns of a block may not meet again",
    );
}

//! Variant files, and the `rules` commands.

use raceboard_play::{HouseRules, RuleSet};
use raceboard_tests::Sandbox;
use serde_json::json;

use crate::assert_has;
use crate::driver::{BARE, Driver};

const SHORT: &str =
    r#"{"extends": "Senet:ANKH", "name": "Short ankh", "rules": {"rows": 2, "pawns": 3}}"#;

#[test]
fn a_variant_is_found_by_path_file_name_or_title_and_set_overrides_it() {
    let sandbox = Sandbox::default();
    sandbox.write("variants/short.json", SHORT);
    sandbox.write(
        "deep/shorter.json",
        r#"{"extends": "../variants/short.json", "rules": {"pawns": 2}}"#,
    );
    for (word, pawns) in [
        ("variants/short.json", 3),
        ("SHORT", 3),
        ("'short ankh'", 3),
        ("deep/shorter.json", 2),
        ("short --set pawns=1", 1),
    ] {
        let options = sandbox.output_json(&format!("rules show --json {word}"));
        assert_eq!(
            (&options["rows"], &options["pawns"], &options["may_skip"]),
            (&json!(2), &json!(pawns), &json!(true))
        );
    }
}

#[test]
fn a_file_named_without_its_ending_is_pointed_out() {
    let sandbox = Sandbox::default();
    sandbox.write("short.json", SHORT);
    sandbox.refuses("rules show short", "write `short.json`");
}

#[test]
fn show_marks_what_differs_from_the_base() {
    let sandbox = Sandbox::default();
    sandbox.write("short.json", SHORT);
    let shown = sandbox.output("rules show short.json", "");
    assert_has(&shown, "* The path snakes through 2 rows");
    assert_has(&shown, "- You may skip your move at will.");
    assert_has(&shown, "rows=2 (was 3)");
}

#[test]
fn new_writes_a_file_that_plays_like_its_base_and_points_to_its_schema() {
    let sandbox = Sandbox::default();
    for (index, entry) in crate::registry(&sandbox).entries().iter().enumerate() {
        sandbox.output(
            &format!("rules new copy{index}.json --from {}", entry.id),
            "",
        );
        assert_has(
            &sandbox.output(&format!("rules check copy{index}.json"), ""),
            ": none",
        );
    }
    let address = sandbox.json("copy0.json")["$schema"].take();
    let schema = sandbox.output_json("rules schema senet");
    assert!(
        address.as_str().unwrap().ends_with("schemas/senet.json")
            && sandbox.json("schemas/senet.json") == schema
    );
    assert_eq!(
        schema["properties"]["rules"]["properties"]["rows"]["maximum"],
        10
    );
    assert_eq!(schema["properties"]["rules"].get("required"), None);
    sandbox.refuses("rules new copy0.json --from ur", "exists already");
}

#[test]
fn a_bad_file_is_named_with_its_option_and_what_is_allowed() {
    let sandbox = Sandbox::default();
    for (text, cause) in [
        (
            r#"{"extends": "senet", "rules": {"pwans": 3}}"#,
            "bad.json: unknown option `pwans`; did you mean `pawns`?",
        ),
        (
            r#"{"extends": "senet", "rules": {"rows": "3"}}"#,
            "bad.json: option `rows`: invalid type: string \"3\", expected a whole number from 2 to 10",
        ),
        (
            r#"{"extends": "senet", "rules": {"water": "trapp"}}"#,
            "option `water`: unknown value `trapp`; did you mean `trap`?",
        ),
        (
            r#"{"extends": "oops", "rules": {"deck": {"7": {"splt": true}}}}"#,
            "option `deck.7`: unknown name `splt`; did you mean `split`?",
        ),
        (
            r#"{"extends": "senet", "rules": {"rows": 2, "rows": 3}}"#,
            "the key `rows` is repeated at line 1",
        ),
        (r#"{"extend": "senet"}"#, "did you mean `extends`?"),
        (r#"{"rules": {}}"#, "it needs `extends`"),
        (r#"{"extends": "bad.json"}"#, "in a circle"),
        (r#"{"extends": "senet", "version": 2}"#, "newer"),
        ("[]", "a variant is a JSON object"),
    ] {
        sandbox.write("bad.json", text);
        sandbox.refuses("rules check bad.json", cause);
    }
    for length in 0..SHORT.len() {
        assert!(raceboard_core::variant::Variant::parse(&SHORT.as_bytes()[..length]).is_err());
    }
}

#[test]
fn the_limits_on_size_and_chains_hold_exactly() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "0.json",
        SHORT.to_owned() + &" ".repeat((1 << 20) - SHORT.len()),
    );
    for link in 1..=8 {
        sandbox.write(
            &format!("{link}.json"),
            json!({"extends": format!("{}.json", link - 1)}).to_string(),
        );
    }
    sandbox.output("rules check 7.json", "");
    sandbox.refuses("rules check 8.json", "at most 8 files");
    sandbox.write("0.json", sandbox.read("0.json") + " ");
    sandbox.refuses("rules check 0.json", "limit of 1 MB");
    if cfg!(unix) {
        sandbox.refuses("rules check /dev/zero", "limit of 1 MB");
        sandbox.refuses("resume /dev/zero", "limit of 16 MB");
    }
}

#[test]
fn a_broken_variant_is_shown_as_broken_and_stops_nothing_else() {
    let sandbox = Sandbox::default();
    sandbox.write("variants/bent.json", "{");
    sandbox.write(
        "variants/short.json",
        SHORT.replace("Short ankh", "Short\\u001b[2J"),
    );
    let list = sandbox.output("rules list", "");
    assert!(
        list.contains("This file is broken")
            && list.contains("Short [2J")
            && !list.contains('\x1b'),
        "{list}"
    );
    let mut driver = Driver::launcher(sandbox, BARE);
    assert_has(&driver.press("↑↑↑↑↑⏎").text(), "cut short");
    assert_eq!(driver.press("↑⏎⏎").session().rules().id(), "short");
}

#[test]
fn the_guide_to_writing_a_game_quotes_the_whole_example() {
    let guide = include_str!("../../docs/writing-a-game.md");
    let example = include_str!("../../frontends/cli/examples/ludo.rs");
    let quotations: Vec<&str> = guide
        .split("```rust\n")
        .skip(1)
        .filter_map(|rest| rest.split("```").next())
        .collect();
    let code = |text: &str| text.split_whitespace().collect::<String>();
    assert_eq!(code(&quotations.concat()), code(example));
}

#[test]
fn a_new_file_holds_only_its_differences_and_follows_its_parent() {
    let sandbox = Sandbox::default();
    sandbox.write("a?/parent.json", SHORT);
    let mut command = sandbox.command("rules new b/kid.json --from 'a?/parent.json' --set pawns=2");
    assert!(
        command
            .env("RACEBOARD_HOME", sandbox.path().join("a?"))
            .status()
            .unwrap()
            .success()
    );
    let kid = sandbox.json("b/kid.json");
    assert_eq!(
        [&kid["extends"], &kid["rules"]],
        [&json!("../a?/parent.json"), &json!({"pawns": 2})]
    );
    assert_has(kid["$schema"].as_str().unwrap(), "/a%3F/schemas/");
    sandbox.write(
        "a?/parent.json",
        SHORT.replace("\"rows\": 2", "\"rows\": 4"),
    );
    assert_eq!(
        sandbox.output_json("rules show b/kid.json --json")["rows"],
        4
    );
    sandbox.output("rules new whole.json --from ur --full", "");
    assert_eq!(sandbox.json("whole.json")["rules"]["pawns"], 7);
}

#[test]
fn check_speaks_of_the_users_own_changes_and_of_those_that_do_nothing() {
    let sandbox = Sandbox::default();
    let check = sandbox.output("rules check senet:ankh --set rows=2", "");
    assert!(
        check.ends_with("Options changed from senet:ankh:\n  rows=2 (was 3)\n"),
        "{check}"
    );
    assert_has(
        &sandbox.output("rules check senet --set again_after_pass=true", ""),
        "`again_after_pass` had no effect",
    );
    sandbox.refuses("rules check oops --set deck.4=null", "0 to leave it out");
    sandbox.refuses("rules check oops --set slides.0=1", "an object in braces");
}

#[test]
fn every_option_of_a_crates_game_shows_in_its_rules() {
    let registry = crate::registry(&Sandbox::default());
    let games = |rules: &RuleSet| {
        Vec::from_iter((0..10).map(|seed| crate::random_game(rules, |_| {}, seed).record().turns))
    };
    let mut changed = 0;
    for rules in registry
        .entries()
        .into_iter()
        .map(|entry| entry.rules.unwrap())
    {
        let mut house = HouseRules::new(&registry, &rules).unwrap();
        for index in 0..house.knobs().len() {
            let Ok(before) = house.rules().cloned() else {
                break;
            };
            let next = house.knobs()[index].neighbour(true);
            if next.is_none_or(|next| house.choose(index, next).is_err()) {
                continue;
            }
            if let Ok(after) = house.rules()
                && after.options() != before.options()
                && !rules.is_described()
            {
                // An option may have nothing to act on, such as one for extra throws where there are none.
                let is_told = after.spec().rules != before.spec().rules;
                assert!(is_told || games(after) == games(&before), "{}", after.id());
                changed += 1;
            }
            house = HouseRules::new(&registry, &rules).unwrap();
        }
    }
    assert!(changed > 100, "{changed}");
}

//! Changing any option in the launcher, playing on for later places, and sweeps of a study.

use raceboard_play::{HouseRules, Session};
use raceboard_tests::Sandbox;
use serde_json::{Value, json};

use crate::assert_has;
use crate::driver::{BARE, Driver, SENET, Table};

#[test]
fn every_option_of_every_game_has_a_knob_with_help_that_turns_both_ways() {
    let registry = crate::registry(&Sandbox::default());
    for game in raceboard::built_in_games() {
        let rules = registry.load(game.info().name).unwrap();
        let mut house = HouseRules::new(&registry, &rules).unwrap();
        let knobs = house.knobs().to_vec();
        for option in rules.options().keys() {
            assert!(
                knobs
                    .iter()
                    .any(|knob| knob.key.split('.').next() == Some(option)),
                "{option}"
            );
        }
        for (index, knob) in knobs.iter().enumerate() {
            assert!(!knob.help.is_empty(), "{}", knob.key);
            if let Some(next) = house.knobs()[index].neighbour(true) {
                house.choose(index, next).unwrap();
                assert_ne!(house.knobs()[index].value, knob.value);
                let back = house.knobs()[index].neighbour(false).unwrap();
                house.choose(index, back).unwrap();
            }
            assert_eq!(
                house.rules().unwrap().options(),
                rules.options(),
                "{}",
                knob.key
            );
        }
    }
}

#[test]
fn a_change_may_take_two_steps_and_is_saved_by_name() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    // Backgammon's hyper set-up allows three pawns at most, and they turn from 15 round to 1.
    assert_has(&driver.press("→→→h→").text(), "cannot be played yet");
    assert_has(&driver.press("↓→→").text(), "* Each side has 2 pawns");
    assert_has(&driver.press("sur⏎").text(), "rules called `ur` already");
    assert_has(&driver.press("sa⏎").text(), "Backgammon: ursa");

    let file = std::fs::read(driver.sandbox.path().join("variants/ursa.json")).unwrap();
    assert_eq!(
        serde_json::from_slice::<Value>(&file).unwrap()["rules"],
        json!({"setup": "hyper", "pawns": 2})
    );
    driver.key(crossterm::event::KeyCode::Esc);
    assert_has(&driver.text(), "Your variants");
}

#[test]
fn the_others_play_on_for_second_place_from_where_they_stand() {
    for (rules, position) in [
        ("oops players=3 pawns=1", "20/safe5/40 1"),
        ("ludo players=3 pawns=1", "20/lane5/40 1"),
    ] {
        let seats = "human:Ann human:Ben human:Cy";
        let mut driver = Driver::at(Table {
            rules,
            seats,
            at: Some((position, "1")),
            ..SENET
        });
        assert_has(&driver.settle().press("⏎").text(), "Ben wins.");
        let session = driver.press("n").session();
        assert_eq!(
            session
                .position_after(0)
                .to_text(session.spec())
                .split(' ')
                .take(2)
                .collect::<Vec<_>>(),
            ["20/40", "1"]
        );
        assert_eq!(
            Vec::from_iter(session.spec().seats().map(|seat| session.name(seat))),
            ["Ann", "Cy"]
        );
        assert_eq!(session.spec().sides[1].name, "Yellow");

        let restored = Session::restore(
            &crate::registry(&driver.sandbox),
            &driver.session().record(),
        )
        .unwrap();
        assert!(restored.is_practice() && restored.places_taken() == 1);
    }
}

#[test]
fn a_sweep_has_a_row_for_each_combination_and_the_exact_fairness_where_it_is_known() {
    let sandbox = Sandbox::default();
    sandbox.output("solve ur --set pawns=1", "");
    let command =
        "study ur --vary pawns=1,7 --vary again_after_hit=false --games 60 --csv rows.csv --json";
    let sweep: Value = serde_json::from_str(&sandbox.output(command, "")).unwrap();
    let [one, seven] = &sweep["variants"].as_array().unwrap()[..] else {
        panic!("{sweep}")
    };
    assert_eq!(seven["set"], json!({"pawns": 7, "again_after_hit": false}));
    assert!(one["exact_first_player_wins"].is_f64() && seven["exact_first_player_wins"].is_null());
    // A lone pawn leaves nothing to choose.
    assert_eq!(one["skill_share"]["value"], 0.0);
    assert!((0.2..0.8).contains(&seven["skill_share"]["value"].as_f64().unwrap()));
    assert!(
        seven["real_differences"]
            .as_array()
            .unwrap()
            .contains(&"Moves in a game".into())
    );

    let squares = seven["squares"].as_array().unwrap();
    let hits: f64 = squares
        .iter()
        .map(|square| square["hits"].as_f64().unwrap())
        .sum();
    assert!((hits - seven["hits"]["value"].as_f64().unwrap()).abs() < 1e-6);
    assert_eq!(
        std::fs::read_to_string(sandbox.path().join("rows.csv"))
            .unwrap()
            .lines()
            .count(),
        3
    );
}

#[test]
fn the_players_stay_while_house_rules_are_changed() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    driver.press("⏎↓nAnn Marie⏎h→⏎⏎");
    assert_eq!(driver.session().name(raceboard_core::Seat(0)), "Ann Marie");
    assert_eq!(driver.session().rules().changes().len(), 1);
}

#[test]
fn a_game_of_luck_that_gains_choices_is_played_against_a_level() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    driver.click_on("Snakes and Ladders").press("h");
    let session = driver.click_on("Pawns").press("→⏎⏎").session();
    assert!(session.rules().has_decisions());
    assert_eq!(
        session.player(raceboard_core::Seat(1)),
        &raceboard_play::Player::COMPUTER
    );
}

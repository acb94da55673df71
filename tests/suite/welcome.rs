//! A newcomer's first game, and the pace of any.

use raceboard_core::Seat;
use raceboard_play::Watch;
use raceboard_play::{Phase, Player, SaveFile, Session};
use raceboard_presenter::words::welcome;
use raceboard_tests::Sandbox;

use crate::driver::{BARE, Driver, SENET, SPLIT, Table};
use crate::{A_FEW_MOVES, assert_has, registry};

/// Each side has one pawn left, and they have passed each other's lanes.
const RACE: &str = "play ur --set pawns=1 --position a8/c7 --seed 2";

#[test]
fn every_rule_set_opens_with_two_sentences_and_its_measured_length() {
    let mut wrong = Vec::new();
    for entry in registry(&Sandbox::default()).entries() {
        let rules = entry.rules.unwrap();
        let introduction = welcome::introduction(&rules);
        assert_eq!(
            introduction.split_inclusive(". ").count(),
            2,
            "{introduction}"
        );
        assert_has(&introduction, "You win by");
        let shown = rules.minutes().unwrap();
        let measured = rules.measure_minutes(20_000, &Watch::default()).unwrap();
        if (shown - measured).abs() > 0.5 + measured / 8.0 {
            wrong.push(format!("{}: {measured:.1}", entry.id));
        }
    }
    assert_eq!(wrong, [""; 0]);
}

#[test]
fn changed_rules_are_measured_afresh() {
    let registry = registry(&Sandbox::default());
    let minutes = |changes: &[&str]| {
        registry
            .load_with("ur", changes)
            .unwrap()
            .find_minutes(&Watch::default())
            .unwrap()
    };
    assert!(minutes(&["pawns=2"]) < minutes(&[]) * 0.75);
}

#[test]
fn a_newcomer_begins_on_ankh_while_the_command_line_keeps_kendall() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    assert_has(&driver.text(), "race of ancient Egypt");
    assert_eq!(driver.press("⏎⏎").session().rules().id(), "senet:ankh");
    assert_has(&driver.text(), "Senet is the race of");
    assert_has(&driver.sandbox.output("play senet", ""), "Senet: Kendall");
}

#[test]
fn every_game_has_a_short_guided_game_that_counts_for_nothing() {
    let sandbox = Sandbox::default();
    let registry = registry(&sandbox);
    for game in registry.games() {
        let rules = registry.load(game.name).unwrap();
        let guided = Session::guided(&rules, None, 1).unwrap();
        assert!(
            guided.spec().pawns <= 2 || rules.minutes() < Some(8.0),
            "{}",
            game.name
        );
    }
    let mut driver = Driver::newcomer(sandbox, BARE);
    assert_has(&driver.text(), "> Learn to play");
    assert_has(&driver.press("⏎Quin⏎").text(), "Welcome, Quin");
    assert_has(&driver.press("⏎⏎").text(), "Your choice");
    let mut driver = Driver::launcher(driver.sandbox, BARE);
    assert_has(&driver.press("⏎").text(), "Your choice");
    while !driver.session().is_over() {
        driver.press("⏎");
    }
    assert_eq!(
        driver.sandbox.output_json("history --json")["games"],
        serde_json::json!([])
    );
}

#[test]
fn a_game_is_run_to_its_end_only_once_no_choice_is_left() {
    let sandbox = Sandbox::default();
    assert_has(
        &sandbox.output("play ur --seed 1", "run\n"),
        "There are still choices to make.",
    );
    let said = sandbox.output(RACE, "run\n");
    assert_has(&said, "Type run to play to the end.");
    assert!(said.ends_with(" wins.\n"), "{said}");
    let mut driver = Driver::at(Table {
        rules: "snakes",
        ..SENET
    });
    assert_has(&driver.text(), "> run to the end");
    assert!(driver.press(">").session().is_over());
}

#[test]
fn ones_own_draw_is_not_seen_until_it_is_made() {
    let mut driver = Driver::at(Table {
        rules: "oops",
        seats: "human human human human",
        ..SENET
    });
    let turns = driver.settle().session().turns().len();
    while driver.session().turns().len() == turns {
        driver.press("⏎");
    }
    let hidden = driver.text();
    assert_has(&hidden, "Turn your card");
    assert_has(&hidden, "to draw");
    assert_has(&driver.press("h").text(), "The card comes first.");
    assert!(!driver.press("w").text().contains("--draw"));

    let said = Sandbox::default().output("play senet --draws own --seed 1", "moves\nhint\n");
    assert_has(&said, "throw with Enter");
    assert!(!said.contains("threw"), "{said}");
}

#[test]
fn the_reason_for_no_move_is_given_once() {
    let said = Sandbox::default().output(
        "play ludo --seat human --seat human --draws manual",
        "1\n2\n3\n4\n",
    );
    let [with, without] =
        ["had no move (", "had no move."].map(|words| said.matches(words).count());
    assert_eq!((with, without), (2, 2), "{said}");
}

#[test]
fn resigning_is_confirmed_saved_and_counted() {
    let mut driver = Driver::at(SENET);
    assert!(!driver.press("⏎!⎋").session().is_over());
    assert_has(&driver.press("!⏎").text(), "resigned after");
    let registry = registry(&driver.sandbox);
    let (saved, _) = SaveFile::open(&registry, &SaveFile::list(registry.home(), true)[0]).unwrap();
    assert_eq!(
        (saved.resigned(), saved.phase()),
        (Some(Seat(0)), driver.session().phase())
    );
    assert!(matches!(saved.phase(), Phase::Won(team) if team.0 == 1));
    let games = &driver.sandbox.output_json("history --json")["games"];
    assert_eq!(games[0]["seats"][0]["won"], false);

    // The other people play on.
    let mut driver = Driver::at(SPLIT);
    assert_eq!(
        driver.press("!⏎").session().player(Seat(0)),
        &Player::COMPUTER
    );
    assert!(!driver.session().is_over());
}

#[test]
fn the_board_turns_until_ones_own_side_is_nearest() {
    let row_of_start = |driver: &mut Driver| {
        driver
            .text()
            .lines()
            .position(|line| line.contains("R START"))
    };
    let mut driver = Driver::at(Table {
        terminal: BARE,
        ..SPLIT
    });
    driver.size = (140, 45);
    let (before, far) = (driver.text(), row_of_start(&mut driver).unwrap());
    assert_ne!(driver.press("f").text(), before);
    assert_eq!(driver.press("fff").text(), before);
    assert!(row_of_start(driver.press("o↓↓↓↓→⎋")).unwrap() > far + 15);
}

#[test]
fn without_guides_nothing_gives_the_moves_away() {
    let table = Table {
        rules: "senet:ankh",
        terminal: BARE,
        at: Some(("2,5,9,20,29/1,11,12,23,off 0", "3")),
        ..SENET
    };
    let mut driver = Driver::at(table);
    assert_has(&driver.text(), "20-23");
    assert!(!driver.press("o↓↓↓→⎋").text().contains("20-23"));
    assert_eq!(driver.press("⏎↓⏎").last_move(), None);
    assert_eq!(driver.press("20⏎").last_move(), Some("20-23"));
    assert!(
        !driver
            .sandbox
            .output("play senet --no-guides", "")
            .contains("Moves:")
    );
}

#[test]
fn saved_games_are_named_and_deleted() {
    let sandbox = Sandbox::default();
    sandbox.output("play ur --seat random --seat random", "");
    sandbox.output("play senet --seed 1 --save mine.json", A_FEW_MOVES);
    sandbox.output("saves name 2 'Sunday <b>best'", "");
    let listed = sandbox.output("saves", "");
    assert_has(&listed, "\"Sunday <b>best\" Ur");
    assert_eq!(listed.lines().count(), 4, "{listed}");
    sandbox.refuses(&format!("saves name 1 {}", "x".repeat(41)), "at most 40");
    sandbox.refuses("saves delete 3", "no game 3");
    assert_has(&sandbox.output("saves delete 1", ""), "stays where it is");
    assert!(sandbox.path().join("mine.json").exists());

    let mut driver = Driver::launcher(sandbox, BARE);
    assert_has(&driver.press("↑↑⏎n!⏎").text(), "\"Sunday <b>best!\"");
    assert_has(&driver.press("d⎋").text(), "Sunday");
    assert_has(&driver.press("d⏎").text(), "There are none.");
}

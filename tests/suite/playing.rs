//! What keys and clicks do.

use std::time::Duration;

use crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, KeyModifiers};
use raceboard_core::Seat;
use raceboard_play::{Player, Speed};
use raceboard_tests::Sandbox;
use raceboard_tui::Message;

use crate::driver::{BARE, Driver, FULL_COLOUR, SENET, SPLIT, Table};
use crate::{A_FEW_MOVES, assert_has};

const MIDGAME: Table = Table {
    rules: "senet:ankh",
    seats: "human human",
    at: Some(("2,5,9,20,29/1,11,12,23,off 0", "3")),
    ..SENET
};

#[test]
fn a_pawn_moves_within_three_keys_of_launch() {
    for open in [Driver::newcomer, Driver::launcher] {
        let mut driver = open(Sandbox::default(), FULL_COLOUR);
        assert!(!driver.press("⏎⏎⏎").session().turns()[0].choice.is_pass());
    }
}

#[test]
fn a_split_takes_three_or_four_keys_and_nothing_is_played_until_the_last() {
    let mut driver = Driver::at(SPLIT);
    assert_has(&driver.press("b3a").text(), "Blue on 25 is bumped to Start");
    assert_eq!(driver.last_move(), None);
    assert_eq!(driver.press("⏎").last_move(), Some("22-25,8-12"));
    assert_eq!(
        Driver::at(SPLIT).press("b3⎋⎋a1⏎").last_move(),
        Some("8-9,22-28")
    );
}

#[test]
fn the_mouse_picks_a_pawn_and_then_a_lit_target_for_each_leg() {
    let mut driver = Driver::at(SPLIT);
    driver.click_on("(b)").click_on("*2*");
    assert_eq!(driver.last_move(), None);
    driver.click_on(">a<").click_on("*a*");
    assert_has(&driver.text(), "Play this move?");
    assert_eq!(driver.press("⏎").last_move(), Some("22-24,8-13"));
}

#[test]
fn a_square_or_a_whole_move_can_be_typed() {
    assert_eq!(Driver::at(MIDGAME).press("20⏎").last_move(), Some("20-23"));
    assert_eq!(Driver::at(MIDGAME).press("s⏎").last_move(), Some("pass"));
    assert_eq!(
        Driver::at(SPLIT).press("/safe2-home,8-11⏎").last_move(),
        Some("safe2-home,8-11")
    );
}

#[test]
fn a_pawn_that_cannot_move_says_why() {
    let mut driver = Driver::at(MIDGAME);
    assert_has(
        &driver.press("9⏎").text(),
        "9 cannot move: the pair on 11 and 12 is protected.",
    );
    assert_has(
        &driver.click_on("29").text(),
        "29 cannot move: it would overshoot",
    );
    assert_eq!(driver.last_move(), None);
}

#[test]
fn bumping_an_own_pawn_is_warned_of() {
    let table = Table {
        rules: "oops players=2 pawns=2",
        seats: "human human",
        at: Some(("22,27/start,start 0", "3")),
        ..SENET
    };
    assert_has(
        &Driver::at(table).text(),
        "Careful! 22 to 25; slide to 29; your own pawn on 27 is bumped to Start.",
    );
}

#[test]
fn a_release_is_not_a_second_key() {
    let mut driver = Driver::at(Table {
        seats: "human human",
        ..SENET
    });
    for kind in [KeyEventKind::Press, KeyEventKind::Release] {
        driver.send(&Event::Key(KeyEvent::new_with_kind(
            KeyCode::Enter,
            KeyModifiers::NONE,
            kind,
        )));
    }
    assert_eq!(driver.session().turns().len(), 1);
}

#[test]
fn a_move_is_animated_along_its_path_and_a_key_that_skips_it_plays_nothing() {
    let mut driver = Driver::at(Table {
        seats: "human human",
        speed: Speed::Normal,
        ..SENET
    });
    driver.key(KeyCode::Enter);
    let first = driver.text();
    let wait = driver.app.wake_in().unwrap();
    driver.app.update(Message::tick(wait));
    assert_ne!(driver.text(), first);
    driver.key(KeyCode::Enter);
    assert_eq!(
        (driver.session().turns().len(), driver.app.wake_in()),
        (1, None)
    );
}

#[test]
fn instant_speed_never_waits() {
    let mut driver = Driver::at(Table {
        rules: "senet:ankh pawns=2",
        seats: "random random",
        ..SENET
    });
    while !driver.session().is_over() {
        while let Some(job) = driver.app.take_jobs().pop() {
            driver.app.update(job.run());
        }
        assert!(driver.app.wake_in().is_none_or(|wait| wait.is_zero()));
        driver.app.update(Message::tick(Duration::ZERO));
    }
}

#[test]
fn an_answer_that_arrives_after_an_undo_is_dropped() {
    let mut driver = Driver::at(Table {
        seats: "human search:depth=64",
        ..MIDGAME
    });
    driver.press("⏎2");
    driver.key(KeyCode::Enter);
    let late = driver.app.take_jobs();
    assert_eq!(late.len(), 1);
    assert_has(&driver.text(), "is thinking");
    let before = driver.press("u").session().record();
    // The undo also cancelled it, or it would never end.
    for job in late {
        driver.app.update(job.run());
    }
    assert_eq!(driver.settle().session().record(), before);
    assert_eq!(before.draw.as_deref(), Some("3"));
}

#[test]
fn computers_can_be_paused_and_stepped() {
    let mut driver = Driver::at(Table {
        seats: "random random",
        speed: Speed::Fast,
        ..SENET
    });
    let turns = driver.press("p").session().turns().len();
    assert_has(&driver.text(), "Paused");
    assert_eq!(driver.press("..").session().turns().len(), turns + 2);
    assert_eq!(driver.press("u").session().turns().len(), turns + 1);
}

#[test]
fn a_tip_comes_once() {
    let mut driver = Driver::at(Table {
        at: Some(("2,5,9,12,29/1,11,13,23,off 0", "3")),
        ..MIDGAME
    });
    assert_has(&driver.text(), "Tip: Ankh, 15");
    assert!(!driver.press("⏎u").text().contains("Tip"));
}

#[test]
fn the_launcher_remembers_the_set_up_and_the_tally_and_a_rematch_changes_who_starts() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    // Ankh, with a name and a symbol for seat 1, a random opponent who starts, two rows and two pawns.
    driver.press("⏎↓nZoe⏎sZ↓←←←↓→↓←↓←←←⏎");
    assert_eq!(driver.session().rules().id(), "senet:ankh pawns=2 rows=2");
    assert_eq!(
        (
            driver.session().player(Seat(0)),
            driver.session().symbol(Seat(1))
        ),
        (&Player::Random, 'Z')
    );
    while !driver.session().is_over() {
        driver.press("⏎");
    }
    assert_has(
        &driver.press("←←").text(),
        &format!("of {}", driver.session().turns().len()),
    );
    let rematch = driver.press("a").session();
    assert_eq!(
        (rematch.name(Seat(1)), rematch.position_after(0).turn),
        ("Zoe", Seat(1))
    );
    while driver.settle().session().is_untouched() {
        driver.press("⏎");
    }

    let mut next_day = Driver::launcher(driver.sandbox, BARE);
    assert_has(&next_day.text(), "> Continue");
    assert_has(&next_day.press("↓↓↓").text(), "/1, ");
    assert_has(&next_day.press("⏎").text(), "Z  Zoe");
}

#[test]
fn a_seat_is_handed_to_the_computer_in_the_options() {
    let mut driver = Driver::at(Table {
        rules: "senet:ankh pawns=2",
        ..SENET
    });
    assert!(driver.press("o↑↑←⎋").session().is_over());
}

#[test]
fn damaged_settings_are_reported_and_never_overwritten() {
    let sandbox = Sandbox::default();
    sandbox.write("settings.json", "{\"sped\": \"fast\"}");
    let mut driver = Driver::newcomer(sandbox, BARE);
    assert_has(&driver.text(), "`speed`?");
    driver.press("⏎⏎");
    assert_eq!(driver.sandbox.read("settings.json"), "{\"sped\": \"fast\"}");
}

#[test]
fn a_squares_name_is_never_taken_for_a_pawns_letter() {
    let table = Table {
        rules: "ur pawns=3",
        seats: "human human",
        at: Some(("a4,b1,b4/start,start,start 0", "1")),
        ..SENET
    };
    assert_eq!(Driver::at(table).press("b4⏎").last_move(), Some("b4-b5"));
}

#[test]
fn an_unknown_key_says_so_and_every_command_can_be_reached_without_letters() {
    let mut driver = Driver::at(MIDGAME);
    assert_has(&driver.press("г").text(), "F2 lists the commands");
    assert_has(&driver.press("☰⏎").text(), "Hints: chance to win");
    assert!(driver.press("⏎").last_move().is_some());
    // The next draw must be typed in, so there is no hint to be had, and undo comes first.
    assert_eq!(driver.press("☰⏎").last_move(), None);
}

#[test]
fn leaving_a_set_up_keeps_the_cursor_and_saved_games_are_newest_first() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    let before = driver.press("↓↓↓").text();
    assert_eq!(driver.press("⏎⎋").text(), before);

    let sandbox = driver.sandbox;
    sandbox.output("play senet --seed 1 --save old.json", A_FEW_MOVES);
    let old = std::fs::File::options()
        .write(true)
        .open(sandbox.path().join("old.json"))
        .unwrap();
    old.set_modified(std::time::UNIX_EPOCH).unwrap();
    sandbox.output("play ur --seat random --seat random --seed 1", "");
    assert_has(
        &Driver::launcher(sandbox, BARE).press("↓⏎").text(),
        " wins.\n  19",
    );
}

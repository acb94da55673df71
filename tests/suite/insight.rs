//! Hints, the tutor, the tree and the review on the full screen.

use raceboard_core::Position;

use crate::assert_has;
use crate::coach::CAN_HIT;
use crate::driver::{BARE, Driver, SENET, SPLIT, Table};

pub(crate) const HIT_OR_MISS: Table = Table {
    rules: "ur pawns=2",
    seats: "human human",
    at: Some((CAN_HIT, "2")),
    terminal: BARE,
    ..SENET
};

/// The keys that turn an option on: so many rows down in the options.
fn switch(row: usize) -> String {
    format!("o{}→⎋", "↓".repeat(row))
}

#[test]
fn hints_are_ranked_on_the_board_and_one_can_be_played() {
    let mut driver = Driver::at(HIT_OR_MISS);
    let screen = driver.press("h").text();
    for part in [">1 b3-b5", " 2 a2-b1", ">O<  1", "[O]  2"] {
        assert_has(&screen, part);
    }
    assert_eq!(driver.press("2⏎").last_move(), Some("a2-b1"));
}

#[test]
fn the_tutor_holds_a_blunder_until_it_is_confirmed_and_lets_a_good_move_pass() {
    let mut driver = Driver::at(HIT_OR_MISS);
    assert_has(&driver.press(&switch(6)).press("d⏎").text(), "is a blunder");
    assert_eq!(driver.press("⎋").last_move(), None);
    assert_eq!(driver.press("e⏎").last_move(), Some("b3-b5"));
    assert_eq!(driver.press("ud⏎⏎").last_move(), Some("a2-b1"));
}

#[test]
fn the_bar_of_chances_follows_the_game() {
    let mut driver = Driver::at(Table {
        terminal: BARE,
        ..SENET
    });
    let header = |driver: &mut Driver| driver.text().lines().next().unwrap().to_owned();
    assert!(!header(driver.settle()).contains('%'));
    let first = header(driver.press(&switch(7)));
    let shares = |header: &str| {
        header
            .split_whitespace()
            .filter(|word| word.ends_with('%'))
            .collect::<String>()
    };
    assert_has(&first, "%");
    assert_ne!(
        shares(&first),
        shares(&header(driver.press(&"⏎".repeat(30))))
    );
}

#[test]
fn the_tree_unfolds_and_the_board_follows_it_and_any_position_can_be_printed() {
    let mut driver = Driver::at(Table {
        terminal: BARE,
        ..SPLIT
    });
    let root = driver.press("t").text();
    let unfolded = driver.press("↓→").text();
    assert!(
        root.lines()
            .take(19)
            .map(|line| &line[..line.len().min(50)])
            .ne(unfolded
                .lines()
                .take(19)
                .map(|line| &line[..line.len().min(50)]))
    );
    assert!(
        unfolded.contains("/44") && !driver.press("←").text().contains("B[1] "),
        "{unfolded}"
    );

    let noted = driver.press("w").app.noted_positions()[0].clone();
    let position =
        Position::from_text(driver.session().spec(), noted.split('"').nth(1).unwrap()).unwrap();
    assert!(
        driver
            .session()
            .choices()
            .iter()
            .any(|choice| choice.result == position)
    );
    assert_has(&driver.press("⎋").text(), "Which pawn?");
}

#[test]
fn switching_the_cache_off_visits_more_nodes() {
    let mut driver = Driver::at(Table {
        terminal: BARE,
        ..SENET
    });
    let nodes = |driver: &mut Driver| -> u64 {
        let screen = driver.text();
        screen
            .split(" nodes")
            .next()
            .unwrap()
            .rsplit(' ')
            .next()
            .unwrap()
            .parse()
            .expect(&screen)
    };
    let cached = nodes(driver.settle().press("⏎⏎t++"));
    assert!(cached < nodes(driver.press("c")));
    assert_has(&driver.text(), "Depth 5");
}

#[test]
fn debug_holds_the_game_on_the_tree_of_each_computer_choice() {
    let mut driver = Driver::at(Table {
        seats: "expert search:depth=2",
        terminal: BARE,
        ..SENET
    });
    let held = driver.press(&switch(8)).session().turns().len();
    let screen = driver.text();
    for part in [
        &format!("Turn {held}: "),
        driver.last_move().unwrap(),
        "worth",
        "nodes",
    ] {
        assert_has(&screen, part);
    }
    assert!((held + 1..held + 5).contains(&driver.press("⎋").session().turns().len()));
}

#[test]
fn the_review_jumps_to_a_mistake_and_shows_the_better_move() {
    let mut driver = Driver::at(HIT_OR_MISS);
    let review = driver.press("d⏎4⏎⏎0⏎2⏎⏎e").text();
    for part in ["REVIEW", "a blunder", "Better: b3-b5"] {
        assert_has(&review, part);
    }
    let replay = driver.press("⏎").text();
    for part in ["turn 1 of", "Better: b3-b5", "*X*"] {
        assert_has(&replay, part);
    }
    assert_has(&driver.press("⎋v").text(), "19 fair games in 20");
}

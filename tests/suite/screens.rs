//! What each screen shows, at every size.

use crossterm::event::{MouseButton, MouseEventKind};
use insta::assert_snapshot;
use raceboard_tests::Sandbox;
use ratatui::style::Color;

use crate::assert_has;
use crate::driver::{BARE, Driver, FULL_COLOUR, SENET, SPLIT, Table};
use crate::improving::careless_game;

const LAST_MOVE: Table = Table {
    rules: "senet:ankh pawns=2",
    seats: "human:Ann casual",
    at: Some(("28,off/3,9 0", "3")),
    ..SENET
};

/// A screen with every date and time made the same.
fn undated(screen: &str) -> String {
    const SHAPE: &str = "0000-00-00 00:00";
    let shape = screen.replace(|letter: char| letter.is_ascii_digit(), "0");
    let mut undated = screen.to_owned();
    for (start, _) in shape.match_indices(SHAPE) {
        undated.replace_range(start..start + SHAPE.len(), SHAPE);
    }
    undated
}

/// Every screen and window, by name.
fn gallery(terminal: raceboard_text::Terminal) -> Vec<(&'static str, Driver)> {
    let after = |mut driver: Driver, keys: &str| {
        driver.settle().press(keys);
        driver
    };
    let launcher = |keys| after(Driver::launcher(Sandbox::default(), terminal), keys);
    let game = |table: Table, keys| after(Driver::at(Table { terminal, ..table }), keys);
    let drawn = |rules, seats, position, draw, keys| {
        game(
            Table {
                rules,
                seats,
                at: Some((position, draw)),
                ..SENET
            },
            keys,
        )
    };
    let four = "human random random random";
    vec![
        (
            "backgammon",
            game(
                Table {
                    rules: "backgammon",
                    seats: "human random",
                    ..SENET
                },
                "f",
            ),
        ),
        (
            "ludo",
            drawn(
                "ludo pawns=3",
                four,
                "start,5,5/20,20,home/30,30,30/start,start,lane2 0",
                "6",
                "",
            ),
        ),
        (
            "pachisi",
            drawn(
                "pachisi pawns=2",
                four,
                "5,m2/start,20/5,35r/start,home 0",
                "3",
                "",
            ),
        ),
        (
            "yut",
            drawn(
                "yut",
                "human random",
                "start,5,5,home/start,start,12,home 0 held4=1",
                "3",
                "",
            ),
        ),
        (
            "snakes",
            drawn("snakes players=4", four, "start/start/23/23 0", "4", ""),
        ),
        (
            "menu",
            after(Driver::newcomer(Sandbox::default(), terminal), ""),
        ),
        ("guided", launcher("g⏎⏎⏎⏎")),
        ("editor", launcher("=2-20⏎10⏎")),
        ("editor_rollout", game(LAST_MOVE, "=28-20⏎l")),
        ("puzzle", launcher("↑↑↑↑⏎")),
        ("puzzle_verdict", launcher("↑↑↑↑⏎s⏎")),
        ("history", after(careless_game(terminal), "m↑↑↑⏎")),
        ("review_of_errors", after(careless_game(terminal), "e")),
        ("examined_turn", after(careless_game(terminal), "e⏎")),
        ("second_try", after(careless_game(terminal), "ea⏎")),
        ("own_throw", game(SENET, "⏎")),
        ("no_guides", game(SENET, "o↓↓↓→⎋")),
        ("resigning", game(SENET, "!")),
        ("winning", game(LAST_MOVE, "⏎")),
        ("house_rules", launcher("h→")),
        ("house_rules_board", launcher("hb→")),
        ("menu_of_ludo", launcher("→→→→↓")),
        ("setup", launcher("⏎↓nAnn⏎")),
        ("continue", game(SENET, "⏎⏎⏎⏎⏎m")),
        ("saved", game(SENET, "⏎⏎⏎⏎⏎m↓⏎")),
        ("senet", game(SENET, "⏎⏎⏎⏎⏎⏎↓")),
        (
            "ten_rows",
            game(
                Table {
                    rules: "senet rows=10",
                    ..SENET
                },
                "",
            ),
        ),
        (
            "ur",
            game(
                Table {
                    rules: "ur",
                    ..SENET
                },
                "⏎⏎⏎⏎⏎⏎",
            ),
        ),
        ("oops", game(SPLIT, "")),
        ("split", game(SPLIT, "b")),
        ("which_card", game(SPLIT, "x")),
        ("deck", game(SPLIT, "v")),
        ("rules", game(SENET, "r")),
        ("help", game(SENET, "?")),
        ("options", game(SPLIT, "o")),
        ("game_over", game(LAST_MOVE, "⏎⏎")),
        ("hints", game(SPLIT, "h↓")),
        (
            "tree",
            game(
                Table {
                    seats: "human search:depth=3",
                    ..SENET
                },
                "⏎⏎t[↓→↓→",
            ),
        ),
        ("tree_of_cards", game(SPLIT, "t↓→↓")),
        (
            "review",
            game(
                Table {
                    rules: "ur",
                    seats: "random random",
                    ..SENET
                },
                "e↓",
            ),
        ),
    ]
}

#[test]
fn every_screen_matches_its_snapshot_in_ascii_without_colour() {
    for (name, mut driver) in gallery(BARE) {
        let frame = driver.frame();
        assert!(
            frame.content.iter().all(|cell| cell.symbol().is_ascii()
                && (cell.fg, cell.bg) == (Color::Reset, Color::Reset))
        );
        assert_snapshot!(name, undated(&driver.text()));
    }
}

#[test]
fn the_boards_grow_with_the_window() {
    for (name, mut driver) in gallery(FULL_COLOUR)
        .into_iter()
        .filter(|(name, _)| ["senet", "split"].contains(name))
    {
        driver.size = (140, 45);
        assert_snapshot!(format!("{name}_large"), driver.text());
    }
}

#[test]
fn no_glyph_can_turn_into_an_emoji() {
    // None of these has the Unicode property Emoji.
    let harmless = "─│┼┌┐└┘╭╮╰╯═║▁▂▃▄▅▆▇▀█▓▌▐░►◄▲▼←↑→↓●·×☥✦≈∴‖⊙✿◆○†§í";
    for (name, mut driver) in gallery(FULL_COLOUR) {
        let strange: String = driver
            .text()
            .chars()
            .filter(|&letter| !letter.is_ascii() && !harmless.contains(letter))
            .collect();
        assert_eq!(strange, "", "in {name}");
    }
}

#[test]
fn every_screen_draws_at_every_size() {
    for (name, mut driver) in gallery(FULL_COLOUR).into_iter().chain(gallery(BARE)) {
        // Below 80 x 24 all screens show the same notice, so one of them stands for all there.
        let sizes = (0..=100).flat_map(|columns| (0..=40).map(move |rows| (columns, rows)));
        let sizes =
            sizes.filter(|&(columns, rows)| name == "menu" || (columns >= 79 && rows >= 23));
        for size in sizes.chain([(140, 45), (480, 154), (80, 154), (480, 24)]) {
            driver.size = size;
            if size.0 >= 79 && size.1 >= 23 {
                assert_eq!(
                    driver.text().contains("Too small"),
                    size.0 < 80 || size.1 < 24,
                    "{name} at {size:?}"
                );
            } else {
                driver.frame();
            }
        }
    }
}

#[test]
fn too_small_says_what_is_needed_and_loses_nothing() {
    let mut driver = Driver::at(SPLIT);
    let before = driver.press("b3").text();
    driver.size = (60, 20);
    assert_has(&driver.text(), "needs 80 x 24");
    driver.press("⏎").size = (80, 24);
    assert_eq!(driver.text(), before);
}

#[test]
fn the_mouse_is_safe_on_every_cell_and_past_each_edge() {
    for (_, mut driver) in gallery(FULL_COLOUR) {
        // Clicks lead on to other screens, which are then clicked in turn. Most frames are not worth drawing again.
        for (column, row) in (0..=81)
            .chain([u16::MAX])
            .flat_map(|column| (0..=25).chain([u16::MAX]).map(move |row| (column, row)))
        {
            if row % 9 == 0 {
                driver.frame();
            }
            driver.mouse(MouseEventKind::Down(MouseButton::Left), column, row);
            driver.mouse(
                if row % 2 == 0 {
                    MouseEventKind::ScrollUp
                } else {
                    MouseEventKind::ScrollDown
                },
                column,
                row,
            );
        }
        assert!(!driver.text().trim().is_empty());
    }
}

#[test]
fn wide_and_long_names_leave_the_columns_straight() {
    let column_of_score = |name: &str| {
        let frame = Driver::at(Table {
            seats: &format!("human:{name} random"),
            ..SENET
        })
        .frame();
        let slashes = frame
            .content
            .iter()
            .enumerate()
            .filter(|(_, cell)| cell.symbol() == "/");
        slashes.map(|(index, _)| index).collect::<Vec<_>>()
    };
    assert_eq!(column_of_score("山田太郎"), column_of_score("Ann"));
    assert_eq!(column_of_score(&"長".repeat(40)), column_of_score("Ann"));
}

#[test]
fn a_name_with_an_emoji_can_be_cut_anywhere() {
    for length in 0..30 {
        let seats = format!("human:❤️{}❤️ human", "n".repeat(length));
        assert_has(
            &Driver::at(Table {
                seats: &seats,
                ..SENET
            })
            .press("t⎋")
            .text(),
            "0/7",
        );
    }
}

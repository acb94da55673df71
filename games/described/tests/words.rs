//! What each word does, on the smallest position that shows it.

#[path = "common/cases.rs"]
mod cases;
mod common;

use cases::check;
use raceboard_core::{Game, Position, Referee, Seat, conformance};
use raceboard_described::{Described, GAMES};

const LANE: &str = r#"{"game": "Lane", "pawns": 2, "board": ["start 1 2 3 4 5 6 7 8 9 home"], "route": "start 1..9 home"}"#;
const GOOSE: &str = include_str!("../examples/goose.json");

#[test]
fn meeting() {
    check(LANE, "| 1,3/5,start 0 | 2 | 1,5/start,start 1");
    check(
        LANE,
        "own=share | 1,3/9,start 0 | 2 | 3,3/9,start 1; 1,5/9,start 1",
    );
    check(LANE, "own=join | 3,3/5,5 0 | 2 | 5,5/start,start 1");
    check(LANE, "hit=swap | 3,home/5,1 0 | 2 | 5,home/3,1 1");
    check(LANE, "hit=rearmost | 3,home/5,1 0 | 2 | 5,home/2,1 1");
    check(LANE, "hit=none | 3,home/5,1 0 | 2 | 5,home/5,1 1");
    check(LANE, "hit=refuse | 3,home/5,1 0 | 2 | 3,home/5,1 1");
    check(
        LANE,
        "own=share block.stack=2 | 3,home/4,4 0 | 2 | 3,home/4,4 1",
    );
    check(
        LANE,
        "own=share protect.stack=2 safe=share | 3,home/5,5 0 | 2 | 5,home/5,5 1",
    );
    check(
        LANE,
        "again.after_hit=true | 3,home/5,1 0 | 2 | 5,home/start,1 0",
    );
}

#[test]
fn finishing_and_being_stuck() {
    check(LANE, "| 8,home/1,2 0 | 5 | 8,home/1,2 1");
    check(
        LANE,
        "finish=overshoot | 8,9/1,2 0 | 5 | 8,home/1,2 1; 9,home/1,2 1",
    );
    check(LANE, "finish=bounce | 8,home/1,2 0 | 5 | 7,home/1,2 1");
    check(LANE, "finish=bounce | 8,home/1,2 0 | 4 | 8,home/1,2 1");
    check(LANE, "stuck=back | 8,home/1,2 0 | 5 | 3,home/1,2 1");
    check(LANE, "home_after=\"5\" | 5,8/1,2 0 | 2 | 7,8/1,2 1");
    check(
        LANE,
        "may_pass=true | 3,home/1,2 0 | 1 | 4,home/1,2 1; 3,home/1,2 1",
    );
    check(
        LANE,
        r#"draw={"with":"cards","values":[1,-2]} | 1,5/8,9 0 | -2 | 1,3/8,9 1 -2"#,
    );
    check(
        LANE,
        r#"squares.A={"at":"4","leave_on":[1]} | 4,home/1,2 0 | 2 | 4,home/1,2 1"#,
    );
}

#[test]
fn the_goose() {
    check(GOOSE, "| 1/2/3 0 | 4 | 13/2/3 1");
    check(GOOSE, "| 1/2/12 0 | 5 | 12/2/1 1");
    check(GOOSE, "| 60/2/3 0 | 7 | 52/2/3 1");
    check(GOOSE, "| 60/2/3 0 | 8 | start/2/3 1");
    check(GOOSE, "| 15/2/3 0 | 4 | 19/2/3 1 wait0=2");
    check(GOOSE, "| 19/2/3 0 wait0=2 | 3 | 19/2/3 1 wait0=1");
    check(GOOSE, "| 31/28/3 0 | 3 | 31/28/3 1");
    check(GOOSE, "| 31/28/3 1 | 3 | 28/31/3 2");
    check(GOOSE, "players=2 | 31/52 0 | 3 | 34/52 1");
}

#[test]
fn counters_forks_and_duties() {
    let two = "players=2 pawns=2";
    check(
        "ludo:classic",
        &format!("{two} | 5,home/start,start 0 sixes=1 | 6 | 11,home/start,start 0 sixes=2"),
    );
    check(
        "ludo:classic",
        &format!("{two} | 5,home/start,start 0 sixes=2 | 6 | 5,home/start,start 1"),
    );
    check(
        "ludo:german",
        &format!(
            "{two} | start,goal4/start,start 0 tries=1 | 2 | start,goal4/start,start 0 tries=2"
        ),
    );
    check(
        "ludo:german",
        &format!("{two} | start,9/start,start 0 | 6 | 1,9/start,start 0"),
    );
    check(
        "pachisi:classic",
        &format!("{two} | m1r,5/start,start 0 | 25 | home,5/start,start 0; m1r,30/start,start 0"),
    );
    check(
        "yut:classic",
        "pawns=1 | 5/start 0 | 3 | 8/start 1; c/start 1",
    );
    check(
        "yut:classic",
        "pawns=1 branching=must | 5/start 0 | 3 | c/start 1",
    );
    check(
        "yut:classic",
        "pawns=1 branching=in-passing | 4/start 0 | 2 | 6/start 1; a1/start 1",
    );
    check(
        "yut:classic",
        "pawns=1 | 1/start 0 held4=1 | 1 | 6/start 1; a1/start 1",
    );
}

#[test]
fn a_pawn_that_cannot_move_is_told_why() {
    let game = common::load("ludo:classic", &["players=2", "pawns=2"]).unwrap();
    let position = Position::from_text(game.spec(), "start,28/30,30 0").unwrap();
    let four = game.spec().chance.find(position.discards, "4").unwrap();
    let why_blocked = |name| {
        game.why_blocked(
            &position,
            four,
            Seat(0),
            game.spec().board.find(Seat(0), name).unwrap(),
        )
    };
    assert_eq!(why_blocked("start"), "it needs a 6 to enter");
    assert_eq!(why_blocked("28"), "a block bars the way, on 30");
}

#[test]
fn every_shipped_file_and_example_is_short_and_keeps_the_promises() {
    let shipped = GAMES.iter().flat_map(|info| {
        info.variants
            .iter()
            .map(|(name, file)| (format!("{}:{name}", info.name), *file))
    });
    let examples = [
        GOOSE,
        include_str!("../examples/hounds-and-jackals.json"),
        include_str!("../examples/plakoto.json"),
    ]
    .map(|file| (file.to_owned(), file));
    for (source, file) in shipped.chain(examples) {
        assert!(file.chars().count() <= 4000, "{source}");
        for seed in 0..3 {
            assert!(
                conformance::plays::<Described>(&common::words(&source).into(), seed, 3000),
                "{source}"
            );
        }
    }
}

#[test]
fn each_mistake_is_named() {
    let cases = [
        (
            r#"route="start 1 2 4..9 home""#,
            "`route`: from `2` to `4` it skips `3`",
        ),
        (
            r#"route="start 1..10 home""#,
            "`10` is not drawn in `board`; the nearest is `9`",
        ),
        (
            r#"route="start 1..8 home""#,
            "`9`, at row 1, cell 10, is on no route",
        ),
        (
            r#"board=["start 1 2 1 home"]"#,
            "`1` is named twice: at row 1, cell 2 and at row 1, cell 4",
        ),
        (
            r#"board=["start 1","2"]"#,
            "row 2 has 1 cells, but row 1 has 2",
        ),
        (
            r#"squares.Ladder.at="2>5 5>7 7>2""#,
            "`squares.Ladder.at`: a pawn would go round for ever: 7 to 2 to 5 to 7",
        ),
        (
            r#"squares.Pit={"at":"9","leave_on":[6]}"#,
            "no throw can leave 9",
        ),
        (r#"squares.Wall.at="4..9 9""#, "`9` is named twice"),
        (
            r#"squares.Wall.at="4>1 5>1 6>1 7>1 8>1 9>1""#,
            "can never reach home",
        ),
        (
            "block.stack=2",
            "`block.stack`: it can have no effect here, since pawns stack only if",
        ),
        (
            "again.on=[7]",
            "7 is never drawn. Choose from 1, 2, 3, 4, 5 or 6",
        ),
        ("copy=clockwise", "only a square picture can be turned"),
        ("players=7", "a whole number from 2 to 6"),
        (
            "draw.separately=true",
            "`draw.separately`: it can have no effect here, since `draw.count` is 1",
        ),
        ("stakes=5", "cannot describe stakes"),
        ("finnish=bounce", "did you mean `finish`?"),
        (
            r#"begin="3""#,
            "`begin`: impossible position: two pawns stand on 3",
        ),
    ];
    for (change, expected) in cases {
        let message = common::load(LANE, &[change]).unwrap_err();
        assert!(message.contains(expected), "{change}: {message}");
    }
}

#[test]
fn with_a_list_of_routes_each_side_takes_the_square_as_far_along_its_own() {
    const CROSSING: &str = r#"{"game": "Crossing", "pawns": 2,
        "board": ["start1 a b c d e f home1", "home2 . . . . . . start2"],
        "route": ["start1 a b c d e f home1", "start2 ~ f e d c b a ~ home2"]}"#;
    check(
        CROSSING,
        "enter.on=[6] enter.onto=b | start,start/start,start 1 | 6 | start,start/e,start 0",
    );
    check(
        CROSSING,
        "home_after=b | start,start/a,f 1 | 1 | start,start/a,e 0",
    );
    check(
        CROSSING,
        "home_after=b | start,start/a,d 1 | 1 | start,start/a,c 0; start,start/home,d 0",
    );
    let game = common::load(CROSSING, &["begin=b"]).unwrap();
    assert_eq!(
        game.opening(),
        Position::from_text(game.spec(), "b,start/e,start 0").unwrap()
    );
}

#[test]
fn a_jump_holds_on_both_visits_to_its_square() {
    const THERE_AND_BACK: &str = r#"{"game": "Back", "board": ["start 1 2 3 4 5 6", "home . . . . . ."],
        "route": "start 1..6 5 4 ~ home", "squares": {"Slip": {"at": "5>2"}}}"#;
    check(THERE_AND_BACK, "| 4/start 0 | 1 | 2/start 1");
    check(THERE_AND_BACK, "| 6/start 0 | 1 | 2/start 1");
}

#[test]
fn the_goose_is_not_won_by_a_first_nine() {
    check(GOOSE, "players=2 | start/start 0 | 9 | 26/start 1");
}

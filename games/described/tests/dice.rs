//! What each word of the dice games does, on the smallest position that shows it.

#[path = "common/cases.rs"]
mod cases;
mod common;

use cases::check;
use raceboard_core::{Attempt, Event, Game, Position, Referee, Seat};

const LANE: &str = r#"{"game": "Lane", "pawns": 2, "own": "share",
    "board": ["start 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 home"], "route": "start 1..20 home"}"#;
const DICE: &str = r#"{"game": "Dice", "pawns": 2, "own": "share", "protect": {"stack": 2},
    "board": ["start 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 20 home"], "route": "start 1..20 home",
    "draw": {"count": 2, "separately": true}}"#;
const PLAKOTO: &str = include_str!("../examples/plakoto.json");

/// Checks each line.
#[track_caller]
fn check_all(source: &str, cases: &str) {
    cases.trim().lines().for_each(|case| check(source, case));
}

#[test]
fn counts_of_a_throw() {
    check_all(
        DICE,
        r#"
        | 1,home/start,start 0 | 21 | 4,home/start,start 1
        | 1,9/start,start 0 | 22 | 5,9/start,start 1; 3,11/start,start 1; 1,13/start,start 1
        draw.doubles=twice | 1,home/start,start 0 | 22 | 9,home/start,start 1
        draw.doubles=tops-and-bottoms | 1,home/start,start 0 | 22 | 15,home/start,start 1
        draw.doubles=tops-and-bottoms draw.values=[1,2,3,4] | 1,home/start,start 0 | 11 | 11,home/start,start 1
        draw.count=3 | 1,home/start,start 0 | 421 | 8,home/start,start 1
        draw.values=[0,1,2] spend.must=all | 1,home/start,start 0 | 20 | 3,home/start,start 1
        draw.worth={"1-2":[1,2,6]} | 1,home/start,start 0 | 21 | 10,home/start,start 1
        all_in.doubles=twice | 1,home/start,start 0 | 22 | 9,home/start,start 1
        all_in.doubles=twice | start,home/start,start 0 | 22 | 4,home/start,start 1
        again.on=["doubles"] | 1,home/start,start 0 | 22 | 5,home/start,start 0
        again.on=[6] | 1,home/start,start 0 | 61 | 8,home/start,start 0
        again.on=["12"] | 1,home/start,start 0 | 21 | 4,home/start,start 0
        draw.not_first=["doubles"] | start,home/start,start 0 opening=1 | 22 | start,home/start,start 0 opening=1
        draw.not_first=["doubles"] | start,home/start,start 0 opening=1 | 21 | 3,home/start,start 1
    "#,
    );
    check_all(
        LANE,
        r#"
        finish=overshoot draw.count=2 again.on=["doubles"] | 1,9/start,start 0 | 22 | 5,9/start,start 0; 1,13/start,start 0
        finish=overshoot draw.count=2 again.on=["doubles"] | 1,9/start,start 0 | 31 | 5,9/start,start 1; 1,13/start,start 1
        all_in.worth={"6":7} | 1,home/start,start 0 | 6 | 8,home/start,start 1
    "#,
    );
}

#[test]
fn spending_them() {
    // The pawn on 15 can take the 6 or the 2, and the one on 18 only the 2.
    check_all(
        DICE,
        "
        | 15,18/start,start 0 | 62 | home,20/start,start 1; 17,18/start,start 1
        spend.must=most | 15,18/start,start 0 | 62 | home,20/start,start 1
        spend.must=most | 15,home/start,start 0 | 52 | 20,home/start,start 1; 17,home/start,start 1
        spend.must=highest | 15,home/start,start 0 | 52 | 20,home/start,start 1
        spend.must=all | 15,home/start,start 0 | 52 | 15,home/start,start 1
        spend.must=all | 16,home/start,start 0 | 52 | home,home/start,start 0
        spend.order=high-first | 1,home/6,6 0 | 52 | 1,home/6,6 1
        draw.count=3 spend.must=most | 17,home/start,start 0 | 421 | 20,home/start,start 1; home,home/start,start 0
        spend.order=low-first | 1,home/6,6 0 | 52 | 8,home/6,6 1
    ",
    );
}

#[test]
fn entering_and_bearing_off() {
    check_all(DICE, "
        enter.on=[5] enter.onto=1 | start,home/start,start 0 | 32 | start,home/start,start 1
        enter.on=[5] enter.onto=1 enter.by_sum=true | start,home/start,start 0 | 32 | 1,home/start,start 1
        enter.on=[7] enter.onto=1 enter.by_sum=true enter.forced=true | start,9/start,start 0 | 43 | 1,9/start,start 1
        enter.waiting=first | start,9/2,2 0 | 22 | start,9/2,2 1
        enter.waiting=hit-first | start,9/2,2 0 | 22 | start,13/2,2 1
        enter.waiting=hit-first | start,9/2,2 0 barred0=1 | 22 | start,9/2,2 1 barred0=1
        enter.waiting=hit-first | start,home/start,2 0 barred0=1 | 11 | 2,home/start,start 1 barred1=1
    ");
    check_all(
        LANE,
        "
        finish=rearmost | 18,19/start,start 0 | 6 | 19,home/start,start 1
        finish=rearmost | 18,19/start,start 0 | 2 | 19,20/start,start 1; 18,home/start,start 1
        courier=10 | start,4/start,start 0 | 2 | start,6/start,start 1
        courier=10 enter.waiting=first | start,4/start,start 0 | 2 | 2,4/start,start 1
        courier=10 | start,11/start,start 0 | 2 | start,13/start,start 1; 2,11/start,start 1
    ",
    );
}

#[test]
fn bonuses_and_penalties() {
    check_all(LANE, "
        bonus.hit=5 | start,1/3,8 0 | 2 | start,13/start,start 1; 1,2/3,8 1
        bonus.home=5 | 1,20/start,start 0 | 1 | 6,home/start,start 1; 2,20/start,start 1
        again.on=[6] again.void_at=2 penalty.pawn=foremost | 1,9/start,start 0 sixes=1 | 6 | start,1/start,start 1
        again.on=[6] again.void_at=2 penalty.pawn=foremost penalty.up_to=8 | 1,9/start,start 0 sixes=1 | 6 | start,9/start,start 1
        again.on=[6] again.void_at=2 penalty.pawn=last-moved | 1,home/start,start 0 | 6 | 7,home/start,start 0 sixes=1 last=7
        again.on=[6] again.void_at=2 penalty.pawn=last-moved | 7,9/start,start 0 sixes=1 last=7 | 6 | start,9/start,start 1
    ");
    // The 1 hits, and then only one of the 4 and the bonus can be played.
    check_all(DICE, "
        bonus.hit=6 spend.order=low-first | 13,home/start,14 0 | 41 | 18,home/start,start 1; 20,home/start,start 1
        bonus.hit=6 spend.order=low-first bonus.when=at-once | 13,home/start,14 0 | 41 | 20,home/start,start 1
        bonus.hit=6 spend.order=low-first bonus.when=last | 13,home/start,14 0 | 41 | 18,home/start,start 1
    ");
}

#[test]
fn stacks() {
    check_all(
        LANE,
        r#"
        pawns=3 most_on_square=2 | 1,3,3/start,start,start 0 | 2 | 1,3,5/start,start,start 1
        pawns=3 block.stack=2 block.own=true | 1,3,3/start,start,start 0 | 3 | 1,3,6/start,start,start 1
        pawns=3 block.stack=2 block.open_on=[6] | 1,3,3/start,start,start 0 | 6 | 1,3,9/start,start,start 1
        enter.hits=always squares.S={"at":"2","safe":true} | start,1/2,9 0 | 2 | 1,2/start,9 1; start,3/2,9 1
        enter.hits=always squares.S={"at":"2","safe":true} | 1,home/2,9 0 | 1 | 1,home/2,9 1
        enter.hits=when-full most_on_square=2 block.stack=2 | start,home/2,2 0 | 2 | 2,home/start,2 1
    "#,
    );
    check(
        DICE,
        "block.stack=2 block.apart=true | 3,3/start,start 0 | 22 | 3,7/start,start 1",
    );
}

#[test]
fn pins() {
    check_all(
        PLAKOTO,
        "
        pawns=1 | 10/7 0 | 21 | 7/7p 1
        pawns=1 | 7/7p 1 | 21 | 7/7p 0
        pawns=1 | 7/7p 0 | 21 | 4/7 1
        pawns=2 | 7,off/5,7p 1 | 22 | 7,off/5,7p 0
        pawns=2 | 1,24p/24,1p 0 | 21 | 24,24/1,1 1
    ",
    );
}

#[test]
fn squares_of_one_side() {
    const TURNED: &str = r#"{"game": "Turned", "copy": "half-turn", "route": "start 1..9 home",
        "board": ["start 1 2 3 4 5 .", "home 10 9 8 7 6 ."]}"#;
    check_all(
        TURNED,
        r#"
        squares.S={"at":"7","safe":true,"for":"own"} | 7/6 1 | 1 | 7/6 0
        squares.S={"at":"7","safe":true,"for":"own"} | 6/7 0 | 1 | 7/start 1
        squares.S={"at":"7","safe":true,"for":"own"} | 1/2 0 | 1 | 1/2 1
        squares.S={"at":"2>4","for":"own"} | 1/start 0 | 1 | 4/start 1
        squares.S={"at":"2>4","for":"own"} | start/1 1 | 1 | start/2 0
        squares.S={"at":"2>4","for":"others"} | start/1 1 | 1 | start/4 0
        squares.S={"at":"2>4","for":"others"} | 6/start 0 | 1 | 9/start 1
    "#,
    );
    check_all(
        LANE,
        r#"
        squares.S={"at":"2>5","sweeps":true} | 1,4/3,5 0 | 1 | start,5/start,start 1; 1,5/start,3 1
        squares.A={"at":"6>2"} squares.B={"at":"6,8>10","sweeps":true} | 5,home/3,4 0 | 1 | 2,home/3,4 1
        squares.S={"at":"2>5,5>8"} | 1,home/start,start 0 | 1 | 8,home/start,start 1
        squares.S={"at":"2>5,5>8","once":true} | 1,home/start,start 0 | 1 | 5,home/start,start 1
    "#,
    );
}

#[test]
fn house_rules() {
    check_all(
        DICE,
        r#"
        enter.on=["doubles"] enter.onto=1 | start,start/start,start 0 | 33 | 1,1/start,start 1; start,4/start,start 1
        enter.on=["doubles"] enter.onto=1 | start,start/start,start 0 | 31 | start,start/start,start 1
        squares.Head={"at":1,"leave_most":1} | 1,1/start,start 0 | 21 | 1,4/start,start 1
        must_hit=true | 1,9/start,3 0 | 22 | 5,9/start,start 1; 3,11/start,start 1
    "#,
    );
    check_all(
        LANE,
        r#"
        must_hit=true | 1,9/start,3 0 | 2 | 3,9/start,start 1
        overtake=others | 1,2/start,3 0 | 3 | 1,5/start,3 1
        hit=first-square | 1,9/start,11 0 | 2 | 1,11/start,1 1; 3,9/start,11 1
        most_on_square=1 | 1,3/start,start 0 | 2 | 1,5/start,start 1
        most_on_square=1 squares.Inn={"at":3,"holds":2} | 1,3/start,start 0 | 2 | 1,5/start,start 1; 3,3/start,start 1
        row_limit.most=1 | 1,4/start,start 0 | 2 | 1,6/start,start 1
        row_limit={"most":1,"up_to":3} | 1,4/start,start 0 | 2 | 1,6/start,start 1; 3,4/start,start 1
        row_limit={"most":1,"unless_passed":true} | 1,4/start,2 0 | 2 | 1,6/start,2 1
        row_limit={"most":1,"unless_passed":true} | 1,4/start,5 0 | 2 | 1,6/start,5 1; 3,4/start,5 1
    "#,
    );
}

#[test]
fn all_arms_share_the_hub() {
    const STAR: &str = r#"{"game": "Star", "arms": 4, "copy": "clockwise", "hub": "mid", "forks": ["3 mid 9"],
        "board": [". mid .", "3 home .", "2 1 start"], "route": "start 1..12 ~ home"}"#;
    check(STAR, "| 3/mid 0 | 1 | mid/start 1; 4/mid 1");
}

#[test]
fn a_later_leg_is_refused_with_its_own_reason() {
    let game = common::load(DICE, &["block.stack=2", "block.apart=true"]).unwrap();
    let spec = game.spec();
    let position = Position::from_text(spec, "3,3/start,start 0").unwrap();
    let draw = spec.chance.find(Default::default(), "22").unwrap();
    let first = game.choices(&position, draw).unwrap()[0]
        .legs()
        .next()
        .unwrap();
    let again = Attempt {
        made: &[first],
        from: first.from,
        to: Some(first.to),
    };
    let reason = game.why_no_leg(&position, draw, again).unwrap();
    assert!(reason.contains("may not meet again"), "{reason}");
}

#[test]
fn gates() {
    check_all(
        LANE,
        r#"
        gate={"at":10,"after":"hit"} | 9,home/start,start 0 | 2 | 9,home/start,start 1
        gate={"at":10,"after":"hit"} | 9,home/start,start 0 hit0=1 | 2 | 11,home/start,start 1 hit0=1
        gate={"at":10,"after":"hit"} | 9,home/start,10 0 | 1 | 10,home/start,start 1 hit0=1
        gate={"at":10,"after":"hit","round_to":1} | 9,home/start,start 0 | 3 | 2,home/start,start 1
        gate={"at":20,"after":"hit","round_to":1} | 19,home/start,start 0 | 5 | 4,home/start,start 1
        gate={"at":10,"after":"hit","round_to":1} | 9,home/start,start 0 hit0=1 | 3 | 12,home/start,start 1 hit0=1
        gate={"at":10,"after":"entered"} | start,9/start,start 0 | 2 | 2,9/start,start 1
        gate={"at":10,"after":"lap","round_to":1} | 9,home/start,start 0 | 3 | 2r,home/start,start 1
        gate={"at":10,"after":"lap","round_to":1} | 9r,home/start,start 0 | 3 | 12,home/start,start 1
    "#,
    );
}

#[test]
fn the_arms_of_a_board_are_one_step_apart_and_never_overlap() {
    let game = common::load("ludo:six", &[]).unwrap();
    let board = &game.spec().board;
    let centres = &board.arms().unwrap().centres;
    let apart = |[x, y]: [f32; 2], [u, v]: [f32; 2]| (x - u).hypot(y - v);
    for (index, &one) in centres.iter().enumerate() {
        assert!(
            centres[..index]
                .iter()
                .all(|&other| apart(one, other) > 0.999)
        );
    }
    for step in game
        .spec()
        .seats()
        .flat_map(|seat| board.route(seat)[1..].windows(2))
    {
        assert!(apart(centres[step[0].index()], centres[step[1].index()]) < 1.5);
    }
}

#[test]
fn a_move_tells_what_it_spends_and_earns() {
    let game = common::load(
        DICE,
        &[
            "bonus.hit=6",
            "enter.on=[5]",
            "enter.onto=1",
            "enter.by_sum=true",
        ],
    )
    .unwrap();
    let position = Position::from_text(game.spec(), "start,home/start,1 0").unwrap();
    let draw = game.spec().chance.find(Default::default(), "1-4").unwrap();
    let [choice] = &game.choices(&position, draw).unwrap()[..] else {
        panic!("there is one move")
    };
    assert_eq!(choice.notation, "start-1,1-7");
    assert!(choice.events.contains(&Event::Earns(6)));
    let counts = game.counts_of(&position, draw).after(choice, 1);
    let shown = Vec::from_iter(counts.iter().map(|count| (count.steps, count.is_spent)));
    assert_eq!(shown, [(4, true), (1, true), (6, false)]);
}

#[test]
fn each_refusal_has_its_reason() {
    let cases = r#"
        enter.waiting=first | start,9/start,start 0 | 21 | 9 | a pawn in Start must enter first
        finish=rearmost | 18,19/start,start 0 | 65 | 19 | only the rearmost pawn
        courier=10 | start,4/start,start 0 | 21 | start | the foremost pawn must pass 10 first
        gate={"at":10,"after":"hit"} | 10,home/start,start 0 | 21 | 10 | until its side has hit
        gate={"at":10,"after":"entered"} | start,10/start,start 0 | 21 | 10 | until all have entered
        spend.must=all | 15,home/start,start 0 | 52 | 15 | every count must be played
        spend.order=high-first | 1,home/6,6 0 | 52 | 1 | the highest count comes first
        pawns=3 most_on_square=2 | 1,3,3/start,start,start 0 | 22 | 1 | the square is full, on 3
        pawns=3 block.stack=2 block.own=true | 1,3,3/start,start,start 0 | 33 | 1 | a block bars the way, on 3
        pawns=3 block.stack=2 block.open_on=["doubles"] | 1,3,3/start,start,start 0 | 11 | 1 | must open a block
        overtake=others | 1,2/start,start 0 | 33 | 1 | its own pawn on 2
        must_hit=true | 1,9/start,3 0 | 22 | 9 | who can hit must
        row_limit.most=1 | 1,4/start,start 0 | 22 | 1 | too many squares in a row
        hit=pin | 5p,home/5,9 0 | 21 | 5p | it is pinned
        hit=pin | 3,5p/5,9 0 | 22 | 3 | an enemy pins a pawn there, on 5
        enter.on=[5] enter.by_sum=true | start,home/start,start 0 | 21 | start | or counts that add up to it
    "#;
    for case in cases.trim().lines() {
        let [changes, position, draw, from, reason] =
            Vec::from_iter(case.split('|').map(str::trim))[..]
        else {
            panic!("{case}")
        };
        let game = common::load(DICE, &Vec::from_iter(changes.split_whitespace())).unwrap();
        let spec = game.spec();
        let position = Position::from_text(spec, position).unwrap();
        let draw = spec.chance.find(Default::default(), draw).unwrap();
        let said = game.why_blocked(
            &position,
            draw,
            Seat(0),
            spec.board.find(Seat(0), from).unwrap(),
        );
        assert!(said.contains(reason), "{case}: {said}");
    }
}

#[test]
fn mistakes_are_named() {
    let cases = r#"
        draw.with=sticks | `draw.with`: only `dice` can count `separately`
        draw.values=[1,12] | faces from 0 to 9
        draw.count=4 | it has 126 different results, and the limit is 64
        draw.worth={"77":[1]} | `draw.worth`: unknown throw `77`
        draw.worth={"12":[1],"21":[2]} | 21 is named twice
        again.on=[66] | 66 is never drawn. Choose from 1, 2, 3, 4, 5 or 6, dice in quotes such as "66", or "doubles"
        hold.on=[6] | cannot be held
        pawns=15 draw.worth={"21":[1,2,3,4]} | `pawns`: 15 pawns can play the counts 1, 2, 3 and 4 in some 202500 ways
        enter.on=[13] enter.by_sum=true | no counts of one throw add up to 13
        penalty.pawn=foremost | `penalty`: it can have no effect here, since `again.void_at`
        block.own=true | `block.own`: it can have no effect here
        enter.hits=when-full | no square is full without `most_on_square`
        hit=pin safe=share | where pawns are pinned
        gate={"at":5,"round_to":9} | `gate.round_to`: it must come before `at`
        gate={"at":99} | `99` is not on the first side's route; the nearest is `20`
        gate=10 | write it with words of its own
        squares.S={"at":"5>2","sweeps":true} | must go forward
        squares.S={"at":"5","safe":true,"for":"own"} | `squares.S.for`: it can have no effect here
        points=true | a board of `points` has 2 rows, not 1
        arms=6 | set `copy` to `clockwise` or `anticlockwise`
        arms=6 copy=clockwise board=["start","1","3"] | does not fit. An arm of 2 numbered squares
        players=3 most_players=2 | it must be from 2 to 2 here, not 3
        pawns=15 hit=swap draw.doubles=tops-and-bottoms | the limit is 40000
        hit=pin squares.S={"at":"4p","again":true} | `4p` is not a square
        begin=5*x | is no repeat
    "#;
    for case in cases.trim().lines() {
        let (changes, expected) = case.split_once('|').unwrap();
        let message = common::load(DICE, &Vec::from_iter(changes.split_whitespace())).unwrap_err();
        assert!(message.contains(expected.trim()), "{case}: {message}");
    }
}

//! What each word of the card games does, on the smallest position that shows it.

mod common;

use std::collections::BTreeSet;

use raceboard_core::{Game, Position, Referee};

/// The sides enter on 1, 5, 9 and 13, and turn in from the square before. Two players have the first and the third.
const RING: &str = r#"{"game": "Ring", "pawns": 2, "copy": "clockwise",
    "board": [
        ". start .    . . . .",
        ". 1     2    3 4 5 .",
        ". 16    g    . + 6 .",
        ". 15    . home . 7 .",
        ". 14    +    . + 8 .",
        ". 13    12  11 10 9 .",
        ". .     .    . . . ."],
    "route": "start 1..16 g home",
    "cards": {"1": {"forward": 1, "enter": true}, "2": {"forward": 2}}}"#;

/// A case is `changes | position | card | moves`. A move may have `>` and the pawns after it.
#[track_caller]
fn check(source: &str, cases: &str) {
    for case in cases.trim().lines() {
        let parts = Vec::from_iter(case.split('|').map(str::trim));
        let game = common::load(source, &Vec::from_iter(parts[0].split_whitespace())).expect(case);
        let spec = game.spec();
        let position = Position::from_text(spec, parts[1]).expect(case);
        let card = Some(parts[2]).filter(|card| !card.is_empty());
        let draw = spec.chance.find_due(position.discards, card).unwrap();
        let moves = game.orders(&position, draw).unwrap();
        let due = Vec::from_iter(parts[3].split(';').map(|due| due.trim().split(" > ")));
        let mut notations = BTreeSet::new();
        for mut due in due {
            let notation = due.next().unwrap();
            notations.insert(notation);
            let found = moves.iter().find(|found| found.notation == notation);
            if let Some((found, due)) = found.zip(due.next()) {
                let due = Position::from_text(spec, due).unwrap();
                let on_board = |position: Position| {
                    let pawns = spec.seats().map(|seat| position.pawns(seat).to_vec());
                    (Vec::from_iter(pawns), position.turn)
                };
                assert_eq!(on_board(found.result), on_board(due), "{case}");
            }
        }
        let found = BTreeSet::from_iter(moves.iter().map(|found| &*found.notation));
        assert_eq!(found, notations, "{case}");
    }
}

#[test]
fn what_a_card_offers() {
    check(
        RING,
        r#"
        | start,3/start,start 0 | 1 | start-1; 3-4
        | start,home/start,start 0 | 2 | pass
        cards.x={"forward":[1,4]} | 3,home/start,start 0 | x | 3-4; 3-7
        cards.x={"forward":4,"backward":1} | 3,home/start,start 0 | x | 3-7; 3-2
        cards.x={"forward":3,"split":2} | 2,8/start,start 0 | x | 2-5; 8-11; 2-3,8-10; 2-4,8-9; 8-9,2-4; 8-10,2-3
        cards.x={"split_back":2} | 3,8/start,start 0 | x | 3-4,8-7; 8-9,3-2; 3-2,8-9; 8-7,3-4
        cards.x={"swap":true} | 3,start/11,start 0 | x | 3x11 > 11,start/3,start 1
        cards.x={"swap":true} | 3,start/g,start 0 | x | pass
        cards.x={"strike":true} | 3,start/11,start 0 | x | start-11 > 3,11/start,start 1
        cards.x={"strike":"anywhere"} | 3,home/11,start 0 | x | 3-11 > 11,home/start,start 1
        cards.x={"wild":true} | start,3/start,start 0 | x | start-1; 3-4; 3-5
    "#,
    );
}

#[test]
fn how_a_card_is_played() {
    check(
        RING,
        r#"
        cards.x={"forward":4,"sweeps":true} | 2,3/5,7 0 | x | 2-6 > start,6/start,7 1; 3-7 > 2,7/start,start 1
        cards.x={"forward":4,"sweeps":true} overtake=others block.row=1 | 2,3/4,start 0 | x | 2-6; 3-7
        cards.x={"forward":2,"again":true} | 2,home/start,start 0 | x | 2-4 > 4,home/start,start 0
        cards.x={"forward":2,"optional":true} | 2,home/start,start 0 | x | 2-4; pass
        cards.x={"forward":2,"swap":true,"optional":"swap"} | 2,home/11,start 0 | x | 2-4; 2x11
        cards.x={"forward":2,"whose":"any"} | 2,home/11,start 0 | x | 2-4; 11-13 > 2,home/13,start 1
    "#,
    );
}

#[test]
fn the_ring() {
    check(
        RING,
        r#"
        cards.x={"backward":3} | 2,home/start,start 0 | x | pass
        cards.x={"backward":3} ring=turn-in | 2,home/start,start 0 | x | 2-15
        ring=turn-in | 15,home/start,start 0 | 2 | 15-g
        ring=may-go-round | 15,home/start,start 0 | 2 | 15-g; 15-1
        ring=round-if-stuck | 15,home/start,start 0 | 2 | 15-g
        ring=round-if-stuck cards.x={"forward":5} | 15,home/start,start 0 | x | 15-4
        ring=round-if-stuck cards.x={"forward":2,"sweeps":true} cards.2.count=0 | 15,home/start,start 0 | x | 15-g
        ring=round-if-stuck cards.x={"forward":2,"whose":"any"} | start,home/7,start 0 | x | 7-9
        enter.bars=true | 8,home/9,start 0 | 2 | pass
        enter.bars=true | 9,home/10,start 0 | 2 | 9-11
        squares.Post={"at":"4","bars":true} | 3,4/start,start 0 | 2 | 4-6
    "#,
    );
}

#[test]
fn partners() {
    check(
        RING,
        r#"
        own=hit | 3,5/start,start 0 | 2 | 3-5 > start,5/start,start 1; 5-7
        players=4 pawns=1 pairs=true | 3/start/5/start 0 | 2 | pass
        players=4 pawns=1 pairs=true hit_partners=true | 3/start/5/start 0 | 2 | 3-5 > 5/start/start/start 1
        players=4 pawns=1 pairs=true hit_partners=true partners_go_to=16 | 3/start/5/start 0 | 2 | 3-5 > 5/start/8/start 1
        players=4 pawns=1 pairs=true hit_partners=true partners_go_to=16 | 3/8/5/start 0 | 2 | 3-5 > 5/start/8/start 1
        players=4 pawns=1 pairs=true hit_partners=true partners_go_to=16 | 6/start/8/start 0 | 2 | pass
        players=4 pairs=true hit_partners=true partners_go_to=16 | 3,8/start,start/5,start/start,start 0 | 2 | 8-10; 3-5 > 5,16/start,start/8,start/start,start 1
        players=4 pawns=1 pairs=true partners=always | 2/start/10/start 0 | 2 | 2-4; 10-12
        players=4 pawns=1 pairs=true partners=always own=share | 2/start/2/start 0 | 2 | 2-4; yellow:2-4
        players=4 pawns=1 pairs=true partners=finished | 2/start/10/start 0 | 2 | 2-4
        players=4 pawns=1 pairs=true partners=finished | home/start/10/start 0 | 2 | 10-12
    "#,
    );
}

#[test]
fn hands() {
    check(
        RING,
        r#"
        hand.size=2 | 3,home/start,start 0 hands=1,2/?2 | | 1:3-4; 2:3-5
        hand.size=2 | start,home/start,start 0 hands=1,2/?2 | | 1:start-1
        hand.size=2 cards.3={"forward":3} | start,home/start,start 0 hands=2,3/?2 | | discard:2; discard:3
        hand.size=2 hand.give_up=all | start,home/start,start 0 hands=2,2/?2 | | discard:2,2
        hand.rounds=[2] | 3,home/start,start 0 hands=2,2/- | | 2:3-5 > 5,home/start,start 0
        hand.rounds=[2] | 3,home/start,start 0 hands=2/- | | 2:3-5 > 5,home/start,start 1
        hand.rounds=[2,1] hand.same_opener=true | 3,home/start,start 0 hands=2/- | | 2:3-5 > 5,home/start,start 0
        hand.rounds=[2,1] hand.same_opener=true | 3,home/start,start 0 hands=2/- round=2 opener=0 | | 2:3-5 > 5,home/start,start 1
        players=4 pawns=1 pairs=true hand.rounds=[2] hand.gift=true | 3/start/start/start 0 hands=1,2/?2/?2/?2 giving=-/-/-/- | | give:1; give:2
    "#,
    );
}

#[test]
fn mistakes_are_named() {
    for (changes, cause) in [
        (r#"cards.x={"forwrd":2}"#, "forward"),
        (r#"cards.x={"split":2}"#, "no `forward`"),
        (r#"cards.x={"swap":true,"sweeps":true}"#, "it has no count"),
        (r#"cards.x={"forward":2,"optional":"swap"}"#, "lacks"),
        (
            r#"pawns=8 cards.x={"forward":12,"split":true}"#,
            "Share it among fewer",
        ),
        (
            r#"cards.x={"strike":true} hit=swap"#,
            "needs it to be `start`",
        ),
        (
            r#"cards.give={"forward":3} hand.size=2"#,
            "no card may be called that",
        ),
        ("hand.size=5", "2 full hands need 10 cards"),
        ("hand.size=2 hand.rounds=[2]", "either a `size`"),
        (
            "hand.rounds=[2] hand.gift=true",
            "neither `teams` nor `pairs`",
        ),
        ("partners=always", "neither `teams` nor `pairs`"),
        ("again.on=[2]", "cannot go with `cards`"),
    ] {
        let refusal = common::load(RING, &Vec::from_iter(changes.split(' '))).unwrap_err();
        assert!(refusal.contains(cause), "{changes}: {refusal}");
    }
}

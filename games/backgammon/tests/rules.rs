//! The rules of backgammon.

use proptest::prelude::*;
use raceboard_backgammon::Backgammon;
use raceboard_core::{Game, Position, Referee, Seat, conformance, variant};
use serde_json::json;

#[test]
fn every_variant_conforms() {
    conformance::check::<Backgammon>(10);
}

#[test]
fn the_corners_of_the_rules_hold() {
    conformance::check_cases::<Backgammon>(include_str!("corners.txt"));
}

#[test]
fn a_pawn_that_cannot_move_says_why() {
    let game: Backgammon = variant::load("hyper", &[]).unwrap();
    for (position, draw, from, reason) in [
        (
            "bar,9,8/1,2,3 0",
            "21",
            "9",
            "the pawn on the bar must enter first",
        ),
        (
            "13,9,8/11,11,3 0",
            "22",
            "13",
            "11 is held by the other side",
        ),
        (
            "13,2,1/20,21,22 0",
            "65",
            "2",
            "no pawn may bear off until all are in the home board, on 1 to 6",
        ),
        (
            "24,23,22/1,2,3 0 opening=1",
            "33",
            "24",
            "a first double is thrown again",
        ),
    ] {
        let spec = game.spec();
        let position = Position::from_text(spec, position).unwrap();
        let draw = spec.chance.find(position.discards, draw).unwrap();
        assert_eq!(
            game.why_blocked(
                &position,
                draw,
                Seat(0),
                spec.board.find(Seat(0), from).unwrap()
            ),
            reason
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_options_play_or_are_refused(classic: bool, pawns in prop_oneof![1..=4, 14..=15], seed: u64) {
        let options = json!({"setup": if classic { "classic" } else { "hyper" }, "pawns": pawns});
        // Options that are refused do not count, and too many of them fail the test.
        prop_assume!(conformance::plays::<Backgammon>(&options, seed, 100));
    }
}

//! The rules of Oops!.

use proptest::prelude::*;
use proptest::sample::subsequence;
use raceboard_core::conformance;
use raceboard_core::variant;
use raceboard_oops::{Oops, State};
use serde_json::{Value, json};

#[test]
fn every_variant_conforms() {
    conformance::check::<Oops>(20);
}

#[test]
fn the_corners_of_the_rules_hold() {
    conformance::check_cases::<Oops>(include_str!("corners.txt"));
}

#[test]
fn a_state_stays_small() {
    assert_eq!(size_of::<State>(), 17);
}

#[test]
fn options_that_cannot_be_played_are_refused_with_the_reason() {
    for (changes, reason) in [
        (
            &["deck.1.enter=false", "deck.2.count=0"][..],
            "could never get Home",
        ),
        (&["deck.4.split=true"], "a split needs `forward`"),
        (&["deck.7.count=16"], "from 0 to 15"),
        (&["deck.two words.count=1"], "letters or digits"),
        (&["slides.1.from=5"], "begin after the one before it ends"),
        (&["sides=[0,1]"], "list 4 different sides"),
        (&["teams=true", "players=3"], "teams need 4 players"),
    ] {
        let refusal = variant::load::<Oops>("classic", changes)
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(reason), "{changes:?}: {refusal}");
    }
}

fn card() -> impl Strategy<Value = Value> {
    let rarely = || prop::bool::weighted(0.3);
    (
        0..=15,
        prop_oneof![0..=3, 0..=15],
        prop_oneof![Just(0), 0..=15],
        [rarely(), rarely(), rarely(), rarely(), rarely()],
    )
        .prop_map(|(count, forward, backward, [split, enter, swap, strike, again])| {
            json!({
                "count": count, "forward": forward, "backward": backward, "split": split && forward > 1,
                "enter": enter, "swap": swap, "strike": strike, "again": again,
            })
        })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_options_play_or_are_refused(
        sides in subsequence(&[0, 1, 2, 3][..], 2..=4), teams: bool, pawns in 1..=4, head_start: bool, seed: u64,
        count_from_start: bool, split_among_all in prop::bool::weighted(0.2), slides_for in prop::sample::select(&["others", "own", "all"][..]),
        slide_ends in subsequence(Vec::from_iter(1..=15), 0..=8),
        deck in prop::collection::btree_map("[a-z0-9]{1,3}", card(), 1..=10),
    ) {
        let slides: Vec<Value> = slide_ends.chunks_exact(2).map(|ends| json!({"from": ends[0], "to": ends[1]})).collect();
        let options = json!({
            "players": sides.len(), "teams": teams && sides.len() == 4, "sides": sides, "pawns": pawns,
            "head_start": head_start, "slides": slides, "deck": deck,
            "count_from_start": count_from_start, "split_among_all": split_among_all, "slides_for": slides_for,
        });
        // Options that are refused do not count, and too many of them fail the test.
        prop_assume!(conformance::plays::<Oops>(&options, seed, 200));
    }
}

//! The rules of Senet.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use raceboard_core::conformance;
use raceboard_core::variant;
use raceboard_senet::{Senet, State};
use serde_json::json;

#[test]
fn every_variant_conforms() {
    conformance::check::<Senet>(10);
}

#[test]
fn the_corners_of_the_rules_hold() {
    conformance::check_cases::<Senet>(include_str!("corners.txt"));
}

#[test]
fn a_state_stays_small() {
    assert!(size_of::<State>() <= 48);
}

#[test]
fn options_that_cannot_be_played_are_refused_with_the_reason() {
    for (change, reason) in [
        (
            r#"throws=[{"distance":2,"weight":1}]"#,
            "can never bear off",
        ),
        (
            r#"throws=[{"distance":1,"weight":1}]"#,
            "can never bear off",
        ),
        (
            r#"throws=[{"distance":1,"weight":1,"again":true}]"#,
            "must end the turn",
        ),
        ("throws=[]", "1 to 64 different draws"),
        ("throws.0.distance=1", "1 is listed twice"),
        ("last_houses_hit=water", "no pawn can stay in the Water"),
        (
            "water=3",
            "Choose from ordinary, rebirth, trap or beginning",
        ),
    ] {
        let refusal = variant::load::<Senet>("kendall", &[change])
            .unwrap_err()
            .to_string();
        assert!(refusal.contains(reason), "{change}: {refusal}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 400, max_global_rejects: 4000, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_options_play_or_are_refused(
        rows in select(&[2, 2, 2, 3, 7, 10][..]), pawns in 1..=10, switches: [bool; 10], seed: u64,
        hit in select(&["swap", "beginning"][..]),
        bear_off in select(&["always", "first-row-clear", "all-in-last-row"][..]),
        throws in prop::collection::btree_map(prop_oneof![4 => 1..=5, 1 => 0..=12], (1..=6, any::<bool>()), 1..=7),
        safe_houses in subsequence(&["ankh", "happiness", "water", "three-truths", "re-atoum", "horus"][..], 0..=6),
        retreat in select(&["never", "by-throw", "by-throw-before-houses", "one-step", "by-throw-onto-empty"][..]),
        water in select(&["ordinary", "rebirth", "trap", "beginning"][..]),
        last_houses in select(&["ordinary", "wait", "one-chance"][..]),
        last_houses_hit in select(&["swap", "water", "rebirth"][..]),
    ) {
        let throw = |(distance, (weight, again))| json!({"distance": distance, "weight": weight, "again": again});
        let mut options = json!({
            "rows": rows, "pawns": pawns, "throws": Vec::from_iter(throws.into_iter().map(throw)), "safe_houses": safe_houses,
            "retreat": retreat, "water": water, "last_houses": last_houses, "last_houses_hit": last_houses_hit,
            "hit": hit, "bear_off": bear_off,
        });
        let names = "again_after_pass front_pawn_opens may_skip pairs_protect blockades stop_at_happiness horus_any_throw \
            one_to_begin overshoot_to_water exact_bear_off";
        for (name, on) in names.split(' ').zip(switches) { options[name] = on.into(); }
        // Options that are refused do not count, and too many of them fail the test.
        prop_assume!(conformance::plays::<Senet>(&options, seed, 400));
    }
}

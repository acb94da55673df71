//! The rules of Ur.

use proptest::prelude::*;
use raceboard_core::conformance;
use raceboard_ur::Ur;
use serde_json::json;

#[test]
fn every_variant_conforms() {
    conformance::check::<Ur>(20);
}

#[test]
fn the_corners_of_the_rules_hold() {
    conformance::check_cases::<Ur>(include_str!("corners.txt"));
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn any_options_play_or_are_refused(
        pawns in 1..=7, long: bool, rosettes_protect: bool, again_after_hit: bool, goes_past: bool, seed: u64,
        throws in prop::collection::btree_map(0..=6, (1..=6, any::<bool>()), 1..=5),
    ) {
        let throw = |(distance, (weight, again))| json!({"distance": distance, "weight": weight, "again": again});
        let options = json!({
            "pawns": pawns, "route": if long { "long" } else { "short" }, "throws": Vec::from_iter(throws.into_iter().map(throw)),
            "rosettes_protect": rosettes_protect, "again_after_hit": again_after_hit,
            "blocked_rosette": if goes_past { "next" } else { "refuse" },
        });
        // Options that are refused do not count, and too many of them fail the test.
        prop_assume!(conformance::plays::<Ur>(&options, seed, 300));
    }
}

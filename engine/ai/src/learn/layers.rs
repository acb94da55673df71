//! The shape of the network, shared by its two forms: floats while it learns, and integers while it plays.
//!
//! Inputs feed 128 units, those feed 16, and those give a logit for each team, counted from the mover's. The units are
//! rectified. All weights lie in rows of 128, so that storing, rounding and updating need not know what each is for.

use raceboard_core::MAX_SEATS;

use crate::evaluator::FEW_TEAMS;

pub(super) const WIDE: usize = 128;
pub(super) const NARROW: usize = 16;

/// Rows 0 to 15 are the second layer's. The next holds all that is small, then come the first layer's biases.
pub(super) const SMALL_ROW: usize = NARROW;
pub(super) const BIAS_ROW: usize = SMALL_ROW + 1;
pub(super) const FIRST_INPUT_ROW: usize = BIAS_ROW + 1;

/// Within the small row, the second layer's biases come first, then four teams' weights, then every team's bias.
pub(super) const OUTPUT_BIASES: usize = NARROW * (1 + FEW_TEAMS);

/// Where a team's weights are in the small row. Those of a fifth and a sixth follow the biases, where files that
/// were written for four have room.
pub(super) const fn output_weights(team: usize) -> usize {
    NARROW * (1 + team + team / FEW_TEAMS)
}
const _: () = assert!(output_weights(MAX_SEATS) <= WIDE);

/// Aligned, so that no vector load straddles two cache lines.
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(align(64))]
pub(super) struct Row<T>(pub(super) [T; WIDE]);

/// e^x for x of at most 0, from plain arithmetic, which gives the same bits on every machine.
#[inline(always)]
pub(super) fn exp(x: f64) -> f64 {
    let y = x.max(-30.0) / 64.0;
    (0..6).fold(1.0 + y * (1.0 + y * (0.5 + y / 6.0)), |power, _| {
        power * power
    })
}

/// The chances of the first `teams`, from their logits.
#[inline(always)]
pub(super) fn softmax<const MOST: usize>(logits: [f64; MOST], teams: usize) -> [f64; MOST] {
    let highest =
        logits[..teams].iter().fold(
            logits[0],
            |highest, &logit| if logit > highest { logit } else { highest },
        );
    let weights: [f64; MOST] =
        std::array::from_fn(|team| exp(logits[team] - highest) * f64::from(u8::from(team < teams)));
    let total: f64 = weights.iter().sum();
    weights.map(|weight| weight / total)
}

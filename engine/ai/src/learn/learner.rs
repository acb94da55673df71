//! The network as it learns: floats, gradients of the cross-entropy, and Adam with weight decay.

use multiversion::multiversion;
use raceboard_core::{MAX_SEATS, RandomStream};

use super::inference::ONE;
use super::layers::{
    BIAS_ROW, FIRST_INPUT_ROW, NARROW, OUTPUT_BIASES, Row, SMALL_ROW, WIDE, output_weights, softmax,
};
use super::network::Network;
use crate::evaluator::FEW_TEAMS;

/// Adam's β₁ and β₂: how much of the running means of each gradient, and of its square, is kept.
const BETA_1: f32 = 0.9;
const BETA_2: f32 = 0.998;
/// Weights stay well inside what sixteen bits hold.
const MAX_WEIGHT: f32 = 8.0;

pub(super) struct Learner {
    weights: Vec<Row<f32>>,
    gradients: Vec<Row<f32>>,
    /// Adam's running means.
    means: Vec<Row<f32>>,
    squares: Vec<Row<f32>>,
    /// For Adam's bias correction: how much of `squares` is still the zeros that it began with.
    beta_2_power: f32,
    teams: usize,
}

impl Learner {
    /// Takes up a network's weights, or small random ones if it has learned nothing.
    pub(super) fn new(network: &Network, random: RandomStream) -> Self {
        let is_output_weight = |unit: usize| {
            let mut teams = 0..network.teams.max(FEW_TEAMS);
            teams.any(|team| output_weights(team) / NARROW == unit / NARROW)
        };
        let weight = |row: usize, unit: usize| {
            let reach = match row {
                _ if network.positions > 0 => return f32::from(network.rows[row].0[unit]) / ONE,
                SMALL_ROW if is_output_weight(unit) => 0.3,
                SMALL_ROW | BIAS_ROW => return 0.05,
                ..SMALL_ROW => 0.15,
                _ => 0.06,
            };
            reach * (2.0 * random.branch((row * WIDE + unit) as u64).fraction() as f32 - 1.0)
        };
        let weights = (0..network.rows.len())
            .map(|row| Row(std::array::from_fn(|unit| weight(row, unit))))
            .collect();
        let zeros = || vec![Row([0.0; WIDE]); network.rows.len()];
        Self {
            weights,
            gradients: zeros(),
            means: zeros(),
            squares: zeros(),
            beta_2_power: 1.0,
            teams: network.teams,
        }
    }

    /// Adds one position's gradient. The target is counted from the mover's team.
    pub(super) fn accumulate(&mut self, active: &[u16], target: [f64; MAX_SEATS]) {
        backpropagate(
            &self.weights,
            &mut self.gradients,
            active,
            target,
            self.teams,
        );
    }

    /// Moves the weights against the gradients gathered, and clears those. They also shrink, by `decay` times the rate.
    pub(super) fn step(&mut self, rate: f32, decay: f32) {
        self.beta_2_power *= BETA_2;
        adam(
            &mut self.weights,
            &mut self.gradients,
            &mut self.means,
            &mut self.squares,
            rate * (1.0 - self.beta_2_power).sqrt(),
            1.0 - rate * decay,
        );
    }

    /// Rounds the weights into the network that plays.
    pub(super) fn publish(&self, network: &mut Network) {
        for (rounded, row) in network.rows.iter_mut().zip(&self.weights) {
            rounded.0 = row
                .0
                .map(|weight| (weight * ONE + 0.5f32.copysign(weight)) as i16);
        }
    }
}

/// Sums in sixteen lanes, always in the same order, so that every instruction set gives the same bits.
#[inline(always)]
fn dot(a: &[f32], b: &[f32]) -> f32 {
    let mut lanes = [0.0; 16];
    for (a, b) in a.as_chunks::<16>().0.iter().zip(b.as_chunks::<16>().0) {
        lanes = std::array::from_fn(|lane| lanes[lane] + a[lane] * b[lane]);
    }
    let eight: [f32; 8] = std::array::from_fn(|lane| lanes[lane] + lanes[lane + 8]);
    let four: [f32; 4] = std::array::from_fn(|lane| eight[lane] + eight[lane + 4]);
    (four[0] + four[2]) + (four[1] + four[3])
}

#[inline(always)]
fn add_scaled(sums: &mut [f32], scale: f32, terms: &[f32]) {
    for (sum, term) in sums.iter_mut().zip(terms) {
        *sum += scale * term;
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn backpropagate(
    weights: &[Row<f32>],
    gradients: &mut [Row<f32>],
    active: &[u16],
    target: [f64; MAX_SEATS],
    teams: usize,
) {
    let mut wide = weights[BIAS_ROW].0;
    for &input in active {
        add_scaled(
            &mut wide,
            1.0,
            &weights[FIRST_INPUT_ROW + usize::from(input)].0,
        );
    }
    let wide = wide.map(|sum| if sum > 0.0 { sum } else { 0.0 });
    let small = &weights[SMALL_ROW].0;
    let mut narrow = [0.0; NARROW];
    for (unit, activation) in narrow.iter_mut().enumerate() {
        *activation = (dot(&wide, &weights[unit].0) + small[unit]).max(0.0);
    }
    let logit = |team| {
        f64::from(
            dot(&narrow, &small[output_weights(team)..][..NARROW]) + small[OUTPUT_BIASES + team],
        )
    };
    let chances = softmax::<MAX_SEATS>(std::array::from_fn(logit), teams);

    let mut narrow_errors = [0.0; NARROW];
    let mut wide_errors = [0.0; WIDE];
    for team in 0..teams {
        let error = (chances[team] - target[team]) as f32;
        add_scaled(&mut narrow_errors, error, &small[output_weights(team)..]);
        add_scaled(
            &mut gradients[SMALL_ROW].0[output_weights(team)..],
            error,
            &narrow,
        );
        gradients[SMALL_ROW].0[OUTPUT_BIASES + team] += error;
    }
    for unit in (0..NARROW).filter(|&unit| narrow[unit] > 0.0) {
        add_scaled(&mut wide_errors, narrow_errors[unit], &weights[unit].0);
        add_scaled(&mut gradients[unit].0, narrow_errors[unit], &wide);
        gradients[SMALL_ROW].0[unit] += narrow_errors[unit];
    }
    for (error, activation) in wide_errors.iter_mut().zip(wide) {
        *error = if activation > 0.0 { *error } else { 0.0 };
    }
    add_scaled(&mut gradients[BIAS_ROW].0, 1.0, &wide_errors);
    for &input in active {
        add_scaled(
            &mut gradients[FIRST_INPUT_ROW + usize::from(input)].0,
            1.0,
            &wide_errors,
        );
    }
}

#[multiversion(targets("x86_64+avx512f+avx512bw+avx512vl+avx512dq", "x86_64+avx2"))]
fn adam(
    weights: &mut [Row<f32>],
    gradients: &mut [Row<f32>],
    means: &mut [Row<f32>],
    squares: &mut [Row<f32>],
    rate: f32,
    kept: f32,
) {
    /// Keeps the means of inputs that are seldom on from decaying into the slow subnormal range.
    const TRACE: f32 = 1e-15;
    for (((weights, gradients), means), squares) in
        weights.iter_mut().zip(gradients).zip(means).zip(squares)
    {
        for unit in 0..WIDE {
            let gradient = std::mem::take(&mut gradients.0[unit]) + TRACE;
            means.0[unit] = BETA_1 * means.0[unit] + (1.0 - BETA_1) * gradient;
            squares.0[unit] = BETA_2 * squares.0[unit] + (1.0 - BETA_2) * gradient * gradient;
            weights.0[unit] = (kept * weights.0[unit]
                - rate * means.0[unit] / (squares.0[unit].sqrt() + 1e-4))
                .clamp(-MAX_WEIGHT, MAX_WEIGHT);
        }
    }
}

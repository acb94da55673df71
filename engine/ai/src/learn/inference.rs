//! From inputs to winning chances. The layers work in integers, so every processor gives the same moves.

use super::layers::{
    BIAS_ROW, FIRST_INPUT_ROW, NARROW, OUTPUT_BIASES, Row, SMALL_ROW, output_weights, softmax,
};
use crate::Values;
use crate::evaluator::{FEW_TEAMS, padded};

/// Weights and activations have this many bits after the point.
const FRACTION_BITS: i32 = 11;
pub(super) const ONE: f32 = (1 << FRACTION_BITS) as f32;

/// The chances of the teams, counted from the mover's.
#[inline]
pub(super) fn infer(rows: &[Row<i16>], active: &[u16], teams: usize) -> Values {
    #[cfg(target_arch = "x86_64")]
    if is_x86_feature_detected!("avx2") {
        // SAFETY: the function needs only AVX2, which this processor has.
        #[expect(
            unsafe_code,
            reason = "81 ns a position, against 222 ns for what the compiler makes of `portable`"
        )]
        return unsafe { avx2::infer(rows, active, teams) };
    }
    #[cfg(target_feature = "simd128")]
    return simd128::infer(rows, active, teams);
    #[cfg(not(target_feature = "simd128"))]
    portable(rows, active, teams)
}

#[cfg(not(target_feature = "simd128"))]
fn portable(rows: &[Row<i16>], active: &[u16], teams: usize) -> Values {
    let mut wide = rows[BIAS_ROW].0;
    for &input in active {
        let weights = &rows[FIRST_INPUT_ROW + usize::from(input)].0;
        wide = std::array::from_fn(|unit| wide[unit].saturating_add(weights[unit]));
    }
    let wide = wide.map(|sum| sum.max(0));
    let small = &rows[SMALL_ROW].0;
    let narrow: [i16; NARROW] = std::array::from_fn(|unit| {
        ((dot(&wide, &rows[unit].0) >> FRACTION_BITS) + i32::from(small[unit]))
            .clamp(0, i16::MAX.into()) as i16
    });
    let sum = |team| dot(&narrow, &small[output_weights(team)..][..NARROW]);
    chances(|teams| teams.map(sum), small, teams)
}

#[cfg(not(target_feature = "simd128"))]
#[inline(always)]
fn dot(a: &[i16], b: &[i16]) -> i32 {
    a.iter().zip(b).fold(0, |sum, (&a, &b)| {
        sum.wrapping_add(i32::from(a) * i32::from(b))
    })
}

/// The last layer. `sums` gives the weighted sums of any four teams.
#[inline(always)]
fn chances(sums: impl Fn([usize; 4]) -> [i32; 4], small: &[i16], teams: usize) -> Values {
    let one = f64::from(ONE);
    let logits = |teams: [usize; 4]| {
        let sums = sums(teams);
        let bias = |lane: usize| f64::from(small[OUTPUT_BIASES + teams[lane]]);
        std::array::from_fn(|lane| (f64::from(sums[lane]) / one + bias(lane)) / one)
    };
    let [a, b, c, d] = logits([0, 1, 2, 3]);
    if teams <= FEW_TEAMS {
        return padded(softmax([a, b, c, d], teams));
    }
    let [e, f, ..] = logits([4, 5, 5, 5]);
    softmax([a, b, c, d, e, f], teams)
}

#[cfg(target_feature = "simd128")]
mod simd128 {
    use std::arch::wasm32::*;

    use bytemuck::{must_cast, must_cast_ref};

    use super::*;

    const VECTORS: usize = 16;

    /// Step for step what `portable` does, eight units at a time.
    pub(super) fn infer(rows: &[Row<i16>], active: &[u16], teams: usize) -> Values {
        let (fixed, inputs) = rows.split_at(FIRST_INPUT_ROW);
        let zero = i16x8_splat(0);
        let mut wide = [zero; VECTORS];
        // Half a row at a time, since the sums of a whole one would not fit in the registers.
        for (half, wide) in wide.as_chunks_mut::<8>().0.iter_mut().enumerate() {
            let part = |row| &halves(row)[half];
            let mut sums = part(&fixed[BIAS_ROW]).map(must_cast);
            for &input in active {
                for (sum, &weights) in sums.iter_mut().zip(part(&inputs[usize::from(input)])) {
                    *sum = i16x8_add_sat(*sum, must_cast(weights));
                }
            }
            *wide = sums.map(|sum| i16x8_max(sum, zero));
        }
        let small = &fixed[SMALL_ROW].0;
        let mut fours = [zero; NARROW / 4];
        for (index, rows) in fixed.as_chunks::<4>().0.iter().enumerate().take(NARROW / 4) {
            let mut sums = [zero; 4];
            for (vector, &units) in wide.iter().enumerate() {
                for (sum, row) in sums.iter_mut().zip(rows) {
                    *sum = i32x4_add(*sum, i32x4_dot_i16x8(units, eight(&row.0, vector)));
                }
            }
            let biases: [i32; 4] = std::array::from_fn(|unit| small[4 * index + unit].into());
            fours[index] = i32x4_add(
                i32x4_shr(totals(sums), FRACTION_BITS as u32),
                must_cast(biases),
            );
        }
        let narrow =
            [0, 2].map(|first| i16x8_max(i16x8_narrow_i32x4(fours[first], fours[first + 1]), zero));
        let sum = |team| {
            let product = |half: usize| {
                i32x4_dot_i16x8(narrow[half], eight(small, output_weights(team) / 8 + half))
            };
            i32x4_add(product(0), product(1))
        };
        let sums = |[a, b, c, d]: [usize; 4]| must_cast(totals([sum(a), sum(b), sum(c), sum(d)]));
        chances(sums, small, teams)
    }

    #[inline(always)]
    fn halves(row: &Row<i16>) -> &[[[i16; 8]; 8]; 2] {
        must_cast_ref(&row.0)
    }

    #[inline(always)]
    fn eight(row: &[i16; 8 * VECTORS], vector: usize) -> v128 {
        must_cast(row.as_chunks::<8>().0[vector])
    }

    /// The sum of each vector's four lanes.
    #[inline(always)]
    fn totals([a, b, c, d]: [v128; 4]) -> v128 {
        let pairs = |a, b| {
            i32x4_add(
                i32x4_shuffle::<0, 2, 4, 6>(a, b),
                i32x4_shuffle::<1, 3, 5, 7>(a, b),
            )
        };
        pairs(pairs(a, b), pairs(c, d))
    }
}

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use std::arch::x86_64::*;

    use bytemuck::must_cast;

    use super::*;

    /// Step for step what [`portable`] does, sixteen units at a time.
    #[target_feature(enable = "avx2")]
    pub(super) fn infer(rows: &[Row<i16>], active: &[u16], teams: usize) -> Values {
        let (fixed, inputs) = rows.split_at(FIRST_INPUT_ROW);
        let zero = _mm256_setzero_si256();
        let small = vectors(&fixed[SMALL_ROW]);
        let mut wide = vectors(&fixed[BIAS_ROW]);
        for &input in active {
            for (sum, weights) in wide.iter_mut().zip(vectors(&inputs[usize::from(input)])) {
                *sum = _mm256_adds_epi16(*sum, weights);
            }
        }
        for sum in &mut wide {
            *sum = _mm256_max_epi16(*sum, zero);
        }

        let mut fours = [_mm_setzero_si128(); NARROW / 4];
        for (four, rows) in fours.iter_mut().zip(fixed.as_chunks::<4>().0) {
            let mut sums = [zero; 4];
            for (sum, row) in sums.iter_mut().zip(rows) {
                for (&units, weights) in wide.iter().zip(vectors(row)) {
                    *sum = _mm256_add_epi32(*sum, _mm256_madd_epi16(units, weights));
                }
            }
            *four = _mm_srai_epi32::<FRACTION_BITS>(totals(sums));
        }
        for (four, biases) in fours.iter_mut().zip(must_cast::<_, [i64; 4]>(small[0])) {
            *four = _mm_add_epi32(*four, _mm_cvtepi16_epi32(_mm_cvtsi64_si128(biases)));
        }
        let packed = _mm256_set_m128i(
            _mm_packs_epi32(fours[2], fours[3]),
            _mm_packs_epi32(fours[0], fours[1]),
        );
        let narrow = _mm256_max_epi16(packed, zero);

        let sum = |team| _mm256_madd_epi16(narrow, small[output_weights(team) / NARROW]);
        let sums = |[a, b, c, d]: [usize; 4]| must_cast(totals([sum(a), sum(b), sum(c), sum(d)]));
        chances(sums, &fixed[SMALL_ROW].0, teams)
    }

    #[inline(always)]
    fn vectors(row: &Row<i16>) -> [__m256i; 8] {
        must_cast(row.0)
    }

    /// The sum of each vector's eight lanes.
    #[inline]
    #[target_feature(enable = "avx2")]
    fn totals([a, b, c, d]: [__m256i; 4]) -> __m128i {
        let halves = _mm256_hadd_epi32(_mm256_hadd_epi32(a, b), _mm256_hadd_epi32(c, d));
        _mm_add_epi32(
            _mm256_castsi256_si128(halves),
            _mm256_extracti128_si256::<1>(halves),
        )
    }
}

#[cfg(test)]
mod tests {
    use raceboard_core::{MAX_SEATS, RandomStream};

    use super::*;

    /// Computed by the AVX2 form, so a processor without it is held to the same bits as one with.
    const DIGEST: u64 = 4_165_304_392_862_156_423;

    #[test]
    fn every_processor_gets_the_same_bits_even_when_sums_overflow() {
        let mut digests = [0u64; 2];
        for seed in 0..300 {
            let random = RandomStream::new(seed);
            let reach = [200, 3000, 65_536][seed as usize % 3];
            let weight =
                |random: RandomStream| (random.below(reach) as i32 - reach as i32 / 2) as i16;
            let row = |row| {
                Row(std::array::from_fn(|unit| {
                    weight(random.branch(row).branch(unit as u64))
                }))
            };
            let rows: Vec<_> = (0..FIRST_INPUT_ROW as u64 + 40).map(row).collect();
            let active: Vec<u16> = (0..seed % 30)
                .map(|index| random.branch(99 + index).below(40) as u16)
                .collect();
            for teams in FEW_TEAMS + 1..=MAX_SEATS {
                assert_eq!(
                    infer(&rows, &active, teams),
                    portable(&rows, &active, teams)
                );
            }
            for teams in 2..=FEW_TEAMS {
                for (digest, form) in digests.iter_mut().zip([infer, portable]) {
                    for chance in &form(&rows, &active, teams)[..FEW_TEAMS] {
                        *digest = digest.rotate_left(7) ^ chance.to_bits();
                    }
                }
            }
        }
        assert_eq!(digests, [DIGEST; 2]);
    }
}

//! What the learned evaluator is told besides where the pawns stand: facts that take a player counting,
//! and a network long to work out. Stored weights depend on them and on their order.

use crate::army::{Army, BAR, HOME_BOARD, POINTS, mirrored};
use crate::board::THROWS;

/// How many values each of a side's facts can have, in the order that [`facts`] gives them.
const SIDE_FACTS: [usize; 9] = [19, 24, 8, 19, 19, 21, 7, 26, 8];
const LEADS: usize = 64;
const SIDE_INPUTS: usize = {
    let [a, b, c, d, e, f, g, h, i] = SIDE_FACTS;
    a + b + c + d + e + f + g + h + i
};
pub(crate) const COUNT: usize = 2 * LEADS + 2 * SIDE_INPUTS;

/// For each pattern of made points on the twelve in front of a pawn, the throws of 36 that take it past
/// them. The nearest point is the highest bit.
static ESCAPES: [u8; 1 << 12] = {
    let mut escapes = [0; 1 << 12];
    let mut wall = 0;
    while wall < escapes.len() {
        let mut throw = 0;
        while throw < 36 {
            let (first, second) = (1 + throw / 6, 1 + throw % 6);
            let has_way = wall >> (12 - first) & 1 == 0 || wall >> (12 - second) & 1 == 0;
            escapes[wall] += (has_way && wall >> (12 - first - second) & 1 == 0) as u8;
            throw += 1;
        }
        wall += 1;
    }
    escapes
};

#[inline]
pub(crate) fn visit(mover: &Army, other: &Army, mut visit: impl FnMut(usize)) {
    let pips = [mover, other].map(|army| f32::from(army.pips()));
    // Having the throw is worth four pips, and luck grows with the root of the distance.
    let lead = (pips[1] - pips[0] + 4.0) / (pips[0] + pips[1]).sqrt();
    let is_race = mover.rearmost() + other.rearmost() <= BAR;
    let scale = if is_race { 8.0 } else { 5.0 };
    let bucket = ((lead * scale + LEADS as f32 / 2.0) as usize).min(LEADS - 1);
    visit(usize::from(is_race) * LEADS + bucket);
    if is_race {
        return;
    }
    let mut first = 2 * LEADS;
    for (own, enemy) in [(mover, other), (other, mover)] {
        for (value, values) in facts(own, enemy).into_iter().zip(SIDE_FACTS) {
            visit(first + (value as usize).min(values - 1));
            first += values;
        }
    }
}

#[inline]
fn facts(own: &Army, enemy: &Army) -> [u32; SIDE_FACTS.len()] {
    let wall = mirrored(enemy.made);
    let shots = shots(own, POINTS & !wall, mirrored(enemy.blots()));
    let escapes = |pips: u8| u32::from(ESCAPES[((u64::from(wall) << 12 >> pips) & 0xfff) as usize]);
    let containment = (16..=BAR).map(escapes).min().unwrap_or(0);
    let home_points = (own.made & HOME_BOARD).count_ones();
    let enemies_on_bar = u32::from(enemy.counts[usize::from(BAR)]).min(2);
    // The anchor that is furthest on, among the seven points that the enemy ends on.
    let anchor = ((own.made & POINTS) >> 18).trailing_zeros();
    [
        shots.hitting.div_ceil(2),
        shots.pips_lost.div_ceil(24),
        shots.hitting_twice.div_ceil(2),
        escapes(own.rearmost()) / 2,
        containment / 2,
        3 * home_points + enemies_on_bar,
        longest_prime(own.made & POINTS),
        own.rearmost().into(),
        anchor,
    ]
}

fn longest_prime(mut made: u32) -> u32 {
    let mut length = 0;
    for _ in 0..6 {
        length += u32::from(made != 0);
        made &= made >> 1;
    }
    length
}

/// What a side's next throw could hit, summed over all 36.
#[derive(Default)]
struct Shots {
    hitting: u32,
    hitting_twice: u32,
    /// What the blot that has come furthest would lose.
    pips_lost: u32,
}

#[inline]
fn shots(own: &Army, open: u32, blots: u32) -> Shots {
    let mut shots = Shots::default();
    if blots == 0 {
        return shots;
    }
    let on_bar = own.counts[usize::from(BAR)];
    let pawns = own.held & POINTS;
    let leg = |from: u32, die: u8| from >> die & open;
    let first_movers = if on_bar > 0 { 1 << BAR } else { pawns };
    // Once the bar is clear any pawn may go on, and until then only another from the bar.
    let next_movers = |arrived: u32, legs: u8| match on_bar {
        _ if arrived == 0 => 0,
        0 => arrived,
        waiting if waiting > legs => 1 << BAR,
        _ => arrived | pawns,
    };
    for (high, low) in THROWS {
        let [by_high, by_low] = [high, low].map(|die| leg(first_movers, die));
        let mut reached = by_high | by_low;
        if high == low {
            for legs in 1..4 {
                reached |= leg(next_movers(reached, legs), high);
            }
        } else {
            reached |= leg(next_movers(by_high, 1), low) | leg(next_movers(by_low, 1), high);
        }
        let hit = reached & blots;
        let weight = if high == low { 1 } else { 2 };
        let hits_with_each = by_high & blots != 0 && by_low & blots != 0 && !hit.is_power_of_two();
        shots.hitting += weight * u32::from(hit != 0);
        shots.hitting_twice += weight * u32::from(hits_with_each);
        shots.pips_lost += weight * (hit | 1).ilog2();
    }
    shots
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shots_are_those_of_the_books() {
        let mut army = Army::default();
        army.add(24);
        for (distance, throws) in [
            (1, 11),
            (2, 12),
            (3, 14),
            (4, 15),
            (5, 15),
            (6, 17),
            (7, 6),
            (8, 6),
            (12, 3),
        ] {
            assert_eq!(
                shots(&army, POINTS, 1 << (24 - distance)).hitting,
                throws,
                "{distance} away"
            );
        }
    }

    #[test]
    fn nothing_escapes_a_full_prime_and_everything_an_empty_board() {
        assert_eq!([ESCAPES[0b1111_1100_0000], ESCAPES[0]], [0, 36]);
    }
}

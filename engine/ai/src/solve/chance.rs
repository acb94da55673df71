//! A winning chance, as it is worked with and as it is kept.

/// The mover's winning chance, where `u32::MAX` is certainty. So the other side's is its complement, `!chance`.
pub(super) type Chance = u32;

pub(super) const EVEN: Chance = 1 << 31;

/// A chance as it is kept: its upper three bytes, the lowest first.
pub(super) type Kept = [u8; 3];

pub(super) fn as_fraction(chance: Chance) -> f64 {
    f64::from(chance) / f64::from(Chance::MAX)
}

/// How far a chance is above one half.
#[inline(always)]
pub(super) fn as_lead(chance: Chance) -> f32 {
    (chance ^ EVEN).cast_signed() as f32 / 2f32.powi(32)
}

#[inline(always)]
pub(super) fn seen_by_mover(chance: Chance, is_other_side: bool) -> Chance {
    chance ^ Chance::from(is_other_side).wrapping_neg()
}

#[inline]
pub(super) fn kept(chance: Chance) -> Kept {
    let [_, kept @ ..] = chance.to_le_bytes();
    kept
}

#[inline]
pub(super) fn kept_lead(lead: f32) -> Kept {
    kept(((lead * 2f32.powi(32)) as i32).cast_unsigned() ^ EVEN)
}

/// The middle of the range that was cut off, which also keeps every value short of a won game's.
#[inline]
pub(super) fn restored([low, middle, high]: Kept) -> Chance {
    Chance::from_le_bytes([0x80, low, middle, high])
}

//! Which parts of the rules a file needs. A game pays in speed only for the words that it uses.

use super::{CountTable, Counters};
use crate::file::{Bonus, EntryHit, Finish, Forfeit, GameFile, Hit, Overtake, Waiting};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Features {
    /// Whether a move is any one leg of the draw's own count, unless throws are held.
    pub(crate) is_plain: bool,
    /// Whether a leg depends on where the mover's other pawns stand.
    pub(crate) has_conditions: bool,
    /// Whether a landing depends on how many stay on the square, or on where the pawn comes from.
    pub(crate) has_crowd_rules: bool,
    /// Whether anything but a plain landing can shut a way.
    pub(crate) has_hurdles: bool,
    /// Whether making a move involves crowd rules, a bonus, a pin, a sweep, a penalty or a counter of legs.
    pub(crate) has_extras: bool,
}

impl Features {
    pub(super) fn of(file: &GameFile, counts: &CountTable, counters: &Counters) -> Self {
        let has_conditions = file.enter.waiting != Waiting::Free
            || file.finish == Finish::Rearmost
            || file.home_after.is_some()
            || file.courier.is_some()
            || file.row_limit.is_some()
            || file.overtake != Overtake::Any
            || file.gate.is_some();
        let has_crowd_rules =
            file.has_caps() || file.block.own || file.enter.hits != EntryHit::Usual;
        Self {
            is_plain: counts.is_plain && !file.weighs_legs(),
            has_conditions,
            has_crowd_rules,
            has_hurdles: has_conditions
                || has_crowd_rules
                || file.block.exists()
                || file.enter.first_on_any
                || file.squares.values().any(|kind| kind.trap),
            has_extras: has_crowd_rules
                || file.bonus != Bonus::default()
                || file.hit == Hit::Pin
                || file.squares.values().any(|kind| kind.sweeps)
                || file.penalty.pawn != Forfeit::None
                || counters.follow_legs,
        }
    }
}

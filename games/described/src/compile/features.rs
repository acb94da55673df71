//! Which parts of the rules a file needs. A game pays in speed only for the words that it uses.

use super::{CountTable, Counters};
use crate::file::{
    Bonus, EntryHit, Finish, Forfeit, GameFile, Hit, Overtake, Partners, Ring, Waiting,
};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Features {
    /// Whether a move is any one leg of the draw's own count, unless throws are held.
    pub(crate) is_plain: bool,
    /// Whether a leg depends on where the mover's other pawns stand.
    pub(crate) has_conditions: bool,
    /// Whether a landing depends on how many stay on the square, or on where the pawn comes from.
    pub(crate) has_crowd_rules: bool,
    /// Whether a way can be shut by pawns on squares that it passes, other than by those that bar it.
    pub(crate) weighs_passing: bool,
    /// Whether two legs that have no square in common can be made in either order, with one result.
    pub(crate) legs_commute: bool,
    /// Whether anything but a plain landing can shut a way.
    pub(crate) has_hurdles: bool,
    /// Whether making a move involves crowd rules, a bonus, a pin, a sweep, a penalty, a counter of legs, a
    /// partner's pawn or a card that acts.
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
            || file.ring == Ring::RoundIfStuck
            || file.gate.is_some();
        let has_crews = file.partners != Partners::Never;
        let has_crowd_rules = file.has_caps()
            || file.block.own
            || file.enter.hits != EntryHit::Usual
            || file.partners_go_to.is_some()
            || file.has_bars();
        Self {
            is_plain: counts.is_plain && !file.weighs_legs() && !has_crews,
            weighs_passing: file.block.exists(),
            legs_commute: !has_conditions
                && file.hit == Hit::Start
                && file.protect.row.is_none()
                && file.partners_go_to.is_none()
                && !file.squares.values().any(|kind| kind.trap),
            has_conditions,
            has_crowd_rules,
            has_hurdles: has_conditions
                || has_crowd_rules
                || file.block.exists()
                || file.enter.first_on_any
                || file.squares.values().any(|kind| kind.trap),
            has_extras: has_crowd_rules
                || has_crews
                || file.hits_own_team()
                || !file.cards.is_empty()
                || file.bonus != Bonus::default()
                || file.hit == Hit::Pin
                || file.squares.values().any(|kind| kind.sweeps)
                || file.penalty.pawn != Forfeit::None
                || counters.follow_legs,
        }
    }
}

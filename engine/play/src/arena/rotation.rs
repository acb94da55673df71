//! Who sits where in the games of a block.

use raceboard_core::{MAX_SEATS, Spec};

/// The ways to seat `players`, all of them meeting at once, such that each has every seat equally often.
pub(super) fn rotations(spec: &Spec, players: usize, alternate: bool) -> Vec<[usize; MAX_SEATS]> {
    // Partners are one player.
    let units = spec.teams();
    let unit = |seat: usize| spec.sides.get(seat).map_or(0, |side| side.team.index());
    let holder = |seat, turn: usize| {
        if alternate {
            (unit(seat) + turn) % 2
        } else {
            ((unit(seat) + units - turn) % units).min(players - 1)
        }
    };
    let turns = if players == 1 {
        1
    } else if alternate {
        2
    } else {
        units
    };
    (0..turns)
        .map(|turn| std::array::from_fn(|seat| holder(seat, turn)))
        .collect()
}

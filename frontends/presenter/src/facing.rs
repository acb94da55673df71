//! Which way round the board lies.

use raceboard_core::{Seat, Spec};

/// How much nearer a side must come, as a share of the board, for a turn to be worth it.
const LEAST_GAIN: f64 = 0.1;

/// The quarter turns by which a board is turned at a time. Only a square one for many can lie on its side.
pub(crate) fn step(spec: &Spec) -> u8 {
    let board = &spec.board;
    let (columns, rows) = board.size();
    let is_long = |(_, site): (_, &raceboard_core::Site)| {
        site.kind == raceboard_core::Kind::Square && site.area.rows != site.area.columns
    };
    if columns == rows && !board.sites().any(is_long) {
        1
    } else {
        2
    }
}

/// The quarter turns, clockwise, that bring a seat's own places nearest to the viewer.
pub(crate) fn toward(spec: &Spec, seat: Seat) -> u8 {
    let (columns, rows) = spec.board.size();
    let middle = |start: u8, length: u8, whole: u8| {
        (f64::from(start) + f64::from(length) / 2.0) / f64::from(whole)
    };
    let own = spec
        .board
        .sites()
        .filter(|(_, site)| site.owner == Some(seat));
    let areas = Vec::from_iter(own.map(|(_, site)| site.area));
    let nearness = |quarters: u8| -> f64 {
        let depth = |area: &raceboard_core::Area| {
            let x = middle(area.column, area.columns, columns);
            let y = middle(area.row, area.rows, rows);
            [y, x, 1.0 - y, 1.0 - x][usize::from(quarters)]
        };
        areas.iter().map(depth).sum::<f64>() / areas.len().max(1) as f64
    };
    (0..4)
        .step_by(step(spec).into())
        .filter(|&quarters| nearness(quarters) > nearness(0) + LEAST_GAIN)
        .max_by(|&a, &b| nearness(a).total_cmp(&nearness(b)))
        .unwrap_or(0)
}

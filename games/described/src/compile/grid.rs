//! The cells of a picture.

use raceboard_core::Area;

pub(super) const EMPTY: &str = ".";
/// Another side's copy of a square that is drawn for the first.
pub(super) const COPY: &str = "+";

pub(super) fn cells(area: Area) -> impl Iterator<Item = Area> {
    let rows = area.row..area.row + area.rows;
    rows.flat_map(move |row| {
        (area.column..area.column + area.columns).map(move |column| Area::cell(column, row))
    })
}

/// The least box that holds both.
pub(super) fn around(first: Area, second: Area) -> Area {
    let column = first.column.min(second.column);
    let row = first.row.min(second.row);
    Area {
        column,
        row,
        columns: (first.column + first.columns).max(second.column + second.columns) - column,
        rows: (first.row + first.rows).max(second.row + second.rows) - row,
    }
}

//! The cells of a picture.

use raceboard_core::Area;

use crate::file::Copying;

/// The most rows, and the most cells in a row.
pub const LARGEST: usize = 32;
/// A cell without a square.
pub const EMPTY: &str = ".";
/// Another side's copy of a square that is drawn for the first.
pub const COPY: &str = "+";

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

/// Where the next side's copy of an area lies on a `whole` grid. A quarter turn needs a square one.
pub(crate) fn copied(area: Area, whole: Area, copying: Copying) -> Area {
    let across = whole.columns - area.column - area.columns;
    let down = whole.rows - area.row - area.rows;
    let turned = Area {
        columns: area.rows,
        rows: area.columns,
        ..area
    };
    match copying {
        Copying::Same => area,
        Copying::Clockwise => Area {
            column: down,
            row: area.column,
            ..turned
        },
        Copying::Anticlockwise => Area {
            column: area.row,
            row: across,
            ..turned
        },
        Copying::HalfTurn => Area {
            column: across,
            row: down,
            ..area
        },
        Copying::Mirror => Area { row: down, ..area },
        Copying::MirrorSideways => Area {
            column: across,
            ..area
        },
    }
}

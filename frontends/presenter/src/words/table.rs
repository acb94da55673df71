//! Figures laid out for people.

use std::io::{self, Write};

use comfy_table::{CellAlignment, Table, presets};

/// Rows as lines in columns: the first `left` of them flush left, and the others flush right.
pub fn lines(left: usize, rows: &[Vec<String>]) -> Vec<String> {
    let mut table = Table::new();
    table.load_preset(presets::NOTHING).add_rows(rows);
    for (index, column) in table.column_iter_mut().enumerate() {
        column.set_padding((0, 2));
        if index >= left {
            column.set_cell_alignment(CellAlignment::Right);
        }
    }
    table
        .lines()
        .map(|line| line.trim_end().to_owned())
        .collect()
}

/// Writes the [`lines`] of a table.
pub fn write(out: &mut dyn Write, left: usize, rows: &[Vec<String>]) -> io::Result<()> {
    lines(left, rows)
        .iter()
        .try_for_each(|line| writeln!(out, "{line}"))
}

/// A row of titles.
pub fn heading(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

/// A share from 0 to 1, as in `58.2%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A count in about three figures: `950`, `14.5k`, `7.2M`.
pub fn amount(count: f64) -> String {
    match count {
        1e9.. => format!("{:.2}G", count / 1e9),
        1e6.. => format!("{:.1}M", count / 1e6),
        1e4.. => format!("{:.1}k", count / 1e3),
        _ => format!("{count:.0}"),
    }
}

/// A time in the unit that suits it.
pub fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        1e-3.. => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{:.1} us", seconds * 1e6),
    }
}

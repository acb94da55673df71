//! Figures laid out for people.

use std::io::{self, Write};

use textwrap::core::display_width;

/// Writes rows in columns: the first `left` of them flush left, and the others flush right.
pub(crate) fn write(out: &mut dyn Write, left: usize, rows: &[Vec<String>]) -> io::Result<()> {
    let width = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(|cell| display_width(cell)).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..rows.iter().map(Vec::len).max().unwrap_or(0)).map(width).collect();
    for row in rows {
        let cell = |(column, cell): (usize, &String)| {
            let padding = " ".repeat(widths[column] - display_width(cell));
            if column < left { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
        };
        writeln!(out, "{}", row.iter().enumerate().map(cell).collect::<Vec<_>>().join("  ").trim_end())?;
    }
    Ok(())
}

pub(crate) fn heading(titles: &[&str]) -> Vec<String> {
    titles.iter().map(|&title| title.to_owned()).collect()
}

pub(crate) fn percent(share: f64) -> String {
    format!("{:.1}%", 100.0 * share)
}

/// A count in about three figures: `950`, `14.5k`, `7.2M`.
pub(crate) fn amount(count: f64) -> String {
    match count {
        1e9.. => format!("{:.2}G", count / 1e9),
        1e6.. => format!("{:.1}M", count / 1e6),
        1e4.. => format!("{:.1}k", count / 1e3),
        _ => format!("{count:.0}"),
    }
}

pub(crate) fn duration(seconds: f64) -> String {
    match seconds {
        1.0.. => format!("{seconds:.2} s"),
        1e-3.. => format!("{:.2} ms", seconds * 1e3),
        _ => format!("{:.1} us", seconds * 1e6),
    }
}

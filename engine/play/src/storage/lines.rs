//! Reading lines from a source that cannot be trusted to end them.

use std::io::{self, BufRead, Read};

/// A line of input, or why it is not one.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Input {
    /// The line, without its ending or a byte-order mark.
    Line(String),
    /// The line was longer than the limit. The rest of it is still unread: skip it with [`BufRead::skip_until`].
    TooLong,
    /// The line was not UTF-8.
    Garbled,
    /// There is no more.
    End,
}

/// Reads one line of at most `limit` bytes.
pub fn read_line(source: &mut dyn BufRead, limit: usize) -> io::Result<Input> {
    let mut bytes = Vec::new();
    source
        .take(limit as u64 + 1)
        .read_until(b'\n', &mut bytes)?;
    Ok(match bytes.last() {
        None => Input::End,
        Some(&last) if last != b'\n' && bytes.len() > limit => Input::TooLong,
        Some(_) => str::from_utf8(&bytes).map_or(Input::Garbled, |line| {
            Input::Line(
                line.trim_start_matches('\u{feff}')
                    .trim_end_matches(['\r', '\n'])
                    .to_owned(),
            )
        }),
    })
}

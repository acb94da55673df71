//! A person's progress as text: dates, tables and a chart.

use chrono::{DateTime, Local};
use raceboard_presenter::launcher::{GameRow, Progress, Results};
use raceboard_presenter::words::table;
use ratatui::buffer::Buffer;
use ratatui::layout::Rect;
use ratatui::widgets::Widget;

use crate::Look;

/// The columns left of the chart, for its scale.
const MARGIN: u16 = 6;
const WIDEST_BAR: usize = 4;

/// A time in seconds since 1970, by the local clock.
pub fn date(seconds: u64) -> String {
    let time = DateTime::from_timestamp(seconds.try_into().unwrap_or(i64::MAX), 0);
    time.map_or_else(
        || "an unknown date".to_owned(),
        |time| {
            time.with_timezone(&Local)
                .format("%Y-%m-%d %H:%M")
                .to_string()
        },
    )
}

/// A table of the results against each kind of opponent.
pub fn result_lines(progress: &Progress) -> Vec<String> {
    let row = |Results {
                   against,
                   wins,
                   games,
               }: &Results| {
        let share = 100.0 * *wins as f64 / *games as f64;
        vec![
            against.clone(),
            format!("{wins} of {games}"),
            format!("{share:.0}%"),
        ]
    };
    let mut rows = vec![table::heading(&["against", "won", ""])];
    rows.extend(progress.results.iter().map(row));
    table::lines(1, &rows)
}

/// A table of games.
pub fn game_lines(games: &[GameRow]) -> Vec<String> {
    let row = |game: &GameRow| {
        vec![
            date(game.ended),
            game.rules.chars().take(22).collect(),
            game.against.chars().take(20).collect(),
            String::from(if game.won { "won" } else { "lost" }),
            game.points
                .map_or("-".to_owned(), |points| format!("{points:.2}")),
        ]
    };
    let mut rows = vec![table::heading(&["ended", "rules", "against", "", "points"])];
    rows.extend(games.iter().map(row));
    table::lines(4, &rows)
}

/// The points lost in an average decision, as a bar for each game, or for each run of them.
#[derive(Clone, Copy, Debug)]
pub struct LossChart<'a> {
    /// The figure of each game, oldest first.
    pub points: &'a [f64],
    /// How to draw it.
    pub look: Look,
}

impl Widget for LossChart<'_> {
    fn render(self, area: Rect, buffer: &mut Buffer) {
        const EIGHTHS: [&str; 9] = [" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"];
        let Self { points, look } = self;
        let width = usize::from(area.width.saturating_sub(MARGIN));
        let height = area.height.saturating_sub(1);
        if points.is_empty() || width == 0 || height == 0 {
            return;
        }
        let run = points.len().div_ceil(width);
        let mean = |run: &[f64]| run.iter().sum::<f64>() / run.len() as f64;
        let bars = Vec::from_iter(points.chunks(run).map(mean));
        let top = bars.iter().copied().fold(0.01, f64::max);
        let pitch = (width / bars.len()).min(WIDEST_BAR);
        for (index, bar) in bars.iter().enumerate() {
            let eighths = (bar / top * f64::from(8 * height)).round().max(1.0) as usize;
            let left = area.x + MARGIN + (index * pitch) as u16;
            for level in 0..height {
                let filled = eighths.saturating_sub(8 * usize::from(level)).min(8);
                let ascii = [" ", ".", "#"][filled.div_ceil(4)];
                let cells = look.glyph(EIGHTHS[filled], ascii).repeat(pitch.max(2) - 1);
                buffer.set_string(
                    left,
                    area.y + height - 1 - level,
                    cells,
                    look.accent().not_bold(),
                );
            }
        }
        buffer.set_string(area.x, area.y, format!("{top:5.2}"), look.quiet());
        buffer.set_string(area.x, area.y + height - 1, "    0", look.quiet());
        let each = match run {
            1 => "a bar for each game".to_owned(),
            _ => format!("a bar for each {run} games"),
        };
        let key = format!("points lost a decision, {each}");
        buffer.set_stringn(area.x + MARGIN, area.y + height, key, width, look.quiet());
    }
}

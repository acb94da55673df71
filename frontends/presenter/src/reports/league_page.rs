//! A league as one page that needs no other file: a plot and a table.

use html_escape::encode_text;
use raceboard_play::arena::{Interval, Results};

use super::contest::extent;
use super::league::{KEY, Row, Table, figures};

/// How every such page begins.
pub const START: &str = "<!doctype html>\n<!-- A league, by raceboard -->\n";

const STYLE: &str = include_str!("league_page.css");
/// They differ in shape as well as in colour. With seven colours, every player gets a pair each.
const MARKERS: [char; 5] = ['●', '■', '▲', '◆', '▼'];
const COLOURS: usize = 7;

/// The plot's measures, in its own units.
const WIDTH: f64 = 900.0;
const LABELS: f64 = 190.0;
const MARGIN: f64 = 24.0;
const LANE: f64 = 7.0;
const GAP: f64 = 14.0;

/// The whole page.
pub fn html(results: &Results) -> String {
    let table = Table::of(results);
    let key = |(index, name): (usize, &String)| {
        format!("<li>{} {}</li>", marker(index), encode_text(name))
    };
    let legend: String = table.players.iter().enumerate().map(key).collect();
    format!(
        r#"{START}<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>League</title>
<style>{STYLE}</style>
<main>
<h1>League</h1>
<p>{}. {KEY} {}</p>
<div class="wide" tabindex="0">{}</div>
<ul>{legend}</ul>
<div class="wide" tabindex="0">{}</div>
</main>
</html>
"#,
        extent(results),
        table.caveat().unwrap_or_default(),
        table_html(&table),
        plot(&table),
    )
}

fn marker(player: usize) -> String {
    format!(
        r#"<span class="p{}">{}</span>"#,
        player % COLOURS,
        MARKERS[player % MARKERS.len()]
    )
}

fn table_html(table: &Table) -> String {
    let cell = |rating: Option<Interval>| match rating.map(figures) {
        Some([elo, reach]) => format!("<td>{elo} <small>± {reach}</small></td>"),
        None => "<td>–</td>".to_owned(),
    };
    let row = |row: &Row| {
        let ratings =
            (0..table.players.len()).map(|player| row.ratings.as_ref().map(|all| all[player]));
        let cells: String = ratings.map(cell).collect();
        format!(
            "<tr><th scope=\"row\">{}</th>{cells}</tr>\n",
            encode_text(&row.title)
        )
    };
    let heading = |name: &String| format!("<th>{}</th>", encode_text(name));
    format!(
        "<table>\n<thead><tr><th>rules</th>{}</tr></thead>\n<tbody>\n{}</tbody></table>",
        String::from_iter(table.players.iter().map(heading)),
        String::from_iter(table.rows.iter().map(row)),
    )
}

/// The scale of Elo, with round ticks that take in every interval.
struct Axis {
    step: f64,
    first: i32,
    last: i32,
}

impl Axis {
    fn of(table: &Table) -> Self {
        const MOST_TICKS: f64 = 10.0;
        let all = || {
            table
                .rows
                .iter()
                .flat_map(|row| row.ratings.iter().flatten())
        };
        let low = all().map(|rating| rating.low).fold(-10.0, f64::min);
        let high = all().map(|rating| rating.high).fold(10.0, f64::max);
        let round = [10.0, 20.0, 50.0, 100.0, 200.0, 500.0];
        let step = round
            .into_iter()
            .find(|step| high - low < MOST_TICKS * step)
            .unwrap_or(1000.0);
        Self {
            step,
            first: (low / step).floor() as i32,
            last: (high / step).ceil() as i32,
        }
    }

    fn x(&self, elo: f64) -> f64 {
        let share = (elo / self.step - f64::from(self.first)) / f64::from(self.last - self.first);
        LABELS + share * (WIDTH - LABELS - MARGIN)
    }
}

/// A band for each row, in which each player has a lane with its rating and interval.
fn plot(table: &Table) -> String {
    let axis = Axis::of(table);
    let band = LANE * table.players.len() as f64 + GAP;
    let bottom = MARGIN + band * table.rows.len() as f64;
    let mut parts = Vec::new();
    for tick in axis.first..=axis.last {
        let elo = f64::from(tick) * axis.step;
        let x = axis.x(elo);
        parts.push(format!(
            r#"<path class="tick" d="M{x:.1} {MARGIN}V{bottom}"/>"#
        ));
        for y in [MARGIN / 2.0, bottom + MARGIN / 2.0] {
            parts.push(format!(r#"<text x="{x:.1}" y="{y}">{elo}</text>"#));
        }
    }
    for (index, row) in table.rows.iter().enumerate() {
        let top = MARGIN + band * index as f64;
        let title = encode_text(&row.title);
        parts.push(format!(r#"<path class="tick" d="M0 {top}H{WIDTH}"/>"#));
        parts.push(format!(
            r#"<text class="rules" x="4" y="{}">{title}</text>"#,
            top + band / 2.0
        ));
        for (player, &rating) in row.ratings.iter().flatten().enumerate() {
            let y = top + GAP / 2.0 + LANE * (player as f64 + 0.5);
            let [low, x, high] = [rating.low, rating.value, rating.high].map(|elo| axis.x(elo));
            let (name, [elo, reach]) = (encode_text(&table.players[player]), figures(rating));
            parts.push(format!(
                r#"<g class="p{}"><title>{name}: {elo} ± {reach}</title><path d="M{low:.1} {y}H{high:.1}"/><text x="{x:.1}" y="{y}">{}</text></g>"#,
                player % COLOURS,
                MARKERS[player % MARKERS.len()],
            ));
        }
    }
    format!(
        r#"<svg role="img" aria-label="The ratings of the table, with their intervals" viewBox="0 0 {WIDTH} {}">{}</svg>"#,
        bottom + MARGIN,
        parts.join("\n")
    )
}

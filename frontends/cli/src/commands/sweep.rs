//! `study --vary`: every combination of some options, in one table.

use std::io::{self, Write};
use std::path::Path;

use raceboard_core::text::{printable, quote};
use raceboard_play::Error;
use raceboard_play::arena::{Measure, Study};
use raceboard_presenter::words::table;
use serde_json::{Map, Value};

const MOST_ROWS: usize = 64;
const CSV_START: &str = "rules,games,unfinished,";

/// The measures in the table, each with its heading. JSON and CSV have all.
const COLUMNS: [(&str, &str); 8] = [
    ("Side 1 wins", "side 1 wins"),
    ("Choices' share against luck", "skill"),
    ("Moves in a game", "moves"),
    ("Minutes for people", "minutes"),
    ("Turns with a real choice", "choices"),
    ("Turns that are passes", "passes"),
    ("Hits in a game", "hits"),
    ("Lead changes", "lead changes"),
];

/// A rule set's id, and what was found.
pub(super) type Row<'a> = (&'a str, &'a Study);

/// Splits at the commas that are outside brackets and quotes, so that a value can be a list.
fn values(list: &str) -> Vec<&str> {
    let mut depth = 0i32;
    let mut is_quoted = false;
    let divides = move |letter: char| {
        match letter {
            '"' => is_quoted = !is_quoted,
            '[' | '{' if !is_quoted => depth += 1,
            ']' | '}' if !is_quoted => depth -= 1,
            _ => {}
        }
        letter == ',' && depth == 0 && !is_quoted
    };
    list.split(divides).map(str::trim).collect()
}

/// The `KEY=VALUE` changes of each row, with the last option turning fastest.
pub(super) fn combinations(varied: &[String]) -> Result<Vec<Vec<String>>, Error> {
    let mut rows = vec![Vec::new()];
    let mut keys = Vec::new();
    for option in varied {
        let refuse = |problem: &str| Error::Input(format!("--vary {}: {problem}", quote(option)));
        let (key, list) = option.split_once('=').unwrap_or((option, ""));
        let (key, values) = (key.trim(), values(list));
        if values.contains(&"") {
            return Err(refuse("write KEY=A,B,C, as in pawns=3,5,7"));
        }
        if keys.contains(&key) {
            return Err(refuse(
                "that option is varied twice; list all its values in one",
            ));
        }
        if rows.len() * values.len() > MOST_ROWS {
            return Err(refuse(&format!(
                "a study has at most {MOST_ROWS} combinations"
            )));
        }
        keys.push(key);
        let longer = |row: &Vec<String>| {
            Vec::from_iter(
                values
                    .iter()
                    .map(|value| [row.clone(), vec![format!("{key}={value}")]].concat()),
            )
        };
        rows = rows.iter().flat_map(longer).collect();
    }
    Ok(rows)
}

/// A row's changes as a JSON object.
pub(super) fn set_of(changes: &[String]) -> Map<String, Value> {
    let entry = |(key, text): (&str, &str)| {
        (
            key.to_owned(),
            serde_json::from_str(text).unwrap_or_else(|_| text.into()),
        )
    };
    changes
        .iter()
        .filter_map(|change| change.split_once('='))
        .map(entry)
        .collect()
}

/// For each row, the measures in which it really differs from the first, given how many are compared in all.
pub(super) fn real_differences(rows: &[Row]) -> Vec<Vec<String>> {
    let first = rows
        .first()
        .map_or_else(Vec::new, |(_, study)| study.measures());
    let comparisons = first.len() * rows.len().saturating_sub(1);
    let differs = |ours: &Measure| {
        first
            .iter()
            .any(|theirs| theirs.name == ours.name && ours.differs_among(theirs, comparisons))
    };
    let names = |(_, study): &Row| {
        study
            .measures()
            .into_iter()
            .filter(differs)
            .map(|measure| measure.name)
            .collect()
    };
    rows.iter().map(names).collect()
}

/// `labels` name the rows.
pub(super) fn write_table(out: &mut dyn Write, rows: &[Row], labels: &[String]) -> io::Result<()> {
    let any_exact = rows
        .iter()
        .any(|(_, study)| study.exact_first_wins.is_some());
    let mut headings = vec![String::new(), "games".to_owned()];
    headings.extend(any_exact.then(|| "exact".to_owned()));
    headings.extend(COLUMNS.map(|(_, heading)| format!("{heading} ")));
    let mut lines = vec![headings];
    for (((_, study), label), real) in rows.iter().zip(labels).zip(real_differences(rows)) {
        let measures = study.measures();
        let cell =
            |(name, _): (&str, &str)| match measures.iter().find(|measure| measure.name == name) {
                Some(measure) => {
                    let value = measure.interval.value;
                    let figure = if measure.is_share {
                        table::percent(value)
                    } else {
                        format!("{value:.1}")
                    };
                    figure
                        + if real.contains(&measure.name) {
                            "*"
                        } else {
                            " "
                        }
                }
                None => "- ".to_owned(),
            };
        let mut cells = vec![printable(label), study.games.to_string()];
        cells.extend(any_exact.then(|| {
            study
                .exact_first_wins
                .map_or("-".to_owned(), table::percent)
        }));
        cells.extend(COLUMNS.map(cell));
        lines.push(cells);
    }
    table::write(out, 1, &lines)?;
    writeln!(
        out,
        "\nA * marks a real difference from the first row, allowing for how many are compared."
    )?;
    writeln!(
        out,
        "Skill is the share of choices, against luck, in what moves the winning chances."
    )?;
    writeln!(
        out,
        "--csv and --json give every measure, with its 95% interval."
    )
}

/// Refuses a file that is there, unless it is an earlier study's.
pub(super) fn check_csv(path: &Path) -> Result<(), Error> {
    super::match_files::check_start(path, CSV_START, "the CSV of a study")
}

/// A row for each rule set, with three columns for each measure.
pub(super) fn write_csv(path: &Path, rows: &[Row]) -> csv::Result<()> {
    let mut names: Vec<String> = Vec::new();
    for measure in rows.iter().flat_map(|(_, study)| study.measures()) {
        if !names.contains(&measure.name) {
            names.push(measure.name);
        }
    }
    let mut writer = csv::Writer::from_path(path)?;
    let columns = names.iter().flat_map(|name| {
        let stem = name.to_lowercase().replace('\'', "").replace(' ', "_");
        ["", "_low", "_high"].map(|end| format!("{stem}{end}"))
    });
    writer.write_record(
        format!("{CSV_START}exact_side_1_wins")
            .split(',')
            .map(String::from)
            .chain(columns),
    )?;
    let number = |figure: Option<f64>| {
        figure
            .filter(|figure| figure.is_finite())
            .map_or(String::new(), |figure| figure.to_string())
    };
    for (id, study) in rows {
        let measures = study.measures();
        let figures = names.iter().flat_map(|name| {
            let interval = measures
                .iter()
                .find(|measure| measure.name == *name)
                .map(|measure| measure.interval);
            [
                interval.map(|it| it.value),
                interval.map(|it| it.low),
                interval.map(|it| it.high),
            ]
            .map(number)
        });
        let start = [
            id.to_string(),
            study.games.to_string(),
            study.unfinished.to_string(),
            number(study.exact_first_wins),
        ];
        writer.write_record(start.into_iter().chain(figures))?;
    }
    Ok(writer.flush()?)
}

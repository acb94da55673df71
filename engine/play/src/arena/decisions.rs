//! Files of decisions to measure players on.

use std::path::Path;

use raceboard_core::{Draw, Position, PositionJson, Seat, Turn, json};
use serde::Deserialize;
use serde_json::{Map, Value};

use crate::error::Error;
use crate::rules::Rules;

/// A position and its draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// The position.
    pub position: Position,
    /// The draw.
    pub draw: Draw,
    /// The results that the file gives a value for, each with the mover's exact winning chance.
    pub values: Vec<(Position, f64)>,
}

/// Other fields are ignored, so that a file may hold more.
#[derive(Deserialize)]
struct Line {
    position: PositionJson,
    draw: String,
    #[serde(default)]
    results: Vec<Map<String, Value>>,
}

/// Reads a file of at most 64 MB, with a JSON object on each line that has a `position` and a `draw`, and
/// perhaps `results`: positions that each have a `win`.
pub fn read_decisions(rules: &Rules, path: &Path) -> Result<Vec<Decision>, Error> {
    let spec = rules.spec();
    let bytes = rules.home.store().read(path, 64)?;
    let decision = |line: &[u8]| {
        let line: Line = json::typed(json::parse(line)?)?;
        let position = Position::from_json(spec, &line.position)?;
        let draw = spec
            .chance
            .find(position.discards, &line.draw)
            .map_err(Error::Input)?;
        rules.referee().choices(&position, draw)?;
        let mut values = Vec::new();
        for mut result in line.results {
            let Some(win) = result.remove("win").as_ref().and_then(Value::as_f64) else {
                continue;
            };
            let mut result = Position::from_json(spec, &json::typed(result.into())?)?;
            if let Turn::Won(_) = rules.referee().judge(&result)? {
                result.turn = Seat::default();
            }
            values.push((result, win));
        }
        Ok(Decision {
            position,
            draw,
            values,
        })
    };
    let lines = (1..)
        .zip(bytes.split(|&byte| byte == b'\n'))
        .filter(|(_, line)| !line.trim_ascii().is_empty());
    let read = lines.map(|(number, line)| {
        decision(line)
            .map_err(|error: Error| Error::in_file(path, format!("line {number}: {error}")))
    });
    let decisions = read.collect::<Result<Vec<_>, _>>()?;
    if decisions.is_empty() {
        Err(Error::in_file(path, "it is empty"))
    } else {
        Ok(decisions)
    }
}

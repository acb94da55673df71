//! Files of decisions to measure players on.

use std::path::Path;

use raceboard_core::{Draw, Position, PositionJson, json};
use serde::Deserialize;

use crate::{Error, Rules, files};

/// A position and its draw.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Decision {
    /// The position.
    pub position: Position,
    /// The draw.
    pub draw: Draw,
}

/// Other fields are ignored, so that a file may hold more.
#[derive(Deserialize)]
struct Line {
    position: PositionJson,
    draw: String,
}

/// Reads a file of at most 64 MB, with a JSON object on each line that has a `position` and a `draw`.
pub fn read_decisions(rules: &Rules, path: &Path) -> Result<Vec<Decision>, Error> {
    let (spec, bytes) = (rules.spec(), files::read(path, 64)?);
    let decision = |line: &[u8]| {
        let line: Line = json::typed(json::parse(line)?)?;
        let position = Position::from_json(spec, &line.position)?;
        let draw = spec.chance.find(position.discards, &line.draw).map_err(Error::Input)?;
        rules.referee().choices(&position, draw)?;
        Ok(Decision { position, draw })
    };
    let lines = (1..).zip(bytes.split(|&byte| byte == b'\n')).filter(|(_, line)| !line.trim_ascii().is_empty());
    let read = lines.map(|(number, line)| {
        decision(line).map_err(|error: Error| Error::in_file(path, format!("line {number}: {error}")))
    });
    let decisions = read.collect::<Result<Vec<_>, _>>()?;
    if decisions.is_empty() { Err(Error::in_file(path, "it is empty")) } else { Ok(decisions) }
}

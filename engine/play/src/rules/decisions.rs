//! Files of decisions to measure players on.

use std::path::Path;

use raceboard_core::text::quote;
use raceboard_core::{Draw, Observation, Position, PositionJson, Turn, json};
use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::error::Error;
use crate::rules::RuleSet;

/// A position and its draw.
#[derive(Clone, Debug)]
pub struct Decision {
    /// The position.
    pub position: Position,
    /// The draw.
    pub draw: Draw,
    /// The results that the file gives a value for, each with the mover's exact winning chance.
    pub values: Vec<(Position, f64)>,
}

impl Decision {
    /// As a line that [`read_decisions`] reads.
    pub(crate) fn to_line(&self, rules: &RuleSet) -> String {
        let spec = rules.spec();
        let result = |(result, win): &(Position, f64)| {
            let mut result = json!(result.to_json(spec));
            result["win"] = ((win * 1e7).round() / 1e7).into();
            result
        };
        let line = json!({
            "position": self.position.to_json(spec),
            "draw": spec.chance.outcome(self.draw).name,
            "results": Vec::from_iter(self.values.iter().map(result)),
        });
        format!("{line}\n")
    }
}

/// Other fields are ignored, so that a file may hold more.
#[derive(Deserialize)]
struct Line {
    position: PositionJson,
    draw: Option<String>,
    #[serde(default)]
    results: Vec<Map<String, Value>>,
}

/// Reads a file of at most 64 MB, with a JSON object on each line that has a `position` and a `draw`, and
/// perhaps `results`: positions that each have a `win` from 0 to 1.
pub fn read_decisions(rules: &RuleSet, path: &Path) -> Result<Vec<Decision>, Error> {
    let decisions = read_any(rules, path)?;
    match decisions.is_empty() {
        true => Err(Error::in_file(path, "it is empty")),
        false => Ok(decisions),
    }
}

/// The same for a file that may have none.
pub(crate) fn read_any(rules: &RuleSet, path: &Path) -> Result<Vec<Decision>, Error> {
    let bytes = rules.home.store().read(path, 64)?;
    let text = json::decode(&bytes).map_err(|error| Error::in_file(path, error))?;
    let mut decisions = Vec::new();
    for (number, line) in (1..)
        .zip(text.lines())
        .filter(|(_, line)| !line.trim().is_empty())
    {
        let fault = |error| Error::in_file(path, format!("line {number}: {error}"));
        decisions.push(read_decision(rules, line).map_err(fault)?);
    }
    Ok(decisions)
}

fn read_decision(rules: &RuleSet, line: &str) -> Result<Decision, Error> {
    let spec = rules.spec();
    let line: Line = json::typed(&json::parse(line.as_bytes())?)?;
    let position = Position::from_json(spec, &line.position)?;
    let position = *Observation::of_mover(&position).position();
    let draw = spec
        .chance
        .find_due(position.discards, line.draw.as_deref())
        .map_err(Error::Input)?;
    let choices = rules.referee().choices(&position, draw)?;
    let mut values: Vec<(Position, f64)> = Vec::new();
    if line
        .results
        .iter()
        .all(|result| !result.contains_key("win"))
    {
        return Ok(Decision {
            position,
            draw,
            values,
        });
    }
    for (number, mut result) in (1..).zip(line.results) {
        let fault = |problem: &str| Error::Input(format!("result {number} {problem}"));
        let win = result
            .remove("win")
            .ok_or_else(|| fault("has no `win`, though others have"))?;
        let Some(win) = win.as_f64().filter(|win| (0.0..=1.0).contains(win)) else {
            return Err(fault(&format!(
                "needs a number from 0 to 1 for `win`, not {}",
                quote(&win.to_string())
            )));
        };
        let result = Position::from_json(spec, &json::typed(&result.into())?)?;
        // Once a game is won, only its pawns mean anything.
        let is_won = matches!(rules.referee().turn_of(&result)?, Turn::Won(_));
        let is_it = |legal: &Position| {
            *legal == result
                || (is_won
                    && spec
                        .seats()
                        .all(|seat| legal.pawns(seat) == result.pawns(seat)))
        };
        let legal = choices.iter().map(|choice| choice.result).find(is_it);
        let legal = legal.ok_or_else(|| fault("follows from no legal move"))?;
        if values
            .iter()
            .any(|&(earlier, worth)| earlier == legal && worth != win)
        {
            return Err(fault("is listed before, with another `win`"));
        }
        values.push((legal, win));
    }
    Ok(Decision {
        position,
        draw,
        values,
    })
}

//! Closing the squares that the sides share into a ring.
//!
//! Each side gains one more line, from the square where it turns off to where its route has got to by then.

use raceboard_core::{Kind, RulesError};

use super::routes::{Lines, Stop, Visit};
use crate::file::GameFile;

/// Adds that line to every side's.
pub(super) fn close(file: &GameFile, sides: &mut [Lines]) -> Result<(), RulesError> {
    let routes = Vec::from_iter(sides.iter().map(|lines| lines[0].clone()));
    for (side, lines) in sides.iter_mut().enumerate() {
        let others = (0..routes.len()).filter(|&other| other != side);
        let others = Vec::from_iter(others.map(|other| &routes[other][..]));
        let line = closing_line(file, &routes[side], &others);
        lines.push(line.map_err(|problem| RulesError::new("ring", problem))?);
    }
    Ok(())
}

/// Where a route first comes to the square of a stop.
fn step_of(route: &[Stop], stop: &Stop) -> Option<usize> {
    route.iter().position(|other| other.area == stop.area)
}

fn closing_line(
    file: &GameFile,
    route: &[Stop],
    others: &[&[Stop]],
) -> Result<Vec<Stop>, &'static str> {
    let is_shared = |stop: &Stop| {
        stop.kind == Kind::Square && others.iter().any(|other| step_of(other, stop).is_some())
    };
    let ends = route
        .iter()
        .position(is_shared)
        .zip(route.iter().rposition(is_shared));
    let (first, last) = ends
        .filter(|(first, last)| first + 1 < *last)
        .ok_or("the routes must share three squares or more. A range does not go round: write `10..60 1..9`")?;
    let turn_off = &route[last];
    if last + 1 == route.len() {
        return Err(
            "the sides share the whole route, and need a Home or squares of their own to turn in to. Is `copy` missing?",
        );
    }
    if let Some(earlier) = step_of(route, turn_off).filter(|&earlier| earlier < last) {
        return Ok(vec![turn_off.clone(), route[earlier + 1].clone()]);
    }
    if route[first..last]
        .iter()
        .any(|stop| stop.visit == Visit::Second)
    {
        return Err("a route may pass a square of it twice only at the end of its lap");
    }
    // The squares that this side never comes to on its way are learned from a side that does.
    let gap = |other: &&[Stop]| {
        let between = other.get(step_of(other, turn_off)? + 1..step_of(other, &route[first])?)?;
        let is_new = |stop: &Stop| stop.visit == Visit::First && step_of(route, stop).is_none();
        between.iter().all(is_new).then(|| between.to_vec())
    };
    let mut line = vec![turn_off.clone()];
    line.extend(others.iter().find_map(gap).unwrap_or_default());
    // A pawn that has come round must be told from one that has just entered.
    if file.enter.bars {
        line.push(Stop {
            visit: Visit::Second,
            ..route[first].clone()
        });
    }
    line.push(route[first + usize::from(file.enter.bars)].clone());
    Ok(line)
}

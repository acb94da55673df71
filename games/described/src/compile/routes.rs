//! Each side's route and forks, as cells of the picture.

use raceboard_core::text::quote;
use raceboard_core::{Area, Kind, MAX_SEATS, RulesError};

use super::blame;
use super::grid::{COPY, EMPTY, cells};
use super::names::{self, LEAP};
use super::picture::Picture;
use crate::file::{Copying, GameFile, Gate, Key, PerSide};

const MOST_FORKS: usize = 8;

/// One visit to a square or a pool.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Stop {
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) area: Area,
    pub(super) visit: Visit,
}

/// Which of a square's places a stop is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Visit {
    First,
    Second,
    Pinned,
}

/// A side's route, then its forks, and last any line that closes its ring.
pub(super) type Lines = Vec<Vec<Stop>>;

/// The lines of every side of the board, whether or not anyone sits there.
pub(super) fn trace(file: &GameFile, picture: &Picture) -> Result<Vec<Lines>, RulesError> {
    if file.forks.len() > MOST_FORKS {
        return Err(RulesError::new(
            "forks",
            format!("there can be at most {MOST_FORKS}"),
        ));
    }
    let forks: Result<Vec<_>, _> = file
        .forks
        .iter()
        .map(|fork| read_line(picture, fork))
        .collect();
    let forks = forks.map_err(blame("forks"))?;
    let written = |route: &String| {
        let mut route = read_line(picture, route).map_err(blame("route"))?;
        if let Some(gate) = file.gate.as_ref().filter(|gate| gate.after == Key::Lap) {
            add_lap(&mut route, gate).map_err(blame("gate"))?;
        }
        mark_second_visits(&mut route).map_err(blame("route"))?;
        with_forks(route, &forks).map_err(blame("forks"))
    };
    let sides = match &file.route {
        PerSide::One(route) => {
            copies(picture, written(route)?, file.copy).map_err(blame("copy"))?
        }
        PerSide::Each(routes) if (2..=MAX_SEATS).contains(&routes.len()) => {
            routes.iter().map(written).collect::<Result<_, _>>()?
        }
        PerSide::Each(_) => {
            return Err(RulesError::new(
                "route",
                "a list has one for each of 2 to 6 sides",
            ));
        }
    };
    let ends =
        |lines: &Lines| [lines[0].first(), lines[0].last()].map(|stop| stop.map(|stop| stop.kind));
    if sides.iter().any(|lines| ends(lines) != ends(&sides[0])) {
        return Err(RulesError::new(
            "route",
            "if one route has a Start or a Home, all must",
        ));
    }
    if let Some(unused) = forks
        .iter()
        .find(|fork| !sides.iter().flatten().any(|line| line == *fork))
    {
        let problem = format!(
            "{} is not on the route, so no fork can begin there",
            quote(&unused[0].name)
        );
        return Err(RulesError::new("forks", problem));
    }
    Ok(sides)
}

fn read_line(picture: &Picture, text: &str) -> Result<Vec<Stop>, String> {
    let mut line: Vec<Stop> = Vec::new();
    let mut leaps = false;
    for word in picture.names_in(text)? {
        if word == LEAP {
            leaps = true;
            continue;
        }
        let (kind, name) = names::kind_of(&word);
        let area = picture.find(&word)?;
        match line.last() {
            Some(last) if last.area == area => {
                return Err(format!("{} follows itself", quote(name)));
            }
            Some(last) if last.kind == Kind::Home => {
                return Err(format!("{} must come last", quote(&last.name)));
            }
            Some(_) if kind == Kind::Start => {
                return Err(format!("{} must come first", quote(name)));
            }
            Some(last) if !leaps && last.kind == kind => picture.check_step(last.area, area)?,
            _ => {}
        }
        leaps = false;
        line.push(Stop {
            name: name.to_owned(),
            kind,
            area,
            visit: Visit::First,
        });
    }
    if line.len() < 2 || line.iter().all(|stop| stop.kind != Kind::Square) {
        return Err(
            "name its squares in order, all in one text, as in \"start 1..20 home\"".to_owned(),
        );
    }
    Ok(line)
}

/// Makes a route pass the squares before a gate once more.
fn add_lap(route: &mut Vec<Stop>, gate: &Gate) -> Result<(), String> {
    let step = |name: &str| {
        let name = name.trim().to_lowercase();
        let known = route.iter().map(|stop| stop.name.as_str());
        let is_it = |stop: &Stop| stop.name == name && stop.kind == Kind::Square;
        let found = route.iter().position(is_it);
        found.ok_or_else(|| names::missing(&name, "a square of the route", known))
    };
    let (first, last) = (
        step(gate.round_to.as_deref().unwrap_or_default())?,
        step(&gate.at)?,
    );
    if first >= last {
        return Err("`round_to` must come before `at` on the route".to_owned());
    }
    let lap = route[first..=last].to_vec();
    route.splice(first..first, lap);
    Ok(())
}

fn mark_second_visits(route: &mut [Stop]) -> Result<(), String> {
    for step in 0..route.len() {
        match route[..step]
            .iter()
            .filter(|earlier| earlier.area == route[step].area)
            .count()
        {
            0 => {}
            1 => route[step].visit = Visit::Second,
            _ => {
                return Err(format!(
                    "it passes {} more than twice",
                    quote(&route[step].name)
                ));
            }
        }
    }
    Ok(())
}

/// A route with those forks that begin on it, or on an earlier fork.
fn with_forks(route: Vec<Stop>, forks: &[Vec<Stop>]) -> Result<Lines, String> {
    let mut lines = vec![route];
    for fork in forks {
        let is_known = |stop: &Stop| lines.iter().any(|line| line.contains(stop));
        let last = &fork[fork.len() - 1];
        if !is_known(&fork[0]) {
            continue;
        }
        if !is_known(last) {
            return Err(format!(
                "a fork must lead back to the route, but one ends on {}",
                quote(&last.name)
            ));
        }
        if let Some(step) = (1..fork.len()).find(|&step| fork[..step].contains(&fork[step])) {
            return Err(format!("a fork passes {} twice", quote(&fork[step].name)));
        }
        lines.push(fork.clone());
    }
    Ok(lines)
}

fn copies(picture: &Picture, first: Lines, copying: Copying) -> Result<Vec<Lines>, String> {
    let Area { columns, rows, .. } = picture.whole();
    let count = match copying {
        _ if let Some(rack) = picture.rack => rack.count(),
        Copying::Clockwise | Copying::Anticlockwise if columns != rows => {
            return Err(format!(
                "only a square picture can be turned, and this is {columns} by {rows}"
            ));
        }
        Copying::Same => MAX_SEATS,
        Copying::Clockwise | Copying::Anticlockwise => 4,
        Copying::HalfTurn | Copying::Mirror | Copying::MirrorSideways => 2,
    };
    let mut sides = vec![first];
    while sides.len() < count {
        let mut lines = sides[sides.len() - 1].clone();
        for stop in lines.iter_mut().flatten() {
            stop.area = picture.copied(stop.area, copying);
            if stop.kind != Kind::Square {
                continue;
            }
            if !picture.is_square(stop.area) {
                let (name, cell) = (quote(&stop.name), picture.whereabouts(stop.area));
                let remedy = match picture.at(stop.area) {
                    EMPTY => "Draw a `+` there".to_owned(),
                    pool => format!("Move {} out of the way", quote(pool)),
                };
                return Err(format!(
                    "the copy of {name} falls on {cell}, which is no square. {remedy}"
                ));
            }
            if picture.at(stop.area) != COPY {
                stop.name = picture.at(stop.area).to_owned();
            }
        }
        sides.push(lines);
    }
    Ok(sides)
}

/// Refuses a cell that is drawn and never used, or used as two different places.
pub(super) fn check_coverage(picture: &Picture, sides: &[Lines]) -> Result<(), String> {
    let index = |cell: Area| usize::from(cell.row) << 8 | usize::from(cell.column);
    let mut users: Vec<Option<&Stop>> = vec![None; usize::from(picture.whole().rows) << 8];
    for stop in sides.iter().flatten().flatten() {
        for cell in cells(stop.area) {
            let first = *users[index(cell)].get_or_insert(stop);
            if first.name != stop.name || first.area != stop.area {
                let [first, second] = [first, stop].map(|stop| quote(&stop.name));
                return Err(format!(
                    "{} would be both {first} and {second}",
                    picture.whereabouts(cell)
                ));
            }
        }
    }
    match cells(picture.whole())
        .find(|&cell| picture.is_square(cell) && users[index(cell)].is_none())
    {
        Some(cell) => Err(format!(
            "{}, at {}, is on no route. Add it to `route`, or draw a `.` there",
            quote(picture.at(cell)),
            picture.whereabouts(cell)
        )),
        None => Ok(()),
    }
}

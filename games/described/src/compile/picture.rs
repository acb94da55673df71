//! The picture of a board: which name stands where.

use raceboard_core::text::quote;
use raceboard_core::{Area, Kind};

use super::arms::Rack;
use super::grid::{self, COPY, EMPTY, LARGEST, around, cells};
use super::names::{self, Pools};
use crate::file::{Copying, GameFile, PerSide};

#[derive(Debug)]
pub(super) struct Picture {
    rows: Vec<Vec<String>>,
    /// Each name with its cell; for a pool, with the box round all of its cells.
    pub(super) named: Vec<(String, Area)>,
    /// Where its arms lie, if one was drawn for all.
    pub(super) rack: Option<Rack>,
    pools: Pools,
}

impl Picture {
    pub(super) fn read(file: &GameFile) -> Result<Self, String> {
        let pools = Pools {
            has_bar: file.points,
            has_many: matches!(&file.route, PerSide::Each(routes) if routes.len() > 4),
        };
        let name = |word: &str| pools.spell(word.to_lowercase());
        let split = |line: &String| Vec::from_iter(line.split_whitespace().map(name));
        let rows = Vec::from_iter(file.board.iter().map(split));
        let width = rows.first().map_or(0, Vec::len);
        if !(1..=LARGEST).contains(&rows.len()) || !(1..=LARGEST).contains(&width) {
            return Err(format!(
                "draw 1 to {LARGEST} rows of 1 to {LARGEST} cells, as in [\"start 1 2 3 home\"]"
            ));
        }
        if let Some(odd) = rows.iter().position(|row| row.len() != width) {
            let cells = rows[odd].len();
            return Err(format!(
                "row {} has {cells} cells, but row 1 has {width}. Write `.` for an empty one",
                odd + 1
            ));
        }

        if file.points && rows.len() != 2 {
            return Err(format!(
                "a board of `points` has 2 rows, not {}",
                rows.len()
            ));
        }

        let drawn = Self::of(rows, None, pools)?;
        let Some(arms) = file.arms else {
            return Ok(drawn);
        };
        let hub = file.hub.as_ref().map(|name| drawn.hub(name)).transpose()?;
        let rack = Rack::new(
            arms.get(),
            file.copy == Copying::Clockwise,
            drawn.whole(),
            hub,
        );
        Self::of(rack.unfold(&drawn.rows)?, Some(rack), pools)
    }

    fn of(rows: Vec<Vec<String>>, rack: Option<Rack>, pools: Pools) -> Result<Self, String> {
        let mut picture = Self {
            rows,
            named: Vec::new(),
            rack,
            pools,
        };
        for cell in cells(picture.whole()) {
            let name = picture.at(cell).to_owned();
            if name == EMPTY || name == COPY {
                continue;
            }
            names::check(&name)
                .map_err(|problem| format!("{}: {problem}", picture.whereabouts(cell)))?;
            match picture
                .named
                .iter_mut()
                .find(|(earlier, _)| *earlier == name)
            {
                None => picture.named.push((name, cell)),
                Some((_, area)) if names::kind_of(&name).0 != Kind::Square => {
                    *area = around(*area, cell)
                }
                Some((_, first)) => {
                    let [first, second] = [*first, cell].map(|cell| picture.whereabouts(cell));
                    return Err(format!(
                        "{} is named twice: at {first} and at {second}",
                        quote(&name)
                    ));
                }
            }
        }
        Ok(picture)
    }

    pub(super) fn whole(&self) -> Area {
        Area {
            column: 0,
            row: 0,
            columns: self.rows[0].len() as u8,
            rows: self.rows.len() as u8,
        }
    }

    fn hub(&self, name: &str) -> Result<Area, String> {
        let name = name.trim().to_lowercase();
        let cell = self
            .find(&name)
            .map_err(|problem| format!("the `hub` {problem}"))?;
        match self.is_square(cell) && name.parse::<usize>().is_err() {
            true => Ok(cell),
            false => Err(format!(
                "the `hub` must be a square with letters in its name, not {}",
                quote(&name)
            )),
        }
    }

    /// The names of a route or a fork.
    pub(super) fn names_in(&self, list: &str) -> Result<Vec<String>, String> {
        let names = names::expand(list)?.into_iter();
        Ok(names.map(|name| self.pools.spell(name)).collect())
    }

    /// Where a cell is, as the designer has drawn it.
    pub(super) fn whereabouts(&self, cell: Area) -> String {
        let drawn = self.rack.and_then(|rack| rack.found(cell));
        let Area { row, column, .. } = drawn.map_or(cell, |(_, drawn)| drawn);
        format!("row {}, cell {}", row + 1, column + 1)
    }

    /// What is written on a cell.
    pub(super) fn at(&self, cell: Area) -> &str {
        &self.rows[usize::from(cell.row)][usize::from(cell.column)]
    }

    pub(super) fn is_square(&self, cell: Area) -> bool {
        self.at(cell) != EMPTY && names::kind_of(self.at(cell)).0 == Kind::Square
    }

    pub(super) fn find(&self, name: &str) -> Result<Area, String> {
        let found = self.named.iter().find(|(drawn, _)| drawn == name);
        let known = self.named.iter().map(|(drawn, _)| drawn.as_str());
        found
            .map(|&(_, area)| area)
            .ok_or_else(|| match names::kind_of(name).0 {
                Kind::Square => names::missing(name, "drawn in `board`", known),
                _ => format!(
                    "{} is not drawn in `board`. Write it in a cell of its own",
                    quote(name)
                ),
            })
    }

    /// Where the next side's copy of an area lies.
    pub(super) fn copied(&self, area: Area, copying: Copying) -> Area {
        match self.rack {
            Some(rack) => rack.turned(area),
            None => grid::copied(area, self.whole(), copying),
        }
    }

    /// Refuses a step between two squares that are not in line, or that have another between them.
    pub(super) fn check_step(&self, from: Area, to: Area) -> Result<(), String> {
        let arm = |area| Some(self.rack?.found(area)?.0);
        let is_hub = |area| self.rack.is_some_and(|rack| rack.is_hub(area));
        if arm(from) != arm(to) || is_hub(from) || is_hub(to) {
            return Ok(());
        }
        let across = i16::from(to.column) - i16::from(from.column);
        let down = i16::from(to.row) - i16::from(from.row);
        let [first, second] = [from, to].map(|cell| quote(self.at(cell)));
        let remedy = "Put `~` between them if a pawn leaps there";
        if across != 0 && down != 0 && across.abs() != down.abs() {
            return Err(format!("{first} and {second} are not neighbours. {remedy}"));
        }
        let mut between = (1..across.abs().max(down.abs())).map(|step| {
            let column = i16::from(from.column) + step * across.signum();
            let row = i16::from(from.row) + step * down.signum();
            Area::cell(column as u8, row as u8)
        });
        match between.find(|&cell| self.is_square(cell)) {
            Some(cell) => Err(format!(
                "from {first} to {second} it skips {}. {remedy}",
                quote(self.at(cell))
            )),
            None => Ok(()),
        }
    }
}

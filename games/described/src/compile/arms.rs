//! A board that is drawn as one arm, and turned.
//!
//! A grid cannot be turned by a fifth or a sixth. So on the grid the arms lie side by side, in two rows that face each
//! other, and each place also gets the centre that it really has.

use std::f32::consts::TAU;

use raceboard_core::{Area, Arms, Kind};

use super::grid::{COPY, EMPTY, cells};
use super::names;

/// By so much of a square the arms are moved out at a time, until none touches the next.
const NUDGE: f32 = 0.02;

/// Where the arms lie on the grid.
#[derive(Clone, Copy, Debug)]
pub(super) struct Rack {
    count: u8,
    is_clockwise: bool,
    /// The size of one arm.
    columns: u8,
    rows: u8,
    /// The cell of the picture that all arms share.
    hub: Option<Area>,
}

impl Rack {
    pub(super) fn new(count: u8, is_clockwise: bool, arm: Area, hub: Option<Area>) -> Self {
        Self {
            count,
            is_clockwise,
            columns: arm.columns,
            rows: arm.rows,
            hub,
        }
    }

    pub(super) fn count(self) -> usize {
        self.count.into()
    }

    /// How many arms are in the lower row.
    fn below(self) -> u8 {
        self.count.div_ceil(2)
    }

    /// From one arm to the next, with an empty column between them.
    fn pitch(self) -> u8 {
        self.columns + 1
    }

    /// Where an area of the picture lies in one of the arms.
    fn placed(self, area: Area, arm: u8) -> Area {
        // Slots are numbered clockwise from the right of the lower row. The first arm has the middle one of three.
        let first = self.below() / 3;
        let turns = if self.is_clockwise {
            arm
        } else {
            self.count - arm
        };
        let slot = (first + turns) % self.count;
        match slot.checked_sub(self.below()) {
            None => Area {
                column: (self.below() - 1 - slot) * self.pitch() + area.column,
                row: self.rows + area.row,
                ..area
            },
            Some(from_left) => {
                let indent = (self.count % 2) * (self.pitch() / 2);
                Area {
                    column: indent + from_left * self.pitch() + self.columns
                        - area.column
                        - area.columns,
                    row: self.rows - area.row - area.rows,
                    ..area
                }
            }
        }
    }

    /// The arm that an area of the grid is in, and where it is in the picture.
    pub(super) fn found(self, area: Area) -> Option<(u8, Area)> {
        let picture = Area {
            column: 0,
            row: 0,
            columns: self.columns,
            rows: self.rows,
        };
        let fits = |drawn: &Area| {
            drawn.column + drawn.columns <= self.columns && drawn.row + drawn.rows <= self.rows
        };
        let sized = cells(picture).map(|cell| Area {
            columns: area.columns,
            rows: area.rows,
            ..cell
        });
        let mut all = sized
            .filter(fits)
            .flat_map(|drawn| (0..self.count).map(move |arm| (arm, drawn)));
        all.find(|&(arm, drawn)| self.placed(drawn, arm) == area)
    }

    pub(super) fn is_hub(self, area: Area) -> bool {
        self.hub.is_some_and(|hub| self.placed(hub, 0) == area)
    }

    /// The same area in the next arm.
    pub(super) fn turned(self, area: Area) -> Area {
        let next = |(arm, drawn)| self.placed(drawn, (arm + 1) % self.count);
        self.found(area)
            .filter(|_| !self.is_hub(area))
            .map_or(area, next)
    }

    /// The whole picture. Squares that have a number alone are numbered on round the board, and the others are copies.
    pub(super) fn unfold(self, arm: &[Vec<String>]) -> Result<Vec<Vec<String>>, String> {
        let numbers = Vec::from_iter(
            arm.iter()
                .flatten()
                .filter_map(|name| name.parse::<usize>().ok()),
        );
        let ring = numbers.len() * self.count();
        let is_repeated = |one: &usize| {
            let is_alike = |other: &&usize| one.abs_diff(**other).is_multiple_of(numbers.len());
            numbers.iter().filter(is_alike).count() > 1
        };
        if numbers.is_empty() {
            return Err(
                "number the squares of the arm that all sides share, as in 1 2 3".to_owned(),
            );
        }
        if let Some(odd) = numbers
            .iter()
            .find(|number| !(1..=ring).contains(number) || is_repeated(number))
        {
            return Err(format!(
                "{odd} does not fit. An arm of {} numbered squares makes a ring of 1 to {ring}, so give it that many in a row, such as 1 to {}",
                numbers.len(),
                numbers.len()
            ));
        }

        let width = usize::from(self.below() * self.pitch());
        let mut whole = vec![vec![EMPTY.to_owned(); width]; 2 * arm.len()];
        for (row, names) in (0..).zip(arm) {
            for (column, name) in (0..).zip(names) {
                for turns in 0..self.count {
                    let cell = self.placed(Area::cell(column, row), turns);
                    whole[usize::from(cell.row)][usize::from(cell.column)] = match name
                        .parse::<usize>()
                    {
                        Ok(number) => ((number - 1 + usize::from(turns) * numbers.len()) % ring
                            + 1)
                        .to_string(),
                        _ if turns == 0 || name == EMPTY => name.clone(),
                        _ if self.hub == Some(Area::cell(column, row)) => EMPTY.to_owned(),
                        _ if names::kind_of(name).0 == Kind::Square => COPY.to_owned(),
                        _ => EMPTY.to_owned(),
                    };
                }
            }
        }
        Ok(whole)
    }

    /// The true shape of a board with these places. The arms are as near to each other as they can be.
    pub(super) fn arms(self, places: &[(Kind, Area)]) -> Arms {
        let found = |&(kind, area): &(Kind, Area)| {
            let (arm, drawn) = self.found(area).unwrap_or((0, area));
            (kind, arm, Disc::on(drawn))
        };
        let all = places;
        let places = Vec::from_iter(
            all.iter()
                .filter(|(_, area)| !self.is_hub(*area))
                .map(found),
        );
        let squares = places.iter().filter(|(kind, ..)| *kind == Kind::Square);
        let across = squares.map(|(.., disc)| disc.x);
        let axis = (across.clone().fold(f32::MAX, f32::min) + across.fold(0.0, f32::max)) / 2.0;

        let turn = TAU / f32::from(self.count) * if self.is_clockwise { 1.0 } else { -1.0 };
        let centre = |disc: &Disc, arm: u8, gap: f32| {
            let (sine, cosine) = (turn * f32::from(arm)).sin_cos();
            let (x, y) = (disc.x - axis, disc.y + gap);
            [x * cosine - y * sine, x * sine + y * cosine]
        };
        let is_clear = |&gap: &f32| {
            let discs = || places.iter().map(|(.., disc)| disc);
            let spares_hub = |disc: &Disc| {
                self.hub.is_none() || (disc.x - axis).hypot(disc.y + gap) >= disc.radius + 0.5
            };
            discs().all(spares_hub)
                && discs().all(|one| {
                    discs().all(|other| {
                        let ([x, y], [next_x, next_y]) =
                            (centre(one, 0, gap), centre(other, 1, gap));
                        (x - next_x).hypot(y - next_y) >= one.radius + other.radius
                    })
                })
        };
        let top = places
            .iter()
            .map(|(.., disc)| disc.y - disc.radius)
            .fold(f32::MAX, f32::min);
        let gap = (0..u16::MAX)
            .map(|nudges| NUDGE * f32::from(nudges) - top)
            .find(is_clear);
        let centres = all.iter().map(|place| match found(place) {
            _ if self.is_hub(place.1) => [0.0; 2],
            (_, arm, disc) => centre(&disc, arm, gap.unwrap_or(0.0)),
        });
        Arms {
            count: self.count,
            centres: centres.collect(),
        }
    }
}

/// A place of the picture, which is drawn round.
struct Disc {
    x: f32,
    y: f32,
    radius: f32,
}

impl Disc {
    fn on(area: Area) -> Self {
        Self {
            x: f32::from(area.column) + f32::from(area.columns) / 2.0,
            y: f32::from(area.row) + f32::from(area.rows) / 2.0,
            radius: f32::from(area.columns.min(area.rows)) / 2.0,
        }
    }
}

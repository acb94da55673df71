//! The places of a game, and each seat's way through them.

use raceboard_core::text::quote;
use raceboard_core::{Kind, Place, RulesError, Seat, Site};

use super::picture::Picture;
use super::routes::{self, Lines, Stop};
use super::{blame, names};
use crate::file::{Copying, GameFile, PerSide, Reading};

/// One fewer than a byte can number, since a state marks its unused slots with the last.
const MOST_PLACES: usize = 255;

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) sites: Vec<Site>,
    /// For each place, the other visit to its square, or itself.
    pub(crate) twins: [Place; 256],
    pub(crate) courses: Vec<Course>,
    /// The first side's places, by which a file names a step of every route.
    first_names: Vec<String>,
    /// Every name on the board, those of empty sides too.
    pub(super) all_names: Vec<String>,
    /// The first side's route without its forks, if each side has a route of its own.
    first_route: Option<Vec<String>>,
    reading: Reading,
}

/// One seat's way.
#[derive(Debug)]
pub(crate) struct Course {
    pub(super) side: usize,
    /// The route, and then its forks.
    pub(crate) lines: Vec<Vec<Place>>,
    /// Every place once, with Start first and the goal last.
    pub(crate) places: Vec<Place>,
}

fn name_of(stop: &Stop) -> String {
    format!(
        "{}{}",
        stop.name,
        if stop.is_second_visit { "r" } else { "" }
    )
}

/// Every stop once, with the `goal` last.
fn in_order(lines: &Lines, goal: usize) -> Vec<&Stop> {
    let (way, goal) = lines[0].split_at(lines[0].len().saturating_sub(goal));
    let mut stops = Vec::from_iter(way);
    for stop in lines[1..].iter().flatten() {
        if !stops.contains(&stop) && !goal.contains(stop) {
            stops.push(stop);
        }
    }
    stops.extend(goal);
    stops
}

/// The side that each seat takes, of so many.
fn seating(file: &GameFile, count: usize) -> Result<Vec<usize>, RulesError> {
    let players = usize::from(file.players.get());
    if players > count {
        return Err(RulesError::new(
            "players",
            format!("this board has {count} sides, so at most {count} can play"),
        ));
    }
    if file.sides.is_empty() {
        let are_opposite =
            players == 2 && matches!(file.copy, Copying::Clockwise | Copying::Anticlockwise);
        return Ok(if are_opposite {
            vec![0, 2]
        } else {
            (0..players).collect()
        });
    }
    let sides = Vec::from_iter(
        file.sides
            .iter()
            .take(players)
            .map(|&side| usize::from(side)),
    );
    let is_sound = |seat: usize| sides[seat] < count && !sides[..seat].contains(&sides[seat]);
    if sides.len() < players || !(0..players).all(is_sound) {
        let problem = format!(
            "give each of the {players} players a different side, from 0 to {}",
            count - 1
        );
        return Err(RulesError::new("sides", problem));
    }
    Ok(sides)
}

impl Layout {
    pub(super) fn of(file: &GameFile) -> Result<Self, RulesError> {
        let picture = Picture::read(&file.board).map_err(blame("board"))?;
        let sides = routes::trace(file, &picture)?;
        let seating = seating(file, sides.len())?;
        let goal = file.goal_squares.map_or(1, |squares| squares.get().into());
        let ordered = Vec::from_iter(sides.iter().map(|lines| in_order(lines, goal)));

        let mut stops: Vec<&Stop> = Vec::new();
        for &stop in seating.iter().flat_map(|&side| &ordered[side]) {
            if !stops.contains(&stop) {
                stops.push(stop);
            }
        }
        if stops.len() > MOST_PLACES {
            let problem = format!(
                "it has {} places, and the limit is {MOST_PLACES}",
                stops.len()
            );
            return Err(RulesError::new("board", problem));
        }
        let place =
            |stop: &Stop| Place(stops.iter().position(|&known| known == stop).unwrap_or(0) as u8);

        let mut twins = std::array::from_fn(|index| Place(index as u8));
        for &second in stops.iter().filter(|stop| stop.is_second_visit) {
            let first = place(&Stop {
                is_second_visit: false,
                ..second.clone()
            });
            twins.swap(first.index(), place(second).index());
        }
        let course = |&side: &usize| Course {
            side,
            lines: sides[side]
                .iter()
                .map(|line| line.iter().map(place).collect())
                .collect(),
            places: ordered[side].iter().map(|&stop| place(stop)).collect(),
        };
        let site = |&stop: &&Stop| {
            let mut users =
                (0..seating.len()).filter(|&seat| ordered[seating[seat]].contains(&stop));
            let has_namesakes = ordered
                .iter()
                .flatten()
                .any(|other| other.name == stop.name && other.area != stop.area);
            let sole_user = users.next().filter(|_| users.next().is_none());
            Site {
                kind: stop.kind,
                area: stop.area,
                owner: sole_user
                    .filter(|_| has_namesakes)
                    .map(|seat| Seat(seat as u8)),
                ..Site::square(name_of(stop), 0, 0)
            }
        };
        let layout = Self {
            sites: stops.iter().map(site).collect(),
            twins,
            courses: seating.iter().map(course).collect(),
            first_names: ordered[0].iter().map(|&stop| name_of(stop)).collect(),
            all_names: ordered
                .iter()
                .flatten()
                .map(|&stop| name_of(stop))
                .collect(),
            first_route: matches!(file.route, PerSide::Each(_))
                .then(|| sides[0][0].iter().map(name_of).collect()),
            reading: file.reading.unwrap_or(Reading::Guide),
        };
        layout.check_names().map_err(blame("board"))?;
        Ok(layout)
    }

    fn check_names(&self) -> Result<(), String> {
        for seat in self.seats() {
            for &place in &self.course(seat).places {
                let name = self.name(place);
                if self.find(seat, name) != Ok(place) {
                    return Err(format!(
                        "one route would have two places called {}. Rename a square",
                        quote(name)
                    ));
                }
            }
        }
        Ok(())
    }

    pub(crate) fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.courses.len() as u8).map(Seat)
    }

    #[inline]
    pub(crate) fn course(&self, seat: Seat) -> &Course {
        &self.courses[seat.index()]
    }

    pub(crate) fn name(&self, place: Place) -> &str {
        &self.sites[place.index()].name
    }

    #[inline]
    pub(crate) fn kind(&self, place: Place) -> Kind {
        self.sites[place.index()].kind
    }

    #[inline]
    pub(crate) fn start(&self, seat: Seat) -> Option<Place> {
        Some(self.course(seat).places[0]).filter(|&first| self.kind(first) == Kind::Start)
    }

    /// The last place of a seat's route.
    pub(crate) fn end(&self, seat: Seat) -> Place {
        let places = &self.course(seat).places;
        places[places.len() - 1]
    }

    /// The place of this name on a seat's route.
    pub(super) fn find(&self, seat: Seat, name: &str) -> Result<Place, String> {
        let places = || self.course(seat).places.iter().copied();
        let found = places().find(|&place| self.name(place) == names::kind_of(name).1);
        found.ok_or_else(|| {
            names::missing(name, "on the route", places().map(|place| self.name(place)))
        })
    }

    /// A seat's counterpart of a place that is named for the first side: the one as far along its own route.
    pub(super) fn counterpart(&self, seat: Seat, name: &str) -> Result<Place, String> {
        self.counterpart_by(self.reading, seat, name)
            .ok_or_else(|| {
                let name = name.trim().to_lowercase();
                if self.first_names.contains(&name) {
                    let side = self.course(seat).side + 1;
                    return format!(
                        "route {side} has no square as far along as {}",
                        quote(&name)
                    );
                }
                let known = self.first_names.iter().map(String::as_str);
                names::missing(&name, "on the first side's route", known)
            })
    }

    pub(super) fn counterpart_by(&self, reading: Reading, seat: Seat, name: &str) -> Option<Place> {
        let name = name.trim().to_lowercase();
        let course = self.course(seat);
        let step_in = |route: &[String]| route.iter().position(|first| *first == name);
        let copy = || course.places.get(step_in(&self.first_names)?).copied();
        let Some(first_route) = &self.first_route else {
            return copy();
        };
        let namesake = self.find(seat, &name).ok();
        if reading == Reading::Early {
            return namesake.or_else(copy);
        }
        // Pools and forks are not counted in steps, and a shorter route may have no square so far along.
        let as_far = step_in(first_route).and_then(|step| course.lines[0].get(step).copied());
        let are_squares = |place: &Place| {
            self.kind(*place) == Kind::Square && names::kind_of(&name).0 == Kind::Square
        };
        as_far.filter(are_squares).or(namesake)
    }
}

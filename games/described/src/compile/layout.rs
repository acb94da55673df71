//! The places of a game, and each seat's way through them.

use raceboard_core::text::quote;
use raceboard_core::{Area, Arms, Kind, Place, RulesError, Seat, Site};

use super::picture::Picture;
use super::ring;
use super::routes::{self, Lines, Stop, Visit};
use super::{blame, names};
use crate::file::{Copying, GameFile, Hit, PerSide, Reading, Ring};

/// One fewer than a byte can number, since a state marks its unused slots with the last.
const MOST_PLACES: usize = 255;
/// A point is so many cells long, and one row lies between the two halves of its board.
const POINT: u8 = 5;

#[derive(Debug)]
pub(crate) struct Layout {
    pub(crate) sites: Vec<Site>,
    /// For each place, the other visit to its square, or itself.
    pub(crate) twins: [Place; 256],
    /// For each square, the place of a pawn that is pinned on it, and the other way round. Any other has itself.
    pub(crate) pins: [Place; 256],
    pub(crate) courses: Vec<Course>,
    /// For each side of the board, the name of each of its places, and its number if some seat passes it.
    pub(super) copies: Vec<Vec<(String, Option<Place>)>>,
    pub(super) arms: Option<Arms>,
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
    /// The route, then its forks, and last any line that closes the ring.
    pub(crate) lines: Vec<Vec<Place>>,
    has_ring: bool,
    /// Every place once, with Start first and the goal last.
    pub(crate) places: Vec<Place>,
}

impl Course {
    pub(super) fn forks(&self) -> &[Vec<Place>] {
        &self.lines[1..self.lines.len() - usize::from(self.has_ring)]
    }

    /// The way from the square where it turns off the ring, round to its route again.
    pub(super) fn ring(&self) -> Option<&[Place]> {
        self.lines
            .last()
            .filter(|_| self.has_ring)
            .map(Vec::as_slice)
    }
}

fn name_of(stop: &Stop) -> String {
    let ending = match stop.visit {
        Visit::First => "",
        Visit::Second => "r",
        Visit::Pinned => "p",
    };
    format!("{}{ending}", stop.name)
}

/// Every stop once, with the `goal` last.
fn in_order(lines: &Lines, goal: usize, has_pins: bool) -> Vec<Stop> {
    let (way, goal) = lines[0].split_at(lines[0].len().saturating_sub(goal));
    let mut stops = way.to_vec();
    for stop in lines[1..].iter().flatten() {
        if !stops.contains(stop) && !goal.contains(stop) {
            stops.push(stop.clone());
        }
    }
    let squares = stops
        .iter()
        .filter(|stop| has_pins && stop.kind == Kind::Square);
    let pinned = Vec::from_iter(squares.map(|stop| Stop {
        visit: Visit::Pinned,
        ..stop.clone()
    }));
    [&stops, &pinned, goal].concat()
}

/// The side that each seat takes, of so many.
fn seating(file: &GameFile, count: usize) -> Result<Vec<usize>, RulesError> {
    let players = usize::from(file.players.get());
    // Those who play on for second place list just their own `sides`, and may be fewer.
    let fewest = file.fewest_players.filter(|_| file.sides.len() != players);
    let fewest = fewest.map_or(2, |fewest| fewest.get().into());
    let most = file
        .most_players
        .map_or(count, |most| count.min(most.get().into()));
    if players < fewest || (players > most && most < count) {
        let problem = format!("it must be from {fewest} to {most} here, not {players}");
        return Err(RulesError::new("players", problem));
    }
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
            vec![0, count / 2]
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

/// Where a cell of a picture's two rows lies on a tables board.
fn as_point(area: Area) -> Area {
    Area {
        row: area.row * (POINT + 1),
        rows: area.rows * (POINT + 1) - 1,
        ..area
    }
}

impl Layout {
    pub(super) fn of(file: &GameFile) -> Result<Self, RulesError> {
        let picture = Picture::read(file).map_err(blame("board"))?;
        let mut sides = routes::trace(file, &picture)?;
        if file.ring != Ring::None {
            ring::close(file, &mut sides)?;
        }
        routes::check_coverage(&picture, &sides).map_err(blame("board"))?;
        let seating = seating(file, sides.len())?;
        let goal = file.goal_squares.map_or(1, |squares| squares.get().into());
        let has_pins = file.hit == Hit::Pin;
        let mut passed = sides.iter().flatten().flatten();
        if has_pins && passed.any(|stop| stop.visit == Visit::Second) {
            let problem = "no pawn can be pinned on a route that passes a square twice";
            return Err(RulesError::new("hit", problem));
        }
        let ordered = Vec::from_iter(sides.iter().map(|lines| in_order(lines, goal, has_pins)));

        let mut stops: Vec<&Stop> = Vec::new();
        for stop in seating.iter().flat_map(|&side| &ordered[side]) {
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
        let number =
            |stop: &Stop| Some(Place(stops.iter().position(|&known| known == stop)? as u8));
        let place = |stop: &Stop| number(stop).unwrap_or_default();

        let paired_with_first_visits = |visit| {
            let mut pairs = std::array::from_fn(|index| Place(index as u8));
            for &other in stops.iter().filter(|stop| stop.visit == visit) {
                let first = place(&Stop {
                    visit: Visit::First,
                    ..other.clone()
                });
                pairs.swap(first.index(), place(other).index());
            }
            pairs
        };
        let course = |&side: &usize| Course {
            side,
            has_ring: file.ring != Ring::None,
            lines: sides[side]
                .iter()
                .map(|line| line.iter().map(place).collect())
                .collect(),
            places: ordered[side].iter().map(place).collect(),
        };
        let site = |&stop: &&Stop| {
            let mut users =
                (0..seating.len()).filter(|&seat| ordered[seating[seat]].contains(stop));
            let has_namesakes = ordered
                .iter()
                .flatten()
                .any(|other| other.name == stop.name && other.area != stop.area);
            let sole_user = users.next().filter(|_| users.next().is_none());
            let is_bar = file.points && stop.kind == Kind::Start;
            Site {
                name: if is_bar {
                    "bar".to_owned()
                } else {
                    name_of(stop)
                },
                kind: stop.kind,
                area: if file.points {
                    as_point(stop.area)
                } else {
                    stop.area
                },
                owner: sole_user
                    .filter(|_| has_namesakes)
                    .map(|seat| Seat(seat as u8)),
                ..Site::square("", 0, 0)
            }
        };
        let copies = |stops: &Vec<Stop>| {
            stops
                .iter()
                .map(|stop| (name_of(stop), number(stop)))
                .collect()
        };
        let areas = Vec::from_iter(stops.iter().map(|stop| (stop.kind, stop.area)));
        let layout = Self {
            sites: stops.iter().map(site).collect(),
            twins: paired_with_first_visits(Visit::Second),
            pins: paired_with_first_visits(Visit::Pinned),
            copies: ordered.iter().map(copies).collect(),
            arms: picture.rack.map(|rack| rack.arms(&areas)),
            courses: seating.iter().map(course).collect(),
            first_names: ordered[0].iter().map(name_of).collect(),
            all_names: ordered
                .iter()
                .flatten()
                .map(name_of)
                .chain(file.points.then(|| "bar".to_owned()))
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

    /// Whether a pawn on a place is pinned. Such places are numbered after their squares.
    #[inline]
    pub(crate) fn is_pinned(&self, place: Place) -> bool {
        self.pins[place.index()] < place
    }

    /// Whether a place is on a square that several seats pass.
    pub(crate) fn is_shared(&self, place: Place) -> bool {
        let passes = |course: &&Course| {
            [place, self.twins[place.index()]]
                .iter()
                .any(|visit| course.places.contains(visit))
        };
        self.kind(place) == Kind::Square && self.courses.iter().filter(passes).count() > 1
    }

    /// How far along a seat's route a place is, if it is on no fork.
    pub(crate) fn step(&self, seat: Seat, place: Place) -> Option<usize> {
        self.course(seat).lines[0]
            .iter()
            .position(|&on| on == place)
    }

    /// The first square of a seat's route.
    pub(crate) fn first_square(&self, seat: Seat) -> Place {
        self.course(seat).lines[0][usize::from(self.start(seat).is_some())]
    }

    /// The last place of a seat's route.
    pub(crate) fn end(&self, seat: Seat) -> Place {
        let places = &self.course(seat).places;
        places[places.len() - 1]
    }

    /// The place of this name on a seat's route.
    pub(super) fn find(&self, seat: Seat, name: &str) -> Result<Place, String> {
        let places = || self.course(seat).places.iter().copied();
        let (kind, called) = names::kind_of(name);
        // A bar answers to `start` too.
        let found = places().find(|&place| {
            self.name(place) == called || (kind == Kind::Start && self.kind(place) == kind)
        });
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
        if let Some(start) = self.start(seat).filter(|&start| self.name(start) == name) {
            return Some(start);
        }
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

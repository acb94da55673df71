//! The sides and their routes, in words.

use raceboard_core::text::{count, list};
use raceboard_core::{Kind, Place, Seat, Side};

use super::layout::Course;
use super::{Layout, names};

/// So many squares with numbers in a row are given by the first and the last.
const LEAST_RUN: usize = 3;

pub(super) struct Itinerary<'a> {
    pub(super) layout: &'a Layout,
    pub(super) sides: &'a [Side],
}

/// Whether one name follows another in a count, up or down: `m7` and `m6`, or `12r` and `11r`.
fn are_in_a_row(first: &str, second: &str) -> bool {
    let (first, second) = first
        .strip_suffix('r')
        .zip(second.strip_suffix('r'))
        .unwrap_or((first, second));
    let parts = names::numbered(first).zip(names::numbered(second));
    parts.is_some_and(|(first, second)| first.0 == second.0 && first.1.abs_diff(second.1) == 1)
}

/// Some names, with those that count up or down given by the first and the last.
pub(super) fn in_runs(names: &[&str]) -> String {
    let runs = names.chunk_by(|first, second| are_in_a_row(first, second));
    let spelled = runs.flat_map(|run| match run {
        [first, .., last] if run.len() >= LEAST_RUN => vec![format!("{first} to {last}")],
        _ => run.iter().map(|&name| name.to_owned()).collect(),
    });
    list(spelled, "and")
}

impl Itinerary<'_> {
    fn name(&self, place: Place) -> &str {
        match self.layout.kind(place) {
            Kind::Start if self.layout.name(place) == "bar" => "the bar",
            Kind::Start => "Start",
            _ => self.layout.name(place),
        }
    }

    /// Some places in their order, as in `Start, 1 to 20 and home`.
    fn run_through(&self, places: &[Place]) -> String {
        let names = Vec::from_iter(places.iter().map(|&place| self.name(place)));
        in_runs(&names)
    }

    /// What is said of each seat: once if it is the same for all, and otherwise with the name of each side.
    fn grouped(&self, say: impl Fn(Seat) -> String) -> Vec<(Option<&str>, String)> {
        let said = Vec::from_iter(self.layout.seats().map(say));
        if said.iter().all(|words| *words == said[0]) {
            return vec![(None, said[0].clone())];
        }
        self.sides
            .iter()
            .map(|side| Some(side.name))
            .zip(said)
            .collect()
    }

    /// A place that each seat has its own of, as in `2 for Red and 7 for Blue`. Without any, it is empty.
    pub(super) fn each_sides(&self, places: &[Place]) -> String {
        if places.is_empty() {
            return String::new();
        }
        let each = self.grouped(|seat| self.name(places[seat.index()]).to_owned());
        let phrase = |(side, place)| match side {
            Some(side) => format!("{place} for {side}"),
            None => place,
        };
        list(each.into_iter().map(phrase), "and")
    }

    pub(super) fn players(&self) -> String {
        let order = list(self.sides.iter().map(|side| side.name), "and");
        let team = |first: &Side| {
            let members = self.sides.iter().filter(|side| side.team == first.team);
            list(members.map(|side| side.name), "and")
        };
        let teams = self
            .sides
            .iter()
            .map(|side| side.team.index() + 1)
            .max()
            .unwrap_or(0);
        match &Vec::from_iter(self.sides[..teams].iter().map(team))[..] {
            [first, others @ ..] if teams < self.sides.len() => format!(
                "{order} play in that order: {first} as a team against {}.",
                others.join(", and against ")
            ),
            _ => format!("{order} play in that order."),
        }
    }

    /// Whether all sides pass the very same places.
    pub(super) fn has_one_route(&self) -> bool {
        let courses = &self.layout.courses;
        courses
            .iter()
            .all(|course| course.places == courses[0].places)
    }

    pub(super) fn routes(&self) -> Vec<String> {
        let layout = self.layout;
        let routes = self.grouped(|seat| self.run_through(&layout.course(seat).lines[0]));
        let sentence = |(side, route)| match side {
            Some(side) => format!("{side}'s route is {route}."),
            None => format!("Every side's route is {route}."),
        };
        let mut sentences = Vec::from_iter(routes.into_iter().map(sentence));

        let squares = || {
            let places = layout.course(Seat(0)).places.iter().copied();
            places.filter(|&place| layout.kind(place) == Kind::Square && !layout.is_pinned(place))
        };
        let is_first_visit = |place: &Place| layout.twins[place.index()] >= *place;
        let is_private = |place: &Place| layout.sites[place.index()].owner.is_some();
        let private = Vec::from_iter(squares().filter(is_first_visit).filter(is_private));
        if !private.is_empty() {
            sentences.push(format!(
                "Each side has its own {}.",
                self.run_through(&private)
            ));
        }
        let mut all = (0..layout.sites.len()).map(|index| Place(index as u8));
        if let Some(second) = all.find(|place| !is_first_visit(place)) {
            let [second, first] =
                [second, layout.twins[second.index()]].map(|place| self.name(place));
            sentences.push(format!(
                "An r marks the second time that a route passes a square: {second} is the same square as {first}."
            ));
        }
        sentences
    }

    pub(super) fn forks(&self) -> Vec<String> {
        let forks_of = |seat| {
            let fork = |line: &Vec<Place>| {
                let [first, last] = [0, line.len() - 1].map(|step| self.name(line[step]));
                match &line[1..line.len() - 1] {
                    [] => format!("from {first} straight to {last}"),
                    between => format!("from {first} over {} to {last}", self.run_through(between)),
                }
            };
            Vec::from_iter(self.layout.course(seat).forks().iter().map(fork)).join("; and another ")
        };
        let sentence = |(side, forks)| match side {
            Some(side) => format!("For {side}, a branch leads {forks}."),
            None => format!("A branch leads {forks}."),
        };
        let all = self.grouped(forks_of).into_iter();
        all.filter(|(_, forks)| !forks.is_empty())
            .map(sentence)
            .collect()
    }

    /// Where each side turns off the ring, and the next square round it.
    pub(super) fn ring(&self) -> [String; 2] {
        let rings = || self.layout.courses.iter().filter_map(Course::ring);
        [0, 1].map(|step| self.each_sides(&Vec::from_iter(rings().map(|ring| ring[step]))))
    }

    /// `pawns` has each seat's places.
    pub(super) fn beginning(&self, pawns: &[Vec<Place>]) -> Vec<String> {
        let placed = |seat: Seat| {
            let mut places = pawns[seat.index()].clone();
            places.sort_by_key(|place| {
                self.layout
                    .course(seat)
                    .places
                    .iter()
                    .position(|it| it == place)
            });
            let heap = |heap: &[Place]| match self.layout.kind(heap[0]) {
                Kind::Square => format!("{} on {}", count(heap.len(), "pawn"), self.name(heap[0])),
                _ if self.name(heap[0]) == "the bar" => {
                    format!("{} on the bar", count(heap.len(), "pawn"))
                }
                _ => format!("{} in {}", count(heap.len(), "pawn"), self.name(heap[0])),
            };
            list(places.chunk_by(Place::eq).map(heap), "and")
        };
        let sentence = |(side, places): (Option<&str>, _)| {
            format!("{} begins with {places}.", side.unwrap_or("Each side"))
        };
        self.grouped(placed).into_iter().map(sentence).collect()
    }
}

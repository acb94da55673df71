//! A board as data: places on a grid, and a route through them for each seat.

mod forks;
mod site;

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Counter, MAX_COUNTERS, MAX_SEATS, Place, Seat};
use forks::Forks;
pub use site::{Area, Colour, Kind, Mark, Site};

/// The places of a game and the way that each seat travels.
#[derive(Clone, Debug)]
pub struct Board {
    material: Colour,
    sites: Vec<Site>,
    routes: Vec<Vec<Place>>,
    /// For each seat and place, how far along the route it lies.
    steps: Vec<[Option<u8>; 256]>,
    /// For each place, what it has beyond a plain square's one pawn.
    extras: Box<[Extra; 256]>,
    forks: [Option<Forks>; MAX_SEATS],
    /// How many goal squares each route ends in, if it has no Home.
    goal_squares: Option<usize>,
    counters: Vec<Counter>,
    is_tables: bool,
    names_colours: bool,
    arms: Option<Arms>,
}

/// The true shape of a board whose arms no grid can hold.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct Arms {
    /// How many there are. The first points down.
    pub count: u8,
    /// The middle of each place: so many squares to the right of the board's middle, and so many below it.
    pub centres: Vec<[f32; 2]>,
}

#[derive(Clone, Copy, Debug)]
struct Extra {
    capacity: u8,
    /// The place whose cell this one is a second visit to.
    first_visit: Option<Place>,
    is_pinned: bool,
    jump: Option<Place>,
}

impl Board {
    /// A board of at most 256 `sites`, with squares the colour of `material`. Each seat's route lists, in order, every
    /// place that its pawns can be: its Start first, if it has one, and its Home last.
    ///
    /// The `with_` methods add what only some games have: stacks, forks, goal squares, jumps and counters.
    pub fn new(material: Colour, sites: Vec<Site>, routes: Vec<Vec<Place>>) -> Self {
        let number = |route: &Vec<Place>| {
            let mut steps = [None; 256];
            for (step, place) in route.iter().enumerate() {
                steps[place.index()] = Some(step as u8);
            }
            steps
        };
        Self {
            material,
            steps: routes.iter().map(number).collect(),
            sites,
            routes,
            extras: Box::new(
                [Extra {
                    capacity: 1,
                    first_visit: None,
                    is_pinned: false,
                    jump: None,
                }; 256],
            ),
            forks: Default::default(),
            goal_squares: None,
            counters: Vec::new(),
            is_tables: false,
            names_colours: false,
            arms: None,
        }
    }

    /// Lets each of `squares` hold up to so many `pawns`, of one colour or several. Which colours may mix is
    /// for the game's [`landing`](crate::Game::landing) and [`arrange`](crate::Game::arrange) to say.
    #[must_use]
    pub fn with_capacity(mut self, pawns: u8, squares: impl IntoIterator<Item = Place>) -> Self {
        for square in squares {
            self.extras[square.index()].capacity = pawns;
        }
        self
    }

    /// Says that two places are one square, which a route passes twice. The `second` needs the same area, and
    /// by custom has the name of the `first` with an `r` after it.
    #[must_use]
    pub fn with_second_visit(mut self, first: Place, second: Place) -> Self {
        self.extras[second.index()].first_visit = Some(first);
        self
    }

    /// Gives a `square` a second place, for a pawn that is `pinned` under another there. It needs the same area, and
    /// the [edges](Self::with_edges) that lead on from the square.
    #[must_use]
    pub fn with_pinning(mut self, square: Place, pinned: Place) -> Self {
        self.extras[pinned.index()].is_pinned = true;
        self.with_second_visit(square, pinned)
    }

    /// Whether a pawn on a place is pinned.
    pub fn is_pinned(&self, place: Place) -> bool {
        self.extras[place.index()].is_pinned
    }

    /// Says where the places really lie, for a frontend that is not bound to a grid.
    #[must_use]
    pub fn with_arms(self, arms: Arms) -> Self {
        Self {
            arms: Some(arms),
            ..self
        }
    }

    /// Its [true shape](Self::with_arms), if that is not its grid.
    pub fn arms(&self) -> Option<&Arms> {
        self.arms.as_ref()
    }

    /// Makes a seat's route fork, by giving every step that a pawn can take as a pair of places. The route
    /// then lists the places of all its branches in any order, but still with Start first and Home last.
    #[must_use]
    pub fn with_edges(
        mut self,
        seat: Seat,
        edges: impl IntoIterator<Item = (Place, Place)>,
    ) -> Self {
        if let Some(&end) = self.routes.get(seat.index()).and_then(|route| route.last())
            && let Some(forks) = self.forks.get_mut(seat.index())
        {
            *forks = Some(Forks::new(edges.into_iter().collect(), end));
        }
        self
    }

    /// Ends each route in so many goal `squares`, instead of a Home. A pawn on any of them has finished.
    #[must_use]
    pub fn with_goal_squares(self, squares: usize) -> Self {
        Self {
            goal_squares: Some(squares),
            ..self
        }
    }

    /// Draws a ladder from one place to another further on, or a snake to one further back. The game reports
    /// the journey as a [`Slide`](crate::Motion::Slide) or as [`SentBack`](crate::Motion::SentBack).
    #[must_use]
    pub fn with_jump(mut self, from: Place, to: Place) -> Self {
        self.extras[from.index()].jump = Some(to);
        self
    }

    /// Declares what a position holds besides its pawns and its turn: at most [`MAX_COUNTERS`] small numbers,
    /// which are the [`Memory`](crate::Memory) in this order.
    #[must_use]
    pub fn with_counters(self, counters: Vec<Counter>) -> Self {
        Self { counters, ..self }
    }

    /// Has people read and write the game as tables players do. Each seat calls the squares of its route what the
    /// first seat calls its own, pip counts are shown, and a move looks like `24/18*/13 6/off(2)`. Saves and programs
    /// keep the one name that each site has.
    #[must_use]
    pub fn with_tables_notation(self) -> Self {
        Self {
            is_tables: true,
            ..self
        }
    }

    /// Whether people write it [as tables players do](Self::with_tables_notation).
    pub fn has_tables_notation(&self) -> bool {
        self.is_tables
    }

    /// The same board for a game in which a player may move either of two colours from one place. A leg of another's
    /// pawn is then always written with its colour, as in `yellow:12-15`.
    #[must_use]
    pub fn with_colours_named(self) -> Self {
        Self {
            names_colours: true,
            ..self
        }
    }

    /// Whether a leg from a place is written with its colour, if that is not the mover's.
    pub(crate) fn names_colour_on(&self, place: Place) -> bool {
        self.names_colours || self.site(place).owner.is_some()
    }

    /// What a seat's player calls a place.
    pub fn name_for(&self, viewer: Seat, place: Place) -> &str {
        let step = self.step(viewer, place).filter(|_| self.is_tables);
        let twin = step.and_then(|step| self.route(Seat(0)).get(step));
        self.name(*twin.unwrap_or(&place))
    }

    /// The same in words: `safe 5` for `safe5`, and one name for both visits to a square.
    pub fn title_for(&self, viewer: Seat, place: Place) -> String {
        let name = self.name_for(viewer, self.cell(place));
        let word = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
        // A letter or two with a number is a coordinate, as in chess.
        match word.chars().count() > 2 && word != name {
            true => format!("{word} {}", &name[word.len()..]),
            false => name.to_owned(),
        }
    }

    /// Each name that is written apart in words, with its title: `safe5` and `safe 5`.
    pub fn spelled_apart(&self) -> impl Iterator<Item = (&str, String)> {
        let titled = self
            .sites()
            .map(|(place, site)| (&*site.name, self.title_for(Seat(0), place)));
        titled.filter(|(name, title)| title != name && title.replace(' ', "") == *name)
    }

    /// Whether two places are drawn as one: two visits to a square, or the pools of two seats.
    pub fn coincide(&self, one: Place, other: Place) -> bool {
        self.site(one).area == self.site(other).area
    }

    /// The place of their own route that they mean by a name.
    pub fn find_for(&self, viewer: Seat, name: &str) -> Option<Place> {
        if !self.is_tables {
            return self.find(viewer, name);
        }
        let step = self.step(Seat(0), self.find(Seat(0), name)?)?;
        self.route(viewer).get(step).copied()
    }

    /// How many pawns a place can hold.
    pub fn capacity(&self, place: Place) -> usize {
        match self.site(place).kind {
            Kind::Square => self.extras[self.cell(place).index()].capacity.into(),
            Kind::Start | Kind::Home => usize::MAX,
        }
    }

    /// The place that stands for a square: the first visit to it, if a route passes it twice.
    #[inline]
    pub fn cell(&self, place: Place) -> Place {
        self.extras[place.index()].first_visit.unwrap_or(place)
    }

    /// Where the ladder or the snake that begins on a place ends.
    pub fn jump(&self, place: Place) -> Option<Place> {
        self.extras[place.index()].jump
    }

    /// Whether the jump from a place leads on, as a ladder does, rather than back; `None` if it has none.
    pub fn climbs(&self, from: Place) -> Option<bool> {
        let to = self.jump(from)?;
        let seat = self.site(from).owner.unwrap_or_default();
        Some(self.progress(seat, to) > self.progress(seat, from))
    }

    /// Whether it has any ladder or snake.
    pub fn has_jumps(&self) -> bool {
        self.extras.iter().any(|extra| extra.jump.is_some())
    }

    /// The counters that a position has.
    pub fn counters(&self) -> &[Counter] {
        &self.counters
    }

    /// Whether any route forks.
    pub fn has_forks(&self) -> bool {
        self.forks.iter().any(Option::is_some)
    }

    /// The places that lie one step on from a place: none at the end of a route, and several at a fork.
    pub fn onward(&self, seat: Seat, place: Place) -> Vec<Place> {
        match &self.forks[seat.index()] {
            Some(forks) => forks.onward(place).collect(),
            None => Vec::from_iter(
                self.step(seat, place)
                    .and_then(|step| self.route(seat).get(step + 1).copied()),
            ),
        }
    }

    /// How far a pawn on a place has come. That is its [`step`](Self::step), unless the route forks: then it
    /// is how much nearer the end it is, by the shortest way, than the place that is furthest from there.
    #[inline]
    pub fn progress(&self, seat: Seat, place: Place) -> Option<usize> {
        let step = self.step(seat, place)?;
        Some(
            self.forks[seat.index()]
                .as_ref()
                .map_or(step, |forks| forks.progress(place)),
        )
    }

    /// How many steps lie between a place and the end of a seat's route, by the shortest way.
    pub fn to_go(&self, seat: Seat, place: Place) -> Option<usize> {
        Some(self.progress(seat, self.home(seat))? - self.progress(seat, place)?)
    }

    /// The places on which a seat's pawns have finished: its Home, or its goal squares.
    pub fn goal(&self, seat: Seat) -> &[Place] {
        let route = self.route(seat);
        &route[route.len().saturating_sub(self.goal_squares.unwrap_or(1))..]
    }

    /// Whether the routes end in goal squares, rather than in a Home.
    pub fn has_goal_squares(&self) -> bool {
        self.goal_squares.is_some()
    }

    /// The places from `from` to `to`, both included, for a pawn that counts so many `steps` forward.
    pub fn walk(&self, seat: Seat, from: Place, to: Place, steps: u8) -> Vec<Place> {
        let forked = self.forks[seat.index()]
            .as_ref()
            .and_then(|forks| forks.walk(from, to, steps));
        forked.unwrap_or_else(|| self.path(seat, from, to))
    }

    /// Refuses a board that so many seats could not play on, or that could not be drawn.
    pub(crate) fn check(&self, seats: usize) -> Result<(), String> {
        let count = self.sites.len();
        if count > 256 {
            return Err(format!("a board has at most 256 places, not {count}"));
        }
        if self.routes.len() < seats
            || self.routes[..seats]
                .iter()
                .any(|route| !(2..=256).contains(&route.len()))
        {
            return Err(format!(
                "each of the {seats} seats needs a route of 2 to 256 places"
            ));
        }
        let mut named = self
            .routes
            .iter()
            .flatten()
            .chain(self.sites.iter().filter_map(|site| site.link.as_ref()));
        if let Some(Place(missing)) = named.find(|place| place.index() >= count) {
            return Err(format!(
                "a route or a link leads to place {missing}, but the board has only {count}"
            ));
        }
        if self.arms().is_some_and(|arms| arms.centres.len() != count) {
            return Err("a board of arms needs a centre for each place".to_owned());
        }
        if self.counters.len() > MAX_COUNTERS {
            return Err(format!(
                "a position has at most {MAX_COUNTERS} counters, not {}",
                self.counters.len()
            ));
        }
        let extras = self
            .extras
            .iter()
            .flat_map(|extra| [extra.first_visit, extra.jump])
            .flatten();
        let mut joined = extras.chain(self.forks.iter().flatten().flat_map(Forks::places));
        if let Some(Place(missing)) = joined.find(|place| place.index() >= count) {
            return Err(format!(
                "an edge, a jump or a second visit names place {missing}, but the board has only {count}"
            ));
        }
        for (
            place,
            Site {
                name, area, owner, ..
            },
        ) in self.sites()
        {
            let ends = [
                area.column.checked_add(area.columns),
                area.row.checked_add(area.rows),
            ];
            if area.columns == 0 || area.rows == 0 || ends.contains(&None) {
                return Err(format!(
                    "{name} must cover a cell or more of a grid of 255 by 255"
                ));
            }
            let is_used = (0..seats).any(|seat| self.steps[seat][place.index()].is_some());
            if is_used && owner.is_some_and(|owner| owner.index() >= seats) {
                return Err(format!("{name} belongs to a seat that does not exist"));
            }
        }
        Ok(())
    }

    /// The colour of a square without a tint.
    pub fn material(&self) -> Colour {
        self.material
    }

    /// Every place with its description.
    pub fn sites(&self) -> impl Iterator<Item = (Place, &Site)> {
        self.sites
            .iter()
            .enumerate()
            .map(|(index, site)| (Place(index as u8), site))
    }

    /// The description of a place.
    pub fn site(&self, place: Place) -> &Site {
        &self.sites[place.index()]
    }

    /// The name of a place.
    pub fn name(&self, place: Place) -> &str {
        &self.site(place).name
    }

    /// The places that a seat's pawns can be, from first to last.
    #[inline]
    pub fn route(&self, seat: Seat) -> &[Place] {
        &self.routes[seat.index()]
    }

    /// Where a seat's pawns finish: the last place of its route.
    pub fn home(&self, seat: Seat) -> Place {
        let route = self.route(seat);
        route[route.len() - 1]
    }

    /// How far along a seat's route a place lies, from 0.
    #[inline]
    pub fn step(&self, seat: Seat, place: Place) -> Option<usize> {
        self.steps[seat.index()][place.index()].map(usize::from)
    }

    /// The place of this name or label, in any letter case, on a seat's route.
    pub fn find(&self, seat: Seat, name: &str) -> Option<Place> {
        let is_called = |site: &Site| {
            [Some(&site.name), site.label.as_ref()]
                .iter()
                .flatten()
                .any(|own| own.eq_ignore_ascii_case(name))
        };
        self.route(seat)
            .iter()
            .copied()
            .find(|&place| is_called(self.site(place)))
    }

    /// The width and height of the grid.
    pub fn size(&self) -> (u8, u8) {
        self.sites
            .iter()
            .fold((0, 0), |(columns, rows), Site { area, .. }| {
                (
                    columns.max(area.column + area.columns),
                    rows.max(area.row + area.rows),
                )
            })
    }

    /// The places from `from` to `to`, both included, going forward. A seat's route does not close into a ring, so
    /// another's is borrowed to cross the gap. Where no route leads there, the path is a single leap.
    pub fn path(&self, seat: Seat, from: Place, to: Place) -> Vec<Place> {
        if let Some(forks) = &self.forks[seat.index()] {
            // A pawn can back away from a place that no step leads to, if one leads to the other visit to its square.
            let twins = self
                .route(seat)
                .iter()
                .filter(|&&place| self.cell(place) == to);
            let mut walks = [&to]
                .into_iter()
                .chain(twins)
                .map(|&end| forks.walk(from, end, u8::MAX));
            return walks
                .find_map(|walk| walk)
                .unwrap_or_else(|| vec![from, to]);
        }
        let along = |seat: Seat| {
            let first = self.step(seat, from)?;
            let last = self.step(seat, to)?;
            (first <= last).then(|| self.route(seat)[first..=last].to_vec())
        };
        along(seat)
            .or_else(|| (0..self.routes.len() as u8).map(Seat).find_map(along))
            .unwrap_or_else(|| vec![from, to])
    }
}

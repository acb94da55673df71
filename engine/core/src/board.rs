//! A board as data: places on a grid, and a route through them for each seat.

use crate::{Place, Seat};

/// The places of a game and the way that each seat travels.
#[derive(Clone, Debug)]
pub struct Board {
    material: Colour,
    sites: Vec<Site>,
    routes: Vec<Vec<Place>>,
    /// For each seat and place, how far along the route it lies.
    steps: Vec<[Option<u8>; 256]>,
}

/// What a place is called and how it looks.
#[derive(Clone, Debug)]
pub struct Site {
    /// Its name in moves and positions, in lower case and unique along each route.
    pub name: String,
    /// What is written on it, if that should be shorter than the name.
    pub label: Option<String>,
    /// Where it is drawn.
    pub area: Area,
    /// Whether it is a square, a Start or a Home.
    pub kind: Kind,
    /// The only seat that can use it, where several seats have a place of this name.
    pub owner: Option<Seat>,
    /// Its colour, if not the board's.
    pub tint: Option<Colour>,
    /// The sign on it.
    pub mark: Option<Mark>,
    /// What is special about it, in a sentence or two, for a player who meets it for the first time.
    pub about: Option<String>,
    /// The far end of the slide that begins here.
    pub link: Option<Place>,
}

/// The three kinds of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Holds one pawn.
    Square,
    /// Holds any number of pawns that have yet to enter.
    Start,
    /// Holds any number of pawns that have finished.
    Home,
}

/// A rectangle of grid cells, counted from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Area {
    /// The leftmost column.
    pub column: u8,
    /// The top row.
    pub row: u8,
    /// The width.
    pub columns: u8,
    /// The height.
    pub rows: u8,
}

/// The sign on a special square.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mark {
    /// One column wide, and never an emoji.
    pub glyph: char,
    /// The glyph for terminals without Unicode.
    pub ascii: char,
    /// Its name in the legend.
    pub title: &'static str,
    /// At most five letters, written on the square when there is room.
    pub label: &'static str,
}

/// The colours that a game can ask for. Each look of the frontends has its own shade of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Red,
    Blue,
    Yellow,
    Green,
    Gold,
    Lapis,
    Turquoise,
    Clay,
    Sand,
    Ivory,
}

impl Area {
    /// A single cell.
    pub const fn cell(column: u8, row: u8) -> Self {
        Self {
            column,
            row,
            columns: 1,
            rows: 1,
        }
    }
}

impl Site {
    /// An ordinary square that every seat may use.
    pub fn square(name: impl Into<String>, column: u8, row: u8) -> Self {
        let name = name.into();
        let area = Area::cell(column, row);
        Self {
            name,
            label: None,
            area,
            kind: Kind::Square,
            owner: None,
            tint: None,
            mark: None,
            about: None,
            link: None,
        }
    }

    /// A seat's Start or Home.
    pub fn pool(name: impl Into<String>, kind: Kind, owner: Seat, area: Area) -> Self {
        Self {
            kind,
            area,
            owner: Some(owner),
            ..Self::square(name, 0, 0)
        }
    }
}

impl Board {
    /// A board of at most 256 `sites`, with squares the colour of `material`. Each seat's route lists, in order, every
    /// place that its pawns can be: its Start first, if it has one, and its Home last.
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
        }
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
    pub fn route(&self, seat: Seat) -> &[Place] {
        &self.routes[seat.index()]
    }

    /// Where a seat's pawns finish.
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

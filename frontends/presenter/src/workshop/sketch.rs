//! A board as cells and lines, read from a file's words and written back to them.
//!
//! A square is known by its cell. Its name, the other sides' `+` and the leaps are worked out when it is written.

use std::collections::{BTreeMap, BTreeSet};

use raceboard_core::Kind;
use raceboard_described::drawing::{COPY, Cell, EMPTY, LARGEST, LEAP, Symmetry, kind_of};
use serde_json::Value;

use super::{Words, lists};

/// More forks than a game may have are not read.
const MOST_FORKS: usize = 8;

/// The empty cells round the picture, before it and after it, across and down. There is always room to draw outward.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Frame([[u8; 2]; 2]);

impl Default for Frame {
    fn default() -> Self {
        Self([[1; 2]; 2])
    }
}

/// Every cell is one of the canvas: the picture in its frame.
#[derive(Clone, Debug)]
pub(super) struct Sketch {
    pub(super) size: Cell,
    /// Where the picture begins.
    pub(super) origin: Cell,
    pub(super) symmetry: Symmetry,
    /// What is written on each cell that is not empty.
    pub(super) names: BTreeMap<Cell, String>,
    /// The first side's, with any Start and Home.
    pub(super) route: Vec<Cell>,
    pub(super) forks: Vec<Vec<Cell>>,
    /// Whether those have all that the file says. If not, writing them back would lose something.
    pub(super) is_whole: bool,
}

/// Why the squares of a board cannot be changed by drawing, if they cannot.
pub(super) fn why_fixed(words: &Words) -> Option<&'static str> {
    let has = |word| {
        words
            .get(word)
            .is_some_and(|value| !value.is_null() && *value != false)
    };
    if has("arms") {
        Some(
            "This is one arm of a star. Stamp it here, and change its shape under Rules, in The board as text.",
        )
    } else if has("points") || words.get("route").is_some_and(Value::is_array) {
        Some("Stamp this board here, and change its shape under Rules, in The board as text.")
    } else {
        None
    }
}

pub(super) fn are_neighbours(one: Cell, other: Cell) -> bool {
    one.0.abs_diff(other.0).max(one.1.abs_diff(other.1)) == 1
}

/// The first cell that has each name.
pub(super) fn by_name(names: &BTreeMap<Cell, String>) -> BTreeMap<&str, Cell> {
    names
        .iter()
        .rev()
        .map(|(&cell, name)| (name.as_str(), cell))
        .collect()
}

/// The first and the last corner of the box round some cells.
pub(super) fn corners(cells: impl IntoIterator<Item = Cell>) -> Option<(Cell, Cell)> {
    let grow = |(first, last): (Cell, Cell), (cell, _): (Cell, Cell)| {
        (
            (first.0.min(cell.0), first.1.min(cell.1)),
            (last.0.max(cell.0), last.1.max(cell.1)),
        )
    };
    cells.into_iter().map(|cell| (cell, cell)).reduce(grow)
}

/// The box of each Start and Home, by its name.
pub(super) fn pools(names: &BTreeMap<Cell, String>) -> BTreeMap<String, (Cell, Cell)> {
    let pools = BTreeSet::from_iter(
        names
            .values()
            .filter(|name| kind_of(name).0 != Kind::Square),
    );
    let cells = |pool| {
        names
            .iter()
            .filter(move |&(_, name)| name == pool)
            .map(|(&cell, _)| cell)
    };
    pools
        .into_iter()
        .filter_map(|pool| Some((pool.clone(), corners(cells(pool))?)))
        .collect()
}

/// A file names only two corners of a large Start or Home.
fn fill_pools(names: &mut BTreeMap<Cell, String>) {
    for (pool, (first, last)) in pools(names) {
        for cell in
            (first.0..=last.0).flat_map(|column| (first.1..=last.1).map(move |row| (column, row)))
        {
            names.entry(cell).or_insert_with(|| pool.clone());
        }
    }
}

impl Frame {
    /// The same, wide enough, and even wherever the picture is mirrored or turned.
    fn fitted(self, symmetry: Symmetry, picture: [u8; 2]) -> Self {
        let mut margins = self
            .0
            .map(|pair| pair.map(|margin| margin.clamp(1, LARGEST as u8)));
        for (pair, is_even) in margins.iter_mut().zip(symmetry.moves()) {
            if is_even {
                *pair = [pair[0].max(pair[1]); 2];
            }
        }
        if symmetry.turns() {
            let side = picture[0].max(picture[1]) + 2 * margins[0][0].min(margins[1][0]);
            margins = picture.map(|length| [(side - length) / 2, (side - length).div_ceil(2)]);
        }
        Self(margins)
    }
}

impl Sketch {
    /// Makes the best of any words: what cannot be read is left out.
    pub(super) fn read(words: &Words, frame: Frame) -> Self {
        let texts = |word| {
            words
                .get(word)
                .and_then(Value::as_array)
                .into_iter()
                .flatten()
        };
        let row = |text: &Value| {
            let names = text.as_str().unwrap_or_default().split_whitespace();
            Vec::from_iter(names.take(LARGEST + 2).map(str::to_lowercase))
        };
        let rows = Vec::from_iter(texts("board").take(LARGEST + 2).map(row));
        let picture =
            [rows.iter().map(Vec::len).max().unwrap_or(0), rows.len()].map(|length| length as u8);
        let symmetry = Symmetry::of(
            words
                .get("copy")
                .filter(|_| words.get("arms").is_none_or(Value::is_null)),
        );
        let Frame([[left, right], [top, bottom]]) = frame.fitted(symmetry, picture);

        let mut names = BTreeMap::new();
        for (row, written) in (top..).zip(rows) {
            let cells = (left..).zip(written).filter(|(_, name)| name != EMPTY);
            names.extend(cells.map(|(column, name)| ((column, row), name)));
        }
        fill_pools(&mut names);
        let cells = by_name(&names);
        let mut is_whole = texts("forks").count() <= MOST_FORKS;
        let mut line = |list: &Value| {
            let mut written = lists::read(list);
            written.retain(|name| name != LEAP);
            let line = Vec::from_iter(
                written
                    .iter()
                    .filter_map(|name| cells.get(name.as_str()).copied()),
            );
            is_whole &= !line.is_empty() && line.len() == written.len();
            line
        };
        let route = words.get("route").unwrap_or(&Value::Null);
        let route = line(route.get(0).unwrap_or(route));
        let forks = texts("forks").take(MOST_FORKS).map(line).collect();
        Self {
            size: (left + picture[0] + right, top + picture[1] + bottom),
            origin: (left, top),
            symmetry,
            names,
            route,
            forks,
            is_whole,
        }
    }

    /// What kind of place the first side has on a cell, if it has any.
    pub(super) fn kind(&self, cell: Cell) -> Option<Kind> {
        self.names.get(&cell).map(|name| kind_of(name).0)
    }

    pub(super) fn is_pool(&self, cell: Cell) -> bool {
        matches!(self.kind(cell), Some(Kind::Start | Kind::Home))
    }

    /// Where the other sides have a cell of the first.
    pub(super) fn copies(&self, cell: Cell) -> Vec<Cell> {
        self.symmetry.copies(cell, self.size)
    }

    /// The name of the square on a cell, unless it is a `+`.
    pub(super) fn square(&self, cell: Cell) -> Option<&String> {
        self.names
            .get(&cell)
            .filter(|name| *name != COPY && !self.is_pool(cell))
    }

    /// The first side's squares, in the order that they are numbered.
    fn own_squares(&self) -> Vec<Cell> {
        let mut seen = BTreeSet::new();
        let all = self
            .route
            .iter()
            .chain(self.forks.iter().flatten())
            .copied();
        all.filter(|&cell| !self.is_pool(cell) && seen.insert(cell))
            .collect()
    }

    /// For each square of any side: the first side's that it is, or else that it is a copy of.
    pub(super) fn originals(&self) -> BTreeMap<Cell, Cell> {
        let own = self.own_squares();
        let copies = own.iter().flat_map(|&square| {
            self.copies(square)
                .into_iter()
                .map(move |copy| (copy, square))
        });
        copies
            .chain(own.iter().map(|&square| (square, square)))
            .collect()
    }

    /// What each cell is to be called. Numbers are given out anew along the route, and other names stay.
    fn new_names(&self) -> BTreeMap<Cell, String> {
        let own = self.own_squares();
        let mut visitors: BTreeMap<Cell, usize> = BTreeMap::new();
        for copy in own.iter().flat_map(|&cell| self.copies(cell)) {
            *visitors.entry(copy).or_default() += 1;
        }
        visitors.retain(|cell, _| !own.contains(cell) && !self.is_pool(*cell));
        // A square where other sides meet needs a name, although the first never comes there. One that has a name keeps one.
        let (shared, copies): (Vec<_>, Vec<_>) = visitors
            .into_iter()
            .partition(|&(cell, sides)| sides > 1 || self.square(cell).is_some());

        let mut names = self.names.clone();
        names.retain(|&cell, _| self.is_pool(cell));
        names.extend(copies.into_iter().map(|(cell, _)| (cell, COPY.to_owned())));
        let mut numbers = (1..).map(|number: u32| number.to_string());
        for cell in own
            .into_iter()
            .chain(shared.into_iter().map(|(cell, _)| cell))
        {
            let kept = self
                .square(cell)
                .filter(|name| name.parse::<u32>().is_err())
                .cloned();
            names.extend(kept.or_else(|| numbers.next()).map(|name| (cell, name)));
        }
        names
    }

    /// The frame that leaves just these cells, and keeps the middle where the sides are mirrored or turned about it.
    fn frame_round(&self, cells: &[Cell]) -> Frame {
        let margins = |along: fn(&Cell) -> u8| {
            let (first, last) = (cells.iter().map(along).min(), cells.iter().map(along).max());
            [
                first.unwrap_or(0),
                last.map_or(0, |last| along(&self.size) - 1 - last),
            ]
        };
        let mut margins = [margins(|cell| cell.0), margins(|cell| cell.1)];
        let least = margins.into_iter().flatten().min().unwrap_or(0);
        for (pair, is_even) in margins.iter_mut().zip(self.symmetry.moves()) {
            if is_even {
                *pair = [if self.symmetry.turns() {
                    least
                } else {
                    pair[0].min(pair[1])
                }; 2];
            }
        }
        Frame(margins)
    }

    /// Writes the board, the route and the forks, and gives the frame in which no cell moves on the canvas.
    pub(super) fn write(&self, words: &mut Words) -> Frame {
        let names = self.new_names();
        let frame = self.frame_round(&Vec::from_iter(names.keys().copied()));
        let Frame([[left, right], [top, bottom]]) = frame;
        let name = |cell| names.get(&cell).map_or(EMPTY, String::as_str);
        let pools = pools(&names);
        let drawn = |cell| match pools.get(name(cell)) {
            Some(&(first, last)) if cell != first && cell != last => EMPTY,
            _ => name(cell),
        };
        let width = |column| {
            (0..self.size.1)
                .map(|row| drawn((column, row)).len())
                .max()
                .unwrap_or(0)
        };
        let row = |row| {
            let cell = |column| format!("{:1$}", drawn((column, row)), width(column));
            Vec::from_iter((left..self.size.0 - right).map(cell))
                .join(" ")
                .trim_end()
                .to_owned()
        };
        let line = |cells: &Vec<Cell>| {
            let mut list = Vec::new();
            for (step, &cell) in cells.iter().enumerate() {
                let is_leap = |&last: &Cell| {
                    !are_neighbours(last, cell) && !self.is_pool(last) && !self.is_pool(cell)
                };
                list.extend(
                    cells[..step]
                        .last()
                        .is_some_and(is_leap)
                        .then(|| LEAP.to_owned()),
                );
                list.push(name(cell).to_owned());
            }
            lists::write(&list)
        };

        let cells = by_name(&self.names);
        lists::rename(words, &|old| renamed(old, &cells, &names));
        words.insert(
            "board".to_owned(),
            (top..self.size.1 - bottom).map(row).collect(),
        );
        words.insert("route".to_owned(), line(&self.route).into());
        match self.forks.is_empty() {
            true => words.shift_remove("forks"),
            false => words.insert("forks".to_owned(), self.forks.iter().map(line).collect()),
        };
        frame
    }
}

/// What has become of an `old` name, given the cell that each had. An `r` after it stands for the second visit.
fn renamed(
    old: &str,
    cells: &BTreeMap<&str, Cell>,
    names: &BTreeMap<Cell, String>,
) -> Option<String> {
    let (cell, ending) = match (
        cells.get(old),
        old.strip_suffix('r').and_then(|first| cells.get(first)),
    ) {
        _ if kind_of(old).0 != Kind::Square => return Some(old.to_owned()),
        (Some(cell), _) => (cell, ""),
        (None, Some(cell)) => (cell, "r"),
        (None, None) => return None,
    };
    let name = names
        .get(cell)
        .filter(|name| *name != COPY && kind_of(name).0 == Kind::Square);
    name.map(|name| format!("{name}{ending}"))
}

//! What each tool does to the cells that it is dragged over.

use raceboard_core::Kind;
use raceboard_described::drawing::Cell;
use raceboard_play::Error;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::sketch::{self, Frame, Sketch, are_neighbours};
use super::{Words, refuse, stamps};

/// No board has room for a longer stroke.
const LONGEST_STROKE: usize = 512;

/// Something to draw with.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Tool {
    /// Leads the route on from one of its squares, or adds one square to it.
    Route,
    /// Takes away what is on a square, or else the square.
    Eraser,
    /// Joins two squares by a ladder, or by a snake if it leads back.
    Ladder,
    /// Draws another way between two squares.
    ShortCut,
    /// Moves the Start.
    Start,
    /// Moves the Home.
    Home,
    /// Makes squares of the kind with this title, or plain again.
    Stamp(String),
}

impl Tool {
    /// What it is called, and how it is used.
    pub(super) fn words(&self) -> (&str, &'static str) {
        match self {
            Self::Route => (
                "Route",
                "Drag from Start to draw a new route, and let go where Home should be. Drag from Home to make it longer, or from one square to another to go round by a new way.",
            ),
            Self::Eraser => (
                "Erase",
                "Tap a square to take away its ladder, its mark or its short cut. Tap a plain one, or drag over several, to remove them.",
            ),
            Self::Ladder => (
                "Ladder or snake",
                "Drag from one square to another. Forward makes a ladder, and backward a snake.",
            ),
            Self::ShortCut => (
                "Short cut",
                "Drag from a square of the route to a later one. A pawn that stands where it begins may take it.",
            ),
            Self::Start => ("Start", "Tap where the pawns should wait."),
            Self::Home => (
                "Home",
                "Tap where the pawns should finish. On a square of the route, the rest is cut off.",
            ),
            Self::Stamp(title) => (
                title,
                "Tap a square to stamp it. Tap it again to make it plain.",
            ),
        }
    }

    /// Whether it changes which squares there are.
    pub(super) fn reshapes(&self) -> bool {
        matches!(
            self,
            Self::Route | Self::ShortCut | Self::Start | Self::Home
        )
    }
}

/// Uses a tool, and gives the frame that keeps the board where it is on the canvas.
pub(super) fn apply(
    words: &mut Words,
    frame: Frame,
    tool: &Tool,
    cells: &[Cell],
) -> Result<Frame, Error> {
    let mut sketch = Sketch::read(words, frame);
    let is_outside = |cell: &Cell| cell.0 >= sketch.size.0 || cell.1 >= sketch.size.1;
    let (Some(&first), Some(&last)) = (cells.first(), cells.last()) else {
        return Ok(frame);
    };
    if cells.len() > LONGEST_STROKE || cells.iter().any(is_outside) {
        return refuse("that lies outside the drawing");
    }
    stamps::check_lists(words)?;
    match (tool, sketch::why_fixed(words)) {
        (Tool::Stamp(title), _) => {
            return stamps::stamp(words, &sketch, title, cells).map(|()| frame);
        }
        (Tool::Ladder, _) => return stamps::join(words, &sketch, first, last).map(|()| frame),
        (Tool::Eraser, _) if first == last && stamps::clear(words, &sketch, first) => {
            return Ok(frame);
        }
        (_, Some(why)) => return refuse(why),
        _ if !sketch.is_whole => return refuse("first mend the route as text, or undo"),
        (Tool::Route, _) if cells.len() == 1 => sketch.add_square(first)?,
        (Tool::Route, _) => sketch.trace(&unbroken(cells))?,
        (Tool::Eraser, _) if first == last && sketch.erase_forks_from(first) => {}
        (Tool::Eraser, _) => sketch.erase(cells)?,
        (Tool::ShortCut, _) => sketch.fork(unbroken(cells))?,
        (Tool::Start, _) => sketch.move_pool(Kind::Start, last)?,
        (Tool::Home, _) => sketch.move_pool(Kind::Home, last)?,
    }
    Ok(sketch.write(words))
}

/// The same cells with those that a quick finger has skipped, and none twice running.
pub(super) fn unbroken(cells: &[Cell]) -> Vec<Cell> {
    let towards = |from: u8, to: u8| from.saturating_add_signed(to.cmp(&from) as i8);
    let mut path = cells[..1].to_vec();
    for &target in cells {
        while let Some(&last) = path.last().filter(|&&last| last != target) {
            path.push((towards(last.0, target.0), towards(last.1, target.1)));
        }
    }
    path
}

impl Sketch {
    fn cells_of(&self, kind: Kind) -> Vec<Cell> {
        self.names
            .keys()
            .copied()
            .filter(|&cell| self.kind(cell) == Some(kind))
            .collect()
    }

    /// The Home, if it can go wherever the route ends: it is one cell, and not the middle of a board that turns.
    fn loose_home(&self) -> Option<Cell> {
        match self.cells_of(Kind::Home)[..] {
            [home] if !(self.symmetry.turns() && self.copies(home).contains(&home)) => Some(home),
            _ => None,
        }
    }

    /// Where a cell first comes on the route. Any cell of a pool stands for it.
    fn step_of(&self, cell: Cell) -> Option<usize> {
        let is_same_pool = |other: Cell| self.is_pool(cell) && self.kind(other) == self.kind(cell);
        self.route
            .iter()
            .position(|&other| other == cell || is_same_pool(other))
    }

    /// Leads the route along a `path`, and back into its old course if the path ends on that.
    fn trace(&mut self, path: &[Cell]) -> Result<(), Error> {
        let (first, last) = (path[0], path[path.len() - 1]);
        let loose_home = self.loose_home();
        let from = match (self.step_of(first), loose_home) {
            (Some(step), _) if self.kind(first) != Some(Kind::Home) || loose_home.is_some() => step,
            (None, Some(home)) if are_neighbours(first, home) && self.step_of(home).is_some() => {
                return self.trace(&[&[home], path].concat());
            }
            _ => return refuse("begin on Start, or on a square of the route"),
        };
        // A line from Start is a whole new route, and so is one that the old course would go on to cross.
        let is_way_round = |&step: &usize| {
            let is_crossed = |cell: &Cell| *cell != last && path[1..].contains(cell);
            step > from
                && (self.is_pool(last)
                    || !(self.is_pool(first) || self.route[step..].iter().any(is_crossed)))
        };
        let rejoins = self.step_of(last).filter(is_way_round);
        let home = self
            .route
            .last()
            .copied()
            .filter(|&end| self.kind(end) == Some(Kind::Home));
        // A Home that is drawn over becomes a square, and goes on ahead.
        let is_passable =
            |cell: &Cell| !self.is_pool(*cell) || (Some(*cell) == loose_home && rejoins.is_none());
        let mut route = self.route[..=from].to_vec();
        route.extend(path[1..].iter().copied().filter(is_passable));
        match (rejoins, loose_home) {
            (Some(step), _) => route.extend(&self.route[step..]),
            (None, Some(old))
                if !self.is_pool(last) && !route[..route.len() - 1].contains(&last) =>
            {
                let name = self.names.remove(&old).unwrap_or_default();
                self.names.insert(last, name);
            }
            (None, _) => {
                route.retain(|&cell| Some(cell) != home);
                route.extend(home);
            }
        }
        route.dedup();
        self.route = route;
        self.drop_stray_forks();
        Ok(())
    }

    /// Puts one more square at the end of the route, or between two that it touches.
    fn add_square(&mut self, cell: Cell) -> Result<(), Error> {
        if self.names.contains_key(&cell) {
            return refuse(
                "drag from there to lead the route on, or tap an empty cell beside the route",
            );
        }
        if let Some(home) = self
            .loose_home()
            .filter(|home| home.0.abs_diff(cell.0) + home.1.abs_diff(cell.1) == 1)
        {
            return self.trace(&[home, cell]);
        }
        let touches = |pair: &[Cell]| pair.iter().all(|&square| are_neighbours(square, cell));
        match self.route.windows(2).position(touches) {
            Some(step) => self.route.insert(step + 1, cell),
            None => {
                return refuse(
                    "a new square must touch the route. Drag from the route to lead it there",
                );
            }
        }
        Ok(())
    }

    fn erase(&mut self, cells: &[Cell]) -> Result<(), Error> {
        let originals = self.originals();
        let gone = Vec::from_iter(cells.iter().filter_map(|cell| originals.get(cell).copied()));
        if cells.iter().all(|&cell| self.is_pool(cell)) {
            return refuse("Start and Home can be moved, but not erased");
        }
        let is_cut = |fork: &Vec<Cell>| {
            fork.iter()
                .any(|cell| gone.contains(cell) && !self.route.contains(cell))
        };
        self.forks.retain(|fork| !is_cut(fork));
        self.route.retain(|cell| !gone.contains(cell));
        self.route.dedup();
        self.drop_stray_forks();
        Ok(())
    }

    /// Takes away the short cuts that begin on a cell, and says whether there were any.
    fn erase_forks_from(&mut self, cell: Cell) -> bool {
        let forks = self.forks.len();
        self.forks.retain(|fork| fork.first() != Some(&cell));
        self.drop_stray_forks();
        self.forks.len() < forks
    }

    fn fork(&mut self, path: Vec<Cell>) -> Result<(), Error> {
        let ends = [path[0], path[path.len() - 1]].map(|cell| self.step_of(cell));
        match ends {
            [Some(from), Some(to)] if from < to && !self.is_pool(path[0]) => self.forks.push(path),
            _ => return refuse("a short cut leads from a square of the route to a later one"),
        }
        Ok(())
    }

    /// Drops each fork whose ends are no longer on the route, or on an earlier fork.
    fn drop_stray_forks(&mut self) {
        let mut known = self.route.clone();
        self.forks.retain(|fork| {
            let is_joined = [fork.first(), fork.last()]
                .into_iter()
                .all(|end| end.is_some_and(|end| known.contains(end)));
            known.extend(fork.iter().filter(|_| is_joined));
            is_joined
        });
    }

    fn move_pool(&mut self, kind: Kind, cell: Cell) -> Result<(), Error> {
        match self.step_of(cell) {
            _ if self.is_pool(cell) => {
                return refuse("choose an empty cell, or a square of the route");
            }
            Some(step) if kind == Kind::Start => drop(self.route.drain(..=step)),
            Some(step) => self.route.truncate(step),
            None => {}
        }
        let old = self.cells_of(kind);
        let usual = if kind == Kind::Start { "start" } else { "home" };
        let name = old.first().map_or(usual, |old| &self.names[old]).to_owned();
        self.names.retain(|cell, _| !old.contains(cell));
        self.names.insert(cell, name);
        self.route.retain(|cell| !old.contains(cell));
        self.route.insert(
            if kind == Kind::Start {
                0
            } else {
                self.route.len()
            },
            cell,
        );
        for end in self
            .forks
            .iter_mut()
            .flatten()
            .filter(|end| old.contains(end))
        {
            *end = cell;
        }
        self.drop_stray_forks();
        Ok(())
    }
}

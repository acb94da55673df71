//! One place of a board, and how it looks.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Place, Seat};

/// What a place is called and how it looks.
#[derive(Clone, Debug)]
pub struct Site {
    /// Its name in moves and positions, in lower case and unique along each route.
    pub name: String,
    /// What is written on it, if that should be shorter than the name.
    pub label: Option<String>,
    /// Where it is drawn. A square of one column and three rows or more is drawn as a point, with its pawns in a line.
    pub area: Area,
    /// Whether it is a square, a Start or a Home.
    pub kind: Kind,
    /// The only seat that can use it, where several seats have a place of this name.
    pub owner: Option<Seat>,
    /// Its colour, if not the board's.
    pub tint: Option<Colour>,
    /// The sign on it.
    pub mark: Option<Mark>,
    /// The same for a mark whose words are known only once a file has been read.
    pub loaded_mark: Option<Mark<String>>,
    /// What is special about it, in a sentence or two, for a player who meets it for the first time.
    pub about: Option<String>,
    /// The far end of the slide that begins here.
    pub link: Option<Place>,
}

/// The three kinds of place.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// Holds one pawn, unless the board gives it [more room](crate::Board::with_capacity).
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
pub struct Mark<Text = &'static str> {
    /// One column wide, and never an emoji.
    pub glyph: char,
    /// The glyph for terminals without Unicode.
    pub ascii: char,
    /// Its name in the legend.
    pub title: Text,
    /// At most five letters, written on the square when there is room.
    pub label: Text,
}

/// The colours that a game can ask for. Each look of the frontends has its own shade of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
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
    Purple,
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
    /// Its mark, of either kind.
    pub fn marking(&self) -> Option<Mark<&str>> {
        let loaded = self.loaded_mark.as_ref().map(|mark| Mark {
            glyph: mark.glyph,
            ascii: mark.ascii,
            title: mark.title.as_str(),
            label: mark.label.as_str(),
        });
        loaded.or(self.mark)
    }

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
            loaded_mark: None,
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

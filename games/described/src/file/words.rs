//! The values that the words of a game file can have.

use std::collections::BTreeMap;

use raceboard_core::{Colour, Ranged};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::Sign;

/// Names of squares: the same for every side, or some for each.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = "expected names in quotes, or a list with some for each side"
)]
pub(crate) enum PerSide {
    One(String),
    Each(Vec<String>),
}

impl Default for PerSide {
    fn default() -> Self {
        Self::One(String::new())
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Copying {
    /// Every side has the same route.
    #[default]
    Same,
    /// Turned a quarter, for four sides.
    Clockwise,
    /// Turned a quarter the other way, for four sides.
    Anticlockwise,
    /// Turned half way round, for two sides.
    HalfTurn,
    /// With top and bottom exchanged, for two sides.
    Mirror,
    /// With left and right exchanged, for two sides.
    MirrorSideways,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Branching {
    /// A move that begins where ways part may take either.
    #[default]
    May,
    /// A move that begins there must take the fork that is listed last.
    Must,
    /// Any move may take either, even in passing.
    InPassing,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Draws {
    /// The kind of thing.
    pub(crate) with: Thrown,
    /// How many are thrown at once. Dice are added up.
    pub(crate) count: Ranged<1, 8>,
    /// The faces of a die; what 0, 1, 2 and more marked sides up are worth; or the cards, with a minus for backward.
    pub(crate) values: Vec<i8>,
    /// How often each of the values comes up, or how many of each card there are.
    pub(crate) odds: Vec<u8>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Thrown {
    #[default]
    Dice,
    Sticks,
    Cowries,
    Pyramids,
    Cards,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Again {
    /// The throws that give another.
    pub(crate) on: Vec<i8>,
    /// Whether they do so only if a pawn was moved.
    pub(crate) only_if_moved: bool,
    /// So many of them in a row make the last one void, and end the turn.
    pub(crate) void_at: Option<Ranged<2, 9>>,
    /// Whether a hit gives another throw.
    pub(crate) after_hit: bool,
    /// Whether bringing a pawn home gives another throw.
    pub(crate) after_home: bool,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Hold {
    /// The throws that are held, while the player throws again.
    pub(crate) on: Vec<i8>,
    /// How many can be held at once.
    pub(crate) most: Ranged<1, 3>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Enter {
    /// The throws that bring a pawn in. Without it, any will do.
    pub(crate) on: Vec<i8>,
    /// The square that it is put on, or a square for each of some throws. Without one, the pawn moves its count.
    pub(crate) onto: Option<Onto>,
    /// Whether any throw will do while all of a player's pawns are in Start.
    pub(crate) first_on_any: bool,
    /// Whether a pawn that can enter must.
    pub(crate) forced: bool,
    /// Whether a pawn on the entry square must move off it while others wait.
    pub(crate) clear: bool,
    /// How many throws a player with nothing else to move has, to enter.
    pub(crate) tries: Ranged<1, 9>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = r#"expected a square, or a square for each of some throws, as in {"9": "26"}"#
)]
pub(crate) enum Onto {
    Square(String),
    ByThrow(BTreeMap<String, String>),
}

/// Release 0.2 read two things otherwise than the guide says, and the games that it stored must replay as they were played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Reading {
    /// With a list of routes, every side took the square of the same name. A jump held on a square's first visit alone.
    #[serde(rename = "0.2")]
    Early,
    /// As the guide says.
    #[serde(rename = "0.3")]
    Guide,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Own {
    /// It may not land there.
    #[default]
    Refuse,
    /// They share the square.
    Share,
    /// They share it, and those of one colour travel together from then on.
    Join,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Hit {
    /// It goes back to its Start.
    #[default]
    Start,
    /// It goes where the other pawn came from.
    Swap,
    /// It goes to the rearmost empty square of its route.
    Rearmost,
    /// Nothing: they share the square.
    None,
    /// Nothing: no pawn may land on an enemy.
    Refuse,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Formation {
    /// So many of one colour, or more, on one square.
    pub(crate) stack: Option<Ranged<2, 15>>,
    /// So many of one colour, or more, on squares that follow each other.
    pub(crate) row: Option<Ranged<1, 15>>,
}

impl Formation {
    #[inline]
    pub(crate) fn exists(self) -> bool {
        self.stack.is_some() || self.row.is_some()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Safe {
    /// It may not land there.
    #[default]
    Refuse,
    /// They share the square.
    Share,
}

/// Squares of one kind.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Squares {
    /// Their names. `4>14` sends a pawn that lands on 4 to 14.
    pub(crate) at: String,
    /// The sign on them.
    pub(crate) mark: Option<Sign>,
    /// Their colour.
    pub(crate) tint: Option<Colour>,
    /// What a player is told of them, in place of their rules.
    pub(crate) tip: Option<String>,
    /// Whether landing there gives another throw.
    pub(crate) again: bool,
    /// Whether a pawn there cannot be hit.
    pub(crate) safe: bool,
    /// Whether a pawn that lands there goes on by the same count.
    pub(crate) onward: bool,
    /// Whether every pawn must land there before it goes further.
    pub(crate) stop: bool,
    /// The only throws that move a pawn off.
    pub(crate) leave_on: Vec<i8>,
    /// Throws that take a pawn from there straight home.
    pub(crate) finish_on: Vec<i8>,
    /// Whether a pawn there never moves backward.
    pub(crate) forward_only: bool,
    /// How many turns a player misses for landing there.
    pub(crate) lose_turns: Ranged<0, 9>,
    /// Whether a pawn must wait there until another lands on it.
    pub(crate) trap: bool,
    /// Whether a pawn that is sent to an occupied square takes the first empty one behind it.
    pub(crate) or_behind: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Finish {
    /// The pawn cannot move.
    #[default]
    Exact,
    /// The rest of the count is lost.
    Overshoot,
    /// The rest is counted backward.
    Bounce,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Stuck {
    /// Passes.
    #[default]
    Pass,
    /// Moves a pawn backward by the throw, and passes only if that too is impossible.
    Back,
}

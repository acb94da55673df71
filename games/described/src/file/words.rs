//! The values that the words of a game file can have.

use std::collections::BTreeMap;

use raceboard_core::{Colour, Ranged};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Sign, Throw, is_default};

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
    /// Turned a quarter, for four sides; or by one of the `arms`.
    Clockwise,
    /// The same the other way round.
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Enter {
    /// The numbers that bring a pawn out of Start. Without any, all do.
    pub(crate) on: Vec<Throw>,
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
    /// Whether counts that add up to one of `on` bring a pawn in too.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) by_sum: bool,
    /// What a pawn that enters does to enemies on its square.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) hits: EntryHit,
    /// Whether pawns in Start hold up the others.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) waiting: Waiting,
    /// Whether a pawn that has just entered bars the way: none may pass it, land on it or swap with it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bars: bool,
}

impl Enter {
    /// The counts that `on` lists by their number.
    pub(crate) fn counts(&self) -> Vec<i8> {
        let number = |throw: &Throw| match throw {
            Throw::Worth(steps) => Some(*steps),
            Throw::Dice(_) => None,
        };
        self.on.iter().filter_map(number).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum EntryHit {
    /// What any pawn does.
    #[default]
    Usual,
    /// It hits them even on a safe square.
    Always,
    /// If the square is full it hits one, even of a block or on a safe square.
    WhenFull,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Waiting {
    /// They do not.
    #[default]
    Free,
    /// No other pawn may move while one is in Start.
    First,
    /// No other pawn may move while one that was hit is in Start.
    HitFirst,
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
    /// It hits that pawn, as it would an enemy.
    Hit,
}

impl Own {
    /// Whether pawns of one colour can stand together.
    pub(crate) fn stacks(self) -> bool {
        matches!(self, Self::Share | Self::Join)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Partners {
    /// Never.
    #[default]
    Never,
    /// Once all of the player's own have finished. Those then move no more.
    Finished,
    /// At any time.
    Always,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Ring {
    /// There is no ring: a route has two ends.
    #[default]
    None,
    /// A pawn can go backward round it. Going forward, it must turn in.
    TurnIn,
    /// The same, but a pawn may always go round again instead.
    MayGoRound,
    /// The same, but a pawn goes round again only with a count that cannot turn in.
    RoundIfStuck,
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
    /// It goes to the first square of its route, whoever stands there.
    FirstSquare,
    /// It stays, and cannot move until the pawns on top of it have left.
    Pin,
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

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Block {
    /// So many of one colour, or more, on one square.
    pub(crate) stack: Option<Ranged<2, 15>>,
    /// So many of one colour, or more, on squares that follow each other.
    pub(crate) row: Option<Ranged<1, 15>>,
    /// Whether a stack stops its own team too.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) own: bool,
    /// The throws with which a pawn must leave a stack, if one can.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) open_on: Vec<Throw>,
    /// Whether two pawns of a stack may not meet again in the same move.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) apart: bool,
}

impl Block {
    #[inline]
    pub(crate) fn exists(&self) -> bool {
        self.stack.is_some() || self.row.is_some()
    }

    /// Whether so many `pawns` of one colour on a square are one.
    #[inline]
    pub(crate) fn is_stack(&self, pawns: u32) -> bool {
        self.stack.is_some_and(|least| pawns >= least.get().into())
    }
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
    /// Which squares they are, such as `5 6`. `4>14` sends a pawn that lands on 4 to 14.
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
    /// Whether a pawn that is sent on stays where it arrives, whatever that square does.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) once: bool,
    /// Whether a pawn that is sent on knocks every pawn on its way to Start, its own too.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sweeps: bool,
    /// Whether a pawn there bars the way: none may pass it, land on it or swap with it.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) bars: bool,
    /// The most pawns that one of them holds, whatever other squares do.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) holds: Option<Ranged<1, 32>>,
    /// The most pawns that may leave them in one move.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) leave_most: Option<Ranged<1, 7>>,
    /// Whom their rules are for. Unless that is every side, name only the first side's squares: each side has a copy.
    #[serde(rename = "for", skip_serializing_if = "is_default")]
    pub(crate) whom: Whom,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Whom {
    /// Every side.
    #[default]
    All,
    /// Only the side whose square it is.
    Own,
    /// Every side but that one.
    Others,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Gate {
    /// The last square before it.
    pub(crate) at: String,
    /// What opens it.
    pub(crate) after: Key,
    /// The square that a pawn goes round to while it is shut. Without one, the pawn waits.
    pub(crate) round_to: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Key {
    /// The player has hit an enemy.
    #[default]
    Hit,
    /// None of the player's pawns is in Start.
    Entered,
    /// The pawn has gone round once more.
    Lap,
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
    /// The rest of the count is lost, but only a player's rearmost pawn may do so.
    Rearmost,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Overtake {
    /// Any pawn.
    #[default]
    Any,
    /// Any but one of its own colour.
    Others,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct RowLimit {
    /// The most squares in a row of an enemy's route.
    pub(crate) most: Ranged<1, 14>,
    /// Only a player's squares up to this one count.
    pub(crate) up_to: Option<String>,
    /// Whether a longer row is allowed once a pawn of that enemy is beyond it.
    pub(crate) unless_passed: bool,
}

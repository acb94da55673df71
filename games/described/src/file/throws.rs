//! The words for what is thrown, and for the counts that it gives.

use std::collections::BTreeMap;
use std::fmt;

use raceboard_core::Ranged;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::is_default;

/// What stands for every throw whose dice are all alike.
pub(crate) const DOUBLES: &str = "doubles";

/// Some throws, as a list names them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = r#"expected a number, dice in quotes such as "65", or "doubles""#
)]
pub(crate) enum Throw {
    /// Those that are worth this, or that have such a die where dice count separately.
    Worth(i8),
    /// That of these dice, as in "65"; or "doubles".
    Dice(String),
}

impl Throw {
    pub(crate) fn is_doubles(&self) -> bool {
        matches!(self, Self::Dice(name) if name.trim().eq_ignore_ascii_case(DOUBLES))
    }
}

impl fmt::Display for Throw {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Worth(value) => value.fmt(out),
            _ if self.is_doubles() => "double".fmt(out),
            Self::Dice(name) => {
                let dice = name.matches(|letter: char| letter.is_ascii_digit());
                Vec::from_iter(dice).join("-").fmt(out)
            }
        }
    }
}

/// For some throws by name, the counts that each gives.
pub(crate) type Worth = BTreeMap<String, Vec<i8>>;

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Draws {
    /// What the players throw, or draw.
    pub(crate) with: Thrown,
    /// How many are thrown at once. Dice are added up, unless they count `separately`.
    pub(crate) count: Ranged<1, 8>,
    /// The faces of a die; what 0, 1, 2 and more marked sides up are worth; or the cards, with a minus for backward.
    pub(crate) values: Vec<i8>,
    /// How often each of the values comes up, or how many of each card there are.
    pub(crate) odds: Vec<u8>,
    /// Whether each die is a count of its own.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) separately: bool,
    /// What a throw gives whose dice are all alike.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) doubles: Doubles,
    /// The counts that some throws give instead, as in {"21": [1, 2, 6, 6]}.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) worth: Worth,
    /// Throws that cannot open the game, and are thrown again.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) not_first: Vec<Throw>,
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
    pub(crate) on: Vec<Throw>,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Doubles {
    /// A count for each die, as any throw does.
    #[default]
    Plain,
    /// Each die twice.
    Twice,
    /// The top and the bottom of each die.
    TopsAndBottoms,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct AllIn {
    /// What a double then gives.
    pub(crate) doubles: Option<Doubles>,
    /// The counts that some throws then give, as in {"6": [7]}.
    pub(crate) worth: Worth,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Spend {
    /// How many of them must be played.
    pub(crate) must: Must,
    /// The order that they are played in.
    pub(crate) order: Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Must {
    /// The player goes on until none can be, and may strand one on the way.
    #[default]
    Any,
    /// As many as can be.
    Most,
    /// As many as can be, and the higher where there is a choice.
    Highest,
    /// All of them, or the player passes.
    All,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Order {
    /// The player chooses.
    #[default]
    Any,
    /// From the highest down. One that cannot be played loses the rest.
    HighFirst,
    /// From the lowest up. One that cannot be played loses the rest.
    LowFirst,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Bonus {
    /// The count that a hit earns.
    pub(crate) hit: Option<Ranged<1, 50>>,
    /// The count that bringing a pawn home earns.
    pub(crate) home: Option<Ranged<1, 50>>,
    /// When it is played.
    pub(crate) when: When,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum When {
    /// At any point of the rest of the move.
    #[default]
    Any,
    /// Before any other count. It is lost if no pawn can make it then.
    AtOnce,
    /// After the throw's own counts.
    Last,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub(crate) struct Penalty {
    /// The pawn that goes back to Start.
    pub(crate) pawn: Forfeit,
    /// A pawn beyond this square is spared.
    pub(crate) up_to: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Forfeit {
    /// No pawn.
    #[default]
    None,
    /// The one that was moved last with those throws.
    LastMoved,
    /// The one that has come furthest, and has not finished.
    Foremost,
}

//! The options of Senet. Square numbers in their descriptions are those of three rows.

use raceboard_core::{Ranged, RulesError, Throw};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The options of Senet.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Rows of ten squares. The last five squares are the houses, and the ankh is on square 5 x rows.
    pub rows: Ranged<2, 10>,
    /// Pawns a side. None may start on the last five squares.
    pub pawns: Ranged<1, 10>,
    /// What the sticks, or a die, can show. Each throw needs a distance of its own.
    pub throws: Vec<Throw>,
    /// Whether a throw that gives another does so even when the player passes.
    pub again_after_pass: bool,
    /// Whether the first move must be made with the front pawn.
    pub front_pawn_opens: bool,
    /// Whether a player may pass although a move is possible.
    pub may_skip: bool,
    /// Whether a pawn next to one of its own side is safe from hits.
    pub pairs_protect: bool,
    /// The houses on which a pawn is safe from hits.
    pub safe_houses: Vec<House>,
    /// Whether three enemies in a row cannot be jumped, except to bear off.
    pub blockades: bool,
    /// What a player with no forward move must do.
    pub retreat: Retreat,
    /// Whether every pawn must land on Happiness (26) before it goes further.
    pub stop_at_happiness: bool,
    /// What the Water (27) does to a pawn.
    pub water: Water,
    /// How a pawn leaves the last three houses (28 to 30).
    pub last_houses: LastHouses,
    /// Where a pawn goes that is hit on the last three houses.
    pub last_houses_hit: LastHousesHit,
    /// Whether any throw bears a pawn off from Horus (30), rather than a 1 alone.
    pub horus_any_throw: bool,
    /// Where a pawn goes that is hit.
    #[serde(default)]
    pub hit: Hit,
    /// Whether each side must throw a 1 before it may begin.
    #[serde(default)]
    pub one_to_begin: bool,
    /// Whether a pawn that would overshoot Happiness falls into the Water. It needs `stop_at_happiness`.
    #[serde(default)]
    pub overshoot_to_water: bool,
    /// Whether bearing off needs an exact throw, rather than any that takes a pawn past the end.
    #[serde(default = "yes")]
    pub exact_bear_off: bool,
    /// When a side may bear off.
    #[serde(default)]
    pub bear_off: BearOff,
}

fn yes() -> bool {
    true
}

/// Where a pawn goes that is hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Hit {
    /// To the square that the hitter left.
    #[default]
    Swap,
    /// To the lowest empty square.
    Beginning,
}

/// When a side may bear off.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BearOff {
    /// At any time.
    #[default]
    Always,
    /// While none of its pawns is in the first row.
    FirstRowClear,
    /// While all its pawns are in the last row.
    AllInLastRow,
}

/// A square with a name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum House {
    /// Square 15, the house of Rebirth.
    Ankh,
    /// Square 26.
    Happiness,
    /// Square 27.
    Water,
    /// Square 28.
    ThreeTruths,
    /// Square 29.
    ReAtoum,
    /// Square 30.
    Horus,
}

/// What a player with no forward move must do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Retreat {
    /// Pass.
    Never,
    /// Move any pawn backward by the throw.
    ByThrow,
    /// Move a pawn that has not reached Happiness backward by the throw.
    ByThrowBeforeHouses,
    /// Step any pawn back by one, onto an empty square.
    OneStep,
    /// Move any pawn backward by the throw, onto an empty square.
    ByThrowOntoEmpty,
}

/// What the Water does to a pawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Water {
    /// Nothing.
    Ordinary,
    /// It goes at once to rebirth.
    Rebirth,
    /// It stays and freezes its side, until it bears off with a 4 or gives up and goes to the ankh.
    Trap,
    /// It goes at once to the lowest empty square.
    Beginning,
}

/// How a pawn leaves the last three houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LastHouses {
    /// As it leaves any square.
    Ordinary,
    /// Its only forward move is to bear off, and it may wait for the right throw.
    Wait,
    /// It must bear off on its owner's next turn, or go to rebirth.
    OneChance,
}

/// Where a pawn goes that is hit on the last three houses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum LastHousesHit {
    /// Where it would go from any other square.
    Swap,
    /// To the Water, or to Happiness if that is taken.
    Water,
    /// To rebirth.
    Rebirth,
}

impl Rules {
    /// The number of a house's square.
    pub(crate) fn square(&self, house: House) -> u8 {
        let last = 10 * self.rows.get();
        match house {
            House::Ankh => last / 2,
            House::Happiness => last - 4,
            House::Water => last - 3,
            House::ThreeTruths => last - 2,
            House::ReAtoum => last - 1,
            House::Horus => last,
        }
    }

    /// Whether a pawn goes back only in a swap, which takes another as far forward.
    pub(crate) fn never_sends_back(&self) -> bool {
        (self.retreat, self.water, self.last_houses_hit)
            == (Retreat::Never, Water::Ordinary, LastHousesHit::Swap)
            && self.last_houses != LastHouses::OneChance
            && self.hit == Hit::Swap
    }

    /// Whether a pawn that lands in the Water leaves it at once.
    pub(crate) fn drowns(&self) -> bool {
        matches!(self.water, Water::Rebirth | Water::Beginning)
    }

    /// The highest square on which a pawn keeps its side from bearing off, or 0.
    pub(crate) fn last_laggard(&self) -> u8 {
        match self.bear_off {
            BearOff::Always => 0,
            BearOff::FirstRowClear => 10,
            BearOff::AllInLastRow => 10 * (self.rows.get() - 1),
        }
    }

    /// Refuses options that contradict each other.
    pub(crate) fn check(&self) -> Result<(), RulesError> {
        let room = (self.square(House::Happiness) - 1) / 2;
        if self.pawns.get() > room {
            let problem = format!(
                "{} rows have room for 1 to {room} pawns a side",
                self.rows.get()
            );
            return Err(RulesError::new("pawns", problem));
        }
        if self.last_houses_hit == LastHousesHit::Water && self.drowns() {
            let problem = "no pawn can stay in the Water while `water` is `rebirth` or `beginning`; choose swap or rebirth";
            return Err(RulesError::new("last_houses_hit", problem));
        }
        if self.overshoot_to_water && !self.stop_at_happiness {
            return Err(RulesError::new(
                "overshoot_to_water",
                "no pawn overshoots unless `stop_at_happiness` is true",
            ));
        }
        if self.one_to_begin && self.throws.iter().all(|throw| throw.distance.get() != 1) {
            return Err(RulesError::new("one_to_begin", "`throws` has no 1"));
        }
        Ok(())
    }
}

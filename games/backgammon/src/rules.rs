//! The options of backgammon, and the same in sentences.

use raceboard_core::text::{count, list};
use raceboard_core::{Ranged, RulesError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The options of backgammon.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Where the pawns begin.
    pub setup: Setup,
    /// Pawns a side: 15 in the classic set-up, and 1 to 3 in hyper.
    pub pawns: Ranged<1, 15>,
}

/// Where the pawns begin.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Setup {
    /// Two on the 24 point, five on the 13, three on the 8 and five on the 6.
    Classic,
    /// One on each of the rearmost points.
    Hyper,
}

impl Rules {
    /// A side's points, numbered from its own end, each with its pawns.
    pub(crate) fn opening(&self) -> Result<Vec<(u8, u8)>, RulesError> {
        match (self.setup, self.pawns.get()) {
            (Setup::Classic, 15) => Ok(vec![(24, 2), (13, 5), (8, 3), (6, 5)]),
            (Setup::Hyper, pawns @ ..=3) => Ok((0..pawns).map(|pawn| (24 - pawn, 1)).collect()),
            (Setup::Classic, _) => Err(RulesError::new(
                "pawns",
                "the classic set-up has 15; hyper has 1 to 3",
            )),
            (Setup::Hyper, _) => Err(RulesError::new("pawns", "the hyper set-up has 1 to 3")),
        }
    }

    pub(crate) fn sentences(&self, opening: &[(u8, u8)]) -> Vec<String> {
        let pawns = count(self.pawns.get().into(), "pawn");
        let points = list(
            opening
                .iter()
                .map(|(point, pawns)| format!("{pawns} on {point}")),
            "and",
        );
        let mut said = vec![format!("Each side has {pawns}. It begins with {points}.")];
        let always = [
            "The sides travel opposite ways. Each numbers the points from 24 down to 1 along its own way, and its last six are its home board.",
            "White throws first. The first move is never a double, which is thrown again.",
            "Play each die as a leg, in either order, by one pawn or two. A double gives four legs.",
            "Any number of your pawns may share a point. You may not land where two or more enemies stand.",
            "Landing on a lone enemy sends it to the bar. While you have a pawn there, no other may move.",
            "Once all your pawns are in your home board, they may bear off by the exact count. A higher die bears off the rearmost.",
            "Play as many legs as you can. If either die could be played but not both, play the higher. With no leg, you pass.",
            "The first side with every pawn off wins. There is no cube, and a gammon counts as one win.",
        ];
        said.extend(always.map(String::from));
        said
    }
}

//! The options of Ur, and the same in sentences.

use raceboard_core::text::count;
use raceboard_core::{Ranged, Throw};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The options of the Royal Game of Ur.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// Pawns a side.
    pub pawns: Ranged<1, 7>,
    /// The way round the board.
    pub route: Route,
    /// What a throw can show. Each needs a distance of its own.
    pub throws: Vec<Throw>,
    /// Whether a pawn on a rosette is safe from hits.
    pub rosettes_protect: bool,
    /// Whether a hit gives another throw.
    pub again_after_hit: bool,
    /// What a pawn does whose count ends on a rosette where an enemy cannot be hit.
    #[serde(default)]
    pub blocked_rosette: BlockedRosette,
}

/// What a pawn does whose count ends on a rosette where an enemy cannot be hit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum BlockedRosette {
    /// It cannot move.
    #[default]
    Refuse,
    /// It goes one square further.
    Next,
}

/// The way round the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Route {
    /// Fourteen squares: down the middle, and back into one's own row.
    Short,
    /// Sixteen squares: down the middle, and round the small block through the other side's row.
    Long,
}

impl Rules {
    /// The first seat's squares. The second's are the same with rows a and c exchanged.
    pub(crate) fn squares(&self) -> &'static str {
        match self.route {
            Route::Short => "a4 a3 a2 a1 b1 b2 b3 b4 b5 b6 b7 b8 a8 a7",
            Route::Long => "a4 a3 a2 a1 b1 b2 b3 b4 b5 b6 b7 c7 c8 b8 a8 a7",
        }
    }

    pub(crate) fn rosette(&self) -> String {
        let safety = match (self.rosettes_protect, self.blocked_rosette) {
            (true, BlockedRosette::Refuse) => "cannot be hit",
            (true, BlockedRosette::Next) => {
                "cannot be hit: an enemy whose count ends there goes one square further"
            }
            (false, _) => "can be hit like any other",
        };
        format!("Landing on a rosette gives another throw. A pawn on one {safety}.")
    }

    pub(crate) fn sentences(&self) -> Vec<String> {
        let again = if self.again_after_hit {
            ", and gives another throw"
        } else {
            ""
        };
        let mut said = vec![
            format!("Each side has {}, waiting in Start. Clay throws first.", count(self.pawns.get().into(), "pawn")),
            format!("Clay's route is {}. Lapis has the same with rows a and c exchanged.", self.squares()),
            Throw::odds(&self.throws),
            "Move one pawn forward by the throw, from Start too. It may not land on a pawn of its own side.".into(),
            format!("Landing on an enemy sends it back to Start{again}."),
            self.rosette(),
            "If you can move, you must. If you cannot, you pass.".into(),
            "Home is one step past the last square, and needs an exact count. The first side with all pawns Home wins."
                .into(),
        ];
        said.extend(
            Throw::repeating(&self.throws)
                .map(|throws| format!("After a {throws} you throw again.")),
        );
        said
    }
}

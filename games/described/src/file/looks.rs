//! The words that change how a game looks, and nothing of how it plays.

use raceboard_core::Colour;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

/// The name and the symbol of a side that has a colour.
pub(crate) fn side_in(colour: Colour) -> (&'static str, char) {
    match colour {
        Colour::Red => ("Red", 'R'),
        Colour::Blue => ("Blue", 'B'),
        Colour::Yellow => ("Yellow", 'Y'),
        Colour::Green => ("Green", 'G'),
        Colour::Gold => ("Gold", 'O'),
        Colour::Lapis => ("Lapis", 'X'),
        Colour::Turquoise => ("Turquoise", 'T'),
        Colour::Clay => ("Clay", 'C'),
        Colour::Sand => ("Sand", 'S'),
        Colour::Ivory => ("Ivory", 'I'),
        Colour::Purple => ("Purple", 'P'),
    }
}

/// A fixed set, since each must be one column wide in any terminal and have a form in ASCII.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Sign {
    Diamond,
    Star,
    Ring,
    Cross,
    Rosette,
    Waves,
    Dagger,
    Knot,
}

impl Sign {
    pub(crate) const ALL: [Self; 8] = [
        Self::Diamond,
        Self::Star,
        Self::Ring,
        Self::Cross,
        Self::Rosette,
        Self::Waves,
        Self::Dagger,
        Self::Knot,
    ];

    /// In Unicode, and in ASCII.
    pub(crate) fn glyphs(self) -> (char, char) {
        match self {
            Self::Diamond => ('◆', '#'),
            Self::Star => ('✦', '+'),
            Self::Ring => ('○', 'o'),
            Self::Cross => ('×', 'x'),
            Self::Rosette => ('✿', '%'),
            Self::Waves => ('≈', '~'),
            Self::Dagger => ('†', '!'),
            Self::Knot => ('§', '&'),
        }
    }
}

/// Takes them out of a file, so that weights and tables outlast a new coat of paint.
pub(crate) fn drop_looks(file: &mut Map<String, Value>) {
    const LOOKS: [&str; 3] = ["game", "colours", "material"];
    const BOUNDS: [&str; 3] = ["most_pawns", "fewest_players", "most_players"];
    file.retain(|word, _| !LOOKS.contains(&word.as_str()) && !BOUNDS.contains(&word.as_str()));
    let kinds = file.get_mut("squares").and_then(Value::as_object_mut);
    for kind in kinds
        .into_iter()
        .flat_map(Map::values_mut)
        .filter_map(Value::as_object_mut)
    {
        kind.retain(|word, _| !["mark", "tint", "tip"].contains(&word.as_str()));
    }
    let rows = file.get_mut("board").and_then(Value::as_array_mut);
    for row in rows.into_iter().flatten() {
        let cells = row.as_str().unwrap_or_default().split_whitespace();
        *row = Vec::from_iter(cells).join(" ").into();
    }
}

//! A game with its type erased.

use std::sync::Arc;

use raceboard_core::json::JsonError;
use raceboard_core::{Game, Info, variant};
use serde_json::{Map, Value};

use super::engine::{Engine, Typed};

pub(super) type Options = Map<String, Value>;
/// A rule set, and its options in their canonical spelling.
type Built = (Arc<dyn Engine>, Options);

/// A game that the launcher can offer.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    pub(super) info: Info,
    /// What the game's type says of itself, whatever it is offered as.
    pub(super) own_info: Info,
    pub(super) build: fn(Options) -> Result<Built, JsonError>,
    pub(super) upgrade: fn(&mut Options),
    pub(super) schema: fn() -> Value,
}

impl Plugin {
    /// Compiles everything that the engine can do for `G`.
    pub fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            own_info: G::INFO,
            build: |options| {
                let (game, options) = variant::build::<G>(options)?;
                Ok((Arc::new(Typed::new(game, &options)), options))
            },
            upgrade: G::upgrade,
            schema: || {
                let mut settings = schemars::generate::SchemaSettings::draft07();
                settings.inline_subschemas = true;
                settings
                    .into_generator()
                    .into_root_schema_for::<G::Rules>()
                    .to_value()
            },
        }
    }

    /// Offers the same code as a game with another name and other variants, as each game file that ships is.
    #[must_use]
    pub fn with_info(self, info: Info) -> Self {
        Self { info, ..self }
    }

    /// Whether its options are a whole game file.
    pub(super) fn is_described(&self) -> bool {
        self.own_info.starter.is_some()
    }

    /// The game's name and shipped variants.
    pub fn info(&self) -> &Info {
        &self.info
    }
}

//! A game with its type erased.

use std::sync::Arc;

use raceboard_core::{Game, Info, variant};
use serde_json::{Map, Value};

use super::engine::{Engine, Typed};
use crate::error::Error;

pub(super) type Options = Map<String, Value>;
/// A rule set, and its options in their canonical spelling.
type Built = (Arc<dyn Engine>, Options);

/// A game that the launcher can offer.
#[derive(Clone, Copy, Debug)]
pub struct Plugin {
    info: Info,
    pub(super) build: fn(Options) -> Result<Built, Error>,
    pub(super) schema: fn() -> Value,
}

impl Plugin {
    /// Compiles everything that the engine can do for `G`.
    pub fn of<G: Game>() -> Self {
        Self {
            info: G::INFO,
            build: |options| {
                let (game, options) = variant::build::<G>(options)?;
                Ok((Arc::new(Typed::new(game, &options)), options))
            },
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

    /// The game's name and shipped variants.
    pub fn info(&self) -> &Info {
        &self.info
    }
}

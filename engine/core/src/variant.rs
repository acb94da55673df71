//! Variant files: options, laid over those of another variant.
//!
//! ```json
//! {"extends": "senet:ankh", "name": "Short ankh", "rules": {"rows": 2, "pawns": 3}}
//! ```
//!
//! A game file extends nothing, and has its options beside its `name`, with the game's title as `game`.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::assignment::Assignment;
pub use crate::assignment::overlay;
use crate::json::{self, Fault, JsonError};
use crate::text::{printable, unknown};
use crate::{Game, Info, RulesError};

/// The newest version of the format.
pub const VERSION: u64 = 1;

/// The contents of a variant file.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(
    deny_unknown_fields,
    default,
    expecting = "a variant with `extends` and `rules`"
)]
pub struct Variant {
    #[serde(rename = "$schema")]
    _schema: Option<String>,
    #[serde(rename = "version")]
    _version: Option<u64>,
    /// The rule set that it starts from. Only a game's own variants can do without.
    pub extends: Option<String>,
    /// What to call it.
    pub name: Option<String>,
    /// A line about it.
    pub about: Option<String>,
    /// The options that it changes.
    pub rules: Map<String, Value>,
}

impl Variant {
    /// Reads a variant file.
    pub fn parse(bytes: &[u8]) -> Result<Self, JsonError> {
        let mut file = json::parse_file(bytes, "a variant or a game file")?;
        if !file.is_object() {
            return Err(JsonError::new(
                "a variant is a JSON object with `extends` and `rules`",
            ));
        }
        json::check_version(&file, VERSION)?;
        if let Some(words) = file.as_object_mut().filter(|words| is_game_file(words)) {
            let is_heading = |(word, _): &(String, Value)| {
                ["$schema", "version", "name", "about"].contains(&word.as_str())
            };
            let (heading, options) = std::mem::take(words).into_iter().partition(is_heading);
            *words = heading;
            words.insert("rules".to_owned(), Value::Object(options));
        }
        let variant: Self = json::typed(&file).map_err(|error| match error.fault {
            Fault::UnknownKey(..) if error.path.is_empty() => {
                JsonError::new(format!("{error} (options go under `rules`)"))
            }
            _ => error,
        })?;
        let clean = |text: Option<String>| text.map(|text| printable(&text).trim().to_owned());
        Ok(Self {
            name: clean(variant.name),
            about: clean(variant.about),
            ..variant
        })
    }

    /// Whether it describes a whole game, rather than changes to another.
    pub fn is_game_file(&self) -> bool {
        is_game_file(&self.rules) && self.extends.is_none()
    }

    /// One of a game's own variants, in any letter case, with every option filled in.
    pub fn shipped(info: &Info, name: &str) -> Result<Self, JsonError> {
        let Some((_, file)) = info
            .variants
            .iter()
            .find(|(shipped, _)| shipped.eq_ignore_ascii_case(name))
        else {
            let known = info.variants.iter().map(|&(name, _)| name);
            return Err(JsonError::new(unknown(
                &format!("{} variant", info.title),
                name,
                known,
            )));
        };
        let mut variant = Self::parse(file.as_bytes())?;
        if let Some(base) = &variant.extends {
            let mut rules = Self::shipped(info, base.rsplit(':').next().unwrap_or(base))?.rules;
            overlay(&mut rules, variant.rules);
            variant.rules = rules;
        }
        Ok(variant)
    }
}

/// A `board` is enough, so that a file that lacks its title is told just that.
fn is_game_file(words: &Map<String, Value>) -> bool {
    !words.contains_key("extends") && (words.contains_key("game") || words.contains_key("board"))
}

/// Builds a rule set from its options, and returns them too in their one canonical spelling.
pub fn build<G: Game>(
    mut options: Map<String, Value>,
) -> Result<(G, Map<String, Value>), JsonError> {
    G::vet(&mut options)?;
    let blame = |JsonError { path, fault }| match fault {
        _ if !path.is_empty() => RulesError::new(path, fault.to_string()).into(),
        Fault::UnknownKey(key, known) => {
            JsonError::new(unknown("option", &key, known.iter().copied()))
        }
        fault => JsonError { path, fault },
    };
    let rules: G::Rules = json::typed(&options.into()).map_err(blame)?;
    let Ok(Value::Object(canonical)) = serde_json::to_value(&rules) else {
        return Err(JsonError::new(
            "a game's rules must be written as a JSON object",
        ));
    };
    let game = G::new(rules)?;
    let unsound =
        |problem| JsonError::new(format!("{} cannot be played so: {problem}", G::INFO.title));
    game.spec().check().map_err(unsound)?;
    Ok((game, canonical))
}

/// Builds one of a game's own variants, after applying `KEY=VALUE` changes.
pub fn load<G: Game>(name: &str, changes: &[&str]) -> Result<G, JsonError> {
    let mut options = Variant::shipped(&G::INFO, name)?.rules;
    for change in Assignment::parse_all(changes)? {
        change.apply(&mut options)?;
    }
    Ok(build(options)?.0)
}

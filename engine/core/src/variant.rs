//! Variant files: options, laid over those of another variant.
//!
//! ```json
//! {"extends": "senet:ankh", "name": "Short ankh", "rules": {"rows": 2, "pawns": 3}}
//! ```
//!
//! A game file extends nothing, and has its options beside its `name`, with the game's title as `game`.

use serde::Deserialize;
use serde_json::{Map, Value};

use crate::json::{self, JsonError};
use crate::text::{printable, quote, unknown};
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
        let variant: Self = json::typed(file).map_err(|error| match error.path.as_str() {
            "" if error.problem.starts_with("unknown name") => {
                JsonError::new(error.problem + " (options go under `rules`)")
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

/// Lays `changes` over `options`. Objects merge key by key; any other value, a list too, replaces the old one.
pub fn overlay(options: &mut Map<String, Value>, changes: Map<String, Value>) {
    for (key, change) in changes {
        match (options.entry(key).or_insert(Value::Null), change) {
            (Value::Object(inner), Value::Object(change)) => overlay(inner, change),
            (old, change) => *old = change,
        }
    }
}

/// Applies one `KEY=VALUE`. Dots in the key reach into objects and lists. The value is JSON, or else a plain word.
///
/// ```
/// use serde_json::json;
///
/// let mut options = json!({"throws": [{"distance": 6}]});
/// raceboard_core::variant::set(options.as_object_mut().unwrap(), "throws.0.distance=0")?;
/// assert_eq!(options, json!({"throws": [{"distance": 0}]}));
/// # Ok::<(), raceboard_core::RulesError>(())
/// ```
pub fn set(options: &mut Map<String, Value>, assignment: &str) -> Result<(), RulesError> {
    const DEEPEST: usize = 8;
    let (key, text) = assignment
        .split_once('=')
        .map_or((assignment, ""), |(key, text)| (key.trim(), text.trim()));
    let fault = |problem: String| RulesError::new(quote(key).trim_matches('`'), problem);
    if text.is_empty() || key.split('.').count() > DEEPEST {
        return Err(fault("write KEY=VALUE, as in pawns=3".to_owned()));
    }
    let value = match json::parse(text.as_bytes()) {
        Err(error) if text.starts_with(['[', '{']) => return Err(fault(error.to_string())),
        parsed => parsed.unwrap_or_else(|_| text.into()),
    };
    let mut steps = key.split('.');
    let mut slot = options
        .entry(steps.next().unwrap_or(key))
        .or_insert(Value::Null);
    for step in steps {
        if slot.is_null() {
            *slot = Map::new().into();
        }
        slot = match slot {
            Value::Object(inner) => inner.entry(step).or_insert(Value::Null),
            Value::Array(items) => {
                let length = items.len();
                let item = step
                    .parse()
                    .ok()
                    .and_then(|index: usize| items.get_mut(index));
                item.ok_or_else(|| {
                    fault(format!("the list has {length} entries, numbered from 0"))
                })?
            }
            _ => return Err(fault(format!("there is no part {} to set", quote(step)))),
        };
    }
    match (slot, value) {
        (Value::Object(inner), Value::Object(change)) => overlay(inner, change),
        (slot, value) => *slot = value,
    }
    Ok(())
}

/// Builds a rule set from its options, and returns them too in their one canonical spelling.
pub fn build<G: Game>(
    mut options: Map<String, Value>,
) -> Result<(G, Map<String, Value>), JsonError> {
    G::vet(&mut options).map_err(|error| JsonError::new(error.to_string()))?;
    let rules: G::Rules =
        json::typed(options.into()).map_err(|error| match error.path.as_str() {
            "" => JsonError::new(error.problem.replacen("unknown name", "unknown option", 1)),
            path => JsonError::new(RulesError::new(path, error.problem).to_string()),
        })?;
    let Ok(Value::Object(canonical)) = serde_json::to_value(&rules) else {
        return Err(JsonError::new(
            "a game's rules must be written as a JSON object",
        ));
    };
    let game = G::new(rules).map_err(|error| JsonError::new(error.to_string()))?;
    let unsound =
        |problem| JsonError::new(format!("{} cannot be played so: {problem}", G::INFO.title));
    game.spec().check().map_err(unsound)?;
    Ok((game, canonical))
}

/// Builds one of a game's own variants, after applying `KEY=VALUE` changes as [`set`] does.
pub fn load<G: Game>(name: &str, changes: &[&str]) -> Result<G, JsonError> {
    let mut options = Variant::shipped(&G::INFO, name)?.rules;
    for change in changes {
        set(&mut options, change).map_err(|error| JsonError::new(error.to_string()))?;
    }
    Ok(build(options)?.0)
}

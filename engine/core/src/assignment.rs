//! One change to a rule set's options, as `--set` writes it.

use std::fmt;
use std::str::FromStr;

use serde_json::{Map, Value};

use crate::json;
use crate::options::RulesError;
use crate::text::quote;

/// The most steps in a key.
const DEEPEST: usize = 8;

/// A new value for an option. As text it is `KEY=VALUE`, where the value is JSON or else plain words.
///
/// ```
/// use raceboard_core::Assignment;
/// use serde_json::json;
///
/// let mut options = json!({"throws": [{"distance": 6}]});
/// let change: Assignment = "throws.0.distance=0".parse()?;
/// change.apply(options.as_object_mut().unwrap())?;
/// assert_eq!(options, json!({"throws": [{"distance": 0}]}));
/// # Ok::<(), raceboard_core::RulesError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Assignment {
    /// The option. Dots reach into objects and lists.
    pub key: String,
    /// Its value.
    pub value: Value,
}

/// Lays `changes` over `options`. Objects merge key by key; any other value, a list too, replaces the old one.
pub fn overlay(options: &mut Map<String, Value>, changes: Map<String, Value>) {
    for (key, change) in changes {
        merge(options.entry(key).or_insert(Value::Null), change);
    }
}

fn merge(slot: &mut Value, change: Value) {
    match (slot, change) {
        (Value::Object(inner), Value::Object(change)) => overlay(inner, change),
        (slot, change) => *slot = change,
    }
}

fn fault(key: &str, problem: impl Into<String>) -> RulesError {
    RulesError::new(quote(key).trim_matches('`'), problem)
}

impl Assignment {
    /// Gives an option a value.
    pub fn new(key: impl Into<String>, value: impl Into<Value>) -> Self {
        Self {
            key: key.into(),
            value: value.into(),
        }
    }

    /// The same for a value that was typed.
    pub fn typed(key: &str, text: &str) -> Result<Self, RulesError> {
        let (key, text) = (key.trim(), text.trim());
        if text.is_empty() || key.split('.').count() > DEEPEST {
            return Err(fault(key, "write KEY=VALUE, as in pawns=3"));
        }
        match json::parse(text.as_bytes()) {
            Ok(value) => Ok(Self::new(key, value)),
            Err(error) if text.starts_with(['[', '{']) => Err(fault(key, error.to_string())),
            Err(_) => Ok(Self::new(key, text)),
        }
    }

    /// Reads each of some `KEY=VALUE`.
    pub fn parse_all(texts: &[impl AsRef<str>]) -> Result<Vec<Self>, RulesError> {
        texts.iter().map(|text| text.as_ref().parse()).collect()
    }

    /// Changes some options, and says whether they now differ.
    pub fn apply(&self, options: &mut Map<String, Value>) -> Result<bool, RulesError> {
        let before = options.clone();
        let mut steps = self.key.split('.');
        let option = steps.next().unwrap_or_default();
        let mut slot = options.entry(option).or_insert(Value::Null);
        for step in steps {
            slot = part(slot, step).map_err(|problem| fault(&self.key, problem))?;
        }
        merge(slot, self.value.clone());
        Ok(*options != before)
    }

    /// Whether nothing is left of an `earlier` one after this. An object is only merged with what is there.
    pub fn undoes(&self, earlier: &Self) -> bool {
        let rest = earlier.key.strip_prefix(&self.key);
        !self.value.is_object() && rest.is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
    }
}

/// The part of a value that one step of a key leads to.
fn part<'a>(value: &'a mut Value, step: &str) -> Result<&'a mut Value, String> {
    if value.is_null() {
        *value = Map::new().into();
    }
    match value {
        Value::Object(fields) => Ok(fields.entry(step).or_insert(Value::Null)),
        Value::Array(items) => {
            let missing = format!("the list has {} entries, numbered from 0", items.len());
            let index: Option<usize> = step.parse().ok();
            index.and_then(|index| items.get_mut(index)).ok_or(missing)
        }
        _ => Err(format!("there is no part {} to set", quote(step))),
    }
}

impl FromStr for Assignment {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let (key, value) = text.split_once('=').unwrap_or((text, ""));
        Self::typed(key, value)
    }
}

/// Words go without quotes, as a person would write them, wherever they read back the same.
impl fmt::Display for Assignment {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let reads_back = |words: &&str| Self::typed(&self.key, words).as_ref() == Ok(self);
        match self.value.as_str().filter(reads_back) {
            Some(words) => write!(out, "{}={words}", self.key),
            None => write!(out, "{}={}", self.key, self.value),
        }
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    #[test]
    fn a_value_undoes_what_was_set_in_it_unless_it_is_an_object() {
        let undoes = |later: &str, earlier: &str| {
            let [later, earlier] = [later, earlier].map(|text| text.parse::<Assignment>().unwrap());
            later.undoes(&earlier)
        };
        assert!(undoes("on=[6]", "on=[1]") && undoes("on=[6]", "on.0=1"));
        assert!(!undoes("on.0=1", "on=[6]") && !undoes("on=[6]", "onto=1"));
        assert!(!undoes(r#"enter={"on":[6]}"#, "enter.onto=1"));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: prop::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn any_words_read_back_from_their_text(words in "[ a-c0-9=\"\\[{é]{0,8}|true|null") {
            let change = Assignment::new("game", words);
            prop_assert_eq!(change.to_string().parse(), Ok(change));
        }
    }
}

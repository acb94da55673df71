//! How one rule set's options differ from another's.

use serde_json::{Map, Value};

use super::rule_set::RuleSet;

/// One option that differs.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The option, as `--set` would name it.
    pub key: String,
    /// Its value.
    pub now: Value,
    /// Its value in the base, or null if that lacks it.
    pub before: Value,
}

impl RuleSet {
    /// Each option that differs from those of `base`, as deep within it as can be said.
    pub fn changes_from(&self, base: &Self) -> Vec<Change> {
        let mut found = Vec::new();
        compare(
            "",
            &self.options().clone().into(),
            &base.options().clone().into(),
            &mut found,
        );
        // What a game adds to the options for itself is nobody's change.
        let schema = (self.plugin.schema)();
        let words = schema["properties"].as_object();
        found.retain(|change| {
            words.is_none_or(|words| {
                words.contains_key(change.key.split('.').next().unwrap_or_default())
            })
        });
        found
    }
}

fn compare(key: &str, now: &Value, before: &Value, found: &mut Vec<Change>) {
    let inner = |part: &str| format!("{key}.{part}").trim_start_matches('.').to_owned();
    match (now, before) {
        _ if now == before => {}
        (Value::Object(now), Value::Object(before)) => {
            for part in now
                .keys()
                .chain(before.keys().filter(|part| !now.contains_key(*part)))
            {
                let [now, before] =
                    [now, before].map(|fields| fields.get(part).unwrap_or(&Value::Null));
                compare(&inner(part), now, before, found);
            }
        }
        (Value::Array(now), Value::Array(before)) if now.len() == before.len() => {
            for (index, (now, before)) in now.iter().zip(before).enumerate() {
                compare(&inner(&index.to_string()), now, before, found);
            }
        }
        _ => found.push(Change {
            key: key.to_owned(),
            now: now.clone(),
            before: before.clone(),
        }),
    }
}

/// The least that a variant file must lay over `base` to get `options`. Lists are replaced whole.
pub(super) fn difference(
    options: &Map<String, Value>,
    base: &Map<String, Value>,
) -> Map<String, Value> {
    let dropped = base
        .keys()
        .filter(|key| !options.contains_key(*key))
        .map(|key| (key.clone(), Value::Null));
    let changed = options
        .iter()
        .filter_map(|(key, value)| match (value, base.get(key)) {
            (_, Some(before)) if before == value => None,
            (Value::Object(inner), Some(Value::Object(before))) => {
                Some((key.clone(), difference(inner, before).into()))
            }
            _ => Some((key.clone(), value.clone())),
        });
    changed.chain(dropped).collect()
}

//! Every option of a rule set as something to turn, worked out from its schema.

use serde_json::{Map, Value};

/// The most whole numbers that are offered to turn through. Any more are typed.
const WIDEST_RANGE: i64 = 256;

/// One option, or one part of one.
#[derive(Clone, Debug, PartialEq)]
pub struct Knob {
    /// What `--set` would call it.
    pub key: String,
    /// What people call it.
    pub label: String,
    /// What it does, and what its present value means.
    pub help: String,
    /// Its value now.
    pub value: Value,
    /// The values to turn through, each with its name. Without any, it must be typed.
    pub choices: Vec<(String, Value)>,
}

impl Knob {
    /// The number of its next value, or of the one before, unless it must be typed.
    pub fn neighbour(&self, forward: bool) -> Option<usize> {
        let count = self.choices.len();
        let now = self
            .choices
            .iter()
            .position(|(_, value)| *value == self.value)?;
        (count > 1).then(|| (now + if forward { 1 } else { count - 1 }) % count)
    }

    /// Its value, for people.
    pub fn shown(&self) -> String {
        let chosen = self.choices.iter().find(|(_, value)| *value == self.value);
        chosen.map_or_else(|| name(&self.value), |(name, _)| name.clone())
    }
}

fn name(value: &Value) -> String {
    match value {
        Value::Null => "none".to_owned(),
        Value::Bool(true) => "yes".to_owned(),
        Value::Bool(false) => "no".to_owned(),
        Value::String(word) => word.clone(),
        other => other.to_string(),
    }
}

fn description(schema: &Value) -> String {
    schema["description"]
        .as_str()
        .unwrap_or_default()
        .replace('\n', " ")
}

/// The values that a schema lists, each with what it means.
pub fn allowed_values(schema: &Value) -> Vec<(Value, String)> {
    let has_type = |name: &str| {
        schema["type"] == name
            || schema["type"]
                .as_array()
                .is_some_and(|types| types.contains(&name.into()))
    };
    let plain = |value: Value| (value, String::new());
    if let Some(alternatives) = schema["oneOf"].as_array().or(schema["anyOf"].as_array()) {
        let each = Vec::from_iter(alternatives.iter().map(allowed_values));
        // One alternative that must be typed is enough.
        return if each.iter().any(Vec::is_empty) {
            Vec::new()
        } else {
            each.concat()
        };
    }
    if let Some(word) = schema.get("const") {
        return vec![(word.clone(), description(schema))];
    }
    if let Some(words) = schema["enum"].as_array() {
        return words.iter().cloned().map(plain).collect();
    }
    let mut values = match (schema["minimum"].as_i64(), schema["maximum"].as_i64()) {
        (Some(least), Some(most)) if most - least < WIDEST_RANGE => {
            (least..=most).map(Value::from).collect()
        }
        _ if has_type("boolean") => vec![false.into(), true.into()],
        _ => Vec::new(),
    };
    if has_type("null") && (!values.is_empty() || schema["type"] == "null") {
        values.insert(0, Value::Null);
    }
    values.into_iter().map(plain).collect()
}

/// The knobs of all `options`: those that turn before those that are typed, and last the many parts of lists.
pub(super) fn knobs(schema: &Value, options: &Map<String, Value>) -> Vec<Knob> {
    let mut found = Vec::new();
    add(&mut found, "", schema, &options.clone().into());
    found.sort_by_key(|knob| {
        let is_part = knob.key.matches('.').count() > 1;
        (is_part, !is_part && knob.choices.len() < 2)
    });
    found
}

fn add(found: &mut Vec<Knob>, key: &str, schema: &Value, value: &Value) {
    let inner = |part: &str| format!("{key}.{part}").trim_start_matches('.').to_owned();
    let label = key.replace(['.', '_'], " ");
    let members = allowed_values(&schema["items"]);
    // The parts of an option that is switched off have no values to turn.
    let types = schema["type"].as_array();
    let is_off = value.is_null() && types.is_some_and(|types| types.contains(&"null".into()));
    match value {
        _ if let Some(properties) = schema["properties"].as_object().filter(|_| !is_off) => {
            for (part, schema) in properties {
                add(found, &inner(part), schema, &value[part]);
            }
        }
        // A dot in a name could not be told from those of a key.
        Value::Object(fields)
            if !fields.is_empty() && fields.keys().all(|part| !part.contains(['.', '='])) =>
        {
            let mut entry = schema["additionalProperties"].clone();
            if let Some(words) = entry.as_object_mut() {
                words
                    .entry("description")
                    .or_insert(description(schema).into());
            }
            for (part, value) in fields {
                add(found, &inner(part), &entry, value);
            }
        }
        Value::Array(items) if items.first().is_some_and(Value::is_object) => {
            for (index, item) in items.iter().enumerate() {
                add(found, &inner(&index.to_string()), &schema["items"], item);
            }
        }
        // A list of words from a fixed set is a switch for each.
        Value::Array(items) if schema["items"]["oneOf"].is_array() => {
            for (member, meaning) in &members {
                let others = Vec::from_iter(items.iter().filter(|&item| item != member).cloned());
                let with = if items.contains(member) {
                    items.clone()
                } else {
                    [&others[..], std::slice::from_ref(member)].concat()
                };
                found.push(Knob {
                    key: key.to_owned(),
                    label: format!("{label} {}", name(member)),
                    help: format!("{} {meaning}", description(schema)),
                    value: value.clone(),
                    choices: vec![
                        ("no".to_owned(), others.into()),
                        ("yes".to_owned(), with.into()),
                    ],
                });
            }
        }
        _ => {
            let allowed = allowed_values(schema);
            let may_be_null = allowed.iter().any(|(allowed, _)| allowed.is_null());
            // An option that is left out has its default, which comes first.
            let value = match allowed.first() {
                Some((default, _)) if value.is_null() && !may_be_null => default,
                _ => value,
            };
            let meaning = allowed
                .iter()
                .find(|(allowed, meaning)| allowed == value && !meaning.is_empty());
            let now = meaning.map(|(_, meaning)| format!(" Now: {meaning}"));
            found.push(Knob {
                key: key.to_owned(),
                label,
                help: description(schema) + &now.unwrap_or_default(),
                value: value.clone(),
                choices: allowed
                    .into_iter()
                    .map(|(value, _)| (name(&value), value))
                    .collect(),
            });
        }
    }
}

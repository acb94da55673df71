//! One word of a file as a control has it: what it can be, how it is typed, and changing it.

use raceboard_core::json;
use raceboard_described::drawing::check_card_name;
use raceboard_play::{Error, allowed_values};
use serde_json::{Value, json};

use super::{Words, decks, refuse};

const UNKNOWN: &str = "a game file has no such word";

/// The schema of the word at the end of a path.
pub(super) fn schema_at<'a>(schema: &'a Value, path: &[String]) -> Option<&'a Value> {
    let part = |schema: &'a Value, word: &String| {
        let entry = schema
            .get("additionalProperties")
            .filter(|entry| entry.is_object());
        schema["properties"].get(word).or(entry)
    };
    path.iter()
        .try_fold(schema, part)
        .filter(|_| !path.is_empty())
}

/// The schema of a list that a word can be, if it can be one.
fn list_schema(schema: &Value) -> Option<&Value> {
    let alternatives = schema["anyOf"].as_array().into_iter().flatten();
    [schema]
        .into_iter()
        .chain(alternatives)
        .find(|it| it["type"] == "array")
}

/// Whether a word is typed with a line for each of its texts.
pub(super) fn has_lines(schema: &Value) -> bool {
    list_schema(schema).is_some_and(|list| {
        list["items"]["type"] == "string" && allowed_values(&list["items"]).is_empty()
    })
}

/// A value as it is typed.
pub(super) fn typed(value: &Value, schema: &Value) -> String {
    // A throw in quotes is not the number that it looks like.
    let item = |item: &Value| match item.as_str() {
        Some(word) if word.parse::<i64>().is_err() => word.to_owned(),
        _ => item.to_string(),
    };
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
        Value::Array(lines) if has_lines(schema) => {
            Vec::from_iter(lines.iter().map(|line| typed(line, &Value::Null))).join("\n")
        }
        Value::Array(items) => Vec::from_iter(items.iter().map(item)).join(" "),
        other => other.to_string(),
    }
}

/// The value that some text stands for. The game says what is wrong with it, if anything is.
fn parsed(text: &str, schema: &Value) -> Value {
    let item = |word: &str| json::parse(word.as_bytes()).unwrap_or_else(|_| word.into());
    let may_be_one = schema["anyOf"].is_array();
    match list_schema(schema) {
        _ if text.is_empty() => Value::Null,
        Some(_) if has_lines(schema) && may_be_one && !text.contains('\n') => text.into(),
        Some(_) if has_lines(schema) => text.split('\n').map(str::trim_end).collect(),
        Some(_) => text
            .split([' ', ',', '[', ']'])
            .filter(|word| !["", "or", "and"].contains(word))
            .map(item)
            .collect(),
        None if may_be_one && text.starts_with('{') => item(text),
        None => text.into(),
    }
}

/// Gives a word a value, or with null takes it out, and with it any group of words that it leaves empty.
fn set(words: &mut Words, schema: &Value, path: &[String], value: Value) {
    let Some((word, rest)) = path.split_first() else {
        return;
    };
    let is_entry = schema["properties"].get(word).is_none();
    let mut value = value;
    if !rest.is_empty() {
        let mut inner = words
            .get(word)
            .and_then(Value::as_object)
            .cloned()
            .unwrap_or_default();
        set(
            &mut inner,
            schema_at(schema, &path[..1]).unwrap_or(&Value::Null),
            rest,
            value,
        );
        value = if inner.is_empty() && !is_entry {
            Value::Null
        } else {
            inner.into()
        };
    }
    match value {
        Value::Null => words.shift_remove(word),
        value => words.insert(word.clone(), value),
    };
}

/// Gives a word the value with some number. A file stays short, since a switch that is off is left out.
pub(super) fn choose(
    words: &mut Words,
    schema: &Value,
    path: &[String],
    index: usize,
) -> Result<(), Error> {
    let allowed = schema_at(schema, path)
        .map(allowed_values)
        .unwrap_or_default();
    let Some((value, _)) = allowed.into_iter().nth(index) else {
        return refuse("that word has no such value");
    };
    if path == ["draw", "with"] && value == "cards" {
        decks::deal_in(words);
        return Ok(());
    }
    if path == ["draw", "with"] && words.contains_key("cards") {
        decks::put_away(words);
    }
    set(
        words,
        schema,
        path,
        if value == false { Value::Null } else { value },
    );
    Ok(())
}

/// Gives a word what has been typed.
pub(super) fn enter(
    words: &mut Words,
    schema: &Value,
    path: &[String],
    text: &str,
) -> Result<(), Error> {
    // There, an empty line stands for a side.
    let has_gaps = path == ["begin"] && !text.trim().is_empty();
    let text = if has_gaps { text } else { text.trim() };
    match schema_at(schema, path).map(|own| parsed(text, own)) {
        Some(Value::Null) if path == ["game"] => return refuse("a game needs a title"),
        Some(value) => set(words, schema, path, value),
        None => return refuse(UNKNOWN),
    }
    Ok(())
}

/// The schema of the entries of a word that has them by name.
fn entry_schema<'a>(schema: &'a Value, path: &[String]) -> Result<&'a Value, Error> {
    let entries = schema_at(schema, path).map(|own| &own["additionalProperties"]);
    entries
        .filter(|entry| entry.is_object())
        .map_or(refuse(UNKNOWN), Ok)
}

fn is_card(entry: &Value) -> bool {
    entry["properties"].get("forward").is_some()
}

fn group_at<'a>(words: &'a mut Words, path: &[String]) -> Option<&'a mut Words> {
    path.iter()
        .try_fold(words, |group, word| group.get_mut(word)?.as_object_mut())
}

/// What has been `typed` as the name of an `entry`, if none of the `others` has it.
fn free_name(typed: &str, entry: &Value, others: Option<&Words>) -> Result<String, Error> {
    let name = match is_card(entry) {
        true => typed.replace(' ', ""),
        false => typed.trim().to_owned(),
    };
    if is_card(entry) {
        check_card_name(&name).map_err(Error::Input)?;
    }
    let is_it = |other: &String| other.to_lowercase() == name.to_lowercase();
    if name.is_empty() || others.into_iter().flat_map(Words::keys).any(is_it) {
        return refuse("give it a name that no other has");
    }
    Ok(name)
}

/// Adds an entry to a word that has them by name.
pub(super) fn add(
    words: &mut Words,
    schema: &Value,
    path: &[String],
    name: &str,
) -> Result<(), Error> {
    let entry = entry_schema(schema, path)?;
    let name = free_name(name, entry, group_at(words, path).as_deref())?;
    let first = match is_card(entry) {
        true => {
            decks::deal_in(words);
            decks::first_move(&name)
        }
        false if list_schema(entry).is_some() => json!([]),
        false => json!({}),
    };
    set(words, schema, &[path, &[name]].concat(), first);
    Ok(())
}

/// Gives an entry another name. It keeps its rules, and its place among the others.
pub(super) fn rename(
    words: &mut Words,
    schema: &Value,
    path: &[String],
    name: &str,
) -> Result<(), Error> {
    let Some((old, group)) = path.split_last() else {
        return refuse(UNKNOWN);
    };
    let entry = entry_schema(schema, group)?;
    let Some(entries) = group_at(words, group) else {
        return refuse(UNKNOWN);
    };
    let index = entries.keys().position(|known| known == old);
    let Some((index, rules)) = index.zip(entries.shift_remove(old)) else {
        return refuse(UNKNOWN);
    };
    let name = free_name(name, entry, Some(entries))?;
    entries.shift_insert(index, name, rules);
    Ok(())
}

/// Takes out a word or an entry.
pub(super) fn remove(words: &mut Words, schema: &Value, path: &[String]) {
    if path != ["game"] && schema_at(schema, path).is_some() {
        set(words, schema, path, Value::Null);
    }
}

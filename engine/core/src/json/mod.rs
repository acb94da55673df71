//! The one reader of JSON that users write: lenient about encoding, strict about meaning, and clear about faults.

mod fault;
mod reader;

use std::borrow::Cow;
use std::fmt;

use serde::de::{self, Deserialize, DeserializeOwned, Deserializer, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

pub(crate) use fault::Fault;
pub use fault::JsonError;

use crate::text::quote;

/// A value can take fifty times as much memory as its text, so a limit on size alone is not enough.
const MAX_VALUES: usize = 500_000;

/// Reads JSON from a file's bytes. A repeated key is an error.
pub fn parse(bytes: &[u8]) -> Result<Value, JsonError> {
    let text = decode(bytes)?;
    if text.trim().is_empty() {
        return Err(JsonError::new("it is empty"));
    }
    if text.bytes().filter(|byte| b",[{".contains(byte)).count() > MAX_VALUES {
        return Err(JsonError::new(format!(
            "it holds more than the limit of {MAX_VALUES} values"
        )));
    }
    serde_json::from_str(&text)
        .map(|Strict(value)| value)
        .map_err(|error| {
            let line = text
                .lines()
                .nth(error.line().saturating_sub(1))
                .unwrap_or_default();
            let at_fault = line
                .as_bytes()
                .get(error.column().saturating_sub(1)..)
                .unwrap_or_default();
            JsonError::new(match at_fault {
                _ if error.is_eof() => format!("it is cut short at line {}", error.line()),
                _ if error.is_data() => error.to_string(),
                [b'/' | b'#', ..] => {
                    format!("JSON allows no comments, but line {} has one", error.line())
                }
                [b'\'', ..] | [0xe2, 0x80, ..] => {
                    format!("line {} needs plain double quotes", error.line())
                }
                [] => format!("not valid JSON: {error}"),
                rest => format!(
                    "not valid JSON: {error}, at {}",
                    quote(&String::from_utf8_lossy(rest))
                ),
            })
        })
}

/// Like [`parse`], for a file that should be `what`. One that is plainly something else is called so, since the place
/// where its JSON goes wrong would tell nobody anything.
pub fn parse_file(bytes: &[u8], what: &str) -> Result<Value, JsonError> {
    parse(bytes).map_err(
        |error| match bytes.iter().find(|byte| byte.is_ascii_graphic()) {
            None | Some(b'{' | b'[' | b'/' | b'#') => error,
            Some(_) => JsonError::new(format!(
                "it is not {what}, which is JSON and begins with `{{`. \
             The files of other programs, such as .mat and .sgf matches, cannot be opened"
            )),
        },
    )
}

/// Turns JSON into a type. A wrong key or word is answered with the nearest right one.
pub fn typed<T: DeserializeOwned>(value: &Value) -> Result<T, JsonError> {
    serde_path_to_error::deserialize(reader::Reader(value)).map_err(JsonError::from)
}

/// Refuses a file whose `version` is newer than `newest`, before its other contents can confuse the reader.
pub fn check_version(file: &Value, newest: u64) -> Result<(), JsonError> {
    match file.get("version").map(Value::as_u64) {
        Some(Some(version)) if version > newest => Err(JsonError::new(format!(
            "it has format version {version}, which is newer than this raceboard reads ({newest}); please upgrade"
        ))),
        Some(Some(0) | None) => Err(JsonError::new("`version` must be a whole number from 1")),
        _ => Ok(()),
    }
}

/// The text of a file in UTF-8, or in what its byte-order mark names. Every reader of text begins here.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, JsonError> {
    let (text, encoding, is_damaged) = encoding_rs::UTF_8.decode(bytes);
    let is_fault = |letter| letter == '\0' || (is_damaged && letter == char::REPLACEMENT_CHARACTER);
    match text.lines().position(|line| line.contains(is_fault)) {
        None => Ok(text),
        Some(index) => Err(JsonError::new(format!(
            "line {} is not {}; save the text as UTF-8",
            index + 1,
            encoding.name()
        ))),
    }
}

/// A [`Value`] that refuses repeated keys, where serde_json would keep the last without a word.
struct Strict(Value);

impl<'de> Deserialize<'de> for Strict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(StrictVisitor).map(Self)
    }
}

struct StrictVisitor;

macro_rules! accept {
    ($($method:ident: $scalar:ty),*) => {
        $(fn $method<E>(self, value: $scalar) -> Result<Value, E> {
            Ok(value.into())
        })*
    };
}

impl<'de> Visitor<'de> for StrictVisitor {
    type Value = Value;

    accept!(visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_str: &str);

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("JSON")
    }

    fn visit_f64<E>(self, value: f64) -> Result<Value, E> {
        // Some tools write every number with a decimal point.
        Ok(if value.fract() == 0.0 && value.abs() < 1e15 {
            (value as i64).into()
        } else {
            value.into()
        })
    }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Value, A::Error> {
        std::iter::from_fn(|| items.next_element().transpose())
            .map(|item| item.map(|Strict(value)| value))
            .collect()
    }

    fn visit_map<A: MapAccess<'de>>(self, mut entries: A) -> Result<Value, A::Error> {
        let mut map = Map::new();
        while let Some(key) = entries.next_key::<String>()? {
            if map.contains_key(&key) {
                return Err(de::Error::custom(format!(
                    "the key {} is repeated",
                    quote(&key)
                )));
            }
            map.insert(key, entries.next_value::<Strict>()?.0);
        }
        Ok(map.into())
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_encoding_that_notepad_offers_loads() {
        let text = "\u{feff}{\r\n\"name\": \"Zoë\"\r\n}\r\n";
        let little: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        let big: Vec<u8> = text.encode_utf16().flat_map(u16::to_be_bytes).collect();
        for bytes in [text.as_bytes(), &little, &big] {
            assert_eq!(parse(bytes), Ok(json!({"name": "Zoë"})));
        }
    }

    #[test]
    fn faults_are_named_with_their_line() {
        let cases: [(&[u8], &str); 7] = [
            (b"{\0}\0", "line 1 is not UTF-8"),
            (b"{\n// note\n}", "no comments, but line 2"),
            (b"{\"a\": 1,\n}", "trailing comma at line 2"),
            (
                b"{\"a\": 1,\n\"a\": 2}",
                "the key `a` is repeated at line 2",
            ),
            (b"{\n\"a\": [1", "cut short at line 2"),
            (b"{\n\"a\": \"\xe9\"}", "line 2 is not UTF-8"),
            ("{\n“a”: 1}".as_bytes(), "line 2 needs plain double quotes"),
        ];
        for (bytes, expected) in cases {
            let message = parse(bytes).unwrap_err().to_string();
            assert!(message.contains(expected), "{message}");
        }
    }
}

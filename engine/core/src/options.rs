//! Help for declaring and checking a game's options.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, Deserializer, Unexpected, Visitor};
use serde::{Deserialize, Serialize};

/// Why a set of options cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("option `{option}`: {problem}")]
pub struct RulesError {
    option: String,
    problem: String,
}

impl RulesError {
    /// The option and the problem.
    pub(crate) fn parts(&self) -> (&str, &str) {
        (&self.option, &self.problem)
    }

    /// Blames an option. The `problem` should say what is allowed.
    pub fn new(option: impl Into<String>, problem: impl Into<String>) -> Self {
        Self {
            option: option.into(),
            problem: problem.into(),
        }
    }
}

/// A whole-number option from `MIN` to `MAX`. The range is written once, here, and then shows in error messages, in
/// the schema and in the launcher.
///
/// ```
/// use raceboard_core::Ranged;
///
/// assert_eq!(serde_json::from_str::<Ranged<2, 10>>("3").unwrap().get(), 3);
/// let error = serde_json::from_str::<Ranged<2, 10>>("11").unwrap_err();
/// assert!(error.to_string().contains("a whole number from 2 to 10"));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Ranged<const MIN: u8, const MAX: u8>(u8);

impl<const MIN: u8, const MAX: u8> Ranged<MIN, MAX> {
    /// The number, if it is in range.
    pub fn new(value: u8) -> Option<Self> {
        (MIN..=MAX).contains(&value).then_some(Self(value))
    }

    /// The plain number.
    pub const fn get(self) -> u8 {
        self.0
    }
}

/// The least allowed.
impl<const MIN: u8, const MAX: u8> Default for Ranged<MIN, MAX> {
    fn default() -> Self {
        Self(MIN)
    }
}

impl<'de, const MIN: u8, const MAX: u8> Deserialize<'de> for Ranged<MIN, MAX> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(InRange)
    }
}

struct InRange<const MIN: u8, const MAX: u8>;

impl<const MIN: u8, const MAX: u8> Visitor<'_> for InRange<MIN, MAX> {
    type Value = Ranged<MIN, MAX>;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "a whole number from {MIN} to {MAX}")
    }

    fn visit_u64<E: de::Error>(self, value: u64) -> Result<Self::Value, E> {
        u8::try_from(value)
            .ok()
            .and_then(Ranged::new)
            .ok_or_else(|| E::invalid_value(Unexpected::Unsigned(value), &self))
    }
}

impl<const MIN: u8, const MAX: u8> JsonSchema for Ranged<MIN, MAX> {
    fn inline_schema() -> bool {
        true
    }

    fn schema_name() -> Cow<'static, str> {
        format!("From{MIN}To{MAX}").into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({"type": "integer", "minimum": MIN, "maximum": MAX})
    }
}

/// Finds a spot that a lone pawn can reach from one of `starts`, but from which it can never reach `goal`. `next`
/// lists where any draw can take it. Options with such a spot make a game that never ends.
///
/// ```
/// // With throws of 2 alone and an exact finish on 5, a pawn that starts on 0 gets stuck on 4.
/// let next = |spot: u8| Vec::from_iter((spot + 2 <= 5).then_some(spot + 2));
/// assert_eq!(raceboard_core::dead_end([0], 5, next), Some(4));
/// assert_eq!(raceboard_core::dead_end([1], 5, next), None);
/// ```
pub fn dead_end<T: Copy + PartialEq>(
    starts: impl IntoIterator<Item = T>,
    goal: T,
    next: impl Fn(T) -> Vec<T>,
) -> Option<T> {
    let mut open: Vec<(T, Vec<T>)> = Vec::new();
    let mut waiting: Vec<T> = starts.into_iter().collect();
    while let Some(spot) = waiting.pop() {
        if spot != goal && open.iter().all(|(seen, _)| *seen != spot) {
            let onward = next(spot);
            waiting.extend(&onward);
            open.push((spot, onward));
        }
    }
    let mut good = vec![goal];
    while let Some(index) = open
        .iter()
        .rposition(|(_, onward)| onward.iter().any(|spot| good.contains(spot)))
    {
        good.push(open.remove(index).0);
    }
    open.last().map(|&(spot, _)| spot)
}

//! A part of a match, to be played by itself.

use std::fmt;
use std::str::FromStr;

use raceboard_core::text::quote;
use serde::{Deserialize, Serialize};

use crate::error::Error;

const MAX_SHARDS: u64 = 10_000;

/// One of several equal parts of a match, written `2/5`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shard {
    pub(super) number: u64,
    pub(super) of: u64,
}

impl Shard {
    /// All of a match.
    pub const WHOLE: Self = Self { number: 1, of: 1 };

    pub(super) fn is_sound(self) -> bool {
        (1..=self.of).contains(&self.number) && self.of <= MAX_SHARDS
    }
}

impl FromStr for Shard {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let parts = text
            .split_once('/')
            .and_then(|(number, of)| Some((number.trim().parse().ok()?, of.trim().parse().ok()?)));
        let shard = parts
            .map(|(number, of)| Self { number, of })
            .filter(|shard| shard.is_sound());
        shard.ok_or_else(|| {
            Error::Input(format!(
                "a shard is I/N, with I from 1 to N and N at most {MAX_SHARDS}, not {}",
                quote(text)
            ))
        })
    }
}

impl fmt::Display for Shard {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.number, self.of)
    }
}

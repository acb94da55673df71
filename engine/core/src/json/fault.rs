//! What can be wrong with JSON that a user wrote.

use serde::de::{self, Expected, Unexpected};
use serde_path_to_error::Segment;

use crate::options::RulesError;
use crate::text::{printable, unknown};

/// What is wrong with some JSON, and where.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}{fault}", if path.is_empty() { String::new() } else { format!("`{path}`: ") })]
pub struct JsonError {
    /// The keys that lead to the fault, joined by dots. It is empty if the fault is in the text or at the top.
    pub(crate) path: String,
    pub(crate) fault: Fault,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Fault {
    /// A key, and those that are allowed in its place.
    #[error("{}", unknown("name", .0, .1.iter().copied()))]
    UnknownKey(String, &'static [&'static str]),
    #[error(transparent)]
    Option(RulesError),
    #[error("{0}")]
    Other(String),
}

impl JsonError {
    /// The option that it blames, and what is wrong with that, if it blames one.
    pub fn blame(&self) -> Option<(&str, &str)> {
        match &self.fault {
            Fault::Option(error) => Some(error.parts()),
            Fault::UnknownKey(..) | Fault::Other(_) => None,
        }
    }

    pub(crate) fn new(problem: impl Into<String>) -> Self {
        Self {
            path: String::new(),
            fault: Fault::Other(problem.into()),
        }
    }
}

impl From<RulesError> for JsonError {
    fn from(error: RulesError) -> Self {
        Self {
            path: String::new(),
            fault: Fault::Option(error),
        }
    }
}

impl From<serde_path_to_error::Error<Fault>> for JsonError {
    fn from(error: serde_path_to_error::Error<Fault>) -> Self {
        let step = |segment: &Segment| match segment {
            Segment::Seq { index } => index.to_string(),
            named => named.to_string(),
        };
        let mut path = Vec::from_iter(error.path().iter().map(step));
        let fault = error.into_inner();
        path.pop_if(|last| matches!(&fault, Fault::UnknownKey(key, _) if key == last));
        Self {
            path: shorten(&path.join(".")),
            fault,
        }
    }
}

impl de::Error for Fault {
    fn custom<T: std::fmt::Display>(message: T) -> Self {
        Self::Other(shorten(&message.to_string()))
    }

    fn invalid_type(found: Unexpected, expected: &dyn Expected) -> Self {
        let found = match found {
            Unexpected::Unit => Unexpected::Other("null"),
            found => found,
        };
        Self::custom(format!("invalid type: {found}, expected {expected}"))
    }

    fn unknown_variant(word: &str, known: &'static [&'static str]) -> Self {
        Self::Other(unknown("value", word, known.iter().copied()))
    }

    fn unknown_field(key: &str, known: &'static [&'static str]) -> Self {
        Self::UnknownKey(key.to_owned(), known)
    }
}

/// Makes a message printable, and drops its middle if it quotes a huge value.
fn shorten(message: &str) -> String {
    const KEPT: usize = 80;
    let letters = Vec::from_iter(printable(message).chars());
    if letters.len() <= 3 * KEPT {
        return String::from_iter(letters);
    }
    let start = String::from_iter(&letters[..KEPT]);
    let end = String::from_iter(&letters[letters.len() - KEPT..]);
    format!("{start}...{end}")
}

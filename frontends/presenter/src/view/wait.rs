//! What is shown while a job runs.

use schemars::JsonSchema;
use serde::Serialize;

use crate::job::Pending;
use crate::words::narrate;

/// Something that takes a while to find.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub enum Loading<T> {
    /// Here it is.
    Ready(T),
    /// It is being sought, or cannot be had.
    Waiting(Wait),
}

/// What is being waited for.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Wait {
    /// What is being done, or what went wrong.
    pub text: String,
    /// The share of it that is done, if that is known.
    pub share: Option<f64>,
    /// Whether it went wrong.
    pub has_failed: bool,
}

impl Wait {
    pub(crate) fn plain(text: String) -> Self {
        Self {
            text,
            share: None,
            has_failed: false,
        }
    }

    /// What a job says of itself, or else that it is `doing` something.
    pub(crate) fn on<T>(pending: &Pending<T>, doing: &str) -> Self {
        match (pending.error(), pending.progress()) {
            (Some(error), _) => Self {
                has_failed: true,
                ..Self::plain(narrate::sentence(error))
            },
            (None, Some((text, share))) => Self {
                share: Some(share),
                ..Self::plain(text)
            },
            (None, None) => Self::plain(doing.to_owned()),
        }
    }
}

impl<T> Loading<T> {
    pub(crate) fn new(found: Option<T>, wait: Wait) -> Self {
        found.map_or(Self::Waiting(wait), Self::Ready)
    }
}

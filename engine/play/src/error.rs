//! What can go wrong, sorted by whose fault it is.

use std::fmt::Display;
use std::io;
use std::path::{Path, PathBuf};

use raceboard_core::json::JsonError;
use raceboard_core::text::printable;
use raceboard_core::{PositionError, RulesError};

/// A failure, with a message that is fit to show.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// Something that the user typed or loaded is wrong.
    #[error("{0}")]
    Input(String),
    /// Something else went wrong, such as an outside program.
    #[error("{0}")]
    Failed(String),
    /// A long job was cancelled before it had anything to show.
    #[error("stopped before the end")]
    Cancelled,
    /// A file could not be written.
    #[error("cannot write {}: {cause}", shown(path))]
    Write {
        /// The file.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

pub(crate) fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl Error {
    pub(crate) fn input(problem: impl Display) -> Self {
        Self::Input(problem.to_string())
    }

    /// Turns what the system said into a failure to write this file.
    pub(crate) fn writing(path: &Path) -> impl FnOnce(io::Error) -> Self {
        |cause| Self::Write {
            path: path.to_owned(),
            cause,
        }
    }

    /// A fault in what a file holds.
    pub(crate) fn in_file(path: &Path, problem: impl Display) -> Self {
        Self::Input(format!("{}: {problem}", shown(path)))
    }
}

macro_rules! bad_input {
    ($($cause:ty),*) => {
        $(impl From<$cause> for Error {
            fn from(cause: $cause) -> Self {
                Self::input(cause)
            }
        })*
    };
}

bad_input!(JsonError, PositionError, RulesError);

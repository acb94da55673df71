//! When to save.
//!
//! A save rewrites the whole game, so the gaps between saves grow with its length. All of them together
//! then cost a fixed multiple of that length, rather than its square.

use raceboard_play::{Error, SaveFile, Session};
use schemars::JsonSchema;
use serde::Serialize;

/// While only computers move, the game is saved at least so many changes apart.
const LEAST_GAP: usize = 20;
/// Up to so many turns, the game is saved at every prompt.
const ORDINARY_LENGTH: usize = 2000;

/// Whether the save holds the game as it stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub enum Saved {
    /// It does.
    Yes,
    /// It will soon.
    Behind,
    /// The last attempt failed.
    Failed,
}

#[derive(Debug)]
pub(crate) struct Autosave {
    pub(crate) file: SaveFile,
    /// Changes since the last attempt.
    changes: usize,
    has_failed: bool,
}

impl Autosave {
    pub(crate) fn new(file: SaveFile) -> Self {
        Self {
            file,
            changes: usize::MAX,
            has_failed: false,
        }
    }

    pub(crate) fn state(&self) -> Saved {
        match (self.has_failed, self.changes) {
            (true, _) => Saved::Failed,
            (false, 0) => Saved::Yes,
            (false, _) => Saved::Behind,
        }
    }

    pub(crate) fn note_change(&mut self) {
        self.changes = self.changes.saturating_add(1);
    }

    pub(crate) fn is_due(&self, session: &Session, is_prompting: bool) -> bool {
        let length = session.turns().len();
        let gap = match is_prompting {
            _ if session.is_over() => 1,
            true => 1 + length.saturating_sub(ORDINARY_LENGTH) / 16,
            false => LEAST_GAP.max(length / 4),
        };
        self.changes >= gap
    }

    /// Saves unless nothing has changed. Returns anything that the user must be told.
    pub(crate) fn save(&mut self, session: &Session) -> Result<Option<String>, Error> {
        if self.state() == Saved::Yes {
            return Ok(None);
        }
        let written = self.file.write(session);
        self.changes = 0;
        self.has_failed = written.is_err();
        written
    }
}

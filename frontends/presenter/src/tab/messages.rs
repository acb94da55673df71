//! What the page and its engine say to each other. The page's own types are generated from these.

use raceboard_play::MirroredFile;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::game::GamePage;
use super::menu::{MenuPage, SavedPage};
use super::set_up::SetUpPage;
use super::workshop::{Order, ShelfPage, WorkshopPage};
use crate::bytes::Bytes;
use crate::input::Input;
use crate::launcher::{Change, HistoryView};
use crate::profile::Preference;
use crate::room::Invitation;

/// What the page asks.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub enum Request {
    /// The first message.
    Enter {
        /// The files that every screen needs: the settings, the tickets and the variants.
        files: Vec<StoredFile>,
        /// All others.
        #[serde(default)]
        listed: Vec<ListedFile>,
        /// Where to begin.
        route: String,
    },
    /// These files were wanted, or another tab has changed them.
    Files(Vec<StoredFile>),
    /// Another tab has changed these, which are sent only if they are wanted.
    Listed(Vec<ListedFile>),
    /// Go to this route.
    Show(String),
    /// Begin a game of these rules against the computer, or show the seats of last time if they were others.
    Play(String),
    /// Begin a guided game.
    Learn {
        /// Of which rules.
        id: String,
        /// What the learner is called.
        name: Option<String>,
    },
    /// Change the game that is being set up, or begin it.
    SetUp(Change),
    /// Do this in the game.
    Input(Input),
    /// The animation with this number has been shown.
    Shown(u32),
    /// So many milliseconds have passed.
    Wake(u32),
    /// Turn a preference to its next value.
    Turn(Preference),
    /// Open a save, a variant or a game file of the user's.
    Import {
        /// The file's name.
        name: String,
        /// What it holds.
        bytes: Bytes,
    },
    /// Hand over the saved game of this name, or else the game in view.
    Download(Option<String>),
    /// Name a saved game.
    Rename {
        /// Its file.
        save: String,
        /// What to call it.
        title: String,
    },
    /// Delete the saved game of this name.
    Delete(String),
    /// Delete the user's own variant or game with this id.
    Uninstall(String),
    /// List the room with this route no more.
    Unlist(String),
    /// Do this in the workshop.
    Workshop(Order),
    /// Make a link that holds the rules in view, for the page at this address.
    Link(String),
}

/// What the engine says to the page.
#[derive(Clone, Debug, Serialize, JsonSchema)]
#[serde(untagged)]
pub enum Response {
    /// It cannot go on before it has these files, and any that it has named already.
    Wanting {
        /// Their names.
        wanted: Vec<String>,
    },
    /// It has gone on.
    Reply(Box<Reply>),
}

/// What the page must show and store.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Reply {
    pub(super) route: String,
    /// The route of the draft that the game in view is a try of.
    pub(super) way_back: Option<String>,
    /// The link that was asked for, and why it is of no use to a friend, if it is not.
    pub(super) link: Option<(Invitation, Option<String>)>,
    pub(super) screen: Screen,
    /// Refusals and failures, to be shown once.
    pub(super) notices: Vec<String>,
    /// What has happened, a sentence at a time, for a screen reader.
    pub(super) said: Vec<String>,
    /// The files that have changed.
    pub(super) files: Vec<StoredFile>,
    pub(super) preferences: Vec<PreferenceRow>,
    /// `light` or `dark`, if either has been chosen.
    pub(super) theme: String,
    pub(super) sound: bool,
    pub(super) chime: bool,
    pub(super) download: Option<Download>,
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) enum Screen {
    Menu(Box<MenuPage>),
    SetUp(Box<SetUpPage>),
    Saved(SavedPage),
    History(HistoryView),
    Waiting(String),
    Game(Box<GamePage>),
    Shelf(Box<ShelfPage>),
    Workshop(Box<WorkshopPage>),
}

#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct PreferenceRow {
    pub(super) preference: Preference,
    pub(super) label: &'static str,
    pub(super) about: &'static str,
    pub(super) value: String,
}

/// A file for the user to keep.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub(super) struct Download {
    pub(super) name: String,
    pub(super) text: String,
}

impl Download {
    /// A file that is named after its `title`.
    pub(super) fn new(title: &str, text: String) -> Self {
        let plain = |letter: char| {
            if letter.is_alphanumeric() {
                letter
            } else {
                '-'
            }
        };
        Self {
            name: format!("{}.json", String::from_iter(title.chars().map(plain))),
            text,
        }
    }
}

/// A file's name, and when it was written, in milliseconds since 1970.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
pub struct ListedFile(pub(super) String, pub(super) u64);

/// A file as the browser stores it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct StoredFile {
    name: String,
    /// In milliseconds since 1970.
    modified: u64,
    /// A file without any has been deleted.
    bytes: Option<Bytes>,
}

impl From<MirroredFile> for StoredFile {
    fn from(
        MirroredFile {
            name,
            modified,
            bytes,
        }: MirroredFile,
    ) -> Self {
        Self {
            name,
            modified,
            bytes: bytes.map(Bytes),
        }
    }
}

impl From<StoredFile> for MirroredFile {
    fn from(
        StoredFile {
            name,
            modified,
            bytes,
        }: StoredFile,
    ) -> Self {
        Self {
            name,
            modified,
            bytes: bytes.map(|Bytes(bytes)| bytes),
        }
    }
}

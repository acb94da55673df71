//! What the launcher remembers: preferences, the last set-up and the tally of wins.

use std::collections::{BTreeMap, BTreeSet};

use raceboard_core::text::printable;
use raceboard_core::{Seat, json};
use serde::{Deserialize, Serialize};

use super::game::{Phase, Session};
use crate::error::Error;
use crate::players::Seating;
use crate::storage::Home;

const VERSION: u64 = 1;

/// The contents of `settings.json`. Whatever the file leaves out has its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Settings {
    version: u64,
    /// The colours.
    pub theme: Theme,
    /// Whether to draw with ASCII alone.
    pub ascii: bool,
    /// How fast pawns move.
    pub speed: Speed,
    /// Whether a person's turn without a choice passes without a key.
    pub auto_forced: bool,
    /// Whether a person's throw or card stays hidden until they ask for it.
    pub own_draws: bool,
    /// Whether the pawns that can move are listed, and their targets lit.
    pub guides: bool,
    /// Whether the board turns so that a person's side faces them.
    pub facing: bool,
    /// Whether the page plays sounds.
    pub sound: bool,
    /// Whether a sound calls a player in a room who is looking elsewhere.
    pub chime: bool,
    /// Whether special squares and cards are explained the first time that they come up.
    pub tips: bool,
    /// Whether a bar shows the winning chances.
    pub chances: bool,
    /// Whether the tutor asks before a blunder is played.
    pub tutor: bool,
    /// Whether each computer's tree is shown after its move.
    pub debug: bool,
    /// The tips that have been shown.
    pub explained: BTreeSet<String>,
    /// The game that was last set up in the launcher.
    pub last: Option<LastSetup>,
    /// For each game, how each player has done.
    pub tally: BTreeMap<String, BTreeMap<String, Score>>,
}

/// A set of colours.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Theme {
    /// Whichever suits the terminal.
    #[default]
    Auto,
    /// On a dark background.
    Dark,
    /// On a light background.
    Light,
    /// The terminal's own sixteen colours.
    #[serde(alias = "16")]
    Sixteen,
    /// No colour at all.
    Colourless,
}

/// How fast pawns move.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Speed {
    /// No animation and no waiting.
    #[serde(alias = "0", alias = "none")]
    Instant,
    /// Slow enough to count along.
    Slow,
    /// Easy to follow.
    #[default]
    Normal,
    /// For those who know the game.
    Fast,
}

/// Reads and prints a setting as `settings.json` spells it.
macro_rules! spelled_as_stored {
    ($($setting:ty),*) => {
        $(impl std::fmt::Display for $setting {
            fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
                self.serialize(out)
            }
        }

        impl std::str::FromStr for $setting {
            type Err = Error;

            fn from_str(word: &str) -> Result<Self, Error> {
                Ok(json::typed(&word.trim().to_lowercase().into())?)
            }
        })*
    };
}

spelled_as_stored!(Theme, Speed);

/// A game as it was set up in the launcher.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct LastSetup {
    /// The rule set's word.
    pub rules: String,
    /// The options that were turned, with their values.
    pub dials: BTreeMap<String, u64>,
    /// The players as they were listed.
    pub seats: Vec<Seating>,
    /// Which of them started.
    pub starter: usize,
    /// Whether lots were drawn for that instead.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub by_lot: bool,
    /// Whether draws were typed in.
    pub manual_draws: bool,
}

/// One player's record in one game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Score {
    /// Games won.
    pub wins: u64,
    /// Games finished.
    pub games: u64,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: VERSION,
            theme: Theme::default(),
            ascii: false,
            speed: Speed::default(),
            auto_forced: false,
            own_draws: true,
            guides: true,
            facing: false,
            sound: false,
            chime: true,
            tips: true,
            chances: false,
            tutor: false,
            debug: false,
            explained: BTreeSet::new(),
            last: None,
            tally: BTreeMap::new(),
        }
    }
}

impl Settings {
    /// Reads the settings, or gives the defaults if there is no file yet.
    pub fn load(home: &Home) -> Result<Self, Error> {
        let path = home.settings_file();
        if !home.store().is_file(&path) {
            return Ok(Self::default());
        }
        let parsed = json::parse(&home.store().read(&path, 1)?).and_then(|file| {
            json::check_version(&file, VERSION)?;
            json::typed(&file)
        });
        parsed.map_err(|error| Error::in_file(&path, error))
    }

    /// Changes the stored settings. They are read afresh under a lock, so that another window's changes are kept, and a file that
    /// cannot be read is never overwritten.
    pub fn update(home: &Home, change: impl FnOnce(&mut Self)) -> Result<(), Error> {
        let _lock = home.store().lock(home.config());
        let mut settings = Self::load(home)?;
        change(&mut settings);
        home.store().write(
            &home.settings_file(),
            format!("{:#}\n", serde_json::json!(settings)).as_bytes(),
        )
    }

    /// The tally of a game in one line, those who have played most first, if it has any.
    pub fn tally_line(&self, game: &str) -> Option<String> {
        let mut scores: Vec<_> = self.tally.get(game)?.iter().collect();
        scores.sort_by_key(|(_, score)| std::cmp::Reverse(score.games));
        let scores = scores
            .iter()
            .take(4)
            .map(|(who, Score { wins, games })| format!("{} {wins}/{games}", printable(who)));
        Some(format!("Wins: {}", scores.collect::<Vec<_>>().join(", ")))
    }

    /// Adds a won game to the tally, if a person played in it. People count by name, and computers by their kind.
    /// A person who had none of the `own` seats is left out.
    pub fn count(&mut self, session: &Session, own: &[Seat]) {
        let Phase::Won(winner) = session.phase() else {
            return;
        };
        if !session.has_humans() || session.is_practice() {
            return;
        }
        let spec = session.spec();

        let mut results: BTreeMap<String, bool> = BTreeMap::new();
        for seat in spec
            .seats()
            .filter(|&seat| !session.is_elsewhere(seat, own))
        {
            *results.entry(session.who(seat)).or_default() |= spec.team(seat) == winner;
        }
        let tally = self.tally.entry(session.rules().family()).or_default();
        for (who, won) in results {
            let score = tally.entry(who).or_default();
            *score = Score {
                wins: score.wins.saturating_add(won.into()),
                games: score.games.saturating_add(1),
            };
        }
    }
}

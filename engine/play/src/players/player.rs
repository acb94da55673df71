//! Who or what makes a seat's moves, and how that is written.

use std::fmt;
use std::str::FromStr;

use raceboard_ai::MAX_PLAYOUTS;
use raceboard_core::text::{printable, quote, unknown};
use serde::{Deserialize, Serialize};

use super::outside::Chooser;
use super::search_settings::{Eval, Search, settings};
use crate::error::Error;
use crate::rules::engine::Callback;

/// A kind of player. It reads and prints as the command line writes it.
///
/// ```
/// use raceboard_play::Player;
///
/// let player: Player = "Search: depth=3, cache=off".parse()?;
/// assert_eq!(player.to_string(), "search:depth=3,cache=off");
/// # Ok::<(), raceboard_play::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Player {
    /// A person at this terminal.
    Human,
    /// Picks evenly among the distinct results of the legal moves.
    Random,
    /// One of the four levels.
    Level(Level),
    /// Expectiminimax, set up by hand.
    Search(Search),
    /// Monte Carlo tree search, with so many random playouts for a move.
    Mcts(u32),
    /// Plays from a solved table.
    Perfect,
    /// An outside program, by its command line. Only [`FromStr`] gives this: one in a file or a request is refused.
    Command(String),
    /// A function of the program that embeds the engine. No text gives this.
    Function(Callback<Chooser>),
}

/// How well the computer plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Level {
    /// A child can beat it.
    Beginner,
    /// A fair game for most people.
    Casual,
    /// Makes few mistakes.
    Strong,
    /// The best that answers at once.
    Expert,
}

impl Level {
    /// From weakest to strongest.
    pub const ALL: [Self; 4] = [Self::Beginner, Self::Casual, Self::Strong, Self::Expert];

    fn name(self) -> &'static str {
        ["beginner", "casual", "strong", "expert"][self as usize]
    }
}

impl Player {
    /// The opponent when none is named.
    pub const COMPUTER: Self = Self::Level(Level::Casual);

    /// What it judges positions by, if it searches.
    pub fn eval(&self) -> Option<&Eval> {
        match self {
            Self::Human | Self::Command(_) | Self::Function(_) => None,
            Self::Random | Self::Mcts(_) => Some(&Eval::Progress),
            Self::Level(_) => Some(&Eval::Learned),
            Self::Search(search) => Some(&search.eval),
            Self::Perfect => Some(&Eval::Table),
        }
    }

    /// Whether a person plays.
    pub fn is_human(&self) -> bool {
        *self == Self::Human
    }
}

/// Reads the settings of `mcts:`.
fn playouts(text: &str) -> Result<u32, String> {
    const USUAL: u32 = 1000;
    let mut given = None;
    for (key, value) in settings(text) {
        if key != "playouts" {
            return Err(unknown("mcts setting", &key, ["playouts"]));
        }
        let number = value
            .parse()
            .ok()
            .filter(|number| (1..=MAX_PLAYOUTS).contains(number));
        let wrong = || {
            format!(
                "`playouts` must be from 1 to {MAX_PLAYOUTS}, not {}",
                quote(value)
            )
        };
        if given.replace(number.ok_or_else(wrong)?).is_some() {
            return Err("`playouts` is given twice".to_owned());
        }
    }
    Ok(given.unwrap_or(USUAL))
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind = kind.trim().to_lowercase();
        let level = Level::ALL.into_iter().find(|level| level.name() == kind);
        match (kind.as_str(), level) {
            ("search", _) => Search::parse(rest).map(Self::Search).map_err(Error::Input),
            ("mcts", _) => playouts(rest).map(Self::Mcts).map_err(Error::Input),
            ("cmd", _) if rest.trim().is_empty() => Err(Error::input(
                "`cmd:` needs a command, as in cmd:python3 bot.py",
            )),
            ("cmd", _) => Ok(Self::Command(rest.trim().to_owned())),
            ("human" | "random" | "perfect", _) | (_, Some(_)) if !rest.is_empty() => {
                Err(Error::Input(format!(
                    "`{kind}` takes no settings here, so not {}",
                    quote(rest)
                )))
            }
            ("human", _) => Ok(Self::Human),
            ("perfect", _) => Ok(Self::Perfect),
            ("random", _) => Ok(Self::Random),
            (_, Some(level)) => Ok(Self::Level(level)),
            _ => {
                let known = ["human", "random"]
                    .into_iter()
                    .chain(Level::ALL.map(Level::name))
                    .chain([
                        "perfect",
                        "search:depth=N",
                        "mcts:playouts=N",
                        "cmd:PROGRAM",
                    ]);
                Err(Error::Input(unknown("player", text, known)))
            }
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Human => out.write_str("human"),
            Self::Perfect => out.write_str("perfect"),
            Self::Random => out.write_str("random"),
            Self::Command(command) => write!(out, "cmd:{}", printable(command)),
            Self::Level(level) => out.write_str(level.name()),
            Self::Search(search) => search.fmt(out),
            Self::Mcts(playouts) => write!(out, "mcts:playouts={playouts}"),
            Self::Function(function) => function.fmt(out),
        }
    }
}

impl TryFrom<String> for Player {
    type Error = Error;

    fn try_from(text: String) -> Result<Self, Error> {
        match text.parse()? {
            Self::Command(_) => Err(Error::input(
                "an outside program can be named only on the command line",
            )),
            player => Ok(player),
        }
    }
}

impl From<Player> for String {
    fn from(player: Player) -> Self {
        player.to_string()
    }
}

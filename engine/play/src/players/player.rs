//! Who or what makes a seat's moves, and how that is written.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use raceboard_ai::{Budget, MAX_DEPTH};
use raceboard_core::text::{printable, quote, unknown};
use serde::{Deserialize, Serialize};

use crate::error::Error;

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
    /// Plays from a solved table.
    Perfect,
    /// An outside program, by its command line. Only [`FromStr`] gives this: one in a file or a request is refused.
    Command(String),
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

/// The settings of a `search:` player.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Search {
    /// How much it may search.
    pub budget: Budget,
    /// What it judges positions by.
    pub eval: Eval,
    /// Whether it remembers positions that come up again.
    pub cache: bool,
    /// Whether it skips moves that cannot matter.
    pub prune: bool,
}

/// An evaluator, by name.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Eval {
    /// The steps that the pawns have come.
    Progress,
    /// The network that taught itself these rules.
    Learned,
    /// The exact values of a solved table.
    Table,
    /// The game's own hand-made score, if it has one of this name.
    HandMade(String),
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
            Self::Human | Self::Command(_) => None,
            Self::Random => Some(&Eval::Progress),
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

impl Search {
    /// A search with the `progress` evaluator, the cache and pruning.
    pub fn new(budget: Budget) -> Self {
        Self {
            budget,
            eval: Eval::Progress,
            cache: true,
            prune: true,
        }
    }

    fn parse(settings: &str) -> Result<Self, String> {
        let mut search = Self::new(Budget::Depth(3));
        let mut seen = Vec::new();
        for setting in settings
            .to_lowercase()
            .split(',')
            .filter(|setting| !setting.trim().is_empty())
        {
            let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
            let key = key.trim();
            let value = value.trim();
            let wrong = |allowed: &str| format!("`{key}` must be {allowed}, not {}", quote(value));
            let switch = || {
                ["off", "on"]
                    .iter()
                    .position(|&word| word == value)
                    .ok_or_else(|| wrong("on or off"))
            };
            match key {
                "depth" => {
                    let depth = value
                        .parse()
                        .ok()
                        .filter(|depth| (1..=MAX_DEPTH).contains(depth));
                    search.budget = Budget::Depth(
                        depth.ok_or_else(|| wrong(&format!("from 1 to {MAX_DEPTH}")))?,
                    );
                }
                "nodes" => {
                    let nodes = value.parse().ok().filter(|&nodes| nodes > 0);
                    search.budget =
                        Budget::Nodes(nodes.ok_or_else(|| wrong("a whole number from 1"))?);
                }
                "time" => {
                    search.budget =
                        Budget::Time(duration(value).ok_or_else(|| wrong(DURATION_FORM))?)
                }
                "eval" if value == "progress" => search.eval = Eval::Progress,
                "eval" if value == "learned" => search.eval = Eval::Learned,
                "eval" if value == "table" => search.eval = Eval::Table,
                "eval" => search.eval = Eval::HandMade(value.to_owned()),
                "cache" => search.cache = switch()? == 1,
                "prune" => search.prune = switch()? == 1,
                _ => {
                    return Err(unknown(
                        "search setting",
                        key,
                        ["depth", "nodes", "time", "eval", "cache", "prune"],
                    ));
                }
            }
            let kind = if matches!(key, "depth" | "nodes" | "time") {
                "budget (depth, nodes or time)"
            } else {
                key
            };
            if seen.iter().any(|earlier| earlier == kind) {
                return Err(format!("a search takes only one {kind}"));
            }
            seen.push(kind.to_owned());
        }
        Ok(search)
    }
}

const DURATION_FORM: &str = "a time from 1ms to 24h, such as 200ms, 1.5s or 2m";

/// Reads a time such as `200ms`, `1.5s`, `2m` or `1h`, from a millisecond to a day.
pub fn parse_duration(text: &str) -> Result<Duration, Error> {
    duration(text.trim()).ok_or_else(|| Error::Input(format!("it must be {DURATION_FORM}")))
}

fn duration(text: &str) -> Option<Duration> {
    // A fraction may be typed without its zero.
    let time = humantime::parse_duration(&format!("0{}", text.trim_start_matches('+'))).ok()?;
    let milliseconds = (time.as_secs_f64() * 1e3).round();
    (1.0..=8.64e7)
        .contains(&milliseconds)
        .then(|| Duration::from_millis(milliseconds as u64))
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (kind, rest) = text.split_once(':').unwrap_or((text, ""));
        let kind = kind.trim().to_lowercase();
        let level = Level::ALL.into_iter().find(|level| level.name() == kind);
        match (kind.as_str(), level) {
            ("search", _) => Search::parse(rest).map(Self::Search).map_err(Error::Input),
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
                    .chain(["perfect", "search:depth=N", "cmd:PROGRAM"]);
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
            Self::Search(Search {
                budget,
                eval,
                cache,
                prune,
            }) => {
                match budget {
                    Budget::Depth(depth) => write!(out, "search:depth={depth}")?,
                    Budget::Nodes(nodes) => write!(out, "search:nodes={nodes}")?,
                    Budget::Time(time) => write!(out, "search:time={}ms", time.as_millis())?,
                }
                match eval {
                    Eval::Progress => {}
                    Eval::Learned => out.write_str(",eval=learned")?,
                    Eval::Table => out.write_str(",eval=table")?,
                    Eval::HandMade(name) => write!(out, ",eval={name}")?,
                }
                let switches = [("cache", cache), ("prune", prune)];
                switches
                    .iter()
                    .filter(|(_, on)| !**on)
                    .try_for_each(|(name, _)| write!(out, ",{name}=off"))
            }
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

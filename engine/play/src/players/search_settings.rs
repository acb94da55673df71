//! The settings of a `search:` player, and how they are written.

use std::fmt;
use std::path::PathBuf;
use std::time::Duration;

use raceboard_ai::{Budget, MAX_DEPTH};
use raceboard_core::text::{quote, unknown};

use crate::error::{Error, shown};
use crate::rules::engine::{Callback, Judge};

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
    /// The network in a file.
    Weights(PathBuf),
    /// A function of the program that embeds the engine. No text gives this.
    Function(Callback<Judge>),
}

/// Each `KEY=VALUE` of a list, with the key in lower case.
pub(super) fn settings(text: &str) -> impl Iterator<Item = (String, &str)> {
    let given = text.split(',').filter(|setting| !setting.trim().is_empty());
    given.map(|setting| {
        let (key, value) = setting.split_once('=').unwrap_or((setting, ""));
        (key.trim().to_lowercase(), value.trim())
    })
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

    pub(super) fn parse(text: &str) -> Result<Self, String> {
        let mut search = Self::new(Budget::Depth(3));
        let mut seen = Vec::new();
        let mut weights = None;
        for (key, typed) in settings(text) {
            let lower_case = typed.to_lowercase();
            let (key, value) = (key.as_str(), lower_case.as_str());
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
                "weights" if typed.is_empty() => return Err(wrong("the path of a file")),
                "weights" => weights = Some(PathBuf::from(typed)),
                "cache" => search.cache = switch()? == 1,
                "prune" => search.prune = switch()? == 1,
                _ => {
                    return Err(unknown(
                        "search setting",
                        key,
                        [
                            "depth", "nodes", "time", "eval", "weights", "cache", "prune",
                        ],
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
        if let Some(path) = weights {
            if search.eval != Eval::Learned && seen.iter().any(|key| key == "eval") {
                return Err(
                    "`weights` hold a network, so they go with no `eval` but `learned`".to_owned(),
                );
            }
            search.eval = Eval::Weights(path);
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

impl fmt::Display for Search {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.budget {
            Budget::Depth(depth) => write!(out, "search:depth={depth}")?,
            Budget::Nodes(nodes) => write!(out, "search:nodes={nodes}")?,
            Budget::Time(time) => write!(out, "search:time={}ms", time.as_millis())?,
        }
        match &self.eval {
            Eval::Progress => {}
            Eval::Learned => out.write_str(",eval=learned")?,
            Eval::Table => out.write_str(",eval=table")?,
            Eval::HandMade(name) => write!(out, ",eval={name}")?,
            Eval::Weights(path) => write!(out, ",weights={}", shown(path))?,
            Eval::Function(function) => write!(out, ",eval={function}")?,
        }
        let switches = [("cache", self.cache), ("prune", self.prune)];
        let mut off = switches.iter().filter(|(_, is_on)| !is_on);
        off.try_for_each(|(name, _)| write!(out, ",{name}=off"))
    }
}

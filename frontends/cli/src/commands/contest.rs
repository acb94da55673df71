//! `match` and `merge`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use raceboard_core::text::printable;
use raceboard_play::arena::{Match, Results, Sprt};
use raceboard_play::{Error, Registry};

use super::match_flags::MatchFlags;
use super::{league, match_report};
use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard match senet expert casual --games 2000
  raceboard match oops --set players=2 strong 'cmd:python3 bot.py' --sprt
  raceboard match senet:ankh --also ur beginner casual strong")]
pub(crate) struct Contest {
    #[command(flatten)]
    rules: RulesArguments,
    /// The players. The last fills any seats left over; with more players than seats, every pair meets.
    #[arg(value_name = "PLAYER", required = true)]
    players: Vec<String>,
    /// Play the same match under another rule set too. Repeat it for more.
    #[arg(long, value_name = "RULES")]
    also: Vec<String>,
    /// Games for each pairing [default: 1000, or up to 100000 with --sprt].
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Stop as soon as it is clear whether the first player is LOW or HIGH Elo stronger [default: 0,20].
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, require_equals = true, default_missing_value = "0,20", value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    #[command(flatten)]
    flags: MatchFlags,
}

#[derive(Debug, Args)]
#[command(after_help = "Example:
  parallel 'raceboard match ur expert strong --games 40000 --shard {}/4 --json > part{}.json' ::: 1 2 3 4
  raceboard merge part*.json")]
pub(crate) struct Merge {
    /// The JSON of every shard.
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Print JSON.
    #[arg(long)]
    json: bool,
    /// For a league, write a page with the table and a plot to this file.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Let --html replace a file that is not a league's page.
    #[arg(long, requires = "html")]
    overwrite: bool,
}

fn parse_sprt(text: &str) -> Result<Sprt, &'static str> {
    let bounds = text
        .split_once(',')
        .and_then(|(low, high)| Sprt::new(low.trim().parse().ok()?, high.trim().parse().ok()?));
    bounds.ok_or("it must be two Elo differences in rising order, within 1000 of zero, as in 0,20")
}

impl Contest {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let mut plan = Match::new(self.rules.load(registry)?, []);
        for word in &self.also {
            plan.rules
                .push(registry.load_with(word, &self.rules.changes)?);
        }
        plan.games = self.games.unwrap_or(if self.sprt.is_some() {
            100_000
        } else {
            plan.games
        });

        plan.sprt = self.sprt;
        let (results, stopped) = self.flags.play(plan, &self.players, registry, shared)?;
        match_report::write(
            &mut io::stdout().lock(),
            &results,
            self.sprt,
            self.flags.json,
        )?;
        progress::verdict(stopped)
    }
}

impl Merge {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let mut shards = Vec::new();
        for file in &self.files {
            let shard = Results::read(file)?;
            if shard.interrupted {
                let name = printable(&file.to_string_lossy());
                writeln!(
                    io::stderr(),
                    "Warning: {name} was interrupted, so games are missing. Its command with --resume={name} plays them."
                )?;
            }
            shards.push(shard);
        }
        let whole = Results::merge(shards)?;
        match (whole.league, self.html.as_deref()) {
            (true, page) => {
                league::check_page(page, self.overwrite)?;
                league::report(&whole, self.json, page, shared.look(registry.home()))
            }
            (false, None) => Ok(match_report::write(
                &mut io::stdout().lock(),
                &whole,
                None,
                self.json,
            )?),
            (false, Some(_)) => Err(Error::Input(
                "only a league has a page, and these are shards of a match".into(),
            )
            .into()),
        }
    }
}

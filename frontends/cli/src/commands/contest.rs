//! `match` and `merge`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Result;
use clap::Args;
use raceboard_core::record::MAX_MOVES;
use raceboard_core::text::printable;
use raceboard_play::arena::{Checkpoint, Match, Pairing, Results, Shard, Sprt};
use raceboard_play::{Error, Player, Registry, Watch, parse_duration};

use super::match_files::{MatchFiles, Sheet, check_records};
use super::match_report;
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
    /// The number that decides every game's draws.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A game that reaches so many moves is unfinished, and nobody's win.
    #[arg(long, value_name = "N", default_value_t = MAX_MOVES)]
    max_moves: usize,
    /// How long an outside program may take over a move.
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    move_time: Duration,
    /// How much longer it may take over its first move, since it must load.
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = parse_duration)]
    start_time: Duration,
    /// Stop as soon as it is clear whether the first player is LOW or HIGH Elo stronger [default: 0,20].
    #[arg(long, value_name = "LOW,HIGH", num_args = 0..=1, require_equals = true, default_missing_value = "0,20", value_parser = parse_sprt)]
    sprt: Option<Sprt>,
    /// Play only part I of N. `merge` adds up the parts' JSON.
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print JSON.
    #[arg(long)]
    json: bool,
    /// Put times in the JSON too, which is otherwise the same in every run.
    #[arg(long)]
    timing: bool,
    /// Write a row for each game to this file.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save each game in this folder.
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Let --csv and --records replace files that are not this match's.
    #[arg(long)]
    overwrite: bool,
    /// Go on with this match where it was stopped, or from the JSON that it printed then.
    #[arg(long, alias = "continue", value_name = "FILE", num_args = 0..=1, require_equals = true)]
    resume: Option<Option<PathBuf>>,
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
        for name in &self.players {
            plan.players
                .push((printable(name), name.parse::<Player>()?));
        }
        plan.games = self.games.unwrap_or(if self.sprt.is_some() {
            100_000
        } else {
            plan.games
        });
        plan.seed = self.seed;
        plan.most_moves = self.max_moves;
        plan.move_time = self.move_time;
        plan.start_time = self.start_time;
        plan.sprt = self.sprt;
        plan.shard = self.shard.unwrap_or(Shard::WHOLE);
        plan.threads = shared.threads();
        plan.records = self.records.is_some();

        for rules in &plan.rules {
            progress::prepare(
                rules,
                plan.players.iter().map(|(_, player)| rules.mover(player)),
                plan.threads,
            )?;
        }
        let fresh = plan.begin(&Watch::default())?;
        let checkpoint = Checkpoint::of(registry.home(), &fresh);
        if let Some(folder) = &self.records
            && !self.overwrite
        {
            check_records(folder, &plan, &fresh)?;
        }
        let earlier = match &self.resume {
            None => fresh,
            Some(Some(file)) => Results::read(file)?,
            Some(None) => checkpoint.read()?.ok_or_else(|| {
                Error::Input("no match with these rules, players and flags has been stopped".into())
            })?,
        };
        let mut sheet = self
            .csv
            .as_deref()
            .map(|path| Sheet::new(path, &plan, self.overwrite))
            .transpose()?;
        if let Some(sheet) = &mut sheet {
            plan.check_earlier(&earlier, &Watch::default())?;
            sheet.skip(earlier.pairings.iter().map(Pairing::games).sum())?;
        }
        let mut files = MatchFiles {
            sheet,
            records: self.records.as_deref(),
            checkpoint,
            last_checkpoint: Instant::now(),
        };
        let (results, stopped) =
            progress::follow_until_stopped(|watch| plan.run(Some(earlier), watch, &mut files))?;
        let mut results = results?;
        files.flush()?;
        if !results.interrupted {
            files.checkpoint.remove();
        } else if files.checkpoint.write(&results).is_ok() {
            writeln!(
                io::stderr(),
                "The same command with --resume goes on from here."
            )?;
        }
        if self.json && !self.timing {
            results.forget_times();
        }
        match_report::write(&mut io::stdout().lock(), &results, self.sprt, self.json)?;
        progress::verdict(stopped)
    }
}

impl Merge {
    pub(crate) fn run(self) -> Result<()> {
        let mut shards = Vec::new();
        for file in &self.files {
            let shard = Results::read(file)?;
            if shard.interrupted {
                let name = printable(&file.to_string_lossy());
                writeln!(
                    io::stderr(),
                    "Warning: {name} was interrupted, so games are missing. `match --resume={name}` plays them."
                )?;
            }
            shards.push(shard);
        }
        Ok(match_report::write(
            &mut io::stdout().lock(),
            &Results::merge(shards)?,
            None,
            self.json,
        )?)
    }
}

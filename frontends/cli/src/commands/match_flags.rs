//! The flags that `match` and `league` share, and playing by them.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use raceboard_core::record::MAX_MOVES;
use raceboard_core::text::printable;
use raceboard_play::arena::{Checkpoint, Match, Pairing, Results, Shard};
use raceboard_play::{Registry, Watch, parse_duration};

use super::match_files::{MatchFiles, Sheet, check_records};
use crate::arguments::Shared;
use crate::progress;

#[derive(Debug, Args)]
pub(super) struct MatchFlags {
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
    /// Play only part I of N. `merge` adds up the parts' JSON.
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print JSON.
    #[arg(long)]
    pub(super) json: bool,
    /// Put times in the JSON too, which is otherwise the same in every run.
    #[arg(long)]
    timing: bool,
    /// Write a row for each game to this file.
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Save each game in this folder.
    #[arg(long, value_name = "DIR")]
    records: Option<PathBuf>,
    /// Let the flags that write files replace ones that are not theirs.
    #[arg(long)]
    pub(super) overwrite: bool,
    /// Go on where it was stopped, or from the JSON that it printed then.
    #[arg(long, alias = "continue", value_name = "FILE", num_args = 0..=1, require_equals = true)]
    resume: Option<Option<PathBuf>>,
}

impl MatchFlags {
    /// Seats the `players` in a plan, and plays it. Also returns whether it was stopped.
    pub(super) fn play(
        &self,
        mut plan: Match,
        players: &[String],
        registry: &Registry,
        shared: &Shared,
    ) -> Result<(Results, bool)> {
        for name in players {
            plan.players.push((printable(name), name.parse()?));
        }
        plan.seed = self.seed;
        plan.most_moves = self.max_moves;
        plan.move_time = self.move_time;
        plan.start_time = self.start_time;
        plan.shard = self.shard.unwrap_or(Shard::WHOLE);
        plan.threads = shared.threads();
        plan.records = self.records.is_some();
        plan.check()?;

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
            Some(None) => checkpoint.resume()?,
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
        };
        let (results, stopped) =
            progress::follow_until_stopped(|watch| plan.run(Some(earlier), watch, &mut files))?;
        let mut results = results?;
        files.flush()?;
        if files.checkpoint.close(&results) {
            writeln!(
                io::stderr(),
                "The same command with --resume goes on from here."
            )?;
        }
        if self.json && !self.timing {
            results.forget_times();
        }
        Ok((results, stopped))
    }
}

//! `solve` and `grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use raceboard_core::text::printable;
use raceboard_play::arena::{self, Interval};
use raceboard_play::{Player, Registry, bytes_in_words, free_memory, read_decisions};
use raceboard_presenter::words::table::{duration, percent};
use serde_json::json;

use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Example:
  raceboard solve senet:ankh --set pawns=3
  raceboard play senet:ankh --set pawns=3 --seat human --seat perfect")]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: RulesArguments,
    /// Refuse to begin if it needs more than so many gigabytes [default: what is free].
    #[arg(long, value_name = "GB")]
    memory: Option<f64>,
    /// Solve again, even if there is a table already.
    #[arg(long)]
    again: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Debug, Args)]
#[command(after_help = "Example:\n  raceboard grade ur --set pawns=3 casual")]
pub(crate) struct Grade {
    #[command(flatten)]
    rules: RulesArguments,
    /// The player to grade.
    #[arg(value_parser = str::parse::<Player>)]
    player: Player,
    /// How many games against `perfect` to take its decisions from.
    #[arg(long, value_name = "N", default_value_t = 400, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    games: u64,
    /// Use these decisions instead of a table: JSON lines with `position`, `draw`, and `results` that each have a `win`.
    #[arg(long, value_name = "FILE", conflicts_with = "games")]
    positions: Option<PathBuf>,
    /// The number that decides the draws, and the player's whims.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let rules = self.rules.load(registry)?;
        let is_damaged = !self.again && rules.has_damaged_table();
        if is_damaged {
            writeln!(
                io::stderr(),
                "The table of {} is damaged, so it is made again.",
                rules.id()
            )?;
        }
        let (solved, path) = match if self.again || is_damaged {
            None
        } else {
            rules.stored_table()?
        } {
            Some(stored) => stored,
            None => {
                let size = rules.solve_size(
                    self.memory
                        .map_or_else(free_memory, |gigabytes| (gigabytes * 1e9) as u64),
                )?;
                let memory = bytes_in_words(size.memory);
                let disk = bytes_in_words(3 * size.positions);
                writeln!(
                    io::stderr(),
                    "{} has {} positions, and needs about {memory} of memory and {disk} of disk.",
                    rules.id(),
                    size.positions
                )?;
                progress::follow_until_stopped(|watch| {
                    let share = || watch.progress().map_or(0.0, |(_, share)| share);
                    rules.solve(shared.threads(), watch).inspect_err(|_| {
                        if watch.is_cancelled() {
                            let _ = writeln!(
                                io::stderr(),
                                "The solve had come {} of the way.",
                                percent(share())
                            );
                        }
                    })
                })?
                .0?
            }
        };
        let out = &mut io::stdout().lock();
        let path = path.to_string_lossy();
        if self.json {
            let mut report = json!(solved);
            report["rules"] = rules.id().into();
            report["table"] = path.into();
            writeln!(out, "{report:#}")?;
        } else {
            let chance = solved.first_player_wins;
            let residual = solved.residual;
            writeln!(
                out,
                "With perfect play the first player wins {chance:.6} of games."
            )?;
            writeln!(
                out,
                "The last sweep changed no value by more than {residual:.1e}, which is no bound on the error."
            )?;
            writeln!(
                io::stderr(),
                "The table is in {}, and `perfect` can now play.",
                printable(&path)
            )?;
        }
        Ok(())
    }
}

impl Grade {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let rules = self.rules.load(registry)?;
        let player = &self.player;
        let threads = shared.threads();
        let decisions = self
            .positions
            .map(|path| read_decisions(&rules, &path))
            .transpose()?;
        let (grade, stopped) = progress::follow_until_stopped(|watch| match &decisions {
            Some(decisions) => {
                arena::Grade::on_decisions(&rules, player, decisions, self.seed, threads, watch)
            }
            None => arena::Grade::in_games(&rules, player, self.games, self.seed, threads, watch),
        })?;
        let arena::Grade {
            loss,
            best_moves,
            time,
            ..
        } = grade?;
        let count = loss.count();
        let Interval { value, low, high } = loss.interval();
        let points = (count > 0).then_some(100.0 * value);
        let range = high
            .is_finite()
            .then(|| [low, high].map(|chance| 100.0 * chance.clamp(0.0, 1.0)));
        let seconds = time.as_secs_f64() / count.max(1) as f64;
        let out = &mut io::stdout().lock();
        if self.json {
            let report = json!({
                "player": player,
                "decisions": count,
                "points_lost": points,
                "low": range.map(|[low, _]| low),
                "high": range.map(|[_, high]| high),
                "best_moves": points.map(|_| best_moves.value()),
                "seconds_per_move": seconds,
            });
            writeln!(out, "{report:#}")?;
        } else if let Some(points) = points {
            let range = range.map_or("too few games for an interval".to_owned(), |[low, high]| {
                format!("{low:.4} to {high:.4}")
            });
            writeln!(
                out,
                "{player} throws away {points:.4} points of winning chance a decision ({range})."
            )?;
            let (best, time) = (percent(best_moves.value()), duration(seconds));
            writeln!(
                out,
                "It finds the best move in {best} of {count} decisions, at {time} each."
            )?;
        } else {
            writeln!(out, "{player} made no decision that could be graded.")?;
        }
        progress::verdict(stopped)
    }
}

//! `solve` and `grade`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use bytesize::ByteSize;
use clap::Args;
use raceboard_core::text::printable;
use raceboard_play::arena;
use raceboard_play::{Error, Player, Registry, RuleSet, Solved, free_memory, read_decisions};
use raceboard_presenter::reports::learning::{self, Marks};
use raceboard_presenter::words::table::{duration, percent};
use serde_json::json;

use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard solve senet:ankh --set pawns=3
  raceboard play senet:ankh --set pawns=3 --seat human --seat perfect
  raceboard solve backgammon --endgame 5")]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: RulesArguments,
    /// Solve only the end, from when both sides together have so many pawns left. Hints, reviews and rollouts use it.
    #[arg(long, value_name = "PAWNS", value_parser = clap::value_parser!(u8).range(2..))]
    endgame: Option<u8>,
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
    /// The number that decides the draws, and the player's random choices.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let rules = self.rules.load(registry)?;
        if let Some(pawns) = self
            .endgame
            .map(usize::from)
            .filter(|&pawns| pawns < 2 * rules.spec().pawns)
        {
            return self.solve_endgame(&rules, pawns, shared);
        }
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
            None => self.solve(&rules, usize::MAX, shared)?,
        };
        let out = &mut io::stdout().lock();
        if self.json {
            writeln!(out, "{:#}", learning::solved(&rules, solved, &path))?;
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
                printable(&path.to_string_lossy())
            )?;
        }
        Ok(())
    }

    fn solve_endgame(&self, rules: &RuleSet, pawns: usize, shared: &Shared) -> Result<()> {
        // `--again` makes the same endgame anew, but never puts a smaller one in the place of a larger.
        let stored = rules.stored_endgame(pawns + usize::from(self.again));
        let (solved, pawns, path) = match stored {
            Some((solved, reach, path)) => {
                writeln!(
                    io::stderr(),
                    "The endgame of {reach} pawns is solved already, and stays."
                )?;
                (solved, reach, path)
            }
            None => self
                .solve(rules, pawns, shared)
                .map(|(solved, path)| (solved, pawns, path))?,
        };
        let out = &mut io::stdout().lock();
        if self.json {
            let report = learning::solved_endgame(rules, solved, pawns, &path);
            return Ok(writeln!(out, "{report:#}")?);
        }
        writeln!(
            out,
            "Hints, reviews and rollouts are now exact once {pawns} pawns or fewer are left."
        )?;
        Ok(writeln!(
            io::stderr(),
            "The table is in {}.",
            printable(&path.to_string_lossy())
        )?)
    }

    fn solve(&self, rules: &RuleSet, pawns: usize, shared: &Shared) -> Result<(Solved, PathBuf)> {
        let limit = self
            .memory
            .map_or_else(free_memory, |gigabytes| (gigabytes * 1e9) as u64);
        let size = rules.endgame_size(pawns, limit)?;
        writeln!(
            io::stderr(),
            "{} has {} positions to solve, and needs about {} of memory. Its table takes {}, and twice that until it is done.",
            rules.id(),
            size.positions,
            ByteSize(size.memory).display().si(),
            ByteSize(3 * size.positions).display().si()
        )?;
        let (solved, _) = progress::follow_until_stopped(|watch| {
            let solved = rules.solve_endgame(pawns, shared.threads(), watch);
            if let (Err(Error::Cancelled), Some((_, share))) = (&solved, watch.progress()) {
                let _ = writeln!(
                    io::stderr(),
                    "The solve had come {} of the way. The same command goes on from its last finished layer.",
                    percent(share)
                );
            }
            solved
        })?;
        Ok(solved?)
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
        let games = (decisions.is_none() && !stopped).then_some(self.games);
        let marks = Marks::of(player, &grade?, games);
        let out = &mut io::stdout().lock();
        if self.json {
            writeln!(out, "{:#}", json!(marks))?;
        } else if let Some(points) = marks.points_lost {
            let range = marks
                .low
                .zip(marks.high)
                .map(|(low, high)| format!("{low:.4} to {high:.4}"));
            let range = range.unwrap_or("too few games for an interval".to_owned());
            writeln!(
                out,
                "{player} throws away {points:.4} points of winning chance a decision ({range})."
            )?;
            if let Some(points) = marks.points_lost_a_game {
                writeln!(out, "That is {points:.2} points in a whole game.")?;
            }
            let count = marks.decisions;
            let best = marks.best_moves.map(percent).unwrap_or_default();
            let time = marks.seconds_per_move.map(duration).unwrap_or_default();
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

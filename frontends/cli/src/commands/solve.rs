//! `solve` and `grade`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use bytesize::ByteSize;
use clap::{Args, ValueEnum};
use raceboard_core::text::printable;
use raceboard_play::arena;
use raceboard_play::{Error, Keep, Player, Registry, RuleSet, Solution, Solving, read_decisions};
use raceboard_presenter::reports::learning::{self, Marks};
use raceboard_presenter::words::table::{duration, percent};
use serde_json::json;

use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard solve senet:ankh --set pawns=3
  raceboard play senet:ankh --set pawns=3 --seat human --seat perfect
  raceboard solve senet:ankh --keep sample
  raceboard solve backgammon --endgame 5")]
pub(crate) struct Solve {
    #[command(flatten)]
    rules: RulesArguments,
    /// What to keep of it.
    #[arg(
        long,
        value_name = "WHAT",
        default_value = "table",
        ignore_case = true,
        conflicts_with = "endgame"
    )]
    keep: Kept,
    /// Solve only the end, from when both sides together have so many pawns left. Hints, reviews and rollouts use it.
    #[arg(long, value_name = "PAWNS", value_parser = clap::value_parser!(u8).range(2..))]
    endgame: Option<u8>,
    /// Refuse to begin if it needs more than so many gigabytes of memory [default: what is free].
    #[arg(long, value_name = "GB", value_parser = gigabytes)]
    memory: Option<u64>,
    /// The same for the disk.
    #[arg(long, value_name = "GB", value_parser = gigabytes)]
    disk: Option<u64>,
    /// Solve again, even if it is stored already.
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

/// What `--keep` takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, ValueEnum)]
enum Kept {
    /// The value of every position, for `perfect`, hints and reviews.
    Table,
    /// Only the game's value, and some exactly valued decisions for `train` and `grade`.
    Sample,
}

fn gigabytes(text: &str) -> Result<u64, &'static str> {
    let number = text.parse().ok().filter(|&number: &f64| number >= 0.0);
    Ok((number.ok_or("it must be a number of gigabytes")? * 1e9) as u64)
}

/// No more exactly than it can be foreseen.
fn roughly(time: Duration) -> String {
    match time.as_secs_f64() {
        ..1.5 => "a second".to_owned(),
        seconds @ ..90.0 => format!("{seconds:.0} seconds"),
        seconds @ ..5400.0 => format!("{:.0} minutes", seconds / 60.0),
        seconds => format!("{:.0} hours", seconds / 3600.0),
    }
}

fn shown(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

impl Solve {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let rules = self.rules.load(registry)?;
        let solving = Solving {
            keep: match (self.endgame, self.keep) {
                (Some(pawns), _) => Keep::Endgame(pawns.into()),
                (None, Kept::Table) => Keep::Table,
                (None, Kept::Sample) => Keep::Sample,
            },
            again: self.again,
            memory: self.memory,
            disk: self.disk,
            threads: shared.threads(),
        };
        let solution = match rules.stored_solution(&solving)? {
            Some(stored) => {
                if let Keep::Endgame(pawns) = stored.kept {
                    let news =
                        format!("The endgame of {pawns} pawns is solved already, and stays.");
                    writeln!(io::stderr(), "{news}")?;
                }
                stored
            }
            None => solve(&rules, &solving)?,
        };
        match self.json {
            true => writeln!(io::stdout(), "{:#}", learning::solved(&rules, &solution))?,
            false => tell(&rules, &solution)?,
        }
        Ok(())
    }
}

fn solve(rules: &RuleSet, solving: &Solving) -> Result<Solution> {
    let needs = rules.needs(solving)?;
    let [memory, disk, kept] =
        [needs.memory, needs.disk, needs.kept].map(|bytes| ByteSize(bytes).display().si());
    writeln!(
        io::stderr(),
        "{} has {} positions to solve. That takes roughly {}, {memory} of memory and {disk} of disk, of which {kept} is kept.",
        rules.id(),
        needs.positions,
        roughly(needs.time),
    )?;
    let (solution, _) = progress::follow_until_stopped(|watch| rules.solve_as(solving, watch))?;
    if let Err(Error::Cancelled) = solution {
        writeln!(
            io::stderr(),
            "The same command goes on from the last finished layer."
        )?;
    }
    Ok(solution?)
}

fn tell(rules: &RuleSet, solution: &Solution) -> io::Result<()> {
    let (out, aside) = (&mut io::stdout(), &mut io::stderr());
    let (solved, path) = (solution.solved, shown(&solution.path));
    if let Keep::Endgame(pawns) = solution.kept {
        writeln!(
            out,
            "Hints, reviews and rollouts are now exact once {pawns} pawns or fewer are left."
        )?;
        return writeln!(aside, "The table is in {path}.");
    }
    let (chance, residual) = (solved.first_player_wins, solved.residual);
    writeln!(
        out,
        "With perfect play the first player wins {chance:.6} of games."
    )?;
    writeln!(
        out,
        "The last sweep changed no value by more than {residual:.1e}, which is no bound on the error."
    )?;
    let Some(decisions) = solution.decisions() else {
        return writeln!(aside, "The table is in {path}, and `perfect` can now play.");
    };
    if !rules.learns_from_samples() {
        return writeln!(
            aside,
            "The game has no choices, so `train` and `grade` have no use for a sample."
        );
    }
    writeln!(aside, "`train` now learns from {path}.")?;
    match decisions.metadata().is_ok_and(|file| file.len() > 0) {
        true => writeln!(
            aside,
            "Other decisions, for `grade --positions`, are in {}.",
            shown(&decisions)
        ),
        false => writeln!(
            aside,
            "The game is so small that no other decision is left for `grade`."
        ),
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

//! `match` and `merge`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use raceboard_core::record::MAX_MOVES;
use raceboard_core::text::printable;
use raceboard_play::arena::{Ending, Match, PlayedGame, Results, Shard, Sprt};
use raceboard_play::{Error, Player, Registry, parse_duration};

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
        plan.sprt = self.sprt;
        plan.shard = self.shard.unwrap_or(Shard::WHOLE);
        plan.threads = shared.threads();
        plan.records = self.records.is_some();

        for rules in &plan.rules {
            progress::prepare(
                rules,
                plan.players.iter().map(|(_, player)| player),
                plan.threads,
            )?;
        }
        let mut sheet = self.csv.as_deref().map(|path| Sheet { path, writer: None });
        let keep = |game: PlayedGame| {
            if let (Some(folder), Some(record)) = (&self.records, &game.record) {
                let path = folder.join(format!("game-{:06}.json", game.number));
                let written = std::fs::create_dir_all(folder)
                    .and_then(|()| std::fs::write(&path, record.write()));
                written.map_err(|cause| Error::Write { path, cause })?;
            }
            sheet.as_mut().map_or(Ok(()), |sheet| {
                sheet.attempt(|writer| Ok(writer.write_record(row(&game))?))
            })
        };
        let (results, stopped) = progress::follow_until_stopped(|watch| plan.run(watch, keep))?;
        let mut results = results?;
        sheet.map_or(Ok(()), |mut sheet| sheet.attempt(csv::Writer::flush))?;
        if self.json && !self.timing {
            results.forget_times();
        }
        match_report::write(&mut io::stdout().lock(), &results, self.sprt, self.json)?;
        progress::verdict(stopped)
    }
}

impl Merge {
    pub(crate) fn run(self) -> Result<()> {
        let shards = self
            .files
            .iter()
            .map(|file| Results::read(file))
            .collect::<Result<_, _>>()?;
        Ok(match_report::write(
            &mut io::stdout().lock(),
            &Results::merge(shards)?,
            None,
            self.json,
        )?)
    }
}

/// The CSV file. It is opened at the first game, so that a match that is refused overwrites nothing.
struct Sheet<'a> {
    path: &'a Path,
    writer: Option<csv::Writer<File>>,
}

impl Sheet<'_> {
    fn attempt(
        &mut self,
        write: impl FnOnce(&mut csv::Writer<File>) -> io::Result<()>,
    ) -> Result<(), Error> {
        const COLUMNS: &str =
            "game rules seed seat_0 seat_1 seat_2 seat_3 ending winning_team winner moves";
        let open_and_write = || match &mut self.writer {
            Some(writer) => write(writer),
            slot => {
                let writer = slot.insert(csv::Writer::from_path(self.path)?);
                writer.write_record(COLUMNS.split(' '))?;
                write(writer)
            }
        };
        open_and_write().map_err(|cause| Error::Write {
            path: self.path.to_owned(),
            cause,
        })
    }
}

fn row(game: &PlayedGame) -> Vec<String> {
    // A spreadsheet takes a cell that begins with one of these for a formula.
    let text = |text: &str| {
        if text.trim_start().starts_with(['=', '+', '-', '@']) {
            format!("'{text}")
        } else {
            text.to_owned()
        }
    };
    let ending = match game.ending {
        Ending::Won(_) => "won".to_owned(),
        Ending::Unfinished => "unfinished".to_owned(),
        Ending::Forfeit(seat, fault, _) => format!("seat {} forfeits: {fault}", seat.0),
    };
    let seats =
        (0..raceboard_core::MAX_SEATS).map(|seat| text(game.seats.get(seat).unwrap_or(&"")));
    let team = game.winner.map_or(String::new(), |team| team.0.to_string());
    let winner = game
        .winner
        .and_then(|team| game.rules.spec().members(team).next())
        .map_or("", |seat| game.seats[seat.index()]);
    let start = [
        game.number.to_string(),
        text(game.rules.id()),
        game.seed.to_string(),
    ];
    start
        .into_iter()
        .chain(seats)
        .chain([ending, team, text(winner), game.moves.to_string()])
        .collect()
}

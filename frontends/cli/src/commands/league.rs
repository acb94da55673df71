//! `league`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::Result;
use clap::Args;
use raceboard_core::text::{list, quote};
use raceboard_play::arena::{Match, Results};
use raceboard_play::{Error, Registry};
use raceboard_presenter::reports::contest::{extent, name};
use raceboard_presenter::reports::league::{KEY, Table, figures, to_json};
use raceboard_presenter::reports::league_page;
use raceboard_presenter::words::table;
use raceboard_text::Look;

use super::match_files::{check_start, writing};
use super::match_flags::MatchFlags;
use super::match_report::{write_forfeits, write_incidents};
use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard league random search:depth=2 casual strong --html league.html
  raceboard league expert mcts:playouts=200 'cmd:python3 bot.py' --on ur --on senet:ankh")]
pub(crate) struct League {
    /// The players. Every one meets every other.
    #[arg(value_name = "PLAYER", required = true, num_args = 1..)]
    players: Vec<String>,
    /// A rule set to play. Repeat it for more [default: all that come with raceboard].
    #[arg(long, value_name = "RULES")]
    on: Vec<String>,
    /// Change an option of every rule set, such as pawns=3. Repeat it for more.
    #[arg(long = "set", value_name = "KEY=VALUE")]
    changes: Vec<String>,
    /// Games for each pair under each rule set [default: 100].
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// Write a page with the table and a plot to this file.
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    flags: MatchFlags,
}

impl League {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let words = if self.on.is_empty() {
            registry.shipped().collect()
        } else {
            self.on
        };
        let load = |word: String| {
            let (which, changes) = (quote(&word), self.changes.clone());
            let loaded = RulesArguments { word, changes }.load(registry);
            loaded.map_err(|error| Error::Input(format!("cannot play {which}: {error}")))
        };
        let mut plan = Match::league(words.into_iter().map(load).collect::<Result<_, _>>()?, []);
        plan.games = self.games.unwrap_or(plan.games);
        let page = self.html.as_deref();
        check_page(page, self.flags.overwrite)?;
        let whole = |path: Option<&Path>| std::path::absolute(path?).ok();
        if page.is_some() && whole(page) == whole(self.flags.csv.as_deref()) {
            return Err(Error::Input("--html and --csv name the same file".into()).into());
        }
        let (results, stopped) = self.flags.play(plan, &self.players, registry, shared)?;
        // Another name may have led the CSV to the same file.
        let checked = check_page(page, self.flags.overwrite);
        let page = page.filter(|_| checked.is_ok());
        report(
            &results,
            self.flags.json,
            page,
            shared.look(registry.home()),
        )?;
        checked?;
        progress::verdict(stopped)
    }
}

/// Refuses a page that would replace some other file, or that has no folder to go in.
pub(super) fn check_page(page: Option<&Path>, overwrite: bool) -> Result<(), Error> {
    let Some(path) = page else { return Ok(()) };
    let folder = path.parent().filter(|folder| *folder != Path::new(""));
    folder
        .map(Path::read_dir)
        .transpose()
        .map_err(writing(path))?;
    if path.is_dir() {
        return Err(writing(path)(io::ErrorKind::IsADirectory.into()));
    }
    match overwrite {
        true => Ok(()),
        false => check_start(path, league_page::START, "the page of a league"),
    }
}

/// Prints the results, and then writes any page.
pub(super) fn report(
    results: &Results,
    as_json: bool,
    page: Option<&Path>,
    look: Look,
) -> Result<()> {
    let out = &mut io::stdout().lock();
    let printed = match as_json {
        true => writeln!(out, "{:#}", to_json(results)),
        false => write_text(out, results, look),
    };
    if let Some(path) = page {
        std::fs::write(path, league_page::html(results)).map_err(writing(path))?;
    }
    Ok(printed?)
}

fn write_text(out: &mut dyn Write, results: &Results, look: Look) -> io::Result<()> {
    let league = Table::of(results);
    let sign = look.glyph("±", "+-");
    let mut rows = vec![[vec!["rules".to_owned()], league.players.clone()].concat()];
    for row in &league.rows {
        let cell = |player: usize| match row.ratings.as_ref().map(|all| figures(all[player])) {
            Some([elo, reach]) => format!("{elo} {sign}{reach:>3}"),
            None => "-".to_owned(),
        };
        let cells = (0..league.players.len()).map(cell);
        rows.push([row.title.clone()].into_iter().chain(cells).collect());
    }
    write_forfeits(out, results)?;
    writeln!(out, "{}\n", extent(results))?;
    table::write(out, 1, &rows)?;
    writeln!(out)?;
    for sentence in [KEY].into_iter().chain(league.caveat()) {
        writeln!(out, "{}", textwrap::fill(sentence, 110))?;
    }
    for pairing in results
        .pairings
        .iter()
        .filter(|pairing| !pairing.incidents.is_empty())
    {
        let players = pairing.players.iter().map(|&player| name(results, player));
        writeln!(
            out,
            "{}, between {}",
            results.rules[pairing.rules].variant,
            list(players, "and")
        )?;
        write_incidents(out, results, pairing)?;
    }
    Ok(())
}

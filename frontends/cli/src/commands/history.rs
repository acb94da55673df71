//! `history`.

use std::io::{self, Write};

use anyhow::Result;
use clap::Args;
use raceboard_play::coach::History as PastGames;
use raceboard_play::{Registry, Settings};
use raceboard_presenter::launcher::{HistoryView, Progress};
use raceboard_text::{Look, LossChart, game_lines, print, result_lines};
use serde::Serialize;

use crate::arguments::Shared;

const CHART_SIZE: (u16, u16) = (72, 7);
/// How many of each person's latest games are printed. The JSON has them all.
const LISTED: usize = 10;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard history
  raceboard history --json")]
pub(crate) struct History {
    /// Leave out the charts.
    #[arg(long)]
    screen_reader: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report<'a> {
    games: &'a [raceboard_play::coach::PastGame],
    people: Vec<serde_json::Value>,
}

impl History {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let history = PastGames::load(registry.home())?;
        let view = HistoryView::new(&history, &Settings::load(registry.home())?);
        if let Some(warning) = &view.warning {
            writeln!(io::stderr(), "{warning}")?;
        }
        let out = &mut io::BufWriter::new(io::stdout().lock());
        if self.json {
            let person = |page: &Progress| {
                serde_json::json!({
                    "name": page.name,
                    "game": page.game.to_lowercase(),
                    "results": page.results,
                    "points": page.points,
                    "suggested_level": page.level,
                })
            };
            let report = Report {
                games: &history.games,
                people: view.pages.iter().map(person).collect(),
            };
            serde_json::to_writer(&mut *out, &report).map_err(io::Error::from)?;
            writeln!(out)?;
        } else if view.pages.is_empty() {
            writeln!(out, "{}", HistoryView::EMPTY)?;
        } else {
            let look = (!self.screen_reader).then(|| shared.look(registry.home()));
            for page in &view.pages {
                write(out, page, look)?;
            }
        }
        Ok(out.flush()?)
    }
}

/// Without a `look`, nothing is drawn.
fn write(out: &mut dyn Write, page: &Progress, look: Option<Look>) -> io::Result<()> {
    writeln!(
        out,
        "{} at {}\n\n{}\n",
        page.name,
        page.game,
        result_lines(page).join("\n")
    )?;
    if let Some(look) = look.filter(|_| page.points.len() > 1) {
        let chart = LossChart {
            points: &page.points,
            look,
        };
        print(out, chart, CHART_SIZE.into(), look)?;
    }
    for sentence in page.trend.iter().chain(&page.advice) {
        writeln!(out, "{sentence}")?;
    }
    let latest = &page.games[..page.games.len().min(LISTED)];
    if !latest.is_empty() {
        writeln!(out, "\n{}\n", game_lines(latest).join("\n"))?;
    }
    Ok(())
}

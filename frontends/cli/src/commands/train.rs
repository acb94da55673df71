//! `train`.

use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use raceboard_core::text::printable;
use raceboard_play::{Registry, Schedule, Trained, Training, parse_duration};
use raceboard_presenter::reports::learning;
use raceboard_presenter::words::table::{amount, percent};

use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard train my-variant.json
  raceboard train senet --set rows=10 --time 10m")]
pub(crate) struct Train {
    #[command(flatten)]
    rules: RulesArguments,
    /// How many positions to learn from [default: 20000000, about a minute on two cores].
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    positions: Option<u64>,
    /// Take this long instead, the trial included, such as 60s or 10m. The result then depends on the machine.
    #[arg(long, value_parser = parse_duration, conflicts_with = "positions")]
    time: Option<Duration>,
    /// The number that decides every training game.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// Begin from nothing, rather than from the nearest weights that there are.
    #[arg(long)]
    fresh: bool,
    /// In a solved game, never learn the results of these decisions, so that `grade --positions` can use them.
    #[arg(long, value_name = "FILE")]
    hold_out: Option<PathBuf>,
    /// Write the weights to this file whatever their result, and leave those in use alone.
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Let --output replace a file that does not hold weights.
    #[arg(long, requires = "output")]
    overwrite: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Train {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let rules = self.rules.load(registry)?;
        let mut training = Training::default();
        training.schedule = self
            .time
            .map(Schedule::Time)
            .or(self.positions.map(Schedule::Positions))
            .unwrap_or(training.schedule);
        training.seed = self.seed;
        training.fresh = self.fresh;
        training.hold_out = self.hold_out;
        training.overwrite = self.overwrite;
        training.output = self.output;
        training.threads = shared.threads();
        let (trained, stopped) =
            progress::follow_until_stopped(|watch| rules.train(&training, watch))?;
        let trained = trained?;
        let out = &mut io::stdout().lock();
        if self.json {
            writeln!(out, "{:#}", learning::trained(&rules, &trained))?;
        } else {
            let rate = trained.was_tried().then_some(trained.rate);
            let rival = learning::rival(&trained);
            let Trained {
                positions,
                games,
                fair,
                path,
                unfinished,
                exam,
                ..
            } = trained;
            writeln!(
                out,
                "Learned {} from {}{} positions.",
                rules.id(),
                exam.map_or("", |_| "the exact values of "),
                amount(positions as f64)
            )?;
            if let Some(exam) = exam.filter(|exam| exam.decisions > 0) {
                let (count, now, before) =
                    (exam.decisions, 100.0 * exam.loss, 100.0 * exam.loss_before);
                writeln!(
                    out,
                    "In {count} other decisions, one move deep, it loses {now:.4} points each, against {before:.4} for {rival}."
                )?;
            }
            if let Some(rate) = rate {
                let [value, low, high, fair] = [rate.value, rate.low, rate.high, fair].map(percent);
                writeln!(
                    out,
                    "Against {rival}, one move deep, it won {value} of {games} games ({low} to {high}); even is {fair}."
                )?;
            } else {
                writeln!(
                    out,
                    "Too few games against {rival} came to an end to say which is better."
                )?;
            }
            match path {
                Some(path) => writeln!(
                    out,
                    "The weights are in {}.",
                    printable(&path.to_string_lossy())
                )?,
                None if let Some(path) = unfinished => writeln!(
                    out,
                    "They are not in use yet. The next `train` goes on from {}.",
                    printable(&path.to_string_lossy())
                )?,
                None if positions == 0 => writeln!(out, "There was no time to learn anything.")?,
                None => writeln!(
                    out,
                    "That is no better, so it is not kept. A longer run may be."
                )?,
            }
        }
        progress::verdict(stopped)
    }
}

//! `study`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use raceboard_play::arena::StudyPlan;
use raceboard_play::{Error, Player, Registry, RuleSet};
use raceboard_presenter::reports;
use serde_json::json;

use super::study_report::{Subject, differences, write_caveats, write_text};
use super::sweep;
use crate::arguments::{RulesArguments, Shared};
use crate::progress;

#[derive(Debug, Args)]
#[command(
    after_help = "Examples:\n  raceboard study senet:ankh --set pawns=3 --against senet:ankh\n  raceboard study ur --vary pawns=3,5,7 --vary route=short,long"
)]
pub(crate) struct Study {
    #[command(flatten)]
    rules: RulesArguments,
    /// Set another rule set beside it, and say which differences are real. --set does not change this one.
    #[arg(long, value_name = "RULES")]
    against: Option<String>,
    /// Study each of an option's values, in one table. Repeat it for every combination.
    #[arg(long, value_name = "KEY=A,B,C", conflicts_with = "against")]
    vary: Vec<String>,
    /// Write a row for each rule set to this file.
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Let --csv replace a file that is not a study's.
    #[arg(long, requires = "csv")]
    overwrite: bool,
    /// Who plays every seat.
    #[arg(long, default_value = "strong", value_parser = str::parse::<Player>)]
    player: Player,
    /// How many games [default: up to 4000, and fewer if they are long].
    #[arg(long, value_name = "N")]
    games: Option<u64>,
    /// The number that decides every game's draws.
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// A game that reaches so many moves is unfinished.
    #[arg(long, value_name = "N", default_value_t = StudyPlan::default().most_moves)]
    max_moves: usize,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Study {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let mut plan = StudyPlan {
            player: self.player,
            games: self.games,
            most_moves: self.max_moves,
            threads: shared.threads(),
            ..StudyPlan::default()
        };
        if let Some(path) = self.csv.as_ref().filter(|_| !self.overwrite) {
            sweep::check_csv(path)?;
        }
        // Every row is loaded before any is played, so that a bad value costs no time.
        let combinations = sweep::combinations(&self.vary)?;
        let mut named: Vec<(RuleSet, Vec<String>)> = Vec::new();
        for varied in &combinations {
            let row = RulesArguments {
                word: self.rules.word.clone(),
                changes: [&self.rules.changes[..], varied].concat(),
            };
            let sets = row
                .changes
                .iter()
                .flat_map(|change| ["--set".to_owned(), change.clone()]);
            named.push((
                row.load(registry)?,
                [row.word.clone()].into_iter().chain(sets).collect(),
            ));
        }
        if let Some(word) = self.against {
            named.push((registry.load(&word)?, vec![word]));
        }
        for (rules, _) in &named {
            progress::prepare(
                rules,
                [&plan.player, &StudyPlan::default().player],
                plan.threads,
            )?;
        }
        let (subjects, stopped) = progress::follow_until_stopped(|watch| {
            let study = |(index, (rules, arguments)): (u64, (RuleSet, _))| {
                // The comparison takes the two studies to be independent, so they do not share their draws.
                plan.seed = self.seed.wrapping_add(index << 32);
                Ok(Subject {
                    study: plan.run(&rules, watch)?,
                    rules,
                    arguments,
                })
            };
            (0..)
                .zip(named)
                .take_while(|&(index, _)| index == 0 || !watch.is_cancelled())
                .map(study)
                .collect::<Result<Vec<_>, Error>>()
        })?;
        let subjects = subjects?;
        let out = &mut io::stdout().lock();
        let rows = Vec::from_iter(
            subjects
                .iter()
                .map(|subject| (subject.rules.id(), &subject.study)),
        );
        let to_json = |subject: &Subject| reports::study::to_json(&subject.rules, &subject.study);
        if !self.vary.is_empty() && self.json {
            let variant = |((subject, varied), real): ((&Subject, &Vec<String>), Vec<String>)| {
                let mut row = to_json(subject);
                row["set"] = sweep::set_of(varied).into();
                row["real_differences"] = real.into();
                row
            };
            let variants = subjects
                .iter()
                .zip(&combinations)
                .zip(sweep::real_differences(&rows))
                .map(variant);
            writeln!(out, "{:#}", json!({"variants": Vec::from_iter(variants)}))?;
        } else if !self.vary.is_empty() {
            for subject in &subjects {
                write_caveats(out, subject, &plan)?;
            }
            sweep::write_table(
                out,
                &rows,
                &Vec::from_iter(combinations.iter().map(|varied| varied.join(" "))),
            )?;
        } else if self.json {
            let mut whole = to_json(&subjects[0]);
            if let [first, second] = &subjects[..] {
                whole["against"] = to_json(second);
                whole["real_differences"] = differences(first, second).into();
            }
            writeln!(out, "{whole:#}")?;
        } else {
            write_text(out, &subjects, &plan)?;
        }
        if let Some(path) = &self.csv {
            sweep::write_csv(path, &rows).map_err(|cause| Error::Write {
                path: path.clone(),
                cause: cause.into(),
            })?;
        }
        progress::verdict(stopped)
    }
}

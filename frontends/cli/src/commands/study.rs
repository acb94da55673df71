//! `study`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use raceboard_play::arena::{self, Mean, Measure, Share, StudyPlan};
use raceboard_play::{Error, Player, Registry, Rules};
use raceboard_presenter::words::table::{self, percent};
use serde_json::{Value, json};

use super::{study_board, sweep};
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

/// A rule set, the arguments that name it, and what was found.
struct Subject {
    rules: Rules,
    arguments: Vec<String>,
    study: arena::Study,
}

impl Study {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let mut plan = StudyPlan::default();
        plan.player = self.player;
        plan.games = self.games;
        plan.most_moves = self.max_moves;
        plan.threads = shared.threads();
        if let Some(path) = self.csv.as_ref().filter(|_| !self.overwrite) {
            sweep::check_csv(path)?;
        }
        // Every row is loaded before any is played, so that a bad value costs no time.
        let combinations = sweep::combinations(&self.vary)?;
        let mut named: Vec<(Rules, Vec<String>)> = Vec::new();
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
            let study = |(index, (rules, arguments)): (u64, (Rules, _))| {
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

fn differences(first: &Subject, second: &Subject) -> Vec<String> {
    let theirs = second.study.measures();
    let differs = |ours: &Measure| {
        theirs
            .iter()
            .any(|other| other.name == ours.name && ours.differs_among(other, theirs.len()))
    };
    first
        .study
        .measures()
        .into_iter()
        .filter(differs)
        .map(|measure| measure.name)
        .collect()
}

fn to_json(Subject { rules, study, .. }: &Subject) -> Value {
    let histogram: Value = histogram(study)
        .into_iter()
        .map(|(from, to, games)| json!({"from": from, "to": to, "games": games}))
        .collect();
    // A figure that rests on no game is null.
    let share = |share: &Share| (share.games() > 0).then(|| share.interval());
    let mean = |mean: &Mean| (mean.count() > 0).then(|| mean.interval());
    let length = json!({
        "mean": mean(&study.length),
        "median": study.ends_within(0.5),
        "p95": study.ends_within(0.95),
        "histogram": histogram,
    });
    let mut whole = json!({
        "rules": rules.id(),
        "games": study.games,
        "forfeits": study.forfeits,
        "unfinished": study.unfinished,
        "unfinished_seed": study.unfinished_seed,
        "wins": Vec::from_iter(study.wins.iter().map(share)),
        "length": length,
        "real_choices": mean(&study.choices),
        "hits": mean(&study.hits),
        "halfway_leader_loses": share(&study.comebacks),
        "strong_against_random": study.skill.as_ref().and_then(|skill| skill.decided_rate),
        "strong_against_random_unfinished": study.skill.as_ref().map(|skill| skill.unfinished),
        "skill_share": mean(&study.skill_share),
        "points_at_stake": mean(&study.choices_worth),
        "passes": mean(&study.passes),
        "lead_changes": mean(&study.lead_changes),
        "minutes": mean(&study.minutes),
        "exact_first_player_wins": study.exact_first_wins,
    });
    study_board::add_json(&mut whole, &rules.spec().board, study);
    whole
}

/// About eight bins of a round width, the last of which takes the long tail.
fn histogram(study: &arena::Study) -> Vec<(usize, usize, u64)> {
    let [Some(shortest), Some(usual), Some(longest)] =
        [0.0, 0.99, 1.0].map(|share| study.length_at(share))
    else {
        return Vec::new();
    };
    let round = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let width = round
        .into_iter()
        .find(|width| usual / width - shortest / width < 9)
        .unwrap_or(longest);
    let bin = |index: usize| {
        let from = index * width;
        let to = (index + 1) * width - 1;
        let to = if index == usual / width {
            to.max(longest)
        } else {
            to
        };
        (
            from,
            to,
            study.lengths.range(from..=to).map(|(_, games)| games).sum(),
        )
    };
    (shortest / width..=usual / width).map(bin).collect()
}

/// A figure and its interval, as in `52.0% (48.9-55.1)`.
fn estimate(
    &Measure {
        interval, is_share, ..
    }: &Measure,
) -> String {
    let (unit, most) = if is_share {
        (100.0, 1.0)
    } else {
        (1.0, f64::INFINITY)
    };
    let [value, low, high] =
        [interval.value, interval.low, interval.high].map(|end| unit * end.clamp(0.0, most));
    let sign = if is_share { "%" } else { "" };
    if interval.high.is_finite() {
        format!("{value:.1}{sign} ({low:.1}-{high:.1})")
    } else {
        format!("{value:.1}{sign} (too few games)")
    }
}

fn write_text(out: &mut dyn Write, subjects: &[Subject], plan: &StudyPlan) -> io::Result<()> {
    let row = |name: &str, cell: &dyn Fn(&Subject) -> String| {
        [name.to_owned()]
            .into_iter()
            .chain(subjects.iter().map(cell))
            .collect()
    };
    let length = |share| {
        move |Subject { study, .. }: &Subject| match study.ends_within(share) {
            Some(moves) => moves.to_string(),
            None if study.unfinished > 0 => format!("over {}", plan.most_moves),
            None => "-".to_owned(),
        }
    };
    for subject in subjects {
        write_caveats(out, subject, plan)?;
    }
    let mut rows: Vec<Vec<String>> = vec![
        row("", &|subject| subject.rules.id().to_owned()),
        row(
            &format!("Games, {} in every seat", plan.player),
            &|subject| subject.study.games.to_string(),
        ),
        row("Unfinished", &|subject| {
            subject.study.unfinished.to_string()
        }),
    ];
    let real = if let [first, second] = subjects {
        differences(first, second)
    } else {
        Vec::new()
    };
    let fullest = subjects
        .iter()
        .map(|subject| subject.study.measures())
        .max_by_key(Vec::len)
        .unwrap_or_default();
    for Measure { name, .. } in &fullest {
        let cell = |subject: &Subject| {
            subject
                .study
                .measures()
                .iter()
                .find(|measure| measure.name == *name)
                .map_or("-".to_owned(), estimate)
        };
        let mut cells: Vec<String> = row(name, &cell);
        if subjects.len() > 1 && !cells.contains(&"-".to_owned()) {
            cells.push(
                (if real.contains(name) {
                    "a real difference"
                } else {
                    "could be chance"
                })
                .to_owned(),
            );
        }
        rows.push(cells);
    }
    rows.extend([
        row("Median moves", &length(0.5)),
        row("95% of games end within", &length(0.95)),
    ]);
    table::write(out, 1, &rows)?;
    writeln!(out, "\nIn brackets are 95% intervals. Side 1 moves first.")?;
    subjects
        .iter()
        .try_for_each(|subject| write_details(out, subject, plan))
}

/// What must be known before any figure is read.
fn write_caveats(
    out: &mut dyn Write,
    Subject { rules, study, .. }: &Subject,
    plan: &StudyPlan,
) -> io::Result<()> {
    let (id, games) = (rules.id(), study.games);
    if let Some(cause) = &study.first_forfeit {
        writeln!(
            out,
            "{id}: {} forfeited {} of {games} games, which no figure counts.",
            plan.player, study.forfeits
        )?;
        writeln!(out, "The first was a {cause}.\n")?;
    }
    if study.unfinished > 0 {
        writeln!(
            out,
            "{id}: {} of {games} games had not ended after {} moves.",
            study.unfinished, plan.most_moves
        )?;
        writeln!(
            out,
            "Wins and the mean length are those of the others, which are the shorter games.\n"
        )?;
    }
    if let Some(skill) = study.skill.as_ref().filter(|skill| skill.unfinished > 0) {
        writeln!(
            out,
            "{id}: {} of {} games of strong against random did not end, and are nobody's loss.\n",
            skill.unfinished, skill.games
        )?;
    }
    Ok(())
}

fn write_details(
    out: &mut dyn Write,
    Subject {
        rules,
        arguments,
        study,
    }: &Subject,
    plan: &StudyPlan,
) -> io::Result<()> {
    let sides = study.wins.len();
    let bins = histogram(study);
    let fair = 1.0 / sides as f64;
    // Without a table, whoever would have won the games that are missing could turn the verdict.
    if let Some(exact) = study.exact_first_wins {
        writeln!(
            out,
            "\n{} is solved: with perfect play, side 1 wins {:.3}%.",
            rules.id(),
            100.0 * exact
        )?;
    } else if 50 * (study.unfinished + study.forfeits) > study.games {
        writeln!(
            out,
            "\nToo many games of {} were not played to the end to say whether it is fair.",
            rules.id()
        )?;
    } else if let Some((side, best)) = (1..)
        .zip(&study.wins)
        .filter(|_| !bins.is_empty())
        .max_by(|a, b| a.1.rate().total_cmp(&b.1.rate()))
    {
        // The best of several sides was picked after the fact, so it must clear a higher bar.
        let bar = if sides == 2 { 1.96 } else { 2.25 }
            * (fair * (1.0 - fair) / best.games() as f64).sqrt();
        if best.rate() - fair > bar {
            writeln!(
                out,
                "\n{} favours side {side}: it wins {} where {} would be fair.",
                rules.id(),
                percent(best.rate()),
                percent(fair)
            )?;
        } else {
            writeln!(
                out,
                "\n{} shows no unfairness, though an edge of under {:.1} points could be hidden.",
                rules.id(),
                100.0 * bar
            )?;
        }
    }
    let tallest = bins.iter().map(|&(_, _, games)| games).max().unwrap_or(1);
    for (from, to, games) in bins {
        writeln!(
            out,
            "{:>20} {:<40} {games}",
            format!("{from} to {to} moves"),
            "#".repeat((40 * games).div_ceil(tallest) as usize)
        )?;
    }
    study_board::write_text(out, &rules.spec().board, study)?;
    if let Some(seed) = study.unfinished_seed {
        let seats = rules
            .spec()
            .seats()
            .flat_map(|_| ["--seat".to_owned(), plan.player.to_string()]);
        let words: Vec<String> = arguments.iter().cloned().chain(seats).collect();
        let command = raceboard_core::text::printable(
            &shlex::try_join(words.iter().map(String::as_str)).unwrap_or_default(),
        );
        writeln!(
            out,
            "\nTo watch a game that had not ended after {} moves:\n  raceboard play {command} --seed {seed}",
            plan.most_moves
        )?;
    }
    Ok(())
}

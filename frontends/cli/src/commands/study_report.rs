//! What a study found, as text.

use std::io::{self, Write};

use raceboard_play::RuleSet;
use raceboard_play::arena::{self, Measure, StudyPlan};
use raceboard_presenter::reports::study::histogram;
use raceboard_presenter::words::table::{self, percent};

use super::study_board;

/// A rule set, the arguments that name it, and what was found.
pub(super) struct Subject {
    pub(super) rules: RuleSet,
    pub(super) arguments: Vec<String>,
    pub(super) study: arena::Study,
}

pub(super) fn differences(first: &Subject, second: &Subject) -> Vec<String> {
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

pub(super) fn write_text(
    out: &mut dyn Write,
    subjects: &[Subject],
    plan: &StudyPlan,
) -> io::Result<()> {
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
pub(super) fn write_caveats(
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

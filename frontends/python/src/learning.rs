//! Studies, grading, training and solving.

use pyo3::prelude::*;
use raceboard_core::text::unknown;
use raceboard_play::arena::{Grade, StudyPlan};
use raceboard_play::{Keep, Schedule, Solving, Training, read_decisions};
use raceboard_presenter::reports;
use raceboard_presenter::reports::learning::Marks;
use serde_json::json;

use crate::convert::{bad_input, duration, path, whole};
use crate::job::{Job, threads};
use crate::player::entrant;
use crate::rules::Game;

type Given<'py> = Bound<'py, PyAny>;

/// The keywords that every job has.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings<'py> {
    seed: Given<'py>,
    threads: Option<Given<'py>>,
    progress: Option<Given<'py>>,
}

impl Settings<'_> {
    fn seed(&self) -> PyResult<u64> {
        whole(&self.seed, "seed", 0..=u64::MAX)
    }
}

fn count(given: Option<Given>, name: &str) -> PyResult<Option<u64>> {
    given
        .map(|given| whole(&given, name, 1..=1_000_000_000_000))
        .transpose()
}

#[pyfunction]
pub(crate) fn study<'py>(
    game: &Game,
    player: &Given<'py>,
    games: Option<Given>,
    max_moves: Option<Given>,
    settings: Settings,
) -> PyResult<Given<'py>> {
    let (py, rules) = (player.py(), &*game.rules);
    let job = Job::new(py, settings.progress.as_ref())?;
    let (_, player) = entrant(player, std::slice::from_ref(rules), job.caller.clone())?;
    let usual = StudyPlan::default();
    let plan = StudyPlan {
        games: count(games, "games")?,
        seed: settings.seed()?,
        most_moves: count(max_moves, "max_moves")?.map_or(usual.most_moves, |most| most as usize),
        threads: threads(settings.threads.as_ref(), [&player])?,
        player,
    };
    let caller = job.caller.clone();
    job.report(py, |watch| {
        caller.prepare(rules, &usual.player, watch)?;
        Ok(reports::study::to_json(rules, &plan.run(rules, watch)?))
    })
}

#[pyfunction]
pub(crate) fn grade<'py>(
    game: &Game,
    player: &Given<'py>,
    games: &Given,
    positions: Option<Given>,
    settings: Settings,
) -> PyResult<Given<'py>> {
    let (py, rules) = (player.py(), &*game.rules);
    let job = Job::new(py, settings.progress.as_ref())?;
    let (_, player) = entrant(player, std::slice::from_ref(rules), job.caller.clone())?;
    let (games, seed) = (whole(games, "games", 1..=1_000_000_000)?, settings.seed()?);
    let threads = threads(settings.threads.as_ref(), [&player])?;
    let positions = positions.map(|file| path(&file, "positions")).transpose()?;
    let caller = job.caller.clone();
    job.report(py, |watch| {
        caller.prepare(rules, rules.mover(&player), watch)?;
        let (grade, games) = match positions {
            Some(path) => {
                let decisions = read_decisions(rules, &path)?;
                (
                    Grade::on_decisions(rules, &player, &decisions, seed, threads, watch)?,
                    None,
                )
            }
            None => (
                Grade::in_games(rules, &player, games, seed, threads, watch)?,
                Some(games),
            ),
        };
        Ok(json!(Marks::of(
            &player,
            &grade,
            games.filter(|_| !watch.is_cancelled())
        )))
    })
}

#[pyfunction]
pub(crate) fn train<'py>(
    game: &Bound<'py, Game>,
    positions: Option<Given>,
    time: Option<Given>,
    fresh: bool,
    output: Option<Given>,
    hold_out: Option<Given>,
    settings: Settings,
) -> PyResult<Given<'py>> {
    let (py, rules) = (game.py(), &*game.get().rules);
    let usual = Training::default();
    let training = Training {
        schedule: match (count(positions, "positions")?, time) {
            (None, None) => usual.schedule,
            (Some(positions), None) => Schedule::Positions(positions),
            (None, Some(time)) => Schedule::Time(duration(&time, "time")?),
            (Some(_), Some(_)) => {
                return Err(bad_input("give `positions` or `time`, but not both"));
            }
        },
        seed: settings.seed()?,
        threads: threads(settings.threads.as_ref(), [])?,
        fresh,
        output: output.map(|file| path(&file, "output")).transpose()?,
        hold_out: hold_out.map(|file| path(&file, "hold_out")).transpose()?,
        ..usual
    };
    let work = |watch: &_| {
        Ok(reports::learning::trained(
            rules,
            &rules.train(&training, watch)?,
        ))
    };
    Job::new(py, settings.progress.as_ref())?.report(py, work)
}

#[pyfunction]
pub(crate) fn solve<'py>(
    game: &Bound<'py, Game>,
    keep: &str,
    endgame: Option<Given>,
    again: bool,
    settings: Settings,
) -> PyResult<Given<'py>> {
    let (py, rules) = (game.py(), &*game.get().rules);
    let threads = threads(settings.threads.as_ref(), [])?;
    let endgame = endgame
        .map(|pawns| whole(&pawns, "endgame", 2..=255).map(|pawns| pawns as usize))
        .transpose()?;
    let keep = match (keep, endgame) {
        ("table", None) => Keep::Table,
        ("table", Some(pawns)) => Keep::Endgame(pawns),
        ("sample", None) => Keep::Sample,
        ("sample", Some(_)) => {
            return Err(bad_input(
                "an `endgame` is kept as a table, not as a sample",
            ));
        }
        _ => {
            return Err(bad_input(unknown(
                "thing to keep",
                keep,
                ["table", "sample"],
            )));
        }
    };
    let solving = Solving {
        keep,
        again,
        threads,
        ..Solving::default()
    };
    Job::new(py, settings.progress.as_ref())?.report(py, |watch| {
        let solution = match rules.stored_solution(&solving)? {
            Some(stored) => stored,
            None => rules
                .needs(&solving)
                .and_then(|_| rules.solve_as(&solving, watch))?,
        };
        Ok(reports::learning::solved(rules, &solution))
    })
}

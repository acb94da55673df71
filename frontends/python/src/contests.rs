//! Matches and leagues.

use pyo3::prelude::*;
use raceboard_core::text::printable;
use raceboard_play::Home;
use raceboard_play::arena::{Checkpoint, Match, Results};
use raceboard_presenter::reports::{contest, league};
use serde_json::Value;

use crate::convert::{OrRaise, bad_input, duration, from_python, to_result, whole};
use crate::job::{Job, is_function, threads};
use crate::player::entrant;
use crate::rules::Game;

/// The keywords of `match` and `league`. One that is `None` has the command line's default.
#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub(crate) struct Settings<'py> {
    league: bool,
    games: Option<Bound<'py, PyAny>>,
    seed: Bound<'py, PyAny>,
    max_moves: Option<Bound<'py, PyAny>>,
    move_time: Option<Bound<'py, PyAny>>,
    start_time: Option<Bound<'py, PyAny>>,
    shard: Option<Bound<'py, PyAny>>,
    resume: Bound<'py, PyAny>,
    threads: Option<Bound<'py, PyAny>>,
    timing: Bound<'py, PyAny>,
    progress: Option<Bound<'py, PyAny>>,
}

fn report(results: &Results) -> Value {
    match results.league {
        true => league::to_json(results),
        false => contest::to_json(results, None),
    }
}

fn results_in(report: &Bound<PyAny>) -> PyResult<Results> {
    Results::from_json(&from_python(report)?).or_raise()
}

#[pyfunction]
pub(crate) fn play_match<'py>(
    py: Python<'py>,
    games: Vec<PyRef<Game>>,
    players: Vec<(Option<String>, Bound<PyAny>)>,
    settings: Settings,
) -> PyResult<Bound<'py, PyAny>> {
    let rules = Vec::from_iter(games.into_iter().map(|game| (*game.rules).clone()));
    let first = rules
        .first()
        .ok_or_else(|| bad_input("there is no rule set to play"))?;
    let home = first.home().clone();
    let mut plan = match settings.league {
        true => Match::league(rules, []),
        false => Match::new(first.clone(), []),
    };
    let job = Job::new(py, settings.progress.as_ref())?;
    // A function's own name says too little of it for saved results to be found by that.
    let mut is_known = true;
    for (label, given) in players {
        let (name, player) = entrant(&given, &plan.rules, job.caller.clone())?;
        is_known &= label.is_some() || !is_function(&player);
        plan.players
            .push((label.map_or(name, |label| printable(&label)), player));
    }
    let time = |given: Option<Bound<PyAny>>, name| given.map(|it| duration(&it, name)).transpose();
    plan.move_time = time(settings.move_time, "move_time")?.unwrap_or(plan.move_time);
    plan.start_time = time(settings.start_time, "start_time")?.unwrap_or(plan.start_time);
    let number = |given: Option<Bound<PyAny>>, name| {
        given
            .map(|it| whole(&it, name, 1..=u32::MAX.into()))
            .transpose()
    };
    plan.games = number(settings.games, "games")?.unwrap_or(plan.games);
    plan.most_moves =
        number(settings.max_moves, "max_moves")?.map_or(plan.most_moves, |most| most as usize);
    plan.seed = whole(&settings.seed, "seed", 0..=u64::MAX)?;
    plan.shard = settings
        .shard
        .map_or(Ok(plan.shard), |shard| shard.to_string().parse())
        .or_raise()?;
    plan.threads = threads(
        settings.threads.as_ref(),
        plan.players.iter().map(|(_, player)| player),
    )?;
    let (is_resumed, earlier) = match settings.resume.extract::<Option<bool>>() {
        Ok(is_resumed) => (is_resumed == Some(true), None),
        Err(_) => (false, Some(results_in(&settings.resume)?)),
    };
    if is_resumed && !is_known {
        return Err(bad_input(
            "results are saved only if the functions among the players are named, in a dict",
        ));
    }
    let (timing, caller) = (settings.timing.is_truthy()?, job.caller.clone());
    job.report(py, |watch| {
        plan.check()?;
        for rules in &plan.rules {
            for (_, player) in &plan.players {
                caller.prepare(rules, rules.mover(player), watch)?;
            }
        }
        let fresh = plan.begin(watch)?;
        let home = if is_known { home } else { Home::in_memory() };
        let mut checkpoint = Checkpoint::of(&home, &fresh);
        let earlier = if is_resumed {
            checkpoint.resume()?
        } else {
            earlier.unwrap_or(fresh)
        };
        let mut results = plan.run(Some(earlier), watch, &mut checkpoint)?;
        checkpoint.close(&results);
        if !timing {
            results.forget_times();
        }
        Ok(report(&results))
    })
}

/// Adds up the results of every shard of a match or a league.
#[pyfunction]
pub(crate) fn merge<'py>(shards: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    let parts = shards
        .try_iter()
        .map_err(|_| bad_input("`merge` takes the results of some shards"))?;
    let parts = parts.map(|shard| results_in(&shard?));
    let whole = Results::merge(parts.collect::<PyResult<_>>()?).or_raise()?;
    to_result(shards.py(), &report(&whole))
}

/// The result of a league as one web page, with the table and a plot.
#[pyfunction]
pub(crate) fn league_page(result: &Bound<PyAny>) -> PyResult<String> {
    match results_in(result)? {
        results if results.league => Ok(raceboard_presenter::reports::league_page::html(&results)),
        _ => Err(bad_input("only a league has a page, and this is a match")),
    }
}

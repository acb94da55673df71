//! Matches and leagues.

use pyo3::prelude::*;
use raceboard_play::arena::{Checkpoint, Match, Results};
use raceboard_presenter::reports::{contest, league};
use serde_json::Value;

use crate::convert::{OrRaise, bad_input, from_python, to_result, whole};
use crate::job::{Job, threads};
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
    shard: Option<String>,
    resume: Bound<'py, PyAny>,
    threads: Option<Bound<'py, PyAny>>,
    timing: bool,
    progress: Option<bool>,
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
    players: Vec<Bound<PyAny>>,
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
    let job = Job::new(py, settings.progress)?;
    for player in players {
        plan.players
            .push(entrant(&player, &plan.rules, job.caller.clone())?);
    }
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
        .map_or(Ok(plan.shard), |shard| shard.parse())
        .or_raise()?;
    plan.threads = threads(
        settings.threads.as_ref(),
        plan.players.iter().map(|(_, player)| player),
    )?;
    let (is_resumed, earlier) = match settings.resume.extract::<bool>() {
        Ok(is_resumed) => (is_resumed, None),
        Err(_) => (true, Some(results_in(&settings.resume)?)),
    };
    let timing = settings.timing;
    job.report(py, |watch| {
        let fresh = plan.begin(watch)?;
        let mut checkpoint = Checkpoint::of(&home, &fresh);
        let earlier = match earlier {
            Some(earlier) => earlier,
            None if is_resumed => checkpoint.resume()?,
            None => fresh,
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
    let parts = shards.try_iter()?.map(|shard| results_in(&shard?));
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

//! The user's functions as players and evaluators of the engine.

use std::sync::Arc;

use numpy::{AllowTypeChange, PyArray1, PyArrayLikeDyn, PyArrayMethods};
use pyo3::prelude::*;
use raceboard_core::Dealer;
use raceboard_play::{Callback, Eval, Player, Question, environment};

use crate::convert::{OrRaise, bad_input, shown};
use crate::job::Caller;
use crate::state::State;

fn name_of(function: &Bound<PyAny>) -> String {
    let name = function
        .getattr("__name__")
        .or_else(|_| function.get_type().getattr("__name__"));
    name.map(|name| name.to_string()).unwrap_or_default()
}

/// A function from a state to a move. That state has only the mover's hand, and draws of its own to come.
pub(crate) fn function_player(function: &Bound<PyAny>, caller: Caller) -> Player {
    let name = name_of(function);
    let function = Arc::new(function.clone().unbind());
    let blamed = name.clone();
    let chooser = move |Question {
                            rules,
                            seen,
                            draw,
                            random,
                        }| {
        let dealer = Dealer::new(random.bits());
        let state = environment::State::observed(rules.referee(), &seen, Some(draw), dealer)?;
        let (function, blamed) = (Arc::clone(&function), blamed.clone());
        caller.call(move |py| {
            let state = State::new(rules.into(), state);
            let decision = Arc::clone(state.decision()?);
            // The function has returned by the time that its answer is refused, so no traceback leads to it.
            let blame = |error: PyErr| {
                let (rules, key) = (state.rules.id(), state.key());
                bad_input(format!(
                    "{blamed} answered wrongly in {rules} at `{key}`: {}",
                    error.value(py)
                ))
            };
            decision
                .find(&function.bind(py).call1((state.clone(),))?)
                .map_err(blame)
        })
    };
    Player::Function(Callback::new(&name, Arc::new(chooser)))
}

/// A player by its name, which may search with an `evaluator` of the user's.
pub(crate) fn named_player(
    name: &str,
    evaluator: Option<&Bound<PyAny>>,
    caller: Caller,
) -> PyResult<Player> {
    match (name.parse().or_raise()?, evaluator) {
        (player, None) => Ok(player),
        (Player::Search(mut search), Some(evaluator))
            if search.eval == Eval::Progress && evaluator.is_callable() =>
        {
            search.eval = function_evaluator(evaluator, caller);
            Ok(Player::Search(search))
        }
        _ => Err(bad_input(
            "an evaluator is a function, for a player such as `search:depth=2` that names no other",
        )),
    }
}

fn function_evaluator(function: &Bound<PyAny>, caller: Caller) -> Eval {
    let name = name_of(function);
    let function = Arc::new(function.clone().unbind());
    let judge = move |observations: Vec<f32>, rows: usize| {
        let function = Arc::clone(&function);
        caller.call(move |py| {
            let shape = [rows, observations.len() / rows];
            let answer = function
                .bind(py)
                .call1((PyArray1::from_vec(py, observations).reshape(shape)?,))?;
            let wrong = |_| {
                bad_input(format!(
                    "an evaluator gives an array of numbers, not {}",
                    shown(&answer)
                ))
            };
            let chances: PyArrayLikeDyn<f64, AllowTypeChange> = answer.extract().map_err(wrong)?;
            Ok(chances.as_array().iter().copied().collect())
        })
    };
    Eval::Function(Callback::new(&name, Arc::new(judge)))
}

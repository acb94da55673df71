//! `raceboard.Player`.

use std::sync::{Mutex, PoisonError};

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use raceboard_core::{Choice, Seat};
use raceboard_play::{self as play, Computer, Ranking, RuleSet, Watch};

use crate::convert::{OrRaise, bad_input, shown};
use crate::functions::{function_player, named_player};
use crate::job::{Caller, Job};
use crate::moves::{Decision, Move};
use crate::rules::{Pickle, Rules, check_same};
use crate::state::State;

/// One of raceboard's players, ready for one rule set. It comes from `Game.player`.
#[pyclass(module = "raceboard", frozen)]
pub(crate) struct Player {
    rules: Rules,
    name: String,
    evaluator: Option<Py<PyAny>>,
    /// It is kept from move to move, unless it calls an evaluator: that goes through the job at hand.
    computer: Option<Mutex<Computer>>,
    /// Whether it answers within moments, and so need not be followed.
    is_quick: bool,
}

/// Any player of a job on some rule sets, with its name: a PLAYER, a [`Player`] or a function.
pub(crate) fn entrant(
    given: &Bound<PyAny>,
    rules: &[RuleSet],
    caller: Caller,
) -> PyResult<(String, play::Player)> {
    if let Ok(name) = given.extract::<String>() {
        return Ok((
            raceboard_core::text::printable(&name),
            name.parse().or_raise()?,
        ));
    }
    let player = match given.cast::<Player>().map(Bound::get) {
        Ok(known) => {
            for rules in rules.iter().filter(|_| known.evaluator.is_some()) {
                check_same(&known.rules, rules, "player's evaluator").or_raise()?;
            }
            known.kind(given.py(), caller)?
        }
        Err(_) if given.is_callable() => function_player(given, caller),
        Err(_) => {
            return Err(bad_input(format!(
                "a player is a name or a function, not {}",
                shown(given)
            )));
        }
    };
    Ok((player.to_string(), player))
}

impl Player {
    pub(crate) fn new(
        py: Python,
        rules: Rules,
        name: &str,
        evaluator: Option<Py<PyAny>>,
    ) -> PyResult<Self> {
        let job = Job::new(py, None)?;
        let kind = named_player(
            name,
            evaluator.as_ref().map(|it| it.bind(py)),
            job.caller.clone(),
        )?;
        let caller = job.caller.clone();
        let computer = job.run(py, |watch| {
            caller.prepare(&rules, &kind, watch)?;
            rules.computer(&kind, 1)
        })?;
        Ok(Self {
            is_quick: matches!(
                kind,
                play::Player::Random | play::Player::Level(_) | play::Player::Perfect
            ),
            computer: evaluator.is_none().then(|| computer.into()),
            name: name.to_owned(),
            evaluator,
            rules,
        })
    }

    fn kind(&self, py: Python, caller: Caller) -> PyResult<play::Player> {
        named_player(
            &self.name,
            self.evaluator.as_ref().map(|it| it.bind(py)),
            caller,
        )
    }

    fn think(&self, py: Python, state: &State, every_value: bool) -> PyResult<Ranking> {
        check_same(&self.rules, &state.rules, "player").or_raise()?;
        let listing = &state.decision()?.listing;
        let think = |computer: &mut Computer, watch: &Watch| {
            computer.value_every_move(every_value);
            computer.think(
                listing.position(),
                listing.draw(),
                state.state.dealer.player_stream(),
                watch,
            )
        };
        let Some(kept) = &self.computer else {
            let job = Job::quiet(py)?;
            let kind = self.kind(py, job.caller.clone())?;
            return job.run(py, |watch| {
                think(&mut self.rules.computer(&kind, 1)?, watch)
            });
        };
        let work = |watch: &Watch| {
            think(
                &mut kept.lock().unwrap_or_else(PoisonError::into_inner),
                watch,
            )
        };
        match self.is_quick {
            true => py.detach(|| work(&Watch::default())).or_raise(),
            false => Job::quiet(py)?.run(py, work),
        }
    }
}

fn state_in(given: &Bound<PyAny>) -> PyResult<State> {
    let wrong = |_| bad_input(format!("a player needs a State, not {}", shown(given)));
    Ok(given.cast::<State>().map_err(wrong)?.try_borrow()?.clone())
}

/// Whether two moves come to the same, although only one may have been listed with every hand in sight.
fn are_alike(decision: &Decision, one: &Choice, other: &Choice) -> bool {
    let has_same_pawns = |seat: Seat| one.result.pawns(seat) == other.result.pawns(seat);
    let rest = |choice: &Choice| (choice.spent, choice.result.turn, choice.result.memory);
    rest(one) == rest(other) && decision.rules.spec().seats().all(has_same_pawns)
}

/// The numbers of the legal moves that each of a ranking's stands for, with its own first.
fn numbers(decision: &Decision, ranking: &Ranking) -> impl Iterator<Item = Vec<usize>> {
    let choices = Vec::from_iter(
        decision
            .listing
            .numbers()
            .map(|number| decision.choice(number)),
    );
    ranking.moves.iter().map(move |ranked| {
        let is_alike = |&number: &usize| are_alike(decision, &choices[number], &ranked.choice);
        let mut alike = Vec::from_iter(decision.listing.numbers().filter(is_alike));
        alike.sort_by_key(|&number| choices[number].notation != ranked.choice.notation);
        alike
    })
}

#[pymethods]
impl Player {
    /// The move that it makes. It sees only the mover's hand, and its random choices follow from the state's seed.
    fn choose(&self, py: Python, state: &Bound<PyAny>) -> PyResult<Move> {
        let state = state_in(state)?;
        let ranking = self.think(py, &state, false)?;
        let decision = state.decision()?;
        let first = numbers(decision, &ranking).flatten().next();
        Ok(decision.get(first.ok_or_else(|| bad_input("the player found no move"))?))
    }

    /// What it takes each move to be worth to the mover, with the one that it would make first.
    fn values<'py>(&self, py: Python<'py>, state: &Bound<PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let state = state_in(state)?;
        let ranking = self.think(py, &state, true)?;
        if ranking.depth == 0 {
            return Err(bad_input("an outside program gives no values"));
        }
        let decision = state.decision()?;
        let values = PyDict::new(py);
        for (ranked, numbers) in ranking.moves.iter().zip(numbers(decision, &ranking)) {
            for number in numbers {
                values.set_item(decision.get(number), ranked.value)?;
            }
        }
        Ok(values)
    }

    fn __repr__(&self) -> String {
        format!("<Player {} of {}>", self.name, self.rules.id())
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        let (
            py,
            Self {
                rules,
                name,
                evaluator,
                ..
            },
        ) = (this.py(), this.get());
        let arguments = (
            Pickle::write(rules, name.clone()),
            evaluator.as_ref().map(|it| it.clone_ref(py)),
        );
        (this.get_type().getattr("_unpickle")?, arguments).into_pyobject(py)
    }

    #[staticmethod]
    fn _unpickle(py: Python, text: &str, evaluator: Option<Py<PyAny>>) -> PyResult<Self> {
        let (rules, name) = Pickle::<String>::read(text)?;
        Self::new(py, rules, &name, evaluator)
    }
}

//! `raceboard.Move`.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::PyString;
use raceboard_core::text::{list, quote};
use raceboard_core::{Choice, Draw, Listing, Position, Seat};
use raceboard_play::environment::Action;
use serde_json::{Value, json};

use crate::convert::{self, OrRaise, bad_input, shown, to_python};
use crate::rules::{Pickle, Reduced, Rules, draw_name, reduced};

/// The legal moves of one state. They share it, and it outlasts that state.
pub(crate) struct Decision {
    pub(crate) rules: Rules,
    pub(crate) listing: Listing,
}

impl Decision {
    pub(crate) fn new(rules: Rules, position: &Position, draw: Draw) -> PyResult<Arc<Self>> {
        let mut listing = Listing::default();
        rules
            .referee()
            .list(position, draw, &mut listing)
            .or_raise()?;
        Ok(Arc::new(Self { rules, listing }))
    }

    pub(crate) fn get(self: &Arc<Self>, number: usize) -> Move {
        Move {
            decision: Arc::clone(self),
            number,
        }
    }

    pub(crate) fn choice(&self, number: usize) -> Choice {
        self.listing.choice(self.rules.spec(), number)
    }

    /// The number of a move that is given as itself, or as its notation.
    pub(crate) fn find(self: &Arc<Self>, given: &Bound<PyAny>) -> PyResult<usize> {
        match given.cast::<Move>().map(Bound::get) {
            Ok(known) if Arc::ptr_eq(&known.decision, self) => Ok(known.number),
            Ok(known) => self.read(&known.notation()),
            Err(_) => {
                let wrong = |_| {
                    bad_input(format!(
                        "a move is a Move or its notation, not {}",
                        shown(given)
                    ))
                };
                self.read(&given.extract::<String>().map_err(wrong)?)
            }
        }
    }

    fn read(&self, text: &str) -> PyResult<usize> {
        let choices = Vec::from_iter(self.listing.numbers().map(|number| self.choice(number)));
        let is_meant = |choice: &Choice| choice.is_written(text) || choice.shown() == text.trim();
        let in_another_order = || {
            let orders = self
                .rules
                .referee()
                .orders(self.listing.position(), self.listing.draw());
            let meant = orders.ok()?.into_iter().find(is_meant)?;
            choices
                .iter()
                .position(|choice| choice.result == meant.result)
        };
        choices
            .iter()
            .position(is_meant)
            .or_else(in_another_order)
            .ok_or_else(|| {
                let some = list(choices.iter().take(8).map(|choice| &choice.notation), "or");
                bad_input(format!("{} is not a legal move. Try {some}", quote(text)))
            })
    }
}

/// A legal move. It prints as its notation, and equals that text.
#[pyclass(module = "raceboard", frozen)]
pub(crate) struct Move {
    decision: Arc<Decision>,
    number: usize,
}

impl Move {
    fn choice(&self) -> Choice {
        self.decision.choice(self.number)
    }
}

#[pymethods]
impl Move {
    /// How it is written.
    #[getter]
    fn notation(&self) -> String {
        self.choice().notation
    }

    /// The position after it, with no draw made.
    #[getter]
    pub(crate) fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        let spec = self.decision.rules.spec();
        to_python(
            py,
            &self
                .decision
                .listing
                .result(spec, self.number)
                .to_json(spec),
        )
    }

    /// The seat of each pawn that it hits.
    #[getter]
    fn hits(&self) -> Vec<usize> {
        self.choice().hits().map(Seat::index).collect()
    }

    /// The seats that win by it, if it ends the game.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        let Decision { rules, listing } = &*self.decision;
        convert::winners(rules.spec(), listing.turn_after(self.number))
    }

    /// The card of a hand that it plays, gives or discards.
    #[getter]
    fn card(&self) -> Option<&str> {
        let card = self.decision.listing.spent(self.number)?.card()?;
        Some(draw_name(&self.decision.rules, card))
    }

    /// The actions that a learner would make it with.
    #[getter]
    fn actions(&self) -> PyResult<Vec<Action>> {
        let Decision { rules, listing } = &*self.decision;
        rules
            .environment()
            .actions_of(listing, self.number)
            .or_raise()
    }

    fn __str__(&self) -> String {
        self.notation()
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.notation())
    }

    fn __eq__(&self, other: &Bound<PyAny>) -> bool {
        let is_a_move = other.is_instance_of::<Self>() || other.is_instance_of::<PyString>();
        is_a_move && other.to_string() == self.notation()
    }

    fn __hash__(&self, py: Python) -> PyResult<isize> {
        PyString::new(py, &self.notation()).hash()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Reduced<'py> {
        let Decision { rules, listing } = &*this.get().decision;
        let position = json!(listing.position().to_json(rules.spec()));
        let draw = draw_name(rules, listing.draw()).to_owned();
        reduced(
            this,
            Pickle::write(rules, (position, draw, this.get().notation())),
        )
    }

    #[staticmethod]
    fn _unpickle(text: &str) -> PyResult<Self> {
        let (rules, (position, draw, notation)) = Pickle::<(Value, String, String)>::read(text)?;
        let position = rules.position_from_json(&position).or_raise()?;
        rules.referee().turn_of(&position).or_raise()?;
        let draw = rules.spec().chance.find_due(position.discards, Some(&draw));
        let decision = Decision::new(rules, &position, draw.map_err(bad_input)?)?;
        Ok(decision.get(decision.read(&notation)?))
    }
}

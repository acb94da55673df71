//! `raceboard.State`.

use std::sync::{Arc, OnceLock};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;
use raceboard_core::{Dealer, Draw, Observation, PositionError};
use raceboard_play::environment::{self, Moment};
use raceboard_text::{board_svg, board_text};

use crate::convert::{self, OrRaise, seed_or_fresh, to_python};
use crate::moves::Decision;
use crate::rules::{Game, Pickle, Reduced, Rules, StoredState, draw_name, reduced};

/// A game in progress, with the mover's draw on the table. It comes from `Game.start` or `Game.state`.
#[pyclass(module = "raceboard")]
#[derive(Clone)]
pub(crate) struct State {
    pub(crate) rules: Rules,
    pub(crate) state: environment::State,
    /// Its moves, once they have been asked for.
    decision: OnceLock<Arc<Decision>>,
}

impl State {
    pub(crate) fn new(rules: Rules, state: environment::State) -> Self {
        Self {
            rules,
            state,
            decision: OnceLock::new(),
        }
    }

    pub(crate) fn decision(&self) -> PyResult<&Arc<Decision>> {
        if let Some(decision) = self.decision.get() {
            return Ok(decision);
        }
        let draw = self.state.draw().ok_or(PositionError::Over).or_raise()?;
        let decision = Decision::new(self.rules.clone(), self.state.position(), draw)?;
        Ok(self.decision.get_or_init(|| decision))
    }

    /// Whose turn it is and with what, or who has won.
    fn headline(&self) -> String {
        let spec = self.rules.spec();
        let side = |seat: raceboard_core::Seat| {
            format!("{} (seat {})", spec.sides[seat.index()].name, seat.0)
        };
        let (position, turn) = (self.state.position(), self.state.turn());
        let Some(mover) = turn.mover() else {
            return format!(
                "won by {}",
                raceboard_core::text::list(turn.winners(spec).map(side), "and")
            );
        };
        let held = position
            .hands
            .known(mover)
            .iter()
            .map(|card| draw_name(&self.rules, card));
        let spent = Vec::from_iter(self.draw().into_iter().chain(held));
        format!("{} to move with {}", side(mover), spent.join(", "))
    }
}

#[pymethods]
impl State {
    /// The seat to move, from 0. It means nothing once the game is over.
    #[getter]
    fn turn(&self) -> u8 {
        self.state.position().turn.0
    }

    /// The throw or the card on the table. There is none where cards are held, or once the game is over.
    #[getter]
    fn draw(&self) -> Option<&str> {
        let draw = self.state.draw().filter(|&draw| draw != Draw::HAND)?;
        Some(draw_name(&self.rules, draw))
    }

    /// The position, as a new dict.
    #[getter]
    fn position<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.state.position().to_json(self.rules.spec()))
    }

    /// The position and the draw as one line, which can be the key of a dict.
    #[getter]
    pub(crate) fn key(&self) -> String {
        let position = self.state.position().to_text(self.rules.spec());
        self.draw()
            .map_or(position.clone(), |draw| format!("{position} | {draw}"))
    }

    /// A seed for a player's own random choices at this turn, with which a match repeats on any threads and shards.
    #[getter]
    fn player_seed(&self) -> u64 {
        self.state.dealer.player_stream().bits()
    }

    /// Whether somebody has won.
    #[getter]
    fn over(&self) -> bool {
        self.state.turn().mover().is_none()
    }

    /// The seats that have won. While the game goes on there are none.
    #[getter]
    fn winners(&self) -> Vec<usize> {
        convert::winners(self.rules.spec(), self.state.turn())
    }

    /// Its rules.
    #[getter]
    fn game(&self) -> Game {
        Game {
            rules: self.rules.clone(),
        }
    }

    /// Every legal move. There is at least one, if only a pass, until the game is over.
    fn moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        let decision = self.decision()?;
        PyList::new(
            py,
            decision
                .listing
                .numbers()
                .map(|number| decision.get(number)),
        )
    }

    /// Plays a move or its notation, and draws or deals for whoever is next.
    fn play(&mut self, r#move: &Bound<PyAny>) -> PyResult<()> {
        let decision = Arc::clone(self.decision()?);
        let spec = self.rules.spec();
        self.state
            .play(spec, &decision.listing, decision.find(r#move)?);
        self.state.deal(spec);
        self.decision.take();
        Ok(())
    }

    /// The position after a move, with no draw made. The state stays as it is.
    fn after<'py>(&self, r#move: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
        let decision = self.decision()?;
        decision.get(decision.find(r#move)?).position(r#move.py())
    }

    /// What a seat may know, seen from its side. Without a seat, it is the mover's.
    #[pyo3(signature = (seat=None))]
    fn observation<'py>(
        &self,
        py: Python<'py>,
        seat: Option<&Bound<PyAny>>,
    ) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let (spec, position) = (self.rules.spec(), self.state.position());
        let viewer = seat.map_or(Ok(position.turn), |seat| convert::seat(spec, seat))?;
        let moment = Moment {
            mover: self.state.turn().mover(),
            draw: self.state.draw().filter(|&draw| draw != Draw::HAND),
            ..Moment::default()
        };
        let features = &self.rules.environment().features;
        let mut row = vec![0.0; features.count()];
        features.write(
            spec,
            &Observation::new(position, Some(viewer)),
            moment,
            &mut row,
        );
        Ok(PyArray1::from_vec(py, row))
    }

    /// A state of its own. It will have the same draws to come, unless it is given another seed.
    #[pyo3(signature = (*, seed=None))]
    fn copy(&self, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let mut copy = self.clone();
        if seed.is_some() {
            copy.state.dealer = Dealer::new(seed_or_fresh(seed)?);
        }
        Ok(copy)
    }

    /// A copy as a player is given one: with no hand but the mover's, and with draws of its own to come.
    #[pyo3(signature = (*, seed=None))]
    fn seen(&self, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let (seen, draw) = (
            Observation::of_mover(self.state.position()),
            self.state.draw(),
        );
        let dealer = Dealer::new(seed_or_fresh(seed)?);
        let state = environment::State::observed(self.rules.referee(), &seen, draw, dealer);
        Ok(Self::new(self.rules.clone(), state.or_raise()?))
    }

    fn __copy__(&self) -> Self {
        self.clone()
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __repr__(&self) -> String {
        let position = self.state.position().to_text(self.rules.spec());
        format!(
            "<State of {}: {position}, {}>",
            self.rules.id(),
            self.headline()
        )
    }

    fn __str__(&self) -> String {
        board_text(
            self.rules.spec(),
            self.rules.game_title(),
            *self.state.position(),
        ) + &self.headline()
    }

    fn _repr_svg_(&self) -> String {
        board_svg(
            self.rules.spec(),
            self.rules.game_title(),
            *self.state.position(),
        )
    }

    fn _repr_html_(&self, py: Python) -> PyResult<String> {
        let caption = py
            .import("html")?
            .call_method1("escape", (self.headline(),))?;
        Ok(format!("<div>{}<p>{caption}</p></div>", self._repr_svg_()))
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Reduced<'py> {
        let Self { rules, state, .. } = &*this.try_borrow()?;
        reduced(this, Pickle::write(rules, StoredState::of(rules, state)))
    }

    #[staticmethod]
    fn _unpickle(text: &str) -> PyResult<Self> {
        let (rules, stored) = Pickle::<StoredState>::read(text)?;
        let state = stored.restore(&rules)?;
        Ok(Self::new(rules, state))
    }
}

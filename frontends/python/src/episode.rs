//! One game that is played an action at a time, which the adapters for PettingZoo and OpenSpiel wrap.

use numpy::PyArray1;
use pyo3::prelude::*;
use raceboard_core::Draw;
use raceboard_play::environment::{self, Action};
use raceboard_text::board_text;

use crate::convert::{self, OrRaise, bad_input, seed_or_fresh, shown};
use crate::rules::{Game, Pickle, Reduced, Rules, StoredState, draw_name, reduced};

#[pyclass(module = "raceboard._native")]
#[derive(Clone)]
pub(crate) struct Episode {
    rules: Rules,
    episode: environment::Episode,
}

impl Episode {
    fn take(&mut self, number: i64) -> PyResult<()> {
        let action = self.episode.legal(number).map_err(bad_input)?;
        self.episode.act(self.rules.environment(), action);
        Ok(())
    }
}

#[pymethods]
impl Episode {
    /// The opening, before the first draw.
    #[new]
    fn new(game: &Game, seed: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let episode = environment::Episode::start(game.rules.environment(), seed_or_fresh(seed)?);
        Ok(Self {
            rules: game.rules.clone(),
            episode: episode.or_raise()?,
        })
    }

    /// The seat to draw or to move, until the game is over.
    #[getter]
    fn turn(&self) -> Option<u8> {
        self.episode.state().turn().mover().map(|seat| seat.0)
    }

    #[getter]
    fn is_drawn(&self) -> bool {
        self.episode.state().draw().is_some()
    }

    fn rewards(&self) -> Vec<f64> {
        let reward = |seat| {
            self.rules
                .environment()
                .reward(self.episode.state().turn(), seat)
        };
        self.rules.spec().seats().map(reward).collect()
    }

    /// Makes any draw or deal that is due, from the seed.
    fn deal(&mut self) -> PyResult<()> {
        self.episode.deal(self.rules.environment()).or_raise()
    }

    /// The number and the probability of each draw that can come.
    fn draws(&self) -> PyResult<Vec<(u8, f64)>> {
        let odds = self
            .rules
            .draws_in(self.episode.state().position())
            .or_raise()?;
        Ok(odds
            .into_iter()
            .map(|(draw, probability)| (draw.0, probability))
            .collect())
    }

    /// Puts one of those on the table.
    fn enter(&mut self, draw: i64) -> PyResult<()> {
        let found = self
            .draws()?
            .into_iter()
            .find(|&(number, _)| i64::from(number) == draw);
        let (draw, _) = found.ok_or_else(|| bad_input(format!("draw {draw} cannot come here")))?;
        self.episode
            .enter(self.rules.environment(), Draw(draw))
            .or_raise()
    }

    /// The legal actions, in rising order.
    fn actions(&self) -> Vec<Action> {
        let mut actions = Vec::from_iter(self.episode.actions());
        actions.sort_unstable();
        actions.dedup();
        actions
    }

    fn act(&mut self, action: &Bound<PyAny>) -> PyResult<()> {
        let wrong = |_| {
            bad_input(format!(
                "an action is a whole number, not {}",
                shown(action)
            ))
        };
        self.take(action.extract().map_err(wrong)?)
    }

    fn observation<'py>(&self, seat: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyArray1<f32>>> {
        let environment = self.rules.environment();
        let mut row = vec![0.0; environment.features.count()];
        self.episode.observe(
            environment,
            convert::seat(self.rules.spec(), seat)?,
            &mut row,
        );
        Ok(PyArray1::from_vec(seat.py(), row))
    }

    fn board(&self) -> String {
        board_text(
            self.rules.spec(),
            self.rules.game_title(),
            self.episode.shown().0,
        )
    }

    /// A line that differs whenever what can follow does.
    fn __str__(&self) -> String {
        let (spec, state) = (self.rules.spec(), self.episode.state());
        let name = |&action: &Action| {
            self.rules
                .environment()
                .actions
                .name(spec, action as usize, state.position().turn)
        };
        let mut parts = vec![state.position().to_text(spec)];
        parts.extend(
            state
                .draw()
                .map(|draw| draw_name(&self.rules, draw).to_owned()),
        );
        parts.extend(self.episode.made().iter().filter_map(name));
        parts.join(" | ")
    }

    fn __deepcopy__(&self, _memo: &Bound<PyAny>) -> Self {
        self.clone()
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Reduced<'py> {
        let Self { rules, episode } = &*this.try_borrow()?;
        reduced(
            this,
            Pickle::write(
                rules,
                (
                    StoredState::of(rules, episode.state()),
                    episode.made().to_vec(),
                ),
            ),
        )
    }

    #[staticmethod]
    fn _unpickle(text: &str) -> PyResult<Self> {
        let (rules, (state, made)) = Pickle::<(StoredState, Vec<i64>)>::read(text)?;
        let episode =
            environment::Episode::new(rules.environment(), state.restore(&rules)?).or_raise()?;
        let mut restored = Self { rules, episode };
        made.into_iter()
            .try_for_each(|action| restored.take(action))?;
        Ok(restored)
    }
}

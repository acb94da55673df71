//! The native part of `raceboard.Batch`.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pyo3::prelude::*;
use pyo3::types::PyTuple;
use raceboard_play::environment::{self, Arrays};

use crate::convert::{OrRaise, bad_input, seed_or_fresh, whole};
use crate::rules::Game;

/// The most games, and the most bytes in the arrays of one step.
const MOST_GAMES: u64 = 1 << 20;
const MOST_BYTES: u64 = 1 << 30;

#[pyclass(module = "raceboard._native")]
pub(crate) struct Batch {
    batch: environment::Batch,
    size: usize,
}

#[pymethods]
impl Batch {
    #[new]
    fn new(
        game: &Game,
        size: &Bound<PyAny>,
        seed: Option<&Bound<PyAny>>,
        max_steps: &Bound<PyAny>,
    ) -> PyResult<Self> {
        let environment = game.rules.environment();
        let bytes = size_of::<f32>() * environment.features.count() + environment.actions.count();
        let size = whole(size, "size", 1..=MOST_GAMES.min(MOST_BYTES / bytes as u64))? as usize;
        let most_steps = whole(max_steps, "max_steps", 1..=u64::MAX)?;
        let batch =
            environment::Batch::new(environment.clone(), size, seed_or_fresh(seed)?, most_steps);
        Ok(Self {
            batch: batch.or_raise()?,
            size,
        })
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        to_numpy(py, py.detach(|| self.batch.observe()))
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
    ) -> PyResult<Bound<'py, PyTuple>> {
        // Another thread could change the array itself once the GIL is released.
        let actions = actions.as_array().to_vec();
        if actions.len() != self.size {
            return Err(bad_input(format!(
                "{} games need as many actions, not {}",
                self.size,
                actions.len()
            )));
        }
        let arrays = py.detach(|| {
            let illegal =
                |(game, fault)| bad_input(format!("game {game}: {fault}, so no game was stepped"));
            self.batch.check(&actions).map_err(illegal)?;
            self.batch.step(&actions).or_raise()
        });
        to_numpy(py, arrays?)
    }
}

fn to_numpy(py: Python<'_>, arrays: Arrays) -> PyResult<Bound<'_, PyTuple>> {
    let size = arrays.turns.len();
    let rows = |length: usize| [size, length / size];
    let shapes = [
        arrays.observations.len(),
        arrays.masks.len(),
        arrays.rewards.len(),
    ]
    .map(rows);
    (
        PyArray1::from_vec(py, arrays.observations).reshape(shapes[0])?,
        PyArray1::from_vec(py, arrays.masks).reshape(shapes[1])?,
        PyArray1::from_vec(py, arrays.turns),
        PyArray1::from_vec(py, arrays.rewards).reshape(shapes[2])?,
        PyArray1::from_vec(py, arrays.done),
    )
        .into_pyobject(py)
}

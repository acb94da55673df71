//! Errors, numbers and JSON, on their way between Rust and Python.

use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::time::Duration;

use pyo3::exceptions::{PyKeyboardInterrupt, PyOSError, PyRuntimeError, PyValueError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use raceboard_core::text::quote;
use raceboard_core::{Seat, Spec, Turn, json};
use raceboard_play::{Error, fresh_seed, parse_duration};
use serde::Serialize;
use serde_json::Value;

/// Turns a failure of the engine into an exception.
pub(crate) trait OrRaise<T> {
    fn or_raise(self) -> PyResult<T>;
}

impl<T, E: Into<Error>> OrRaise<T> for Result<T, E> {
    fn or_raise(self) -> PyResult<T> {
        self.map_err(|error| {
            let error = error.into();
            let message = error.to_string();
            match error {
                Error::Input(_) => bad_input(message),
                Error::Write { .. } => PyOSError::new_err(message),
                Error::Cancelled => PyKeyboardInterrupt::new_err(message),
                _ => PyRuntimeError::new_err(message),
            }
        })
    }
}

pub(crate) fn bad_input(message: impl ToString) -> PyErr {
    PyValueError::new_err(message.to_string())
}

/// How a message quotes something that was passed.
pub(crate) fn shown(value: &Bound<PyAny>) -> String {
    quote(
        &value
            .repr()
            .map(|text| text.to_string())
            .unwrap_or_default(),
    )
}

/// A whole number within a range. PyO3's own refusals are no `ValueError`s, and name no range.
pub(crate) fn whole(value: &Bound<PyAny>, name: &str, range: RangeInclusive<u64>) -> PyResult<u64> {
    let number = value.extract().ok().filter(|number| range.contains(number));
    number.ok_or_else(|| {
        let (least, most) = range.into_inner();
        bad_input(format!(
            "`{name}` must be a whole number from {least} to {most}, not {}",
            shown(value)
        ))
    })
}

pub(crate) fn path(value: &Bound<PyAny>, name: &str) -> PyResult<PathBuf> {
    let wrong = |_| bad_input(format!("`{name}` must be a path, not {}", shown(value)));
    value.extract().map_err(wrong)
}

/// A time that is given in seconds, or as the command line writes it.
pub(crate) fn duration(value: &Bound<PyAny>, name: &str) -> PyResult<Duration> {
    let text = value
        .extract::<f64>()
        .map_or_else(|_| value.to_string(), |seconds| format!("{seconds}s"));
    parse_duration(&text).map_err(|error| bad_input(format!("`{name}`: {error}")))
}

/// The seed that was given, or else a fresh one.
pub(crate) fn seed_or_fresh(seed: Option<&Bound<PyAny>>) -> PyResult<u64> {
    seed.map_or_else(
        || Ok(fresh_seed()),
        |seed| whole(seed, "seed", 0..=u64::MAX),
    )
}

pub(crate) fn seat(spec: &Spec, seat: &Bound<PyAny>) -> PyResult<Seat> {
    whole(seat, "seat", 0..=spec.sides.len() as u64 - 1).map(|seat| Seat(seat as u8))
}

/// The seats that have won. As bytes they would not become a list.
pub(crate) fn winners(spec: &Spec, turn: Turn) -> Vec<usize> {
    turn.winners(spec).map(Seat::index).collect()
}

/// Plain dicts and lists.
pub(crate) fn to_python<'py>(
    py: Python<'py>,
    value: &impl Serialize,
) -> PyResult<Bound<'py, PyAny>> {
    static LOADS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let text = serde_json::to_string(value).map_err(bad_input)?;
    LOADS.import(py, "json", "loads")?.call1((text,))
}

/// The same as a `raceboard.Result`.
pub(crate) fn to_result<'py>(py: Python<'py>, report: &Value) -> PyResult<Bound<'py, PyAny>> {
    py.import("raceboard._json")?
        .call_method1("load_result", (report.to_string(),))
}

pub(crate) fn from_python(value: &Bound<PyAny>) -> PyResult<Value> {
    static DUMPS: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let dumps = DUMPS.import(value.py(), "raceboard._json", "dumps")?;
    let text: String = dumps.call1((value,))?.extract()?;
    json::parse(text.as_bytes()).or_raise()
}

//! A rule set as the objects of one game share it.

use std::ffi::OsString;
use std::sync::{Arc, Mutex, PoisonError};

use pyo3::prelude::*;
use raceboard_core::record::RecordedRules;
use raceboard_core::{Dealer, Draw, Position, json};
use raceboard_play::environment::State;
use raceboard_play::{Error, Home, Registry, RuleSet};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::convert::{OrRaise, bad_input, from_python};

/// The version of what is pickled.
const VERSION: u64 = 1;

pub(crate) type Rules = Arc<RuleSet>;

/// A rule set, by its name, its file or its link. Keywords change its options, as in `Game("ur", pawns=5)`.
#[pyclass(module = "raceboard", frozen)]
pub(crate) struct Game {
    pub(crate) rules: Rules,
}

/// One registry is kept, since it remembers what it has found out about each rule set.
pub(crate) fn registry() -> PyResult<Registry> {
    static KEPT: Mutex<Option<(Option<OsString>, Registry)>> = Mutex::new(None);
    let folder = std::env::var_os("RACEBOARD_HOME");
    let mut kept = KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some((_, registry)) = kept
        .as_ref()
        .filter(|(its_folder, _)| *its_folder == folder)
    {
        return Ok(registry.clone());
    }
    let registry = Registry::new(
        raceboard_games::built_in_games(),
        Home::locate().or_raise()?,
    );
    *kept = Some((folder, registry.clone()));
    Ok(registry)
}

pub(crate) fn read_position(rules: &RuleSet, position: &Bound<PyAny>) -> PyResult<Position> {
    rules.position_from_json(&from_python(position)?).or_raise()
}

pub(crate) fn draw_name(rules: &RuleSet, draw: Draw) -> &str {
    &rules.spec().chance.outcome(draw).name
}

/// What a pickle holds. It has all the options, so it needs no file of rules.
#[derive(Serialize, Deserialize)]
pub(crate) struct Pickle<T> {
    version: u64,
    rules: RecordedRules,
    rest: T,
}

impl<T: Serialize + for<'de> Deserialize<'de>> Pickle<T> {
    pub(crate) fn write(rules: &RuleSet, rest: T) -> String {
        let rules = rules.recorded();
        json!(Self {
            version: VERSION,
            rules,
            rest
        })
        .to_string()
    }

    pub(crate) fn read(text: &str) -> PyResult<(Rules, T)> {
        let written = json::parse(text.as_bytes()).or_raise()?;
        json::check_version(&written, VERSION).or_raise()?;
        let Self { rules, rest, .. } = json::typed(&written).or_raise()?;
        Ok((registry()?.restore(&rules).or_raise()?.into(), rest))
    }
}

/// What `__reduce__` gives: a class's `_unpickle`, and the text to call it with.
pub(crate) type Reduced<'py> = PyResult<(Bound<'py, PyAny>, (String,))>;

pub(crate) fn reduced<'py>(object: &Bound<'py, PyAny>, pickle: String) -> Reduced<'py> {
    Ok((object.get_type().getattr("_unpickle")?, (pickle,)))
}

/// A state in a pickle.
#[derive(Serialize, Deserialize)]
pub(crate) struct StoredState {
    position: Value,
    draw: Option<String>,
    dealer: Dealer,
}

impl StoredState {
    pub(crate) fn of(rules: &RuleSet, state: &State) -> Self {
        Self {
            position: json!(state.position().to_json(rules.spec())),
            draw: state.draw().map(|draw| draw_name(rules, draw).to_owned()),
            dealer: state.dealer.clone(),
        }
    }

    pub(crate) fn restore(self, rules: &RuleSet) -> PyResult<State> {
        let position = rules.position_from_json(&self.position).or_raise()?;
        let mut state = State::new(rules.referee(), position, self.dealer).or_raise()?;
        if let Some(name) = self.draw {
            enter(rules, &mut state, &name)?;
        }
        Ok(state)
    }
}

/// Puts the draw of this name on the table.
pub(crate) fn enter(rules: &RuleSet, state: &mut State, name: &str) -> PyResult<()> {
    let draw = rules
        .spec()
        .chance
        .find_due(state.position().discards, Some(name));
    state.enter(draw.map_err(bad_input)?);
    Ok(())
}

/// Whether two rule sets play alike.
pub(crate) fn are_same(one: &RuleSet, other: &RuleSet) -> bool {
    std::ptr::eq(one, other)
        || (one.game().name == other.game().name && one.options() == other.options())
}

/// Refuses what was made for one rule set, and is used with another.
pub(crate) fn check_same(own: &RuleSet, other: &RuleSet, what: &str) -> Result<(), Error> {
    match are_same(own, other) {
        true => Ok(()),
        false => Err(Error::Input(format!(
            "this {what} is for {}, not for {}",
            own.id(),
            other.id()
        ))),
    }
}

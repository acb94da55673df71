//! What a `raceboard.Game` can do.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PySlice};
use raceboard_core::{Assignment, Dealer, Draw};
use raceboard_play::environment;

use crate::convert::{
    self, OrRaise, bad_input, from_python, seed_or_fresh, shown, to_python, whole,
};
use crate::player::Player;
use crate::rules::{
    Game, Pickle, Reduced, are_same, draw_name, enter, read_position, reduced, registry,
};
use crate::state::State;

/// The names of the rule sets that come with raceboard.
#[pyfunction]
pub(crate) fn rule_sets() -> PyResult<Vec<String>> {
    Ok(registry()?.shipped().collect())
}

#[pymethods]
impl Game {
    #[new]
    #[pyo3(signature = (rules, **options))]
    fn new(rules: &Bound<PyAny>, options: Option<&Bound<PyDict>>) -> PyResult<Self> {
        let mut changes = Vec::new();
        for (key, value) in options.into_iter().flatten() {
            changes.push(format!("{key}={}", from_python(&value)?));
        }
        let loaded = if let Ok(game) = rules.cast::<Self>() {
            if changes.is_empty() {
                // The two then share their weights, whichever is trained.
                return Ok(Self {
                    rules: game.get().rules.clone(),
                });
            }
            let changes = Assignment::parse_all(&changes).or_raise()?;
            game.get().rules.with(&changes)
        } else {
            let wrong = |_| {
                bad_input(format!(
                    "rules are a name, a path or a Game, not {}",
                    shown(rules)
                ))
            };
            let word: PathBuf = rules.extract().map_err(wrong)?;
            registry()?.load_id(&word.to_string_lossy(), &changes)
        };
        Ok(Self {
            rules: loaded.or_raise()?.into(),
        })
    }

    /// Its name, followed by any options that were changed.
    #[getter]
    fn name(&self) -> &str {
        self.rules.id()
    }

    /// Text that holds all of its rules, which `Game` and the command line take. After a page's address, it opens there.
    #[getter]
    fn link(&self) -> PyResult<String> {
        Ok(self.rules.link().or_raise()?.to(""))
    }

    /// How many seats it has.
    #[getter]
    fn seats(&self) -> usize {
        self.rules.spec().sides.len()
    }

    /// Whether cards are held in hidden hands.
    #[getter]
    fn has_hands(&self) -> bool {
        self.rules.has_hands()
    }

    /// Its options, seats, teams, places and routes.
    #[getter]
    fn info<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyAny>> {
        to_python(py, &self.rules.info_json())
    }

    /// How many actions a learner has.
    #[getter]
    fn action_count(&self) -> usize {
        self.rules.environment().actions.count()
    }

    /// What an action does when a seat takes it.
    #[pyo3(signature = (action, seat=None))]
    fn action_name(&self, action: &Bound<PyAny>, seat: Option<&Bound<PyAny>>) -> PyResult<String> {
        let (spec, actions) = (self.rules.spec(), &self.rules.environment().actions);
        let action = whole(action, "action", 0..=actions.count() as u64 - 1)?;
        let seat = seat.map(|seat| convert::seat(spec, seat)).transpose()?;
        Ok(actions
            .name(spec, action as usize, seat.unwrap_or_default())
            .unwrap_or_default())
    }

    /// How many numbers an observation has.
    #[getter]
    fn observation_size(&self) -> usize {
        self.rules.environment().features.count()
    }

    /// The slice of an observation that each of its parts takes up.
    #[getter]
    fn observation_parts<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let parts = PyDict::new(py);
        for (name, range) in self.rules.environment().features.parts() {
            parts.set_item(
                name,
                PySlice::new(py, range.start as isize, range.end as isize, 1),
            )?;
        }
        Ok(parts)
    }

    /// A new game, with its first draw on the table. The seed decides every draw.
    #[pyo3(signature = (seed=None))]
    fn start(&self, seed: Option<&Bound<PyAny>>) -> PyResult<State> {
        let dealer = Dealer::new(seed_or_fresh(seed)?);
        let mut state = environment::State::start(self.rules.referee(), dealer);
        state.deal(self.rules.spec());
        Ok(State::new(self.rules.clone(), state))
    }

    /// A game in any position, with this draw on the table or else a random one.
    /// Where cards are held there is no draw, and they are dealt if the mover has none.
    #[pyo3(signature = (position, draw=None, *, seed=None))]
    fn state(
        &self,
        position: &Bound<PyAny>,
        draw: Option<&Bound<PyAny>>,
        seed: Option<&Bound<PyAny>>,
    ) -> PyResult<State> {
        let rules = &self.rules;
        let position = read_position(rules, position)?;
        let dealer = Dealer::new(seed_or_fresh(seed)?);
        let mut state = environment::State::new(rules.referee(), position, dealer).or_raise()?;
        match draw {
            Some(draw) => enter(rules, &mut state, &draw.to_string())?,
            None if position.hands.size(position.turn) > 0 => state.enter(Draw::HAND),
            None => state.deal(rules.spec()),
        }
        Ok(State::new(rules.clone(), state))
    }

    /// The probability of each draw that can come next in a position. Once the game is won there are none.
    fn draws<'py>(&self, position: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyDict>> {
        let odds = self.rules.draws_in(&read_position(&self.rules, position)?);
        let draws = PyDict::new(position.py());
        for (draw, probability) in odds.or_raise()? {
            draws.set_item(draw_name(&self.rules, draw), probability)?;
        }
        Ok(draws)
    }

    /// The seats that have won in a position. While the game goes on there are none.
    fn winners(&self, position: &Bound<PyAny>) -> PyResult<Vec<usize>> {
        let turn = self
            .rules
            .referee()
            .turn_of(&read_position(&self.rules, position)?);
        Ok(convert::winners(self.rules.spec(), turn.or_raise()?))
    }

    /// One of raceboard's players, such as `"expert"`. A `search:` can be given an evaluator of your own:
    /// a function from an array of observations to the winning chance of each observer.
    #[pyo3(signature = (player, *, evaluator=None))]
    fn player(
        &self,
        py: Python,
        player: &Bound<PyAny>,
        evaluator: Option<Py<PyAny>>,
    ) -> PyResult<Player> {
        Player::new(py, self.rules.clone(), &player.to_string(), evaluator)
    }

    fn __repr__(&self) -> String {
        format!("<Game {}>", self.rules.id())
    }

    fn __eq__(&self, other: &Self) -> bool {
        are_same(&self.rules, &other.rules)
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.rules.options().hash(&mut hasher);
        hasher.finish()
    }

    fn __deepcopy__<'py>(this: Bound<'py, Self>, _memo: &Bound<PyAny>) -> Bound<'py, Self> {
        this
    }

    fn __reduce__<'py>(this: &Bound<'py, Self>) -> Reduced<'py> {
        reduced(this, Pickle::write(&this.get().rules, ()))
    }

    #[staticmethod]
    fn _unpickle(text: &str) -> PyResult<Self> {
        Pickle::read(text).map(|(rules, ())| Self { rules })
    }
}

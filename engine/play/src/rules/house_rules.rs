//! A rule set that is being changed, option by option.

use raceboard_core::Assignment;
use raceboard_core::text::quote;

use super::knobs::{Knob, knobs};
use super::plugin::Options;
use super::registry::Registry;
use super::rule_set::RuleSet;
use crate::error::Error;

const LONGEST_NAME: usize = 40;

/// Changes to a rule set. They need not be playable after each step, since some take two.
#[derive(Debug)]
pub struct HouseRules {
    /// What loads the base.
    word: String,
    base: RuleSet,
    /// None of them leaves the base as it is.
    changes: Vec<Assignment>,
    knobs: Vec<Knob>,
    rules: Result<RuleSet, Error>,
}

impl HouseRules {
    /// Begins from some rules, with any changes that they have already.
    pub fn new(registry: &Registry, rules: &RuleSet) -> Result<Self, Error> {
        let word = rules.file.as_ref().map_or_else(
            || rules.word().to_owned(),
            |file| file.to_string_lossy().into_owned(),
        );
        let base = registry.load(&word)?;
        let mut house = Self {
            word,
            rules: Ok(base.clone()),
            base,
            changes: Vec::new(),
            knobs: Vec::new(),
        };
        house.take_up(rules.changes().to_vec())?;
        Ok(house)
    }

    /// Every option.
    pub fn knobs(&self) -> &[Knob] {
        &self.knobs
    }

    /// The rules that were changed.
    pub fn base(&self) -> &RuleSet {
        &self.base
    }

    /// The rules as they now stand, or why they cannot be played.
    pub fn rules(&self) -> Result<&RuleSet, &Error> {
        self.rules.as_ref()
    }

    /// Whether an option differs from the base's.
    pub fn is_changed(&self, key: &str) -> bool {
        self.changes.iter().any(|change| change.key == key)
    }

    /// Gives an option a value.
    pub fn set(&mut self, change: Assignment) -> Result<(), Error> {
        let mut changes = self.changes_but(&change.key);
        changes.push(change);
        self.take_up(changes)
    }

    /// The same for several, unless the rules could then not be played.
    pub fn set_if_playable(&mut self, new: Vec<Assignment>) -> Result<(), Error> {
        let mut changes = self.changes.clone();
        changes.retain(|change| new.iter().all(|other| other.key != change.key));
        changes.extend(new);
        self.base.with(&changes)?;
        self.take_up(changes)
    }

    /// Gives an option the base's value again.
    pub fn reset(&mut self, key: &str) -> Result<(), Error> {
        self.take_up(self.changes_but(key))
    }

    fn changes_but(&self, key: &str) -> Vec<Assignment> {
        let others = self.changes.iter().filter(|change| change.key != key);
        others.cloned().collect()
    }

    /// Gives a knob one of its values, by their number.
    pub fn choose(&mut self, index: usize, choice: usize) -> Result<(), Error> {
        let chosen = self
            .knobs
            .get(index)
            .and_then(|knob| Some((&knob.key, knob.choices.get(choice)?)));
        let (key, (_, value)) = chosen.ok_or_else(|| Error::input("no option has such a value"))?;
        self.set(Assignment::new(key, value.clone()))
    }

    fn take_up(&mut self, changes: Vec<Assignment>) -> Result<(), Error> {
        let mut options: Options = self.base.options().clone();
        let mut kept = Vec::new();
        for change in changes {
            if change.apply(&mut options)? {
                kept.push(change);
            }
        }
        self.knobs = knobs(&(self.base.plugin.schema)(), &options);
        self.rules = self.base.with(&kept);
        self.changes = kept;
        Ok(())
    }

    /// Keeps them among the user's variants, which the launcher then lists by this name.
    pub fn save(&self, registry: &Registry, name: &str) -> Result<RuleSet, Error> {
        let name = name.trim();
        let is_plain = |letter: char| letter.is_alphanumeric() || " -_'".contains(letter);
        if !(1..=LONGEST_NAME).contains(&name.chars().count()) || !name.chars().all(is_plain) {
            return Err(Error::Input(format!(
                "a name has 1 to {LONGEST_NAME} letters, digits, spaces and dashes"
            )));
        }
        if registry.load(name).is_ok() {
            return Err(Error::Input(format!(
                "there are rules called {} already",
                quote(name)
            )));
        }
        let path = registry.home().variants().join(format!("{name}.json"));
        registry.write_differences(&path, &self.word, &self.changes)?;
        registry.load(&path.to_string_lossy())
    }
}

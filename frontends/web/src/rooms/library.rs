//! One copy of each rule set for all the rooms that play it, so that its weights are loaded or learned once.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use raceboard_core::record::RecordedRules;
use raceboard_play::{Error, Registry, RuleSet};

/// With more rule sets than this it starts again. Rooms keep those that they have.
const MOST_KEPT: usize = 128;

#[derive(Debug)]
pub(super) struct Library {
    pub(super) registry: Registry,
    kept: Mutex<HashMap<String, RuleSet>>,
}

impl Library {
    pub(super) fn new(registry: Registry) -> Self {
        Self {
            registry,
            kept: Mutex::default(),
        }
    }

    fn kept(&self) -> MutexGuard<'_, HashMap<String, RuleSet>> {
        self.kept.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(super) fn rules(&self, recorded: &RecordedRules) -> Result<RuleSet, Error> {
        let key = serde_json::json!(recorded).to_string();
        if let Some(known) = self.kept().get(&key) {
            return Ok(known.clone());
        }
        let rules = self.registry.restore(recorded)?;
        let mut kept = self.kept();
        if kept.len() >= MOST_KEPT {
            kept.clear();
        }
        Ok(kept.entry(key).or_insert(rules).clone())
    }
}

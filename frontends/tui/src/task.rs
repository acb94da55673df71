//! Slow work that a screen waits for.

use std::sync::{Arc, OnceLock};

use raceboard_play::{Error, Watch};

use crate::Job;
use crate::context::Context;

/// A job's result, once there is one. Dropping this stops the job, so a late answer reaches nobody.
pub(crate) struct Task<T> {
    watch: Watch,
    result: Arc<OnceLock<Result<T, Error>>>,
}

impl<T: Send + Sync + 'static> Task<T> {
    pub(crate) fn start(
        context: &mut Context,
        work: impl FnOnce(&Watch) -> Result<T, Error> + Send + 'static,
    ) -> Self {
        let task = Self {
            watch: Watch::default(),
            result: Arc::default(),
        };
        let (watch, result) = (task.watch.clone(), Arc::clone(&task.result));
        context.jobs.push(Job::new(move || {
            if !watch.is_cancelled() {
                let _ = result.set(work(&watch));
            }
        }));
        task
    }

    pub(crate) fn is_running(&self) -> bool {
        self.result.get().is_none()
    }

    pub(crate) fn value(&self) -> Option<&T> {
        self.result.get()?.as_ref().ok()
    }

    pub(crate) fn error(&self) -> Option<&Error> {
        self.result.get()?.as_ref().err()
    }

    /// What it is doing and how far it has come, if it says.
    pub(crate) fn progress(&self) -> Option<(String, f64)> {
        self.watch.progress()
    }
}

impl<T> Drop for Task<T> {
    fn drop(&mut self) {
        self.watch.cancel();
    }
}

//! How a long job is followed, and stopped, from another thread.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError};

/// A job's progress, and the flag that cancels it. Clones share both.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    cancel: Arc<AtomicBool>,
    progress: Arc<Gauge>,
    listener: Option<fn(&Self)>,
}

#[derive(Debug, Default)]
struct Gauge {
    task: Mutex<String>,
    done: AtomicU64,
    total: AtomicU64,
}

impl Watch {
    /// One that calls `listener` after each step, for a job that no other thread can look at.
    pub fn reporting_to(listener: fn(&Self)) -> Self {
        Self {
            listener: Some(listener),
            ..Self::default()
        }
    }

    /// Asks the job to stop.
    pub fn cancel(&self) {
        self.cancel.store(true, Relaxed);
    }

    /// Whether the job should stop.
    #[inline]
    pub fn is_cancelled(&self) -> bool {
        self.cancel.load(Relaxed)
    }

    /// The flag itself, for a signal handler to set.
    pub fn flag(&self) -> &Arc<AtomicBool> {
        &self.cancel
    }

    /// Begins a task of `total` steps.
    pub fn begin(&self, task: impl Into<String>, total: u64) {
        *self
            .progress
            .task
            .lock()
            .unwrap_or_else(PoisonError::into_inner) = task.into();
        self.progress.done.store(0, Relaxed);
        self.progress.total.store(total, Relaxed);
    }

    /// Counts steps as done.
    pub fn advance(&self, steps: u64) {
        self.progress.done.fetch_add(steps, Relaxed);
        self.listener.inspect(|listener| listener(self));
    }

    /// The task under way and the share of it that is done, unless there is none.
    pub fn progress(&self) -> Option<(String, f64)> {
        let done = self.progress.done.load(Relaxed);
        let total = self.progress.total.load(Relaxed);
        let task = || {
            self.progress
                .task
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .clone()
        };
        (done < total).then(|| (task(), done as f64 / total as f64))
    }
}

//! Long work, with a progress bar and Ctrl-C.
//!
//! Only the main thread of Python hears signals. So the work goes to another thread, and the one that asked for it
//! looks up at intervals. It also makes every call of the user's functions, where they can be interrupted too.

use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::time::{Duration, Instant};

use pyo3::exceptions::PyKeyboardInterrupt;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use raceboard_play::{Error, Eval, MAX_THREADS, Player, RuleSet, Watch};
use serde_json::Value;

use crate::convert::{OrRaise, to_result, whole};

const INTERVAL: Duration = Duration::from_millis(100);

enum Message {
    Call(Box<dyn FnOnce(Python) -> PyResult<()> + Send>),
    Done,
}

/// The way from a job's threads back to Python.
#[derive(Clone)]
pub(crate) struct Caller(Sender<Message>);

impl Caller {
    /// Waits for a function to be run. If it raises, the job is cancelled, and raises the same in the end.
    pub(crate) fn call<T: Send + 'static>(
        &self,
        function: impl FnOnce(Python) -> PyResult<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (reply, answer) = channel();
        let call = move |py: Python| function(py).map(|value| drop(reply.send(value)));
        let _ = self.0.send(Message::Call(Box::new(call)));
        answer.recv().map_err(|_| Error::Cancelled)
    }

    /// Gets a player ready. Weights that had to be learned in a hurry make a weak baseline, so that is a warning.
    pub(crate) fn prepare(
        &self,
        rules: &RuleSet,
        player: &Player,
        watch: &Watch,
    ) -> Result<(), Error> {
        let news = rules.prepare(player, all_threads(), watch)?;
        if news.is_none() || player.eval() != Some(&Eval::Learned) {
            return Ok(());
        }
        let warning = format!(
            "Learned {} in a hurry. `raceboard.train` will make the levels stronger.",
            rules.id()
        );
        self.call(|py| {
            py.import("warnings")?
                .call_method1("warn", (warning,))
                .map(drop)
        })
    }
}

pub(crate) struct Job {
    pub(crate) caller: Caller,
    messages: Receiver<Message>,
    /// A `raceboard._progress.Bar`.
    bar: Py<PyAny>,
}

impl Job {
    /// One that has no progress to show.
    pub(crate) fn quiet(py: Python) -> PyResult<Self> {
        Self::new(py, Some(&PyBool::new(py, false)))
    }

    /// Without a wish for `progress`, a bar shows where somebody is watching.
    pub(crate) fn new(py: Python, progress: Option<&Bound<PyAny>>) -> PyResult<Self> {
        let (sender, messages) = channel();
        let bar = py
            .import("raceboard._progress")?
            .call_method1("Bar", (progress,))?;
        Ok(Self {
            caller: Caller(sender),
            messages,
            bar: bar.unbind(),
        })
    }

    pub(crate) fn run<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(&Watch) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        match self.follow(py, work)? {
            (result, None) => result.or_raise(),
            (_, Some(raised)) => Err(raised),
        }
    }

    /// The same for work that ends in a report. After Ctrl-C, the exception has the report so far.
    pub(crate) fn report<'py>(
        self,
        py: Python<'py>,
        work: impl FnOnce(&Watch) -> Result<Value, Error> + Send,
    ) -> PyResult<Bound<'py, PyAny>> {
        match self.follow(py, work)? {
            (report, None) => to_result(py, &report.or_raise()?),
            (Ok(report), Some(raised)) if raised.is_instance_of::<PyKeyboardInterrupt>(py) => {
                let class = py.import("raceboard._json")?.getattr("Interrupted")?;
                Err(PyErr::from_value(class.call1((to_result(py, &report)?,))?))
            }
            (_, Some(raised)) => Err(raised),
        }
    }

    /// Gives what the work came to, and any exception that cancelled it.
    fn follow<T: Send>(
        self,
        py: Python,
        work: impl FnOnce(&Watch) -> T + Send,
    ) -> PyResult<(T, Option<PyErr>)> {
        let Self {
            caller,
            messages,
            bar,
        } = self;
        let (watch, bar) = (&Watch::default(), &bar);
        let outcome = py.detach(move || {
            std::thread::scope(|scope| {
                let worker = std::thread::Builder::new().spawn_scoped(scope, move || {
                    let _done = Farewell(caller);
                    work(watch)
                })?;
                let raised = serve(&messages, watch, bar).err();
                watch.cancel();
                // Whoever waits for a call that will not be made now learns so.
                drop(messages);
                let result = worker
                    .join()
                    .unwrap_or_else(|panic| std::panic::resume_unwind(panic));
                Ok((result, raised))
            })
        });
        bar.call_method0(py, "close")?;
        outcome
    }
}

/// Says that the work is done, however it ends.
struct Farewell(Caller);

impl Drop for Farewell {
    fn drop(&mut self) {
        let _ = self.0.0.send(Message::Done);
    }
}

/// Makes the work's calls until it is done, or until Python raises.
fn serve(messages: &Receiver<Message>, watch: &Watch, bar: &Py<PyAny>) -> PyResult<()> {
    let mut looked_up = Instant::now();
    loop {
        match messages.recv_timeout(INTERVAL) {
            Ok(Message::Call(call)) => Python::attach(call)?,
            Ok(Message::Done) | Err(RecvTimeoutError::Disconnected) => return Ok(()),
            Err(RecvTimeoutError::Timeout) => {}
        }
        if looked_up.elapsed() >= INTERVAL {
            looked_up = Instant::now();
            Python::attach(|py| {
                py.check_signals()?;
                watch
                    .progress()
                    .map(|task| bar.call_method1(py, "show", task))
                    .transpose()
            })?;
        }
    }
}

fn all_threads() -> usize {
    std::thread::available_parallelism().map_or(1, usize::from)
}

/// Whether a player calls a function of the user's.
pub(crate) fn is_function(player: &Player) -> bool {
    matches!(player, Player::Function(_)) || matches!(player.eval(), Some(Eval::Function(_)))
}

/// How many threads a job has. The user's functions are called in a fixed order only if there is one.
pub(crate) fn threads<'a>(
    asked: Option<&Bound<PyAny>>,
    players: impl IntoIterator<Item = &'a Player>,
) -> PyResult<usize> {
    match asked {
        Some(asked) => {
            whole(asked, "threads", 1..=MAX_THREADS.into()).map(|threads| threads as usize)
        }
        None if players.into_iter().any(is_function) => Ok(1),
        None => Ok(all_threads()),
    }
}

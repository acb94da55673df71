//! The one thread that has the SQLite file. Whatever is waiting shares a transaction, and so one wait for the disk.

use std::fs::File;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, PoisonError, mpsc};
use std::thread::JoinHandle;

use raceboard_play::Error;
use rusqlite::{Connection, ErrorCode};
use tokio::sync::oneshot;

/// Gives a task's answer, once it is known whether the transaction failed.
type Reply = Box<dyn FnOnce(Option<&rusqlite::Error>) + Send>;

/// Writes within a transaction, and says how that went.
type Write = Box<dyn FnOnce(&Connection) -> (rusqlite::Result<()>, Reply) + Send>;

enum Message {
    /// A task that changes nothing, and so needs no room on the disk.
    Read(Box<dyn FnOnce(&Connection) + Send>),
    Write(Write),
    Close,
}

#[derive(Debug)]
pub(super) struct Writer {
    tasks: mpsc::Sender<Message>,
    thread: Mutex<Option<JoinHandle<()>>>,
    is_storing: Arc<AtomicBool>,
    /// Set for good by the first read that meets damage.
    is_damaged: AtomicBool,
}

fn failure(what: &str, cause: &impl std::fmt::Display) -> Error {
    Error::Failed(format!("the server cannot {what} ({cause})"))
}

impl Writer {
    /// The `lock` is held for as long as the file is open.
    pub(super) fn new(connection: Connection, lock: File) -> Self {
        let (tasks, waiting) = mpsc::channel();
        let is_storing = Arc::new(AtomicBool::new(true));
        let flag = Arc::clone(&is_storing);
        let thread = std::thread::spawn(move || {
            serve(&connection, &waiting, &flag);
            drop((connection, lock));
        });
        Self {
            tasks,
            thread: Mutex::new(Some(thread)),
            is_storing,
            is_damaged: AtomicBool::new(false),
        }
    }

    /// Whether the last write reached the disk, and no read has met damage.
    pub(super) fn is_storing(&self) -> bool {
        self.is_storing.load(Relaxed) && !self.is_damaged.load(Relaxed)
    }

    pub(super) fn close(&self) {
        let _ = self.tasks.send(Message::Close);
        if let Some(thread) = self
            .thread
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .take()
        {
            let _ = thread.join();
        }
    }

    pub(super) async fn read<T: Send + 'static>(
        &self,
        task: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (sender, answer) = oneshot::channel();
        let _ = self.tasks.send(Message::Read(Box::new(|connection| {
            _ = sender.send(task(connection))
        })));
        let found = answer
            .await
            .map_err(|cause| failure("read its rooms", &cause))?;
        found.map_err(|cause| {
            if cause.sqlite_error_code() == Some(ErrorCode::DatabaseCorrupt) {
                tracing::error!(%cause, "the file of rooms is damaged");
                self.is_damaged.store(true, Relaxed);
            }
            failure("read its rooms", &cause)
        })
    }

    /// Does a task, and answers once what it wrote is on the disk.
    pub(super) async fn write<T: Send + 'static>(
        &self,
        task: impl FnOnce(&Connection) -> rusqlite::Result<T> + Send + 'static,
    ) -> Result<T, Error> {
        let (sender, answer) = oneshot::channel();
        let _ = self.tasks.send(Message::Write(Box::new(|connection| {
            let (found, outcome) = match task(connection) {
                Ok(found) => (Some(found), Ok(())),
                Err(error) => (None, Err(error)),
            };
            let reply = move |fault: Option<&rusqlite::Error>| {
                let cause = fault.map(ToString::to_string);
                let _ = sender.send(
                    found
                        .filter(|_| cause.is_none())
                        .ok_or(cause.unwrap_or_default()),
                );
            };
            (outcome, Box::new(reply) as Reply)
        })));
        let stored = answer
            .await
            .unwrap_or_else(|_| Err("an earlier write failed".to_owned()));
        stored.map_err(|cause| failure("store it, so nothing has changed", &cause))
    }
}

fn serve(connection: &Connection, waiting: &mpsc::Receiver<Message>, is_storing: &AtomicBool) {
    while let Ok(first) = waiting.recv() {
        let mut writes = Vec::new();
        let mut is_closing = false;
        for message in [first]
            .into_iter()
            .chain(waiting.try_iter())
            .collect::<Vec<_>>()
        {
            match message {
                Message::Read(task) => task(connection),
                Message::Write(task) => writes.push(task),
                Message::Close => is_closing = true,
            }
        }
        if !writes.is_empty() {
            let mut replies = Vec::new();
            let changes = connection.total_changes();
            let outcome = connection.unchecked_transaction().and_then(|transaction| {
                for task in writes {
                    let (outcome, reply) = task(&transaction);
                    replies.push(reply);
                    outcome?;
                }
                transaction.commit()
            });
            if outcome.is_err() || connection.total_changes() > changes {
                let was_storing = is_storing.swap(outcome.is_ok(), Relaxed);
                if let (Err(error), true) = (&outcome, was_storing) {
                    tracing::error!(%error, "rooms cannot be stored");
                }
            }
            replies
                .into_iter()
                .for_each(|reply| reply(outcome.as_ref().err()));
        }
        if is_closing {
            return;
        }
    }
}

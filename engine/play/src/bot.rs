//! An outside program as a player: a line of JSON to it for each decision, and a line back.

use std::io::{BufReader, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, Sender, channel};
use std::thread;
use std::time::{Duration, Instant};

use raceboard_ai::Watch;
use raceboard_core::text::quote;
use raceboard_core::{Choice, Draw, Position, Spec};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::{Error, Input, Rules, read_line};

const MAX_ANSWER: usize = 64 << 10;
/// How often a wait looks up to see whether it has been cancelled.
const GLANCE: Duration = Duration::from_millis(20);
/// How long a bot has to exit once its input is closed.
const GRACE: Duration = Duration::from_millis(200);

/// The ways in which an outside program can fail.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Fault {
    /// It exited, or closed a pipe.
    Crash,
    /// It did not answer in time.
    TimeOut,
    /// Its answer was not a line of JSON with a `move`.
    Nonsense,
    /// Its move was not among those offered.
    IllegalMove,
}

impl std::fmt::Display for Fault {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(["crash", "time-out", "nonsense", "illegal move"][*self as usize])
    }
}

/// A fault and its particulars.
pub(crate) type Failure = (Fault, String);

pub(crate) struct Bot {
    words: Vec<String>,
    rules: String,
    options: Value,
    patience: Duration,
    /// Whether its standard error is shown. It would wreck a full screen.
    heard: bool,
    process: Option<Process>,
}

/// A running bot. Its pipes are worked by a thread, so that neither a bot that never reads nor one that never writes
/// can block the game.
struct Process {
    child: Child,
    requests: Option<Sender<String>>,
    answers: Receiver<Input>,
}

/// A move and the position after it, as the JSON interfaces write them.
pub fn move_json(spec: &Spec, choice: &Choice) -> Value {
    json!({"move": choice.notation, "position": choice.result.to_json(spec)})
}

impl Bot {
    pub(crate) fn new(
        command: &str,
        rules: &Rules,
        patience: Duration,
        heard: bool,
    ) -> Result<Self, Error> {
        let words = shlex::split(command).filter(|words| !words.is_empty());
        let words = words.ok_or_else(|| {
            Error::Input(format!(
                "cannot split the command {} into words",
                quote(command)
            ))
        })?;
        let (name, options) = (rules.word().to_owned(), rules.options().clone().into());
        Ok(Self {
            words,
            rules: name,
            options,
            patience,
            heard,
            process: None,
        })
    }

    /// Starts the program unless it is running.
    pub(crate) fn start(&mut self) -> Result<(), String> {
        if self.process.is_some() {
            return Ok(());
        }
        let mut command = Command::new(&self.words[0]);
        command
            .args(&self.words[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::piped());
        command.stderr(if self.heard {
            Stdio::inherit()
        } else {
            Stdio::null()
        });
        // In a group of its own, whatever it starts can be ended with it.
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        let mut child = command
            .spawn()
            .map_err(|cause| format!("cannot start {}: {cause}", quote(&self.words[0])))?;
        let ((requests, inbox), (outbox, answers)) = (channel::<String>(), channel());
        if let (Some(mut input), Some(output)) = (child.stdin.take(), child.stdout.take()) {
            thread::spawn(move || {
                let mut output = BufReader::new(output);
                for request in inbox {
                    // A bot that has gone may still have left an answer, which says more than the broken pipe.
                    let _ = input.write_all(request.as_bytes());
                    let _ = outbox.send(read_line(&mut output, MAX_ANSWER).unwrap_or(Input::End));
                }
            });
        }
        self.process = Some(Process {
            child,
            requests: Some(requests),
            answers,
        });
        Ok(())
    }

    /// Which of `choices` the program picks. After a failure, or when cancelled, it is ended and will be started anew.
    pub(crate) fn choose(
        &mut self,
        spec: &Spec,
        position: &Position,
        draw: Draw,
        choices: &[Choice],
        watch: &Watch,
    ) -> Result<usize, Failure> {
        if choices.len() == 1 {
            return Ok(0);
        }
        self.start().map_err(|cause| (Fault::Crash, cause))?;
        let request = json!({
            "rules": self.rules,
            "position": position.to_json(spec),
            "draw": spec.chance.outcome(draw).name,
            "moves": choices.iter().map(|choice| move_json(spec, choice)).collect::<Value>(),
            "options": self.options,
        });
        let chosen = self
            .exchange(format!("{request}\n"), watch)
            .and_then(|line| {
                let answer = serde_json::from_str::<Value>(&line).unwrap_or_default();
                let notation = answer["move"]
                    .as_str()
                    .ok_or_else(|| (Fault::Nonsense, format!("it answered {}", quote(&line))))?;
                let index = choices
                    .iter()
                    .position(|choice| choice.is_written(notation));
                index.ok_or_else(|| (Fault::IllegalMove, format!("it played {}", quote(notation))))
            });
        if let Some(mut process) = self.process.take_if(|_| chosen.is_err()) {
            process.requests = None;
        }
        chosen
    }

    fn exchange(&self, request: String, watch: &Watch) -> Result<String, Failure> {
        let gone = || (Fault::Crash, "it exited without an answer".to_owned());
        let (process, asked) = (self.process.as_ref().ok_or_else(gone)?, Instant::now());
        process
            .requests
            .as_ref()
            .and_then(|requests| requests.send(request).ok())
            .ok_or_else(gone)?;
        loop {
            match process
                .answers
                .recv_timeout(self.patience.saturating_sub(asked.elapsed()).min(GLANCE))
            {
                Ok(Input::Line(line)) => return Ok(line),
                Ok(Input::Garbled) => {
                    return Err((Fault::Nonsense, "its answer was not UTF-8".to_owned()));
                }
                Ok(Input::TooLong) => {
                    return Err((
                        Fault::Nonsense,
                        format!("its answer ran past {MAX_ANSWER} bytes"),
                    ));
                }
                Ok(Input::End) | Err(RecvTimeoutError::Disconnected) => return Err(gone()),
                Err(RecvTimeoutError::Timeout)
                    if asked.elapsed() < self.patience && !watch.is_cancelled() => {}
                Err(RecvTimeoutError::Timeout) => {
                    return Err((Fault::TimeOut, format!("no answer in {:?}", self.patience)));
                }
            }
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A bot that has behaved sees its input close, and may take a moment to tidy up.
        if self.requests.take().is_some() {
            let closed = Instant::now();
            while closed.elapsed() < GRACE && matches!(self.child.try_wait(), Ok(None)) {
                thread::sleep(Duration::from_millis(1));
            }
        }
        #[cfg(unix)]
        let _ = rustix::process::kill_process_group(
            rustix::process::Pid::from_child(&self.child),
            rustix::process::Signal::KILL,
        );
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

//! An outside program as a player: a line of JSON to it for each decision, and a line back.

use std::sync::mpsc::RecvTimeoutError;
use std::time::{Duration, Instant};

use raceboard_ai::Watch;
use raceboard_core::text::quote;
use raceboard_core::{Choice, Draw, Observation, RandomStream};
use serde_json::{Value, json};

use super::process::{MAX_ANSWER, Process, split_words};
use crate::error::Error;
use crate::rules::RuleSet;
use crate::rules::engine::{Failure, Fault, Outside};
use crate::storage::Input;

/// How often a wait looks up to see whether it has been cancelled.
const POLL_INTERVAL: Duration = Duration::from_millis(20);

/// How long an outside program may take.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Patience {
    pub(crate) each_move: Duration,
    /// What is added for its first answer, since it must load first.
    pub(crate) start: Duration,
}

impl Patience {
    /// In a match, unless the user says otherwise.
    pub(crate) const MATCH: Self = Self {
        each_move: Duration::from_secs(10),
        start: Duration::from_secs(10),
    };
    /// In a live game, where nobody forfeits.
    pub(crate) const LIVE: Self = Self {
        each_move: Duration::from_secs(60),
        ..Self::MATCH
    };
}

pub(super) struct Bot {
    words: Vec<String>,
    rules: RuleSet,
    patience: Patience,
    /// Whether its standard error is shown. It would wreck a full screen.
    heard: bool,
    process: Option<Process>,
    /// Whether the running process has yet to answer.
    is_loading: bool,
}

impl Bot {
    pub(super) fn new(
        command: &str,
        rules: &RuleSet,
        patience: Patience,
        heard: bool,
    ) -> Result<Self, Error> {
        let Some(words) = split_words(command, cfg!(windows)) else {
            return Err(Error::Input(format!(
                "cannot split the command {} into words",
                quote(command)
            )));
        };
        Ok(Self {
            words,
            rules: rules.clone(),
            patience,
            heard,
            process: None,
            is_loading: true,
        })
    }

    /// Starts the program unless it is running.
    pub(super) fn start(&mut self) -> Result<(), String> {
        if self.process.is_none() {
            let started = Process::start(&self.words, self.heard);
            let failed = |cause| format!("cannot start {}: {cause}", quote(&self.words[0]));
            self.process = Some(started.map_err(failed)?);
            self.is_loading = true;
        }
        Ok(())
    }

    fn exchange(&mut self, request: String, watch: &Watch) -> Result<String, Failure> {
        let gone = || (Fault::Crash, "it exited without an answer".to_owned());
        let mut allowed = self.patience.each_move;
        if std::mem::take(&mut self.is_loading) {
            allowed += self.patience.start;
        }
        let process = self.process.as_ref().ok_or_else(gone)?;
        let requests = process.requests.as_ref().ok_or_else(gone)?;
        let asked = Instant::now();
        requests.send(request).map_err(|_| gone())?;
        loop {
            let wait = allowed.saturating_sub(asked.elapsed()).min(POLL_INTERVAL);
            return match process.answers.recv_timeout(wait) {
                Ok(Input::Line(line)) => Ok(line),
                Ok(Input::Garbled) => Err((Fault::Nonsense, "its answer was not UTF-8".to_owned())),
                Ok(Input::TooLong) => Err((
                    Fault::Nonsense,
                    format!("its answer ran past {MAX_ANSWER} bytes"),
                )),
                Ok(Input::End) | Err(RecvTimeoutError::Disconnected) => Err(gone()),
                Err(RecvTimeoutError::Timeout)
                    if asked.elapsed() < allowed && !watch.is_cancelled() =>
                {
                    continue;
                }
                Err(RecvTimeoutError::Timeout) => {
                    Err((Fault::TimeOut, format!("no answer in {allowed:?}")))
                }
            };
        }
    }
}

/// Which of `choices` a line of JSON names.
fn read_answer(line: &str, choices: &[Choice]) -> Result<usize, Failure> {
    let answer = serde_json::from_str::<Value>(line).unwrap_or_default();
    let Some(notation) = answer["move"].as_str() else {
        return Err((Fault::Nonsense, format!("it answered {}", quote(line))));
    };
    let index = choices
        .iter()
        .position(|choice| choice.is_written(notation));
    index.ok_or_else(|| (Fault::IllegalMove, format!("it played {}", quote(notation))))
}

impl Outside for Bot {
    /// After a failure, or when cancelled, the program is ended and will be started anew.
    fn choose(
        &mut self,
        seen: &Observation,
        draw: Draw,
        choices: &[Choice],
        _: RandomStream,
        watch: &Watch,
    ) -> Result<usize, Failure> {
        if choices.len() == 1 {
            return Ok(0);
        }
        self.start().map_err(|cause| (Fault::Crash, cause))?;
        let spec = self.rules.spec();
        let mut request = json!({
            "rules": self.rules.id(),
            "position": seen.position().to_json(spec),
            "draw": spec.chance.outcome(draw).name,
            "moves": choices.iter().map(|choice| self.rules.move_json(choice)).collect::<Value>(),
            "options": self.rules.options(),
        });
        if let Some(fields) = request.as_object_mut().filter(|_| draw == Draw::HAND) {
            fields.retain(|key, _| key != "draw");
        }
        let answer = self.exchange(format!("{request}\n"), watch);
        let chosen = answer.and_then(|line| read_answer(&line, choices));
        if chosen.is_err()
            && let Some(mut process) = self.process.take()
        {
            process.requests = None;
        }
        chosen
    }
}

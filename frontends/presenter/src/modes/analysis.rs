//! The ranked moves of one decision: for hints, the tutor, a verdict, a past turn or the editor.

use raceboard_core::{Choice, Draw, Position};
use raceboard_play::arena::Rollout;
use raceboard_play::coach::Thresholds;
use raceboard_play::{Error, Ranked, Ranking, Session};

use crate::cursor::cycle;
use crate::input::Input;
use crate::job::{Found, Pending, Task, Tasks};
use crate::view::{Glow, HintRow, Hints, Loading, Scene, Status, Tone, Wait};
use crate::words::{explain, narrate, reasons};
use crate::worker::ROLLOUT_GAMES;

/// How many of the best moves are played out.
const ROLLED_OUT: usize = 4;

#[derive(Debug)]
pub(crate) struct Analysis {
    position: Position,
    draw: Draw,
    ranking: Pending<(Ranking, Thresholds)>,
    /// They begin once the moves have been ranked.
    pub(super) wants_rollouts: bool,
    rollouts: Option<Pending<Vec<Rollout>>>,
    pub(super) cursor: usize,
}

impl Analysis {
    pub(super) fn start(position: Position, draw: Draw, jobs: &mut Tasks) -> Self {
        Self {
            position,
            draw,
            ranking: Pending::start(Task::Rank(position, draw), jobs),
            wants_rollouts: false,
            rollouts: None,
            cursor: 0,
        }
    }

    /// Begins the rollouts, if they are due.
    pub(crate) fn advance(&mut self, jobs: &mut Tasks) {
        if self.wants_rollouts && self.rollouts.is_none() && !self.moves().is_empty() {
            let best = self.moves().iter().take(ROLLED_OUT);
            let moves = best.map(|ranked| ranked.choice.clone()).collect();
            let task = Task::RollOut(self.position, self.draw, moves);
            self.rollouts = Some(Pending::start(task, jobs));
        }
    }

    pub(crate) fn finish(&mut self, found: Found) {
        match (found, &mut self.rollouts) {
            (Found::Ranking(ranking), _) => self.ranking.finish(ranking),
            (Found::Rollouts(rollouts), Some(pending)) => pending.finish(rollouts),
            _ => {}
        }
    }

    pub(crate) fn is_waiting(&self) -> bool {
        self.ranking.is_running() || self.rollouts.as_ref().is_some_and(Pending::is_running)
    }

    /// The ranking, or why there is none, once its job has ended.
    pub(crate) fn ranking(&self) -> Option<Result<&Ranking, &Error>> {
        Some(self.ranking.outcome()?.map(|(ranking, _)| ranking))
    }

    /// The same for the rollouts of its best moves.
    pub(crate) fn rollouts(&self) -> Option<Result<&Vec<Rollout>, &Error>> {
        self.rollouts.as_ref()?.outcome()
    }

    /// The moves from best to worst, or none as long as they are not ranked.
    pub(super) fn moves(&self) -> &[Ranked] {
        self.ranking
            .value()
            .map_or(&[], |(ranking, _)| &ranking.moves)
    }

    pub(super) fn focused(&self) -> Option<&Choice> {
        Some(&self.moves().get(self.cursor)?.choice)
    }

    /// Whether a move is good enough, once that is known.
    pub(super) fn approves(&self, choice: &Choice) -> Option<bool> {
        let (ranking, thresholds) = self.ranking.value()?;
        Some(thresholds.mistake(ranking.loss(choice)).is_none())
    }

    /// What the tutor has against a move, if anything.
    pub(super) fn warning(&self, session: &Session, choice: &Choice) -> Option<String> {
        let (ranking, thresholds) = match self.ranking.outcome()? {
            Ok(found) => found,
            Err(error) => return Some(format!("The tutor cannot judge it: {error}.")),
        };
        let written = narrate::written(session.spec(), self.position.turn, choice);
        let warning = explain::warning(ranking, *thresholds, choice, &written)?;
        let best = &ranking.moves.first()?.choice;
        let why = reasons::against(session, &self.position, best, choice);
        Some(format!("{warning} {why}"))
    }

    /// Moves the cursor.
    pub(super) fn steer(&mut self, input: &Input) {
        let count = self.moves().len();
        match *input {
            Input::Next | Input::Previous => {
                self.cursor = cycle(self.cursor, count, *input == Input::Next)
            }
            Input::Key(rank) => {
                let ranked = ('1'..='9').take(count).position(|digit| digit == rank);
                self.cursor = ranked.unwrap_or(self.cursor);
            }
            Input::Row(row) if row < count => self.cursor = row,
            _ => {}
        }
    }

    pub(super) fn weighing(&self) -> Wait {
        Wait::on(&self.ranking, "Weighing the moves...")
    }

    /// The list under a `title`, with the move that was `played` marked.
    pub(super) fn hints(&self, session: &Session, title: &str, played: Option<&Choice>) -> Hints {
        let moves = match (self.ranking.value(), &self.rollouts) {
            (_, Some(rolling)) if rolling.value().is_none() => {
                Loading::Waiting(Wait::on(rolling, "Playing the moves out..."))
            }
            (Some((ranking, _)), _) => Loading::Ready(self.rows(session, ranking, played)),
            (None, _) => Loading::Waiting(self.weighing()),
        };
        Hints {
            title: match self.rollouts() {
                Some(_) => format!("Played out {ROLLOUT_GAMES} times"),
                None => title.to_owned(),
            },
            moves,
            cursor: self.cursor,
            is_right: None,
        }
    }

    fn rows(&self, session: &Session, ranking: &Ranking, played: Option<&Choice>) -> Vec<HintRow> {
        let unit = explain::Unit::of(ranking);
        let rollouts = self.rollouts().and_then(Result::ok);
        let row = |(rank, Ranked { choice, value, .. }): (usize, &Ranked)| HintRow {
            notation: narrate::written(session.spec(), self.position.turn, choice),
            effects: narrate::effects(session, self.position.turn, choice.trips()),
            worth: match (rollouts, rank) {
                (Some(rollouts), _) => rollouts.get(rank).map(explain::rollout).unwrap_or_default(),
                (None, 0) => explain::value(unit, *value, 1),
                (None, _) => format!("-{} ", explain::points(unit, ranking.loss(choice), 1)),
            },
            was_played: played.is_some_and(|played| played.result == choice.result),
        };
        ranking.moves.iter().enumerate().map(row).collect()
    }

    /// Lights the move in focus, and writes each move's rank on the pawn that it moves first.
    pub(super) fn cue(&self, mut scene: Scene) -> Scene {
        let ranks = || self.moves().iter().zip('1'..='9');
        for (ranked, rank) in ranks().nth(self.cursor).into_iter().chain(ranks()) {
            if let Some(leg) = ranked.choice.legs().next() {
                scene.cue(leg.from, Glow::None, Some(rank));
            }
        }
        if let Some(choice) = self.focused() {
            scene.light(choice);
        }
        scene
    }

    /// Why the move in focus has its place.
    pub(super) fn reason(&self, session: &Session) -> Option<Status> {
        let (ranking, _) = self.ranking.value()?;
        let why = reasons::of_ranked(session, &self.position, ranking, self.focused()?);
        Some(Status::new(why, Tone::Plain))
    }
}

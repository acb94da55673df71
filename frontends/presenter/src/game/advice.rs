//! What the coach offers at a decision: hints, rollouts, the tutor and the winning chances.

use raceboard_core::{Choice, Draw, Position};
use raceboard_play::arena::Rollout;
use raceboard_play::{Edge, Error, Ranking, Values};

use super::{Advice, Page, Presenter};
use crate::cursor::cycle;
use crate::input::{Input, News};
use crate::job::{Pending, Task};
use crate::words::{explain, narrate, reasons};

/// How many of the best moves are played out.
const ROLLED_OUT: usize = 4;

impl Presenter {
    /// The ranked moves of the decision in view, or why they could not be found, once they are asked for.
    pub fn hints(&self) -> Option<Result<&Ranking, &Error>> {
        let outcome = self.moment.ranking.as_ref()?.outcome()?;
        Some(outcome.map(|(ranking, _)| ranking))
    }

    /// The same for the rollouts of the best of them.
    pub fn rollouts(&self) -> Option<Result<&Vec<Rollout>, &Error>> {
        self.moment.rollouts.as_ref()?.outcome()
    }

    /// The same for the winning chances, while the settings ask for them.
    pub fn chances(&self) -> Option<Result<&Values, &Error>> {
        self.chances_asked.as_ref()?.1.outcome()
    }

    /// What the tutor says of the move that it holds, if it has anything against it.
    pub fn warning(&self) -> Option<String> {
        let Some(Advice::Held(choice)) = &self.moment.advice else {
            return None;
        };
        let (ranking, thresholds) = match self.moment.ranking.as_ref()?.outcome()? {
            Ok(ranking) => ranking,
            Err(error) => return Some(format!("The tutor cannot judge it: {error}.")),
        };
        let warning = explain::warning(ranking, *thresholds, choice)?;
        let best = &ranking.moves.first()?.choice;
        let why = reasons::against(&self.session, &self.session.position(), best, choice);
        Some(format!("{warning} {why}"))
    }

    /// The position and the draw whose moves are in question: the editor's, a past turn's, or the game's.
    pub(crate) fn decision(&self) -> Option<(Position, Draw)> {
        if let Some(editor) = &self.moment.editor {
            return Some((editor.position, editor.draw));
        }
        let turns = self.turns_shown();
        let draw = match self.session.turns().get(turns) {
            Some(turn) => self.moment.advice.as_ref().map(|_| turn.draw),
            None => self.draw_in_view().filter(|_| self.is_prompting()),
        };
        Some((self.session.position_after(turns), draw?))
    }

    /// The position on the board and the draw that waits in it, to be written down.
    pub fn position_in_view(&self) -> (Position, Option<Draw>) {
        if let Some(Page::Tree(walk)) = &self.moment.page
            && let Some(row) = walk.rows().get(walk.cursor)
        {
            let draw = match row.node.edge {
                Edge::Draw(draw, _) => Some(draw),
                Edge::Move(_) => None,
            };
            return (row.node.position, draw);
        }
        match self.decision() {
            Some((position, draw)) => (position, Some(draw)),
            None => (
                self.session.position_after(self.turns_shown()),
                self.draw_in_view(),
            ),
        }
    }

    /// The cards still unseen, or the odds of each throw, a line for each.
    pub fn odds(&self) -> Vec<String> {
        narrate::odds(self.session.spec(), self.position_in_view())
    }

    pub(crate) fn turns_shown(&self) -> usize {
        self.moment.replay.unwrap_or(self.session.turns().len())
    }

    /// The move in focus, while advice is in view.
    pub(crate) fn advised_move(&self) -> Option<&Choice> {
        match self.moment.advice.as_ref()? {
            Advice::Held(choice) => Some(choice),
            Advice::Hints(cursor) | Advice::Tried(_, cursor) => {
                Some(&self.hints()?.ok()?.moves.get(*cursor)?.choice)
            }
        }
    }

    pub(super) fn consult(&mut self, advice: Advice) {
        // Advice is shown on the board as the turn found it.
        self.moment.legs_shown = 0;
        self.moment.advice = Some(advice);
        let Some((position, draw)) = self.decision() else {
            self.moment.advice = None;
            return self.refuse_without_draw();
        };
        self.moment
            .ranking
            .get_or_insert_with(|| Pending::start(Task::Rank(position, draw), &mut self.jobs));
    }

    /// Drops all that was found for a decision that is no longer in view.
    pub(super) fn forget_advice(&mut self) {
        self.moment.advice = None;
        self.moment.ranking = None;
        self.moment.rollouts = None;
        self.moment.wants_rollouts = false;
    }

    pub(super) fn refuse_without_draw(&mut self) {
        let noun = narrate::draw_noun(self.session.spec());
        self.news.push(News::Refused(match self.is_draw_hidden() {
            true => format!("The {noun} comes first."),
            false => format!("Type the {noun} first."),
        }));
    }

    pub(super) fn toggle_hints(&mut self) {
        match self.moment.advice {
            Some(Advice::Hints(_)) => self.moment.advice = None,
            _ => self.consult(Advice::Hints(0)),
        }
    }

    pub(super) fn roll_out(&mut self) {
        if !matches!(
            self.moment.advice,
            Some(Advice::Hints(_) | Advice::Tried(..))
        ) {
            self.consult(Advice::Hints(0));
        }
        self.moment.wants_rollouts = self.moment.advice.is_some();
    }

    /// Begins the rollouts that are wanted, once the moves have been ranked.
    pub(super) fn start_rollouts(&mut self) {
        if self.moment.wants_rollouts
            && self.moment.rollouts.is_none()
            && let (Some(Ok(ranking)), Some((position, draw))) = (self.hints(), self.decision())
        {
            let best = ranking.moves.iter().take(ROLLED_OUT);
            let moves = best.map(|ranked| ranked.choice.clone()).collect();
            let task = Task::RollOut(position, draw, moves);
            self.moment.rollouts = Some(Pending::start(task, &mut self.jobs));
        }
    }

    /// Plays a person's move, or holds it for the tutor or to be judged.
    pub(super) fn propose(&mut self, choice: Choice) {
        let was_questioned = self.moment.questioned.as_ref() == Some(&choice);
        if self.drill.is_some() {
            self.consult(Advice::Tried(choice.into(), 0));
        } else if self.profile.settings.tutor
            && self.may_advise()
            && !self.session.is_forced()
            && !was_questioned
        {
            self.consult(Advice::Held(choice.into()));
        } else {
            self.play(&choice.notation, true);
        }
    }

    /// Lets a held move go once the tutor has found nothing wrong with it.
    pub(super) fn hear_tutor(&mut self) {
        let Some(Advice::Held(choice)) = &self.moment.advice else {
            return;
        };
        if self.warning().is_some() {
            self.moment.questioned = Some((**choice).clone());
        } else if self.hints().is_some() {
            self.play(&choice.notation.clone(), true);
        }
    }

    /// Moves the cursor among the ranked moves, and says whether the one in focus was picked again.
    pub(super) fn move_among_hints(&mut self, input: &Input) -> bool {
        let count = self
            .hints()
            .and_then(Result::ok)
            .map_or(0, |it| it.moves.len());
        let Some(Advice::Hints(cursor) | Advice::Tried(_, cursor)) = &mut self.moment.advice else {
            return false;
        };
        match *input {
            Input::Next | Input::Previous => *cursor = cycle(*cursor, count, *input == Input::Next),
            Input::Key(rank) => {
                let ranked = ('1'..='9').take(count).position(|digit| digit == rank);
                *cursor = ranked.unwrap_or(*cursor);
            }
            Input::Row(row) if row < count => return std::mem::replace(cursor, row) == row,
            _ => {}
        }
        false
    }

    pub(super) fn weigh_advice(&mut self, input: &Input) {
        if matches!(input, Input::Back | Input::Place(_)) {
            self.moment.advice = None;
        }
        let plays = self.move_among_hints(input) || *input == Input::Confirm;
        if plays
            && self.hints().is_some()
            && let Some(choice) = self.advised_move()
        {
            let notation = choice.notation.clone();
            self.drill = None;
            self.play(&notation, true);
        }
    }

    /// Keeps the chances up to date as the game moves.
    pub(super) fn follow_chances(&mut self) {
        if !self.profile.settings.chances || !self.may_advise() || self.moment.editor.is_some() {
            self.chances = None;
            self.chances_asked = None;
            return;
        }
        // A draw counts only once it lies on the table.
        let position = self.session.position_after(self.turns_shown());
        let draw = self.draw_in_view().filter(|_| self.is_prompting());
        if let Some((asked, pending)) = &self.chances_asked {
            self.chances = pending.value().copied().or(self.chances);
            // A job is left to finish, since it may be learning the rules.
            if *asked == (position, draw) || pending.is_running() {
                return;
            }
        }
        let pending = Pending::start(Task::Chances(position, draw), &mut self.jobs);
        self.chances_asked = Some(((position, draw), pending));
    }
}

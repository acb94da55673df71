//! What the coach offers: hints, the tutor, winning chances, trees and the review.

use raceboard_core::{Choice, Draw, Position};
use raceboard_play::coach::Review;
use raceboard_play::{Edge, Error, Thought, Values};

use super::{Advice, Page, Presenter};
use crate::animation::Animation;
use crate::cursor::cycle;
use crate::input::{Input, News};
use crate::job::{Pending, Task, Thinker};
use crate::tree::{MAX_TREE_MOVES, TreeWalk};
use crate::words::{explain, narrate};

impl Presenter {
    /// The ranked moves of the present decision, or why they could not be found, once they are asked for.
    pub fn hints(&self) -> Option<Result<&Thought, &Error>> {
        let pending = self.moment.ranking.as_ref()?;
        pending
            .value()
            .map(|(thought, _)| Ok(thought))
            .or(pending.error().map(Err))
    }

    /// The same for the search of the open tree.
    pub fn tree(&self) -> Option<Result<&Thought, &Error>> {
        let Some(Page::Tree(walk)) = &self.moment.page else {
            return None;
        };
        walk.thought
            .value()
            .map(Ok)
            .or(walk.thought.error().map(Err))
    }

    /// The same for the winning chances, while the settings ask for them.
    pub fn chances(&self) -> Option<Result<&Values, &Error>> {
        let (_, pending) = self.chances_asked.as_ref()?;
        pending.value().map(Ok).or(pending.error().map(Err))
    }

    /// The review, once it is done.
    pub fn review(&self) -> Option<&Review> {
        self.moment.review.as_ref()?.value()
    }

    /// What the tutor says of the move that it holds, if it has anything against it.
    pub fn warning(&self) -> Option<String> {
        let Some(Advice::Held(choice)) = &self.moment.advice else {
            return None;
        };
        let ranking = self.moment.ranking.as_ref()?;
        if let Some(error) = ranking.error() {
            return Some(format!("The tutor cannot judge it: {error}."));
        }
        let (thought, thresholds) = ranking.value()?;
        explain::warning(thought, *thresholds, choice)
    }

    /// The position on the board and the draw that waits in it, to be written down.
    pub fn position_in_view(&self) -> (Position, Option<Draw>) {
        if let Some(Page::Tree(walk)) = &self.moment.page
            && let Some(row) = walk.rows().get(walk.cursor)
        {
            let draw = if let Edge::Draw(draw, _) = row.node.edge {
                Some(draw)
            } else {
                None
            };
            return (row.node.position, draw);
        }
        let turns = self.turns_shown();
        let draw = match self.turning_point() {
            Some(_) => Some(self.session.turns()[turns].draw),
            None => self.session.draw(),
        };
        (self.session.position_after(turns), draw)
    }

    pub(crate) fn turns_shown(&self) -> usize {
        self.moment.replay.unwrap_or(self.session.turns().len())
    }

    /// The review and the turn's index, if the replay stands just before a turn that decided the game.
    pub(crate) fn turning_point(&self) -> Option<(&Review, usize)> {
        let shown = self.review().zip(self.moment.replay);
        shown.filter(|(review, index)| review.turning_points().contains(index))
    }

    /// The move that confirming would play, while advice is in view.
    pub(crate) fn advised_move(&self) -> Option<&Choice> {
        match self.moment.advice.as_ref()? {
            Advice::Hints(cursor) => Some(&self.hints()?.ok()?.moves.get(*cursor)?.choice),
            Advice::Held(choice) => Some(choice),
        }
    }

    fn consult(&mut self, advice: Advice) {
        let Some(draw) = self.session.draw() else {
            return self.refuse_without_draw();
        };
        let task = Task::Rank(self.session.position(), draw);
        self.moment.advice = Some(advice);
        self.moment
            .ranking
            .get_or_insert_with(|| Pending::start(task, &mut self.jobs));
    }

    fn refuse_without_draw(&mut self) {
        let noun = narrate::draw_noun(self.session.spec());
        self.news
            .push(News::Refused(format!("Type the {noun} first.")));
    }

    pub(super) fn toggle_hints(&mut self) {
        match self.moment.advice {
            Some(Advice::Hints(_)) => self.moment.advice = None,
            _ => self.consult(Advice::Hints(0)),
        }
    }

    /// Plays a person's move, or holds it for the tutor.
    pub(super) fn propose(&mut self, choice: Choice) {
        let was_questioned = self.moment.questioned.as_ref() == Some(&choice);
        if self.profile.settings.tutor && !self.session.is_forced() && !was_questioned {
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

    pub(super) fn weigh_advice(&mut self, input: &Input) {
        let count = self
            .hints()
            .and_then(Result::ok)
            .map_or(0, |thought| thought.moves.len());
        let mut plays = *input == Input::Confirm;
        match (input, &mut self.moment.advice) {
            (Input::Back | Input::Place(_), advice) => *advice = None,
            (Input::Next | Input::Previous, Some(Advice::Hints(cursor))) => {
                *cursor = cycle(*cursor, count, *input == Input::Next);
            }
            (Input::Key(rank), Some(Advice::Hints(cursor))) => {
                let ranked = ('1'..='9').take(count).position(|digit| digit == *rank);
                *cursor = ranked.unwrap_or(*cursor);
            }
            (&Input::Row(row), Some(Advice::Hints(cursor))) if row < count => {
                plays = std::mem::replace(cursor, row) == row;
            }
            _ => {}
        }
        if plays
            && self.hints().is_some()
            && let Some(choice) = self.advised_move()
        {
            self.play(&choice.notation.clone(), true);
        }
    }

    /// Keeps the chances up to date as the game moves.
    pub(super) fn follow_chances(&mut self) {
        if !self.profile.settings.chances {
            self.chances = None;
            self.chances_asked = None;
            return;
        }
        // A draw counts only once it lies on the table.
        let position = self.session.position_after(self.turns_shown());
        let draw = self.session.draw().filter(|_| self.is_prompting());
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

    /// The tree of the choice in view, or else of the last before it.
    pub(super) fn open_tree(&mut self) {
        let is_before_a_turn = self.turning_point().is_some() || self.is_prompting();
        let newest = self.turns_shown() + usize::from(is_before_a_turn);
        self.moment.animation = Animation::default();
        match TreeWalk::at(&self.session, (0..newest).rev(), &mut self.jobs) {
            Some(walk) => self.moment.page = Some(Page::Tree(walk.into())),
            None => self.news.push(News::Refused(
                "Nobody has had a choice yet, so there is no tree.".to_owned(),
            )),
        }
    }

    pub(super) fn open_coach_tree(&mut self, moves: u8) {
        if !(1..=MAX_TREE_MOVES).contains(&moves) {
            let problem = format!("A tree is 1 to {MAX_TREE_MOVES} moves deep, not {moves}.");
            return self.news.push(News::Refused(problem));
        }
        let thinker = Thinker {
            moves: Some(moves),
            ..Thinker::default()
        };
        match TreeWalk::search(
            &self.session,
            self.session.turns().len(),
            thinker,
            &mut self.jobs,
        ) {
            Some(walk) => self.moment.page = Some(Page::Tree(walk.into())),
            None => self.refuse_without_draw(),
        }
    }

    pub(super) fn walk_tree(&mut self, input: &Input) {
        let Some(Page::Tree(walk)) = &mut self.moment.page else {
            return;
        };
        match *input {
            Input::Back | Input::Tree => self.moment.page = None,
            Input::Walk(step) => walk.update(step, &self.session, &mut self.jobs),
            Input::Row(row) if row != walk.cursor => walk.point_at(row),
            Input::Row(_) | Input::Confirm => walk.toggle(),
            _ => {}
        }
    }

    pub(super) fn open_review(&mut self) {
        let task = || Task::Review(self.session.clone().into());
        self.moment.page = Some(Page::Review);
        self.moment
            .review
            .get_or_insert_with(|| Pending::start(task(), &mut self.jobs));
    }

    pub(super) fn browse_review(&mut self, input: &Input) {
        let points = self
            .review()
            .map(Review::turning_points)
            .unwrap_or_default();
        let moment = &mut self.moment;
        match *input {
            Input::Back | Input::Review => {
                moment.page = None;
                moment.replay = None;
            }
            Input::Next | Input::Previous => {
                moment.review_cursor =
                    cycle(moment.review_cursor, points.len(), *input == Input::Next);
            }
            Input::Row(row) if row != moment.review_cursor && row < points.len() => {
                moment.review_cursor = row
            }
            Input::Row(_) | Input::Confirm
                if let Some(&index) = points.get(moment.review_cursor) =>
            {
                moment.page = None;
                moment.replay = Some(index);
            }
            _ => {}
        }
    }
}

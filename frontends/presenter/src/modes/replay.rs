//! A finished game: stepping through it, its review, and the ranked moves of any turn.

use raceboard_core::Situation;
use raceboard_core::text::count;
use raceboard_play::coach::Review;
use raceboard_play::{Error, Phase, Session};

use super::analysis::Analysis;
use super::{Controller, Next};
use crate::context::{Context, Outbox};
use crate::cursor::cycle;
use crate::input::Input;
use crate::job::{Pending, Task};
use crate::tips::Tip;
use crate::view::{Actions, Loading, Mode, Page, Prompt, ReviewPage, Scene, Status, Wait};
use crate::words::{narrate, review, welcome};

#[derive(Debug, Default)]
pub(crate) struct Replay {
    /// How many turns are shown, unless all are.
    shown: Option<usize>,
    focus: Focus,
    /// It is kept while it is closed, since it takes seconds.
    review: Option<Pending<Review>>,
    /// The cursor among the turns that the review lists.
    review_cursor: usize,
}

#[derive(Debug, Default)]
enum Focus {
    /// The game has just ended, and nothing has been pressed since.
    Celebration,
    #[default]
    Board,
    Review,
    /// The moves of the turn after those that are shown.
    Moves(Box<Analysis>),
}

impl Replay {
    /// That of a game which has just ended.
    pub(crate) fn celebrating() -> Self {
        Self {
            focus: Focus::Celebration,
            ..Self::default()
        }
    }

    pub(crate) fn is_celebrating(&self) -> bool {
        matches!(self.focus, Focus::Celebration)
    }

    /// How many turns are shown, unless all are.
    pub(crate) fn shown(&self) -> Option<usize> {
        self.shown
    }

    /// The review, once it is done.
    pub(crate) fn review(&self) -> Option<&Review> {
        self.review.as_ref()?.value()
    }

    pub(crate) fn finish_review(&mut self, found: Result<Review, Error>, session: &Session) {
        // The cursor begins on the move that mattered most.
        if let Ok(found) = &found {
            let most = review::key_moves(session, found).first().copied();
            let row = found
                .notable_turns()
                .iter()
                .position(|&turn| Some(turn) == most);
            self.review_cursor = row.unwrap_or(0);
        }
        if let Some(pending) = &mut self.review {
            pending.finish(found);
        }
    }

    /// What the review says of the turn that is examined.
    pub(crate) fn tip(&self, session: &Session) -> Option<Tip> {
        if session.is_guided() && self.shown.is_none() {
            let text = "You know the game now. A real one has all the pawns, fair luck and a rival who tries to win.";
            return Some(Tip::new("Ready for a real game?", text));
        }
        let index = self.analysis().and(self.shown)?;
        let found = self
            .review()
            .filter(|it| it.notable_turns().contains(&index))?;
        Some(Tip::new(
            "From the review",
            review::turning_point(session, found, index),
        ))
    }

    fn turns(&self, session: &Session) -> usize {
        self.shown.unwrap_or(session.turns().len())
    }

    fn show(&mut self, turns: usize, session: &Session) {
        self.shown = Some(turns).filter(|&turns| turns < session.turns().len());
        self.focus = Focus::Board;
    }

    /// Ranks the moves of a turn.
    fn examine(&mut self, index: usize, session: &Session, outbox: &mut Outbox) {
        if let Some(turn) = session.turns().get(index) {
            let position = session.position_after(index);
            self.shown = Some(index);
            self.focus =
                Focus::Moves(Analysis::start(position, turn.draw, &mut outbox.jobs).into());
        }
    }

    /// The same for the first of some turns that had a choice.
    fn examine_first(
        &mut self,
        mut turns: impl Iterator<Item = usize>,
        session: &Session,
        outbox: &mut Outbox,
    ) {
        match turns.find(|&index| !session.turns()[index].forced) {
            Some(index) => self.examine(index, session, outbox),
            None => outbox.refuse("There is no further choice."),
        }
    }

    fn open_review(&mut self, session: &Session, outbox: &mut Outbox) {
        let task = || Task::Review(session.clone().into());
        self.review
            .get_or_insert_with(|| Pending::start(task(), &mut outbox.jobs));
        self.focus = Focus::Review;
    }

    /// Begins a new game at the turn in view, with a person in its seat.
    fn try_again(&self, session: &Session, outbox: &mut Outbox) -> Next {
        let index = self.turns(session);
        let Some(turn) = session.turns().get(index).filter(|turn| !turn.forced) else {
            outbox.refuse("Step to a turn that had a choice first.");
            return Next::Stay;
        };
        let branch = session.branch(index);
        Next::TryAgain(
            branch
                .and_then(|game| game.with_person_in(turn.seat))
                .into(),
        )
    }

    fn on_board(&mut self, input: &Input, session: &Session, outbox: &mut Outbox) -> Next {
        let (shown, last) = (self.turns(session), session.turns().len());
        match *input {
            Input::Previous => self.show(shown.saturating_sub(1), session),
            Input::Next => self.show(shown + 1, session),
            Input::Replay(turns) => self.show(turns, session),
            Input::Back => self.show(last, session),
            Input::Review | Input::Confirm => self.open_review(session, outbox),
            Input::Hints | Input::Later if shown < last => {
                self.examine_first(shown..last, session, outbox)
            }
            Input::Hints | Input::Earlier => self.examine_first((0..shown).rev(), session, outbox),
            Input::Retry => return self.try_again(session, outbox),
            Input::PlayFrom => return Next::Begin(session.branch(shown).into()),
            Input::Rematch if session.is_guided() => return Next::Graduate,
            Input::Rematch => return Next::Begin(session.rematch(session.next_seed()).into()),
            Input::PlayOn => return Next::Begin(session.play_on(session.next_seed()).into()),
            _ => {}
        }
        Next::Stay
    }

    fn among_moves(&mut self, input: &Input, session: &Session, outbox: &mut Outbox) -> Next {
        let (index, last) = (self.turns(session), session.turns().len());
        match input {
            Input::Back if self.review().is_some() => self.focus = Focus::Review,
            Input::Back | Input::Hints => self.focus = Focus::Board,
            Input::Later => self.examine_first(index + 1..last, session, outbox),
            Input::Confirm => return self.try_again(session, outbox),
            Input::PlayFrom => return Next::Begin(session.branch(index + 1).into()),
            Input::Earlier | Input::Retry | Input::Review | Input::Replay(_) | Input::Rematch => {
                return self.on_board(input, session, outbox);
            }
            _ => {
                if let Focus::Moves(analysis) = &mut self.focus {
                    analysis.wants_rollouts |= *input == Input::RollOut;
                    analysis.steer(input);
                }
            }
        }
        Next::Stay
    }

    fn in_review(&mut self, input: &Input, session: &Session, outbox: &mut Outbox) -> Next {
        let turns = self.review().map(Review::notable_turns).unwrap_or_default();
        let cursor = self.review_cursor;
        match (input, turns.get(cursor)) {
            (Input::Back | Input::Review, _) => self.show(usize::MAX, session),
            (Input::Next | Input::Previous, _) => {
                self.review_cursor = cycle(cursor, turns.len(), *input == Input::Next)
            }
            (&Input::Row(row), _) if row != cursor && row < turns.len() => self.review_cursor = row,
            (Input::Row(_) | Input::Confirm, Some(&index)) | (&Input::Replay(index), _) => {
                self.examine(index, session, outbox)
            }
            (Input::Retry, Some(&index)) => {
                self.examine(index, session, outbox);
                return self.try_again(session, outbox);
            }
            _ => {}
        }
        Next::Stay
    }
}

impl Controller for Replay {
    fn mode(&self) -> Mode {
        match self.focus {
            Focus::Celebration | Focus::Board => Mode::Over,
            Focus::Review => Mode::Review,
            Focus::Moves(_) => Mode::Examining,
        }
    }

    fn is_modal(&self) -> bool {
        matches!(self.focus, Focus::Review)
    }

    fn update(&mut self, input: &Input, context: &Context, outbox: &mut Outbox) -> Next {
        let session = &context.session;
        match self.focus {
            Focus::Celebration => {
                self.focus = Focus::Board;
                match input {
                    // A spare Enter must not hurry past the result.
                    Input::Confirm | Input::Back => Next::Stay,
                    _ => self.on_board(input, session, outbox),
                }
            }
            Focus::Board => self.on_board(input, session, outbox),
            Focus::Review => self.in_review(input, session, outbox),
            Focus::Moves(_) => self.among_moves(input, session, outbox),
        }
    }

    fn prompt(&self, context: &Context) -> Prompt {
        let session = &context.session;
        if let (Some(analysis), Some(index)) = (self.analysis(), self.shown) {
            let played = &session.turns()[index].choice;
            return Prompt::Hints(analysis.hints(session, "Chance to win", Some(played)));
        }
        Prompt::Over {
            result: narrate::result(session).unwrap_or_default(),
            winner: match session.phase() {
                Phase::Won(team) => session.spec().members(team).next(),
                _ => None,
            },
            is_replaying: self.shown.is_some(),
            tally: context
                .profile
                .settings
                .tally_line(&session.rules().family()),
        }
    }

    fn is_waiting(&self) -> bool {
        self.review.as_ref().is_some_and(Pending::is_running)
    }

    fn analysis(&self) -> Option<&Analysis> {
        match &self.focus {
            Focus::Moves(analysis) => Some(analysis),
            _ => None,
        }
    }

    fn analysis_mut(&mut self) -> Option<&mut Analysis> {
        match &mut self.focus {
            Focus::Moves(analysis) => Some(analysis),
            _ => None,
        }
    }

    fn drop_analysis(&mut self) {
        self.focus = Focus::Board;
    }

    fn has_key(&self, key: char, _: &Context) -> bool {
        self.analysis().is_some() && key.is_ascii_digit()
    }

    fn situation(&self, context: &Context) -> Situation {
        let session = &context.session;
        let examined = self.analysis().and(self.shown);
        let draw = examined.map(|index| session.turns()[index].draw);
        (session.position_after(self.turns(session)), draw)
    }

    fn actions(&self, context: &Context, can: &mut Actions) {
        match self.focus {
            Focus::Review => {
                can.main("show it", Input::Confirm);
                can.main("try it again", Input::Retry);
                return can.main("back", Input::Back);
            }
            Focus::Moves(_) => {
                can.main("try again", Input::Retry);
                can.main("play on", Input::PlayFrom);
                can.main("earlier", Input::Earlier);
                can.main("later", Input::Later);
                can.main("back", Input::Back);
                can.other("take back the last choice", Input::Undo);
                can.other("roll out", Input::RollOut);
            }
            Focus::Celebration | Focus::Board => {
                can.main("review", Input::Review);
                let again = if context.session.is_guided() {
                    "a real game"
                } else {
                    "rematch"
                };
                can.main(again, Input::Rematch);
                if context.session.can_play_on() {
                    can.main("play for next place", Input::PlayOn);
                }
                if self.shown.is_some() {
                    can.main("moves", Input::Hints);
                    can.main("play on", Input::PlayFrom);
                }
                can.other("replay", Input::Replay(0));
                can.other("take back the last choice", Input::Undo);
            }
        }
        can.other("tree", Input::Tree);
        can.other("edit the position", Input::Editor);
    }

    fn scene(&self, context: &Context) -> Scene {
        let session = &context.session;
        let turns = self.turns(session);
        let Some(analysis) = self.analysis() else {
            return Scene::after(session, turns);
        };
        let mut scene = Scene::of(session.position_after(turns));
        scene.trail(session.turns()[turns].choice.legs());
        analysis.cue(scene)
    }

    fn status(&self, context: &Context) -> Option<Status> {
        let session = &context.session;
        let reason = self
            .analysis()
            .and_then(|analysis| analysis.reason(session));
        reason.or_else(|| Status::after(session, self.turns(session)))
    }

    fn page(&self, context: &Context) -> Option<Page> {
        let session = &context.session;
        let pending = self
            .review
            .as_ref()
            .filter(|_| self.mode() == Mode::Review)?;
        let turns = count(session.turns().len(), "turn");
        let result = narrate::result(session).unwrap_or_default();
        let found = pending
            .value()
            .map(|found| ReviewPage::of(session, found, self.review_cursor));
        Some(Page::Review(
            format!("{}, {turns}. {result}", welcome::variant(session.rules())),
            Loading::new(found, Wait::on(pending, "Going through the game...")),
        ))
    }
}

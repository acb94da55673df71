//! The end of a game: resigning, what is kept of it, and looking back through it.

use raceboard_core::{RandomStream, Seat};
use raceboard_play::coach::{History, Review};
use raceboard_play::{Error, SaveFile, Session, Watch};

use super::{Advice, Drill, Page, Presenter};
use crate::cursor::cycle;
use crate::input::{Input, News};
use crate::job::{Pending, Task};

/// Seeds stay short enough to read out.
const SEEDS: usize = 1_000_000_000;

impl Presenter {
    /// The person who would resign now: the one to move, or else the next to.
    pub(crate) fn person_in_front(&self) -> Option<Seat> {
        let seats = self.session.spec().sides.len() as u8;
        let turn = self.session.position().turn;
        (0..seats)
            .map(|later| Seat((turn.0 + later) % seats))
            .find(|&seat| self.is_at_hand(seat))
    }

    pub(super) fn ask_to_resign(&mut self) {
        let can_resign = !self.session.is_over() && self.has_game();
        self.moment.resigning = self.person_in_front().filter(|_| can_resign);
        if self.moment.resigning.is_none() {
            self.news
                .push(News::Refused("Nobody can resign now.".to_owned()));
        }
    }

    pub(super) fn answer_resignation(&mut self, input: &Input) {
        let (Some(seat), Input::Confirm) = (self.moment.resigning.take(), input) else {
            return;
        };
        if let Err(error) = self.session.resign(seat) {
            return self.refuse(&error);
        }
        self.changed(Some(format!("{} resigns.", self.session.name(seat))));
        self.conclude();
    }

    /// If the game has just ended, makes a moment of that and counts it.
    pub(super) fn conclude(&mut self) {
        if !self.session.is_over() {
            return;
        }
        self.moment.is_celebrating = true;
        match self.guest {
            Some(_) => self.note_room(),
            None => self.keep_result(),
        }
    }

    /// Keeps what is kept of a finished game, as soon as the history can be read.
    pub(super) fn keep_result(&mut self) {
        self.is_uncounted = !self.profile.home().has_records_at_hand();
        match self.guest {
            _ if self.is_uncounted => {}
            Some(_) => self.keep_room_game(),
            None => self.count(),
        }
    }

    /// Adds a finished game to the tally and the history.
    pub(super) fn count(&mut self) {
        if !self.session.has_humans() || self.session.is_practice() {
            return;
        }
        let seats = self.session.spec().seats();
        let own = Vec::from_iter(seats.filter(|&seat| self.is_at_hand(seat)));
        self.profile
            .remember(|settings| settings.count(&self.session, &own));
        match History::add(self.profile.home(), &self.session, &own) {
            Ok(()) => self.mark(),
            Err(error) => self.news.push(News::Notice(format!(
                "The game is not in the history: {error}"
            ))),
        }
    }

    /// Nothing cancels this job, since a rematch may begin at once.
    pub(super) fn mark(&mut self) {
        // This sends for them if need be, and no job begins before they have come.
        self.profile.home().has_records_at_hand();
        let task = Task::Mark(self.session.clone().into());
        self.jobs.push((task, Watch::default()));
    }

    /// The seed of whatever follows this game.
    pub(super) fn next_seed(&self) -> u64 {
        let luck = RandomStream::new(self.session.seed());
        luck.branch(self.session.turns().len() as u64).below(SEEDS) as u64
    }

    /// Presents another game instead.
    pub(super) fn go_on_with(&mut self, next: Result<Session, Error>) {
        self.go_on_to_drill(next, None);
    }

    /// The same, with a `drill` first. A game that cannot be saved is not left behind.
    pub(super) fn go_on_to_drill(&mut self, next: Result<Session, Error>, drill: Option<Drill>) {
        match self.save().and(next) {
            Ok(session) => {
                let file = SaveFile::automatic(self.profile.home(), &session);
                self.give_way_to(Self {
                    drill,
                    ..Self::new(session, file, self.profile.clone())
                });
            }
            Err(error) => self.refuse(&error),
        }
    }

    pub(super) fn give_way_to(&mut self, mut next: Self) {
        next.debug_moves = self.debug_moves;
        next.news.splice(..0, self.news.drain(..));
        next.news.push(News::Changed(None));
        next.handed_on = self.take_jobs();
        *self = next;
    }

    pub(super) fn after_the_end(&mut self, input: &Input) {
        let last = self.session.turns().len();
        let was_celebrating = std::mem::take(&mut self.moment.is_celebrating);
        let shown = match *input {
            // A spare Enter must not hurry past the result.
            Input::Confirm | Input::Back if was_celebrating => return,
            Input::Previous => self.turns_shown().saturating_sub(1),
            Input::Next => self.turns_shown() + 1,
            Input::Replay(turns) => turns,
            Input::Back => last,
            Input::Review | Input::Confirm => return self.open_review(),
            Input::Hints | Input::Later if self.turns_shown() < last => {
                return self.examine(self.turns_shown()..last);
            }
            Input::Hints | Input::Earlier => return self.examine((0..self.turns_shown()).rev()),
            Input::Retry => return self.retry(),
            Input::PlayFrom => return self.go_on_with(self.session.branch(self.turns_shown())),
            Input::Rematch => return self.go_on_with(self.session.rematch(self.next_seed())),
            Input::PlayOn => return self.go_on_with(self.session.play_on(self.next_seed())),
            _ => return,
        };
        self.moment.replay = (shown < last).then_some(shown);
        self.moment.log_scroll = 0;
    }

    /// Ranks the moves of the first of these turns that had a choice.
    fn examine(&mut self, mut turns: impl Iterator<Item = usize>) {
        match turns.find(|&index| !self.session.turns()[index].forced) {
            Some(index) => self.examine_turn(index),
            None => self
                .news
                .push(News::Refused("There is no further choice.".to_owned())),
        }
    }

    fn examine_turn(&mut self, index: usize) {
        self.moment.replay = Some(index);
        self.moment.log_scroll = 0;
        self.forget_advice();
        self.consult(Advice::Hints(0));
    }

    /// The inputs while the moves of a past turn, or of the editor's position, are ranked.
    pub(super) fn while_examining(&mut self, input: &Input) {
        let index = self.turns_shown();
        let is_editing = self.moment.editor.is_some();
        match input {
            Input::Back if !is_editing && self.review().is_some() => {
                self.forget_advice();
                self.open_review();
            }
            Input::Back | Input::Hints => self.forget_advice(),
            Input::RollOut => self.roll_out(),
            Input::Next | Input::Previous | Input::Row(_) | Input::Key(_) => {
                self.move_among_hints(input);
            }
            _ if is_editing => self.edit(input),
            Input::Earlier => self.examine((0..index).rev()),
            Input::Later => self.examine(index + 1..self.session.turns().len()),
            Input::Retry | Input::Confirm => self.retry(),
            Input::PlayFrom => self.go_on_with(self.session.branch(index + 1)),
            Input::Review | Input::Replay(_) | Input::Rematch => {
                self.forget_advice();
                self.after_the_end(input);
            }
            _ => {}
        }
    }

    /// The review, once it is done.
    pub fn review(&self) -> Option<&Review> {
        self.moment.review.as_ref()?.value()
    }

    fn open_review(&mut self) {
        let task = || Task::Review(self.session.clone().into());
        self.moment.page = Some(Page::Review);
        self.moment
            .review
            .get_or_insert_with(|| Pending::start(task(), &mut self.jobs));
    }

    pub(super) fn browse_review(&mut self, input: &Input) {
        let turns = self.review().map(Review::notable_turns).unwrap_or_default();
        let moment = &mut self.moment;
        let chosen = match *input {
            Input::Back | Input::Review => {
                moment.page = None;
                moment.replay = None;
                None
            }
            Input::Next | Input::Previous => {
                moment.review_cursor =
                    cycle(moment.review_cursor, turns.len(), *input == Input::Next);
                None
            }
            Input::Row(row) if row != moment.review_cursor && row < turns.len() => {
                moment.review_cursor = row;
                None
            }
            Input::Row(_) | Input::Confirm | Input::Retry => {
                turns.get(moment.review_cursor).copied()
            }
            Input::Replay(index) if index < self.session.turns().len() => Some(index),
            _ => None,
        };
        if let Some(index) = chosen {
            moment.page = None;
            self.examine_turn(index);
            if *input == Input::Retry {
                self.retry();
            }
        }
    }
}

//! How a presenter begins, and how it gives way to the next.

use raceboard_core::Situation;
use raceboard_play::coach::{Puzzle, PuzzleBox};
use raceboard_play::{Error, Player, Registry, RuleSet, SaveFile, Session, Ticket};

use super::Presenter;
use crate::animation::Animation;
use crate::autosave::Autosave;
use crate::chances::Chances;
use crate::context::{Context, Outbox, Pace, Venue};
use crate::guide::Guide;
use crate::input::News;
use crate::job::{Pending, Task};
use crate::modes::{Editing, Overlay, Seeking, Stage};
use crate::practice::Practice;
use crate::profile::Profile;
use crate::room::Snapshot;
use crate::room::guest::Guest;
use crate::tree::MAX_TREE_MOVES;
use crate::worker::Worker;

/// A game of people alone, which stands at a situation or else at the opening.
fn session_at(rules: &RuleSet, situation: Option<Situation>, seed: u64) -> Result<Session, Error> {
    let seats = rules.spec().seats().map(|_| Player::Human.into());
    let situation = situation.unwrap_or((rules.referee().opening(), None));
    Session::set_up(rules.clone(), seats.collect(), situation, seed)
}

impl Presenter {
    /// Presents a game, which is kept in `file`. Nothing moves until [`advance`](Self::advance).
    pub fn new(session: Session, file: SaveFile, profile: Profile) -> Self {
        Self::at(Venue::Saved(Autosave::new(file).into()), session, profile)
    }

    fn at(venue: Venue, session: Session, profile: Profile) -> Self {
        let mut outbox = Outbox::default();
        for notice in session
            .notice()
            .into_iter()
            .chain(session.rules().warning())
        {
            outbox.notice(notice);
        }
        let mut context = Context {
            guide: session.is_guided().then(Guide::default),
            session,
            profile,
            venue,
            pace: Pace::Running,
            is_second_try: false,
            is_draw_hidden: false,
            unveiled: None,
            has_thrown: false,
            says_you: true,
            debug_moves: MAX_TREE_MOVES,
        };
        context.begin_turn(context.session.turns().is_empty());
        // A game opens with its draw on the table: the first, so that a pawn can move at once, or the one that was left there.
        // Only a room may still be waiting for its throw.
        context.hide_draw(context.guest().is_some_and(|guest| guest.is_unthrown));
        let session = &context.session;
        Self {
            outbox,
            stage: Stage::new(&context),
            overlay: None,
            animation: Animation::default(),
            briefing: None,
            full_rules: None,
            chances: Chances::default(),
            log_scroll: 0,
            turned_by_hand: 0,
            is_uncounted: false,
            worker: Worker::new(session.rules().clone()),
            handed_on: Vec::new(),
            context,
        }
    }

    /// Opens the editor with no game behind it.
    pub(crate) fn editing(
        rules: &RuleSet,
        situation: Situation,
        profile: Profile,
        seed: u64,
    ) -> Result<Self, Error> {
        let session = session_at(rules, Some(situation), seed)?;
        Ok(Self {
            overlay: Some(Overlay::Editor(
                Editing::new(rules.spec(), situation).into(),
            )),
            ..Self::at(Venue::Editor, session, profile)
        })
    }

    /// Sets the puzzle that some practice has come to, or seeks one.
    pub(crate) fn practising(
        practice: Practice,
        profile: Profile,
        seed: u64,
    ) -> Result<Self, Error> {
        let puzzle = practice.puzzle.as_ref();
        let rules = puzzle.map_or(&practice.rules, |puzzle| &puzzle.rules);
        let situation = puzzle.map(|puzzle| (puzzle.position, Some(puzzle.draw)));
        let session = session_at(rules, situation, seed)?;
        let mut presenter = Self::at(Venue::Practice(practice.into()), session, profile);
        if situation.is_none() {
            let finding = Pending::start(Task::FindPuzzle(seed), &mut presenter.outbox.jobs);
            presenter.stage = Stage::Seeking(Seeking(finding).into());
        }
        Ok(presenter)
    }

    /// Presents the game of the room at a `link`, from the server's answer to a [`hello`](crate::room::hello).
    pub(crate) fn in_room(
        registry: &Registry,
        (mut ticket, link): (Ticket, &str),
        snapshot: Snapshot,
        profile: Profile,
    ) -> Result<Self, Error> {
        if ticket.is_carried {
            if !snapshot.roster.seats.iter().any(|chair| chair.is_yours) {
                return Err(Error::Input(format!(
                    "that private link holds no seat: it is cut short, or the seat has been given up. The room itself is at {link}"
                )));
            }
            ticket.adopt(profile.home())?;
        }
        let session = Session::restore(registry, &snapshot.record)?;
        let guest = Guest::new(registry, ticket, link, snapshot);
        let mut presenter = Self::at(Venue::Room(guest.into()), session, profile);
        presenter.note_room();
        Ok(presenter)
    }

    /// Presents another game instead. One that cannot be saved is not left behind.
    pub(super) fn go_on_with(&mut self, next: Result<Session, Error>, is_second_try: bool) {
        match self.save().and(next) {
            Ok(session) => {
                let file = SaveFile::automatic(self.profile().home(), &session);
                self.give_way_to(Self::new(session, file, self.profile().clone()));
                self.context.is_second_try = is_second_try;
            }
            Err(error) => self.outbox.fail(&error),
        }
    }

    /// Counts the answer to a puzzle.
    pub(super) fn score(&mut self, is_right: bool) {
        let Venue::Practice(practice) = &mut self.context.venue else {
            return;
        };
        practice.score(is_right);
        let answer = |puzzle| PuzzleBox::answer(self.context.profile.home(), puzzle, is_right);
        if let Some(Err(error)) = practice.puzzle.as_ref().map(answer) {
            self.outbox
                .notice(format!("The answer is not kept: {error}"));
        }
    }

    /// Goes on to a puzzle that has just been found, or else to the next.
    pub(super) fn set_puzzle(&mut self, found: Option<Puzzle>) {
        let Some(mut practice) = self.context.practice().cloned() else {
            return;
        };
        match found {
            Some(puzzle) => practice.puzzle = Some(puzzle),
            None => practice.go_on(),
        }
        match Self::practising(practice, self.profile().clone(), self.session().next_seed()) {
            Ok(next) => self.give_way_to(next),
            Err(error) => self.outbox.fail(&error),
        }
    }

    fn give_way_to(&mut self, mut next: Self) {
        next.context.debug_moves = self.context.debug_moves;
        next.context.says_you = self.context.says_you;
        next.context.address();
        next.full_rules = self.full_rules.take();
        next.outbox.news.splice(..0, self.outbox.news.drain(..));
        next.outbox.news.push(News::Changed(None));
        next.handed_on = self.take_jobs();
        *self = next;
    }
}

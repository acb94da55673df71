//! What every mode may look at, and the one thing that it may write to.

use raceboard_core::record::Played;
use raceboard_core::{Choice, Draw, Position, Seat};
use raceboard_play::{Error, Phase, Player, Session};

use crate::autosave::Autosave;
use crate::guide::Guide;
use crate::input::News;
use crate::job::Tasks;
use crate::practice::Practice;
use crate::profile::Profile;
use crate::room::guest::Guest;
use crate::words::narrate;

/// The game, and the people at it.
#[derive(Debug)]
pub(crate) struct Context {
    pub(crate) session: Session,
    pub(crate) profile: Profile,
    pub(crate) venue: Venue,
    pub(crate) pace: Pace,
    /// Whether the next move is a second try at a turn, which is judged before the game goes on from it.
    pub(crate) is_second_try: bool,
    /// Whether the draw on the table waits for its person to throw it, or to turn it over. Where cards are held, it is
    /// the curtain.
    pub(crate) is_draw_hidden: bool,
    /// Of several people at this device, the one who has drawn the curtain to see their hand.
    pub(crate) unveiled: Option<Seat>,
    /// Whether they have done so.
    pub(crate) has_thrown: bool,
    /// Whether the only person at this device is called "you".
    pub(crate) says_you: bool,
    pub(crate) guide: Option<Guide>,
    /// How many moves deep each computer's tree is recorded while debug is on.
    pub(crate) debug_moves: u8,
}

/// What the game on the board belongs to.
#[derive(Debug)]
pub(crate) enum Venue {
    /// It is the user's own, and is kept in a file.
    Saved(Box<Autosave>),
    /// A server keeps it.
    Room(Box<Guest>),
    /// It only holds a puzzle.
    Practice(Box<Practice>),
    /// It only holds the rules for the editor.
    Editor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Pace {
    Running,
    Paused,
    /// One more move, then paused.
    Stepping,
    /// People's moves play themselves, until one of them has a choice.
    RunningOut,
}

/// What the frontend has yet to take.
#[derive(Debug, Default)]
pub(crate) struct Outbox {
    pub(crate) jobs: Tasks,
    pub(crate) news: Vec<News>,
}

impl Outbox {
    /// Says why an input did nothing.
    pub(crate) fn refuse(&mut self, why: impl Into<String>) {
        self.news.push(News::Refused(why.into()));
    }

    /// The same for an error.
    pub(crate) fn fail(&mut self, error: &Error) {
        self.refuse(narrate::sentence(error));
    }

    pub(crate) fn notice(&mut self, text: impl Into<String>) {
        self.news.push(News::Notice(text.into()));
    }
}

impl Venue {
    pub(crate) fn guest_mut(&mut self) -> Option<&mut Guest> {
        match self {
            Self::Room(guest) => Some(guest),
            _ => None,
        }
    }
}

impl Context {
    /// Whether this is a room, in which the user has no seat.
    pub(crate) fn is_watching(&self) -> bool {
        self.guest().is_some_and(|guest| !guest.is_seated())
    }

    pub(crate) fn guest(&self) -> Option<&Guest> {
        match &self.venue {
            Venue::Room(guest) => Some(guest),
            _ => None,
        }
    }

    pub(crate) fn practice(&self) -> Option<&Practice> {
        match &self.venue {
            Venue::Practice(practice) => Some(practice),
            _ => None,
        }
    }

    pub(crate) fn autosave(&self) -> Option<&Autosave> {
        match &self.venue {
            Venue::Saved(autosave) => Some(autosave),
            _ => None,
        }
    }

    /// Whether a game is played, and not only a puzzle set or a position edited.
    pub(crate) fn has_game(&self) -> bool {
        matches!(self.venue, Venue::Saved(_) | Venue::Room(_))
    }

    /// Whether a person's move is judged before anything else.
    pub(crate) fn is_drill(&self) -> bool {
        self.is_second_try || self.practice().is_some()
    }

    /// Whether a person at this device plays a seat.
    pub(crate) fn is_at_hand(&self, seat: Seat) -> bool {
        let plays_it = |guest: &Guest| guest.holds(seat) && guest.deputy.is_none();
        self.guest().is_none_or(plays_it) && self.session.player(seat).is_human()
    }

    /// The person at this device who is to move, or else the next to.
    pub(crate) fn person_in_front(&self) -> Option<Seat> {
        let seats = self.session.spec().sides.len() as u8;
        let turn = self.session.position().turn;
        let mut in_order = (0..seats).map(|later| Seat((turn.0 + later) % seats));
        in_order.find(|&seat| self.is_at_hand(seat))
    }

    /// Takes up the turn at which the game stands. It `is_new` unless it has been come back to.
    pub(crate) fn begin_turn(&mut self, is_new: bool) {
        if let Some(guide) = &mut self.guide {
            guide.follow(&mut self.session, is_new);
        }
        self.address();
        // A draw that has been seen is not thrown a second time.
        self.hide_draw(is_new || self.is_draw_hidden);
        self.has_thrown = false;
    }

    /// Hides the draw if that is `wanted`, and its person has yet to see it. A hand has its curtain whatever is wanted.
    pub(crate) fn hide_draw(&mut self, wanted: bool) {
        self.unveiled
            .take_if(|seat| *seat != self.session.position().turn);
        self.is_draw_hidden = match self.session.rules().has_hands() {
            true => self.needs_curtain(),
            false if self.awaits_anothers_throw() => true,
            false => wanted && self.is_own_draw(),
        };
    }

    /// Whether a room waits for the throw of somebody at another device.
    pub(crate) fn awaits_anothers_throw(&self) -> bool {
        let mover = self.session.position().turn;
        self.guest()
            .is_some_and(|guest| guest.is_unthrown && !guest.holds(mover))
    }

    /// Shows the draw, or the hand, that was hidden.
    pub(crate) fn reveal(&mut self) {
        self.is_draw_hidden = false;
        self.has_thrown = true;
        self.unveiled = Some(self.session.position().turn);
    }

    /// Whether the device must be passed on before the mover's hand is shown.
    fn needs_curtain(&self) -> bool {
        matches!(self.session.phase(), Phase::Move(seat, _) if self.is_at_hand(seat) && self.viewer() != Some(seat))
    }

    /// The only person at this device, unless there are more or none.
    fn only_person(&self) -> Option<Seat> {
        let mut people = self
            .session
            .spec()
            .seats()
            .filter(|&seat| self.is_at_hand(seat));
        people.next().filter(|_| people.next().is_none())
    }

    /// The seat whose hand may be shown now.
    pub(crate) fn viewer(&self) -> Option<Seat> {
        let mover = self.session.position().turn;
        let is_study = !self.has_game() || self.is_second_try;
        is_study
            .then_some(mover)
            .or(self.only_person())
            .or(self.unveiled.filter(|&seat| self.is_at_hand(seat)))
    }

    /// The position after so many turns, as it may be shown here. A game that is over shows each mover's hand.
    pub(crate) fn position_after(&self, turns: usize) -> Position {
        match self.session.is_over() {
            true => self.session.position_after(turns),
            false => *self.session.observation(self.viewer(), turns).position(),
        }
    }

    /// Tells the game whom to call "you".
    pub(crate) fn address(&mut self) {
        self.session
            .address(self.only_person().filter(|_| self.says_you));
    }

    /// Whether the guide has something to say at this turn, which must then wait to be read.
    fn has_lesson(&self) -> bool {
        self.guide
            .as_ref()
            .is_some_and(|guide| guide.lesson.is_some())
    }

    /// Whether the computer may advise: always, but in a room before the end, unless it was made with hints.
    pub(crate) fn may_advise(&self) -> bool {
        self.session.is_over() || self.guest().is_none_or(|guest| guest.hints)
    }

    /// Whether the moves are shown. Otherwise a person must name a pawn, and then its target.
    pub(crate) fn has_guides(&self) -> bool {
        self.profile.settings.guides || self.session.is_guided()
    }

    /// Whether the draw of this turn is one that its person would throw, or turn over, themselves.
    fn is_own_draw(&self) -> bool {
        let settings = &self.profile.settings;
        let is_waved_through = settings.auto_forced && self.session.is_forced();
        settings.own_draws
            && !is_waved_through
            && matches!(self.session.phase(), Phase::Move(seat, _) if self.is_at_hand(seat))
            && !self.session.has_manual_draws()
            && !self.is_drill()
            && self.pace != Pace::RunningOut
    }

    /// The draw on the table, unless it is hidden.
    pub(crate) fn draw_in_view(&self) -> Option<Draw> {
        let may_see = |&draw: &Draw| {
            draw != Draw::HAND || self.viewer() == Some(self.session.position().turn)
        };
        self.session
            .draw()
            .filter(|_| !self.is_draw_hidden)
            .filter(may_see)
    }

    /// Why there are no moves to speak of yet.
    pub(crate) fn why_no_draw(&self) -> String {
        let noun = narrate::draw_noun(self.session.spec());
        match self.is_draw_hidden {
            true if self.session.rules().has_hands() => "Show the hand first.".to_owned(),
            true => format!("The {noun} comes first."),
            false => format!("Type the {noun} first."),
        }
    }

    /// Whether the game has yet to see a person's move, from its opening position.
    pub(crate) fn is_opening(&self) -> bool {
        let session = &self.session;
        let is_theirs = |turn: &Played| self.is_at_hand(turn.seat) && !turn.choice.is_pass();
        self.has_game() && session.is_from_the_opening() && !session.turns().iter().any(is_theirs)
    }

    /// Who chooses the move that is due, if that is done here and not by somebody else in a room.
    pub(crate) fn mover(&self) -> Option<&Player> {
        let Phase::Move(seat, _) = self.session.phase() else {
            return None;
        };
        let own = self.session.player(seat);
        let Some(guest) = self.guest() else {
            return Some(own);
        };
        // The server passes for whoever has nothing else, once they have thrown.
        let is_stuck = self.session.is_forced()
            && self.can_only_pass()
            && !(guest.is_unthrown && self.is_draw_hidden);
        (guest.may_move(seat) && !is_stuck && !self.session.choices().is_empty())
            .then(|| guest.deputy.as_ref().unwrap_or(own))
    }

    /// A card that is given or discarded is no such pass: its player wants to see it go.
    fn can_only_pass(&self) -> bool {
        !self.session.rules().has_hands() && self.session.choices().iter().all(Choice::is_pass)
    }

    /// Whether a room has just refused a move, so that none may be sent unasked.
    pub(crate) fn is_backing_off(&self) -> bool {
        self.guest().is_some_and(|guest| !guest.backoff.is_zero())
    }

    /// The move of the person who is to move, if they need not be asked for it.
    pub(crate) fn unasked_move(&self) -> Option<&Choice> {
        if self.is_backing_off() || self.is_draw_hidden {
            return None;
        }
        if self.pace == Pace::RunningOut {
            return self.session.obvious_move();
        }
        // A turn without a choice costs one key at most, and whoever has thrown has pressed that.
        let needs_no_key = self.profile.settings.auto_forced
            || (self.has_thrown && !self.session.rules().has_hands());
        let is_automatic = (needs_no_key && self.session.is_forced()) || self.can_only_pass();
        let first = self.session.choices().first();
        first.filter(|_| is_automatic && !self.has_lesson())
    }

    /// A seat's name, where the number comes from elsewhere.
    pub(crate) fn name_of(&self, seat: Seat) -> &str {
        let known = self.session.spec().seats().find(|&known| known == seat);
        known.map_or("Somebody", |seat| self.session.name(seat))
    }
}

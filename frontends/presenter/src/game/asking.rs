//! The inputs that mean something else in a room, where a guest can only ask.

use raceboard_core::Seat;

use super::{Mode, Presenter};
use crate::cursor::turned;
use crate::input::{Input, News};
use crate::launcher::players;
use crate::room::{ClientMessage, Wish};

impl Presenter {
    /// Whether a person at this device plays a seat.
    pub(crate) fn is_at_hand(&self, seat: Seat) -> bool {
        let is_theirs = self
            .guest
            .as_ref()
            .is_none_or(|guest| guest.holds(seat) && guest.deputy.is_none());
        is_theirs && self.session.player(seat).is_human()
    }

    /// Whether a person at this device plays any seat.
    pub fn has_person(&self) -> bool {
        self.person_in_front().is_some()
    }

    /// Whether the computer may advise: always, but in a room before the end, unless it was made with hints.
    pub fn may_advise(&self) -> bool {
        self.session.is_over() || self.guest.as_ref().is_none_or(|guest| guest.hints)
    }

    /// Hands a seat to the next kind of player, or the one before. A seat of one's own in a room could not be had
    /// back, so it is not given up that lightly.
    pub fn turn_player(&mut self, seat: Seat, forward: bool) {
        if self.guest.as_ref().is_some_and(|guest| guest.holds(seat)) {
            let why = "In a room your seat stays yours. To give the game up, resign.";
            return self.news.push(News::Refused(why.to_owned()));
        }
        let player = turned(
            &players(self.session.rules()),
            self.session.player(seat),
            forward,
        );
        self.update(&Input::HandOver(seat, player));
    }

    /// Why an input cannot work in this room, if it cannot.
    pub(crate) fn room_forbids(&self, input: &Input) -> Option<&'static str> {
        let guest = self.guest.as_ref()?;
        let is_over = self.session.is_over();
        Some(match input {
            Input::Hints | Input::RollOut | Input::Tree | Input::CoachTree(_)
                if !self.may_advise() =>
            {
                "In this room the computer gives no advice until the game is over."
            }
            Input::Editor if !is_over => "The editor opens once this game is over.",
            Input::Undo if is_over => "The game is over, and everybody has seen its key.",
            Input::Redo
            | Input::Retract
            | Input::Draw(_)
            | Input::Pause
            | Input::Step
            | Input::PlayOn
                if self.moment.editor.is_none() =>
            {
                "That cannot be done in a room."
            }
            Input::Undo | Input::Resign | Input::Rematch | Input::RunOut | Input::HandOver(..)
                if !guest.is_seated() =>
            {
                "Only those with a seat can do that."
            }
            _ => return None,
        })
    }

    /// Passes an input on to the room, or refuses it. Says whether it did either.
    pub(super) fn ask_room(&mut self, input: &Input) -> bool {
        if let Some(why) = self.room_forbids(input) {
            self.news.push(News::Refused(why.to_owned()));
            return true;
        }
        let mode = self.mode();
        let Some(guest) = &mut self.guest else {
            return false;
        };
        let ask = match (mode, input) {
            (_, Input::Tick(elapsed)) => {
                guest.backoff = guest.backoff.saturating_sub(*elapsed);
                return false;
            }
            (Mode::Consenting, Input::Confirm | Input::Back) => {
                guest.answer(*input == Input::Confirm);
                return true;
            }
            (Mode::Resigning, Input::Confirm) if let Some(seat) = self.moment.resigning.take() => {
                ClientMessage::Resign { seat }
            }
            (_, Input::Undo) => ClientMessage::Propose {
                wish: Wish::TakeBack,
            },
            (_, Input::Rematch) if self.session.is_over() => ClientMessage::Propose {
                wish: Wish::Rematch,
            },
            (_, Input::HandOver(seat, player)) => ClientMessage::Give {
                seat: *seat,
                player: player.clone(),
            },
            (_, Input::Sit(seat, name)) => ClientMessage::Sit {
                seat: *seat,
                name: name.clone(),
            },
            _ => return false,
        };
        match &guest.trouble {
            Some(trouble) => self.news.push(News::Refused(trouble.clone())),
            None => guest.outbox.push(ask),
        }
        true
    }
}

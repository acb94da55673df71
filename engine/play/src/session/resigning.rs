//! Giving up.

use raceboard_core::{Seat, Team};

use super::game::{Phase, Session};
use crate::error::Error;
use crate::players::Player;

impl Session {
    /// Whether the game would end if this seat resigned. It goes on only for the sake of other people,
    /// and only with three teams or more.
    pub fn ends_if_resigned(&self, seat: Seat) -> bool {
        let spec = self.spec();
        let is_another_person = |other: Seat| other != seat && self.player(other).is_human();
        spec.teams() == 2 || !spec.seats().any(is_another_person)
    }

    /// Gives up for a seat. With three teams or more and another person playing, the computer takes it.
    /// Otherwise the game ends, and the rival team that has come furthest wins.
    pub fn resign(&mut self, seat: Seat) -> Result<(), Error> {
        if self.is_over() {
            return Err(Error::input("the game is over, so nobody can resign"));
        }
        if seat.index() >= self.seats.len() {
            return Err(Error::Input(format!("there is no seat {}", seat.0)));
        }
        if !self.ends_if_resigned(seat) {
            return self.hand_over(seat, Player::COMPUTER);
        }
        self.end_by_resignation(seat);
        Ok(())
    }

    /// The seat that ended the game by resigning.
    pub fn resigned(&self) -> Option<Seat> {
        self.resigned
    }

    pub(super) fn end_by_resignation(&mut self, seat: Seat) {
        let spec = self.spec();
        let position = self.position();
        let steps = |team: &Team| -> usize {
            spec.members(*team)
                .map(|member| position.steps(&spec.board, member))
                .sum()
        };
        let teams = (0..spec.teams() as u8).map(Team);
        let rivals = teams.filter(|&team| team != spec.team(seat));
        self.phase = Phase::Won(rivals.max_by_key(steps).unwrap_or_default());
        self.resigned = Some(seat);
        self.choices.clear();
        self.orders.take();
        self.undone.clear();
    }
}

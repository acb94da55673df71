//! Who sits where in a game, and what they are called.

use raceboard_core::Seat;
use raceboard_core::text::quote;

use super::game::Session;
use crate::error::Error;
use crate::players::{MAX_NAME, Player, Seating};

impl Session {
    /// What the results of the only person at a table are kept under, while they have no name.
    pub const UNNAMED: &str = "You";

    /// Who plays a seat.
    pub fn player(&self, seat: Seat) -> &Player {
        &self.seats[seat.index()].player
    }

    /// What a seat is called.
    pub fn name(&self, seat: Seat) -> &str {
        self.seats[seat.index()].name_on(&self.spec().sides[seat.index()])
    }

    /// The seat whose person is called "you". No save keeps it, since it depends on who is looking.
    pub fn addressed(&self) -> Option<Seat> {
        self.addressed
    }

    /// Says which seat that is.
    pub fn address(&mut self, seat: Option<Seat>) {
        self.addressed = seat;
    }

    /// The character on a seat's pawns.
    pub fn symbol(&self, seat: Seat) -> char {
        self.seats[seat.index()].symbol_on(&self.spec().sides[seat.index()])
    }

    /// Whether a person plays any seat.
    pub fn has_humans(&self) -> bool {
        self.seats.iter().any(|seat| seat.player.is_human())
    }

    /// Whether a seat is a person's, but none of this device's `own`.
    pub(crate) fn is_elsewhere(&self, seat: Seat, own: &[Seat]) -> bool {
        self.player(seat).is_human() && !own.contains(&seat)
    }

    /// What a seat's results are kept under: a computer's kind, a person's name, or [`UNNAMED`](Self::UNNAMED).
    pub fn who(&self, seat: Seat) -> String {
        let people = self.seats.iter().filter(|seat| seat.player.is_human());
        let is_unnamed = self.name(seat) == self.spec().sides[seat.index()].name;
        match self.player(seat) {
            Player::Human if is_unnamed && people.count() == 1 => Self::UNNAMED.to_owned(),
            Player::Human => self.name(seat).to_owned(),
            computer => computer.to_string(),
        }
    }

    /// What the user should be told about a game that has just been restored.
    pub fn notice(&self) -> Option<String> {
        let (seat, program) = self.absent.first().filter(|_| !self.is_over())?;
        let reason = if program.starts_with("cmd:") {
            "a save never starts a program"
        } else {
            "that cannot play here"
        };
        Some(format!(
            "{} was played by {}, but {reason}, so {} stands in. Name it again with `resume --seat`.",
            self.name(*seat),
            quote(program),
            self.player(*seat)
        ))
    }

    /// Gives a seat to another player. It keeps its pawn symbol, and its name unless the newcomer has one.
    pub fn hand_over(&mut self, seat: Seat, newcomer: impl Into<Seating>) -> Result<(), Error> {
        let Seating { player, name, .. } = newcomer.into().checked()?;
        let seating = &mut self.seats[seat.index()];
        self.rules.check_player(&player)?;
        seating.player = player;
        seating.name = name.or(seating.name.take());
        self.absent.retain(|(its, _)| *its != seat);
        self.tell_names_apart();
        Ok(())
    }

    pub(super) fn tell_names_apart(&mut self) {
        for seat in self.spec().seats() {
            let is_taken = |name: &str| {
                (0..seat.0)
                    .any(|earlier| self.name(Seat(earlier)).to_lowercase() == name.to_lowercase())
            };
            if is_taken(self.name(seat)) {
                let stem: String = self.name(seat).chars().take(MAX_NAME - 2).collect();
                let free = (2..)
                    .map(|number| format!("{stem} {number}"))
                    .find(|name| !is_taken(name));
                self.seats[seat.index()].name = free;
            }
        }
    }
}

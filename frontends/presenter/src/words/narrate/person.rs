//! Somebody at the table, as a sentence speaks of them.

use raceboard_core::Seat;
use raceboard_play::Session;

/// A player, who is "you" if they are the only person at this screen.
#[derive(Clone, Copy, Debug)]
pub struct Person<'a> {
    name: &'a str,
    is_you: bool,
    /// Whether they have a name besides that of their side.
    is_named: bool,
}

impl<'a> Person<'a> {
    /// Whoever plays a seat.
    pub fn of(session: &'a Session, seat: Seat) -> Self {
        let name = session.name(seat);
        Self {
            name,
            is_you: session.addressed() == Some(seat),
            is_named: name != session.spec().sides[seat.index()].name,
        }
    }

    /// The first of two wordings for "you", and the second for anybody else.
    pub fn either<T>(self, you: T, other: T) -> T {
        if self.is_you { you } else { other }
    }

    /// At the start of a sentence: `You`, or `Gold`.
    pub fn subject(self) -> &'a str {
        self.either("You", self.name)
    }

    /// Anywhere else in it.
    pub fn object(self) -> &'a str {
        self.either("you", self.name)
    }

    /// `your`, or `Gold's`.
    pub fn possessive(self) -> String {
        self.either("your".to_owned(), format!("{}'s", self.name))
    }

    /// With a regular verb in the present: `You win`, or `Gold wins`.
    pub fn does(self, verb: &str) -> String {
        format!("{} {verb}{}", self.subject(), self.either("", "s"))
    }

    /// In a list of the players: `You`, `Ann (you)`, or `Gold`.
    pub fn label(self) -> String {
        match self.is_you && self.is_named {
            true => format!("{} (you)", self.name),
            false => self.subject().to_owned(),
        }
    }
}

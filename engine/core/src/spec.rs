//! A rule set as data, for code that knows no game.

use crate::{Board, Chance, Colour, Seat, Team};

/// Everything about a rule set that stays the same all game.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The seats in order of play: two to [`MAX_SEATS`](crate::MAX_SEATS).
    pub sides: Vec<Side>,
    /// How many pawns each seat has: one to [`MAX_PAWNS`](crate::MAX_PAWNS).
    pub pawns: usize,
    /// The places and the routes through them.
    pub board: Board,
    /// The sticks, dice or deck.
    pub chance: Chance,
    /// Whether the game stays the same when each seat hands its pawns to the next, step for step along the routes.
    pub symmetric: bool,
    /// The rules in plain sentences, written from the options.
    pub rules: Vec<String>,
}

/// How a seat appears until a player names it.
#[derive(Clone, Debug)]
pub struct Side {
    /// One word, such as "Gold".
    pub name: &'static str,
    /// The ASCII character on its pawns.
    pub symbol: char,
    /// The colour of its pawns.
    pub colour: Colour,
    /// Teams are numbered from 0 without gaps, and seat 0 is in team 0.
    pub team: Team,
}

impl Spec {
    /// Every seat, in order of play.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.sides.len() as u8).map(Seat)
    }

    /// The team of a seat.
    #[inline]
    pub fn team(&self, seat: Seat) -> Team {
        self.sides[seat.index()].team
    }

    /// How many teams there are.
    pub fn teams(&self) -> usize {
        self.sides
            .iter()
            .map(|side| side.team.index() + 1)
            .max()
            .unwrap_or(0)
    }

    /// The seats of a team.
    pub fn members(&self, team: Team) -> impl Iterator<Item = Seat> {
        self.seats().filter(move |&seat| self.team(seat) == team)
    }
}

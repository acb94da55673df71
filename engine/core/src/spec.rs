//! A rule set as data, for code that knows no game.

use crate::{Board, Chance, Colour, Kind, MAX_PAWNS, MAX_SEATS, Seat, Team};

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
    /// The opening may have a rule of its own, provided that the game [never loses ground](crate::Game::never_loses_ground).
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
    /// Refuses what the engine could not hold. Every rule set passes this as it loads.
    pub(crate) fn check(&self) -> Result<(), String> {
        let seats = self.sides.len();
        if !(2..=MAX_SEATS).contains(&seats) {
            return Err(format!("there must be 2 to {MAX_SEATS} seats, not {seats}"));
        }
        if !(1..=MAX_PAWNS).contains(&self.pawns) {
            return Err(format!(
                "each seat must have 1 to {MAX_PAWNS} pawns, not {}",
                self.pawns
            ));
        }
        let has_members = |team: usize| self.members(Team(team as u8)).next().is_some();
        if self.teams() < 2 || !(0..self.teams()).all(has_members) {
            return Err("there must be two teams or more, numbered from 0 without gaps".to_owned());
        }
        self.board.check(seats)
    }

    /// Refuses what the engine can hold, but would make a poor game of.
    pub(crate) fn check_conventions(&self) -> Result<(), String> {
        if self.team(Seat(0)) != Team(0) {
            return Err("seat 0 must be in team 0".to_owned());
        }
        if self.rules.is_empty() {
            return Err("the rules have no sentences".to_owned());
        }
        for seat in self.seats() {
            let goal = self.board.goal(seat).iter();
            if goal
                .map(|&place| self.board.capacity(place).min(MAX_PAWNS))
                .sum::<usize>()
                < self.pawns
                || (self.board.site(self.board.home(seat)).kind != Kind::Home
                    && !self.board.has_goal_squares())
            {
                return Err(
                    "a route does not end in a Home, or in goal squares with room for every pawn"
                        .to_owned(),
                );
            }
            for &place in self.board.route(seat) {
                let name = self.board.name(place);
                if self.board.find(seat, name) != Some(place) {
                    return Err(format!("two places on one route are called {name}"));
                }
            }
        }
        Ok(())
    }

    /// Every seat, in order of play.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        (0..self.sides.len() as u8).map(Seat)
    }

    /// The same, beginning with one of them.
    #[inline]
    pub fn seats_from(&self, first: Seat) -> impl Iterator<Item = Seat> + use<> {
        (first.0..self.sides.len() as u8)
            .chain(0..first.0)
            .map(Seat)
    }

    /// The next seat in order of play.
    #[inline]
    pub fn seat_after(&self, seat: Seat) -> Seat {
        let next = seat.0 + 1;
        Seat(if usize::from(next) < self.sides.len() {
            next
        } else {
            0
        })
    }

    /// The next seat of the same team, if it has another.
    #[inline]
    pub fn partner(&self, seat: Seat) -> Option<Seat> {
        let mut later = self.seats_from(seat).skip(1);
        later.find(|&other| self.team(other) == self.team(seat))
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

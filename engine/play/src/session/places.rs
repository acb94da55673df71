//! Playing on for second and third place: a new game without the winner, from where the pawns stand.

use raceboard_core::{Assignment, Position, Seat};

use super::game::{Phase, Session, Setup};
use crate::error::Error;

impl Session {
    /// Whether the game is won, and two players or more are left to play for the next place.
    pub fn can_play_on(&self) -> bool {
        let game = self.rules().game();
        let seats = self.spec().sides.len();
        let can_reseat = game.seats_option.is_some() && game.sides_option.is_some();
        matches!(self.phase(), Phase::Won(_))
            && self.resigned.is_none()
            && seats > 2
            && self.spec().teams() == seats
            && can_reseat
    }

    /// The game for the next place. The tally does not count it.
    pub fn play_on(&self, seed: u64) -> Result<Self, Error> {
        let game = self.rules().game();
        let (true, Phase::Won(winner), Some(seats_option), Some(sides_option)) = (
            self.can_play_on(),
            self.phase(),
            game.seats_option,
            game.sides_option,
        ) else {
            return Err(Error::Input(
                "there is no further place to play for".to_owned(),
            ));
        };
        let spec = self.spec();
        let left = Vec::from_iter(spec.seats().filter(|&seat| spec.team(seat) != winner));
        let side = |seat: &Seat| {
            self.rules().options()[sides_option][seat.index()]
                .as_u64()
                .unwrap_or(seat.0.into())
        };
        let sides = Vec::from_iter(left.iter().map(side));
        let rules = self.rules().with(&[
            Assignment::new(seats_option, left.len()),
            Assignment::new(sides_option, sides),
        ])?;

        let mut position = Position::default();
        position.discards = self.position().discards;
        let last_mover = self.turns().last().map_or(Seat(0), |turn| turn.seat);
        position.turn = Seat(left.iter().position(|&seat| seat > last_mover).unwrap_or(0) as u8);
        for (new, &old) in rules.spec().seats().zip(&left) {
            for &place in self.position().pawns(old) {
                // A seat keeps its route, though the places on it may have other numbers.
                let step = spec.board.step(old, place).unwrap_or(0);
                position.add(new, rules.spec().board.route(new)[step]);
            }
        }
        let mut setup = Setup::new(
            left.iter().map(|seat| self.seats[seat.index()].clone()),
            seed,
        );
        setup.manual_draws = self.manual_draws;
        setup.position = Some(position);
        let mut session = Self::new(rules, setup)?;
        session.practice = true;
        session.places_taken = self.places_taken + 1;
        Ok(session)
    }

    /// How many players had won already, in the games that this one goes on from.
    pub fn places_taken(&self) -> u8 {
        self.places_taken
    }
}

//! Games that count for nothing: from a turn of another, from a position, or with a guide.

use raceboard_core::{Draw, Position, PositionError};

use super::game::{Session, Setup};
use crate::error::Error;
use crate::players::{Player, Seating};
use crate::rules::RuleSet;

/// As many seats, and as many pawns, as a guided game has where the rules allow it.
const FEW: u64 = 2;

impl Session {
    /// A new game that is this one after so many `turns`, with the draw that came next on the table.
    pub fn branch(&self, turns: usize) -> Result<Self, Error> {
        let next = self.turns.get(turns).map(|turn| turn.draw);
        let mut branch = self.clone();
        branch.turns.truncate(turns);
        branch.undone.clear();
        branch.title = None;
        branch.seal = None;
        branch.practice = true;
        branch.take_up(next.or(self.draw()))?;
        match branch.is_over() {
            true => Err(PositionError::Over.into()),
            false => Ok(branch),
        }
    }

    /// A game from a position, with this draw on the table or else a fresh one.
    pub fn set_up(
        rules: RuleSet,
        seats: Vec<Seating>,
        (position, draw): (Position, Option<Draw>),
        seed: u64,
    ) -> Result<Self, Error> {
        let mut setup = Setup::new(seats, seed);
        setup.position = Some(position);
        let mut session = Self::new(rules, setup)?;
        if session.is_over() {
            return Err(PositionError::Over.into());
        }
        let chance = &session.spec().chance;
        let can_come = |draw| chance.odds(position.discards).any(|(it, _)| it == draw);
        if !draw.is_none_or(can_come) {
            return Err(Error::input("that throw or card cannot come now"));
        }
        session.practice = true;
        session.take_up(draw)?;
        Ok(session)
    }

    /// A short first game of some rules, with few pawns and against a computer that moves at random.
    pub fn guided(rules: &RuleSet, seed: u64) -> Result<Self, Error> {
        let mut short = rules.clone();
        for option in rules.game().seats_option.into_iter().chain(["pawns"]) {
            let now = short.options().get(option).and_then(|now| now.as_u64());
            let mut fewer = (FEW..now.unwrap_or(0)).map(|count| [format!("{option}={count}")]);
            short = fewer
                .find_map(|change| short.with(&change).ok())
                .unwrap_or(short);
        }
        let player = |seat: usize| match seat {
            0 => Player::Human,
            _ => Player::Random,
        };
        let seats = (0..short.spec().sides.len()).map(player);
        let mut session = Self::new(short, Setup::new(seats, seed))?;
        session.practice = true;
        session.guided = true;
        Ok(session)
    }

    /// Whether it was begun as a [guided](Self::guided) game.
    pub fn is_guided(&self) -> bool {
        self.guided
    }

    /// Whether each throw or card is typed in.
    pub fn has_manual_draws(&self) -> bool {
        self.manual_draws
    }

    /// Who sits where.
    pub fn seats(&self) -> &[Seating] {
        &self.seats
    }
}

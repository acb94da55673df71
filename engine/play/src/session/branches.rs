//! Games that count for nothing: from a turn of another, or from a position.

use raceboard_core::{Draw, Position, PositionError, RandomStream, Seat};

use super::game::{SEEDS, Session, Setup};
use crate::error::Error;
use crate::players::{Player, Seating};
use crate::rules::RuleSet;

impl Session {
    /// A new game that is this one after so many `turns`, with the draw that came next on the table.
    pub fn branch(&self, turns: usize) -> Result<Self, Error> {
        let next = self.turns.get(turns).map(|turn| turn.draw);
        let mut branch = self.clone();
        branch.turns.truncate(turns);
        branch.deals.truncate(turns + 1);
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
        let can_come = |draw| match session.rules.has_hands() {
            true => draw == Draw::HAND,
            false => chance.odds(position.discards).any(|(it, _)| it == draw),
        };
        if !draw.is_none_or(can_come) {
            return Err(Error::input("that throw or card cannot come now"));
        }
        session.practice = true;
        session.with_draw(draw)
    }

    /// The same game with this draw on the table, if one is given.
    pub fn with_draw(mut self, draw: Option<Draw>) -> Result<Self, Error> {
        if draw.is_some() {
            self.take_up(draw)?;
        }
        Ok(self)
    }

    /// The seed of whatever follows this game. Like a fresh one, it is short enough to read out.
    pub fn next_seed(&self) -> u64 {
        let random = RandomStream::new(self.seed).branch(self.turns.len() as u64);
        random.below(SEEDS as usize) as u64
    }

    /// The same game in which a person has a seat: the one who had another, if they were alone.
    pub fn with_person_in(mut self, seat: Seat) -> Result<Self, Error> {
        let is_person = |seat: &Seat| self.player(*seat).is_human();
        let people = Vec::from_iter(self.spec().seats().filter(is_person));
        if let [other] = people[..] {
            self.hand_over(other, self.player(seat).clone())?;
        }
        self.hand_over(seat, Player::Human)?;
        Ok(self)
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

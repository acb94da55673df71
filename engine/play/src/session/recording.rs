//! A live game as a save, and back.

use raceboard_core::record::{Record, RecordedSeat, RecordedTurn};

use super::game::{Session, Setup};
use crate::error::Error;
use crate::players::{Player, Seating};
use crate::rules::Registry;

impl Session {
    /// Takes up a saved game, after checking every move in it.
    pub fn restore(registry: &Registry, record: &Record) -> Result<Self, Error> {
        Self::restore_with(registry.restore(&record.rules)?, record)
    }

    /// The same with the record's rules, which many games can then share.
    pub fn restore_with(rules: crate::rules::RuleSet, record: &Record) -> Result<Self, Error> {
        let (start, turns, deals) = record
            .replay_with_deals(rules.referee())
            .map_err(Error::Input)?;
        let seating = |(index, seat): (usize, &RecordedSeat)| {
            let side = rules.spec().sides.get(index);
            Ok(Seating {
                player: seat.player.parse()?,
                name: Some(seat.name.clone())
                    .filter(|name| side.is_none_or(|side| side.name != name)),
                symbol: Some(seat.symbol)
                    .filter(|&symbol| side.is_none_or(|side| side.symbol != symbol)),
            })
        };
        let mut seats: Vec<Seating> = record
            .seats
            .iter()
            .enumerate()
            .map(seating)
            .collect::<Result<_, Error>>()?;
        let mut absent = Vec::new();
        for (seat, seating) in rules.spec().seats().zip(&mut seats) {
            if matches!(seating.player, Player::Command(_))
                || rules.check_player(&seating.player).is_err()
            {
                absent.push((
                    seat,
                    std::mem::replace(&mut seating.player, Player::COMPUTER).to_string(),
                ));
            }
        }
        let setup = Setup {
            seats,
            seed: record.seed,
            manual_draws: record.manual_draws,
            position: Some(start),
        };
        let mut session = Self {
            start,
            turns,
            deals,
            absent,
            practice: record.practice,
            places_taken: record.places_taken,
            guided: record.guided,
            seal: record.seal.clone(),
            ..Self::begin(rules, setup)?
        };
        let find = |name: &str| {
            session
                .spec()
                .chance
                .find(session.position().discards, name)
                .map_err(Error::Input)
        };
        let draw = match (record.draw.as_deref(), session.rules.has_hands()) {
            (Some(cards), true) => session.enter_deal(cards).map(|()| None)?,
            (name, _) => name.map(find).transpose()?,
        };
        session.take_up(draw)?;
        if session.hides_cards() && session.seal().is_none_or(|seal| seal.key.is_some()) {
            return Err(Error::input(
                "some of its cards are written `?`, so it cannot be played through",
            ));
        }
        session.set_title(record.title.as_deref().unwrap_or_default())?;
        if let Some(seat) = record.resigned {
            if session.is_over() || seat.index() >= session.seats.len() {
                return Err(Error::Input(format!(
                    "seat {} cannot have resigned",
                    seat.0
                )));
            }
            session.end_by_resignation(seat);
        }
        Ok(session)
    }

    /// The game as it would be saved.
    pub fn record(&self) -> Record {
        let spec = self.spec();
        let seat = |seat| RecordedSeat {
            name: self.name(seat).to_owned(),
            symbol: self.symbol(seat),
            player: self
                .absent
                .iter()
                .find(|(its, _)| *its == seat)
                .map_or_else(
                    || self.player(seat).to_string(),
                    |(_, program)| program.clone(),
                ),
        };
        let mut record = Record::new(
            self.rules.recorded(),
            spec.seats().map(seat).collect(),
            self.seed,
            self.start.to_json(spec),
        );
        record.manual_draws = self.manual_draws;
        record.practice = self.practice;
        record.places_taken = self.places_taken;
        record.guided = self.guided;
        record.title = self.title.clone();
        record.resigned = self.resigned;
        record.seal = self.seal.clone();
        record.turns = RecordedTurn::all(spec, &self.turns, &self.deals);
        record.draw = self.draw_for(|_| true);
        record
    }
}

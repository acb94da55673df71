//! A newcomer's first game: short, with draws that a guide may arrange.

use raceboard_core::{Assignment, Draw};

use super::game::{Session, Setup};
use crate::error::Error;
use crate::players::{Level, Player, Seating};
use crate::rules::{Registry, RuleSet};

/// As many seats, and as many pawns, as it has where the rules allow that.
const FEW: u64 = 2;

/// The options that are turned down to make a game short.
fn shortening(rules: &RuleSet) -> impl DoubleEndedIterator<Item = &'static str> + use<> {
    rules.game().seats_option.into_iter().chain(["pawns"])
}

impl Session {
    /// A short first game of some rules, for a learner who may have a name. It counts for nothing.
    pub fn guided(rules: &RuleSet, name: Option<String>, seed: u64) -> Result<Self, Error> {
        let mut short = rules.clone();
        for option in shortening(rules) {
            let now = short.options().get(option).and_then(|now| now.as_u64());
            let mut fewer = (FEW..now.unwrap_or(0)).map(|count| [Assignment::new(option, count)]);
            short = fewer
                .find_map(|change| short.with(&change).ok())
                .unwrap_or(short);
        }
        let mut seats = vec![Seating {
            name,
            ..Player::Human.into()
        }];
        seats.resize(short.spec().sides.len(), Player::Random.into());
        let mut session = Self::new(short, Setup::new(seats, seed))?;
        session.practice = true;
        session.guided = true;
        session.unshortened = Some(rules.clone());
        Ok(session)
    }

    /// Whether it was begun as a [guided](Self::guided) game.
    pub fn is_guided(&self) -> bool {
        self.guided
    }

    /// In a guided game, puts a draw of the guide's choosing on the table instead of the one that was dealt.
    pub fn arrange(&mut self, draw: Draw) -> Result<(), Error> {
        let mut possible = self.spec().chance.odds(self.position().discards);
        let can_come = possible.any(|(it, _)| it == draw);
        drop(possible);
        match self.guided && can_come && !self.rules.has_hands() && self.draw().is_some() {
            true => self.lay(Some(draw)),
            false => Err(Error::input("that throw or card cannot be arranged now")),
        }
    }

    /// The real game that follows a guided one: the learner against a gentle computer, by the `full` rules.
    pub fn after_the_guide(&self, full: Option<&RuleSet>) -> Result<Self, Error> {
        let rules = full.unwrap_or(self.rules()).clone();
        let rival = match rules.has_decisions() {
            true => Player::Level(Level::Casual),
            false => Player::Random,
        };
        let mut seats = vec![Seating {
            player: Player::Human,
            ..self.seats[0].clone()
        }];
        seats.resize(rules.spec().sides.len(), rival.into());
        Self::new(rules, Setup::new(seats, self.next_seed()))
    }

    /// The rules that a guided game was shortened from. Those of a save get their usual seats and pawns back, unless
    /// their file has gone.
    pub fn full_rules(&self, registry: &Registry) -> RuleSet {
        if let Some(full) = &self.unshortened {
            return full.clone();
        }
        let short = self.rules();
        let mut kept = short.changes().to_vec();
        for option in shortening(short).rev() {
            kept.pop_if(|change| change.key == option);
        }
        let word = short.file.as_ref().and_then(|file| file.to_str());
        let full = registry.load(word.unwrap_or(short.word()));
        full.and_then(|full| full.with(&kept))
            .unwrap_or_else(|_| short.clone())
    }
}

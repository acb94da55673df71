//! How long a game takes people.

use raceboard_ai::Watch;

use crate::error::Error;
use crate::players::{Patience, Player};
use crate::rules::RuleSet;
use crate::rules::engine::Fixture;

/// The pace that is assumed of people, in seconds: for any turn, and on top of that for a real choice.
const TURN_SECONDS: f64 = 2.0;
const CHOICE_SECONDS: f64 = 2.0;

/// A launcher measures about so many moves.
const QUICK_MOVES: usize = 4000;
/// A game is cut off here, and is then simply very long.
const LONGEST_GAME: usize = 5000;

/// The minutes that so many moves take, of which some were real `choices`.
pub(super) fn minutes(moves: usize, choices: usize) -> f64 {
    (TURN_SECONDS * moves as f64 + CHOICE_SECONDS * choices as f64) / 60.0
}

impl RuleSet {
    /// About how many minutes a game takes, if its author or anybody since has measured that.
    pub fn minutes(&self) -> Option<f64> {
        let game = self.game();
        let is_this = |(name, _): &(&str, _)| self.id() == format!("{}:{name}", game.name);
        let shipped = game.variants.iter().position(is_this);
        let shipped = shipped.and_then(|index| game.minutes.get(index));
        shipped
            .map(|&minutes| minutes.into())
            .or(self.compiled.minutes.get().copied())
    }

    /// The same, from a few quick games if need be.
    pub fn find_minutes(&self, watch: &Watch) -> Result<f64, Error> {
        match self.minutes() {
            Some(minutes) => Ok(minutes),
            None => self
                .measure_minutes(QUICK_MOVES, watch)
                .inspect(|&found| self.note_minutes(found)),
        }
    }

    /// Takes up what an engine that runs apart from this one has found.
    pub fn note_minutes(&self, minutes: f64) {
        self.compiled.minutes.get_or_init(|| minutes);
    }

    /// The mean length of as many games as make so many `moves`, between `casual` players, or between random
    /// ones while the rules have not been learned.
    pub fn measure_minutes(&self, moves: usize, watch: &Watch) -> Result<f64, Error> {
        let player = match self.learned()? {
            Some(_) => Player::COMPUTER,
            None => Player::Random,
        };
        let mut lineup = self.lineup(&[&player], Patience::LIVE)?;
        let mut played = 0;
        let mut choices = 0;
        let mut games = 0;
        while played < moves {
            let fixture = Fixture {
                players: Default::default(),
                seed: games,
                most_moves: LONGEST_GAME,
                keep_turns: true,
            };
            let result = lineup.play(&fixture, watch)?;
            played += result.moves.max(1);
            choices += result.turns.iter().filter(|turn| !turn.forced).count();
            games += 1;
        }
        Ok(minutes(played, choices) / games as f64)
    }
}

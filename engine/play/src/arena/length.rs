//! How long a game takes people.

use raceboard_ai::Watch;

use crate::error::Error;
use crate::players::{Patience, Player};
use crate::rules::Rules;
use crate::rules::engine::Fixture;

/// The pace that is assumed of people, in seconds: for any turn, and on top of that for a real choice.
const TURN_SECONDS: f64 = 2.0;
const CHOICE_SECONDS: f64 = 2.0;

/// A launcher measures about so many moves while somebody waits.
const QUICK_MOVES: usize = 4000;
/// A game is cut off here, and is then simply very long.
const LONGEST_GAME: usize = 5000;

/// The minutes that so many moves take, of which some were real `choices`.
pub(super) fn minutes(moves: usize, choices: usize) -> f64 {
    (TURN_SECONDS * moves as f64 + CHOICE_SECONDS * choices as f64) / 60.0
}

impl Rules {
    /// About how many minutes a game takes: as its author measured, or else from a few quick games.
    #[doc(hidden)]
    pub fn minutes(&self) -> Option<f64> {
        let game = self.game();
        let is_this = |(name, _): &(&str, _)| self.id() == format!("{}:{name}", game.name);
        let shipped = game.variants.iter().position(is_this);
        match shipped.and_then(|index| game.minutes.get(index)) {
            Some(&minutes) => Some(minutes.into()),
            None => self.measure_minutes(QUICK_MOVES).ok(),
        }
    }

    /// The mean length of as many games as make so many `moves`, between `casual` players, or between random
    /// ones while the rules have not been learned.
    #[doc(hidden)]
    pub fn measure_minutes(&self, moves: usize) -> Result<f64, Error> {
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
            let result = lineup.play(&fixture, &Watch::default())?;
            played += result.moves.max(1);
            choices += result.turns.iter().filter(|turn| !turn.forced).count();
            games += 1;
        }
        Ok(minutes(played, choices) / games as f64)
    }
}

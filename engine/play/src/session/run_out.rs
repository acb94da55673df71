//! Telling when the people in a game have nothing left to decide.

use raceboard_core::{Choice, Dealer, Turn};

use super::game::Session;

/// How many endings are tried, and the most moves in one. A longer one is no ending.
const ENDINGS: u64 = 24;
const MOST_MOVES: usize = 600;

impl Session {
    /// The one way to move a pawn, or the pass if there is none. It is `None` where there are several.
    pub fn obvious_move(&self) -> Option<&Choice> {
        obvious(self.choices())
    }

    /// Whether no person had a real choice in any of some random endings. A skip is a real choice only
    /// while pawns can still be hit.
    pub fn is_down_to_luck(&self) -> bool {
        !self.is_over()
            && !self.rules().has_hands()
            && (!self.rules().has_decisions() || (0..ENDINGS).all(|seed| self.ends_by_luck(seed)))
    }

    fn ends_by_luck(&self, seed: u64) -> bool {
        let referee = self.rules().referee();
        // The dealer is not this game's, so the answer tells nothing of the draws to come.
        let mut dealer = Dealer::new(seed);
        let mut position = self.position();
        let mut on_table = self.draw();
        let mut could_skip = false;
        let mut could_hit = false;
        for _ in 0..MOST_MOVES {
            let Ok(Turn::Draws(seat)) = referee.turn_of(&position) else {
                return true;
            };
            let dealt = dealer.deal(&self.spec().chance, position.discards, seat);
            let draw = on_table.take().unwrap_or(dealt);
            let choices = referee.choices(&position, draw).unwrap_or_default();
            let mut trips = choices.iter().flat_map(Choice::trips);
            could_hit |= trips.any(|trip| trip.motion.is_hit());
            let choice = if self.player(seat).is_human() {
                could_skip |= choices.len() > 1 && choices.iter().any(Choice::is_pass);
                obvious(&choices)
            } else {
                choices.get(dealer.player_stream().below(choices.len()))
            };
            match choice {
                Some(choice) if !(could_skip && could_hit) => position = choice.result,
                _ => return false,
            }
        }
        false
    }
}

fn obvious(choices: &[Choice]) -> Option<&Choice> {
    let mut moves = choices.iter().filter(|choice| !choice.is_pass());
    let Some(first) = moves.next() else {
        return choices.first();
    };
    moves
        .all(|other| other.result == first.result)
        .then_some(first)
}

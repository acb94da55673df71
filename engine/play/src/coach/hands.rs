//! Winning chances and luck where cards are held, by what a player could know.

use raceboard_ai::{Scale, Values, Watch};
use raceboard_core::{Cards, Deal, Dealer, Draw, MAX_SEATS, Position, RandomStream, Turn};

use super::Coach;
use crate::error::Error;
use crate::players::Computer;

/// How many ways are tried to deal the cards that are not known.
const GUESSES: u32 = 16;

impl Coach {
    /// The chances before the mover was dealt some `new` cards, and those with them. Their difference is the luck.
    pub(super) fn weigh_hand(
        &self,
        computer: &mut Computer,
        position: &Position,
        new: Cards,
        watch: &Watch,
    ) -> Result<(Values, Values), Error> {
        let after = self.expect_of_hand(computer, position, watch)?;
        if new == Cards::default() {
            return Ok((after, after));
        }
        let mut before = *position;
        before.hands.forget(position.turn, new);
        Ok((self.expect_of_hand(computer, &before, watch)?, after))
    }

    /// What the mover's best turn is worth, on average over the cards that it may hold.
    fn expect_of_hand(
        &self,
        computer: &mut Computer,
        position: &Position,
        watch: &Watch,
    ) -> Result<Values, Error> {
        if let Turn::Won(team) = self.rules.referee().turn_of(position)? {
            return Ok(Scale::Chance.won_by(team));
        }
        let (spec, hands) = (self.rules.spec(), &position.hands);
        let is_undealt = hands.size(position.turn) == 0;
        let guesses = if is_undealt || hands.is_hidden(position.turn) {
            GUESSES
        } else {
            1
        };
        let mut dealer = Dealer::new(0);
        let mut mean = [0.0; MAX_SEATS];
        for _ in 0..guesses {
            let mut guess = *position;
            guess.hands.guess(spec, guess.discards, &mut dealer);
            if is_undealt {
                guess = *Deal::by(&mut dealer, spec, &guess).position();
            }
            let best = computer
                .think(&guess, Draw::HAND, RandomStream::new(0), watch)?
                .moves[0]
                .values;
            mean = std::array::from_fn(|team| mean[team] + best[team] / f64::from(guesses));
        }
        Ok(mean)
    }
}

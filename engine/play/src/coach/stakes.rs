//! How much of a game lay in its choices, and how much in its draws.

use raceboard_ai::Watch;
use raceboard_core::record::Played;
use raceboard_core::{Cards, Deal, MAX_SEATS, Observation, Position, RandomStream};

use super::Coach;
use crate::error::Error;
use crate::players::Computer;

/// Winning chance, added up over a game's turns, each from the side of whoever made it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Stakes {
    /// What the best move was worth over one picked at random. It does not depend on the move that was made.
    pub(crate) choices: f64,
    /// How far the draw was from an average one, for better or worse.
    pub(crate) luck: f64,
}

impl Stakes {
    /// How much of both is down to choices.
    pub(crate) fn share_of_choices(&self) -> f64 {
        self.choices / (self.choices + self.luck).max(f64::MIN_POSITIVE)
    }
}

impl Coach {
    /// The computer that [`stakes`](Self::stakes) needs. It looks one move ahead, to get through many games.
    pub(crate) fn appraiser(&self) -> Result<Computer, Error> {
        let mut computer = self.computer(1)?;
        computer.value_every_move(true);
        Ok(computer)
    }

    pub(crate) fn stakes(
        &self,
        appraiser: &mut Computer,
        (turns, deals): (&[Played], &[Deal]),
        watch: &Watch,
    ) -> Result<Stakes, Error> {
        let mut stakes = Stakes::default();
        let mut position: Position = self.rules.referee().opening();
        let mut new_cards = [Cards::default(); MAX_SEATS];
        for (index, turn) in turns.iter().enumerate() {
            let team = self.rules.spec().team(turn.seat).index();
            let (before, after) = match deals.get(index) {
                None => self.weigh_draws(appraiser, &position, Some(turn.draw), watch)?,
                Some(deal) => {
                    for &(seat, card) in deal.cards() {
                        new_cards[seat.index()] = new_cards[seat.index()] + Cards::from_iter(card);
                    }
                    position = *Observation::of_mover(deal.position()).position();
                    self.weigh_hand(
                        appraiser,
                        &position,
                        std::mem::take(&mut new_cards[turn.seat.index()]),
                        watch,
                    )?
                }
            };
            stakes.luck += (after[team] - before[team]).abs();
            if !turn.forced {
                let moves = appraiser
                    .think(&position, turn.draw, RandomStream::new(0), watch)?
                    .moves;
                let mean =
                    moves.iter().map(|ranked| ranked.value).sum::<f64>() / moves.len() as f64;
                stakes.choices += moves[0].value - mean;
            }
            position = turn.choice.result;
        }
        Ok(stakes)
    }
}

//! A game taken apart into what the draws gave and what the choices cost.

use std::ops::ControlFlow;

use raceboard_core::{Choice, Draw, RandomStream, Seat};
use serde::{Deserialize, Serialize};

use super::{Coach, DRAW_DEPTH, Fairness, Mistake, Thresholds};
use crate::error::Error;
use crate::parallel::in_order;
use crate::players::Computer;
use crate::session::Session;
use raceboard_ai::{Values, Watch};

/// How many turns are named as those that decided the game, and how many of them may be mistakes.
const TURNING_POINTS: usize = 6;
const MOST_MISTAKES: usize = 4;

/// The review of a game. All its figures are winning chances, from 0 to 1.
#[derive(Clone, Debug)]
pub struct Review {
    /// Whether they come from a solved table. Then the first chance, all luck and all losses add up to the result.
    pub is_exact: bool,
    /// What counted as an error and a blunder.
    pub thresholds: Thresholds,
    /// Each team's chance before each turn, and after the last.
    pub chances: Vec<Values>,
    /// Each turn.
    pub turns: Vec<ReviewedTurn>,
    /// The throws or cards that each seat got.
    pub fairness: Fairness,
}

/// One turn, from the side of whoever made it.
#[derive(Clone, Debug)]
pub struct ReviewedTurn {
    /// Who made it.
    pub seat: Seat,
    /// How much better the draw was than an average one.
    pub luck: f64,
    /// How much worse the move was than the best, unless it was forced.
    pub loss: Option<f64>,
    /// The best move, if that was not played.
    pub better: Option<Choice>,
}

/// One seat's turns, added up.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Account {
    /// What its draws gave.
    pub luck: f64,
    /// What its choices cost.
    pub lost: f64,
    /// Its turns that were not forced.
    pub decisions: usize,
    /// How many of those were errors, but not blunders.
    pub errors: usize,
    /// How many were blunders.
    pub blunders: usize,
}

impl Coach {
    /// Reviews a game as far as it has been played.
    pub fn review(
        &self,
        session: &Session,
        threads: usize,
        watch: &Watch,
    ) -> Result<Review, Error> {
        let played = session.turns();
        let mut chances = Vec::new();
        let mut turns = Vec::new();
        let new_worker = || Ok((self.computer(DRAW_DEPTH)?, self.ranker()?));
        let work = |(glancer, ranker): &mut (Computer, Computer), index: u64| {
            let turn = &played[index as usize];
            let position = session.position_after(index as usize);
            let (before, after) = match turn.draw {
                Draw::HAND => {
                    self.weigh_hand(glancer, &position, session.new_cards(index as usize), watch)?
                }
                draw => self.weigh_draws(glancer, &position, Some(draw), watch)?,
            };
            let team = session.spec().team(turn.seat).index();
            let mut reviewed = ReviewedTurn {
                seat: turn.seat,
                luck: after[team] - before[team],
                loss: None,
                better: None,
            };
            if !turn.forced {
                let mut ranking =
                    ranker.think(&position, turn.draw, RandomStream::new(0), watch)?;
                let loss = ranking.loss(&turn.choice);
                reviewed.loss = Some(loss);
                reviewed.better = (loss > 0.0).then(|| ranking.moves.swap_remove(0).choice);
            }
            if watch.is_cancelled() {
                Err(Error::Cancelled)
            } else {
                Ok((before, reviewed))
            }
        };
        watch.begin("Going through the game", played.len() as u64);
        in_order(
            played.len() as u64,
            threads,
            new_worker,
            work,
            |_, (before, turn)| {
                chances.push(before);
                turns.push(turn);
                watch.advance(1);
                Ok(ControlFlow::Continue(()))
            },
        )?;
        chances.push(self.chances(&session.position(), None, watch)?);
        if watch.is_cancelled() {
            return Err(Error::Cancelled);
        }
        Ok(Review {
            is_exact: self.is_exact,
            thresholds: self.thresholds,
            chances,
            turns,
            fairness: Fairness::of(session),
        })
    }
}

/// A review without what its game can tell, as it is sent from an engine that runs apart.
#[derive(Debug, Serialize, Deserialize)]
pub struct Appraisal {
    is_exact: bool,
    thresholds: Thresholds,
    chances: Vec<Values>,
    /// Each turn's luck, its loss, and the notation of a better move.
    turns: Vec<(f64, Option<f64>, Option<String>)>,
}

impl From<Review> for Appraisal {
    fn from(review: Review) -> Self {
        let figures = |turn: ReviewedTurn| {
            (
                turn.luck,
                turn.loss,
                turn.better.map(|better| better.notation),
            )
        };
        Self {
            is_exact: review.is_exact,
            thresholds: review.thresholds,
            chances: review.chances,
            turns: review.turns.into_iter().map(figures).collect(),
        }
    }
}

impl Appraisal {
    /// The review of the game that it was made of.
    pub fn review(self, session: &Session) -> Result<Review, Error> {
        let mut turns = Vec::new();
        for (index, (played, (luck, loss, better))) in
            session.turns().iter().zip(self.turns).enumerate()
        {
            let position = session.position_after(index);
            let better =
                better.map(|notation| session.rules().choice(&position, played.draw, &notation));
            turns.push(ReviewedTurn {
                seat: played.seat,
                luck,
                loss,
                better: better.transpose()?,
            });
        }
        Ok(Review {
            is_exact: self.is_exact,
            thresholds: self.thresholds,
            chances: self.chances,
            turns,
            fairness: Fairness::of(session),
        })
    }
}

impl Review {
    /// What kind of mistake a turn was, if any.
    pub fn mistake(&self, turn: &ReviewedTurn) -> Option<Mistake> {
        self.thresholds.mistake(turn.loss?)
    }

    /// A seat's luck and losses.
    pub fn account(&self, seat: Seat) -> Account {
        let add = |sum: Account, turn: &ReviewedTurn| Account {
            luck: sum.luck + turn.luck,
            lost: sum.lost + turn.loss.unwrap_or(0.0),
            decisions: sum.decisions + usize::from(turn.loss.is_some()),
            errors: sum.errors + usize::from(self.mistake(turn) == Some(Mistake::Error)),
            blunders: sum.blunders + usize::from(self.mistake(turn) == Some(Mistake::Blunder)),
        };
        self.turns
            .iter()
            .filter(|turn| turn.seat == seat)
            .fold(Account::default(), add)
    }

    /// The indexes of every mistake and of the [turning points](Self::turning_points), in order.
    pub fn notable_turns(&self) -> Vec<usize> {
        let points = self.turning_points();
        let is_notable =
            |&index: &usize| points.contains(&index) || self.mistake(&self.turns[index]).is_some();
        (0..self.turns.len()).filter(is_notable).collect()
    }

    /// The indexes of the few turns that decided the game, in order: the worst mistakes, and the draws that swung it most.
    pub fn turning_points(&self) -> Vec<usize> {
        let greatest = |size: &dyn Fn(&ReviewedTurn) -> Option<f64>| {
            let mut sized: Vec<_> = self
                .turns
                .iter()
                .enumerate()
                .filter_map(|(index, turn)| Some((index, size(turn)?)))
                .collect();
            sized.sort_by(|a, b| b.1.total_cmp(&a.1));
            sized.into_iter().map(|(index, _)| index)
        };
        let mut found: Vec<usize> = greatest(&|turn| self.mistake(turn).and(turn.loss))
            .take(MOST_MISTAKES)
            .collect();
        let swings =
            greatest(&|turn| Some(turn.luck.abs()).filter(|&swing| swing >= self.thresholds.error));
        let swings: Vec<usize> = swings
            .filter(|index| !found.contains(index))
            .take(TURNING_POINTS - found.len())
            .collect();
        found.extend(swings);
        found.sort_unstable();
        found
    }
}

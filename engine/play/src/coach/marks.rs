//! How well the people in a game played: as much of a review as their history and their puzzles need.

use raceboard_ai::Watch;
use raceboard_core::{RandomStream, Seat};
use serde::{Deserialize, Serialize};

use super::Coach;
use crate::error::Error;
use crate::players::Level;
use crate::session::Session;

/// The people's decisions in one game, judged.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Marks {
    /// For each seat, if a person had it and made any decision.
    pub seats: Vec<Option<Accuracy>>,
    /// The index of each turn in which a person made a mistake, the worst first.
    pub mistakes: Vec<usize>,
}

/// What one seat's decisions cost.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Accuracy {
    /// The turns that were not forced.
    pub decisions: u32,
    /// The winning chance lost in all of them.
    pub lost: f64,
    /// Which level loses as much: 0 for `beginner`, up to 3 for `expert`, and fractions between.
    pub level: f64,
}

impl Accuracy {
    /// The points of winning chance lost in an average decision.
    pub fn points(&self) -> f64 {
        100.0 * self.lost / f64::from(self.decisions.max(1))
    }
}

/// Where a mean `loss` lies among those of the levels.
fn level_of(loss: f64, [beginner, casual, strong]: [f64; 3]) -> f64 {
    let steps = [beginner, casual, strong, 0.0];
    let climbed = |pair: &[f64]| {
        let height = (pair[0] - pair[1]).max(f64::MIN_POSITIVE);
        ((pair[0] - loss) / height).clamp(0.0, 1.0)
    };
    steps.windows(2).map(climbed).sum()
}

impl Coach {
    /// Judges the decisions of the people in a game.
    pub fn mark(&self, session: &Session, watch: &Watch) -> Result<Marks, Error> {
        let mut ranker = self.ranker()?;
        let mut losses: Vec<(usize, Seat, f64)> = Vec::new();
        for (index, turn) in session.turns().iter().enumerate() {
            if turn.forced || !session.player(turn.seat).is_human() {
                continue;
            }
            let position = session.position_after(index);
            let ranking = ranker.think(&position, turn.draw, RandomStream::new(0), watch)?;
            if watch.is_cancelled() {
                return Err(Error::Cancelled);
            }
            losses.push((index, turn.seat, ranking.loss(&turn.choice)));
        }
        let levels = self.level_losses()?;
        let accuracy = |seat: Seat| {
            let own = || losses.iter().filter(|(_, its, _)| *its == seat);
            let decisions = own().count() as u32;
            let lost: f64 = own().map(|(.., loss)| loss).sum();
            (decisions > 0).then(|| Accuracy {
                decisions,
                lost,
                level: level_of(lost / f64::from(decisions), levels),
            })
        };
        let seats = session.spec().seats().map(accuracy).collect();
        losses.retain(|&(.., loss)| self.thresholds.mistake(loss).is_some());
        losses.sort_by(|a, b| b.2.total_cmp(&a.2));
        Ok(Marks {
            seats,
            mistakes: losses.into_iter().map(|(index, ..)| index).collect(),
        })
    }

    /// What each level below `expert` loses in an average decision.
    fn level_losses(&self) -> Result<[f64; Level::ALL.len() - 1], Error> {
        /// In units of a random move's loss, for a solved game that no level has played.
        const USUAL: [f64; 3] = [0.7, 0.4, 0.17];
        Ok(match self.rules.learned()? {
            Some(learned) => self.rules.engine.calibration(&learned).losses(),
            None => USUAL.map(|share| share * self.spread),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::level_of;

    #[test]
    fn a_loss_is_placed_among_the_levels() {
        let placed = [9.0, 8.0, 6.0, 4.0, 1.0, 0.0].map(|loss| level_of(loss, [8.0, 4.0, 2.0]));
        assert_eq!(placed, [0.0, 0.0, 0.5, 1.0, 2.5, 3.0]);
    }
}

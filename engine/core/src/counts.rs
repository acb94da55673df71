//! What a draw gives a player to spend, and how much of it some legs use.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Motion, Trip};

/// How a draw is spent. The screen shows a player what is left of it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Counts {
    /// All at once, in one leg.
    Whole,
    /// In a leg for each of these, such as two dice. One below 0 counts backward.
    Each(Vec<i8>),
    /// In legs of any length that add up to so many steps.
    Shared(i8),
}

/// One die, held throw or share of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Count {
    /// How far it moves.
    pub steps: i8,
    /// Whether a leg has used it.
    pub is_spent: bool,
}

/// How far a leg counts, if it does.
fn steps_of(leg: &Trip) -> Option<i8> {
    match leg.motion {
        Motion::Forward(steps) => steps.try_into().ok(),
        Motion::Backward(steps) => 0i8.checked_sub_unsigned(steps),
        _ => None,
    }
}

impl Counts {
    /// The count that each of a move's legs uses. A draw that is spent whole has none.
    pub fn used_by(&self, legs: &[Trip]) -> Vec<i8> {
        let mut unused = match self {
            Self::Whole => return Vec::new(),
            Self::Shared(all) => {
                let share = |leg| steps_of(leg).unwrap_or(*all);
                return legs.iter().map(share).collect();
            }
            Self::Each(counts) => counts.clone(),
        };
        unused.sort_unstable();
        let mut take = |is_fit: &dyn Fn(i8) -> bool| {
            let index = unused.iter().position(|&count| is_fit(count))?;
            Some(unused.remove(index))
        };
        let exact = |leg| take(&|count| Some(count) == steps_of(leg));
        let exact = Vec::from_iter(legs.iter().map(exact));
        // A leg that leaps, or has steps to spare at the end of its route, takes the least that will do.
        let used = |(leg, exact): (&Trip, Option<i8>)| {
            exact.or_else(|| take(&|count| Some(count) > steps_of(leg)))
        };
        legs.iter().zip(exact).filter_map(used).collect()
    }

    /// Every count, once the first `made` of a move's legs have been made.
    pub fn after(&self, legs: &[Trip], made: usize) -> Vec<Count> {
        let mut spent = self.used_by(legs);
        spent.truncate(made);
        let count = |steps, is_spent| Count { steps, is_spent };
        match self {
            Self::Whole => Vec::new(),
            Self::Each(counts) => {
                let each = |&steps: &i8| {
                    let index = spent.iter().position(|&used| used == steps);
                    count(steps, index.map(|index| spent.remove(index)).is_some())
                };
                counts.iter().map(each).collect()
            }
            Self::Shared(all) => {
                let left = spent
                    .iter()
                    .fold(*all, |left, &used| left.saturating_sub(used));
                let shares = spent.iter().map(|&steps| count(steps, true));
                shares
                    .chain((left > 0).then_some(count(left, false)))
                    .collect()
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Place, Seat};

    fn legs(motions: &[Motion]) -> Vec<Trip> {
        let leg = |&motion| Trip {
            seat: Seat(0),
            from: Place(0),
            to: Place(1),
            motion,
        };
        motions.iter().map(leg).collect()
    }

    #[test]
    fn a_leg_without_its_exact_count_leaves_the_others_theirs() {
        let short_then_exact = legs(&[Motion::Forward(3), Motion::Forward(4)]);
        assert_eq!(Counts::Each(vec![6, 4]).used_by(&short_then_exact), [6, 4]);
        let leap_then_back = legs(&[Motion::Leap, Motion::Backward(1)]);
        assert_eq!(Counts::Each(vec![-1, 5]).used_by(&leap_then_back), [5, -1]);
    }

    #[test]
    fn what_is_left_follows_the_legs_that_are_made() {
        let left = |counts: Counts, made| {
            let all = counts
                .after(&legs(&[Motion::Forward(2); 2]), made)
                .into_iter();
            Vec::from_iter(all.filter(|count| !count.is_spent).map(|count| count.steps))
        };
        assert_eq!(left(Counts::Each(vec![2; 4]), 1), [2, 2, 2]);
        assert_eq!(left(Counts::Shared(4), 1), [2]);
        assert_eq!(left(Counts::Shared(4), 2), [0; 0]);
    }
}

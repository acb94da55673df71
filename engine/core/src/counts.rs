//! What a draw gives a player to spend, and how much of it some legs use.

use schemars::JsonSchema;
use serde::Serialize;

use crate::{Choice, Event, Motion, Trip};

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
    pub fn used_by(&self, choice: &Choice) -> Vec<i8> {
        let told = choice.events.iter().filter_map(|event| match event {
            Event::Spends(steps) => Some(*steps),
            _ => None,
        });
        match Vec::from_iter(told) {
            _ if *self == Self::Whole => Vec::new(),
            told if told.is_empty() => self.fitting(&Vec::from_iter(choice.legs())),
            told => told,
        }
    }

    /// The same from the lengths of the legs alone.
    fn fitting(&self, legs: &[Trip]) -> Vec<i8> {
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

    /// Every count, before any leg is made.
    pub fn unspent(&self) -> Vec<Count> {
        self.less(&[], &[])
    }

    /// Every count, once the first `made` of a move's legs have been made.
    pub fn after(&self, choice: &Choice, made: usize) -> Vec<Count> {
        let mut spent = self.used_by(choice);
        spent.truncate(made);
        self.less(&spent, &Vec::from_iter(choice.bonuses_of(0..made)))
    }

    fn less(&self, spent: &[i8], earned: &[i8]) -> Vec<Count> {
        let count = |steps, is_spent| Count { steps, is_spent };
        match self {
            Self::Whole => Vec::new(),
            Self::Each(thrown) => {
                let all = thrown.iter().chain(earned);
                let mut counts = Vec::from_iter(all.map(|&steps| count(steps, false)));
                spent.iter().for_each(|&steps| spend(&mut counts, steps));
                counts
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

/// Marks the fewest unspent counts that add up to so many `steps`. It is one, unless dice are added to enter.
fn spend(counts: &mut [Count], steps: i8) {
    /// Sums are looked for among so many counts, since there are 2 to this power of them.
    const MOST: usize = 10;
    let mut unspent = Vec::from_iter(counts.iter_mut().filter(|count| !count.is_spent));
    let size = unspent.len().min(MOST);
    let members = |set: u32| (0..size).filter(move |index| set >> index & 1 == 1);
    let sum = |set| {
        members(set)
            .map(|index| i32::from(unspent[index].steps))
            .sum::<i32>()
    };
    let fitting = (1..1 << size).filter(|&set| sum(set) == i32::from(steps));
    for index in members(fitting.min_by_key(|set| set.count_ones()).unwrap_or(0)) {
        unspent[index].is_spent = true;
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
        assert_eq!(Counts::Each(vec![6, 4]).fitting(&short_then_exact), [6, 4]);
        let leap_then_back = legs(&[Motion::Leap, Motion::Backward(1)]);
        assert_eq!(Counts::Each(vec![-1, 5]).fitting(&leap_then_back), [5, -1]);
    }

    #[test]
    fn what_is_left_follows_what_is_spent_and_earned() {
        let left = |counts: Counts, spent: &[i8], earned: &[i8]| {
            let all = counts.less(spent, earned).into_iter();
            Vec::from_iter(all.filter(|count| !count.is_spent).map(|count| count.steps))
        };
        assert_eq!(left(Counts::Each(vec![2; 4]), &[2], &[]), [2, 2, 2]);
        assert_eq!(left(Counts::Each(vec![4, 1]), &[5], &[20]), [20]);
        assert_eq!(left(Counts::Each(vec![4, 1, 5]), &[5], &[]), [4, 1]);
        assert_eq!(left(Counts::Shared(4), &[2], &[]), [2]);
        assert_eq!(left(Counts::Shared(4), &[2, 2], &[]), [0; 0]);
    }
}

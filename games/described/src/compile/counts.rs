//! The counts that draws and bonuses give. A move has one leg for each count that it spends.

use std::collections::BTreeSet;

use raceboard_core::text::list;
use raceboard_core::{Chance, Draw, Ranged, RulesError};

use super::blame;
use super::dice::{FURTHEST, counts_of, is_named};
use super::offers::{self, Manner};
use crate::file::{GameFile, Hit, Throw, Worth};

/// The most counts of one throw.
pub(crate) const MOST_COUNTS: usize = 8;
/// The most different counts of all throws. With two bonuses they fit a [`CountSet`].
const MOST_DIFFERENT: usize = 62;
/// The most results that one throw may have, were every pawn free to take every count.
const MOST_RESULTS: u64 = 40_000;

/// The same once a move has earned all the bonuses that it may, which is far less likely.
const MOST_RESULTS_WITH_BONUSES: u64 = 400_000;
/// The most legs of one move.
pub(crate) const MOST_LEGS: usize = 20;

/// A number in the [`CountTable`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Count(pub(crate) u8);

/// A set of counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct CountSet(u64);

impl FromIterator<Count> for CountSet {
    fn from_iter<I: IntoIterator<Item = Count>>(counts: I) -> Self {
        Self(counts.into_iter().fold(0, |set, count| set | 1 << count.0))
    }
}

impl CountSet {
    pub(super) fn with(self, others: Self) -> Self {
        Self(self.0 | others.0)
    }

    #[inline]
    pub(crate) fn has(self, count: Count) -> bool {
        self.0 >> count.0 & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether a count is among them, where none at all means any.
    pub(crate) fn admits(self, count: Count) -> bool {
        self.is_empty() || self.has(count)
    }
}

#[derive(Debug)]
pub(crate) struct CountTable {
    /// The steps of each count. Those of bonuses come last.
    steps: Vec<i8>,
    /// Those that are no bonus, in order.
    thrown: Vec<(i8, Manner)>,
    first_bonus: Count,
    /// What each draw gives: while some pawn is in Start, and once all are in. A card that acts has all that it offers.
    of_draws: Vec<[Vec<Count>; 2]>,
    /// The counts of the throws that `enter.on` names by their dice, or that of the cards that `enter`.
    pub(super) entering: CountSet,
    pub(crate) hit_bonus: Option<Count>,
    pub(crate) home_bonus: Option<Count>,
    /// The most bonuses that one move earns.
    pub(crate) most_bonuses: u8,
    /// Whether each draw is one count, which has the draw's own number, and no move earns another.
    pub(crate) is_plain: bool,
}

fn check_worth(chance: &Chance, worth: &Worth, word: &str) -> Result<(), RulesError> {
    let mut seen = Vec::new();
    for (name, counts) in worth {
        let draw = chance.find(Default::default(), name).map_err(blame(word))?;
        let name = &chance.outcome(draw).name;
        if seen.contains(&draw) {
            return Err(RulesError::new(word, format!("{name} is named twice")));
        }
        seen.push(draw);
        if counts.len() > MOST_COUNTS
            || counts
                .iter()
                .any(|&steps| i32::from(steps).abs() > FURTHEST)
        {
            let problem = format!(
                "a throw gives at most {MOST_COUNTS} counts of at most {FURTHEST} squares, and {name} has more"
            );
            return Err(RulesError::new(word, problem));
        }
    }
    Ok(())
}

/// In how many ways some counts can be shared out among so many pawns.
fn sharings(counts: &[Count], pawns: u64) -> u64 {
    let mut counts = counts.to_vec();
    counts.sort_unstable();
    let alike = |alike: &[Count]| {
        (1..=alike.len() as u64).fold(1, |ways, taken| ways * (pawns + taken - 1) / taken)
    };
    counts.chunk_by(Count::eq).map(alike).product()
}

/// About how many results some counts can have at the worst.
fn results_of(file: &GameFile, counts: &[Count]) -> u64 {
    /// Where only the hits on the way tell orders apart, so many of them can have as a rule one result.
    const ALIKE_ORDERS: u64 = 6;
    let forks = if counts.len() > 1 {
        file.forks.len() as u64
    } else {
        0
    };
    let movers = u64::from(file.pawns.get()) * (1 + forks);
    let factorial = |number: usize| (1..=number as u64).product::<u64>();
    let mut sorted = counts.to_vec();
    sorted.sort_unstable();
    let repeats: u64 = sorted
        .chunk_by(Count::eq)
        .map(|alike| factorial(alike.len()))
        .product();
    let orders = factorial(counts.len()) / repeats;
    match file.hit {
        // Where a pawn is sent then depends on the legs before.
        Hit::Swap | Hit::Rearmost => movers
            .saturating_pow(counts.len() as u32)
            .saturating_mul(orders),
        _ => sharings(counts, movers).saturating_mul(orders.div_ceil(ALIKE_ORDERS)),
    }
}

/// How many bonuses can follow a throw of so many `counts` and `results`, within the limits. It is at least 1.
fn most_bonuses(file: &GameFile, counts: usize, results: u64) -> u8 {
    let pawns = file.pawns.get().into();
    let ways = |bonuses: usize| match file.hit {
        // A pawn that stays on the board can be hit again, and so the order of the bonuses matters.
        Hit::Swap | Hit::Rearmost | Hit::Pin | Hit::FirstSquare => {
            u64::saturating_pow(pawns, bonuses as u32)
        }
        _ => sharings(&vec![Count(0); bonuses], pawns),
    };
    let fits =
        |&bonuses: &usize| ways(bonuses).saturating_mul(results) <= MOST_RESULTS_WITH_BONUSES;
    (1..=MOST_LEGS - counts)
        .take_while(fits)
        .last()
        .unwrap_or(1) as u8
}

impl CountTable {
    pub(super) fn of(file: &GameFile, chance: &Chance) -> Result<Self, RulesError> {
        check_worth(chance, &file.draw.worth, "draw.worth")?;
        check_worth(chance, &file.all_in.worth, "all_in.worth")?;
        let deck = file.deck();
        let both = |(draw, outcome): (Draw, _)| {
            if let Some((_, card)) = deck.get(draw.index()) {
                return [(); 2].map(|()| offers::counts_of(file, card));
            }
            let names_it =
                |throw: &Throw| matches!(throw, Throw::Dice(_)) && is_named(file, throw, outcome);
            let manner = match file.enter.on.iter().any(names_it) {
                true => Manner::Entering,
                false => Manner::Usual,
            };
            let counts = |is_all_in| counts_of(file, outcome, is_all_in).into_iter();
            [false, true]
                .map(|is_all_in| Vec::from_iter(counts(is_all_in).map(|steps| (steps, manner))))
        };
        let given = Vec::from_iter(chance.outcomes().map(both));
        let sums = file
            .enter
            .counts()
            .into_iter()
            .filter(|_| file.enter.by_sum);
        let thrown = given
            .iter()
            .flatten()
            .flatten()
            .copied()
            .chain(sums.map(|steps| (steps, Manner::Usual)));
        let thrown = Vec::from_iter(BTreeSet::from_iter(thrown));
        if thrown.len() > MOST_DIFFERENT {
            let problem = format!("there can be at most {MOST_DIFFERENT} different counts");
            return Err(RulesError::new("draw", problem));
        }
        let number =
            |count: &(i8, Manner)| Count(thrown.partition_point(|other| other < count) as u8);
        let numbered = |both: &[Vec<_>; 2]| {
            both.each_ref()
                .map(|counts| Vec::from_iter(counts.iter().map(number)))
        };
        let of_draws = Vec::from_iter(given.iter().map(numbered));
        let entering = thrown
            .iter()
            .filter(|(_, manner)| *manner == Manner::Entering)
            .map(number)
            .collect();

        let mut steps = Vec::from_iter(thrown.iter().map(|&(steps, _)| steps));
        let first_bonus = Count(steps.len() as u8);
        let mut add = |bonus: Ranged<1, 50>| {
            steps.push(bonus.get().cast_signed());
            Count(steps.len() as u8 - 1)
        };
        let hit_bonus = file.bonus.hit.map(&mut add);
        let home_bonus = file.bonus.home.map(&mut add);
        let is_own = |(draw, both): (u8, &[Vec<Count>; 2])| {
            both.iter().all(|counts| *counts == [Count(draw)])
        };
        let mut table = Self {
            most_bonuses: 0,
            is_plain: deck.is_empty()
                && hit_bonus.or(home_bonus).is_none()
                && (0..).zip(&of_draws).all(is_own),
            steps,
            thrown,
            first_bonus,
            of_draws,
            entering,
            hit_bonus,
            home_bonus,
        };
        if deck.is_empty() {
            let (counts, results) = table.widest_throw(file, chance)?;
            table.most_bonuses = most_bonuses(file, counts, results);
        }
        Ok(table)
    }

    /// The most counts and the most results of any throw. It refuses so many that listing them would hold up the game.
    fn widest_throw(&self, file: &GameFile, chance: &Chance) -> Result<(usize, u64), RulesError> {
        let pawns = file.pawns.get();
        let held = chance
            .outcomes()
            .filter(|(_, outcome)| file.hold.on.contains(&outcome.steps));
        let most_held = held
            .flat_map(|(draw, _)| &self.of_draws[draw.index()])
            .map(Vec::len)
            .max();
        let held = most_held.unwrap_or(0) * usize::from(file.hold.most.get());
        let mut widest = (0, 1);
        for ((_, outcome), both) in chance.outcomes().zip(&self.of_draws) {
            for counts in both {
                let results = results_of(file, counts)
                    .saturating_mul(u64::from(pawns).saturating_pow(held as u32));
                if counts.len() + held > MOST_COUNTS {
                    let problem = format!(
                        "with held throws, a {} has more than {MOST_COUNTS} counts",
                        outcome.name
                    );
                    return Err(RulesError::new("hold.most", problem));
                }
                if results > MOST_RESULTS {
                    let problem = format!(
                        "{pawns} pawns can play the counts {} in some {results} ways, and the limit is {MOST_RESULTS}. Take fewer pawns, or give the throw fewer counts",
                        list(counts.iter().map(|&count| self.steps(count)), "and")
                    );
                    return Err(RulesError::new("pawns", problem));
                }
                widest = (widest.0.max(counts.len() + held), widest.1.max(results));
            }
        }
        Ok(widest)
    }

    /// Every count, by its number.
    pub(crate) fn all(&self) -> impl ExactSizeIterator<Item = Count> + use<> {
        (0..self.steps.len() as u8).map(Count)
    }

    #[inline]
    pub(crate) fn steps(&self, count: Count) -> i8 {
        self.steps[usize::from(count.0)]
    }

    #[inline]
    pub(crate) fn is_bonus(&self, count: Count) -> bool {
        count >= self.first_bonus
    }

    #[inline]
    pub(crate) fn of_draw(&self, draw: Draw, is_all_in: bool) -> &[Count] {
        &self.of_draws[draw.index()][usize::from(is_all_in)]
    }

    /// Whether some draw gives a count, and not only a sum or a bonus.
    pub(super) fn is_thrown(&self, count: Count) -> bool {
        self.of_draws
            .iter()
            .flatten()
            .any(|counts| counts.contains(&count))
    }

    /// A count that some draw gives.
    pub(crate) fn number(&self, steps: i8, manner: Manner) -> Count {
        Count(
            self.thrown
                .partition_point(|&other| other < (steps, manner)) as u8,
        )
    }

    pub(super) fn manner(&self, count: Count) -> Manner {
        let thrown = self.thrown.get(usize::from(count.0));
        thrown.map_or(Manner::Usual, |&(_, manner)| manner)
    }

    /// The count of so many steps that is no bonus.
    pub(crate) fn find(&self, steps: i32) -> Option<Count> {
        self.all()
            .find(|&count| i32::from(self.steps(count)) == steps && !self.is_bonus(count))
    }

    /// Whether some counts of one draw add up to so many `steps`.
    pub(super) fn can_add_up_to(&self, steps: i8) -> bool {
        self.of_draws.iter().any(|[counts, _]| {
            let mut sums = BTreeSet::from([0]);
            for &count in counts {
                sums.extend(Vec::from_iter(
                    sums.iter().map(|sum| sum + i32::from(self.steps(count))),
                ));
            }
            sums.contains(&steps.into())
        })
    }

    /// The counts of the `values` that a `word` lists.
    pub(super) fn set_of(&self, values: &[i8], word: &str) -> Result<CountSet, RulesError> {
        let thrown = || self.all().filter(|&count| !self.is_bonus(count));
        if let Some(value) = values
            .iter()
            .find(|&&value| self.find(value.into()).is_none())
        {
            let known = list(
                BTreeSet::from_iter(thrown().map(|count| self.steps(count))),
                "or",
            );
            return Err(RulesError::new(
                word,
                format!("{value} is never drawn. Choose from {known}"),
            ));
        }
        Ok(thrown()
            .filter(|&count| values.contains(&self.steps(count)))
            .collect())
    }
}

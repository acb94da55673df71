//! The two shapes of a value: one number for two teams, and one for each team otherwise.

use std::cmp::Reverse;

use ordered_float::OrderedFloat;
use raceboard_core::{Game, MAX_SEATS, Team};

use super::leaf::Leaf;
use crate::evaluator::padded;
use crate::{Node, Scale, Values};

/// What the search needs to do with a value.
pub(super) trait Utility: Copy + Send + Sync {
    const ZERO: Self;
    /// For team 0 and team 1 (and so for any other), a value that everything beats.
    const WORST: [Self; 2];
    /// Whether one team's gain is the other's loss. Only then can anything be pruned.
    const ZERO_SUM: bool;
    /// How many numbers the cache must keep.
    const WORDS: usize;

    fn new(values: Values) -> Self;
    fn evaluate<G: Game, E: Leaf<G> + ?Sized>(game: &G, evaluator: &E, node: &Node<G>) -> Self;
    fn numbers(&self) -> &[f64];
    /// Whichever `team` prefers, or `self` if it is indifferent.
    fn best(self, other: Self, team: Team) -> Self;
    /// Whether `team` strictly prefers this.
    fn beats(self, other: Self, team: Team) -> bool;
    fn plus(self, probability: f64, other: Self) -> Self;
    /// This, made worse for `team` by `margin`.
    fn less(self, margin: f64, team: Team) -> Self;
    fn values(self, scale: Scale) -> Values;

    /// A key that sorts the best for `team` first. A sort by a cached key is compiled once for all games.
    fn demerit(self, team: Team) -> Reverse<OrderedFloat<f64>> {
        // On the scale of scores the other team's value is an exact negation, so no two values are rounded together.
        Reverse(OrderedFloat(self.values(Scale::Score)[team.index()]))
    }

    /// What breaks a tie between those keys, as in [`beats`](Self::beats): the values of the next teams.
    fn rivals(self, team: Team) -> [OrderedFloat<f64>; MAX_SEATS - 1] {
        let values = self.values(Scale::Score);
        std::array::from_fn(|later| OrderedFloat(values[(team.index() + 1 + later) % MAX_SEATS]))
    }
}

/// The value to team 0, which team 1 minimises.
#[derive(Clone, Copy)]
pub(super) struct ZeroSum(f64);

impl Utility for ZeroSum {
    const ZERO: Self = Self(0.0);
    const WORST: [Self; 2] = [Self(f64::NEG_INFINITY), Self(f64::INFINITY)];
    const ZERO_SUM: bool = true;
    const WORDS: usize = 1;

    #[inline]
    fn new(values: Values) -> Self {
        Self(values[0])
    }

    #[inline]
    fn evaluate<G: Game, E: Leaf<G> + ?Sized>(game: &G, evaluator: &E, node: &Node<G>) -> Self {
        Self(evaluator.duel(game, node))
    }

    #[inline]
    fn numbers(&self) -> &[f64] {
        std::slice::from_ref(&self.0)
    }

    #[inline]
    fn best(self, other: Self, team: Team) -> Self {
        // Written so that it compiles to a maximum instruction, not a branch that cannot be predicted.
        let sign = if team == Team(0) { 1.0 } else { -1.0 };
        let kept = sign * self.0;
        let offered = sign * other.0;
        Self(sign * if offered > kept { offered } else { kept })
    }

    #[inline]
    fn beats(self, other: Self, team: Team) -> bool {
        if team == Team(0) {
            self.0 > other.0
        } else {
            self.0 < other.0
        }
    }

    #[inline]
    fn plus(self, probability: f64, other: Self) -> Self {
        Self(self.0 + probability * other.0)
    }

    fn less(self, margin: f64, team: Team) -> Self {
        Self(if team == Team(0) {
            self.0 - margin
        } else {
            self.0 + margin
        })
    }

    fn values(self, scale: Scale) -> Values {
        padded([self.0, scale.opposite(self.0)])
    }
}

/// Whether `team` prefers one set of values to another. Where its own is the same, it wishes the next team ill, and
/// so on round the table, so that the order in which moves are tried never matters.
#[inline]
pub(crate) fn prefers<const TEAMS: usize>(
    offered: &[f64; TEAMS],
    kept: &[f64; TEAMS],
    team: usize,
) -> bool {
    let own = team % TEAMS;
    if offered[own] != kept[own] {
        return offered[own] > kept[own];
    }
    let mut rivals = (1..TEAMS).map(|later| (own + later) % TEAMS);
    rivals
        .find(|&rival| offered[rival] != kept[rival])
        .is_some_and(|rival| offered[rival] < kept[rival])
}

/// A value for each of up to so many teams.
impl<const TEAMS: usize> Utility for [f64; TEAMS] {
    const ZERO: Self = [0.0; TEAMS];
    const WORST: [Self; 2] = [[f64::NEG_INFINITY; TEAMS]; 2];
    const ZERO_SUM: bool = false;
    const WORDS: usize = TEAMS;

    #[inline]
    fn new(values: Values) -> Self {
        std::array::from_fn(|team| values[team])
    }

    #[inline]
    fn evaluate<G: Game, E: Leaf<G> + ?Sized>(game: &G, evaluator: &E, node: &Node<G>) -> Self {
        Self::new(evaluator.values(game, node))
    }

    #[inline]
    fn numbers(&self) -> &[f64] {
        self
    }

    #[inline]
    fn best(self, other: Self, team: Team) -> Self {
        if other.beats(self, team) { other } else { self }
    }

    #[inline]
    fn beats(self, other: Self, team: Team) -> bool {
        prefers(&self, &other, team.index())
    }

    #[inline]
    fn plus(self, probability: f64, other: Self) -> Self {
        std::array::from_fn(|team| self[team] + probability * other[team])
    }

    fn less(mut self, margin: f64, team: Team) -> Self {
        self[team.index()] -= margin;
        self
    }

    fn values(self, _: Scale) -> Values {
        padded(self)
    }
}

//! Counting placements, which is how a set finds its number without a list of all the others.

use std::array::from_fn;

/// The most pawns that one seat may have out.
pub(super) const MOST_OF_A_SEAT: usize = 7;

/// A count for each number of pawns that the first seat may have.
pub(super) type Ways = [u64; MOST_OF_A_SEAT + 1];

/// The ways to colour some pawns, by how many the first seat has left, once so many more have been put on one step.
#[inline(always)]
pub(super) fn coloured(ways: Ways, pawns: usize) -> Ways {
    let with = |more: usize| -> Ways { from_fn(|left| ways.get(left + more).map_or(0, |&n| n)) };
    let add = |sums: Ways, terms: Ways| from_fn(|left| sums[left] + terms[left]);
    (2..=pawns).fold(add(ways, with(1)), |sums, more| add(sums, with(more)))
}

/// How many placements there are: by their pawns, a step that all of those are below, and the sum of their steps.
#[derive(Clone, Debug)]
pub(super) struct Census {
    counts: Vec<Ways>,
    steps: usize,
    sums: usize,
}

impl Census {
    /// For steps with so much `room`, and at most so many pawns of one seat and of both.
    pub(super) fn new(room: &[usize], of_a_seat: usize, of_both: usize) -> Self {
        let (steps, sums) = (room.len() + 1, of_both * room.len() + 1);
        let mut census = Self {
            counts: vec![Ways::default(); (of_both + 1) * steps * sums],
            steps,
            sums,
        };
        census.counts[0][0] = 1;
        let shares = (0..=of_a_seat).flat_map(|a| (0..=of_a_seat).map(move |b| (a, a + b)));
        let shares = Vec::from_iter(shares.filter(|&(_, pawns)| pawns <= of_both));
        for (step, &room) in room.iter().enumerate() {
            for &(own, here) in shares.iter().filter(|&&(_, here)| here <= room) {
                let can_join = |&&(first, pawns): &&(usize, usize)| {
                    shares.contains(&(first + own, pawns + here))
                };
                for &(first, pawns) in shares.iter().filter(can_join) {
                    for sum in 0..=pawns * step {
                        let from = census.index(step, sum, pawns);
                        let to = census.index(step + 1, sum + here * step, pawns + here);
                        census.counts[to][first + own] += census.counts[from][first];
                    }
                }
            }
        }
        census
    }

    #[inline(always)]
    pub(super) fn index(&self, below: usize, sum: usize, pawns: usize) -> usize {
        (pawns * self.steps + below) * self.sums + sum
    }

    /// The placements of so many `pawns`, where each counts as often as `ways` says for the first seat's share of them.
    #[inline(always)]
    pub(super) fn weighted(&self, below: usize, sum: usize, pawns: usize, ways: &Ways) -> u64 {
        let counts = &self.counts[self.index(below, sum, pawns)];
        counts
            .iter()
            .zip(ways)
            .map(|(count, ways)| count * ways)
            .sum()
    }

    /// By [index](Self::index): the weighted count, once all the others of so many pawns `out` have steps of their own.
    pub(super) fn totals(&self, out: usize, mut ways: Ways) -> Vec<u64> {
        let mut totals = vec![0; self.index(0, 0, out + 1)];
        for pawns in (1..=out).rev() {
            for below in 0..self.steps {
                for sum in 0..self.sums {
                    totals[self.index(below, sum, pawns)] = self.weighted(below, sum, pawns, &ways);
                }
            }
            ways = coloured(ways, 1);
        }
        totals
    }

    pub(super) fn memory(&self) -> u64 {
        size_of_val(&self.counts[..]) as u64
    }
}

//! A route that forks, as a directed graph.

use std::collections::HashSet;

use crate::Place;

#[derive(Clone, Debug)]
pub(super) struct Forks {
    edges: Vec<(Place, Place)>,
    /// For each place, the fewest steps from it to the end, if there is a way.
    to_go: Box<[Option<u8>; 256]>,
    furthest: u8,
}

impl Forks {
    pub(super) fn new(edges: Vec<(Place, Place)>, end: Place) -> Self {
        // A breadth-first search, backward from the end.
        let mut to_go = Box::new([None; 256]);
        to_go[end.index()] = Some(0);
        for steps in 0..u8::MAX {
            for &(from, to) in &edges {
                if to_go[to.index()] == Some(steps) {
                    to_go[from.index()].get_or_insert(steps + 1);
                }
            }
        }
        let furthest = to_go.iter().flatten().copied().max().unwrap_or(0);
        Self {
            edges,
            to_go,
            furthest,
        }
    }

    pub(super) fn places(&self) -> impl Iterator<Item = Place> {
        self.edges.iter().flat_map(|&(from, to)| [from, to])
    }

    pub(super) fn onward(&self, place: Place) -> impl Iterator<Item = Place> {
        self.edges
            .iter()
            .filter(move |&&(from, _)| from == place)
            .map(|&(_, to)| to)
    }

    pub(super) fn progress(&self, place: Place) -> usize {
        self.to_go[place.index()].map_or(0, |steps| (self.furthest - steps).into())
    }

    /// A way of exactly so many `steps`, or else the shortest: steps beyond the end may be lost.
    pub(super) fn walk(&self, from: Place, to: Place, steps: u8) -> Option<Vec<Place>> {
        let mut ways = vec![vec![from]];
        let mut shortest = None;
        for _ in 0..steps {
            let mut reached = HashSet::new();
            let mut longer = Vec::new();
            for way in &ways {
                for next in self
                    .onward(way[way.len() - 1])
                    .filter(|&next| reached.insert(next))
                {
                    longer.push([&way[..], &[next]].concat());
                }
            }
            ways = longer;
            shortest = shortest.or_else(|| ways.iter().find(|way| way.ends_with(&[to])).cloned());
        }
        ways.into_iter()
            .find(|way| way.ends_with(&[to]))
            .or(shortest)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_walk_takes_the_branch_that_its_count_fits_and_progress_is_by_the_shortest() {
        // 0-1-2-3-4, with a short cut from 0 through 5 to 3.
        let edges = [(0, 1), (1, 2), (2, 3), (3, 4), (0, 5), (5, 3)]
            .map(|(from, to)| (Place(from), Place(to)));
        let forks = Forks::new(edges.into(), Place(4));
        let walk = |to, steps| {
            Some(
                forks
                    .walk(Place(0), Place(to), steps)?
                    .iter()
                    .map(|place| place.0)
                    .collect(),
            )
        };
        assert_eq!(walk(3, 3), Some(vec![0, 1, 2, 3]));
        assert_eq!(walk(3, 2), Some(vec![0, 5, 3]));
        assert_eq!(walk(4, 9), Some(vec![0, 5, 3, 4]));
        assert_eq!(walk(4, 2), None);
        assert_eq!(
            [0, 1, 2, 3, 4, 5].map(|place| forks.progress(Place(place))),
            [0, 0, 1, 2, 3, 1]
        );
    }
}

//! The ways in which a move can go on: each takes one pawn somewhere, by one count or by several.

use std::collections::BTreeSet;

use raceboard_core::{Board, Choice, Kind, Place, Position, Seat, Trip};

/// Some of the legal moves, which all begin alike.
#[derive(Clone, Debug, Default)]
pub(crate) struct Moves {
    /// Their numbers among the session's orders.
    pub(crate) numbers: Vec<usize>,
    /// Their different results, each known by the first order that has it.
    pub(crate) results: BTreeSet<usize>,
}

impl Moves {
    pub(super) fn add(&mut self, number: usize, result: usize) {
        self.numbers.push(number);
        self.results.insert(result);
    }

    /// One that stands for them all, if they have one result.
    pub(crate) fn only(&self) -> Option<usize> {
        (self.results.len() == 1).then(|| self.numbers[0])
    }
}

/// One or more legs in a row of the same pawn.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) legs: Vec<Trip>,
    /// The legal moves that go this way: never none, so every way can be finished.
    pub(crate) moves: Moves,
    /// Where the pawns stand afterwards.
    after: Position,
}

impl Way {
    pub(crate) fn seat(&self) -> Seat {
        self.legs[0].seat
    }

    pub(crate) fn from(&self) -> Place {
        self.legs[0].from
    }

    pub(crate) fn to(&self) -> Place {
        self.legs[self.legs.len() - 1].to
    }

    /// Whether nobody would want this way, given an `other` with no more legs.
    fn is_needless_beside(&self, other: &Self, board: &Board) -> bool {
        let looks_the_same =
            (self.from(), self.to(), self.after) == (other.from(), other.to(), other.after);
        // Whoever wants to spend two counts where one would finish a pawn can do so leg by leg.
        let dawdles =
            board.site(self.to()).kind == Kind::Home && self.legs.len() > other.legs.len();
        looks_the_same && (dawdles || self.moves.results == other.moves.results)
    }
}

/// The legs of a move after the first `made`, for as long as they are those of one pawn.
fn legs_of_one_pawn(choice: &Choice, made: usize) -> Vec<Trip> {
    let mut legs: Vec<Trip> = Vec::new();
    let mut pawn = None;
    for trip in choice.trips_of(made..usize::MAX) {
        let is_that_pawn = pawn.is_none_or(|pawn| pawn == (trip.seat, trip.from));
        match (trip.motion.is_chosen(), is_that_pawn) {
            (true, true) => legs.push(trip),
            (true, false) => break,
            (false, true) if pawn.is_some() => {}
            (false, _) => continue,
        }
        pawn = Some((trip.seat, trip.to));
    }
    legs
}

/// The ways to go on from a `position`, to which so many legs of the `open` moves have led. The shortest come first.
pub(super) fn all<'a>(
    board: &Board,
    position: Position,
    made: usize,
    open: impl Iterator<Item = (usize, usize, &'a Choice)>,
) -> Vec<Way> {
    let mut ways: Vec<Way> = Vec::new();
    for (number, result, choice) in open {
        let legs = legs_of_one_pawn(choice, made);
        for length in 1..=legs.len() {
            let known = ways.iter().position(|way| way.legs == legs[..length]);
            let index = known.unwrap_or_else(|| {
                let mut after = position;
                for trip in choice.trips_of(made..made + length) {
                    after.follow(trip);
                }
                let legs = legs[..length].to_vec();
                ways.push(Way {
                    legs,
                    moves: Moves::default(),
                    after,
                });
                ways.len() - 1
            });
            ways[index].moves.add(number, result);
        }
    }
    ways.sort_by_key(|way| way.legs.len());
    let mut wanted: Vec<Way> = Vec::new();
    for way in ways {
        if !wanted
            .iter()
            .any(|other| way.is_needless_beside(other, board))
        {
            wanted.push(way);
        }
    }
    wanted
}

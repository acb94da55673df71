//! Moves as tables players write them: `24/18*/13 6/off(2)`.

use std::cmp::Reverse;

use crate::{Board, Place, Seat, Trip};

/// Writes the move of some trips from its mover's side. One pawn's legs are run together, unless it hits on the way.
pub(crate) fn write(board: &Board, mover: Seat, trips: &[Trip]) -> String {
    let step = |&place: &Place| board.step(mover, place);
    let is_hit = |trip: &&Trip| trip.motion.is_hit();
    let mut hits = Vec::from_iter(trips.iter().filter(is_hit).map(|trip| trip.from));
    let mut legs = Vec::from_iter(trips.iter().filter(|trip| trip.motion.is_chosen()));
    legs.sort_by_cached_key(|leg| step(&leg.from));

    // Each path has the places where one pawn begins, hits and ends.
    let mut paths: Vec<Vec<Place>> = Vec::new();
    for leg in legs {
        match paths.iter_mut().find(|path| path.last() == Some(&leg.from)) {
            Some(path) => {
                path.pop_if(|passed| !hits.contains(passed));
                path.push(leg.to);
            }
            None => paths.push(vec![leg.from, leg.to]),
        }
    }
    // Of the pawns from one place, one that hits and goes on is written first.
    paths.sort_by_cached_key(|path| {
        (
            step(&path[0]),
            Reverse(path.len()),
            Vec::from_iter(path.iter().map(step)),
        )
    });

    let mut written = Vec::new();
    for alike in paths.chunk_by(PartialEq::eq) {
        let path = &alike[0];
        let mut text = board.name_for(mover, path[0]).to_owned();
        for landing in &path[1..] {
            let name = board.name_for(mover, *landing);
            // Only the first pawn to land there hits.
            if hits.extract_if(.., |hit| hit == landing).count() > 0 {
                text += &format!("/{name}*");
            } else if Some(landing) == path.last() {
                text += &format!("/{name}");
            }
        }
        if alike.len() > 1 {
            text += &format!("({})", alike.len());
        }
        written.push(text);
    }
    written.join(" ")
}

//! A quick match between two players that have no names.

use std::ops::ControlFlow;
use std::time::Instant;

use raceboard_ai::Watch;
use raceboard_core::{RandomStream, Spec};

use super::rotation::rotations;
use super::statistics::Share;
use crate::error::Error;
use crate::parallel::in_order;
use crate::rules::engine::{Ending, Fixture, Playout};

pub(super) struct Trial {
    /// The first player's share of the games that were won.
    pub(super) share: Share,
    /// What that would be between equals.
    pub(super) fair: f64,
}

/// What one rotation of the seats came to.
#[derive(Default)]
struct Block {
    wins: u64,
    finished: u64,
    moves: u64,
}

/// Plays a lineup's first player against its second, in every other seat, for about so many `moves`
/// or until a `deadline`.
pub(super) fn trial(
    spec: &Spec,
    (moves, deadline): (u64, Option<Instant>),
    threads: usize,
    watch: &Watch,
    lineup: impl Fn() -> Result<Box<dyn Playout>, Error> + Sync,
) -> Result<Trial, Error> {
    let rotations = rotations(spec, 2, false);
    let play = |lineup: &mut Box<dyn Playout>, number| {
        let mut block = Block::default();
        for &players in &rotations {
            let fixture = Fixture {
                players,
                seed: RandomStream::new(number).bits(),
                most_moves: 10_000,
                keep_turns: false,
            };
            let result = lineup.play(&fixture, watch)?;
            block.moves += result.moves as u64;
            if let Ending::Won(team) = result.ending {
                block.finished += 1;
                block.wins += u64::from(spec.members(team).any(|seat| players[seat.index()] == 0));
            }
        }
        Ok(block)
    };
    let mut share = Share::default();
    let mut played = 0;
    watch.begin("Trying it out", moves);
    in_order(moves, threads, lineup, play, |_, block| {
        share.add(block.wins, block.finished, 1);
        watch.advance(block.moves);
        played += block.moves;
        Ok(
            if played < moves && deadline.is_none_or(|deadline| Instant::now() < deadline) {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            },
        )
    })?;
    Ok(Trial {
        share,
        fair: 1.0 / rotations.len() as f64,
    })
}

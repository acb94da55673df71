//! A quick match between two players that have no names.

use std::ops::ControlFlow;

use raceboard_ai::Watch;
use raceboard_core::{Luck, Spec};

use super::contest::rotations;
use super::in_order::in_order;
use super::playout::{Fixture, Playout};
use super::statistics::Share;
use super::{Ending, Interval};
use crate::Error;

/// Plays a lineup's first player against its second, in every other seat, for about so many `moves`. Returns the games
/// that were won, the first player's share of them, and its fair share.
pub(crate) fn trial(
    spec: &Spec,
    moves: u64,
    threads: usize,
    watch: &Watch,
    hire: impl Fn() -> Result<Box<dyn Playout>, Error> + Sync,
) -> Result<(u64, Interval, f64), Error> {
    let (rotations, mut share, mut games, mut played) =
        (rotations(spec, 2, false), Share::default(), 0, 0);
    let work = |lineup: &mut Box<dyn Playout>, block| {
        rotations
            .iter()
            .try_fold((0, 0, 0), |(wins, won, moves), &players| {
                let bout = lineup.play(
                    &Fixture {
                        players,
                        seed: Luck::new(block).bits(),
                        most_moves: 10_000,
                        keep_turns: false,
                    },
                    watch,
                )?;
                let Ending::Won(team) = bout.ending else {
                    return Ok((wins, won, moves + bout.moves as u64));
                };
                Ok((
                    wins + u64::from(spec.members(team).any(|seat| players[seat.index()] == 0)),
                    won + 1,
                    moves + bout.moves as u64,
                ))
            })
    };
    watch.begin("Trying it out", moves);
    in_order(moves, threads, hire, work, |_, (wins, won, made)| {
        share.add(wins, won, 1);
        watch.advance(made);
        (games, played) = (games + won, played + made);
        Ok(if played < moves {
            ControlFlow::Continue(())
        } else {
            ControlFlow::Break(())
        })
    })?;
    Ok((games, share.interval(), 1.0 / rotations.len() as f64))
}

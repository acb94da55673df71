//! A move as a series of stills.

use std::cell::Cell;
use std::collections::VecDeque;
use std::time::Duration;

use raceboard_core::{Motion, Place, Position, Seat, Trip};
use raceboard_play::{Session, Speed};

use crate::view::passed;

/// Milliseconds at normal speed.
const READ_THE_DRAW: u64 = 550;
const READ_WHY: u64 = 1100;
const STEP: u64 = 85;
const SLIDE_STEP: u64 = 45;
const IMPACT: u64 = 300;
const SETTLE: u64 = 150;

/// One picture.
#[derive(Clone, Debug)]
pub(crate) struct Still {
    pub(crate) position: Position,
    /// A pawn in the air, which the position lacks.
    pub(crate) flying: Option<(Seat, Place)>,
    /// Where a pawn is about to be knocked from.
    pub(crate) impact: Option<Place>,
    /// The legs that a person is about to make, since they have no choice.
    pub(crate) forced: Vec<Trip>,
    pub(crate) time: Duration,
}

/// The last turn, being shown.
#[derive(Clone, Debug, Default)]
pub(crate) struct Animation(VecDeque<Still>);

impl Animation {
    /// Shows the session's last turn. One that was chosen on screen goes on after the legs that were shown
    /// there, and any other begins with a look at its draw.
    pub(crate) fn new(session: &Session, speed: Speed, legs_shown: Option<usize>) -> Self {
        let percent = match speed {
            Speed::Instant => return Self::default(),
            Speed::Slow => 220,
            Speed::Normal => 100,
            Speed::Fast => 35,
        };
        let Some(turn) = session.turns().last() else {
            return Self::default();
        };
        let board = &session.spec().board;
        let mut position = session.position_after(session.turns().len() - 1);
        let mut stills = VecDeque::new();
        let legs = Cell::new(0);
        let mut hold = |position, flying, impact, milliseconds: u64| {
            if legs_shown.is_none_or(|shown| shown == 0 || legs.get() > shown) {
                let time = Duration::from_millis(milliseconds * percent / 100);
                stills.push_back(Still {
                    position,
                    flying,
                    impact,
                    forced: Vec::new(),
                    time,
                });
            }
        };
        let is_a_persons = turn.forced && session.player(turn.seat).is_human();
        if legs_shown.is_none() {
            let time = if is_a_persons {
                READ_WHY
            } else {
                READ_THE_DRAW
            };
            hold(position, None, None, time);
        }
        for (trip, pawns) in turn.choice.journeys() {
            legs.set(legs.get() + usize::from(trip.motion.is_chosen()));
            let (path, time) = match trip.motion {
                Motion::Forward(_) | Motion::Backward(_) => (passed(board, trip), STEP),
                Motion::Slide if board.jump(trip.from) == Some(trip.to) => {
                    hold(position, None, Some(trip.to), IMPACT);
                    (Vec::new(), 0)
                }
                Motion::Slide => (board.path(trip.seat, trip.from, trip.to), SLIDE_STEP),
                Motion::Leap | Motion::Swap => (vec![trip.from, trip.to], 2 * STEP),
                Motion::Freed => (Vec::new(), 0),
                Motion::Swapped | Motion::Bumped | Motion::SentBack | Motion::Pinned => {
                    hold(position, None, Some(trip.from), IMPACT);
                    (Vec::new(), 0)
                }
            };
            for _ in 0..pawns {
                position.remove(trip.seat, trip.from);
            }
            for &place in path.iter().skip(1) {
                hold(position, Some((trip.seat, place)), None, time);
            }
            for _ in 0..pawns {
                position.add(trip.seat, trip.to);
            }
        }
        if !turn.choice.is_pass() {
            hold(position, None, None, SETTLE);
        }
        if let Some(first) = stills
            .front_mut()
            .filter(|_| is_a_persons && legs_shown.is_none())
        {
            first.forced = turn.choice.legs().collect();
        }
        Self(stills)
    }

    pub(crate) fn still(&self) -> Option<&Still> {
        self.0.front()
    }

    /// The pictures that are still to come, from the present one on.
    pub(crate) fn stills(&self) -> impl Iterator<Item = &Still> {
        self.0.iter()
    }

    /// Skips to its end.
    pub(crate) fn finish(&mut self) {
        self.0.clear();
    }

    pub(crate) fn is_running(&self) -> bool {
        !self.0.is_empty()
    }

    pub(crate) fn next_change(&self) -> Option<Duration> {
        self.still().map(|still| still.time)
    }

    pub(crate) fn tick(&mut self, mut elapsed: Duration) {
        while let Some(still) = self.0.front_mut() {
            if still.time > elapsed {
                still.time -= elapsed;
                return;
            }
            elapsed -= still.time;
            self.0.pop_front();
        }
    }
}

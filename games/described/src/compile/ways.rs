//! The table of where each draw takes a pawn from each place, on an empty board.

use std::ops::Range;

use raceboard_core::{Chance, Draw, Kind, Motion, Place, RulesError, Seat, dead_end};

use super::walk::{Halt, MOST_WAYS, Track, Walker};
use super::{Entering, Layout, Specials};
use crate::file::{GameFile, Onto, Stuck};

/// One leg that a pawn may be able to make.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    pub(crate) from: Place,
    /// Where its count ends.
    pub(crate) to: Place,
    /// Where the squares then send it.
    pub(crate) end: Place,
    pub(crate) motion: Motion,
    /// Whether it is open only while all of the seat's pawns are in Start.
    pub(crate) is_for_first_pawn: bool,
    /// Whether it takes the first empty square behind `end`, if that is taken.
    pub(crate) or_behind: bool,
    /// Whether it can end on the square that it began on, where the pawn must not be in its own way.
    pub(crate) may_return: bool,
    /// The squares that it passes over.
    pub(crate) passed: Box<[Place]>,
    /// The places that it is sent to in turn, after `to`.
    pub(crate) hops: Box<[Place]>,
}

/// The ways from one place with one draw, as numbers in the table, which begin at 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exits {
    pub(crate) usual: Range<u16>,
    /// Backward, for a player who has none of the usual ones.
    pub(crate) retreats: Range<u16>,
}

#[derive(Debug, Default)]
pub(crate) struct Ways {
    all: Vec<Way>,
    draws: usize,
    /// By seat and draw, and then by place.
    exits: Vec<[Exits; 256]>,
}

/// Works out one seat's ways.
pub(crate) struct Planner<'a> {
    file: &'a GameFile,
    layout: &'a Layout,
    specials: &'a Specials,
    chance: &'a Chance,
    entering: &'a Entering,
    seat: Seat,
    track: Track,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(
        file: &'a GameFile,
        layout: &'a Layout,
        specials: &'a Specials,
        chance: &'a Chance,
        entering: &'a Entering,
        seat: Seat,
    ) -> Self {
        Self {
            file,
            layout,
            specials,
            chance,
            entering,
            seat,
            track: Track::new(file, layout, seat),
        }
    }

    /// The ways from a place with a draw: as the draw says, or else the opposite, as a `retreat`.
    pub(crate) fn plan(&self, from: Place, draw: Draw, is_retreat: bool) -> Result<Vec<Way>, Halt> {
        let value = self.chance.outcome(draw).steps;
        let steps = value.unsigned_abs();
        let is_forward = value > 0 && !is_retreat;
        let effects = self.specials.effects[from.index()];
        let is_in_start = self.layout.kind(from) == Kind::Start;
        let leap = |to| {
            let walker = Walker::new(to, true);
            self.way(from, &walker, Motion::Leap, steps)
                .map(|way| vec![way])
        };

        let mut ways = if self.layout.kind(from) == Kind::Home {
            Err(Halt::Finished)
        } else if is_in_start && !self.entering.on.admits(draw) && !self.file.enter.first_on_any {
            Err(Halt::CannotEnter)
        } else if effects.finish_on.has(draw) && !is_retreat {
            leap(self.layout.end(self.seat))
        } else if is_in_start
            && !is_retreat
            && let Some(square) = self.entering.square_of(self.seat, draw)
        {
            leap(square)
        } else if is_in_start
            && matches!(self.file.enter.onto, Some(Onto::Square(_)))
            && (is_forward || self.entering.on.has(draw))
            && !is_retreat
        {
            leap(self.entering.squares[self.seat.index()])
        } else if steps == 0 {
            Err(Halt::Blank)
        } else if !effects.leave_on.admits(draw) {
            Err(Halt::CannotLeave)
        } else if effects.forward_only && !is_forward {
            Err(Halt::ForwardOnly)
        } else {
            let motion = if is_forward {
                Motion::Forward(steps)
            } else {
                Motion::Backward(steps)
            };
            let walkers =
                self.track
                    .count(Walker::new(from, is_forward), steps, &self.specials.effects)?;
            walkers
                .iter()
                .map(|walker| self.way(from, walker, motion, steps))
                .collect()
        }?;
        for way in &mut ways {
            way.is_for_first_pawn = is_in_start && !self.entering.on.admits(draw);
        }
        Ok(ways)
    }

    /// A walker's leg, with all that the squares do to it afterwards.
    fn way(&self, from: Place, walker: &Walker, motion: Motion, steps: u8) -> Result<Way, Halt> {
        let effects = &self.specials.effects;
        let mut hops = Vec::new();
        let mut or_behind = false;
        let mut at = walker.at();
        let mut is_forward = walker.is_forward;
        loop {
            let next = if let Some(target) = self.specials.jumps[self.seat.index()][at.index()] {
                or_behind = effects[at.index()].or_behind;
                target
            } else if effects[at.index()].onward
                && steps > 0
                && let Ok(onward) = self
                    .track
                    .count(Walker::new(at, is_forward), steps, effects)
            {
                is_forward = onward[0].is_forward;
                onward[0].at()
            } else {
                break;
            };
            // Once in each direction is not yet a loop.
            if hops.iter().filter(|&&hop| hop == next).count() == 2 {
                return Err(Halt::Loop);
            }
            hops.push(next);
            at = next;
        }
        let between = walker
            .path
            .get(1..walker.path.len() - 1)
            .unwrap_or_default();
        Ok(Way {
            from,
            to: walker.at(),
            end: at,
            motion,
            is_for_first_pawn: false,
            or_behind,
            may_return: or_behind || at == from || at == self.layout.twins[from.index()],
            passed: between
                .iter()
                .copied()
                .filter(|&place| self.layout.kind(place) == Kind::Square)
                .collect(),
            hops: hops.into(),
        })
    }

    /// Like [`plan`](Self::plan), where only a fault of the file is an error.
    fn open_ways(&self, from: Place, draw: Draw, is_retreat: bool) -> Result<Vec<Way>, RulesError> {
        let outcome = self.chance.outcome(draw);
        if is_retreat && (self.file.stuck == Stuck::Pass || outcome.steps < 0) {
            return Ok(Vec::new());
        }
        let mover = || format!("a {} from {}", outcome.name, self.layout.name(from));
        match self.plan(from, draw, is_retreat) {
            Err(Halt::Tangle) => Err(RulesError::new(
                "forks",
                format!("{} can go more than {MOST_WAYS} ways", mover()),
            )),
            Err(Halt::Loop) => Err(RulesError::new(
                "squares",
                format!("{} would send a pawn round for ever", mover()),
            )),
            planned => Ok(planned.unwrap_or_default()),
        }
    }
}

impl Ways {
    /// Adds the next seat's.
    pub(super) fn add_seat(&mut self, planner: &Planner) -> Result<(), RulesError> {
        self.draws = planner.chance.outcomes().len();
        for (draw, _) in planner.chance.outcomes() {
            let mut exits: [Exits; 256] = std::array::from_fn(|_| Exits::default());
            for &from in &planner.layout.course(planner.seat).places {
                exits[from.index()] = Exits {
                    usual: self.add(planner.open_ways(from, draw, false)?)?,
                    retreats: self.add(planner.open_ways(from, draw, true)?)?,
                };
            }
            self.exits.push(exits);
        }
        Ok(())
    }

    fn add(&mut self, ways: Vec<Way>) -> Result<Range<u16>, RulesError> {
        let first = self.all.len() as u16 + 1;
        self.all.extend(ways);
        let too_many = |_| {
            RulesError::new(
                "forks",
                format!(
                    "all squares and draws together give more than {} ways",
                    u16::MAX - 1
                ),
            )
        };
        Ok(first..u16::try_from(self.all.len() + 1).map_err(too_many)?)
    }

    /// For each place, its ways with a draw.
    #[inline]
    pub(crate) fn exits(&self, seat: Seat, draw: Draw) -> &[Exits; 256] {
        &self.exits[seat.index() * self.draws + draw.index()]
    }

    #[inline]
    pub(crate) fn get(&self, number: u16) -> &Way {
        &self.all[usize::from(number) - 1]
    }

    /// Refuses a route on which a lone pawn, from one of its `starts`, can come to a place that it never finishes from.
    pub(super) fn refuse_dead_ends(
        &self,
        layout: &Layout,
        seat: Seat,
        starts: &[Place],
        goal: &[Place],
    ) -> Result<(), RulesError> {
        let last = layout.end(seat);
        let merged = |place: Place| if goal.contains(&place) { last } else { place };
        let onward = |from: Place| {
            let open = (0..self.draws as u8).flat_map(|draw| {
                let Exits { usual, retreats } = self.exits(seat, Draw(draw))[from.index()].clone();
                if usual.is_empty() { retreats } else { usual }
            });
            Vec::from_iter(open.map(|number| merged(self.get(number).end)))
        };
        let Some(place) = dead_end(starts.iter().copied().map(merged), last, onward) else {
            return Ok(());
        };
        let name = layout.name(place);
        let problem = match onward(place).is_empty() {
            true => format!("no throw can leave {name}"),
            false => format!("a pawn on {name} can never reach {}", layout.name(last)),
        };
        Err(RulesError::new(
            "route",
            problem
                + ". Look at `draw`, at `finish`, and at any `leave_on`, `stop` or jump on its way",
        ))
    }
}

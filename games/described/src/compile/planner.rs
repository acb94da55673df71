//! Where each count takes one seat's pawn from each place, on an empty board.

use raceboard_core::{Kind, Motion, Place, RulesError, Seat};

use super::offers::Manner;
use super::walk::{Halt, MOST_WAYS, Track, Walker};
use super::ways::{Passage, Way};
use super::{Count, Tables};
use crate::file::{Finish, GameFile, Onto, Ring, Strike, Stuck};

/// Works out one seat's ways.
pub(crate) struct Planner<'a> {
    file: &'a GameFile,
    pub(super) tables: &'a Tables,
    pub(super) seat: Seat,
    track: Track,
    /// The track while a gate is shut, if pawns then go round.
    round: Option<Track>,
    /// The track that stays on the ring, if pawns may.
    lap: Option<Track>,
}

impl<'a> Planner<'a> {
    pub(crate) fn new(file: &'a GameFile, tables: &'a Tables, seat: Seat) -> Self {
        let track = Track::new(file, &tables.layout, seat);
        let gate = tables.thresholds.gate.get(seat.index());
        let ends = gate.zip(tables.thresholds.round_to.get(seat.index()));
        let ring = tables
            .layout
            .course(seat)
            .ring()
            .filter(|_| file.ring != Ring::TurnIn);
        Self {
            lap: ring.map(|ring| track.going_round(ring[0], ring[1])),
            file,
            tables,
            seat,
            round: ends.map(|(&gate, &first)| track.going_round(gate, first)),
            track,
        }
    }

    /// The ways from a place with a count: as the count says, or else the opposite, as a `retreat`.
    pub(crate) fn plan(
        &self,
        from: Place,
        count: Count,
        is_retreat: bool,
    ) -> Result<Vec<Way>, Halt> {
        let mut through = self.plan_on(&self.track, from, count, is_retreat);
        for way in through
            .iter_mut()
            .flatten()
            .filter(|way| self.passes_gate(way))
        {
            way.passage = Passage::Through;
        }
        if let Some(lap) = &self.lap {
            let mut laps = self
                .plan_on(lap, from, count, is_retreat)
                .unwrap_or_default();
            laps.retain(|lap| through.iter().flatten().all(|way| way.to != lap.to));
            laps.iter_mut().for_each(|lap| lap.passage = Passage::Lap);
            return match laps.is_empty() {
                true => through,
                false => Ok([through.unwrap_or_default(), laps].concat()),
            };
        }
        let Some(round) = &self.round else {
            return through;
        };
        let is_held_up = through.as_ref().map_or(true, |ways| {
            ways.iter().any(|way| way.passage == Passage::Through)
        });
        let round = self
            .plan_on(round, from, count, is_retreat)
            .into_iter()
            .flatten();
        let round = round.filter(|way| is_held_up && !self.passes_gate(way));
        let round = Vec::from_iter(round.map(|way| Way {
            passage: Passage::Round,
            ..way
        }));
        match round.is_empty() {
            true => through,
            false => Ok([through.unwrap_or_default(), round].concat()),
        }
    }

    /// For each square that a card can put a pawn on, the way that it is sent from there. A second visit comes later.
    pub(super) fn placings(&self) -> Vec<Way> {
        let layout = &self.tables.layout;
        let is_needed = self
            .file
            .has_card(|card| card.swap || card.strike != Strike::None);
        let places = layout.course(self.seat).places.iter().copied();
        let placed = |place| {
            self.way(
                &self.track,
                place,
                &Walker::new(place, true),
                Motion::Slide,
                None,
            )
            .ok()
        };
        places
            .filter(|&place| is_needed && layout.is_shared(place))
            .filter_map(placed)
            .collect()
    }

    fn passes_gate(&self, way: &Way) -> bool {
        let step = |place| self.tables.layout.step(self.seat, place);
        let gate = self.tables.thresholds.gate.get(self.seat.index());
        gate.is_some_and(|&gate| {
            step(way.from) <= step(gate) && step(gate) < step(way.to).max(step(way.end))
        })
    }

    fn plan_on(
        &self,
        track: &Track,
        from: Place,
        count: Count,
        is_retreat: bool,
    ) -> Result<Vec<Way>, Halt> {
        let Tables {
            layout,
            specials,
            counts,
            entering,
            ..
        } = self.tables;
        let value = counts.steps(count);
        let steps = value.unsigned_abs();
        let is_forward = value > 0 && !is_retreat;
        let effects = specials.on(self.seat, from);
        let is_in_start = layout.kind(from) == Kind::Start;
        let is_entering_card =
            !self.file.cards.is_empty() && counts.manner(count) == Manner::Entering;
        let leap = |to| {
            let walker = Walker::new(to, true);
            Ok(vec![self.way(
                track,
                from,
                &walker,
                Motion::Leap,
                Some(count),
            )?])
        };

        let mut ways = if layout.kind(from) == Kind::Home {
            Err(Halt::Finished)
        } else if layout.is_pinned(from) {
            Err(Halt::Pinned)
        } else if is_in_start && counts.is_bonus(count) {
            Err(Halt::NoBonus)
        } else if is_in_start && !entering.on.admits(count) && !self.file.enter.first_on_any {
            Err(Halt::CannotEnter)
        } else if effects.finish_on.has(count) && !is_retreat {
            leap(layout.end(self.seat))
        } else if is_in_start
            && !is_retreat
            && let Some(square) = entering.square_of(self.seat, value)
        {
            leap(square)
        } else if is_in_start
            && (matches!(self.file.enter.onto, Some(Onto::Square(_))) || is_entering_card)
            && (is_forward || entering.on.has(count))
            && !is_retreat
        {
            leap(entering.squares[self.seat.index()])
        } else if steps == 0 {
            Err(Halt::Blank)
        } else if !effects.leave_on.admits(count) {
            Err(Halt::CannotLeave)
        } else if effects.forward_only && !is_forward {
            Err(Halt::ForwardOnly)
        } else {
            let motion = if is_forward {
                Motion::Forward(steps)
            } else {
                Motion::Backward(steps)
            };
            let effects = &specials.effects[self.seat.index()];
            let walkers = track.count(Walker::new(from, is_forward), steps, effects)?;
            walkers
                .iter()
                .map(|walker| self.way(track, from, walker, motion, Some(count)))
                .collect()
        }?;
        for way in &mut ways {
            way.is_for_first_pawn = is_in_start && !entering.on.admits(count);
        }
        Ok(ways)
    }

    /// A walker's leg, with all that the squares do to it afterwards.
    fn way(
        &self,
        track: &Track,
        from: Place,
        walker: &Walker,
        motion: Motion,
        count: Option<Count>,
    ) -> Result<Way, Halt> {
        let Tables {
            layout,
            specials,
            counts,
            ..
        } = self.tables;
        let effects = &specials.effects[self.seat.index()];
        let value = count.map_or(0, |count| counts.steps(count));
        let steps = value.unsigned_abs();
        let mut hops = Vec::new();
        let mut or_behind = false;
        let mut swept: &[Place] = &[];
        let mut at = walker.at();
        let mut is_forward = walker.is_forward;
        loop {
            let here = &effects[at.index()];
            let next = if let Some(target) = specials.jumps[self.seat.index()][at.index()] {
                or_behind = here.or_behind && !here.sweeps;
                if let (true, Some(first), Some(last)) = (
                    here.sweeps,
                    layout.step(self.seat, at),
                    layout.step(self.seat, target),
                ) {
                    swept = &layout.course(self.seat).lines[0][first..=last];
                }
                target
            } else if here.onward
                && steps > 0
                && let Ok(onward) = track.count(Walker::new(at, is_forward), steps, effects)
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
            if here.is_last() {
                break;
            }
        }
        let squares = |places: &[Place]| {
            let places = places.iter().copied();
            places
                .filter(|&place| layout.kind(place) == Kind::Square)
                .collect()
        };
        let lands = swept.first().copied().unwrap_or(at);
        let falls_short = motion == Motion::Forward(steps) && walker.path.len() <= steps.into();
        // Where it looks for an empty square, its end is known only in play.
        let stops = [walker.at(), if or_behind { walker.at() } else { at }]
            .map(|place| &effects[place.index()]);
        let passed = walker
            .path
            .get(1..walker.path.len() - 1)
            .unwrap_or_default();
        Ok(Way {
            seat: self.seat,
            from,
            to: walker.at(),
            lands,
            end: at,
            motion,
            steps: value,
            passage: Passage::Free,
            is_for_first_pawn: false,
            is_for_rearmost: falls_short && self.file.finish == Finish::Rearmost,
            leaves_trap: effects[from.index()].trap,
            again: stops[0].again || stops[1].again,
            lose_turns: stops[0].lose_turns.max(stops[1].lose_turns),
            or_behind,
            may_return: or_behind || lands == from || lands == layout.twins[from.index()],
            may_be_barred: passed
                .iter()
                .any(|&place| self.tables.specials.may_bar(layout, place)),
            sweeps: count.is_some_and(|count| counts.manner(count) == Manner::Sweeping),
            passed: squares(passed),
            hops: hops.into(),
            swept: squares(swept),
        })
    }

    /// Like [`plan`](Self::plan), where only a fault of the file is an error.
    pub(super) fn open_ways(
        &self,
        from: Place,
        count: Count,
        is_retreat: bool,
    ) -> Result<Vec<Way>, RulesError> {
        let Tables { layout, counts, .. } = self.tables;
        let steps = counts.steps(count);
        if is_retreat && (self.file.stuck == Stuck::Pass || steps < 0 || counts.is_bonus(count)) {
            return Ok(Vec::new());
        }
        let mover = || format!("a {steps} from {}", layout.name(from));
        match self.plan(from, count, is_retreat) {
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

//! Counting along a route and its forks, on an empty board.

use raceboard_core::{Kind, Place, Seat};

use super::{Effects, Layout};
use crate::file::{Branching, Finish, GameFile};

/// The most ways that one count may go.
pub(crate) const MOST_WAYS: usize = 8;

/// Why a pawn cannot move with a draw, wherever the others stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Halt {
    Blank,
    Finished,
    /// It needs exactly so many.
    Overshoot(u8),
    TooFarBack,
    MustStop(Place),
    CannotEnter,
    CannotLeave,
    ForwardOnly,
    Pinned,
    /// It is in Start, and the count is a bonus.
    NoBonus,
    /// The file is at fault: there are more than [`MOST_WAYS`].
    Tangle,
    /// The file is at fault: the squares send it round for ever.
    Loop,
}

/// A pawn on its way.
#[derive(Clone, Debug)]
pub(super) struct Walker {
    line: usize,
    /// The places that it has been, the one that it began on first.
    pub(super) path: Vec<Place>,
    pub(super) is_forward: bool,
}

impl Walker {
    pub(super) fn new(from: Place, is_forward: bool) -> Self {
        Self {
            line: 0,
            path: vec![from],
            is_forward,
        }
    }

    pub(super) fn at(&self) -> Place {
        self.path[self.path.len() - 1]
    }
}

/// One seat's lines, ready to count along.
#[derive(Clone, Debug)]
pub(super) struct Track {
    /// For each line and place, the place before it and the one after.
    neighbours: Vec<[[Option<Place>; 2]; 256]>,
    end: Place,
    finish: Finish,
    branching: Branching,
}

impl Track {
    pub(super) fn new(file: &GameFile, layout: &Layout, seat: Seat) -> Self {
        let link = |line: &Vec<Place>| {
            let mut neighbours = [[None; 2]; 256];
            for pair in line.windows(2) {
                neighbours[pair[0].index()][1] = Some(pair[1]);
                // No pawn backs into Start.
                neighbours[pair[1].index()][0] =
                    Some(pair[0]).filter(|&place| layout.kind(place) == Kind::Square);
            }
            neighbours
        };
        let course = layout.course(seat);
        let mut track = Self {
            neighbours: course.lines.iter().map(link).collect(),
            end: layout.end(seat),
            finish: file.finish,
            branching: file.branching,
        };
        if let Some(&[turn_off, .., rejoins]) = course.ring() {
            let lines = &mut track.neighbours;
            let ring = lines.len() - 1;
            // Forward a pawn turns off, unless it is on a track that goes round. Backward it stays on the ring.
            lines[ring][turn_off.index()][1] = None;
            lines[0][rejoins.index()][0] = None;
            for place in course.lines[0]
                .iter()
                .take_while(|&&place| place != rejoins)
            {
                let twin = layout.twins[place.index()].index();
                lines[0][place.index()][0] = lines[ring][twin][0].or(lines[0][twin][0]);
            }
        }
        track
    }

    /// The same track with the step from one square leading back to another, as it does at a gate that is shut.
    pub(super) fn going_round(&self, from: Place, to: Place) -> Self {
        let mut round = self.clone();
        round.neighbours[0][from.index()][1] = Some(to);
        round
    }

    /// The lines that a walker may follow for its next step, each with the place that it comes to.
    fn next(&self, walker: &Walker) -> Vec<(usize, Place)> {
        let along = |line: usize| {
            let place = self.neighbours[line][walker.at().index()][usize::from(walker.is_forward)];
            Some((line, place?))
        };
        let mut all = (0..self.neighbours.len()).filter_map(along);
        let is_setting_out = walker.path.len() == 1;
        match self.branching {
            Branching::InPassing if walker.is_forward => all.collect(),
            Branching::May if walker.is_forward && is_setting_out => all.collect(),
            Branching::Must if walker.is_forward && is_setting_out => {
                Vec::from_iter(all.next_back())
            }
            _ => Vec::from_iter(along(walker.line).or_else(|| all.next())),
        }
    }

    /// Takes a walker one step on, and adds to `out` each way that it can go.
    fn step(
        &self,
        mut walker: Walker,
        effects: &[Effects; 256],
        out: &mut Vec<Walker>,
    ) -> Result<(), Halt> {
        let at = walker.at();
        let taken = walker.path.len() as u8 - 1;
        if walker.is_forward && at == self.end {
            match self.finish {
                _ if taken == 0 => return Err(Halt::Finished),
                Finish::Exact => return Err(Halt::Overshoot(taken)),
                Finish::Overshoot | Finish::Rearmost => {
                    out.push(walker);
                    return Ok(());
                }
                Finish::Bounce => walker.is_forward = false,
            }
        } else if walker.is_forward && taken > 0 && effects[at.index()].stop {
            return Err(Halt::MustStop(at));
        }
        let next = self.next(&walker);
        if next.is_empty() {
            return Err(Halt::TooFarBack);
        }
        for (walker, (line, place)) in std::iter::repeat_n(walker, next.len()).zip(next) {
            let mut walker = Walker { line, ..walker };
            walker.path.push(place);
            let is_alike = |other: &Walker| {
                other.at() == place
                    && (other.line == line || self.branching == Branching::InPassing)
            };
            if !out
                .iter()
                .any(|other| is_alike(other) && other.is_forward == walker.is_forward)
            {
                out.push(walker);
            }
        }
        Ok(())
    }

    /// Every way to count so many `steps`: one for each place that it can end on.
    pub(super) fn count(
        &self,
        first: Walker,
        steps: u8,
        effects: &[Effects; 256],
    ) -> Result<Vec<Walker>, Halt> {
        let mut walkers = vec![first];
        for _ in 0..steps {
            let mut further = Vec::new();
            let mut halt = Ok(());
            for walker in walkers {
                halt = halt.and(self.step(walker, effects, &mut further));
            }
            match further.len() {
                0 => halt?,
                ways if ways > MOST_WAYS => return Err(Halt::Tangle),
                _ => {}
            }
            walkers = further;
        }
        let mut is_reached = [false; 256];
        walkers.retain(|walker| !std::mem::replace(&mut is_reached[walker.at().index()], true));
        Ok(walkers)
    }
}

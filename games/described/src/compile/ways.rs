//! The table of where each count takes a pawn from each place, on an empty board.

use std::ops::{Range, RangeInclusive};

use raceboard_core::{Board, Motion, Place, RulesError, Seat, dead_end};

use super::{Count, Planner, Tables};

/// One leg that a pawn may be able to make.
#[derive(Clone, Debug)]
pub(crate) struct Way {
    /// Whose pawn it is for.
    pub(crate) seat: Seat,
    pub(crate) from: Place,
    /// Where its count ends.
    pub(crate) to: Place,
    /// Where it meets other pawns. That is its `end`, unless it sweeps on from here.
    pub(crate) lands: Place,
    /// Where the squares then send it.
    pub(crate) end: Place,
    pub(crate) motion: Motion,
    /// The count that it spends.
    pub(crate) steps: i8,
    pub(crate) passage: Passage,
    /// Whether it has steps to spare, which only the rearmost pawn may.
    pub(crate) is_for_rearmost: bool,
    /// Whether it is open only while all of the seat's pawns are in Start.
    pub(crate) is_for_first_pawn: bool,
    pub(crate) leaves_trap: bool,
    /// Whether the squares that it stops on give another throw, and the turns that they cost.
    pub(crate) again: bool,
    pub(crate) lose_turns: u8,
    /// Whether it takes the first empty square behind `end`, if that is taken.
    pub(crate) or_behind: bool,
    /// Whether it can end on the square that it began on, where the pawn must not be in its own way.
    pub(crate) may_return: bool,
    /// Whether it passes a square on which some pawn could bar it.
    pub(crate) may_be_barred: bool,
    /// Whether it hits the pawns that it passes.
    pub(crate) sweeps: bool,
    /// The squares that it passes over.
    pub(crate) passed: Box<[Place]>,
    /// The places that it is sent to in turn, after `to`.
    pub(crate) hops: Box<[Place]>,
    /// The squares that it clears of other pawns.
    pub(crate) swept: Box<[Place]>,
}

impl Way {
    /// The same way, if no square sent it on or did anything else for it.
    pub(crate) fn without_hops(&self) -> Self {
        Self {
            again: false,
            lose_turns: 0,
            or_behind: false,
            passed: Box::default(),
            hops: Box::default(),
            swept: Box::default(),
            ..*self
        }
    }
}

/// What a way has to do with the gate, or with the ring.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Passage {
    Free,
    /// It needs the gate open.
    Through,
    /// It is taken while the gate is shut.
    Round,
    /// It goes round the ring again, where it might have turned off.
    Lap,
}

/// The ways from one place with one count, as numbers in the table, which begin at 1.
#[derive(Clone, Debug, Default)]
pub(crate) struct Exits {
    pub(crate) usual: Range<u16>,
    /// Backward, for a player who has none of the usual ones.
    pub(crate) retreats: Range<u16>,
}

#[derive(Debug, Default)]
pub(crate) struct Ways {
    all: Vec<Way>,
    counts: usize,
    /// By seat and count, and then by place.
    exits: Vec<[Exits; 256]>,
    /// By seat and place, for cards that put a pawn there: the way that the squares then send it, or 0 if it
    /// cannot be put there. Either visit to a square has that of the later one.
    placings: Vec<[u16; 256]>,
}

impl Ways {
    /// Adds the next seat's.
    pub(super) fn add_seat(&mut self, planner: &Planner) -> Result<(), RulesError> {
        let Tables { layout, counts, .. } = planner.tables;
        self.counts = counts.all().len();
        for count in counts.all() {
            let mut exits: [Exits; 256] = std::array::from_fn(|_| Exits::default());
            for &from in &layout.course(planner.seat).places {
                exits[from.index()] = Exits {
                    usual: self.add(planner.open_ways(from, count, false)?)?,
                    retreats: self.add(planner.open_ways(from, count, true)?)?,
                };
            }
            self.exits.push(exits);
        }
        let mut placings = [0; 256];
        for way in planner.placings() {
            let visits = [way.to, layout.twins[way.to.index()]];
            let number = self.add(vec![way])?.start;
            visits
                .into_iter()
                .for_each(|place| placings[place.index()] = number);
        }
        self.placings.push(placings);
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

    /// For each place, its ways with a count.
    #[inline]
    pub(crate) fn exits(&self, seat: Seat, count: Count) -> &[Exits; 256] {
        &self.exits[seat.index() * self.counts + usize::from(count.0)]
    }

    /// The way of a seat's pawn that a card puts on the square of a place, if it can be put there.
    #[inline]
    pub(crate) fn placing(&self, seat: Seat, at: Place) -> Option<u16> {
        Some(self.placings[seat.index()][at.index()]).filter(|&number| number != 0)
    }

    pub(super) fn all(&self) -> impl Iterator<Item = &Way> {
        self.all.iter()
    }

    /// The least and the most places that any way takes a pawn along its route.
    pub(crate) fn span(&self, board: &Board) -> RangeInclusive<i16> {
        let length = |way: &Way| {
            let step = |place| board.step(way.seat, place).map(|step| step as i16);
            Some(step(way.to)? - step(way.from)?)
        };
        let lengths = || self.all().filter_map(length);
        lengths().min().unwrap_or(0)..=lengths().max().unwrap_or(0)
    }

    #[inline]
    pub(crate) fn get(&self, number: u16) -> &Way {
        &self.all[usize::from(number) - 1]
    }

    /// Refuses a route on which a lone pawn, from one of its `starts`, can come to a place that it never finishes from.
    pub(super) fn refuse_dead_ends(
        &self,
        Tables { layout, counts, .. }: &Tables,
        seat: Seat,
        starts: &[Place],
        goal: &[Place],
    ) -> Result<(), RulesError> {
        let last = layout.end(seat);
        let merged = |place: Place| if goal.contains(&place) { last } else { place };
        let onward = |from: Place| {
            let is_in_start = layout.start(seat) == Some(from);
            let usable = counts
                .all()
                .filter(|&count| counts.is_thrown(count) || is_in_start);
            let open = usable.flat_map(|count| {
                let Exits { usual, retreats } = self.exits(seat, count)[from.index()].clone();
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

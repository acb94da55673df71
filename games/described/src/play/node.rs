//! A move that is under way: the counts that are left, and what its legs so far rule out.

use raceboard_core::{Draw, Kind, MAX_PAWNS, Place};
use tinyvec::ArrayVec;

use super::turn::Gains;
use super::{State, slots};
use crate::Described;
use crate::compile::{Count, MOST_COUNTS, Way};

/// A leg earns at most one bonus, so there are never more counts than a throw began with.
pub(crate) type Counts = ArrayVec<[Count; MOST_COUNTS]>;

/// A pawn that was in a block when the move began.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Parted {
    now: Place,
    block: Place,
}

/// How much of a throw has been played. More counts come before more steps.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Played {
    pub(super) counts: u8,
    pub(super) steps: u16,
}

/// A move that is under way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Node {
    pub(super) state: State,
    pub(super) left: Counts,
    pub(super) played: Played,
    pub(super) gains: Gains,
    /// In ascending order, and empty unless blocks must move apart.
    pub(super) parted: ArrayVec<[Parted; MAX_PAWNS]>,
    /// How many pawns have left squares that only so many may.
    pub(super) departures: u8,
}

/// A leg that could come next.
#[derive(Clone, Copy, Debug)]
pub(super) struct Leg {
    pub(super) way: u16,
    /// A bit for each of the counts that it spends.
    pub(super) spends: u8,
}

impl Node {
    /// A bit for each count that is wanted.
    pub(super) fn those(&self, is_wanted: impl Fn(Count) -> bool) -> u8 {
        let bit = |(index, &count): (usize, &Count)| u8::from(is_wanted(count)) << index;
        self.left.iter().enumerate().map(bit).sum()
    }

    /// Takes away the counts that have a bit.
    #[inline(always)]
    pub(super) fn lose(&mut self, counts: u8) {
        let mut bits = (0..).map(|index| counts >> index & 1);
        self.left.retain(|_| bits.next() == Some(0));
    }
}

/// Why a leg that the board allows cannot follow those before it.
#[derive(Clone, Copy, Debug)]
pub(super) enum Veto {
    /// It would bring a block together again.
    Rejoins,
    /// So many pawns have left already.
    Departures(u8),
}

impl Described {
    /// The node before the first leg.
    pub(super) fn root(&self, state: &State, draw: Draw) -> Node {
        Node {
            state: *state,
            left: self.counts_in_hand(state, draw),
            played: Played::default(),
            gains: Gains::default(),
            parted: self.pawns_that_part(state),
            departures: 0,
        }
    }

    /// Whether a way that is open hits an enemy, and the legs before it do not rule it out.
    pub(super) fn would_hit(&self, node: &Node, way: &Way) -> bool {
        let hits = self
            .travel::<true>(&mut { node.state }, way, &mut ())
            .has_hit;
        hits && self.veto(node, way).is_none()
    }

    pub(super) fn is_own_block(&self, state: &State, place: Place) -> bool {
        let own = self.standing(state, place)
            & self.roster.own(state.turn)
            & self.roster.company[place.index()];
        self.file.block.is_stack(own.count_ones())
    }

    fn pawns_that_part(&self, state: &State) -> ArrayVec<[Parted; MAX_PAWNS]> {
        let own = if self.file.block.apart {
            self.roster.own(state.turn)
        } else {
            0
        };
        let places = slots(own).map(|slot| state.place(slot));
        let parted = |now| Parted {
            now,
            block: self.spec.board.cell(now),
        };
        places
            .filter(|&place| self.is_own_block(state, place))
            .map(parted)
            .collect()
    }

    /// The pawns on a place that can be told apart: one from each block by its number, and any other as `None`.
    pub(super) fn pawns_on<'a>(
        &self,
        node: &'a Node,
        place: Place,
    ) -> impl Iterator<Item = Option<usize>> + use<'a> {
        let there = (0..node.parted.len()).filter(move |&index| node.parted[index].now == place);
        let own = || node.state.on(place) & self.roster.own(node.state.turn);
        let has_other =
            node.parted.is_empty() || there.clone().count() < own().count_ones() as usize;
        let distinct = there.filter(|&index| !node.parted[..index].contains(&node.parted[index]));
        has_other
            .then_some(None)
            .into_iter()
            .chain(distinct.map(Some))
    }

    /// Takes a node on by a leg of a `pawn`. That is done in place, since a node is slow to return.
    #[inline(always)]
    pub(super) fn advance(
        &self,
        node: &mut Node,
        leg: Leg,
        pawn: Option<usize>,
    ) -> Result<(), Veto> {
        let counts = &self.tables.counts;
        let bonus = self.follow(node, self.ways.get(leg.way), pawn)?;
        let spent = slots(leg.spends.into()).map(|index| node.left[index]);
        for count in spent.filter(|&count| !counts.is_bonus(count)) {
            node.played.counts += 1;
            node.played.steps += u16::from(counts.steps(count).unsigned_abs());
        }
        node.lose(leg.spends);
        node.left.extend(bonus);
        // Moves with one result are then known to be alike.
        if node.left.is_empty() {
            node.parted.clear();
        }
        Ok(())
    }

    /// The same with its counts left as they were. It gives any bonus that the leg earns.
    #[inline(always)]
    fn follow(
        &self,
        node: &mut Node,
        way: &Way,
        pawn: Option<usize>,
    ) -> Result<Option<Count>, Veto> {
        if let Some(most) = self
            .tables
            .specials
            .on(node.state.turn, way.from)
            .leave_most
        {
            if node.departures >= most {
                return Err(Veto::Departures(most));
            }
            node.departures += 1;
        }
        let (end, bonus) = self.make_leg::<true>(&mut node.state, way, &mut node.gains, &mut ());
        if let Some(Parted { block, .. }) = pawn.map(|index| node.parted.remove(index))
            && self.tables.layout.kind(end) == Kind::Square
        {
            let cell = |place| self.spec.board.cell(place);
            let is_met = |other: &Parted| other.block == block && cell(other.now) == cell(end);
            if node.parted.iter().any(is_met) {
                return Err(Veto::Rejoins);
            }
            node.parted.push(Parted { now: end, block });
            node.parted.sort_unstable();
        }
        Ok(bonus)
    }

    /// Why the legs so far rule out a way for every pawn that could take it, if they do.
    pub(super) fn veto(&self, node: &Node, way: &Way) -> Option<Veto> {
        let mut vetoes = self
            .pawns_on(node, way.from)
            .map(|pawn| self.follow(&mut { *node }, way, pawn).err());
        vetoes.try_fold(None, |_, veto| veto.map(Some)).flatten()
    }
}

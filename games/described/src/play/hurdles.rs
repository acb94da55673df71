//! What other pawns can put in a pawn's way.

use raceboard_core::{Kind, Place, Seat};

use super::{Pawns, State, slots};
use crate::Described;
use crate::compile::Way;

/// Why a way that an empty board would allow is shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hurdle {
    Landing(&'static str, Place),
    Block(Place),
    NotFirstPawn,
    Trapped,
    /// Some of its colour have yet to pass this square.
    Stragglers(Place),
}

impl Described {
    /// Whether the seat to move may take a way.
    #[inline(always)]
    pub(super) fn is_open(&self, state: &State, way: &Way) -> bool {
        if self.has_hurdles || way.may_return {
            self.check_way(state, way).is_ok()
        } else {
            self.meet(state, state.turn, way.end, 0).is_ok()
        }
    }

    /// The same in full, with the reason.
    pub(super) fn check_way(&self, state: &State, way: &Way) -> Result<(), Hurdle> {
        let movers = self.movers(state, state.turn, way.from);
        self.check_passage(state, way, movers)?;
        let end = self.end_of(state, state.turn, way, movers);
        self.meet(state, state.turn, end, movers)
            .map(drop)
            .map_err(|reason| Hurdle::Landing(reason, end))
    }

    fn check_passage(&self, state: &State, way: &Way, movers: Pawns) -> Result<(), Hurdle> {
        let seat = state.turn;
        let own = self.roster.own(seat);
        if way.is_for_first_pawn && state.on(way.from) & own != own {
            return Err(Hurdle::NotFirstPawn);
        }
        if self.specials.effects[way.from.index()].trap && self.is_trapped(state, way.from, movers)
        {
            return Err(Hurdle::Trapped);
        }
        let goes_home = self.layout.kind(way.end) == Kind::Home;
        if let Some(&threshold) = self.thresholds.get(seat.index()).filter(|_| goes_home) {
            let step = |place| self.spec.board.step(seat, place);
            if slots(own & !movers).any(|slot| step(state.place(slot)) <= step(threshold)) {
                return Err(Hurdle::Stragglers(threshold));
            }
        }
        if !self.file.block.exists() {
            return Ok(());
        }
        let enemies = self
            .spec
            .seats()
            .filter(|&other| self.spec.team(other) != self.spec.team(seat));
        let mut blocks =
            enemies.filter_map(|enemy| self.block_of(state, enemy, &way.passed, goes_home));
        blocks
            .next()
            .map_or(Ok(()), |place| Err(Hurdle::Block(place)))
    }

    /// Whether `movers` are alone in a trap, while some pawn is still free to come for them.
    fn is_trapped(&self, state: &State, trap: Place, movers: Pawns) -> bool {
        let is_free = |slot| {
            let place = state.place(slot).index();
            !self.roster.is_goal[place] && !self.specials.effects[place].trap
        };
        self.standing(state, trap) == movers && (0..self.roster.owners.len()).any(is_free)
    }

    /// Where an enemy's block stands, among the squares that a pawn would pass. No row stops one that goes home.
    fn block_of(
        &self,
        state: &State,
        enemy: Seat,
        passed: &[Place],
        goes_home: bool,
    ) -> Option<Place> {
        let block = self.file.block;
        let mut row = 0;
        passed.iter().copied().find(|&place| {
            let stack = (self.standing(state, place) & self.roster.own(enemy)).count_ones();
            row = if stack > 0 { row + 1 } else { 0 };
            block.stack.is_some_and(|least| stack >= least.get().into())
                || block
                    .row
                    .is_some_and(|least| row >= least.get() && !goes_home)
        })
    }
}

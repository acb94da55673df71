//! What other pawns can put in a pawn's way.

use raceboard_core::{Kind, Place, Seat};

use super::{Pawns, State, slots};
use crate::Described;
use crate::compile::{Manner, Passage, Way};
use crate::file::{Key, Overtake, Ring, RowLimit, Waiting};

/// Why a way that an empty board would allow is shut.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Hurdle {
    Landing(&'static str, Place),
    Block(Place),
    /// The pawn on this square bars the way.
    Bar(Place),
    NotFirstPawn,
    Trapped,
    /// Some of its colour have yet to pass this square.
    Stragglers(Place),
    /// A pawn in Start must enter first.
    Waiting,
    NotRearmost,
    /// The foremost pawn has yet to pass this square.
    NotCourier(Place),
    /// The gate after this square is shut.
    Gate(Place),
    /// The way goes round, and the pawn can turn in.
    NoNeedToGoRound,
    /// One of its own colour stands on this square of its way.
    Overtakes(Place),
    RowTooLong,
}

impl Described {
    /// Whether the seat to move may take a way.
    #[inline(always)]
    pub(super) fn is_open(&self, state: &State, way: &Way) -> bool {
        if self.features.has_hurdles || way.may_return {
            self.check_way(state, way).is_ok()
        } else {
            self.meet(state, state.turn, way.lands, 0).is_ok()
        }
    }

    /// The same in full, with the reason.
    pub(super) fn check_way(&self, state: &State, way: &Way) -> Result<(), Hurdle> {
        let is_last_resort = way.passage == Passage::Lap && self.file.ring == Ring::RoundIfStuck;
        if is_last_resort && self.can_turn_in(state, way) {
            return Err(Hurdle::NoNeedToGoRound);
        }
        self.check_course(state, way)
    }

    /// The same for a pawn that need not turn in, since another player is moving it.
    #[inline]
    pub(super) fn check_course(&self, state: &State, way: &Way) -> Result<(), Hurdle> {
        let movers = self.movers(state, state.turn, way.from);
        if self.features.has_conditions {
            self.check_conditions(state, way, movers)?;
        }
        self.check_passage(state, way, movers)?;
        let lands = self.landing_of(state, way, movers);
        self.arrive(state, state.turn, way.from, lands, movers)
            .map(drop)
            .map_err(|reason| Hurdle::Landing(reason, lands))
    }

    /// What the mover's other pawns have yet to do.
    fn check_conditions(&self, state: &State, way: &Way, movers: Pawns) -> Result<(), Hurdle> {
        let seat = state.turn;
        let (layout, thresholds) = (&self.tables.layout, &self.tables.thresholds);
        let progress = |place| self.spec.board.progress(seat, place);
        let others =
            || slots(self.roster.own(seat) & !movers).map(|slot| progress(state.place(slot)));
        let must_enter = match self.file.enter.waiting {
            Waiting::Free => false,
            Waiting::First => !self.is_all_in(state),
            Waiting::HitFirst => state.memory[self.counters.barred.start + seat.index()] > 0,
        };
        if must_enter && layout.kind(way.from) != Kind::Start {
            return Err(Hurdle::Waiting);
        }
        if let Some(&square) = thresholds.courier.get(seat.index()).filter(|_| !must_enter)
            && others().max().is_some_and(|foremost| {
                foremost > progress(way.from) && foremost <= progress(square)
            })
        {
            return Err(Hurdle::NotCourier(square));
        }
        match way.passage {
            Passage::Through if !self.is_gate_open(state) => {
                return Err(Hurdle::Gate(thresholds.gate[seat.index()]));
            }
            Passage::Round if self.is_gate_open(state) => return Err(Hurdle::NoNeedToGoRound),
            _ => {}
        }
        if let Some(&square) = thresholds.home_after.get(seat.index())
            && layout.kind(way.end) == Kind::Home
            && others().any(|other| other <= progress(square))
        {
            return Err(Hurdle::Stragglers(square));
        }
        if way.is_for_rearmost && others().any(|other| other < progress(way.from)) {
            return Err(Hurdle::NotRearmost);
        }
        let is_own =
            |&&place: &&Place| self.standing(state, place) & self.roster.own(seat) & !movers != 0;
        let is_spared = |&&place: &&Place| !(way.sweeps && self.roster.is_shared[place.index()]);
        if self.file.overtake == Overtake::Others
            && let Some(&place) = way.passed.iter().filter(is_spared).find(is_own)
        {
            return Err(Hurdle::Overtakes(place));
        }
        match &self.file.row_limit {
            Some(limit) if self.makes_long_row(state, way.end, movers, limit) => {
                Err(Hurdle::RowTooLong)
            }
            _ => Ok(()),
        }
    }

    /// Whether `movers` that end on a square would give their colour too many in a row of some enemy's route.
    fn makes_long_row(&self, state: &State, end: Place, movers: Pawns, limit: &RowLimit) -> bool {
        let (seat, board, layout) = (state.turn, &self.spec.board, &self.tables.layout);
        let last = self.tables.thresholds.row_limit.get(seat.index());
        let counts = |place: Place| {
            layout.kind(place) == Kind::Square
                && last.is_none_or(|&last| board.step(seat, place) <= board.step(seat, last))
        };
        let is_held = |&&place: &&Place| {
            counts(place) && self.standing(state, place) & self.roster.own(seat) & !movers != 0
        };
        let is_too_long = |enemy: Seat| {
            let line = &layout.course(enemy).lines[0];
            let Some(step) = board.step(enemy, end).filter(|_| counts(end)) else {
                return false;
            };
            let behind = line[..step].iter().rev().take_while(is_held).count();
            let ahead = line[step + 1..].iter().take_while(is_held).count();
            let is_beyond = |slot| board.progress(enemy, state.place(slot)) > Some(step + ahead);
            behind + 1 + ahead > limit.most.get().into()
                && !(limit.unless_passed && slots(self.roster.own(enemy)).any(is_beyond))
        };
        self.spec
            .seats()
            .filter(|&other| self.spec.team(other) != self.spec.team(seat))
            .any(is_too_long)
    }

    /// Whether the pawn and the count of a `lap` have another way.
    fn can_turn_in(&self, state: &State, lap: &Way) -> bool {
        let counts = &self.tables.counts;
        let count = match lap.sweeps {
            true => Some(counts.number(lap.steps, Manner::Sweeping)),
            false => counts.find(lap.steps.into()),
        };
        let numbers = count.into_iter().flat_map(|count| {
            self.ways.exits(lap.seat, count)[lap.from.index()]
                .usual
                .clone()
        });
        let mut others = numbers.map(|number| self.ways.get(number));
        others.any(|way| way.passage != Passage::Lap && self.check_way(state, way).is_ok())
    }

    fn is_gate_open(&self, state: &State) -> bool {
        match self.file.gate.as_ref().map(|gate| gate.after) {
            Some(Key::Hit) => state.memory[self.counters.has_hit.start + state.turn.index()] > 0,
            Some(Key::Entered) => self.is_all_in(state),
            Some(Key::Lap) | None => true,
        }
    }

    fn check_passage(&self, state: &State, way: &Way, movers: Pawns) -> Result<(), Hurdle> {
        let seat = state.turn;
        let own = self.roster.own(seat);
        if way.is_for_first_pawn && state.on(way.from) & own != own {
            return Err(Hurdle::NotFirstPawn);
        }
        if way.leaves_trap && self.is_trapped(state, way.from, movers) {
            return Err(Hurdle::Trapped);
        }
        let is_barred = |&&place: &&Place| self.bars(state, self.standing(state, place) & !movers);
        if way.may_be_barred
            && let Some(&place) = way.passed.iter().find(is_barred)
        {
            return Err(Hurdle::Bar(place));
        }
        if way.sweeps {
            return Ok(());
        }
        let block = &self.file.block;
        if block.stack.is_some() {
            let blockers = if block.own {
                !movers
            } else {
                self.roster.enemies(seat)
            };
            let is_block =
                |&&place: &&Place| self.has_stack(self.standing(state, place) & blockers);
            if let Some(&place) = way.passed.iter().find(is_block) {
                return Err(Hurdle::Block(place));
            }
        }
        // No row stops a pawn that goes home.
        if let Some(least) = block
            .row
            .filter(|_| self.tables.layout.kind(way.end) != Kind::Home)
        {
            let mut enemies = self
                .spec
                .seats()
                .filter(|&other| self.spec.team(other) != self.spec.team(seat));
            if let Some(place) =
                enemies.find_map(|enemy| self.row_of(state, enemy, &way.passed, least.get()))
            {
                return Err(Hurdle::Block(place));
            }
        }
        Ok(())
    }

    /// Whether some `pawns` of one square hold a block.
    #[inline(always)]
    pub(super) fn has_stack(&self, pawns: Pawns) -> bool {
        let are_several = pawns & pawns.wrapping_sub(1) != 0;
        let is_stack = |seat| {
            self.file
                .block
                .is_stack((pawns & self.roster.own(seat)).count_ones())
        };
        are_several && self.spec.seats().any(is_stack)
    }

    /// Whether `movers` are alone in a trap, while some pawn is still free to come for them.
    fn is_trapped(&self, state: &State, trap: Place, movers: Pawns) -> bool {
        let is_free = |slot| {
            let place = state.place(slot);
            !self.roster.is_goal[place.index()]
                && !self
                    .tables
                    .specials
                    .on(self.roster.owners[slot], place)
                    .trap
        };
        self.standing(state, trap) == movers && (0..self.roster.owners.len()).any(is_free)
    }

    /// Where an enemy's row becomes so long, among the squares that a pawn would pass.
    fn row_of(&self, state: &State, enemy: Seat, passed: &[Place], least: u8) -> Option<Place> {
        let mut row = 0;
        passed.iter().copied().find(|&place| {
            let is_held = self.standing(state, place) & self.roster.own(enemy) != 0;
            row = if is_held { row + 1 } else { 0 };
            row >= least
        })
    }
}

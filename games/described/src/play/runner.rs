//! A quick way to list moves, for rules under which no leg opens or shuts a square for the next: the tables games.
//!
//! It works on sets of steps along the route, a bit for each. It finds the same results as the
//! [search](super::sequences), which serves all other rules.

use raceboard_core::{Draw, Kind, Motion, Place, Seat};

use super::{Move, State, slots};
use crate::Described;
use crate::compile::{Count, Tables, Ways};
use crate::file::{
    Bonus, Enter, Finish, Forfeit, GameFile, Hit, Must, Order, Overtake, Own, Partners, Ring,
    Stuck, Waiting,
};

const STEPS: usize = u64::BITS as usize;

/// One seat's route, ready for that.
#[derive(Debug)]
pub(crate) struct Runner {
    /// The step of each place. One that is off the route has 0, which nobody lands on.
    steps: [u8; 256],
    /// The step of Home.
    last: u8,
    strides: Vec<Stride>,
    /// The steps that all other pawns must have left before one goes home.
    behind: u64,
    enters_first: bool,
    is_for_rearmost: bool,
}

/// What one count does.
#[derive(Debug)]
struct Stride {
    length: u8,
    /// The steps that it has a way from, and those from which that way leads home.
    from: u64,
    homing: u64,
    /// The step from which it does so exactly.
    exact: u64,
    ways: [u16; STEPS],
}

/// The members of a set of steps, the rearmost first.
#[inline]
fn members(mut steps: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let step = (steps != 0).then(|| steps.trailing_zeros() as u8);
        steps &= steps.wrapping_sub(1);
        step
    })
}

/// Whether the words of a file let legs be played in any order, but for entering and going home.
fn legs_are_independent(file: &GameFile) -> bool {
    let enter = Enter {
        on: Vec::new(),
        tries: Default::default(),
        waiting: Waiting::Free,
        ..file.enter.clone()
    };
    let has_effect =
        |kind: &crate::file::Squares| kind.again || kind.trap || kind.lose_turns.get() > 0;
    // To free a pawn and pin it again would earn a throw.
    let pins_earn = file.hit == Hit::Pin && file.again.after_hit;
    matches!(file.spend.must, Must::Most | Must::Highest)
        && file.spend.order == Order::Any
        && file.own == Own::Share
        && !matches!(file.hit, Hit::Swap | Hit::Rearmost | Hit::FirstSquare)
        && !pins_earn
        && (enter, &file.bonus) == (Enter::default(), &Bonus::default())
        && file.enter.waiting != Waiting::HitFirst
        && file.penalty.pawn != Forfeit::LastMoved
        && file.stuck == Stuck::Pass
        && file.hold.on.is_empty()
        && file.forks.is_empty()
        && (file.ring, file.partners) == (Ring::None, Partners::Never)
        && !file.hits_own_team()
        && !file.has_bars()
        && !file.block.exists()
        && file.protect.row.is_none()
        && !file.has_caps()
        && !file.weighs_legs()
        && file.row_limit.is_none()
        && file.overtake == Overtake::Any
        && file.gate.is_none()
        && file.courier.is_none()
        && !file.squares.values().any(has_effect)
}

impl Runner {
    /// One for each seat, or none if the rules are not of this kind.
    pub(crate) fn all(file: &GameFile, tables: &Tables, ways: &Ways) -> Vec<Self> {
        let each = tables
            .layout
            .seats()
            .map(|seat| Self::of(file, tables, ways, seat));
        let all = legs_are_independent(file).then(|| each.collect::<Option<_>>());
        all.flatten().unwrap_or_default()
    }

    fn of(file: &GameFile, tables: &Tables, ways: &Ways, seat: Seat) -> Option<Self> {
        let layout = &tables.layout;
        let line = &layout.course(seat).lines[0];
        let last = line.len() - 1;
        let is_passed_once = |place: &Place| layout.twins[place.index()] == *place;
        if last >= STEPS
            || layout.kind(line[last]) != Kind::Home
            || !line.iter().all(is_passed_once)
        {
            return None;
        }
        let stride = |count: Count| {
            let length = u8::try_from(tables.counts.steps(count))
                .ok()
                .filter(|&length| length > 0)?;
            let mut stride = Stride {
                length,
                from: 0,
                homing: 0,
                exact: 0,
                ways: [0; STEPS],
            };
            for (step, from) in line.iter().enumerate() {
                for number in ways.exits(seat, count)[from.index()].usual.clone() {
                    let (way, reach) = (ways.get(number), step + usize::from(length));
                    if way.motion != Motion::Forward(length)
                        || !way.hops.is_empty()
                        || way.end != line[reach.min(last)]
                    {
                        return None;
                    }
                    stride.ways[step] = number;
                    stride.from |= 1 << step;
                    stride.homing |= u64::from(reach >= last) << step;
                    stride.exact |= u64::from(reach == last) << step;
                }
            }
            Some(stride)
        };
        let mut steps = [0; 256];
        for (step, place) in (0..).zip(line) {
            steps[place.index()] = step;
        }
        let threshold = tables.thresholds.home_after.get(seat.index());
        Some(Self {
            last: last as u8,
            strides: tables.counts.all().map(stride).collect::<Option<_>>()?,
            behind: threshold.map_or(0, |square| (2 << steps[square.index()]) - 1),
            enters_first: file.enter.waiting == Waiting::First,
            is_for_rearmost: file.finish == Finish::Rearmost,
            steps,
        })
    }
}

/// The mover's pawns, as the legs of a move are tried.
struct Army<'a> {
    runner: &'a Runner,
    /// How many can move from each step.
    heights: [u8; STEPS],
    /// The steps that have any, and those where one is pinned.
    held: u64,
    pinned: u64,
    /// The squares that may be landed on, and those where an enemy stands.
    open: u64,
    contested: u64,
}

impl Army<'_> {
    /// The steps from which a count can be played.
    #[inline(always)]
    fn movers(&self, stride: &Stride) -> u64 {
        let runner = self.runner;
        let must_enter = runner.enters_first && self.held & 1 == 1;
        let free = if must_enter { 1 } else { self.held } & stride.from;
        let mut homing = free & stride.homing;
        if homing != 0 {
            let all = self.held | self.pinned;
            let rearmost = all & all.wrapping_neg();
            let stragglers = all & runner.behind;
            if stragglers != 0 {
                // The last of them may still go home by itself.
                let is_alone = stragglers == rearmost
                    && self.heights[rearmost.trailing_zeros() as usize % STEPS] == 1;
                homing &= if is_alone { rearmost } else { 0 };
            }
            if runner.is_for_rearmost {
                homing &= stride.exact | rearmost;
            }
        }
        free & self.open >> stride.length | homing
    }

    /// Does something while a leg stands made.
    #[inline(always)]
    fn with<T>(&mut self, from: u8, stride: &Stride, work: impl FnOnce(&mut Self) -> T) -> T {
        let to = usize::from((from + stride.length).min(self.runner.last)) % STEPS;
        let from = usize::from(from) % STEPS;
        let held = self.held;
        self.heights[from] -= 1;
        self.heights[to] += 1;
        self.held = held & !(u64::from(self.heights[from] == 0) << from) | 1 << to;
        let result = work(self);
        self.heights[from] += 1;
        self.heights[to] -= 1;
        self.held = held;
        result
    }

    /// Appends the moves of so many `left` counts that are alike, after some packed `legs`. Every order plays as many
    /// as any other, so the rearmost pawn goes first, and the next leg begins no further back than `least`.
    fn alike(
        &mut self,
        stride: &Stride,
        left: u32,
        least: u8,
        (legs, width): (u128, u32),
        out: &mut Vec<Move>,
    ) {
        let movers = self.movers(stride);
        if movers == 0 && legs != 0 {
            out.push(Move::packed(legs));
        }
        for from in members(movers >> least << least) {
            let legs = legs | stride.way(from) << width;
            match left {
                1 => out.push(Move::packed(legs)),
                _ => self.with(from, stride, |army| {
                    army.alike(stride, left - 1, from, (legs, width + u16::BITS), out)
                }),
            }
        }
    }

    /// Appends the moves that play both of two different counts.
    #[inline]
    fn both(&mut self, high: &Stride, low: &Stride, out: &mut Vec<Move>) {
        // For each first leg of the high count, the legs of the low one that follow it.
        let mut follow = [0; STEPS];
        let firsts = self.movers(high);
        for first in members(firsts) {
            let seconds = self.with(first, high, |army| army.movers(low));
            follow[usize::from(first) % STEPS] = seconds;
            let pair = |second| Move::packed(high.way(first) | low.way(second) << u16::BITS);
            members(seconds).for_each(|second| out.push(pair(second)));
        }
        for first in members(self.movers(low)) {
            let follows = |high: u8, low: u8| {
                low < STEPS as u8 && follow[usize::from(high) % STEPS] >> low & 1 == 1
            };
            // One pawn takes both counts either way round, and only an enemy on the way tells them apart.
            let (by_low, by_high) = (first + low.length, first + high.length);
            let meets_nobody = |step: u8| self.contested >> (usize::from(step) % STEPS) & 1 == 0;
            let runs_alike =
                follows(first, by_high) && meets_nobody(by_low) && meets_nobody(by_high);
            for second in members(self.with(first, low, |army| army.movers(high))) {
                if !(follows(second, first) || (runs_alike && second == by_low)) {
                    out.push(Move::packed(low.way(first) | high.way(second) << u16::BITS));
                }
            }
        }
    }
}

impl Stride {
    #[inline(always)]
    fn way(&self, from: u8) -> u128 {
        self.ways[usize::from(from) % STEPS].into()
    }
}

impl Described {
    /// Appends a move for every result of a draw, unless it says that these counts need the search.
    #[inline]
    pub(super) fn run(&self, state: &State, draw: Draw, out: &mut Vec<Move>) -> bool {
        let Some(runner) = self.runners.get(state.turn.index()) else {
            return false;
        };
        let stride = |count: Count| &runner.strides[usize::from(count.0)];
        let before = out.len();
        match *self.tables.counts.of_draw(draw, self.is_all_in(state)) {
            [first, second] if first != second => {
                let (high, low) = (stride(first.max(second)), stride(first.min(second)));
                let mut army = self.army(runner, state);
                army.both(high, low, out);
                if out.len() == before {
                    army.alike(high, 1, 0, (0, 0), out);
                    if out.len() == before || self.file.spend.must == Must::Most {
                        army.alike(low, 1, 0, (0, 0), out);
                    }
                }
            }
            ref all @ [first, ..] if all.iter().all(|&count| count == first) => {
                self.army(runner, state)
                    .alike(stride(first), all.len() as u32, 0, (0, 0), out);
            }
            _ => return false,
        }
        true
    }

    #[inline(always)]
    fn army<'a>(&self, runner: &'a Runner, state: &State) -> Army<'a> {
        let seat = state.turn;
        let step = |place: Place| usize::from(runner.steps[place.index()]) % STEPS;
        let mut army = Army {
            runner,
            heights: [0; STEPS],
            held: 0,
            pinned: 0,
            open: (1 << runner.last) - 1,
            contested: 0,
        };
        for &place in &state.places[self.roster.range(seat)] {
            let place = Place(place);
            if self.tables.layout.is_pinned(place) {
                army.pinned |= 1 << step(self.tables.layout.pins[place.index()]);
            } else {
                army.heights[step(place)] += 1;
                army.held |= 1 << step(place);
            }
        }
        for slot in slots(state.first_on_each_place(self.roster.enemies(seat))) {
            let place = state.place(slot);
            army.contested |= 1 << step(place);
            army.open &= !(u64::from(self.meet(state, seat, place, 0).is_err()) << step(place));
        }
        army
    }
}

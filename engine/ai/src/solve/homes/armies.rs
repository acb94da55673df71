//! Every way that one side's pawns can stand, and a quick way to tell which of them a state has.

use std::cmp::Reverse;

use raceboard_core::{Board, Event, Events, MAX_PAWNS, Place, Position, RandomStream, Seat, Spec};

use crate::solve::numbering::has_home;

/// Where one side's pawns stand.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Army {
    /// In rising order, as the first seat and as the second.
    places: [[Place; MAX_PAWNS]; 2],
    /// The cells with room for one pawn that it fills, as the first seat and as the second.
    cells: [[u128; 2]; 2],
}

/// The armies that have as many pawns Home, and have come as far.
#[derive(Clone, Debug)]
pub(super) struct Class {
    pub(super) home: usize,
    pub(super) progress: usize,
    pub(super) armies: Vec<Army>,
}

/// An army, by its class and its place in that.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct ArmyId {
    pub(super) class: u32,
    pub(super) member: u32,
}

#[derive(Debug)]
struct Side {
    classes: Vec<Class>,
    /// A hash table with linear probing, in which a key of 0 is an empty slot.
    ids: Vec<(u64, ArmyId)>,
}

#[derive(Debug)]
pub(in crate::solve) struct Armies {
    pawns: usize,
    /// Symmetric seats share one.
    sides: Vec<Side>,
    /// An army's key is the sum of these over its pawns, by seat and place, so their order does not matter.
    weights: Box<[[u64; 256]; 2]>,
}

/// Each seat's key, which follows the events of a move. That is quicker than a look at every pawn.
#[derive(Clone, Copy, Debug)]
pub(super) struct Keys<'a> {
    sums: [u64; 2],
    weights: &'a [[u64; 256]; 2],
}

impl Events for Keys<'_> {
    #[inline(always)]
    fn report(&mut self, event: Event) {
        if let Event::Trip(trip) = event {
            let weights = &self.weights[trip.seat.index() % 2];
            let change = weights[trip.to.index()].wrapping_sub(weights[trip.from.index()]);
            let [first, second] = self.sums;
            let is_first = trip.seat == Seat(0);
            self.sums = [
                first.wrapping_add(if is_first { change } else { 0 }),
                second.wrapping_add(if is_first { 0 } else { change }),
            ];
        }
    }
}

fn weight(step: usize) -> u64 {
    RandomStream::new(0).branch(step as u64).bits()
}

impl Army {
    /// Whether it can stand beside an army of the second seat.
    pub(super) fn fits(&self, second: &Self) -> bool {
        let ([low, high], [other_low, other_high]) = (self.cells[0], second.cells[1]);
        (low & other_low) | (high & other_high) == 0
    }

    fn new(board: &Board, steps: &[u8]) -> Self {
        let mut army = Self::default();
        for (seat, (places, cells)) in (0..).zip(army.places.iter_mut().zip(&mut army.cells)) {
            // Where the routes differ in length, it only ever stands as its own seat.
            let route = board.route(Seat(seat));
            let own = steps
                .iter()
                .filter_map(|&step| route.get(usize::from(step)));
            for (place, &own) in places.iter_mut().zip(own) {
                *place = own;
                if board.capacity(own) == 1 {
                    let cell = board.cell(own).index();
                    cells[cell / 128] |= 1 << (cell % 128);
                }
            }
            places[..steps.len()].sort_unstable();
        }
        army
    }
}

/// Visits each way to add `more` pawns to `steps`, none of them behind the last.
fn placements(room: &[usize], steps: &mut Vec<u8>, more: usize, visit: &mut impl FnMut(&[u8])) {
    if more == 0 {
        return visit(steps);
    }
    for step in usize::from(steps.last().copied().unwrap_or(0))..room.len() {
        if steps
            .iter()
            .filter(|&&taken| usize::from(taken) == step)
            .count()
            < room[step]
        {
            steps.push(step as u8);
            placements(room, steps, more - 1, visit);
            steps.pop();
        }
    }
}

impl Side {
    fn new(spec: &Spec, seat: Seat, least_home: usize) -> Self {
        let board = &spec.board;
        let route = board.route(seat);
        let before_home = &route[..route.len() - usize::from(has_home(board))];
        let room = Vec::from_iter(before_home.iter().map(|&place| board.capacity(place)));
        let progress = |&step: &u8| board.progress(seat, route[usize::from(step)]).unwrap_or(0);

        let mut all = Vec::new();
        for home in least_home..if has_home(board) { spec.pawns } else { 1 } {
            placements(&room, &mut Vec::new(), spec.pawns - home, &mut |out| {
                let steps = [out, &vec![before_home.len() as u8; home]].concat();
                all.push((
                    home,
                    steps.iter().map(progress).sum::<usize>(),
                    Army::new(board, &steps),
                ));
            });
        }
        all.sort_by_key(|&(home, progress, _)| Reverse((home, progress)));
        let class = |members: &[(usize, usize, Army)]| Class {
            home: members[0].0,
            progress: members[0].1,
            armies: members.iter().map(|&(.., army)| army).collect(),
        };
        let classes = Vec::from_iter(all.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)).map(class));

        let mut side = Self {
            classes: Vec::new(),
            ids: vec![Default::default(); (8 * all.len()).next_power_of_two()],
        };
        for (class, Class { armies, .. }) in (0..).zip(&classes) {
            for (member, army) in (0..).zip(armies) {
                let places = army.places[seat.index()][..spec.pawns].iter();
                let weights = places
                    .filter_map(|&place| board.step(seat, place))
                    .map(weight);
                let key = weights.fold(0, u64::wrapping_add);
                let slot = side.slot(key);
                side.ids[slot] = (key, ArmyId { class, member });
            }
        }
        Self { classes, ..side }
    }

    /// The slot that has a key, or else the empty one where it belongs.
    #[inline(always)]
    fn slot(&self, key: u64) -> usize {
        let mask = self.ids.len() - 1;
        let mut slot = (key >> 32) as usize & mask;
        while self.ids[slot].0 != key && self.ids[slot].0 != 0 {
            slot = (slot + 1) & mask;
        }
        slot
    }
}

impl Armies {
    /// Those that have not won, and have at least so many pawns Home.
    pub(in crate::solve) fn new(spec: &Spec, least_home: usize) -> Self {
        let mut weights = Box::new([[0; 256]; 2]);
        for seat in spec.seats() {
            for (step, place) in spec.board.route(seat).iter().enumerate() {
                weights[seat.index()][place.index()] = weight(step);
            }
        }
        let seats = spec.seats().take(if spec.symmetric { 1 } else { 2 });
        Self {
            pawns: spec.pawns,
            sides: seats
                .map(|seat| Side::new(spec, seat, least_home))
                .collect(),
            weights,
        }
    }

    #[inline(always)]
    fn side(&self, seat: usize) -> &Side {
        &self.sides[seat.min(self.sides.len() - 1)]
    }

    /// A seat's classes, the most advanced first.
    pub(super) fn classes(&self, seat: usize) -> &[Class] {
        &self.side(seat).classes
    }

    #[inline(always)]
    pub(super) fn keys(&self, position: &Position) -> Keys<'_> {
        let key = |seat: u8| {
            let weights = position
                .pawns(Seat(seat))
                .iter()
                .map(|place| self.weights[usize::from(seat)][place.index()]);
            weights.fold(0, u64::wrapping_add)
        };
        Keys {
            sums: [key(0), key(1)],
            weights: &self.weights,
        }
    }

    /// Each seat's army, if both are listed. One that has not changed since `before` is not looked for.
    #[inline(always)]
    pub(super) fn identify(
        &self,
        keys: &Keys,
        before: Option<(&Keys, &[ArmyId; 2])>,
    ) -> Option<[ArmyId; 2]> {
        let army = |seat: usize| match before {
            Some((old, armies)) if old.sums[seat] == keys.sums[seat] => Some(armies[seat]),
            _ => {
                let side = self.side(seat);
                let (key, army) = side.ids[side.slot(keys.sums[seat])];
                (key != 0).then_some(army)
            }
        };
        Some([army(0)?, army(1)?])
    }

    /// The position in which the seats have these armies.
    #[inline(always)]
    pub(super) fn position(&self, [first, second]: [&Army; 2]) -> Position {
        Position::of_two([first.places[0], second.places[1]], self.pawns)
    }
}

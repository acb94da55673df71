//! Where the moves from one set lead. One way serves all its colourings.

use raceboard_core::{Event, Events, MAX_PAWNS, Place, Position, Seat, Spec, Trip};

use crate::solve::Layer;
use crate::solve::chance::Kept;
use crate::solve::numbering::{Key, Set, Sets};

/// The solved layers that a move can reach, by the steps that it gains less one.
pub(super) type Window<'a> = &'a [&'a Layer];

/// The trips of a move as one number, the last in the lowest bits. It has room for three.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Trips(u64);

impl Trips {
    const BITS: u32 = 20;
    const IS_TRIP: u64 = 1 << (Self::BITS - 1);

    #[inline(always)]
    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The seat and the places of the trip that was so many before the last.
    #[inline(always)]
    fn get(self, back: u32) -> Option<(Seat, [Place; 2])> {
        let bits = self.0 >> (back * Self::BITS);
        let [to, from, seat, ..] = bits.to_le_bytes();
        (bits & Self::IS_TRIP != 0).then_some((Seat(seat & 1), [Place(from), Place(to)]))
    }
}

impl Events for Trips {
    #[inline(always)]
    fn report(&mut self, event: Event) {
        if let Event::Trip(Trip { seat, from, to, .. }) = event {
            let trip = u64::from(seat.0) << 16 | u64::from(from.0) << 8 | u64::from(to.0);
            self.0 = self.0 << Self::BITS | Self::IS_TRIP | trip;
        }
    }
}

/// Where some trips lead, from any colouring of a set.
#[derive(Clone, Copy, Default)]
pub(super) struct Way<'a> {
    /// The chances of the set that it leads to. It has none if that is the same set.
    pub(super) chances: &'a [Kept],
    ranks: &'a [u16],
    /// The bits of a key that stay, those that come from one higher since a pawn has passed them, and those that flip.
    kept: Key,
    passed: Key,
    flipped: Key,
}

impl Way<'_> {
    /// Whether it takes a pawn Home, and so may win the game.
    #[inline]
    pub(super) fn goes_home(&self) -> bool {
        self.passed.leading_zeros() == 0
    }

    /// The rank of the colouring that it leads to. `key` has the seat that draws next.
    #[inline(always)]
    pub(super) fn rank(&self, key: Key) -> usize {
        let key = ((key & self.kept) | (key >> 1 & self.passed)) ^ self.flipped;
        self.ranks[usize::from(key)].into()
    }
}

pub(super) struct Neighbours<'a> {
    spec: &'a Spec,
    sets: &'a Sets,
    window: Window<'a>,
    set: Set,
    /// The way of a pass.
    stay: Way<'a>,
    /// By seat: where each pawn would be if it were that seat's, in rising order, and its bit.
    places: [Vec<(Place, Key)>; 2],
}

impl<'a> Neighbours<'a> {
    pub(super) fn new(spec: &'a Spec, sets: &'a Sets, window: Window<'a>) -> Self {
        Self {
            spec,
            sets,
            window,
            set: Set::default(),
            stay: Way::default(),
            places: Default::default(),
        }
    }

    /// Turns to another set.
    pub(super) fn enter(&mut self, set: &Set) {
        self.set = *set;
        self.stay = Way {
            ranks: &self.sets.colourings(set).ranks,
            kept: Key::MAX,
            ..Way::default()
        };
        let pawns = set
            .steps()
            .iter()
            .map(|&step| usize::from(step))
            .enumerate();
        for (seat, places) in self.spec.seats().zip(&mut self.places) {
            let route = self.spec.board.route(seat);
            places.clear();
            places.extend(pawns.clone().map(|(index, step)| (route[step], 2 << index)));
            places.sort_unstable();
        }
    }

    /// The position that a key of this set stands for.
    #[inline(always)]
    pub(super) fn position(&self, key: Key) -> Position {
        let mut armies = [[Place::default(); MAX_PAWNS]; 2];
        for (seat, own) in [(Seat(0), !key), (Seat(1), key)] {
            let army = &mut armies[seat.index()];
            let mut count = 0;
            // It has no branch, since the processor could not predict whose a pawn is.
            for &(place, bit) in &self.places[seat.index()] {
                army[count] = place;
                count += usize::from(own & bit != 0);
            }
            army[count] = Place::default();
            if count < self.spec.pawns {
                army[count..self.spec.pawns].fill(self.spec.board.home(seat));
                if army[count - 1] > army[count] {
                    army[..self.spec.pawns].sort_unstable();
                }
            }
        }
        let mut position = Position::of_two(armies, self.spec.pawns);
        position.turn = Seat(key as u8 & 1);
        position
    }

    /// The way of a move that is a pass, an advance or a swap.
    #[inline(always)]
    pub(super) fn follow(&self, trips: Trips) -> Option<Way<'a>> {
        let in_steps = |(seat, places): (Seat, [Place; 2])| {
            (seat, places.map(|place| self.sets.step(seat, place)))
        };

        let trip = |back| trips.get(back).map(in_steps);
        match [trip(0), trip(1), trip(2)] {
            [None, ..] => Some(self.stay),
            [Some((seat, [from, to])), None, _] if to > from => self.advance(seat, from, to),
            [Some((seat, [from, to])), Some((other, back)), None]
                if other != seat && back == [to, from] =>
            {
                let flipped = 2 << self.pawn(seat, from)? ^ 2 << self.pawn(other, to)?;
                Some(Way {
                    flipped,
                    ..self.stay
                })
            }
            _ => None,
        }
    }

    /// The index of a seat's pawn on a step. Of the pawns there, the first seat's come first.
    fn pawn(&self, seat: Seat, step: u8) -> Option<usize> {
        let mut steps = self.set.steps().iter();
        match seat {
            Seat(0) => steps.position(|&own| own == step),
            _ => steps.rposition(|&own| own == step),
        }
    }

    #[inline(always)]
    fn advance(&self, seat: Seat, from: u8, to: u8) -> Option<Way<'a>> {
        let pawn = self.pawn(seat, from)?;
        let mut set = self.set;
        set.remove(pawn);
        let arrives: Key = match usize::from(to) == self.sets.home() {
            true => 0,
            false => 2 << set.insert(to),
        };
        let passed = arrives.wrapping_sub(1) & !((2 << pawn) - 1);
        Some(Way {
            kept: !(passed | arrives),
            passed,
            flipped: arrives * Key::from(seat.0),
            ..self.toward(&set)?
        })
    }

    /// The way of any other move, from its result. Gives `None` if that is neither in this set nor in the window.
    pub(super) fn find(&self, result: &Position) -> Option<Way<'a>> {
        let (set, key) = self.sets.split(result)?;
        let way = match set == self.set {
            true => self.stay,
            false => self.toward(&set)?,
        };
        // The key that it is given has the turn already.
        Some(Way {
            kept: 1,
            flipped: key & !1,
            ..way
        })
    }

    /// A way to a solved set, if that is in the window. It has yet to be told what becomes of a key.
    #[inline(always)]
    fn toward(&self, set: &Set) -> Option<Way<'a>> {
        let [here, there] = [&self.set, set].map(|set| self.sets.layer(set));
        let layer = self.window.get(here.checked_sub(there + 1)?)?;
        let colourings = self.sets.colourings(set);
        let positions = colourings.keys.len() * self.sets.memories.count() as usize;
        Some(Way {
            chances: layer.onward(self.sets.first(set))?.get(..positions)?,
            ranks: &colourings.ranks,
            ..Way::default()
        })
    }
}

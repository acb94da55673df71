//! The options, turned into sets of squares once so that moving never has to read them.

use raceboard_core::{Place, Seat, Throw};

use crate::rules::{Hit, House, LastHouses, LastHousesHit, Retreat, Rules, Water};
use crate::squares::Squares;

/// The squares to which each rule applies. A rule that is not in force has none.
#[derive(Debug)]
pub(crate) struct Track {
    /// One past the last square.
    pub(crate) off: u8,
    pub(crate) ankh: u8,
    pub(crate) water: u8,
    /// Where the pawns of seats 0 and 1 start.
    pub(crate) lineup: [Squares; 2],
    pub(crate) safe: Squares,
    /// Where being paired protects.
    pub(crate) pairing: Squares,
    /// The Water, if it sends a pawn back at once.
    pub(crate) drowning: Squares,
    /// The Water, if it freezes a side.
    pub(crate) trap: Squares,
    /// Where a pawn has one chance to bear off.
    pub(crate) one_chance: Squares,
    /// Where a hit is not a swap.
    pub(crate) harsh: Squares,
    /// Where a pawn keeps its side from bearing off.
    pub(crate) lagging: Squares,
    /// Whether any rule is in force that most rule sets lack, and whose tests they skip.
    pub(crate) has_rare_rules: bool,
    /// Whether a pawn goes back only in a swap.
    pub(crate) is_forward_only: bool,
    /// What each throw can do, by draw.
    pub(crate) reaches: Vec<Reach>,
}

/// From which squares one throw can move a pawn, on an otherwise empty board.
#[derive(Debug)]
pub(crate) struct Reach {
    pub(crate) distance: u8,
    pub(crate) again: bool,
    pub(crate) forward: Squares,
    pub(crate) bears_off: Squares,
    /// From where it overshoots Happiness into the Water.
    pub(crate) falls: Squares,
    pub(crate) backward: Squares,
    pub(crate) backward_distance: u8,
}

impl Track {
    pub(crate) fn new(rules: &Rules) -> Self {
        let water = rules.square(House::Water);
        let last = rules.square(House::Horus);
        let trap = Squares::one(water).when(rules.water == Water::Trap);
        let last_houses: Squares = (water + 1..=last).collect();
        Self {
            off: last + 1,
            ankh: rules.square(House::Ankh),
            water,
            lineup: [0, 1].map(|seat| {
                (1..=rules.pawns.get())
                    .map(|pawn| 2 * pawn - seat)
                    .collect()
            }),
            safe: rules
                .safe_houses
                .iter()
                .map(|&house| rules.square(house))
                .collect(),
            pairing: ((1..=last).collect::<Squares>() - trap).when(rules.pairs_protect),
            drowning: Squares::one(water).when(rules.drowns()),
            trap,
            one_chance: last_houses.when(rules.last_houses == LastHouses::OneChance),
            harsh: match rules.hit {
                Hit::Swap => last_houses.when(rules.last_houses_hit != LastHousesHit::Swap),
                Hit::Beginning => (1..=last).collect(),
            },
            lagging: (1..=rules.last_laggard()).collect(),
            has_rare_rules: rules.water == Water::Trap
                || rules.one_to_begin
                || rules.overshoot_to_water
                || rules.last_laggard() > 0,
            is_forward_only: rules.never_sends_back(),
            reaches: rules
                .throws
                .iter()
                .map(|throw| Reach::new(rules, throw))
                .collect(),
        }
    }

    /// The pawns of one side that cannot be hit.
    #[inline]
    pub(crate) fn protected(&self, side: Squares) -> Squares {
        side & (self.safe | (self.pairing & (side << 1 | side >> 1)))
    }

    /// Where a pawn is reborn. The pawns leave a square free before the houses, so there is always one.
    pub(crate) fn rebirth(&self, taken: Squares) -> u8 {
        (1..=self.ankh)
            .rev()
            .chain(self.ankh + 1..self.off)
            .find(|&square| !taken.has(square))
            .unwrap_or(self.ankh)
    }

    /// The lowest empty square, which is never a house.
    pub(crate) fn beginning(&self, taken: Squares) -> u8 {
        (1..self.off)
            .find(|&square| !taken.has(square))
            .unwrap_or(1)
    }

    /// Square n is place n - 1, and each seat's `off` follows the last of them.
    #[inline]
    pub(crate) fn place(&self, seat: Seat, square: u8) -> Place {
        Place(square - 1 + if square == self.off { seat.0 } else { 0 })
    }

    #[inline]
    pub(crate) fn square(&self, place: Place) -> u8 {
        (place.0 + 1).min(self.off)
    }
}

impl Reach {
    fn new(rules: &Rules, throw: &Throw) -> Self {
        let distance = throw.distance.get();
        let [happiness, water, last] =
            [House::Happiness, House::Water, House::Horus].map(|house| rules.square(house));
        let those = |test: &dyn Fn(u8) -> bool| {
            (1..=last)
                .filter(|&from| distance > 0 && test(from))
                .collect()
        };
        let overruns =
            |from: u8| rules.stop_at_happiness && from < happiness && from + distance > happiness;
        let waits = |from: u8| from > water && rules.last_houses != LastHouses::Ordinary;
        let may_overshoot =
            |from: u8| !rules.exact_bear_off || (from == last && rules.horus_any_throw);
        let leaves = |from: u8| {
            from + distance == last + 1 || (from + distance > last && may_overshoot(from))
        };
        let (backward_distance, highest) = match rules.retreat {
            Retreat::Never => (0, 0),
            Retreat::ByThrow | Retreat::ByThrowOntoEmpty => (distance, last),
            Retreat::ByThrowBeforeHouses => (distance, happiness - 1),
            Retreat::OneStep => (1, last),
        };
        Self {
            distance,
            again: throw.again,
            forward: those(&|from| from + distance <= last && !overruns(from) && !waits(from)),
            bears_off: those(&|from| leaves(from) && !overruns(from)),
            falls: those(&|from| rules.overshoot_to_water && overruns(from)),
            backward: those(&|from| from > backward_distance && from <= highest),
            backward_distance,
        }
    }
}

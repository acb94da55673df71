//! The geometry of the board, as tables that are built once.
//!
//! Places 0 to 59 are the track. Each of the four sides then has five safety squares, a Start and a Home, whether or
//! not anyone sits there.

use raceboard_core::{Colour, Place, Seat};

use crate::rules::{LONGEST_COUNT, Rules, SlidesFor};

pub(crate) const SIDES: [(&str, char, Colour); 4] = [
    ("Red", 'R', Colour::Red),
    ("Blue", 'B', Colour::Blue),
    ("Yellow", 'Y', Colour::Yellow),
    ("Green", 'G', Colour::Green),
];

pub(crate) const SIDE_LENGTH: u8 = 15;
pub(crate) const SAFETY_LENGTH: u8 = 5;

/// The first and last of each kind of place.
pub(crate) const TRACK: [Place; 2] = [Place(0), Place(59)];
/// The track and the safety zones.
pub(crate) const ACTIVE: [Place; 2] = [Place(0), Place(79)];
pub(crate) const STARTS: [Place; 2] = [Place(80), Place(83)];
pub(crate) const HOMES: [Place; 2] = [Place(84), Place(87)];
pub(crate) const NOWHERE: Place = Place(u8::MAX);

/// The squares of each side, numbered from 1, where its pawns turn in and where they leave Start.
pub(crate) const ENTRANCE: u8 = 3;
pub(crate) const EXIT: u8 = 5;

/// The places that a count can begin on: all but the Homes.
const ORIGINS: usize = STARTS[1].index() + 1;

/// Where each count leads from one place; `None` past Home.
type Counts = [Option<Place>; LONGEST_COUNT as usize + 1];

/// The board as the seated players travel it.
#[derive(Debug)]
pub(crate) struct Ring {
    /// The side of each seat.
    pub(crate) sides: Vec<u8>,
    forward: Vec<[Counts; ORIGINS]>,
    backward: Vec<[Counts; ORIGINS]>,
    /// For each seat and place, the end of the slide that its pawns ride from there.
    slides: Vec<[Option<Place>; 256]>,
}

/// Square `number`, from 1, of a side of the track.
pub(crate) fn square(side: u8, number: u8) -> Place {
    Place(SIDE_LENGTH * side + number - 1)
}

/// Square `number`, from 1, of a side's safety zone.
pub(crate) fn safety(side: u8, number: u8) -> Place {
    Place(TRACK[1].0 + SAFETY_LENGTH * side + number)
}

/// One step forward for a pawn of a side.
pub(crate) fn next(side: u8, place: Place) -> Option<Place> {
    if place == square(side, ENTRANCE) {
        Some(safety(side, 1))
    } else if place == safety(side, SAFETY_LENGTH) {
        Some(Place(HOMES[0].0 + side))
    } else if place == TRACK[1] {
        Some(TRACK[0])
    } else {
        (place <= ACTIVE[1]).then(|| Place(place.0 + 1))
    }
}

/// One step backward, which leads out of a safety zone but never into it.
fn previous(side: u8, place: Place) -> Option<Place> {
    Some(match place {
        _ if place == safety(side, 1) => square(side, ENTRANCE),
        _ if place > ACTIVE[1] => return None,
        Place(0) => TRACK[1],
        Place(index) => Place(index - 1),
    })
}

impl Ring {
    pub(crate) fn new(rules: &Rules) -> Self {
        let sides = rules.seating();
        let table = |step: &dyn Fn(u8, Place) -> Option<Place>| {
            let counts = |side, from| {
                std::array::from_fn(|count| (0..count).try_fold(from, |at, _| step(side, at)))
            };
            sides
                .iter()
                .map(|&side| std::array::from_fn(|from| counts(side, Place(from as u8))))
                .collect()
        };
        let slides = |&own: &u8| {
            let mut ends = [None; 256];
            let is_ridden = |&side: &u8| match rules.slides_for {
                SlidesFor::Others => side != own,
                SlidesFor::Own => side == own,
                SlidesFor::All => true,
            };
            for side in (0..4).filter(is_ridden) {
                for slide in &rules.slides {
                    let from = slide.from.get();
                    let stops_short = side == own && from <= ENTRANCE;
                    let to = if stops_short {
                        slide.to.get().min(ENTRANCE)
                    } else {
                        slide.to.get()
                    };
                    ends[square(side, from).index()] = (to > from).then(|| square(side, to));
                }
            }
            ends
        };
        let onward = |side, place| match place == Place(STARTS[0].0 + side) {
            true => rules.count_from_start.then(|| square(side, EXIT)),
            false => next(side, place),
        };
        Self {
            forward: table(&onward),
            backward: table(&previous),
            slides: sides.iter().map(slides).collect(),
            sides,
        }
    }

    #[inline]
    pub(crate) fn start(&self, seat: Seat) -> Place {
        Place(STARTS[0].0 + self.sides[seat.index()])
    }

    #[inline]
    pub(crate) fn exit(&self, seat: Seat) -> Place {
        square(self.sides[seat.index()], EXIT)
    }

    #[inline]
    pub(crate) fn forward(&self, seat: Seat, from: Place, count: u8) -> Option<Place> {
        self.forward[seat.index()].get(from.index())?[usize::from(count)]
    }

    #[inline]
    pub(crate) fn backward(&self, seat: Seat, from: Place, count: u8) -> Option<Place> {
        self.backward[seat.index()].get(from.index())?[usize::from(count)]
    }

    #[inline]
    pub(crate) fn slide(&self, seat: Seat, from: Place) -> Option<Place> {
        self.slides[seat.index()][from.index()]
    }
}

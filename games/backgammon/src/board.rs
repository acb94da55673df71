//! The board, the seats and the dice, as the engine sees them.

use raceboard_core::{
    Area, Board, Chance, Colour, Counter, Face, Kind, Outcome, Place, RulesError, Seat, Side, Site,
    Spec, Team,
};

use crate::army::{BAR, OFF};

/// Each half of the board is so many cells high, with a row between them.
const HALF: u8 = 5;

/// Both dice of each throw, the higher first. A `Draw` is a place in this list.
pub(crate) const THROWS: [(u8, u8); 21] = {
    let mut throws = [(1, 1); 21];
    let mut index = 1;
    while index < throws.len() {
        let (high, low) = throws[index - 1];
        throws[index] = if low == high {
            (high + 1, 1)
        } else {
            (high, low + 1)
        };
        index += 1;
    }
    throws
};

/// The place that a seat's pawn is on with so many pips to go. The points come first, and then each seat's
/// bar and its tray.
#[inline]
pub(crate) fn place(seat: Seat, pips: u8) -> Place {
    Place(match (pips, seat.0) {
        (BAR, seat) => 24 + 2 * seat,
        (OFF, seat) => 25 + 2 * seat,
        (_, 0) => pips - 1,
        _ => 24 - pips,
    })
}

pub(crate) fn spec(pawns: u8, rules: Vec<String>) -> Result<Spec, RulesError> {
    Ok(Spec {
        sides: vec![
            Side {
                name: "White",
                symbol: 'O',
                colour: Colour::Ivory,
                team: Team(0),
            },
            Side {
                name: "Red",
                symbol: 'X',
                colour: Colour::Red,
                team: Team(1),
            },
        ],
        pawns: pawns.into(),
        board: board(pawns),
        chance: chance()?,
        symmetric: true,
        rules,
    })
}

fn board(pawns: u8) -> Board {
    let half = |column, is_top| Area {
        column,
        row: if is_top { 0 } else { HALF + 1 },
        columns: 1,
        rows: HALF,
    };
    let point = |number: u8| {
        let from_left = if number > 12 {
            number - 13
        } else {
            12 - number
        };
        Site {
            area: half(from_left + from_left / 6, number > 12),
            tint: Some(if number.is_multiple_of(2) {
                Colour::Green
            } else {
                Colour::Gold
            }),
            ..Site::square(number.to_string(), 0, 0)
        }
    };
    let mut sites: Vec<Site> = (1..=24).map(point).collect();
    for seat in [Seat(0), Seat(1)] {
        // A pawn waits on the bar beside the board that it will enter, and leaves beside its own.
        sites.push(Site::pool(
            "bar",
            Kind::Start,
            seat,
            half(6, seat == Seat(0)),
        ));
        sites.push(Site::pool(
            "off",
            Kind::Home,
            seat,
            half(13, seat == Seat(1)),
        ));
    }
    let route = |seat| (OFF..=BAR).rev().map(|pips| place(seat, pips)).collect();
    Board::new(Colour::Sand, sites, vec![route(Seat(0)), route(Seat(1))])
        .with_tables_notation()
        .with_capacity(pawns, (0..24).map(Place))
        .with_counters(vec![Counter::new("opening", 1)])
}

fn chance() -> Result<Chance, RulesError> {
    let outcome = |(high, low): (u8, u8)| Outcome {
        name: format!("{high}{low}"),
        weight: if high == low { 1 } else { 2 },
        steps: high.cast_signed(),
        face: Face::Die,
        about: if high == low {
            format!("Move {high} four times.")
        } else {
            format!("Move {high} and {low}.")
        },
    };
    let pips = |outcome: &Outcome| outcome.name.bytes().map(|digit| digit - b'0').collect();
    Ok(Chance::throws(THROWS.map(outcome).into())?.with_dice(pips))
}

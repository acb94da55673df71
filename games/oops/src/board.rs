//! The board, the deck and the seats, as the engine sees them.

use raceboard_core::{
    Area, Board, Chance, Colour, Face, Kind, Outcome, Place, RulesError, Seat, Side, Site, Spec,
    Team,
};

use crate::ring::{self, ENTRANCE, EXIT, Ring, SAFETY_LENGTH, SIDE_LENGTH, SIDES};
use crate::rules::{Card, Rules};
use crate::words;

pub(crate) fn spec(rules: &Rules, ring: &Ring) -> Result<Spec, RulesError> {
    let side = |(seat, &side): (u8, &u8)| {
        let (name, symbol, colour) = SIDES[usize::from(side)];
        Side {
            name,
            symbol,
            colour,
            team: Team(if rules.teams { seat % 2 } else { seat }),
        }
    };
    let cards = rules.cards().into_iter().map(|card| outcome(rules, card));
    let deck = Chance::deck(cards.collect())?;
    Ok(Spec {
        sides: (0..).zip(&ring.sides).map(side).collect(),
        pawns: rules.pawns.get().into(),
        board: board(rules, ring),
        chance: match &rules.hand {
            Some(hand) => deck.with_hands(hand.clone(), ring.sides.len())?,
            None => deck,
        },
        symmetric: matches!(ring.sides[..], [0, 2] | [1, 3] | [0, 1, 2, 3]),
        rules: words::sentences(rules),
    })
}

fn outcome(rules: &Rules, (name, card): (&str, Card)) -> Outcome {
    let forward = card.forward.get() as i8;
    let backward = card.backward.get() as i8;
    Outcome {
        name: name.to_owned(),
        weight: card.count.get().into(),
        steps: if forward > 0 { forward } else { -backward },
        face: Face::Card(words::title(name)),
        about: words::card(rules, card),
    }
}

/// Where an area that is described for the top side lies on another, a quarter turn clockwise for each.
fn turned(side: u8, area: Area) -> Area {
    (0..side).fold(
        area,
        |Area {
             column,
             row,
             columns,
             rows,
         },
         _| Area {
            column: SIDE_LENGTH + 1 - row - rows,
            row: column,
            columns: rows,
            rows: columns,
        },
    )
}

fn board(rules: &Rules, ring: &Ring) -> Board {
    let colour = |side: u8| Some(SIDES[usize::from(side)].2);
    let owner = |side: u8| {
        ring.sides
            .iter()
            .position(|&seated| seated == side)
            .map(|seat| Seat(seat as u8))
    };
    let mut sites = Vec::new();
    for (side, number) in
        (0..4).flat_map(|side| (1..=SIDE_LENGTH).map(move |number| (side, number)))
    {
        let slide = rules
            .slides
            .iter()
            .find(|slide| (slide.from.get()..=slide.to.get()).contains(&number));
        let top_of = slide.filter(|slide| slide.from.get() == number);
        sites.push(Site {
            area: turned(side, Area::cell(number - 1, 0)),
            tint: slide.and(colour(side)),
            link: top_of.map(|slide| ring::square(side, slide.to.get())),
            about: top_of.map(|_| words::slide(rules)),
            ..Site::square((SIDE_LENGTH * side + number).to_string(), 0, 0)
        });
    }
    for (side, number) in
        (0..4).flat_map(|side| (1..=SAFETY_LENGTH).map(move |number| (side, number)))
    {
        sites.push(Site {
            label: Some(format!("s{number}")),
            area: turned(side, Area::cell(ENTRANCE - 1, number)),
            owner: owner(side),
            tint: colour(side),
            about: Some(words::SAFETY.to_owned()),
            ..Site::square(format!("safe{number}"), 0, 0)
        });
    }
    let start = Area {
        column: EXIT - 1,
        row: 1,
        columns: 3,
        rows: 3,
    };
    let home = Area {
        column: ENTRANCE - 2,
        row: SAFETY_LENGTH + 1,
        columns: 3,
        rows: 3,
    };
    for (name, kind, area) in [("start", Kind::Start, start), ("home", Kind::Home, home)] {
        sites.extend((0..4).map(|side| Site {
            area: turned(side, area),
            kind,
            owner: owner(side),
            tint: colour(side),
            ..Site::square(name, 0, 0)
        }));
    }
    // The square between the entrance and the exit is reached only by backing or swapping, and has the furthest to go.
    let route = |(seat, &side): (u8, &u8)| -> Vec<Place> {
        let onward = std::iter::successors(Some(ring::square(side, ENTRANCE + 1)), |&place| {
            ring::next(side, place)
        });
        std::iter::once(ring.start(Seat(seat)))
            .chain(onward)
            .collect()
    };
    Board::new(
        Colour::Ivory,
        sites,
        (0..).zip(&ring.sides).map(route).collect(),
    )
}

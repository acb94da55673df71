//! The board and the seats, as the engine sees them.

use raceboard_core::{
    Area, Board, Colour, Kind, Lots, Mark, Place, RulesError, Seat, Side, Site, Spec, Team, Throw,
};

use crate::Rules;

const ROWS: [char; 3] = ['a', 'b', 'c'];
const ROSETTES: [&str; 5] = ["a1", "c1", "b4", "a7", "c7"];

pub(crate) fn spec(rules: &Rules) -> Result<Spec, RulesError> {
    Ok(Spec {
        sides: vec![
            Side {
                name: "Clay",
                symbol: 'O',
                colour: Colour::Clay,
                team: Team(0),
            },
            Side {
                name: "Lapis",
                symbol: 'X',
                colour: Colour::Lapis,
                team: Team(1),
            },
        ],
        pawns: rules.pawns.get().into(),
        board: board(rules),
        chance: Throw::chance(&rules.throws)?.with_lots(Lots::Pyramids),
        symmetric: true,
        rules: rules.sentences(),
    })
}

fn board(rules: &Rules) -> Board {
    let site = |(row, column): (u8, u8)| {
        let name = format!("{}{}", ROWS[usize::from(row)], column + 1);
        let seat = Seat(row / 2);
        match (row, column) {
            // Start and Home fill the notches in the outer rows.
            (0 | 2, 4) => Site::pool("start", Kind::Start, seat, Area::cell(column, row)),
            (0 | 2, 5) => Site::pool("home", Kind::Home, seat, Area::cell(column, row)),
            _ if ROSETTES.contains(&name.as_str()) => Site {
                tint: Some(Colour::Turquoise),
                mark: Some(Mark {
                    glyph: '✿',
                    ascii: '%',
                    title: "Rosette",
                    label: "AGAIN",
                }),
                about: Some(rules.rosette()),
                ..Site::square(name, column, row)
            },
            _ => Site::square(name, column, row),
        }
    };
    let sites = (0..3)
        .flat_map(|row| (0..8).map(move |column| (row, column)))
        .map(site)
        .collect();
    let route = |mirrored: bool| {
        let place = |name: &str| {
            let row = name.as_bytes()[0] - b'a';
            let column = name.as_bytes()[1] - b'1';
            Place(8 * if mirrored { 2 - row } else { row } + column)
        };
        ["a5"]
            .into_iter()
            .chain(rules.squares().split(' '))
            .chain(["a6"])
            .map(place)
            .collect()
    };
    Board::new(Colour::Ivory, sites, vec![route(false), route(true)])
}

//! The board, the sticks and the seats, as the engine sees them.

use raceboard_core::{
    Area, Board, Colour, Kind, Mark, RulesError, Seat, Side, Site, Spec, Team, Throw,
};

use crate::rules::{House, LastHouses, Rules};
use crate::track::Track;
use crate::words;

pub(crate) fn spec(rules: &Rules, track: &Track) -> Result<Spec, RulesError> {
    // Where a pawn can go back the line-up can come again, and then only seat 0 is bound by the opening rule.
    let symmetric = rules.never_sends_back() || !rules.front_pawn_opens;
    Ok(Spec {
        sides: vec![
            Side {
                name: "Gold",
                symbol: '@',
                colour: Colour::Gold,
                team: Team(0),
            },
            Side {
                name: "Lapis",
                symbol: '#',
                colour: Colour::Lapis,
                team: Team(1),
            },
        ],
        pawns: rules.pawns.get().into(),
        board: board(rules, track),
        chance: Throw::chance(&rules.throws)?,
        symmetric,
        rules: words::sentences(rules),
    })
}

fn board(rules: &Rules, track: &Track) -> Board {
    let rows = rules.rows.get();
    // The pawns that are off stand beside the end of the path, which is on the left with an even number of rows.
    let (left_edge, off_column) = if rows.is_multiple_of(2) {
        (1, 0)
    } else {
        (0, 10)
    };
    let square = |number: u8| {
        let row = (number - 1) / 10;
        let along = (number - 1) % 10;
        Site::square(
            number.to_string(),
            left_edge
                + if row.is_multiple_of(2) {
                    along
                } else {
                    9 - along
                },
            row,
        )
    };
    let mut sites: Vec<Site> = (1..track.off).map(square).collect();
    for house in [
        House::Ankh,
        House::Happiness,
        House::Water,
        House::ThreeTruths,
        House::ReAtoum,
        House::Horus,
    ] {
        if let Some(about) = words::house(rules, house) {
            let site = &mut sites[usize::from(rules.square(house)) - 1];
            let (tint, mark) = sign(rules, house);
            site.tint = Some(tint);
            site.mark = Some(mark);
            site.about = Some(about);
        }
    }
    let seats = [Seat(0), Seat(1)];
    sites.extend(seats.map(|seat| {
        Site::pool(
            "off",
            Kind::Home,
            seat,
            Area::cell(off_column, rows - 2 + seat.0),
        )
    }));
    let route = |seat| {
        (1..=track.off)
            .map(|square| track.place(seat, square))
            .collect()
    };
    let waits = ["mover_waits", "other_waits"]
        .into_iter()
        .filter(|_| rules.one_to_begin);
    let counters = waits
        .map(|name| raceboard_core::Counter::new(name, 1))
        .collect();
    Board::new(Colour::Sand, sites, seats.map(route).to_vec()).with_counters(counters)
}

fn sign(rules: &Rules, house: House) -> (Colour, Mark) {
    let waits = rules.last_houses != LastHouses::Ordinary;
    let (tint, glyph, ascii, title, label) = match house {
        House::Ankh => (Colour::Green, '☥', '+', "Ankh", "ANKH"),
        House::Happiness => (Colour::Clay, '✦', '!', "Happiness", "HAPPY"),
        House::Water => (Colour::Turquoise, '≈', '~', "Water", "WATER"),
        House::ThreeTruths => (
            Colour::Ivory,
            '∴',
            ':',
            "Three Truths",
            if waits { "III" } else { "TRUTH" },
        ),
        House::ReAtoum => (
            Colour::Ivory,
            '‖',
            '"',
            "Re-Atoum",
            if waits { "II" } else { "RE" },
        ),
        House::Horus => (Colour::Ivory, '⊙', 'o', "Horus", "HORUS"),
    };
    (
        tint,
        Mark {
            glyph,
            ascii,
            title,
            label,
        },
    )
}

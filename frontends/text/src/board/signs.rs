//! The one character on each square that shows its mark, its slide or the way on.

use raceboard_core::{Board, Kind, Place, Seat, Spec};
use ratatui::style::Stylize;
use ratatui::text::{Line, Span};

use crate::Look;

/// A slide's middle, across and down, in Unicode and in ASCII.
pub(super) const RAILS: [[char; 2]; 2] = [['═', '║'], ['=', '|']];

/// Right, down, left or up, as 0 to 3, if the second place is the first one's neighbour.
fn heading(board: &Board, from: Place, to: Place) -> Option<usize> {
    let from = board.site(from).area;
    let to = board.site(to).area;
    let beside = |start: u8, length: u8, at: u8| (start..start + length).contains(&at);
    let level = beside(to.row, to.rows, from.row);
    let plumb = beside(to.column, to.columns, from.column);
    [
        level && to.column == from.column + 1,
        plumb && to.row == from.row + 1,
        level && to.column + to.columns == from.column,
        plumb && to.row + to.rows == from.row,
    ]
    .iter()
    .position(|&matches| matches)
}

/// The same for places that lie apart: the direction in which they are further from each other.
fn bearing(board: &Board, from: Place, to: Place) -> usize {
    let [from, to] = [from, to].map(|place| board.site(place).area);
    match from.column.abs_diff(to.column) > from.row.abs_diff(to.row) {
        true => 2 * usize::from(to.column < from.column),
        false => 1 + 2 * usize::from(to.row < from.row),
    }
}

fn jump_sign(climbs: bool, look: Look) -> char {
    if climbs {
        look.glyph('▲', '^')
    } else {
        look.glyph('▼', 'v')
    }
}

/// The sign of every place. Where the seats part ways, the arrows are those of `mover`.
pub(super) fn signs(spec: &Spec, mover: Seat, look: Look, quarter_turns: u8) -> Vec<Option<char>> {
    let board = &spec.board;
    let heading =
        |from, to| heading(board, from, to).map(|way| (way + usize::from(quarter_turns)) % 4);
    let next_arm = |from, to| {
        let way = bearing(board, from, to);
        board.arms().map(|_| (way + usize::from(quarter_turns)) % 4)
    };
    let mut signs = vec![None; board.sites().count()];
    for seat in spec.seats().filter(|&seat| seat != mover).chain([mover]) {
        let squares = board
            .route(seat)
            .windows(2)
            .filter(|pair| board.site(pair[0]).kind == Kind::Square);
        let mut before = None;
        for pair in squares {
            // Where a route forks, the order of its list is not the way that pawns go.
            let now = match board.onward(seat, pair[0])[..] {
                [next] => heading(pair[0], next).or_else(|| next_arm(pair[0], next)),
                _ => None,
            };
            let arrows = look.glyph(['→', '↓', '←', '↑'], ['>', 'v', '<', '^']);
            signs[pair[0].index()] = now.filter(|_| now != before).map(|way| arrows[way]);
            before = now;
        }
    }
    for (top, end) in board
        .sites()
        .filter_map(|(place, site)| Some((place, site.link?)))
    {
        for (step, pair) in board.path(mover, top, end).windows(2).enumerate() {
            let way = heading(pair[0], pair[1]).unwrap_or(0);
            let sign = &mut signs[pair[0].index()];
            if step == 0 {
                *sign = Some(look.glyph(['►', '▼', '◄', '▲'], ['>', 'v', '<', '^'])[way]);
            } else if sign.is_none() {
                *sign = Some(look.glyph(RAILS[0], RAILS[1])[way % 2]);
            }
        }
        signs[end.index()] = Some(look.rare_glyph('●', 'o'));
    }
    for (place, _) in board.sites() {
        if let Some(climbs) = board.climbs(place) {
            signs[place.index()] = Some(jump_sign(climbs, look));
        }
    }
    for (place, mark) in board
        .sites()
        .filter_map(|(place, site)| Some((place, site.marking()?)))
    {
        signs[place.index()] = Some(look.rare_glyph(mark.glyph, mark.ascii));
    }
    signs
}

/// The key to the signs on a board.
#[derive(Clone, Copy, Debug)]
pub struct Legend;

impl Legend {
    /// Each mark once with its title, as many as fit in `width`.
    pub fn line(board: &Board, look: Look, width: u16) -> Line<'static> {
        let mut items: Vec<(char, &str)> = Vec::new();
        for (place, site) in board.sites() {
            let jump = board.climbs(place).map(|climbs| {
                (
                    jump_sign(climbs, look),
                    if climbs { "Ladder" } else { "Snake" },
                )
            });
            let marked = site
                .marking()
                .map(|mark| (look.rare_glyph(mark.glyph, mark.ascii), mark.title));
            let item = marked
                .or(jump)
                .or(site.link.map(|_| (look.glyph('►', '>'), "Slide")));
            items.extend(item.filter(|item| !items.contains(item)));
        }
        let mut line = Line::default().style(look.felt());
        for (sign, title) in items {
            if line.width() + title.len() + 4 <= width.into() {
                line.extend([
                    Span::raw(format!(" {sign}")).bold(),
                    Span::raw(format!(" {title} ")),
                ]);
            }
        }
        line
    }
}

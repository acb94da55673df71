//! Boards with a figure on each square, for a designer to read.

use std::collections::VecDeque;

use raceboard_core::{Board, Kind, Place, Seat};

/// The rows of the board. Each square of the seat's route shows the fewest steps to it, and any other a dot.
pub fn route_map(board: &Board, seat: Seat) -> Vec<String> {
    let first = board.route(seat)[0];
    let mut steps = [None; 256];
    let mut waiting = VecDeque::from([(first, usize::from(board.site(first).kind != Kind::Start))]);
    while let Some((place, step)) = waiting.pop_front() {
        if steps[place.index()].is_none() {
            steps[place.index()] = Some(step);
            waiting.extend(
                board
                    .onward(seat, place)
                    .into_iter()
                    .map(|next| (next, step + 1)),
            );
        }
    }

    let mut grid = empty_grid(board);
    for (place, site) in board.sites() {
        let cell = &mut grid[usize::from(site.area.row)][usize::from(site.area.column)];
        match (steps[place.index()], site.kind) {
            (None, Kind::Square) if cell.is_empty() => cell.push('.'),
            (None, _) => {}
            (Some(_), Kind::Start) => *cell = "S".to_owned(),
            (Some(_), Kind::Home) => *cell = "H".to_owned(),
            (Some(step), Kind::Square) if board.cell(place) != place => {
                *cell = format!("{cell}/{step}")
            }
            (Some(step), Kind::Square) => *cell = step.to_string(),
        }
    }
    lines(&grid)
}

/// The rows of the board, with a `figure` on each square.
pub fn figure_map(board: &Board, figure: impl Fn(Place) -> String) -> Vec<String> {
    let mut grid = empty_grid(board);
    for (place, site) in board.sites() {
        if site.kind == Kind::Square && board.cell(place) == place {
            grid[usize::from(site.area.row)][usize::from(site.area.column)] = figure(place);
        }
    }
    grid.retain(|row| row.iter().any(|cell| !cell.is_empty()));
    lines(&grid)
}

fn empty_grid(board: &Board) -> Vec<Vec<String>> {
    let (columns, rows) = board.size();
    vec![vec![String::new(); columns.into()]; rows.into()]
}

fn lines(grid: &[Vec<String>]) -> Vec<String> {
    let width = |column: usize| grid.iter().map(|row| row[column].len()).fold(2, usize::max);
    let line = |row: &Vec<String>| {
        let cells = row
            .iter()
            .enumerate()
            .map(|(column, cell)| format!(" {cell:>0$}", width(column)));
        String::from_iter(cells).trim_end().to_owned()
    };
    grid.iter().map(line).collect()
}

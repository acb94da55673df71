//! What a study found on the board: where pawns land and are hit, and how often the special squares fire.

use std::io::{self, Write};

use raceboard_core::Board;
use raceboard_play::arena::{Study, Traffic};
use raceboard_presenter::reports::study::{per_game, specials};
use raceboard_text::figure_map;

/// How many games a map counts over, so that most of its figures are small whole numbers.
const MAP_GAMES: f64 = 10.0;

pub(super) fn write_text(out: &mut dyn Write, board: &Board, study: &Study) -> io::Result<()> {
    let map = |count: fn(Traffic) -> u64| {
        let figure = |place| match MAP_GAMES * per_game(study, place, count) {
            0.0 => ".".to_owned(),
            figure => format!("{figure:.0}"),
        };
        figure_map(board, figure).join("\n")
    };
    writeln!(
        out,
        "\nWhere pawns land, in {MAP_GAMES} games:\n{}",
        map(|traffic| traffic.landings)
    )?;
    if study.traffic.values().any(|traffic| traffic.hits > 0) {
        writeln!(
            out,
            "\nWhere they are hit:\n{}",
            map(|traffic| traffic.hits)
        )?;
    }
    let kinds = Vec::from_iter(
        specials(board, study)
            .iter()
            .map(|(title, landings)| format!("{title} {landings:.1}")),
    );
    if !kinds.is_empty() {
        writeln!(
            out,
            "\nLandings on special squares, in a game: {}.",
            kinds.join(", ")
        )?;
    }
    Ok(())
}

//! What a study found on the board: where pawns land and are hit, and how often the special squares fire.

use std::io::{self, Write};

use raceboard_core::{Board, Kind, Place};
use raceboard_play::arena::{Study, Traffic};
use raceboard_text::figure_map;
use serde_json::{Value, json};

/// How many games a map counts over, so that most of its figures are small whole numbers.
const MAP_GAMES: f64 = 10.0;

fn per_game(study: &Study, place: Place, count: fn(Traffic) -> u64) -> f64 {
    let total = study.traffic.get(&place).copied().map_or(0, count);
    total as f64 / (study.games - study.forfeits).max(1) as f64
}

/// Each kind of special square, with how often in a game a leg ends on one.
fn specials<'a>(board: &'a Board, study: &Study) -> Vec<(&'a str, f64)> {
    let mut kinds: Vec<(&str, f64)> = Vec::new();
    for (place, site) in board.sites() {
        let title = match (site.marking(), board.climbs(place)) {
            (Some(mark), _) => mark.title,
            (None, Some(true)) => "Ladder",
            (None, Some(false)) => "Snake",
            (None, None) if site.link.is_some() => "Top of a slide",
            (None, None) => continue,
        };
        let landings = per_game(study, place, |traffic| traffic.landings);
        match kinds.iter_mut().find(|(known, _)| *known == title) {
            Some((_, sum)) => *sum += landings,
            None => kinds.push((title, landings)),
        }
    }
    kinds
}

/// Adds the figures, each for one game, to a study's JSON.
pub(super) fn add_json(whole: &mut Value, board: &Board, study: &Study) {
    let squares = board
        .sites()
        .filter(|&(place, site)| site.kind == Kind::Square && board.cell(place) == place);
    let square = |(place, site): (Place, &raceboard_core::Site)| {
        json!({
            "name": site.name,
            "seat": site.owner.map(|seat| seat.0),
            "landings": per_game(study, place, |traffic| traffic.landings),
            "hits": per_game(study, place, |traffic| traffic.hits),
        })
    };
    whole["squares"] = squares.map(square).collect();
    whole["special_squares"] = specials(board, study).into_iter().collect();
}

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

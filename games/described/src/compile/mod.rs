//! Turning a game file into tables, or saying what is wrong with it.

mod counters;
mod draws;
mod entering;
mod itinerary;
mod layout;
mod names;
mod paint;
mod picture;
pub(crate) mod reading;
mod routes;
mod seats;
mod squares;
mod walk;
mod warnings;
mod ways;

use raceboard_core::{Game, Kind, Position, RulesError, Seat, Spec, Turn};

pub(crate) use counters::Counters;
pub(crate) use draws::Throws;
pub(crate) use entering::Entering;
pub(crate) use layout::Layout;
pub(crate) use squares::{Effects, Specials};
pub(crate) use walk::Halt;
pub(crate) use ways::{Exits, Planner, Way, Ways};

use crate::file::Landmarks;
use crate::play::Roster;
use crate::{Described, GameFile};

/// Lays a problem at the door of a word.
fn blame(word: &str) -> impl FnOnce(String) -> RulesError {
    move |problem| RulesError::new(word, problem)
}

pub(crate) fn compile(file: GameFile) -> Result<Described, RulesError> {
    paint::check_texts(&file)?;
    let layout = Layout::of(&file)?;
    let has_home = layout.kind(layout.end(Seat(0))) == Kind::Home;
    file.refuse_idle_words(layout.start(Seat(0)).is_some(), has_home)?;
    let needs_one_line =
        file.block.row.is_some() || file.protect.row.is_some() || file.home_after.is_some();
    if needs_one_line && !file.forks.is_empty() {
        return Err(RulesError::new(
            "forks",
            "a `row` and `home_after` need a route without them",
        ));
    }
    seats::check_room(&file, &layout)?;
    let sides = seats::sides(&file, &layout)?;

    let chance = draws::chance(&file)?;
    let repeats = Throws::of(&chance, &file.again.on, "again.on")?;
    if file.again.void_at.is_none() && chance.outcomes().all(|(draw, _)| repeats.has(draw)) {
        return Err(RulesError::new(
            "again.on",
            "at least one throw must end the turn",
        ));
    }
    let counters = Counters::of(&file, &chance, &sides)?;
    let specials = Specials::of(&file, &layout, &chance)?;
    let entering = Entering::of(&file, &layout, &chance)?;
    let thresholds = match &file.home_after {
        Some(name) => seats::counterparts(&layout, name, "home_after")?,
        None => Vec::new(),
    };
    let mut ways = Ways::default();
    for seat in layout.seats() {
        ways.add_seat(&Planner::new(
            &file, &layout, &specials, &chance, &entering, seat,
        ))?;
    }

    let beginnings = layout
        .seats()
        .map(|seat| seats::beginning(&file, &layout, seat));
    let beginnings = beginnings.collect::<Result<Vec<_>, _>>()?;
    let itinerary = itinerary::Itinerary {
        layout: &layout,
        sides: &sides,
    };
    let landmarks =
        Landmarks {
            players: itinerary.players(),
            routes: itinerary.routes(),
            beginning: itinerary.beginning(&beginnings),
            forks: itinerary.forks(),
            has_start: layout.start(Seat(0)).is_some(),
            has_one_route: itinerary.has_one_route(),
            entry: itinerary.each_sides(&entering.squares),
            leaps: Vec::from_iter(entering.by_throw.iter().map(|(draw, squares)| {
                (chance.outcome(*draw).steps, itinerary.each_sides(squares))
            })),
            threshold: itinerary.each_sides(&thresholds),
            kinds: paint::kinds_in_words(&file, &specials),
        };
    let handed_on = [&entering.squares, &thresholds].into_iter();
    let handed_on = handed_on.chain(entering.by_throw.iter().map(|(_, squares)| squares));
    let spec = Spec {
        pawns: file.pawns.get().into(),
        board: paint::board(
            &file,
            &layout,
            &specials,
            &entering,
            &sides,
            counters.declared.clone(),
        ),
        symmetric: seats::is_symmetric(&layout, &specials, &Vec::from_iter(handed_on)),
        rules: file.sentences(&chance, landmarks),
        sides,
        chance,
    };
    let mut opening = Position::default();
    for (seat, mut starts) in layout.seats().zip(beginnings) {
        for &place in &starts {
            opening.add(seat, place);
        }
        starts.extend(layout.start(seat));
        ways.refuse_dead_ends(&layout, seat, &starts, spec.board.goal(seat))?;
    }
    let game = Described {
        title: file.game.trim().to_owned(),
        roster: Roster::of(&spec),
        has_hurdles: file.block.exists()
            || file.enter.first_on_any
            || !thresholds.is_empty()
            || file.squares.values().any(|kind| kind.trap),
        file,
        spec,
        layout,
        specials,
        counters,
        entering,
        repeats,
        thresholds,
        ways,
        opening,
    };
    match opening.state(&game).map(|state| game.turn(&state)) {
        Ok(Turn::Draws(_)) => Ok(game),
        Ok(Turn::Won(_)) => Err(RulesError::new(
            "begin",
            "the game would be over before it began",
        )),
        Err(error) => Err(RulesError::new("begin", error.to_string())),
    }
}

//! Turning a game file into tables, or saying what is wrong with it.

mod counters;
mod draws;
mod layout;
mod names;
mod paint;
mod picture;
mod routes;
mod seats;
mod squares;
mod walk;
mod ways;

use raceboard_core::{Game, Kind, Place, Position, RulesError, Seat, Spec, Turn};

pub(crate) use counters::Counters;
pub(crate) use draws::Throws;
pub(crate) use layout::Layout;
pub(crate) use squares::{Effects, Specials};
pub(crate) use walk::Halt;
pub(crate) use ways::{Entering, Exits, Planner, Way, Ways};

use crate::play::Roster;
use crate::{Described, GameFile};

/// Lays a problem at the door of a word.
fn blame(word: &str) -> impl FnOnce(String) -> RulesError {
    move |problem| RulesError::new(word, problem)
}

fn entering(file: &GameFile, layout: &Layout, on: Throws) -> Result<Entering, RulesError> {
    let squares = match &file.enter.onto {
        Some(name) => seats::counterparts(layout, name, "enter.onto")?,
        None => layout
            .courses
            .iter()
            .map(|course| course.lines[0][1])
            .collect(),
    };
    Ok(Entering { on, squares })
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
    let entering = entering(
        &file,
        &layout,
        Throws::of(&chance, &file.enter.on, "enter.on")?,
    )?;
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
        symmetric: seats::is_symmetric(&layout, &specials, [&entering.squares, &thresholds]),
        rules: file.sentences(&layout, &chance, paint::kinds_in_words(&file, &specials)),
        sides,
        chance,
    };
    let mut opening = Position::default();
    for seat in layout.seats() {
        let mut starts: Vec<Place> = seats::beginning(&file, &layout, seat)?;
        for &place in &starts {
            opening.add(seat, place);
        }
        starts.extend(layout.start(seat));
        ways.refuse_dead_ends(&layout, seat, &starts, spec.board.goal(seat))?;
    }
    let game = Described {
        title: paint::intern(file.game.trim()),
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

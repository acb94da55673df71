//! Who plays, where their pawns begin, and whether all have the same game before them.

use raceboard_core::text::quote;
use raceboard_core::{Board, Kind, Place, RulesError, Seat, Side, Team};

use super::{Layout, Specials, blame, names};
use crate::file::{GameFile, Hit, PerSide};
use crate::play::SLOTS;

pub(super) fn sides(file: &GameFile, layout: &Layout) -> Result<Vec<Side>, RulesError> {
    let players = file.players.get();
    let teams = file.team_count();
    if !players.is_multiple_of(teams) {
        return Err(RulesError::new(
            "players",
            format!("{players} cannot make {teams} equal teams"),
        ));
    }
    let mut sides: Vec<Side> = Vec::new();
    for seat in layout.seats() {
        let colour = file.colour_of(layout.course(seat).side);
        let Some(colour) = colour.filter(|&colour| sides.iter().all(|side| side.colour != colour))
        else {
            return Err(RulesError::new(
                "colours",
                "each side that is played needs a colour of its own",
            ));
        };
        let (name, symbol) = crate::file::side_in(colour);
        sides.push(Side {
            name,
            symbol,
            colour,
            team: Team(seat.0 % teams),
        });
    }
    Ok(sides)
}

/// Refuses more pawns than the file allows, or than there is room for.
pub(super) fn check_room(file: &GameFile, layout: &Layout) -> Result<(), RulesError> {
    let pawns = usize::from(file.pawns.get());
    let players = usize::from(file.players.get());
    let goal = file.goal_squares.map(|squares| usize::from(squares.get()));
    let allowed = file.most_pawns.map(|most| most.get().into());
    let limits = [
        Some(SLOTS / players),
        allowed,
        goal.filter(|_| !file.own.stacks()),
    ];
    if let Some(most) = limits
        .into_iter()
        .flatten()
        .min()
        .filter(|&most| pawns > most)
    {
        return Err(RulesError::new(
            "pawns",
            format!("it must be from 1 to {most} here, not {pawns}"),
        ));
    }

    for seat in layout.seats() {
        let places = &layout.course(seat).places;
        let has_start = layout.start(seat).is_some();
        let (way, goal) = places.split_at(places.len().saturating_sub(goal.unwrap_or(1)));
        let is_shared = |place: &Place| {
            let mut others = layout.seats().filter(|&other| other != seat);
            others.any(|other| layout.course(other).places.contains(place))
        };
        let is_visited_twice = |place: &Place| layout.twins[place.index()] != *place;
        if layout.kind(layout.end(seat)) != Kind::Home {
            if file.goal_squares.is_none() {
                return Err(RulesError::new(
                    "route",
                    "end it with `home`, or else give `goal_squares`",
                ));
            }
            if way.is_empty()
                || goal
                    .iter()
                    .any(|place| is_shared(place) || is_visited_twice(place))
            {
                let problem = "each side needs its own, passed once, after the rest of its route. For one last square that all share, call it `home` instead";
                return Err(RulesError::new("goal_squares", problem));
            }
        }
        if file.hit == Hit::Start && !has_start {
            return Err(RulesError::new(
                "hit",
                "a hit sends a pawn to Start unless this says otherwise, and the route has none. Draw a `start`, or try `first-square`, `swap` or `rearmost`",
            ));
        }
        // A pawn that is sent to an empty square must find one, unless it can go to Start.
        let squares = way
            .iter()
            .filter(|&&place| layout.twins[place.index()] >= place && !layout.is_pinned(place))
            .count();
        let seeks_room = matches!(file.hit, Hit::Swap | Hit::Rearmost)
            || file.squares.values().any(|kind| kind.or_behind);
        if seeks_room && !has_start && squares <= pawns * players {
            return Err(RulesError::new(
                "pawns",
                "a route with no Start needs more squares than there are pawns",
            ));
        }
    }
    Ok(())
}

/// Refuses goal squares whose limits leave a pawn out.
pub(super) fn check_goal(file: &GameFile, board: &Board) -> Result<(), RulesError> {
    let room = |seat| {
        board
            .goal(Seat(seat))
            .iter()
            .map(|&place| board.capacity(place).min(SLOTS))
            .sum()
    };
    let most: usize = (0..file.players.get()).map(room).min().unwrap_or(0);
    if most < file.pawns.get().into() {
        return Err(RulesError::new(
            "pawns",
            format!("the goal squares hold only {most}"),
        ));
    }
    Ok(())
}

/// Where each of a seat's pawns begins.
pub(super) fn beginning(
    file: &GameFile,
    layout: &Layout,
    seat: Seat,
) -> Result<Vec<Place>, RulesError> {
    let pawns = usize::from(file.pawns.get());
    let named: Result<Vec<Place>, String> = match &file.begin {
        PerSide::One(list) => names::expand(list).and_then(|all| {
            all.iter()
                .map(|name| layout.counterpart(seat, name))
                .collect()
        }),
        PerSide::Each(lists) => match lists.get(layout.course(seat).side) {
            Some(list) => names::expand(list)
                .and_then(|all| all.iter().map(|name| layout.find(seat, name)).collect()),
            None => Err("a list needs an entry for each side that is played".to_owned()),
        },
    };
    let mut places = named.map_err(blame("begin"))?;
    match layout.start(seat) {
        Some(start) => places.resize(pawns, start),
        None if places.len() >= pawns => places.truncate(pawns),
        None => {
            return Err(RulesError::new(
                "begin",
                format!("the route has no Start, so name {pawns} squares"),
            ));
        }
    }
    Ok(places)
}

/// Each seat's counterpart of a square that a `word` names.
pub(super) fn counterparts(
    layout: &Layout,
    name: &str,
    word: &str,
) -> Result<Vec<Place>, RulesError> {
    let square = |seat| match layout.counterpart(seat, name)? {
        place if layout.kind(place) == Kind::Square && !layout.is_pinned(place) => Ok(place),
        _ => Err(format!("{} is not a square", quote(name))),
    };
    layout
        .seats()
        .map(square)
        .collect::<Result<_, _>>()
        .map_err(blame(word))
}

/// Whether handing each seat's pawns to the next, step for step, leaves the game as it was. `landmarks` are
/// lists with a place for each seat, which must then be handed on too.
pub(super) fn is_symmetric(
    layout: &Layout,
    specials: &Specials,
    landmarks: &[&Vec<Place>],
) -> bool {
    let next = |seat: Seat| Seat((seat.0 + 1) % layout.courses.len() as u8);
    let mut image: [Option<Place>; 256] = [None; 256];
    for seat in layout.seats() {
        let [ours, theirs] = [seat, next(seat)].map(|seat| &layout.course(seat).places);
        let mut pairs = ours.iter().zip(theirs);
        if ours.len() != theirs.len()
            || pairs.any(|(from, &to)| *image[from.index()].get_or_insert(to) != to)
        {
            return false;
        }
    }
    let handed = |place: Place| image[place.index()].unwrap_or(place);
    layout.seats().all(|seat| {
        let [ours, theirs] = [seat, next(seat)].map(Seat::index);
        let lines = layout.courses[ours]
            .lines
            .iter()
            .map(|line| Vec::from_iter(line.iter().copied().map(handed)));
        let is_alike = |&place: &Place| {
            let [from, to] = [place, handed(place)].map(Place::index);
            specials.effects[ours][from] == specials.effects[theirs][to]
                && specials.room[from] == specials.room[to]
                && specials.jumps[ours][from].map(handed) == specials.jumps[theirs][to]
                && handed(layout.twins[from]) == layout.twins[to]
        };
        lines.eq(layout.courses[theirs].lines.iter().cloned())
            && layout.courses[ours].places.iter().all(is_alike)
            && landmarks
                .iter()
                .all(|places| places.get(ours).copied().map(handed) == places.get(theirs).copied())
    })
}

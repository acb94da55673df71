//! How a game stands, in words: the score, the result, the board and the odds.

use raceboard_core::record::MAX_MOVES;
use raceboard_core::text::{count, list};
use raceboard_core::{Draw, Kind, Position, Seat, Spec, Team};
use raceboard_play::{Phase, Session};

use super::{Person, counters, face, place};

/// How many of a seat's pawns have finished: `2/7 off`.
pub fn finished(spec: &Spec, position: &Position, seat: Seat) -> String {
    let board = &spec.board;
    let place = if board.has_goal_squares() {
        "in goal"
    } else {
        board.name(board.home(seat))
    };
    format!("{}/{} {place}", position.finished(board, seat), spec.pawns)
}

/// How many steps a seat's pawns have yet to go.
fn pips(spec: &Spec, position: &Position, seat: Seat) -> usize {
    let pawns = position.pawns(seat).iter();
    pawns
        .filter_map(|&place| spec.board.to_go(seat, place))
        .sum()
}

/// How a seat stands: its finished pawns, or in a tables game its pip count first.
pub(crate) fn standing(spec: &Spec, position: &Position, seat: Seat) -> String {
    if !spec.board.has_tables_notation() {
        return finished(spec, position, seat);
    }
    let pips = count(pips(spec, position, seat), "pip");
    match position.finished(&spec.board, seat) {
        0 => pips,
        done => format!("{pips}, {done} {}", spec.board.name(spec.board.home(seat))),
    }
}

/// Everybody's pip count in a sentence, in a game whose players go by that.
pub fn pip_counts(session: &Session, position: &Position) -> Option<String> {
    let spec = session.spec();
    let of = |seat| {
        format!(
            "{} {}",
            Person::of(session, seat).object(),
            pips(spec, position, seat)
        )
    };
    let sentence = || format!("Pips: {}.", Vec::from_iter(spec.seats().map(of)).join(", "));
    spec.board.has_tables_notation().then(sentence)
}

/// The score, team by team.
pub fn score(session: &Session) -> String {
    let spec = session.spec();
    let position = session.position();
    let seat = |seat| {
        format!(
            "{} {}",
            Person::of(session, seat).object(),
            finished(spec, &position, seat)
        )
    };
    let team = |team| {
        spec.members(Team(team))
            .map(seat)
            .collect::<Vec<_>>()
            .join(" and ")
    };
    format!(
        "Score: {}.",
        (0..spec.teams() as u8)
            .map(team)
            .collect::<Vec<_>>()
            .join(", ")
    )
}

/// What a team is called: its one player, or `Team Red and Yellow`.
pub fn team(session: &Session, team: Team) -> String {
    let names: Vec<&str> = session
        .spec()
        .members(team)
        .map(|seat| session.name(seat))
        .collect();
    format!(
        "{}{}",
        if names.len() > 1 { "Team " } else { "" },
        list(names, "and")
    )
}

/// How the game ended, if it has.
pub fn result(session: &Session) -> Option<String> {
    match session.phase() {
        Phase::Won(winner) => {
            let ordinal = usize::from(session.places_taken()).checked_sub(1);
            let ordinal =
                ordinal.and_then(|later| ["second", "third", "fourth", "fifth"].get(later));
            let place = ordinal.map(|ordinal| format!(" {ordinal} place"));
            let spec = session.spec();
            let wins = match session.addressed().filter(|&you| spec.team(you) == winner) {
                Some(_) if spec.members(winner).count() > 1 => "Your team wins".to_owned(),
                Some(_) => "You win".to_owned(),
                None => format!("{} wins", team(session, winner)),
            };
            Some(format!("{wins}{}.", place.unwrap_or_default()))
        }
        Phase::Unfinished => Some(format!(
            "The game is unfinished: it has reached the limit of {MAX_MOVES} moves."
        )),
        Phase::Draw(_) | Phase::Move(..) => None,
    }
}

/// How a game was won, in a sentence to follow its [`result`].
pub fn margin(session: &Session) -> Option<String> {
    let Phase::Won(winner) = session.phase() else {
        return None;
    };
    let turns = count(session.turns().len(), "turn");
    if let Some(seat) = session.resigned() {
        return Some(format!(
            "{} resigned after {turns}.",
            Person::of(session, seat).subject()
        ));
    }
    let spec = session.spec();
    let position = session.position();
    let steps = |team: Team| -> usize {
        spec.members(team)
            .map(|seat| position.steps(&spec.board, seat))
            .sum()
    };
    let teams = (0..spec.teams() as u8).map(Team);
    let nearest = teams.filter(|&team| team != winner).map(steps).max()?;
    let unit = if spec.board.has_tables_notation() {
        "pip"
    } else {
        "step"
    };
    let lead = count(steps(winner).saturating_sub(nearest), unit);
    Some(format!("Ahead by {lead}, after {turns}."))
}

/// Where every pawn stands, one sentence a seat, from the front pawn back.
pub fn board(session: &Session, position: &Position, viewer: Seat) -> Vec<String> {
    let spec = session.spec();
    let describe = |seat| {
        let places = spec
            .board
            .route(seat)
            .iter()
            .rev()
            .filter(|&&at| position.count(seat, at) > 0);
        let parts = places.map(
            |&at| match (spec.board.site(at), position.count(seat, at)) {
                (site, count) if site.kind == Kind::Home => format!("{count} {}", site.name),
                (site, count) if site.kind == Kind::Start => {
                    format!("{count} in {}", place(spec, viewer, at))
                }
                (site, count) => format!(
                    "{}{} on {}{}",
                    if count == 1 {
                        "one".to_owned()
                    } else {
                        count.to_string()
                    },
                    if spec.board.is_pinned(at) {
                        " pinned"
                    } else {
                        ""
                    },
                    spec.board.title_for(viewer, at),
                    site.marking()
                        .map_or(String::new(), |mark| format!(" ({})", mark.title))
                ),
            },
        );
        let person = Person::of(session, seat);
        format!(
            "{} {} {}.",
            person.subject(),
            person.either("have", "has"),
            list(parts, "and")
        )
    };
    let counters = counters(spec, position)
        .into_iter()
        .map(|counter| counter + ".");
    let numbering = spec.board.has_tables_notation().then(|| {
        format!(
            "Points are numbered from {} side.",
            Person::of(session, viewer).possessive()
        )
    });
    let sides = numbering.into_iter().chain(spec.seats().map(describe));
    sides
        .chain(pip_counts(session, position))
        .chain(counters)
        .collect()
}

/// The cards still unseen in a position, once any draw on its table is gone too, or the odds of each throw.
pub(crate) fn odds(spec: &Spec, (position, draw): (Position, Option<Draw>)) -> Vec<String> {
    let chance = &spec.chance;
    if chance.hands().is_some() {
        return unseen_cards(spec, &position);
    }
    let discards = draw.map_or(position.discards, |draw| {
        chance.after(position.discards, draw)
    });
    let line = |(draw, outcome): (Draw, &raceboard_core::Outcome)| {
        let left = chance.left(discards, draw);
        let name = face(spec, draw);
        if chance.is_deck() {
            format!(
                "Card {name}: {left} left, {} discarded.",
                outcome.weight - left
            )
        } else {
            format!("Throw {name}: {left} in {}.", chance.total_left(discards))
        }
    };
    chance.outcomes().map(line).collect()
}

/// The same where cards are held. Those that are unseen are in the stock, or in another's hand.
fn unseen_cards(spec: &Spec, position: &Position) -> Vec<String> {
    let gone = position.gone(spec);
    let line = |(card, _)| {
        let (unseen, discarded) = (spec.chance.left(gone, card), position.discards.count(card));
        format!(
            "Card {}: {discarded} discarded, {unseen} unseen.",
            face(spec, card)
        )
    };
    let stock = count(position.hands.stock(spec, position.discards), "card");
    spec.chance
        .outcomes()
        .map(line)
        .chain([format!("The stock has {stock}.")])
        .collect()
}

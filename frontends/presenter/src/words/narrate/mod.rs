//! A game in words. Everything here is derived from events, so it serves every game.

mod deed;
mod hands;
mod person;
mod standing;

use raceboard_core::record::Played;
use raceboard_core::{
    Choice, Draw, Event, Face, Kind, Motion, Place, Position, Seat, Spec, Trip, Turn,
};
use raceboard_play::Session;

pub(crate) use deed::Deed;
pub(crate) use hands::cards;
pub use hands::hands;
pub use person::Person;
pub use standing::{board, finished, margin, pip_counts, result, score, team};
pub(crate) use standing::{odds, standing};

/// A place as a sentence names it while a seat is to move: `12`, or `Start`.
pub fn place(spec: &Spec, mover: Seat, place: Place) -> String {
    let name = spec.board.title_for(mover, place);
    match spec.board.site(place).kind {
        Kind::Start => capitalised(&name),
        _ => name,
    }
}

/// What stands between the two ends of a leg.
pub(crate) fn leg_sign(spec: &Spec, leg: Trip) -> char {
    match leg.motion {
        Motion::Swap => 'x',
        _ if spec.board.has_tables_notation() => '/',
        _ => '-',
    }
}

/// A leg as people write it: `12-15`.
pub(crate) fn leg(spec: &Spec, leg: Trip) -> String {
    let [from, to] = [leg.from, leg.to].map(|end| spec.board.title_for(leg.seat, end));
    format!("{from}{}{to}", leg_sign(spec, leg))
}

/// A whole move as people write it. Unlike its notation, it has no square's id.
pub(crate) fn written(spec: &Spec, mover: Seat, choice: &Choice) -> String {
    let legs = legs(spec, mover, choice);
    choice
        .spent
        .map_or(legs.clone(), |spent| hands::named(spec, spent, &legs))
}

/// The same without what it takes from a hand.
pub(crate) fn legs(spec: &Spec, mover: Seat, choice: &Choice) -> String {
    if choice.spent.is_none() && (choice.is_pass() || spec.board.has_tables_notation()) {
        return choice.shown().to_owned();
    }
    let whole = |trip: Trip| match spec.board.site(trip.from).owner {
        Some(owner) if owner != mover => {
            format!("{}'s {}", spec.sides[owner.index()].name, leg(spec, trip))
        }
        _ => leg(spec, trip),
    };
    Vec::from_iter(choice.legs().map(whole)).join(",")
}

/// `text` with a capital first letter.
pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_uppercase)
        .chain(letters)
        .collect()
}

/// A failure as a sentence.
pub fn sentence(error: &impl std::fmt::Display) -> String {
    let words = error.to_string();
    capitalised(words.strip_suffix('.').unwrap_or(&words)) + "."
}

/// What a draw is called on its face: `3`, `6-5`, or a card's title.
pub fn face(spec: &Spec, draw: Draw) -> String {
    let outcome = spec.chance.outcome(draw);
    match &outcome.face {
        Face::Card(title) => title.clone(),
        _ if spec.chance.is_named_by_dice(draw) => {
            Vec::from_iter(spec.chance.dice(draw).iter().map(u8::to_string)).join("-")
        }
        _ => outcome.name.clone(),
    }
}

/// The counters that players are shown, as in `6s in a row: 2`.
pub fn counters(spec: &Spec, position: &Position) -> Vec<String> {
    let shown = |(index, counter): (usize, &raceboard_core::Counter)| {
        let title = counter
            .title
            .as_ref()
            .filter(|_| position.memory[index] > 0)?;
        Some(format!(
            "{}: {}",
            capitalised(title),
            position.memory[index]
        ))
    };
    spec.board
        .counters()
        .iter()
        .enumerate()
        .filter_map(shown)
        .collect()
}

/// Draws in the order that people list them: by their numbers, and then those that have none.
pub fn in_order(spec: &Spec, draws: impl Iterator<Item = Draw>) -> Vec<Draw> {
    let mut draws: Vec<Draw> = draws.collect();
    draws.sort_by_key(|&draw| spec.chance.outcome(draw).name.parse().unwrap_or(u32::MAX));
    draws
}

/// What the game's draws are called: `card` or `throw`.
pub fn draw_noun(spec: &Spec) -> &'static str {
    if spec.chance.is_deck() {
        "card"
    } else {
        "throw"
    }
}

/// Who drew what, without a full stop: `Gold threw 3`. For a hand, it is what the seat to move holds.
pub fn drew(session: &Session, seat: Seat, draw: Draw) -> String {
    if draw == Draw::HAND {
        return hands::holds(session, &session.position(), seat);
    }
    let name = Person::of(session, seat).subject();
    let outcome = session.spec().chance.outcome(draw);
    match &outcome.face {
        Face::Card(title) => format!("{name} drew {title}"),
        Face::Sticks { light: 0, .. } if outcome.steps != 0 => {
            format!("{name} threw 0, which moves {}", outcome.name)
        }
        Face::Sticks { .. } | Face::Die => format!("{name} threw {}", face(session.spec(), draw)),
    }
}

/// The sentences of the turn with this index, beginning with its draw unless that `is_known`.
pub fn whole_turn(session: &Session, index: usize, is_known: bool) -> Vec<String> {
    let Played { seat, draw, .. } = session.turns()[index];
    let drew = (!is_known && draw != Draw::HAND).then(|| drew(session, seat, draw) + ".");
    drew.into_iter().chain(turn(session, index)).collect()
}

/// The sentences of the turn with this index, after its draw: one for each thing that happened.
pub fn turn(session: &Session, index: usize) -> Vec<String> {
    let Played {
        seat,
        choice,
        forced,
        ..
    } = &session.turns()[index];
    let person = Person::of(session, *seat);
    let name = person.subject();
    let mut said = Vec::new();
    if let Some(spending) = hands::spending(session, choice) {
        said.push(spending);
    } else if let Some(reason) = why_void(session, index) {
        said.push(sentence(&reason));
    } else if choice.is_pass() {
        said.push(match why_no_move(session, index) {
            _ if !forced => format!("{name} skipped."),
            Some(reason) => format!("{name} had no move ({}).", uncapitalised(&reason)),
            None => format!("{name} had no move."),
        });
    }
    let goes_on = index + 1 < session.turns().len() || !session.is_over();
    let mut bonuses = (0..).map(|leg| choice.bonuses_of(leg..leg + 1).next());
    // A bonus is told once all that follows from its leg has been.
    let mut earned = None;
    let tell = |steps| format!("{name} earned a bonus of {steps}.");
    for (journey, pawns) in choice.journeys() {
        if journey.motion.is_chosen() {
            said.extend(std::mem::replace(&mut earned, bonuses.next().flatten()).map(tell));
        }
        said.push(trip(session, *seat, journey, pawns));
    }
    said.extend(earned.map(tell));
    if goes_on && choice.events.contains(&Event::Again) {
        said.push(format!("{name} {} again.", person.either("go", "goes")));
    }
    said
}

/// Whether a turn's draw had no move.
fn is_stuck(turn: &Played) -> bool {
    turn.forced && turn.choice.is_pass() && turn.draw != Draw::HAND
}

/// Why a turn's draw had no move wherever the pawns stood, if that is why it had none.
fn why_void(session: &Session, index: usize) -> Option<String> {
    let turn = session.turns().get(index).filter(|turn| is_stuck(turn))?;
    session
        .rules()
        .why_void(&session.position_after(index), turn.draw)
}

/// Why a turn had no move, unless that seat's turn before had none for the same reason.
pub(crate) fn why_no_move(session: &Session, index: usize) -> Option<String> {
    if let Some(reason) = why_void(session, index) {
        return Some(capitalised(&reason));
    }
    let turns = session.turns();
    let reason = |index: usize| {
        let turn = turns.get(index).filter(|turn| is_stuck(turn))?;
        let position = session.position_after(index);
        let mut reasons = session.rules().why_stuck(&position, turn.draw).into_iter();
        // In a tables game it is the hindmost pawn that holds the others up.
        match session.spec().board.has_tables_notation() {
            true => reasons.next_back(),
            false => reasons.next(),
        }
    };
    let before = turns[..index]
        .iter()
        .rposition(|turn| turn.seat == turns[index].seat);
    reason(index).filter(|now| before.and_then(reason).as_ref() != Some(now))
}

fn uncapitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters
        .next()
        .into_iter()
        .flat_map(char::to_lowercase)
        .chain(letters)
        .collect()
}

/// What a ladder or a snake is called, if that is what a trip takes.
fn jump_name(spec: &Spec, trip: Trip) -> Option<String> {
    if trip.motion.is_chosen() || spec.board.jump(trip.from) != Some(trip.to) {
        return None;
    }
    let usual = match trip.motion {
        Motion::Slide => "ladder",
        Motion::SentBack => "snake",
        _ => return None,
    };
    Some(
        spec.board
            .site(trip.from)
            .marking()
            .map_or(usual, |mark| mark.title)
            .to_lowercase(),
    )
}

fn trip(session: &Session, mover: Seat, trip: Trip, pawns: usize) -> String {
    let spec = session.spec();
    let from = place(spec, mover, trip.from);
    let to = place(spec, mover, trip.to);
    let person = Person::of(session, trip.seat);
    let (owner, owners) = (person.subject(), person.possessive());
    let moved = match (trip.seat == mover, pawns) {
        (true, 1) => String::new(),
        (true, _) => format!(" {pawns} pawns"),
        (false, 1) => format!(" {owners} pawn"),
        (false, _) => format!(" {pawns} of {owners} pawns"),
    };
    let suffered = if pawns == 1 {
        format!("{owner} {}", person.either("were", "was"))
    } else {
        format!("{pawns} of {owners} pawns were")
    };
    let mover = Person::of(session, mover).subject();
    match trip.motion {
        _ if let Some(jump) = jump_name(spec, trip) => {
            format!("{owner} took the {jump} from {from} to {to}.")
        }
        Motion::Forward(_) if spec.board.site(trip.to).kind == Kind::Home => {
            format!(
                "{mover} took{} on {from} {to}.",
                if moved.is_empty() {
                    " the pawn"
                } else {
                    &moved
                }
            )
        }
        Motion::Forward(_) | Motion::Leap => format!("{mover} moved{moved} from {from} to {to}."),
        Motion::Backward(_) => format!("{mover} moved{moved} back from {from} to {to}."),
        Motion::Swap => format!("{mover} swapped{moved} from {from} to {to}."),
        Motion::Swapped => format!("{suffered} swapped from {from} to {to}."),
        Motion::Bumped => format!("{suffered} bumped from {from} to {to}."),
        Motion::Slide if spec.board.site(trip.from).link.is_none() => {
            format!("{owner} went on from {from} to {to}.")
        }
        Motion::Slide => format!("{owner} slid from {from} to {to}."),
        Motion::SentBack => format!("{suffered} sent back from {from} to {to}."),
        Motion::Pinned => format!("{suffered} pinned on {from}."),
        Motion::Freed => format!("{suffered} freed on {from}."),
    }
}

/// What follows from some trips in a move of `mover`, in a few words: `slides, bumps Blue`.
pub fn effects(session: &Session, mover: Seat, trips: impl Iterator<Item = Trip>) -> String {
    let whose = |seat| {
        if seat == mover {
            "own pawn"
        } else {
            Person::of(session, seat).object()
        }
    };
    let mut before = None;
    let mut effect = |trip: Trip| match trip.motion {
        _ if before
            .replace(trip)
            .is_some_and(|before| trip.accompanies(before)) =>
        {
            None
        }
        _ if let Some(jump) = jump_name(session.spec(), trip) => Some(format!(
            "{jump} to {}",
            place(session.spec(), mover, trip.to)
        )),
        Motion::Slide if session.spec().board.site(trip.from).link.is_none() => {
            Some(format!("on to {}", place(session.spec(), mover, trip.to)))
        }
        Motion::Swapped => Some(format!("swaps {}", whose(trip.seat))),
        Motion::Bumped => Some(format!("bumps {}", whose(trip.seat))),
        Motion::Pinned => Some(format!("pins {}", whose(trip.seat))),
        Motion::Freed => Some(format!("frees {}", whose(trip.seat))),
        Motion::Slide => Some("slides".to_owned()),
        Motion::SentBack => Some(format!(
            "{} back to {}",
            place(session.spec(), mover, trip.from),
            place(session.spec(), mover, trip.to)
        )),
        _ => None,
    };
    let hurts =
        |trip: Trip| trip.seat == mover && matches!(trip.motion, Motion::Swapped | Motion::Bumped);
    let mut effects = Vec::from_iter(trips.filter_map(|trip| Some((hurts(trip), effect(trip)?))));
    effects.dedup();
    // What hurts comes first, where it is least likely to be cut off.
    effects.sort_by_key(|&(hurts, _)| !hurts);
    let effects = Vec::from_iter(effects.into_iter().map(|(_, words)| words));
    effects.join(", ")
}

/// The whole result of a move that has not been made yet, as a sentence.
pub fn preview(session: &Session, mover: Seat, choice: &Choice) -> String {
    let spec = session.spec();
    let part = |(trip, pawns): (Trip, usize)| {
        let from = place(spec, mover, trip.from);
        let to = place(spec, mover, trip.to);
        let whose = if trip.seat == mover {
            "your own pawn"
        } else {
            session.name(trip.seat)
        };
        let words = match trip.motion {
            _ if let Some(jump) = jump_name(spec, trip) => format!("the {jump} to {to}"),
            Motion::Forward(_) if spec.board.site(trip.to).kind == Kind::Home => {
                format!("{from} goes {to}")
            }
            Motion::Forward(_) | Motion::Leap => format!("{from} to {to}"),
            Motion::Backward(_) => format!("{from} back to {to}"),
            Motion::Swap => format!("swap {from} with {to}"),
            Motion::Swapped => format!("{whose} goes to {to}"),
            Motion::Bumped => format!("{whose} on {from} is bumped to {to}"),
            Motion::Slide if spec.board.site(trip.from).link.is_none() => format!("on to {to}"),
            Motion::Slide if trip.seat == mover => format!("slide to {to}"),
            Motion::Slide => format!("{whose} slides to {to}"),
            Motion::SentBack => format!("{whose} on {from} is sent back to {to}"),
            Motion::Pinned => format!("{whose} on {from} is pinned"),
            Motion::Freed => format!("{whose} on {from} is freed"),
        };
        if pawns > 1 {
            format!("{words} ({pawns} pawns)")
        } else {
            words
        }
    };
    let parts = choice
        .is_pass()
        .then(|| "pass".to_owned())
        .into_iter()
        .chain(choice.journeys().into_iter().map(part));
    let again = match session.rules().referee().turn_of(&choice.result) {
        Ok(Turn::Won(team)) if team == spec.team(mover) => Some("you win".to_owned()),
        _ => choice
            .events
            .contains(&Event::Again)
            .then(|| "go again".to_owned()),
    };
    let sentence = format!("{}.", parts.chain(again).collect::<Vec<_>>().join("; "));
    if let Some(spent) = choice.spent {
        return capitalised(&(hands::named(spec, spent, sentence.trim_end_matches('.')) + "."));
    }
    // A square's name keeps its case.
    if sentence
        .chars()
        .nth(1)
        .is_some_and(|second| second.is_ascii_digit())
    {
        sentence
    } else {
        capitalised(&sentence)
    }
}

/// Whether a move knocks back a pawn of the mover's own team.
pub(crate) fn hurts_own_side(spec: &Spec, mover: Seat, choice: &Choice) -> bool {
    choice.trips().any(|trip| {
        matches!(trip.motion, Motion::Bumped | Motion::SentBack)
            && spec.team(trip.seat) == spec.team(mover)
    })
}

/// What somebody is told who leaves the room at a link before the end.
pub fn way_back(link: &str) -> String {
    format!("The room waits. Come back with `raceboard join {link}`.")
}

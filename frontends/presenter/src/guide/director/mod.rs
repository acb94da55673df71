//! Arranging a guided game, so that the learner moves at once and soon meets each rule.

mod learner;
mod rival;

use raceboard_core::{Choice, Draw, Place, Position, Seat, Turn};
use raceboard_play::Session;

use super::lessons::Topic;
use super::moment::{Moment, turns_of_learner};
use super::{LEARNER, Taught};
pub(super) use learner::learners_draw;
pub(super) use rival::rivals_turn;

const RIVAL: Seat = Seat(1);
/// For how many of the learner's turns the race may be held up, so that the two sides meet.
const CLASHING_TURNS: usize = 12;
/// How many extra turns in a row look like luck, and no more than that.
const MOST_IN_A_ROW: usize = 2;
/// The most moves that are looked at in one search. It bounds the work in a game with very many.
const BUDGET: usize = 1000;

fn draws(session: &Session, position: &Position) -> Vec<Draw> {
    let odds = session.spec().chance.odds(position.discards);
    let mut draws = Vec::from_iter(odds.map(|(draw, _)| draw));
    // Of draws that serve equally well, it should not always be the same.
    let first = session.whim().below(draws.len());
    draws.rotate_left(first);
    draws
}

/// Every draw that could come in a position, with each of its moves.
fn turns(session: &Session, position: Position) -> impl Iterator<Item = (Draw, Choice)> {
    draws(session, &position)
        .into_iter()
        .flat_map(move |draw| {
            let choices = session.rules().referee().choices(&position, draw);
            choices
                .into_iter()
                .flatten()
                .map(move |choice| (draw, choice))
        })
        .take(BUDGET)
}

/// The learner's turn in a position, with each draw that could come.
fn outlook(session: &Session, position: Position) -> impl Iterator<Item = Moment<'_>> {
    let draws = draws(session, &position).into_iter();
    draws.filter_map(move |draw| Moment::imagined(session, &[], position, draw))
}

/// How many turns the seat that is to move has just had.
fn in_a_row(session: &Session) -> usize {
    let mover = session.position().turn;
    session
        .turns()
        .iter()
        .rev()
        .take_while(|turn| turn.seat == mover)
        .count()
}

fn ends_the_game(session: &Session, choice: &Choice) -> bool {
    matches!(
        session.rules().referee().turn_of(&choice.result),
        Ok(Turn::Won(_))
    )
}

fn should_be_hit(taught: &Taught) -> bool {
    taught.contains(&Topic::Choosing) && !taught.contains(&Topic::BeingHit)
}

/// Whether the learner has yet to hit or to be hit, and should not be hurried past the rival before that.
fn awaits_a_clash(session: &Session, taught: &Taught) -> bool {
    let board = &session.spec().board;
    let is_shared = |&place: &Place| board.step(RIVAL, place).is_some();
    let has_clashed = taught.contains(&Topic::Hitting) && taught.contains(&Topic::BeingHit);
    !has_clashed
        && turns_of_learner(session.turns()) < CLASHING_TURNS
        && session.rules().has_decisions()
        && board.route(LEARNER).iter().any(is_shared)
}

/// Whether two of the rival's pawns could stand in the learner's way, as they have yet to.
fn awaits_a_wall(session: &Session, taught: &Taught) -> bool {
    let route = session.spec().board.route(RIVAL);
    let middle = route.len() / 3;
    let stands_at = |places: [Place; 2]| {
        let mut position = session.rules().referee().opening();
        for (pawn, place) in position.pawns(RIVAL).to_vec().into_iter().zip(places) {
            position.remove(RIVAL, pawn);
            position.add(RIVAL, place);
        }
        stands_in_the_way(session, &position, taught)
    };
    let mut walls = [middle, middle + 1]
        .into_iter()
        .map(|second| [route[middle], route[second]]);
    turns_of_learner(session.turns()) < CLASHING_TURNS && walls.any(stands_at)
}

/// Whether a rival's pawn, ahead of one of the learner's, may not be landed on for a reason that is new to them.
fn stands_in_the_way(session: &Session, position: &Position, taught: &Taught) -> bool {
    let progress = |&place: &Place| session.spec().board.progress(LEARNER, place);
    let rearmost = position.pawns(LEARNER).iter().filter_map(progress).min();
    let ahead = position
        .pawns(RIVAL)
        .iter()
        .filter(|place| progress(place) > rearmost);
    let mut reasons = ahead.filter_map(|&place| {
        session
            .rules()
            .referee()
            .why_refused(position, LEARNER, place)
    });
    reasons.any(|reason| !taught.contains(&Topic::Refused(reason)))
}

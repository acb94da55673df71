//! What the rival throws and plays. It hits the learner once, and offers itself to be hit or to be in the way.
//! Otherwise it keeps near and does no harm.

use raceboard_core::{Choice, Draw, Position, Seat};
use raceboard_play::Session;

use super::{
    BUDGET, CLASHING_TURNS, MOST_IN_A_ROW, awaits_a_clash, awaits_a_wall, ends_the_game, in_a_row,
    outlook, should_be_hit, stands_in_the_way, turns,
};
use crate::guide::lessons::{self, Topic, hit_in};
use crate::guide::moment::turns_of_learner;
use crate::guide::{LEARNER, Taught};

/// How many steps the rival likes to be ahead: near enough to be hit, or to be in the way.
const LEAD: usize = 3;

type Turn = (Draw, Choice);

/// What speaks against a turn. An earlier field outweighs all the later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Demerit {
    ends_the_game: bool,
    takes_the_learners_card: bool,
    goes_on_too_long: bool,
    steps_from_a_hit: usize,
    is_out_of_the_way: bool,
    steps_from_a_wall: Option<usize>,
    is_pass: bool,
    steps_from_its_lead: usize,
}

/// Every turn that the rival could have, the fittest first.
fn by_fitness(session: &Session, taught: &Taught) -> Vec<Turn> {
    let (spec, position) = (session.spec(), session.position());
    let rival = position.turn;
    let (hunter, prey) = match should_be_hit(taught) {
        true => (rival, LEARNER),
        false => (LEARNER, rival),
    };
    let seeks_a_clash = awaits_a_clash(session, taught);
    let builds_a_wall = awaits_a_wall(session, taught);
    let lead = position.steps(&spec.board, LEARNER) + LEAD * spec.pawns;
    let demerit = |(draw, choice): &Turn| {
        let after = &choice.result;
        let goes_again = after.turn == rival;
        let gap = gap(session, after, hunter, prey).filter(|_| seeks_a_clash);
        Demerit {
            ends_the_game: ends_the_game(session, choice),
            takes_the_learners_card: spec.chance.is_deck() && is_for_the_learner(session, *draw),
            goes_on_too_long: goes_again && in_a_row(session) >= MOST_IN_A_ROW,
            steps_from_a_hit: gap.map_or(usize::MAX, |gap| gap.saturating_sub(LEAD)),
            is_out_of_the_way: !stands_in_the_way(session, after, taught),
            steps_from_a_wall: spread(session, after, rival).filter(|_| builds_a_wall),
            is_pass: choice.is_pass(),
            steps_from_its_lead: after.steps(&spec.board, rival).abs_diff(lead)
                + usize::from(goes_again),
        }
    };
    let mut all = Vec::from_iter(turns(session, position));
    all.sort_by_cached_key(demerit);
    all
}

pub(in crate::guide) fn rivals_turn(session: &Session, taught: &Taught) -> Option<Turn> {
    let all = by_fitness(session, taught);
    let going_on = || {
        all.iter()
            .filter(|(_, choice)| !ends_the_game(session, choice))
    };
    let hitting = || going_on().filter(|(_, choice)| hit_in(choice).is_some());
    let harmless = || going_on().filter(|(_, choice)| choice.trips().all(|it| it.seat != LEARNER));
    // A second hit is worth its annoyance only early on, and for the sake of a lesson.
    let is_early = turns_of_learner(session.turns()) < CLASHING_TURNS;
    let hits_again = hitting().filter(|_| is_early && taught.contains(&Topic::BeingHit));
    let breadth = (BUDGET / all.len().max(1)).max(2);
    let tried = harmless().take(breadth).chain(hits_again.take(breadth));
    let instructive =
        tried.filter_map(|turn| Some((lesson_after(session, &turn.1, taught)?, turn)));
    let chosen = match should_be_hit(taught) {
        true => hitting().next(),
        false => instructive
            .min_by_key(|(topic, _)| topic.clone())
            .map(|(_, turn)| turn),
    };
    chosen.or(harmless().next()).or(all.first()).cloned()
}

/// The most pressing new lesson that a move of the rival makes possible.
fn lesson_after(session: &Session, choice: &Choice, taught: &Taught) -> Option<Topic> {
    let lessons = outlook(session, choice.result).flat_map(|next| lessons::all(&next));
    let topics = lessons.map(|lesson| lesson.topic);
    topics
        .filter(|topic| topic.needs_the_rival() && !taught.contains(topic))
        .min()
}

/// How far the nearest pawn of one seat is behind a pawn of another.
fn gap(session: &Session, position: &Position, hunter: Seat, prey: Seat) -> Option<usize> {
    let board = &session.spec().board;
    let along = |seat| {
        position
            .pawns(seat)
            .iter()
            .filter_map(|&place| board.progress(hunter, place))
    };
    let gaps = along(prey)
        .flat_map(|ahead| along(hunter).filter_map(move |behind| ahead.checked_sub(behind)));
    gaps.filter(|&gap| gap > 0).min()
}

/// How far a seat's pawns are from standing together, a little ahead of the learner's hindmost.
fn spread(session: &Session, position: &Position, seat: Seat) -> Option<usize> {
    let board = &session.spec().board;
    let along = |seat| {
        position
            .pawns(seat)
            .iter()
            .filter_map(|&place| board.progress(LEARNER, place))
    };
    let wanted = along(LEARNER).min()? + 2 * LEAD;
    Some(along(seat).map(|step| step.abs_diff(wanted)).sum())
}

/// Whether a card is one that the learner will need: one of the last of its kind, or one that goes far.
fn is_for_the_learner(session: &Session, card: Draw) -> bool {
    let chance = &session.spec().chance;
    let furthest = chance
        .outcomes()
        .map(|(_, outcome)| outcome.steps)
        .max()
        .unwrap_or(0);
    chance.left(session.position().discards, card) <= 1
        || chance.outcome(card).steps > furthest / 3 * 2
}

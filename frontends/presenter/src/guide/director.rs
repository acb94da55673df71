//! Arranging a guided game, so that the learner moves at once and soon meets each rule.

use std::cmp::Reverse;

use raceboard_core::{Choice, Draw, Place, Position, Seat, Turn};
use raceboard_play::Session;

use super::lessons::{self, Topic, hit_in};
use super::moment::{Moment, turns_of_learner};
use super::{LEARNER, Taught};

/// About how many moves are looked at, beyond the rival's own, to see what the learner could then be taught.
const LOOKED_BEYOND: usize = 1000;
/// How many of the learner's moves are tried, to see whether the rival could then hit.
const SAMPLE: usize = 4;
/// For how many of the learner's turns the race is held up, so that each side gets to hit the other.
const CLASHING_TURNS: usize = 12;
/// How many extra turns in a row look like luck, and no more than that.
const MOST_IN_A_ROW: usize = 2;
const RIVAL: Seat = Seat(1);
/// How many steps the rival likes to be ahead: near enough to be hit, or to be in the way.
const LEAD: usize = 3;

fn draws(session: &Session, position: &Position) -> Vec<Draw> {
    let odds = session.spec().chance.odds(position.discards);
    let mut draws = Vec::from_iter(odds.map(|(draw, _)| draw));
    // Of draws that serve equally well, it should not always be the same.
    let first = session.whim().below(draws.len());
    draws.rotate_left(first);
    draws
}

fn steps(session: &Session, position: &Position, seat: Seat) -> usize {
    position.steps(&session.spec().board, seat)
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

fn should_be_hit(taught: &Taught) -> bool {
    taught.contains(&Topic::Choosing) && !taught.contains(&Topic::BeingHit)
}

/// The draw that teaches the most pressing lesson, or else brings the next one nearer.
pub(super) fn learners_draw(session: &Session, taught: &Taught) -> Option<Draw> {
    let is_new_to_it = turns_of_learner(session.turns()) < 2;
    let lingers = awaits_a_clash(session, taught) || awaits_a_wall(session, taught);
    let merit = |moment: &Moment| {
        let topic = lessons::first(moment, taught).map(|lesson| lesson.topic);
        let topic = topic.filter(|topic| match topic {
            // A turn is not thrown away for this until the end is in sight.
            Topic::NoMove => taught.contains(&Topic::Finishing),
            _ => !(lingers && topic.comes_with_progress()),
        });
        let keeps_the_turn = moment
            .choices
            .iter()
            .any(|choice| choice.result.turn == LEARNER);
        let can_move = !moment.origins().is_empty();
        let is_exposed = || {
            moment
                .choices
                .iter()
                .take(SAMPLE)
                .all(|it| can_be_hit(session, &it.result))
        };
        (
            is_new_to_it && can_move,
            is_new_to_it && moment.has_choice(),
            topic
                .as_ref()
                .is_some_and(|topic| *topic <= Topic::Entering),
            lingers && should_be_hit(taught) && is_exposed(),
            topic.is_some(),
            !moment
                .choices
                .iter()
                .any(|choice| ends_the_game(session, choice)),
            topic.map(Reverse),
            can_move,
            is_new_to_it && leads_to_a_choice(moment),
            // The rival cannot play its part unless it gets a turn.
            !(keeps_the_turn && (lingers || in_a_row(session) >= MOST_IN_A_ROW)),
            if lingers {
                -headway(moment)
            } else {
                headway(moment)
            },
        )
    };
    let position = session.position();
    let draws = draws(session, &position).into_iter();
    let moments =
        draws.filter_map(|draw| Moment::imagined(session, session.turns(), position, draw));
    moments.max_by_key(merit).map(|moment| moment.draw)
}

/// How far the learner would have come after an average move. A pawn in front counts for more than two behind.
fn headway(moment: &Moment) -> isize {
    let board = &moment.spec().board;
    let after = |choice: &Choice| -> usize {
        let pawns = choice.result.pawns(LEARNER).iter();
        pawns
            .filter_map(|&place| board.progress(LEARNER, place))
            .map(|steps| steps * steps)
            .sum()
    };
    let moves = Vec::from_iter(moment.choices.iter().filter(|it| !it.is_pass()).map(after));
    (moves.iter().sum::<usize>() / moves.len().max(1)).cast_signed()
}

/// Whether the learner could be given a choice after any of a moment's moves, if no rival came between.
fn leads_to_a_choice(moment: &Moment) -> bool {
    moment.choices.iter().all(|choice| {
        let mut position = choice.result;
        position.turn = LEARNER;
        outlook(moment.session, position).any(|next| next.has_choice())
    })
}

/// The learner's turn in a position, with each draw that could come.
fn outlook(session: &Session, position: Position) -> impl Iterator<Item = Moment<'_>> {
    let draws = draws(session, &position).into_iter();
    draws.filter_map(move |draw| Moment::imagined(session, &[], position, draw))
}

/// Every draw that could come in a position, with each of its moves.
fn turns(session: &Session, position: Position) -> impl Iterator<Item = (Draw, Choice)> {
    draws(session, &position).into_iter().flat_map(move |draw| {
        let choices = session.rules().referee().choices(&position, draw);
        choices
            .into_iter()
            .flatten()
            .map(move |choice| (draw, choice))
    })
}

fn can_be_hit(session: &Session, position: &Position) -> bool {
    position.turn != LEARNER
        && turns(session, *position).any(|(_, choice)| hit_in(&choice).is_some())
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

/// The rival's draw and move. It hits the learner once, and offers itself to be hit or to be in the way. Otherwise
/// it keeps near and does no harm.
pub(super) fn rivals_turn(session: &Session, taught: &Taught) -> Option<(Draw, Choice)> {
    let rival = session.position().turn;
    let (hunter, prey) = if should_be_hit(taught) {
        (rival, LEARNER)
    } else {
        (LEARNER, rival)
    };
    let lingers = awaits_a_clash(session, taught);
    let level = steps(session, &session.position(), LEARNER) + LEAD * session.spec().pawns;
    let builds_a_wall = awaits_a_wall(session, taught);
    let chance = &session.spec().chance;
    let demerit = |(draw, choice): &(Draw, Choice)| {
        let goes_again = choice.result.turn == rival;
        let gap = gap(session, &choice.result, hunter, prey).filter(|_| lingers);
        (
            ends_the_game(session, choice),
            chance.is_deck() && is_for_the_learner(session, *draw),
            goes_again && in_a_row(session) >= MOST_IN_A_ROW,
            gap.map_or(usize::MAX, |gap| gap.saturating_sub(LEAD)),
            !stands_in_the_way(session, &choice.result, taught),
            spread(session, &choice.result, rival).filter(|_| builds_a_wall),
            choice.is_pass(),
            steps(session, &choice.result, rival).abs_diff(level) + usize::from(goes_again),
        )
    };
    let mut all = Vec::from_iter(turns(session, session.position()));
    all.sort_by_cached_key(demerit);
    let goes_on = |turn: &&(Draw, Choice)| !ends_the_game(session, &turn.1);
    let hitting = || {
        all.iter()
            .filter(goes_on)
            .filter(|(_, choice)| hit_in(choice).is_some())
    };
    let harmless = || {
        all.iter()
            .filter(goes_on)
            .filter(|(_, choice)| choice.trips().all(|trip| trip.seat != LEARNER))
    };
    let lesson_after = |(_, choice): &(Draw, Choice)| {
        let lessons = outlook(session, choice.result).flat_map(|next| lessons::all(&next));
        let topics = lessons.map(|lesson| lesson.topic);
        topics
            .filter(|topic| topic.needs_the_rival() && !taught.contains(topic))
            .min()
    };
    // A second hit is worth its annoyance only early on, and for the sake of a lesson.
    let may_hit_again =
        taught.contains(&Topic::BeingHit) && turns_of_learner(session.turns()) < CLASHING_TURNS;
    let breadth = (LOOKED_BEYOND / all.len().max(1)).max(2);
    let hits_again = hitting().filter(|_| may_hit_again).take(breadth);
    let tried = harmless().take(breadth).chain(hits_again);
    let chosen = match should_be_hit(taught) {
        true => hitting().next(),
        false => {
            let instructive = tried.filter_map(|turn| Some((lesson_after(turn)?, turn)));
            instructive
                .min_by(|one, other| one.0.cmp(&other.0))
                .map(|(_, turn)| turn)
        }
    };
    chosen.or(harmless().next()).or(all.first()).cloned()
}

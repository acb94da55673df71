//! Lessons on pawns that meet: hits, swaps, stacks, and whatever is in the way.

use raceboard_core::{Choice, Counts, Kind, Motion, Place, Trip};

use super::draws::void_reason;
use super::{Lesson, Topic, hit_in, is_knocked, kind, lesson, place_of, standing};
use crate::guide::LEARNER;
use crate::guide::moment::Moment;

pub(super) fn being_hit(moment: &Moment) -> Option<Lesson> {
    let (rival, hit) = moment.replies().find_map(|turn| {
        let is_there = |trip: &Trip| moment.position.count(LEARNER, trip.to) > 0;
        Some((turn.seat, hit_in(&turn.choice).filter(is_there)?))
    })?;
    let advice = match kind(moment, hit.to) == Kind::Start && moment.origins().contains(&hit.to) {
        true => format!("This {} can bring it in again.", moment.face()),
        false => "Look out for rivals that can reach you.".to_owned(),
    };
    let text = format!(
        "{} hit your pawn on {}, so it is now {}. {advice}",
        moment.session.name(rival),
        moment.name(hit.from),
        standing(moment, hit.to)
    );
    Some(lesson(
        Topic::BeingHit,
        "You were hit",
        text,
        [hit.from, hit.to],
    ))
}

pub(super) fn hits(moment: &Moment) -> impl Iterator<Item = Lesson> {
    moment.openings.iter().filter_map(|(leg, follows)| {
        let is_rival = |trip: &&Trip| moment.spec().team(trip.seat) != moment.spec().team(LEARNER);
        let hit = follows
            .iter()
            .filter(is_rival)
            .find(|it| is_knocked(it) && it.from == leg.to)?;
        let (topic, title, verb) = match leg.motion {
            Motion::Swap => return None,
            Motion::Leap if kind(moment, leg.from) == Kind::Start => {
                (Topic::Strike, "A strike", "jump straight onto")
            }
            _ => (Topic::Hitting, "Hitting", "land on"),
        };
        let fate = match hit.motion {
            Motion::Pinned => "Until you leave, that pins it on",
            Motion::Swapped => "The two change places, so it goes to",
            _ => "That sends it back to",
        };
        let text = format!(
            "Your pawn {} can {verb} {}'s on {}. {fate} {}.",
            standing(moment, leg.from),
            moment.session.name(hit.seat),
            moment.name(leg.to),
            place_of(moment, hit.to)
        );
        Some(lesson(topic, title, text, [leg.from, leg.to]))
    })
}

pub(super) fn swap(moment: &Moment) -> Option<Lesson> {
    let leg = moment.first_legs().find(|leg| leg.motion == Motion::Swap)?;
    let text = format!(
        "With this {} your pawn on {} may change places with the pawn on {}.",
        moment.face(),
        moment.name(leg.from),
        moment.name(leg.to)
    );
    Some(lesson(Topic::Swap, "Swapping", text, [leg.from, leg.to]))
}

pub(super) fn stack(moment: &Moment) -> Option<Lesson> {
    let is_carrying =
        |(leg, follows): &&(Trip, Vec<Trip>)| follows.iter().any(|it| it.accompanies(*leg));
    let (leg, _) = moment.openings.iter().find(is_carrying)?;
    let text = format!(
        "Your pawns on {} can travel together, as one.",
        moment.name(leg.from)
    );
    Some(lesson(Topic::Stack, "A stack", text, [leg.from]))
}

/// Why each pawn cannot go where the draw would take it.
pub(super) fn obstacles(moment: &Moment) -> impl Iterator<Item = Lesson> {
    let obstacle = |from| refused(moment, from).or_else(|| blocked(moment, from));
    moment.pawns().into_iter().filter_map(obstacle)
}

fn refused(moment: &Moment, from: Place) -> Option<Lesson> {
    let (board, referee) = (&moment.spec().board, moment.session.rules().referee());
    // A pawn that has yet to come in may not count at all, and at a fork it is not known which way it would.
    let step = board
        .step(LEARNER, from)
        .filter(|_| kind(moment, from) == Kind::Square && !board.has_forks())?;
    let counts = match moment.counts() {
        Counts::Each(counts) => counts,
        Counts::Whole | Counts::Shared(_) => vec![moment.spec().chance.outcome(moment.draw).steps],
    };
    counts
        .into_iter()
        .filter(|&steps| steps > 0)
        .find_map(|steps| {
            let &at = board
                .route(LEARNER)
                .get(step.checked_add_signed(steps.into())?)?;
            let is_reached = moment
                .first_legs()
                .any(|leg| (leg.from, leg.to) == (from, at));
            let reason = referee
                .why_refused(&moment.position, LEARNER, at)
                .filter(|_| !is_reached)?;
            // A game may have more to say of a pawn that has no move at all, such as which pair is in its way.
            let whole = referee.why_blocked(&moment.position, moment.draw, LEARNER, from);
            let says_more = moment.counts() == Counts::Whole
                && !moment.origins().contains(&from)
                && !whole.starts_with(reason);
            let why = if says_more { &whole } else { reason };
            let text = format!(
                "Your pawn on {} cannot move {steps}, to {}: {why}.",
                moment.name(from),
                moment.name(at)
            );
            Some(lesson(
                Topic::Refused(reason),
                "No landing",
                text,
                [from, at],
            ))
        })
}

fn blocked(moment: &Moment, from: Place) -> Option<Lesson> {
    let rules = moment.session.rules();
    let can_move = moment
        .choices
        .iter()
        .flat_map(Choice::legs)
        .any(|leg| leg.from == from);
    if can_move || void_reason(moment).is_some() {
        return None;
    }
    let reason = rules
        .referee()
        .why_blocked(&moment.position, moment.draw, LEARNER, from);
    // The first few words say which rule it is, and the numbers only where it applies.
    let words = reason
        .split([' ', ','])
        .filter(|word| word.chars().all(char::is_alphabetic));
    let topic = Topic::Blocked(Vec::from_iter(words.take(3)).join(" "));
    let text = format!(
        "Your pawn {} cannot move with this {}: {reason}.",
        standing(moment, from),
        moment.face()
    );
    Some(lesson(topic, "Held up", text, [from]))
}

//! Lessons on special squares.

use raceboard_core::{Motion, Trip};

use super::{Lesson, Topic, is_knocked, lesson, place_of, standing};
use crate::guide::LEARNER;
use crate::guide::moment::Moment;

pub(super) fn special(moment: &Moment) -> impl Iterator<Item = Lesson> {
    // Nobody should be invited to knock back a pawn of their own.
    let hurts = |trip: &Trip| is_knocked(trip) && trip.seat == LEARNER;
    let inviting = moment
        .openings
        .iter()
        .filter(move |(_, follows)| !follows.iter().any(hurts));
    inviting.filter_map(|(leg, _)| {
        let site = moment.spec().board.site(leg.to);
        let about = site.about.clone()?;
        let title = site.marking().map_or("A special square", |mark| mark.title);
        let text = format!("You can reach {}. {about}", moment.name(leg.to));
        // Ladders differ only in their numbers, and one of them teaches them all.
        let rule = about.replace(|letter: char| letter.is_ascii_digit(), "");
        let topic = Topic::Square(rule, moment.spec().board.climbs(leg.to));
        Some(lesson(topic, title, text, [leg.to]))
    })
}

/// A square that carries a pawn on or back, and has no words of its own to say so.
pub(super) fn jump(moment: &Moment) -> Option<Lesson> {
    let (leg, carried) = moment.openings.iter().find_map(|(leg, follows)| {
        let is_carried =
            |trip: &Trip| trip.seat == leg.seat && trip.from == leg.to && !is_knocked(trip);
        let carried = follows.iter().copied().find(is_carried)?;
        moment
            .spec()
            .board
            .site(leg.to)
            .about
            .is_none()
            .then_some((leg, carried))
    })?;
    let way = if carried.motion == Motion::SentBack {
        "back"
    } else {
        "on"
    };
    let text = format!(
        "A pawn that lands on {} does not stay there: it goes {way} to {}.",
        moment.name(leg.to),
        place_of(moment, carried.to)
    );
    Some(lesson(
        Topic::Jump,
        "Carried away",
        text,
        [leg.to, carried.to],
    ))
}

pub(super) fn fork(moment: &Moment) -> Option<Lesson> {
    let (one, other) = moment
        .first_legs()
        .filter(|_| moment.spec().board.has_forks())
        .find_map(|one| {
            let forks = |other: &Trip| {
                (other.from, other.motion) == (one.from, one.motion) && other.to != one.to
            };
            Some((one, moment.first_legs().find(forks)?))
        })?;
    let text = format!(
        "The way forks. Your pawn {} can go to {} or to {}.",
        standing(moment, one.from),
        moment.name(one.to),
        moment.name(other.to)
    );
    Some(lesson(Topic::Fork, "A fork", text, [one.to, other.to]))
}

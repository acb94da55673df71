//! Lessons on what a throw or a card allows.

use raceboard_core::text::{count, list};
use raceboard_core::{Choice, Counts, Event, Face, Lots, Motion, Trip};

use super::{Lesson, Topic, lesson, noun};
use crate::guide::moment::{Moment, turns_of_learner};
use crate::guide::{ARRANGED_TURNS, LEARNER};

pub(super) fn reading(moment: &Moment) -> Option<Lesson> {
    let chance = &moment.spec().chance;
    let outcome = chance.outcome(moment.draw);
    let Face::Sticks {
        light: light @ 1..,
        of,
    } = outcome.face
    else {
        return None;
    };
    let which = match chance.lots() {
        Lots::Sticks => "sticks that show their light side",
        Lots::Cowries => "shells that lie mouth up",
        Lots::Pyramids => "dice with a marked corner up",
    };
    let mut outcomes = chance.outcomes().map(|(_, outcome)| outcome);
    let blank = outcomes.find(|it| matches!(it.face, Face::Sticks { light: 0, .. }));
    let blank = blank.map(|blank| format!(" A throw of none counts as {}.", blank.name));
    let text = format!(
        "Count the {which}: {light} of {of} here, which counts as {}.{}",
        outcome.name,
        blank.unwrap_or_default()
    );
    Some(lesson(Topic::Reading, "Reading a throw", text, []))
}

pub(super) fn counts(moment: &Moment) -> Option<Lesson> {
    let legs = moment
        .choices
        .iter()
        .map(|choice| choice.legs().count())
        .max()?;
    let (topic, title, text) = match moment.counts() {
        // It is better learned by doing, but the learner may never bring a second pawn in.
        Counts::Shared(steps)
            if legs == 1 && turns_of_learner(moment.before) > ARRANGED_TURNS / 2 =>
        {
            let text = format!(
                "These {steps} steps can be shared between pawns, when more than one can move. Here one takes them all."
            );
            (Topic::Shared, "Sharing the steps", text)
        }
        _ if legs < 2 => return None,
        Counts::Whole => return None,
        Counts::Each(counts) if counts.len() < 2 => return None,
        Counts::Shared(steps) => {
            let text = format!(
                "You may share these {steps} steps between pawns. Move one part of the way, and another takes the rest."
            );
            (Topic::Shared, "Sharing the steps", text)
        }
        Counts::Each(counts) if counts.len() > 2 && counts.iter().all(|&it| it == counts[0]) => {
            let moves = count(counts.len(), "move");
            let text = format!(
                "This {} gives {moves} of {}, which you may share out among your pawns.",
                moment.face(),
                counts[0]
            );
            (Topic::Double, "A double", text)
        }
        Counts::Each(counts) => {
            let each = list(counts.iter().map(i8::to_string), "and");
            let text = format!(
                "The {each} are separate moves, for one pawn or for several. Make them one by one, and then confirm."
            );
            (Topic::EachCount, "One at a time", text)
        }
    };
    Some(lesson(topic, title, text, moment.origins()))
}

pub(super) fn bonus(moment: &Moment) -> Option<Lesson> {
    let earning = |choice: &Choice| choice.legs().next().zip(choice.bonuses_of(0..1).next());
    let (leg, steps) = moment.choices.iter().find_map(earning)?;
    let text = format!(
        "Moving from {} to {} earns a bonus: {steps} more steps, which one pawn takes in this same move if it can.",
        moment.name(leg.from),
        moment.name(leg.to)
    );
    Some(lesson(Topic::Bonus, "A bonus", text, [leg.from, leg.to]))
}

pub(super) fn backward(moment: &Moment) -> Option<Lesson> {
    let leg = moment
        .first_legs()
        .find(|leg| matches!(leg.motion, Motion::Backward(_)))?;
    let text = format!(
        "This {} can move a pawn backward: yours on {} would go to {}.",
        moment.face(),
        moment.name(leg.from),
        moment.name(leg.to)
    );
    Some(lesson(
        Topic::Backward,
        "Going back",
        text,
        [leg.from, leg.to],
    ))
}

pub(super) fn again(moment: &Moment) -> Option<Lesson> {
    let moves = || moment.choices.iter().filter(|choice| !choice.is_pass());
    let is_sure = moves().all(|choice| choice.events.contains(&Event::Again));
    // Otherwise it may be the square or the hit that gives it.
    let is_plain = |(leg, follows): &(Trip, Vec<Trip>)| {
        follows.is_empty() && moment.spec().board.site(leg.to).about.is_none()
    };
    let text = format!(
        "After this {} it is your turn again, with another {}.",
        moment.face(),
        noun(moment)
    );
    (is_sure && moment.openings.iter().any(is_plain))
        .then(|| lesson(Topic::Again, "Another go", text, moment.origins()))
}

pub(super) fn skip(moment: &Moment) -> Option<Lesson> {
    let may_skip = moment.choices.len() > 1 && moment.choices.iter().any(|it| it.is_pass());
    let text =
        "You need not make this move. If it would do you no good, you may skip it.".to_owned();
    may_skip.then(|| lesson(Topic::Skip, "Skipping", text, moment.origins()))
}

pub(super) fn no_move(moment: &Moment) -> Option<Lesson> {
    let why = void_reason(moment).unwrap_or("no pawn can use it".to_owned());
    let [pass] = &moment.choices[..] else {
        return None;
    };
    let (topic, title, text) = match (pass.is_held(), pass.result.turn) {
        (true, _) => (
            Topic::Held,
            "A throw in hand",
            format!("Nothing moves yet: {why}."),
        ),
        (false, turn) => {
            let then = if turn == LEARNER {
                ""
            } else {
                " Your turn ends."
            };
            (
                Topic::NoMove,
                "No move",
                format!("You have no move with this {}: {why}.{then}", moment.face()),
            )
        }
    };
    pass.is_pass()
        .then(|| lesson(topic, title, text, moment.pawns()))
}

/// Why the draw moves nothing wherever the pawns stand, if it does not.
pub(super) fn void_reason(moment: &Moment) -> Option<String> {
    let is_blank =
        moment.spec().chance.outcome(moment.draw).steps == 0 && moment.origins().is_empty();
    let reason = moment
        .session
        .rules()
        .why_void(&moment.position, moment.draw);
    reason.or_else(|| is_blank.then(|| "no pawn can use it".to_owned()))
}

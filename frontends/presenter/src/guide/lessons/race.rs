//! Lessons on the race itself: its goal, coming in, choosing and finishing.

use raceboard_core::text::count;
use raceboard_core::{Kind, Trip};

use super::{Lesson, Topic, kind, lesson, noun, standing};
use crate::guide::moment::{Moment, turns_of_learner};
use crate::guide::{ARRANGED_TURNS, LEARNER};
use crate::words::welcome;

pub(super) fn goal(moment: &Moment) -> Option<Lesson> {
    let leg = moment.first_legs().next()?;
    let pawn = standing(moment, leg.from);
    let pick = match kind(moment, leg.from) {
        Kind::Start => format!("This {} brings a pawn in: pick it {pawn}", moment.face()),
        _ if moment.spec().board.has_tables_notation() => {
            format!("They head for 1. Pick the one {pawn}")
        }
        _ => format!("Pick your pawn {pawn}"),
    };
    let text = format!(
        "Be first to get {}. {pick}, then the lit square. I arrange the {}s for a while.",
        welcome::goal(moment.spec()),
        noun(moment)
    );
    Some(lesson(Topic::Goal, &greeting(moment), text, [leg.from]))
}

pub(super) fn greeting(moment: &Moment) -> String {
    let name = moment.session.seats()[LEARNER.index()].name.as_ref();
    name.map_or("Welcome".to_owned(), |name| format!("Welcome, {name}"))
}

pub(super) fn choosing(moment: &Moment) -> Option<Lesson> {
    let origins = Some(moment.origins()).filter(|it| it.len() > 1 && moment.has_choice())?;
    let which = match origins[..] {
        [one, other] => format!(
            "the pawn {} or the one {}",
            standing(moment, one),
            standing(moment, other)
        ),
        _ => format!("any of {} marked pawns", origins.len()),
    };
    let text =
        format!("You can move {which}. If you are unsure, ask for a hint. Undo takes a move back.");
    Some(lesson(Topic::Choosing, "Your choice", text, origins))
}

pub(super) fn entering(moment: &Moment) -> Option<Lesson> {
    let enters = |leg: &Trip| kind(moment, leg.from) == Kind::Start;
    // Whoever has brought a pawn in has been told how, by the lesson that went with that.
    let own = moment.before.iter().filter(|turn| turn.seat == LEARNER);
    if own
        .flat_map(|turn| turn.choice.legs())
        .any(|leg| enters(&leg))
    {
        return None;
    }
    let (leg, _) = moment
        .openings
        .iter()
        .find(|(leg, follows)| enters(leg) && follows.is_empty())?;
    let text = format!(
        "A pawn {} is out of the race until it comes in. This {} can bring one in on {}.",
        standing(moment, leg.from),
        moment.face(),
        moment.name(leg.to)
    );
    Some(lesson(
        Topic::Entering,
        "Coming in",
        text,
        [leg.from, leg.to],
    ))
}

pub(super) fn finishing(moment: &Moment) -> Option<Lesson> {
    let goal = moment.spec().board.goal(LEARNER);
    let leg = moment
        .first_legs()
        .find(|leg| goal.contains(&leg.to) && !goal.contains(&leg.from))?;
    let text = format!(
        "Your pawn {} can finish with this {}. You win by getting {}.",
        standing(moment, leg.from),
        moment.face(),
        welcome::goal(moment.spec())
    );
    Some(lesson(
        Topic::Finishing,
        "Finishing",
        text,
        [leg.from, leg.to],
    ))
}

/// In a long game no pawn may have come near the end while the draws are arranged, and it must be told all the same.
pub(super) fn way_to_go(moment: &Moment) -> Option<Lesson> {
    let board = &moment.spec().board;
    let goal = board.goal(LEARNER);
    let racing = moment
        .pawns()
        .into_iter()
        .filter(|place| !goal.contains(place));
    let front = racing.max_by_key(|&place| board.progress(LEARNER, place))?;
    let steps = board
        .progress(LEARNER, goal[0])?
        .checked_sub(board.progress(LEARNER, front)?)?;
    let text = format!(
        "Your pawn {} is {} from the end. You win by getting {}.",
        standing(moment, front),
        count(steps, "step"),
        welcome::goal(moment.spec())
    );
    let is_due = turns_of_learner(moment.before) + 3 >= ARRANGED_TURNS;
    is_due.then(|| lesson(Topic::Finishing, "The way to go", text, [front, goal[0]]))
}

pub(super) fn chance(moment: &Moment) -> Option<Lesson> {
    let text = format!(
        "I have stopped arranging the {}s: from here on they are left to chance. Good luck!",
        noun(moment)
    );
    let is_due = turns_of_learner(moment.before) >= ARRANGED_TURNS;
    is_due.then(|| lesson(Topic::Chance, "On your own", text, []))
}

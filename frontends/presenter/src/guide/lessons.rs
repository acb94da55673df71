//! What there is to teach at a moment. Each lesson is read off the legal moves, the refusals and the events, so it
//! is true of its position, and any game has them.

use raceboard_core::text::{count, list};
use raceboard_core::{Choice, Counts, Event, Kind, Motion, Place, Trip};

use super::moment::{Moment, turns_of_learner};
use super::{ARRANGED_TURNS, LEARNER, Taught};
use crate::tips::Tip;
use crate::words::{narrate, welcome};

/// What a lesson is about. Of those that fit a moment, the earliest is taught.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Goal,
    BeingHit,
    EachCount,
    Choosing,
    Hitting,
    Strike,
    Entering,
    Swap,
    Shared,
    /// A special square, by what is said of it and whether it leads up or down.
    Square(String, Option<bool>),
    /// A landing that is refused, by its reason.
    Refused(&'static str),
    Finishing,
    /// A pawn that cannot move, by the words of its reason.
    Blocked(String),
    Jump,
    Fork,
    Stack,
    Double,
    Backward,
    Again,
    Skip,
    NoMove,
    Chance,
}

impl Topic {
    /// Whether it can depend on where the rival's pawns are, or on what they have done.
    pub(super) fn needs_the_rival(&self) -> bool {
        matches!(
            self,
            Self::Hitting | Self::Strike | Self::Entering | Self::Refused(_) | Self::Swap
        )
    }

    /// Whether seeking it out takes the learner far along the route.
    pub(super) fn comes_with_progress(&self) -> bool {
        matches!(self, Self::Finishing | Self::Blocked(_) | Self::Double)
    }
}

#[derive(Debug)]
pub(super) struct Lesson {
    pub(super) topic: Topic,
    pub(super) tip: Tip,
}

fn lesson(topic: Topic, title: &str, text: String, marks: impl Into<Vec<Place>>) -> Lesson {
    let tip = Tip {
        marks: marks.into(),
        ..Tip::new(title, text)
    };
    Lesson { topic, tip }
}

/// The most pressing lesson of a moment that has not been `taught`.
pub(super) fn first(moment: &Moment, taught: &Taught) -> Option<Lesson> {
    let new = all(moment)
        .into_iter()
        .filter(|lesson| !taught.contains(&lesson.topic));
    let mut lesson = new.min_by(|one, other| one.topic.cmp(&other.topic))?;
    if matches!(lesson.topic, Topic::Hitting | Topic::Entering) && again(moment).is_some() {
        lesson.tip.text += " Then it is your turn again.";
    }
    Some(lesson)
}

/// Every lesson that is true of a moment.
pub(super) fn all(moment: &Moment) -> Vec<Lesson> {
    let single = [
        goal, being_hit, choosing, entering, counts, finishing, way_to_go, swap, jump, fork, stack,
        backward, again, skip, no_move, chance,
    ];
    let single = single.into_iter().filter_map(|find| find(moment));
    single
        .chain(hits(moment))
        .chain(squares(moment))
        .chain(obstacles(moment))
        .collect()
}

fn noun(moment: &Moment) -> &'static str {
    narrate::draw_noun(moment.spec())
}

fn kind(moment: &Moment, place: Place) -> Kind {
    moment.spec().board.site(place).kind
}

/// Where a pawn stands, as in `on 12`, `in Start` or `on the bar`.
fn standing(moment: &Moment, place: Place) -> String {
    let site = moment.spec().board.site(place);
    match site.kind {
        Kind::Start if site.name == "start" => "in Start".to_owned(),
        Kind::Start => format!("on the {}", site.name),
        _ => format!("on {}", moment.name(place)),
    }
}

/// Whether a trip is that of a pawn which is knocked away.
fn is_knocked(trip: &Trip) -> bool {
    matches!(trip.motion, Motion::Bumped | Motion::Swapped)
}

/// The trip of the learner's pawn that a rival's move hits, if it hits one.
pub(super) fn hit_in(choice: &Choice) -> Option<Trip> {
    let is_a_swap = choice.legs().any(|leg| leg.motion == Motion::Swap);
    choice
        .trips()
        .find(|trip| is_knocked(trip) && trip.seat == LEARNER && !is_a_swap)
}

fn goal(moment: &Moment) -> Option<Lesson> {
    let leg = moment.first_legs().next()?;
    let text = format!(
        "Be first to get {}. Pick your pawn {}, then the square that lights up. I arrange the {}s for a while.",
        welcome::goal(moment.spec()),
        standing(moment, leg.from),
        noun(moment)
    );
    let name = moment.session.seats()[LEARNER.index()].name.as_ref();
    let title = name.map_or("Welcome".to_owned(), |name| format!("Welcome, {name}"));
    Some(lesson(Topic::Goal, &title, text, [leg.from]))
}

fn being_hit(moment: &Moment) -> Option<Lesson> {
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

fn choosing(moment: &Moment) -> Option<Lesson> {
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

fn entering(moment: &Moment) -> Option<Lesson> {
    let enters = |leg: &Trip| kind(moment, leg.from) == Kind::Start;
    let (leg, _) = moment
        .openings()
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

fn counts(moment: &Moment) -> Option<Lesson> {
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

fn hits(moment: &Moment) -> impl Iterator<Item = Lesson> {
    moment.openings().filter_map(|(leg, follows)| {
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

/// A place after "to": `12`, `Start` or `the bar`.
fn place_of(moment: &Moment, place: Place) -> String {
    let standing = standing(moment, place);
    standing.split_once(' ').unwrap_or_default().1.to_owned()
}

fn squares(moment: &Moment) -> impl Iterator<Item = Lesson> {
    moment.first_legs().filter_map(|leg| {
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

fn finishing(moment: &Moment) -> Option<Lesson> {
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
fn way_to_go(moment: &Moment) -> Option<Lesson> {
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

/// Why each pawn cannot go where the draw would take it.
fn obstacles(moment: &Moment) -> impl Iterator<Item = Lesson> {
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
            let text = format!(
                "Your pawn on {} cannot move {steps}, to {}: {reason}.",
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

/// Why the draw moves nothing wherever the pawns stand, if it does not.
fn void_reason(moment: &Moment) -> Option<String> {
    let is_blank =
        moment.spec().chance.outcome(moment.draw).steps == 0 && moment.origins().is_empty();
    let reason = moment
        .session
        .rules()
        .why_void(&moment.position, moment.draw);
    reason.or_else(|| is_blank.then(|| "no pawn can use it".to_owned()))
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

fn swap(moment: &Moment) -> Option<Lesson> {
    let leg = moment.first_legs().find(|leg| leg.motion == Motion::Swap)?;
    let text = format!(
        "With this {} your pawn on {} may change places with the pawn on {}.",
        moment.face(),
        moment.name(leg.from),
        moment.name(leg.to)
    );
    Some(lesson(Topic::Swap, "Swapping", text, [leg.from, leg.to]))
}

/// A square that carries a pawn on or back, and has no words of its own to say so.
fn jump(moment: &Moment) -> Option<Lesson> {
    let (leg, carried) = moment.openings().find_map(|(leg, follows)| {
        let is_carried =
            |trip: &Trip| trip.seat == leg.seat && trip.from == leg.to && !is_knocked(trip);
        let carried = follows.into_iter().find(is_carried)?;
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

fn fork(moment: &Moment) -> Option<Lesson> {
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

fn stack(moment: &Moment) -> Option<Lesson> {
    let is_carrying =
        |(leg, follows): &(Trip, Vec<Trip>)| follows.iter().any(|it| it.accompanies(*leg));
    let (leg, _) = moment.openings().find(is_carrying)?;
    let text = format!(
        "Your pawns on {} can travel together, as one.",
        moment.name(leg.from)
    );
    Some(lesson(Topic::Stack, "A stack", text, [leg.from]))
}

fn backward(moment: &Moment) -> Option<Lesson> {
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

fn again(moment: &Moment) -> Option<Lesson> {
    let moves = || moment.choices.iter().filter(|choice| !choice.is_pass());
    let is_sure = moves().all(|choice| choice.events.contains(&Event::Again));
    // Otherwise it may be the square that gives it, which has its own lesson.
    let is_plain = |leg: Trip| moment.spec().board.site(leg.to).about.is_none();
    let text = format!(
        "After this {} it is your turn again, with another {}.",
        moment.face(),
        noun(moment)
    );
    (is_sure && moment.first_legs().any(is_plain))
        .then(|| lesson(Topic::Again, "Another go", text, moment.origins()))
}

fn skip(moment: &Moment) -> Option<Lesson> {
    let may_skip = moment.choices.len() > 1 && moment.choices.iter().any(|it| it.is_pass());
    let text =
        "You need not make this move. If it would do you no good, you may skip it.".to_owned();
    may_skip.then(|| lesson(Topic::Skip, "Skipping", text, moment.origins()))
}

fn no_move(moment: &Moment) -> Option<Lesson> {
    let why = void_reason(moment).unwrap_or("no pawn can use it".to_owned());
    let text = format!("You have no move with this {}: {why}.", moment.face());
    moment
        .origins()
        .is_empty()
        .then(|| lesson(Topic::NoMove, "No move", text, moment.pawns()))
}

fn chance(moment: &Moment) -> Option<Lesson> {
    let text = format!(
        "I have stopped arranging the {}s: from here on they are left to chance. Good luck!",
        noun(moment)
    );
    let is_due = turns_of_learner(moment.before) >= ARRANGED_TURNS;
    is_due.then(|| lesson(Topic::Chance, "On your own", text, []))
}

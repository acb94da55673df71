//! What there is to teach at a moment. Each lesson is read off the legal moves, the refusals and the events, so it
//! is true of its position, and any game has them.

mod draws;
mod hand;
mod pawns;
mod race;
mod squares;

use raceboard_core::{Choice, Draw, Kind, Motion, Place, Trip};

use super::moment::Moment;
use super::{LEARNER, Taught};
use crate::tips::Tip;
use crate::words::narrate;

/// What a lesson is about. Of those that fit a moment, the earliest is taught.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Topic {
    Goal,
    Gift,
    BeingHit,
    /// What a card of the hand does.
    Card(Draw),
    Entering,
    EachCount,
    Double,
    Bonus,
    Choosing,
    Backward,
    Hitting,
    Strike,
    Swap,
    Shared,
    /// A throw that is held, to be spent with the next.
    Held,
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
    Again,
    Skip,
    NoMove,
    Chance,
    /// How sticks and their like are counted. Almost any throw shows that, so it waits for a quiet turn.
    Reading,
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
        matches!(self, Self::Finishing | Self::Blocked(_))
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
    if matches!(lesson.topic, Topic::Hitting | Topic::Entering) && draws::again(moment).is_some() {
        lesson.tip.text += " Then it is your turn again.";
    }
    Some(lesson)
}

/// Every lesson that is true of a moment.
pub(super) fn all(moment: &Moment) -> Vec<Lesson> {
    if moment.draw == Draw::HAND {
        let mut lessons = hand::all(moment);
        lessons.extend(pawns::being_hit(moment));
        return lessons;
    }
    let single = [
        race::goal,
        race::choosing,
        race::entering,
        race::finishing,
        race::way_to_go,
        race::chance,
        draws::reading,
        draws::counts,
        draws::bonus,
        draws::backward,
        draws::again,
        draws::skip,
        draws::no_move,
        pawns::being_hit,
        pawns::swap,
        pawns::stack,
        squares::jump,
        squares::fork,
    ];
    let single = single.into_iter().filter_map(|find| find(moment));
    single
        .chain(pawns::hits(moment))
        .chain(squares::special(moment))
        .chain(pawns::obstacles(moment))
        .collect()
}

fn noun(moment: &Moment) -> &'static str {
    narrate::draw_noun(moment.spec())
}

fn kind(moment: &Moment, place: Place) -> Kind {
    moment.spec().board.site(place).kind
}

/// A place in a sentence: `12`, `Start` or `the bar`.
fn place_of(moment: &Moment, place: Place) -> String {
    let site = moment.spec().board.site(place);
    match site.kind {
        Kind::Start if site.name != "start" => format!("the {}", site.name),
        _ => moment.name(place),
    }
}

/// Where a pawn stands: `on 12`, `in Start` or `on the bar`.
fn standing(moment: &Moment, place: Place) -> String {
    let is_pool = moment.spec().board.name(place) == "start";
    format!(
        "{} {}",
        if is_pool { "in" } else { "on" },
        place_of(moment, place)
    )
}

/// Whether a trip is that of a pawn which is knocked away.
fn is_knocked(trip: &Trip) -> bool {
    trip.motion.is_hit()
}

/// The trip of the learner's pawn that a rival's move hits, if it hits one.
pub(super) fn hit_in(choice: &Choice) -> Option<Trip> {
    let is_a_swap = choice.legs().any(|leg| leg.motion == Motion::Swap);
    choice
        .trips()
        .find(|trip| is_knocked(trip) && trip.seat == LEARNER && !is_a_swap)
}

//! Which throw or card the learner gets.

use std::cmp::Reverse;

use raceboard_core::{Choice, Draw, Position};
use raceboard_play::Session;

use super::{
    MOST_IN_A_ROW, awaits_a_clash, awaits_a_wall, draws, ends_the_game, in_a_row, outlook,
    should_be_hit, turns,
};
use crate::guide::lessons::{self, Topic, hit_in};
use crate::guide::moment::{Moment, turns_of_learner};
use crate::guide::{LEARNER, Taught};

/// How many of the learner's moves are tried, to see what could follow.
const SAMPLE: usize = 4;

/// What speaks for a draw. An earlier field outweighs all the later ones.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Merit {
    lets_a_newcomer_move: bool,
    lets_a_newcomer_choose: bool,
    teaches_the_basics: bool,
    lets_the_rival_hit: bool,
    teaches: bool,
    keeps_the_game_going: bool,
    topic: Option<Reverse<Topic>>,
    can_move: bool,
    leads_a_newcomer_to_a_choice: bool,
    /// The rival cannot play its part unless it gets a turn.
    lets_the_rival_play: bool,
    /// Headway, or the lack of it while the learner should linger.
    pace: isize,
}

/// The draw that teaches the most pressing lesson, or else brings the next one nearer.
pub(in crate::guide) fn learners_draw(session: &Session, taught: &Taught) -> Option<Draw> {
    let is_newcomer = turns_of_learner(session.turns()) < 2;
    let lingers = awaits_a_clash(session, taught) || awaits_a_wall(session, taught);
    let is_rivals_due = lingers || in_a_row(session) >= MOST_IN_A_ROW;
    let is_timely = |topic: &Topic| match topic {
        // A turn is not thrown away for this until the end is in sight.
        Topic::NoMove => taught.contains(&Topic::Finishing),
        Topic::Reading => false,
        _ => !(lingers && topic.comes_with_progress()),
    };
    let merit = |moment: &Moment| {
        let lesson = lessons::first(moment, taught);
        let topic = lesson.map(|lesson| lesson.topic).filter(is_timely);
        let moves = || moment.choices.iter();
        let can_move = !moment.origins().is_empty();
        let is_exposed = |choice: &Choice| can_be_hit(session, &choice.result);
        Merit {
            lets_a_newcomer_move: is_newcomer && can_move,
            lets_a_newcomer_choose: is_newcomer && moment.has_choice(),
            teaches_the_basics: topic.as_ref().is_some_and(|it| *it <= Topic::Strike),
            lets_the_rival_hit: lingers
                && should_be_hit(taught)
                && moves().take(SAMPLE).all(is_exposed),
            teaches: topic.is_some(),
            keeps_the_game_going: !moves().any(|choice| ends_the_game(session, choice)),
            topic: topic.map(Reverse),
            can_move,
            leads_a_newcomer_to_a_choice: is_newcomer && leads_to_a_choice(moment),
            lets_the_rival_play: !is_rivals_due || moves().all(|it| it.result.turn != LEARNER),
            pace: headway(moment) * if lingers { -1 } else { 1 },
        }
    };
    let position = session.position();
    let imagine = |draw| Moment::imagined(session, session.turns(), position, draw);
    let moments = draws(session, &position).into_iter().filter_map(imagine);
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
    moment.choices.iter().take(SAMPLE).all(|choice| {
        let mut position = choice.result;
        position.turn = LEARNER;
        outlook(moment.session, position).any(|next| next.has_choice())
    })
}

fn can_be_hit(session: &Session, position: &Position) -> bool {
    position.turn != LEARNER
        && turns(session, *position).any(|(_, choice)| hit_in(&choice).is_some())
}

//! The guide of a first game. It teaches each rule when the learner is about to meet it, and arranges the draws and
//! the rival's moves so that they soon do.
//!
//! All that it knows follows from the turns that have been played, so a game that is taken up again, or taken back,
//! has the guide that it had then.

mod director;
mod lessons;
mod moment;

use std::collections::BTreeSet;

use raceboard_core::{Choice, Seat};
use raceboard_play::{Phase, Player, Session};

use crate::tips::Tip;
use lessons::Topic;
use moment::Moment;

/// The learner's seat.
const LEARNER: Seat = Seat(0);
/// For how many of the learner's turns the draws are arranged.
const ARRANGED_TURNS: usize = 25;
/// After so many turns it has nothing more to say, which bounds the work of taking up a long game.
const LAST_TURN: usize = 300;

/// What the learner has been told.
type Taught = BTreeSet<Topic>;

#[derive(Debug, Default)]
pub(crate) struct Guide {
    /// What it taught at each of the turns that have been played, and at the present one.
    topics: Vec<Option<Topic>>,
    /// The lesson of the present turn.
    pub(crate) lesson: Option<Tip>,
    /// The move that it has chosen for the rival.
    pub(crate) reply: Option<Choice>,
}

impl Guide {
    /// Takes up the turn at which a game stands. If that `is_new`, its draw may be arranged.
    pub(crate) fn follow(&mut self, session: &mut Session, is_new: bool) {
        (self.lesson, self.reply) = (None, None);
        let played = session.turns().len();
        if played > LAST_TURN {
            return;
        }
        self.topics.truncate(played);
        for index in self.topics.len()..played {
            let moment = Moment::at(session, index, session.turns()[index].draw);
            let lesson = moment.and_then(|moment| lessons::first(&moment, &self.taught()));
            self.topics.push(lesson.map(|lesson| lesson.topic));
        }
        let taught = self.taught();
        if is_new
            && !session.rules().has_hands()
            && moment::turns_of_learner(session.turns()) < ARRANGED_TURNS
        {
            self.direct(session, &taught);
        }
        let moment = session
            .draw()
            .and_then(|draw| Moment::at(session, played, draw));
        let lesson = moment.and_then(|moment| lessons::first(&moment, &taught));
        self.topics
            .push(lesson.as_ref().map(|lesson| lesson.topic.clone()));
        self.lesson = lesson.map(|lesson| lesson.tip);
    }

    fn taught(&self) -> Taught {
        self.topics.iter().flatten().cloned().collect()
    }

    fn direct(&mut self, session: &mut Session, taught: &Taught) {
        let (draw, reply) = match session.phase() {
            Phase::Move(LEARNER, _) => (director::learners_draw(session, taught), None),
            Phase::Move(seat, _) if *session.player(seat) == Player::Random => {
                director::rivals_turn(session, taught).unzip()
            }
            _ => return,
        };
        if draw.is_some_and(|draw| session.arrange(draw).is_ok()) {
            self.reply = reply;
        }
    }
}

//! One of the learner's turns, as it is or as it could be.

use raceboard_core::record::Played;
use raceboard_core::{Choice, Counts, Draw, Place, Position, Spec, Trip};
use raceboard_play::Session;

use super::LEARNER;
use crate::words::narrate;

/// Everything that a lesson may be drawn from.
pub(super) struct Moment<'a> {
    pub(super) session: &'a Session,
    /// The turns before it.
    pub(super) before: &'a [Played],
    pub(super) position: Position,
    pub(super) draw: Draw,
    pub(super) choices: Vec<Choice>,
    /// Each different first leg, with what follows from it. These can be seen on the board as it stands.
    pub(super) openings: Vec<(Trip, Vec<Trip>)>,
}

pub(super) fn turns_of_learner(turns: &[Played]) -> usize {
    turns.iter().filter(|turn| turn.seat == LEARNER).count()
}

fn openings(choices: &[Choice]) -> Vec<(Trip, Vec<Trip>)> {
    let mut openings: Vec<(Trip, Vec<Trip>)> = Vec::new();
    for choice in choices {
        let is_new = |leg: &Trip| openings.iter().all(|(known, _)| known != leg);
        if let Some(leg) = choice.legs().next().filter(is_new) {
            let follows = choice.trips_of(0..1).filter(|it| !it.motion.is_chosen());
            openings.push((leg, follows.collect()));
        }
    }
    openings
}

impl<'a> Moment<'a> {
    /// The turn with this index and some draw, if it is the learner's.
    pub(super) fn at(session: &'a Session, index: usize, draw: Draw) -> Option<Self> {
        let position = session.position_after(index);
        // What is said must hold for every order in which a move's legs can be made.
        let orders = (position.turn == LEARNER)
            .then(|| session.rules().referee().orders(&position, draw))?
            .ok()?;
        Some(Self {
            session,
            before: &session.turns()[..index],
            position,
            draw,
            openings: openings(&orders),
            choices: orders,
        })
    }

    /// One that could come, if it would be the learner's. To be quick, it has each move in one order only.
    pub(super) fn imagined(
        session: &'a Session,
        before: &'a [Played],
        position: Position,
        draw: Draw,
    ) -> Option<Self> {
        let is_learners = position.turn == LEARNER;
        let choices = is_learners
            .then(|| session.rules().referee().choices(&position, draw))?
            .ok()?;
        Some(Self {
            session,
            before,
            position,
            draw,
            openings: openings(&choices),
            choices,
        })
    }

    pub(super) fn spec(&self) -> &'a Spec {
        self.session.spec()
    }

    pub(super) fn name(&self, place: Place) -> String {
        narrate::place(self.spec(), LEARNER, place)
    }

    /// The draw as a sentence calls it: `6-5`, or a card's title.
    pub(super) fn face(&self) -> String {
        narrate::face(self.spec(), self.draw)
    }

    pub(super) fn counts(&self) -> Counts {
        self.session
            .rules()
            .referee()
            .counts_of(&self.position, self.draw)
    }

    pub(super) fn first_legs(&self) -> impl Iterator<Item = Trip> {
        self.openings.iter().map(|&(leg, _)| leg)
    }

    /// The places of the learner's pawns that have yet to finish.
    pub(super) fn pawns(&self) -> Vec<Place> {
        let home = self.spec().board.home(LEARNER);
        let mut places = self.position.pawns(LEARNER).to_vec();
        places.retain(|&place| place != home);
        places.dedup();
        places
    }

    /// The places from which a move can begin.
    pub(super) fn origins(&self) -> Vec<Place> {
        let mut origins = Vec::from_iter(self.first_legs().map(|leg| leg.from));
        origins.sort_unstable();
        origins.dedup();
        origins
    }

    /// Whether it matters which pawn is moved, or where to.
    pub(super) fn has_choice(&self) -> bool {
        let mut results = self
            .choices
            .iter()
            .filter(|it| !it.is_pass())
            .map(|it| it.result);
        results
            .next()
            .is_some_and(|first| results.any(|other| other != first))
    }

    /// The rivals' turns since the learner's last.
    pub(super) fn replies(&self) -> impl Iterator<Item = &'a Played> + use<'a> {
        self.before
            .iter()
            .rev()
            .take_while(|turn| turn.seat != LEARNER)
    }
}

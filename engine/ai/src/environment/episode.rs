//! A game that is played one action at a time.

use std::ops::Range;

use raceboard_core::{
    Dealer, Draw, Event, Listing, Motion, Observation, Position, PositionError, Seat,
};

use super::Environment;
use super::actions::{Action, Actions};
use super::features::Moment;
use super::state::State;

/// An action that is not among those that can be taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("action {0} is not legal here")]
pub struct IllegalAction(pub i64);

/// A game, and the part of a move that has been made in it.
#[derive(Clone, Debug)]
pub struct Episode {
    state: State,
    listing: Listing,
    /// The actions of all the listed moves, end to end.
    parts: Vec<Action>,
    /// The moves that begin with what has been made, each with the part of `parts` that is left of it.
    open: Vec<(usize, Range<usize>)>,
    made: Vec<Action>,
}

impl Episode {
    /// One that goes on from a state.
    pub fn new(environment: &Environment, state: State) -> Result<Self, PositionError> {
        let mut episode = Self {
            state,
            listing: Listing::default(),
            parts: Vec::new(),
            open: Vec::new(),
            made: Vec::new(),
        };
        episode.list(environment)?;
        Ok(episode)
    }

    /// One at the opening, before the first draw.
    pub fn start(environment: &Environment, seed: u64) -> Result<Self, PositionError> {
        Self::new(
            environment,
            State::start(&*environment.referee, Dealer::new(seed)),
        )
    }

    /// The state before the move that is being made.
    pub fn state(&self) -> &State {
        &self.state
    }

    /// The actions of that move so far.
    pub fn made(&self) -> &[Action] {
        &self.made
    }

    /// Makes the draw or the deal that is due, if one is.
    pub fn deal(&mut self, environment: &Environment) -> Result<(), PositionError> {
        if self.state.draw().is_some() {
            return Ok(());
        }
        self.state.deal(environment.spec());
        self.list(environment)
    }

    /// Puts a draw on the table instead, which must be one that can come.
    pub fn enter(&mut self, environment: &Environment, draw: Draw) -> Result<(), PositionError> {
        self.state.enter(draw);
        self.list(environment)
    }

    fn list(&mut self, environment: &Environment) -> Result<(), PositionError> {
        self.parts.clear();
        self.open.clear();
        self.made.clear();
        let Some(draw) = self.state.draw() else {
            return Ok(());
        };
        let Environment {
            referee, actions, ..
        } = environment;
        let spec = environment.spec();
        referee.list_orders(self.state.position(), draw, &mut self.listing)?;
        for number in self.listing.numbers() {
            let first = self.parts.len();
            self.parts
                .extend(actions.parts(spec, &self.listing, number));
            self.open.push((number, first..self.parts.len()));
        }
        Ok(())
    }

    /// Each action that can come next, perhaps more than once. There are none while a draw is due.
    #[inline]
    pub fn actions(&self) -> impl Iterator<Item = Action> {
        self.open.iter().map(|(_, left)| next_of(&self.parts, left))
    }

    /// The action with this number, if it can come next.
    #[inline]
    pub fn legal(&self, number: i64) -> Result<Action, IllegalAction> {
        let found = self.actions().find(|&action| i64::from(action) == number);
        found.ok_or(IllegalAction(number))
    }

    /// Takes a [legal](Self::legal) action. Once a move can go no further it is played, and the next draw is due.
    pub fn act(&mut self, environment: &Environment, action: Action) {
        self.open.retain_mut(|(_, left)| {
            let goes_on = next_of(&self.parts, left) == action;
            left.next();
            goes_on
        });
        self.made.push(action);
        if let Some(&(number, _)) = self.open.first()
            && self.open.iter().all(|(_, left)| left.is_empty())
        {
            self.state.play(environment.spec(), &self.listing, number);
            self.open.clear();
            self.made.clear();
        }
    }

    /// The position with the legs that have been made, and how far the turn has come.
    pub fn shown(&self) -> (Position, Moment) {
        let mut position = *self.state.position();
        let mut moment = Moment {
            mover: self.state.turn().mover(),
            draw: self.state.draw().filter(|&draw| draw != Draw::HAND),
            ..Moment::default()
        };
        let Some(&(number, _)) = self.open.first().filter(|_| !self.made.is_empty()) else {
            return (position, moment);
        };
        let card = self.listing.spent(number).and_then(|spent| spent.card());
        let legs = self.made.len() - usize::from(card.is_some());
        moment.draw = moment.draw.or(card);
        for trip in self
            .listing
            .events(number)
            .iter()
            .copied()
            .filter_map(Event::trip)
        {
            if trip.motion.is_chosen() {
                if moment.legs == legs {
                    break;
                }
                moment.legs += 1;
            }
            if let Motion::Forward(steps) | Motion::Backward(steps) = trip.motion {
                moment.steps += usize::from(steps);
            }
            position.follow(trip);
        }
        (position, moment)
    }

    /// Writes what a seat may know into a `row` of zeros.
    pub fn observe(&self, environment: &Environment, viewer: Seat, row: &mut [f32]) {
        let (position, moment) = self.shown();
        let seen = Observation::new(&position, Some(viewer));
        environment
            .features
            .write(environment.spec(), &seen, moment, row);
    }
}

#[inline]
fn next_of(parts: &[Action], left: &Range<usize>) -> Action {
    if left.is_empty() {
        Actions::PASS
    } else {
        parts[left.start]
    }
}

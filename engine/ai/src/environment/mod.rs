//! Any game as a learner meets it: numbered actions, observations as rows of numbers, and many games at once.

mod actions;
mod batch;
mod episode;
mod features;
mod state;

use std::sync::Arc;

use raceboard_core::{Game, Listing, PositionError, Referee, Seat, Spec, Turn};

pub use actions::{Action, Actions};
pub use batch::{Arrays, Batch};
pub use episode::{Episode, IllegalAction};
pub use features::{Features, Moment};
pub use state::State;

/// A rule set, with the numbers of its actions and the layout of its observations.
pub struct Environment {
    referee: Arc<dyn Referee>,
    /// What each action means.
    pub actions: Actions,
    /// What each number of an observation means.
    pub features: Features,
}

impl Environment {
    /// The environment of a rule set.
    pub fn new<G: Game>(game: Arc<G>) -> Self {
        Self {
            actions: Actions::new(game.spec(), &game.leg_limits()),
            features: Features::new(game.spec()),
            referee: game,
        }
    }

    /// The seats, the board and the draws.
    pub fn spec(&self) -> &Spec {
        self.referee.describe()
    }

    /// The actions that make a listed move. A pass ends them if there are no others, or if the move could go on.
    pub fn actions_of(
        &self,
        listing: &Listing,
        number: usize,
    ) -> Result<Vec<Action>, PositionError> {
        let parts =
            |listing, number| Vec::from_iter(self.actions.parts(self.spec(), listing, number));
        let mut own = parts(listing, number);
        let mut orders = Listing::default();
        self.referee
            .list_orders(listing.position(), listing.draw(), &mut orders)?;
        let goes_on = |other: Vec<Action>| other.len() > own.len() && other.starts_with(&own);
        if own.is_empty()
            || orders
                .numbers()
                .map(|number| parts(&orders, number))
                .any(goes_on)
        {
            own.push(Actions::PASS);
        }
        Ok(own)
    }

    /// What a seat gains by how the game stands: 1 for a win, and 0 until the end. The losers pay in equal shares.
    pub fn reward(&self, turn: Turn, seat: Seat) -> f64 {
        let spec = self.spec();
        let winners = turn.winners(spec).count();
        match turn {
            Turn::Draws(_) => 0.0,
            Turn::Won(team) if team == spec.team(seat) => 1.0,
            Turn::Won(_) => -(winners as f64) / (spec.sides.len() - winners) as f64,
        }
    }
}

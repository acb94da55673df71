//! A game in progress, with nothing of its past.

use raceboard_core::{
    Deal, Dealer, Draw, Listing, Observation, Position, PositionError, Referee, Spec, Turn,
};

/// A position that is known to be possible, any draw that waits in it, and the dealer of those to come.
#[derive(Clone, Debug)]
pub struct State {
    position: Position,
    turn: Turn,
    draw: Option<Draw>,
    /// Where later draws come from, and a computer's random choices.
    pub dealer: Dealer,
}

impl State {
    /// The opening, before the first draw.
    pub fn start(referee: &dyn Referee, dealer: Dealer) -> Self {
        let position = referee.opening();
        Self {
            position,
            turn: Turn::Draws(position.turn),
            draw: None,
            dealer,
        }
    }

    /// Any position before its draw.
    pub fn new(
        referee: &dyn Referee,
        position: Position,
        dealer: Dealer,
    ) -> Result<Self, PositionError> {
        Ok(Self {
            turn: referee.turn_of(&position)?,
            position,
            draw: None,
            dealer,
        })
    }

    /// What somebody has `seen`, with any draw that waits there.
    pub fn observed(
        referee: &dyn Referee,
        seen: &Observation,
        draw: Option<Draw>,
        dealer: Dealer,
    ) -> Result<Self, PositionError> {
        let mut state = Self::new(referee, *seen.position(), dealer)?;
        if let Some(draw) = draw {
            state.enter(draw);
        }
        Ok(state)
    }

    /// The pawns, the cards and the counters.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// Who is to move, or has won.
    pub fn turn(&self) -> Turn {
        self.turn
    }

    /// What the mover has to spend, once that has been drawn.
    pub fn draw(&self) -> Option<Draw> {
        self.draw
    }

    /// Puts a draw on the table, which must be one that can come. After the end it does nothing.
    pub fn enter(&mut self, draw: Draw) {
        self.draw = self.turn.mover().map(|_| draw);
    }

    /// Makes the draw or deals the cards that are due, as a live game with the same seed does.
    /// Any hand that is hidden is first filled in at random.
    pub fn deal(&mut self, spec: &Spec) {
        let (Turn::Draws(seat), None) = (self.turn, self.draw) else {
            return;
        };
        let Self {
            position, dealer, ..
        } = self;
        if spec.chance.hands().is_none() {
            self.draw = Some(dealer.deal(&spec.chance, position.discards, seat));
            return;
        }
        position.hands.guess(spec, position.discards, dealer);
        *position = *Deal::by(dealer, spec, position).position();
        dealer.count_turn();
        self.draw = Some(Draw::HAND);
    }

    /// Makes one of the moves that were listed for it. The next draw is still to be made.
    pub fn play(&mut self, spec: &Spec, listing: &Listing, number: usize) {
        self.position = listing.result(spec, number);
        self.turn = listing.turn_after(number);
        self.draw = None;
    }
}

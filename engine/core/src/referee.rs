//! The rules of any game behind one object-safe trait.

use crate::{Choice, Discards, Draw, Game, Place, Position, PositionError, Seat, Spec, Turn};

/// A rule set that speaks in [`Position`]s, and checks each one. Every [`Game`] is one, and nothing else can be.
pub trait Referee: sealed::Sealed + Send + Sync {
    /// See [`Game::spec`].
    fn describe(&self) -> &Spec;

    /// The position before the first draw.
    fn opening(&self) -> Position;

    /// Who draws next or has won, or why the position cannot be.
    fn judge(&self, position: &Position) -> Result<Turn, PositionError>;

    /// Every legal move, those of the rearmost pawn first and a pass last.
    fn choices(&self, position: &Position, draw: Draw) -> Result<Vec<Choice>, PositionError>;

    /// Why a pawn that has no move cannot move, as a clause.
    fn excuse(&self, position: &Position, draw: Draw, seat: Seat, from: Place) -> String;
}

mod sealed {
    pub trait Sealed {}
    impl<G: crate::Game> Sealed for G {}
}

impl<G: Game> Referee for G {
    fn describe(&self) -> &Spec {
        self.spec()
    }

    fn opening(&self) -> Position {
        Position::of(self, &self.start(), Discards::default())
    }

    fn judge(&self, position: &Position) -> Result<Turn, PositionError> {
        Ok(self.turn(&position.state(self)?))
    }

    fn choices(&self, position: &Position, draw: Draw) -> Result<Vec<Choice>, PositionError> {
        let state = position.state(self)?;
        if let Turn::Won(_) = self.turn(&state) {
            return Err(PositionError::Over);
        }
        let mut moves = Vec::new();
        self.moves(&state, draw, &mut moves);
        moves.sort_by_cached_key(|&mv| crate::rearmost_first(self, &state, draw, mv));
        Ok(moves
            .into_iter()
            .map(|mv| Choice::of(self, &state, position.discards, draw, mv))
            .collect())
    }

    fn excuse(&self, position: &Position, draw: Draw, seat: Seat, from: Place) -> String {
        let reason = position
            .state(self)
            .ok()
            .and_then(|state| self.obstacle(&state, draw, seat, from));
        reason.unwrap_or_else(|| "the rules do not allow it".to_owned())
    }
}

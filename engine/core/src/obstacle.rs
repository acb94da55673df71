//! The usual reasons why a pawn cannot move.

use crate::{Game, Landing, Place, Seat, Trip};

/// A leg that a person has tried to make.
#[derive(Clone, Copy, Debug)]
pub struct Attempt<'a> {
    /// The legs of the move so far.
    pub made: &'a [Trip],
    /// The pawn's place after those.
    pub from: Place,
    /// Where it was to go, if they have said.
    pub to: Option<Place>,
}

/// What stops a pawn from counting `steps` along its route (backward if negative): the end of the route, or the
/// landing. This is the default [`Game::obstacle`], and the last resort of a game that knows other reasons.
/// Where routes fork it cannot tell which way the pawn would go, and gives none.
pub fn obstacle_ahead<G: Game>(
    game: &G,
    state: &G::State,
    seat: Seat,
    from: Place,
    steps: i8,
) -> Option<String> {
    let board = &game.spec().board;
    if steps == 0 {
        return Some("this throw moves nothing".to_owned());
    }
    if board.has_forks() {
        return None;
    }
    let Some(step) = board.step(seat, from)?.checked_add_signed(steps.into()) else {
        return Some("it cannot go back that far".to_owned());
    };
    let Some(&target) = board.route(seat).get(step) else {
        let needed = board.route(seat).len() - 1 - board.step(seat, from)?;
        return Some(format!("it would overshoot, and needs exactly {needed}"));
    };
    match game.landing(state, seat, target) {
        Landing::Refused(reason) => Some(format!("{reason}, on {}", board.title_for(seat, target))),
        Landing::Free | Landing::Bumps(_) => None,
    }
}

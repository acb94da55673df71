//! The rules of any game behind one object-safe trait.

use crate::{
    Attempt, Choice, Counts, Dealer, Discards, Draw, Game, HandState, Identifier, Landing, Listing,
    Place, Position, PositionError, Seat, Situation, Spec, Spent, Turn,
};

/// A rule set that speaks in [`Position`]s, and checks each one. Every [`Game`] is one, and nothing else can be.
pub trait Referee: sealed::Sealed + Send + Sync {
    /// See [`Game::spec`].
    fn describe(&self) -> &Spec;

    /// The position before the first draw.
    fn opening(&self) -> Position;

    /// Who draws next or has won, or why the position cannot be.
    fn turn_of(&self, position: &Position) -> Result<Turn, PositionError>;

    /// Every legal move, those of the rearmost pawn first and a pass last. With [`Draw::HAND`] they are those of the
    /// mover's hand, card by card.
    fn choices(&self, position: &Position, draw: Draw) -> Result<Vec<Choice>, PositionError>;

    /// The same moves with their legs in every legal order: see [`Game::move_orders`].
    fn orders(&self, position: &Position, draw: Draw) -> Result<Vec<Choice>, PositionError> {
        self.choices(position, draw)
    }

    /// The [`choices`](Self::choices) by the quickest way, for a position that [`turn_of`](Self::turn_of) has accepted
    /// or that a legal move has made.
    fn list(&self, position: &Position, draw: Draw, out: &mut Listing)
    -> Result<(), PositionError>;

    /// The same for the [`orders`](Self::orders), which it leaves unsorted.
    fn list_orders(
        &self,
        position: &Position,
        draw: Draw,
        out: &mut Listing,
    ) -> Result<(), PositionError>;

    /// The moves that a hand which is hidden could have made by spending something.
    fn supposed_choices(&self, position: &Position, spent: Spent) -> Vec<Choice>;

    /// Whether a short random game meets a state that its position does not fully show. Live games and saves
    /// hold positions, so they would lose the rest of it.
    fn hides_state(&self) -> bool {
        false
    }

    /// Why a pawn that has no move cannot move, as a clause.
    fn why_blocked(&self, position: &Position, draw: Draw, seat: Seat, from: Place) -> String;

    /// Why a seat's pawn may not land on a place of its route, if it may not.
    fn why_refused(&self, position: &Position, seat: Seat, at: Place) -> Option<&'static str>;

    /// See [`Game::leg_obstacle`].
    fn why_no_leg(&self, position: &Position, draw: Draw, tried: Attempt) -> Option<String>;

    /// See [`Game::counts`].
    fn counts_of(&self, position: &Position, draw: Draw) -> Counts;

    /// Reads a position as [`Position::from_text`] does, or as one of the game's [identifiers](Game::identifiers).
    fn read_situation(&self, text: &str) -> Result<Situation, PositionError>;

    /// A position in each form that can be read back: the short one, and then the game's identifiers.
    fn write_situation(&self, situation: &Situation) -> Vec<Identifier>;
}

mod sealed {
    pub trait Sealed {}
    impl<G: crate::Game> Sealed for G {}
}

/// Describes the moves that `list` gives, those of the rearmost pawn first.
fn described<G: Game>(
    game: &G,
    position: &Position,
    draw: Draw,
    list: fn(&G, &G::State, Draw, &mut Vec<G::Move>),
) -> Result<Vec<Choice>, PositionError> {
    if draw == Draw::HAND {
        return HandState::new(game, position)?.choices(game, list);
    }
    let state = position.state(game)?;
    if let Turn::Won(_) = game.turn(&state) {
        return Err(PositionError::Over);
    }
    let mut moves = Vec::new();
    list(game, &state, draw, &mut moves);
    moves.sort_by_cached_key(|&mv| crate::rearmost_first(game, &state, draw, mv));
    Ok(moves
        .into_iter()
        .map(|mv| Choice::of(game, &state, position.discards, draw, mv))
        .collect())
}

impl<G: Game> Referee for G {
    fn describe(&self) -> &Spec {
        self.spec()
    }

    fn opening(&self) -> Position {
        Position::of(self, &self.start(), Discards::default())
    }

    fn turn_of(&self, position: &Position) -> Result<Turn, PositionError> {
        Ok(self.turn(&position.state(self)?))
    }

    fn choices(&self, position: &Position, draw: Draw) -> Result<Vec<Choice>, PositionError> {
        described(self, position, draw, G::moves)
    }

    fn orders(&self, position: &Position, draw: Draw) -> Result<Vec<Choice>, PositionError> {
        described(self, position, draw, G::move_orders)
    }

    fn list(
        &self,
        position: &Position,
        draw: Draw,
        out: &mut Listing,
    ) -> Result<(), PositionError> {
        out.fill(self, position, draw, G::moves)?;
        out.sort(self.spec());
        Ok(())
    }

    fn list_orders(
        &self,
        position: &Position,
        draw: Draw,
        out: &mut Listing,
    ) -> Result<(), PositionError> {
        out.fill(self, position, draw, G::move_orders)
    }

    fn supposed_choices(&self, position: &Position, spent: Spent) -> Vec<Choice> {
        let state = HandState::new(self, position);
        state.map_or(Vec::new(), |state| state.supposed_choices(self, spent))
    }

    fn read_situation(&self, text: &str) -> Result<Situation, PositionError> {
        let own_form = || Ok((Position::from_text(self.spec(), text)?, None));
        self.read_identifier(text.trim()).unwrap_or_else(own_form)
    }

    fn write_situation(&self, (position, draw): &Situation) -> Vec<Identifier> {
        let mut forms = vec![Identifier {
            title: "Position",
            text: position.to_text(self.spec()),
        }];
        forms.extend(self.identifiers(position, *draw));
        forms
    }

    fn hides_state(&self) -> bool {
        const MOVES: usize = 400;
        let chance = &self.spec().chance;
        let mut dealer = Dealer::new(0);
        let mut state = self.start();
        let mut discards = Discards::default();
        let mut moves = Vec::new();
        for _ in 0..MOVES {
            let Turn::Draws(seat) = self.turn(&state) else {
                break;
            };
            if self.arrange(&Position::of(self, &state, discards)) != Ok(state) {
                return true;
            }
            let draw = dealer.deal(chance, discards, seat);
            moves.clear();
            self.essential_moves(&state, draw, &mut moves);
            let Some(&mv) = moves.get(dealer.player_stream().below(moves.len())) else {
                break;
            };
            self.play(&mut state, draw, mv, &mut ());
            discards = chance.after(discards, draw);
        }
        false
    }

    fn why_blocked(&self, position: &Position, draw: Draw, seat: Seat, from: Place) -> String {
        let reason = position
            .state(self)
            .ok()
            .filter(|_| draw != Draw::HAND)
            .and_then(|state| self.obstacle(&state, draw, seat, from));
        reason.unwrap_or_else(|| "the rules do not allow it".to_owned())
    }

    fn why_refused(&self, position: &Position, seat: Seat, at: Place) -> Option<&'static str> {
        match self.landing(&position.state(self).ok()?, seat, at) {
            Landing::Refused(reason) => Some(reason),
            Landing::Free | Landing::Bumps(_) => None,
        }
    }

    fn why_no_leg(&self, position: &Position, draw: Draw, tried: Attempt) -> Option<String> {
        let state = position.state(self).ok().filter(|_| draw != Draw::HAND)?;
        self.leg_obstacle(&state, draw, tried)
    }

    fn counts_of(&self, position: &Position, draw: Draw) -> Counts {
        let counts = |state| self.counts(&state, draw);
        let state = position.state(self).ok().filter(|_| draw != Draw::HAND);
        state.map_or(Counts::Whole, counts)
    }
}

//! A position of any game, as plain data.

use crate::{
    Board, Discards, Game, Hands, Impossible, MAX_COUNTERS, MAX_PAWNS, MAX_SEATS, Memory, Place,
    Seat, Spec, Trip, Turn,
};

/// Where the pawns stand, who draws next and which cards are gone. It is unchecked until
/// [`Referee::turn_of`](crate::Referee::turn_of) or [`Position::state`] has accepted it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Position {
    /// Each seat's places in ascending order, so that equal placements compare equal.
    places: [[Place; MAX_PAWNS]; MAX_SEATS],
    counts: [u8; MAX_SEATS],
    /// The seat that draws next. It means nothing once the game is won.
    pub turn: Seat,
    /// The cards drawn since the last shuffle.
    pub discards: Discards,
    /// The game's counters. They too mean nothing once it is won.
    pub memory: Memory,
    /// The cards that are held, in a game that has hands.
    pub hands: Hands,
}

/// Why a position was refused.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum PositionError {
    /// It is not written as a position.
    #[error("cannot read the position: {0}")]
    Unreadable(String),
    /// It cannot occur under these rules.
    #[error("impossible position: {0}")]
    Impossible(String),
    /// A move was asked for after the end.
    #[error("the game is over in this position, so there are no moves")]
    Over,
    /// A move was asked for before the deal.
    #[error("seat {} is to move but holds no cards, so they must be dealt first", .0.0)]
    NoCards(Seat),
    /// A move was asked for from a hand that is not known.
    #[error("seat {} is to move but its hand is hidden, so its cards must be named", .0.0)]
    Hidden(Seat),
}

impl From<Impossible> for PositionError {
    fn from(Impossible(reason): Impossible) -> Self {
        Self::Impossible(reason.to_owned())
    }
}

impl Position {
    /// The position that a state stands for.
    pub fn of<G: Game>(game: &G, state: &G::State, discards: Discards) -> Self {
        let mut position = Self {
            discards,
            ..Self::default()
        };
        if let Turn::Draws(seat) = game.turn(state) {
            position.turn = seat;
            position.memory = game.memory(state);
        }
        game.pawns(state, |seat, place| position.add(seat, place));
        position
    }

    /// Two seats' `pawns`, from places that are in ascending order already and padded with the default.
    #[inline]
    pub fn of_two(places: [[Place; MAX_PAWNS]; 2], pawns: usize) -> Self {
        let mut position = Self::default();
        position.places[..2].copy_from_slice(&places);
        position.counts[..2].fill(pawns as u8);
        position
    }

    /// Checks the position and turns it into a state.
    pub fn state<G: Game>(&self, game: &G) -> Result<G::State, PositionError> {
        self.check(game.spec()).map_err(PositionError::Impossible)?;
        Ok(game.arrange(self)?)
    }

    /// All of it but the pawns.
    pub(crate) fn without_pawns(&self) -> Self {
        Self {
            places: Default::default(),
            counts: Default::default(),
            ..*self
        }
    }

    /// The cards that are known to be out of the stock: the discards, and those in hands that can be seen.
    pub fn gone(&self, spec: &Spec) -> Discards {
        self.hands.gone(spec, self.discards)
    }

    /// The places of a seat's pawns.
    #[inline]
    pub fn pawns(&self, seat: Seat) -> &[Place] {
        &self.places[seat.index()][..self.counts[seat.index()].into()]
    }

    /// How many of a seat's pawns are on a place.
    pub fn count(&self, seat: Seat, place: Place) -> usize {
        self.pawns(seat)
            .iter()
            .filter(|&&pawn| pawn == place)
            .count()
    }

    /// The steps that a seat's pawns have come along their route, added up.
    pub fn steps(&self, board: &Board, seat: Seat) -> usize {
        self.pawns(seat)
            .iter()
            .filter_map(|&place| board.progress(seat, place))
            .sum()
    }

    /// How many of a seat's pawns are Home, or on its goal squares.
    pub fn finished(&self, board: &Board, seat: Seat) -> usize {
        board
            .goal(seat)
            .iter()
            .map(|&place| self.count(seat, place))
            .sum()
    }

    /// The first seat with a pawn on a place.
    pub fn occupant(&self, place: Place) -> Option<Seat> {
        (0..MAX_SEATS as u8)
            .map(Seat)
            .find(|&seat| self.pawns(seat).contains(&place))
    }

    /// Adds a pawn.
    ///
    /// # Panics
    /// If the seat has [`MAX_PAWNS`] already.
    #[inline]
    pub fn add(&mut self, seat: Seat, place: Place) {
        let places = &mut self.places[seat.index()];
        let count = &mut self.counts[seat.index()];
        let mut slot = usize::from(*count);
        while slot > 0 && places[slot - 1] > place {
            places[slot] = places[slot - 1];
            slot -= 1;
        }
        places[slot] = place;
        *count += 1;
    }

    /// Takes a pawn away, and says whether there was one.
    pub fn remove(&mut self, seat: Seat, place: Place) -> bool {
        let Some(slot) = self.pawns(seat).iter().position(|&pawn| pawn == place) else {
            return false;
        };
        let places = &mut self.places[seat.index()];
        places.copy_within(slot + 1.., slot);
        places[MAX_PAWNS - 1] = Place::default();
        self.counts[seat.index()] -= 1;
        true
    }

    /// Moves a pawn as a trip tells, and says whether it was there to move.
    pub fn follow(&mut self, trip: Trip) -> bool {
        let found = self.remove(trip.seat, trip.from);
        if found {
            self.add(trip.seat, trip.to);
        }
        found
    }

    /// What holds in every race game.
    fn check(&self, spec: &Spec) -> Result<(), String> {
        let board = &spec.board;
        let seats = spec.sides.len();
        if self.turn.index() >= seats {
            return Err(format!("`turn` must be a seat from 0 to {}", seats - 1));
        }
        for index in 0..MAX_COUNTERS {
            match board.counters().get(index) {
                Some(counter) if self.memory[index] > counter.most => {
                    return Err(format!(
                        "`{}` must be from 0 to {}",
                        counter.name, counter.most
                    ));
                }
                None if self.memory[index] > 0 => {
                    return Err(format!("counter {index} is not declared by the board"));
                }
                _ => {}
            }
        }
        if spec.chance.hands().is_some() {
            self.hands.check(spec, self.discards, self.turn)?;
        }
        let mut standing = [0u8; 256];
        for seat in (0..MAX_SEATS as u8).map(Seat) {
            let pawns = self.pawns(seat);
            let due = if seat.index() < seats { spec.pawns } else { 0 };
            if pawns.len() != due {
                return Err(format!(
                    "seat {} must have {due} pawns, not {}",
                    seat.0,
                    pawns.len()
                ));
            }
            for &place in pawns {
                if board.step(seat, place).is_none() {
                    return Err(format!("a pawn of seat {} is not on its route", seat.0));
                }
                let cell = board.cell(place);
                standing[cell.index()] += 1;
                match board.capacity(cell) {
                    room if room >= standing[cell.index()].into() => {}
                    1 => return Err(format!("two pawns stand on {}", board.name(cell))),
                    room => {
                        return Err(format!(
                            "more than {room} pawns stand on {}",
                            board.name(cell)
                        ));
                    }
                }
            }
        }
        let finished = |team| {
            spec.members(team)
                .all(|seat| self.finished(board, seat) == spec.pawns)
        };
        if (0..spec.teams() as u8)
            .map(crate::Team)
            .filter(|&team| finished(team))
            .count()
            > 1
        {
            return Err("more than one side has finished".to_owned());
        }
        Ok(())
    }
}

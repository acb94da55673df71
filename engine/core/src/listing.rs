//! The legal moves of one decision, described no further than a fast loop needs.

use std::ops::Range;

use crate::hands::Lister;
use crate::{
    Choice, Draw, Event, Game, HandState, Memory, Position, PositionError, Seat, Spec, Spent, Trip,
    Turn,
};

/// The legal moves of a decision, by number. A [`Referee`](crate::Referee) fills it, and may fill it again and again.
/// Unlike a list of [`Choice`]s, it writes no notation and makes no position until it is asked for one.
#[derive(Clone, Debug, Default)]
pub struct Listing {
    position: Position,
    draw: Draw,
    moves: Vec<Listed>,
    events: Vec<Event>,
}

/// What the events of a move do not tell.
#[derive(Clone, Debug)]
struct Listed {
    events: Range<usize>,
    spent: Option<Spent>,
    turn: Turn,
    memory: Memory,
}

impl Listing {
    pub(crate) fn fill<G: Game>(
        &mut self,
        game: &G,
        position: &Position,
        draw: Draw,
        list: Lister<G>,
    ) -> Result<(), PositionError> {
        self.position = *position;
        self.draw = draw;
        self.moves.clear();
        self.events.clear();
        let state = game.arrange(position)?;
        let mut moves = Vec::new();
        if draw == Draw::HAND {
            let held = HandState::<G> {
                state,
                discards: position.discards,
                hands: position.hands,
            };
            held.mover(game)?;
            held.turns(game, list, &mut moves, |play, _| {
                let after = held.after(game, play, &mut self.events);
                self.end_move(game, &after.state, Some(play.spent));
            });
            return Ok(());
        }
        if let Turn::Won(_) = game.turn(&state) {
            return Err(PositionError::Over);
        }
        list(game, &state, draw, &mut moves);
        for mv in moves {
            let mut after = state;
            game.play(&mut after, draw, mv, &mut self.events);
            self.end_move(game, &after, None);
        }
        Ok(())
    }

    fn end_move<G: Game>(&mut self, game: &G, after: &G::State, spent: Option<Spent>) {
        let first = self.moves.last().map_or(0, |last| last.events.end);
        self.moves.push(Listed {
            events: first..self.events.len(),
            spent,
            turn: game.turn(after),
            memory: game.memory(after),
        });
    }

    /// Puts the moves in the order of [`Referee::choices`](crate::Referee::choices).
    pub(crate) fn sort(&mut self, spec: &Spec) {
        if self.draw != Draw::HAND {
            self.moves.sort_by_cached_key(|listed| {
                let first = legs(&self.events[listed.events.clone()]).next();
                let progress = first.and_then(|leg| spec.board.progress(leg.seat, leg.from));
                progress.unwrap_or(usize::MAX)
            });
        }
    }

    /// The position that the moves are made in.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The draw that they spend.
    pub fn draw(&self) -> Draw {
        self.draw
    }

    /// The numbers of the moves.
    pub fn numbers(&self) -> Range<usize> {
        0..self.moves.len()
    }

    /// What happens in a move.
    #[inline]
    pub fn events(&self, number: usize) -> &[Event] {
        &self.events[self.moves[number].events.clone()]
    }

    /// Its journeys that the player chooses.
    #[inline]
    pub fn legs(&self, number: usize) -> impl Iterator<Item = Trip> {
        legs(self.events(number))
    }

    /// What it takes from a hand.
    #[inline]
    pub fn spent(&self, number: usize) -> Option<Spent> {
        self.moves[number].spent
    }

    /// Who draws after it, or has won by it.
    #[inline]
    pub fn turn_after(&self, number: usize) -> Turn {
        self.moves[number].turn
    }

    /// The position after it, before any card is dealt.
    pub fn result(&self, spec: &Spec, number: usize) -> Position {
        let listed = &self.moves[number];
        let mut result = self.position;
        for trip in self.events(number).iter().filter_map(|event| event.trip()) {
            result.follow(trip);
        }
        (result.turn, result.memory) = match listed.turn {
            Turn::Draws(seat) => (seat, listed.memory),
            Turn::Won(_) => Default::default(),
        };
        let Some(spent) = listed.spent else {
            result.discards = spec.chance.after(result.discards, self.draw);
            return result;
        };
        result.discards = result.discards + spent.shown();
        result.hands.spend(spec, self.mover(), spent, result.turn);
        result
    }

    /// All that there is to say of it.
    pub fn choice(&self, spec: &Spec, number: usize) -> Choice {
        let events = self.events(number).to_vec();
        let result = self.result(spec, number);
        let choice = Choice::new(spec, Turn::Draws(self.mover()), events, result);
        match self.spent(number) {
            Some(spent) => choice.spending(spec, spent),
            None => choice,
        }
    }

    fn mover(&self) -> Seat {
        self.position.turn
    }
}

#[inline]
fn legs(events: &[Event]) -> impl Iterator<Item = Trip> {
    let trips = events.iter().filter_map(|event| event.trip());
    trips.filter(|trip| trip.motion.is_chosen())
}

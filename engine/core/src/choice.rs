//! A legal move as plain data, with its notation.

use std::ops::Range;

use crate::{
    Discards, Draw, Event, Events, Game, Motion, Position, Seat, Spec, Spent, Trip, Turn, tables,
};

/// A legal move, with all that follows from it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// `12-15` for a step, `20x50` for a swap, `6-9,7-11` for two legs, or `pass`. A leg from a partner's own place
    /// starts with that side's name, as in `yellow:start-35`. A move from a hand starts with
    /// [what it spends](Spent::write).
    pub notation: String,
    /// Whose move it is.
    pub mover: Seat,
    /// What it takes from a hand, where cards are held.
    pub spent: Option<Spent>,
    /// What happens, in order.
    pub events: Vec<Event>,
    /// The position afterwards.
    pub result: Position,
    /// How its players would write it, if that is not its notation.
    customary: Option<String>,
}

impl Choice {
    /// Describes a legal move.
    pub fn of<G: Game>(
        game: &G,
        state: &G::State,
        discards: Discards,
        draw: Draw,
        mv: G::Move,
    ) -> Self {
        let spec = game.spec();
        let mut after = *state;
        let mut events = Vec::new();
        game.play(&mut after, draw, mv, &mut events);
        let result = Position::of(game, &after, spec.chance.after(discards, draw));
        Self::new(spec, game.turn(state), events, result)
    }

    pub(crate) fn new(spec: &Spec, turn: Turn, events: Vec<Event>, result: Position) -> Self {
        let mover = match turn {
            Turn::Draws(seat) => seat,
            Turn::Won(_) => Seat(0),
        };
        let mut choice = Self {
            notation: "pass".to_owned(),
            mover,
            spent: None,
            events,
            result,
            customary: None,
        };
        if !choice.is_pass() {
            let legs = choice.legs().map(|leg| write_leg(spec, mover, leg));
            choice.notation = Vec::from_iter(legs).join(",");
            if spec.board.has_tables_notation() {
                let trips = Vec::from_iter(choice.trips());
                choice.customary = Some(tables::write(&spec.board, mover, &trips));
            }
        }
        choice
    }

    /// The same move, made from a hand.
    pub(crate) fn spending(self, spec: &Spec, spent: Spent) -> Self {
        let written = |legs: String| spent.write(&spec.chance, &legs);
        Self {
            notation: written(self.notation),
            customary: self.customary.map(written),
            spent: Some(spent),
            ..self
        }
    }

    /// Its notation without what it takes from a hand.
    pub fn legs_in_notation(&self) -> &str {
        let parts = self.spent.and(self.notation.split_once(':'));
        parts.map_or(
            &self.notation,
            |(_, legs)| if self.is_pass() { "" } else { legs },
        )
    }

    /// The one card of a hand that it plays, gives or discards.
    pub fn card(&self) -> Option<Draw> {
        self.spent?.card()
    }

    /// How it is written for people. Saves and programs get its [`notation`](Self::notation).
    pub fn shown(&self) -> &str {
        self.customary.as_ref().unwrap_or(&self.notation)
    }

    /// Every pawn's journey, in order.
    pub fn trips(&self) -> impl Iterator<Item = Trip> {
        self.events.iter().copied().filter_map(Event::trip)
    }

    /// The same with the pawns that travel together taken as one, each with how many they are.
    pub fn journeys(&self) -> Vec<(Trip, usize)> {
        let mut journeys: Vec<(Trip, usize)> = Vec::new();
        for trip in self.trips() {
            match journeys.last_mut() {
                Some((before, pawns)) if trip.accompanies(*before) => *pawns += 1,
                _ => journeys.push((trip, 1)),
            }
        }
        journeys
    }

    /// The journeys that the player chose.
    pub fn legs(&self) -> impl Iterator<Item = Trip> {
        self.trips().filter(|trip| trip.motion.is_chosen())
    }

    /// Every journey that belongs to some of its legs, which are counted from 0.
    pub fn trips_of(&self, legs: Range<usize>) -> impl Iterator<Item = Trip> {
        self.events_of(legs).filter_map(Event::trip)
    }

    /// The counts that some of its legs earn.
    pub fn bonuses_of(&self, legs: Range<usize>) -> impl Iterator<Item = i8> {
        self.events_of(legs).filter_map(|event| match event {
            Event::Earns(steps) => Some(steps),
            _ => None,
        })
    }

    fn events_of(&self, legs: Range<usize>) -> impl Iterator<Item = Event> {
        let mut begun = 0;
        self.events.iter().copied().filter(move |event| {
            begun += usize::from(event.trip().is_some_and(|trip| trip.motion.is_chosen()));
            legs.contains(&begun.saturating_sub(1))
        })
    }

    /// The seat of each pawn that it knocks away, swaps with or pins.
    pub fn hits(&self) -> impl Iterator<Item = Seat> {
        let hits = self.trips().filter(|trip| trip.motion.is_hit());
        hits.map(|trip| trip.seat)
    }

    /// Whether the player moves no pawn.
    pub fn is_pass(&self) -> bool {
        self.legs().next().is_none()
    }

    /// Whether it is no more than keeping its throw, to be spent with the next.
    pub fn is_held(&self) -> bool {
        self.events.contains(&Event::Holds)
    }

    /// Whether `text` is this move's notation. Spaces and letter case do not matter, and `skip` is a pass.
    pub fn is_written(&self, text: &str) -> bool {
        let typed: String = text.split_whitespace().collect();
        typed.eq_ignore_ascii_case(&self.notation)
            || (self.is_pass() && self.spent.is_none() && typed.eq_ignore_ascii_case("skip"))
    }
}

fn write_leg(spec: &Spec, mover: Seat, leg: Trip) -> String {
    let from = spec.board.name(leg.from);
    let to = spec.board.name(leg.to);
    let sign = if leg.motion == Motion::Swap { 'x' } else { '-' };
    let squares = format!("{from}{sign}{to}");
    match leg.seat != mover && spec.board.names_colour_on(leg.from) {
        true => format!(
            "{}:{squares}",
            spec.sides[leg.seat.index()].name.to_lowercase()
        ),
        false => squares,
    }
}

/// A key that sorts moves by how far along its route the first pawn moved stands, with a pass last.
pub fn rearmost_first<G: Game>(game: &G, state: &G::State, draw: Draw, mv: G::Move) -> usize {
    struct FirstLeg(Option<Trip>);
    impl Events for FirstLeg {
        fn report(&mut self, event: Event) {
            if let (None, Event::Trip(trip)) = (self.0, event) {
                self.0 = trip.motion.is_chosen().then_some(trip);
            }
        }
    }
    let mut first = FirstLeg(None);
    game.play(&mut { *state }, draw, mv, &mut first);
    first
        .0
        .and_then(|leg| game.spec().board.progress(leg.seat, leg.from))
        .unwrap_or(usize::MAX)
}

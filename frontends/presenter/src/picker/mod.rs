//! Choosing a move: the one state machine behind taps, drags, clicks and keys.
//!
//! Its state is any card that has been picked from a hand, the legs that have been made, the pawn that is held and the square that is aimed at. A gesture means
//! the place that it touches and no other, and a leg is made only once both of its ends have been touched or shown.

mod offers;
mod ways;
pub(crate) mod words;

use std::collections::HashMap;

use raceboard_core::{Choice, Count, Counts, Draw, Place, Position, Trip};
use raceboard_play::Session;

use crate::words::narrate;
pub(crate) use offers::{Offer, SKIP, Step, begins_a_square, letters};
use ways::Moves;
pub(crate) use ways::Way;

#[derive(Clone, Debug)]
pub(crate) struct Picker {
    /// Whether the legal moves are shown. Otherwise nothing is offered that the board could say.
    has_guides: bool,
    /// The result of each of the session's orders, known by the first order that has it.
    results: Vec<usize>,
    /// Whether there are several cards of a hand to choose from. No leg is made until one has been.
    has_cards: bool,
    card: Option<Draw>,
    made: Vec<Trip>,
    /// The pawn that has been picked up.
    held: Option<Place>,
    /// A square that has been touched, while it is still asked which way there is meant.
    aim: Option<Place>,
    /// Whether a button to move no further has been pressed once. It may have come under a finger unseen.
    is_stopping: bool,
    cursor: usize,
    // The rest follows from the above.
    position: Position,
    open: Moves,
    ways: Vec<Way>,
    offers: Vec<Offer>,
}

/// What a gesture has led to.
#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Outcome {
    Choosing,
    /// Nothing was moved, for this reason.
    Refused(String),
    /// The move with this number among the session's orders is to be played.
    Chosen(usize),
}

impl Picker {
    pub(crate) fn new(session: &Session, has_guides: bool) -> Self {
        let mut cards = session.orders().iter().map(Choice::card);
        let first_card = cards.next().flatten();
        let has_cards = cards.any(|card| card != first_card);
        let mut firsts = HashMap::new();
        let first =
            |(number, order): (usize, &Choice)| *firsts.entry(order.result).or_insert(number);
        let mut picker = Self {
            has_guides,
            results: session.orders().iter().enumerate().map(first).collect(),
            has_cards,
            card: first_card.filter(|_| !has_cards),
            made: Vec::new(),
            held: None,
            aim: None,
            is_stopping: false,
            cursor: 0,
            position: session.position(),
            open: Moves::default(),
            ways: Vec::new(),
            offers: Vec::new(),
        };
        picker.make(Vec::new(), session);
        picker
    }

    /// Stands after the first legs of some legal move, with no pawn held.
    pub(crate) fn make(&mut self, legs: Vec<Trip>, session: &Session) {
        let orders = session.orders();
        let made = legs.len();
        self.open = Moves::default();
        for (number, order) in orders.iter().enumerate() {
            let has_card = self.needs_card() || order.card() == self.card;
            if has_card && order.legs().take(made).eq(legs.iter().copied()) {
                self.open.add(number, self.results[number]);
            }
        }
        self.position = session.position();
        for trip in self
            .example(session)
            .iter()
            .flat_map(|it| it.trips_of(0..made))
        {
            self.position.follow(trip);
        }
        let open = self.open.numbers.iter();
        let open = open.map(|&number| (number, self.results[number], &orders[number]));
        self.ways = ways::all(&session.spec().board, self.position, made, open);
        self.made = legs;
        self.hold(None, None, session);
    }

    /// Holds a pawn, aims at a square, or both or neither.
    pub(crate) fn hold(&mut self, pawn: Option<Place>, aim: Option<Place>, session: &Session) {
        (self.held, self.aim, self.is_stopping) = (pawn, aim, false);
        self.offers = offers::all(self, session);
        self.cursor = 0;
    }

    /// Picks a card of the hand, or none. A pawn that is held stays so, if the card can move it.
    pub(crate) fn pick_card(&mut self, card: Option<Draw>, session: &Session) -> Outcome {
        let (held, aim) = (self.held.filter(|_| self.made.is_empty()), self.aim);
        self.card = if self.has_cards { card } else { self.card };
        self.make(Vec::new(), session);
        match (held, aim, &self.ways_between(held, aim, session)[..]) {
            (None, None, _) | (.., []) => {}
            (Some(_), Some(_), &[way]) if card.is_some() => return self.go(way, session),
            _ => self.hold(held, aim, session),
        }
        Outcome::Choosing
    }

    /// A tap or a click on a card of the hand. A second one puts it back.
    pub(crate) fn tap_card(&mut self, card: Draw, session: &Session) -> Outcome {
        match session.moves_of(card) {
            Err(why) => Outcome::Refused(why),
            Ok(_) => self.pick_card(Some(card).filter(|_| self.card != Some(card)), session),
        }
    }

    /// The card of the hand that the move is made with.
    pub(crate) fn card(&self) -> Option<Draw> {
        self.card
    }

    /// Whether a card moves a pawn, or the pawn that is held, or else can be given.
    pub(crate) fn can_play(&self, card: Draw, session: &Session) -> bool {
        let is_offered = || {
            self.offers
                .iter()
                .any(|offer| offer.step == Step::Card(card))
        };
        let moves = |choice: &Choice| choice.card() == Some(card) && !choice.is_pass();
        match self.held.or(self.aim) {
            Some(_) if self.needs_card() => is_offered(),
            _ => session.position().hands.is_giving() || session.choices().iter().any(moves),
        }
    }

    /// Whether the card has yet to be picked.
    pub(crate) fn needs_card(&self) -> bool {
        self.has_cards && self.card.is_none()
    }

    /// How the draw on the table, or the card that has been picked, is spent.
    pub(crate) fn spending(&self, session: &Session) -> Option<Counts> {
        let referee = session.rules().referee();
        Some(referee.counts_of(&session.position(), self.card.or(session.draw())?))
    }

    pub(crate) fn has_guides(&self) -> bool {
        self.has_guides
    }

    pub(crate) fn is_stopping(&self) -> bool {
        self.is_stopping
    }

    pub(crate) fn made(&self) -> &[Trip] {
        &self.made
    }

    pub(crate) fn held(&self) -> Option<Place> {
        self.held
    }

    pub(crate) fn aim(&self) -> Option<Place> {
        self.aim
    }

    pub(crate) fn ways(&self) -> &[Way] {
        &self.ways
    }

    pub(crate) fn offers(&self) -> &[Offer] {
        &self.offers
    }

    pub(crate) fn cursor(&self) -> usize {
        self.cursor
    }

    pub(crate) fn focused(&self) -> Option<&Offer> {
        self.offers.get(self.cursor)
    }

    /// The move that the cursor stands for, if it is down to one.
    pub(crate) fn ready(&self) -> Option<usize> {
        self.focused()?.moves.only()
    }

    /// Any one of the moves that begin with the legs that are made.
    pub(crate) fn example<'a>(&self, session: &'a Session) -> Option<&'a Choice> {
        Some(&session.orders()[*self.open.numbers.first()?])
    }

    /// The dice, held throws or shares of the draw, with those that the legs have used.
    pub(crate) fn counts(&self, session: &Session) -> Option<Vec<Count>> {
        Some(
            self.spending(session)?
                .after(self.example(session)?, self.made.len()),
        )
    }

    /// The move that has no legs but those that are made, if that is legal.
    fn finished(&self, session: &Session) -> Option<usize> {
        let is_finished = |&number: &usize| {
            let order = &session.orders()[number];
            order.card() == self.card && order.legs().count() == self.made.len()
        };
        self.open.numbers.iter().copied().find(is_finished)
    }

    /// The move whose remaining legs the rules force, and which is shown for that reason.
    pub(crate) fn forced(&self, session: &Session) -> Option<usize> {
        let is_shown = self.has_guides && self.held.is_none() && self.aim.is_none();
        self.open
            .only()
            .filter(|_| is_shown && self.finished(session).is_none())
    }

    /// The numbers of the ways between two squares. `None` stands for any square.
    fn ways_between(
        &self,
        from: Option<Place>,
        to: Option<Place>,
        session: &Session,
    ) -> Vec<usize> {
        let board = &session.spec().board;
        let is_at = |end, place: Option<Place>| place.is_none_or(|it| board.coincide(it, end));
        let fits = |way: &Way| is_at(way.from(), from) && is_at(way.to(), to);
        (0..self.ways.len())
            .filter(|&index| fits(&self.ways[index]))
            .collect()
    }

    /// The place of a pawn on a square that can move now.
    fn pawn_at(&self, square: Place, session: &Session) -> Option<Place> {
        let ways = self.ways_between(Some(square), None, session);
        Some(self.ways[*ways.first()?].from())
    }

    /// A tap or a click on a square.
    pub(crate) fn tap(&mut self, square: Place, session: &Session) -> Outcome {
        let leading_there = self.ways_between(self.held, Some(square), session);
        let pawn = self.pawn_at(square, session);
        match (self.held, pawn) {
            (Some(held), _) if !leading_there.is_empty() || pawn.is_none() => {
                return self.put(held, square, session);
            }
            (Some(_), _) if pawn == self.held => self.hold(None, None, session),
            (_, Some(_)) => self.hold(pawn, None, session),
            _ if leading_there.is_empty() || !self.has_guides => {
                self.hold(None, None, session);
                return Outcome::Refused(words::why_not_from(self, session, square));
            }
            _ if let Some(way) = self.shown_way(&leading_there, session) => {
                return self.go(way, session);
            }
            _ => self.hold(None, Some(square), session),
        }
        Outcome::Choosing
    }

    /// Of some ways to one square, that which the board shows already: aimed at before, or forced.
    fn shown_way(&self, ways: &[usize], session: &Session) -> Option<usize> {
        let is_aimed_at = self.aim.is_some() && self.ways_between(None, self.aim, session) == ways;
        if let (true, &[way]) = (is_aimed_at, ways) {
            return Some(way);
        }
        let forced = self.forced(session)?;
        let is_forced = |&way: &usize| self.ways[way].moves.numbers.contains(&forced);
        ways.iter().copied().find(is_forced)
    }

    /// A pawn is dragged from a square, and let go on another or off the board. On its own square it stays held.
    pub(crate) fn drag(&mut self, from: Place, to: Option<Place>, session: &Session) -> Outcome {
        let pawn = self.pawn_at(from, session);
        self.hold(pawn.filter(|_| to.is_some()), None, session);
        match (pawn, to) {
            (None, _) => Outcome::Refused(words::why_not_from(self, session, from)),
            (Some(pawn), Some(to)) if to != from => self.put(pawn, to, session),
            _ => Outcome::Choosing,
        }
    }

    /// Puts the pawn that is held on a square, asks which way there is meant, or puts it back.
    fn put(&mut self, pawn: Place, square: Place, session: &Session) -> Outcome {
        // A second tap on a pawn is more likely to put it down than to send it all the way round.
        let is_doubtful = session.spec().board.coincide(pawn, square) && self.aim.is_none();
        match self.ways_between(Some(pawn), Some(square), session)[..] {
            [] => {
                self.hold(None, None, session);
                return Outcome::Refused(words::why_not_to(self, session, pawn, square));
            }
            [way] if !is_doubtful => return self.go(way, session),
            _ => self.hold(Some(pawn), Some(square), session),
        }
        Outcome::Choosing
    }

    /// Makes a way's legs. Only a move of one harmless leg is played without being confirmed.
    fn go(&mut self, way: usize, session: &Session) -> Outcome {
        if self.needs_card() {
            let way = &self.ways[way];
            self.hold(Some(way.from()), Some(way.to()), session);
            return Outcome::Choosing;
        }
        self.make([&self.made[..], &self.ways[way].legs].concat(), session);
        let is_harmless = |&number: &usize| {
            let (mover, choice) = (session.position().turn, &session.orders()[number]);
            session.is_forced() || !narrate::hurts_own_side(session.spec(), mover, choice)
        };
        let is_whole = self.made.len() == 1 && self.ways.is_empty();
        let whole = self.open.only().filter(|_| is_whole).filter(is_harmless);
        whole.map_or(Outcome::Choosing, Outcome::Chosen)
    }

    /// Takes an offer, as if its square had been tapped.
    pub(crate) fn take(&mut self, offer: usize, session: &Session) -> Outcome {
        match self.offers.get(offer).map(|offer| offer.step) {
            Some(Step::Card(card)) => return self.pick_card(Some(card), session),
            Some(Step::Pawn(place)) => self.hold(Some(place), None, session),
            Some(Step::Way(way)) => return self.go(way, session),
            Some(Step::Stop(_)) => {
                self.is_stopping = true;
                (self.offers, self.cursor) = (offers::all(self, session), 0);
            }
            Some(Step::Finish(number)) => return Outcome::Chosen(number),
            None => {}
        }
        Outcome::Choosing
    }

    pub(crate) fn point_at(&mut self, offer: usize) {
        if offer < self.offers.len() {
            self.cursor = offer;
        }
    }

    /// An offer's key. One that is down to a single move is only pointed at, so that it is seen before it is played.
    pub(crate) fn press(&mut self, offer: usize, session: &Session) -> Outcome {
        self.point_at(offer);
        match self.ready() {
            Some(_) => Outcome::Choosing,
            None => self.take(offer, session),
        }
    }

    /// Plays the move that the cursor shows, or else takes the offer that it is on.
    pub(crate) fn confirm(&mut self, session: &Session) -> Outcome {
        match self.ready() {
            Some(number) => Outcome::Chosen(number),
            None => self.take(self.cursor, session),
        }
    }

    pub(crate) fn can_go_back(&self) -> bool {
        (self.has_cards && self.card.is_some())
            || self.is_stopping
            || self.aim.is_some()
            || self.held.is_some()
            || !self.made.is_empty()
    }

    /// Lets go of the square that is aimed at, or else of the pawn, or else takes back a leg, or else the card.
    pub(crate) fn back(&mut self, session: &Session) {
        match (self.held, self.aim) {
            (held, Some(_)) => self.hold(held, None, session),
            (Some(_), None) => self.hold(None, None, session),
            (None, None) if self.is_stopping => self.hold(None, None, session),
            (None, None) if self.made.is_empty() => _ = self.pick_card(None, session),
            (None, None) => self.take_back_a_leg(session),
        }
    }

    pub(crate) fn take_back_a_leg(&mut self, session: &Session) {
        let kept = self.made.len().saturating_sub(1);
        self.make(self.made[..kept].to_vec(), session);
    }
}

//! Turns from a hand, for a game that still knows its type.

use crate::{
    Cards, Choice, Dealer, Discards, Draw, Event, Events, Game, GivingUp, Hands, Position,
    PositionError, RandomStream, Seat, Spent, Turn,
};

/// A game's state, with the hands and the discards.
#[derive(Debug)]
pub struct HandState<G: Game> {
    /// The pawns and the turn.
    pub state: G::State,
    /// The cards that have been shown since the last shuffle.
    pub discards: Discards,
    /// The cards that are held.
    pub hands: Hands,
}

// Deriving these would demand that the game itself be `Copy`.
impl<G: Game> Clone for HandState<G> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<G: Game> Copy for HandState<G> {}

/// A turn from a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play<M> {
    /// What it takes from the hand.
    pub spent: Spent,
    /// The game's move, if a card is played.
    pub mv: Option<M>,
}

/// One of the ways in which a game lists the moves of a card.
pub(crate) type Lister<G> = fn(&G, &<G as Game>::State, Draw, &mut Vec<<G as Game>::Move>);

/// Notices whether a move has a leg.
struct HasLeg(bool);

impl Events for HasLeg {
    #[inline]
    fn report(&mut self, event: Event) {
        self.0 |= event.trip().is_some_and(|trip| trip.motion.is_chosen());
    }
}

impl<G: Game> HandState<G> {
    /// The game before the first deal.
    pub fn start(game: &G) -> Self {
        Self {
            state: game.start(),
            discards: Discards::default(),
            hands: Hands::default(),
        }
    }

    /// Checks a position, and turns it into a state.
    pub fn new(game: &G, position: &Position) -> Result<Self, PositionError> {
        Ok(Self {
            state: position.state(game)?,
            discards: position.discards,
            hands: position.hands,
        })
    }

    /// The position that it stands for.
    pub fn position(&self, game: &G) -> Position {
        let mut position = Position::of(game, &self.state, self.discards);
        position.hands = self.hands;
        position
    }

    /// The seat to move, or why no moves can be listed.
    pub fn mover(&self, game: &G) -> Result<Seat, PositionError> {
        match game.turn(&self.state) {
            Turn::Won(_) => Err(PositionError::Over),
            Turn::Draws(seat) if self.hands.size(seat) == 0 => Err(PositionError::NoCards(seat)),
            Turn::Draws(seat) if self.hands.is_hidden(seat) => Err(PositionError::Hidden(seat)),
            Turn::Draws(seat) => Ok(seat),
        }
    }

    /// As much of it as a seat may know.
    #[inline]
    #[must_use]
    pub fn seen_by(mut self, seat: Seat) -> Self {
        self.hands.hide_from(Some(seat));
        self
    }

    /// Deals whatever is due.
    #[inline]
    pub fn deal(&mut self, game: &G, dealer: &mut Dealer) {
        let spec = game.spec();
        if let Turn::Draws(turn) = game.turn(&self.state) {
            let source = |seat, gone| Some(dealer.deal(&spec.chance, gone, seat));
            self.hands.deal(spec, turn, &mut self.discards, source);
        }
    }

    /// Visits each legal turn of the [`mover`](Self::mover), with its result before any card is dealt.
    #[inline]
    pub fn turns(
        &self,
        game: &G,
        list: Lister<G>,
        moves: &mut Vec<G::Move>,
        mut visit: impl FnMut(Play<G::Move>, Self),
    ) {
        let Turn::Draws(seat) = game.turn(&self.state) else {
            return;
        };
        let hand = self.hands.known(seat);
        let mut is_forced = false;
        for card in hand.kinds().filter(|_| !self.hands.is_giving()) {
            is_forced |= self.turns_of(game, card, list, moves, &mut visit);
        }
        let mut offer = |spent| {
            let play = Play { spent, mv: None };
            visit(play, self.after(game, play, &mut ()));
        };
        match game.spec().chance.hands().map(|rules| rules.give_up) {
            _ if is_forced => {}
            _ if self.hands.is_giving() => hand
                .kinds()
                .for_each(|card| offer(Spent::Given(Some(card)))),
            Some(GivingUp::All) => offer(Spent::Folded(hand)),
            _ => hand.kinds().for_each(|card| offer(Spent::Discarded(card))),
        }
    }

    /// A random turn, by the quickest way: a random card that can be played, and then a random move of that card.
    pub fn random_turn(
        &self,
        game: &G,
        moves: &mut Vec<G::Move>,
        random: RandomStream,
    ) -> Option<Play<G::Move>> {
        let mut untried = self.hands.known(game.turn(&self.state).mover()?);
        while untried.total() > 0 && !self.hands.is_giving() {
            let random = random.branch(untried.total().into());
            let card = untried.nth(random.below(untried.total() as usize) as u32);
            untried = untried - Cards::copies(card, untried.count(card));
            moves.clear();
            game.essential_moves(&self.state, card, moves);
            let mv = *moves.get(random.branch(0).below(moves.len()))?;
            let mut has_leg = HasLeg(false);
            game.play(&mut { self.state }, card, mv, &mut has_leg);
            if has_leg.0 {
                return Some(Play {
                    spent: Spent::Played(card),
                    mv: Some(mv),
                });
            }
        }
        let mut plays = Vec::new();
        self.turns(game, G::essential_moves, moves, |play, _| plays.push(play));
        plays.get(random.below(plays.len())).copied()
    }

    /// Visits those of one card. It says whether the card forces a move, which it does if it allows no pass.
    #[inline]
    fn turns_of(
        &self,
        game: &G,
        card: Draw,
        list: Lister<G>,
        moves: &mut Vec<G::Move>,
        visit: &mut impl FnMut(Play<G::Move>, Self),
    ) -> bool {
        let spent = Spent::Played(card);
        let mut may_pass = false;
        moves.clear();
        list(game, &self.state, card, moves);
        for &mv in &*moves {
            let (mut state, mut has_leg) = (self.state, HasLeg(false));
            game.play(&mut state, card, mv, &mut has_leg);
            match has_leg {
                HasLeg(true) => visit(
                    Play {
                        spent,
                        mv: Some(mv),
                    },
                    self.spending(game, spent, Some(state)),
                ),
                HasLeg(false) => may_pass = true,
            }
        }
        !may_pass
    }

    /// The state after a legal turn, before any card is dealt.
    #[inline]
    #[must_use]
    pub fn after(
        &self,
        game: &G,
        Play { spent, mv }: Play<G::Move>,
        events: &mut impl Events,
    ) -> Self {
        let played = spent.card().zip(mv).map(|(card, mv)| {
            let mut state = self.state;
            game.play(&mut state, card, mv, events);
            state
        });
        self.spending(game, spent, played)
    }

    /// The same from what the game has made of the card, if one was `played`.
    #[inline]
    fn spending(&self, game: &G, spent: Spent, played: Option<G::State>) -> Self {
        let spec = game.spec();
        let mut after = Self {
            state: played.unwrap_or(self.state),
            discards: self.discards + spent.shown(),
            hands: self.hands,
        };
        let Turn::Draws(seat) = game.turn(&self.state) else {
            return after;
        };
        let by_the_game = game.turn(&after.state);
        let next = match (played, by_the_game) {
            (Some(_), Turn::Draws(next)) => next,
            _ => spec.seat_after(seat),
        };
        let next = after.hands.spend(spec, seat, spent, next);
        if matches!(by_the_game, Turn::Draws(usual) if usual != next) {
            game.give_turn(&mut after.state, next);
        }
        after
    }

    /// Describes a legal turn.
    pub fn choice(&self, game: &G, play: Play<G::Move>) -> Choice {
        let mut events = Vec::new();
        let result = self.after(game, play, &mut events).position(game);
        let choice = Choice::new(game.spec(), game.turn(&self.state), events, result);
        choice.spending(game.spec(), play.spent)
    }

    /// Describes every legal turn.
    pub(crate) fn choices(&self, game: &G, list: Lister<G>) -> Result<Vec<Choice>, PositionError> {
        self.mover(game)?;
        let mut choices = Vec::new();
        self.turns(game, list, &mut Vec::new(), |play, _| {
            choices.push(self.choice(game, play))
        });
        Ok(choices)
    }

    /// Describes each turn that a hidden hand could have made by spending something.
    pub(crate) fn supposed_choices(&self, game: &G, spent: Spent) -> Vec<Choice> {
        let mut choices = Vec::new();
        let mut keep = |play, _| choices.push(self.choice(game, play));
        match (self.mover(game), spent) {
            (Err(PositionError::Hidden(seat)), _)
                if !self
                    .hands
                    .could_spend(game.spec(), self.discards, seat, spent) => {}
            (Err(PositionError::Hidden(_)), Spent::Played(card)) => {
                self.turns_of(game, card, G::move_orders, &mut Vec::new(), &mut keep);
            }
            (Err(PositionError::Hidden(_)), _) => keep(Play { spent, mv: None }, *self),
            _ => {}
        }
        choices
    }
}

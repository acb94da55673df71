//! Who holds which cards, as far as that is known.

use crate::{Cards, Dealer, Discards, Draw, MAX_SEATS, Seat, Spec, Spent};

/// The cards that the seats hold, and how far the round has come. Of a hidden hand only the size is known.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Hands {
    pub(super) known: [Cards; MAX_SEATS],
    pub(super) sizes: [u8; MAX_SEATS],
    /// By giver. Once it has changed hands, a gift is remembered for as long as the partner must still hold it.
    pub(super) gifts: [Gift; MAX_SEATS],
    pub(super) round: u8,
    pub(super) opener: Seat,
    pub(super) is_giving: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) enum Gift {
    #[default]
    None,
    Hidden,
    Card(Draw),
}

impl Gift {
    pub(super) fn card(self) -> Option<Draw> {
        match self {
            Self::Card(card) => Some(card),
            Self::None | Self::Hidden => None,
        }
    }
}

impl Hands {
    /// How many cards a seat holds.
    #[inline]
    pub fn size(&self, seat: Seat) -> usize {
        self.sizes[seat.index()].into()
    }

    /// Those of them that are known.
    #[inline]
    pub fn known(&self, seat: Seat) -> Cards {
        self.known[seat.index()]
    }

    /// Whether that is not all of them.
    #[inline]
    pub fn is_hidden(&self, seat: Seat) -> bool {
        (self.known(seat).total() as usize) < self.size(seat)
    }

    /// The card that a seat has chosen for its partner, while that is known to be unplayed.
    #[inline]
    pub fn gift(&self, giver: Seat) -> Option<Draw> {
        self.gifts[giver.index()].card()
    }

    /// Whether gifts are being chosen.
    #[inline]
    pub fn is_giving(&self) -> bool {
        self.is_giving
    }

    /// Which of the [rounds](crate::HandRules::rounds) it is, from 0.
    #[inline]
    pub fn round(&self) -> usize {
        self.round.into()
    }

    /// The seat that opened it.
    #[inline]
    pub fn opener(&self) -> Seat {
        self.opener
    }

    /// Forgets all that only other seats may know.
    #[inline]
    pub(super) fn hide_from(&mut self, viewer: Option<Seat>) {
        for seat in (0..MAX_SEATS).filter(|&seat| viewer != Some(Seat(seat as u8))) {
            self.known[seat] = Cards::default();
            self.gifts[seat] = match self.gifts[seat] {
                Gift::Card(_) | Gift::Hidden if self.is_giving => Gift::Hidden,
                _ => Gift::None,
            };
        }
    }

    /// Forgets some of the cards that a seat holds. It still holds as many.
    pub fn forget(&mut self, seat: Seat, cards: Cards) {
        self.known[seat.index()] = self.known(seat) - cards;
    }

    /// The known gifts that are in no known hand.
    fn gifts_apart<'a>(&'a self, spec: &'a Spec) -> impl Iterator<Item = (Seat, Draw)> + 'a {
        spec.seats().filter_map(move |giver| {
            let gift = self.gift(giver)?;
            let partner = spec.partner(giver)?;
            (self.is_giving || self.known(partner).count(gift) == 0).then_some((partner, gift))
        })
    }

    /// Every card that is known to be out of the stock, the discards too.
    #[inline]
    pub fn gone(&self, spec: &Spec, discards: Discards) -> Cards {
        let gifts: Cards = self.gifts_apart(spec).map(|(_, gift)| gift).collect();
        self.known
            .iter()
            .fold(discards + gifts, |all, &hand| all + hand)
    }

    /// How many cards are held, or lie on the table as gifts.
    fn held(&self) -> usize {
        let chosen = self
            .gifts
            .iter()
            .filter(|&&gift| self.is_giving && gift != Gift::None);
        chosen.count()
            + self
                .sizes
                .iter()
                .map(|&size| usize::from(size))
                .sum::<usize>()
    }

    /// How many cards can be dealt before the discards are shuffled.
    pub fn stock(&self, spec: &Spec, discards: Discards) -> usize {
        (spec.chance.total_left(discards) as usize).saturating_sub(self.held())
    }

    fn receive(&mut self, seat: Seat, card: Option<Draw>) {
        if let Some(card) = card.filter(|_| !self.is_hidden(seat)) {
            self.known[seat.index()] = self.known(seat) + Cards::one(card);
        }
        self.sizes[seat.index()] += 1;
    }

    fn lose(&mut self, seat: Seat, card: Option<Draw>) {
        if let Some(card) = card.filter(|&card| self.known(seat).count(card) > 0) {
            self.forget(seat, Cards::one(card));
        }
        self.sizes[seat.index()] -= 1;
    }

    /// Deals whatever is due before a seat's `turn`. `source` is told whose card it is and which are gone, and
    /// gives `None` for a card that may not be seen.
    #[inline]
    pub(super) fn deal(
        &mut self,
        spec: &Spec,
        turn: Seat,
        discards: &mut Discards,
        mut source: impl FnMut(Seat, Cards) -> Option<Draw>,
    ) {
        let Some(rules) = spec.chance.hands() else {
            return;
        };
        if rules.size.is_none() {
            if self.held() > 0 {
                return;
            }
            self.opener = turn;
            self.is_giving = rules.gift && spec.partner(turn).is_some();
        }
        let full = rules.size_in(self.round());
        let fewest = spec.seats().map(|seat| self.sizes[seat.index()]).min();
        for size in fewest.unwrap_or(0)..full {
            for seat in spec.seats_from(turn) {
                if self.sizes[seat.index()] == size {
                    if self.stock(spec, *discards) == 0 {
                        *discards = Discards::default();
                    }
                    // Hands that were set up by a person may hold the whole deck.
                    if self.stock(spec, *discards) > 0 {
                        self.receive(seat, source(seat, self.gone(spec, *discards)));
                    }
                }
            }
        }
    }

    /// Fills in every hidden card at random, from those that it could be.
    pub fn guess(&mut self, spec: &Spec, discards: Discards, dealer: &mut Dealer) {
        let seen = *self;
        for (partner, gift) in seen.gifts_apart(spec).filter(|_| !seen.is_giving) {
            self.known[partner.index()] = self.known(partner) + Cards::one(gift);
        }
        let mut gone = self.gone(spec, discards);
        let mut unseen = |seat| {
            let card = dealer.deal(&spec.chance, gone, seat);
            gone = gone + Cards::one(card);
            card
        };
        for seat in spec.seats() {
            while self.is_hidden(seat) {
                self.known[seat.index()] = self.known(seat) + Cards::one(unseen(seat));
            }
            if self.gifts[seat.index()] == Gift::Hidden {
                self.gifts[seat.index()] = Gift::Card(unseen(seat));
            }
        }
    }

    /// Takes what a seat has `spent` from its hand. Of the seats from `next` on, it gives the one whose turn it is.
    #[inline]
    pub(crate) fn spend(&mut self, spec: &Spec, seat: Seat, spent: Spent, next: Seat) -> Seat {
        if let Spent::Given(card) = spent {
            return self.give(spec, seat, card);
        }
        for card in spent.shown().iter() {
            self.lose(seat, Some(card));
            for giver in spec.seats() {
                if self.gift(giver) == Some(card) && spec.partner(giver) == Some(seat) {
                    self.gifts[giver.index()] = Gift::None;
                }
            }
        }
        let Some(rules) = spec.chance.hands().filter(|rules| rules.size.is_none()) else {
            return next;
        };
        self.next_holder(spec, next).unwrap_or_else(|| {
            self.round = (self.round + 1) % rules.rounds.len() as u8;
            if self.round == 0 || !rules.same_opener {
                self.opener = spec.seat_after(self.opener);
            }
            self.opener
        })
    }

    fn next_holder(&self, spec: &Spec, first: Seat) -> Option<Seat> {
        spec.seats_from(first).find(|&seat| self.size(seat) > 0)
    }

    fn give(&mut self, spec: &Spec, seat: Seat, card: Option<Draw>) -> Seat {
        self.lose(seat, card);
        self.gifts[seat.index()] = card.map_or(Gift::Hidden, Gift::Card);
        let has_yet_to =
            |&seat: &Seat| self.gifts[seat.index()] == Gift::None && self.size(seat) > 0;
        if let Some(next) = spec.seats_from(seat).find(has_yet_to) {
            return next;
        }
        for giver in spec.seats() {
            let gift = self.gifts[giver.index()];
            if let Some(partner) = spec.partner(giver).filter(|_| gift != Gift::None) {
                self.receive(partner, gift.card());
            }
            self.gifts[giver.index()] = gift.card().map_or(Gift::None, Gift::Card);
        }
        self.is_giving = false;
        self.next_holder(spec, self.opener).unwrap_or(seat)
    }

    /// Whether a seat whose hand is hidden could have spent something.
    pub(super) fn could_spend(
        &self,
        spec: &Spec,
        discards: Discards,
        seat: Seat,
        spent: Spent,
    ) -> bool {
        let known = self.known.iter().zip(spec.seats());
        let others = known.filter(|&(_, holder)| holder != seat);
        let gone = others.fold(discards, |all, (&hand, _)| all + hand);
        let cards = spent.card().map_or(spent.shown(), Cards::one);
        let fits = match spent {
            Spent::Given(_) => self.is_giving,
            Spent::Folded(cards) => !self.is_giving && cards.total() as usize == self.size(seat),
            Spent::Played(_) | Spent::Discarded(_) => !self.is_giving,
        };
        let exists = |card| cards.count(card) <= spec.chance.left(gone, card);
        fits && self.known(seat) == Cards::default() && cards.kinds().all(exists)
    }

    /// Refuses hands that no deal could bring about.
    pub fn check(&self, spec: &Spec, discards: Discards, turn: Seat) -> Result<(), String> {
        for (card, outcome) in spec.chance.outcomes() {
            let held: u32 = self.known.iter().map(|hand| hand.count(card)).sum();
            let gifts = self
                .gifts_apart(spec)
                .filter(|&(_, gift)| gift == card)
                .count();
            if discards.count(card) + held + gifts as u32 > outcome.weight {
                return Err(format!(
                    "the deck has only {} of card {}",
                    outcome.weight, outcome.name
                ));
            }
        }
        if self.held() > spec.chance.total_left(discards) as usize {
            return Err("the hands and the discards have more cards than the deck".to_owned());
        }
        if self.is_giving && self.gifts[turn.index()] != Gift::None {
            return Err(format!(
                "seat {} is to move, but has chosen its gift",
                turn.0
            ));
        }
        match self
            .gifts_apart(spec)
            .find(|&(partner, _)| !self.is_giving && !self.is_hidden(partner))
        {
            Some((partner, _)) => Err(format!(
                "seat {} does not hold the card that it was given",
                partner.0
            )),
            None => Ok(()),
        }
    }
}

//! A live game in which cards are held. The session alone has every hand, and shows each seat only its own.

use raceboard_core::record::Record;
use raceboard_core::{Cards, Deal, Draw, Observation, Position, Seat, Spent};

use super::game::{Phase, Session};
use crate::error::Error;

impl Session {
    /// What a `viewer` may know after so many of the turns. With `None`, it is what everybody knows.
    pub fn observation(&self, viewer: Option<Seat>, turns: usize) -> Observation {
        let turns = turns.min(self.turns.len());
        match self.deals.get(turns) {
            Some(deal) => Observation::new(deal.position(), viewer),
            None => Observation::new(&self.undealt(turns), viewer),
        }
    }

    /// The position after so many turns and before the next deal, with every hand that is known here.
    pub(super) fn undealt(&self, turns: usize) -> Position {
        let Some(last) = turns.checked_sub(1) else {
            return self.start;
        };
        let choice = &self.turns[last].choice;
        self.deals
            .get(last)
            .map_or(choice.result, |deal| deal.after(self.spec(), choice))
    }

    /// Deals before a turn, unless that has been done or is done elsewhere.
    pub(super) fn begin_with_hands(&mut self) -> Result<(), Error> {
        let index = self.turns.len();
        let before = self.undealt(index);
        let deal = match self.deals.get(index) {
            Some(deal) => {
                self.dealer.skip_cards(deal.cards().len());
                None
            }
            None if index == 0 && before.hands.size(before.turn) > 0 => {
                Some(Deal::nothing(&before))
            }
            None if self.seal.is_some() => self.sealed_deal(index),
            None => Some(Deal::by(&mut self.dealer, self.rules.spec(), &before)),
        };
        self.deals.extend(deal);
        self.dealer.count_turn();
        self.lay((self.deals.len() > index).then_some(Draw::HAND))
    }

    /// Takes in the cards that a dealer elsewhere has dealt.
    pub(super) fn enter_deal(&mut self, cards: &str) -> Result<(), Error> {
        let deal = Deal::read(self.spec(), &self.undealt(self.turns.len()), cards)
            .map_err(Error::Input)?;
        self.rules.referee().turn_of(deal.position())?;
        self.deals.push(deal);
        self.lay(Some(Draw::HAND))
    }

    /// Every throw or card that a seat has got, in order.
    pub(crate) fn draws(&self) -> Vec<(Seat, Draw)> {
        let dealt = self.deals.iter().flat_map(Deal::cards);
        match self.rules.has_hands() {
            true => dealt
                .filter_map(|&(seat, card)| Some((seat, card?)))
                .collect(),
            false => self
                .turns
                .iter()
                .map(|turn| (turn.seat, turn.draw))
                .collect(),
        }
    }

    /// The cards that the seat of the turn with this index had been dealt since its turn before.
    pub fn new_cards(&self, index: usize) -> Cards {
        let seat = self.turns[index].seat;
        let first = self.turns[..index]
            .iter()
            .rposition(|turn| turn.seat == seat);
        let deals = self
            .deals
            .iter()
            .take(index + 1)
            .skip(first.map_or(0, |last| last + 1));
        let own = deals
            .flat_map(Deal::cards)
            .filter(|&&(holder, _)| holder == seat);
        own.filter_map(|&(_, card)| card).collect()
    }

    /// The name of the draw on the table, or of the cards just dealt, for somebody who `sees` some seats' hands.
    pub fn draw_for(&self, sees: impl Fn(Seat) -> bool) -> Option<String> {
        let draw = self.draw()?;
        Some(match self.deals.get(self.turns.len()) {
            Some(deal) => deal.write(self.spec(), sees),
            None => self.spec().chance.outcome(draw).name.clone(),
        })
    }

    /// The notation of the turn with this index, for the same. A gift is seen by its giver, and once it has
    /// changed hands by the partner.
    pub fn notation_for(&self, index: usize, sees: impl Fn(Seat) -> bool) -> String {
        let (spec, turn) = (self.spec(), &self.turns[index]);
        let has_arrived = || {
            self.deals[index + 1..]
                .iter()
                .any(|deal| !deal.position().hands.is_giving())
        };
        let is_seen =
            || sees(turn.seat) || (spec.partner(turn.seat).is_some_and(&sees) && has_arrived());
        match turn.choice.spent {
            Some(Spent::Given(_)) if !is_seen() => Spent::Given(None).write(&spec.chance, ""),
            _ => turn.choice.notation.clone(),
        }
    }

    /// The game as somebody may see it who `sees` some seats' hands: without the key and the other hands, until it
    /// is over.
    pub fn record_for(&self, sees: impl Fn(Seat) -> bool) -> Record {
        let mut record = self.record();
        if self.is_over() {
            return record;
        }
        if let Some(seal) = &mut record.seal {
            seal.key = None;
        }
        for (index, (turn, deal)) in record.turns.iter_mut().zip(&self.deals).enumerate() {
            turn.draw = deal.write(self.spec(), &sees);
            turn.notation = self.notation_for(index, &sees);
        }
        let viewer = self.spec().seats().find(|&seat| sees(seat));
        record.start = Observation::new(&self.start, viewer)
            .position()
            .to_json(self.spec());
        record.draw = self.draw_for(sees);
        record
    }

    /// Whether the last turn has shown somebody a card of an earlier one: gifts have changed hands, or the game is over.
    pub fn has_shown_earlier_cards(&self) -> bool {
        match (
            self.turns.last().and_then(|turn| turn.choice.spent),
            self.phase,
        ) {
            (None, _) => false,
            (Some(_), Phase::Won(_) | Phase::Unfinished) => true,
            (Some(spent), _) => {
                matches!(spent, Spent::Given(_)) && !self.position().hands.is_giving()
            }
        }
    }

    /// Whether anybody has seen another's card from the turn with this index on.
    pub fn has_shown_cards_since(&self, index: usize) -> bool {
        self.deals
            .iter()
            .skip(index)
            .any(|deal| !deal.position().hands.is_giving())
    }

    /// Whether some card that has been dealt is not known here.
    pub(super) fn hides_cards(&self) -> bool {
        let is_hidden = |deal: &Deal| {
            self.spec()
                .seats()
                .any(|seat| deal.position().hands.is_hidden(seat))
        };
        let has_unseen_gift = self
            .turns
            .iter()
            .any(|turn| turn.choice.spent == Some(Spent::Given(None)));
        has_unseen_gift || self.deals.iter().any(is_hidden)
    }
}

//! The cards that are dealt before a turn. A save has them where another game has the turn's draw.

use super::spent::{card_named, name_of};
use crate::{Cards, Choice, Dealer, Draw, Position, Seat, Spec};

/// The cards that were dealt before a turn, which may be none, and the position that they made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Deal {
    cards: Vec<(Seat, Option<Draw>)>,
    position: Position,
}

impl Deal {
    /// Deals whatever is due in a position. `source` is told whose card it is, and which cards are gone.
    pub fn new(
        spec: &Spec,
        before: &Position,
        mut source: impl FnMut(Seat, Cards) -> Option<Draw>,
    ) -> Self {
        let mut deal = Self::nothing(before);
        let Self { cards, position } = &mut deal;
        position
            .hands
            .deal(spec, before.turn, &mut position.discards, |seat, gone| {
                let card = source(seat, gone);
                cards.push((seat, card));
                card
            });
        deal
    }

    /// The same from a dealer's seed.
    pub fn by(dealer: &mut Dealer, spec: &Spec, before: &Position) -> Self {
        Self::new(spec, before, |seat, gone| {
            Some(dealer.deal(&spec.chance, gone, seat))
        })
    }

    /// No cards, as when a game begins with hands that have been set up.
    pub fn nothing(position: &Position) -> Self {
        Self {
            cards: Vec::new(),
            position: *position,
        }
    }

    /// Reads what [`write`](Self::write) gives.
    pub fn read(spec: &Spec, before: &Position, text: &str) -> Result<Self, String> {
        let mut names = text.split_whitespace();
        let written = names.clone().count();
        if written == 0 && before.hands.size(before.turn) > 0 {
            return Ok(Self::nothing(before));
        }
        let mut problem = None;
        let deal = Self::new(spec, before, |_, gone| {
            let card = card_named(&spec.chance, gone, names.next()?);
            card.map_err(|fault| problem = Some(fault)).ok()?
        });
        let due = deal.cards.len();
        let miscount =
            (written != due).then(|| format!("{written} cards are dealt, where {due} are due"));
        problem.or(miscount).map_or(Ok(deal), Err)
    }

    /// The cards in the order that they were dealt, with a `?` for those of a seat that the reader cannot `see`.
    pub fn write(&self, spec: &Spec, sees: impl Fn(Seat) -> bool) -> String {
        let name = |&(seat, card): &(Seat, Option<Draw>)| {
            name_of(&spec.chance, card.filter(|_| sees(seat)))
        };
        Vec::from_iter(self.cards.iter().map(name)).join(" ")
    }

    /// Each card with the seat that got it.
    pub fn cards(&self) -> &[(Seat, Option<Draw>)] {
        &self.cards
    }

    /// The position, with every hand that is known to whoever has the deal.
    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The same after a legal move, which may have been listed without the other hands.
    pub fn after(&self, spec: &Spec, choice: &Choice) -> Position {
        let mut after = choice.result;
        after.hands = self.position.hands;
        if let Some(spent) = choice.spent {
            after
                .hands
                .spend(spec, self.position.turn, spent, after.turn);
        }
        after
    }
}

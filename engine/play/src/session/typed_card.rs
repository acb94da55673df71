//! Understanding a turn from a hand as a person types it: `7`, `7 12-19`, `12-19`, `give ace` or `discard 3`.

use std::collections::BTreeSet;

use raceboard_core::text::list;
use raceboard_core::{Cards, Choice, Draw, Spent};

use super::game::Session;
use super::typed_move::distinct;

/// For so many pawns it is said why a card cannot move them.
const MOST_REASONS: usize = 3;

impl Session {
    /// The legal moves that `text` could mean, while no card has been picked.
    pub(super) fn interpret_from_hand(&self, text: &str) -> Result<Vec<&Choice>, String> {
        let text = text.trim();
        let (word, rest) = text.split_once([':', ' ']).unwrap_or((text, ""));
        let rest = rest.trim();
        let card = self.spec().chance.find(Cards::default(), word).ok();
        if ["give", "discard", "pass", "skip"].contains(&word.to_lowercase().as_str()) {
            return self.partings(rest);
        }
        let with_card = card.map(|card| match rest {
            "" => self.moves_of(card),
            _ => self
                .moves_of(card)
                .and_then(|_| self.read_notation(rest, text, Some(card))),
        });
        // A number may be a card's or a square's.
        match (with_card, self.read_notation(text, text, None)) {
            (Some(Ok(found)), _) | (_, Ok(found)) => Ok(found),
            (Some(Err(refusal)), _) | (None, Err(refusal)) => Err(refusal),
        }
    }

    /// The legal turns with a card, or why there are none.
    pub fn moves_of(&self, card: Draw) -> Result<Vec<&Choice>, String> {
        let found = distinct(
            self.choices()
                .iter()
                .filter(|choice| choice.card() == Some(card)),
        );
        let position = self.position();
        let title = self.spec().chance.title(card);
        if position.hands.known(position.turn).count(card) == 0 {
            return Err(format!("You hold no {title}."));
        }
        match found.is_empty() {
            true => {
                let reasons = self.rules().why_stuck(&position, card);
                let first = reasons
                    .iter()
                    .take(MOST_REASONS)
                    .map(|why| format!(" {why}."));
                Err(format!(
                    "Your {title} has no move.{}",
                    String::from_iter(first)
                ))
            }
            false => Ok(found),
        }
    }

    /// The legal turns that move no pawn, with the card that is `named` or with any.
    fn partings(&self, named: &str) -> Result<Vec<&Choice>, String> {
        let chance = &self.spec().chance;
        let card = chance.find(Cards::default(), named).ok();
        let is_meant = |choice: &&Choice| match choice.spent {
            Some(Spent::Played(_)) | None => false,
            Some(Spent::Folded(_)) => true,
            Some(spent) => named.is_empty() || spent.card() == card,
        };
        let found = Vec::from_iter(self.choices().iter().filter(is_meant));
        let playable = BTreeSet::from_iter(self.choices().iter().filter_map(Choice::card));
        let cards = list(playable.into_iter().map(|card| chance.title(card)), "or");
        match (found.is_empty(), self.choices().iter().any(Choice::is_pass)) {
            (false, _) => Ok(found),
            (true, true) => Err(format!("Name one of your cards: {cards}.")),
            (true, false) => Err(format!("You can move, and so you must, with your {cards}.")),
        }
    }
}

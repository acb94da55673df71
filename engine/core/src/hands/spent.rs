//! What a turn takes from a hand, and how that is written.

use crate::{Cards, Chance, Draw, GivingUp};

const GIVE: &str = "give";
const DISCARD: &str = "discard";
/// What no card may be called.
pub(super) const RESERVED: [&str; 4] = [GIVE, DISCARD, "pass", "skip"];
/// What is written for a card that the reader may not see.
pub(super) const UNSEEN: &str = "?";

/// What a turn takes from a hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Spent {
    /// A card that moves pawns.
    Played(Draw),
    /// A gift for the partner. It is `None` for whoever may not see it.
    Given(Option<Draw>),
    /// One card that is given up.
    Discarded(Draw),
    /// The whole hand, which is given up.
    Folded(Cards),
}

/// A card's name, if it may be seen.
pub(super) fn name_of(chance: &Chance, card: Option<Draw>) -> &str {
    card.map_or(UNSEEN, |card| &chance.outcome(card).name)
}

/// The card of a name, unless it is unseen. It may not be among those that are `gone`.
pub(super) fn card_named(chance: &Chance, gone: Cards, name: &str) -> Result<Option<Draw>, String> {
    if name.trim() == UNSEEN {
        return Ok(None);
    }
    let card = chance.find(Cards::default(), name)?;
    let outcome = chance.outcome(card);
    match chance.left(gone, card) {
        0 => Err(format!(
            "the deck has only {} of card {}",
            outcome.weight, outcome.name
        )),
        _ => Ok(Some(card)),
    }
}

impl Spent {
    /// The one card that the player chose, if it is one and is known.
    pub fn card(self) -> Option<Draw> {
        match self {
            Self::Played(card) | Self::Discarded(card) => Some(card),
            Self::Given(card) => card,
            Self::Folded(_) => None,
        }
    }

    /// The cards that everybody sees, and that join the discards.
    #[inline]
    pub fn shown(self) -> Cards {
        match self {
            Self::Played(card) | Self::Discarded(card) => Cards::one(card),
            Self::Given(_) => Cards::default(),
            Self::Folded(cards) => cards,
        }
    }

    /// The notation of a move that has some `legs`: `7:12-19`, `give:ace`, `discard:3` or `discard:3,5,king`.
    pub fn write(self, chance: &Chance, legs: &str) -> String {
        match self {
            Self::Played(card) => format!("{}:{legs}", name_of(chance, Some(card))),
            Self::Given(card) => format!("{GIVE}:{}", name_of(chance, card)),
            Self::Discarded(_) | Self::Folded(_) => {
                let names = self.shown().iter().map(|card| name_of(chance, Some(card)));
                format!("{DISCARD}:{}", Vec::from_iter(names).join(","))
            }
        }
    }

    /// What a move in that notation spends.
    pub fn read(chance: &Chance, notation: &str) -> Option<Self> {
        let (word, rest) = notation.split_once(':')?;
        let card = |gone, name| card_named(chance, gone, name).ok();
        let none = Cards::default();
        Some(match (word, chance.hands()?.give_up) {
            (GIVE, _) => Self::Given(card(none, rest)?),
            (DISCARD, GivingUp::One) => Self::Discarded(card(none, rest)??),
            (DISCARD, GivingUp::All) => {
                let add = |all, name| Some(all + Cards::one(card(all, name)??));
                Self::Folded(rest.split(',').try_fold(none, add)?)
            }
            _ => Self::Played(card(none, word)??),
        })
    }
}

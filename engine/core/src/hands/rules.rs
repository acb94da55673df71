//! Dealing, gifts and giving up, as an option that any game can take.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::spent::RESERVED;
use crate::text::{count, list};
use crate::{Chance, Ranged, RulesError};

/// How cards are held. See [`Chance::with_hands`].
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    default,
    expecting = "a hand with a `size` or with `rounds`"
)]
pub struct HandRules {
    /// How many hidden cards each player holds, and chooses from. One is dealt for each that is played.
    pub size: Option<Ranged<1, 13>>,
    /// Or else: how many each is dealt in each round, over and over. A round ends when every hand is empty.
    pub rounds: Vec<Ranged<1, 13>>,
    /// Whether partners give each other a card after each deal of a round.
    pub gift: bool,
    /// What a player discards who has no card that forces a move.
    pub give_up: GivingUp,
    /// Whether one seat opens all of the `rounds`, before the next seat does. Otherwise each round has the next.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub same_opener: bool,
}

/// What a player discards instead of moving.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum GivingUp {
    /// Any one card.
    #[default]
    One,
    /// The whole hand.
    All,
}

impl HandRules {
    /// The most rounds before their sizes repeat.
    pub const MOST_ROUNDS: usize = 12;

    /// How many cards a full hand has in a round.
    #[inline]
    pub fn size_in(&self, round: usize) -> u8 {
        let size = self.size.or(self.rounds.get(round).copied());
        size.map_or(0, Ranged::get)
    }

    /// The most cards that a hand is dealt.
    pub fn largest(&self) -> u8 {
        let sizes = self.rounds.iter().copied().chain(self.size);
        sizes.map(Ranged::get).max().unwrap_or(0)
    }

    pub(crate) fn check(&self, chance: &Chance, seats: usize) -> Result<(), RulesError> {
        let needed = seats * usize::from(self.largest());
        let deck = chance.cards().total() as usize;
        let mut names = chance.outcomes().map(|(_, card)| card.name.to_lowercase());
        let problem = match names.find(|name| RESERVED.contains(&name.as_str())) {
            _ if !chance.is_deck() => "only cards can be held".to_owned(),
            Some(name) => format!("`{name}` is a word of its moves, so no card may be called that"),
            _ if self.size.is_some() != self.rounds.is_empty() => {
                r#"give either a `size`, as in {"size": 5}, or `rounds`, as in {"rounds": [5, 4, 4]}"#.to_owned()
            }
            _ if self.rounds.len() > Self::MOST_ROUNDS => {
                format!("it can list at most {} `rounds`", Self::MOST_ROUNDS)
            }
            _ if self.gift && self.rounds.is_empty() => {
                "a `gift` follows the deal of a round, so it needs `rounds`".to_owned()
            }
            _ if self.same_opener && self.rounds.len() < 2 => {
                "`same_opener` has no effect without several `rounds`".to_owned()
            }
            _ if needed > deck => {
                format!("{seats} full hands need {needed} cards, and the deck has {deck}")
            }
            _ => return Ok(()),
        };
        Err(RulesError::new("hand", problem))
    }

    /// These rules in sentences. There are no gifts unless the game `has_partners`.
    pub fn sentences(&self, has_partners: bool) -> Vec<String> {
        let opener = match self.same_opener {
            true => {
                "the same seat opens the next round, or the next seat if the rounds begin again"
            }
            false => "the next seat in turn opens the next round",
        };
        let dealing = match self.size {
            Some(size) => format!(
                "Each player holds {} that nobody else sees, and is dealt one for each that is played or discarded.",
                count(size.get().into(), "card")
            ),
            None => format!(
                "Cards are dealt in rounds of {} each, over and over, and nobody sees another's hand. A player \
                 without cards is skipped. When every hand is empty, {opener}.",
                list(self.rounds.iter().map(|size| size.get()), "and")
            ),
        };
        let gift = "After each deal, everybody chooses a card for their partner. The cards change hands, face down, \
                    once all have chosen.";
        let giving_up = match (self.give_up, self.size) {
            (GivingUp::One, _) => "discards any one card, which ends the turn",
            (GivingUp::All, Some(_)) => "discards the whole hand",
            (GivingUp::All, None) => "discards the whole hand, and sits out the round",
        };
        let mut sentences = vec![dealing];
        sentences.extend((self.gift && has_partners).then(|| gift.to_owned()));
        sentences.push(format!(
            "A turn is one card of the hand. A player who has none that must be played {giving_up}."
        ));
        sentences.push(
            "When the stock runs out, the discards are shuffled to make a new one.".to_owned(),
        );
        sentences
    }
}

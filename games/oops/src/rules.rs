//! The options of Oops!.

use std::collections::BTreeMap;

use raceboard_core::text::quote;
use raceboard_core::{HandRules, Ranged, RulesError};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The furthest that a card may count.
pub(crate) const LONGEST_COUNT: u8 = 15;

/// The options of Oops!.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rules {
    /// How many play.
    pub players: Ranged<2, 4>,
    /// The side of the board for each seat: 0 red, 1 blue, 2 yellow, 3 green. With null, two players sit opposite
    /// each other and more sit in order.
    pub sides: Option<Vec<Ranged<0, 3>>>,
    /// Whether seats 0 and 2 play against 1 and 3, and move each other's pawns. It needs four players.
    pub teams: bool,
    /// Pawns for each player.
    pub pawns: Ranged<1, 4>,
    /// Whether one pawn of each player begins on its start exit.
    pub head_start: bool,
    /// The slides on each side of the board, whose squares are numbered 1 to 15.
    pub slides: Vec<Slide>,
    /// The cards, by name: up to 16 kinds, each named with at most eight letters or digits.
    pub deck: BTreeMap<String, Card>,
    /// Whose slides a pawn rides. None carries a pawn past its own safety entrance.
    #[serde(default)]
    pub slides_for: SlidesFor,
    /// Whether a pawn in Start may make any forward count, with its start exit as the first step.
    #[serde(default)]
    pub count_from_start: bool,
    /// Whether a card that splits may be shared among any number of pawns, rather than two. It is not for teams.
    #[serde(default)]
    pub split_among_all: bool,
    /// The cards that each player holds, and chooses from. With null, each card is played as it is drawn.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub hand: Option<HandRules>,
}

/// Whose slides a pawn rides.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum SlidesFor {
    /// Those of the other colours.
    #[default]
    Others,
    /// Those of its own colour.
    Own,
    /// All of them.
    All,
}

/// A slide, which every side has.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Slide {
    /// Its first square.
    pub from: Ranged<1, 15>,
    /// Its last square.
    pub to: Ranged<1, 15>,
}

/// A kind of card, and what it allows.
#[derive(Clone, Copy, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    expecting = "a card with a `count`, which is 0 to leave it out"
)]
pub struct Card {
    /// How many are in the deck. With 0 the card is left out.
    pub count: Ranged<0, 15>,
    /// A pawn may move forward this far, unless it is 0.
    #[serde(default)]
    pub forward: Ranged<0, LONGEST_COUNT>,
    /// A pawn may move backward this far, unless it is 0.
    #[serde(default)]
    pub backward: Ranged<0, LONGEST_COUNT>,
    /// The forward count may be shared between two pawns.
    #[serde(default)]
    pub split: bool,
    /// A pawn may leave Start for its start exit.
    #[serde(default)]
    pub enter: bool,
    /// A pawn on the track may change places with one of another colour. A swap is never forced.
    #[serde(default)]
    pub swap: bool,
    /// A pawn from Start may land on any pawn of another colour on the track.
    #[serde(default)]
    pub strike: bool,
    /// The player draws again, even if the card could not be played.
    #[serde(default)]
    pub again: bool,
}

impl Rules {
    /// The side of each seat.
    pub(crate) fn seating(&self) -> Vec<u8> {
        match (&self.sides, self.players.get()) {
            (Some(sides), _) => sides.iter().map(|side| side.get()).collect(),
            (None, 2) => vec![0, 2],
            (None, players) => (0..players).collect(),
        }
    }

    /// The cards in the deck: numbers in order, then the others by name.
    pub(crate) fn cards(&self) -> Vec<(&str, Card)> {
        let present = self.deck.iter().filter(|(_, card)| card.count.get() > 0);
        let mut cards: Vec<(&str, Card)> =
            present.map(|(name, &card)| (name.as_str(), card)).collect();
        cards.sort_by_key(|(name, _)| name.parse().unwrap_or(u32::MAX));
        cards
    }

    /// Refuses options that contradict each other.
    pub(crate) fn check(&self) -> Result<(), RulesError> {
        let players = self.players.get();
        let sides = self.seating();
        if self.teams && players != 4 {
            return Err(RulesError::new(
                "players",
                format!("teams need 4 players, not {players}"),
            ));
        }
        if self.teams && self.split_among_all {
            return Err(RulesError::new(
                "split_among_all",
                "a team's eight pawns would have too many ways to share a card",
            ));
        }
        if sides.len() != usize::from(players) || !sides.is_sorted_by(|a, b| a < b) {
            let problem = format!(
                "list {players} different sides in rising order, one for each player, or use null"
            );
            return Err(RulesError::new("sides", problem));
        }
        let ends = self
            .slides
            .iter()
            .flat_map(|slide| [slide.from.get(), slide.to.get()]);
        if !ends.is_sorted_by(|a, b| a < b) {
            return Err(RulesError::new(
                "slides",
                "each slide must run forward, and begin after the one before it ends",
            ));
        }
        for (name, card) in &self.deck {
            if !(1..=8).contains(&name.len())
                || !name.bytes().all(|letter| letter.is_ascii_alphanumeric())
            {
                let problem = format!(
                    "a card's name has 1 to 8 letters or digits, unlike {}",
                    quote(name)
                );
                return Err(RulesError::new("deck", problem));
            }
            if card.split && card.forward.get() < 2 {
                return Err(RulesError::new(
                    format!("deck.{name}.split"),
                    "a split needs `forward` of 2 or more",
                ));
            }
        }
        let cards = self.cards();
        if !cards.is_empty() && cards.iter().all(|(_, card)| card.again) {
            return Err(RulesError::new(
                "deck",
                "at least one card must end the turn, with `again` false",
            ));
        }
        Ok(())
    }
}

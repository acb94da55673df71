//! The words for cards that act.

use raceboard_core::Ranged;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

use super::{GameFile, Partners, is_default};

/// How many of a card there are unless it says: one for each suit.
const USUAL_COPIES: u8 = 4;
/// More pawns than any count is split among.
const ANY_NUMBER: u8 = 15;

/// A kind of card, and the moves that it offers.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(
    deny_unknown_fields,
    default,
    expecting = r#"a card, as in {"forward": 3}"#
)]
pub(crate) struct Card {
    /// How many are in the deck. With 0 the card is left out.
    pub(crate) count: Ranged<0, 15>,
    /// The counts that it may move a pawn forward.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) forward: Vec<Ranged<1, 50>>,
    /// The counts that it may move a pawn backward.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) backward: Vec<Ranged<1, 50>>,
    /// Whether it may put a pawn from Start on its entry square.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) enter: bool,
    /// The most pawns that a forward count may be shared among.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) split: Option<Ranged<2, ANY_NUMBER>>,
    /// A count that may be shared between one pawn going forward and another going backward.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) split_back: Option<Ranged<2, 20>>,
    /// Whether a pawn may change places with one of another colour.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) swap: bool,
    /// Where a pawn may come from, to take the place of one of another colour.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) strike: Strike,
    /// Whether it may make any move of any other card.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) wild: bool,
    /// Whose pawns it moves and swaps.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) whose: Whose,
    /// Whether its counts hit every pawn that they pass.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) sweeps: bool,
    /// Whether the same player goes again.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) again: bool,
    /// Those of its moves that a player need not make.
    #[serde(skip_serializing_if = "is_default")]
    pub(crate) optional: Vec<Action>,
}

impl Default for Card {
    fn default() -> Self {
        Self {
            count: Ranged::new(USUAL_COPIES).unwrap_or_default(),
            forward: Vec::new(),
            backward: Vec::new(),
            enter: false,
            split: None,
            split_back: None,
            swap: false,
            strike: Strike::None,
            wild: false,
            whose: Whose::Own,
            sweeps: false,
            again: false,
            optional: Vec::new(),
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Strike {
    /// The card has no such move.
    #[default]
    None,
    /// From Start.
    Start,
    /// From Start, or from any square that the sides share.
    Anywhere,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Whose {
    /// The player's own, and those that `partners` allows.
    #[default]
    Own,
    /// Also anybody's, on the squares that the sides share.
    Any,
}

/// A kind of move, by the word that offers it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Action {
    Forward,
    Backward,
    Enter,
    Split,
    SplitBack,
    Swap,
    Strike,
    Wild,
}

impl Card {
    /// The kinds of move that it offers.
    pub(crate) fn actions(&self) -> Vec<Action> {
        let all = [
            (Action::Forward, !self.forward.is_empty()),
            (Action::Backward, !self.backward.is_empty()),
            (Action::Enter, self.enter),
            (Action::Split, self.split.is_some()),
            (Action::SplitBack, self.split_back.is_some()),
            (Action::Swap, self.swap),
            (Action::Strike, self.strike != Strike::None),
            (Action::Wild, self.wild),
        ];
        let offered = all.into_iter().filter(|&(_, is_offered)| is_offered);
        offered.map(|(action, _)| action).collect()
    }

    pub(crate) fn counts_backward(&self) -> bool {
        !self.backward.is_empty() || self.split_back.is_some()
    }

    pub(crate) fn has_counts(&self) -> bool {
        !self.forward.is_empty() || self.counts_backward()
    }
}

impl GameFile {
    /// The cards that are in the deck: those with numbers for names in order, and then the others.
    pub(crate) fn deck(&self) -> Vec<(&str, &Card)> {
        let present = self.cards.iter().filter(|(_, card)| card.count.get() > 0);
        let mut deck = Vec::from_iter(present.map(|(name, card)| (name.as_str(), card)));
        deck.sort_by_key(|(name, _)| (name.parse().unwrap_or(u32::MAX), name.to_lowercase()));
        deck
    }

    /// Whether a player ever moves a pawn of another colour by choice.
    pub(crate) fn moves_other_colours(&self) -> bool {
        self.partners != Partners::Never || self.has_card(|card| card.whose == Whose::Any)
    }

    /// Whether some card of the deck is so.
    pub(crate) fn has_card(&self, is_so: impl Fn(&Card) -> bool) -> bool {
        self.cards
            .values()
            .any(|card| card.count.get() > 0 && is_so(card))
    }
}

/// Writes out the short ways to say a card: one count without its brackets, and `true` for the usual case.
pub(super) fn spell_out(card: &mut Map<String, Value>) {
    for (word, value) in card.iter_mut() {
        *value = match (word.as_str(), value.take()) {
            ("forward" | "backward", count @ Value::Number(_))
            | ("optional", count @ Value::String(_)) => json!([count]),
            ("split", Value::Bool(true)) => ANY_NUMBER.into(),
            ("strike", Value::Bool(true)) => json!(Strike::Start),
            (_, value) => value,
        };
    }
    card.retain(|word, value| {
        !(["split", "strike", "optional"].contains(&word.as_str()) && *value == false)
    });
    if card.get("optional") == Some(&Value::Bool(true)) {
        card.remove("optional");
        let whole = Card::deserialize(&*card).unwrap_or_default();
        card.insert("optional".to_owned(), json!(whole.actions()));
    }
}

//! Random draws as data: weighted outcomes, drawn with or without replacement.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Cards, Discards, Draw, HandRules, RulesError};

/// The most kinds of throw or card that a rule set may have.
pub const MAX_OUTCOMES: usize = 64;
/// The most kinds of card in a deck, whose discards share 64 bits.
pub const MAX_CARDS: usize = 16;

/// A deck holds at most this many of a card, so that the discards of each fit in four bits.
const MAX_COPIES: u32 = 15;

/// The sticks, dice or deck of a rule set.
#[derive(Clone, Debug)]
pub struct Chance {
    outcomes: Vec<Outcome>,
    total: u32,
    deck: bool,
    /// For a deck, all of its cards.
    cards: Cards,
    hands: Option<HandRules>,
    /// What [`Draw::HAND`] is called.
    hand: Outcome,
    lots: Lots,
    /// For each outcome, the pips of the dice that show it. Empty unless they were given.
    dice: Vec<Vec<u8>>,
}

/// The two-sided things that a [`Face::Sticks`] is thrown with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Lots {
    /// Sticks, which count when their light side is up.
    #[default]
    Sticks,
    /// Cowrie shells, which count when their mouth is up.
    Cowries,
    /// Pyramids, which count when a marked corner is up.
    Pyramids,
}

/// One kind of throw or card.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Its name in saves and commands, such as `3`.
    pub name: String,
    /// Its share of all throws, or the number of such cards in the deck.
    pub weight: u32,
    /// How many steps forward it usually moves a pawn; negative for backward.
    pub steps: i8,
    /// How it looks.
    pub face: Face,
    /// What it allows, in a short sentence.
    pub about: String,
}

/// How a draw looks on the table.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Face {
    /// Two-sided sticks.
    Sticks {
        /// How many fell light side up.
        light: u8,
        /// How many were thrown.
        of: u8,
    },
    /// A die that shows the outcome's name.
    Die,
    /// A card with this title.
    Card(String),
}

impl Chance {
    /// Sticks or dice, which have no memory. Errors name the option `throws`.
    pub fn throws(outcomes: Vec<Outcome>) -> Result<Self, RulesError> {
        Self::new(outcomes, false).map_err(|problem| RulesError::new("throws", problem))
    }

    /// A deck that is shuffled whenever it runs out. Errors name the option `deck`.
    pub fn deck(outcomes: Vec<Outcome>) -> Result<Self, RulesError> {
        Self::new(outcomes, true).map_err(|problem| RulesError::new("deck", problem))
    }

    fn new(outcomes: Vec<Outcome>, deck: bool) -> Result<Self, String> {
        let most = if deck { MAX_CARDS } else { MAX_OUTCOMES };
        if !(1..=most).contains(&outcomes.len()) {
            return Err(format!(
                "there must be 1 to {most} different draws, not {}",
                outcomes.len()
            ));
        }
        let heaviest = if deck { MAX_COPIES } else { u16::MAX.into() };
        for (index, Outcome { name, weight, .. }) in outcomes.iter().enumerate() {
            if !(1..=heaviest).contains(weight) {
                return Err(format!(
                    "{name} must occur 1 to {heaviest} times, not {weight}"
                ));
            }
            if outcomes[..index]
                .iter()
                .any(|earlier| earlier.name.eq_ignore_ascii_case(name))
            {
                return Err(format!("{name} is listed twice"));
            }
        }
        let copies = (0..).zip(&outcomes).filter(|_| deck);
        let copies = copies.map(|(card, outcome)| Cards::copies(Draw(card), outcome.weight));
        Ok(Self {
            cards: copies.fold(Cards::default(), |all, copies| all + copies),
            hands: None,
            hand: Outcome {
                name: "hand".to_owned(),
                weight: 0,
                steps: 0,
                face: Face::Card("a hand".to_owned()),
                about: String::new(),
            },
            lots: Lots::default(),
            dice: Vec::new(),
            total: outcomes.iter().map(|outcome| outcome.weight).sum(),
            outcomes,
            deck,
        })
    }

    /// Has the cards of a deck dealt into the hands of so many `seats`. Errors name the option `hand`.
    pub fn with_hands(self, rules: HandRules, seats: usize) -> Result<Self, RulesError> {
        rules.check(&self, seats)?;
        Ok(Self {
            hands: Some(rules),
            ..self
        })
    }

    /// How cards are held, if they are.
    #[inline]
    pub fn hands(&self) -> Option<&HandRules> {
        self.hands.as_ref()
    }

    /// All the cards of a deck.
    #[inline]
    pub fn cards(&self) -> Cards {
        self.cards
    }

    /// Shows each [`Face::Sticks`] as other things with two sides.
    #[must_use]
    pub fn with_lots(self, lots: Lots) -> Self {
        Self { lots, ..self }
    }

    /// Shows each [`Face::Die`] as dice, with the pips from 1 to 6 that `pips` gives for its outcome. One that
    /// is named by them, as `65` is, can then be typed in any order, such as `5-6`.
    #[must_use]
    pub fn with_dice(self, pips: impl Fn(&Outcome) -> Vec<u8>) -> Self {
        Self {
            dice: self.outcomes.iter().map(pips).collect(),
            ..self
        }
    }

    /// What a [`Face::Sticks`] is thrown with.
    pub fn lots(&self) -> Lots {
        self.lots
    }

    /// The pips of the dice that show a draw; none, unless they were [given](Self::with_dice).
    pub fn dice(&self, draw: Draw) -> &[u8] {
        self.dice.get(draw.index()).map_or(&[], Vec::as_slice)
    }

    /// Whether a draw is named by two dice or more, rather than by their sum.
    pub fn is_named_by_dice(&self, draw: Draw) -> bool {
        let digits = self
            .dice(draw)
            .iter()
            .map(|pips| b'0'.saturating_add(*pips));
        self.dice(draw).len() > 1 && self.outcome(draw).name.bytes().eq(digits)
    }

    /// The draw that is named by these dice, in any order and with anything between them.
    fn thrown_as(&self, text: &str) -> Option<(Draw, &Outcome)> {
        let sorted = |text: &str| {
            let mut digits: Vec<char> = text
                .chars()
                .filter(|letter| !" -,:/".contains(*letter))
                .collect();
            digits.sort_unstable();
            digits
        };
        self.outcomes().find(|&(draw, outcome)| {
            self.is_named_by_dice(draw) && sorted(&outcome.name) == sorted(text)
        })
    }

    /// Whether draws are made without replacement.
    pub fn is_deck(&self) -> bool {
        self.deck
    }

    /// Every kind of throw or card.
    pub fn outcomes(&self) -> impl ExactSizeIterator<Item = (Draw, &Outcome)> {
        self.outcomes
            .iter()
            .enumerate()
            .map(|(index, outcome)| (Draw(index as u8), outcome))
    }

    /// The most steps that any draw usually moves a pawn, either way.
    pub fn longest(&self) -> u8 {
        let lengths = self.outcomes.iter().map(|it| it.steps.unsigned_abs());
        lengths.max().unwrap_or(0)
    }

    /// The description of a draw.
    pub fn outcome(&self, draw: Draw) -> &Outcome {
        match draw {
            Draw::HAND => &self.hand,
            _ => &self.outcomes[draw.index()],
        }
    }

    /// What is printed on a card, or else the name of a throw.
    pub fn title(&self, draw: Draw) -> &str {
        let outcome = self.outcome(draw);
        match &outcome.face {
            Face::Card(title) => title,
            Face::Sticks { .. } | Face::Die => &outcome.name,
        }
    }

    /// The weight of a draw, less its discards.
    #[inline]
    pub fn left(&self, discards: Discards, draw: Draw) -> u32 {
        self.outcomes[draw.index()].weight - discards.count(draw)
    }

    /// The weight of all draws, less the discards: for a deck, the cards still unseen.
    #[inline]
    pub fn total_left(&self, discards: Discards) -> u32 {
        self.total - discards.total()
    }

    /// Each draw that can come next, with its probability.
    #[inline]
    pub fn odds(&self, discards: Discards) -> impl Iterator<Item = (Draw, f64)> {
        let share = 1.0 / f64::from(self.total_left(discards));
        self.outcomes().filter_map(move |(draw, _)| {
            let left = self.left(discards, draw);
            (left > 0).then(|| (draw, f64::from(left) * share))
        })
    }

    /// The draw that holds a `ticket`, of those numbered from 0 that [`total_left`](Self::total_left) counts.
    #[inline]
    pub(crate) fn holder(&self, discards: Discards, ticket: u32) -> Draw {
        if self.deck {
            return (self.cards - discards).nth(ticket);
        }
        // Counting the outcomes passed, without stopping early, spares the processor a branch that it cannot predict.
        let ends = self.outcomes.iter().scan(0, |covered, outcome| {
            *covered += outcome.weight;
            Some(*covered)
        });
        Draw(ends.map(|end| u8::from(end <= ticket)).sum())
    }

    /// The discards after a draw, which must be among those left. The last card empties them.
    #[inline]
    pub fn after(&self, discards: Discards, draw: Draw) -> Discards {
        if self.deck && self.total_left(discards) > 1 {
            discards + Cards::one(draw)
        } else {
            Discards::default()
        }
    }

    /// What the seat to move moves with, by its name: a draw that can come next, or where cards are held the hand.
    pub fn find_due(&self, discards: Discards, name: Option<&str>) -> Result<Draw, String> {
        match (&self.hands, name) {
            (Some(_), Some(name)) if name != self.hand.name => Err(
                "cards are held in this game, so there is no draw: put them in the position's `hands`".to_owned(),
            ),
            (Some(_), _) => Ok(Draw::HAND),
            (None, Some(name)) => self.find(discards, name),
            (None, None) => Err("a `draw` is needed".to_owned()),
        }
    }

    /// The draw of this name or card title, in any letter case, provided that it can come next.
    pub fn find(&self, discards: Discards, name: &str) -> Result<Draw, String> {
        let name = name.trim();
        let is_named = |outcome: &Outcome| {
            outcome.name.eq_ignore_ascii_case(name)
                || matches!(&outcome.face, Face::Card(title) if title.eq_ignore_ascii_case(name))
        };
        let named = self.outcomes().find(|(_, outcome)| is_named(outcome));
        match named.or_else(|| self.thrown_as(name)) {
            Some((draw, _)) if self.left(discards, draw) > 0 => Ok(draw),
            Some((_, card)) => Err(format!(
                "all {} of card {} are among the discards",
                card.weight, card.name
            )),
            None => {
                let names = self.outcomes.iter().map(|outcome| outcome.name.as_str());
                Err(crate::text::unknown(
                    if self.deck { "card" } else { "throw" },
                    name,
                    names,
                ))
            }
        }
    }
}

#[cfg(test)]
pub(crate) mod tests {
    use super::*;

    pub(crate) fn outcomes(weights: &[u32]) -> Vec<Outcome> {
        let outcome = |(index, &weight): (usize, &u32)| Outcome {
            name: index.to_string(),
            weight,
            steps: 1,
            face: Face::Die,
            about: String::new(),
        };
        weights.iter().enumerate().map(outcome).collect()
    }

    #[test]
    fn card_odds_come_from_the_cards_unseen() {
        let deck = Chance::deck(outcomes(&[1, 3, 1])).unwrap();
        let discards = deck.after(Discards::default(), Draw(0));
        assert_eq!(
            deck.odds(discards).collect::<Vec<_>>(),
            [(Draw(1), 0.75), (Draw(2), 0.25)]
        );
        assert!(
            deck.find(discards, "0")
                .unwrap_err()
                .contains("among the discards")
        );
    }

    #[test]
    fn throws_have_no_memory() {
        let sticks = Chance::throws(outcomes(&[1, 3])).unwrap();
        assert_eq!(
            sticks.after(Discards::default(), Draw(0)),
            Discards::default()
        );
    }

    #[test]
    fn limits_are_enforced() {
        assert!(Chance::deck(outcomes(&[15; 16])).is_ok());
        assert!(Chance::deck(outcomes(&[16])).is_err());
        assert!(Chance::deck(outcomes(&[1; 17])).is_err());
        assert!(Chance::throws(outcomes(&[1; 65])).is_err());
        let most = Chance::throws(outcomes(&[1; 64])).unwrap();
        assert_eq!(
            most.odds(Discards::default()).last(),
            Some((Draw(63), 1.0 / 64.0))
        );
        assert!(Chance::throws(outcomes(&[])).is_err());
    }
}

//! Hands in a written position.

use serde::{Deserialize, Serialize};

use super::held::Gift;
use super::spent::{UNSEEN, card_named, name_of};
use crate::text::quote;
use crate::{Cards, Discards, Hands, Seat, Spec};

/// What the short form has for no cards.
const NONE: &str = "-";

/// One seat's hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(
    untagged,
    expecting = "expected a list of cards in quotes, or how many are hidden"
)]
pub(crate) enum HandJson {
    Hidden(u8),
    Cards(Vec<String>),
}

/// The keys that hands add to a position.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct HandsJson {
    pub(crate) hands: Option<Vec<HandJson>>,
    /// Counted from 1.
    pub(crate) round: Option<u64>,
    pub(crate) opener: Option<u64>,
    /// While gifts are being chosen: each seat's, if it has chosen.
    pub(crate) giving: Option<Vec<Option<String>>>,
    /// Afterwards: those that are known to be unplayed.
    pub(crate) given: Option<Vec<Option<String>>>,
}

fn by_seat<'a, T>(
    spec: &Spec,
    key: &str,
    list: &'a Option<Vec<T>>,
) -> Result<Vec<(Seat, &'a T)>, String> {
    let seats = spec.sides.len();
    match list {
        Some(list) if list.len() != seats => {
            Err(format!("`{key}` needs {seats} entries, one for each seat"))
        }
        _ => Ok(spec.seats().zip(list.iter().flatten()).collect()),
    }
}

impl HandsJson {
    pub(crate) fn of(spec: &Spec, hands: &Hands) -> Self {
        if spec.chance.hands().is_none() {
            return Self::default();
        }
        let name = |card| name_of(&spec.chance, card).to_owned();
        let hand = |seat| match (hands.known(seat), hands.size(seat)) {
            (known, size @ 1..) if known == Cards::default() => HandJson::Hidden(size as u8),
            (known, size) => {
                let all = known.iter().map(Some).chain(std::iter::repeat(None));
                HandJson::Cards(all.take(size).map(name).collect())
            }
        };
        let gift =
            |seat: Seat| (hands.gifts[seat.index()] != Gift::None).then(|| name(hands.gift(seat)));
        let gifts = Vec::from_iter(spec.seats().map(gift));
        let has_given = !hands.is_giving && gifts.iter().any(Option::is_some);
        let usual_opener = hands.round() % spec.sides.len();
        Self {
            hands: Some(spec.seats().map(hand).collect()),
            round: (hands.round > 0).then(|| u64::from(hands.round) + 1),
            opener: (hands.opener.index() != usual_opener).then(|| hands.opener.0.into()),
            giving: hands.is_giving.then(|| gifts.clone()),
            given: has_given.then_some(gifts),
        }
    }

    pub(crate) fn read(&self, spec: &Spec, discards: Discards) -> Result<Hands, String> {
        let mut hands = Hands::default();
        let Some(rules) = spec.chance.hands() else {
            let is_absent = *self == Self::default();
            return is_absent
                .then_some(hands)
                .ok_or("no cards are held in this game".to_owned());
        };
        let mut gone = discards;
        for (seat, hand) in by_seat(spec, "hands", &self.hands)? {
            let (names, size) = match hand {
                HandJson::Hidden(size) => (&[][..], *size),
                HandJson::Cards(names) => (&names[..], names.len().try_into().unwrap_or(u8::MAX)),
            };
            hands.sizes[seat.index()] = size;
            for name in names {
                let card = Cards::from_iter(card_named(&spec.chance, gone, name)?);
                hands.known[seat.index()] = hands.known(seat) + card;
                gone = gone + card;
            }
        }
        let has_gifts = rules.gift && spec.partner(Seat(0)).is_some();
        match (&self.giving, &self.given) {
            (Some(_), Some(_)) => {
                return Err("a position has `giving` or `given`, but not both".to_owned());
            }
            (Some(_), _) | (_, Some(_)) if !has_gifts => {
                return Err("these rules have no gifts".to_owned());
            }
            _ => hands.is_giving = self.giving.is_some(),
        }
        let gifts = [
            by_seat(spec, "giving", &self.giving)?,
            by_seat(spec, "given", &self.given)?,
        ];
        for (seat, name) in gifts.concat() {
            let card = name
                .as_ref()
                .map(|name| card_named(&spec.chance, Cards::default(), name));
            hands.gifts[seat.index()] = match card.transpose()? {
                Some(Some(card)) => Gift::Card(card),
                Some(None) if hands.is_giving => Gift::Hidden,
                _ => Gift::None,
            };
        }
        let (seats, rounds) = (spec.sides.len() as u64, rules.rounds.len() as u64);
        if rounds == 0 && self.round.or(self.opener).is_some() {
            return Err("these rules have no rounds".to_owned());
        }
        let earlier = self.round.unwrap_or(1).checked_sub(1);
        let earlier = earlier.ok_or("`round` is counted from 1")?;
        let opener = self.opener.unwrap_or(earlier % seats);
        if opener >= seats {
            return Err(format!("`opener` must be a seat from 0 to {}", seats - 1));
        }
        hands.round = (earlier % rounds.max(1)) as u8;
        hands.opener = Seat(opener as u8);
        Ok(hands)
    }

    /// The words of the short form, as in `hands=7,ace/?2/-/?1 round=2`.
    pub(crate) fn words(&self) -> Vec<String> {
        let hand = |hand: &HandJson| match hand {
            HandJson::Hidden(size) => format!("{UNSEEN}{size}"),
            HandJson::Cards(names) if names.is_empty() => NONE.to_owned(),
            HandJson::Cards(names) => names.join(","),
        };
        let gifts = |gifts: &Vec<Option<String>>| {
            Vec::from_iter(gifts.iter().map(|gift| gift.as_deref().unwrap_or(NONE))).join("/")
        };
        let values = [
            (
                "hands",
                self.hands
                    .as_ref()
                    .map(|all| Vec::from_iter(all.iter().map(hand)).join("/")),
            ),
            ("round", self.round.map(|round| round.to_string())),
            ("opener", self.opener.map(|seat| seat.to_string())),
            ("giving", self.giving.as_ref().map(gifts)),
            ("given", self.given.as_ref().map(gifts)),
        ];
        let word = |(key, value): (&str, Option<String>)| Some(format!("{key}={}", value?));
        values.into_iter().filter_map(word).collect()
    }

    /// Takes in a word of the short form, and says whether it is one of its own.
    pub(crate) fn take_word(&mut self, word: &str) -> Result<bool, String> {
        let (key, value) = word.split_once('=').unwrap_or_default();
        let hand = |hand: &str| match hand.strip_prefix(UNSEEN).map(str::parse) {
            Some(Ok(size)) => HandJson::Hidden(size),
            _ if hand == NONE || hand.is_empty() => HandJson::Cards(Vec::new()),
            _ => HandJson::Cards(hand.split(',').map(str::to_owned).collect()),
        };
        let gift = |gift: &str| (gift != NONE).then(|| gift.to_owned());
        let number = || {
            value
                .parse()
                .map_err(|_| format!("{} needs a number", quote(key)))
        };
        match key.to_lowercase().as_str() {
            "hands" => self.hands = Some(value.split('/').map(hand).collect()),
            "round" => self.round = Some(number()?),
            "opener" => self.opener = Some(number()?),
            "giving" => self.giving = Some(value.split('/').map(gift).collect()),
            "given" => self.given = Some(value.split('/').map(gift).collect()),
            _ => return Ok(false),
        }
        Ok(true)
    }
}

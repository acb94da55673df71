//! Positions in writing: JSON for programs, and one short line for people.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::hands::{HandJson, HandsJson};
use crate::text::{quote, tighten, unknown};
use crate::{Cards, Position, PositionError, Seat, Spec, json};

/// A position as JSON holds it: `{"pawns": [["2", "off"], ["1", "3"]], "turn": 0}`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields, expecting = "a position with `pawns` and `turn`")]
pub struct PositionJson {
    pawns: Vec<Vec<String>>,
    turn: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    discards: Option<Vec<String>>,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    memory: BTreeMap<String, u64>,
    // Those of `HandsJson`, which serde cannot flatten while it denies unknown fields.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    hands: Option<Vec<HandJson>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    round: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    opener: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    giving: Option<Vec<Option<String>>>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    given: Option<Vec<Option<String>>>,
}

impl PositionJson {
    /// One with no pawns yet.
    fn holding(
        HandsJson {
            hands,
            round,
            opener,
            giving,
            given,
        }: HandsJson,
    ) -> Self {
        Self {
            hands,
            round,
            opener,
            giving,
            given,
            ..Self::default()
        }
    }

    fn held(&self) -> HandsJson {
        let Self {
            hands,
            round,
            opener,
            giving,
            given,
            ..
        } = self.clone();
        HandsJson {
            hands,
            round,
            opener,
            giving,
            given,
        }
    }
}

impl Position {
    /// The JSON form, with each seat's pawns from rearmost to foremost.
    pub fn to_json(&self, spec: &Spec) -> PositionJson {
        let names = |seat| {
            let mut pawns = self.pawns(seat).to_vec();
            pawns.sort_by_key(|&place| spec.board.step(seat, place));
            pawns
                .into_iter()
                .map(|place| spec.board.name(place).to_owned())
                .collect()
        };
        let counter = |(index, counter): (usize, &crate::Counter)| {
            (counter.name.clone(), self.memory[index].into())
        };
        let copies = |(draw, card): (_, &crate::Outcome)| {
            vec![card.name.clone(); self.discards.count(draw) as usize]
        };
        PositionJson {
            pawns: spec.seats().map(names).collect(),
            turn: self.turn.0.into(),
            memory: spec
                .board
                .counters()
                .iter()
                .enumerate()
                .map(counter)
                .collect(),
            discards: spec
                .chance
                .is_deck()
                .then(|| spec.chance.outcomes().flat_map(copies).collect()),
            ..PositionJson::holding(HandsJson::of(spec, &self.hands))
        }
    }

    /// Looks up the names of a JSON position.
    pub fn from_json(spec: &Spec, written: &PositionJson) -> Result<Self, PositionError> {
        let impossible = |problem| Err(PositionError::Impossible(problem));
        let seats = spec.sides.len();
        if written.pawns.len() != seats {
            return impossible(format!(
                "these rules have {seats} seats, not {}",
                written.pawns.len()
            ));
        }
        let mut position = Self::default();
        position.turn = Seat(written.turn.try_into().unwrap_or(u8::MAX));
        for (seat, names) in spec.seats().zip(&written.pawns) {
            if names.len() != spec.pawns {
                return impossible(format!(
                    "seat {} must have {} pawns, not {}",
                    seat.0,
                    spec.pawns,
                    names.len()
                ));
            }
            for name in names {
                match spec.board.find(seat, name.trim()) {
                    Some(place) => position.add(seat, place),
                    None => {
                        return impossible(format!(
                            "seat {} has no place called {}",
                            seat.0,
                            quote(name)
                        ));
                    }
                }
            }
        }
        let counters = spec.board.counters();
        for (name, &value) in &written.memory {
            match counters
                .iter()
                .position(|counter| counter.name.eq_ignore_ascii_case(name))
            {
                Some(index) if value <= counters[index].most.into() => {
                    position.memory[index] = value as u8
                }
                Some(index) => {
                    return impossible(format!(
                        "`{}` must be from 0 to {}",
                        counters[index].name, counters[index].most
                    ));
                }
                None if counters.is_empty() => {
                    return impossible(format!("these rules have no counter {}", quote(name)));
                }
                None => {
                    return impossible(unknown(
                        "counter",
                        name,
                        counters.iter().map(|counter| counter.name.as_str()),
                    ));
                }
            }
        }
        for name in written.discards.iter().flatten() {
            if !spec.chance.is_deck() {
                return impossible("a game without a deck has no discards".to_owned());
            }
            let draw = spec
                .chance
                .find(position.discards, name)
                .map_err(PositionError::Impossible)?;
            position.discards = position.discards + Cards::one(draw);
            if spec.chance.total_left(position.discards) == 0 && spec.chance.hands().is_none() {
                return impossible(
                    "the discards hold the whole deck, which would have been shuffled".to_owned(),
                );
            }
        }
        let hands = written.held().read(spec, position.discards);
        position.hands = hands.map_err(PositionError::Impossible)?;
        Ok(position)
    }

    /// The short form: the seats' pawns, the seat to draw, any discards, any counters above 0 and any hands, as in
    /// `2,26,off/1,3,5 0 sixes=1`.
    pub fn to_text(&self, spec: &Spec) -> String {
        let PositionJson {
            pawns,
            turn,
            discards,
            memory,
            ..
        } = self.to_json(spec);
        let pawns: Vec<String> = pawns.iter().map(|names| names.join(",")).collect();
        let mut words = vec![pawns.join("/"), turn.to_string()];
        words.extend(
            discards
                .filter(|cards| !cards.is_empty())
                .map(|cards| cards.join(",")),
        );
        for (name, value) in memory.into_iter().filter(|&(_, value)| value > 0) {
            words.push(format!("{name}={value}"));
        }
        words.extend(HandsJson::of(spec, &self.hands).words());
        words.join(" ")
    }

    /// Reads either the short form or JSON.
    pub fn from_text(spec: &Spec, text: &str) -> Result<Self, PositionError> {
        if text.trim_start().starts_with('{') {
            let written = json::parse(text.as_bytes()).and_then(|value| json::typed(&value));
            return Self::from_json(
                spec,
                &written.map_err(|error| PositionError::Unreadable(error.to_string()))?,
            );
        }
        let unreadable = || {
            let form =
                "write the pawns seat by seat, then the seat to draw, as in `2,4,off/1,3,5 0`";
            PositionError::Unreadable(form.to_owned())
        };
        let list = |names: &str| names.split(',').map(str::to_owned).collect();
        let text = tighten(text, &[",", "/", "="]);
        let (named, words): (Vec<_>, Vec<_>) =
            text.split_whitespace().partition(|word| word.contains('='));
        let (mut held, mut counters) = (HandsJson::default(), Vec::new());
        for word in named {
            let is_held = spec.chance.hands().is_some()
                && held.take_word(word).map_err(PositionError::Unreadable)?;
            counters.extend((!is_held).then_some(word));
        }
        let counter = |word: &str| {
            let (name, value) = word.split_once('=')?;
            Some((name.to_owned(), value.parse().ok()?))
        };
        let memory = counters
            .iter()
            .flat_map(|word| word.split(','))
            .map(counter)
            .collect::<Option<_>>();
        let memory = memory.ok_or_else(|| {
            PositionError::Unreadable("write a counter as NAME=NUMBER".to_owned())
        })?;
        let (pawns, turn, discards) = match words[..] {
            [pawns] if pawns.contains('/') => (pawns, "0", None),
            [pawns, turn] => (pawns, turn, None),
            [pawns, turn, discards] => (pawns, turn, Some(list(discards))),
            _ => return Err(unreadable()),
        };
        let turn = turn.parse().map_err(|_| unreadable())?;
        Self::from_json(
            spec,
            &PositionJson {
                pawns: pawns.split('/').map(list).collect(),
                turn,
                discards,
                memory,
                ..PositionJson::holding(held)
            },
        )
    }
}

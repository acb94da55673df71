//! Dice, lots and cards, as a table of outcomes.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use raceboard_core::text::{list, quote};
use raceboard_core::{Chance, Draw, Face, Lots, MAX_CARDS, MAX_OUTCOMES, Outcome, RulesError};

use super::dice::{FURTHEST, counts_of, dice_of, is_double, is_named};
use crate::file::{Card, Draws, GameFile, Throw, Thrown};

const MOST_DICE: u8 = 4;
const MOST_VALUES: usize = 32;
const MOST_COPIES: u32 = 15;

/// A set of draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Throws(u64);

impl Throws {
    /// The draws that the `word` lists.
    pub(super) fn of(
        file: &GameFile,
        chance: &Chance,
        named: &[Throw],
        word: &str,
    ) -> Result<Self, RulesError> {
        let mut throws = Self::default();
        for throw in named {
            let fitting = chance
                .outcomes()
                .filter(|(_, outcome)| is_named(file, throw, outcome));
            let found = fitting.fold(0, |found, (draw, _)| found | 1 << draw.0);
            if found == 0 {
                return Err(RulesError::new(word, never_drawn(file, chance, throw)));
            }
            throws.0 |= found;
        }
        Ok(throws)
    }

    /// These, and the cards that act and give another turn.
    pub(super) fn with_repeating_cards(self, file: &GameFile) -> Self {
        let bit = |(draw, (_, card)): (u8, (_, &Card))| u64::from(card.again) << draw;
        Self(self.0 | (0..).zip(file.deck()).map(bit).sum::<u64>())
    }

    #[inline]
    pub(crate) fn has(self, draw: Draw) -> bool {
        self.0 >> draw.0 & 1 == 1
    }
}

fn never_drawn(file: &GameFile, chance: &Chance, throw: &Throw) -> String {
    let values = chance
        .outcomes()
        .flat_map(|(_, outcome)| match file.draw.separately {
            true => dice_of(&outcome.name),
            false => vec![outcome.steps],
        });
    let known = list(BTreeSet::from_iter(values), "or");
    let example = chance.outcomes().last().filter(|_| file.names_dice());
    let dice = example.map(|(_, outcome)| {
        format!(
            ", dice in quotes such as \"{}\", or \"doubles\"",
            outcome.name
        )
    });
    let throw = match throw {
        Throw::Worth(value) => value.to_string(),
        Throw::Dice(name) => quote(name),
    };
    format!(
        "{throw} is never drawn. Choose from {known}{}",
        dice.unwrap_or_default()
    )
}

/// What tells one result from another: its sum, or else its dice from the highest down.
type Key = (Vec<i8>, i32);

/// How often a value comes up, and one way to show it: each die's face, or how many lots are up.
#[derive(Clone, Debug, Default)]
struct Showing {
    weight: u32,
    faces: Vec<i8>,
}

/// Each value with its weight, as the file lists them or as its lots fall.
fn listed(draw: &Draws) -> Result<Vec<(i8, u32)>, RulesError> {
    let count = draw.count.get();
    let has_two_sides = !matches!(draw.with, Thrown::Dice | Thrown::Cards);
    let values = match draw.with {
        _ if !draw.values.is_empty() => draw.values.clone(),
        Thrown::Dice => (1..=6).collect(),
        Thrown::Cards => {
            return Err(RulesError::new(
                "draw.values",
                "list the cards, as in [1, 2, 3, -4], or say what each does in `cards`",
            ));
        }
        _ => (0..=count as i8).collect(),
    };
    if values.len() > MOST_VALUES {
        return Err(RulesError::new(
            "draw.values",
            format!("there can be at most {MOST_VALUES}"),
        ));
    }
    if has_two_sides && values.len() != usize::from(count) + 1 {
        let problem = format!(
            "with a `count` of {count}, give {} values: for 0 to {count} sides up",
            count + 1
        );
        return Err(RulesError::new("draw.values", problem));
    }
    let ways_to_choose = |up: u32| {
        (0..up).fold(1, |ways, taken| {
            ways * (u32::from(count) - taken) / (taken + 1)
        })
    };
    let odds: Vec<u32> = match draw.odds.is_empty() {
        true if has_two_sides => (0..=count.into()).map(ways_to_choose).collect(),
        true => vec![1; values.len()],
        false => draw.odds.iter().map(|&odds| odds.into()).collect(),
    };
    if odds.len() != values.len() || odds.contains(&0) {
        let problem = format!(
            "give a number from 1 for each of the {} values",
            values.len()
        );
        return Err(RulesError::new("draw.odds", problem));
    }
    Ok(values.into_iter().zip(odds).collect())
}

fn showings(draw: &Draws, by_dice: bool) -> Result<BTreeMap<Key, Showing>, RulesError> {
    let listed = listed(draw)?;
    if by_dice && listed.iter().any(|(face, _)| !(0..=9).contains(face)) {
        let problem =
            "dice that count `separately`, or are named in quotes, have faces from 0 to 9";
        return Err(RulesError::new("draw.values", problem));
    }
    let dice = if draw.with == Thrown::Dice {
        draw.count.get()
    } else {
        1
    };
    if dice > MOST_DICE {
        return Err(RulesError::new(
            "draw.count",
            format!("at most {MOST_DICE} dice can be thrown"),
        ));
    }
    let mut sums = BTreeMap::from([(
        Key::default(),
        Showing {
            weight: 1,
            faces: Vec::new(),
        },
    )]);
    for _ in 0..dice {
        let mut next: BTreeMap<Key, Showing> = BTreeMap::new();
        for ((dice, sum), before) in &sums {
            for (up, &(value, weight)) in listed.iter().enumerate() {
                let face = if draw.with == Thrown::Dice {
                    value
                } else {
                    up as i8
                };
                let mut dice = dice.clone();
                dice.extend(by_dice.then_some(value));
                dice.sort_unstable_by_key(|&die| Reverse(die));
                let showing = next.entry((dice, sum + i32::from(value))).or_default();
                showing.weight = showing
                    .weight
                    .saturating_add(before.weight.saturating_mul(weight));
                showing.faces = [&before.faces[..], &[face]].concat();
            }
        }
        sums = next;
    }
    Ok(sums)
}

fn check_limits(showings: &BTreeMap<Key, Showing>, is_deck: bool) -> Result<(), RulesError> {
    let most = if is_deck { MAX_CARDS } else { MAX_OUTCOMES };
    let heaviest = if is_deck {
        MOST_COPIES
    } else {
        u16::MAX.into()
    };
    if showings.len() > most {
        let problem = format!(
            "it has {} different results, and the limit is {most}",
            showings.len()
        );
        return Err(RulesError::new("draw", problem));
    }
    if showings.keys().any(|(_, value)| value.abs() > FURTHEST) {
        return Err(RulesError::new(
            "draw.values",
            format!("a draw moves at most {FURTHEST} squares"),
        ));
    }
    if showings.values().any(|showing| showing.weight > heaviest) {
        return Err(RulesError::new(
            "draw.odds",
            format!("no result may come up more than {heaviest} times"),
        ));
    }
    Ok(())
}

/// What a draw allows, in a sentence.
fn about(file: &GameFile, outcome: &Outcome) -> String {
    let steps = outcome.steps;
    let [usual, all_in] = [false, true].map(|is_all_in| counts_of(file, outcome, is_all_in));
    let mut action = match usual[..] {
        [] | [0] => "Nothing moves".to_owned(),
        [back @ ..0] => format!("Move {} back", -back),
        [steps] if file.enter.counts().contains(&steps) => format!("Enter, or move {steps}"),
        _ => format!("Move {}", counts_in_words(&usual)),
    };
    if all_in != usual {
        action += &format!(" ({} once all are in)", counts_in_words(&all_in));
    }
    let repeats = file
        .again
        .on
        .iter()
        .any(|throw| is_named(file, throw, outcome));
    match (file.hold.on.contains(&steps), repeats) {
        (true, _) => format!("Worth {steps}. Held, if there is room, for another throw."),
        (false, true) => format!("{action}, then throw again."),
        (false, false) => format!("{action}."),
    }
}

fn counts_in_words(counts: &[i8]) -> String {
    match counts {
        [] => "nothing".to_owned(),
        [first, _, _, _] if is_double(counts) => format!("{first} four times"),
        _ => list(counts, "and"),
    }
}

pub(super) fn chance(file: &GameFile) -> Result<Chance, RulesError> {
    let chance = match file.cards.is_empty() {
        true => of_draw(file)?,
        false => super::deck::chance(file)?,
    };
    match &file.hand {
        Some(hand) => chance.with_hands(hand.clone(), file.players.get().into()),
        None => Ok(chance),
    }
}

fn of_draw(file: &GameFile) -> Result<Chance, RulesError> {
    let draw = &file.draw;
    let showings = showings(draw, file.names_dice())?;
    check_limits(&showings, draw.with == Thrown::Cards)?;
    let name = |(dice, sum): &Key| match dice.is_empty() {
        true => sum.to_string(),
        false => dice.iter().map(i8::to_string).collect(),
    };
    let outcome = |(key @ (dice, sum), showing): (&Key, &Showing)| {
        let mut outcome = Outcome {
            name: name(key),
            weight: showing.weight,
            steps: if draw.separately { dice[0] } else { *sum as i8 },
            face: match draw.with {
                Thrown::Dice => Face::Die,
                Thrown::Cards => Face::Card(sum.to_string()),
                _ => Face::Sticks {
                    light: showing.faces[0] as u8,
                    of: draw.count.get(),
                },
            },
            about: String::new(),
        };
        outcome.about = about(file, &outcome);
        outcome
    };
    let outcomes = showings.iter().map(outcome).collect();
    let has_pips = file.names_dice() || draw.values.iter().all(|value| (1..=6).contains(value));
    let pips = |outcome: &Outcome| {
        let shown = showings.iter().filter(|(key, _)| name(key) == outcome.name);
        let faces = shown.flat_map(|((dice, _), showing)| {
            if dice.is_empty() {
                &showing.faces
            } else {
                dice
            }
        });
        faces.map(|&face| face as u8).collect()
    };
    Ok(match draw.with {
        Thrown::Cards => Chance::deck(outcomes)?,
        Thrown::Dice if has_pips => Chance::throws(outcomes)?.with_dice(pips),
        Thrown::Dice | Thrown::Sticks => Chance::throws(outcomes)?,
        Thrown::Cowries => Chance::throws(outcomes)?.with_lots(Lots::Cowries),
        Thrown::Pyramids => Chance::throws(outcomes)?.with_lots(Lots::Pyramids),
    })
}

//! Dice, lots and cards, as a table of outcomes.

use std::collections::BTreeMap;

use raceboard_core::text::list;
use raceboard_core::{Chance, Draw, Face, Lots, MAX_CARDS, MAX_OUTCOMES, Outcome, RulesError};

use crate::file::{Draws, GameFile, Thrown};

/// The furthest that one draw moves a pawn.
const FURTHEST: i32 = 50;
const MOST_DICE: u8 = 4;
const MOST_COPIES: u32 = 15;

/// A set of draws.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Throws(u32);

impl Throws {
    /// The draws with these values, which the `word` lists.
    pub(super) fn of(chance: &Chance, values: &[i8], word: &str) -> Result<Self, RulesError> {
        let mut throws = Self::default();
        for value in values {
            let Some((draw, _)) = chance
                .outcomes()
                .find(|(_, outcome)| outcome.steps == *value)
            else {
                let known = list(chance.outcomes().map(|(_, outcome)| outcome.steps), "or");
                return Err(RulesError::new(
                    word,
                    format!("{value} is never drawn. Choose from {known}"),
                ));
            };
            throws.0 |= 1 << draw.0;
        }
        Ok(throws)
    }

    #[inline]
    pub(crate) fn has(self, draw: Draw) -> bool {
        self.0 >> draw.0 & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether a draw is among them, where none at all means any.
    pub(crate) fn admits(self, draw: Draw) -> bool {
        self.is_empty() || self.has(draw)
    }
}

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
                "list the cards, as in [1, 2, 3, -4]",
            ));
        }
        _ => (0..=count as i8).collect(),
    };
    if values.len() > MAX_OUTCOMES {
        return Err(RulesError::new(
            "draw.values",
            format!("there can be at most {MAX_OUTCOMES}"),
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

fn showings(draw: &Draws) -> Result<BTreeMap<i32, Showing>, RulesError> {
    let listed = listed(draw)?;
    let dice = if draw.with == Thrown::Dice {
        draw.count.get()
    } else {
        1
    };
    if dice > MOST_DICE {
        return Err(RulesError::new(
            "draw.count",
            format!("at most {MOST_DICE} dice can be added up"),
        ));
    }
    let mut sums = BTreeMap::from([(
        0,
        Showing {
            weight: 1,
            faces: Vec::new(),
        },
    )]);
    for _ in 0..dice {
        let mut next: BTreeMap<i32, Showing> = BTreeMap::new();
        for (sum, before) in &sums {
            for (up, &(value, weight)) in listed.iter().enumerate() {
                let face = if draw.with == Thrown::Dice {
                    value
                } else {
                    up as i8
                };
                let showing = next.entry(sum + i32::from(value)).or_default();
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

fn check_limits(showings: &BTreeMap<i32, Showing>, is_deck: bool) -> Result<(), RulesError> {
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
    if showings.keys().any(|value| value.abs() > FURTHEST) {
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

fn about(file: &GameFile, steps: i8) -> String {
    let action = match steps {
        0 => "Nothing moves".to_owned(),
        ..0 => format!("Move {} back", -steps),
        _ if file.enter.on.contains(&steps) => format!("Enter, or move {steps}"),
        _ => format!("Move {steps}"),
    };
    match (
        file.hold.on.contains(&steps),
        file.again.on.contains(&steps),
    ) {
        (true, _) => format!("Worth {steps}. Held, if there is room, for another throw."),
        (false, true) => format!("{action}, then throw again."),
        (false, false) => format!("{action}."),
    }
}

pub(super) fn chance(file: &GameFile) -> Result<Chance, RulesError> {
    let draw = &file.draw;
    let showings = showings(draw)?;
    check_limits(&showings, draw.with == Thrown::Cards)?;
    let outcome = |(&value, showing): (&i32, &Showing)| Outcome {
        name: value.to_string(),
        weight: showing.weight,
        steps: value as i8,
        face: match draw.with {
            Thrown::Dice => Face::Die,
            Thrown::Cards => Face::Card(value.to_string()),
            _ => Face::Sticks {
                light: showing.faces[0] as u8,
                of: draw.count.get(),
            },
        },
        about: about(file, value as i8),
    };
    let outcomes = showings.iter().map(outcome).collect();
    let has_pips = draw.values.iter().all(|value| (1..=6).contains(value));
    let pips = |outcome: &Outcome| {
        showings[&outcome.steps.into()]
            .faces
            .iter()
            .map(|&face| face as u8)
            .collect()
    };
    Ok(match draw.with {
        Thrown::Cards => Chance::deck(outcomes)?,
        Thrown::Dice if has_pips => Chance::throws(outcomes)?.with_dice(pips),
        Thrown::Dice | Thrown::Sticks => Chance::throws(outcomes)?,
        Thrown::Cowries => Chance::throws(outcomes)?.with_lots(Lots::Cowries),
        Thrown::Pyramids => Chance::throws(outcomes)?.with_lots(Lots::Pyramids),
    })
}

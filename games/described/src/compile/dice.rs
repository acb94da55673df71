//! Throws by their dice, and the counts that each is worth.

use std::cmp::Reverse;

use raceboard_core::Outcome;

use crate::file::{Doubles, GameFile, Throw, Worth};

/// The furthest that one count moves a pawn.
pub(super) const FURTHEST: i32 = 50;

/// The dice of a throw that is named by them.
pub(super) fn dice_of(name: &str) -> Vec<i8> {
    let digits = name.chars().filter_map(|letter| letter.to_digit(10));
    let mut dice = Vec::from_iter(digits.map(|digit| digit as i8));
    dice.sort_unstable_by_key(|&die| Reverse(die));
    dice
}

pub(super) fn is_double(dice: &[i8]) -> bool {
    dice.len() > 1 && dice.iter().all(|&die| die == dice[0])
}

pub(super) fn is_named(file: &GameFile, throw: &Throw, outcome: &Outcome) -> bool {
    let dice = dice_of(&outcome.name);
    match throw {
        Throw::Worth(value) if file.draw.separately => dice.contains(value),
        Throw::Worth(value) => outcome.steps == *value,
        Throw::Dice(_) if throw.is_doubles() => is_double(&dice),
        Throw::Dice(name) => !name.contains(char::is_alphabetic) && dice_of(name) == dice,
    }
}

fn is_worth(file: &GameFile, name: &str, outcome: &Outcome) -> bool {
    match file.names_dice() {
        true => dice_of(name) == dice_of(&outcome.name),
        false => name.trim() == outcome.name,
    }
}

/// The steps of each count that a draw gives.
pub(super) fn counts_of(file: &GameFile, outcome: &Outcome, is_all_in: bool) -> Vec<i8> {
    let dice = dice_of(&outcome.name);
    let listed = |worth: &Worth| {
        let found = worth.iter().find(|(name, _)| is_worth(file, name, outcome));
        found.map(|(_, counts)| counts.clone())
    };
    let faces = || file.draw.values.iter().copied();
    let top_and_bottom = || faces().min().unwrap_or(1) + faces().max().unwrap_or(6);
    let doubled = |rule| match rule {
        _ if !is_double(&dice) => None,
        Doubles::Plain => Some(dice.clone()),
        Doubles::Twice => Some(dice.repeat(2)),
        Doubles::TopsAndBottoms => {
            Some([dice.clone(), vec![top_and_bottom() - dice[0]; dice.len()]].concat())
        }
    };
    let all_in = || listed(&file.all_in.worth).or_else(|| doubled(file.all_in.doubles?));
    let changed = is_all_in
        .then(all_in)
        .flatten()
        .or_else(|| listed(&file.draw.worth));
    let mut counts = match changed {
        Some(counts) => counts,
        None if file.draw.separately => doubled(file.draw.doubles).unwrap_or(dice.clone()),
        None => return vec![outcome.steps],
    };
    // A blank is not left over as a count that could not be played.
    counts.retain(|steps| *steps != 0 || file.enter.counts().contains(steps));
    counts
}

//! Positions with all their results, a line each.

use raceboard_core::{Game, Position, Referee};

use crate::common;

/// A case is `changes | position | draw | results`, with `;` between the results.
#[track_caller]
pub(crate) fn check(source: &str, case: &str) {
    let [changes, position, draw, expected] = Vec::from_iter(case.split('|').map(str::trim))[..]
    else {
        panic!("{case}")
    };
    let game = common::load(source, &Vec::from_iter(changes.split_whitespace())).unwrap();
    let read = |text: &str| Position::from_text(game.spec(), text.trim()).unwrap();
    let draw = game.spec().chance.find(Default::default(), draw).unwrap();
    let choices = game.choices(&read(position), draw).unwrap();
    let mut found = Vec::from_iter(
        choices
            .iter()
            .map(|choice| choice.result.to_text(game.spec())),
    );
    let mut expected = Vec::from_iter(
        expected
            .split(';')
            .map(|text| read(text).to_text(game.spec())),
    );
    found.sort();
    expected.sort();
    assert_eq!(found, expected, "{case}");
}

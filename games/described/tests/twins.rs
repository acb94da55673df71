//! A game file plays exactly as the crate that it copies.

mod common;

use std::collections::BTreeSet;

use raceboard_core::{Dealer, Position, Referee, Spec, Turn, variant};

/// Each move's notation, and its result as `reader` would write it: the two games number their places differently.
fn moves(
    game: &dyn Referee,
    reader: &Spec,
    position: &str,
    draw: &str,
) -> BTreeSet<(String, String)> {
    let spec = game.describe();
    let position = Position::from_text(spec, position).unwrap();
    let draw = spec.chance.find(position.discards, draw).unwrap();
    let respelled = |result: Position| {
        Position::from_text(reader, &result.to_text(spec))
            .unwrap()
            .to_text(reader)
    };
    let choices = game.choices(&position, draw).unwrap().into_iter();
    choices
        .map(|choice| (choice.notation, respelled(choice.result)))
        .collect()
}

/// Compares the two on every draw in 5000 positions of random games.
fn assert_twins(original: &dyn Referee, file: &str) {
    let copy = common::load(file, &[]).unwrap();
    let spec = original.describe();
    let odds = |game: &dyn Referee| {
        BTreeSet::from_iter(
            game.describe()
                .chance
                .outcomes()
                .map(|(_, outcome)| (outcome.name.clone(), outcome.weight)),
        )
    };
    assert_eq!(odds(original), odds(&copy));
    assert_eq!(
        Position::from_text(spec, &copy.opening().to_text(copy.describe())),
        Ok(original.opening())
    );
    assert!(copy.describe().symmetric);

    let mut dealer = Dealer::new(1);
    let mut position = original.opening();
    let mut games = 0;
    for _ in 0..5000 {
        let Ok(Turn::Draws(seat)) = original.turn_of(&position) else {
            position = original.opening();
            games += 1;
            continue;
        };
        let text = position.to_text(spec);
        for (_, outcome) in spec.chance.outcomes() {
            let draw = &outcome.name;
            assert_eq!(
                moves(&copy, spec, &text, draw),
                moves(original, spec, &text, draw),
                "{text} with a {draw}"
            );
        }
        let choices = original
            .choices(
                &position,
                dealer.deal(&spec.chance, position.discards, seat),
            )
            .unwrap();
        position = choices[dealer.player_stream().below(choices.len())].result;
    }
    assert!(games > 5);
}

#[test]
fn ur_by_finkel() {
    let original: raceboard_ur::Ur = variant::load("finkel", &[]).unwrap();
    assert_twins(&original, include_str!("finkel.json"));
}

#[test]
fn senet_with_blockades() {
    let original: raceboard_senet::Senet = variant::load("blockade", &[]).unwrap();
    assert_twins(&original, include_str!("blockade.json"));
}

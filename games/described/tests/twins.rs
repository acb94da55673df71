//! A game file plays exactly as the crate that it copies.

mod common;

use std::collections::{BTreeSet, HashSet};

use raceboard_core::{Choice, Dealer, Draw, Game, Position, Referee, Spec, Turn, variant};

const OOPS: &str = raceboard_oops::Oops::INFO.twin.unwrap();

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
    let [listed, orders] =
        [game.choices(&position, draw), game.orders(&position, draw)].map(Result::unwrap);
    let results =
        |moves: &[Choice]| HashSet::<Position>::from_iter(moves.iter().map(|it| it.result));
    assert_eq!(results(&listed), results(&orders));
    let written = |order: Choice| (order.notation, respelled(order.result));
    orders.into_iter().map(written).collect()
}

/// Compares the two on every draw in 5000 positions of random games.
fn assert_twins(original: &dyn Referee, copy: &dyn Referee) {
    let spec = original.describe();
    let odds = |game: &dyn Referee| {
        BTreeSet::from_iter(
            game.describe()
                .chance
                .outcomes()
                .map(|(_, outcome)| (outcome.name.clone(), outcome.weight)),
        )
    };
    assert_eq!(odds(original), odds(copy));
    assert_eq!(
        Position::from_text(spec, &copy.opening().to_text(copy.describe())),
        Ok(original.opening())
    );
    assert_eq!(copy.describe().symmetric, spec.symmetric);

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
        let is_left = |&(draw, _): &(Draw, _)| spec.chance.left(position.discards, draw) > 0;
        for (_, outcome) in spec.chance.outcomes().filter(is_left) {
            let draw = &outcome.name;
            assert_eq!(
                moves(copy, spec, &text, draw),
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
    assert_twins(
        &original,
        &common::load(raceboard_ur::Ur::INFO.twin.unwrap(), &[]).unwrap(),
    );
}

#[test]
fn senet_with_blockades() {
    let original: raceboard_senet::Senet = variant::load("blockade", &[]).unwrap();
    assert_twins(
        &original,
        &common::load(raceboard_senet::Senet::INFO.twin.unwrap(), &[]).unwrap(),
    );
}

#[test]
fn oops() {
    for players in ["players=4", "players=2"] {
        let original: raceboard_oops::Oops = variant::load("classic", &[players]).unwrap();
        assert_twins(&original, &common::load(OOPS, &[players]).unwrap());
    }
}

#[test]
fn oops_in_teams() {
    let original: raceboard_oops::Oops = variant::load("teams", &[]).unwrap();
    let changes = ["pairs=true", "partners=always", "hit_partners=true"];
    assert_twins(&original, &common::load(OOPS, &changes).unwrap());
}

/// The two may list a result under different orders of its legs, so results and orders are compared apart.
#[test]
fn backgammon() {
    let original: raceboard_backgammon::Backgammon = variant::load("classic", &[]).unwrap();
    let copy = common::load(raceboard_backgammon::Backgammon::INFO.twin.unwrap(), &[]).unwrap();
    let [spec, own] = [original.describe(), copy.describe()];
    let respelled =
        |position: &Position| Position::from_text(own, &position.to_text(spec)).unwrap();
    assert_eq!(copy.opening(), respelled(&original.opening()));
    assert!(own.symmetric && own.board.has_tables_notation());

    let mut dealer = Dealer::new(1);
    let mut position = original.opening();
    let mut games = 0;
    for turn in 0..4000 {
        let Ok(Turn::Draws(seat)) = original.turn_of(&position) else {
            position = original.opening();
            games += 1;
            continue;
        };
        let draw = dealer.deal(&spec.chance, position.discards, seat);
        let name = &spec.chance.outcome(draw).name;
        let (same, twin) = (
            own.chance.find(position.discards, name).unwrap(),
            respelled(&position),
        );
        assert_eq!(
            own.chance.outcome(same).weight,
            spec.chance.outcome(draw).weight
        );
        let choices = original.choices(&position, draw).unwrap();
        let due =
            HashSet::<Position>::from_iter(choices.iter().map(|choice| respelled(&choice.result)));
        let found = copy.choices(&twin, same).unwrap();
        let context = format!("{} with a {name}", position.to_text(spec));
        assert_eq!(found.len(), due.len(), "{context}");
        assert!(
            found.iter().all(|choice| due.contains(&choice.result)),
            "{context}"
        );
        if turn % 8 == 0 {
            let written = |orders: Vec<Choice>| {
                BTreeSet::from_iter(orders.into_iter().map(|order| order.notation))
            };
            let [ours, theirs] = [copy.orders(&twin, same), original.orders(&position, draw)]
                .map(|it| written(it.unwrap()));
            assert_eq!(ours, theirs, "{context}");
        }
        position = choices[dealer.player_stream().below(choices.len())].result;
    }
    assert!(games > 20);
}

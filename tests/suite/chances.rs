//! What is called a chance is one, and what is given as a reason is so.

use raceboard_core::{Position, Seat};
use raceboard_play::coach::Coach;
use raceboard_play::{Phase, RuleSet, Watch};
use raceboard_presenter::words::reasons;
use raceboard_tests::Sandbox;

use crate::{assert_has, random_game, registry};

/// Two sides are solved, and three are learned. The leader has all the worst snakes ahead.
#[test]
fn a_game_without_choices_shows_how_often_it_is_won() {
    const GAMES: u64 = 3000;
    let registry = registry(&Sandbox::default());
    for (players, text) in [("players=2", "85/50 0"), ("players=3", "85/50/20 0")] {
        let rules = registry.load_with("snakes", &[players]).unwrap();
        let position = Position::from_text(rules.spec(), text).unwrap();
        let watch = Watch::default();
        let shown = Coach::new(&rules, 1, &watch)
            .unwrap()
            .chances(&position, None, &watch)
            .unwrap()[0];
        let won = (0..GAMES).filter(|&seed| {
            let game = random_game(&rules, |setup| setup.position = Some(position), seed);
            game.phase() == Phase::Won(rules.spec().team(Seat(0)))
        });
        let rate = won.count() as f64 / GAMES as f64;
        assert!(
            (shown - rate).abs() < 0.035,
            "{players}: {shown} is shown, and {rate} won"
        );
    }
}

#[test]
fn a_count_of_steps_is_not_called_a_chance() {
    let shown = Sandbox::default().output(
        "analyse ur --draw 2 --player search:depth=1,eval=progress",
        "",
    );
    assert_has(&shown, "They are not chances");
    assert!(!shown.contains('%'), "{shown}");
}

#[test]
fn no_rule_set_lets_a_loss_of_five_points_pass() {
    for entry in registry(&Sandbox::default()).entries() {
        let coach = Coach::new(&entry.rules.unwrap(), 1, &Watch::default()).unwrap();
        let thresholds = coach.thresholds();
        assert!(
            thresholds.error < thresholds.blunder && thresholds.blunder <= 0.05,
            "{}",
            entry.id
        );
    }
}

/// Whether the side to draw can knock a pawn off this square with one draw.
fn can_hit(rules: &RuleSet, position: &Position, square: &str) -> bool {
    let spec = rules.spec();
    let replies = spec
        .chance
        .odds(position.discards)
        .flat_map(|(draw, _)| rules.referee().choices(position, draw).unwrap());
    let trips = replies.flat_map(|reply| Vec::from_iter(reply.trips()));
    trips
        .filter(|trip| trip.seat != position.turn)
        .any(|trip| spec.board.name(trip.from) == square)
}

#[test]
fn a_pawn_that_is_called_protected_cannot_be_hit() {
    let registry = registry(&Sandbox::default());
    let mut seen = 0;
    for (word, seed) in ["senet", "senet:ankh", "backgammon:hyper"]
        .into_iter()
        .flat_map(|word| [(word, 1), (word, 2)])
    {
        let rules = registry.load(word).unwrap();
        let session = random_game(&rules, |_| {}, seed);
        for (index, turn) in session.turns().iter().enumerate() {
            let position = session.position_after(index);
            for other in rules.referee().choices(&position, turn.draw).unwrap() {
                let why = reasons::compare(&session, &position, &other, &turn.choice);
                let Some(rest) = why.split("protects the pawn on ").nth(1) else {
                    continue;
                };
                let square = rest.split([' ', '.', ',']).next().unwrap();
                assert!(
                    other.result.turn == turn.seat || !can_hit(&rules, &other.result, square),
                    "{word}: {why}"
                );
                seen += 1;
            }
        }
    }
    assert!(seen > 5, "{seen}");
}

/// No one throw of Yut goes seven squares, but a held 4 or 5 and the throw after it do.
#[test]
fn held_throws_are_a_threat() {
    let rules = registry(&Sandbox::default())
        .load_with("yut", &["players=2"])
        .unwrap();
    let position =
        Position::from_text(rules.spec(), "7,home,home,home/1,home,home,home 0").unwrap();
    let draw = rules.spec().chance.find(position.discards, "1").unwrap();
    let [only] = &rules.referee().choices(&position, draw).unwrap()[..] else {
        panic!("one pawn has one move")
    };
    let danger = rules.facts(&position, only).danger.unwrap();
    assert!(
        danger
            .greatest()
            .is_some_and(|threat| threat.probability > 0.0)
    );
}

//! Reasons, second tries, the history, practice and the editor.

use raceboard_core::{RandomStream, Seat};
use raceboard_play::coach::{Coach, History};
use raceboard_play::{Home, Level, Phase, Player, Registry, RuleSet, Session, Setup, Watch};
use raceboard_presenter::launcher::HistoryView;
use raceboard_presenter::words::reasons;
use raceboard_tests::Sandbox;

use crate::driver::{BARE, Driver, SENET, Table};
use crate::{assert_has, registry};

/// A hit on b4 is far better than bringing a pawn in.
const HIT: Table = Table {
    rules: "ur",
    seats: "human human",
    at: Some((
        "start,start,start,start,start,start,b5/start,start,start,start,start,start,b7 0",
        "2",
    )),
    ..SENET
};

/// A whole game, in which a computer makes the moves of the person in seat 0.
fn played_by(rules: &RuleSet, stand_in: &Player, seed: u64) -> Session {
    let setup = Setup::new([Player::Human, Player::COMPUTER], seed);
    let mut session = Session::new(rules.clone(), setup).unwrap();
    let mut computers =
        [stand_in, &Player::COMPUTER].map(|player| rules.computer(player, 1).unwrap());
    while let Phase::Move(seat, draw) = session.phase() {
        let ranking = computers[seat.index()].think(
            &session.position(),
            draw,
            session.whim(),
            &Watch::default(),
        );
        session
            .play(&ranking.unwrap().moves[0].choice.notation)
            .unwrap();
    }
    session
}

/// A game of Ur in which a person has always taken the first move that was offered.
pub(crate) fn careless_game(terminal: raceboard_text::Terminal) -> Driver {
    let mut driver = Driver::at(Table {
        rules: "ur:blitz",
        seats: "human casual",
        terminal,
        ..SENET
    });
    while !driver.settle().session().is_over() {
        driver.press("⏎");
    }
    driver
}

#[test]
fn hints_and_the_tutor_say_why() {
    let mut driver = Driver::at(HIT);
    assert_has(&driver.press("h").text(), "b5-b7 hits");
    let mut driver = Driver::at(crate::insight::HIT_OR_MISS);
    driver.size = (140, 45);
    let warned = driver.press("o↓↓↓↓↓↓→⎋d⏎").text();
    assert_has(&warned, "Another");
    assert!(!warned.contains("b3-b5"));
}

/// The odds are counted here by playing each draw, with no use of the facts.
#[test]
fn a_reason_is_given_only_where_the_counts_bear_it_out() {
    let registry = registry(&Sandbox::default());
    let mut seen = [0; 3];
    for word in ["ur", "senet:ankh", "backgammon:hyper"] {
        let rules = registry.load(word).unwrap();
        let (spec, referee) = (rules.spec(), rules.referee());
        let session = played_by(&rules, &Player::Random, 3);
        for (index, turn) in session
            .turns()
            .iter()
            .enumerate()
            .filter(|(_, turn)| !turn.forced)
        {
            let position = session.position_after(index);
            let choices = referee.choices(&position, turn.draw).unwrap();
            let other = &choices[RandomStream::new(index as u64).below(choices.len())];
            let why = reasons::compare(&session, &position, other, &turn.choice);
            let rival = Seat(1 - turn.seat.0);
            let steps =
                |position: &raceboard_core::Position, seat| position.steps(&spec.board, seat);
            if why.contains(" hits ") {
                assert!(
                    steps(&other.result, rival) < steps(&turn.choice.result, rival),
                    "{why}"
                );
                seen[0] += 1;
            }
            if why.contains(" open to ") {
                let after = &turn.choice.result;
                let can_hit = |&(draw, _): &(_, _)| {
                    let replies = referee.choices(after, draw).unwrap();
                    replies
                        .iter()
                        .any(|reply| steps(&reply.result, turn.seat) < steps(after, turn.seat))
                };
                let shots: u32 = spec
                    .chance
                    .outcomes()
                    .filter(can_hit)
                    .map(|(_, it)| it.weight)
                    .sum();
                assert_has(
                    &why,
                    &format!("({shots} in {}", spec.chance.total_left(after.discards)),
                );
                seen[1] += 1;
            }
            if other.result == turn.choice.result {
                assert_has(&why, "No hit or danger");
                seen[2] += 1;
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 5), "{seen:?}");
}

#[test]
fn the_review_lists_every_error_and_each_can_be_tried_again() {
    let mut driver = careless_game(BARE);
    let report = driver.sandbox.output_json("review --json");
    let errors = Vec::from_iter(
        report["turns"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|turn| !turn["mistake"].is_null()),
    );
    let text = driver.sandbox.output("review", "");
    assert!(errors.len() > 6);
    for error in &errors {
        assert_has(&text, &format!("Turn {}: ", error["turn"]));
        assert_has(&text, error["reason"].as_str().unwrap());
    }
    let finished = driver.session().record();
    assert_has(&driver.press("bh").text(), "Chance to win");
    let tried = driver.press("→a").session().turns().len();
    assert_eq!(driver.session().record().turns, finished.turns[..tried]);
    assert_eq!(
        driver.session().record().draw.as_ref(),
        Some(&finished.turns[tried].draw)
    );
    assert_has(&driver.press("⏎").text(), "play on with it");
    assert_eq!(driver.session().turns().len(), tried);
    assert!(driver.press("⏎").session().turns().len() > tried && driver.session().is_practice());
    assert_eq!(driver.sandbox.output("saves", "").lines().count(), 4);
}

#[test]
fn a_finished_game_is_examined_and_retried_line_by_line() {
    let sandbox = Sandbox::default();
    sandbox.output(
        "play ur:blitz --seat random --seat random --seed 1 --save game.json",
        "",
    );
    let report = sandbox.output_json("review game.json --json");
    let error = report["turns"]
        .as_array()
        .unwrap()
        .iter()
        .find(|turn| turn["mistake"] == "blunder")
        .unwrap();
    let [played, better] = ["move", "better"].map(|key| error[key].as_str().unwrap());
    let said = sandbox.output(
        "resume game.json",
        format!(
            "{}\nhint\nretry\n{played}\nagain\n{better}\n",
            error["turn"]
        ),
    );
    for part in [
        "  best",
        "A second try",
        "There was better. Costs",
        "Right. Best by",
    ] {
        assert_has(&said, part);
    }
}

#[test]
fn games_that_end_at_once_are_all_kept_beside_the_old_tally() {
    let sandbox = Sandbox::default();
    let tally = r#"{"version": 1, "tally": {"ur": {"You": {"wins": 2, "games": 5}, "casual": {"wins": 3, "games": 5}}}}"#;
    sandbox.write("settings.json", tally);
    std::thread::scope(|scope| {
        for seed in 0..8 {
            let sandbox = &sandbox;
            scope.spawn(move || sandbox.output(&format!("play ur --seed {seed}"), "resign\ny\n"));
        }
    });
    let history = sandbox.output_json("history --json");
    assert_eq!(history["games"].as_array().unwrap().len(), 8);
    let results = serde_json::json!([
        {"against": "casual", "wins": 0, "games": 8},
        {"against": "earlier games", "wins": 2, "games": 5},
    ]);
    assert_eq!(
        (
            history["people"].as_array().unwrap().len(),
            &history["people"][0]["results"]
        ),
        (1, &results)
    );
}

#[test]
fn damage_to_the_history_costs_one_line_and_a_newer_one_is_left_alone() {
    let sandbox = Sandbox::default();
    sandbox.output("play ur", "resign\ny\n");
    sandbox.write(
        "history.jsonl",
        format!("\u{feff}{}{{\"id\": 3\n", sandbox.read("history.jsonl")).replace('\n', "\r\n"),
    );
    sandbox.output("play ur", "resign\ny\n");
    assert_has(
        &sandbox.run("history", "").err,
        "1 line of the history cannot be read",
    );
    assert_eq!(
        sandbox.output_json("history --json")["games"]
            .as_array()
            .unwrap()
            .len(),
        2
    );
    assert_has(&sandbox.read("history.jsonl"), "{\"id\": 3");

    let newer = "{\"format\": \"raceboard-history\", \"version\": 2}\n";
    sandbox.write("history.jsonl", newer);
    sandbox.refuses("history", "version");
    assert_has(
        &sandbox.run("play ur", "resign\ny\n").err,
        "not in the history",
    );
    assert_eq!(sandbox.read("history.jsonl"), newer);
}

#[test]
fn each_level_is_advised_to_play_itself() {
    for level in Level::ALL.map(Player::Level) {
        let home = Home::in_memory();
        let rules = Registry::new(raceboard::built_in_games(), home.clone())
            .load("ur")
            .unwrap();
        let coach = Coach::new(&rules, 1, &Watch::default()).unwrap();
        for seed in 0..10 {
            let session = played_by(&rules, &level, seed);
            let seats = Vec::from_iter(session.spec().seats());
            History::add(&home, &session, &seats).unwrap();
            let marks = coach.mark(&session, &Watch::default()).unwrap();
            History::keep_marks(&home, &session, marks).unwrap();
        }
        let view = HistoryView::new(&History::load(&home).unwrap(), &Default::default());
        assert_eq!(
            (view.pages[0].points.len(), view.pages[0].level.clone()),
            (10, Some(level.to_string()))
        );
    }
}

#[test]
fn errors_become_puzzles_and_a_missed_one_comes_back() {
    let sandbox = careless_game(BARE).sandbox;
    let puzzles = || {
        sandbox.json("practice.json")["puzzles"]
            .as_array()
            .unwrap()
            .clone()
    };
    let first = puzzles()[0].clone();
    let [position, draw, played] =
        [&first["position"], &first["draw"], &first["origin"][1]].map(|it| it.as_str().unwrap());
    let said = sandbox.output("practice", format!("hint\nposition\n{played}\n"));
    for part in [
        "You went wrong here",
        "Try a move first.",
        position,
        "There was better.",
    ] {
        assert_has(&said, part);
    }
    assert!(puzzles()[0]["due"].as_u64() > puzzles()[1]["due"].as_u64());

    // When its time has come again, a right answer sends it further off.
    let mut file = sandbox.json("practice.json");
    file["puzzles"][0]["due"] = 1.into();
    sandbox.write("practice.json", file.to_string());
    let ranked = sandbox.output_json(&format!(
        "analyse ur:blitz --position '{position}' --draw {draw} --format json"
    ));
    assert_has(
        &sandbox.output(
            "practice",
            format!("{}\n", ranked["moves"][0]["move"].as_str().unwrap()),
        ),
        "Right.",
    );
    assert_eq!(puzzles()[0]["streak"], 1);
}

#[test]
fn with_no_history_puzzles_come_from_computer_games() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    let first = driver.press("↑↑↑↑⏎").text();
    assert_has(&first, "From a computer game");
    // Skipping is wrong here, so after three others it is set again.
    assert_has(&driver.press("s⏎").text(), "There was better");
    let board = |screen: &str| Vec::from_iter(screen.lines().skip(1).take(10)).join("\n");
    assert_ne!(board(&driver.press("⏎").text()), board(&first));
    assert_eq!(board(&driver.press("⏎⏎⏎⏎⏎⏎").text()), board(&first));
    assert!(!driver.sandbox.path().join("saves").exists());
    driver
        .sandbox
        .refuses("practice snakes", "no clear-cut decisions");
}

#[test]
fn the_editor_places_pawns_sets_the_turn_and_the_draw_and_then_plays() {
    let mut driver = Driver::launcher(Sandbox::default(), BARE);
    assert_has(&driver.press("=2-3⏎").text(), "two pawns stand on 3");
    assert_has(&driver.press("p").text(), "Impossible position");
    driver.press("z2-20⏎1⏎→→→→→→→→→→→→⏎tnn");
    assert_has(&driver.text(), "4,6,8,10,20/3,5,7,9,13 1");
    assert_has(&driver.press("h").text(), "Chance to win");
    let game = driver.press("p").session().record();
    assert_eq!(serde_json::json!(game.start)["turn"], 1);
    assert_eq!(
        (game.draw.as_deref(), &*game.seats[1].player),
        (Some("3"), "human")
    );

    let said = driver
        .sandbox
        .output("edit senet:ankh", "9-99\n10-29\ndraw 2\nhint\nplay\n29\n");
    for part in ["is not a place", "29-off", "took the pawn on 29 off"] {
        assert_has(&said, part);
    }
}

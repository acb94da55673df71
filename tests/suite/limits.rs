//! The stated limits hold exactly, in a process with little memory.

use std::ops::RangeInclusive;

use raceboard_tests::{Guest, Host, Run, Sandbox, Socket};
use serde_json::{Value, json};

use crate::assert_has;

/// Everything that the program prints in little memory. It must not be killed.
fn confined(sandbox: &Sandbox, arguments: &str, input: &str) -> String {
    let run = Run::of(sandbox.confined(arguments), input);
    assert!(matches!(run.status, Some(0 | 2)), "{arguments}: {run:?}");
    run.out + &run.err
}

fn padded(text: &str, length: usize) -> String {
    text.to_owned() + &" ".repeat(length - text.len())
}

#[test]
fn lines_and_requests() {
    let sandbox = Sandbox::default();
    let typed = |length| {
        confined(
            &sandbox,
            "play ur --seat human --seat human",
            &(padded("score", length) + "\n"),
        )
    };
    assert_has(&typed(4096), "Score: ");
    assert_has(&typed(4097), "longer than 4096 bytes");
    let asked = |length| {
        confined(
            &sandbox,
            "api ur",
            &(padded(r#"{"op": "start"}"#, length) + "\n"),
        )
    };
    assert_has(&asked(65_536), "position");
    assert_has(&asked(65_537), "longer than 65536");
}

#[test]
fn saves() {
    let sandbox = Sandbox::default();
    sandbox.output(
        "play ur --seat human --seat human --draws manual --save game.json",
        "",
    );
    let (mut game, text) = (sandbox.json("game.json"), sandbox.read("game.json"));
    let resumed = |text: String| {
        sandbox.write("game.json", text);
        confined(&sandbox, "resume game.json", "")
    };
    assert_has(&resumed(padded(&text, 16 << 20)), "Clay");
    assert_has(&resumed(padded(&text, (16 << 20) + 1)), "limit of 16 MB");
    assert_has(
        &confined(&sandbox, "resume /dev/zero", ""),
        "limit of 16 MB",
    );
    for (moves, said) in [(100_000, "unfinished"), (100_001, "the limit is 100000")] {
        game["turns"] = vec![json!({"draw": "0", "move": "pass"}); moves].into();
        assert_has(&resumed(game.to_string()), said);
    }
    for (values, said) in [
        (500_000, "not a saved game"),
        (500_001, "limit of 500000 values"),
    ] {
        assert_has(&resumed(format!("[{}0]", "0,".repeat(values - 1))), said);
    }
}

#[test]
fn names_searches_and_solves() {
    let sandbox = Sandbox::default();
    let named = |length| {
        confined(
            &sandbox,
            &format!("play ur --seat human:{} --seat human", "n".repeat(length)),
            "",
        )
    };
    assert_has(&named(40), &format!("{} (O) is human", "n".repeat(40)));
    assert_has(&named(41), "40 characters");
    let searched = |depth| {
        confined(
            &sandbox,
            &format!("analyse ur --set pawns=1 --draw 1 --player search:depth={depth} --tree 64"),
            "",
        )
    };
    assert_has(&searched(64), "Depth 64");
    assert_has(&searched(65), "from 1 to 64");
    assert_has(
        &confined(&sandbox, "solve ur --set pawns=2", ""),
        "0.518573",
    );
    assert_has(
        &confined(&sandbox, "solve ur:blitz", ""),
        "of memory, and the limit is 134.2 MB",
    );
}

#[test]
fn game_files_and_what_is_kept_of_a_player() {
    let sandbox = Sandbox::default();
    sandbox.output("rules new mine.json", "");
    let game = sandbox.read("mine.json");
    let puzzles = include_str!("../fixtures/0.2/practice.json");
    let history = include_str!("../fixtures/0.2/history.jsonl");
    for (file, text, megabytes, command, said) in [
        (
            "mine.json",
            game.as_str(),
            1,
            "rules show mine.json",
            "Shelter",
        ),
        ("practice.json", puzzles, 16, "practice", "Ann went wrong"),
        ("history.jsonl", history, 64, "history", "Ann at Ludo"),
    ] {
        let limit = format!("limit of {megabytes} MB");
        for (extra, said) in [(0, said), (1, limit.as_str())] {
            sandbox.write(file, padded(text, (megabytes << 20) + extra));
            assert_has(&confined(&sandbox, command, ""), said);
        }
    }
}

/// A game on a board of these rows of squares, which a route runs along from left to right.
fn game_on(rows: &[RangeInclusive<usize>]) -> Value {
    let line = |row: &RangeInclusive<usize>| {
        Vec::from_iter(row.clone().map(|square| square.to_string())).join(" ")
    };
    let mut board = Vec::from_iter(rows.iter().map(line));
    let blanks = " .".repeat(rows[0].clone().count() - 2);
    board.push(format!("start home{blanks}"));
    let route = Vec::from_iter(rows.iter().map(line)).join(" ~ ");
    json!({"game": "Edge", "board": board, "route": format!("start {route} home"), "finish": "overshoot"})
}

/// A small game with one word more.
fn game_with(word: &str, value: Value) -> Value {
    let mut game = game_on(&[1..=30]);
    game[word] = value;
    game
}

#[test]
fn the_words_of_a_game_file() {
    fn counting(to: usize) -> Value {
        Value::from_iter(1..=to)
    }
    type GameOfSize = fn(usize) -> Value;
    fn with_cards(copies: usize, hand: Value) -> Value {
        let card = |steps: usize| {
            (
                steps.to_string(),
                json!({"count": copies, "forward": steps}),
            )
        };
        let mut game = game_with("cards", (1..=4).map(card).collect());
        game["hand"] = hand;
        game
    }
    let limits: [(usize, GameOfSize); 17] = [
        (15, |copies| with_cards(copies, json!({"size": 2}))),
        (13, |cards| with_cards(15, json!({"size": cards}))),
        (12, |rounds| {
            with_cards(15, json!({"rounds": vec![2; rounds]}))
        }),
        (8, |counts| {
            game_with("draw", json!({"worth": {"6": vec![1; counts]}}))
        }),
        (32, |columns| game_on(&[1..=columns])),
        (32, |rows| {
            game_on(&Vec::from_iter((1..rows).map(|row| 2 * row - 1..=2 * row)))
        }),
        (15, |pawns| game_with("pawns", json!(pawns))),
        (4, |dice| game_with("draw", json!({"count": dice}))),
        (8, |sticks| {
            game_with("draw", json!({"with": "sticks", "count": sticks}))
        }),
        (32, |faces| {
            game_with("draw", json!({"values": counting(faces)}))
        }),
        (16, |cards| {
            game_with("draw", json!({"with": "cards", "values": counting(cards)}))
        }),
        (50, |squares| {
            game_with("draw", json!({"values": [1, squares]}))
        }),
        (3, |held| {
            game_with("hold", json!({"on": [6], "most": held}))
        }),
        (30, |letters| game_with("game", json!("g".repeat(letters)))),
        (300, |letters| {
            let square = json!({"at": "7", "safe": true, "tip": "t".repeat(letters)});
            game_with("squares", json!({"Shelter": square}))
        }),
        (24, |kinds| {
            let kind = |at: usize| {
                (
                    format!("Kind {at}"),
                    json!({"at": at.to_string(), "safe": true}),
                )
            };
            game_with("squares", (1..=kinds).map(kind).collect())
        }),
        (8, |forks| {
            let fork = |number| format!("{} ~ {}", 3 * number, 3 * number + 2);
            game_with("forks", (1..=forks).map(fork).collect())
        }),
    ];
    let sandbox = Sandbox::default();
    for (most, game) in limits {
        sandbox.write("edge.json", game(most).to_string());
        let played = confined(&sandbox, "match edge.json random random --games 2", "");
        assert_has(&played, "2 games");
        sandbox.write("edge.json", game(most + 1).to_string());
        let refusal = Run::of(sandbox.confined("rules show edge.json"), "");
        assert_eq!(refusal.status, Some(2), "{refusal:?}");
        assert_has(&refusal.err, &most.to_string());
    }
    for (players, said) in [(6, "Edge"), (7, "from 2 to 6")] {
        sandbox.write(
            "edge.json",
            game_with("players", json!(players)).to_string(),
        );
        assert_has(&confined(&sandbox, "rules show edge.json", ""), said);
    }
}

#[test]
fn a_pages_messages_and_files() {
    let sandbox = Sandbox::default();
    let host = Host::confined(&sandbox);
    let answer = |message: &str| {
        let mut page = Socket::open(&host, "page");
        page.send(message);
        page.hear().map(|reply| reply["notices"].to_string())
    };
    let request = r#"{"Show": "saved"}"#;
    assert_eq!(answer(&padded(request, 6 << 20)).unwrap(), "[]");
    assert_eq!(answer(&padded(request, (6 << 20) + 1)), None);

    let entered_with = |files: usize| {
        let listed = Value::from_iter((0..files).map(|name| json!([name.to_string(), 0])));
        answer(&json!({"Enter": {"files": [], "listed": listed, "route": "saved"}}).to_string())
            .unwrap()
    };
    assert_eq!(entered_with(20_000), "[]");
    assert_has(&entered_with(20_001), "at most 20000 files");

    let imported = |length: usize| {
        let import = json!({"name": "long.json", "bytes": "ICAg".repeat(length.div_ceil(3))});
        answer(&json!({"Import": import}).to_string()).unwrap()
    };
    assert!(!imported((1 << 20) - 1).contains("limit"));
    assert_has(&imported((1 << 20) + 1), "the limit is 1 MB");
}

#[test]
fn the_watchers_of_a_room_who_never_keep_a_player_out() {
    let sandbox = Sandbox::default();
    let host = Host::confined(&sandbox);
    let room = host.make_room("ur", &["human", "human"]);
    let enter = |number| Guest::enter(&host, &room, &format!("Guest {number}"));
    drop([0, 1].map(enter));
    let _watchers = Vec::from_iter((2..102).map(enter));
    let refusal = Guest::knock(&host, &room, "Late").expect("closed");
    assert_has(&refusal["why"].to_string(), "limit of 100 watchers");
    assert_eq!(enter(0).roster["seats"][0]["is_yours"], true);
}

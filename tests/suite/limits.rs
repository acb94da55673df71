//! The stated limits hold exactly, in a process with little memory.

use std::io::Write;
use std::process::{Command, Stdio};

use raceboard_tests::{Sandbox, program};

use crate::assert_has;

/// Everything that the program prints when it has a quarter of a gigabyte of address space. It must not be killed.
fn confined(sandbox: &Sandbox, arguments: &str, input: &str) -> String {
    let mut shell = Command::new("sh");
    shell
        .args([
            "-c",
            &format!("ulimit -v 262144; exec \"$0\" --threads 1 {arguments} 2>&1"),
        ])
        .arg(program());
    shell
        .current_dir(sandbox.path())
        .env("RACEBOARD_HOME", sandbox.path())
        .env("MALLOC_ARENA_MAX", "1");
    let mut child = shell
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child
        .stdin
        .take()
        .unwrap()
        .write_all(input.as_bytes())
        .unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(
        matches!(output.status.code(), Some(0 | 2)),
        "{arguments}: {:?}",
        output.status
    );
    String::from_utf8(output.stdout).unwrap()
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
        game["turns"] = vec![serde_json::json!({"draw": "0", "move": "pass"}); moves].into();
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
        "of memory, and the limit is 135 MB",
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

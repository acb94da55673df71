//! A server that strangers can reach.

use std::io::Read;
use std::net::TcpStream;

use raceboard_tests::{Guest, Host, Sandbox, Socket};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::{Value, json};

use crate::assert_has;

const PEOPLE: [&str; 2] = ["human", "human"];

/// The reply to a page's request.
fn ask(page: &mut Socket, request: &Value) -> Value {
    page.send(request);
    page.hear().unwrap()
}

#[test]
fn it_listens_on_loopback_and_says_so() {
    let sandbox = Sandbox::default();
    assert_has(&sandbox.output("serve --help", ""), "[default: 127.0.0.1:");
    let host = Host::start(&sandbox, "");
    assert_has(&host.greeting, "this computer only");
    let taken = Sandbox::default().run(&format!("serve --listen {}", host.address), "");
    assert_has(&taken.err, "in use");
    assert_has(
        &sandbox.run("serve --listen 127.0.0.1:0", "").err,
        "another server",
    );
}

#[test]
fn it_works_behind_a_proxy_that_keeps_its_path_or_takes_it_off() {
    let sandbox = Sandbox::default();
    let host = Host::start(
        &sandbox,
        "--public-url https://games.test/play --room-prefix b",
    );
    let proxied = "Host: games.test\r\nOrigin: https://games.test\r\n";
    for path in ["/play/", "/", "/play/main.js", "/play/health"] {
        assert_has(&host.get(path, proxied), "200 OK");
    }
    let room = host.make_room("ur", &PEOPLE);
    assert!(room.starts_with("rooms/b"));
    assert_has(
        &host.get(&format!("/play/{room}"), proxied),
        r#"<base href="../""#,
    );
    Guest::enter(&host, &format!("play/{room}"), "Ann");
}

#[test]
fn only_a_seats_token_moves_for_it_and_no_token_is_kept_or_told() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let [room, other] = ["senet", "senet"].map(|rules| host.make_room(rules, &PEOPLE));
    let _seated_elsewhere = Guest::enter(&host, &other, "Cy");
    let mut guests = ["Ann", "Bob", "Cy"].map(|name| Guest::enter(&host, &room, name));
    let mover = Guest::mover(&mut guests).unwrap();
    let message = guests[mover].next_move().unwrap();
    assert_has(&guests[1 - mover].is_refused(&message), "'s turn");
    for deed in [
        message,
        json!({"ask": "give", "seat": 0, "player": "random"}),
        json!({"ask": "resign", "seat": 0}),
    ] {
        assert_has(&guests[2].is_refused(&deed), "watching");
    }
    assert_has(
        &guests[2].is_refused(&json!({"ask": "sit", "seat": 0})),
        "not open",
    );

    let token = Guest::token("Ann");
    assert!(
        guests
            .iter()
            .all(|guest| !json!(guest.told).to_string().contains(&token))
    );
    for file in sandbox
        .path()
        .read_dir()
        .unwrap()
        .map(|entry| entry.unwrap().path())
    {
        let text = String::from_utf8_lossy(&std::fs::read(&file).unwrap_or_default()).into_owned();
        assert!(!text.contains(&token), "{file:?}");
    }
}

#[test]
fn another_sites_page_is_refused() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    for path in ["/", "/page", "/rooms/new/socket"] {
        for header in [
            "Origin: https://other.test\r\n",
            "Origin: null\r\n",
            "Host: other.test\r\n",
        ] {
            assert_has(&host.get(path, header), "403 Forbidden");
        }
    }
    let page = host.get("/", &format!("Origin: http://{}\r\n", host.address));
    assert_has(&page, "200 OK");
    assert_has(
        &page,
        "content-security-policy: default-src 'none'; script-src 'self';",
    );
}

#[test]
fn nothing_from_the_network_names_a_file_or_a_program_or_a_budget() {
    let sandbox = Sandbox::default();
    sandbox.output("rules new mine.json --from ur", "");
    sandbox.output(
        "play ur --seed 1 --seat human:Hostess --seat random",
        "\n\n",
    );
    let host = Host::start(&sandbox, "");
    let file = sandbox.path().join("mine.json");
    for rules in ["mine.json", "../mine", file.to_str().unwrap()] {
        assert_eq!(
            host.ask_for_room(json!({"rules": rules}))["tell"],
            "refused",
            "{rules}"
        );
    }
    let mut ann = Guest::enter(&host, &host.make_room("ur", &PEOPLE), "Ann");
    for (player, why) in [
        ("cmd:touch started", "only on the command line"),
        ("search:depth=9", "a room seats"),
        ("perfect", "a room seats"),
    ] {
        let seats = json!([{"player": "human"}, {"player": player}]);
        assert_has(
            &host
                .ask_for_room(json!({"rules": "ur", "seats": seats}))
                .to_string(),
            why,
        );
        assert_has(
            &ann.is_refused(&json!({"ask": "give", "seat": 1, "player": player})),
            why,
        );
    }
    assert_has(&host.get("/../mine.json", ""), "404");

    let mut page = Socket::open(&host, "page");
    let saved = ask(
        &mut page,
        &json!({"Enter": {"files": [], "route": "saved"}}),
    );
    assert_eq!(saved["screen"]["Saved"]["rows"], json!([]));
    let opened = ask(&mut page, &json!({"Play": file}));
    assert!(opened["screen"]["Menu"].is_object() && !opened.to_string().contains("Hostess"));
    ask(&mut page, &json!({"Play": "ur"}));
    let handed = ask(
        &mut page,
        &json!({"Input": {"HandOver": [0, "cmd:touch started"]}}),
    );
    assert_has(&handed["notices"].to_string(), "only on the command line");
    assert!(!sandbox.path().join("started").exists());
}

#[test]
fn a_variant_that_the_host_has_installed_can_be_played() {
    let sandbox = Sandbox::default();
    sandbox.write(
        "variants/tiny.json",
        r#"{"version": 1, "extends": "ur", "rules": {"pawns": 1}}"#,
    );
    let host = Host::start(&sandbox, "");
    let mut guests = [Guest::enter(
        &host,
        &host.make_room("Tiny", &["human", "random"]),
        "Ann",
    )];
    Guest::play_on(&mut guests, 150);
    assert!(guests[0].is_over());
}

#[test]
fn a_message_that_is_too_long_or_too_many_or_unreadable_is_refused() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("ur", &PEOPLE);
    let ping = |length: usize| format!("{:length$}", r#"{"ask": "ping"}"#);

    let mut ann = Guest::enter(&host, &room, "Ann");
    assert_has(
        &ann.is_refused(&json!({"ask": "move", "turn": -1})),
        "cannot be read",
    );
    assert_has(
        &ann.is_refused(&json!({"ask": "sit", "seat": 200})),
        "no seat 200",
    );
    ann.socket.send(&ping(4096));
    ann.expect("pong");
    ann.socket.send(&ping(4097));
    assert_has(&ann.expect("closed")["why"].to_string(), "4096 bytes");

    let mut bob = Guest::enter(&host, &room, "Bob");
    for _ in 0..600 {
        bob.socket.send(&ping(0));
    }
    assert_has(
        &bob.expect("closed")["why"].to_string(),
        "200 messages a second",
    );
}

#[test]
fn rooms_and_connections_are_limited_for_each_address_and_in_all() {
    for (flag, whose) in [("-each", "your address"), ("", "the server")] {
        let sandbox = Sandbox::default();
        let host = Host::start(&sandbox, &format!("--max-rooms{flag} 2"));
        let [room, _] = ["ur", "ur"].map(|rules| host.make_room(rules, &PEOPLE));
        let refusal = host.ask_for_room(json!({"rules": "ur"})).to_string();
        assert_has(&refusal, &format!("{whose} is at its limit of 2 rooms"));
        drop(host);

        let host = Host::start(&sandbox, &format!("--max-connections{flag} 2"));
        let _guests = ["Ann", "Bob"].map(|name| Guest::enter(&host, &room, name));
        assert_has(
            &host.get("/", ""),
            &format!("{whose} is at its limit of 2 connections"),
        );
    }
}

#[test]
fn a_connection_that_stalls_is_dropped() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "--drop-after 1s");
    let mut silent = TcpStream::connect(&host.address).unwrap();
    assert_eq!(Socket::open(&host, "rooms/new/socket").hear(), None);
    silent.read_to_end(&mut Vec::new()).unwrap();
}

#[test]
fn learning_new_rules_holds_up_no_other_room() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "--threads 1");
    let learning = host.make_room("senet rows=10", &["human", "expert"]);
    let mut waiting = Guest::enter(&host, &learning, "Ann");
    waiting.until(|ann| ann.next_move().is_some());
    waiting.play();
    let room = host.make_room("ur", &["human", "expert"]);
    let mut guests = [Guest::enter(&host, &room, "Bob")];
    Guest::play_on(&mut guests, 10);
    assert!(guests[0].moves.len() >= 10);
    waiting.socket.send(&json!({"ask": "ping"}));
    waiting.expect("pong");
}

#[test]
fn term_stops_it_cleanly_and_each_line_of_its_log_is_json() {
    let sandbox = Sandbox::default();
    let mut host = Host::start(&sandbox, "");
    let mut ann = Guest::enter(&host, &host.make_room("ur", &PEOPLE), "Ann");
    assert_has(&host.get("/health", ""), r#""status":"ok""#);
    kill_process(Pid::from_child(&host.child), Signal::TERM).unwrap();
    assert_eq!(ann.expect("closed")["try_again"], true);
    assert_eq!(host.child.wait().unwrap().code(), Some(0));
    assert!(!sandbox.path().join("rooms.sqlite-wal").exists());
    let log = sandbox.read("log");
    assert_has(&log, "a room is made");
    for line in log.lines() {
        assert!(serde_json::from_str::<Value>(line).unwrap()["level"].is_string());
    }
}

#[test]
fn a_file_that_is_no_database_of_rooms_is_left_alone() {
    let sandbox = Sandbox::default();
    let notes = "These are my notes, and no database. ".repeat(40);
    sandbox.write("notes.txt", &notes);
    sandbox.refuses(
        "serve --listen 127.0.0.1:0 --rooms notes.txt",
        "not a database",
    );
    assert_eq!(sandbox.read("notes.txt"), notes);
}

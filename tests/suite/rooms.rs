//! What happens to people in rooms, against the real server.

use std::io::Read;
use std::io::Write;
use std::process::Stdio;

use raceboard_tests::{Guest, Host, Pty, Sandbox, Socket, survive_crashes, wait_until};
use serde_json::{Value, json};

use crate::assert_has;

const PEOPLE: [&str; 2] = ["human", "human"];

/// A server, a room, and Ann and Bob in its seats.
fn table(sandbox: &Sandbox, flags: &str, rules: &str) -> (Host, String, [Guest; 2]) {
    let host = Host::start(sandbox, flags);
    let room = host.make_room(rules, &PEOPLE);
    let guests = ["Ann", "Bob"].map(|name| Guest::enter(&host, &room, name));
    (host, room, guests)
}

fn presence(guest: &Guest, seat: usize) -> &Value {
    &guest.roster["seats"][seat]["presence"]
}

#[test]
fn a_seat_is_its_persons_again_after_a_tunnel_or_in_a_second_tab() {
    let sandbox = Sandbox::default();
    let (host, room, mut guests) = table(&sandbox, "", "senet");
    Guest::play_on(&mut guests, 5);
    let [mut ann, bob] = guests;
    drop(bob);
    ann.until(|ann| presence(ann, 1) == "away");

    let stranger = Guest::enter(&host, &room, "Cy");
    assert_eq!(
        stranger.roster["seats"][1],
        json!({"presence": "away", "is_yours": false})
    );
    let [bob, second_tab] = ["Bob", "Bob"].map(|name| Guest::enter(&host, &room, name));
    ann.until(|ann| presence(ann, 1) == "here");
    assert_eq!(bob.moves, ann.moves);

    let mut guests = [ann, second_tab, bob];
    Guest::play_on(&mut guests, 8);
    assert_eq!(guests[2].moves, guests[0].moves);
}

#[test]
fn somebody_who_goes_quiet_is_shown_as_away() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "--drop-after 2s");
    let room = host.make_room("ur", &PEOPLE);
    let _asleep = Guest::enter(&host, &room, "Ann");
    let mut bob = Guest::enter(&host, &room, "Bob");
    bob.until(|bob| presence(bob, 0) == "away");
    assert_eq!(presence(&bob, 1), "here");
}

#[test]
fn a_move_that_is_sent_twice_or_late_is_played_once() {
    let sandbox = Sandbox::default();
    let (_host, _, mut guests) = table(&sandbox, "", "senet");
    let mover = Guest::mover(&mut guests).unwrap();
    let message = guests[mover].next_move().unwrap();
    guests[mover].socket.send(&message);
    assert_has(&guests[mover].is_refused(&message), "was for turn");
    Guest::play_on(&mut guests, 4);
    let before = guests[mover].moves.clone();
    assert_has(&guests[mover].is_refused(&message), "was for turn");
    assert_eq!(guests[mover].moves, before);
}

#[test]
fn no_confirmed_move_is_lost_when_the_server_is_killed() {
    assert!(survive_crashes(12) > 0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_move_that_cannot_be_stored_is_not_confirmed() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};

    let sandbox = Sandbox::default();
    let (host, room, mut guests) = table(&sandbox, "", "senet");
    let limit_files = |current| {
        let limit = Rlimit {
            current,
            maximum: None,
        };
        prlimit(Some(Pid::from_child(&host.child)), Resource::Fsize, limit).unwrap();
    };
    Guest::play_on(&mut guests, 4);
    let mover = Guest::mover(&mut guests).unwrap();
    let before = guests[mover].moves.clone();

    limit_files(Some(0));
    let message = guests[mover].next_move().unwrap();
    assert_has(&guests[mover].is_refused(&message), "cannot store");
    assert_eq!(guests[mover].moves, before);
    assert_has(&host.get("/health", ""), "503");

    limit_files(None);
    Guest::play_on(&mut guests, 4);
    assert_has(&host.get("/health", ""), "200 OK");
    drop(host);
    let host = Host::start(&sandbox, "");
    assert_eq!(Guest::enter(&host, &room, "Ann").moves, guests[0].moves);
}

#[test]
fn somebody_who_leaves_can_resign() {
    let sandbox = Sandbox::default();
    let (_host, _, [mut ann, mut bob]) = table(&sandbox, "", "ur");
    assert_has(
        &ann.is_refused(&json!({"ask": "resign", "seat": 1})),
        "only Bob",
    );
    bob.socket.send(&json!({"ask": "resign", "seat": 1}));
    ann.until(Guest::is_over);
    assert!(ann.told.last().unwrap()["record"]["seal"]["key"].is_string());
}

#[test]
fn an_absent_persons_seat_goes_to_a_computer_or_to_somebody_else() {
    let sandbox = Sandbox::default();
    let (host, room, [mut ann, bob]) = table(&sandbox, "--away-after 10ms", "ur pawns=2");
    let give = |player| json!({"ask": "give", "seat": 1, "player": player});
    assert_has(&ann.is_refused(&give("random")), "Bob keeps the seat");
    drop(bob);
    ann.until(|ann| presence(ann, 1) == "away");

    // It is refused for as long as Bob has a claim.
    wait_until("Bob's claim to lapse", || {
        ann.socket.send(&give("human"));
        ann.hear().unwrap()["tell"] != "refused"
    });
    ann.until(|ann| presence(ann, 1) == "open");
    let mut cy = Guest::enter(&host, &room, "Cy");
    assert_eq!(cy.roster["seats"][1]["is_yours"], true);
    assert_eq!(
        Guest::enter(&host, &room, "Bob").roster["seats"][1]["is_yours"],
        false
    );

    cy.socket.send(&give("random"));
    ann.until(|ann| presence(ann, 1) == "computer");
    let mut guests = [ann];
    Guest::play_on(&mut guests, 150);
    assert!(guests[0].is_over());
}

/// Makes it so many days since anybody came to any room. The server must be stopped.
fn age_rooms(sandbox: &Sandbox, days: i64) {
    let file = rusqlite::Connection::open(sandbox.path().join("rooms.sqlite")).unwrap();
    file.execute(
        "UPDATE rooms SET touched = touched - ?",
        [days * 86_400_000],
    )
    .unwrap();
}

#[test]
fn a_room_expires_only_when_nobody_comes() {
    let sandbox = Sandbox::default();
    let (host, visited, guests) = table(&sandbox, "", "ur");
    let forgotten = host.make_room("ur", &PEOPLE);
    drop((host, guests));

    age_rooms(&sandbox, 20);
    let host = Host::start(&sandbox, "");
    drop((Guest::enter(&host, &visited, "Ann"), host));

    age_rooms(&sandbox, 20);
    let host = Host::start(&sandbox, "");
    wait_until("a room to expire", || {
        sandbox.read("log").contains("idle rooms are deleted")
    });
    let why = Guest::knock(&host, &forgotten, "Ann").expect("closed")["why"].to_string();
    assert_has(&why, "deleted after 30 days");
    assert_eq!(
        Guest::enter(&host, &visited, "Bob").roster["seats"][1]["is_yours"],
        true
    );
}

#[test]
fn a_move_is_taken_back_only_if_the_others_agree() {
    let sandbox = Sandbox::default();
    let (_host, _, mut guests) = table(&sandbox, "", "senet");
    while Guest::mover(&mut guests) != Some(0) || guests[0].choices().len() < 2 {
        Guest::play_on(&mut guests, 1);
    }
    let before = (guests[0].moves.clone(), guests[0].choices().len());
    Guest::play_on(&mut guests, 1);
    let [mut ann, mut bob] = guests;
    for agree in [false, true] {
        assert_ne!(ann.moves, before.0);
        ann.socket
            .send(&json!({"ask": "propose", "wish": "take-back"}));
        ann.until(|ann| ann.roster["proposal"]["awaits"] == json!([1]));
        bob.socket.send(&json!({"ask": "answer", "agree": agree}));
        ann.until(|ann| ann.roster["proposal"].is_null());
    }
    assert_eq!((ann.moves.clone(), ann.choices().len()), before);
}

#[test]
fn the_key_is_shown_only_at_the_end_and_the_review_checks_every_draw() {
    let sandbox = Sandbox::default();
    let (host, room, mut guests) = table(&sandbox, "", "ur pawns=2");
    Guest::play_on(&mut guests, 300);
    let (last, earlier) = guests[0].told.split_last().unwrap();
    let key = last["key"].as_str().unwrap();
    assert!(earlier.iter().all(|tell| !tell.to_string().contains(key)));
    assert_eq!(
        earlier[0]["record"]["seal"]["hash"],
        raceboard_play::hash_of(key)
    );

    let mut record = Guest::enter(&host, &room, "Cy").told[0]["record"].clone();
    sandbox.write("game.json", record.to_string());
    assert_has(&sandbox.output("review game.json", ""), "Every draw");
    record["seal"]["key"] = json!("0".repeat(key.len()));
    sandbox.write("forged.json", record.to_string());
    assert_has(
        &sandbox.output("review forged.json", ""),
        "fail their check",
    );
}

#[test]
fn a_rematch_is_in_the_same_room_with_a_new_key_and_the_same_seats() {
    let sandbox = Sandbox::default();
    let (_host, _, mut guests) = table(&sandbox, "", "ur pawns=1");
    let rematch = json!({"ask": "propose", "wish": "rematch"});
    assert_has(&guests[0].is_refused(&rematch), "not over");
    Guest::play_on(&mut guests, 300);
    for guest in &mut guests {
        guest.socket.send(&rematch);
    }
    let [mut ann, _bob] = guests;
    let next = ann.expect("game");
    assert_ne!(
        next["record"]["seal"]["hash"],
        ann.told[0]["record"]["seal"]["hash"]
    );
    assert_eq!(next["company"]["seats"][0]["is_yours"], true);
}

#[test]
fn hints_are_off_unless_the_room_was_made_with_them() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    for (flag, answer) in [("", "gives no advice"), ("--hints", "%")] {
        let link = sandbox.output(
            &format!("room senet:ankh --server {} {flag}", host.url("")),
            "",
        );
        let mut ann = Pty::start(&sandbox, &format!("join {} --plain", link.trim()));
        ann.wait_for("> ");
        ann.send("hint\n");
        ann.wait_for(answer);
    }
}

#[test]
fn another_version_of_the_protocol_gets_a_sentence() {
    let sandbox = Sandbox::default();
    let (host, room, _guests) = table(&sandbox, "", "ur");
    for (version, behind) in [(0, "your raceboard needs"), (2, "the server needs")] {
        let mut socket = Socket::open(&host, &format!("{room}/socket"));
        socket.send(&json!({"ask": "greet", "version": version}));
        let answer = socket.hear().unwrap();
        assert_has(&answer["why"].to_string(), behind);
        assert_eq!(answer["try_again"], false);
    }
}

#[test]
fn two_bots_play_from_their_own_machines_through_a_restart() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("ur pawns=2", &PEOPLE);
    let homes = [Sandbox::default(), Sandbox::default()];
    homes[0].write("bot.py", include_str!("../../docs/bot.py"));
    let link = host.url(&room);
    let join = |home: &Sandbox, player| {
        home.command(&format!("join {link} --player {player}"))
            .spawn()
            .unwrap()
    };

    let mut watcher = Socket::open(&host, &format!("{room}/socket"));
    watcher
        .send(&json!({"ask": "hello", "version": 1, "token": Guest::token("Cy"), "watch": true}));
    let mut first = join(&homes[0], "'cmd:python3 bot.py'");
    // It has been let in once it begins to tell of the game.
    first.stdout.as_mut().unwrap().read_exact(&mut [0]).unwrap();
    while watcher.hear().unwrap()["company"]["seats"][0]["presence"] != "here" {}
    let listen = format!("--listen {}", host.address);
    drop(host);
    let _host = Host::start(&sandbox, &listen);

    let results = [first, join(&homes[1], "random")].map(|bot| {
        let output = bot.wait_with_output().unwrap();
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout)
            .unwrap()
            .lines()
            .last()
            .unwrap()
            .to_owned()
    });
    assert!(results[0].ends_with(" wins."), "{results:?}");
    assert_eq!(results[0], results[1]);
}

#[test]
fn a_person_plays_in_line_mode_and_comes_back_to_the_same_seat() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("ur pawns=1", &["human", "random"]);
    let join = format!("join {} --name Ann", host.url(&room));
    assert_has(&sandbox.output(&join, ""), "Ann");
    let mut ann = sandbox.command(&join).spawn().unwrap();
    // With one pawn every move is the only one, which Enter plays.
    ann.stdin.take().unwrap().write_all(&[b'\n'; 2000]).unwrap();
    let output = ann.wait_with_output().unwrap();
    assert!(output.stdout.ends_with(b" wins.\n"), "{output:?}");
    // The server plays a forced pass, so a guest that sent it too would be refused.
    let said = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(!said.contains("That move was for turn"), "{said}");
}

#[test]
fn a_friend_elsewhere_is_an_opponent_in_the_history_and_gives_no_puzzles() {
    let (sandbox, home) = (Sandbox::default(), Sandbox::default());
    let host = Host::start(&sandbox, "");
    let room = host.make_room("ur", &PEOPLE);
    let join = format!("join {} --name Ann", host.url(&room));
    let mut bob = [Guest::enter(&host, &room, "Bob")];
    // Bob takes the first move that is listed, and Ann names each square in turn, so both err.
    let mut command = home.command(&join);
    let mut ann = command.stdout(Stdio::null()).spawn().unwrap();
    let row = |row| (1..=8).map(move |column| format!("{row}{column}\n"));
    let squares = String::from_iter(('a'..='c').flat_map(row));
    let script = format!("{squares}start\n").repeat(500);
    let mut keyboard = ann.stdin.take().unwrap();
    keyboard.write_all(script.as_bytes()).unwrap();
    Guest::play_on(&mut bob, usize::MAX);
    assert!(ann.wait().unwrap().success());
    home.output("review", "");

    let history = home.output("history", "");
    assert_has(&history, "Ann at Ur");
    assert_has(&history, "Bob");
    assert!(!history.contains("Bob at Ur"), "{history}");
    let puzzles = home.read("practice.json");
    assert_has(&puzzles, "Ann");
    assert!(!puzzles.contains("Bob"), "{puzzles}");
}

#[test]
fn the_full_screen_shows_who_is_there_and_plays() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("senet:ankh", &PEOPLE);
    let mut ann = Pty::start(&sandbox, &format!("join {} --name Ann", host.url(&room)));
    ann.wait_for("A seat is open");
    let mut bob = Guest::enter(&host, &room, "Bob");
    ann.wait_for("Bob");
    ann.wait_for("You to throw");
    ann.send("\r");
    bob.expect("thrown");
    ann.send("\r\r");
    bob.until(|bob| !bob.moves.is_empty());
    drop(bob);
    ann.wait_for("away");
}

#[test]
fn the_launcher_leads_back_to_a_room_where_no_arrow_key_gives_the_seat_away() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("senet:ankh", &["human", "random"]);
    sandbox.output(&format!("join {} --name Ann", host.url(&room)), "");

    let mut ann = Pty::start(&sandbox, "");
    ann.wait_for("Back to a room");
    ann.send("\r");
    ann.wait_for("You to throw");
    ann.send("o\x1b[A\x1b[A\x1b[C");
    ann.wait_for("your seat stays yours");
}

#[test]
fn a_link_that_leads_nowhere_says_why() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    sandbox.refuses(
        &format!("join {}", host.url("rooms/abcdefghijkm")),
        "no such room",
    );
    sandbox.refuses("join nonsense", "link");
    sandbox.refuses(&format!("room sennet --server {}", host.url("")), "senet");
}

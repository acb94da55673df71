//! The file of rooms: damage, and copies.

use raceboard_tests::{Guest, Host, Sandbox};

use crate::assert_has;

/// Leaves a room with some moves behind a server that has been killed.
fn crash_in_a_game(sandbox: &Sandbox) -> (String, Vec<String>) {
    let host = Host::start(sandbox, "");
    let room = host.make_room("ur", &["human", "human"]);
    let mut guests = ["Ann", "Bob"].map(|name| Guest::enter(&host, &room, name));
    Guest::play_on(&mut guests, 10);
    (room, guests[0].moves.clone())
}

#[test]
fn a_backup_is_whole_after_a_crash_and_while_the_server_runs() {
    let sandbox = Sandbox::default();
    let (room, moves) = crash_in_a_game(&sandbox);
    assert!(sandbox.path().join("rooms.sqlite-wal").exists());
    sandbox.output("serve --backup crashed.sqlite", "");
    let running = Host::start(&sandbox, "");
    sandbox.output("serve --backup running.sqlite", "");
    drop(running);
    for copy in ["crashed.sqlite", "running.sqlite"] {
        sandbox.refuses(&format!("serve --backup {copy}"), "exists");
        let host = Host::start(&sandbox, &format!("--rooms {copy}"));
        assert_eq!(Guest::enter(&host, &room, "Ann").moves, moves);
    }
}

#[test]
fn a_damaged_page_is_found_at_the_start_and_the_file_is_kept() {
    const PAGE: usize = 4096;
    let sandbox = Sandbox::default();
    crash_in_a_game(&sandbox);
    sandbox.output("serve --backup whole.sqlite", "");
    let whole = std::fs::read(sandbox.path().join("whole.sqlite")).unwrap();
    for page in 1..whole.len() / PAGE {
        let mut damaged = whole.clone();
        damaged[page * PAGE..][..PAGE].fill(0x5a);
        sandbox.write("damaged.sqlite", &damaged);
        let said = sandbox
            .run("serve --listen 127.0.0.1:0 --rooms damaged.sqlite", "")
            .err;
        assert_has(&said, "Put a backup in its place");
        assert!(std::fs::read(sandbox.path().join("damaged.sqlite")).unwrap() == damaged);
    }
}

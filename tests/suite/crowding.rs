//! No visitor can spoil a server for the others.

use raceboard_tests::{Guest, Host, Sandbox, Socket};
use serde_json::json;

use crate::assert_has;

const PEOPLE: [&str; 2] = ["human", "human"];

#[test]
fn take_backs_cannot_be_asked_for_without_end() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("senet", &PEOPLE);
    let mut guests = ["Ann", "Bob"].map(|name| Guest::enter(&host, &room, name));
    Guest::play_on(&mut guests, 30);
    let [mut ann, mut bob] = guests;
    let wish = json!({"ask": "propose", "wish": "take-back"});
    for _ in 0..3 {
        ann.socket.send(&wish);
        ann.until(|ann| !ann.roster["proposal"].is_null());
        bob.socket.send(&json!({"ask": "answer", "agree": false}));
        ann.until(|ann| ann.roster["proposal"].is_null());
    }
    assert_has(&ann.is_refused(&wish), "3 times in this game");
}

#[test]
fn a_seats_owner_gets_into_a_server_that_has_all_the_pages_it_can_take() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "--max-pages 4");
    let room = host.make_room("ur", &PEOPLE);
    let enter = |path: &str, route: &str| {
        let mut page = Socket::open(&host, path);
        page.send(&json!({"Enter": {"files": [], "route": route}}));
        page
    };
    drop(Guest::enter(&host, &room, "Ann"));
    let mut crowd = enter("page", "");
    assert!(crowd.hear().is_some());
    assert!(
        std::iter::from_fn({
            let mut stranger = enter(&format!("{room}/page"), &room);
            move || stranger.hear()
        })
        .all(|reply| reply["screen"]["Game"].is_null())
    );

    let token = Guest::token("Ann");
    let mut ann = enter(&format!("{room}/page"), &format!("{room}#seat={token}"));
    let game = std::iter::from_fn(|| ann.hear()).find(|reply| reply["screen"]["Game"].is_object());
    assert_eq!(
        game.unwrap()["screen"]["Game"]["room"]["seats"][0]["is_yours"],
        true
    );
}

#[test]
fn a_socket_ends_with_a_close_frame() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let mut maker = Socket::open(&host, "rooms/new/socket");
    maker.send(&json!({"ask": "make", "version": 1, "rules": "ur"}));
    assert_eq!(maker.close_code(), Some(1000));
    let mut rude = Socket::open(&host, "rooms/new/socket");
    rude.send(&" ".repeat(5000));
    assert_eq!(rude.close_code(), Some(1008));
}

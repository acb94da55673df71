//! People throw for themselves in a room.

use raceboard_tests::{Guest, Host, Sandbox, Socket};
use serde_json::{Value, json};

/// Nobody can leave Start but with a 32, so nearly every turn is a forced pass.
fn room_of_passes(host: &Host) -> String {
    let values = Value::from_iter(1..=32);
    let rules =
        format!("ludo players=2 draw.values={values} enter.on=[32] again.on=[32] finish=overshoot");
    host.make_room(&rules, &["human", "human"])
}

/// Comes in as a page does, and gives the game.
fn thrower(host: &Host, room: &str, name: &str) -> (Socket, Value) {
    let mut socket = Socket::open(host, &format!("{room}/socket"));
    socket
        .send(&json!({"ask": "hello", "version": 1, "token": Guest::token(name), "throws": true}));
    let game = socket.hear().unwrap();
    (socket, game)
}

#[test]
fn a_draw_waits_for_its_own_persons_throw() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = room_of_passes(&host);
    let (mut ann, _) = thrower(&host, &room, "Ann");
    let (mut bob, game) = thrower(&host, &room, "Bob");
    assert_eq!(
        (&game["turn"], &game["unthrown"]),
        (&json!(0), &json!(true))
    );

    // Bob's refusal comes after anything that his throw for Ann had brought about.
    let throw = json!({"ask": "throw", "turn": 0});
    bob.send(&throw);
    bob.send(&json!({"ask": "answer", "agree": true}));
    assert_eq!(bob.hear().unwrap()["tell"], "refused");

    ann.send(&throw);
    assert_eq!(bob.hear().unwrap()["tell"], "thrown");
    if game["record"]["draw"] != "32" {
        let moved = bob.hear().unwrap();
        assert_eq!(
            (&moved["move"], &moved["unthrown"]),
            (&json!("pass"), &json!(true))
        );
    }
}

#[test]
fn nothing_is_played_for_an_open_seat_and_nobody_waits_for_a_guest_that_never_throws() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = room_of_passes(&host);
    let mut ann = Guest::enter(&host, &room, "Ann");
    ann.until(|ann| ann.turn == 1 || ann.next_move().is_some());
    if ann.turn == 0 {
        ann.play();
    }
    assert_eq!(ann.told.last().unwrap()["unthrown"], true);
    let (_, game) = thrower(&host, &room, "Bob");
    assert_eq!(game["turn"], 1);
}

//! Playing from a hand: dealing, saves, typed moves, the curtain, and rooms.

use raceboard_core::record::Record;
use raceboard_core::{Seat, Spent};
use raceboard_play::{Player, Session, Setup};
use raceboard_tests::{Guest, Host, Sandbox};
use serde_json::json;

use crate::driver::{Driver, SENET, Table};
use crate::{assert_has, random_game, registry};

const TWO_PEOPLE: &str = "--seat human:Ann --seat human:Bob";

#[test]
fn rounds_shrink_and_each_begins_with_gifts_from_the_next_seat() {
    let rules = registry(&Sandbox::default()).load("tock").unwrap();
    let game = random_game(&rules, |_| {}, 2);
    let is_gift = |turn: usize| matches!(game.turns()[turn].choice.spent, Some(Spent::Given(_)));
    let gifts = Vec::from_iter((0..game.turns().len()).filter(|&turn| is_gift(turn)));
    assert!(gifts.len() > 24);
    for (round, gifts) in gifts.chunks(4).enumerate() {
        let position = game.position_after(gifts[0]);
        assert_eq!(position.turn.index(), round % 4);
        assert_eq!(gifts[3] - gifts[0], 3);
        let size = 6 - round % 5;
        assert!(
            rules
                .spec()
                .seats()
                .all(|seat| position.hands.size(seat) == size)
        );
    }
}

#[test]
fn a_save_has_every_hand_at_any_turn_and_an_undo_deals_no_new_card() {
    let registry = registry(&Sandbox::default());
    for name in ["tock", "oops:hands"] {
        let rules = registry.load(name).unwrap();
        let setup = Setup::new(vec![Player::Human; 4], 3);
        let mut game = Session::new(rules, setup).unwrap();
        for _ in 0..140 {
            let record = serde_json::to_vec(&game.record()).unwrap();
            let mut loaded = Session::restore(&registry, &Record::parse(&record).unwrap()).unwrap();
            let choice = game.choices()[game.whim().below(game.choices().len())].clone();
            let is_real = !game.is_forced();
            game.make(&choice).unwrap();
            loaded.make(&choice).unwrap();
            if is_real {
                assert!(loaded.undo());
                loaded.make(&choice).unwrap();
            }
            assert_eq!(loaded.record(), game.record());
        }
    }
}

#[test]
fn a_turn_is_typed_by_its_card_its_squares_or_both() {
    let position = "20,start,start,start/start,start,start,start 0 hands=3,5,11,oops/?4";
    let play = format!("play oops:hands {TWO_PEOPLE} --position '{position}' --save game.json");
    for (typed, played) in [
        ("3", "3:20-23"),
        ("20-25", "5:20-25"),
        ("11 20-31", "11:20-31"),
        ("11:20-31", "11:20-31"),
    ] {
        let sandbox = Sandbox::default();
        sandbox.output(&play, format!("\n{typed}\n"));
        assert_eq!(sandbox.json("game.json")["turns"][0]["move"], played);
    }
    for (typed, why) in [
        ("oops", "has no move"),
        ("discard 3", "You can move, and so you must"),
        ("12 20-32", "You hold no 12"),
    ] {
        let run = Sandbox::default().run(&play, format!("\n{typed}\n"));
        assert_has(&(run.out + &run.err), why);
    }
}

#[test]
fn people_who_share_a_screen_have_a_curtain_between_their_turns() {
    let mut driver = Driver::at(Table {
        rules: "tock players=2",
        seats: "human:Ann human:Bob",
        ..SENET
    });
    for (seat, name) in [(0, "Ann"), (1, "Bob")] {
        assert_has(&driver.text(), &format!("Pass the device to {name}"));
        let hand = driver.session().position().hands.known(Seat(seat));
        let faces = Vec::from_iter(
            hand.iter()
                .map(|card| driver.session().spec().chance.title(card).to_string()),
        );
        let shows = |text: &str, face| {
            text.contains(&format!("[{face}]")) || text.contains(&format!("({face})"))
        };
        assert!(!faces.iter().any(|face| shows(&driver.text(), face)));
        driver.press("⏎");
        assert!(faces.iter().all(|face| shows(&driver.text(), face)));
        while driver.session().position().turn == Seat(seat) {
            driver.press("⏎");
        }
    }
}

#[test]
fn the_api_deals_and_lists_each_turn_with_its_card() {
    let sandbox = Sandbox::default();
    let start = &sandbox.api("tock", &[json!({"op": "start", "seed": 1})])[0]["position"];
    let moves = &sandbox.api("tock", &[json!({"op": "moves", "position": start})])[0]["moves"];
    assert_eq!(moves[0]["card"], start["hands"][0][0]);
    assert_has(&moves[0]["move"].to_string(), "give:");

    let mut spent = start.clone();
    spent.as_object_mut().unwrap().remove("giving");
    spent["hands"] = json!([0, 0, 0, 0]);
    spent["round"] = 2.into();
    let requests = ["deal", "moves"].map(|op| json!({"op": op, "position": spent}));
    let replies = sandbox.api("tock", &requests);
    assert_eq!(
        replies[0]["position"]["hands"][3].as_array().unwrap().len(),
        5
    );
    assert_has(&replies[1]["error"].to_string(), "no cards");
}

#[test]
fn a_room_takes_back_a_gift_that_nobody_has_seen_and_no_card_that_was_shown() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("tock", &["human"; 4]);
    let mut guests = ["Ann", "Bob", "Cy", "Di"].map(|name| Guest::enter(&host, &room, name));
    let take_back = json!({"ask": "propose", "wish": "take-back"});
    let hand = |guest: &Guest| guest.session.as_ref().unwrap().position();
    let before = hand(&guests[0]);
    Guest::play_on(&mut guests, 1);
    guests[0].socket.send(&take_back);
    for guest in &mut guests[1..] {
        guest.until(|guest| guest.roster["proposal"].is_object());
        guest.socket.send(&json!({"ask": "answer", "agree": true}));
    }
    guests[0].until(|ann| ann.moves.is_empty());
    assert_eq!(hand(&guests[0]), before);

    Guest::play_on(&mut guests, 4);
    assert_has(&guests[0].is_refused(&take_back), "a card has been shown");
}

#[test]
fn a_computer_plays_its_hand_in_a_room_from_its_own_machine() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("tock pawns=1", &["random", "human", "random", "random"]);
    let join = format!("join {} --player random", host.url(&room));
    assert_has(&Sandbox::default().output(&join, ""), " win");
}

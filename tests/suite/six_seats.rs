//! Five and six seats, from the search to the rooms.

use raceboard_core::{Position, Seat};
use raceboard_play::{Player, Session, Setup};
use raceboard_tests::{Guest, Host, Sandbox};
use serde_json::Value;

use crate::assert_has;

const SIX: &str = "ludo:six --set pawns=1";
/// A pawn each, spread round the ring.
const MIDDLE: &str = "48/10/20/30/36/39";

#[test]
fn six_players_have_their_wins_in_shards_and_their_seats_in_the_sheet() {
    let sandbox = Sandbox::default();
    let players = "random search:depth=1 search:depth=2 search:depth=3 search:depth=1,cache=off search:depth=2,cache=off";
    let command = format!("match {SIX} {players} --games 60 --json");
    let whole = sandbox.output(&format!("{command} --csv games.csv"), "");
    for shard in 1..=2 {
        let part = sandbox.output(&format!("{command} --shard {shard}/2"), "");
        sandbox.write(&format!("{shard}.json"), part);
    }
    assert_eq!(sandbox.output("merge 1.json 2.json --json", ""), whole);

    let report: Value = serde_json::from_str(&whole).unwrap();
    let players = report["players"].as_array().unwrap().iter();
    let wins = Vec::from_iter(players.map(|player| player["wins"].as_u64().unwrap()));
    assert!(wins.len() == 6 && !wins.contains(&0), "{wins:?}");
    assert_eq!(wins.iter().sum::<u64>(), 60);
    assert_has(&sandbox.read("games.csv"), "winner,moves,seat_4,seat_5\n");
}

#[test]
fn the_cache_changes_no_value_of_a_fifth_or_sixth_seat() {
    let sandbox = Sandbox::default();
    for seat in [4, 5] {
        let value = |cache| {
            let player = format!("search:depth=4,cache={cache}");
            let command = format!(
                "analyse {SIX} --position '{MIDDLE} {seat}' --draw 2 --player {player} --format json"
            );
            sandbox.output_json(&command)["moves"][0]["value"]
                .as_f64()
                .unwrap()
        };
        assert!(value("on") > 0.0);
        assert_eq!(value("on"), value("off"));
    }
}

#[test]
fn the_shipped_weights_know_which_seat_is_about_to_win() {
    let sandbox = Sandbox::default();
    for seat in 0..6 {
        let mut pawns = vec!["start,start,start,start".to_owned(); 6];
        pawns[seat] = format!(
            "{},goal2,goal3,goal4",
            8 * seat + 46 - 48 * usize::from(seat > 0)
        );
        let position = format!("{} {seat}", pawns.join("/"));
        let command = format!(
            "analyse ludo:six --position '{position}' --draw 1 --player expert --format json"
        );
        let value = sandbox.output_json(&command)["moves"][0]["value"]
            .as_f64()
            .unwrap();
        assert!(value > 0.8, "{position}: {value}");
    }
}

#[test]
fn six_people_play_in_one_room() {
    let sandbox = Sandbox::default();
    let host = Host::start(&sandbox, "");
    let room = host.make_room("ludo:six", &["human"; 6]);
    let mut guests =
        ["Ann", "Bob", "Cy", "Di", "Ed", "Flo"].map(|name| Guest::enter(&host, &room, name));
    Guest::play_on(&mut guests, 40);
    assert_eq!(guests[5].roster["seats"][5]["is_yours"], true);
    assert!(guests.iter().all(|guest| guest.moves.len() >= 40));
}

#[test]
fn the_others_play_on_down_to_fifth_place() {
    let sandbox = Sandbox::default();
    let rules = crate::registry(&sandbox)
        .load_with("ludo:six", &["pawns=1"])
        .unwrap();
    let mut setup = Setup::new(vec![Player::Random; 6], 1);
    setup.position = Some(Position::from_text(rules.spec(), &format!("{MIDDLE} 0")).unwrap());
    let mut game = Session::new(rules, setup).unwrap();
    let mut winners = Vec::new();
    loop {
        while !game.is_over() {
            game.play(&game.choices()[0].notation.clone()).unwrap();
        }
        winners.push(game.name(game.turns().last().unwrap().seat).to_owned());
        if !game.can_play_on() {
            break;
        }
        game = game.play_on(1).unwrap();
    }
    let result = raceboard_presenter::words::narrate::result(&game).unwrap();
    assert_has(&result, "fifth place");
    winners.extend([Seat(0), Seat(1)].map(|seat| game.name(seat).to_owned()));
    assert_eq!(
        std::collections::HashSet::<String>::from_iter(winners).len(),
        6
    );
}

//! `raceboard api`.

use raceboard_tests::Sandbox;
use serde_json::{Value, json};

use crate::assert_has;

#[test]
fn start_moves_and_analyse_agree() {
    let sandbox = Sandbox::default();
    let start = sandbox
        .api("senet:ankh", &[json!({"op": "start"})])
        .remove(0)["position"]
        .take();
    assert_eq!(
        start,
        json!({"pawns": [["2", "4", "6", "8", "10"], ["1", "3", "5", "7", "9"]], "turn": 0})
    );
    let ask = |op| json!({"op": op, "position": start, "draw": "3", "player": "search:depth=2"});
    let replies = sandbox.api("senet:ankh", &[ask("moves"), ask("analyse")]);
    let after =
        json!({"pawns": [["2", "4", "6", "8", "13"], ["1", "3", "5", "7", "9"]], "turn": 1});
    assert_eq!(
        replies[0],
        json!({"moves": [{"move": "10-13", "position": after, "hits": []}]})
    );
    assert_eq!(
        (&replies[1]["moves"][0]["position"], &replies[1]["depth"]),
        (&after, &json!(2))
    );
    assert!(replies[1]["nodes"].as_u64().unwrap() > 5);
}

#[test]
fn the_last_card_empties_the_discards() {
    let mut discards = vec!["1"; 5];
    discards.extend(
        ["2", "3", "4", "5", "7", "8", "10", "11", "12", "oops"]
            .iter()
            .flat_map(|&card| [card; 4]),
    );
    discards.remove(5);
    let ask = |discards: &[&str], draw| json!({"op": "moves", "draw": draw, "position": {"pawns": [["start"], ["start"]], "turn": 0, "discards": discards}});
    let replies = Sandbox::default().api(
        "oops --set players=2 --set pawns=1",
        &[ask(&discards, "2"), ask(&["7"], "2"), ask(&discards, "3")],
    );
    assert_eq!(
        replies[0]["moves"][0]["position"],
        json!({"pawns": [["5"], ["start"]], "turn": 0, "discards": []})
    );
    assert_eq!(
        replies[1]["moves"][0]["position"]["discards"],
        json!(["2", "7"])
    );
    assert_has(replies[2]["error"].as_str().unwrap(), "among the discards");
}

#[test]
fn a_bad_request_gets_an_error_and_the_next_is_served() {
    let moves = |pawns: Value, turn: Value| {
        json!({"op": "moves", "draw": "1", "position": {"pawns": pawns, "turn": turn}}).to_string()
    };
    let analyse = |player| {
        json!({"op": "analyse", "position": "2/1 0", "draw": "1", "player": player}).to_string()
    };
    let cases = [
        ("{".to_owned(), "cut short"),
        ("[1]".to_owned(), "expected"),
        (String::new(), "empty"),
        ("x".repeat(1 << 20), "longer than"),
        ("[".repeat(5000), "recursion limit"),
        (json!({"op": "move"}).to_string(), "did you mean `moves`"),
        (
            json!({"op": "moves", "draw": "1"}).to_string(),
            "needs `position`",
        ),
        (
            json!({"op": "moves", "position": "2/1 0", "draw": "9"}).to_string(),
            "unknown throw",
        ),
        (
            moves(json!([["2"], ["2"]]), json!(0)),
            "two pawns stand on 2",
        ),
        (moves(json!([["27"], ["2"]]), json!(0)), "Water"),
        (
            moves(json!([["31"], ["2"]]), json!(0)),
            "no place called `31`",
        ),
        (
            moves(json!([["1", "3"], ["2"]]), json!(0)),
            "must have 1 pawns",
        ),
        (moves(json!([["1"]]), json!(0)), "2 seats"),
        (moves(json!([["1"], ["2"]]), json!(256)), "`turn`"),
        (moves(json!([["1"], ["2"]]), json!(-1)), "`turn`"),
        (moves(json!([["off"], ["2"]]), json!(1)), "game is over"),
        (
            moves(json!([["off"], ["off"]]), json!(1)),
            "more than one side",
        ),
        (analyse("human"), "computer player"),
        (analyse("search:depth=0"), "from 1 to 64"),
    ];
    let mut input: Vec<u8> = cases
        .iter()
        .flat_map(|(line, _)| line.bytes().chain(*b"\r\n"))
        .collect();
    input.extend(b"\xff\n{\"op\": \"start\"}");
    let output = Sandbox::default().output("api senet --set pawns=1", input);
    let replies: Vec<Value> = output
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    assert_eq!(replies.len(), cases.len() + 2);
    for (reply, (_, cause)) in replies.iter().zip(&cases) {
        assert_has(reply["error"].as_str().unwrap(), cause);
    }
    assert_has(replies[cases.len()]["error"].as_str().unwrap(), "UTF-8");
    assert_eq!(
        replies[cases.len() + 1]["position"]["pawns"],
        json!([["2"], ["1"]])
    );
}

#[test]
fn a_seat_that_does_not_exist_is_not_stuck() {
    let rules = crate::registry(&Sandbox::default())
        .load_with("ur", &["pawns=1"])
        .unwrap();
    let reasons = |text| {
        let position = raceboard_core::Position::from_text(rules.spec(), text).unwrap();
        rules
            .why_stuck(
                &position,
                rules.spec().chance.find(position.discards, "4").unwrap(),
            )
            .len()
    };
    assert_eq!([reasons("a8/c8 1"), reasons("a8/c8 5")], [1, 0]);
}

#[test]
fn it_tells_the_odds_the_hits_the_winners_and_the_rules() {
    let replies = Sandbox::default().api(
        "oops:teams --set pawns=1",
        &[
            json!({"op": "draws", "position": {"pawns": [["8"], ["9"], ["start"], ["start"]], "turn": 0, "discards": ["1"]}}),
            json!({"op": "moves", "position": "8/11/start/start 0", "draw": "3"}),
            json!({"op": "moves", "position": "safe5/10/home/start 0", "draw": "1"}),
            json!({"op": "draws", "position": "home/10/home/start 0"}),
            json!({"op": "info"}),
        ],
    );
    assert_eq!(replies[0]["draws"][0]["draw"], "1");
    assert!((replies[0]["draws"][0]["probability"].as_f64().unwrap() - 4.0 / 44.0).abs() < 1e-12);
    let [hit, win] = [1, 2].map(|index| &replies[index]["moves"][0]);
    assert_eq!((&hit["hits"], hit.get("winners")), (&json!([1]), None));
    assert_eq!(
        (&win["hits"], &win["winners"]),
        (&json!([]), &json!([0, 2]))
    );
    assert_eq!(replies[3], json!({"draws": []}));
    let info = &replies[4];
    assert_eq!(
        (&info["seats"], &info["teams"]),
        (&json!(4), &json!([[0, 2], [1, 3]]))
    );
    assert_eq!(
        (&info["options"]["pawns"], &info["routes"][1][0]),
        (&json!(1), &json!("start"))
    );
}

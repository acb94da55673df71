//! Games as visitors might make them.

use raceboard_play::Link;
use serde_json::json;

/// The link of a game that no server has. Each number gives another, and the odd ones have hands of cards.
pub fn own_game(number: usize) -> String {
    let mut file = json!({
        "game": format!("Lap {number}"),
        "pawns": 3,
        "board": [
            "start 1  2  3  4  5  6  7  8  9  10",
            ".     .  .  .  .  .  .  .  .  .  11",
            "home  21 20 19 18 17 16 15 14 13 12",
        ],
        "route": "start 1..21 home",
        "finish": "overshoot",
        "squares": {"Shelter": {"at": (1 + number % 21).to_string(), "safe": true}},
    });
    if number % 2 == 1 {
        let card = |forward: u8| json!({"count": 8, "forward": forward, "enter": true});
        file["cards"] = json!({"1": card(1), "2": card(2), "4": card(4), "5": card(5)});
        file["hand"] = json!({"size": 3});
    }
    Link::of(file).unwrap().to("")
}

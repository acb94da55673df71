//! Any description at all is refused with a reason, or keeps the promises of the `Game` trait.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use raceboard_core::conformance;
use raceboard_core::variant::{self, overlay};
use raceboard_described::Described;
use serde_json::{Value, json};

fn boards() -> Vec<Value> {
    let square = [
        "start 1 2 3 .",
        "12 . + . 4",
        "11 g home + 5",
        "10 . + . 6",
        ". 9 8 7 .",
    ];
    let turned = [
        "start 1 2 3 .",
        "12 . g . 4",
        "11 + . + 5",
        "10 . + . 6",
        ". 9 8 7 .",
    ];
    let lane = [
        "1 2 3 4 5 6 7",
        "14 13 12 11 10 9 8",
        "home . . . . . start",
    ];
    vec![
        json!({"board": lane, "route": "start 1..14 home"}),
        json!({"board": lane, "route": "1..14 home", "begin": ["1 5", "2 6", "3 7", "4 8"], "hit": "swap"}),
        json!({"board": lane, "route": "start 1..14 13 12 home"}),
        json!({"board": lane, "route": "start 1..14 home", "forks": ["3 12", "5 10 4"]}),
        json!({"board": lane, "route": ["start 1..14 home", "start 14..1 home"]}),
        json!({"board": square, "route": "start 1..11 g home", "copy": "clockwise"}),
        json!({"board": turned, "route": "start 2..12 1 2 g", "copy": "clockwise", "goal_squares": 1, "own": "share"}),
        json!({"board": [". g .", "2 h .", "1 12 start"], "route": "start 1..12 h g", "copy": "clockwise", "arms": 4, "goal_squares": 2, "own": "share"}),
        json!({"board": [". home .", "3 g .", "2 1 start"], "route": "start 1..18 1 g home", "copy": "anticlockwise", "arms": 6}),
        json!({"board": ["8 9 10 bar 11 12 13 14 .", "7 6 5 . 4 3 2 1 off"], "route": "bar 14..1 off", "copy": "mirror", "points": true,
            "players": 2, "own": "share", "draw": {"count": 2, "separately": true}, "spend": {"must": "highest"}}),
    ]
}

fn rules() -> Vec<Value> {
    vec![
        json!({"draw": {"count": 2, "values": [0, 1, 2]}}),
        json!({"draw": {"with": "sticks", "count": 3, "values": null}}),
        json!({"draw": {"with": "cards", "count": 1, "values": [1, 2, 3, -2]}}),
        json!({"again": {"on": [1], "void_at": 2}}),
        json!({"again": {"on": [2], "only_if_moved": true, "after_hit": true}}),
        json!({"again": {"after_home": true}}),
        json!({"hold": {"on": [2, 3], "most": 2}}),
        json!({"enter": {"on": [1], "onto": "3", "tries": 3}}),
        json!({"enter": {"on": [2], "first_on_any": true, "forced": true, "clear": true}}),
        json!({"own": "share", "block": {"stack": 2}}),
        json!({"own": "join"}),
        json!({"own": "share", "protect": {"stack": 2}, "safe": "share"}),
        json!({"protect": {"row": 2}, "block": {"row": 2}}),
        json!({"hit": "swap"}),
        json!({"hit": "rearmost"}),
        json!({"hit": "none"}),
        json!({"hit": "refuse"}),
        json!({"finish": "bounce"}),
        json!({"finish": "overshoot"}),
        json!({"stuck": "back"}),
        json!({"may_pass": true}),
        json!({"home_after": "4"}),
        json!({"teams": 2}),
        json!({"branching": "in-passing"}),
        json!({"branching": "must"}),
        json!({"begin": "2"}),
        json!({"safe": "share", "squares": {"Shelter": {"at": "2 7", "safe": true}}}),
        json!({"draw": {"with": "dice", "count": 2, "values": [1, 2, 3], "separately": true}}),
        json!({"draw": {"with": "dice", "count": 3, "values": [0, 1, 2], "separately": true}, "spend": {"must": "most"}}),
        json!({"draw": {"with": "dice", "count": 2, "values": [1, 2, 3], "separately": true, "doubles": "twice"}, "spend": {"must": "highest"}}),
        json!({"draw": {"worth": {"2": [1, -1, 3]}}, "spend": {"must": "all"}}),
        json!({"draw": {"worth": {"3": [1, 2]}}, "spend": {"order": "low-first"}}),
        json!({"draw": {"worth": {"1": [1, 2]}}, "enter": {"on": [3], "by_sum": true}}),
        json!({"draw": {"not_first": [2]}}),
        json!({"all_in": {"worth": {"2": [4]}}}),
        json!({"draw": {"with": "dice", "count": 2, "values": [1, 2, 3], "separately": true}, "all_in": {"doubles": "tops-and-bottoms"}, "again": {"on": ["doubles"]}}),
        json!({"bonus": {"hit": 4}}),
        json!({"draw": {"worth": {"3": [1, 2]}}, "bonus": {"hit": 2, "home": 3, "when": "at-once"}}),
        json!({"draw": {"worth": {"3": [2, 2]}}, "bonus": {"hit": 3, "when": "last"}}),
        json!({"again": {"on": [2], "void_at": 2}, "penalty": {"pawn": "last-moved"}}),
        json!({"again": {"on": [2], "void_at": 2}, "penalty": {"pawn": "foremost", "up_to": "7"}}),
        json!({"enter": {"waiting": "first"}}),
        json!({"enter": {"waiting": "hit-first"}}),
        json!({"own": "share", "most_on_square": 2, "enter": {"hits": "when-full"}}),
        json!({"enter": {"hits": "always"}, "squares": {"Shelter": {"at": "2 3", "safe": true}}}),
        json!({"own": "share", "block": {"stack": 2, "own": true, "open_on": [2]}}),
        json!({"own": "share", "block": {"stack": 2, "apart": true}, "draw": {"worth": {"1": [1, 1, 2]}}}),
        json!({"hit": "pin"}),
        json!({"own": "share", "hit": "pin", "protect": {"stack": 2}}),
        json!({"finish": "rearmost"}),
        json!({"courier": "5"}),
        json!({"must_hit": true}),
        json!({"overtake": "others"}),
        json!({"own": "share", "hit": "first-square"}),
        json!({"row_limit": {"most": 1, "up_to": "9", "unless_passed": true}}),
        json!({"own": "share", "most_on_square": 1, "squares": {"Inn": {"at": "3 6", "holds": 3}}}),
        json!({"draw": {"worth": {"1": [1, 1, 2]}}, "squares": {"Head": {"at": "2 3", "leave_most": 1}}}),
        json!({"draw": {"with": "dice", "count": 2, "values": [1, 2, 3], "separately": true}, "enter": {"on": ["doubles", 3]}}),
        json!({"gate": {"at": "8", "after": "hit", "round_to": "3"}}),
        json!({"gate": {"at": "6", "after": "entered"}}),
        json!({"gate": {"at": "7", "after": "lap", "round_to": "4"}}),
        json!({"squares": {"Slide": {"at": "4>7", "sweeps": true}}}),
        json!({"squares": {"Hop": {"at": "3>5 5>7", "once": true, "for": "own"}}}),
        json!({"squares": {"Refuge": {"at": "4", "safe": true, "for": "others"}}}),
        json!({"pairs": true, "partners": "finished"}),
        json!({"teams": 2, "partners": "always", "hit_partners": true}),
        json!({"own": "hit"}),
        json!({"players": 4, "pairs": true, "hit_partners": true, "partners_go_to": "7"}),
        json!({"ring": "turn-in"}),
        json!({"ring": "may-go-round", "enter": {"bars": true}}),
        json!({"ring": "round-if-stuck"}),
        json!({"squares": {"Post": {"at": "5", "bars": true}}}),
        json!({"draw": {"with": "cards", "count": 1, "values": [1, 2, 3, -2]}, "hand": {"size": 2}}),
    ]
}

/// What can be added to a deck of plain cards.
fn card_words() -> Vec<Value> {
    let cards = [
        json!({"ace": {"forward": [1, 4], "enter": true, "again": true}}),
        json!({"back": {"backward": [1, 3]}}),
        json!({"back": {"forward": 2, "backward": 2, "sweeps": true, "optional": "backward"}}),
        json!({"5": {"forward": 5, "split": true}}),
        json!({"5": {"forward": 4, "split": 2, "sweeps": true}}),
        json!({"9": {"split_back": 4}}),
        json!({"jack": {"swap": true, "optional": true}}),
        json!({"jack": {"swap": true, "whose": "any"}}),
        json!({"push": {"forward": 3, "split": 2, "whose": "any"}}),
        json!({"oops": {"strike": true}}),
        json!({"oops": {"strike": "anywhere", "forward": 1}}),
        json!({"joker": {"wild": true}}),
        json!({"blank": {"count": 1}}),
    ];
    let hands = [
        json!({"hand": {"size": 3}}),
        json!({"hand": {"size": 2, "give_up": "all"}}),
        json!({"hand": {"size": null, "rounds": [3, 2], "give_up": "all", "same_opener": true}}),
        json!({"pairs": true, "hand": {"size": null, "rounds": [2, 1], "gift": true}}),
    ];
    let cards = cards.into_iter().map(|card| json!({"cards": card}));
    cards.chain(hands).collect()
}

fn with_a_deck(board: &Value) -> Value {
    let deck = json!({"1": {"count": 8, "forward": 1, "enter": true}, "2": {"count": 8, "forward": 2}, "3": {"forward": 3}});
    let words = [json!({"players": 4}), json!({"cards": deck})];
    grown(board, words.into_iter())
}

/// A game with cards that act, and any other words that go with them.
fn card_game() -> impl Strategy<Value = Value> {
    let word = prop_oneof![3 => select(card_words()), 3 => select(rules()), 1 => special_square()];
    let words = prop::collection::vec(word, 0..14);
    let boards = boards().into_iter().map(|board| with_a_deck(&board));
    let boards = Vec::from_iter(boards.filter(|file| file.get("cards").is_some()));
    (select(boards), 2..=6, 1..=4, words).prop_map(|(board, players, pawns, words)| {
        let counts = [json!({"players": players}), json!({"pawns": pawns})];
        grown(&board, counts.into_iter().chain(words))
    })
}

/// Any mixture of the words that the quick way of listing moves serves, which conformance holds to the plain way.
fn tables_game() -> impl Strategy<Value = Value> {
    let words = vec![
        json!({"draw": {"doubles": "twice"}}),
        json!({"draw": {"values": [1, 2, 7]}}),
        json!({"spend": {"must": "most"}}),
        json!({"hit": "pin"}),
        json!({"hit": "refuse"}),
        json!({"protect": {"stack": 2}}),
        json!({"enter": {"waiting": "first"}}),
        json!({"enter": {"on": [1, 2]}}),
        json!({"again": {"after_hit": true}}),
        json!({"finish": "rearmost"}),
        json!({"finish": "overshoot"}),
        json!({"home_after": "5"}),
        json!({"squares": {"Rest": {"at": "6 9", "safe": true, "leave_on": [1, 2]}}}),
        json!({"squares": {"Toll": {"at": "8", "stop": true}}}),
    ];
    let words = prop::collection::vec(select(words), 0..8);
    (1..=5, words).prop_map(|(pawns, words)| {
        grown(
            &boards().pop().unwrap(),
            [json!({"pawns": pawns})].into_iter().chain(words),
        )
    })
}

fn special_square() -> impl Strategy<Value = Value> {
    let effects = vec![
        json!({"again": true}),
        json!({"safe": true}),
        json!({"onward": true}),
        json!({"stop": true}),
        json!({"leave_on": [1, 2]}),
        json!({"finish_on": [3]}),
        json!({"lose_turns": 2}),
        json!({"trap": true}),
    ];
    let plain = (1..14u8, select(effects)).prop_map(|(at, mut kind)| {
        kind["at"] = at.to_string().into();
        kind
    });
    let jump = (1..14, 1..14, any::<bool>()).prop_map(
        |(from, to, or_behind)| json!({"at": format!("{from}>{to}"), "or_behind": or_behind}),
    );
    let titled = ("[A-Z]", prop_oneof![3 => plain, 1 => jump]);
    titled.prop_map(|(title, kind)| json!({"squares": {title: kind}}))
}

fn description() -> impl Strategy<Value = Value> {
    let words = prop::collection::vec(
        prop_oneof![4 => select(rules()), 2 => special_square(), 1 => select(card_words())],
        0..8,
    );
    (select(boards()), 2..=6, 1..=4, words).prop_map(|(board, players, pawns, words)| {
        let mut file = json!({"game": "Any", "players": players, "pawns": pawns});
        for change in [board].into_iter().chain(words) {
            overlay(
                file.as_object_mut().unwrap(),
                change.as_object().unwrap().clone(),
            );
        }
        file
    })
}

/// Some words cannot go together, so a file is built word by word, and keeps each that it can.
fn playable() -> impl Strategy<Value = Value> {
    let words = prop::collection::vec(
        prop_oneof![2 => select(rules()), 1 => special_square()],
        0..12,
    );
    (select(boards()), 2..=6, 1..=4, words).prop_map(|(board, players, pawns, words)| {
        let counts = [json!({"players": players}), json!({"pawns": pawns})];
        grown(&board, counts.into_iter().chain(words))
    })
}

fn grown(board: &Value, words: impl Iterator<Item = Value>) -> Value {
    let mut file = board.as_object().unwrap().clone();
    file.insert("game".to_owned(), json!("Any"));
    for word in words {
        let mut longer = file.clone();
        overlay(&mut longer, word.as_object().unwrap().clone());
        if variant::build::<Described>(longer.clone()).is_ok() {
            file = longer;
        }
    }
    file.into()
}

/// Where a slip can fall: in the texts of the picture and of the route.
fn texts(file: &mut Value) -> Vec<&mut Value> {
    let words = file.as_object_mut().unwrap().iter_mut();
    let drawn = words.filter(|(word, _)| ["board", "route"].contains(&word.as_str()));
    drawn
        .flat_map(|(_, value)| match value {
            Value::Array(texts) => Vec::from_iter(texts),
            text => vec![text],
        })
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_mixture_of_words_that_is_taken_plays(file in playable(), seed: u64) {
        prop_assert!(conformance::plays::<Described>(&file, seed, 150));
    }

    #[test]
    fn any_card_game_that_is_taken_plays(file in card_game(), seed: u64) {
        prop_assert!(conformance::plays::<Described>(&file, seed, 150));
    }

    #[test]
    fn any_tables_game_has_the_same_results_by_either_way(file in tables_game(), seed: u64) {
        prop_assert!(conformance::plays::<Described>(&file, seed, 150));
    }

    #[test]
    fn any_other_is_refused_by_a_word(file in description(), seed: u64) {
        let _ = conformance::plays::<Described>(&file, seed, 60);
    }

    #[test]
    fn any_slip_in_the_picture_or_the_route(mut file in playable(), which: Index, at: Index, typed in "[0-9a-z.+~> é]{0,3}") {
        let mut texts = texts(&mut file);
        let slipped = which.get_mut(&mut texts);
        let mut text = slipped.as_str().unwrap().to_owned();
        let at = at.index(text.len());
        text.replace_range(at..=at, &typed);
        **slipped = text.into();
        let _ = conformance::plays::<Described>(&file, 0, 60);
    }
}

/// A game that no word could be added to would pass the tests above, and show nothing.
#[test]
fn every_word_is_taken_on_some_board() {
    let plain = |board: &Value| [grown(board, std::iter::empty()), with_a_deck(board)];
    let games = Vec::from_iter(boards().iter().flat_map(plain));
    for word in rules().into_iter().chain(card_words()) {
        let takes = |without: &Value| grown(without, [word.clone()].into_iter()) != *without;
        assert!(games.iter().any(takes), "{word}");
    }
}

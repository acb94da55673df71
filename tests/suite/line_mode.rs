//! Play in a pipe.

use raceboard_tests::Sandbox;

use crate::{CROWDED_RING, assert_has};

const TWO_PEOPLE: &str = "--seat human --seat human --draws manual";

#[test]
fn a_seed_repeats_a_game_and_its_last_line_names_the_winner() {
    let sandbox = Sandbox::default();
    for game in [
        "senet --seat random --seat search:depth=2,eval=squares",
        "oops --seat random --seat casual --seat beginner",
    ] {
        let play = |seed| sandbox.output(&format!("play {game} --seed {seed}"), "");
        let output = play(1);
        assert_eq!(output, play(1));
        assert_ne!(output, play(2));
        assert!(
            output.ends_with(" wins.\n") && !output.contains('\x1b'),
            "{output}"
        );
    }
}

#[test]
fn a_refused_move_says_why_and_keeps_the_throw() {
    let sandbox = Sandbox::default();
    let opening = sandbox.output(
        &format!("play senet:ankh {TWO_PEOPLE}"),
        "3\n8\nskip\n 10 \r\n",
    );
    assert_has(&opening, "8 cannot move: you must open from 10.");
    assert_has(&opening, "You cannot skip here");
    assert_has(&opening, "Gold moved from 10 to 13.");

    let position = "--position '2,5,9,20,29/1,11,12,23,off 0'";
    let output = sandbox.output(
        &format!("play senet:ankh {TWO_PEOPLE} {position}"),
        "3\n1\n2\n9\n29\n7\nfly\n20-21\nSCORE\n20 - 23\n",
    );
    for refusal in [
        "That is not your pawn on 1",
        "2 cannot move: own pawn there, on 5.",
        "9 cannot move: the pair on 11 and 12 is protected.",
        "29 cannot move: it would overshoot",
        "There is no pawn on 7.",
        "`fly` is not a square, a move or a command.",
        "That pawn can play 20-23.",
        "Score: Gold 0/5 off, Lapis 1/5 off.",
        "Gold moved from 20 to 23. Lapis was swapped from 23 to 20.",
    ] {
        assert_has(&output, refusal);
    }
}

#[test]
fn the_score_shows_when_a_pawn_leaves_and_the_blank_shows_both_its_facts() {
    let output = Sandbox::default().output(
        &format!("play senet:ankh --set pawns=1 {TWO_PEOPLE} --position '25/1 0'"),
        "0\n25\n",
    );
    assert_has(&output, "Gold threw 0, which moves 6.");
    assert_has(
        &output,
        "Gold took the pawn on 25 off.\nScore: Gold 1/1 off, Lapis 0/1 off.",
    );
    assert!(output.ends_with("Gold wins.\n"));
}

#[test]
fn a_square_with_several_moves_lists_them_and_a_split_is_typed_whole() {
    let seats = "--seat human ".repeat(4);
    let output = Sandbox::default().output(
        &format!("play oops {seats} --draws manual --position '{CROWDED_RING}'"),
        "7\nSAFE 2\n22-25, 8-12\n",
    );
    assert_has(&output, "That can mean several moves.");
    assert_has(&output, ": Safe 2 goes home; 8 to 11.");
    let by_letter = Sandbox::default().output(
        &format!("play oops {seats} --draws manual --position '{CROWDED_RING}'"),
        "7\ns2\nB\n",
    );
    assert_has(&by_letter, "Red moved from safe 2 to safe 3.");
    assert_has(
        &output,
        "Red slid from 25 to 29. Red moved from 8 to 12. Green was bumped from 12 to Start.",
    );
}

#[test]
fn garbage_costs_one_short_message_each() {
    let mut input = b"\xff\xfe\n".to_vec();
    input.extend("9".repeat(1 << 20).bytes().chain(*b"\n\x1b[2J\n\n"));
    let output = Sandbox::default().output("play senet:ankh --seed 1", input);
    assert_eq!(
        (
            output.matches("not UTF-8").count(),
            output.matches("longer than 4096 bytes").count()
        ),
        (1, 1)
    );
    assert!(output.len() < 5000 && !output.contains('\x1b'));
    assert_has(&output, "Gold moved from 10");
}

#[test]
fn undo_returns_to_the_last_choice_with_its_draw() {
    let sandbox = Sandbox::default();
    let play = |name: &str, input: &str| {
        sandbox.output(&format!("play senet --seed 5 --save {name}"), input);
        sandbox.json(name)
    };
    let moves = "1\n2\n3\n4\n5\n6\n7\n8\n9\n10\n11\n12\n13\n14\n".repeat(3);
    let before = play("a", &moves);
    let undone = play("b", &format!("{moves}undo\n"));
    let (turns, kept) = (
        before["turns"].as_array().unwrap(),
        undone["turns"].as_array().unwrap(),
    );
    assert!(kept.len() < turns.len() && turns.starts_with(kept));
    assert_eq!(undone["draw"], turns[kept.len()]["draw"]);
    assert_eq!(
        play("c", &format!("{moves}undo\nundo\nredo\nredo\n")),
        before
    );
}

#[test]
fn a_screen_reader_gets_words_and_one_sentence_a_line() {
    let output = Sandbox::default().output("play senet:ankh --screen-reader --seed 1", "\nrules\n");
    assert_has(
        &output,
        "Gold has one on 10, one on 8, one on 6, one on 4 and one on 2.\n",
    );
    assert_has(&output, "a roll of 0, which moves 6");
    assert!(
        output
            .lines()
            .any(|line| line.starts_with("Lapis threw") && line.matches('.').count() == 1)
    );
    assert!(
        output.is_ascii() && !output.contains(['|', '+']),
        "{output}"
    );
}

#[test]
fn a_name_cannot_steer_the_terminal() {
    let output = Sandbox::default().output(
        "play senet --seat 'human:\x1b[31mEve\u{202e}\x07' --seat random",
        "score\n",
    );
    assert_has(&output, "Eve");
    assert!(!output.contains(['\x1b', '\x07', '\u{202e}']));
}

#[test]
fn a_seat_can_be_handed_to_the_computer() {
    assert!(
        Sandbox::default()
            .output("play senet:ankh --seed 1", "computer strong\n")
            .ends_with(" wins.\n")
    );
}

#[test]
fn a_seat_that_changes_computers_plays_like_the_new_one_and_never_a_program() {
    let input = "2\n2\ncomputer cmd:false\ncomputer search:depth=4\n2\n";
    let arguments =
        "--position 4,10/1,7 --seat search:depth=1 --seat search:depth=1 --draws manual --debug";
    let output = Sandbox::default().output(&format!("play senet --set pawns=2 {arguments}"), input);
    assert_eq!(
        ["Depth 1:", "Depth 4:", "command line"].map(|part| output.matches(part).count()),
        [2, 1, 1],
        "{output}"
    );
}

#[test]
fn a_mistyped_throw_is_taken_back_aloud_and_hints_are_sentences() {
    let command =
        "play senet --seat human --seat random --screen-reader --draws manual --save game.json";
    let sandbox = Sandbox::default();
    let input = "x\n2\nx\n3\nhint\n";
    let run = sandbox.run(command, input);
    for part in [
        "Nothing has been typed",
        "The last throw is taken back",
        "Number 2 is ",
    ] {
        assert_has(&run.out, part);
    }
    assert_has(&run.err, "`raceboard resume --screen-reader`");
    assert_eq!(sandbox.json("game.json")["draw"], "3");
}

#[test]
fn a_screen_reader_gets_tips_and_a_spoken_tree_and_too_deep_a_tree_is_refused() {
    let command = format!(
        "play senet:ankh {TWO_PEOPLE} --position 2,5,9,12,29/1,11,13,23,off --screen-reader"
    );
    let output = Sandbox::default().output(&command, "3\ntree\ntree 5\n");
    for part in [
        "Tip: Ankh, 15.\n",
        "Level 1: ",
        "a chance node worth",
        "a number of moves up to 4",
    ] {
        assert_has(&output, part);
    }
    assert!(
        output.is_ascii() && !output.contains(['|', '+']),
        "{output}"
    );
}

#[test]
fn a_double_is_typed_in_any_order_whole_or_leg_by_leg() {
    let after = |typed: &str| {
        let command = format!("play backgammon:hyper {TWO_PEOPLE} --position '24,23,22/1,2,3 0'");
        let output = Sandbox::default().output(&command, format!("2-2\n{typed}\n65\nposition\n"));
        output
            .lines()
            .find(|line| line.contains("/1,2,3 1") || line.contains("/3,2,1 1"))
            .map(String::from)
    };
    let whole = after("24-22,22-20,23-21,21-19");
    assert!(
        whole
            .as_ref()
            .is_some_and(|position| position.contains("19")),
        "{whole:?}"
    );
    assert_eq!(after("23/21 24/22 21/19 22/20"), whole);
    assert_eq!(after("22-20\n23-21\n24-22\n21-19"), whole);
}

#[test]
fn a_counter_outlasts_a_save() {
    let sandbox = Sandbox::default();
    sandbox.output(&format!("play ludo:german {TWO_PEOPLE} --position 'start/start 0' --set pawns=1 --save game.json"), "3\n2\n");
    assert_has(
        &sandbox.output("resume game.json", "6\nposition\n"),
        "tries=2",
    );
}

#[test]
fn a_first_double_is_said_to_be_thrown_again() {
    let said = Sandbox::default().output(
        "play backgammon --seat human --seat human --draws manual",
        "66\n\n",
    );
    assert_has(&said, "A first double is thrown again");
    assert!(!said.contains("cannot move"), "{said}");
}

#[test]
fn lots_let_either_player_start() {
    let sandbox = Sandbox::default();
    let starter = |seed| {
        sandbox.output(&format!("play ur --seat human:Ann --seat human:Bob --draw-lots --seed {seed} --save {seed}.json"), "");
        sandbox.json(&format!("{seed}.json"))["seats"][0]["name"].to_string()
    };
    assert_eq!(
        std::collections::BTreeSet::from_iter((0..12).map(starter)).len(),
        2
    );
}

#[test]
fn a_leg_that_is_taken_back_is_not_played_with_the_next() {
    let output = Sandbox::default().output(
        "play backgammon --seat human --seat human --draws manual",
        "65\n24/18\nundo\n13/8\n13/7\n",
    );
    assert_has(&output, "White moved from 13 to 7.");
    assert!(!output.contains("moved from 24"), "{output}");
}

//! No game is ever lost.

use raceboard_core::record::Record;
use raceboard_play::{Phase, Player, SaveFile, Session, Setup};
use raceboard_tests::Sandbox;

use crate::{A_FEW_MOVES, assert_has, registry};

fn new_session(sandbox: &Sandbox, rules: &str) -> Session {
    let rules = registry(sandbox).load(rules).unwrap();
    let seats = vec![Player::Human; rules.spec().sides.len()];
    Session::new(rules, Setup::new(seats, 3)).unwrap()
}

fn play_at_random(session: &mut Session) {
    let notation = session.choices()[session.whim().below(session.choices().len())]
        .notation
        .clone();
    session.play(&notation).unwrap();
}

#[test]
fn saving_and_loading_at_every_prompt_gives_the_same_game_without_its_variant_file() {
    for variant in [
        r#"{"extends": "senet:ankh", "rules": {"pawns": 3}}"#,
        r#"{"extends": "oops", "rules": {"pawns": 1}}"#,
    ] {
        let sandbox = Sandbox::default();
        sandbox.write("variants/mine.json", variant);
        let mut straight = new_session(&sandbox, "mine");
        std::fs::remove_file(sandbox.path().join("variants/mine.json")).unwrap();
        let mut reloaded = straight.clone();
        while let Phase::Move(..) = straight.phase() {
            reloaded = Session::restore(
                &registry(&sandbox),
                &Record::parse(reloaded.record().write().as_bytes()).unwrap(),
            )
            .unwrap();
            play_at_random(&mut straight);
            play_at_random(&mut reloaded);
        }
        assert_eq!(reloaded.record(), straight.record());
    }
}

#[test]
fn resume_finds_the_latest_unfinished_game_wherever_it_is_kept() {
    let sandbox = Sandbox::default();
    let first = sandbox.output("play oops --seed 8 --save elsewhere/game.json", "");
    sandbox.output("play senet:ankh --seat random --seat random", "");
    let prompt = |output: &str| output.lines().rev().take(3).collect::<String>();
    assert_eq!(prompt(&sandbox.output("resume", "")), prompt(&first));
    assert!(sandbox.output("resume", "computer\n").ends_with(" wins.\n"));
    sandbox.refuses("resume", "no unfinished game");
    assert_has(
        &sandbox.output("resume elsewhere/game.json", "\n\nquit\n"),
        "Turn 3>",
    );
}

#[test]
fn every_truncation_of_a_save_is_refused() {
    let mut session = new_session(&Sandbox::default(), "senet");
    play_at_random(&mut session);
    let text = session.record().write();
    for length in 1..text.trim_end().len() {
        assert_has(
            &Record::parse(&text.as_bytes()[..length])
                .unwrap_err()
                .to_string(),
            "cut short",
        );
    }
}

#[test]
fn a_damaged_save_is_refused_with_its_cause_and_left_alone() {
    let sandbox = Sandbox::default();
    sandbox.output(
        "play senet:ankh --seat human --seat human --draws manual --save good.json",
        "3\n10\n",
    );
    let good = sandbox.read("good.json");
    for (sound, damaged, cause) in [
        ("10-13", "8-11", "turn 1: `8-11` is an illegal move"),
        (
            "\"draw\":\"3\"",
            "\"draw\":\"5\"",
            "turn 1: unknown throw `5`",
        ),
        ("\"version\": 1", "\"version\": 2, \"new\": 0", "newer"),
        (
            "\"game\":\"senet\"",
            "\"game\":\"chess\"",
            "unknown game `chess`",
        ),
        ("\"rows\":3", "\"rows\":30", "option `rows`"),
        ("raceboard-game", "other", "not a saved game"),
        ("\"turn\":0", "\"turn\":7", "`turn`"),
    ] {
        let text = good.replace(sound, damaged);
        sandbox.write("bad.json", &text);
        sandbox.refuses("resume bad.json", cause);
        assert_eq!(sandbox.read("bad.json"), text);
    }
}

#[test]
fn a_file_that_is_not_a_save_is_never_overwritten() {
    let sandbox = Sandbox::default();
    sandbox.write("essay.txt", "years of work");
    sandbox.refuses("play senet --save essay.txt", "will not be overwritten");
    assert_eq!(sandbox.read("essay.txt"), "years of work");
}

#[test]
#[cfg(unix)]
fn a_failed_write_is_reported_and_the_old_save_stays() {
    let sandbox = Sandbox::default();
    sandbox.output("play senet:ankh --seed 1 --save game.json", "");
    let old = sandbox.read("game.json");
    // A limit of no bytes on the size of files is as good as a full disk.
    let script = "trap '' XFSZ; ulimit -f 0; echo | exec \"$0\" resume game.json";
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", script])
        .arg(raceboard_tests::program())
        .current_dir(sandbox.path())
        .env("RACEBOARD_HOME", sandbox.path());
    let output = shell.output().unwrap();
    assert_eq!(output.status.code(), Some(1));
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        "cannot write game.json",
    );
    assert_eq!(sandbox.read("game.json"), old);
}

#[test]
fn two_games_from_one_save_do_not_overwrite_each_other() {
    let sandbox = Sandbox::default();
    let registry = registry(&sandbox);
    let mut session = new_session(&sandbox, "senet");
    while session.is_untouched() {
        play_at_random(&mut session);
    }
    let mut file = SaveFile::automatic(registry.home(), &session);
    file.write(&session).unwrap();
    let [mut first, mut second] = [(); 2].map(|()| SaveFile::open(&registry, file.path()).unwrap());
    play_at_random(&mut first.0);
    for _ in 0..2 {
        play_at_random(&mut second.0);
    }
    assert_eq!(first.1.write(&first.0).unwrap(), None);
    assert_has(&second.1.write(&second.0).unwrap().unwrap(), "new file");
    let turns = |file: &SaveFile| {
        SaveFile::open(&registry, file.path())
            .unwrap()
            .0
            .turns()
            .len()
            - session.turns().len()
    };
    assert_eq!((turns(&first.1), turns(&second.1)), (1, 2));
}

#[test]
fn a_seed_gives_each_seat_the_same_throws_against_every_level() {
    let sandbox = Sandbox::default();
    let throws = |level: &str| {
        sandbox.output(
            &format!("play senet --seed 9 --seat random --seat {level} --save {level}.json"),
            "",
        );
        let turns = sandbox.json(&format!("{level}.json"))["turns"].take();
        turns.as_array().unwrap()[..60]
            .iter()
            .map(|turn| turn["draw"].to_string())
            .collect::<String>()
    };
    assert_eq!(throws("beginner"), throws("strong"));
}

#[test]
fn an_unfinished_game_makes_way_for_a_new_one_and_is_kept() {
    let sandbox = Sandbox::default();
    sandbox.output("play ur --seed 1 --save game.json", "\n\n");
    let old = sandbox.json("game.json");
    let run = sandbox.run("play senet --seed 2 --save game.json", A_FEW_MOVES);
    let kept = run
        .err
        .lines()
        .find_map(|line| line.split(" is now in ").nth(1))
        .unwrap()
        .trim_end_matches('.');
    assert_eq!(sandbox.json(kept), old);
    assert_has(
        &sandbox.output("resume --seat human:Ann --seat random", ""),
        "off the board.\nAnn",
    );
}

#[test]
fn advice_names_a_command_that_works() {
    let sandbox = Sandbox::default();
    sandbox.write("my games/long.json", r#"{"extends": "ur:blitz"}"#);
    sandbox.refuses(
        "play 'my games/long.json' --seat human --seat perfect",
        "raceboard solve 'my games/long.json'`",
    );
    sandbox.output("play ur --set pawns=6 --seat human --seat human", "");
    sandbox.refuses(
        "resume --seat human --seat perfect",
        "`raceboard solve ur:finkel --set pawns=6`",
    );
}

#[test]
fn two_players_with_one_name_are_told_apart() {
    let output = Sandbox::default().output("play ur --seat human:Ann --seat human:ann", "");
    assert_has(&output, "Ann (O) is human, ann 2 (X) is human");
}

#[test]
fn every_game_with_a_move_is_listed_and_none_without() {
    let sandbox = Sandbox::default();
    for seed in 0..23 {
        sandbox.output(&format!("play senet --seed {seed}"), A_FEW_MOVES);
    }
    sandbox.output("play oops --seat human --seat human", "");
    let listed = sandbox.output("saves", "");
    assert_eq!(
        (
            listed.matches("Senet").count(),
            listed.matches("Oops").count()
        ),
        (23, 0),
        "{listed}"
    );
    assert_has(&sandbox.output("resume", ""), "Senet");
}

#[test]
fn another_programs_match_file_is_called_what_it_is() {
    let sandbox = Sandbox::default();
    sandbox.write("final.mat", "; [Site \"Home\"]\n 7 point match\n");
    sandbox.write("final.sgf", "(;FF[4]GM[6];B[31hefe])");
    for command in ["resume final.mat", "review final.sgf"] {
        sandbox.refuses(command, "files of other programs");
    }
}

#[test]
fn a_change_with_spaces_in_it_is_restored_whole() {
    let registry = registry(&Sandbox::default());
    let changes = ["game=My Long Race", "pawns=2", "again.on=[1, 6]"];
    let rules = registry.load_with("ludo", &changes).unwrap();
    let restored = registry.restore(&rules.recorded()).unwrap();
    assert_eq!(restored.word(), "ludo:classic");
    assert_eq!(restored.changes(), rules.changes());
    assert_eq!(restored.changes().len(), changes.len());
}

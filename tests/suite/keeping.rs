//! No command destroys what the user has, or throws away its own work.

use raceboard_play::{Home, SaveFile, Settings};
use raceboard_tests::Sandbox;

use crate::assert_has;
use crate::driver::Driver;
use crate::insight::HIT_OR_MISS;

#[test]
fn playing_on_from_a_finished_game_makes_a_new_one_that_never_counts() {
    let mut driver = Driver::at(HIT_OR_MISS);
    driver.press("d⏎4⏎⏎0⏎2⏎⏎");
    let home = Home::at(driver.sandbox.path());
    let finished = SaveFile::list(&home, true).remove(0);
    let before = std::fs::read(&finished).unwrap();
    assert_has(&driver.press("e⏎u").text(), "this is a new one");
    assert!(driver.session().turns().is_empty());
    let run = driver.sandbox.output("resume", "a2\n4\n\n0\n2\n\n");
    assert!(run.ends_with(" wins.\n"), "{run}");
    assert_eq!(std::fs::read(&finished).unwrap(), before);
    assert_eq!(SaveFile::list(&home, true).len(), 2);
    assert_eq!(Settings::load(&home).unwrap().tally["ur"]["Clay"].games, 1);
}

#[test]
fn no_output_replaces_a_file_of_another_kind_unless_told_to() {
    let sandbox = Sandbox::default();
    sandbox.output("play ur --seed 1 --save game.json", "\n\n");
    let game = sandbox.read("game.json");
    sandbox.refuses(
        "match ur random --games 2 --csv game.json",
        "not the CSV of a match",
    );
    sandbox.refuses("train ur --output game.json", "not a file of weights");
    assert_eq!(sandbox.read("game.json"), game);
    sandbox.output("match ur random --games 2 --csv game.json --overwrite", "");
    sandbox.output("match ur random --games 3 --csv game.json", "");
    assert_eq!(sandbox.read("game.json").lines().count(), 4);
}

#[test]
fn a_folder_of_records_holds_one_match_and_play_keeps_any_game_that_it_displaces() {
    let sandbox = Sandbox::default();
    for shard in ["1/2", "2/2", "2/2"] {
        sandbox.output(
            &format!("match ur random --games 4 --max-moves 30 --shard {shard} --records games"),
            "",
        );
    }
    for other in [
        "random --games 4 --seed 1",
        "random --games 2",
        "casual --games 4",
    ] {
        sandbox.refuses(
            &format!("match ur {other} --records games"),
            "no game of this match",
        );
    }
    let record = sandbox.json("games/game-000001.json");
    let run = sandbox.run("play senet --save games/game-000001.json", "");
    let kept = run
        .err
        .lines()
        .find_map(|line| line.split(" is now in ").nth(1))
        .unwrap();
    assert_eq!(sandbox.json(kept.trim_end_matches('.')), record);
}

#[test]
fn games_that_end_at_once_are_all_counted() {
    let sandbox = Sandbox::default();
    let last_move = "play senet --set pawns=1 --seat human --seat random --position 30/1";
    std::thread::scope(|scope| {
        for _ in 0..20 {
            scope.spawn(|| sandbox.output(last_move, "\n"));
        }
    });
    assert_eq!(
        sandbox.json("settings.json")["tally"]["senet"]["You"]["games"],
        20
    );
}

#[test]
fn long_work_is_refused_before_it_begins_if_it_cannot_be_kept_and_a_cache_stays_in_memory() {
    let sandbox = Sandbox::default();
    // A file in a folder's place stops even the superuser.
    sandbox.write("tables", "");
    sandbox.write("weights", "");
    for endless in ["solve ur --memory 99", "train ur --time 24h"] {
        let run = sandbox.run(endless, "");
        assert_eq!(run.status, Some(1));
        assert_has(&run.err, "cannot write");
    }
    assert!(
        sandbox
            .output("play ur --set pawns=1 --seat perfect --seat perfect", "")
            .ends_with(" wins.\n")
    );
}

#[test]
#[cfg(unix)]
fn saving_keeps_modes_and_links_and_clears_old_drafts() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let sandbox = Sandbox::default();
    let path = |name| sandbox.path().join(name);
    symlink("real.json", path("link.json")).unwrap();
    sandbox.output("play ur --seed 1 --save link.json", "");
    std::fs::set_permissions(path("real.json"), PermissionsExt::from_mode(0o600)).unwrap();
    sandbox.write(".raceboard-draft-abc123", "half a save");
    sandbox.output("resume link.json", "computer\n");
    assert!(path("link.json").is_symlink() && !path(".raceboard-draft-abc123").exists());
    assert_eq!(
        path("real.json").metadata().unwrap().permissions().mode() & 0o777,
        0o600
    );
    assert!(sandbox.json("real.json")["draw"].is_null());
}

#[test]
fn the_command_that_makes_a_file_remakes_it_when_it_is_damaged() {
    let sandbox = Sandbox::default();
    for (make, key, player) in [
        ("solve ur --set pawns=2 --json", "table", "perfect"),
        (
            "train ur --set pawns=2 --fresh --positions 300000 --json",
            "weights",
            "expert",
        ),
    ] {
        let path = sandbox.output_json(make)[key].as_str().unwrap().to_owned();
        let whole = std::fs::read(&path).unwrap();
        let mut damaged = whole.clone();
        damaged[whole.len() / 2] ^= 1;
        std::fs::write(&path, damaged).unwrap();
        let play = format!("play ur --set pawns=2 --seat human --seat {player}");
        sandbox.refuses(&play, "makes it again");
        sandbox.output(make, "");
        sandbox.output(&play, "");
    }
}

#[test]
fn a_game_that_cannot_end_is_warned_of_and_saved_ever_more_seldom() {
    let sandbox = Sandbox::default();
    let stuck =
        r#"{"extends": "ur", "rules": {"pawns": 1, "throws": [{"distance": 5, "weight": 1}]}}"#;
    sandbox.write("stuck.json", stuck);
    let check = sandbox.output("rules check stuck.json", "");
    assert!(
        check.contains("may never end") && !check.contains("playable"),
        "{check}"
    );

    let registry = crate::registry(&sandbox);
    let rules = registry
        .load(&sandbox.path().join("stuck.json").to_string_lossy())
        .unwrap();
    let setup = raceboard_play::Setup::new([const { raceboard_play::Player::Human }; 2], 0);
    let session = raceboard_play::Session::new(rules, setup).unwrap();
    let file = SaveFile::automatic(&Home::in_memory(), &session);
    let mut profile = raceboard_presenter::Profile::load(&Home::in_memory());
    profile.settings.speed = raceboard_play::Speed::Instant;
    profile.settings.auto_forced = true;
    let mut presenter = raceboard_presenter::Presenter::new(session, file, profile);
    let mut turns_written = 0;
    for turns in 1..=5000 {
        presenter.advance();
        turns_written += if presenter.view().saved == Some(raceboard_presenter::Saved::Yes) {
            turns
        } else {
            0
        };
    }
    assert!(
        (5000..=5 * 5000).contains(&turns_written),
        "{turns_written}"
    );
}

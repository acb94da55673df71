//! Files that a release stored must open in every later one. Each folder of `fixtures` is a home that one left behind.

use std::path::Path;

use raceboard_ai::{Order, Solver};
use raceboard_play::{Home, SaveFile, Session, Settings, Speed, Theme};
use raceboard_presenter::workshop::{Edit, Workshop};
use raceboard_senet::Senet;
use raceboard_tests::{Guest, Host, Sandbox};
use serde_json::json;

use crate::assert_has;

fn home_of(release: &str) -> Sandbox {
    fn copy(from: &Path, to: &str, sandbox: &Sandbox) {
        match std::fs::read_dir(from) {
            Ok(entries) => entries.flatten().for_each(|entry| {
                copy(
                    &entry.path(),
                    &format!("{to}/{}", entry.file_name().display()),
                    sandbox,
                )
            }),
            Err(_) => sandbox.write(to, std::fs::read(from).unwrap()),
        }
    }
    let sandbox = Sandbox::default();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR"))
            .join("fixtures")
            .join(release),
        ".",
        &sandbox,
    );
    sandbox
}

#[test]
fn saves_of_0_1_open_whole() {
    let sandbox = home_of("0.1");
    for name in ["senet", "oops", "ur"].map(|game| format!("saves/{game}.json")) {
        let (session, _) =
            SaveFile::open(&crate::registry(&sandbox), &sandbox.path().join(&name)).unwrap();
        let stored = sandbox.json(&name);
        let loaded = json!(session.record());
        assert!(session.turns().len() > 10 && session.notice().is_none());
        for key in ["turns", "draw", "seats", "seed", "start"] {
            assert_eq!(stored[key], loaded[key], "{name}");
        }
        for (option, value) in stored["rules"]["options"].as_object().unwrap() {
            assert_eq!(&session.rules().options()[option], value, "{name}");
        }
    }
}

#[test]
fn variants_and_settings_of_0_1_open_whole() {
    let sandbox = home_of("0.1");
    for (name, option, value) in [
        ("tiny-senet", "rows", 2),
        ("tiny-oops", "players", 2),
        ("tiny-ur", "pawns", 1),
    ] {
        assert_eq!(
            crate::registry(&sandbox).load(name).unwrap().options()[option],
            value
        );
    }
    let settings = Settings::load(&Home::at(sandbox.path())).unwrap();
    assert_eq!(
        (settings.theme, settings.speed, settings.tutor),
        (Theme::Light, Speed::Instant, true)
    );
    assert!(
        settings.last.is_some()
            && settings.tally_line("ur").is_some()
            && !settings.explained.is_empty()
    );
}

/// The same values show that the weights are not only read, but read with their meaning.
#[test]
fn weights_and_tables_of_0_1_give_the_values_that_they_gave() {
    let sandbox = home_of("0.1");
    for line in sandbox.read("values.txt").lines() {
        let (command, value) = line.split_once(" => ").unwrap();
        let run = sandbox.run(command, "");
        assert_has(&run.out, value);
        assert_eq!(run.err, "", "{command} made a file anew");
    }
    assert_eq!(
        ["weights", "tables"].map(|folder| sandbox.path().join(folder).read_dir().unwrap().count()),
        [3, 2]
    );
}

#[test]
fn files_of_0_2_give_what_they_gave() {
    gives_what_it_gave(&home_of("0.2"));
}

/// Each line of `values.txt` is a command and a part of what it printed.
fn gives_what_it_gave(sandbox: &Sandbox) {
    let values = sandbox.read("values.txt");
    assert!(values.lines().count() >= 6);
    for line in values.lines() {
        let (command, value) = line.split_once(" => ").unwrap();
        let run = sandbox.run(command, "");
        assert_has(&run.out, value);
        assert!(
            ["Learned", "Solved", "to solve"]
                .iter()
                .all(|word| !run.err.contains(word)),
            "{command} made a file anew"
        );
    }
}

#[test]
fn a_room_of_0_2_goes_on_for_the_holder_of_its_ticket() {
    let sandbox = home_of("0.2");
    let ticket = &raceboard_play::Ticket::all(&Home::at(sandbox.path())).unwrap()[0];
    let room = &ticket.link[ticket.link.find("rooms/").unwrap()..];
    // However old the file is, its room must not have expired.
    let host = Host::start(&sandbox, "--expire-after 99years");
    let mut ann = raceboard_tests::Socket::open(&host, &format!("{room}/socket"));
    ann.send(&json!({"ask": "hello", "version": 1, "token": ticket.token}));
    let game = ann.hear().unwrap();
    assert_eq!(game["company"]["seats"][0]["is_yours"], true);
    assert!(Guest::enter(&host, room, "Cy").moves.len() >= 6);
}

/// In 0.2 a list of routes had all sides enter on one square, and a jump missed a square's second visit.
#[test]
fn what_0_2_played_by_its_own_reading_of_a_file_replays_so() {
    let sandbox = home_of("0.2-readings");
    for name in ["routes.json", "twice.json"] {
        let (session, _) =
            SaveFile::open(&crate::registry(&sandbox), &sandbox.path().join(name)).unwrap();
        assert_eq!(
            json!(session.record())["turns"],
            sandbox.json(name)["turns"]
        );
        let again = Session::restore(&crate::registry(&sandbox), &session.record()).unwrap();
        assert_eq!(again.position(), session.position());
    }
    let host = Host::start(&sandbox, "--expire-after 99years");
    let watcher = Guest::enter(&host, "rooms/hjdu6htb388a", "Cy");
    assert!(watcher.moves.len() == 23 && watcher.is_over());
}

#[test]
fn files_of_0_3_give_what_they_gave() {
    gives_what_it_gave(&home_of("0.3"));
}

#[test]
fn saves_of_0_3_open_whole_with_their_hands() {
    let sandbox = home_of("0.3");
    for name in ["tock", "cards", "ludo-six", "plakoto"].map(|game| format!("saves/{game}.json")) {
        let (session, _) =
            SaveFile::open(&crate::registry(&sandbox), &sandbox.path().join(&name)).unwrap();
        assert_eq!(json!(session.record()), sandbox.json(&name), "{name}");
    }
    assert_has(
        &sandbox.output("resume saves/tock.json", "\nposition\n"),
        "hands=8,10/-/-/?1 round=2",
    );
}

#[test]
fn links_of_0_3_open_for_somebody_who_has_no_file() {
    let links = home_of("0.3").read("links.txt");
    assert_eq!(links.lines().count(), 3);
    for (link, title) in links.lines().map(|line| line.split_once(" => ").unwrap()) {
        let rules = crate::registry(&Sandbox::default()).load(link).unwrap();
        assert_eq!(rules.game_title(), title);
    }
}

#[test]
fn drafts_of_0_3_open_with_their_mistake_and_their_step_back() {
    let sandbox = home_of("0.3");
    let open = |id| Workshop::open(&crate::registry(&sandbox), id).unwrap();
    assert_eq!(
        open("my-track-57946").rules().unwrap().game_title(),
        "Crème run"
    );
    let mut mistaken = open("my-track-56126");
    assert_eq!(mistaken.draft().rules().unwrap_err().word, "again.on");
    mistaken.edit(Edit::Undo).unwrap();
    assert!(mistaken.draft().rules().is_ok());
}

#[test]
fn layers_by_sets_of_0_3_are_read() {
    let sandbox = home_of("0.3");
    let (game, fingerprint) = crate::learning::fingerprint::<Senet>("ankh", &["pawns=3"]);
    let solver = Solver::new(&game, usize::MAX, Order::Sets).unwrap();
    for index in 0..4 {
        let name = format!(
            "tables/{}.{index}.of-6-pawns.layer",
            fingerprint.file_stem()
        );
        let file = std::fs::File::open(sandbox.path().join(name)).unwrap();
        solver.read_layer(&fingerprint, index, file).unwrap();
    }
}

#[test]
fn a_room_of_0_3_goes_on_with_its_makers_own_card_game() {
    let host_home = home_of("0.3");
    let host = Host::start(&host_home, "--expire-after 99years");
    let mut guests = [Guest::enter(&host, "rooms/b4k2sffzngf7", "Ann")];
    assert_eq!(
        guests[0].moves[..3],
        ["discard:4", "1:start-1", "discard:5"]
    );
    Guest::play_on(&mut guests, 1);
    assert!(guests[0].moves.len() > 6);
}

/// Draws, random choices, weights and searches all go into a game between levels. These games change only on purpose.
#[test]
fn a_seed_gives_the_games_that_it_gave() {
    for (rules, players, moves) in [
        ("senet:ankh", "expert strong", 1333),
        ("senet", "casual random", 3308),
        ("oops", "expert beginner", 2340),
        ("oops:teams", "strong casual", 2078),
        ("ur", "expert casual", 1595),
    ] {
        let report = Sandbox::default().output_json(&format!(
            "match {rules} {players} --games 8 --seed 5 --json"
        ));
        assert_eq!(report["tally"]["pairings"][0]["moves"], moves, "{rules}");
    }
}

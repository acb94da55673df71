//! Feeds one reader, which `$READER` names, with whatever the fuzzer makes up. Files in `../fixtures` are good seeds.

#![no_main]

mod grafts;
mod keepings;
mod messages;
mod typed;

use std::fs::File;
use std::io::{Seek, Write};
use std::sync::LazyLock;

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use raceboard_ai::{Evaluator, Fingerprint, Lessons, Network, Node, Order, Solver, Table};
use raceboard_backgammon::Backgammon;
use raceboard_core::record::Record;
use raceboard_core::{Game, Position, conformance, variant};
use raceboard_play::{Home, Link, Registry, RuleSet, Session, Settings};
use raceboard_ur::Ur;
use tempfile::TempDir;

static HOME: LazyLock<TempDir> = LazyLock::new(|| TempDir::new().unwrap());
static REGISTRY: LazyLock<Registry> =
    LazyLock::new(|| Registry::new(raceboard::built_in_games(), Home::at(HOME.path())));
static RULES: LazyLock<Vec<RuleSet>> = LazyLock::new(|| {
    REGISTRY
        .entries()
        .iter()
        .map(|entry| REGISTRY.load(&entry.id).unwrap())
        .collect()
});
static TINY_UR: LazyLock<(Ur, Fingerprint)> = LazyLock::new(|| {
    let rules = REGISTRY.load_with("ur", &["pawns=1"]).unwrap();
    (
        variant::load("finkel", &["pawns=1"]).unwrap(),
        Fingerprint::new::<Ur>(rules.options()),
    )
});

static BACKGAMMON: LazyLock<(Backgammon, Fingerprint)> = LazyLock::new(|| {
    let rules = REGISTRY.load("backgammon:classic").unwrap();
    (
        variant::load("classic", &[]).unwrap(),
        Fingerprint::new::<Backgammon>(rules.options()),
    )
});

fuzz_target!(|bytes: &[u8]| {
    match std::env::var("READER").unwrap_or_default().as_str() {
        "variant" => read_variant(bytes),
        "link" => read_link(bytes),
        "save" => read_save(bytes),
        "position" => _ = typed::read_position(&RULES, bytes),
        "move" => _ = typed::read_moves(&RULES, bytes),
        "api" => serve(bytes),
        "weights" => read_weights(&with_checksums(bytes)),
        "table" => read_table(&with_checksums(bytes)),
        "endgame" => read_endgame(&with_checksums(bytes)),
        "layer" => read_layer(&with_checksums(bytes)),
        "sample" => read_sample(&with_checksums(bytes)),
        "history" => keepings::read_history(&REGISTRY, HOME.path(), bytes),
        "practice" => keepings::read_puzzles(&REGISTRY, HOME.path(), bytes),
        "tickets" => keepings::read_tickets(&REGISTRY, HOME.path(), bytes),
        "room" => messages::read_ask(&String::from_utf8_lossy(bytes)),
        "page" => messages::read_requests(&REGISTRY, &String::from_utf8_lossy(bytes)),
        _ => panic!("set READER to one of the names in readers.rs"),
    }
});

fuzz_mutator!(|bytes: &mut [u8], length: usize, most: usize, seed: u32| {
    match grafts::graft(&RULES, &bytes[..length], seed).filter(|new| new.len() <= most) {
        Some(new) => {
            bytes[..new.len()].copy_from_slice(&new);
            new.len()
        }
        None => fuzzer_mutate(bytes, length, most),
    }
});

/// Whatever loads must play by the rules of the engine.
fn read_variant(bytes: &[u8]) {
    let path = HOME.path().join("fuzzed.json");
    std::fs::write(&path, bytes).unwrap();
    let Ok(rules) = REGISTRY.load(path.to_str().unwrap()) else {
        return;
    };
    let check = match rules.game().name {
        "senet" => conformance::plays::<raceboard_senet::Senet>,
        "oops" => conformance::plays::<raceboard_oops::Oops>,
        "ur" => conformance::plays::<Ur>,
        "backgammon" => conformance::plays::<Backgammon>,
        _ => conformance::plays::<raceboard_described::Described>,
    };
    check(&rules.options().clone().into(), 0, 40);
}

/// A checksum would stop nearly everything, so the bytes are also tried as what a link holds.
fn read_link(bytes: &[u8]) {
    let _ = REGISTRY.load(&format!("#/open/{}", String::from_utf8_lossy(bytes)));
    let file = serde_json::from_slice(bytes).ok();
    let Some(link) = file.and_then(|file| Link::of(file).ok()) else {
        return;
    };
    if let Ok(rules) = REGISTRY.load(&link.to(""))
        && let Ok(again) = rules.link()
    {
        assert_eq!(
            REGISTRY.load(&again.to("")).unwrap().options(),
            rules.options()
        );
    }
}

fn read_save(bytes: &[u8]) {
    if let Ok(mut session) = Record::parse(bytes)
        .map_err(Into::into)
        .and_then(|record| Session::restore(&REGISTRY, &record))
    {
        session.undo();
        Session::restore(&REGISTRY, &session.record()).unwrap();
    }
    std::fs::write(HOME.path().join("settings.json"), bytes).unwrap();
    let _ = Settings::load(REGISTRY.home());
}

fn serve(requests: &[u8]) {
    // A request may rightly ask for a search that takes years.
    if requests
        .windows(7)
        .any(|word| word.eq_ignore_ascii_case(b"search:"))
        && !requests.ends_with(b"depth=2\"}")
    {
        return;
    }
    rustix::stdio::dup2_stdin(file_of(requests)).unwrap();
    let rules = ["senet", "oops", "ur"][requests.len() % 3];
    assert_eq!(
        raceboard::run_with_arguments(raceboard::built_in_games(), ["raceboard", "api", rules]),
        std::process::ExitCode::SUCCESS
    );
}

fn read_weights(bytes: &[u8]) {
    let (game, fingerprint) = &*TINY_UR;
    if let Ok(network) = Network::read(game, fingerprint, bytes) {
        assert!((0.0..=1.0).contains(&network.values(game, &Node::start(game))[0]));
    }
}

fn read_table(bytes: &[u8]) {
    let (game, fingerprint) = &*TINY_UR;
    if let Ok(table) = Table::open(game, fingerprint, file_of(bytes)) {
        assert!((0.0..=1.0).contains(&table.values(game, &Node::start(game))[0]));
    }
}

/// A table of version 2: its pawns stack, and its header says how far it reaches.
fn read_endgame(bytes: &[u8]) {
    let (game, fingerprint) = &*BACKGAMMON;
    let borne_off = ",off".repeat(14);
    let last_pawns = format!("9{borne_off}/19{borne_off} 0");
    let position = Position::from_text(game.spec(), &last_pawns).unwrap();
    if let Ok(table) = Table::open(game, fingerprint, file_of(bytes)) {
        for node in [Node::start(game), Node::new(game, &position).unwrap()] {
            let values = table.look_up(game, &node).unwrap_or_default();
            assert!((0.0..=1.0).contains(&values[0]));
        }
        let _ = table.verify();
    }
}

fn read_layer(bytes: &[u8]) {
    let (game, fingerprint) = &*TINY_UR;
    let solver = Solver::new(game, usize::MAX, Order::Homes).unwrap();
    if let Ok(solved) = solver.figures(&|index| solver.read_layer(fingerprint, index, bytes)) {
        assert!((0.0..=1.0).contains(&solved.first_player_wins));
    }
}

fn read_sample(bytes: &[u8]) {
    let (game, fingerprint) = &*TINY_UR;
    if let Ok((lessons, _)) = Lessons::read(game, fingerprint, bytes) {
        let mut positions = lessons.positions(game.spec());
        assert!(positions.all(|position| position.state(game).is_ok()));
    }
}

fn file_of(bytes: &[u8]) -> File {
    let mut file = tempfile::tempfile().unwrap();
    file.write_all(bytes).and_then(|()| file.rewind()).unwrap();
    file
}

/// Mends the checksums of the header and of a body in one piece, which would otherwise stop nearly every input.
fn with_checksums(bytes: &[u8]) -> Vec<u8> {
    let mut bytes = bytes.to_vec();
    let header = bytes.get(12..16).map_or(0, |length| {
        20 + u32::from_le_bytes(length.try_into().unwrap()) as usize
    });
    for part in [0..header, header..bytes.len()] {
        if let Some((body, sum)) = bytes.get_mut(part).and_then(<[u8]>::split_last_chunk_mut) {
            *sum = crc32fast::hash(body).to_le_bytes();
        }
    }
    bytes
}

//! Tests of the whole product. They are one program, so that it is linked once.

mod api;
#[cfg(unix)]
mod backgammon;
mod backups;
#[cfg(unix)]
mod bots;
mod chances;
mod coach;
mod command_line;
#[cfg(unix)]
mod crowding;
mod driver;
mod fixtures;
mod game_files;
#[cfg(unix)]
mod hosting;
mod house_rules;
mod improving;
mod insight;
mod keeping;
mod layers;
mod learning;
#[cfg(unix)]
mod limits;
mod line_mode;
#[cfg(unix)]
mod manual;
mod matches;
mod playing;
mod rollouts;
#[cfg(unix)]
mod rooms;
mod saves;
mod screens;
mod search;
#[cfg(unix)]
mod seats;
mod solver;
#[cfg(unix)]
mod stopping;
mod tabs;
#[cfg(unix)]
mod terminal;
mod trees;
mod variants;
mod verdicts;
mod welcome;

use raceboard_core::RandomStream;
use raceboard_play::{Home, Phase, Player, Registry, RuleSet, Session, Setup};
use raceboard_tests::Sandbox;

fn registry(sandbox: &Sandbox) -> Registry {
    Registry::new(raceboard::built_in_games(), Home::at(sandbox.path()))
}

/// Red can split a 7 in many ways, some with slides and bumps.
const CROWDED_RING: &str =
    "start,8,22,safe2/start,start,25,40/start,home,37,52/start,start,start,12 0";

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "expected {part:?} in:\n{text}");
}

/// What makes a move in line mode, whichever pawn of Senet can move.
const A_FEW_MOVES: &str = "\n14\n13\n12\n10\n9\n8\n";

/// A game in which every move is picked by lot.
fn random_game(rules: &RuleSet, setup: impl FnOnce(&mut Setup), seed: u64) -> Session {
    let mut table = Setup::new(rules.spec().seats().map(|_| Player::Human), seed);
    setup(&mut table);
    let mut session = Session::new(rules.clone(), table).unwrap();
    while let Phase::Move(..) = session.phase() {
        let pick =
            RandomStream::new(seed + session.turns().len() as u64).below(session.choices().len());
        session
            .play(&session.choices()[pick].notation.clone())
            .unwrap();
    }
    session
}

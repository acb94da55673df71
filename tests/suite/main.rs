//! Tests of the whole product. They are one program, so that it is linked once.

mod api;
#[cfg(unix)]
mod backgammon;
mod backups;
#[cfg(unix)]
mod bots;
mod chances;
mod choosing;
mod coach;
mod command_line;
#[cfg(unix)]
mod crowding;
mod driver;
mod environment;
mod fixtures;
mod game_files;
mod guided;
#[cfg(unix)]
mod hands;
#[cfg(unix)]
mod hidden;
#[cfg(unix)]
mod hosting;
mod house_rules;
mod improving;
mod insight;
mod keeping;
mod layers;
mod leagues;
mod learning;
#[cfg(unix)]
mod limits;
mod line_mode;
#[cfg(unix)]
mod links;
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
#[cfg(unix)]
mod sets;
mod six_seats;
mod solver;
#[cfg(unix)]
mod stopping;
mod tabs;
mod teaching;
#[cfg(unix)]
mod terminal;
mod throwing;
mod trees;
mod variants;
mod verdicts;
mod welcome;
mod workshop;

use proptest::test_runner::{Config as ProptestConfig, RngSeed};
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

/// Seeded choices, one after another.
struct Lots(RandomStream);

impl Lots {
    fn new(seed: u64) -> Self {
        Self(RandomStream::new(seed))
    }

    fn below(&mut self, count: usize) -> usize {
        self.0 = self.0.branch(1);
        self.0.below(count)
    }
}

/// So many cases of a property test, the same in every run.
fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Default::default()
    }
}

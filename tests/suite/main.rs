//! Tests of the whole product. They are one program, so that it is linked once.

mod api;
#[cfg(unix)]
mod bots;
mod coach;
mod command_line;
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
mod solver;
#[cfg(unix)]
mod terminal;
mod trees;
mod variants;
mod verdicts;
mod welcome;

use raceboard_play::{Home, Registry};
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

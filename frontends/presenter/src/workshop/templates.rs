//! What a draft can begin from: a plain board, or a copy of a game.

use raceboard_core::variant::VERSION;
use raceboard_described::drawing::{Cell, Symmetry};
use raceboard_play::RuleSet;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::Words;
use super::sketch::Sketch;
use super::strokes::unbroken;

/// The shape of a plain board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub enum Shape {
    /// Rows, to and fro.
    Track,
    /// Inward to the middle.
    Spiral,
    /// Four sides, each with a lane to the middle.
    Cross,
    /// The same for six.
    Star,
}

impl Shape {
    /// In the order that they are offered.
    pub const ALL: [Self; 4] = [Self::Track, Self::Spiral, Self::Cross, Self::Star];
    /// What the sizes are called, from 0.
    pub const SIZES: [&str; 3] = ["Small", "Medium", "Large"];

    /// The file of a game on such a board.
    pub fn file(self, size: u8) -> String {
        let size = size.min(Self::SIZES.len() as u8 - 1);
        let (name, players) = match self {
            Self::Track => ("track", 2),
            Self::Spiral => ("spiral", 2),
            Self::Cross => ("cross", 4),
            Self::Star => ("star", 6),
        };
        let mut words = Words::new();
        let mut say = |word: &str, value: Value| words.insert(word.to_owned(), value);
        say("version", VERSION.into());
        say("game", format!("My {name}").into());
        say("players", players.into());
        say("pawns", 2.into());
        if players > 2 {
            say("copy", "clockwise".into());
        }
        match self {
            Self::Track => draw(&mut words, &track(6 + 2 * size, 3 + 2 * size)),
            Self::Spiral => draw(&mut words, &spiral(5 + 2 * size)),
            Self::Cross => draw(&mut words, &cross(2 + size)),
            Self::Star => words.extend(star(3 + size)),
        }
        raceboard_play::file_text(&words.into())
    }
}

/// The file of a game to be made from some rules, if they have one. It has a title of its own.
pub fn copy_of(rules: &RuleSet) -> Option<String> {
    const LONGEST_TITLE: usize = 30;
    let mut words = rules.game_file()?;
    words.shift_remove("name");
    words.shift_remove("about");
    let title = rules.game_title().trim_start_matches("My ");
    let title = format!("{:.LONGEST_TITLE$}", format!("My {title}"));
    words.insert("game".to_owned(), title.trim_end().into());
    Some(raceboard_play::file_text(&words.into()))
}

/// Writes the board of a route from Start to Home.
fn draw(words: &mut Words, route: &[Cell]) {
    let side = route
        .iter()
        .map(|cell| cell.0.max(cell.1) + 1)
        .max()
        .unwrap_or(0);
    let pools = [(route.first(), "start"), (route.last(), "home")];
    let sketch = Sketch {
        size: (side, side),
        origin: (0, 0),
        symmetry: Symmetry::of(words.get("copy")),
        names: pools
            .into_iter()
            .filter_map(|(cell, name)| Some((*cell?, name.to_owned())))
            .collect(),
        route: route.to_vec(),
        forks: Vec::new(),
        is_whole: true,
    };
    sketch.write(words);
}

fn track(columns: u8, rows: u8) -> Vec<Cell> {
    let cell = |row: u8, step: u8| {
        (
            if row.is_multiple_of(2) {
                step
            } else {
                columns - 1 - step
            },
            rows - 1 - row,
        )
    };
    (0..rows)
        .flat_map(|row| (0..columns).map(move |step| cell(row, step)))
        .collect()
}

fn spiral(side: u8) -> Vec<Cell> {
    let lap = |near: u8| {
        let far = side - 1 - near;
        [
            (near, near),
            (far, near),
            (far, far),
            (near, far),
            (near, near + 1),
        ]
    };
    let middle = (side / 2, side / 2);
    unbroken(&Vec::from_iter((0..side / 2).flat_map(lap).chain([middle])))
}

/// Round a cross whose arms are three wide and so many squares long.
fn cross(arm: u8) -> Vec<Cell> {
    let (near, middle, far, end) = (arm, arm + 1, arm + 2, 2 * arm + 2);
    unbroken(&[
        (far + 1, 0),
        (far, 0),
        (far, near),
        (end, near),
        (end, far),
        (far, far),
        (far, end),
        (near, end),
        (near, far),
        (0, far),
        (0, near),
        (near, near),
        (near, 0),
        (middle, 0),
        (middle, middle),
    ])
}

/// The words of a star whose arms are so many squares long.
fn star(arm: u8) -> Words {
    let ring = 12 * arm;
    let row = |step: u8| {
        let start = if step == 1 { "start" } else { "." };
        let lane = if step == 1 {
            ring.to_string()
        } else {
            format!("in{}", step - 1)
        };
        let other = if step < arm {
            (ring - step).to_string()
        } else {
            ".".to_owned()
        };
        format!("{start:5} {step} {lane:4} {other}")
    };
    let board = Vec::from_iter(
        [".     . home .".to_owned()]
            .into_iter()
            .chain((1..=arm).rev().map(row)),
    );
    let route = format!("start 1..{ring} in1..in{} home", arm - 1);
    let words = [
        ("arms", json!(6)),
        ("board", json!(board)),
        ("route", json!(route)),
    ];
    words
        .into_iter()
        .map(|(word, value)| (word.to_owned(), value))
        .collect()
}

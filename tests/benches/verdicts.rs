//! How often the workshop's range for the first side holds the solved value:
//! `cargo bench -p raceboard-tests --bench verdicts`.

use raceboard_play::{Home, Registry, Watch, file_text};
use raceboard_presenter::workshop::{Findings, Shape, Workshop, copy_of};
use serde_json::{Value, json};

/// Small games, but too large for the workshop to solve by itself.
fn games(registry: &Registry) -> Vec<Value> {
    let ur = copy_of(&registry.load("ur").unwrap()).unwrap();
    let boards = [
        (Shape::Track.file(0), 4),
        (Shape::Spiral.file(0), 3),
        (ur, 4),
    ];
    let changes = [
        json!({}),
        json!({"finish": "overshoot"}),
        json!({"finish": "bounce"}),
        json!({"hit": "swap"}),
        json!({"own": "share"}),
        json!({"again": {"after_hit": true}}),
        json!({"must_hit": true}),
    ];
    let mut games = Vec::new();
    for (text, pawns) in &boards {
        for change in &changes {
            let mut file: Value = serde_json::from_str(text).unwrap();
            file["pawns"] = json!(pawns);
            file.as_object_mut()
                .unwrap()
                .extend(change.as_object().unwrap().clone());
            games.push(file);
        }
    }
    games
}

/// What is found before any change is tried.
fn findings(workshop: &mut Workshop) -> Findings {
    workshop.judge().unwrap();
    while let Some(job) = workshop.take_job() {
        if workshop.findings().unwrap().status.starts_with("Trying") {
            break;
        }
        workshop.finish(job.run(1));
    }
    workshop.findings().unwrap()
}

fn main() {
    let registry = Registry::new(raceboard::built_in_games(), Home::in_memory());
    let [mut held, mut doubted, mut missed, mut exact] = [0; 4];
    for file in games(&registry) {
        let mut workshop = Workshop::begin(&registry, &file_text(&file)).unwrap();
        let findings = findings(&mut workshop);
        let solved = workshop.rules().unwrap().solve(2, &Watch::default());
        let truth = solved.unwrap().solved.first_player_wins;
        let [low, _, high] = findings.shares[0].range;
        let holds = (low..=high).contains(&truth);
        println!(
            "{}: {truth:.3} against {low:.3} to {high:.3}, doubted: {}",
            file["game"], findings.is_doubtful
        );
        match (low == high, holds, findings.is_doubtful) {
            (true, ..) => exact += 1,
            (_, true, _) => held += 1,
            (_, false, true) => doubted += 1,
            (_, false, false) => missed += 1,
        }
    }
    println!(
        "held: {held}; missed, with a warning: {doubted}; missed without: {missed}; solved outright: {exact}"
    );
}

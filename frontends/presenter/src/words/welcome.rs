//! What a newcomer is told of a game.

use raceboard_core::text::count;
use raceboard_core::{Face, Lots, Seat, Spec};
use raceboard_play::RuleSet;

/// What the game is and how one wins, in two sentences.
pub fn introduction(rules: &RuleSet) -> String {
    let game = rules.game();
    let spec = rules.spec();
    let what = game.about.map_or_else(
        || {
            let players = count(spec.sides.len(), "player");
            format!(
                "{} is a race for {players}, played with {}.",
                rules.game_title(),
                means(spec)
            )
        },
        String::from,
    );
    let place = match spec.board.name(spec.board.home(Seat(0))) {
        _ if spec.board.has_goal_squares() => "onto the goal squares",
        "off" => "off the board",
        _ => "home",
    };
    let pawns = match spec.pawns {
        _ if spec.teams() < spec.sides.len() => "all your team's pawns".to_owned(),
        1 => "your pawn".to_owned(),
        2 => "both your pawns".to_owned(),
        many => format!("all your {many} pawns"),
    };
    format!("{what} You win by being first to get {pawns} {place}.")
}

/// What the draws are made with.
fn means(spec: &Spec) -> &'static str {
    let face = spec.chance.outcomes().next().map(|(_, first)| &first.face);
    match (face, spec.chance.lots()) {
        (Some(Face::Card(_)), _) => "cards",
        (Some(Face::Sticks { .. }), Lots::Sticks) => "throwing sticks",
        (Some(Face::Sticks { .. }), Lots::Cowries) => "cowrie shells",
        _ => "dice",
    }
}

/// How long a game takes, in figures as round as their accuracy: `about 25 minutes`.
pub fn length(minutes: f64) -> String {
    match minutes {
        ..1.5 => "about a minute".to_owned(),
        120.0.. => "over two hours".to_owned(),
        _ => format!("about {} minutes", round_minutes(minutes)),
    }
}

/// The number in [`length`].
pub fn round_minutes(minutes: f64) -> u32 {
    let unit = if minutes < 15.0 { 1.0 } else { 5.0 };
    ((minutes / unit).round() * unit).max(1.0) as u32
}

/// A rule set's name, how long it takes if that is known, and what sets it apart.
pub fn about(rules: &RuleSet) -> String {
    let length = rules
        .minutes()
        .map(|minutes| format!(", {}", length(minutes)));
    let about = format!(
        "{}{}. {}",
        rules.name(),
        length.unwrap_or_default(),
        rules.about()
    );
    match rules.clash() {
        Some(clash) => format!("{about} {clash}"),
        None => about,
    }
}

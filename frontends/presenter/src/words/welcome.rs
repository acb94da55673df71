//! What a newcomer is told of a game.

use raceboard_core::text::count;
use raceboard_core::{Assignment, Face, Lots, Seat, Spec};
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
    format!("{what} You win by being first to get {}.", goal(spec))
}

/// What a winner has to get where: `both your pawns home`.
pub(crate) fn goal(spec: &Spec) -> String {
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
    format!("{pawns} {place}")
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
        variant(rules),
        length.unwrap_or_default(),
        rules.about()
    );
    match rules.clash() {
        Some(clash) => format!("{about} {clash}"),
        None => about,
    }
}

/// What to call a rule set in a game: its variant's name, with no option named.
pub fn variant(rules: &RuleSet) -> String {
    let is_seats = |key: &str| rules.game().seats_option == Some(key);
    let change = |change: &Assignment| match &*change.key {
        key if is_seats(key) => count(rules.spec().sides.len(), "player"),
        "pawns" => count(rules.spec().pawns, "pawn"),
        _ => "house rules".to_owned(),
    };
    let mut changes = Vec::from_iter(rules.changes().iter().map(change));
    changes.sort();
    changes.dedup();
    // A game file that gives its variant no name is known by that of the file.
    let is_nameless = rules.game().starter.is_some() && rules.word().contains(rules.base_name());
    changes.insert(
        0,
        if is_nameless {
            "Home-made"
        } else {
            rules.base_name()
        }
        .to_owned(),
    );
    changes.join(", ")
}

/// The rules in sentences, with each square called as a player's screen calls it.
pub fn rules(spec: &Spec) -> Vec<String> {
    let apart = Vec::from_iter(spec.board.spelled_apart());
    let respell = |sentence: String, (name, title): &(&str, String)| sentence.replace(name, title);
    let in_words = |sentence: &String| apart.iter().fold(sentence.clone(), respell);
    spec.rules.iter().map(in_words).collect()
}

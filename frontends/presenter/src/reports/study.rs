//! What a study has found.

use raceboard_core::{Board, Kind, Place};
use raceboard_play::RuleSet;
use raceboard_play::arena::{Mean, Share, Study, Traffic};
use serde_json::{Value, json};

/// Every figure of a study.
pub fn to_json(rules: &RuleSet, study: &Study) -> Value {
    let histogram: Value = histogram(study)
        .into_iter()
        .map(|(from, to, games)| json!({"from": from, "to": to, "games": games}))
        .collect();
    // A figure that rests on no game is null.
    let share = |share: &Share| (share.games() > 0).then(|| share.interval());
    let mean = |mean: &Mean| (mean.count() > 0).then(|| mean.interval());
    let length = json!({
        "mean": mean(&study.length),
        "median": study.ends_within(0.5),
        "p95": study.ends_within(0.95),
        "histogram": histogram,
    });
    let mut whole = json!({
        "rules": rules.id(),
        "games": study.games,
        "forfeits": study.forfeits,
        "unfinished": study.unfinished,
        "unfinished_seed": study.unfinished_seed,
        "wins": Vec::from_iter(study.wins.iter().map(share)),
        "length": length,
        "real_choices": mean(&study.choices),
        "hits": mean(&study.hits),
        "halfway_leader_loses": share(&study.comebacks),
        "strong_against_random": study.skill.as_ref().and_then(|skill| skill.decided_rate),
        "strong_against_random_unfinished": study.skill.as_ref().map(|skill| skill.unfinished),
        "skill_share": mean(&study.skill_share),
        "points_at_stake": mean(&study.choices_worth),
        "passes": mean(&study.passes),
        "lead_changes": mean(&study.lead_changes),
        "minutes": mean(&study.minutes),
        "exact_first_player_wins": study.exact_first_wins,
    });
    add_squares(&mut whole, &rules.spec().board, study);
    whole
}

/// About eight bins of a round width, the last of which takes the long tail. Each has its two ends and its games.
pub fn histogram(study: &Study) -> Vec<(usize, usize, u64)> {
    let [Some(shortest), Some(usual), Some(longest)] =
        [0.0, 0.99, 1.0].map(|share| study.length_at(share))
    else {
        return Vec::new();
    };
    let round = (0..6).flat_map(|power| [1, 2, 5].map(|step| step * 10usize.pow(power)));
    let width = round
        .into_iter()
        .find(|width| usual / width - shortest / width < 9)
        .unwrap_or(longest);
    let bin = |index: usize| {
        let from = index * width;
        let to = (index + 1) * width - 1;
        let to = if index == usual / width {
            to.max(longest)
        } else {
            to
        };
        (
            from,
            to,
            study.lengths.range(from..=to).map(|(_, games)| games).sum(),
        )
    };
    (shortest / width..=usual / width).map(bin).collect()
}

/// How often in a game something happens on a place.
pub fn per_game(study: &Study, place: Place, count: fn(Traffic) -> u64) -> f64 {
    let total = study.traffic.get(&place).copied().map_or(0, count);
    total as f64 / (study.games - study.forfeits).max(1) as f64
}

/// Each kind of special square, with how often in a game a leg ends on one.
pub fn specials<'a>(board: &'a Board, study: &Study) -> Vec<(&'a str, f64)> {
    let mut kinds: Vec<(&str, f64)> = Vec::new();
    for (place, site) in board.sites() {
        let title = match (site.marking(), board.climbs(place)) {
            (Some(mark), _) => mark.title,
            (None, Some(true)) => "Ladder",
            (None, Some(false)) => "Snake",
            (None, None) if site.link.is_some() => "Top of a slide",
            (None, None) => continue,
        };
        let landings = per_game(study, place, |traffic| traffic.landings);
        match kinds.iter_mut().find(|(known, _)| *known == title) {
            Some((_, sum)) => *sum += landings,
            None => kinds.push((title, landings)),
        }
    }
    kinds
}

/// Adds the figures, each for one game, to a study's JSON.
fn add_squares(whole: &mut Value, board: &Board, study: &Study) {
    let squares = board
        .sites()
        .filter(|&(place, site)| site.kind == Kind::Square && board.cell(place) == place);
    let square = |(place, site): (Place, &raceboard_core::Site)| {
        json!({
            "name": site.name,
            "seat": site.owner.map(|seat| seat.0),
            "landings": per_game(study, place, |traffic| traffic.landings),
            "hits": per_game(study, place, |traffic| traffic.hits),
        })
    };
    whole["squares"] = squares.map(square).collect();
    whole["special_squares"] = specials(board, study).into_iter().collect();
}

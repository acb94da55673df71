//! The ratings of a league, as JSON and as a table.

use raceboard_play::arena::{Interval, League, Pairing, Results};
use serde_json::{Value, json};

use super::contest::{self, name, total};

/// What the figures of a league are.
pub const KEY: &str = "Ratings are Elo above the average player, with 95% intervals. 100 Elo is 64 wins in 100. \
                       The first row is the mean of the others.";

/// One line of the table.
#[derive(Debug)]
pub struct Row {
    /// A rule set, or all of them.
    pub title: String,
    /// The ratings of the table's players, if it has any.
    pub ratings: Option<Vec<Interval>>,
}

/// The ratings with the best player first.
#[derive(Debug)]
pub struct Table {
    /// The players' names.
    pub players: Vec<String>,
    /// The means over all rule sets, and then each of them.
    pub rows: Vec<Row>,
}

impl Table {
    /// That of a league's results.
    pub fn of(results: &Results) -> Self {
        let league = League::of(results);
        let mut order = Vec::from_iter(0..results.players.len());
        if let Some(overall) = &league.overall {
            order.sort_by(|&a, &b| overall[b].value.total_cmp(&overall[a].value));
        }
        let row = |title: &str, ratings: &Option<Vec<Interval>>| Row {
            title: title.to_owned(),
            ratings: ratings
                .as_ref()
                .map(|all| order.iter().map(|&player| all[player]).collect()),
        };
        let mut rows = vec![row("over all", &league.overall)];
        let each = results.rules.iter().zip(&league.rule_sets);
        rows.extend(each.map(|(rules, ratings)| row(&rules.variant, ratings)));
        Self {
            players: order.iter().map(|&player| name(results, player)).collect(),
            rows,
        }
    }

    /// Why some rows are empty, if any are.
    pub fn caveat(&self) -> Option<&'static str> {
        self.rows.iter().any(|row| row.ratings.is_none()).then_some(
            "A rule set has no ratings until every pair has finished a game of it, or if anybody forfeited there.",
        )
    }
}

/// A rating and how far its interval reaches, as in `+310` and `40`.
pub fn figures(rating: Interval) -> [String; 2] {
    let elo = rating.value.round() as i64;
    [
        format!("{elo:+}"),
        format!("{:.0}", rating.high - rating.value),
    ]
}

/// All of a league, with the `tally` that it can be merged or resumed from.
pub fn to_json(results: &Results) -> Value {
    let league = League::of(results);
    let summary = |pairings: &[Pairing], ratings: &Option<Vec<Interval>>| {
        let entry = |(player, name): (usize, &String)| {
            let rating = ratings.as_ref().map(|all| all[player]);
            let standing = Results::standing(player, pairings);
            let mut entry = json!({
                "player": name,
                "elo": rating.map(|rating| rating.value),
                "low": rating.map(|rating| rating.low),
                "high": rating.map(|rating| rating.high),
                "games": standing.games,
                "wins": standing.wins,
                "forfeits": standing.forfeits,
            });
            if let Some(seconds) = standing.seconds_per_move {
                entry["seconds_per_move"] = seconds.into();
            }
            entry
        };
        json!({
            "games": total(pairings, Pairing::games),
            "unfinished": total(pairings, |pairing| pairing.unfinished),
            "players": Vec::from_iter(results.players.iter().enumerate().map(entry)),
        })
    };
    let under = |(index, ratings)| {
        let mut entry = summary(results.pairings_under(index), ratings);
        entry["rules"] = json!(results.rules[index].variant);
        entry
    };
    let mut whole = summary(&results.pairings, &league.overall);
    whole["interrupted"] = results.interrupted.into();
    whole["rule_sets"] = league.rule_sets.iter().enumerate().map(under).collect();
    let mut as_match = contest::to_json(results, None);
    for key in ["pairings", "tally"] {
        whole[key] = as_match[key].take();
    }
    whole
}

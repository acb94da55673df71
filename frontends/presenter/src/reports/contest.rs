//! The results of a match.

use raceboard_core::text::count;
use raceboard_play::arena::{Comparison, Pairing, Results, Shard, Sprt, Standing};
use serde_json::{Value, json};

use crate::words::table::percent;

/// A count, added up over some pairings.
pub(super) fn total(pairings: &[Pairing], count: impl Fn(&Pairing) -> u64) -> u64 {
    pairings.iter().map(count).fold(0, u64::saturating_add)
}

/// The moves of an average game, if any was played.
fn mean_length(pairings: &[Pairing]) -> Option<f64> {
    let games = total(pairings, Pairing::games);
    (games > 0).then(|| total(pairings, |pairing| pairing.moves) as f64 / games as f64)
}

/// How much was played, as in `400 games of 150 moves on average, 0 unfinished (seed 7)`.
pub fn extent(results: &Results) -> String {
    let all = &results.pairings;
    let games = count(total(all, Pairing::games) as usize, "game");
    let unfinished = total(all, |pairing| pairing.unfinished);
    let length = mean_length(all).map(|length| format!(" of {length:.0} moves on average"));
    let mut notes = vec![format!("seed {}", results.seed)];
    notes.extend((results.shard != Shard::WHOLE).then(|| format!("shard {}", results.shard)));
    notes.extend(results.interrupted.then(|| "interrupted".to_owned()));
    format!(
        "{games}{}, {unfinished} unfinished ({})",
        length.unwrap_or_default(),
        notes.join(", ")
    )
}

/// Says who has taken the seats that were left over, if anybody has.
pub fn seating(results: &Results, pairing: &Pairing) -> Option<String> {
    let (player, seats) = pairing.filler()?;
    Some(format!(
        "{} takes {seats} seats in every game, and each other player one.",
        name(results, player)
    ))
}

/// All of a match, with the `tally` that it can be merged or resumed from.
pub fn to_json(results: &Results, sprt: Option<Sprt>) -> Value {
    let summary = |players: &mut dyn Iterator<Item = usize>, pairings: &[Pairing]| {
        let entry = |player: usize| {
            let Standing {
                games,
                wins,
                forfeits,
                rate,
                elo,
                nodes_per_move,
                seconds_per_move,
                ..
            } = Results::standing(player, pairings);
            let known = |figure: f64| (games > 0).then_some(figure);
            let mut entry = json!({
                "player": results.players[player], "wins": wins,
                "rate": known(rate.value), "low": known(rate.low), "high": known(rate.high),
                "games": games, "forfeits": forfeits, "elo": elo, "nodes_per_move": known(nodes_per_move),
            });
            seconds_per_move.inspect(|&seconds| entry["seconds_per_move"] = seconds.into());
            entry
        };
        let games = total(pairings, Pairing::games);
        let unfinished = total(pairings, |pairing| pairing.unfinished);
        let moves_per_game = mean_length(pairings);
        json!({"games": games, "unfinished": unfinished, "moves_per_game": moves_per_game, "players": players.map(entry).collect::<Value>()})
    };
    let pairing = |pairing: &Pairing| {
        let mut entry = summary(
            &mut pairing.players.iter().copied(),
            std::slice::from_ref(pairing),
        );
        entry["rules"] = results.rules[pairing.rules].variant.clone().into();
        entry["real"] = match sprt {
            // Only the test itself has allowed for looking after every game.
            Some(test) => pairing.sprt(test).map(|higher| {
                if higher {
                    test.bounds().0 >= 0.0
                } else {
                    test.bounds().1 <= 0.0
                }
            }),
            None => pairing
                .comparison()
                .filter(|_| !results.sequential)
                .map(|comparison| comparison.is_real),
        }
        .into();
        entry["seating"] = seating(results, pairing).into();
        entry["verdict"] = verdict(results, pairing).into();
        entry
    };
    let mut whole = summary(&mut (0..results.players.len()), &results.pairings);
    whole["interrupted"] = results.interrupted.into();
    whole["intervals_valid"] = (!results.sequential).into();
    if let Some(test) = sprt {
        let (low, high) = test.bounds();
        let higher = results.pairings[0].sprt(test);
        whole["sprt"] = json!({"low": low, "high": high, "accepted": higher.map(|higher| if higher { high } else { low })});
    }
    whole["pairings"] = results.pairings.iter().map(pairing).collect();
    whole["tally"] = json!(results);
    whole
}

/// A player's name, numbered if another has the same.
pub fn name(results: &Results, player: usize) -> String {
    let name = &results.players[player];
    if results
        .players
        .iter()
        .filter(|other| *other == name)
        .count()
        > 1
    {
        format!("{name} ({})", player + 1)
    } else {
        name.clone()
    }
}

/// Whether the best two players of a pairing really differ, in a sentence.
pub fn verdict(results: &Results, pairing: &Pairing) -> Option<String> {
    if pairing.forfeits() > 0 {
        return Some("With games forfeited, the match gives no verdict on strength.".to_owned());
    }
    if results.sequential {
        return Some("A sequential test stops when the games look decisive, so these intervals are not valid 95% ones.".to_owned());
    }
    let Comparison {
        leader,
        chaser,
        share,
        fair,
        is_real,
        gap,
        games_needed,
        ..
    } = pairing.comparison()?;
    let leader = name(results, leader);
    let chaser = name(results, chaser);
    let games = pairing.games();
    let equal = if fair == 0.5 {
        String::new()
    } else {
        format!(", where {} would be its fair share", percent(fair))
    };
    let seen = format!(
        "{} of the games between them ({} to {}){equal}",
        percent(share.value),
        percent(share.low),
        percent(share.high)
    );
    let seen = match pairing.unfinished {
        0 => seen,
        unfinished => format!("{seen}, leaving out the {unfinished} that did not end"),
    };
    Some(if is_real {
        format!("{leader} really is stronger than {chaser}: it won {seen}.")
    } else {
        // Two figures are all that such an estimate has.
        let step = 10u64.pow(games_needed.max(10).ilog10() - 1);
        format!(
            "{games} games cannot say whether {leader} is stronger than {chaser}: it won {seen}. If its true share is {}, \
             about {} games would settle it.",
            percent(fair + gap),
            games_needed.div_ceil(step).saturating_mul(step)
        )
    })
}

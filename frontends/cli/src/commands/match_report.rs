//! The results of a match, for people and for programs.

use std::io::{self, Write};

use raceboard_play::arena::{Comparison, Incident, Pairing, Results, Shard, Sprt, Standing};
use raceboard_presenter::words::table::{self, amount, duration, percent};
use serde_json::{Value, json};

pub(super) fn write(
    out: &mut dyn Write,
    results: &Results,
    sprt: Option<Sprt>,
    as_json: bool,
) -> io::Result<()> {
    if as_json {
        writeln!(out, "{:#}", to_json(results, sprt))
    } else {
        write_text(out, results, sprt)
    }
}

fn total(pairings: &[Pairing], count: impl Fn(&Pairing) -> u64) -> u64 {
    pairings.iter().map(count).fold(0, u64::saturating_add)
}

/// The moves of an average game, if any was played.
fn mean_length(pairings: &[Pairing]) -> Option<f64> {
    let games = total(pairings, Pairing::games);
    (games > 0).then(|| total(pairings, |pairing| pairing.moves) as f64 / games as f64)
}

/// Says who has taken the seats that were left over, if anybody has.
fn seating(results: &Results, pairing: &Pairing) -> Option<String> {
    let (player, seats) = pairing.filler()?;
    Some(format!(
        "{} takes {seats} seats in every game, and each other player one.",
        name(results, player)
    ))
}

fn to_json(results: &Results, sprt: Option<Sprt>) -> Value {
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
fn name(results: &Results, player: usize) -> String {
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

fn verdict(results: &Results, pairing: &Pairing) -> Option<String> {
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

fn write_text(out: &mut dyn Write, results: &Results, sprt: Option<Sprt>) -> io::Result<()> {
    let all = &results.pairings[..];
    let several = results.rules.len() > 1;
    let games = total(all, Pairing::games);
    let unfinished = total(all, |pairing| pairing.unfinished);
    let title = results
        .rules
        .iter()
        .map(|rules| rules.variant.as_str())
        .collect::<Vec<_>>()
        .join(", ");
    let part = if results.shard == Shard::WHOLE {
        String::new()
    } else {
        format!(", shard {}", results.shard)
    };
    let part = if results.interrupted {
        part + ", interrupted"
    } else {
        part
    };
    let length = mean_length(all).map_or(String::new(), |length| {
        format!(" of {length:.0} moves on average")
    });
    write_forfeits(out, results)?;
    writeln!(
        out,
        "{title}: {games} games{length}, {unfinished} unfinished (seed {}{part})\n",
        results.seed
    )?;

    let groups: Vec<&[Pairing]> = all.chunk_by(|a, b| a.rules == b.rules).collect();
    let mut rows = vec![table::heading(&[
        "rules",
        "player",
        "wins",
        "rate",
        "95% interval",
        "Elo",
        "95% interval",
        "nodes/move",
        "time/move",
    ])];
    for (pairings, player) in groups
        .iter()
        .flat_map(|&pairings| (0..results.players.len()).map(move |player| (pairings, player)))
    {
        let Standing {
            games,
            wins,
            rate,
            elo,
            nodes_per_move,
            seconds_per_move,
            ..
        } = Results::standing(player, pairings);
        let known = |figure: String| if games > 0 { figure } else { "-".to_owned() };
        rows.push(vec![
            results.rules[pairings[0].rules].variant.clone(),
            name(results, player),
            wins.to_string(),
            known(percent(rate.value)),
            known(format!(
                "{:.1} to {:.1}",
                100.0 * rate.low,
                100.0 * rate.high
            )),
            elo.map_or("-".into(), |elo| format!("{:+.0}", elo.value)),
            elo.map_or("-".into(), |elo| {
                format!("{:+.0} to {:+.0}", elo.low, elo.high)
            }),
            known(amount(nodes_per_move)),
            seconds_per_move
                .filter(|&seconds| seconds > 0.0)
                .map_or("-".into(), duration),
        ]);
    }
    for row in rows.iter_mut().filter(|_| !several) {
        _ = row.remove(0);
    }
    table::write(out, 1 + usize::from(several), &rows)?;

    for pairings in groups {
        writeln!(
            out,
            "{}",
            if several {
                format!("\n{}", results.rules[pairings[0].rules].variant)
            } else {
                String::new()
            }
        )?;
        if pairings.len() > 1 {
            write_cross_table(out, results, pairings)?;
        }
        for pairing in pairings {
            for sentence in seating(results, pairing)
                .into_iter()
                .chain(verdict(results, pairing))
            {
                writeln!(out, "{}", textwrap::fill(&sentence, 110))?;
            }
            write_incidents(out, results, pairing)?;
        }
    }
    if let Some(test) = sprt {
        let (low, high) = test.bounds();
        let first = name(results, 0);
        match all[0]
            .sprt(test)
            .map(|higher| if higher { (high, low) } else { (low, high) })
        {
            Some((accepted, rejected)) => writeln!(
                out,
                "The sequential test puts {first} nearer {accepted:+} Elo than {rejected:+}."
            )?,
            None if all[0].forfeits() > 0 => {}
            None => writeln!(
                out,
                "The sequential test has not decided between {low:+} and {high:+} Elo."
            )?,
        }
    }
    Ok(())
}

fn write_cross_table(
    out: &mut dyn Write,
    results: &Results,
    pairings: &[Pairing],
) -> io::Result<()> {
    let players = 0..results.players.len();
    let cell = |player: usize, other: usize| {
        let met = pairings.iter().find(|pairing| {
            player != other
                && pairing.games() > 0
                && [player, other]
                    .iter()
                    .all(|one| pairing.players.contains(one))
        });
        met.map_or("-".to_owned(), |pairing| {
            percent(Results::standing(player, [pairing]).rate.value)
        })
    };
    let mut rows = vec![
        ["wins against".to_owned()]
            .into_iter()
            .chain(players.clone().map(|other| format!("#{}", other + 1)))
            .collect(),
    ];
    rows.extend(players.clone().map(|player| {
        [format!("#{} {}", player + 1, results.players[player])]
            .into_iter()
            .chain(players.clone().map(|other| cell(player, other)))
            .collect()
    }));
    table::write(out, 1, &rows)?;
    writeln!(out)
}

/// Forfeits come before all else, since every figure counts them as lost games.
fn write_forfeits(out: &mut dyn Write, results: &Results) -> io::Result<()> {
    for player in 0..results.players.len() {
        let forfeits = Results::standing(player, &results.pairings).forfeits;
        if forfeits > 0 {
            let games = raceboard_core::text::count(forfeits as usize, "game");
            writeln!(
                out,
                "{} forfeited {games}. The causes are below.",
                name(results, player)
            )?;
        }
    }
    Ok(())
}

fn write_incidents(out: &mut dyn Write, results: &Results, pairing: &Pairing) -> io::Result<()> {
    for Incident {
        game,
        seed,
        seats,
        forfeit,
        ..
    } in &pairing.incidents
    {
        let seating = seats
            .iter()
            .map(|&player| results.players[player].as_str())
            .collect::<Vec<_>>()
            .join(", ");
        match forfeit {
            Some((seat, fault, particulars)) => writeln!(
                out,
                "  game {game}, seed {seed}: {fault} by seat {seat}: {particulars}"
            )?,
            None => writeln!(
                out,
                "  game {game}, seed {seed}, seats {seating}: unfinished after {} moves",
                results.most_moves
            )?,
        }
    }
    Ok(())
}

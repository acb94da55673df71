//! The results of a match, as the command line prints them.

use std::io::{self, Write};

use raceboard_play::arena::{Incident, Pairing, Results, Sprt, Standing};
use raceboard_presenter::reports::contest::{extent, name, seating, to_json, verdict};
use raceboard_presenter::words::table::{self, amount, duration, percent};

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

fn write_text(out: &mut dyn Write, results: &Results, sprt: Option<Sprt>) -> io::Result<()> {
    let all = &results.pairings[..];
    let several = results.rules.len() > 1;
    let names = results.rules.iter().map(|rules| rules.variant.as_str());
    write_forfeits(out, results)?;
    writeln!(
        out,
        "{}: {}\n",
        Vec::from_iter(names).join(", "),
        extent(results)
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
pub(super) fn write_forfeits(out: &mut dyn Write, results: &Results) -> io::Result<()> {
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

pub(super) fn write_incidents(
    out: &mut dyn Write,
    results: &Results,
    pairing: &Pairing,
) -> io::Result<()> {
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

//! `review`.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use raceboard_core::Seat;
use raceboard_core::text::count;
use raceboard_play::coach::{self, Account, Coach, DrawCount, History, ReviewedTurn};
use raceboard_play::{Error, Home, Phase, Registry, SaveFile, Session, Watch};
use raceboard_presenter::words::{narrate, review};
use raceboard_text::{ChanceGraph, Look, print};
use serde_json::{Value, json};

use crate::arguments::Shared;
use crate::progress;

const WIDTH: u16 = 80;
const GRAPH_HEIGHT: u16 = 11;

#[derive(Debug, Args)]
#[command(after_help = "Examples:
  raceboard review
  raceboard review game.json --json")]
pub(crate) struct Review {
    /// A saved game, finished or not [default: the one that was played last].
    file: Option<PathBuf>,
    /// Give the graph in words.
    #[arg(long)]
    screen_reader: bool,
    /// Print JSON.
    #[arg(long)]
    json: bool,
}

impl Review {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> Result<()> {
        let untouched = || Some(SaveFile::latest(registry)?.ok()?.1.path().to_owned());
        let latest = || {
            SaveFile::all(registry.home())
                .into_iter()
                .next()
                .or_else(untouched)
        };
        let file = self
            .file
            .or_else(latest)
            .ok_or_else(|| Error::Input("there is no saved game to review".into()))?;
        let (session, _) = SaveFile::open(registry, &file)?;
        let threads = shared.threads();
        let found = progress::follow(|watch| {
            let coach = Coach::new(session.rules(), threads, watch)?;
            if let Err(error) = mark(&coach, registry.home(), &session, watch) {
                let _ = writeln!(io::stderr(), "The game is not marked: {error}");
            }
            coach.review(&session, threads, watch)
        })?;
        let out = &mut io::stdout().lock();
        if self.json {
            return Ok(writeln!(out, "{:#}", report(&session, &found))?);
        }
        Ok(write(
            out,
            &session,
            &found,
            (!self.screen_reader).then(|| shared.look(registry.home())),
        )?)
    }
}

/// Marks a finished game that the history still lacks the marks of.
fn mark(coach: &Coach, home: &Home, session: &Session, watch: &Watch) -> Result<(), Error> {
    if History::awaits_marks(home, session)? {
        History::keep_marks(home, session, coach.mark(session, watch)?)?;
    }
    Ok(())
}

/// Without a `look`, nothing is drawn.
fn write(
    out: &mut dyn Write,
    session: &Session,
    found: &coach::Review,
    look: Option<Look>,
) -> io::Result<()> {
    let rules = session.rules();
    let wrapped = |text: String| textwrap::fill(&text, usize::from(WIDTH));
    let result = narrate::result(session).unwrap_or_else(|| "It is not over.".to_owned());
    writeln!(
        out,
        "{}: {}, {}. {result}\n",
        rules.game_title(),
        rules.name(),
        count(found.turns.len(), "turn")
    )?;
    match look {
        Some(look) => print(
            out,
            ChanceGraph::new(session, &found.chances, None, look),
            (WIDTH, GRAPH_HEIGHT).into(),
            look,
        )?,
        None => writeln!(out, "{}", review::course(session, found))?,
    }
    writeln!(
        out,
        "\n{}\n{}\n",
        review::accounts(session, found).join("\n"),
        wrapped(review::key(session, found))
    )?;
    for turn in review::notable_turns(session, found) {
        writeln!(out, "{turn}")?;
    }
    writeln!(
        out,
        "\n{}\n{}",
        review::draws(session, found).join("\n"),
        wrapped(review::fairness(session, found))
    )
}

fn report(session: &Session, found: &coach::Review) -> Value {
    let spec = session.spec();
    let tally = |tally: &DrawCount| {
        let name = &spec.chance.outcome(tally.draw).name;
        let low = tally.normal.start();
        let high = tally.normal.end();
        json!({"draw": name, "count": tally.count, "expected": tally.expected, "low": low, "high": high})
    };
    let player = |seat: Seat| {
        let Account {
            luck,
            lost,
            decisions,
            errors,
            blunders,
            ..
        } = found.account(seat);
        json!({
            "name": session.name(seat), "player": session.record().seats[seat.index()].player, "team": spec.team(seat).0,
            "luck": luck, "lost": lost, "decisions": decisions, "errors": errors, "blunders": blunders,
            "draws": found.fairness.counts.iter().filter(|tally| tally.seat == seat).map(tally).collect::<Value>(),
        })
    };
    let turn = |(index, turn): (usize, &ReviewedTurn)| {
        let played = &session.turns()[index];
        json!({
            "turn": index + 1, "seat": turn.seat.0, "draw": spec.chance.outcome(played.draw).name,
            "move": played.choice.notation, "luck": turn.luck, "loss": turn.loss, "mistake": found.mistake(turn),
            "reason": review::reason(session, found, index),
            "better": turn.better.as_ref().map(|choice| &choice.notation),
        })
    };
    json!({
        "rules": session.rules().id(),
        "winner": if let Phase::Won(team) = session.phase() { Some(team.0) } else { None },
        "exact": found.is_exact,
        "thresholds": found.thresholds,
        "players": spec.seats().map(player).collect::<Value>(),
        "unusual_draws": found.fairness.oddity().is_some(),
        "verdict": review::fairness(session, found),
        "seal": session.seal().map(|seal| json!({
            "hash": seal.hash,
            "key": seal.key,
            "take_backs": seal.take_backs,
            "verified": session.audit() == Some(raceboard_play::Audit::Passed),
        })),
        "turning_points": found.turning_points().into_iter().map(|index| index + 1).collect::<Value>(),
        "chances": found.chances.iter().map(|chances| &chances[..spec.teams()]).collect::<Value>(),
        "turns": found.turns.iter().enumerate().map(turn).collect::<Value>(),
    })
}

//! The readers of what people type or paste. The first byte picks the rule set.

use raceboard_core::{Position, json};
use raceboard_play::{Player, RuleSet, Seating, Session, Setup};

fn split<'a>(all: &'a [RuleSet], bytes: &'a [u8]) -> Option<(&'a RuleSet, &'a str)> {
    let (&first, text) = bytes.split_first()?;
    let rules = &all[usize::from(first) % all.len()];
    Some((rules, str::from_utf8(text).ok()?))
}

fn session(rules: &RuleSet, position: Option<Position>) -> Option<Session> {
    let people = rules.spec().seats().map(|_| Player::Human);
    let setup = Setup {
        position,
        ..Setup::new(people, 0)
    };
    Session::new(rules.clone(), setup).ok()
}

/// A position as JSON, in short or as an identifier. Whatever is accepted must be written and read back, and played on from.
pub fn read_position(all: &[RuleSet], bytes: &[u8]) -> Option<()> {
    let (rules, text) = split(all, bytes)?;
    let written = json::parse(text.as_bytes()).unwrap_or(text.into());
    let position = rules.position_from_json(&written).ok()?;
    let referee = rules.referee();
    referee.turn_of(&position).ok()?;

    let again = rules.position_from_json(&serde_json::json!(position.to_json(rules.spec())));
    assert_eq!(again.unwrap(), position);
    for identifier in referee.write_situation(&(position, None)) {
        referee.read_situation(&identifier.text).unwrap();
    }
    for (draw, _) in rules.draws_in(&position).unwrap_or_default() {
        for choice in referee.choices(&position, draw).unwrap_or_default() {
            referee.turn_of(&choice.result).unwrap();
        }
        rules.why_stuck(&position, draw);
    }

    let mut session = session(rules, Some(position))?;
    for _ in 0..12 {
        session.make(&session.choices().last()?.clone()).unwrap();
    }
    Some(())
}

/// Each line is typed at a prompt, and tried as a player and as an option.
pub fn read_moves(all: &[RuleSet], bytes: &[u8]) -> Option<()> {
    let (rules, text) = split(all, bytes)?;
    let mut session = session(rules, None).unwrap();
    for line in text.lines() {
        let understood = session.interpret(line).ok().map(|found| found[0]);
        let choice = understood.or(session.choices().first())?.clone();
        session.play(&choice.notation).unwrap();
        let _ = line.parse::<Seating>();
        let _ = line.parse().map(|change| rules.with(&[change]));
    }
    Some(())
}

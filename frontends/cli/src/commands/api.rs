//! `api`: one JSON request a line in, one reply a line out.

use std::io::{self, BufRead, Write};

use clap::Args;
use raceboard_core::text::unknown;
use raceboard_core::{Deal, Dealer, Draw, Position, RandomStream, Turn, json};
use raceboard_play::{
    Computer, Error, Input, Level, Player, Ranked, Registry, RuleSet, Watch, read_line,
};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::arguments::{RulesArguments, Shared};
use crate::progress;

const MAX_REQUEST: usize = 64 << 10;

#[derive(Debug, Args)]
#[command(after_help = r#"Example requests:
  {"op": "start"}
  {"op": "moves", "position": {"pawns": [["2", "off"], ["1", "3"]], "turn": 0}, "draw": "3"}
  {"op": "analyse", "position": ..., "draw": "3", "player": "expert"}
  {"op": "draws", "position": ...}
  {"op": "info"}
  {"op": "deal", "position": ..., "seed": 7}      where cards are held"#)]
pub(crate) struct Api {
    #[command(flatten)]
    rules: RulesArguments,
}

/// Other fields are ignored, so that a caller can pass on a line that holds more.
#[derive(Deserialize)]
#[serde(expecting = "a request with `op`")]
struct Request {
    op: String,
    position: Option<Value>,
    draw: Option<String>,
    player: Option<Player>,
    #[serde(default)]
    seed: u64,
}

struct Server {
    rules: RuleSet,
    threads: usize,
    /// The last player asked for, since it is usually asked for again.
    computer: Option<(Player, Computer)>,
}

impl Api {
    pub(crate) fn run(self, registry: &Registry, shared: &Shared) -> anyhow::Result<()> {
        let mut server = Server {
            rules: self.rules.load(registry)?,
            threads: shared.threads(),
            computer: None,
        };
        let mut input = io::stdin().lock();
        let mut output = io::stdout().lock();
        loop {
            let line = read_line(&mut input, MAX_REQUEST)?;
            let reply = match &line {
                Input::End => return Ok(()),
                Input::Line(line) => server.answer(line),
                Input::Garbled => Err(Error::Input("the request is not UTF-8".into())),
                Input::TooLong => Err(Error::Input(format!(
                    "the request is longer than {MAX_REQUEST} bytes"
                ))),
            };
            let reply = reply.unwrap_or_else(|error| json!({"error": error.to_string()}));
            output.write_all(format!("{reply}\n").as_bytes())?;
            output.flush()?;
            if line == Input::TooLong {
                input.skip_until(b'\n')?;
            }
        }
    }
}

pub(crate) fn ranked_json(rules: &RuleSet, ranked: &Ranked) -> Value {
    let mut entry = rules.move_json(&ranked.choice);
    entry["value"] = ranked.value.into();
    if ranked.bound {
        entry["bound"] = true.into();
    }
    entry
}

impl Server {
    fn answer(&mut self, line: &str) -> Result<Value, Error> {
        let request: Request = json::typed(&json::parse(line.as_bytes())?)?;
        let rules = &self.rules;
        match request.op.as_str() {
            "start" => self.dealt(rules.referee().opening(), request.seed),
            "deal" if rules.has_hands() => self.dealt(self.position(&request)?, request.seed),
            "deal" => Err(Error::Input(
                "no cards are held in this game, so there is nothing to deal".into(),
            )),
            "info" => Ok(rules.info_json()),
            "draws" => {
                let entry = |(draw, probability)| json!({"draw": rules.spec().chance.outcome(draw).name, "probability": probability});
                let draws = rules.draws_in(&self.position(&request)?)?;
                Ok(json!({"draws": Vec::from_iter(draws.into_iter().map(entry))}))
            }
            "moves" => {
                let (position, draw) = self.decision(&request)?;
                let choices = rules.referee().choices(&position, draw)?;
                Ok(
                    json!({"moves": choices.iter().map(|choice| rules.move_json(choice)).collect::<Value>()}),
                )
            }
            "analyse" => {
                let (position, draw) = self.decision(&request)?;
                let player = request.player.unwrap_or(Player::Level(Level::Expert));
                let (_, computer) = match &mut self.computer {
                    Some(kept) if kept.0 == player => kept,
                    slot => {
                        progress::prepare(rules, [&player], self.threads)?;
                        slot.insert((player.clone(), rules.computer(&player, self.threads)?))
                    }
                };
                let ranking = computer.think(
                    &position,
                    draw,
                    RandomStream::new(request.seed),
                    &Watch::default(),
                )?;
                let moves: Value = ranking
                    .moves
                    .iter()
                    .map(|ranked| ranked_json(rules, ranked))
                    .collect();
                Ok(json!({"moves": moves, "depth": ranking.depth, "nodes": ranking.counts.nodes()}))
            }
            other => Err(Error::Input(unknown(
                "op",
                other,
                ["start", "moves", "analyse", "draws", "deal", "info"],
            ))),
        }
    }

    /// The reply with a position in which every hand is known, and whatever cards were due have been dealt.
    fn dealt(&self, mut position: Position, seed: u64) -> Result<Value, Error> {
        let spec = self.rules.spec();
        if let Turn::Draws(_) = self.rules.referee().turn_of(&position)? {
            let dealer = &mut Dealer::new(seed);
            position.hands.guess(spec, position.discards, dealer);
            position = *Deal::by(dealer, spec, &position).position();
        }
        Ok(json!({"position": position.to_json(spec)}))
    }

    fn decision(&self, request: &Request) -> Result<(Position, Draw), Error> {
        let position = self.position(request)?;
        if request.draw.is_none() && !self.rules.has_hands() {
            return Err(missing("draw"));
        }
        let draw = self
            .rules
            .spec()
            .chance
            .find_due(position.discards, request.draw.as_deref());
        Ok((position, draw.map_err(Error::Input)?))
    }

    fn position(&self, request: &Request) -> Result<Position, Error> {
        let written = request
            .position
            .as_ref()
            .ok_or_else(|| missing("position"))?;
        self.rules.position_from_json(written)
    }
}

fn missing(field: &str) -> Error {
    Error::Input(format!("the request needs `{field}`"))
}

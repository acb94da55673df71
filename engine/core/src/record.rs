//! A saved game: the rules in full, the players, the seed, and every draw and move.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::json::{self, JsonError};
use crate::text::quote;
use crate::{Choice, Deal, Draw, Observation, Position, PositionJson, Referee, Seat, Spec, Spent};

/// The newest version of the format.
pub const VERSION: u64 = 1;

/// The most moves in one game. A game that reaches it ends unfinished.
pub const MAX_MOVES: usize = 100_000;

const FORMAT: &str = "raceboard-game";

/// A saved game as it is written. [`Record::replay`] checks it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Record {
    format: String,
    version: u64,
    /// The rules, which need no variant file.
    pub rules: RecordedRules,
    /// Who plays, in order of play.
    pub seats: Vec<RecordedSeat>,
    /// The source of the draws still to come.
    pub seed: u64,
    /// Whether people type in their own throws or cards.
    pub manual_draws: bool,
    /// Whether it was played on from a finished game, and so counts in no tally.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub practice: bool,
    /// How many players had won already, if it is played for a later place.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub places_taken: u8,
    /// Whether it is a guided first game.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub guided: bool,
    /// What its players have called it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub title: Option<String>,
    /// The seat that ended it by resigning.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub resigned: Option<Seat>,
    /// What its draws can be checked by, if they came from a secret key and not from the seed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seal: Option<Seal>,
    /// The position before the first draw.
    pub start: PositionJson,
    /// What has been played.
    pub turns: Vec<RecordedTurn>,
    /// The draw that is on the table, waiting for its move.
    pub draw: Option<String>,
}

/// A rule set with every option spelled out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedRules {
    /// The game, as in [`Info::name`](crate::Info::name).
    pub game: String,
    /// What the variant was called on the command line.
    pub variant: String,
    /// The variant's name, for people.
    pub name: String,
    /// Every option.
    pub options: Map<String, Value>,
}

/// The promise that a game's draws were fixed before it began.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seal {
    /// The SHA-256 of the key, which everybody is shown from the start.
    pub hash: String,
    /// The key, which only the dealer has until the game is over.
    pub key: Option<String>,
    /// How many turns were left by each take-back, in order. The draws after each one are new.
    pub take_backs: Vec<usize>,
}

/// Who has a seat.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedSeat {
    /// Their name.
    pub name: String,
    /// The character on their pawns.
    pub symbol: char,
    /// `human`, or a kind of computer player.
    pub player: String,
}

/// A draw and its move, by name.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RecordedTurn {
    /// The throw or card. Where cards are held, it is [those that were dealt](Deal::write) before the turn.
    pub draw: String,
    /// The move's notation.
    #[serde(rename = "move")]
    pub notation: String,
}

/// A draw and its move, checked against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Played {
    /// Who drew.
    pub seat: Seat,
    /// The throw or card.
    pub draw: Draw,
    /// The move made.
    pub choice: Choice,
    /// Whether every legal move gave the same result.
    pub forced: bool,
}

fn is_zero(number: &u8) -> bool {
    *number == 0
}

impl RecordedTurn {
    /// A turn's names.
    pub fn of(spec: &Spec, turn: &Played) -> Self {
        Self {
            draw: spec.chance.outcome(turn.draw).name.clone(),
            notation: turn.choice.notation.clone(),
        }
    }

    /// Those of some turns. Where cards are held, each has one of the `deals`.
    pub fn all(spec: &Spec, turns: &[Played], deals: &[Deal]) -> Vec<Self> {
        let mut all = Vec::from_iter(turns.iter().map(|turn| Self::of(spec, turn)));
        for (turn, deal) in all.iter_mut().zip(deals) {
            turn.draw = deal.write(spec, |_| true);
        }
        all
    }
}

impl Played {
    /// The turn in which `choices[index]` is played.
    pub fn new(seat: Seat, draw: Draw, choices: &[Choice], index: usize) -> Self {
        let choice = choices[index].clone();
        Self {
            seat,
            draw,
            forced: choices.iter().all(|other| other.result == choice.result),
            choice,
        }
    }

    /// The turn that has this `notation`. One from a hidden hand is taken on trust, as far as it could be true.
    pub fn written(
        referee: &dyn Referee,
        position: &Position,
        draw: Draw,
        notation: &str,
    ) -> Result<Self, String> {
        let illegal = || format!("{} is an illegal move", quote(notation));
        let among = |choices: Vec<Choice>| {
            let index = choices
                .iter()
                .position(|choice| choice.is_written(notation))?;
            Some(Self::new(position.turn, draw, &choices, index))
        };
        let seen = Observation::of_mover(position);
        let position = seen.position();
        if position.hands.is_hidden(position.turn) {
            let spent = Spent::read(&referee.describe().chance, notation).ok_or_else(illegal)?;
            let turn = among(referee.supposed_choices(position, spent)).ok_or_else(illegal)?;
            return Ok(Self {
                forced: false,
                ..turn
            });
        }
        let choices = referee
            .choices(position, draw)
            .map_err(|error| error.to_string())?;
        let found = among(choices).or_else(|| among(referee.orders(position, draw).ok()?));
        found.ok_or_else(illegal)
    }
}

impl Record {
    /// A game in which nothing has been drawn yet.
    pub fn new(
        rules: RecordedRules,
        seats: Vec<RecordedSeat>,
        seed: u64,
        start: PositionJson,
    ) -> Self {
        let format = FORMAT.to_owned();
        Self {
            format,
            version: VERSION,
            rules,
            seats,
            seed,
            manual_draws: false,
            practice: false,
            places_taken: 0,
            guided: false,
            title: None,
            resigned: None,
            seal: None,
            start,
            turns: Vec::new(),
            draw: None,
        }
    }

    /// Reads a save, without checking its moves.
    pub fn parse(bytes: &[u8]) -> Result<Self, JsonError> {
        let file = json::parse_file(bytes, "a game that raceboard saved")?;
        if file.get("format").and_then(Value::as_str) != Some(FORMAT) {
            return Err(JsonError::new(format!(
                "it is not a saved game, which has \"format\": \"{FORMAT}\""
            )));
        }
        json::check_version(&file, VERSION)?;
        json::typed(&file)
    }

    /// The file's text, with a line for each seat and each turn.
    pub fn write(&self) -> String {
        let field = |(key, value): (&String, &Value)| match value
            .as_array()
            .filter(|items| !items.is_empty())
        {
            Some(items) => {
                let lines: Vec<String> = items.iter().map(|item| format!("    {item}")).collect();
                format!("  \"{key}\": [\n{}\n  ]", lines.join(",\n"))
            }
            None => format!("  \"{key}\": {value}"),
        };
        let whole = serde_json::json!(self);
        let fields: Vec<String> = whole.as_object().into_iter().flatten().map(field).collect();
        format!("{{\n{}\n}}\n", fields.join(",\n"))
    }

    /// Plays the game again under `referee`, and returns its first position and its turns.
    pub fn replay(&self, referee: &dyn Referee) -> Result<(Position, Vec<Played>), String> {
        let (start, turns, _) = self.replay_with_deals(referee)?;
        Ok((start, turns))
    }

    /// The same with the deal before each turn, where cards are held.
    pub fn replay_with_deals(
        &self,
        referee: &dyn Referee,
    ) -> Result<(Position, Vec<Played>, Vec<Deal>), String> {
        if self.turns.len() > MAX_MOVES {
            return Err(format!(
                "it has {} moves, and the limit is {MAX_MOVES}",
                self.turns.len()
            ));
        }
        let spec = referee.describe();
        let start = Position::from_json(spec, &self.start).map_err(|error| error.to_string())?;
        referee.turn_of(&start).map_err(|error| error.to_string())?;
        let mut played: Vec<Played> = Vec::with_capacity(self.turns.len());
        let mut deals = Vec::new();
        let mut position = start;
        for (number, turn) in (1..).zip(&self.turns) {
            let fault = |problem: String| format!("turn {number}: {problem}");
            let written = |position, draw| {
                Played::written(referee, position, draw, &turn.notation).map_err(fault)
            };
            if spec.chance.hands().is_some() {
                let deal = Deal::read(spec, &position, &turn.draw).map_err(fault)?;
                let turn = written(deal.position(), Draw::HAND)?;
                position = deal.after(spec, &turn.choice);
                referee
                    .turn_of(&position)
                    .map_err(|error| fault(error.to_string()))?;
                played.push(turn);
                deals.push(deal);
            } else {
                let draw = spec
                    .chance
                    .find(position.discards, &turn.draw)
                    .map_err(fault)?;
                let turn = written(&position, draw)?;
                position = turn.choice.result;
                played.push(turn);
            }
        }
        Ok((start, played, deals))
    }
}

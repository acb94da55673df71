//! Every finished game that a person played in.
//!
//! `history.jsonl` has a header, and then a line for each game. A line that cannot be read is passed over
//! and kept as it is, so that damage costs one game and never the rest.

use raceboard_core::text::printable;
use raceboard_core::{Seat, json};
use serde::{Deserialize, Serialize};
use serde_json::json;

use super::marks::{Accuracy, Marks};
use super::puzzles::PuzzleBox;
use crate::error::Error;
use crate::session::{Phase, Session};
use crate::storage::Home;

const FORMAT: &str = "raceboard-history";
const VERSION: u64 = 1;
const MAX_MEGABYTES: u64 = 64;

/// The finished games.
#[derive(Clone, Debug, Default)]
pub struct History {
    /// In the order that they ended.
    pub games: Vec<PastGame>,
    /// How many lines could not be read.
    pub damaged: usize,
}

/// One finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastGame {
    /// What tells it from any other: its seed and a checksum of its turns.
    pub id: String,
    /// When it ended, in seconds since 1970.
    pub ended: u64,
    /// The game, as the tally names it.
    pub game: String,
    /// The rule set.
    pub rules: String,
    /// How long it was.
    pub turns: usize,
    /// Who played, in order.
    pub seats: Vec<PastSeat>,
}

/// One player of a finished game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PastSeat {
    /// A person's name, or a computer's kind.
    pub name: String,
    /// Which of the two.
    pub human: bool,
    /// Whether it was a person at another device, who keeps a history of their own.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub elsewhere: bool,
    /// Their team.
    pub team: u8,
    /// Whether it won.
    pub won: bool,
    /// What a person's decisions cost, once they have been judged.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub accuracy: Option<Accuracy>,
}

fn id_of(session: &Session) -> String {
    let mut checksum = crc32fast::Hasher::new();
    checksum.update(session.rules().id().as_bytes());
    for turn in session.turns() {
        checksum.update(turn.choice.notation.as_bytes());
    }
    format!("{}-{:08x}", session.seed(), checksum.finalize())
}

impl PastGame {
    /// The entry for a game, if it is one that counts.
    fn of(session: &Session, own: &[Seat], ended: u64) -> Option<Self> {
        let Phase::Won(winner) = session.phase() else {
            return None;
        };
        let spec = session.spec();
        let seat = |seat| PastSeat {
            name: session.who(seat),
            human: session.player(seat).is_human(),
            elsewhere: session.is_elsewhere(seat, own),
            team: spec.team(seat).0,
            won: spec.team(seat) == winner,
            accuracy: None,
        };
        (session.has_humans() && !session.is_practice()).then(|| Self {
            id: id_of(session),
            ended,
            game: session.rules().family(),
            rules: session.rules().id().to_owned(),
            turns: session.turns().len(),
            seats: spec.seats().map(seat).collect(),
        })
    }

    /// Reads a line, and makes its text safe to print.
    fn parse(line: &[u8]) -> Option<Self> {
        let mut game: Self = serde_json::from_slice(line).ok()?;
        let names = game.seats.iter_mut().map(|seat| &mut seat.name);
        for text in names.chain([&mut game.game, &mut game.rules]) {
            *text = printable(text);
        }
        Some(game)
    }

    fn line(&self) -> Vec<u8> {
        json!(self).to_string().into_bytes()
    }

    fn awaits_marks(&self, id: &str) -> bool {
        self.id == id && self.seats.iter().all(|seat| seat.accuracy.is_none())
    }
}

impl PastSeat {
    /// Whether a person at this device had it.
    pub fn is_own(&self) -> bool {
        self.human && !self.elsewhere
    }
}

/// The lines after the header, which is checked.
fn read_lines(home: &Home) -> Result<Vec<Vec<u8>>, Error> {
    let path = home.history_file();
    if !home.store().is_file(&path) {
        return Ok(Vec::new());
    }
    let bytes = home.store().read(&path, MAX_MEGABYTES)?;
    let lines = bytes.split(|&byte| byte == b'\n');
    let mut lines = lines.filter(|line| !line.trim_ascii().is_empty());
    if let Some(header) = lines.next() {
        let header = json::parse(header).map_err(|error| Error::in_file(&path, error))?;
        if header["format"] != FORMAT {
            let problem =
                format!("it is not a history, which begins with \"format\": \"{FORMAT}\"");
            return Err(Error::in_file(&path, problem));
        }
        json::check_version(&header, VERSION).map_err(|error| Error::in_file(&path, error))?;
    }
    Ok(lines.map(Vec::from).collect())
}

/// Changes the lines under a lock, so that games which end at once are all kept.
fn update(home: &Home, change: impl FnOnce(&mut Vec<Vec<u8>>)) -> Result<(), Error> {
    let _lock = home.store().lock(home.data());
    let mut lines = read_lines(home)?;
    change(&mut lines);
    let mut bytes = format!("{}\n", json!({"format": FORMAT, "version": VERSION})).into_bytes();
    for line in lines {
        bytes.extend(line);
        bytes.push(b'\n');
    }
    home.store().write(&home.history_file(), &bytes)
}

impl History {
    /// Reads the history, which is empty until a game has ended.
    pub fn load(home: &Home) -> Result<Self, Error> {
        let lines = read_lines(home)?;
        let games = Vec::from_iter(lines.iter().filter_map(|line| PastGame::parse(line)));
        Ok(Self {
            damaged: lines.len() - games.len(),
            games,
        })
    }

    /// Adds a game that has just ended, if it counts. The people at this device had the `own` seats.
    pub fn add(home: &Home, session: &Session, own: &[Seat]) -> Result<(), Error> {
        match PastGame::of(session, own, home.now()) {
            Some(game) => update(home, |lines| lines.push(game.line())),
            None => Ok(()),
        }
    }

    /// Whether a game is in the history.
    pub fn has(&self, session: &Session) -> bool {
        let id = id_of(session);
        self.games.iter().any(|game| game.id == id)
    }

    /// A game's entry, if it has yet to be marked.
    fn unmarked(&self, session: &Session) -> Option<&PastGame> {
        let id = id_of(session);
        self.games.iter().rfind(|game| game.awaits_marks(&id))
    }

    /// Whether a game is in the history, and has yet to be marked.
    pub fn awaits_marks(home: &Home, session: &Session) -> Result<bool, Error> {
        Ok(Self::load(home)?.unmarked(session).is_some())
    }

    /// Gives a game the marks that it lacks, and keeps the mistakes that were made at this device as puzzles.
    pub fn keep_marks(home: &Home, session: &Session, mut marks: Marks) -> Result<(), Error> {
        let history = Self::load(home)?;
        let Some(game) = history.unmarked(session) else {
            return Ok(());
        };
        marks.mistakes.retain(|&index| {
            let seat = game.seats.get(session.turns()[index].seat.index());
            seat.is_some_and(PastSeat::is_own)
        });
        Self::mark(home, session, &marks)?;
        PuzzleBox::add_mistakes(home, session, &marks)
    }

    /// Gives a game its marks.
    pub fn mark(home: &Home, session: &Session, marks: &Marks) -> Result<(), Error> {
        let id = id_of(session);
        update(home, |lines| {
            let unmarked = lines.iter_mut().rev().find_map(|line| {
                let game = PastGame::parse(line).filter(|game| game.awaits_marks(&id))?;
                Some((line, game))
            });
            if let Some((line, mut game)) = unmarked {
                for (seat, &accuracy) in game.seats.iter_mut().zip(&marks.seats) {
                    seat.accuracy = accuracy;
                }
                *line = game.line();
            }
        })
    }
}
